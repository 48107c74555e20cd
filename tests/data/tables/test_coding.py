"""Words as inputs: predictions, the exported script and an imported run all agree with the coding."""

import runpy

import pytest

from tests.support.client import ok, refused

TABLE = "member,colour,age,share,label\nyes,red,3,11.5%,1\nno,blue,4,20%,0\nyes,green,2,5%,1\nno,red,5,8%,0\n"
ROW, CODED = ["yes", "green", 7, "12.5%"], [1, 0, 1, 0, 7, 12.5]


@pytest.fixture
def route(api):
    form = {"input_columns": "1-4"}
    dataset = ok(api.post("/datasets/upload", files={"file": ("t.csv", TABLE)}, data=form), 201)
    run = ok(api.post("/runs", json={"dataset_id": dataset["id"]}), 201)
    api.train(run)
    return f"/runs/{run['id']}"


def test_a_prediction_takes_the_tables_words_also_after_an_import(api, route):
    expected = ok(api.post(f"{route}/predict", json={"inputs": [CODED]}))
    imported = ok(api.post("/runs/import", json=ok(api.get(f"{route}/export?format=json"))), 201)
    for run in (route, f"/runs/{imported['id']}"):
        assert ok(api.post(f"{run}/predict", json={"inputs": [ROW]})) == expected
    assert "“pink”" in refused(api.post(f"{route}/predict", json={"inputs": [["no", "pink", 1, 2]]}))


def test_the_script_codes_a_row_in_the_same_way(api, route, tmp_path):
    (tmp_path / "train.py").write_text(api.get(f"{route}/export?format=python").text, encoding="utf-8")
    script = runpy.run_path(tmp_path / "train.py")
    assert script["code_row"](ROW).tolist() == CODED
    assert script["code_row"](["yes", "red", 3, "11.5%"]).tolist() == script["X"][0].tolist()


def test_an_export_with_a_label_past_the_limit_still_opens(api, route):
    exported = ok(api.get(f"{route}/export?format=json"))
    exported["dataset"].update(classes=[0, "p" * 10_000], targets=["p" * 10_000, 0] * 2)
    ok(api.post("/runs/import", json=exported), 201)

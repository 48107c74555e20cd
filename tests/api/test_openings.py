"""One round trip for a new run gives what the separate routes give."""

import json
import re
from unittest.mock import ANY

import pytest

from app.api.engine import Engine
from app.api.routes import openings
from tests.support.client import AND, ENDLESS, XOR, ok, refused, stored_rows


def open_run(api, **body):
    return ok(api.post("/runs/open", json=body))


def rows_of(api, preset):
    content = ok(api.get(f"/presets/{preset}"))
    return {
        name: content[name] for name in ("inputs", "targets", "task", "classes", "input_names", "target_name")
    }


@pytest.mark.parametrize(
    ("preset", "settings"),
    [("overlapping", {"pocket": True}), ("iris", {"model": "sigmoid", "max_epochs": 5}), ("line", {})],
)
def test_each_part_is_what_its_own_route_answers(api, preset, settings):
    settings = {"test_fraction": 0.3, "max_epochs": 20, **settings}
    opened = open_run(api, dataset=rows_of(api, preset), settings=settings, max_rows=15, start=7, steps=3)
    run = api.run(preset, **settings)

    def read(route, **query):
        return ok(api.get(f"/runs/{run['id']}/{route}", params=query))

    unstored = {"id": None, "dataset_id": None, "closest_recipe": ANY}
    assert opened["run"] == run | unstored | {"formulas": read("formulas")}
    assert opened["frame"] == read("frame", max_rows=15)
    assert opened["steps"] == read("steps", start=7, count=3, detail=True, max_rows=15)["steps"]
    assert opened["outlook"] == read("outlook")
    patterns = read("patterns", max_rows=15)
    held_out = [
        row for row, is_test in zip(patterns["row_numbers"], patterns["test"], strict=True) if is_test
    ]
    assert opened["test_rows"] == held_out != []
    facts = (None, read("least-squares")) if preset == "line" else (read("separability"), None)
    assert (opened["separability"], opened["least_squares"]) == facts


def test_only_a_read_that_trained_for_long_stores_its_checkpoints(start_api, tmp_path):
    with start_api() as api:
        run = api.run(XOR, max_epochs=1_000_000)
        for step, trails in (40, 0), (400_000, 1):
            assert ok(api.get(f"/runs/{run['id']}/frame", params={"step": step}))["state"]["step"] == step
            assert stored_rows(tmp_path / "own.db")["trails"] == trails


def test_nothing_is_stored_unless_it_is_kept(start_api, tmp_path):
    with start_api() as api:
        open_run(api, dataset=rows_of(api, "and"))
        assert set(stored_rows(tmp_path / "own.db").values()) == {0}
        kept = open_run(api, dataset={**AND, "notes": ["Typed in."]}, keep=True)
    with start_api() as api:
        assert api.train(kept["run"])["step"] == kept["outlook"]["step"]
        dataset = {"id": kept["run"]["dataset_id"], "delete_key": kept["delete_key"]}
        assert ok(api.get(f"/datasets/{dataset['id']}"))["notes"] == ["Typed in."]
        assert open_run(api, dataset_id=dataset["id"])["frame"] == kept["frame"]
        assert api.delete_with_key("datasets", dataset).status_code == 204


def test_costly_parts_are_left_for_later(api):
    endless = open_run(api, dataset=XOR, settings=ENDLESS, start=10**9, steps=1)
    assert (endless["outlook"]["complete"], endless["steps"]) == (False, [])
    assert open_run(api, dataset_id=api.dataset("digits")["id"])["separability"] is None


@pytest.mark.parametrize("body", [{}, {"dataset": AND, "dataset_id": "0" * 32}])
def test_it_takes_exactly_one_dataset(api, body):
    assert "either dataset or dataset_id" in refused(api.post("/runs/open", json=body))


def test_the_page_brings_the_whole_opening_run(api):
    boot = json.loads(re.search(r'<script id="boot"[^>]*>(.*?)</script>', api.get(api.origin).text)[1])
    (opening,) = boot["opening_runs"]
    run = api.run("blobs", **opening["request"]["settings"])
    assert opening["steps"] == ok(api.get(f"/runs/{run['id']}/steps?detail=true&count=999"))["steps"]
    assert opening["steps"][-1]["status"] == "converged"


def test_formulas_are_sent_again_only_if_they_differ(api):
    def formulas(known=None, **settings):
        return open_run(api, dataset=AND, settings=settings, known_formulas=known)["run"]["formulas"]

    first = formulas()
    again = formulas(first["key"], learning_rate=0.3)
    assert (again["key"], again["lines"]) == (first["key"], [])
    assert first | {"given": again["given"]} == formulas(learning_rate=0.3)
    assert formulas(first["key"], model="sigmoid") == formulas(model="sigmoid")


@pytest.mark.parametrize("preset", ["blobs", "narrow", "three_blobs", "xor"])
@pytest.mark.parametrize(
    "settings", [{}, {"model": "sigmoid", "standardize": True}, {"bias_update": "fixed"}]
)
def test_the_verdict_does_not_depend_on_the_weights_that_the_look_ahead_found(api, preset, settings):
    opened = open_run(api, dataset=rows_of(api, preset), settings=settings)
    assert opened["separability"] == ok(api.get(f"/runs/{api.run(preset, **settings)['id']}/separability"))


def test_a_click_is_answered_alike_without_a_thread(api, monkeypatch):
    in_a_thread = open_run(api, dataset=AND)
    monkeypatch.setattr(Engine, "is_complete", property(lambda _: True), raising=False)
    monkeypatch.setattr(openings, "run_in_threadpool", None)
    assert open_run(api, dataset=AND) == in_a_thread
    for more in ({"keep": True}, {"settings": {"hidden": [2]}}, {"recipe": "deep"}, {"steps": 1}):
        assert not openings._is_a_click(openings.OpeningRequest(dataset=AND, **more))

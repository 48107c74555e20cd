import io

import openpyxl
import pytest

from tests.support.client import ok, refused

FRUIT = "Market day\nId;width;shop;label\n1;1,5;a;pear\n2;2;b;plum\n3;?;a;plum\n4;4;a;fig\n5;3;b;pear\n"
AMBIGUOUS = "mass;label\n1,250;pear\n2,500;plum\n"


def send(api, route, content, **form):
    return api.post(f"/datasets/{route}", files={"file": ("fruit.csv", content)}, data=form)


def stored(api, content, **form):
    return ok(api.get(f"/datasets/{ok(send(api, 'upload', content, **form), 201)['id']}"))


def test_an_upload_can_be_trained_on(api):
    summary = ok(send(api, "upload", "x1,x2,label\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n"), 201)
    assert (summary["name"], summary["rows"], summary["classes"]) == ("fruit", 4, ["no", "yes"])
    run = ok(api.post("/runs", json={"dataset_id": summary["id"]}), 201)
    assert api.train(run)["status"] == "converged"


def test_the_preview_gives_all_that_a_dialog_needs(api):
    preview = ok(send(api, "preview", FRUIT, classes=["plum", "pear"]))
    assert preview["guesses"] == {
        "separator": "semicolon",
        "decimal": "comma",
        "header": True,
        "skip_rows": 1,
        "encoding": "utf-8",
        "sheet": None,
        "sheets": [],
        "target_column": 4,
        "input_columns": [2],
        "task": "classification",
    }
    assert [tuple(column.values()) for column in preview["columns"]] == [
        (1, "Id", "id", "row numbers or ids"),
        (2, "width", "number", None),
        (3, "shop", "text", "text"),
        (4, "label", "text", None),
    ]
    assert preview["first_rows"][0] == ["1", "1,5", "a", "pear"]
    assert (preview["rows"], preview["rows_used"], preview["problem"]) == (5, 3, None)
    assert {entry["label"]: entry["count"] for entry in preview["all_classes"]} == {
        "fig": 1,
        "pear": 2,
        "plum": 1,
    }
    assert preview["classes"] == ["plum", "pear"]
    assert preview["notes"] == stored(api, FRUIT, classes=["plum", "pear"])["notes"]


def test_a_question_refuses_the_upload_but_not_the_preview(api):
    preview = ok(send(api, "preview", AMBIGUOUS))
    assert [column["name"] for column in preview["columns"]] == ["mass", "label"]
    assert preview["problem"]["field"] == "decimal"
    assert refused(send(api, "upload", AMBIGUOUS)) == f"body.decimal: {preview['problem']['message']}"
    assert stored(api, AMBIGUOUS, decimal="comma")["inputs"] == [[1.25], [2.5]]


def test_choices_reach_the_dataset(api):
    dataset = stored(api, FRUIT, input_columns=["width", "1"], positive="fig", name="Figs", header="true")
    assert (dataset["name"], dataset["classes"]) == ("Figs", ["not fig", "fig"])
    assert dataset["inputs"] == [[1.5, 1], [2, 2], [4, 4], [3, 5]]


def test_blank_fields_are_guessed(api):
    blanks = dict.fromkeys(["target_column", "input_columns", "classes", "task", "header", "skip_rows"], "")
    assert stored(api, FRUIT, **blanks)["input_names"] == ["width"]


def test_a_workbook_lists_its_sheets(api):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("Data")
    sheet.append([1.5, "p"])
    sheet.append([2.5, "q"])
    book.save(buffer)
    guesses = ok(send(api, "preview", buffer.getvalue()))["guesses"]
    assert (guesses["sheet"], guesses["sheets"], guesses["separator"]) == ("Data", ["Sheet", "Data"], None)


@pytest.mark.parametrize("route", ["upload", "preview"])
@pytest.mark.parametrize(("field", "value"), [("delimiter", ";"), ("separator", "dash"), ("skip_rows", "-1")])
def test_a_bad_field_is_refused_by_name(api, route, field, value):
    assert f"body.{field}" in refused(send(api, route, FRUIT, **{field: value}))


def test_labels_come_as_a_second_file_or_as_text(api):
    inputs, labels = "1.5 2\n3 4\n5 7\n", "b\né\nb\n"
    files = {"file": ("x.dat", inputs), "labels": ("y.dat", labels.encode("utf-16"))}
    preview = ok(api.post("/datasets/preview", files=files))
    assert (preview["first_rows"][1], preview["guesses"]["target_column"]) == (["3", "4", "é"], 3)
    assert stored(api, inputs, labels=labels)["targets"] == ["b", "é", "b"]
    assert refused(send(api, "upload", inputs, labels="b\nb\n")).startswith("body.labels: The inputs have 3")


def test_the_preview_gives_its_messages_as_data(api):
    preview = ok(send(api, "preview", FRUIT))
    (note,) = preview["coded_notes"]
    assert (note["code"], note["values"]["columns"]) == ("codable_columns", [3])
    assert note["message"] in preview["notes"]
    problem = ok(send(api, "preview", AMBIGUOUS))["problem"]
    assert (problem["code"], problem["values"]["line"]) == ("thousands_or_decimals", 2)


def test_the_file_is_required(api):
    assert "body.file" in refused(api.post("/datasets/upload", data={"name": "x"}))
    assert "body" in refused(api.post("/datasets/upload", json={"file": "1,2"}))


def test_the_servers_limits_and_time_budget_apply(start_api):
    with start_api(max_rows=3) as api:
        assert "PLAYGROUND_MAX_ROWS" in refused(send(api, "upload", FRUIT))
    with start_api(time_budget=1e-9) as api:
        assert "PLAYGROUND_TIME_BUDGET" in refused(send(api, "upload", FRUIT))

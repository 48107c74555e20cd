import pytest

from tests.support.client import AND, GATE_INPUTS, ok, refused


def test_a_dataset_is_read_back_without_its_key(api):
    body = {**AND, "name": "<b>gate</b>", "input_names": ["a", "b"], "targets": ["no", "no", "no", "yes"]}
    created = api.dataset(body)
    read = ok(api.get(f"/datasets/{created['id']}"))
    summary = {"task": "classification", "rows": 4, "classes": ["no", "yes"], "notes": []}
    assert read.items() >= (body | summary).items()
    assert created.items() >= summary.items()
    assert "delete_key" not in read


def test_classes_are_sorted_and_the_second_is_positive(api):
    data = {"inputs": [[1], [-1]], "targets": [2, 10]}
    assert api.dataset(data)["classes"] == [2, 10]
    assert api.train(api.run(data))["weights"][0][0] < 0
    assert api.train(api.run({**data, "classes": [10, 2]}))["weights"][0][0] > 0


def test_a_named_class_needs_no_points(api):
    data = {"inputs": [[1, 2]], "targets": ["a"], "classes": ["a", "b"]}
    assert api.train(api.run(data))["status"] == "converged"


def test_thinning_says_which_rows_it_kept(api):
    dataset = api.dataset({"inputs": [[n] for n in range(500)], "targets": [n % 2 for n in range(500)]})
    thin = ok(api.get(f"/datasets/{dataset['id']}", params={"max_rows": 20}))
    assert (thin["rows"], len(set(thin["row_numbers"]))) == (500, 20)
    assert thin["inputs"] == [[n] for n in thin["row_numbers"]]
    assert thin["targets"] == [n % 2 for n in thin["row_numbers"]]


def test_deleting_takes_the_key_and_the_runs_but_not_a_twin(api):
    dataset, twin = api.dataset(AND), api.dataset(AND)
    run = ok(api.post("/runs", json={"dataset_id": dataset["id"]}), 201)
    assert "X-Delete-Key" in ok(api.delete(f"/datasets/{dataset['id']}"), 403)["detail"]
    ok(api.delete_with_key("datasets", {**twin, "id": dataset["id"]}), 403)
    assert api.delete_with_key("datasets", dataset).status_code == 204
    ok(api.get(f"/runs/{run['id']}"), 404)
    ok(api.delete_with_key("datasets", dataset), 404)
    assert ok(api.get(f"/datasets/{twin['id']}"))["inputs"] == GATE_INPUTS


@pytest.mark.parametrize("path", ["/datasets", "/runs", "/shares"])
def test_nothing_lists_ids(api, path):
    assert api.get(path).status_code == 405


def test_every_listed_preset_can_be_generated(api):
    presets = ok(api.get("/presets"))
    assert {"and", "or", "nand", "xor", "blobs", "circles", "moons"} <= {preset["id"] for preset in presets}
    for preset in presets:
        dataset = api.dataset(preset["id"])
        assert (dataset["name"], dataset["task"]) == (preset["name"], preset["task"])
        assert preset["rows"] in (None, dataset["rows"])


def test_generating_chooses_columns_and_classes(api):
    def iris(**choices):
        created = ok(api.post("/datasets/generate", json={"preset": "iris", **choices}), 201)
        return ok(api.get(f"/datasets/{created['id']}"))

    pair = iris(input_columns=["petal length", 4], classes=["versicolor", "setosa"])
    assert (pair["rows"], pair["classes"]) == (100, ["versicolor", "setosa"])
    assert (pair["input_names"], pair["inputs"][0]) == (["petal length", "petal width"], [1.4, 0.2])
    assert "virginica" in pair["notes"][0]
    rest = iris(positive="virginica")
    assert (rest["classes"], rest["targets"].count("virginica")) == (["not virginica", "virginica"], 50)
    assert "input_columns" in refused(
        api.post("/datasets/generate", json={"preset": "iris", "input_columns": [5]})
    )


@pytest.mark.parametrize("recipe", ["perceptron", "online", "batch"])
@pytest.mark.parametrize("preset", ["and", "or", "blobs", "iris_two"])
def test_the_pages_three_choices_end_with_no_mistake(api, recipe, preset):
    settings = next(entry["settings"] for entry in ok(api.get("/recipes")) if entry["id"] == recipe)
    state = api.train(api.run(preset, **settings))
    assert (state["status"], state["misclassified"]) == ("converged", 0)


def test_every_recipe_runs_on_its_own_preset(api):
    for recipe in ok(api.get("/recipes")):
        state = api.train(api.run(recipe["preset"], **recipe["settings"]))
        assert state["status"] in ("converged", "epoch_limit"), recipe["id"]

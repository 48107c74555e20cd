"""Creating and moving runs."""

import json

import pytest

from tests.support.client import AND, ENDLESS, XOR, ok, refused
from tests.support.servers import wait_until

LI_HANG = {"inputs": [[3, 3], [4, 3], [1, 1]], "targets": [1, 1, -1]}
BOOK = {"learning_rate": 1, "tie": "mistake"}
NOISY = {"model": "sigmoid", "order": "random", "batch_size": 7, "stop": "never", "max_epochs": 700}


def events(response):
    assert response.headers["content-type"].startswith("text/event-stream")
    return (json.loads(line.removeprefix("data:")) for line in response.iter_lines() if line)


def seek(api, run, step):
    return ok(api.post(f"/runs/{run['id']}/seek", json={"step": step}))


@pytest.mark.parametrize(
    ("data", "given", "own"),
    [
        (AND, {}, {"model": "perceptron", "learning_rate": 0.1, "stop": "no_update", "tie": "half"}),
        (AND, {"model": "sigmoid"}, {"learning_rate": 0.01, "stop": "weight_change", "tolerance": 1e-6}),
        ("line", {}, {"model": "linear", "loss": "squared"}),
    ],
)
def test_settings_come_filled_in_and_can_be_posted_again(api, data, given, own):
    run = api.run(data, **given)
    common = {"order": "cyclic", "batch_size": 1, "reduction": "mean", "bias_update": "learned"}
    common |= {"init": "zeros", "max_epochs": 1000, "standardize": False, "test_fraction": 0, "seed": 0}
    assert run["settings"].items() >= (common | own).items()
    again = ok(api.post("/runs", json={"dataset_id": run["dataset_id"], **run["settings"]}), 201)
    assert again == {**run, "id": again["id"]}


def test_a_new_run_has_no_hyperplane_and_null_where_nothing_applies(api):
    state = api.run(AND)["state"]
    assert (state["step"], state["status"], state["hyperplanes"]) == (0, "running", [None])
    assert (state["test"], state["best"]) == (None, None)
    state = api.train(api.run("overlapping", pocket=True, test_fraction=0.25, max_epochs=20))
    assert state["best"]["misclassified"] <= state["misclassified"]
    assert state["test"]["accuracy"] == pytest.approx(1 - state["test"]["misclassified"] / 15)


def test_one_step_shows_its_arithmetic(api):
    run = api.run(LI_HANG, **BOOK)
    (record,) = ok(api.post(f"/runs/{run['id']}/step"))["steps"]
    before = {"rows": [0], "weights_before": [[0, 0]], "bias_before": [0], "activations": [[0]]}
    change = {"targets": [[1]], "outputs": [[0]], "deltas": [[1]], "learning_rate": 1, "updated": True}
    after = {"step": 1, "epoch": 1, "weights": [[3, 3]], "bias": [1], "status": "running"}
    assert record.items() >= (before | change | after).items()


def test_stepping_by_updates_and_epochs(api):
    run = api.run(LI_HANG, **BOOK)
    moved = api.step(run, unit="update", count=2)
    assert [record["updated"] for record in moved["steps"]] == [True, False, True]
    assert (moved["state"]["weights"], moved["state"]["bias"]) == ([[2, 2]], [0])
    api.step(run)
    assert api.step(run, unit="epoch")["state"]["step"] == 6
    assert api.step(run, unit="epoch", count=2)["state"]["step"] == 12


def test_a_stopped_run_stays_as_it_is(api):
    run = api.run(AND)
    end = api.train(run)
    moved = api.step(run, count=5)
    assert (moved["state"], moved["steps"]) == (end, [])
    assert seek(api, run, 10**15)["state"] == end


def test_every_way_to_a_step_gives_the_same_bits(api):
    stepped, trained, streamed = (api.run("moons", **NOISY) for _ in range(3))
    end = api.train(trained)
    for _ in range(25):
        early = api.step(stepped)["state"]
    assert api.step(stepped, count=10**9)["state"] == end
    assert seek(api, trained, 25)["state"] == early == api.state(trained)
    assert seek(api, trained, end["step"])["state"] == end
    with api.stream("POST", f"/runs/{streamed['id']}/train/stream") as response:
        states = list(events(response))
    assert [state["epoch"] for state in states[:3]] == [1, 2, 3]
    assert states[-1] == end == api.state(streamed)


def test_a_stream_stops_computing_when_its_client_leaves(start_api, caplog):
    with start_api(time_budget=600, access_log=True) as api, caplog.at_level("INFO", "playground"):
        run = api.run(XOR, **ENDLESS)
        with api.stream("POST", f"/runs/{run['id']}/train/stream") as response:
            assert next(events(response))["status"] == "running"
        wait_until(lambda: "/train/stream" in caplog.text, "the request is over", seconds=60)
        left = api.state(run)
        api.train(api.run("moons", **NOISY))
        assert left["status"] == "running"
        assert api.state(run) == left


def test_the_epoch_limit_can_be_raised_and_nothing_else(api):
    run = api.run(AND, max_epochs=2)
    path = f"/runs/{run['id']}"
    assert api.train(run)["status"] == "epoch_limit"
    assert "at least 2" in refused(api.patch(path, json={"max_epochs": 1}))
    assert "learning_rate" in refused(api.patch(path, json={"max_epochs": 9, "learning_rate": 1}))
    raised = ok(api.patch(path, json={"max_epochs": 1000}))
    assert raised["settings"] == {**run["settings"], "max_epochs": 1000}
    assert (raised["state"]["status"], raised["state"]["step"]) == ("running", 8)
    assert api.train(run) == api.train(api.run(AND))


def test_a_start_in_data_units_keeps_the_boundary(api):
    start = {"initial_weights": [[2, -1]], "initial_bias": [3], "start_in_data_units": True}
    plane = api.run("far", standardize=True, **start)["state"]["hyperplanes"][0]
    assert [*plane["normal"], plane["threshold"]] == pytest.approx([2, -1, -3])


def test_overflow_ends_a_run_with_finite_weights_and_no_reply_holds_infinity(api):
    run = api.run("line", learning_rate=1e6)
    state = api.train(run)
    assert (state["status"], state["loss"]) == ("diverged", None)
    assert "rate" in state["reason"]
    assert abs(state["weights"][0][0]) > 1e100
    for reading in ("history", "history?by=step", "steps?detail=true", "hyperplanes", "frame", "patterns"):
        ok(api.get(f"/runs/{run['id']}/{reading}"))
    assert ok(api.post(f"/runs/{run['id']}/predict", json={"inputs": [[1e300]]}))["predictions"] == [None]
    assert ok(api.get(f"/shares/{api.share(run)['id']}"))["state"] == state


def test_deleting_a_run_leaves_its_dataset(api):
    run = api.run(AND)
    assert api.delete(f"/runs/{run['id']}").status_code == 204
    assert "run_id" in ok(api.delete(f"/runs/{run['id']}"), 404)["detail"]
    ok(api.get(f"/datasets/{run['dataset_id']}"))


def test_a_restart_loses_nothing(start_api):
    with start_api() as api:
        run = api.run("moons", **NOISY)
        state = api.step(run, count=1234)["state"]
        curves = ok(api.get(f"/runs/{run['id']}/history"))
    with start_api() as api:
        assert api.state(run) == state
        assert ok(api.get(f"/runs/{run['id']}/history")) == curves
        assert api.train(run) == api.train(api.run("moons", **NOISY))

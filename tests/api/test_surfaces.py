"""The error surface against the textbook formulas, and the path against the step records."""

import numpy as np
import pytest

from perceptron_playground.common.dataset import make_dataset
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.surface import MAX_PATH_NUMBERS, WORK, weight_path
from tests.support.client import AND, ENDLESS, XOR, ok, refused

RANDOM = np.random.default_rng(5)
X = RANDOM.normal(size=(30, 3))
LABELS = np.arange(30) % 3
ACROSS = {"weight": 2, "first": -1, "last": 2}
UP = {"weight": "bias", "first": 1.5, "last": -1.5}
FIRST = {**ACROSS, "weight": 0}


def surface(api, run, **body):
    return api.post(f"/runs/{run['id']}/surface", json={"across": FIRST, "up": UP, "size": 4, **body})


def path(api, run, **query):
    return api.get(f"/runs/{run['id']}/path", params=query)


def sigmoid(a):
    return 1 / (1 + np.exp(-a))


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"model": "sigmoid"}, lambda a, t: np.mean((t - sigmoid(a)) ** 2) / 2),
        ({"model": "tanh", "reduction": "sum"}, lambda a, t: np.sum((2 * t - 1 - np.tanh(a)) ** 2) / 2),
        ({"model": "linear"}, lambda a, t: np.mean((2 * t - 1 - a) ** 2) / 2),
        (
            {"model": "sigmoid", "loss": "cross_entropy"},
            lambda a, t: -np.mean(np.log(np.where(t, sigmoid(a), sigmoid(-a)))),
        ),
        ({"model": "perceptron"}, lambda a, t: np.mean((a > 0) != t) / 2),
    ],
)
def test_a_unit_s_surface_is_its_error_with_the_other_weights_held(api, settings, error):
    run = api.run({"inputs": X.tolist(), "targets": LABELS.tolist()}, **settings)
    state = api.state(run, step=40)

    found = ok(surface(api, run, across=ACROSS, unit=1, step=40))

    held = state["weights"][1]
    expected = [
        [error(X @ [*held[:2], u] + v, LABELS == 1) for u in (-1, 0, 1, 2)] for v in (1.5, 0.5, -0.5, -1.5)
    ]
    np.testing.assert_allclose(found["objective"], expected, rtol=1e-10)
    assert (found["weights"], found["bias"], found["rows"]) == (held, state["bias"][1], 30)
    assert api.state(run)["step"] == 0


def test_the_surface_passes_through_the_run_s_own_error(api):
    run = api.run("parabola", features=["x1", "x1^2"], standardize=True, test_fraction=0.3)
    state = api.state(run, step=25)
    across, up = ({"weight": k, "first": w, "last": w + 1} for k, w in enumerate(state["weights"][0]))

    found = ok(surface(api, run, across=across, up=up, step=25))

    assert found["objective"][0][0] == pytest.approx(state["objective"], rel=1e-12)
    assert found["rows"] == run["shape"]["training_rows"]


def test_large_data_are_sampled_and_a_sum_is_scaled_up(api):
    x = np.sort(RANDOM.normal(size=3000))
    run = api.run(
        {"inputs": x[:, None].tolist(), "targets": (x > 0).astype(int).tolist()},
        model="linear",
        reduction="sum",
    )

    found = ok(surface(api, run, size=101))

    assert found["rows"] == WORK // 101**2 < 3000
    assert found["objective"][0][0] == pytest.approx(np.sum((np.sign(x) + x - 1.5) ** 2) / 2, rel=0.15)


def test_an_error_that_overflows_is_null(api):
    found = ok(surface(api, api.run("line"), across={"weight": 0, "first": -1e308, "last": 1e308}, size=3))
    assert [value is None for value in found["objective"][0]] == [True, False, True]


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"across": ACROSS}, "across: A unit has 2 weights"),
        ({"up": FIRST}, "up: This weight already runs across"),
        ({"unit": 1}, "unit: The run has 1 unit"),
        ({"size": 102}, "size: "),
    ],
)
def test_a_slice_that_does_not_exist_is_refused(api, body, complaint):
    assert complaint in refused(surface(api, api.run(AND), **body))


def test_a_surface_keeps_to_the_time_budget(api, monkeypatch):
    run = api.run(AND)
    monkeypatch.setattr("app.api.budget.Budget.go_on", lambda _: False)
    assert "The surface took more than the time budget" in ok(surface(api, run), 503)["detail"]


def test_a_short_path_holds_every_step(api):
    run = api.run("three_blobs")
    records = ok(api.get(f"/runs/{run['id']}/steps", params={"count": 20}))["steps"]

    found = ok(path(api, run, unit=2, step=20))

    assert found["step"] == list(range(21))
    assert found["weights"] == [[0, 0], *(record["weights"][2] for record in records)]
    assert found["bias"] == [0, *(record["bias"][2] for record in records)]
    assert "unit: " in refused(path(api, run, unit=3))


def test_a_long_path_is_thinned_but_keeps_its_first_steps_and_its_end(api):
    run = api.run(XOR, model="sigmoid", stop="never", **ENDLESS)

    found = ok(path(api, run, step=10_000, max_entries=100))

    assert found["step"] == sorted(set(found["step"]))
    assert (len(found["step"]), found["step"][:4], found["step"][-1]) == (100, [0, 1, 2, 3], 10_000)
    assert found["weights"][70] == api.state(run, step=found["step"][70])["weights"][0]


def wide_trainer():
    dataset = make_dataset(RANDOM.normal(size=(4, 500)), [0, 1, 0, 1])
    trainer = Trainer(Problem(dataset, RunSettings(model="sigmoid", stop="never")))
    trainer.seek(1000)
    return trainer


def test_a_wide_unit_gets_a_shorter_path():
    assert MAX_PATH_NUMBERS / 2 < np.size(weight_path(wide_trainer(), 0, 2001)["weights"]) <= MAX_PATH_NUMBERS


def test_a_path_that_runs_out_of_time_says_so():
    trainer = wide_trainer()
    trainer.go_on = lambda: False
    found = weight_path(trainer, 0, 2001)
    assert (found["step"][:2], found["step"][-1], found["complete"]) == ([0, 1], 1000, False)
    assert found["step"][-2] < 500

from itertools import product

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import SGDClassifier

from perceptron_playground.learning.scoring import gradient_size
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.report import report_state
from tests.core.runs import AND, MODELS, SMOOTH, SQUARE, cloud, problem, result, trained


def objective(name, w, x, y, reduction):
    """E, written out from its definition."""
    a = x @ w[:, :-1].T + w[:, -1]
    t = y[:, None] if len(w) == 1 else np.eye(len(w))[y]
    losses = {
        "sigmoid": lambda: (t - expit(a)) ** 2 / 2,
        "cross_entropy": lambda: -t * np.log(expit(a)) - (1 - t) * np.log(expit(-a)),
        "tanh": lambda: (2 * t - 1 - np.tanh(a)) ** 2 / 2,
        "adaline": lambda: (2 * t - 1 - a) ** 2 / 2,
        "regression": lambda: (t - a) ** 2 / 2,
    }[name]()
    return losses.sum() / (len(x) if reduction == "mean" else 1)


def finite_differences(name, w, *data):
    nudges = 1e-6 * np.eye(w.size).reshape(-1, *w.shape)
    slopes = [(objective(name, w + h, *data) - objective(name, w - h, *data)) / 2e-6 for h in nudges]
    return np.reshape(slopes, w.shape)


@pytest.mark.parametrize("name", SMOOTH)
def test_every_step_descends_the_gradient_of_its_batch(either_engine, name):
    cases = product([2, 3], [1, 4, "all"], ["mean", "sum"], ["learned", "fixed"])
    for seed, (classes, batch_size, reduction, bias_update) in enumerate(cases):
        x, y = cloud(seed, rows=10, classes=classes)
        y[:classes] = range(classes)
        settings = {"batch_size": batch_size, "reduction": reduction, "bias_update": bias_update}
        run = problem(x, y, init="random", seed=seed, order="shuffled", **settings, **MODELS[name])
        learned = np.append(np.ones(3), bias_update == "learned")
        trainer = Trainer(run)
        for _ in range(4):
            before, rows = trainer.state.w.copy(), trainer.rows_after(trainer.state.step)
            trainer.advance_by(1, "step")
            slope = finite_differences(name, before, x[rows], y[rows], reduction) * learned
            np.testing.assert_allclose((before - trainer.state.w) / 0.01, slope, atol=1e-7)
        w = trainer.state.w
        whole = finite_differences(name, w, x, y, reduction) * learned
        assert gradient_size(run, w) == pytest.approx(np.linalg.norm(whole), rel=1e-6)
        assert report_state(trainer.state)["objective"] == pytest.approx(objective(name, w, x, y, reduction))


@pytest.mark.parametrize("width", [1, 2, 3, 40])
def test_online_cross_entropy_equals_scikit_learn(width):
    x, y = cloud(1, rows=80, width=width)
    fixed = {"penalty": None, "learning_rate": "constant", "tol": None, "shuffle": False}
    peer = SGDClassifier("log_loss", eta0=0.05, max_iter=10, **fixed).fit(x, y)
    state = result(x, y, learning_rate=0.05, max_epochs=10, **MODELS["cross_entropy"])
    np.testing.assert_allclose([*state["weights"][0], *state["bias"]], [*peer.coef_[0], *peer.intercept_])


@pytest.mark.parametrize("seed", range(5))
def test_batch_regression_reaches_least_squares(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(40, 3)) * [1, 100, 0.01] + [5, -300, 0]
    y = x @ [2, 0.03, -50] + random.normal(size=40)
    settings = {"batch_size": "all", "learning_rate": 0.5, "stop": "gradient", "tolerance": 1e-11}
    state = result(x, y, "regression", standardize=True, **settings)
    plane = state["hyperplanes"][0]
    assert state["status"] == "converged"
    solution = np.linalg.lstsq(np.column_stack([x, -np.ones(40)]), y)[0]
    np.testing.assert_allclose([*plane["normal"], plane["threshold"]], solution, rtol=1e-7)


@pytest.mark.parametrize(("stop", "tolerance"), [("weight_change", 0.02), ("gradient", 0.02), ("loss", 0.05)])
def test_a_stop_holds_at_the_first_epoch_within_its_tolerance(either_engine, stop, tolerance):
    settings, y = {"model": "sigmoid", "learning_rate": 1}, np.array(AND)
    endless, epochs, measure = Trainer(problem(SQUARE, AND, stop="never", **settings)), 0, np.inf
    while measure > tolerance:
        before, epochs = endless.state.w.copy(), epochs + 1
        endless.advance_by(1, "epoch")
        w = endless.state.w
        measure = {
            "weight_change": np.linalg.norm(w - before),
            "gradient": np.linalg.norm(finite_differences("sigmoid", w, SQUARE, y, "mean")),
            "loss": objective("sigmoid", w, SQUARE, y, "mean"),
        }[stop]
    state = trained(SQUARE, AND, stop=stop, tolerance=tolerance, **settings).state
    assert (state.status, state.epoch) == ("converged", epochs)
    assert epochs > 10


def test_the_rate_falls_and_the_stop_is_tested_once_a_round():
    settings = {"model": "sigmoid", "learning_rate": 1, "decay": {"every": 7, "factor": 0.5}}
    assert result(SQUARE, AND, max_epochs=20, **settings)["learning_rate"] == 0.25
    stopped = result(SQUARE, AND, tolerance=10, **settings)
    assert (stopped["status"], stopped["epoch"], stopped["learning_rate"]) == ("converged", 7, 1)


def test_cross_entropy_stays_finite_on_a_saturated_unit():
    run = problem([[1], [-1]], [0, 1], initial_weights=[[5000]], **MODELS["cross_entropy"])
    assert report_state(Trainer(run).state)["loss"] == 5000

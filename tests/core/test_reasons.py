"""Each explanation, on a run that really ends that way. Where it names a remedy, the remedy must work."""

import pytest

from perceptron_playground.learning.recipes import RECIPES
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.report import report_state
from tests.core.runs import AND, OR, SQUARE, XOR, cloud, problem, result, trained

FAR = SQUARE * 100 + 100
LINE = [[1], [2], [3], [4]], [1, 3, 2, 5], "regression"
OUTLIER = [[-1], [-1], [-0.1], [0.1], [1], [1], [10]], [0, 0, 0, 1, 1, 1, 1]
HALVING = {"every": 1, "factor": 0.5}
NETWORK = next(recipe["settings"] for recipe in RECIPES if recipe["id"] == "network")

# name: data, settings, status, words of the reason, settings that follow its advice
STOPS = {
    "separable": (
        (SQUARE, AND),
        {"max_epochs": 2},
        "epoch_limit",
        "only needs more time",
        {"max_epochs": 99},
    ),
    "last pass": ((SQUARE, AND), {"max_epochs": 5}, "epoch_limit", "waits for one pass", {"max_epochs": 6}),
    "not separable": (
        (SQUARE, XOR),
        {},
        "epoch_limit",
        "not linearly separable, so it can never converge. Try a hidden layer, a feature",
        {"features": ["x1", "x2", "x1*x2"]},
    ),
    "one class of several": (
        ([[-1], [0], [1]], [0, 1, 2]),
        {},
        "epoch_limit",
        "At least one class is not linearly separable",
        {"features": ["x1", "x1^2"]},
    ),
    "steps over": (
        (SQUARE, AND),
        {"bias_update": "fixed", "initial_bias": [-0.2], "learning_rate": 1},
        "epoch_limit",
        "can step over every solution",
        {"learning_rate": 0.01},
    ),
    "bias held": (
        (SQUARE, AND),
        {"bias_update": "fixed"},
        "epoch_limit",
        "with this fixed bias. Let the bias learn",
        {"bias_update": "learned"},
    ),
    "rate spent": (
        (SQUARE, AND),
        {"initial_weights": [[-5, -5]], "decay": HALVING},
        "epoch_limit",
        "rate has fallen to almost nothing",
        {"decay": {"every": 100, "factor": 0.9}},
    ),
    "overflow": ((FAR, AND), {"model": "linear"}, "diverged", "rate is too large", {"standardize": True}),
    "huge inputs": ((SQUARE * 1e200, AND), {}, "diverged", "inputs are too large", {"standardize": True}),
    "huge start": (
        (FAR, AND),
        {"initial_weights": [[1e308, 0]]},
        "diverged",
        "Start from smaller weights",
        {"initial_weights": [[1, 0]], "max_epochs": 10**7},
    ),
    "error grew": (
        (FAR, AND),
        {"model": "sigmoid", "loss": "cross_entropy", "learning_rate": 1, "tolerance": 0.01},
        "epoch_limit",
        "The error has grown. The rate is too large",
        {"standardize": True},
    ),
    "swings": (
        ([[-1], [1]], [-1, 1], "regression"),
        {"batch_size": "all", "learning_rate": 2},
        "epoch_limit",
        "swing to and fro. The rate is too large",
        {"learning_rate": 1},
    ),
    "saturated by the inputs": (
        (FAR, AND),
        {"model": "sigmoid", "learning_rate": 1, "tolerance": 0.003},
        "converged",
        "The sigmoid is saturated",
        {"standardize": True},
    ),
    "saturated from the start": (
        (SQUARE, AND),
        {"model": "sigmoid", "initial_weights": [[-20, -20]], "learning_rate": 1, "tolerance": 0.01}
        | {"initial_bias": [-10]},
        "converged",
        "Start from smaller weights, standardise the inputs or use cross-entropy",
        {"loss": "cross_entropy"},
    ),
    "small steps of a fallen rate": (
        (SQUARE, AND),
        {"model": "sigmoid", "learning_rate": 0.5, "decay": HALVING},
        "converged",
        "the gradient did not, so this is no minimum. Let the rate fall more slowly",
        {"decay": {"every": 500, "factor": 0.5}, "max_epochs": 20_000},
    ),
    "small steps of a low rate": (
        (SQUARE, AND),
        {"model": "sigmoid", "tolerance": 0.01},
        "converged",
        "the gradient did not, so this is no minimum. Raise the rate",
        {"learning_rate": 1},
    ),
    "zero gradient": (
        (SQUARE, XOR),
        {"model": "sigmoid", "batch_size": "all", "learning_rate": 1, "tolerance": 0.001, "max_epochs": 9999},
        "converged",
        "4 of 4 patterns are misclassified. The gradient was zero from the start",
        {"features": ["x1", "x2", "x1*x2"]},
    ),
    "updates cancel": (
        (SQUARE, XOR),
        {"model": "sigmoid", "learning_rate": 1, "tolerance": 0.001, "max_epochs": 9999},
        "converged",
        "The updates of an epoch cancel. The data are not linearly separable",
        {"features": ["x1", "x2", "x1*x2"]},
    ),
    "no line can do it": (
        (SQUARE, XOR),
        {"model": "sigmoid", "stop": "gradient", "tolerance": 0.003, "max_epochs": 9999},
        "converged",
        "so some mistakes must remain. Try a hidden layer",
        {"hidden": [4], "seed": 1, "stop": "loss", "tolerance": 0.02, "learning_rate": 1},
    ),
    "one hidden unit": (
        (SQUARE, XOR),
        NETWORK | {"hidden": [1]},
        "epoch_limit",
        "may be too small for these data. Add hidden units or a layer",
        {"hidden": [4]},
    ),
    "minimising is not separating": (
        OUTLIER,
        {"model": "linear", "batch_size": "all"},
        "converged",
        "minimising is not separating: use the perceptron",
        {"model": "perceptron"},
    ),
    "still learning": (
        (SQUARE, AND),
        {"model": "sigmoid", "stop": "gradient", "tolerance": 0.003},
        "epoch_limit",
        "separable, and it is still learning",
        {"learning_rate": 1},
    ),
    "circles": (
        LINE,
        {"learning_rate": 0.05, "stop": "gradient"},
        "epoch_limit",
        "cancel before the gradient is flat",
        {"batch_size": "all", "max_epochs": 9999},
    ),
    "loss levels off": (
        LINE,
        {"learning_rate": 0.1, "batch_size": "all", "stop": "loss"},
        "epoch_limit",
        "The loss levels off above the tolerance",
        {"stop": "gradient"},
    ),
    "jitter": (
        LINE,
        {"order": "random", "max_epochs": 5000},
        "epoch_limit",
        "keep jittering: let the rate fall",
        {"decay": {"every": 200, "factor": 0.5}},
    ),
    "slow": (
        LINE,
        {},
        "epoch_limit",
        "ends by itself when an epoch moves the weights by less",
        {"max_epochs": 9999},
    ),
}


@pytest.mark.parametrize("name", STOPS)
def test_a_stop_explains_itself_and_its_remedy_works(name):
    data, settings, status, words, remedy = STOPS[name]
    state = result(*data, **settings)
    assert state["status"] == status
    assert words in state["reason"]
    assert len(state["reason"]) <= 260
    mended = result(*data, **settings | remedy)
    assert mended["status"] == "converged"
    assert not mended["misclassified"]
    assert words not in mended["reason"]


@pytest.mark.parametrize("stop", ["loss", "gradient", "weight_change", "never"])
def test_a_network_left_with_mistakes_is_told_to_grow_under_every_stop(stop):
    settings = NETWORK | {"hidden": [1], "stop": stop, "tolerance": None, "max_epochs": 50}
    assert "hidden units or a layer" in result(SQUARE, XOR, **settings)["reason"]


def test_a_running_run_says_where_it_is():
    trainer = Trainer(problem(SQUARE, XOR, test_fraction=0.25))
    assert report_state(trainer.state)["reason"] == "Ready to learn from 3 training patterns."
    trainer.advance(4)
    assert report_state(trainer.state)["reason"].startswith("Learning, in epoch 2: ")


def test_convergence_by_the_tie_rule_alone_is_pointed_out():
    assert "boundary" not in result(SQUARE, AND)["reason"]
    assert result(SQUARE, AND, tie="positive")["reason"].endswith("right only by the tie rule.")
    reason = result(SQUARE, OR, tie="negative", bias_update="fixed")["reason"]
    assert reason.endswith("no boundary separates them strictly.")


def test_a_weight_change_stop_reports_the_gradient_and_the_mistakes():
    state = result(SQUARE, AND, model="sigmoid", batch_size="all", learning_rate=1, tolerance=0.003)
    assert state["reason"].endswith(
        "the weights barely move (the gradient is 0.003), and no mistake is left."
    )


def test_advice_leaves_out_what_is_in_use_or_not_on_offer():
    assert "pocket" not in result(SQUARE, XOR, pocket=True)["reason"]
    assert (
        "standardise" not in result(SQUARE, AND, model="linear", learning_rate=9, standardize=True)["reason"]
    )
    assert result(FAR, AND, model="tanh", learning_rate=1)["reason"].endswith("or standardise the inputs.")
    assert "jitter" not in result(*LINE, order="shuffled", batch_size="all")["reason"]
    assert "set to train until the limit" in result(*LINE, stop="never")["reason"]


def test_on_large_data_the_reason_points_to_the_verdict():
    assert "separability verdict" in result(*cloud(0, rows=30_000), max_epochs=1)["reason"]


def test_looking_ahead_for_a_reason_leaves_the_run_as_it_was():
    state = trained(SQUARE, XOR, model="sigmoid").state
    before = state.to_bytes()
    assert "cancel" in report_state(state)["reason"]
    assert state.to_bytes() == before

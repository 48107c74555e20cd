"""Worked examples through the API.

Where a source is named, the weights are the published ones. All other figures were computed from the
rules apart from this engine, the perceptron's in exact fractions.
"""

import numpy as np
import pytest

from tests.support.client import AND, GATE_INPUTS

pytestmark = pytest.mark.usefixtures("either_engine")

LI_HANG = {"inputs": [[3, 3], [4, 3], [1, 1]], "targets": [1, 1, -1]}
HAGAN = {"inputs": [[1, 2], [-1, 2], [0, -1]], "targets": [1, 0, 0]}
FOUR = {"inputs": [[2, 2], [1, -2], [-2, 2], [-1, 1]], "targets": [0, 1, 0, 1]}
MIT_XOR = {"inputs": [[1, 1], [2, 2], [1, 2], [2, 1]], "targets": [1, 1, -1, -1]}
OR = {"inputs": GATE_INPUTS, "targets": [0, 1, 1, 1]}
RADIUS = {"learning_rate": 0.5, "tie": "mistake", "bias_update": "radius"}
FIXED = {"tie": "positive", "bias_update": "fixed"}

# data, settings, (w1, w2, bias), updates, epochs
PERCEPTRONS = {
    "Li Hang, Statistical Learning Methods, example 2.1": (
        LI_HANG, {"learning_rate": 1, "tie": "mistake"}, (1, 1, -3), 7, 6),
    "Hagan and others, Neural Network Design, chapter 4": (
        HAGAN, {**FIXED, "learning_rate": 1, "initial_weights": [[1, -0.8]]}, (3, 0.2, 0), 3, 2),
    "the textbook AND with its threshold held at 0.2": (
        AND, {**FIXED, "initial_weights": [[0.3, -0.1]], "initial_bias": [-0.2]}, (0.1, 0.1, -0.2), 6, 5),
    "defaults": (LI_HANG, {}, (0.05, 0.05, -0.25), 6, 5),
    "radius": (LI_HANG, RADIUS, (2.5, 2.5, -12.5), 7, 5),
    "radius, stopping early": (LI_HANG, {**RADIUS, "stop": "all_correct"}, (2.5, 2.5, -12.5), 7, 4),
    "a given order": (LI_HANG, {"learning_rate": 1, "order": [2, 0, 1]}, (0.5, 0.5, -1.5), 4, 4),
    "ties that rounding would break": (AND, {"tie": "positive"}, (0.2, 0.1, -0.3), 11, 6),
    "tie half": (FOUR, {"learning_rate": 1, "tie": "half"}, (-1, -2, 1.5), 3, 3),
    "tie mistake": (FOUR, {"learning_rate": 1, "tie": "mistake"}, (-1, -4, 4), 14, 9),
    "tie positive": (FOUR, {"learning_rate": 1, "tie": "positive"}, (-2, -3, 1), 3, 3),
    "tie negative": (FOUR, {"learning_rate": 1, "tie": "negative"}, (0, -1, 2), 2, 2),
}  # fmt: skip


def close(expected):
    return pytest.approx(np.array(expected, float), abs=1e-7)


def weights(state):
    """A row a unit, with the bias last."""
    return np.column_stack([state["weights"], state["bias"]])


@pytest.mark.parametrize("name", PERCEPTRONS)
def test_perceptrons(api, name):
    data, settings, expected, updates, epochs = PERCEPTRONS[name]
    state = api.train(api.run(data, **settings))
    assert weights(state) == close([expected])
    assert (state["status"], state["updates"], state["epoch"]) == ("converged", updates, epochs)


def test_a_tie_counts_half_towards_the_bound(api):
    assert api.train(api.run(LI_HANG, learning_rate=1, order=[2, 0, 1]))["weighted_updates"] == [3.5]


def test_xor_from_mit_6_036_homework_2(api):
    state = api.train(api.run(MIT_XOR, learning_rate=1, tie="mistake", max_epochs=100))
    assert weights(state) == close([[0, -3, 0]])
    assert (state["status"], state["updates"], state["epoch"]) == ("epoch_limit", 394, 100)


def test_three_classes(api):
    data = {"inputs": [[0, 3], [1, 4], [-3, -1], [-4, -2], [3, -2], [4, -1]], "targets": list("aabbcc")}
    state = api.train(api.run(data, learning_rate=1))
    assert weights(state) == close([[0, 1.5, 0.5], [-3, -1, -2], [3, -0.5, -1.5]])
    assert (state["status"], state["updates"], state["epoch"]) == ("converged", 4, 3)


def test_online_sigmoid_on_jason_brownlees_ten_points(api):
    negative = [
        [2.7810836, 2.550537003],
        [1.465489372, 2.362125076],
        [3.396561688, 4.400293529],
        [1.38807019, 1.850220317],
        [3.06407232, 3.005305973],
    ]
    positive = [
        [7.627531214, 2.759262235],
        [5.332441248, 2.088626775],
        [6.922596716, 1.77106367],
        [8.675418651, -0.242068655],
        [7.673756466, 3.508563011],
    ]
    data = {"inputs": negative + positive, "targets": [0] * 5 + [1] * 5}
    state = api.train(api.run(data, model="sigmoid", learning_rate=0.3, max_epochs=100, stop="never"))
    assert weights(state) == close([[1.5223825112460005, -2.218700210565016, -0.8596443546618897]])


def test_batch_sigmoid_reaches_the_published_weights_of_a_summed_gradient(api):
    data = {"inputs": [[0, 0], [1, 1], [1, 0], [0, 1]], "targets": [0, 1, 1, 0]}
    start = {"initial_weights": [[-0.16595599, 0.44064899]], "initial_bias": [-0.99977125]}
    rule = {"model": "sigmoid", "learning_rate": 1, "batch_size": "all", "reduction": "sum"}
    state = api.train(api.run(data, **rule, **start, max_epochs=10_000, stop="never"))
    assert weights(state) == close([[9.67299303, -0.2078435, -4.62963669]])


@pytest.mark.parametrize(
    ("settings", "expected", "loss", "epochs"),
    [
        (
            {"model": "sigmoid", "learning_rate": 1, "decay": {"every": 10, "factor": 0.5}},
            (1.37376138, 1.399645512, -0.1126976741),
            0.04031003363,
            40,
        ),
        (
            {"model": "tanh", "learning_rate": 0.5, "stop": "gradient"},
            (2.505250282, 2.53055484, -1.112890693),
            0.007977302748,
            41,
        ),
    ],
)
def test_smooth_units_stop_on_or(api, settings, expected, loss, epochs):
    state = api.train(api.run(OR, **settings, tolerance=0.01))
    assert weights(state) == close([expected])
    assert (state["status"], state["epoch"], state["loss"]) == ("converged", epochs, close(loss))


def test_a_standardised_regression_gives_its_plane_in_the_units_of_the_data(api):
    data = {
        "inputs": [[100, 1], [200, 3], [300, 2], [400, 5]],
        "targets": [3, 8, 8, 15],
        "task": "regression",
    }
    run = api.run(data, learning_rate=0.5, batch_size="all", standardize=True, max_epochs=20, stop="never")
    state = api.train(run)
    plane = state["hyperplanes"][0]
    assert weights(state) == close([[1.943492513, 2.515192078, 8.499991894]])
    assert [*plane["normal"], plane["threshold"]] == close([0.01738312549, 1.700580229, 0.5223851074])
    assert (state["status"], state["epoch"], state["loss"]) == ("epoch_limit", 20, close(0.002909230387))

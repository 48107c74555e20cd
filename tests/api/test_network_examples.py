"""Worked examples of networks and other books' rules. Where a source is named, the weights are its own."""

import numpy as np
import pytest

# data, settings, parts of the last state, tolerance
EXAMPLES = {
    "Mazur's step of backpropagation": (
        {"inputs": [[0.05, 0.1]], "targets": ["b"], "classes": ["a", "b"]},
        {
            "model": "sigmoid",
            "hidden": [2],
            "hidden_activation": "sigmoid",
            "unit_per_class": True,
            "target_values": [0.01, 0.99],
            "bias_update": "fixed",
            "learning_rate": 0.5,
            "max_epochs": 1,
            "stop": "never",
            "initial_hidden": [{"weights": [[0.15, 0.2], [0.25, 0.3]], "bias": [0.35, 0.35]}],
            "initial_weights": [[0.4, 0.45], [0.5, 0.55]],
            "initial_bias": [0.6, 0.6],
        },
        {
            "weights": [[0.35891648, 0.408666186], [0.51130127, 0.561370121]],
            "bias": [0.6, 0.6],
            "hidden": [{"weights": [[0.149780716, 0.19956143], [0.24975114, 0.29950229]]}],
        },
        1e-07,
    ),
    "the 1-2-1 network of Hagan and others, chapter 11": (
        {"inputs": [[1]], "targets": [1.707], "task": "regression"},
        {
            "model": "linear",
            "hidden": [2],
            "hidden_activation": "sigmoid",
            "learning_rate": 0.2,
            "max_epochs": 1,
            "stop": "never",
            "initial_hidden": [{"weights": [[-0.27], [-0.41]], "bias": [-0.48, -0.13]}],
            "initial_weights": [[0.09, -0.17]],
            "initial_bias": [0.48],
        },
        {
            "weights": [[0.171, -0.0772]],
            "bias": [0.732],
            "hidden": [{"weights": [[-0.265], [-0.42]], "bias": [-0.475, -0.14]}],
        },
        0.001,
    ),
    "argmax": (
        {
            "inputs": [[-2, 0.5], [-1.5, -1], [0, 1], [0.3, -0.5], [2, 0], [1.5, 1]],
            "targets": ["A", "A", "B", "B", "C", "C"],
        },
        {"multiclass": "argmax", "learning_rate": 1, "max_epochs": 100},
        {"weights": [[-4.0, -1.0], [-0.6, 0.5], [4.6, 0.5]], "bias": [0.0, 2.0, -2.0], "updates": 12},
        1e-07,
    ),
    "argmax with its average": (
        {
            "inputs": [[-2, 0.5], [-1.5, -1], [0, 1], [0.3, -0.5], [2, 0], [1.5, 1]],
            "targets": ["A", "A", "B", "B", "C", "C"],
        },
        {
            "multiclass": "argmax",
            "tie": "mistake",
            "average": True,
            "learning_rate": 1,
            "max_epochs": 5,
            "stop": "never",
        },
        {
            "weights": [[-4.0, -1.0], [-0.6, 0.5], [4.6, 0.5]],
            "bias": [0.0, 2.0, -2.0],
            "updates": 12,
            "average": {
                "weights": [[-2.8, -0.566666667], [-0.026666667, 0.55], [2.826666667, 0.016666667]],
                "bias": [0.133333333, 0.666666667, -0.8],
            },
        },
        1e-07,
    ),
    "softmax with penalties and momentum": (
        {
            "inputs": [[-2, 0.5], [-1.5, -1], [0, 1], [0.3, -0.5], [2, 0], [1.5, 1]],
            "targets": ["A", "A", "B", "B", "C", "C"],
        },
        {
            "model": "softmax",
            "learning_rate": 0.5,
            "batch_size": 4,
            "l1": 0.02,
            "l2": 0.1,
            "momentum": 0.5,
            "max_epochs": 20,
            "stop": "never",
            "initial_weights": [[0, 0], [0, 0], [0, 0]],
            "initial_bias": [0, 0, 0],
        },
        {
            "weights": [[-1.089911157, -0.235757571], [-0.116042824, 0.0], [1.304727952, 0.235554801]],
            "bias": [-0.176139564, 0.372376281, -0.196236717],
        },
        1e-07,
    ),
    "Adaline on 0/1 targets in two orders": (
        {"inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": [0, 0, 0, 1]},
        {
            "model": "linear",
            "target_values": [0, 1],
            "learning_rate": 0.1,
            "order": [[0, 1, 2, 3], [3, 1, 0, 2]],
            "max_epochs": 15,
            "stop": "never",
            "initial_weights": [[0, 0]],
            "initial_bias": [0],
        },
        {"weights": [[0.390450236, 0.365651178]], "bias": [-0.086632466]},
        1e-07,
    ),
    "hinge loss with L2": (
        {"inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": [0, 0, 0, 1]},
        {
            "model": "linear",
            "loss": "hinge",
            "l2": 0.01,
            "learning_rate": 0.3,
            "max_epochs": 30,
            "stop": "never",
            "initial_weights": [[0, 0]],
            "initial_bias": [0],
        },
        {"weights": [[2.796760404, 2.288120878]], "bias": [-3.6]},
        1e-07,
    ),
    "XOR by two hidden units": (
        {"inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": [0, 1, 1, 0]},
        {
            "model": "sigmoid",
            "loss": "cross_entropy",
            "hidden": [2],
            "learning_rate": 0.5,
            "max_epochs": 200,
            "stop": "never",
            "initial_hidden": [{"weights": [[0.5, 0.4], [0.9, 1.0]], "bias": [-0.8, 0.1]}],
            "initial_weights": [[-0.6, 0.7]],
            "initial_bias": [-0.3],
        },
        {
            "weights": [[-5.388831128, 5.34339066]],
            "bias": [-4.81363993],
            "hidden": [
                {
                    "weights": [[2.929232043, 2.918231076], [3.597936835, 3.606408283]],
                    "bias": [-4.289406621, -1.70657109],
                }
            ],
        },
        1e-07,
    ),
}


def assert_holds(found, expected, tolerance):
    for name, value in expected.items():
        if name == "hidden":
            for layers in zip(found[name], value, strict=True):
                assert_holds(*layers, tolerance)
        elif name == "average":
            assert_holds(found[name], value, tolerance)
        else:
            np.testing.assert_allclose(found[name], value, rtol=0, atol=tolerance)


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(api, either_engine, name):
    data, settings, expected, tolerance = EXAMPLES[name]
    assert_holds(api.train(api.run(data, **settings)), expected, tolerance)

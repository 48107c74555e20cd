"""The rules of the lectures as named settings.

Where the lectures give no value, it is one with which the rule learns its preset well.
"""

from typing import Any

from typing_extensions import TypedDict

from perceptron_playground.dataset import Task


class Recipe(TypedDict):
    """`preset` names data that show the rule well."""

    id: str
    name: str
    description: str
    task: Task
    preset: str
    settings: dict[str, Any]


def _recipe(id: str, name: str, description: str, preset: str = "blobs", **settings: Any) -> Recipe:
    task: Task = "regression" if id == "regression" else "classification"
    return {
        "id": id,
        "name": name,
        "description": description,
        "task": task,
        "preset": preset,
        "settings": settings,
    }


RECIPES = (
    _recipe(
        "perceptron",
        "Perceptron",
        "Moves only on a mistake, and ends after a pass that changes nothing.",
        model="perceptron",
        learning_rate=0.1,
    ),
    _recipe(
        "radius",
        "Perceptron with radius",
        "The threshold moves in steps of r², the size of the data. Ends once every pattern is right.",
        model="perceptron",
        learning_rate=0.5,
        bias_update="radius",
        tie="mistake",
        stop="all_correct",
    ),
    _recipe(
        "batch",
        "Sigmoid batch",
        "Batch gradient descent: one step an epoch, down the error of all patterns.",
        model="sigmoid",
        learning_rate=1,
        batch_size="all",
        tolerance=0.003,
        max_epochs=5000,
    ),
    _recipe(
        "stochastic",
        "Sigmoid stochastic, in rounds",
        "Patterns are drawn at random, and the rate falls after each round.",
        model="sigmoid",
        learning_rate=0.01,
        order="random",
        decay={"every": 20, "factor": 0.8},
        tolerance=0.002,
    ),
    _recipe(
        "online",
        "Sigmoid online",
        "Online gradient descent: a small step on every pattern, until the gradient is flat.",
        model="sigmoid",
        learning_rate=0.1,
        stop="gradient",
        tolerance=0.003,
        max_epochs=5000,
    ),
    _recipe(
        "classes",
        "Several classes",
        "One perceptron a class, each against the rest. The largest activation wins.",
        "three_blobs",
        model="perceptron",
        learning_rate=0.1,
    ),
    _recipe(
        "regression",
        "Regression",
        "A linear unit descends the squared error towards the least-squares line.",
        "line",
        model="linear",
        learning_rate=0.1,
        batch_size="all",
        standardize=True,
        stop="gradient",
        tolerance=0.001,
    ),
    _recipe(
        "pocket",
        "Pocket perceptron",
        "A perceptron that keeps the best weights it has seen, for data that no line separates.",
        "overlapping",
        model="perceptron",
        learning_rate=0.1,
        pocket=True,
        max_epochs=50,
    ),
    _recipe(
        "adaline",
        "Adaline",
        "A linear unit fitted to targets of ±1; its sign is the class.",
        model="linear",
        learning_rate=0.01,
        tolerance=0.0001,
    ),
    _recipe(
        "tanh",
        "Tanh online",
        "The smooth unit for targets of ±1, trained until the gradient is flat.",
        model="tanh",
        learning_rate=0.05,
        stop="gradient",
        tolerance=0.003,
        max_epochs=5000,
    ),
    _recipe(
        "cross_entropy",
        "Sigmoid with cross-entropy",
        "Logistic regression: without the factor g′, a saturated unit still learns.",
        model="sigmoid",
        learning_rate=0.1,
        loss="cross_entropy",
        stop="gradient",
        tolerance=0.005,
        max_epochs=5000,
    ),
)

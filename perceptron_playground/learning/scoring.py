"""How well given weights do, on the training rows, the test rows and new inputs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.common.dataset import Label
from perceptron_playground.learning.accelerator import assess
from perceptron_playground.learning.descent import gradient_size, penalty
from perceptron_playground.learning.layers import Weights, as_layers
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.response import Response, blocks, respond

__all__ = [
    "Figures",
    "Predictions",
    "Score",
    "gradient_size",
    "last_hidden",
    "output_layer",
    "predict",
    "score",
    "scores",
]


class OutputTables(NamedTuple):
    """Each is [row][unit]."""

    targets: Floats
    activations: Floats
    outputs: Floats
    slopes: Floats


class Figures(TypedDict):
    """`loss` is the mean over rows. `objective` is E: that mean or the sum, plus any penalties."""

    loss: float | None
    objective: float | None
    misclassified: int | None
    accuracy: float | None


class Predictions(TypedDict):
    predictions: list[Label | None]
    activations: list[list[float | None]]
    outputs: list[list[float | None]]


class Score(NamedTuple):
    problem: Problem
    rows: Rows
    total_loss: float
    mistakes: int
    judged: Floats  # the class that each row is counted as
    penalty: float = 0.0

    @property
    def loss(self) -> float:
        return self.total_loss / len(self.rows)

    @property
    def objective(self) -> float:
        return (self.loss if self.problem.rule.mean else self.total_loss) + self.penalty

    def figures(self) -> Figures:
        regression = self.problem.rule.regression
        return {
            "loss": self.loss,
            "objective": self.objective,
            "misclassified": None if regression else self.mistakes,
            "accuracy": None if regression else 1 - self.mistakes / len(self.rows),
        }

    def wrong_rows(self) -> Rows:
        wrong: Rows = self.rows[self.judged != self.problem.labels.take(self.rows)]
        return wrong


def score(problem: Problem, w: Weights, rate: float, rows: Rows | None = None) -> Score:
    """On the training rows unless told otherwise. `rate` sets the scale of the tie test."""
    return scores(problem, [layer[None] for layer in as_layers(w)], np.array([rate], float), rows)[0]


def scores(
    problem: Problem, stacks: Sequence[Floats], rates: Floats, rows: Rows | None = None, quick: bool = False
) -> list[Score]:
    """As `score`, for several sets of weights as `assess` takes them."""
    rows, unit = problem.train_rows if rows is None else rows, problem.loss_unit
    losses, judged = assess(problem, stacks, rates, rows, quick)
    mistakes = (judged != problem.labels.take(rows)).sum(axis=1).tolist()
    extras = [0.0] * len(rates)
    if problem.rule.l1 or problem.rule.l2:
        extras = [penalty(problem, layers) for layers in zip(*stacks, strict=True)]
    return [
        Score(problem, rows, loss * unit, wrong, classes, extra and extra * unit)
        for loss, wrong, classes, extra in zip(losses.tolist(), mistakes, judged, extras, strict=True)
    ]


@np.errstate(all="ignore")
def output_layer(problem: Problem, w: Weights, rate: float, rows: Rows) -> OutputTables:
    out = np.empty((4, len(rows), problem.units))
    for block in blocks(problem, len(rows)):
        r = respond(problem, as_layers(w), rate, rows[block])
        out[:, block] = r.t, r.a, r.y, problem.model.output.slope(r.y)
    return OutputTables(*out)


@np.errstate(all="ignore")
def last_hidden(problem: Problem, w: Weights, rows: Rows) -> Floats:
    """Some rows as the output layer sees them."""
    hidden = as_layers(w)[:-1]
    return np.vstack([problem.forward(hidden, problem.x[rows[b]])[-1] for b in blocks(problem, len(rows))])


@np.errstate(all="ignore")
def predict(problem: Problem, w: Weights, rate: float, inputs: Floats) -> Predictions:
    x, classes = problem.features_of(inputs), problem.dataset.classes
    # A new input has no target that it could be wrong about.
    tie = "negative" if problem.rule.tie == "mistake" else problem.rule.tie
    found: Predictions = {"predictions": [], "activations": [], "outputs": []}
    for block in blocks(problem, len(x)):
        r = Response(problem, as_layers(w), rate, x[block], np.zeros(len(x[block])), tie)
        if problem.rule.regression:
            scaling, y = problem.target_scaling, r.y[:, 0]
            found["predictions"] += (y * scaling.deviation + scaling.mean if scaling else y).tolist()
        else:
            chosen = (
                r.winners() if problem.units > 1 else r.sides() >= 0 if tie == "positive" else r.sides() > 0
            )
            found["predictions"] += [classes[position] for position in chosen.tolist()]
        found["activations"] += r.a.tolist()
        found["outputs"] += r.y.tolist()
    return found

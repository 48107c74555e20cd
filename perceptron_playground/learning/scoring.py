"""How well given weights do, on the training rows, the test rows and new inputs."""

from dataclasses import dataclass

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.compiled import judge, layout
from perceptron_playground.compiled.epochs import gradient_norm
from perceptron_playground.dataset import Label
from perceptron_playground.learning.problem import Problem


class Figures(TypedDict):
    """`loss` is the mean over rows; `objective` is E, which is the sum under `reduction: sum`."""

    loss: float | None
    objective: float | None
    misclassified: int | None
    accuracy: float | None


class Predictions(TypedDict):
    predictions: list[Label | None]
    activations: list[list[float | None]]
    outputs: list[list[float | None]]


@dataclass(frozen=True, eq=False)
class Score:
    problem: Problem
    rows: Rows
    total_loss: float
    mistakes: int
    judged: Floats  # the class that each row is counted as

    @property
    def loss(self) -> float:
        return self.total_loss / len(self.rows)

    def figures(self) -> Figures:
        rule = self.problem.rule
        return {
            "loss": self.loss,
            "objective": self.loss if rule.mean else self.total_loss,
            "misclassified": None if rule.regression else self.mistakes,
            "accuracy": None if rule.regression else 1 - self.mistakes / len(self.rows),
        }

    def wrong_rows(self) -> Rows:
        wrong: Rows = self.rows[self.judged != self.problem.dataset.targets[self.rows]]
        return wrong

    def confusion(self) -> list[list[int]] | None:
        """Counts by [true class][predicted class]."""
        classes = len(self.problem.dataset.classes)
        if not classes:
            return None
        cells = (self.problem.dataset.targets[self.rows] * classes + self.judged).astype(np.intp)
        counts: list[list[int]] = np.bincount(cells, minlength=classes**2).reshape(classes, classes).tolist()
        return counts


def score(problem: Problem, w: Floats, rate: float, rows: Rows | None = None) -> Score:
    """On the training rows unless told otherwise. `rate` sets the scale of the tie test."""
    rows = problem.train_rows if rows is None else rows
    judged = np.empty(len(rows))
    total, mistakes = judge.assess(
        problem.patterns, problem.rule, w, rate, rows, np.empty(problem.units), judged
    )
    return Score(problem, rows, total, mistakes, judged)


def responses(problem: Problem, w: Floats, rate: float, rows: Rows) -> Floats:
    """[quantity, row, unit], with the quantities of `judge.respond`."""
    out = np.empty((5, len(rows), problem.units))
    judge.respond(problem.patterns, problem.rule, w, rate, rows, np.empty(problem.units), out)
    return out


def gradient_size(problem: Problem, w: Floats) -> float:
    return gradient_norm(problem.patterns, problem.rule, w, problem.scratch())


def predict(problem: Problem, w: Floats, rate: float, inputs: Floats) -> Predictions:
    rows = np.arange(len(inputs), dtype=np.uint32)
    patterns = problem.patterns._replace(x=problem.features_of(inputs), labels=np.zeros(len(rows)))
    rule = problem.rule
    if rule.tie == layout.MISTAKE:  # a new input has no target that it could be wrong about
        rule = rule._replace(tie=layout.NEGATIVE)
    out, bands = np.empty((5, len(rows), problem.units)), np.empty(problem.units)
    judge.respond(patterns, rule, w, rate, rows, bands, out)
    a = out[judge.ACTIVATION]
    if problem.units > 1:
        chosen = np.empty(len(rows))
        judge.assess(patterns, rule, w, rate, rows, bands, chosen)
    else:
        chosen = a[:, 0] >= 0 if rule.tie == layout.POSITIVE else a[:, 0] > 0
    classes = problem.dataset.classes
    return {
        "predictions": a[:, 0].tolist() if rule.regression else [classes[int(c)] for c in chosen.tolist()],
        "activations": a.tolist(),
        "outputs": out[judge.OUTPUT].tolist(),
    }

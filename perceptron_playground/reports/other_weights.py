"""Weights other than a run's own: given ones, the best fit, and a grid of two that vary."""

from typing import Annotated, Literal, NotRequired, cast

import numpy as np
from pydantic import Field, Strict

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import refusal
from perceptron_playground.learning.layers import joined_hidden
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import score
from perceptron_playground.learning.settings import Layer, Matrix, Number, StrictModel, Vector
from perceptron_playground.learning.state import State
from perceptron_playground.reports.listing import Listing
from perceptron_playground.reports.probes import PatternsReport, least_squares, report_patterns
from perceptron_playground.reports.records import Detail
from perceptron_playground.reports.report import WeightsReport, report_weights

MAX_GRID_SIZE = 101
MAX_TRUTH_TABLE_ROWS = 16

Position = Annotated[int, Strict(), Field(ge=0)]


class GivenWeights(StrictModel):
    weights: Matrix
    """The output layer's, as [unit][input], on what the run's units see."""
    bias: Vector
    hidden: Annotated[list[Layer], Field(fail_fast=True)] | None = None
    """A network's hidden layers, first layer first. By default, the run's own."""


class Evaluation(WeightsReport):
    """Only a network on at most 16 rows has `patterns`, its truth table."""

    misclassified_rows: list[int]
    patterns: NotRequired[PatternsReport]


def layers_given(state: State, given: GivenWeights) -> list[Floats]:
    output, own = state.problem.join(given.weights, given.bias), state.layers[:-1]
    return [*(own if given.hidden is None else joined_hidden(given.hidden, own)), output]


def report_evaluation(state: State, given: GivenWeights, detail: Detail, listing: Listing) -> Evaluation:
    problem, w = state.problem, layers_given(state, given)
    rate, dataset = problem.first_rate, problem.dataset
    training = score(problem, w, rate)
    report = report_weights(problem, w, rate, listing, training)
    evaluation = cast(Evaluation, {**report, "misclassified_rows": detail.wrong_rows([training])[0]})
    if problem.hidden and dataset.rows <= MAX_TRUTH_TABLE_ROWS:
        evaluation["patterns"] = report_patterns(problem, w, rate, dataset.thinned(dataset.rows))
    return evaluation


def report_best_fit(problem: Problem) -> WeightsReport:
    return report_weights(problem, least_squares(problem), problem.first_rate)


class Sweep(StrictModel):
    weight: Position | Literal["bias"]
    """A feature's position from 0, or "bias"."""
    first: Number
    last: Number

    def column(self, field: str, problem: Problem) -> int:
        if self.weight == "bias":
            return problem.width
        if self.weight >= problem.width:
            raise refusal(field, "no_such_weight", weights=problem.width)
        return self.weight

    def values(self, size: int) -> Floats:
        # Not linspace(first, last), whose last − first can overflow.
        shares = np.linspace(0, 1, size)
        with np.errstate(all="ignore"):
            return (1 - shares) * self.first + shares * self.last


class WeightGrid(StrictModel):
    across: Sweep
    up: Sweep
    size: Annotated[int, Strict(), Field(ge=2, le=MAX_GRID_SIZE)] = 41
    """Grid points each way, both ends included."""
    unit: Position = 0

    def columns(self, problem: Problem) -> tuple[int, int]:
        across, up = self.across.column("across", problem), self.up.column("up", problem)
        if across == up:
            raise refusal("up", "same_weight")
        return across, up


def checked_unit(unit: int, problem: Problem) -> int:
    if unit >= problem.units:
        raise refusal("unit", "no_such_unit", units=problem.units)
    return unit

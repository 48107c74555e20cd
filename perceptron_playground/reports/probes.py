"""Looks inside a run that its views need: the patterns as the units see them, and the best linear fit."""

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.compiled import judge
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import responses
from perceptron_playground.learning.state import State

Table = list[list[float | None]]


class PatternsReport(TypedDict):
    """`features` is [row][feature], after standardising; the other tables are [row][unit]."""

    row_numbers: list[int]
    test: list[bool]
    features: Table
    targets: Table
    activations: Table
    outputs: Table
    slopes: Table | None


def report_patterns(state: State, rows: Rows) -> PatternsReport:
    problem = state.problem
    tables = responses(problem, state.w, state.rate, rows)
    return {
        "row_numbers": rows.tolist(),
        "test": np.isin(rows, problem.test_rows).tolist(),
        "features": problem.x[rows].tolist(),
        "targets": tables[judge.TARGET].tolist(),
        "activations": tables[judge.ACTIVATION].tolist(),
        "outputs": tables[judge.OUTPUT].tolist(),
        "slopes": None if problem.is_perceptron else tables[judge.SLOPE].tolist(),
    }


def least_squares(problem: Problem) -> Floats:
    """The weights (the bias last) that a regression's descent is heading for."""
    if not problem.rule.regression:
        raise InvalidInputError("run_id", "Least squares is for a regression. Use a run on real targets.")
    x, t = problem.training_x, problem.dataset.targets[problem.train_rows]
    # Columns of one size, centred if the bias can absorb that, keep the solver's digits.
    size = np.where(problem.patterns.reach > 0, problem.patterns.reach, 1.0)
    with np.errstate(all="ignore"):
        learned = problem.rule.bias_gain > 0
        centre, level = ((x / size).mean(axis=0), t.mean()) if learned else (0 * size, problem.start[0, -1])
        if not np.isfinite(t - level).all():
            raise InvalidInputError("run_id", "The targets are too large to fit. Scale them down.")
        w = np.linalg.lstsq(x / size - centre, t - level)[0]
        return np.append(w / size, level - w @ centre)[None]

"""Why a run stands where it does, in plain words, with a remedy where there is one."""

import math
from typing import Any

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.learning.scoring import Score
from perceptron_playground.learning.state import State
from perceptron_playground.reports.reasons import network, perceptron, smooth
from perceptron_playground.reports.reasons.finding import Finding
from perceptron_playground.reports.reasons.phrases import counted, patterns, rate_too_large, standing

# The product of two such numbers overflows.
HUGE = 1e154


class Diagnosis(TypedDict):
    """`reason` as data. `field` names the setting that mends it, and `values.advice` is its remedy."""

    code: str
    field: str | None
    values: dict[str, Any]


def diagnose(state: State, training: Score) -> tuple[str, Diagnosis]:
    what, finding = _examine(state, training)
    values = {**finding.values, "advice": finding.advice}
    return f"{what} {finding.advice}".rstrip(), {
        "code": finding.code,
        "field": finding.field,
        "values": values,
    }


def explain(state: State, training: Score) -> str:
    return diagnose(state, training)[0]


def _examine(state: State, training: Score) -> tuple[str, Finding]:
    """A sentence on where the run stands, and the cause."""
    status, family = state.status, perceptron if state.problem.is_perceptron else smooth
    if status == "running":
        if state.step == 0:
            return f"Ready to learn from {patterns(training)}.", network.symmetry(state) or Finding("ready")
        what = f"Learning, in epoch {state.epoch + 1:,}: {standing(training)}."
        return what, network.symmetry(state) or Finding("learning")
    if status == "diverged":
        what = (
            f"Diverged at step {state.step:,}: the numbers overflowed, so these are the last finite weights."
        )
        return what, _cause_of_overflow(state)
    if status == "converged":
        return family.converged(state, training)  # type: ignore[no-any-return]
    what = f"Stopped at the limit of {counted(state.epoch, 'epoch')}; {standing(training)}."
    return what, family.at_limit(state, training)


def _cause_of_overflow(state: State) -> Finding:
    problem = state.problem
    if max(np.abs(w).max() for w in problem.start_layers) > HUGE:
        return Finding("start_too_large", "Start from smaller weights.", "initial_weights")
    if not math.isfinite(problem.radius_squared):
        advice = "The inputs are too large to compute with. Standardise them."
        return Finding("inputs_too_large", advice, "standardize")
    if problem.first_rate * problem.rule.l2 > 2:
        advice = "The L2 penalty overshoots 0 further at each step. Lower it, or lower the learning rate."
        return Finding("penalty_too_large", advice, "l2")
    return rate_too_large(problem)

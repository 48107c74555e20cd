"""Why a run stands where it does, in plain words, with a remedy where there is one."""

import math

import numpy as np

from perceptron_playground.learning.scoring import Score
from perceptron_playground.learning.state import State
from perceptron_playground.reports.reasons import perceptron, smooth
from perceptron_playground.reports.reasons.phrases import counted, patterns, rate_too_large, standing

# The product of two such numbers overflows.
HUGE = 1e154


def explain(state: State, training: Score) -> str:
    status, is_perceptron = state.status, state.problem.is_perceptron
    if status == "running":
        if state.step == 0:
            return f"Ready to learn from {patterns(training)}."
        return f"Learning, in epoch {state.epoch + 1:,}: {standing(training)}."
    if status == "diverged":
        return (
            f"Diverged at step {state.step:,}: the numbers overflowed, so these are the last finite weights. "
            + _cause_of_overflow(state)
        )
    if status == "converged":
        return perceptron.converged(state) if is_perceptron else smooth.converged(state, training)
    advice = perceptron.at_limit(state) if is_perceptron else smooth.at_limit(state, training)
    return f"Stopped at the limit of {counted(state.epoch, 'epoch')}; {standing(training)}. {advice}"


def _cause_of_overflow(state: State) -> str:
    problem = state.problem
    if np.abs(problem.start).max() > HUGE:
        return "Start from smaller weights."
    if not math.isfinite(problem.radius_squared):
        return "The inputs are too large to compute with. Standardise them."
    return rate_too_large(problem)

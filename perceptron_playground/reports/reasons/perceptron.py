"""Why a perceptron stopped."""

import numpy as np

from perceptron_playground.compiled import layout
from perceptron_playground.compiled.judge import all_units_right
from perceptron_playground.learning.state import State
from perceptron_playground.reports.reasons.phrases import (
    counted,
    not_separable,
    or_standardise,
    pattern_noun,
    rate_spent,
)
from perceptron_playground.verdict import quick_verdict


def converged(state: State) -> str:
    problem = state.problem
    text = (
        f"Converged after {counted(state.updates, 'update')} in {counted(state.epoch, 'epoch')}: "
        f"every {pattern_noun(problem)} is classified correctly."
    )
    # Under `half`, a pattern on the boundary is never right.
    if problem.settings.tie in ("positive", "negative") and not _all_right(state, layout.HALF):
        text += " Some lie exactly on the boundary, and are right only by the tie rule"
        text += ": no boundary separates them strictly." if quick_verdict(problem) is False else "."
    return text


def at_limit(state: State) -> str:
    problem = state.problem
    if _all_right(state, problem.rule.tie):
        wait = "the end of the round" if problem.rule.round_epochs > 1 else "one pass that changes nothing"
        return f"The stop only waits for {wait}: raise the limit."
    separable = quick_verdict(problem)
    if separable is False:
        return not_separable(problem, ", so it can never converge")
    if spent := rate_spent(state):
        return spent
    if separable is None:
        return "The separability verdict tells whether more epochs can help."
    if problem.settings.bias_update == "fixed" and state.w[:, -1].any():
        return (
            "The data are separable, but with a fixed bias the rule can step over every solution. "
            "Lower the rate, or let the bias learn."
        )
    return f"The data are separable, so it only needs more time: raise the limit{or_standardise(problem)}"


def _all_right(state: State, tie: int) -> bool:
    problem = state.problem
    rule = problem.rule._replace(tie=tie)
    return all_units_right(problem.patterns, rule, state.w, state.rate, np.empty(problem.units))

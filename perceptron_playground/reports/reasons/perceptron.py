"""Why a perceptron stopped."""

from perceptron_playground.learning.response import all_right
from perceptron_playground.learning.scoring import Score
from perceptron_playground.learning.state import State
from perceptron_playground.reports.reasons.finding import Finding
from perceptron_playground.reports.reasons.phrases import (
    NO_STOP,
    counted,
    not_separable,
    or_standardise,
    pattern_noun,
    rate_spent,
)
from perceptron_playground.verdict import quick_verdict


def converged(state: State, _training: Score) -> tuple[str, Finding]:
    problem = state.problem
    what = (
        f"Converged after {counted(state.updates, 'update')} in {counted(state.epoch, 'epoch')}: "
        f"every {pattern_noun(problem)} is classified correctly."
    )
    strict = "mistake" if problem.joint else "half"  # under which a pattern on the boundary is never right
    if problem.rule.tie in ("half", "mistake") or all_right(problem, state.w, state.rate, strict):
        return what, Finding("converged")
    advice = "Some lie exactly on the boundary, and are right only by the tie rule"
    advice += ": no boundary separates them strictly." if quick_verdict(problem) is False else "."
    return what, Finding("right_by_tie_rule", advice, "tie")


def at_limit(state: State, _training: Score) -> Finding:
    problem = state.problem
    if all_right(problem, state.w, state.rate):
        if problem.rule.stop == "never":
            return NO_STOP
        wait = "the end of the round" if problem.rule.round_epochs > 1 else "one pass that changes nothing"
        return Finding("stop_is_near", f"The run only waits for {wait}: raise the limit.", "max_epochs")
    separable = quick_verdict(problem)
    if separable is False:
        return not_separable(problem, ", so it can never converge")
    if spent := rate_spent(state):
        return spent
    if separable is None:
        return Finding("see_verdict", "The separability verdict tells whether more epochs can help.")
    if problem.settings.bias_update == "fixed" and state.w[:, -1].any():
        advice = (
            "The data are separable, but with a fixed bias the rule can step over every solution. "
            "Lower the rate, or let the bias learn."
        )
        return Finding("steps_over_solutions", advice, "bias_update")
    advice = f"The data are separable, so it only needs more time: raise the limit{or_standardise(problem)}"
    return Finding("needs_more_epochs", advice, "max_epochs")

"""Why gradient descent stopped. Its stop can hold far from a good solution, and fail to hold at one."""

import math

from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import Score
from perceptron_playground.learning.state import State
from perceptron_playground.reports.reasons.phrases import (
    counted,
    not_separable,
    rate_spent,
    rate_too_large,
    standing,
)
from perceptron_playground.reports.reasons.symptoms import Symptoms
from perceptron_playground.verdict import quick_verdict

CIRCLING = "The updates of an epoch cancel before the gradient is flat. Lower the rate, or use one batch."


def converged(state: State, training: Score) -> str:
    symptoms = Symptoms(state, training)
    held = {
        "weight_change": f"the weights barely move ({_gradient(symptoms)})",
        "gradient": _gradient(symptoms),
        "loss": "the loss is within the tolerance",
    }[str(state.problem.settings.stop)]
    text = f"Converged after {counted(state.epoch, 'epoch')}: {held}, and {standing(training)}."
    return f"{text} {_stuck(symptoms) or _early_stop(symptoms) or _mistakes_left(symptoms)}".rstrip()


def at_limit(state: State, training: Score) -> str:
    problem, symptoms = state.problem, Symptoms(state, training)
    if stuck := _stuck(symptoms):
        return stuck
    if symptoms.error_grew:
        return f"The error has grown. {rate_too_large(problem)}"
    if symptoms.swings:
        return f"The weights swing to and fro. {rate_too_large(problem)}"
    if not symptoms.balanced and (spent := rate_spent(state)):
        return spent
    separable = quick_verdict(problem) if training.mistakes else None
    if problem.settings.stop == "never":
        return "This run has no other stop. Raise the limit to go on."
    if problem.settings.stop == "loss" and (symptoms.balanced or symptoms.circles or separable is False):
        return "The loss levels off above the tolerance. Raise the tolerance, or stop on the gradient."
    if problem.settings.stop == "gradient" and not symptoms.jitters and symptoms.circles:
        return CIRCLING
    if separable and problem.settings.model != "linear":
        return "The data are separable, and it is still learning: raise the limit or the rate."
    if symptoms.jitters and problem.rule.decay_factor == 1:
        return "In a random order the weights keep jittering: let the rate fall, or raise the tolerance."
    return f"The stop does not hold yet ({_gradient(symptoms)}). Raise the limit or the tolerance."


def _gradient(symptoms: Symptoms) -> str:
    size = symptoms.gradient
    return f"the gradient is {size:.2g}" if math.isfinite(size) else "the gradient overflows"


def _stuck(symptoms: Symptoms) -> str:
    if symptoms.saturated:
        return _saturated(symptoms.problem)
    if symptoms.training.mistakes and not symptoms.problem.rule.regression and symptoms.never_moved:
        return "The gradient was zero from the start: the patterns' pulls balance exactly. Try a feature."
    return ""


def _saturated(problem: Problem) -> str:
    remedies = ["start from smaller weights" if abs(problem.start).max() > 1 else "lower the rate"]
    if not problem.scaling:
        remedies.append("standardise the inputs")
    if problem.settings.model == "sigmoid":
        remedies.append("use cross-entropy")
    advice = " or ".join(filter(None, [", ".join(remedies[:-1]), remedies[-1]])).capitalize()
    return f"The {problem.settings.model} is saturated: g′ is almost 0 on the wrong patterns. {advice}."


def _early_stop(symptoms: Symptoms) -> str:
    problem = symptoms.problem
    if problem.settings.stop != "weight_change" or not symptoms.steep:
        return ""
    if not symptoms.jitters and symptoms.circles:
        # Where no rate could mend the mistakes, that is the thing to say.
        return "" if symptoms.training.mistakes and quick_verdict(problem) is False else CIRCLING
    fallen = symptoms.state.rate < problem.first_rate / 4
    remedy = "Let the rate fall more slowly" if fallen else "Raise the rate or lower the tolerance"
    return f"The steps became small but the gradient did not, so this is no minimum. {remedy}."


def _mistakes_left(symptoms: Symptoms) -> str:
    problem = symptoms.problem
    if problem.rule.regression or not symptoms.training.mistakes:
        return ""
    separable = quick_verdict(problem)
    if separable:
        at_minimum = problem.settings.model == "linear" and not symptoms.steep
        remedy = "use the perceptron" if at_minimum else "lower the tolerance, or use the perceptron"
        return f"The data are separable, but minimising is not separating: {remedy}."
    cancel = "The updates of an epoch cancel. " if not symptoms.jitters and symptoms.updates_cancel else ""
    return cancel + (not_separable(problem) if separable is False else "")

"""Why gradient descent stopped. Its stop can hold far from a good solution, and fail to hold at one."""

import math

from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import Score
from perceptron_playground.learning.state import State
from perceptron_playground.reports.reasons import network
from perceptron_playground.reports.reasons.finding import Finding
from perceptron_playground.reports.reasons.phrases import (
    NO_STOP,
    counted,
    not_separable,
    rate_spent,
    rate_too_large,
    standing,
)
from perceptron_playground.reports.reasons.symptoms import Symptoms
from perceptron_playground.verdict import quick_verdict

CIRCLING = Finding(
    "updates_cancel",
    "The updates of an epoch cancel before the gradient is flat. Lower the rate, or use one batch.",
    "learning_rate",
)


def converged(state: State, training: Score) -> tuple[str, Finding]:
    symptoms = Symptoms(state, training)
    held = {
        "weight_change": f"the weights barely move ({_gradient(symptoms)})",
        "gradient": _gradient(symptoms),
        "loss": "the loss is within the tolerance",
    }[state.problem.rule.stop]
    what = f"Converged after {counted(state.epoch, 'epoch')}: {held}, and {standing(training)}."
    return what, _stuck(symptoms) or _early_stop(symptoms) or _mistakes_left(symptoms) or Finding("converged")


def at_limit(state: State, training: Score) -> Finding:
    problem, symptoms, stop = state.problem, Symptoms(state, training), state.problem.rule.stop
    if stuck := _stuck(symptoms):
        return stuck
    if symptoms.error_grew:
        return rate_too_large(problem, "error_grew", "The error has grown. ")
    if symptoms.swings:
        return rate_too_large(problem, "weights_swing", "The weights swing to and fro. ")
    if not symptoms.balanced and (spent := rate_spent(state)):
        return spent
    if problem.hidden and training.mistakes:
        return _network_at_limit(symptoms)
    if stop == "never":
        return NO_STOP
    separable = _separable(problem) if training.mistakes else None
    if stop == "loss" and (symptoms.balanced or symptoms.circles or separable is False):
        advice = "The loss levels off above the tolerance. Raise the tolerance, or stop on the gradient."
        return Finding("loss_levels_off", advice + _or_grow(problem), "tolerance")
    if stop == "gradient" and not symptoms.jitters and symptoms.circles:
        return CIRCLING
    if separable and problem.model.output.range:
        advice = "The data are separable, and it is still learning: raise the limit or the rate."
        return Finding("needs_more_epochs", advice, "max_epochs")
    if symptoms.jitters and problem.rule.decay_factor == 1 and not (problem.hidden and stop == "loss"):
        advice = "In a random order the weights keep jittering: let the rate fall, or raise the tolerance."
        return Finding("weights_jitter", advice, "decay")
    awaited = {
        "weight_change": "an epoch moves the weights by less than",
        "gradient": "the gradient is below",
        "loss": "the loss is below",
    }[stop]
    advice = (
        f"The run ends by itself when {awaited} the tolerance of {problem.rule.tolerance:g}. "
        f"That has not happened yet. Raise the limit or the tolerance.{_or_grow(problem)}"
    )
    return Finding("stop_not_reached", advice, "max_epochs")


def _network_at_limit(symptoms: Symptoms) -> Finding:
    """With mistakes left. No test tells a network that is too small from one that is slow."""
    rule = symptoms.problem.rule
    if (rule.l1 or rule.l2 or symptoms.balanced or symptoms.circles) and (found := _mistakes_left(symptoms)):
        return found
    advice = (
        "The network may be too small for these data. Add hidden units or a layer, and try a lower rate. "
        "If the error is still falling, raise the limit."
    )
    return Finding("network_may_be_small", advice, "hidden")


def _or_grow(problem: Problem) -> str:
    """A regression has no mistakes by which to see that its network falls short."""
    return (
        " For a closer fit, add hidden units or a layer."
        if problem.hidden and problem.rule.regression
        else ""
    )


def _separable(problem: Problem) -> bool | None:
    """What one hyperplane can do says nothing about a network."""
    return None if problem.hidden else quick_verdict(problem)


def _gradient(symptoms: Symptoms) -> str:
    size = symptoms.gradient
    return f"the gradient is {size:.2g}" if math.isfinite(size) else "the gradient overflows"


def _stuck(symptoms: Symptoms) -> Finding | None:
    problem, mistakes = symptoms.problem, symptoms.training.mistakes
    if mistakes or problem.rule.regression:
        if found := network.hindrance(symptoms.state):
            return found
        if problem.rule.l1 and not symptoms.state.w[:, :-1].any():
            return Finding(
                "penalty_too_large", "The L1 penalty holds every output weight at 0. Lower it.", "l1"
            )
    if symptoms.saturated:
        return _saturated(problem)
    if mistakes and symptoms.never_moved:
        advice = "The gradient was zero from the start: the patterns' pulls balance exactly. Try a feature."
        return Finding("zero_gradient", advice, "features")
    return None


def _saturated(problem: Problem) -> Finding:
    large_start = abs(problem.start).max() > 1 and problem.settings.init != "glorot"
    remedies = ["start from smaller weights" if large_start else "lower the rate"]
    if not problem.scaling:
        remedies.append("standardise the inputs")
    if "cross_entropy" in problem.model.losses:
        remedies.append("use cross-entropy")
    remedy = " or ".join(filter(None, [", ".join(remedies[:-1]), remedies[-1]])).capitalize()
    advice = f"The {problem.model.name} is saturated: g′ is almost 0 on the wrong patterns. {remedy}."
    return Finding("saturated", advice, "initial_weights" if large_start else "learning_rate")


def _early_stop(symptoms: Symptoms) -> Finding | None:
    problem = symptoms.problem
    if problem.rule.stop != "weight_change" or not symptoms.steep:
        return None
    if not symptoms.jitters and symptoms.circles:
        # Where no rate could mend the mistakes, that is the thing to say.
        return None if symptoms.training.mistakes and _separable(problem) is False else CIRCLING
    fallen = symptoms.state.rate < problem.first_rate / 4
    remedy = "Let the rate fall more slowly" if fallen else "Raise the rate or lower the tolerance"
    advice = f"The steps became small but the gradient did not, so this is no minimum. {remedy}."
    return Finding("stopped_early", advice, "decay" if fallen else "learning_rate")


def _mistakes_left(symptoms: Symptoms) -> Finding | None:
    problem = symptoms.problem
    if not symptoms.training.mistakes:
        return None
    separable = _separable(problem)
    if separable is not False and (problem.rule.l1 or problem.rule.l2):
        advice = "The penalty keeps the weights small, which can cost mistakes. Lower it to fit more closely."
        return Finding("penalty_costs_mistakes", advice, "l2" if problem.rule.l2 else "l1")
    if problem.hidden:
        advice = (
            "The network has stopped improving before it got every pattern right. "
            "Try another seed, or add hidden units or a layer."
        )
        return Finding("network_at_rest", advice, "seed")
    if separable:
        at_minimum = problem.model.output.range is None and not symptoms.steep
        remedy = "use the perceptron" if at_minimum else "lower the tolerance, or use the perceptron"
        advice = f"The data are separable, but minimising is not separating: {remedy}."
        return Finding("minimum_has_mistakes", advice, "model" if at_minimum else "tolerance")
    cancel = "The updates of an epoch cancel. " if not symptoms.jitters and symptoms.updates_cancel else ""
    if separable is None:
        return Finding("updates_cancel", cancel.strip()) if cancel else None
    # The page leaves `not_separable` to the verdict, but "converged" beside mistakes needs its own reason.
    found = not_separable(problem, ", so some mistakes must remain")
    return found._replace(code="mistakes_must_remain", advice=cancel + found.advice)

"""Why a run stands where it does, with a remedy where there is one. `messages/stops.py` has the words."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.common.text import counted
from perceptron_playground.explain.reasons import network, perceptron, remedies, smooth
from perceptron_playground.explain.reasons.advice import Advice, advise, training_word
from perceptron_playground.explain.reasons.symptoms import Symptoms
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import Score
from perceptron_playground.learning.state import State
from perceptron_playground.messages import Message, joined, open_hole, say

# The product of two such numbers overflows.
HUGE = 1e154
# For what is said at every frame. Such a message is shared, so nothing may change it.
_said = lru_cache(maxsize=4096)(say)


class Diagnosis(TypedDict):
    """`reason` as data. `change` holds the settings that the advice proposes, and `field` is the chief one.

    `values.advice` is the advice as text. `headline` and `template` are the two parts of `reason`, with holes
    for a client to fill: `{step}`, `{epochs}`, `{updates}`, and `{@setting}` for the label of a control.
    `label` is the status in a few words, and empty while the run goes on.
    """

    code: str
    field: str | None
    change: dict[str, Any] | None
    values: dict[str, Any]
    headline: str
    template: str
    label: str


def diagnose(state: State, training: Score) -> tuple[str, Diagnosis]:
    symptoms = Symptoms(state, training)
    headline, (cause, remedy) = _headline(symptoms), _advice(symptoms)
    advice = joined([cause, remedy.sentence], " ") if remedy else cause
    return f"{headline} {advice}".rstrip(), {
        "code": cause.code,
        "field": next(iter(remedy.change)) if remedy else None,
        "change": dict(remedy.change) if remedy else None,
        "values": {**cause.values, "advice": str(advice)},
        "headline": headline.template,
        "template": advice.template,
        "label": str(_label(state, training)),
    }


def _label(state: State, training: Score) -> Message:
    is_short = state.status == "converged" and training.mistakes and not state.problem.rule.regression
    return _said(f"label.{state.problem.rule.stop if is_short else state.status}")


def _headline(symptoms: Symptoms) -> Message:
    problem, state, status = symptoms.problem, symptoms.state, symptoms.state.status
    if status == "diverged":
        return say("status.diverged", step=open_hole("step", f"{state.step:,}"))
    standing = _standing(symptoms.training)
    if status == "running":
        return _said("status.learning" if state.step else "status.ready", standing=standing)
    if status == "epoch_limit":
        return say("status.epoch_limit", limit=state.epoch, standing=standing)
    epochs = open_hole("epochs", counted(state.epoch, "epoch"))
    if problem.is_perceptron:
        updates = open_hole("updates", counted(state.updates, "update"))
        return say("status.converged", updates=updates, epochs=epochs, standing=standing)
    size = symptoms.gradient if problem.rule.stop != "loss" else 0.0
    gradient = say("gradient.size" if math.isfinite(size) else "gradient.overflow", size=size)
    return say(f"status.{problem.rule.stop}", epochs=epochs, gradient=gradient, standing=standing)


def _standing(training: Score) -> Message:
    word = training_word(training.problem)
    if training.problem.rule.regression:
        key = "standing.loss" if math.isfinite(training.loss) else "standing.overflow"
        return say(key, training=word, loss=training.loss)
    key = "standing.wrong" if training.mistakes else "standing.right"
    return _said(key, training=word, wrong=training.mistakes, rows=len(training.rows))


def _advice(symptoms: Symptoms) -> Advice:
    state, status = symptoms.state, symptoms.state.status
    if status != "diverged" and (unreachable := _target_out_of_range(state.problem)):
        return unreachable
    if status == "running":
        return network.symmetry(state) or Advice(_said("learning" if state.step else "ready"))
    if status == "diverged":
        return _cause_of_overflow(state)
    family = perceptron if state.problem.is_perceptron else smooth
    advice: Advice = family.converged(symptoms) if status == "converged" else family.at_limit(symptoms)
    return advice


def _target_out_of_range(problem: Problem) -> Advice | None:
    """A regression's targets are used as they are, and a bounded output cannot reach every number."""
    if not (problem.rule.regression and problem.model.output.range):
        return None
    low, high = problem.model.output.range
    target = float(problem.labels[abs(problem.labels - (low + high) / 2).argmax()])
    if low <= target <= high:
        return None
    linear = remedies.set_to("model", "linear", **({} if problem.loss.has_slope else {"loss": "squared"}))
    values = {"model": problem.model.name, "low": low, "high": high, "target": target}
    return advise(problem, "target_out_of_range", linear, **values)


def _cause_of_overflow(state: State) -> Advice:
    problem = state.problem
    if max(np.abs(w).max() for w in problem.start_layers) > HUGE:
        return advise(problem, "start_too_large", remedies.fresh_start(problem))
    if not math.isfinite(problem.radius_squared):
        return advise(problem, "inputs_too_large", remedies.STANDARDIZE)
    if unscaled := network.unscaled_target(problem):
        return unscaled
    if problem.first_rate * problem.rule.l2 > 2:
        return advise(problem, "penalty_too_large", remedies.move(problem, "l2", 0.01 / problem.first_rate))
    return advise(problem, "rate_too_large", remedies.stable_rate(problem))

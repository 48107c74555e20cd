"""Check a gradient: take steps with it, and judge those as any program's."""

import math
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_playground.check.arrays import flattened
from perceptron_playground.check.reply import Report
from perceptron_playground.check.request import Checker
from perceptron_playground.check.trace import SINGLE_NOISE
from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import refusal
from perceptron_playground.messages import say

_STEPS = 4
_MOST_DIFFERENCES = 100
# A right gradient is this close to finite differences, even in single precision.
_SAME = 1e-3


def _like(template: Any, numbers: Iterator[float]) -> Any:
    """New weights in the form that the student's function takes."""
    if isinstance(template, Mapping):
        return {key: _like(item, numbers) for key, item in template.items()}
    if isinstance(template, list | tuple):
        return type(template)(_like(item, numbers) for item in template)
    if hasattr(template, "named_parameters"):
        module = deepcopy(template)
        for own in module.parameters():
            own.data = _like(own.data, numbers)
        return module
    shape = np.shape(template)
    values = np.fromiter(numbers, np.float64, math.prod(shape)).reshape(shape)
    if hasattr(template, "new_tensor"):
        return template.new_tensor(values).requires_grad_(template.requires_grad)
    return values if shape else values.item()


def _gradient(given: Any, weights: Any, size: int) -> Floats:
    """A function may give its cost beside the gradient. A dictionary may call W1's gradient dW1."""
    for part in (given, *(given if isinstance(given, tuple) and len(given) == 2 else ())):
        if isinstance(part, Mapping) and isinstance(weights, Mapping):
            own = [part.get(f"d{key}", part.get(key)) for key in weights]
            part = part if any(item is None for item in own) else dict(enumerate(own))
        if len(numbers := flattened(part)[0]) == size:
            return numbers
    raise refusal("gradient", "gradient_size", size=size)


def judge_gradient(checker_at: Callable[[float], Checker], weights: Any, gradient: Any, cost: Any) -> Report:
    """`checker_at` gives the checker that requires plain steps over all rows, at a rate."""
    weights = list(weights) if isinstance(weights, Iterator) else weights
    w, blocks = flattened(weights)

    def at(w: Floats, function: Any) -> Any:
        return function(_like(weights, iter(w.tolist()))) if callable(function) else function

    entries, slope = [w], _gradient(at(w, gradient), weights, len(w))
    rate = float(10 ** np.floor(np.log10(0.5 / np.clip(np.nan_to_num(np.abs(slope).max()), 1e-3, 1e100))))
    for step in range(_STEPS if callable(gradient) else 1):
        own = _gradient(at(entries[-1], gradient), weights, len(w)) if step else slope
        entries.append(entries[-1] - rate * own)
    is_single = (slope.astype(np.float32) == slope).all() and (slope * 1024 % 1).any()
    # A value may have been copied from a screen.
    decimals = next((k for k in range(3, 10) if (slope.round(k) == slope).all()), None)
    half = 0.5 / 10**decimals if decimals and not callable(gradient) else 0
    checker, traces = checker_at(rate), []
    for trace in checker.recorded(np.array(entries), blocks):
        rounding = np.outer(np.arange(len(trace)), rate * half * trace.printed)
        noise = SINGLE_NOISE if is_single else trace.noise
        traces.append(replace(trace, start="named", rounding=rounding, widest=rounding, noise=noise))
    reply = Report(checker.judge(traces), print_statement=None)
    loss = reply["program"] and reply["program"]["words"].partition(", whole batch")[0]
    scale = next((own["found"] / rate for own in reply["unmet"] if own["setting"] == "learning_rate"), None)
    title, advice = reply["title"], reply["diagnosis"]["message"]
    if reply["right"]:
        title, advice = say("gradient.right"), say("gradient.of", loss=loss)
    elif scale:
        title, advice = say("gradient.wrong_size"), say("gradient.times", scale=scale, loss=loss)
        reply["cause"] = "gradient_size"
    elif reply["right"] is None:
        advice = say("gradient.doubt")
    distance = None
    if cost:
        distance, ratio = _against_differences(lambda v: flattened(at(v, cost))[0][0], w, slope)
        if reply["right"] and distance > _SAME:
            reply["right"], reply["cause"], title = False, "cost_mismatch", say("gradient.cost_mismatch")
        key = "gradient.agrees" if distance <= _SAME else "gradient.differs"
        advice = f"{advice} {say(key, distance=distance, ratio=ratio)}"
    reply.update(title=str(title), explanation=f"{title}. {advice}", finite_differences=distance)
    reply["diagnosis"] |= {"code": reply["cause"] or "agrees", "message": str(advice)}
    return reply


def _against_differences(cost: Callable[[Floats], float], w: Floats, slope: Floats) -> tuple[float, float]:
    """The relative distance of a gradient from the cost's central differences, and its size over theirs."""
    places = np.random.default_rng(0).permutation(len(w))[:_MOST_DIFFERENCES]
    step = 3e-3 if float(np.float32(cost(w))) == cost(w) else 1e-5
    shifts = (step * (np.arange(len(w)) == k) for k in places)
    measured = np.array([(cost(w + shift) - cost(w - shift)) / (2 * step) for shift in shifts])
    own, theirs, distance = (np.linalg.norm(v) for v in (slope[places], measured, slope[places] - measured))
    return float(distance / (own + theirs or 1)), float(own / (theirs or 1))

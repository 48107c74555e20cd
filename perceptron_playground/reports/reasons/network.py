"""What keeps hidden layers from learning."""

from weakref import WeakKeyDictionary

import numpy as np

from perceptron_playground.learning import rules
from perceptron_playground.learning.models import LINEAR, RELU
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.response import blocks
from perceptron_playground.learning.state import State
from perceptron_playground.reports.reasons.finding import Finding
from perceptron_playground.reports.reasons.phrases import or_standardise
from perceptron_playground.reports.reasons.symptoms import FLAT_SLOPE

# A layer is saturated if g′ is almost 0 for this share of its units and patterns.
SATURATED_SHARE = 0.9

_twins: WeakKeyDictionary[Problem, tuple[int, list[int]] | None] = WeakKeyDictionary()


def symmetry(state: State) -> Finding | None:
    """Hidden units that start with the same weights, in and out, get the same updates for ever."""
    problem = state.problem
    if not problem.hidden:
        return None
    if problem not in _twins:
        _twins[problem] = _find_twins(problem)
    if (twins := _twins[problem]) is None:
        return None
    layer, units = twins
    w = state.layers[layer][units]
    if not np.allclose(w, w[0], rtol=1e-9, atol=1e-12):  # rounding has parted them after all
        return None
    who = "The units" if len(units) == problem.hidden[layer] else f"{len(units)} units"
    advice = (
        f"{who} of hidden layer {layer + 1} start with equal weights, so they get equal updates and cannot "
        "become different. Start from random weights."
    )
    return Finding("symmetric_start", advice, "init", {"layer": layer + 1, "units": len(units)})


def _find_twins(problem: Problem) -> tuple[int, list[int]] | None:
    """The first layer with such units, and its largest group of them."""
    start = problem.start_layers
    for layer in range(len(problem.hidden)):
        groups: dict[bytes, list[int]] = {}
        for unit, weights in enumerate(np.hstack([start[layer], start[layer + 1][:, :-1].T]) + 0.0):
            groups.setdefault(weights.tobytes(), []).append(unit)
        if len(twins := max(groups.values(), key=len)) > 1:
            return layer, twins
    return None


def hindrance(state: State) -> Finding | None:
    """For a run that has stopped short of fitting its data."""
    problem = state.problem
    if not problem.hidden:
        return None
    if found := symmetry(state):
        return found
    if problem.hidden_output is LINEAR:
        advice = (
            "Linear layers add up to one linear layer, so they cannot bend the boundary. Use tanh or ReLU."
        )
        return Finding("linear_layers", advice, "hidden_activation")
    for layer, flat in enumerate(_flat_shares(state), 1):
        dead, size = int((flat == 1).sum()), len(flat)
        if problem.hidden_output is RELU and 2 * dead >= size:
            advice = (
                f"In hidden layer {layer}, {dead} of {size} ReLUs {'is' if dead == 1 else 'are'} dead: the "
                "output is 0 on every pattern, so g′ is 0 and no error gets through. Lower the rate, try "
                "another seed, or use tanh."
            )
            return Finding(
                "dead_relus", advice, "learning_rate", {"layer": layer, "dead": dead, "units": size}
            )
        if problem.hidden_output is not RELU and flat.mean() >= SATURATED_SHARE:
            advice = (
                f"Hidden layer {layer} is saturated: g′ is almost 0 on most patterns, so little error gets "
                f"through. Lower the rate or the starting weights{or_standardise(problem)} "
                "If that fails, add hidden units."
            )
            field = "learning_rate" if problem.scaling else "standardize"
            return Finding("saturated_layer", advice, field, {"layer": layer})
    return None


@np.errstate(all="ignore")
def _flat_shares(state: State) -> list[np.ndarray]:
    """For each hidden layer and unit, the share of the training patterns on which g′ is almost 0."""
    problem, output, rows = state.problem, state.problem.hidden_output, state.problem.train_rows
    counts = [np.zeros(size) for size in problem.hidden]
    for block in blocks(problem, len(rows)):
        outputs = rules.forward(state.layers[:-1], problem.x[rows[block]], output.g)[1:]
        for count, y in zip(counts, outputs, strict=True):
            count += (output.slope(y) < FLAT_SLOPE).sum(axis=0)
    return [count / len(rows) for count in counts]

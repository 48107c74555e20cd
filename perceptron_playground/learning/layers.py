"""A network as a list of matrices: their limits, their starting values, and checks on a user's own."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import refusal
from perceptron_playground.learning.chance import START_STREAM, below
from perceptron_playground.learning.settings import Layer, RunSettings

# First layer first, each [unit][inputs…, bias]. A matrix alone stands for a network of one layer.
Weights = Floats | Sequence[Floats]
Shapes = tuple[tuple[int, int], ...]

MAX_HIDDEN_LAYERS = 8
MAX_WEIGHTS = 5_000_000
MAX_LAYER_UNITS = 50_000
# Rows × weights. One pass over the data cannot be interrupted, so it must stay near a second.
MAX_PASS_WORK = 20_000_000_000
# A unit's output function takes as long as this many weights.
UNIT_WORK = 16


def as_layers(weights: Weights) -> Sequence[Floats]:
    return [weights] if isinstance(weights, np.ndarray) else weights


def split(flat: Floats, shapes: Shapes) -> list[Floats]:
    """Views of a vector that holds the layers one after another, or of a stack of such vectors."""
    layers, first = [], 0
    for units, columns in shapes:
        layers.append(flat[..., first : first + units * columns].reshape(*flat.shape[:-1], units, columns))
        first += units * columns
    return layers


def pattern_work(shapes: Shapes) -> int:
    """Multiplications for one pattern's way forward."""
    return sum(units * (columns + UNIT_WORK) for units, columns in shapes)


def checked_shapes(width: int, hidden: Sequence[int], units: int, rows: int) -> Shapes:
    """Each layer's shape. Refuses a network past a limit, and names the layer that takes it there."""
    if len(hidden) > MAX_HIDDEN_LAYERS:
        _refuse(MAX_HIDDEN_LAYERS, len(hidden), MAX_HIDDEN_LAYERS, "hidden layers", "Use fewer layers.")
    shapes = tuple((size, inputs + 1) for inputs, size in pairwise([width, *hidden, units]))
    for n in range(len(shapes) if hidden else 0):
        if shapes[n][0] > MAX_LAYER_UNITS:
            _refuse(n, len(hidden), MAX_LAYER_UNITS, "units in a layer")
        if sum(map(math.prod, shapes[: n + 1])) > MAX_WEIGHTS:
            _refuse(n, len(hidden), MAX_WEIGHTS, "weights")
        if rows * pattern_work(shapes[: n + 1]) > MAX_PASS_WORK:
            remedy = "Use fewer units or fewer rows."
            _refuse(n, len(hidden), MAX_PASS_WORK, "multiplications in a pass over the data", remedy)
    return shapes


def _refuse(layer: int, hidden: int, limit: int, noun: str, remedy: str = "Use fewer units.") -> None:
    name = f"Hidden layer {layer + 1}" if layer < hidden else "The output layer"
    raise refusal(
        "hidden", "network_too_large", layer=layer + 1, limit=limit, noun=noun, name=name, remedy=remedy
    )


def starting_layers(settings: RunSettings, shapes: Shapes) -> list[Floats]:
    *hidden, last = drawn = _drawn(settings, shapes)
    if settings.init == "matched":
        _match(drawn, settings.activations)
    if settings.initial_hidden is not None:
        hidden = joined_hidden(settings.initial_hidden, hidden, "initial_hidden")
    weights = last[:, :-1] if settings.initial_weights is None else settings.initial_weights
    bias = last[:, -1] if settings.initial_bias is None else settings.initial_bias
    return [*hidden, joined(weights, bias, shapes, "initial_")]


def as_settings(layers: Sequence[Floats]) -> dict[str, Any]:
    """The settings that start a run from these weights."""
    *hidden, last = [
        Layer.model_construct(weights=w[:, :-1].tolist(), bias=w[:, -1].tolist()) for w in layers
    ]
    return {"initial_weights": last.weights, "initial_bias": last.bias, "initial_hidden": hidden or None}


def _drawn(settings: RunSettings, shapes: Shapes) -> list[Floats]:
    """Random weights are short decimals, so that a student can follow the run by hand."""
    size = sum(map(math.prod, shapes))
    if settings.init == "zeros":
        return split(np.zeros(size), shapes)
    # Each weight is a whole number from −most to most, divided by its scale.
    most, scale = np.full(size, 50.0), np.full(size, 100.0)
    for layer, scales in zip(split(most, shapes), split(scale, shapes), strict=True):
        if settings.init != "random":
            limit = math.sqrt(6 / (sum(layer.shape) - 1))
            scales[:] = 100 if limit >= 0.1 else 1000
            layer[:] = np.floor(limit * scales)
        if settings.init != "random" or settings.bias_update == "fixed":
            layer[:, -1] = 0
    return split((below((2 * most + 1).astype(np.int64), settings.seed, START_STREAM) - most) / scale, shapes)


def _match(layers: Sequence[Floats], activations: Sequence[str]) -> None:
    """Changes Glorot's weights, which suit tanh, to suit each hidden layer's activation."""
    for w, after, activation in zip(layers, layers[1:], activations, strict=False):
        if activation == "sigmoid":  # tanh(a) = 2·sigmoid(2a) − 1
            w *= 2
            after[:, -1] -= after[:, :-1].sum(axis=1)
            after[:, :-1] *= 2
        elif activation == "relu":  # of two opposite units, one is on for almost any pattern
            pairs = len(w) // 2
            w[pairs : 2 * pairs] = -w[:pairs]
    if activations[-1] == "relu":  # so that the data, not chance, decide which class a unit serves
        layers[-1][:] /= 10
    for w in layers:
        w[:] = w.round(4) + 0.0


def joined(weights: Any, bias: Any, shapes: Shapes, prefix: str = "") -> Floats:
    """A user's output layer as one matrix."""
    name = "the output layer" if len(shapes) > 1 else ""
    return _matrix(weights, bias, shapes[-1], (f"{prefix}weights", f"{prefix}bias"), name, len(shapes))


def joined_hidden(
    layers: Sequence[Layer | None], own: Sequence[Floats], field: str = "hidden"
) -> list[Floats]:
    """A user's hidden layers, each as one matrix. Where one is None, the run's `own` stands in."""
    wanted = len(own)
    if len(layers) != wanted:
        layer = min(len(layers), wanted) + 1
        key = "layer_count.missing" if len(layers) < wanted else "layer_count.extra"
        raise refusal(field, key, layer=layer, layers=wanted)
    return [
        _matrix(layer.weights, layer.bias, w.shape, (field, field), f"hidden layer {n}", n) if layer else w
        for n, (layer, w) in enumerate(zip(layers, own, strict=True), 1)
    ]


def _matrix(
    weights: Any, bias: Any, shape: tuple[int, int], fields: tuple[str, str], name: str, layer: int
) -> Floats:
    units, inputs = shape[0], shape[1] - 1
    give, values = f"For {name}, give" if name else "Give", {"layer": layer, "units": units, "inputs": inputs}
    if len(weights) != units or any(len(row) != inputs for row in weights):
        raise refusal(fields[0], "weights_shape", give=give, **values)
    if len(bias) != units:
        raise refusal(fields[1], "bias_shape", give=give, **values)
    return np.column_stack([np.array(weights, np.float64), np.array(bias, np.float64)])

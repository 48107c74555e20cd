"""Weights as geometry: hyperplanes in the user's units, and lengths and angles in N+1 dimensions."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.common.arrays import Floats
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.ties import EPSILON

EQUATION_TERMS = 16


class Discriminant(TypedDict):
    """a = normal·x − threshold, with standardising undone."""

    normal: list[float | None]
    threshold: float | None


class Hyperplane(Discriminant):
    """The boundary normal·x = threshold. `distance` is signed, from the origin."""

    distance: float | None
    equation: str


def tidy(problem: Problem, w: Floats, rate: float | Floats, layer: int = -1) -> Floats:
    """The weights to report: a perceptron's rounding residues are the zeros of exact arithmetic.

    A stack of matrices takes a rate for each.
    """
    if not problem.is_perceptron or 0 <= layer < len(problem.hidden):
        return w + 0.0  # a copy without negative zeros
    with np.errstate(all="ignore"):
        return np.where(abs(w) <= EPSILON * np.asarray(rate)[..., None, None] * problem.step_sizes, 0.0, w)


def discriminants(problem: Problem, w: Floats, layer: int) -> list[list[Discriminant]]:
    """Of a stack of one layer's matrices. A later layer's x is the outputs of the one before it."""
    layer %= len(problem.shapes)
    plain = problem.scaling.to_data_units(w) if problem.scaling and layer == 0 else w
    if problem.target_scaling and layer == len(problem.hidden):
        plain = problem.target_scaling.output_to_data_units(plain)
    return [[{"normal": row[:-1], "threshold": 0.0 - row[-1]} for row in rows] for rows in plain.tolist()]


def hyperplane(problem: Problem, discriminant: Discriminant, layer: int = -1) -> Hyperplane | None:
    """Where a hidden unit's activation is 0, or where an output unit changes its mind."""
    layer %= len(problem.shapes)
    is_output = layer == len(problem.hidden)
    normal, threshold = [value or 0.0 for value in discriminant["normal"]], discriminant["threshold"] or 0.0
    length = math.hypot(*normal)
    if length == 0:
        return None
    threshold += problem.cut * is_output
    names = [f"h{k + 1}" for k in range(len(normal))] if layer else problem.feature_names
    side = linear_form(normal, names, -threshold)
    is_fit = is_output and problem.rule.regression
    if is_fit and problem.model.output.range:
        side = f"{problem.model.name}({side})"
    equation = f"{problem.dataset.target_name} = {side}" if is_fit else f"{side} = 0"
    return {**discriminant, "threshold": threshold, "distance": threshold / length, "equation": equation}


def linear_form(coefficients: Sequence[float], names: Sequence[str], constant: float) -> str:
    """Such as "0.5·x1 − 2·x2 + 1". Of a very long one, only the first terms are written out."""
    terms = ((value, name) for value, name in zip(coefficients, names, strict=True) if value)
    parts = [f"{_signed(value)}·{name}" for value, name in islice(terms, EQUATION_TERMS)]
    if next(terms, None):
        parts.append("+ …")
    if constant or not parts:
        parts.append(_signed(constant))
    text = " ".join(parts)
    return text[2:] if text[0] == "+" else "−" + text[2:]


def _signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {abs(value):.6g}"


@np.errstate(all="ignore")
def lifted(problem: Problem, w: Floats) -> Any:
    """Each unit's N+1 weights, the last being that of the constant input."""
    return np.concatenate([w[..., :-1], w[..., -1:] / -problem.constant_input], axis=-1).tolist()


def turn(before: Sequence[float], after: Sequence[float]) -> float | None:
    """The angle between two vectors in degrees, or None if either is 0."""
    first, second = math.hypot(*before), math.hypot(*after)
    if not (first and second):
        return None
    # From the chord between the unit vectors: the arc cosine of their product loses small angles.
    chord = math.dist([value / first for value in before], [value / second for value in after])
    return math.degrees(2 * math.asin(min(1.0, chord / 2)))

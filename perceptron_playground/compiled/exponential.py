"""The sigmoid, tanh and e^−a, computed with as few operations in a row as full precision allows.

In online learning each pattern waits for the one before it, so the length of that chain sets the speed.
"""

import math

from perceptron_playground.compiled.compiler import inlined
from perceptron_playground.compiled.lanes import Lanes, as_exponent, if_below, multiply_add

# Adding this rounds to a whole number k and leaves 1023 + k, the exponent field of 2^k, in the low bits.
ROUNDER = 1.5 * 2**52 + 1023
# ln 2 in two parts. The first has so few bits that k times it is exact.
LN2_HIGH = round(math.log(2) * 2**42) / 2**42
LN2_LOW = 5.497923018708371e-14
LOG2_E = 1 / math.log(2)
# Beyond this, 2^k leaves the range of normal numbers.
RANGE = 700.0


@inlined
def _pieces(a: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """e^−a as scale · (even + r·odd) / (even − r·odd), for a number or a vector within the range.

    Write −a = k ln 2 + r with |r| ≤ ½ ln 2. Padé's approximant of degree 6 gives e^r = P(r) / P(−r)
    to 1e-18, so one division serves both that quotient and the sigmoid's own.
    """
    shifted = multiply_add(a, -LOG2_E, ROUNDER)
    k = shifted - ROUNDER
    r = multiply_add(k, -LN2_HIGH, a * -1.0)
    scale = as_exponent(shifted) * multiply_add(k, -LN2_LOW, 1.0)  # makes up for ln 2's low part
    r2 = r * r
    r4 = r2 * r2
    even = multiply_add(r4, multiply_add(r2, 1 / 665280, 1 / 792), multiply_add(r2, 5 / 44, 1.0))
    odd = multiply_add(r4, 1 / 15840, multiply_add(r2, 1 / 66, 0.5))
    return scale, even, r, odd


@inlined
def _logistic(a: Lanes) -> Lanes:
    scale, even, r, odd = _pieces(a)
    below = multiply_add(r * -1.0, odd, even)
    return below / multiply_add(scale, multiply_add(r, odd, even), below)


@inlined
def logistic(a: float) -> float:
    """1 / (1 + e^−a), within a few units in the last place."""
    return _logistic(a) if abs(a) < RANGE else 1.0 / (1.0 + math.exp(-a))


@inlined
def _within_range(a: Lanes) -> Lanes:
    return if_below(a, -RANGE, -RANGE, if_below(RANGE, a, RANGE, a))


@inlined
def logistic_lanes(a: Lanes) -> Lanes:
    return if_below(a, -RANGE, 0.0, _logistic(_within_range(a)))


@inlined
def tanh_lanes(a: Lanes) -> Lanes:
    """(1 − e^−2a) / (1 + e^−2a), arranged so that a small a keeps its digits."""
    scale, even, r, odd = _pieces(_within_range(a + a))
    less, more, turn = 1.0 - scale, 1.0 + scale, r * odd
    return (less * even - more * turn) / (more * even - less * turn)


@inlined
def decay_lanes(a: Lanes) -> Lanes:
    """e^−a, for a ≥ 0."""
    scale, even, r, odd = _pieces(_within_range(a))
    return if_below(RANGE, a, 0.0, scale * (even + r * odd) / (even - r * odd))

"""The sigmoid, computed with as few operations in a row as full precision allows.

In online learning each pattern waits for the one before it, so the length of that chain sets the speed.
"""

import math

import numpy as np

from perceptron_playground.compiled.compiler import inlined, multiply_add

# Adding this rounds to a whole number k and leaves 1023 + k, the exponent field of 2^k, in the low bits.
ROUNDER = 1.5 * 2**52 + 1023
# ln 2 in two parts. The first has so few bits that k times it is exact.
LN2_HIGH = round(math.log(2) * 2**42) / 2**42
LN2_LOW = 5.497923018708371e-14
LOG2_E = 1 / math.log(2)
# Beyond this, 2^k leaves the range of normal numbers.
RANGE = 700.0


@inlined
def logistic(a: float) -> float:
    """1 / (1 + e^−a), within a few units in the last place.

    Write −a = k ln 2 + r with |r| ≤ ½ ln 2. Padé's approximant of degree 6 gives e^r = P(r) / P(−r)
    to 1e-18, so one division serves both that quotient and the sigmoid's own.
    """
    if not abs(a) < RANGE:
        return 1.0 / (1.0 + math.exp(-a))
    shifted = multiply_add(a, -LOG2_E, ROUNDER)
    k = shifted - ROUNDER
    power = np.uint64(np.float64(shifted).view(np.uint64) << np.uint64(52)).view(np.float64)
    r = multiply_add(k, -LN2_HIGH, -a)
    scale = float(power) * multiply_add(k, -LN2_LOW, 1.0)  # makes up for ln 2's low part
    r2 = r * r
    r4 = r2 * r2
    even = multiply_add(r4, multiply_add(r2, 1 / 665280, 1 / 792), multiply_add(r2, 5 / 44, 1.0))
    odd = multiply_add(r4, 1 / 15840, multiply_add(r2, 1 / 66, 0.5))
    below = multiply_add(-r, odd, even)
    return below / multiply_add(scale, multiply_add(r, odd, even), below)

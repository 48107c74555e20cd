"""Printed numbers, and how far each may lie from the value that was printed."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron_playground.check.trace import DOUBLE_NOISE, Trace, Way, noise_of
from perceptron_playground.common.arrays import Floats

# Python drops trailing zeros, so 0.1 may be 0.1000. From this many digits on, a number speaks for itself.
_TELLING_DIGITS = 4
# NumPy prints so many. Beside such numbers, a short one has only lost its trailing zeros.
_FULL_DIGITS = 8


class Printed(NamedTuple):
    value: float
    decimals: int  # the place of the last digit: 2 for 0.25, −1 for 1.5e2
    digits: int  # significant ones
    has_exponent: bool
    is_padded: bool  # it shows a trailing zero, so its format is fixed
    is_integer: bool

    @classmethod
    def read(cls, text: str) -> "Printed":
        value = float(text)
        mantissa, _, exponent = text.lower().lstrip("+-").partition("e")
        whole, _, fraction = mantissa.partition(".")
        # In 0.0020e+03, as under MATLAB's common factor, the zeros in front count too.
        shown = whole + fraction if exponent else (whole + fraction).lstrip("0")
        is_padded = len(fraction) > 1 and fraction.endswith("0")
        decimals, digits = len(fraction) - int(exponent or 0), len(shown) * math.isfinite(value)
        return cls(value, decimals, digits, bool(exponent), is_padded, mantissa.isdigit() and not exponent)


def printed_trace(numbers: Floats, way: Way) -> Trace:
    """`numbers` are [entry][weight][field of `Printed`]. Each may be half a unit of its last digit off."""
    values, decimals, digits = (numbers[..., k].copy() for k in range(3))
    trace, has_exponent, is_padded = Trace.exact(values, way), numbers[..., 3] > 0, numbers[..., 4] > 0
    # The start is often printed by another statement, and the biases in a format of their own.
    later, places = (np.arange(len(values)) >= (len(values) > 2))[:, None] & trace.printed, decimals
    for part in (trace.is_bias, ~trace.is_bias):
        # A short number is as exact as its longest neighbours, in decimals (%.3f) or in digits (%.3g).
        near = later & part if (decimals[later & part] > 1).any() else later
        fixed = min(_TELLING_DIGITS, max(decimals[near & ~has_exponent].tolist(), default=_TELLING_DIGITS))
        by_digits = np.where(digits, decimals + min(_TELLING_DIGITS, digits[near].max()) - digits, fixed)
        own = np.where(has_exponent, by_digits, np.minimum(fixed, by_digits))
        places = np.where(part, np.maximum(decimals, own), places)
    # If the lines differ in their format, one of round numbers is still as exact as the usual, up to a point.
    by_line = decimals[:, trace.printed].max(axis=1, keepdims=True)
    fewest = np.minimum(places, np.maximum(by_line, min(2, np.floor(np.median(by_line)))))
    rounding, widest = (trace.printed * 0.5 * 10.0 ** -own.clip(-300, 300) for own in (places, fewest))
    if (decimals <= 3).all() and not is_padded.any():
        return replace(trace, widest=widest, is_short=True, noise=DOUBLE_NOISE)
    noise, is_full = noise_of(values, rounding), digits >= _FULL_DIGITS
    if is_full[later].any() and not (is_padded & ~has_exponent)[later].any():
        rounding = np.where(is_full | has_exponent, rounding, np.minimum(rounding, 0.5 / 10**_FULL_DIGITS))
    return replace(trace, rounding=rounding, widest=widest, noise=noise)

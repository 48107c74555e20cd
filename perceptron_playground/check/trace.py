"""A trace: the weights that someone's program printed, one entry after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from perceptron_playground.arrays import Floats
from perceptron_playground.check.precision import Printed, tolerances

Layout = Literal["bias_last", "bias_first", "threshold_last"]
After = Literal["update", "step", "epoch"]

MAX_ENTRIES = 10_000
MAX_NUMBERS = 100_000

# Of an entry's largest number: what a different order of additions can do, in each kind of float.
_FLOAT64_NOISE = 1e-9
_FLOAT32_NOISE = 1e-5


@dataclass(frozen=True, eq=False)
class Trace:
    """`values` and `tolerances` are [entry][weight], the bias last. A fixed bias may be left out."""

    values: Floats
    tolerances: Floats
    lines: Sequence[int] | None = None
    names_start: bool = False  # the first entry is labelled as the initial weights
    may_be_exact: bool = False  # short numbers such as 0.1, which need not have been rounded at all

    @classmethod
    def of(
        cls,
        entries: Sequence[Sequence[Printed]],
        lines: Sequence[int] | None = None,
        names_start: bool = False,
        is_float32: bool = False,
    ) -> "Trace":
        values = np.array([[number.value for number in entry] for entry in entries])
        noise = (_FLOAT32_NOISE if is_float32 else _FLOAT64_NOISE) * _sizes(values)
        is_short = all(n.decimals <= 3 and not n.is_padded for entry in entries for n in entry)
        return cls(values, tolerances(entries) + noise, lines, names_start, is_short)

    def __len__(self) -> int:
        return len(self.values)

    def with_tolerance(self, tolerance: float) -> "Trace":
        return Trace(self.values, np.full_like(self.values, tolerance), self.lines, self.names_start)

    def taken_as_exact(self) -> "Trace":
        noise = np.broadcast_to(_FLOAT64_NOISE * _sizes(self.values), self.values.shape)
        return Trace(self.values, noise, self.lines, self.names_start)

    def with_last_repeated(self) -> "Trace":
        entries = [*range(len(self)), -1]
        return Trace(self.values[entries], self.tolerances[entries])

    def matches(self, entry: int, w: Floats) -> bool:
        """Whether an entry is these weights of one unit."""
        theirs = self.values[entry]
        return bool((np.abs(theirs - w[: len(theirs)]) <= self.tolerances[entry]).all())

    def repeats(self, start: Floats, first: int) -> bool:
        """Whether, from entry `first` on, the program ever printed weights that had not moved."""
        values = np.vstack([start[: self.values.shape[1]], self.values[first:]])
        return bool((values[1:] == values[:-1]).all(axis=1).any())


def _sizes(values: Floats) -> Floats:
    """Each entry's largest number. One that has cancelled to nothing keeps a trace of those before it."""
    sizes = np.abs(np.where(np.isfinite(values), values, 0)).max(axis=1, keepdims=True)
    result: Floats = np.maximum(sizes, 1e-3 * np.maximum.accumulate(sizes))
    return result


def arranged(numbers: Sequence[Printed], layout: Layout) -> list[Printed]:
    """An entry with its bias last."""
    if layout == "bias_first":
        return [*numbers[1:], numbers[0]]
    return [*numbers[:-1], negated(numbers[-1]) if layout == "threshold_last" else numbers[-1]]


def negated(number: Printed) -> Printed:
    return number._replace(value=0.0 - number.value)

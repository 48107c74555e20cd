"""A program that explains a trace, and how much that says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from perceptron_playground.check.examples import Examples
from perceptron_playground.check.program import Program
from perceptron_playground.check.schemas import After
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Floats, Rows

# In units of the slack. Between the two, a program neither fits nor is ruled out.
FITS, NEAR = 1.5, 4.0
# A miss from which no difference between right programs is to blame.
FAR = 300
# The sharpness from which no other program fits by chance.
SHARP = 1e4
# The rates that people choose, and twice these for a loss without ½.
_MANTISSAS = (1, 1.2, 1.4, 1.5, 1.6, 1.8, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)
ROUND_RATES = np.array([float(f"{m}e{power}") for power in range(-4, 1) for m in _MANTISSAS] + [10])
USUAL_RATES = np.array([float(f"{m}e{power}") for power in range(-4, 1) for m in (1, 2, 3, 5)])


@dataclass(frozen=True)
class Schedule:
    """Which rows were presented between the entries.

    `surprise` is −ln of the chance that an order of this kind gives just these entries. It keeps a free
    order, which can excuse much, from counting as much as the order of the data.
    """

    gaps: Sequence[int]  # the steps from each entry to the next
    after: After = "step"
    first_step: int = 0  # steps taken before the first entry
    order: Literal["given", "shuffled", "random"] = "given"
    rows: Sequence[Rows] = ()  # each step's, unless the order is the given one
    surprise: float = 0

    def batch(self, examples: Examples, step: int, size: int) -> Rows:
        """The rows of a step, counted from the first entry."""
        return self.rows[step] if self.rows else examples.batch(self.first_step + step, size)

    def steps(self, examples: Examples, size: int) -> list[Rows]:
        return [self.batch(examples, step, size) for step in range(sum(self.gaps))]


@dataclass(frozen=True, eq=False)
class Fit:
    program: Program
    trace: Trace
    schedule: Schedule
    misfit: float  # the largest remainder, in units of the slack
    slack: Floats  # what rounding can explain of each change, as [entry but the first][number]
    moved: Floats  # how far the rule moved each number, in units of its slack
    travel: float  # the sum of all its changes
    errors: Mapping[str, float] = field(default_factory=dict)  # how far each fitted value may be off
    ties: Sequence[str] = ()  # the tie rules under which it fits
    is_unrivalled: bool = False  # other programs were not replayed, and could end at the same weights

    @property
    def fits(self) -> bool:
        return self.misfit <= FITS

    @property
    def surprise(self) -> float:
        """A first entry that may be any weights excuses much too."""
        return self.schedule.surprise + 5 * (self.trace.start is None)

    @property
    def spare(self) -> int:
        """How many more numbers were explained than fitted."""
        changes = self.trace.moves[: len(self.slack)] & np.isfinite(self.slack).any(axis=1)
        return int(changes.sum() * np.count_nonzero(self.moved)) - max(1, len(self.errors))

    @property
    def sharpness(self) -> float:
        """How many times its rounding the trace moves. Nothing, if the fitted values could fit any."""
        return float(min(self.moved.max(), 1e5 ** min(2, self.spare)))

    @property
    def resolution(self) -> float:
        """The same for the layer's weights or biases that move least, of those that move at all."""
        own = self.trace.parts
        parts = [self.moved[own == part].max() for part in np.unique(own[self.trace.printed])]
        return float(
            min([self.sharpness, *(part for part in parts if part > 1e-3 or self.sharpness < SHARP)])
        )

    def computes_as(self, other: "Fit") -> bool:
        """Whether the two make the same steps, so that no printing could tell them apart."""
        rates = [
            fit.program.rate * (fit.program.factor if fit.program.optimizer == "sgd" else 1)
            for fit in (self, other)
        ]
        close = 3 * sum(fit.errors.get("rate", 0) / fit.program.rate for fit in (self, other)) + 2e-6
        travels = np.isclose(
            self.travel, other.travel, rtol=100 * self.trace.noise if self.program.smooth else close, atol=0
        )
        return bool(travels and np.isclose(rates[0], rates[1], rtol=close, atol=0))


def is_explained(fits: Sequence[Fit]) -> bool:
    return any(fit.fits and fit.sharpness >= 30 for fit in fits)

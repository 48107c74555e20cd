"""Find the program that prints a trace. A cause is named only if its replay gives every entry."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from perceptron_playground.check.replay import FLOAT_SUMS, Program, Replay
from perceptron_playground.check.slips import Slip, rate_slips, rule_slips, tie_slips
from perceptron_playground.check.trace import Trace
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import GoOn

_USUAL_RATES = (1.0, 0.5, 0.25, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.001)
_FITTED_ENTRIES = 12
_FITTING_ROUNDS = 8

ROUNDING = (
    "Your code is right. An activation here is exactly 0 on paper, but in floating point it comes out a "
    "hair above or below 0, as 0.3 − 0.1 − 0.2 does, so your program breaks the tie the other way. "
    "We follow the exact arithmetic. To agree with us, round the activation to 9 decimals."
)
_IDLE_MISTAKES = (
    "Your code is right. It also prints after a mistake that changes no weight, which we do not count as an "
    "update. Print after every step, and set after to step."
)


@dataclass
class Detective:
    problem: Problem
    trace: Trace
    right: Program
    go_on: GoOn

    def __post_init__(self) -> None:
        printing = self.right.printing
        self.repeats = self.trace.repeats(self.problem.start[printing.unit], printing.includes_start)
        # The slip that went furthest without explaining everything, and its number of entries.
        self.nearest: tuple[int, Slip] | None = None

    def innocent(self) -> Slip | None:
        """The right rule, in plain floating point."""
        if not self.problem.is_perceptron:
            return None
        if self._follow(self.right)[0] == len(self.trace):
            return Slip("after", self.right, _IDLE_MISTAKES) if self.repeats else None
        slip = Slip("rounding", self.right, ROUNDING)
        return slip if self._explains(slip) else None

    def single_slips(self) -> Iterator[Slip]:
        for slip in (*tie_slips(self.problem, self.right), *rule_slips(self.problem, self.right)):
            if self._explains(slip):
                yield slip

    def other_rate(self, program: Program) -> Slip | None:
        return next(filter(self._explains, rate_slips(program, self._likely_rates(program))), None)

    def with_other_tie(self) -> Slip | None:
        """A slip by someone whose book also has another tie rule, which is no rare thing."""
        for tie in tie_slips(self.problem, self.right):
            slips = filter(self._explains, rule_slips(self.problem, tie.program))
            if slip := next(slips, None) or self.other_rate(tie.program):
                return replace(slip, advice=f"{slip.advice} There is a second difference. {tie.advice}")
        return None

    def _explains(self, slip: Slip) -> bool:
        matched, met_tie = self._follow(slip.program)
        for float_sum in FLOAT_SUMS if met_tie else ():
            if matched < len(self.trace):
                matched = max(matched, self._follow(replace(slip.program, float_sum=float_sum))[0])
        if self.nearest is None or matched > self.nearest[0]:
            self.nearest = matched, slip
        return matched == len(self.trace)

    def _follow(self, program: Program) -> tuple[int, bool]:
        """How many leading entries a program prints, and whether it met a tie on the way."""
        replay = Replay(self.problem, program, self.repeats, self.go_on)
        for entry, w in enumerate(islice(replay, len(self.trace))):
            if not self.trace.matches(entry, w):
                # Past an overflow, the digits of any two programs part ways.
                overflows = (
                    entry > 0 and not np.isfinite(w).all() and not np.isfinite(self.trace.values[entry]).all()
                )
                return len(self.trace) if overflows else entry, replay.met_tie
        return len(self.trace), replay.met_tie

    def _likely_rates(self, program: Program) -> list[float]:
        """The rates that fit the first entries, the roundest first, and those that people often choose."""
        values = self.trace.values
        moved = (values != self.problem.start[program.printing.unit, : values.shape[1]]).any(axis=1)
        first = int(moved.argmax()) + 1
        near = self._fitted_rate(program, first, program.rate)
        far = self._fitted_rate(program, first + _FITTED_ENTRIES, near)
        rates = [float(f"{rate:.{digits}g}") for digits in (1, 2, 3, 4, 12) for rate in (near, far)]
        return [rate for rate in dict.fromkeys([*rates, *_USUAL_RATES]) if rate != program.rate]

    def _fitted_rate(self, program: Program, entries: int, rate: float) -> float:
        """Scale the rate, again and again, by how much further their weights went than ours."""
        values = self.trace.values[:entries]
        start = self.problem.start[program.printing.unit, : values.shape[1]]
        for _ in range(_FITTING_ROUNDS):
            replay = Replay(self.problem, replace(program, rate=rate), self.repeats, self.go_on)
            ours = np.array(list(islice(replay, len(values))))[:, : len(start)] - start
            ratio = float(np.sum(ours * (values - start)) / np.sum(ours * ours))
            if not 0 < rate * ratio < math.inf or abs(ratio - 1) < 1e-12:
                break
            rate *= ratio
        return rate

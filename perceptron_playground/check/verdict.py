"""The answer to "check my code"."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.arrays import Floats
from perceptron_playground.check.comparison import Comparison, Printing, compare, unlimited
from perceptron_playground.check.diagnosis import ROUNDING, Detective
from perceptron_playground.check.replay import OutOfTimeError, Program
from perceptron_playground.check.slips import Cause, Slip
from perceptron_playground.check.trace import After, Layout, Trace
from perceptron_playground.check.wording import FINAL_RESULT, agreement, difference, misreading, no_replay
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import GoOn, Trainer, always
from perceptron_playground.reports.records import StepRecord, take_step

# Steps to train when looking whether a lone entry is the run's result.
LONGEST_LOOK_AHEAD = 2_000_000


class UnitWeights(TypedDict):
    """One unit, with a = weights·x + bias whatever the layout. Null: not printed, or not finite."""

    weights: list[float | None]
    bias: float | None


class Verdict(TypedDict):
    """`first_difference` counts entries from 0 and `line` counts lines from 1. `step` and `record` are ours.

    `also_fits` names other causes that give the same entries. `complete` is false if time ran out.
    """

    first_difference: int | None
    cause: Cause | None
    explanation: str
    also_fits: list[Cause]
    line: int | None
    step: int | None
    record: StepRecord | None
    expected: UnitWeights | None
    found: UnitWeights | None
    entries: int
    compared: int
    tolerance: float
    complete: bool


def check_trace(
    problem: Problem,
    read: Callable[[Layout], Trace],
    layout: Layout = "bias_last",
    printing: Printing = Printing(),  # noqa: B008 - frozen
    tolerance: float | None = None,
    go_on: GoOn = always,
) -> Verdict:
    """`read` gives the trace under a layout, so that a wrongly stated one can be found out."""
    if printing.unit >= problem.units:
        raise InvalidInputError("unit", f"This run has {problem.units} unit(s). Count them from 0.")
    trace = read(layout)
    printing = replace(printing, includes_start=printing.includes_start or trace.names_start)
    inquiry = _Inquiry(problem, unlimited(problem), read, layout, printing, go_on)
    with np.errstate(all="ignore"):
        if tolerance is not None:
            return inquiry.verdict(trace, lambda other: other.with_tolerance(tolerance))
        if trace.may_be_exact and problem.is_perceptron:
            # Read as a rounded number, 0.1 would pass for our 0.05 and hide the commonest slip of all.
            verdict = inquiry.verdict(trace, Trace.taken_as_exact)
            if verdict["cause"] != "unexplained" or not verdict["complete"]:
                return verdict
        return inquiry.verdict(trace, lambda other: other)


@dataclass
class _Inquiry:
    as_set: Problem
    problem: Problem  # without its limit
    read: Callable[[Layout], Trace]
    layout: Layout
    printing: Printing
    go_on: GoOn

    def verdict(self, trace: Trace, judged: Callable[[Trace], Trace]) -> Verdict:
        trace = judged(trace)
        result = compare(self.problem, trace, self.printing, self.go_on)
        entry = result.matched
        verdict: Verdict = {
            "first_difference": None,
            "cause": None,
            "explanation": "",
            "also_fits": [],
            "line": None,
            "step": None,
            "record": None,
            "expected": None,
            "found": None,
            "entries": len(trace),
            "compared": entry + result.differs,
            "tolerance": float(f"{trace.tolerances[entry if result.differs else slice(None)].max():.3g}"),
            "complete": not result.ran_out_of_time,
        }
        if not result.differs:
            verdict["explanation"] = agreement(result, len(trace), verdict["tolerance"])
            if result.matched == len(trace) and self._stops_early_by_rounding(trace):
                verdict["explanation"] += f" Our run makes a further update. If yours has stopped: {ROUNDING}"
            return verdict
        verdict["first_difference"], verdict["step"] = entry, result.step
        verdict["line"] = trace.lines[entry] if trace.lines else None
        verdict["record"] = self._record(result)
        verdict["expected"] = self._unit_weights(result.expected)
        verdict["found"] = self._unit_weights(trace.values[entry])
        detective = Detective(self.problem, trace, Program.correct(self.problem, self.printing), self.go_on)
        slips: list[Slip] = []
        try:
            for slip in self._causes(detective, judged):
                slips.append(slip)
        except OutOfTimeError:
            verdict["complete"] = False
        cause = verdict["cause"] = slips[0].cause if slips else "unexplained"
        verdict["also_fits"] = list(dict.fromkeys(slip.cause for slip in slips if slip.cause != cause))
        advice = slips[0].advice if slips else no_replay(detective, entry, verdict["complete"])
        if verdict["also_fits"]:
            advice += " Another cause would print the same entries. A longer trace may tell them apart."
        verdict["explanation"] = f"{difference(self.problem, trace, result, self.printing)} {advice}"
        return verdict

    def _stops_early_by_rounding(self, trace: Trace) -> bool:
        """Whether plain floats would converge at the last entry, where exact arithmetic has a tie left."""
        if not self.problem.is_perceptron or self.printing.after != "update":
            return False
        longer = trace.with_last_repeated()
        detective = Detective(self.problem, longer, Program.correct(self.problem, self.printing), self.go_on)
        detective.repeats = False
        try:
            slip = detective.innocent()
        except OutOfTimeError:
            return False
        return slip is not None and slip.cause == "rounding"

    def _causes(self, detective: Detective, judged: Callable[[Trace], Trace]) -> Iterator[Slip]:
        """All that explain the trace in the first group that has any: no fault, one slip, a rate, two."""
        if slip := detective.innocent():
            yield slip
            return
        found = False
        for group in (detective.single_slips(), self._misreadings(detective, judged)):
            for slip in group:
                found = True
                yield slip
        if found:
            return
        if self._is_final_result(detective.trace):
            yield Slip("after", detective.right, FINAL_RESULT)
        elif slip := detective.other_rate(detective.right) or detective.with_other_tie():
            yield slip

    def _is_final_result(self, trace: Trace) -> bool:
        if len(trace) > 1:
            return False
        trainer = Trainer(self.as_set, go_on=self.go_on)
        trainer.advance(LONGEST_LOOK_AHEAD)
        return trainer.state.status != "running" and trace.matches(0, trainer.state.w[self.printing.unit])

    def _misreadings(self, detective: Detective, judged: Callable[[Trace], Trace]) -> Iterator[Slip]:
        """The right program, printing otherwise than the request said. The nearest description wins."""
        afters: tuple[After, ...] = get_args(After)
        printings = [replace(self.printing, after=a, includes_start=s) for a in afters for s in (False, True)]
        printings.sort(key=lambda other: (other.after != self.printing.after, other != self.printing))
        for layout in dict.fromkeys([self.layout, *get_args(Layout)]):
            try:
                trace = detective.trace if layout == self.layout else judged(self.read(layout))
            except InvalidInputError:
                continue
            for printing in printings:
                result = compare(self.problem, trace, printing, self.go_on)
                if result.ran_out_of_time:
                    raise OutOfTimeError
                if result.matched == len(trace):
                    cause, advice = misreading(self.layout, self.printing, layout, printing)
                    yield Slip(cause, detective.right, advice)
                    return

    def _record(self, result: Comparison) -> StepRecord | None:
        trainer = Trainer(self.problem, go_on=self.go_on)
        if result.step == 0 or result.has_ended or not trainer.seek(result.step - 1):
            return None
        return take_step(trainer)

    def _unit_weights(self, w: Floats) -> UnitWeights:
        numbers = [value if np.isfinite(value) else None for value in w.tolist()]
        width = self.problem.width
        return {"weights": numbers[:width], "bias": numbers[width] if len(numbers) > width else None}

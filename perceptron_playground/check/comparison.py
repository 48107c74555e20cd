"""Walk the engine's run beside a trace, up to the first entry that differs."""

import copy
from dataclasses import dataclass

import numpy as np

from perceptron_playground.arrays import Floats
from perceptron_playground.check.trace import After, Trace
from perceptron_playground.learning.geometry import tidy
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import ENDLESS, GoOn, Trainer

# A run that has not moved for this many epochs is taken to have no further update.
QUIET_EPOCHS = 50


@dataclass(frozen=True)
class Printing:
    """When a program prints, and which unit."""

    after: After = "update"
    includes_start: bool = False
    unit: int = 0


@dataclass(frozen=True, eq=False)
class Comparison:
    matched: int  # leading entries that agree
    differs: bool  # whether the entry after them was compared
    step: int
    expected: Floats
    has_ended: bool  # the run had no further entry to give
    ran_out_of_time: bool = False
    diverged: bool = False


def unlimited(problem: Problem) -> Problem:
    """The same rule without its limit and tolerance: a program that trains for longer is not wrong."""
    longer = copy.copy(problem)
    longer.last_step = ENDLESS
    if not problem.is_perceptron:
        longer.rule = problem.rule._replace(stop="never")
    return longer


def compare(problem: Problem, trace: Trace, printing: Printing, go_on: GoOn) -> Comparison:
    trainer = Trainer(problem, go_on=go_on)
    state, unit = trainer.state, printing.unit
    # Of several units, a program may print one only when that one moves.
    own_updates = not trace.repeats(problem.start[unit], printing.includes_start)
    has_ended = False
    for entry in range(len(trace)):
        if entry or not printing.includes_start:
            step, updates = state.step, state.updates
            in_time = has_ended or (_advance(trainer, printing, own_updates) and go_on())
            if not in_time or state.status == "diverged":
                return Comparison(entry, False, state.step, state.w[unit], has_ended, not in_time, in_time)
            has_ended |= state.updates == updates if printing.after == "update" else state.step == step
        if not trace.matches(entry, state.w[unit]):
            expected = tidy(problem, state.w, state.rate)[unit]
            if not trace.matches(entry, expected):
                return Comparison(entry, True, state.step, expected, has_ended)
    return Comparison(len(trace), False, state.step, state.w[unit], has_ended)


def _advance(trainer: Trainer, printing: Printing, own_updates: bool) -> bool:
    """Go to the next place at which the program prints. False if time ran out."""
    if printing.after != "update":
        return trainer.advance_by(1, printing.after)
    state = trainer.state
    before = state.w[printing.unit].copy()
    limit = state.step + QUIET_EPOCHS * trainer.problem.epoch_steps
    while trainer.advance(limit, state.updates + 1):
        has_moved = not np.array_equal(before, state.w[printing.unit])
        if has_moved or not own_updates or state.step >= limit or state.status != "running":
            return True
        if not trainer.go_on():
            break
    return False

"""Moving through a run, forward and back, within a time budget."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

import numpy as np

from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.learning.accelerator import engine_for
from perceptron_playground.learning.plain import ENDLESS as ENDLESS
from perceptron_playground.learning.plain import Engine
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State, States
from perceptron_playground.learning.trail import Trail

# Asked between slices of work: may it go on? It may also block, or raise, to share the processor.
GoOn = Callable[[], bool]
Interval = Literal["step", "update", "epoch"]

# Multiplications in one call of the engine, which makes a slice a few milliseconds long.
SLICE_WORK = 20_000_000
PATTERN_OVERHEAD = 32
# To train through this share of a slice takes no longer than to start again from a checkpoint.
NEGLIGIBLE = 1 / 256
# A call to NumPy costs more than a small state's sums, so up to this many states are described together.
STACKED_STATES = 100


def always() -> bool:
    return True


class Trainer:
    """A run is a pure function of its problem and a step number, so every route there gives the same bits."""

    def __init__(
        self,
        problem: Problem,
        state: State | None = None,
        trail: Trail | None = None,
        go_on: GoOn = always,
        engine: Callable[[Problem], Engine] = engine_for,
    ) -> None:
        self.problem = problem
        self.trail = trail or Trail(problem)
        self.state = (state or self.trail.before(0)).copy()
        self.go_on = go_on
        self.engine = engine(problem)
        rows = problem.rule.batch_size
        if problem.rule.pocket == "each_update":
            rows += len(problem.train_rows)
        overhead = len(problem.shapes) * self.engine.layer_overhead
        step_work = overhead + rows * (problem.pattern_work + problem.units * PATTERN_OVERHEAD)
        self.slice_steps = max(1, SLICE_WORK // (step_work * (4 if problem.hidden else 1)))

    def advance(self, step: int = ENDLESS, updates: int = ENDLESS) -> bool:
        """Train until either count is reached or the run stops. False if time ran out first."""
        problem, state = self.problem, self.state
        step = min(step, problem.last_step)
        while True:
            self.engine.advance(state, self.trail, min(step, state.step + self.slice_steps), updates)
            if state.step >= step or state.updates >= updates or state.status != "running":
                return True
            if not self.go_on():
                return False

    def advance_by(self, count: int, unit: Interval) -> bool:
        """Go on by some steps, updates or ends of an epoch."""
        if unit == "update":
            return self.advance(updates=self.state.updates + count)
        if unit == "epoch":
            return self.advance((self.state.epoch + count) * self.problem.epoch_steps)
        return self.advance(self.state.step + count)

    def seek(self, step: int) -> bool:
        """Go to a step, or to the run's stop if that comes first, from the nearest known state."""
        step = min(step, self.problem.last_step)
        here, marked, kept = self.state.step, self.trail.bookmark.step, self.trail.step_before(step)
        if here == step:
            return True
        if not (kept <= here <= step) or here < marked <= step:
            self.state = (self.trail.bookmark if kept <= marked <= step else self.trail.before(step)).copy()
        return self.advance(step)

    def visit(self, steps: Sequence[int], work: int, pairs: bool = False) -> Iterator[States]:
        """The states at some ascending steps, a stack at a time, for as long as the run and the time last.

        `work` is what the caller spends on a step, in multiplications. With `pairs`, each state comes after
        the one a step before it.
        """
        most, backs = max(1, min(STACKED_STATES, SLICE_WORK // work)), (1, 0) if pairs else (0,)
        while steps:
            wanted = [step - back for step in steps[:most] for back in backs]
            seen = self._vectors_at(wanted)
            if count := len(seen) - len(seen) % len(backs):
                yield States(self.problem, seen[:count])
            steps = steps[most:]
            if count < len(wanted) or (steps and not self.go_on()):
                return

    def _vectors_at(self, steps: list[int]) -> Floats:
        seen, done = np.empty((len(steps), len(self.state.vector))), 0
        near = max(1, NEGLIGIBLE * self.slice_steps, self.trail.stride * self.problem.epoch_steps - 1)
        while done < len(steps) and (not done or self.go_on()) and self.seek(steps[done]):
            if self.state.step < steps[done]:
                break
            end, reach = done + 1, min(steps[done] + self.slice_steps, self.problem.last_step)
            while end < len(steps) and steps[end] <= min(reach, steps[end - 1] + near):
                end += 1
            self.engine.visit(self.state, self.trail, steps[done:end], seen[done:end])
            done = bisect_right(steps, self.state.step, done, end)
        return seen[:done]

    def rows_after(self, step: int) -> Rows:
        """The rows that the next step presents."""
        epoch, place = divmod(step, self.problem.epoch_steps)
        size = self.problem.rule.batch_size
        return self.engine.order(epoch)[place * size : (place + 1) * size].copy()

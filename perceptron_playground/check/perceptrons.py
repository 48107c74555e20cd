"""Single steps of the perceptron: which rows could have made each change, and in which order they came."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_playground.check.fit import FITS, NEAR, Fit, Schedule
from perceptron_playground.check.program import Program, leans, pull, tie_rules
from perceptron_playground.check.rows import Plans
from perceptron_playground.check.steps import Lead, Steps, Way
from perceptron_playground.common.arrays import Flags, Floats

# Of a random order against a shuffled one, which presents each row once an epoch.
_UNEVEN = math.log(400)


class PerceptronSteps(Steps):
    """A row whose activation is 0 within the digits may go either way, so each row is several choices."""

    smooth = False

    def pulls(self, program: Program, steps: Any, plans: Plans | None = None) -> Floats:
        self.examples.keep_time()
        (x, t), trace = self.examples.of(program, self.trace), self.trace
        lean = leans([*tie_rules(program), "lucky", *["last"] * 2 * program.argmax], t, program.argmax)
        tie = trace.tolerances[:-1][steps] * trace.printed, lean[:, None]
        each = pull(program, trace, trace.values[:-1][steps], x, t, each=True, tie=tie)
        return each.swapaxes(0, 1).reshape(each.shape[1], -1, each.shape[-1])

    def screen(self, programs: Sequence[Program], way: Way) -> Iterator[Lead]:
        return super().screen(programs, 1)

    def _suggested(self, each: Floats, size: int) -> tuple[Floats, Floats]:
        """The rate that is required, and then that of each change. At a tie, an update may be a half."""
        options = self.batched(each, 1) * self.scale[..., None]
        dots = (options @ self.target[..., None])[..., 0]
        rates = dots / ((options**2).sum(axis=3) + 1e-300)
        rates = np.abs(np.take_along_axis(rates, (rates * dots).argmax(axis=2)[..., None], axis=2))
        rates = np.sort((rates * [0.5, 1, 2]).reshape(len(each), -1))
        return rates[:, 0] * 0, np.hstack([np.tile(self.wanted.rates, (len(each), 1)), rates])[..., None]

    def refutes(self, fit: Fit) -> bool:
        """Its bias moves alike on any inputs, so the weights can tell against it, but not the reverse.

        A bias that moves less may be the weight of a constant input such as 0.5.
        """
        is_larger = np.abs(self.changes.values[:, self.mask]).max() > 1.01 * fit.program.rate
        return bool(self.trace.is_bias[self.mask].all() and not fit.moved[self.mask].any() and is_larger)

    def fits(self, program: Program, how: Any) -> Iterator[Fit]:
        pulls = self.nearest(program, how, 0)[1]
        fit = self.changes.solve(program, Schedule(()), pulls, self.noise(program), self.mask)
        if fit.misfit > NEAR or fit.program.rate <= 0:
            return
        goals, slack = (own[:, None, self.mask] for own in (self.changes.values, fit.slack))
        flags = [
            [
                (np.abs(goals[part] - fit.program.rate * options) / slack[part]).max(axis=2),
                options.any(axis=2),
            ]
            for part, options in self.each_chunk(program, 1)
        ]
        gaps, moves = np.concatenate(flags, axis=1).reshape(2, len(pulls), -1, self.count)
        made, idle = gaps <= max(FITS, 1.01 * fit.misfit), moves == 0
        skips = not str(program.slip).endswith("always")
        if not (schedule := self._order(made.max(axis=1), idle.max(axis=1), skips)):
            return
        ways = {tie: self._order(made[:, k], idle[:, k], skips) for k, tie in enumerate(tie_rules(program))}
        ruled = {tie: way for tie, way in ways.items() if way and way.order == schedule.order}
        if best := min(ruled.values(), key=lambda way: way.surprise, default=None):
            yield replace(fit, schedule=best, ties=[tie for tie in ruled if ruled[tie].after == best.after])
        elif not self.trace.is_binary:  # floats broke the ties, which they seldom do without a bias
            more = 4 if program.slip == "bias_unused" else 1
            yield replace(fit, schedule=replace(schedule, surprise=schedule.surprise + more))

    def _order(self, made: Flags, idle: Flags, skips: bool) -> Schedule | None:
        """`made` and `idle` say, as [change][row], whether a row gives that change, and whether none.

        With `skips`, the program can tell when it updates, and so may print only then.
        """
        changes = len(made)
        for first in (0,) if self.trace.start else (0, 1):
            if all(made[k, self.examples.batch(k + first, 1)[0]] for k in range(changes)):
                return Schedule([1] * changes, "step", first)
        ways = [self._by_update(made, idle) if skips else None]
        ways += (
            [self._any_order(made, idle, skips and self.trace.moves.all())] if made.any(axis=1).all() else []
        )
        return min(filter(None, ways), key=lambda way: way.surprise, default=None)

    def _any_order(self, made: Flags, idle: Flags, by_update: Any) -> Schedule:
        (changes, count), firsts = made.shape, (0,) if self.trace.start else (0, 1)
        chances = made.sum(axis=1) / (np.maximum(1, (~idle | made).sum(axis=1)) if by_update else count)
        ways = [[made[k : k + count] for k in range(-n % count, changes - count + 1, count)] for n in firsts]
        is_even = by_update or any(all(epoch.any(axis=0).all() for epoch in way) for way in ways)
        surprise = max(1.0, -np.log(chances).sum()) + (0 if is_even else _UNEVEN)
        # A row for each change, and within an epoch another one if possible. The fewest choices go first.
        rows, is_free = np.zeros((changes, 1), np.uint32), np.ones((changes // count + 1, count), bool)
        for k in np.argsort(made.sum(axis=1), kind="stable"):
            rows[k] = (made[k] * (1 + is_free[k // count])).argmax()
            is_free[k // count, rows[k]] = False
        schedule = Schedule(
            [1] * changes, "update" if by_update else "step", 0, "random", list(rows), surprise
        )
        return replace(schedule, order="shuffled") if is_even else schedule

    def _by_update(self, made: Flags, idle: Flags) -> Schedule | None:
        """Each change comes from the next row that is a mistake. An entry may be repeated while none is."""
        examples, moving = self.examples, np.flatnonzero(self.trace.moves).tolist()
        is_placed = self.trace.start or not examples.has_one_order
        firsts = [0] if is_placed else np.flatnonzero(made[moving[0]][examples.order(0)])[:8].tolist()
        ways = {step: (step, step, list[int]()) for step in firsts}  # the first step, the next, and the gaps
        for k, before in zip([*moving, len(made)], [-1, *moving], strict=True):
            repeats, earlier, ways = [0] * (k - before - 1), list(ways.values())[:8], {}
            for first, step, gaps in earlier:
                for gap in range(1, 2 * self.count + 1):
                    row = examples.batch(step + gap - 1, 1)[0]
                    has_room = len(repeats) <= gap or (before < 0 and not self.trace.start)
                    if k == len(made) and (has_room or gap > self.count):
                        surprise = 0.5 * max(0, len(made) - len(moving) - 1)
                        return Schedule(gaps + repeats, "update", first, surprise=surprise)
                    if k < len(made) and made[k, row] and has_room:
                        ways.setdefault(
                            (step + gap) % self.count, (first, step + gap, [*gaps, *repeats, gap])
                        )
                    if not idle[min(k, len(made) - 1), row]:
                        break
        return None

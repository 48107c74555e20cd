"""Many online steps of one small layer in Python's own floats, which are far quicker there than arrays.

It knows no slip: each δ comes from the learner, which also takes any step that rounding could decide.
"""

from array import array
from operator import add, mul

import numpy as np

from perceptron_playground.check.program import Learner, Program
from perceptron_playground.learning.problem import Problem

Vector = list[float]

# Beyond these, NumPy is quicker, or the lists are large.
_MOST_WEIGHTS, _MOST_NUMBERS = 40, 20_000


def can_sprint(problem: Problem, program: Program) -> bool:
    return (
        program.batch_size == 1
        and not (problem.hidden or program.momentum or program.l1 or program.l2)
        and not (problem.joint and problem.model.smooth)
        and problem.weight_count <= _MOST_WEIGHTS
        and problem.weight_count * len(problem.x) <= _MOST_NUMBERS
    )


class Sprint:
    """`run` moves the learner's weights. Use it with NumPy's warnings off."""

    rate: float
    band: float

    def __init__(self, learner: Learner) -> None:
        self.learner, self.program = learner, learner.program
        program, x, t = learner.program, learner.x, learner.targets
        ones = np.ones((len(x), 1))
        # What a weight is multiplied by in the activation, and what δ is multiplied by in its update.
        seen = np.hstack([x, program.bias_sign * ones])
        pulled = np.hstack([x if program.has_input else np.ones_like(x), program.bias_gain * ones])
        self.seen, self.pulled = seen.tolist(), pulled.tolist()
        self.reach = [*abs(x).max(axis=0).tolist(), 1.0]
        self.pace = max(*self.reach, abs(program.bias_gain)) * sum(self.reach)
        self.is_smooth = learner.problem.model.smooth or program.error == "activation"
        if self.is_smooth:
            self.targets = t.T.tolist()
        elif program.has_rival:  # [winner][row][unit]
            self.deltas = [learner.error(a + 0 * t, t).tolist() for a in np.eye(t.shape[1])]
        else:  # [unit][below, at or above 0][row]
            self.deltas = (
                np.array([learner.error(a + 0 * t, t) for a in (-1, 0, 1)]).transpose(2, 0, 1).tolist()
            )

    def run(self, rows: list[int]) -> tuple[int, list[int]]:
        """How many of the rows it took, and for each unit how many up to its last change."""
        learner = self.learner
        start, self.rate = learner.layers[0].tolist(), learner.rounded_rate
        # No activation further from 0 than this can be a tie, however the weights move in these rows.
        size = max(sum(map(mul, map(abs, w), self.reach)) for w in start)
        self.band = 2 * learner.epsilon * (size + (2 * len(rows) + 2) * abs(self.rate) * self.pace)
        if self.program.has_rival and not self.is_smooth:
            taken, ends, lasts = self._rivals(start, rows)
        else:
            go = self._smooth if self.is_smooth else self._stepped
            results, taken = [], len(rows)
            for unit, w in enumerate(start):
                results.append(go(unit, w, rows[:taken]))
                taken = results[-1][0]
            results = [r if r[0] == taken else go(j, start[j], rows[:taken]) for j, r in enumerate(results)]
            ends, lasts = [r[1] for r in results], [r[2] for r in results]
        learner.layers[0] = np.array(ends)
        return taken, lasts

    def _moved(self, w: Vector, delta: float, row: int) -> Vector:
        rate, single = self.rate, self.program.single
        if not single:
            return [v + delta * x * rate for v, x in zip(w, self.pulled[row])]  # noqa: B905 - it is slower
        change = array("f" if single == "everything" else "d", [delta * x * rate for x in self.pulled[row]])
        return array("f", map(add, w, change)).tolist()

    def _smooth(self, unit: int, w: Vector, rows: list[int]) -> tuple[int, Vector, int]:
        seen, targets, error, last = self.seen, self.targets[unit], self.learner.error, 0
        for count, row in enumerate(rows, 1):
            moved = self._moved(w, float(error(sum(map(mul, w, seen[row])), targets[row])), row)
            if moved != w:
                w, last = moved, count
        return len(rows), w, last

    def _stepped(self, unit: int, w: Vector, rows: list[int]) -> tuple[int, Vector, int]:
        learner, seen, cut, last = self.learner, self.seen, self.program.cut_off, 0
        below, at_zero, above = self.deltas[unit]
        low, high = cut - self.band, cut + self.band
        # This near to 0 it is surely a tie. The learner must still see the first, and any that floats decide.
        is_known = learner.met_tie and self.program.float_sum is None and self.band < 1
        surely = learner.epsilon * abs(learner.rate * self.program.bias_gain) if is_known else -1.0
        for count, row in enumerate(rows, 1):
            a = sum(map(mul, w, seen[row]))
            if a > high:
                delta = above[row]
            elif a < low:
                delta = below[row]
            elif abs(a - cut) <= surely or not (cut or any(w)):
                delta = at_zero[row]
            else:
                return count - 1, w, last
            if delta and (moved := self._moved(w, delta, row)) != w:
                w, last = moved, count
        return len(rows), w, last

    def _rivals(self, units: list[Vector], rows: list[int]) -> tuple[int, list[Vector], list[int]]:
        lasts = [0] * len(units)
        for count, row in enumerate(rows, 1):
            x = self.seen[row]
            a = [sum(map(mul, w, x)) for w in units]
            ranked = sorted(a)
            if not ranked[-1] - ranked[-2] > self.band:
                return count - 1, units, lasts
            deltas = self.deltas[a.index(ranked[-1])][row]
            for unit, delta in enumerate(deltas) if any(deltas) else ():
                if delta and (moved := self._moved(units[unit], delta, row)) != units[unit]:
                    units[unit], lasts[unit] = moved, count
        return len(rows), units, lasts

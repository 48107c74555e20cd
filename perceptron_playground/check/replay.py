"""A student's program, in plain NumPy, with a switch for each usual slip.

The engine cannot play this part: it is built never to climb the gradient or to misjudge a tie.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.check.comparison import QUIET_EPOCHS, Printing
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.ties import EPSILON
from perceptron_playground.learning.trainer import GoOn

# A way to add up w·x + bias. They differ only by rounding, which shows only at a tie.
Sum = Callable[[Floats, Floats, float], float]


class OutOfTimeError(Exception):
    pass


def _in_order(w: Floats, x: Floats, start: float) -> float:
    for term in (w * x).tolist():
        start += term
    return start


def _fused(w: Floats, x: Floats, start: float) -> float:
    """With one rounding for each multiplication and addition together, as BLAS does on most processors."""
    for weight, value in zip(w.tolist(), x.tolist(), strict=True):
        start = float(Fraction(start) + Fraction(weight) * Fraction(value))
    return start


FLOAT_SUMS: tuple[Sum, ...] = (
    lambda w, x, bias: _in_order(w, x, 0.0) + bias,
    lambda w, x, bias: _in_order(w, x, bias),
    lambda w, x, bias: _fused(w, x, 0.0) + bias,
    lambda w, x, bias: _fused(w, x, bias),
    lambda w, x, bias: float(w @ x) + bias,
    lambda w, x, bias: float(np.append(w, bias) @ np.append(x, 1)),
    lambda w, x, bias: float(np.append(bias, w) @ np.append(1, x)),
)


@dataclass(frozen=True)
class Program:
    printing: Printing
    rate: float
    tie: str
    bias_gain: float
    batch_size: int
    mean: bool
    has_slope: bool
    signed_targets: bool
    bias_sign: int = 1  # in the activation
    float_sum: Sum | None = None  # None judges ties as exact arithmetic does

    @classmethod
    def correct(cls, problem: Problem, printing: Printing) -> "Program":
        rule, model = problem.rule, problem.settings.model
        return cls(
            printing,
            problem.first_rate,
            problem.settings.tie or "half",
            rule.bias_gain,
            rule.batch_size,
            rule.mean,
            has_slope=model in ("sigmoid", "tanh") and not rule.cross_entropy,
            signed_targets=model in ("tanh", "linear"),
        )


class Replay:
    """Iterating gives the entries that the program prints. Call it with NumPy's warnings off."""

    def __init__(self, problem: Problem, program: Program, prints_repeats: bool, go_on: GoOn) -> None:
        self.problem, self.program, self.go_on = problem, program, go_on
        self.prints_repeats = prints_repeats
        self.w = problem.start.copy()
        self.rate = program.rate
        self.met_tie = False

    def __iter__(self) -> Iterator[Floats]:
        problem, program, printing = self.problem, self.program, self.program.printing
        unit = printing.unit
        if printing.includes_start:
            yield self.w[unit]
        epoch = quiet = 0
        while quiet < (QUIET_EPOCHS if problem.settings.order == "random" else 1):
            order = problem.order(epoch)
            quiet += printing.after == "update"
            for first in range(0, len(order), program.batch_size):
                if not self.go_on():
                    raise OutOfTimeError
                before = self.w
                erred = self._step(order[first : first + program.batch_size])
                is_update = erred and (self.prints_repeats or (self.w[unit] != before[unit]).any())
                if printing.after == "step" or (printing.after == "update" and is_update):
                    quiet = 0
                    yield self.w[unit]
            epoch += 1
            if printing.after == "epoch":
                yield self.w[unit]
            if epoch % problem.rule.round_epochs == 0:
                self.rate *= problem.rule.decay_factor
        while True:  # A program that has converged may print its result again.
            yield self.w[unit]

    def _step(self, rows: Rows) -> bool:
        program = self.program
        x, t = self.problem.x[rows], self._targets(rows)
        a = x @ self.w[:, :-1].T + program.bias_sign * self.w[:, -1]
        model = self.problem.settings.model
        if model == "perceptron":
            on_tie = {"half": 0.5, "positive": 1.0, "negative": 0.0}.get(program.tie, 1 - t)
            delta = t - np.heaviside(self._settled(a, x), on_tie)
        else:
            y = 1 / (1 + np.exp(-a)) if model == "sigmoid" else np.tanh(a) if model == "tanh" else a
            slope = (y * (1 - y) if model == "sigmoid" else 1 - y * y) if program.has_slope else 1
            delta = (t - y) * slope
        if not delta.any():
            return False
        gain = self.rate / len(rows) if program.mean else self.rate
        self.w = self.w + gain * np.column_stack([delta.T @ x, program.bias_gain * delta.sum(axis=0)])
        return True

    def _targets(self, rows: Rows) -> Floats:
        problem = self.problem
        labels = problem.dataset.targets[rows, None]
        if problem.rule.regression:
            return labels
        t: Floats = labels if problem.units == 1 else 1.0 * (labels == np.arange(problem.units))
        return 2 * t - 1 if self.program.signed_targets else t

    def _settled(self, a: Floats, x: Floats) -> Floats:
        """The activations, with those at a tie as this program's arithmetic would have them."""
        program, rate = self.program, abs(self.rate)
        w, bias = self.w[:, :-1], program.bias_sign * self.w[:, -1]
        sizes = abs(x) @ (abs(w) + rate * self.problem.patterns.reach).T + abs(bias)
        ties = abs(a) <= EPSILON * (sizes + rate * abs(program.bias_gain))
        if ties.any() and self.w.any():
            self.met_tie = True
            ties &= sizes < 1e300
            if program.float_sum is None:
                a[ties] = 0
            else:
                for row, j in np.argwhere(ties).tolist():
                    if not self.go_on():
                        raise OutOfTimeError
                    a[row, j] = program.float_sum(w[j], x[row], float(bias[j]))
        return a

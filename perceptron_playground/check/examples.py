"""The data in each form that a program may hold them in, and the right programs that may learn from them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from perceptron_playground.check.program import Program
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.common.lazy import cached_property
from perceptron_playground.learning.features import Scaling
from perceptron_playground.learning.layers import Shapes
from perceptron_playground.learning.models import MODELS
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import GoOn

# The output when no input, one input and both inputs are on.
GATES = {"AND": (0, 0, 1), "OR": (0, 1, 1), "XOR": (0, 1, 0), "NAND": (1, 1, 0), "NOR": (1, 0, 0)}
SCALINGS = ("standard", "sample", "range")  # the deviation by n or by n − 1, or from 0 to 1
NUMBERS = 1_000_000  # in one array
_NUMBERS_PER_STEP = 4000  # on so many, NumPy's work takes as long as calling it
_MOST_UNITS_TRIED = 10
_FOR_VALUES = [
    (name, loss)
    for name, model in MODELS.items()
    for loss in ("squared", "cross_entropy")
    if loss in model.losses and "regression" in model.tasks
]


class OutOfTimeError(Exception):
    pass


class Examples:
    """The training rows of a problem that does not standardise. Rows are counted among these."""

    def __init__(self, problem: Problem, go_on: GoOn, unit: int = 0) -> None:
        self.problem, self.go_on, self.unit = problem, go_on, unit
        self.count, self.classes = len(problem.train_rows), problem.dataset.classes
        self.inputs, self.targets = lru_cache(self._inputs), lru_cache(self._targets)
        self.programs = lru_cache(self._programs)
        self.order = lru_cache(maxsize=2)(
            lambda epoch: np.searchsorted(problem.train_rows, problem.order(epoch)).astype(np.uint32)
        )
        self.random, self.work = np.random.default_rng(0), 0.0  # the small steps that a search has left
        self.reach = max(1.0, float(np.abs(problem.training_x).max()))
        self.is_numeric = not any(isinstance(label, str) for label in self.classes)
        self.has_one_order = problem.rule.order == "fixed" and len(problem.fixed_orders) == 1
        self.is_cyclic = problem.settings.order == "cyclic"
        self.radius_squared = float((problem.training_x**2).sum(axis=1).max())

    def keep_time(self, numbers: float = -_NUMBERS_PER_STEP) -> None:
        """A step on so many numbers uses up some `work`."""
        self.work -= 1 + numbers / _NUMBERS_PER_STEP
        if not self.go_on():
            raise OutOfTimeError

    def chunks(self, count: int, numbers: int) -> Iterator[slice]:
        """Of so many things, each of which takes so many numbers, as many at a time as fit in an array."""
        size = max(1, int(NUMBERS // numbers))
        for first in range(0, count, size):
            self.keep_time()
            yield slice(first, min(count, first + size))

    def epoch_steps(self, size: int) -> int:
        return -(-self.count // size)

    def batch(self, step: int, size: int) -> Rows:
        """The rows of a step, from 0, in the problem's order."""
        epoch, place = divmod(step, self.epoch_steps(size))
        rows: Rows = self.order(0 if self.has_one_order else epoch)[place * size : (place + 1) * size]
        return rows

    def of(self, program: Program, trace: Trace) -> tuple[Floats, Floats]:
        """The inputs, each with a last 1, and the targets as [row][unit]."""
        values = program.targets if program.smooth else (0, 1)
        return self.inputs(program.scaling), self.targets(program.labels, values, trace.shapes[-1][0])

    def _inputs(self, scaling: str) -> Floats:
        x = self.problem.training_x
        if scaling == "range":
            x = (x - x.min(axis=0)) / np.where(np.ptp(x, axis=0), np.ptp(x, axis=0), 1)
        elif scaling != "none":
            x = Scaling.of(x, np.arange(self.count, dtype=np.uint32)).apply(x)
            x = x * np.sqrt(1 - 1 / self.count) if scaling == "sample" else x
        return np.column_stack([x, np.ones(self.count)])

    def _targets(self, labels: str, values: tuple[float, float] | None, units: int) -> Floats:
        own = self.labelings[labels]
        if values is None:
            return (np.array(self.classes, np.float64)[own.astype(int)] if self.classes else own)[:, None]
        return np.where(own[:, None] == (np.arange(units) if units > 1 else 1), values[1], values[0]) + 0.0

    @cached_property
    def labelings(self) -> dict[str, Floats]:
        """Each row's class or value: the data's own, and those that a program may have been given instead."""
        own, x = self.problem.labels[self.problem.train_rows], self.problem.training_x
        found = {"own": own}
        if len(self.classes) == 2:
            found["swapped"] = 1 - own
            for name, outputs in GATES.items() if x.shape == (4, 2) and len(np.unique(x)) == 2 else ():
                gate = np.array(outputs, float)[(x == x.max()).sum(axis=1)]
                found |= {name: gate} if 0 < (gate != own).sum() < 4 else {}
        elif self.classes:
            units = dict.fromkeys([self.unit, *range(min(len(self.classes), _MOST_UNITS_TRIED))])
            found |= {f"class {k}": (own == k) + 0.0 for k in units}
        return found

    def is_other_data(self, program: Program) -> bool:
        """Which of two words is the positive class is the program's own choice."""
        return program.labels in GATES or (program.labels == "swapped" and self.is_numeric)

    def _programs(self, shapes: Shapes, has_bias: bool, smooth: bool) -> tuple[list[Program], list[Program]]:
        """The right programs that could print a trace of this shape: the usual ones, and the others."""
        is_single, usual, others = shapes[-1][0] == 1, list[Program](), list[Program]()
        labels = [name for name in self.labelings if name.startswith("class") and is_single] or ["own"]
        for p, is_usual in self._smooth(shapes) if smooth else self._perceptrons(shapes, has_bias):
            own = [replace(p, labels=one, bias_gain=p.bias_gain * has_bias) for one in labels]
            (usual if is_usual else others).extend(own if p.targets else [replace(own[0], labels="own")])
        scalings = [name for name in SCALINGS if not np.array_equal(self.inputs(name), self.inputs("none"))]
        labels = [*self.labelings][1 : 2 if smooth else None] * (len(self.classes) == 2 and is_single)
        others += [replace(p, scaling=scaling) for scaling in scalings for p in usual]
        return usual, others + [replace(p, labels=one) for one in labels for p in usual if p.targets]

    def _perceptrons(self, shapes: Shapes, has_bias: bool) -> Iterator[tuple[Program, bool]]:
        hidden = ("step",) * (len(shapes) - 1)
        if self.classes and (not hidden or "step" in self.problem.rule.hidden_activations):
            p = Program(hidden=hidden, tie=self.problem.rule.tie if hidden else "half")
            yield from [(p, True), (replace(p, argmax=True), True)][: shapes[-1][0]]
            yield replace(p, cut_off=0.5), False
            if self.radius_squared != 1 and has_bias:
                yield replace(p, bias_gain=self.radius_squared), False

    def _smooth(self, shapes: Shapes) -> Iterator[tuple[Program, bool]]:
        depth, units, own = len(shapes) - 1, shapes[-1][0], self.problem.settings.target_values
        outputs: list[tuple[str, str, Any, bool]] = []  # the model, the loss, the targets, and if it is usual
        if self.classes:
            outputs += [("sigmoid", loss, (0, 1), True) for loss in ("squared", "cross_entropy")]
            outputs += [(name, "squared", t, True) for name in ("linear", "tanh") for t in ((-1, 1), (0, 1))]
            outputs += [("softmax", "cross_entropy", (0, 1), True)] * (units > 1)
            outputs += [("linear", "hinge", (-1, 1), not depth), ("sigmoid", "squared", (0.1, 0.9), False)]
            outputs += [(name, "squared", (*own,), True) for name in ("sigmoid", "linear", "tanh") if own]
        if units == 1 and self.is_numeric and self.classes not in ((0, 1), (-1, 1)):
            outputs += [(g, loss, None, not self.classes or g == "linear") for g, loss in _FOR_VALUES]
        curves, required = ("sigmoid", "tanh", "relu"), self.problem.rule.hidden_activations
        stacks = [*((name,) * depth for name in (*curves, "linear")), *product(curves, repeat=min(depth, 2))]
        for hidden in dict.fromkeys([*stacks, *[required] * ("step" not in required)]):
            is_plain = hidden == required or (len(set(hidden)) < 2 and "linear" not in hidden)
            for model, loss, targets, is_usual in dict.fromkeys(outputs) if len(hidden) == depth else ():
                yield Program(model, loss, hidden, targets), is_usual and is_plain

"""A run's steps as CSV, in the columns of the table that one fills in by hand."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from perceptron_playground.conventions import Convention
from perceptron_playground.export.cells import csv_lines, header_line
from perceptron_playground.export.points import class_cells
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.records import LISTED_ROWS, StepRecord, records

MAX_STEPS = 10_000
MAX_CELLS = 500_000
_BOM = "\ufeff"

Cell = TypeVar("Cell")


def steps_csv(
    trainer: Trainer, last_step: int, convention: Convention | None = None, leading_one: bool = False
) -> str:
    """Steps 1 to `last_step`, or to the run's stop. Lines that start with # say what was left out.

    With a convention the file is for a reader, who finds them at the top. Without one it is for a
    program, which finds the header there, so they come last.
    """
    problem = trainer.problem
    table = _Table(problem, convention, leading_one and convention is not None and convention.bias_sign > 0)
    names, classes = table.names(), class_cells(problem.dataset)
    listed = min(problem.rule.batch_size, LISTED_ROWS)
    # In a batch of many wide units, the rows of one step alone could pass the limit.
    listed = max(1, min(listed, MAX_CELLS // (len(names) * problem.units)))
    room = max(1, min(MAX_STEPS, MAX_CELLS // (len(names) * problem.units * listed)))
    last_step = min(last_step, problem.last_step)
    steps = range(1, min(last_step, room) + 1)
    lines = [csv_lines(table.lines(record, classes, listed)) for record in records(trainer, steps)]
    written, remarks = len(lines), []
    if written < last_step and (trainer.state.status == "running" or written < trainer.state.step):
        why = "The table is at its size limit." if written == room else "Time ran out."
        total = f"of {trainer.state.step}" if trainer.seek(last_step) else "of a longer run"
        remarks.append(f"# Cut after step {written} {total}. {why} The Python export runs them all.")
    if written and listed < problem.rule.batch_size:
        remarks.append(f"# Each batch lists its first {listed} rows. The changes sum over all of its rows.")
    header = header_line(names, classes if problem.units > 1 else ())
    if convention is None:
        return "".join([header, *lines, csv_lines([remark] for remark in reversed(remarks))])
    mark = _BOM if header.startswith(_BOM) else ""
    return "".join([mark, csv_lines([remark] for remark in remarks), header.removeprefix(_BOM), *lines])


@dataclass(frozen=True)
class _Table:
    problem: Problem
    convention: Convention | None
    leading_one: bool

    def names(self) -> list[str]:
        problem = self.problem
        bias = "bias" if self.convention is None else self.convention.bias_symbol.replace("ϑ", "threshold")
        weights = self._ordered(
            [f"w{k + 1}" for k in range(problem.width)], "w0" if self.leading_one else bias
        )
        return [
            *("step", "epoch", "row"),
            *(["unit"] if problem.units > 1 else []),
            *(["x0"] if self.leading_one else []),
            *problem.feature_names,
            "target",
            *(f"{name} before" for name in weights),
            *("activation", "output"),
            *([] if problem.is_perceptron else ["slope"]),
            *("delta", "rate"),
            *(f"{name} change" for name in weights),
            *weights,
        ]

    def lines(self, record: StepRecord, classes: list[str], listed: int) -> Iterator[list[object]]:
        """A line for each unit and row. The changes and the new weights stand on a batch's last line."""
        problem, rows = self.problem, record["rows"][:listed]
        for j in range(problem.units):
            before = [*record["weights_before"][j], record["bias_before"][j]]
            after = [*record["weights"][j], record["bias"][j]]
            result = [*self._shown(_changes(problem, record, j, before, after)), *self._shown(after)]
            for n, row in enumerate(rows):
                numbers = [
                    *([1.0] if self.leading_one else []),
                    *record["features"][n],
                    self._label(record["targets"][n][j]),
                    *self._shown(before),
                    record["activations"][n][j],
                    self._label(record["outputs"][n][j]),
                    *([record["slopes"][n][j]] if record["slopes"] else []),
                    record["deltas"][n][j],
                    record["learning_rate"],
                    *(result if n == len(rows) - 1 else [None] * len(result)),
                ]
                unit = [classes[j]] if problem.units > 1 else []
                yield [record["step"], record["epoch"], row, *unit, *map(_number_cell, numbers)]

    def _ordered(self, weights: Sequence[Cell], bias: Cell) -> list[Cell]:
        return [bias, *weights] if self.leading_one else [*weights, bias]

    def _shown(self, w: list[float]) -> list[float]:
        """Weights with the bias last, as the book writes them."""
        return self._ordered(w[:-1], w[-1] * (self.convention.bias_sign if self.convention else 1))

    def _label(self, value: float | None) -> float | None:
        """A smooth unit's arithmetic stays on its own targets."""
        is_signed = self.convention is not None and self.convention.signed and self.problem.is_perceptron
        return 2 * value - 1 if is_signed and value is not None else value


def _changes(
    problem: Problem, record: StepRecord, unit: int, before: list[float], after: list[float]
) -> list[float]:
    if record["batch_rows"] > 1 or not record["updated"]:
        return [new - old for old, new in zip(before, after, strict=True)]
    # γδx itself, since the difference of two weights has lost digits.
    gain = record["learning_rate"] * (record["deltas"][0][unit] or 0.0)
    return [gain * (x or 0.0) for x in (*record["features"][0], problem.rule.bias_gain)]


def _number_cell(value: float | None) -> str:
    """Twelve digits, so that 0.1 + 0.2 reads 0.3 as it does on paper."""
    return f"{value + 0.0:.12g}" if value is not None and math.isfinite(value) else ""

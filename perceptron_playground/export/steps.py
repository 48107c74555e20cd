"""A run's steps as CSV, in the columns of the table that one fills in by hand."""

import math
from collections.abc import Iterator

from perceptron_playground.export.cells import csv_lines, header_line
from perceptron_playground.export.points import class_cells
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.records import LISTED_ROWS, StepRecord, records

MAX_STEPS = 10_000
MAX_CELLS = 500_000


def steps_csv(trainer: Trainer, last_step: int) -> str:
    """Steps 1 to `last_step`, which the run must reach. Remarks at the end say what was left out."""
    problem = trainer.problem
    names = _column_names(problem)
    classes = class_cells(problem.dataset)
    listed = min(problem.rule.batch_size, LISTED_ROWS)
    # In a batch of many wide units, the rows of one step alone could pass the limit.
    listed = max(1, min(listed, MAX_CELLS // (len(names) * problem.units)))
    room = max(1, min(MAX_STEPS, MAX_CELLS // (len(names) * problem.units * listed)))
    parts = [header_line(names, classes if problem.units > 1 else ())]
    for record in records(trainer, range(1, min(last_step, room) + 1)):
        parts.append(csv_lines(_lines(problem, record, classes, listed)))
    written = len(parts) - 1
    remarks = []
    if written and listed < problem.rule.batch_size:
        remarks.append(f"# Each batch lists its first {listed} rows. The changes sum over all of its rows.")
    if written < last_step:
        why = "The table is at its size limit." if written == room else "Time ran out."
        remarks.append(f"# Cut after step {written} of {last_step}. {why} The Python export runs them all.")
    return "".join(parts) + csv_lines([remark] for remark in remarks)


def _column_names(problem: Problem) -> list[str]:
    weights = [*(f"w{k + 1}" for k in range(problem.width)), "bias"]
    return [
        *("step", "epoch", "row"),
        *(["unit"] if problem.units > 1 else []),
        *problem.feature_names,
        "target",
        *(f"{name} before" for name in weights),
        *("activation", "output"),
        *([] if problem.is_perceptron else ["slope"]),
        *("delta", "rate"),
        *(f"{name} change" for name in weights),
        *weights,
    ]


def _lines(problem: Problem, record: StepRecord, classes: list[str], listed: int) -> Iterator[list[object]]:
    """A line for each unit and row. The changes and the new weights stand on a batch's last line."""
    rows = record["rows"][:listed]
    for j in range(problem.units):
        before = [*record["weights_before"][j], record["bias_before"][j]]
        after = [*record["weights"][j], record["bias"][j]]
        result = [*_changes(problem, record, j, before, after), *after]
        for n, row in enumerate(rows):
            numbers = [
                *record["features"][n],
                record["targets"][n][j],
                *before,
                record["activations"][n][j],
                record["outputs"][n][j],
                *([record["slopes"][n][j]] if record["slopes"] else []),
                record["deltas"][n][j],
                record["learning_rate"],
                *(result if n == len(rows) - 1 else [None] * len(result)),
            ]
            unit = [classes[j]] if problem.units > 1 else []
            yield [record["step"], record["epoch"], row, *unit, *map(_number_cell, numbers)]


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

"""From an upload's bytes to a dataset."""

import re
from dataclasses import dataclass, field

import numpy as np

from perceptron_playground.arrays import Flags, Floats
from perceptron_playground.data.tables.columns import Column, make_columns
from perceptron_playground.data.tables.grid import Grid, read_grid
from perceptron_playground.data.tables.layout import Layout, find_layout
from perceptron_playground.data.tables.options import Checkpoint, TableOptions
from perceptron_playground.data.tables.roles import WHY_LEFT_OUT, choose_target, default_inputs, named_inputs
from perceptron_playground.data.tables.source import Source, text_source
from perceptron_playground.data.tables.target import (
    check_target,
    choose_task,
    class_notes,
    count_classes,
    target_gaps,
    target_labels,
)
from perceptron_playground.data.tables.totals import without_totals
from perceptron_playground.data.tables.workbook import is_workbook, workbook_source
from perceptron_playground.dataset import Dataset, Label, Task, make_dataset, select_classes
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.limits import Limits
from perceptron_playground.text import LISTED, counted, listed, quoted

_CELLS_PER_MOVE = 1 << 16


@dataclass
class Reading:
    """A file that could be split into columns, and as much as could be decided about it."""

    source: Source
    layout: Layout
    grid: Grid
    columns: list[Column]
    notes: list[str]
    target: Column | None = None
    inputs: list[Column] = field(default_factory=list)
    task: Task | None = None
    class_counts: dict[Label, int] = field(default_factory=dict)
    outcome: Dataset | InvalidInputError = field(init=False)

    def dataset(self) -> Dataset:
        if isinstance(self.outcome, InvalidInputError):
            raise self.outcome
        return self.outcome

    def why_left_out(self) -> dict[Column, str]:
        used = {self.target, *self.inputs}
        return {
            column: WHY_LEFT_OUT.get(column.kind, "not chosen")
            for column in self.columns
            if column not in used
        }


def read_table(
    data: bytes,
    options: TableOptions = TableOptions(),  # noqa: B008 - frozen
    limits: Limits = Limits(),  # noqa: B008 - frozen
    checkpoint: Checkpoint = lambda: None,
) -> Reading:
    """Raises only if there are no columns to show. Any later refusal becomes the reading's `outcome`."""
    source = _open(data, options, limits, checkpoint)
    layout = find_layout(source, options, limits)
    grid = without_totals(read_grid(source, layout, limits, checkpoint))
    reading = Reading(
        source, layout, grid, make_columns(grid, layout), [*source.notes, *layout.notes, *grid.notes]
    )
    # A fault in the layout comes first, since it may be the cause of the others.
    problem = layout.problem or grid.problem
    try:
        _assign_roles(reading, options, limits)
        reading.outcome = problem or _make(reading, options, limits)
    except InvalidInputError as error:
        # Without its traceback, the error does not tie the matrix into a cycle that outlives the request.
        reading.outcome = problem or error.with_traceback(None)
    return reading


def _open(data: bytes, options: TableOptions, limits: Limits, checkpoint: Checkpoint) -> Source:
    if not data:
        raise InvalidInputError("file", "The file is empty. Choose one with a table in it.")
    if is_workbook(data):
        for name in ("separator", "encoding"):
            if getattr(options, name) is not None:
                raise InvalidInputError(name, f"A workbook has no {name}. Leave this out.")
        return workbook_source(data, options, limits, checkpoint)
    if options.sheet is not None:
        raise InvalidInputError("sheet", "Only a workbook has sheets. Leave this out.")
    return text_source(data, options.encoding)


def _assign_roles(reading: Reading, options: TableOptions, limits: Limits) -> None:
    columns, notes = reading.columns, reading.notes
    if len(columns) < 2:
        raise InvalidInputError(
            "separator", "There is only one column, and an input and a target are needed. Set separator."
        )
    if not len(reading.grid.lines):
        raise InvalidInputError("file", "There are no rows of data. Add some, or check header and skip_rows.")
    reading.inputs = named_inputs(columns, options.input_columns or (), notes)
    reading.target = choose_target(columns, options.target_column, reading.inputs, notes)
    reading.inputs = reading.inputs or default_inputs(columns, reading.target, notes)
    reading.task = choose_task(reading.target, options, limits, notes)


def _make(reading: Reading, options: TableOptions, limits: Limits) -> Dataset:
    target, inputs, task, notes = reading.target, reading.inputs, reading.task, reading.notes
    assert target is not None
    assert task is not None
    if target in inputs:
        raise InvalidInputError(
            "input_columns", f"The target, {target}, cannot also be an input. Leave it out."
        )
    if not inputs:
        raise InvalidInputError(
            "input_columns",
            "No column but the target holds numbers that vary. Check separator, or choose input_columns.",
        )
    for column in inputs:
        column.require_numbers(reading.layout, "input_columns", "leave the column out of input_columns")
    check_target(target, task, options, reading.layout, limits)
    notes += _thousands_notes(reading, [*inputs, target])

    rows = _complete_rows(reading, target)
    labels = target_labels(target, rows)
    if task == "classification":
        reading.class_counts = count_classes(labels)
        notes += class_notes(reading.class_counts)
        if len(reading.class_counts) < 2:
            raise InvalidInputError(
                "target_column",
                f"The target, {target}, has only the class {quoted(str(*reading.class_counts))}. "
                "Choose another target_column, or add rows of a second class.",
            )
    dataset = make_dataset(
        _take_inputs(reading, rows),
        labels,
        task=task,
        input_names=[column.name for column in inputs],
        name=options.name,
        target_name=target.name,
        notes=notes,
        limits=limits,
    )
    return select_classes(dataset, options.classes or None, options.positive)


def _take_inputs(reading: Reading, rows: Flags) -> Floats:
    """The last use of the grid's values, which it may overwrite.

    On a large file, getting fresh memory for a second matrix can take as long as the parsing. So where the
    inputs are most of the grid, they move to the front of its own memory.
    """
    values, positions = reading.grid.values, np.array([column.number - 1 for column in reading.inputs])
    size = int(rows.sum()) * len(positions)
    if 2 * size < values.size:
        return np.asarray(values[np.ix_(rows, positions)])
    for column in reading.columns:
        _ = column.kind  # Cached now, since a preview asks for it later.
    front, filled = values.reshape(-1)[:size], 0
    count = max(1, _CELLS_PER_MOVE // values.shape[1])
    for start in range(0, len(values), count):
        block = values[start : start + count].take(positions, axis=1)[rows[start : start + count]]
        front[filled : filled + block.size] = block.ravel()
        filled += block.size
    return front.reshape(-1, len(positions))


def _thousands_notes(reading: Reading, used: list[Column]) -> list[str]:
    for column in used:
        if column.words.grouped:
            line, text = column.words.grouped
            return [
                f"Read the mark in numbers such as {quoted(text)} (line {line:,}) as setting off thousands."
            ]
    layout = reading.layout
    if not layout.decimal_is_certain and layout.separator != "comma":
        for cells in reading.grid.first_rows:
            for text in (cells[column.number - 1] for column in used):
                if re.fullmatch(r"\W?\d+\.\d{3}", text):
                    return [f"Read the point in numbers such as {quoted(text)} as the decimal mark."]
    return []


def _complete_rows(reading: Reading, target: Column) -> Flags:
    """The rows with a value in every column that is used."""
    lines = reading.grid.lines
    gaps = target_gaps(target)
    if gaps.all():
        raise InvalidInputError("target_column", f"The target, {target}, is empty. Choose another column.")
    culprits = [column for column in reading.inputs if column.numbers < len(lines)]
    names = [column.short_name for column in culprits] + [target.short_name] * bool(gaps.any())
    for column in culprits:
        gaps = gaps | np.isnan(column.values)
    if gaps.all():
        raise InvalidInputError(
            "input_columns", f"Every row lacks a value in one of {listed(names)}. Choose other columns."
        )
    if count := int(gaps.sum()):
        places = listed(lines[gaps][:LISTED].tolist(), count)
        reading.notes.append(
            f"Dropped {counted(count, 'row')} with a missing value in {listed(names)}: line {places}."
        )
    return ~gaps

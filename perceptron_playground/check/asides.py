"""The rows of numbers in a text, without what a program prints beside its weights."""

import re
from itertools import groupby
from typing import NamedTuple

from perceptron_playground.check.fields import Field, Vector
from perceptron_playground.check.labels import NAMED, Label, Role
from perceptron_playground.check.matrices import Sizes
from perceptron_playground.common.arrays import Floats

# Fewer rows than this could as well be weights that happen to equal the data.
_TELLING_ROWS = 3
_OF_A_LINE: dict[str, Role] = {"m": "weights", "a": "weights", "slope": "weights", "c": "bias"}  # y = mx + c


class Row(NamedTuple):
    """One vector of a field."""

    label: Label
    line: int
    numbers: Vector
    place: int  # in its field
    is_matrix: bool  # whether that field is one
    is_bare: bool

    @property
    def name(self) -> str:
        return self.label.name.lower().rpartition(" ")[2]

    @property
    def is_named(self) -> bool:
        return self.label.role in NAMED

    @property
    def is_bias(self) -> bool:
        return self.label.role in ("bias", "threshold")

    @property
    def is_usual(self) -> bool:
        """Whether it may hold weights that are neither the start nor the final ones."""
        return not (self.is_bias or self.label.is_start or self.label.is_summary)


def rows_of(fields: list[Field], width: int) -> list[Row]:
    """Those that may be weights or biases. A short vector of an unknown name is some other figure."""
    rows, is_line = [], width == 1 and not any(field.label.role in ("weights", "theta") for field in fields)
    for label, line, vectors, is_bare in fields:
        role, count = label.role, sum(map(len, vectors))
        role = _OF_A_LINE.get(label.name.lower().rpartition(" ")[2], role) if is_line else role
        if role == "other" or (role in ("unknown", "counter") and count < max(2, width)):
            continue
        if role in ("unknown", "counter"):
            role = "weights" if label.is_start or label.is_summary else "unknown"
        elif role == "theta":
            role = "threshold" if count == 1 and not label.name[-1].isdigit() else "weights"
        label = label._replace(role=role)
        is_matrix = len(vectors) > 1 == len({*map(len, vectors)}) and not (is_bare and role == "plain")
        rows += [Row(label, line + k * is_bare, own, k, is_matrix, is_bare) for k, own in enumerate(vectors)]
    return rows


def without_asides(rows: list[Row], sizes: Sizes) -> list[Row]:
    """Drop unnamed data, a column of counters, and shapes and predictions around the weights."""
    rows = rows if sizes.data is None else _without_data(rows, sizes.data)
    lines = [list(line) for _, line in groupby(rows, key=lambda row: row.line)]
    counts, width = [sum(len(row.numbers) for row in line) for line in lines], sizes.inputs
    is_plain = [all(row.label.role == "plain" for row in line) for line in lines]
    core = [k for k, line in enumerate(lines) if not all(_is_figure(row, sizes) for row in line)]
    named = [k for k in core if any(row.is_named for row in lines[k])]
    if any(row.is_named and row.is_usual for row in rows):
        # Beside named weights, bare numbers count only as one more entry, or as a bias just below them.
        before, after = [(named[0] - 1, width + 1)], [(named[-1] + 1, count) for count in (1, width + 1)]
        core = [k for k in core if named[0] <= k <= named[-1] or (k, counts[k]) in before + after]
    elif len(core) > 1 and counts[-1] == 1 and core[-2] < len(lines) - 2:
        core.pop()  # the accuracy, below the predictions
    lines = [own for k, own in enumerate(lines) if not is_plain[k] or (core and core[0] <= k <= core[-1])]
    return [row for line in _without_counters(lines, width) for row in line]


def _is_figure(row: Row, sizes: Sizes) -> bool:
    """A shape, such as (4, 2) or (4,), or an output for each row, unless the weights could be as many."""
    if sizes.data is None or row.label.role != "plain":
        return False
    count, width, whole = len(sizes.data), sizes.inputs, [n.value for n in row.numbers if n.is_integer]
    if len(whole) == len(row.numbers) and whole[0] == count and whole[1:] in ([], [1], [width], [width + 1]):
        return True
    # Labels repeat, and other outputs have decimals.
    return count not in (1, width, width + 1) and len(row.numbers) == count > len(set(whole))


def _without_data(rows: list[Row], data: Floats) -> list[Row]:
    """Drop each run of unnamed vectors that hold the rows of the data, perhaps after a constant input."""
    heads = [
        row for k, row in enumerate(rows) if len(row.numbers) > 1 or not k or row.line != rows[k - 1].line
    ]
    if not _TELLING_ROWS <= len(data) <= len(heads):
        return rows
    # With a letter for each row of the data, a search for a word finds the runs in linear time.
    letters = {tuple(row): chr(k + 1) for k, row in enumerate(data.tolist())}
    word, lines = "".join(letters[tuple(row)] for row in data.tolist()), set()
    values = [tuple(n.value for n in row.numbers) if row.label.role == "plain" else () for row in heads]
    for first in (0, 1):
        text = "".join(letters.get(own[first : first + data.shape[1]], "\0") for own in values)
        for run in re.finditer(re.escape(word), text):
            own = heads[run.start() : run.end()]
            lines |= {row.line for row in own if not first or abs(row.numbers[0].value) == 1}
    return [row for row in rows if row.line not in lines or row.label.role != "plain"]


def _without_counters(lines: list[list[Row]], width: int) -> list[list[Row]]:
    """Drop the first column of print(epoch, w, b): a number too many on each line, whole and rising."""
    firsts = [line[0].numbers[0] for line in lines]
    values, counts = [n.value for n in firsts], {sum(len(row.numbers) for row in line) for line in lines}
    is_rising = len(set(values)) > 1 and values == sorted(values) and values[0] >= 0
    is_whole = all(n.is_integer for n in firsts) and all(line[0].label.role == "plain" for line in lines)
    if not (is_rising and is_whole and min(counts) > width + 1):
        return lines
    cut = [[first._replace(numbers=first.numbers[1:]), *rest] for first, *rest in lines]
    return [[row for row in line if row.numbers] for line in cut]

"""Split lines into cells, and find the separator that does it best."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from perceptron_playground.data.tables.cells import is_number
from perceptron_playground.data.tables.options import Separator
from perceptron_playground.errors import InvalidInputError

# In order of preference: a tab is seldom anything but a separator, and a space often is.
CHARACTERS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "space": " "}
COMMENT_MARKS = ("#", "%", "//", "@", "```")
_ANY_SEPARATOR = re.compile(r"[\s;,|]+")
_SCORED_CELLS = 50


class Row(NamedTuple):
    """The cells of one record, which runs from `line` to `last_line`, counted from 1."""

    line: int
    last_line: int
    cells: list[str]

    @property
    def filled_width(self) -> int:
        """The width without empty cells at the end."""
        width = len(self.cells)
        while width and not self.cells[width - 1].strip():
            width -= 1
        return width

    @property
    def has_comment_mark(self) -> bool:
        return self.cells[0].lstrip().startswith(COMMENT_MARKS)


def split(lines: Iterable[str], separator: Separator, first_line: int = 1) -> Iterator[Row]:
    if separator == "space":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=CHARACTERS[separator], skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            following = first_line + reader.line_num
            yield Row(line, following - 1, cells)
            line = following
    except csv.Error:
        raise unclosed_quote(line) from None


def unclosed_quote(line: int) -> InvalidInputError:
    return InvalidInputError(
        "file", f"A cell on line {line:,} does not end. Close its quotation mark or remove it."
    )


def filled_rows(lines: Sequence[str], separator: Separator, first_line: int = 1) -> list[Row]:
    return [row for row in split(lines, separator, first_line) if row.filled_width]


def typical_rows(rows: Sequence[Row]) -> list[Row]:
    """The rows with numbers that have the width to which most cells belong."""
    numeric = [row for row in rows if any(map(is_number, row.cells))] or rows
    numeric = [row for row in numeric if not row.has_comment_mark] or numeric
    widths = Counter(len(row.cells) for row in numeric)
    width = max(widths, key=lambda width: (widths[width] * min(width, 4), -width), default=0)
    return [row for row in numeric if len(row.cells) == width]


def declared_separator(line: str) -> Separator | None:
    """Excel's first line, as in `sep=;`."""
    match = re.match(r'"?sep=(.)', line, re.IGNORECASE)
    return next((name for name, mark in CHARACTERS.items() if match and match[1] == mark), None)


def guess_separator(lines: Sequence[str]) -> Separator:
    """The separator that gives the most even and most numeric table. `csv.Sniffer` misses spaces."""
    scores = {separator: _score(lines, separator) for separator in CHARACTERS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else "comma"


def _score(lines: Sequence[str], separator: Separator) -> float:
    try:
        rows = filled_rows(lines, separator)
    except InvalidInputError:
        return 0
    typical = typical_rows(rows)
    if not typical or len(typical[0].cells) < 2:
        return 0
    width = len(typical[0].cells)
    # From the header down: the words of a title or a comment may match the width by chance.
    plain = [row for row in rows if not row.has_comment_mark or row is typical[0]]
    table = plain[max(0, plain.index(typical[0]) - 1) :]
    evenness = sum(len(row.cells) == width for row in table) / len(table)
    cells = Counter(cell for row in typical for cell in row.cells[:_SCORED_CELLS])
    merit = sum(count * _merit(cell) for cell, count in cells.items()) / cells.total()
    if not any(map(is_number, cells)):
        merit /= 10
    # Spaces must win clearly, or the label "class 1" would become two columns.
    return evenness * (merit + 0.001) * (0.85 if separator == "space" else 1)


def _merit(cell: str) -> float:
    """A number speaks for the separator, and numbers that are still stuck together against it."""
    if is_number(cell):
        return 1
    return 0 if sum(map(is_number, _ANY_SEPARATOR.split(cell, 5))) > 1 else 0.5

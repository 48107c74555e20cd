"""A table whose cells stay text, such as a roster, where 00123 is not 123.

Numbers cannot show where such a table begins, so its header is found by the names that the caller expects.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from perceptron_playground.common.errors import InvalidInputError
from perceptron_playground.common.limits import Limits
from perceptron_playground.data.tables.cells import clean, unclosed_quote
from perceptron_playground.data.tables.layout import sample_lines
from perceptron_playground.data.tables.messages import table_message
from perceptron_playground.data.tables.options import Separator, TableOptions
from perceptron_playground.data.tables.separator import CHARACTERS, Row, filled_rows, lined_up, split
from perceptron_playground.data.tables.table import open_source


@dataclass(frozen=True)
class Records:
    names: list[str]  # Empty if no line has an expected name.
    rows: list[Row]  # Each has a cell for every name. One with more cells than that does not fit.
    notes: tuple[str, ...]


def read_records(data: bytes, is_expected: Callable[[str], bool], limits: Limits) -> Records:
    source = open_source(data, TableOptions(), limits, lambda: None)
    notes = source.notes
    if source.format == "text" and notes:
        notes = (table_message("guessed_encoding.no_option", encoding=source.encoding),)
    found = _find_header(sample_lines(source, 0), is_expected)
    if found is None:
        return Records([], [], notes)
    separator, header = found
    names = [clean(cell) for cell in header.cells[: header.filled_width]]
    width, mark = len(names), CHARACTERS[separator]
    typed_tabs = separator == "tab" and source.format == "text" and "" in names[1:]
    stops = [k for k, name in enumerate(names) if name] if typed_tabs else []
    rows: list[Row] = []
    for row in split(chain.from_iterable(source.blocks()), separator):
        if row.line <= header.last_line:
            continue
        if any(rest.count(mark) >= width - 1 for cell in row.cells for rest in cell.split("\n")[1:]):
            raise unclosed_quote(row.line)
        cells = [clean(cell) for cell in lined_up(row.cells[: row.filled_width], stops, width)]
        is_comment = any(cells) and cells[0].startswith(("# ", "```")) and len(row.cells) != width
        if any(cells) and cells != names and not is_comment:
            rows.append(row._replace(cells=cells + [""] * (width - len(cells))))
            limits.check_shape("file", len(rows), width)
    return Records(names, rows, notes)


def _find_header(lines: list[str], is_expected: Callable[[str], bool]) -> tuple[Separator, Row] | None:
    """The first line with the most expected names. Spaces separate only if nothing else gives a name."""
    most, best = 0, None
    for separator in CHARACTERS:
        if separator == "space" and best:
            break
        with suppress(InvalidInputError):
            for row in filled_rows(lines, separator):
                if (count := sum(is_expected(clean(cell)) for cell in row.cells)) > most:
                    most, best = count, (separator, row)
    return best

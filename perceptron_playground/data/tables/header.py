"""Tell titles, column names and data apart."""

import re
from collections.abc import Sequence
from itertools import pairwise

from perceptron_playground.data.tables.cells import clean, is_number, is_word
from perceptron_playground.data.tables.options import Separator
from perceptron_playground.data.tables.separator import Row
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.text import listed, quoted

# Names that say "this is the target", the plainest first.
TARGET_NAMES = (
    *("target", "label", "class", "labels", "classes", "classlabel", "klasse", "classe", "clase"),
    *("species", "variety", "outcome", "diagnosis", "survived", "output", "response", "y"),
)
_LONGEST_NAME = 200
_LONGEST_UNIT = 4
_UNIT = re.compile(r"[(\[].*[)\]]|:?-+:?")


def name_key(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def find_start(
    rows: Sequence[Row], typical: Sequence[Row], numeric: Sequence[int], separator: Separator
) -> int:
    """The position in `rows` of the header or, if there is none, of the first row of data."""
    data = next((row for row in typical if _count_numbers(row, numeric) * 2 > len(numeric)), typical[0])
    end = rows.index(data)
    width = data.filled_width
    above = [k for k in range(max(0, end - 3), end) if _may_be_header(rows[k], width, separator)]
    # A comment is the header only where it sits right on the data and nothing else can be.
    above = [k for k in above if not rows[k].has_comment_mark] or [k for k in above if k == end - 1]
    if not above:
        return end
    # Of names with groups above them or units below, the names differ most from one another.
    best = max(reversed(above), key=lambda k: _name_merit(rows[k], numeric))
    # Rows with a gap or a slip in them must not pass for a title.
    return min([best, *(k for k in above if k < best and _count_numbers(rows[k], numeric) > 1)])


def _may_be_header(row: Row, width: int, separator: Separator) -> bool:
    filled = sum(bool(cell.strip()) for cell in row.cells)
    if row.has_comment_mark:
        marks = separator == "space" and row.cells[0] in ("#", "%")
        return width in (row.filled_width - marks, row.filled_width)
    if separator == "space":
        return filled in (width, width - 1) and (filled > 1 or width == 1)
    is_detail = filled == 2 < width - 1 and (is_number(row.cells[1]) or row.cells[0].rstrip().endswith(":"))
    return (filled > 1 and not is_detail) or (filled >= width - 1 and len(row.cells) >= width)


def _name_merit(row: Row, numeric: Sequence[int]) -> tuple[bool, int, bool, bool]:
    names = {clean(cell) for cell in row.cells if not _UNIT.fullmatch(cell.strip())} - {""}
    covers = all(k < len(row.cells) for k in numeric)
    names_target = any(name_key(name) in TARGET_NAMES for name in names)
    return covers, len(names), names_target, any(len(name) > _LONGEST_UNIT for name in names)


def _count_numbers(row: Row, numeric: Sequence[int]) -> int:
    return sum(is_number(row.cells[k]) for k in numeric if k < len(row.cells))


def judge_header(
    first: Row, body: Sequence[Row], numeric: Sequence[int]
) -> tuple[bool, InvalidInputError | None]:
    """Whether the first row names the columns, and the question to ask if it could as well be data."""
    cells = [clean(cell) for cell in first.cells]
    words = [k for k in numeric if k < len(cells) and is_word(cells[k])]
    numbers = [cell for cell in cells if is_number(cell)]
    if not numbers:
        return bool(words) or not numeric or not body, None
    if any(name_key(cell) in TARGET_NAMES and not _recurs(k, cell, body) for k, cell in enumerate(cells)):
        return True, None
    if any(is_word(cell) and k not in numeric and _recurs(k, cell, body) for k, cell in enumerate(cells)):
        return False, None
    if len(numbers) > 1 and numbers == [str(k) for k in range(len(numbers))]:
        # Pandas numbers its columns from 0. Among a few columns of whole numbers, so might a row.
        if len(numbers) > 4 or words or _stands_out(cells, body):
            return True, None
        if len(numbers) > 2:
            return False, _header_question(first, 0)
    if len(numbers) == len(cells) > 2 and _names_by_number(cells, body):
        return False, _header_question(first, 0)
    if words and len(words) <= len(numbers):
        return True, _header_question(first, words[0])
    return bool(words), None


def _recurs(column: int, cell: str, body: Sequence[Row]) -> bool:
    return any(column < len(row.cells) and clean(row.cells[column]) == cell for row in body)


def _stands_out(cells: Sequence[str], body: Sequence[Row]) -> bool:
    """Whether some whole number stands above a column that has no other."""
    columns = zip(*(row.cells for row in body), strict=True)
    return any(
        cell.isdigit() and not any(below.strip().lstrip("+-").isdigit() for below in column)
        for cell, column in zip(cells, columns, strict=False)
    )


def _names_by_number(cells: Sequence[str], body: Sequence[Row]) -> bool:
    """Years, wavelengths or 1, 2, 3: whole numbers in even steps, unlike what lies below them."""
    if len(body) < 3 or not all(cell.isdecimal() for cell in cells):
        return False
    steps = {int(right) - int(left) for left, right in pairwise(cells)}
    return len(steps) == 1 and steps.pop() > 0 and _stands_out(cells, body)


def _header_question(row: Row, column: int) -> InvalidInputError:
    return InvalidInputError(
        "header",
        f"Line {row.line:,}, with {quoted(clean(row.cells[column]))} in column {column + 1}, could be "
        "column names or data. Set header to true or false.",
    )


def column_names(given: Sequence[str], width: int) -> tuple[tuple[str, ...], list[str]]:
    """A distinct name for each column, and a note if that took renaming."""
    names: dict[str, None] = {}
    renamed = []
    for k in range(width):
        name = (given[k][:_LONGEST_NAME] if k < len(given) else "") or default_name(k + 1)
        if name in names:
            while name in names:
                name += f" ({k + 1})"
            renamed.append(quoted(name))
        names[name] = None
    notes = [f"Added the column's number to names that repeat: {listed(renamed)}."] if renamed else []
    return tuple(names), notes


def default_name(number: int) -> str:
    return f"column {number}"

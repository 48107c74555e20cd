"""Choose the target and the inputs among the columns."""

import math
import re
from collections.abc import Sequence

from perceptron_playground.data.tables.columns import Column, Kind
from perceptron_playground.data.tables.header import TARGET_NAMES, name_key
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.text import counted, listed, quoted

WHY_LEFT_OUT: dict[Kind, str] = {
    "text": "text",
    "date": "dates or times",
    "id": "row numbers or ids",
    "constant": "the same in every row",
    "sparse": "mostly empty",
    "empty": "empty",
}
_FEW_CLASSES = 20
_SMALLEST_PICTURE = 64


def find_columns(columns: Sequence[Column], reference: str, field: str, notes: list[str]) -> list[Column]:
    """By number, by name, or as a range such as 2-10. The number comes first, since names may be numbers."""
    reference = reference.strip()
    named = [column for column in columns if column.name == reference]
    named = named or [column for column in columns if column.name.casefold() == reference.casefold()]
    span = re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", reference)
    if span and not (span[2] and named):
        first, last = int(span[1]), int(span[2] or span[1])
        if 1 <= first <= last <= len(columns):
            note = f"Took the numbers in {field} as positions from 1, not as the names in the header."
            if named and named[0].number != first and note not in notes:
                notes.append(note)
            return list(columns[first - 1 : last])
    if len(named) != 1:
        names = listed([quoted(column.name) for column in columns])
        raise InvalidInputError(
            field,
            f"There is no column {quoted(reference)}. "
            f"Give a number from 1 to {len(columns)}, or one of {names}.",
        )
    return named


def choose_target(
    columns: Sequence[Column], reference: str | None, taken: Sequence[Column], notes: list[str]
) -> Column:
    if reference is not None:
        found = find_columns(columns, reference, "target_column", notes)
        if len(found) > 1:
            raise InvalidInputError("target_column", "There can be only one target. Give one column.")
        return found[0]
    inputs = set(taken)
    target, reason = _guess_target([column for column in columns if column not in inputs] or columns)
    notes.append(f"Took {target} as the target, {reason}.")
    return target


def _guess_target(columns: Sequence[Column]) -> tuple[Column, str]:
    by_key = {name_key(column.name): column for column in columns}
    for key in TARGET_NAMES:
        # Beside an x, y is a coordinate.
        if key in by_key and not (key == "y" and "x" in by_key):
            return by_key[key], "going by its name"
    usable = [column for column in columns if _may_be_target(column)] or columns
    first, last = usable[0], usable[-1]
    # A first column of small whole numbers is too common to count, except in wide files such as MNIST.
    may_lead = first.kind == "text" or (first.is_unnamed and len(usable) > 10)
    if may_lead and looks_like_classes(first) and not looks_like_classes(last) and last.holds_numbers:
        return first, "since it looks like classes and the last column does not"
    return last, "as the last column that could be one"


def _may_be_target(column: Column) -> bool:
    if name_key(column.name).removesuffix("s") in ("remark", "note", "comment"):
        return False
    if column.kind == "text" and not column.holds_amounts:  # Not names, which differ in every row.
        return len(column.values) < 10 or column.distinct < 0.9 * column.word_count
    return column.kind in ("number", "constant", "text")


def looks_like_classes(column: Column) -> bool:
    if column.distinct == 2:
        return True
    if not column.holds_numbers:
        return 2 <= column.distinct < column.word_count
    return column.is_whole and 2 <= column.distinct <= min(_FEW_CLASSES, len(column.values) * 2 // 3)


def named_inputs(columns: Sequence[Column], references: Sequence[str], notes: list[str]) -> list[Column]:
    chosen: dict[Column, None] = {}
    for reference in references:
        for column in find_columns(columns, reference, "input_columns", notes):
            if column in chosen:
                raise InvalidInputError("input_columns", f"This names {column} twice. Name each column once.")
            chosen[column] = None
    return list(chosen)


def default_inputs(columns: Sequence[Column], target: Column, notes: list[str]) -> list[Column]:
    others = [column for column in columns if column is not target]
    inputs = [column for column in others if column.kind == "number"]
    # With nothing else to learn from, 1, 2, 3, … is the x of a line to fit.
    inputs = inputs or [column for column in others if column.kind == "id"][:1]
    used = set(inputs)
    for kind, reason in WHY_LEFT_OUT.items():
        left = [column for column in others if column.kind == kind and column not in used]
        if left:
            names = listed([column.short_name for column in left])
            notes.append(f"Left {counted(len(left), 'column')} out of the inputs ({reason}): {names}.")
    pixels = [column for column in others if column.kind in ("number", "constant")]
    side = math.isqrt(len(pixels))
    if len(inputs) < len(pixels) == side * side >= _SMALLEST_PICTURE:
        notes.append(
            f"If the rows are {side} × {side} pictures, drawing them takes the constant columns too: "
            f"set input_columns to {pixels[0].number}-{pixels[-1].number}."
        )
    return inputs

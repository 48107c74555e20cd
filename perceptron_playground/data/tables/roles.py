"""Choose the target and the inputs among the columns."""

import math
import re
from collections.abc import Sequence

from perceptron_playground.data.tables.categories import holds_categories
from perceptron_playground.data.tables.columns import Column, Kind
from perceptron_playground.data.tables.header import TARGET_NAMES, name_key
from perceptron_playground.data.tables.messages import Note, refusal
from perceptron_playground.limits import Limits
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
            note = "Took column numbers as positions from 1, not as the names in the header."
            if named and named[0].number != first and note not in notes:
                notes.append(note)
            return list(columns[first - 1 : last])
    if len(named) != 1:
        names = listed([quoted(column.name) for column in columns])
        remedy = f"Give a number from 1 to {len(columns)}, or one of {names}."
        raise refusal(field, "no_such_column", f"There is no column {quoted(reference)}.", remedy)
    return named


def named_target(columns: Sequence[Column], reference: str, notes: list[str]) -> Column:
    found = find_columns(columns, reference, "target_column", notes)
    if len(found) > 1:
        raise refusal("target_column", "several_targets", "There can be only one target.", "Give one column.")
    return found[0]


def target_by_name(columns: Sequence[Column]) -> Column | None:
    by_key = {name_key(column.name): column for column in columns}
    if "x" in by_key:  # Beside an x, y is a coordinate.
        by_key.pop("y", None)
    return next((by_key[key] for key in TARGET_NAMES if key in by_key), None)


def guess_target(columns: Sequence[Column]) -> tuple[Column, str]:
    """The column, and the reason for taking it."""
    if named := target_by_name(columns):
        return named, "going by its name"
    usable = [column for column in columns if may_be_target(column)] or columns
    first, last = usable[0], usable[-1]
    # A first column of small whole numbers is too common to count, except in wide files such as MNIST.
    may_lead = first.kind == "text" or (first.is_unnamed and len(usable) > 10)
    if may_lead and looks_like_classes(first) and not looks_like_classes(last) and last.holds_numbers:
        return first, "since it looks like classes and the last column does not"
    return last, "as the last column that could be one"


def may_be_target(column: Column) -> bool:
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
                raise refusal(
                    "input_columns",
                    "repeated_column",
                    f"This names {column} twice.",
                    "Name each column once.",
                )
            chosen[column] = None
    return list(chosen)


def default_inputs(
    columns: Sequence[Column], target: Column, limits: Limits, notes: list[str]
) -> list[Column]:
    others = [column for column in columns if column is not target and not column.in_labels]
    texts = [column for column in others if column.kind == "text"]
    codable = [column for column in texts if column.holds_amounts or holds_categories(column, limits.classes)]
    # With nothing else to learn from, 1, 2, 3, … is the x of a line to fit.
    count = [column for column in others if column.kind == "id"][:1]
    is_line = bool(count) and not count[0].has_id_name and not looks_like_classes(target)
    inputs = [column for column in others if column.kind == "number"] or (
        count if is_line else codable or count
    )
    used = set(inputs)
    for kind, reason in WHY_LEFT_OUT.items():
        left = [column for column in others if column.kind == kind and column not in used]
        if left:
            names = listed([column.short_name for column in left])
            notes.append(f"Left {counted(len(left), 'column')} out of the inputs ({reason}): {names}.")
    if spare := [column for column in codable if column not in used]:
        finding = f"Words and amounts can be inputs too: {listed([column.short_name for column in spare])}."
        remedy = "Tick them in the Open dialog, or list them in input_columns."
        notes.append(Note.of("codable_columns", finding, remedy, columns=[column.number for column in spare]))
    pixels = [column for column in others if column.kind in ("number", "constant")]
    side = math.isqrt(len(pixels))
    if len(inputs) < len(pixels) == side * side >= _SMALLEST_PICTURE:
        finding = f"If the rows are {side} × {side} pictures, drawing them takes the constant columns too:"
        span = f"{pixels[0].number}-{pixels[-1].number}"
        notes.append(Note.of("picture_columns", finding, f"set input_columns to {span}.", range=span))
    return inputs

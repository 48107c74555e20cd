"""How columns of words and amounts become inputs. A dataset keeps this, to read new rows in the same way."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.errors import InvalidInputError
from perceptron_playground.text import listed, quoted, tidy_text


class ColumnCoding(TypedDict):
    """A column of a table that did not hold plain numbers. Its inputs begin at `first_input`, from 0.

    Two `words` make one input, which is 0 for the first and 1 for the second. Any other count makes an
    input for each word, which is 1 in that word's rows. A column of amounts has no words, but a `unit`
    such as % or $ that is left off.
    """

    column: str
    first_input: int
    words: list[str]
    unit: str


def coded_names(coding: ColumnCoding) -> list[str]:
    name, words = coding["column"], coding["words"]
    return [name] if len(words) in (0, 2) else [f"{name}={word}" for word in words]


def describe_coding(coding: ColumnCoding) -> str:
    name, words = quoted(coding["column"]), coding["words"]
    if not words:
        return f"Read {name} as numbers, without the sign {quoted(coding['unit'])}."
    if len(words) == 2:
        return f"Coded {name} as 0 for {quoted(words[0])} and 1 for {quoted(words[1])}."
    names = listed([quoted(name) for name in coded_names(coding)])
    return f"Coded {name} as an input for each word, which is 1 in that word's rows and else 0: {names}."


def table_columns(names: Sequence[str], codings: Sequence[ColumnCoding]) -> list[ColumnCoding]:
    """The columns that the inputs came from, in order. One of plain numbers has no words and no unit."""
    starts = {coding["first_input"]: coding for coding in codings}
    columns: list[ColumnCoding] = []
    at = 0
    while at < len(names):
        columns.append(starts.pop(at, {"column": names[at], "first_input": at, "words": [], "unit": ""}))
        at += len(coded_names(columns[-1]))
    if starts or at > len(names):
        raise InvalidInputError("coding", "The coding does not fit the inputs. Leave it out.", "bad_coding")
    return columns


def code_rows(rows: Any, names: Sequence[str], codings: Sequence[ColumnCoding]) -> Any:
    """Rows as the table had them become rows of inputs. Rows that are inputs already stay as they are."""
    if not codings:
        return rows
    columns = table_columns(names, codings)
    rows = np.asarray(rows).tolist() if hasattr(rows, "__array__") else rows
    return [_code_row(row, number, columns, len(names)) for number, row in enumerate(rows)]


def _code_row(row: Any, number: int, columns: Sequence[ColumnCoding], width: int) -> Any:
    if not isinstance(row, list | tuple | np.ndarray) or len(row) == width != len(columns):
        return row
    if len(row) != len(columns):
        names = listed([quoted(coding["column"]) for coding in columns])
        raise InvalidInputError(
            "inputs",
            f"Row {number} has {len(row)} values. Give one for each of the table's columns: {names}.",
            "row_length",
            row=number,
            length=len(row),
            expected=len(columns),
        )
    return [x for cell, coding in zip(row, columns, strict=True) for x in _code_cell(cell, number, coding)]


def _code_cell(cell: Any, number: int, coding: ColumnCoding) -> list[Any]:
    words = coding["words"]
    if not isinstance(cell, str) and len(words) in (0, 2):
        return [cell]
    text = tidy_text(cell) if isinstance(cell, str) else str(cell).removesuffix(".0")
    if not words:
        return [text.replace(coding["unit"], "").strip()]
    found = [word == text for word in words]
    if not any(found):
        found = [word.casefold() == text.casefold() for word in words]
    if sum(found) != 1:
        raise InvalidInputError(
            "inputs",
            f"Row {number} has {quoted(text)} for {quoted(coding['column'])}, a word that the table did not "
            f"have. Use one of {listed([quoted(word) for word in words])}.",
            "unknown_word",
            row=number,
            column=coding["column"],
            words=words,
        )
    return found[1:] if len(words) == 2 else found

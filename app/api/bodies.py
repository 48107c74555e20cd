"""Reading JSON bodies, so that a large one neither stalls other requests nor exhausts the memory.

The parser holds the interpreter's lock for as long as it runs, and Python lists take five times the room
of an array. So the table of a large body is cut out and parsed a slice at a time, into an array.
"""

import re
import secrets
from collections.abc import Iterator
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from app.api.budget import Budget
from app.api.schemas import Matrix
from app.core.arrays import Floats
from app.core.errors import InvalidInputError
from app.core.limits import Limits

SLICE_BYTES = 250_000
# Room in a body for what does not grow with the rows: names, classes, settings and weights.
SPARE_VALUES = 2_000_000
SPARE_CONTAINERS = 10_000
MAX_FIELDS = 1000

_TABLE_START = re.compile(rb'"inputs"\s*:\s*\[\s*(?=\[)')
_ROW_END = re.compile(rb"\]\s*[,\]]")
_TABLE_END = re.compile(rb"\]\s*\]")
_ROWS = TypeAdapter[list[list[float]]](Matrix)


def parse(body: bytes | bytearray) -> Any:
    try:
        return from_json(body)
    except ValueError as error:
        problem = str(error).replace("recursion limit exceeded", "it is nested past the limit of 200 levels")
        raise InvalidInputError("body", f"The body cannot be read as JSON: {problem}.") from None


def parse_large(body: bytes | bytearray, limits: Limits, budget: Budget) -> Any:
    """As `parse`, but the `inputs` of the body or of its `dataset` come as an array."""
    if not (found := _TABLE_START.search(body)):
        return _parse_bounded(body, limits)
    table, end = _read_table(body, found.end(), limits, budget)
    marker = secrets.token_hex()
    content = _parse_bounded(body[: found.start()] + f'"inputs":"{marker}"'.encode() + body[end:], limits)
    for holder in (content, content.get("dataset")) if isinstance(content, dict) else ():
        if isinstance(holder, dict) and holder.get("inputs") == marker:
            holder["inputs"] = table
            return content
    return _parse_bounded(body, limits)


def _parse_bounded(body: bytes | bytearray, limits: Limits) -> Any:
    """Parsed, a body takes many times its size, so one with more parts than any route takes is refused."""
    if (
        body.count(b",") > 2 * limits.rows + SPARE_VALUES
        or body.count(b"[") + body.count(b"{") > limits.rows + SPARE_CONTAINERS
    ):
        raise InvalidInputError(
            "body",
            f"The body holds more values than the limit of {limits.rows:,} rows (PLAYGROUND_MAX_ROWS) "
            "allows. Send less.",
        )
    content = parse(body)
    _check_fields(content)
    return content


def _check_fields(content: object) -> None:
    """Each unknown field would become an error message of its own."""
    if isinstance(content, dict):
        if len(content) > MAX_FIELDS:
            raise InvalidInputError(
                "body", f"An object has more than the limit of {MAX_FIELDS:,} fields. Send fewer."
            )
        for value in content.values():
            _check_fields(value)


def _read_table(body: bytes | bytearray, start: int, limits: Limits, budget: Budget) -> tuple[Floats, int]:
    """The rows that begin at `start`, and the place after their closing bracket."""
    cells, count, width, end = bytearray(), 0, None, start
    for text, end in _slices(body, start):  # noqa: B007 - the last `end` is the result
        # All but its last row lie within SLICE_BYTES, so any further values belong to that row.
        limits.check_shape("inputs", 1, text.count(b",") - SLICE_BYTES)
        rows = _read_rows(text, count)
        width = len(rows[0]) if width is None else width
        for number, row in enumerate(rows, count):
            if len(row) != width:
                raise InvalidInputError(
                    "inputs",
                    f"Row {number} has {len(row)} values and row 0 has {width}. Make all rows equally long.",
                )
        count += len(rows)
        limits.check_shape("inputs", count, width)
        cells += np.array(rows, np.float64).tobytes()
        budget.insist("body", "Reading the body")
    return np.frombuffer(cells).reshape(count, width or 0), end


def _slices(body: bytes | bytearray, start: int) -> Iterator[tuple[bytes | bytearray, int]]:
    """Runs of whole rows, each with the place after the comma or bracket that follows it."""
    while True:
        cut = _ROW_END.search(body, start + SLICE_BYTES)
        last = _TABLE_END.search(body, start, cut.end() if cut else len(body))
        if not (end := last or cut):
            raise InvalidInputError("inputs", "The list of rows does not end. Close it with ]].")
        yield body[start : end.start() + 1], end.end()
        if last:
            return
        start = end.end()


def _read_rows(text: bytes | bytearray, first: int) -> list[list[float]]:
    try:
        return _ROWS.validate_python(from_json(b"[" + text + b"]"))
    except ValidationError as error:
        place = f"Row {first + int(error.errors()[0]['loc'][0])}"
    except ValueError:
        place = f"A row from number {first} on"
    raise InvalidInputError("inputs", f"{place} is not a list of finite numbers. Give each row as [1, 2.5].")

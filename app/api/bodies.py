"""Reading JSON bodies, so that a large one neither stalls other requests nor exhausts the memory.

The parser holds the interpreter's lock for as long as it runs, and Python lists take five times the room
of an array. So the table of a large body is cut out and parsed a slice at a time, into an array.
"""

import re
import secrets
import struct
from itertools import starmap
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from app.api.budget import Budget
from perceptron_playground.arrays import Floats
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.settings import Vector
from perceptron_playground.limits import Limits

SLICE_BYTES = 250_000
# Room in a body for what does not grow with the rows: names, classes, settings and weights.
SPARE_VALUES = 2_000_000
SPARE_CONTAINERS = 10_000
MAX_FIELDS = 1000

_TABLE_START = re.compile(rb'"inputs"\s*:\s*\[\s*(?=\[)')
_ROW_END = re.compile(rb"\]\s*[,\]]")
_TABLE_END = re.compile(rb"\]\s*\]")
_NUMERIC = b"0123456789+-.eE,[] \t\r\n"
_ROW = TypeAdapter[list[float]](Vector)
_NOT_A_ROW = "is not a list of finite numbers. Give each row as [1, 2.5]."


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
    cells, count, width, is_last = bytearray(), 0, 0, False
    while not is_last:
        text, start, is_last = _next_slice(body, start)
        # All but its last row lie within SLICE_BYTES, so any further values belong to that row.
        limits.check_shape("inputs", 1, text.count(b",") - SLICE_BYTES)
        rows = _parse_rows(text, count)
        width = width if count else len(rows[0])
        limits.check_shape("inputs", count + len(rows), width)
        cells += _pack_plain(text, rows, width) or _pack_checked(rows, count, width)
        count += len(rows)
        budget.insist("body", "Reading the body")
    return np.frombuffer(cells).reshape(count, width), start


def _next_slice(body: bytes | bytearray, start: int) -> tuple[bytes | bytearray, int, bool]:
    """Some whole rows, the place after the comma or bracket that follows them, and whether they end it."""
    cut = _ROW_END.search(body, start + SLICE_BYTES)
    last = _TABLE_END.search(body, start, cut.end() if cut else len(body))
    if not (end := last or cut):
        raise InvalidInputError("inputs", "The list of rows does not end. Close it with ]].")
    return body[start : end.start() + 1], end.end(), last is not None


def _parse_rows(text: bytes | bytearray, first: int) -> list[Any]:
    try:
        rows: list[Any] = from_json(b"[" + text + b"]")
    except ValueError:
        raise InvalidInputError("inputs", f"A row from number {first} on {_NOT_A_ROW}") from None
    return rows


def _pack_plain(text: bytes | bytearray, rows: list[Any], width: int) -> bytes | None:
    """Three times as quick as checking each value. None if anything may be amiss."""
    if text.translate(None, _NUMERIC):
        return None
    try:
        packed = b"".join(starmap(struct.Struct(f"{width}d").pack, rows))
    except (struct.error, TypeError):
        return None
    return packed if np.isfinite(np.frombuffer(packed)).all() else None


def _pack_checked(rows: list[Any], first: int, width: int) -> bytes:
    for number, row in enumerate(rows, first):
        try:
            _ROW.validate_python(row)
        except ValidationError:
            raise InvalidInputError("inputs", f"Row {number} {_NOT_A_ROW}") from None
        if len(row) != width:
            raise InvalidInputError(
                "inputs",
                f"Row {number} has {len(row)} values and row 0 has {width}. Make all rows equally long.",
            )
    return np.array(rows, np.float64).tobytes()

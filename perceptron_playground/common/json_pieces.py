"""JSON a piece at a time. The encoder holds the interpreter's lock, so one long call stalls every thread."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from pydantic import BaseModel
from pydantic_core import to_json

PIECE_VALUES = 100_000
# A list's first item stands for the others, but not in these or among arrays, which differ in size.
LAYERS = ("hidden", "initial_hidden")
_SCALARS = {int, float, str, bool, type(None)}


def encode(content: object) -> bytes:
    """An array becomes lists, and a figure that overflowed becomes null."""
    return to_json(content, inf_nan_mode="null", fallback=np.ndarray.tolist)


def count_values(content: Any, is_layers: bool = False) -> int:
    """An estimate."""
    if isinstance(content, dict):
        parts = (
            count_values(part, name in LAYERS) for name, part in content.items() if type(part) not in _SCALARS
        )
        return len(content) + sum(parts)
    if isinstance(content, list) and content:
        is_uneven = is_layers or isinstance(content[0], np.ndarray)
        return sum(map(count_values, content)) if is_uneven else len(content) * count_values(content[0])
    if isinstance(content, np.ndarray):
        return content.size
    return count_values(vars(content)) if isinstance(content, BaseModel) else 1


def json_pieces(content: Any, is_layers: bool = False) -> Iterator[bytes]:
    """Joined, they are what `encode` gives."""
    if count_values(content, is_layers) <= PIECE_VALUES:
        yield encode(content)
    elif isinstance(content, BaseModel):
        yield from json_pieces(content.model_dump())
    elif isinstance(content, dict):
        for n, (name, value) in enumerate(content.items()):
            yield (b"," if n else b"{") + encode(name) + b":"
            yield from json_pieces(value, name in LAYERS)
        yield b"}"
    else:
        yield b"["
        yield from _items(content, is_layers)
        yield b"]"


def _items(content: Any, is_layers: bool) -> Iterator[bytes]:
    if count_values(content, is_layers) <= PIECE_VALUES:
        yield encode(content)[1:-1]
    elif half := len(content) // 2:
        yield from _items(content[:half], is_layers)
        yield b","
        yield from _items(content[half:], is_layers)
    else:
        yield from json_pieces(content[0])

"""Weights that a program hands over as they are, with no text between."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from perceptron_playground.check.labels import read_label
from perceptron_playground.check.matrices import Block
from perceptron_playground.common.arguments import plain
from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import refusal


def _arrays(value: Any, name: str = "") -> Iterator[tuple[str, Floats]]:
    """Copies, in their order, of all that is in a module, a dictionary, a list or an array."""
    value = dict(value.named_parameters()) if hasattr(value, "named_parameters") else value
    match value:
        case Mapping():
            for key, item in value.items():
                yield from _arrays(item, str(key))
        case (str(key), item):  # as named_parameters() gives them
            yield from _arrays(item, key)
        case _ if (array := _array(value)) is not None:
            yield name, array
        case Iterable() if not isinstance(value, str) and getattr(value, "ndim", None) != 0:
            for item in value:
                yield from _arrays(item, name)
        case _:
            raise refusal("weights", "not_weights", kind=type(value).__name__)


def _array(value: Any) -> Floats | None:
    """A number, a vector or a matrix. A list of arrays is none, even if they are alike."""
    if value is None or (isinstance(value, list | tuple) and any(getattr(v, "ndim", 0) for v in value)):
        return None
    try:
        array = np.array(plain(value), np.float64, ndmin=2)
    except (TypeError, ValueError):
        return None
    return array if array.ndim == 2 and array.size else None


def flattened(value: Any) -> tuple[Floats, list[Block]]:
    if not (named := list(_arrays(value))):
        raise refusal("weights", "no_weights.given")
    blocks = [Block(read_label(name.split(".")[-1:])[0].role, *array.shape) for name, array in named]
    return np.concatenate([array for _, array in named], None), blocks

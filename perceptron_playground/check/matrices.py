"""The ways in which the arrays of one entry make a network. One unit is a network of one layer.

Programs order these numbers in many ways. There is a `Way` for each that the arrays' names and shapes allow.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, islice, pairwise, product
from typing import Literal, NamedTuple

import numpy as np

from perceptron_playground.check.schemas import Layout
from perceptron_playground.check.trace import Way
from perceptron_playground.common.arrays import Floats, Ints
from perceptron_playground.learning.layers import MAX_HIDDEN_LAYERS, Shapes

_ORDERS: tuple[Literal["C", "F"], ...] = ("C", "F")  # a row for each unit, or for each input
_MOST_NETWORKS, _MOST_BLOCKS, _MOST_HIDDEN = 12, 300, 4


class Block(NamedTuple):
    """One array of an entry."""

    role: str
    rows: int
    columns: int


class Sizes(NamedTuple):
    """What the data and the settings say of a network."""

    inputs: int
    outputs: Collection[int] = (1,)  # the units that a single layer may have
    tops: Collection[int] = ()  # and those that the output layer of a network may have
    hidden: tuple[int, ...] = ()  # tried besides the sizes that the numbers suggest
    units: int = 1  # of the playground's own output layer
    data: Floats | None = None  # the inputs, which a program may print too


def ways_of(blocks: Sequence[Block], sizes: Sizes) -> list[Way]:
    counts = [block.rows * block.columns for block in blocks]
    arrays = {count for count in counts if 1 < count < sum(counts)}
    if len(blocks) > _MOST_BLOCKS or len(arrays) > 2 * MAX_HIDDEN_LAYERS:
        return []
    # Two weights and a bias are also two layers of one unit with no bias, but few programs are that.
    is_layered = sizes.hidden or (len(blocks) > 1 and all(block.role == "weights" for block in blocks))
    found: dict[tuple[Shapes, bytes], Way] = {}
    most = MAX_HIDDEN_LAYERS + 1
    for biased in (range(most), range(0), range(1)):  # the layers with a bias: all, none or the first
        networks = _networks(sum(counts), sizes.inputs, sizes, arrays, biased, ())
        for shapes in sorted(islice(networks, 50 * _MOST_NETWORKS), key=len)[:_MOST_NETWORKS]:
            if len(shapes) <= most and (
                is_layered or len(biased) > 1 or shapes[0][0] > 1 or len(shapes) == 1
            ):
                for way in _arrangements(blocks, shapes, biased):
                    found.setdefault((shapes, way.places.tobytes()), way)
                    # An entry is read as a network with about the fewest layers that it can have.
                    most = min(most, max(len(shapes), len(sizes.hidden)) + 1)
    return [way for way in found.values() if len(way.shapes) <= most]


def _networks(
    left: int, width: int, sizes: Sizes, arrays: set[int], biased: range, above: Shapes
) -> Iterator[Shapes]:
    """The layers that have so many numbers left. `arrays` are the sizes of those that were printed."""
    columns, ends = width + (len(above) in biased), sizes.tops if above else sizes.outputs
    yield from ((*above, (units, width + 1)) for units in ends if units * columns == left)
    options = {count // each for count in arrays for each in (1, width, columns) if count % each == 0}
    options |= set(sizes.hidden[len(above) :][:1])
    if not above:  # a single hidden layer follows from the count alone
        options |= {(left - units * (1 in biased)) // (columns + units) for units in sizes.tops}
    for units in sorted(options) if len(above) < max(_MOST_HIDDEN, len(sizes.hidden)) else ():
        if 0 < units * columns < left:
            layers = (*above, (units, width + 1))
            yield from _networks(left - units * columns, units, sizes, arrays, biased, layers)


def _arrangements(blocks: Sequence[Block], shapes: Shapes, biased: range) -> Iterator[Way]:
    """The orders in which a program may print these layers, as far as the blocks agree with them."""
    bounds = [0, *accumulate(units * columns for units, columns in shapes)]
    ids = [np.arange(*span).reshape(shape) for span, shape in zip(pairwise(bounds), shapes, strict=True)]
    cells = [(np.full(s, k), *np.indices(s), w == w[:, -1:]) for k, w in enumerate(ids) for s in [w.shape]]
    facts = np.hstack([np.reshape(own, (4, -1)) for own in cells])
    orders: dict[bytes, tuple[Ints, Layout]] = {}
    for direction, order, is_first in product((1, -1), _ORDERS, (False, True)):
        layers = [(w[:, :-1], w[:, -1:] if k in biased else w[:, :0]) for k, w in enumerate(ids)][::direction]
        pairs = [pair[::-1] if is_first else pair for pair in layers]
        by_layer = [part for pair in pairs for part in pair]  # W1, b1, W2, b2
        by_kind = by_layer[::2] + by_layer[1::2]  # W1, W2, b1, b2
        for parts in (by_layer, by_kind, [np.hstack(pair) for pair in pairs]):
            printed = np.concatenate([part.ravel(order) for part in parts])
            orders.setdefault(printed.tobytes(), (printed, "bias_first" if is_first else "bias_last"))
    for printed, layout in orders.values():
        if _agrees(facts[:, printed], blocks):
            places = np.full(bounds[-1], -1)
            places[printed] = np.arange(len(printed))
            yield Way(places, shapes, layout if biased else None)


def _agrees(facts: Ints, blocks: Sequence[Block]) -> bool:
    """Whether each block is what its name and shape say: biases, a layer's matrix, or a part of one layer."""
    bounds = pairwise([0, *accumulate(block.rows * block.columns for block in blocks)])
    for block, (first, last) in zip(blocks, bounds, strict=True):
        layer, unit, column, is_bias = facts[:, first:last].reshape(4, block.rows, block.columns)
        if block.role in ("bias", "threshold"):
            fits: object = is_bias.all()
        elif block.rows > 1:
            is_table = any((side == side[:, :1]).all() for side in (unit, column))
            fits = is_table and (layer == layer[:, :1]).all() and (len(blocks) == 1 or np.ptp(layer) == 0)
        else:
            is_whole = not is_bias.any() or is_bias.sum() * (column.max() + 1) == block.columns
            fits = len(blocks) == 1 or is_bias.all() or (np.ptp(layer) == 0 and is_whole)
        if not fits:
            return False
    return True

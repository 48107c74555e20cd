"""States as bytes. This is a released format: a later version must still read what this one wrote.

Version 2 is `MAGIC`, a line of JSON, and little-endian float64. The JSON names each part with its size,
in the order of the numbers, which repeat for each state. Version 1 is bare numbers: a trail's stride,
then for each state the parts that `Parts` listed in release 1.0, which are its first ten.
"""

import json
from itertools import accumulate

import numpy as np

from perceptron_playground.common.arrays import Floats

VERSION = 2
# As a float64 this is no whole number, so it is neither a step nor a stride of version 1.
MAGIC = b"PP-STATE"


class Parts:
    """Names for the slices of a vector."""

    def __init__(self, **sizes: int) -> None:
        ends = accumulate(sizes.values())
        self.places = {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}
        self.sizes = {name: size for name, size in sizes.items() if size}
        self.size = sum(sizes.values())


def pack(vectors: Floats, parts: Parts, stride: int = 0) -> bytes:
    head = json.dumps({"version": VERSION, "stride": stride, "parts": parts.sizes}, separators=(",", ":"))
    return b"".join([MAGIC, head.encode(), b"\n", np.ascontiguousarray(vectors, "<f8").data])


def unpack(data: bytes, parts: Parts) -> tuple[int, Floats]:
    """The stride, and a row for each state, laid out as `parts` says whatever order they were stored in.

    The rows may be a view of `data`, which cannot be written.
    """
    if not data.startswith(MAGIC):
        numbers = np.frombuffer(data, "<f8").astype(np.float64)
        strides = len(numbers) % parts.size
        return int(numbers[:strides].sum()), numbers[strides:].reshape(-1, parts.size)
    end = data.index(b"\n")
    head = json.loads(data[len(MAGIC) : end])
    if head["version"] > VERSION:
        raise ValueError("This run was stored by a newer release. Upgrade Perceptron Playground to open it.")
    stored = Parts(**head["parts"])
    rows = np.frombuffer(data, "<f8", offset=end + 1).reshape(-1, stored.size)
    if list(stored.sizes.items()) == list(parts.sizes.items()):
        return head["stride"], rows
    return head["stride"], np.concatenate([rows[:, stored.places[name]] for name in parts.sizes], axis=1)

"""Random numbers that depend on a seed and a stream number alone, and on no library's version."""

import numpy as np

from perceptron_playground.arrays import Rows
from perceptron_playground.compiled.compiler import compiled, inlined

# Epoch e (from 0) uses stream e. These lie above any epoch.
SPLIT_STREAM = 2**32 - 1
START_STREAM = 2**32 - 2


@inlined
def _below(state: np.uint64, n: int) -> tuple[np.uint64, np.uint64]:
    """One step of SplitMix64: the next state, and its top 32 bits scaled to a whole number below n."""
    state += np.uint64(0x9E3779B97F4A7C15)
    z = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    z ^= z >> np.uint64(31)
    return state, ((z >> np.uint64(32)) * np.uint64(n)) >> np.uint64(32)


@inlined
def _start(seed: int, stream: int) -> np.uint64:
    return (np.uint64(seed) << np.uint64(32)) + np.uint64(stream)


@compiled
def shuffle(rows: Rows, seed: int, stream: int, out: Rows) -> None:
    """Fisher–Yates, from the last place down."""
    for n in range(len(rows)):
        out[n] = rows[n]
    state = _start(seed, stream)
    for n in range(len(rows) - 1, 0, -1):
        state, other = _below(state, n + 1)
        out[n], out[other] = out[other], out[n]


@compiled
def draw(rows: Rows, seed: int, stream: int, out: Rows) -> None:
    """Fill `out` from `rows`, with replacement."""
    state = _start(seed, stream)
    for n in range(len(out)):
        state, chosen = _below(state, len(rows))
        out[n] = rows[chosen]

"""What both training loops do at the end of an epoch."""

import math

from perceptron_playground.common.arrays import Floats
from perceptron_playground.compiled.compiler import inlined
from perceptron_playground.compiled.layout import (
    CONVERGED,
    COUNT,
    OUTCOME,
    RATE,
    STRIDE,
    UPDATES,
    UPDATES_BEFORE_EPOCH,
    WEIGHT_CHANGE,
    Checkpoints,
    KernelSettings,
    StateViews,
)


@inlined
def keep_weights(m: StateViews) -> None:
    for k in range(len(m.kept)):
        m.kept[k] = m.weights[k]


@inlined
def keep_state(m: StateViews, vectors: Floats, place: int) -> None:
    if place < len(vectors):
        for k in range(len(m.vector)):
            vectors[place, k] = m.vector[k]


@inlined
def distance_from_kept(m: StateViews) -> float:
    total = 0.0
    for k in range(len(m.kept)):
        change = m.weights[k] - m.kept[k]
        total += change * change
    return math.sqrt(total)


@inlined
def close_epoch(rule: KernelSettings, m: StateViews, c: Checkpoints, epochs: int, stops: bool) -> None:
    if stops:
        m.counters[OUTCOME] = CONVERGED
    elif epochs % rule.round_epochs == 0:
        m.counters[RATE] *= rule.decay_factor
    m.counters[UPDATES_BEFORE_EPOCH] = m.counters[UPDATES]
    if rule.stop == WEIGHT_CHANGE:
        keep_weights(m)
    _checkpoint(m, c, epochs)


@inlined
def _checkpoint(m: StateViews, c: Checkpoints, epochs: int) -> None:
    """As `Trail.offer`."""
    if epochs != c.marks[COUNT] * c.marks[STRIDE]:
        return
    if c.marks[COUNT] == len(c.vectors):
        c.marks[COUNT] //= 2
        c.marks[STRIDE] *= 2
        for n in range(c.marks[COUNT]):
            for k in range(len(m.vector)):
                c.vectors[n, k] = c.vectors[2 * n, k]
    keep_state(m, c.vectors, c.marks[COUNT])
    c.marks[COUNT] += 1

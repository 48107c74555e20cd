"""Which rows a step may have used: the next ones in the order of the data, or any."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

import numpy as np

from perceptron_playground.check.examples import Examples
from perceptron_playground.check.fit import Schedule
from perceptron_playground.common.arrays import Floats, Ints, Rows

BATCH_SIZES = (2, 3, 4, 5, 6, 8, 10, 16, 20, 25, 32, 50, 64, 100, 128)
_MOST_SUBSETS = 5000


class Plan(NamedTuple):
    size: int
    mean: bool
    schedule: Schedule


class Plans:
    """Ways in which the rows of all steps are known. `shares` are [plan][step][row], for some steps."""

    def __init__(self, plans: Sequence[Plan], examples: Examples, steps: Sequence[int]) -> None:
        self.plans, self.shares = plans, np.zeros((len(plans), len(steps), examples.count))
        for shares, (size, mean, schedule) in zip(self.shares, plans, strict=True):
            for own, step in zip(shares, steps, strict=True):
                rows = schedule.batch(examples, step, size)
                np.add.at(own, rows, 1 / len(rows) if mean else 1)


def in_given_order(count: int, first_size: int | None, changes: int, has_start: bool) -> list[Plan]:
    """A mean differs from a sum by more than the rate only if the last batch is smaller."""
    sizes = dict.fromkeys([first_size or count, count, 1, *(size for size in BATCH_SIZES if size < count)])
    return [
        Plan(size, mean, Schedule([1] * changes, "step", first))
        for size in sizes
        for first in ((0,) if has_start or size == count else (0, 1))
        for mean in ((False, True) if count % size else (False,))
    ]


def subset_sizes(count: int) -> list[int]:
    return [size for size in BATCH_SIZES[:4] if size < count and comb(count, size) <= _MOST_SUBSETS]


@lru_cache(maxsize=8)
def subsets(count: int, size: int) -> Floats:
    """Every batch, as [batch][row]. An epoch's smaller last one is there twice: summed, and averaged."""

    def of(size: int) -> Floats:
        return np.asarray(np.eye(count)[np.array(list(combinations(range(count), size)))].sum(axis=1))

    last = count % size
    return np.vstack([of(size), of(last), of(last) * size / last]) if last else of(size)


def twins(picks: Ints, count: int, size: int) -> list[Ints]:
    """If some `subsets` are all last batches, they fit as well summed as averaged, at another rate."""
    full, last = comb(count, size), comb(count, count % size)
    return [picks, full + (picks - full + last) % (2 * last)] if picks.min() >= full else [picks]


def rows_of(picks: Iterable[Any], count: int, size: int) -> list[Rows]:
    """The rows of some `subsets`."""
    rows = [[pick] if size == 1 else np.flatnonzero(subsets(count, size)[pick]) for pick in picks]
    return [np.array(own, np.uint32) for own in rows]


def found_order(rows: list[Rows], count: int, size: int) -> Schedule:
    """The first entry may follow the first step, which shifts the ends of the epochs."""
    steps = -(-count // size)
    ways = [[rows[k : k + steps] for k in range(first, len(rows), steps)] for first in (0, steps - 1)]
    is_even = any(all(np.bincount(np.concatenate(epoch)).max() == 1 for epoch in way) for way in ways)
    surprise = len(rows) * np.log(float(comb(count, size))) / (1 + is_even)
    return Schedule([1] * len(rows), "step", 0, "shuffled" if is_even else "random", rows, surprise)

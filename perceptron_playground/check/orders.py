"""Which rows were presented between the entries: the next ones in the order of the data, or any."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import Literal, NamedTuple

import numpy as np

from perceptron_playground.check.examples import NUMBERS, Examples
from perceptron_playground.check.schemas import After
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Flags, Floats, Rows
from perceptron_playground.common.lazy import cached_property

BATCH_SIZES = (2, 3, 4, 5, 6, 8, 10, 16, 20, 25, 32, 50, 64, 100, 128)
_MOST_BATCHES = 5000
_UNEVEN = math.log(400)  # the surprise of an order that does not present each row once an epoch


@dataclass(frozen=True, eq=False)
class Schedule:
    """What `gaps` and `rows` do not say yet is found from the trace.

    `surprise` is −ln of the chance that an order of this kind gives just these entries. It keeps a free
    order, which can excuse much, from counting as much as the order of the data.
    """

    after: After = "step"
    order: Literal["given", "shuffled", "random"] = "given"
    first_step: int = 0  # steps taken before the first entry
    epochs: int = 1  # the most that the first gap may have
    gaps: Sequence[int] = ()  # the steps from each entry to the next
    rows: Sequence[Rows] = ()  # each step's, unless the order is the given one
    surprise: float = 0
    skips: bool = False  # some rows never come, and not by chance

    def batch(self, examples: Examples, step: int, size: int) -> Rows:
        """The rows of a step, from 0."""
        own = step - self.first_step
        return self.rows[own] if own < len(self.rows) else examples.batch(step, size)

    def of_rows(self, rows: Sequence[Rows], made: Flags, surprise: float) -> "Schedule":
        """`made` says, as [change][row], which others would have done as well as the rows that were found.

        An unprinted start shifts the ends of the epochs.
        """
        count, sizes, every = made.shape[1], list(map(len, rows)), np.concatenate(rows)
        epochs = (np.repeat((np.arange(len(rows)) + k) // -(-count // max(sizes)), sizes) for k in (0, 1))
        if self.after == "update" or any(np.bincount(count * own + every).max() == 1 for own in epochs):
            return replace(self, order="shuffled", rows=rows, surprise=surprise, skips=False)
        # The chance that a random order keeps to so few rows, in all or in the end, or goes round them.
        used = [(int(made[k:].any(axis=0).sum()), sum(sizes[k:])) for k in (0, len(made) // 2)]
        chances = [math.log(math.comb(count, n)) + draws * math.log(n / count) for n, draws in used]
        if (cycle := used[0][0]) < count and (every[cycle:] == every[:-cycle]).all():
            chances.append((cycle - len(every)) * math.log(count))
        return replace(self, order="random", rows=rows, surprise=surprise + _UNEVEN, skips=min(chances) < -7)


class Plan(NamedTuple):
    size: int
    mean: bool
    schedule: Schedule

    @classmethod
    def both(cls, size: int, count: int, schedule: Schedule) -> list["Plan"]:
        """A mean differs from a sum by more than the rate only if the last batch is smaller."""
        return [cls(size, mean, schedule) for mean in {False, count % size > 0}]


class Way:
    """How single steps may take their rows: by plans that say which, or by one plan that draws any."""

    def __init__(self, examples: Examples, plans: Sequence[Plan]) -> None:
        self.examples, self.plans, self.shares = examples, plans, lru_cache(4)(self._shares)
        is_drawn = plans[0].schedule.order != "given" and not plans[0].schedule.rows
        self.size = plans[0].size if is_drawn else 1
        self.choices = math.comb(examples.count, self.size) if is_drawn else 1

    @classmethod
    def given(cls, examples: Examples, first_size: int | None, numbers: int) -> "Way":
        """In the order of the data. The first entry may follow the first step."""
        count = examples.count
        sizes = dict.fromkeys([first_size or count, count, 1, *(n for n in BATCH_SIZES if n < count)])
        firsts = ((size, Schedule(first_step=k)) for size in sizes for k in range(1 + (size < count)))
        plans = [plan for size, schedule in firsts for plan in Plan.both(size, count, schedule)]
        return cls(examples, plans[: max(5, NUMBERS // (5 * count * numbers))])

    @classmethod
    def drawn(cls, examples: Examples) -> list["Way"]:
        """One row, and then the sizes of which all batches can be tried."""
        count, schedule = examples.count, Schedule(order="shuffled")
        sizes = [1, *(n for n in BATCH_SIZES[:4] if n < count and math.comb(count, n) <= _MOST_BATCHES)]
        return [cls(examples, [plan]) for size in sizes for plan in Plan.both(size, count, schedule)]

    def is_quick(self, trace: Trace) -> bool:
        return self.choices * len(trace.parts) < (20_000 if self.size == 1 else 2500)

    def _shares(self, steps: tuple[int, ...]) -> Floats:
        """Of each row in some steps, as [plan][step][row]."""
        shares = np.zeros((len(self.plans), len(steps), self.examples.count))
        for (k, (size, mean, plan)), (place, step) in product(enumerate(self.plans), enumerate(steps)):
            rows = plan.batch(self.examples, plan.first_step + step, size)
            np.add.at(shares[k, place], rows, 1 / len(rows) if mean else 1)
        return shares

    @cached_property
    def batches(self) -> Floats | None:
        """The same for every batch that can be drawn, as [batch][row]."""
        count, mean = self.examples.count, self.plans[0].mean
        tables = draws(count, self.size, "step") if self.size > 1 else ()
        shares = [np.eye(count)[rows].sum(axis=1) / rows.shape[1] ** mean for rows in tables]
        return np.vstack(shares) if shares else None


@lru_cache(maxsize=8)
def draws(count: int, size: int, after: After) -> list[Rows]:
    """Tables of [choice][row]: the orders of an epoch, or else the full batches and the smaller last ones."""
    if after != "epoch":
        sizes = dict.fromkeys([size, count % size or size])
        return [np.array(list(combinations(range(count), own)), np.uint32) for own in sizes]
    random = np.random.default_rng(0)
    every = permutations(range(count)) if count <= 5 else (random.permutation(count) for _ in range(120))
    return [np.array(list(every), np.uint32)]


def evenly(made: Flags, first: int) -> list[Rows]:
    """One of the rows that can have made each change, and within an epoch each row once if that can be."""
    changes, count = made.shape
    epochs, rows = (np.arange(changes) + first) // count, np.zeros((changes, 1), np.uint32)
    urgency = np.array([1 / (1 + made[epochs == k].sum(axis=0)) for k in range(epochs[-1] + 1)])
    for k in np.argsort(made.sum(axis=1), kind="stable"):
        rows[k] = (made[k] * (1 + urgency[epochs[k]])).argmax()
        urgency[epochs[k], rows[k]] = 0
    return list(rows)

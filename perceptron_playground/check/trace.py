"""A trace: the weights that someone's program printed, one entry after another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

import numpy as np

from perceptron_playground.check.schemas import Layout
from perceptron_playground.common.arrays import Flags, Floats, Ints
from perceptron_playground.common.errors import refusal
from perceptron_playground.common.lazy import cached_property
from perceptron_playground.learning.layers import Shapes

MAX_ENTRIES = 10_000
MAX_NUMBERS = 100_000

# Of an entry's largest number: what rounding does to a step, in each kind of float.
DOUBLE_NOISE = 1e-12
SINGLE_NOISE = 1e-7


class Way(NamedTuple):
    """One way to read the numbers of an entry as a network."""

    places: Ints  # each weight's position in the entry, or −1
    shapes: Shapes
    layout: Layout | None


def arranged(table: Floats, places: Ints) -> Floats:
    """The entries' numbers in the engine's order. A weight that is not printed counts as 0."""
    return np.asarray(np.insert(table, table.shape[1], 0, axis=1)[np.arange(len(table))[:, None], places])


@dataclass(frozen=True, eq=False)
class Trace:
    """The tables are [entry][number], with the numbers in the engine's order."""

    values: Floats
    rounding: Floats  # how far printing has probably moved each number
    widest: Floats  # the same, if short numbers were rounded or the lines differ in their format
    entries: Ints  # each one's number in the text, or −1 for a start that was assumed
    lines: Sequence[int] | None = None  # by that number
    start: Literal["named", "assumed"] | None = None  # if the first entry is the start
    is_short: bool = False  # numbers such as 0.1, which need not have been rounded at all
    noise: float = DOUBLE_NOISE
    result: Floats | None = None  # an entry labelled as the final weights
    layout: Layout | None = "bias_last"  # None if no bias was printed
    shapes: Shapes = ()
    unprinted: tuple[int, ...] = ()

    @classmethod
    def exact(cls, values: Floats, way: Way) -> "Trace":
        none, unprinted = np.zeros_like(values), tuple(np.flatnonzero(way.places < 0).tolist())
        trace = cls(values, none, none, np.arange(len(values)), noise=noise_of(values, none))
        return replace(trace, layout=way.layout, shapes=way.shapes, unprinted=unprinted)

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, part: slice | Flags) -> "Trace":
        tables = {name: getattr(self, name)[part] for name in ("values", "rounding", "widest", "entries")}
        return replace(self, **tables)

    @property
    def has_thresholds(self) -> bool:
        return "threshold" in str(self.layout)

    def mirrored(self) -> "Trace":
        """The same text if its biases are thresholds, or the reverse."""
        if self.layout is None:
            return self
        signs = np.where(self.is_bias, -1.0, 1.0)
        layouts = get_args(Layout)
        layout = layouts[layouts.index(self.layout) - 2]
        result = None if self.result is None else self.result * signs
        return replace(self, values=self.values * signs + 0.0, layout=layout, result=result)

    def starting_from(self, start: Floats) -> "Trace":
        """With the start that a program is assumed to have, but did not print."""
        return replace(
            self,
            values=np.vstack([start, self.values]),
            rounding=np.vstack([0 * start, self.rounding]),
            widest=np.vstack([0 * start, self.widest]),
            entries=np.append(-1, self.entries),
            start="assumed",
        )

    def with_starts(self, start: Floats | None) -> list["Trace"]:
        """An entry that is not called the start may be it, or follow the usual one, or follow any other."""
        if start is None or self.start:
            return [self]
        if not self.begins_at(start):
            return [self.starting_from(start), self]
        own = replace(self, values=np.where(self.printed, self.values, start), start="assumed")
        return [own, self.starting_from(start)]

    def begins_at(self, start: Floats | None) -> bool:
        misses = np.inf if start is None else np.abs(self.values[0] - start)
        return bool((misses <= self.tolerances[0])[self.printed].all())

    def line_of(self, entry: int) -> int | None:
        return self.lines[self.entries[entry]] if self.lines else None

    @cached_property
    def tolerances(self) -> Floats:
        """A number that has cancelled to nothing keeps the noise of those before it."""
        sizes = np.abs(self.values).max(axis=1, keepdims=True)
        floor = 1e-2 * np.maximum.accumulate(np.maximum(sizes, sizes[:8].max() or 1))
        result: Floats = self.rounding + self.noise * np.maximum(sizes, floor)
        return result

    @cached_property
    def parts(self) -> Ints:
        """For each number: 0 in the first layer's weights, 1 in its biases, 2 in the next weights…"""
        rows = [
            np.tile([2 * k] * (size - 1) + [2 * k + 1], units) for k, (units, size) in enumerate(self.shapes)
        ]
        return np.concatenate(rows)

    @cached_property
    def is_bias(self) -> Flags:
        flags: Flags = self.parts % 2 == 1
        return flags

    @cached_property
    def printed(self) -> Flags:
        return ~np.isin(np.arange(len(self.parts)), self.unprinted)

    @cached_property
    def is_binary(self) -> bool:
        """Whether its numbers are halves, quarters and the like, on which floats make no rounding errors."""
        return not (self.rounding.max() > 1e-6 or (self.values * 64 % 1).any())

    @cached_property
    def clarity(self) -> float:
        """How many times their rounding the numbers move."""
        return float(np.ptp(self.values, axis=0).max() / np.median(self.tolerances[:, self.printed]))

    def is_stepwise(self, rows: int) -> bool:
        """Whether a perceptron could have printed this: its bias moves by round amounts, or always as far."""
        changes = np.abs(np.diff(self.values[:12], axis=0))[:, self.parts == self.parts[-1]]
        slack, unit = 4 * self.tolerances[:12].max(), changes.max() / 2 or 1
        is_round = np.abs(changes * rows - (changes * rows).round(5)).max() <= slack * rows
        is_even = len(changes) > 2 and np.abs(changes - (changes / unit).round() * unit).max() <= slack
        return bool(is_round or is_even)

    @property
    def is_jerky(self) -> bool:
        """Steps on other rows differ from each other. Steps on all rows, and whole epochs, do not."""
        changes = np.diff(self.values[:9], axis=0)
        bends, lengths = np.abs(np.diff(changes, 2, axis=0)).sum(axis=0), np.abs(changes[2:]).sum(axis=0)
        return bool((bends >= 0.03 * lengths).mean() > 0.4)

    @cached_property
    def moves(self) -> Flags:
        """For each entry but the first, whether it differs from the one before."""
        gaps = np.abs(np.diff(self.values, axis=0))
        return np.asarray((gaps > self.tolerances[1:])[:, self.printed].any(axis=1))


def noise_of(values: Floats, rounding: Floats) -> float:
    """The program may work in single precision if every number could be such a float."""
    with np.errstate(all="ignore"):
        is_double = np.abs(values.astype(np.float32) - values) > 1.01 * rounding
    return DOUBLE_NOISE if is_double.any() else SINGLE_NOISE


def with_mirrors(traces: Sequence[Trace], layout: Layout | None) -> list[Trace]:
    """Whatever its name, a program's bias may be a threshold, or the reverse. This layout comes first."""
    distinct: dict[tuple[object, ...], Trace] = {}
    every = [*traces, *(trace.mirrored() for trace in traces)]
    for trace in sorted(every, key=lambda trace: layout not in (None, trace.layout)):
        distinct.setdefault((trace.shapes, trace.unprinted, (trace.values + 0.0).tobytes()), trace)
    return list(distinct.values())


def check_size(field: str, entries: int, numbers: int) -> None:
    if not entries:
        raise refusal(field, "no_weights")
    if entries > MAX_ENTRIES or numbers > MAX_NUMBERS:
        raise refusal(field, "trace_too_long", entries=MAX_ENTRIES, numbers=MAX_NUMBERS)

"""Entries that are one step apart: from the student's own weights, does a rule give their next ones?

A change is fitted by least squares as ΔW = γ·P − λ·W + μ·(the change before), where P is a program's pull.
`screen` does that for many programs at once on a few changes, to rule most of them out. `fits` does it for
one program on all changes. With a `mask`, only some of the numbers must fit.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import comb
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from perceptron_playground.check.examples import NUMBERS
from perceptron_playground.check.fit import FAR, Fit, Schedule
from perceptron_playground.check.least_squares import ALL_TERMS, Changes, least_squares
from perceptron_playground.check.program import Program, pull
from perceptron_playground.check.requirements import Requirements
from perceptron_playground.check.rows import Plan, Plans, found_order, in_given_order, rows_of, subsets, twins
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Flags, Floats, Ints, Rows

# The rows of a step: as in the data, solved for, any so many of them, or those of a fit.
Way = Literal["given", "solved"] | int | Fit

_SAMPLE, _HEAD, _PROBES = 5, 48, 6
# Which terms a guess leaves free, and values to try for all. Few numbers can tell only few terms.
_MOMENTA = np.outer([0, 0.5, 0.8, 0.9, 1], [1, 0, 0, 0])
_GUESSES = [([], _MOMENTA), ([1], _MOMENTA), ([0], _MOMENTA[:1])]
_FREE_GUESSES = [([], _MOMENTA[:1]), ([0, 1, 2], _MOMENTA[:1])]


class Lead(NamedTuple):
    """A program as the screen saw it. In a free order, `how` are its choices of rows for the sample."""

    score: float
    passes: bool
    steps: "Steps"
    program: Program
    how: Any


class Steps:
    smooth = True

    def __init__(self, trace: Trace, wanted: Requirements) -> None:
        self.trace, self.examples, self.wanted = trace, wanted.examples, wanted
        self.changes, self.count = Changes(trace), wanted.examples.count
        self.sample = self._sample()
        size = len(self.sample) * self.count * len(trace.parts)
        plans = in_given_order(self.count, wanted.batch_size, len(trace) - 1, bool(trace.start))
        self.given = Plans(plans[: max(3, NUMBERS // size)], self.examples, self.sample.tolist())
        self.sampled = lru_cache(NUMBERS // size)(lambda p, plans: self.pulls(p, self.sample, plans))
        self._choose(trace.printed)

    def programs(self, rare: bool | None, is_quick: bool = True) -> list[Program]:
        """The right ones to try. Of the rare ones, a slow search gets only those that standardise.

        It gets no hinge loss, whose batch would pass for an epoch of a perceptron.
        """
        own = self.wanted.programs(self.trace, self.smooth, rare)
        return [
            p
            for p in own
            if is_quick or (p.loss != "hinge" and (not rare or p.scaling in ("standard", "sample")))
        ]

    def part(self, mask: Flags) -> Self:
        own = copy(self)
        own._choose(mask)
        return own

    def _choose(self, mask: Flags) -> None:
        """Each change of the sample counts the same, however long it is."""
        changes, sample, self.mask = self.changes, self.sample, mask
        lengths = np.linalg.norm(changes.values[sample], axis=1, keepdims=True)
        self.scale = (lengths > 0) / (lengths + 1e-300)
        self.target = self.scaled(changes.values[sample])
        self.terms = self.scaled(np.array([changes.terms[name][sample] for name in ALL_TERMS]))
        self.allowed = float((self.scaled(6 * changes.rounding[sample]) ** 2).sum()) + 1e-12

    def moves(self, mask: Flags) -> int:
        """At how many changes any of these numbers moves."""
        return int((np.abs(self.changes.values) > self.changes.rounding)[:, mask].any(axis=1).sum())

    def scaled(self, vectors: Floats) -> Floats:
        return vectors[..., self.mask] * self.scale

    def _sample(self) -> Ints:
        """The clearest changes. Without the start, momentum leaves the first unexplained."""
        clarity = (np.abs(self.changes.values) / self.changes.rounding)[:_HEAD].max(axis=1)
        clarity[0] *= bool(self.trace.start) or len(clarity) < 3
        best = np.argsort(-clarity, kind="stable")[:_SAMPLE]
        return np.sort(best[clarity[best] >= min(1, clarity.max())])

    def pulls(self, program: Program, steps: Any, plans: Plans | None = None) -> Floats:
        """Those of each plan as [plan][step][number], or else of each row as [step][row][number]."""
        self.examples.keep_time()
        (x, t), w = self.examples.of(program, self.trace), self.trace.values
        shares = plans.shares if plans else None
        return pull(program, self.trace, w[:-1][steps], x, t, shares, each=not plans, after=w[1:][steps])

    def batched(self, each: Floats, size: int) -> Floats:
        """From the pull of each row, that of each batch that can be drawn."""
        return each[..., self.mask] if size == 1 else subsets(self.count, size) @ each[..., self.mask]

    def screen(self, programs: Sequence[Program], way: Way) -> Iterator[Lead]:
        plans = self.given if way == "given" else None
        if isinstance(way, Fit):
            plan = Plan(way.program.batch_size, way.program.mean, way.schedule)
            plans = Plans([plan], self.examples, self.sample.tolist())
        for part in self.examples.chunks(len(programs), len(self.sample) * self.count * len(self.mask)):
            own = programs[part]
            pulls = np.nan_to_num(np.array([self.sampled(p, plans) for p in own]))
            if plans:
                yield from self._planned(own, pulls, plans.plans)
            else:
                yield from self._drawn(own, pulls, way) if isinstance(way, int) else self._solved(own, pulls)

    def _planned(self, programs: Sequence[Program], pulls: Floats, plans: Sequence[Plan]) -> Iterator[Lead]:
        passes, scores = self.scored(pulls[..., self.mask], bool(programs[0].slip))
        for k, plan in np.argwhere(passes | (scores.argmin(axis=1)[:, None] == np.arange(len(plans)))):
            size, mean, schedule = plans[plan]
            own = replace(programs[k], batch_size=size, mean=mean)
            yield Lead(scores[k, plan], passes[k, plan], self, own, schedule)

    def scored(self, pulls: Floats, is_signed: bool) -> tuple[Flags, Floats]:
        """Whether some pulls, as [anything…][step][number], may fit, and a score from 0 to 1.

        A right program scores well at a negative rate too, since it is then close to one with a slip.
        """
        plain, target = (pulls * self.scale).reshape(*pulls.shape[:-2], -1), self.target.ravel()
        terms, shares = self.terms.reshape(len(self.terms), -1), []
        for used in terms[:0], terms[: len(terms) * self.smooth]:
            inverse = np.linalg.pinv(used)
            own, goal = (vectors - vectors @ inverse @ used for vectors in (plain, target))
            rates = own @ goal / (_squares(own) + 1e-300)
            rates = np.maximum(rates, 0) if is_signed else rates
            remainders = np.fmin(_squares(goal - rates[..., None] * own), goal @ goal)
            # The change before explains much of a change with momentum, so what is left of it counts.
            shares.append(remainders / (goal @ goal + self.allowed))
        return remainders <= self.allowed, np.minimum(*shares) + 1e-3 * np.maximum(*shares)

    def _drawn(self, programs: Sequence[Program], each: Floats, size: int) -> Iterator[Lead]:
        """One change suggests γ, μ and λ. Under each suggestion, every change picks its nearest batch."""
        choices = each.shape[2] if size == 1 else len(subsets(self.count, size))
        parts = self.examples.chunks(len(programs), 4 * choices * (self.mask.sum() + len(_MOMENTA)))
        suggestions = [self._suggested(each[part], size) for part in parts]
        misses, values = (np.concatenate(own) for own in zip(*suggestions, strict=True))
        cost = choices * len(self.sample) * (self.mask.sum() + values.shape[1])
        kept = np.argsort(misses, kind="stable")[: max(3, NUMBERS // cost)]
        options, values = self.batched(each[kept], size), values[kept]
        rests = self.changes.beside(values[..., 1:], self.sample)[..., self.mask]
        picks = _nearest(options, (rests / values[..., :1, None]).swapaxes(1, 2))
        pulls = np.take_along_axis(options, picks[..., None], axis=2).swapaxes(1, 2)
        passes, scores = self.scored(pulls, bool(programs[0].slip))
        for k, best in enumerate(scores.round(13).argmin(axis=1)):
            own = replace(programs[kept[k]], batch_size=size)
            yield Lead(scores[k, best], passes[k, best], self, own, picks[k, :, best])

    def _suggested(self, each: Floats, size: int) -> tuple[Floats, Floats]:
        """How far each program misses one change, and its best values as [program][guess][γ and terms].

        Of values that fit exactly, those with a round γ are the best.
        """
        counts = np.count_nonzero(self.target, axis=1)
        step = np.lexsort([counts, self.terms[0].any(axis=1), counts > 0])[-1]
        options, terms = self.batched(each[:, step], size) * self.scale[step], self.terms[:, step]
        numbers, programs = self.mask.sum(), np.arange(len(each))[:, None]
        noise, found = self.allowed / 100, []
        for free, fixed in _GUESSES[:numbers] if numbers < 5 else _FREE_GUESSES:
            rests, inverse = self.target[step] - fixed @ terms, np.linalg.pinv(terms[free])
            own, goals = (vectors - vectors @ inverse @ terms[free] for vectors in (options, rests))
            dots = own @ goals.T
            rates = dots / (_squares(own)[..., None] + 1e-300)
            misses = np.abs(1 - rates * dots / (_squares(goals) + 1e-300)) + noise
            is_exact = misses < 100 * noise
            misses[is_exact] *= np.fmin(_oddness(rates[is_exact] * size) ** 2 + noise, 1)
            misses = np.fmin(misses, 1).reshape(len(each), -1)
            best = np.argpartition(misses, min(4, misses.shape[1] - 1), axis=1)[:, :4]
            pick, guess = divmod(best, len(fixed))
            rate, values = rates[programs, pick, guess][..., None], fixed[guess] + 0.0
            values[..., free] = (rests[guess] - rate * options[programs, pick]) @ inverse
            found.append((misses.min(axis=1), np.concatenate([rate, values], axis=2)))
        return np.min([own for own, _ in found], axis=0), np.concatenate([own for _, own in found], axis=1)

    def _shares(self, each: Floats, steps: Any) -> Floats:
        """With more weights than rows, each row's share in a change is a linear problem. The largest is 1."""
        terms = np.stack([self.changes.terms[name][steps] for name in ALL_TERMS], axis=-2)
        columns = np.concatenate([each, terms + 0 * each[..., :1, :]], axis=-2)[..., self.mask]
        shares = least_squares(columns, self.changes.values[steps][..., self.mask])[0][..., : self.count]
        return shares / np.take_along_axis(shares, np.abs(shares).argmax(axis=-1)[..., None], axis=-1)

    def _solved(self, programs: Sequence[Program], each: Floats) -> Iterator[Lead]:
        """The rows of a batch have equal shares, and the others none."""
        if self.mask.sum() > self.count + len(ALL_TERMS):
            shares = self._shares(each[:, -1], self.sample[-1])
            scores = np.fmin(np.abs(shares - (shares > 0.5)).max(axis=1), 1)
            yield from (Lead(s, s < 0.01, self, p, None) for p, s in zip(programs, scores, strict=True))

    def fits(self, program: Program, how: Any) -> Iterator[Fit]:
        if isinstance(how, Schedule):
            yield from self._fits_on(program, how)
            return
        for rows in self._rows(program, how):
            size = max(map(len, rows)) if how is None else program.batch_size
            if not all(len(own) in (size, self.count % size or size) for own in rows):
                continue
            schedule = found_order(rows, self.count, size)
            for mean in (False, True) if self.count % size else (False,):
                for fit in self._fits_on(replace(program, batch_size=size, mean=mean), schedule):
                    # Batches can be drawn in so many ways that it takes whole epochs, or many digits.
                    is_sure = np.log(fit.moved.clip(1)).sum() > 60 or fit.sharpness > 1000 * comb(
                        self.count, size
                    )
                    if size == 1 or schedule.order == "shuffled" or is_sure:
                        yield fit
                        if fit.fits:
                            return

    def each_chunk(self, program: Program, size: int) -> Iterator[tuple[slice, Floats]]:
        """The pulls to choose from at every change, as [change][choice][number]."""
        choices = 5 * self.count if size == 1 else len(subsets(self.count, size))
        for part in self.examples.chunks(len(self.changes.values), choices * len(self.mask)):
            yield part, np.nan_to_num(self.batched(self.pulls(program, part), size))

    def nearest(self, program: Program, picks: Ints, terms: int) -> tuple[list[int], Floats]:
        """Under the values that the sample's picks give, each change's nearest choice, and its pull."""
        own = self.batched(self.sampled(program, None), program.batch_size)[np.arange(len(picks)), picks]
        columns = np.array([own * self.scale, *self.terms[:terms]]).reshape(terms + 1, -1)
        (rate, *values), _ = least_squares(columns, self.target.ravel())
        goals = self.changes.beside(np.array(values), slice(None))[:, None, self.mask] / rate
        found, pulls = [], np.zeros_like(self.changes.values)
        for part, options in self.each_chunk(program, program.batch_size):
            found += _nearest(options, goals[part])[:, 0].tolist()
            pulls[part, self.mask] = options[np.arange(len(options)), found[part]]
        return found, pulls

    def _rows(self, program: Program, picks: Ints | None) -> Iterator[list[Rows]]:
        """The rows that all steps may have had."""
        if picks is None:
            shares = (self._shares(self.pulls(program, [k])[0], k) for k in range(len(self.changes.values)))
            yield [np.flatnonzero(~(own <= 0.5)).astype(np.uint32) for own in shares]
            return
        ways = product(twins(picks, self.count, program.batch_size), (0, len(ALL_TERMS)))
        for own in dict.fromkeys(tuple(self.nearest(program, *way)[0]) for way in ways):
            yield rows_of(own, self.count, program.batch_size)

    def _fits_on(self, program: Program, schedule: Schedule) -> Iterator[Fit]:
        batches = schedule.steps(self.examples, program.batch_size)
        if len(batches) <= 2 * _HEAD or any(self._fitted(program, schedule, batches[:_HEAD])):
            yield from self._fitted(program, schedule, batches)

    def _fitted(self, program: Program, schedule: Schedule, batches: list[Rows]) -> Iterator[Fit]:
        own, doubt = spread(self.probed(program, batches))
        return self.changes.simplest(
            program, schedule, own, doubt + self.noise(program), self.mask, self.wanted.terms
        )

    def noise(self, program: Program) -> float:
        """What the program's own floats may add to a pull."""
        reach = np.abs(self.examples.of(program, self.trace)[0]).max()
        return float(3 * self.trace.noise * reach * (1 if program.mean else program.batch_size))

    def probed(self, program: Program, batches: Sequence[Rows]) -> Floats:
        """The pull at the printed weights, and at others that print the same: [probe][change][number]."""
        (x, t), trace, size = self.examples.of(program, self.trace), self.trace, max(map(len, batches))
        lengths, pulls = np.array([[len(rows)] for rows in batches]), []
        shares = (np.arange(size) < lengths) / (lengths if program.mean else 1)
        padded = np.array([rows if len(rows) == size else np.resize(rows, size) for rows in batches])
        for part in self.examples.chunks(
            len(batches), _PROBES * (size * np.sum(trace.shapes) + len(self.mask))
        ):
            entries, rows = slice(part.start, part.stop + 1), padded[part]
            signs = self.examples.random.choice([-1.5, 1.5], (_PROBES + 1, *trace.values[entries].shape))
            signs[0] = 0
            w = trace.values[entries] + signs * trace.tolerances[entries] * trace.printed
            pulls.append(pull(program, trace, w[:, :-1], x[rows], t[rows], shares[part], after=w[:, 1:]))
        return np.concatenate(pulls, axis=1)

    def refutes(self, fit: Fit) -> bool:
        """Whether these numbers are far from the rule that others follow, whatever penalty they have.

        Far, because steps that are taken one by one and together may differ in one part and not in another.
        """
        p = fit.program
        own, doubt = spread(self.probed(p, fit.schedule.steps(self.examples, p.batch_size)))
        return self.changes.miss(fit, own, doubt, self.mask) > FAR


def spread(probes: Floats) -> tuple[Floats, Floats]:
    """The first of some probes, and how far rounding may have moved it."""
    return probes[0], 1.3 * np.abs(probes[1:] - probes[0]).max(axis=0)


def _squares(vectors: Floats) -> Floats:
    return np.einsum("...k,...k->...", vectors, vectors)


def _nearest(options: Floats, goals: Floats) -> Ints:
    """For each goal as [anything…][goal][number], the nearest of [anything…][option][number]."""
    distances = _squares(options)[..., None, :] - 2 * goals @ options.swapaxes(-1, -2)
    return distances.argmin(axis=-1)


def _oddness(rates: Floats) -> Floats:
    """The relative distance from a number of three digits."""
    digits = 100 * np.exp(np.log(np.abs(rates)) % np.log(10))
    return np.abs(1 - digits.round() / digits)

"""Fit a program's rate, momentum and penalties to a trace by least squares, and say how much that shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from typing import Any

import numpy as np

from perceptron_playground.check.examples import Examples
from perceptron_playground.check.orders import Schedule
from perceptron_playground.check.program import TERMS, Program
from perceptron_playground.check.replay import FITS, NEAR, Leg, Replay
from perceptron_playground.check.schemas import Unmet
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Flags, Floats

# The sharpness from which no other program fits by chance.
SHARP = 1e4
# The rates that people choose, and twice these for a loss without ½.
_MANTISSAS = (1, 1.2, 1.4, 1.5, 1.6, 1.8, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)
ROUND_RATES = np.array([float(f"{m}e{power}") for power in range(-4, 1) for m in _MANTISSAS] + [10])
USUAL_RATES = np.array([float(f"{m}e{power}") for power in range(-4, 1) for m in (1, 2, 3, 5)])
# What a rule may have besides its rate, the simplest first.
_RULES = ("", "l2", "l2_all", "momentum", "momentum l2", "momentum l2_all", "l1", "l1 l2", "momentum l1")


@dataclass(frozen=True, eq=False)
class Fit:
    program: Program
    trace: Trace
    schedule: Schedule
    mask: Flags  # the numbers that were fitted
    misfit: float  # the largest remainder, in units of the slack
    moved: Floats  # how far the pull moved each number, in units of its slack
    travel: float  # the sum of all its changes, per unit of rate and of δ
    errors: Mapping[str, float] = field(default_factory=dict)  # how far each fitted value may be off
    ties: Sequence[str] = ()  # the tie rules under which it fits
    is_unrivalled: bool = False  # the slips were not replayed, and could end at the same weights
    unmet: Sequence[Unmet] = ()  # these two once it has been named
    oddness: float = 0  # the surprise of the program itself

    @property
    def is_whole(self) -> bool:
        return len(self.schedule.gaps) == len(self.trace) - 1

    @property
    def fits(self) -> bool:
        return self.misfit <= FITS and self.is_whole

    @property
    def surprise(self) -> float:
        """A first entry that may be any weights excuses much too."""
        return self.oddness + self.schedule.surprise + 5 * (self.trace.start is None)

    @property
    def spare(self) -> int:
        """How many more numbers were explained than fitted."""
        first = _unexplained(self.program, self.trace, self.errors)
        changes = self.trace.moves[first : len(self.schedule.gaps)]
        return int(changes.sum() * np.count_nonzero(self.moved)) - max(1, len(self.errors))

    @property
    def sharpness(self) -> float:
        """How many times its rounding the trace moves. Nothing, if the fitted values could fit any."""
        return float(min(self.moved.max(), 1e5 ** min(2, self.spare)))

    @property
    def resolution(self) -> float:
        """The same for the layer's weights or biases that move least, of those that move at all."""
        own = self.trace.parts
        parts = [self.moved[own == part].max() for part in np.unique(own[self.trace.printed])]
        parts = [part for part in parts if part > 0.01 or self.sharpness < SHARP]
        # One bias alone, as in a network of silent ReLUs, follows many rules.
        return float(min([self.sharpness, *parts, self.moved[~self.trace.is_bias].max()]))

    def computes_as(self, other: "Fit") -> bool:
        """Whether the two make the same steps, so that no printing could tell them apart."""
        close = 3 * sum(fit.errors.get("rate", 0) / fit.program.rate for fit in (self, other)) + 2e-6
        ratio = self.program.rate * self.program.scale / other.program.rate / other.program.scale
        return bool(abs(1 - ratio) <= close and np.isclose(self.travel, other.travel, 1e-6, 0))


def is_explained(fits: Sequence[Fit]) -> bool:
    return any(fit.fits and fit.sharpness >= 30 for fit in fits)


def _unexplained(p: Program, trace: Trace, terms: Any) -> int:
    """Without the start, the first change goes to find the velocity or Adam's moments."""
    return int(len(trace) > 2 and not trace.start and ("momentum" in terms or p.optimizer == "adam"))


def fitted(
    p: Program, trace: Trace, plan: Schedule, examples: Examples, mask: Flags, first: Sequence[str] = ()
) -> Fit | None:
    """The program that is near `p` and prints the most of a trace. The terms `first` are tried first."""
    fitter, best, tries = Fitter(p, trace, plan, examples, mask), None, 0
    needed = 1 if plan.after == "epoch" else max(3, 8 // int(mask.sum())) + (not trace.start)
    count = int(np.append(0, np.flatnonzero(trace.moves)[:needed])[-1]) + 1
    for _ in range(20):
        fit, is_settled = fitter.fit(count, first)
        if fit is None or not (fit.program.rate > 0 and abs(fit.program.momentum) < 2):
            break
        # Only Adam's ε tells a sum from a mean.
        others = list(fitter.replay.program.equivalents(examples.count))[tries:] * (p.optimizer == "adam")
        if not is_settled and plan.after == "epoch" and examples.work < -1000:
            break
        if not is_settled or (others and FITS < fit.misfit < 1e5):
            fitter = Fitter(others[0] if is_settled else fit.program, trace, plan, examples, mask)
            tries += is_settled
            continue
        if fit.misfit <= NEAR and (found := _in_range(fit)):
            best = own if (own := fitter.finished(found)).misfit <= NEAR else None
        if fit.misfit > NEAR or fit.is_whole:
            break
        count = min(4 * count, len(trace) - 1)
    # A trace may begin as a right program's, and then lack some lines or lower its rate.
    is_begun = best and p.smooth and plan.after == "step" and not best.program.slip and best.spare > 6
    return best if best and (best.is_whole or (is_begun and best.resolution > 100)) else None


def _in_range(fit: Fit) -> Fit | None:
    """A right rule has γ > 0, λ ≥ 0 and 0 ≤ μ < 1. Two slips are values outside these bounds."""
    p, errors = fit.program, {name: fit.errors.get(name, 0) for name in TERMS}
    slips = ["penalty_sign"] * (p.l2 + p.l2_all < -errors["l2"] - errors["l2_all"] - 1e-6)
    slips += ["stale_gradient"] * (abs(p.momentum - 1) <= errors["momentum"] < 0.01)
    is_outside = p.l1 < -errors["l1"] or abs(p.momentum - 0.5) > 0.5 + errors["momentum"]
    is_outside |= p.optimizer == "sgd" and p.rate * max(abs(p.l1), abs(p.l2 + p.l2_all)) > 0.25
    is_outside |= p.slip == "bias_without_rate" and abs(p.rate - 1) <= errors["rate"]
    # Without the start, momentum excuses the first change. A momentum of 0 must not.
    is_outside |= "momentum" in fit.errors and not fit.trace.start and p.momentum <= errors["momentum"]
    # The other terms alone can explain weights that drift, and a few numbers.
    is_idle = len(fit.errors) > 1 and (fit.spare < 2 or (p.rate < errors["rate"] and fit.trace.clarity > 300))
    if is_outside or is_idle or len(slips) + bool(p.slip) > 1:
        return None
    return replace(fit, program=replace(p, slip=slips[0])) if slips else fit


class Fitter:
    """One replay, as far as it has come. Near the program's own values, its moves are linear in `TERMS`."""

    def __init__(self, p: Program, trace: Trace, plan: Schedule, examples: Examples, mask: Flags) -> None:
        self.replay, self.mask, self.legs = Replay(p, trace, plan, examples), mask, list[Leg]()
        self.ahead = takewhile(lambda leg: p.smooth or leg.matches.any(), self.replay.legs(mask))

    def fit(self, count: int, first: Sequence[str]) -> tuple[Fit | None, bool]:
        """To so many changes, with the fewest terms, and whether another replay would find no better."""
        self.legs += islice(self.ahead, count - len(self.legs))
        if len(self.legs) < count:
            return None, True
        p, near = self.replay.program, None
        moves, self.slopes, self.doubts = map(np.array, list(zip(*self.legs, strict=True))[:3])
        self.misses = np.diff(self.replay.trace.values[: count + 1], axis=0) - moves
        known = ["l2_all", "l2", *["momentum", "l1"] * (p.optimizer == "sgd")] * p.smooth
        rules = [own.split() for own in dict.fromkeys([" ".join(first), *_RULES])]
        for k, terms in enumerate(own for own in rules if {*own} <= {*known}):
            if k == 1 and self._solved(known)[0].misfit > 2 * NEAR:
                break
            found = self._solved(terms)
            if found[0].misfit <= FITS and _in_range(found[0]):
                return found
            near = near or (found if found[0].misfit <= NEAR and _in_range(found[0]) else None)
        return near or self._solved([known[not p.l2_all], *known[2:3]] if known else [])

    def _solved(self, terms: Sequence[str]) -> tuple[Fit, bool]:
        """Each change must fit, and so must their sums."""
        p, trace, names = self.replay.program, self.replay.trace, ["rate", *terms]
        first = _unexplained(p, trace, terms) * (len(self.legs) > 1)
        own = [getattr(p, name) for name in TERMS]
        target = self.misses + np.array(own[: self.slopes.shape[1]]) @ self.slopes
        columns = [self.slopes[:, TERMS.index(name)] for name in names]
        table = np.array([*columns, target, self.misses])[:, first:]
        table, doubts = np.concatenate([table, table.cumsum(axis=1)], axis=1), self.doubts[first:]
        ends = trace.tolerances[first : len(self.legs) + 1]
        slack = np.vstack([ends[:-1] + ends[1:] + doubts, ends[0] + ends[1:] + doubts.cumsum(axis=0)])
        table = (table / slack)[..., self.mask]
        table[~np.isfinite(table)] = 1e100
        used = table[:, [*range(len(doubts)), -1]].reshape(len(table), -1)
        values, errors = least_squares(used[:-2], used[-2])
        remainders, misses = np.abs(table[-2] - np.tensordot(values, table[:-2], 1)), np.abs(table[-1])
        misfit, moved = float(min(remainders.max(), 1e100)), np.zeros(len(self.mask))
        penalties = [-getattr(p, name) * (name != "momentum" and p.optimizer == "sgd") for name in terms]
        pulled = np.abs(np.tensordot([p.rate, *penalties], table[:-2], 1)).max(axis=0)
        moved[self.mask] = np.minimum(pulled, 30 * p.rate / errors[0])
        is_settled = misses.max() <= FITS or np.log((1 + misses) / (1 + remainders)).mean() < 0.3
        is_settled &= misfit > NEAR or not any(getattr(p, name) for name in TERMS if name not in names)
        found: Any = dict.fromkeys(TERMS, 0) | dict(zip(names, values.tolist(), strict=True))
        schedule = replace(self.replay.plan, gaps=[len(leg.batches) for leg in self.legs])
        way = np.abs(self.slopes[:, 0]).sum() if p.smooth else sum(leg.travel for leg in self.legs) / p.rate
        errors = dict(zip(names, errors.tolist(), strict=True))
        fit = Fit(replace(p, **found), trace, schedule, self.mask, misfit, moved, way / p.scale, errors)
        return fit, bool(is_settled)

    def finished(self, fit: Fit) -> Fit:
        """Where rows are drawn, the nearest of many comes close to any change."""
        schedule, ties = self.replay.schedule(self.legs)
        choices = fit.program.smooth * schedule.surprise / len(self.legs) / np.count_nonzero(fit.mask)
        # Where floats make no rounding errors, a perceptron keeps to one tie rule.
        misfit = np.inf if self.replay.rules and fit.trace.is_binary and not ties else fit.misfit
        return replace(fit, schedule=schedule, ties=ties, misfit=misfit, moved=fit.moved / np.exp(choices))


def least_squares(columns: Floats, target: Floats) -> tuple[Floats, Any]:
    """For [anything…][column][number]: the values, and how far each may be off if the target is off by 1."""
    norms = np.linalg.norm(columns, axis=-1) + 1e-100
    left, strengths, right = np.linalg.svd(np.nan_to_num(columns / norms[..., None]), full_matrices=False)
    along = (right @ target) / np.where(strengths > 1e-11, strengths, np.inf)
    errors = np.linalg.norm(left / np.maximum(strengths, 1e-15)[..., None, :], axis=-1)
    return (left @ along[..., None])[..., 0] / norms, 2.5 * errors / norms

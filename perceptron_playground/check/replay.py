"""Take a program from each of the student's own entries to the next, on the rows that bring it nearest.

Copies of it run side by side, as [choice of rows][lane][number]. A perceptron has a lane for each tie rule,
and lanes that break ties by chance, as floats do. Other programs have a lane for a nudge to each of `TERMS`,
and lanes that start from other weights that print the same.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, compress, islice
from typing import Any, NamedTuple

import numpy as np

from perceptron_playground.check.examples import NUMBERS, Examples
from perceptron_playground.check.orders import Schedule, draws, evenly
from perceptron_playground.check.program import TERMS, Learner, Program, adams_moments, leans, tie_rules
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Flags, Floats, Rows

# In units of the slack. Between the two, a program neither fits nor is ruled out.
FITS, NEAR = 1.5, 4.0
MOST_EPOCHS = 10_000
_PROBES, _COINS = 6, 28


class Leg(NamedTuple):
    """From one entry to the next."""

    move: Floats
    slopes: Floats  # of the move, as [term][number]
    doubt: Floats  # what the rounding of the weights before, and of the arithmetic, can do to the move
    batches: list[Rows]
    alike: Rows  # those rows, and those of the other choices that match
    matches: Any  # as [choice][lane]
    is_moving: Flags  # the same
    travel: float  # the sum of all changes on the way
    before: Callable[[], Learner]  # the step to show, and its rows
    rows: Rows


@dataclass
class Replay:
    program: Program
    trace: Trace
    plan: Schedule
    examples: Examples

    def __post_init__(self) -> None:
        p = self.program
        self.rules = () if p.smooth else tie_rules(p)
        self.epoch_steps = self.examples.epoch_steps(p.batch_size)
        self.own_lane = self.rules.index(p.tie) if p.tie in self.rules else 0
        # The largest that the terms of a step can be.
        self.push = p.rate * (1 if p.optimizer == "adam" else self.examples.reach * p.factor * p.batch_size)

    def learn(self, learner: Learner, rows: Rows, blur: Floats) -> Learner:
        """One step, on rows as [choice][row]."""
        p, examples, tie = self.program, self.examples, None
        x, t = (table[rows[:, None]] for table in examples.of(p, self.trace))
        if self.rules:
            lean = leans([*self.rules, "lucky", "mistake"][: len(blur)], t[:, 0], p.argmax).swapaxes(0, 1)
            coins = examples.random.normal(size=(len(rows), len(blur) - lean.shape[1], *t.shape[2:]))
            tie = blur, np.concatenate([lean, coins], axis=1) if coins.size else lean
        examples.keep_time(learner.w.size * rows.shape[1])
        return learner.learn(x, t, learner.steps // self.epoch_steps, tie)

    def _blur(self, entry: int, lanes: int) -> Floats:
        """How far each lane's weights may be off. The first lanes take them as printed."""
        trace = self.trace
        if not self.rules:
            signs = np.copysign(1.5, self.examples.random.normal(size=(lanes, len(trace.parts))))
            return np.vstack([np.zeros((1 + len(TERMS), len(trace.parts))), signs * trace.tolerances[entry]])
        noise = (trace.tolerances[entry : entry + 2] - trace.rounding[entry : entry + 2]).max()
        is_coin = [0] * len(self.rules) + [1] * lanes * (not trace.is_binary)
        return np.asarray(30 * noise + np.outer(is_coin, trace.rounding[entry]))

    def scan(self, rates: Floats) -> tuple[Floats, Floats, float]:
        """For each rate, how near it comes to the first entry that moves, and when; and how near will do."""
        p, trace = self.program, self.trace
        entry = 0 if p.has_memory or (trace.unprinted and p.bias_gain) else int(trace.moves.argmax())
        rates = rates[: max(2, 2 * NUMBERS // (p.batch_size * np.sum(trace.shapes) + len(trace.parts)))]
        blur, orders = self._blur(entry, 8), self._draws(0)[0]
        w = np.broadcast_to(trace.values[entry], (len(rates), 1, 1, len(trace.parts)))
        learner = Learner(p, trace, w, rate=rates[:, None, None, None])
        near = (8 if p.smooth else 3) * np.linalg.norm(trace.tolerances[entry : entry + 2].sum(axis=0))
        closest, when = np.full(len(rates), np.inf), np.ones(len(rates))
        for epoch in range(1, self.plan.epochs + 1):
            before = learner.w
            for step in range(self.epoch_steps):
                learner = self.learn(learner, self._rows(orders, step, learner), blur)
            distances = np.sqrt(((learner.w - trace.values[entry + 1]) ** 2 @ trace.printed).min(axis=(1, 2)))
            is_closer = distances / near < closest * (1 - 1e-6) - (not p.smooth) / 3
            closest[is_closer], when[is_closer] = distances[is_closer] / near, epoch
            if self.examples.work < 0 or closest.min(initial=np.inf) < 1 / 8 or (learner.w == before).all():
                break
        size = float(np.linalg.norm(trace.values[entry + 1] - trace.values[entry]) / near) + 1
        return closest / size, when, 1 / size

    def _draws(self, entry: int) -> Sequence[Rows | None]:
        if self.plan.order == "given" or entry < len(self.plan.gaps):
            return [None]
        return draws(self.examples.count, self.program.batch_size, self.plan.after)

    def _rows(self, orders: Rows | None, step: int, learner: Learner) -> Rows:
        size = self.program.batch_size
        if orders is None:
            return self.plan.batch(self.examples, learner.steps, size)[None]
        return orders[:, step * size : (step + 1) * size]

    def _gaps(self, entry: int, before: int) -> Sequence[int]:
        """How many steps may follow an entry, if so many led to it."""
        plan, trace, epoch = self.plan, self.trace, self.epoch_steps
        if entry < len(plan.gaps):
            return [plan.gaps[entry]]
        if plan.after == "step" or plan.order != "given":
            return [epoch if plan.after == "epoch" else 1]
        if plan.after == "update":  # an entry may be repeated once, and then while no row is a mistake
            is_first = not entry or trace.moves[entry - 1]
            return range(1, 2 * epoch + 1) if trace.moves[entry] else [int(not is_first)]
        if entry > 1:  # all but the outer entries are equally far apart
            return [before] if entry < len(trace) - 2 else range(epoch, before + 1, epoch)
        # A program that prints when the epoch's number divides by 100 may print after the very first.
        is_open = before == epoch and not self.program.slip
        most = (10 if self.rules or trace.clarity < 100 else MOST_EPOCHS) if is_open else plan.epochs + entry
        return range(epoch, most * epoch + 1, epoch)

    def legs(self, mask: Flags) -> Iterator[Leg]:
        """Only the numbers of `mask` need match."""
        p, trace, gap, w = self.program, self.trace, 0, self.trace.values[0]
        values = np.array([getattr(p, name) for name in TERMS])
        nudges = 1e-6 * np.maximum(np.abs(values), [0] + [0.01] * (len(TERMS) - 1))
        table = (values + np.eye(1 + len(TERMS) + _PROBES, len(TERMS), -1) * nudges).T[..., None]
        terms = dict(zip(TERMS, table, strict=True)) if p.smooth else {}
        learner = Learner(p, trace, w, self.plan.first_step, **terms)
        if p.optimizer == "adam" and self.plan.first_step:
            plain = replace(self, program=replace(p, optimizer="sgd", rate=1)).legs(mask)
            pulls = np.array([leg.move for leg in islice(plain, min(8, len(self.plan.gaps) or 8))])
            learner.memory = adams_moments(pulls, np.diff(trace.values[: len(pulls) + 1], axis=0) / p.rate)
        is_simple = self.plan.after != "epoch" and trace.shapes[-1][0] == 1  # one tie can go only two ways
        for k in range(len(trace) - 1):
            blur, before = self._blur(k, _PROBES if p.smooth else 2 if is_simple else _COINS), w
            w = learner.w = np.where(trace.printed, trace.values[k] + blur * p.smooth, learner.w)
            if k == gap == 1 and not trace.start and "velocity" in learner.memory:
                learner.memory = {"velocity": w - before}
            tries = (self._tries(learner, k, gap, blur, orders, mask) for orders in self._draws(k))
            _, leg, stack, place = min(chain(*tries), key=lambda own: own[0])
            learner, gap = stack.kept(*place[: 2 - p.smooth]), len(leg.batches)
            yield leg._replace(slopes=leg.slopes / nudges[:, None] if p.smooth else leg.move[None] / p.rate)

    def _tries(
        self, learner: Learner, entry: int, before: int, blur: Floats, orders: Rows | None, mask: Flags
    ) -> Iterator[tuple[float, Leg, Learner, tuple[int, int]]]:
        """For each gap, the best copy's distance from the next entry, its leg, its stack and its place."""
        p, trace, is_lazy = self.program, self.trace, self.plan.after == "update"
        change = trace.values[entry + 1] - trace.values[entry]
        rounding, own = trace.tolerances[entry + 1] + trace.tolerances[entry], self.own_lane
        stack, taken, travels = learner, list[Rows](), np.zeros((1, len(blur)))
        last = learner, np.zeros((1, 0), np.uint32)
        for gap in self._gaps(entry, before):
            while len(taken) < gap:
                taken.append(self._rows(orders, len(taken), stack))
                last = last if is_lazy and travels[0, own] else (stack, taken[-1])
                w, stack = stack.w, self.learn(stack, taken[-1], blur)
                stack.w = np.where(travels[..., None] > 0, w, stack.w) if is_lazy else stack.w
                travels = travels + np.abs(stack.w - w).sum(axis=-1)
            moves = (stack.w - learner.w).reshape(*travels.shape, -1)
            ends = moves[:, :1] if p.smooth else moves
            floats = self.push * math.sqrt(gap) + math.sqrt(max(0, gap - 1)) * np.abs(learner.w).max()
            doubt = 3 * trace.noise * floats + 2e-7 * np.abs(ends).max(axis=2, keepdims=True) + 0 * change
            doubt += 1.3 * np.abs(moves[:, -_PROBES:] - ends).max(axis=1, keepdims=True) if p.smooth else 0
            misses = np.fmin(np.abs(ends - change), 1e100)
            matches = (misses <= (FITS if p.smooth else 2) * (rounding + doubt))[..., mask].all(axis=2)
            # Of the rows that match on the mask, the best are those that come nearest on the other numbers.
            costs = np.log1p(misses / rounding) if p.smooth else misses
            others = costs @ mask if p.smooth else np.arange(len(blur)) != own
            distances = np.where(matches, costs @ trace.printed, 1e6 + others)
            place = choice, lane = divmod(int(distances.argmin()), distances.shape[1])
            slopes, batches = moves[choice, 1 : 1 + len(TERMS)] - ends[choice, 0], [r[choice] for r in taken]
            shown = partial(last[0].kept, choice, lane), last[1][choice]
            alike = last[1][choice] if orders is None else np.append(orders[choice], orders[matches.any(1)])
            way = matches, travels > 0, travels[place]
            leg = Leg(ends[place].copy(), slopes, doubt[place].copy(), batches, alike, *way, *shown)
            yield distances[place], leg, stack, place
            if matches.any() or (travels.all() if is_lazy else gap > 12 and self.examples.work < 0):
                break

    def schedule(self, legs: Sequence[Leg]) -> tuple[Schedule, list[str]]:
        """What the legs show of the order, and the tie rules under which they all match."""
        plan, count = replace(self.plan, gaps=[len(leg.batches) for leg in legs]), self.examples.count
        if plan.order != "given":
            rows = [rows for leg in legs for rows in leg.batches]
            alike = np.array([np.bincount(leg.alike, minlength=count) > 0 for leg in legs])
            choices = (
                math.factorial(min(count, 5)) if plan.after == "epoch" else math.comb(count, len(rows[0]))
            )
            plan = plan.of_rows(rows, alike, len(legs) * math.log(choices))
        if not (ways := [self._under(lane, legs, plan) for lane in range(len(self.rules))]):
            return plan, []
        best = min((way for way, _ in ways), key=lambda way: way.surprise)
        return best, list(compress(self.rules, (ok and way.order == best.order for way, ok in ways)))

    def _under(self, lane: int, legs: Sequence[Leg], plan: Schedule) -> tuple[Schedule, bool]:
        """A perceptron's, under one tie rule. Each tie that went another way is a surprise."""
        is_ruled = [leg.matches[:, lane].any() for leg in legs]
        surprise = float(len(legs) - sum(is_ruled))
        if plan.order == "given":
            repeats = int((~self.trace.moves[: len(legs)]).sum()) * (plan.after == "update")
            return replace(plan, surprise=surprise + max(0, repeats - 1) / 2), not surprise
        pairs = zip(legs, is_ruled, strict=True)
        made = np.array([leg.matches[:, lane] if ok else leg.matches.any(axis=1) for leg, ok in pairs])
        among: Any = [leg.is_moving[:, lane] for leg in legs] if plan.after == "update" else True
        surprise += max(1, -np.log(made.sum(axis=1) / (made | among).sum(axis=1)).sum())
        if plan.after == "epoch":
            return replace(plan, surprise=surprise), all(is_ruled)
        found = (plan.of_rows(evenly(made, k), made, surprise) for k in range(2 - bool(self.trace.start)))
        return min(found, key=lambda way: way.surprise), all(is_ruled)

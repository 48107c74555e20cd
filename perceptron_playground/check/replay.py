"""Entries that are several steps apart: replay from the student's own entry, and search for the rate."""

import math
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

import numpy as np

from perceptron_playground.check.examples import NUMBERS, Examples
from perceptron_playground.check.fit import FITS, NEAR, Fit, Schedule
from perceptron_playground.check.program import Learner, Program, leans, tie_rules
from perceptron_playground.check.schemas import After
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Floats
from perceptron_playground.learning.layers import as_settings, split
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import Trainer

MOST_EPOCHS, MOST_STEPS = 10_000, 200_000
MOST_SHUFFLED_ROWS = 5
_PROBES, _COINS = 4, 28
_NUMBERS_PER_STEP = 4000  # on so many, NumPy's work takes as long as calling it


class Scan(NamedTuple):
    """Where a program comes closest to an entry. The distance is relative to the change."""

    distance: float
    program: Program
    trace: Trace
    epochs: int = 1
    arrives: bool = False


class Replay:
    """A stack of copies of a program, as [anything…][order][lane][number].

    A perceptron has a lane for each tie rule, and its other lanes break ties by chance, as floats do. Other
    programs have lanes for weights that print the same. `work` is the number of small steps left to take.
    """

    def __init__(self, examples: Examples, shuffled: bool = False) -> None:
        self.examples, self.random, self.work, self.shuffled = examples, examples.random, 0.0, shuffled
        rows, self.orders = range(examples.count), np.zeros((1, 0), np.uint32)
        if shuffled:
            is_few = len(rows) <= MOST_SHUFFLED_ROWS
            orders = permutations(rows) if is_few else (self.random.permutation(rows) for _ in range(120))
            self.orders = np.array(list(orders), np.uint32)

    def _advance(self, learner: Learner, steps: int, blur: Floats) -> tuple[Floats, Floats]:
        """Gives how far each copy moved in all, and in its last step."""
        p, examples, travel = learner.program, self.examples, np.zeros(learner.w.shape[:-1])
        (x, t), size, tie = examples.of(p, learner.trace), p.batch_size, None
        for _ in range(steps):
            examples.keep_time()
            epoch, place = divmod(learner.steps, examples.epoch_steps(size))
            rows = (
                self.orders[:, place * size :][:, :size]
                if self.shuffled
                else examples.batch(learner.steps, size)[None]
            )
            if not p.smooth:
                ruled = leans(tie_rules(p), t[rows], p.argmax).swapaxes(0, 1)
                coins = self.random.normal(size=(len(rows), len(blur) - ruled.shape[1], *ruled.shape[2:]))
                tie = blur, np.concatenate([ruled, coins], axis=1)
            before = learner.w
            learner.learn(x[rows[:, None]], t[rows[:, None]], epoch, tie)
            self.work -= 1 + before.size * size / _NUMBERS_PER_STEP
            travel += (change := np.abs(learner.w - before)).sum(axis=-1)
        return travel, change

    def _blur(self, p: Program, trace: Trace, entry: int, lanes: int) -> Floats:
        """How far each lane's weights may be off. The first lanes take them as printed."""
        if p.smooth:
            return np.outer(np.arange(1 + lanes) > 0, trace.tolerances[entry])
        coins = 0 if trace.is_binary else lanes // (4 if self.shuffled else 1)
        noise = float((trace.tolerances - trace.rounding)[entry : entry + 2].max())
        return 30 * noise + np.outer([0] * len(tie_rules(p)) + [1] * coins, trace.rounding[entry])

    def scan(self, p: Program, trace: Trace, rates: Floats, epochs: int) -> list[Scan]:
        """Try many rates on the first entry that moves. Gives those that reach the next, or the best."""
        entry = 0 if p.has_memory or (trace.unprinted and p.bias_gain) else int(trace.moves.argmax())
        rates = rates[: max(2, 2 * NUMBERS // (p.batch_size * np.sum(trace.shapes) + len(trace.parts)))]
        (start, goal), blur = (
            trace.values[entry : entry + 2],
            self._blur(p, trace, entry, 0 if p.smooth else 8),
        )
        w = np.broadcast_to(start, (len(rates), len(self.orders), *blur.shape))
        learner = Learner(p, trace, w, rates[:, None, None, None])
        near = (8 if p.smooth else 3) * np.linalg.norm(trace.tolerances[entry : entry + 2].sum(axis=0))
        closest, when = np.full(len(rates), np.inf), np.ones(len(rates), np.intp)
        for epoch in range(1, epochs + 1):
            travel, _ = self._advance(learner, self.examples.epoch_steps(p.batch_size), blur)
            distances = np.sqrt(((learner.w - goal) ** 2 @ trace.printed).min(axis=(1, 2)))
            is_closer = distances < closest * (1 - 1e-6) - (0 if p.smooth else near / 3)
            closest[is_closer], when[is_closer] = distances[is_closer], epoch
            if self.work < 0 or closest.min() < near / 8 or not travel.any():
                break
        best, size = np.flatnonzero(closest <= near).tolist(), np.linalg.norm(goal - start) + near
        return [
            Scan(closest[k] / size, replace(p, rate=float(rates[k])), trace, int(when[k]), bool(best))
            for k in [*best[:1], *sorted(best[1:], key=lambda k: closest[k])[:2]] or [int(closest.argmin())]
        ]

    def polished(self, scan: Scan) -> list[Scan]:
        """For a rate that is no round number: close in on it."""
        for width in 0.2 * 0.04 ** np.arange(6):
            before, rates = scan.distance, scan.program.rate * (1 + np.linspace(-width, width, 51))
            scan = min(self.scan(scan.program, scan.trace, rates, scan.epochs), key=lambda own: own.distance)
            if not scan.distance < before / 3:
                break
        rates = np.array([float(f"{scan.program.rate:.{digits}e}") for digits in range(1, 12)])
        return self.scan(scan.program, scan.trace, rates, scan.epochs)

    def follow(self, p: Program, trace: Trace, after: After, first: int) -> Fit | None:
        """It must reach each entry from the one before. All but the outer ones are equally far apart.

        `first` is the most epochs that the first may take.
        """
        per_epoch, rules = self.examples.epoch_steps(p.batch_size), () if p.smooth else tie_rules(p)
        learner, gaps, rows, reached = Learner(p, trace, trace.values[0]), list[int](), [], []
        surprise, misses = float(self.shuffled), np.zeros(len(rules) + _COINS * bool(rules) or 1)
        for k in range(len(trace) - 1):
            blur, began = self._blur(p, trace, k, _PROBES if p.smooth else _COINS), learner.steps
            w = (
                trace.values[k]
                + blur * self.random.choice([-1.5, 1.5], (len(self.orders), *blur.shape)) * p.smooth
            )
            learner.w, travel = np.where(trace.printed, w, learner.w), np.zeros(w.shape[:2])
            most = first if not k else gaps[-1] // per_epoch if k > 1 else _second_gap(p, trace, first)
            most = {"update": 2 * per_epoch, "step": 1}.get(after, 1 if self.shuffled else most)
            least = most if after == "epoch" and 1 < k < len(trace) - 2 else 1
            for gap in range(least, most + 1):
                steps = (per_epoch if after == "epoch" else 1) * gap - learner.steps + began
                (moved, change), was_still = self._advance(learner, steps, blur), travel == 0
                travel += moved
                misfits, slack = _misfits(learner, k + 1, learner.steps - began)
                misfits = np.where(was_still & (moved > 0), misfits, np.inf) if after == "update" else misfits
                if (misfits <= (NEAR if gap == most else FITS)).any():
                    break
                if self.work < 0 and (k == 1 or (k and first > 1 and not p.smooth)):
                    return None
            else:
                return None
            matches = misfits <= max(FITS, np.nanmin(misfits))
            misses[: matches.shape[1]] += ~matches.any(axis=0)
            surprise -= math.log(matches.any(axis=1).mean())
            lanes = np.flatnonzero(matches.any(axis=0))
            lane = lanes[(misses[lanes] + len(trace) * (lanes >= len(rules))).argmin()]
            best = matches[:, lane].argmax(), lane
            learner.keep(best[0] if p.smooth else best)
            gaps.append(learner.steps - began)
            rows += np.split(self.orders[best[0]], range(p.batch_size, self.examples.count, p.batch_size))
            reached.append((misfits[best], slack[best], travel[best], (change[best] / slack[best]).max()))
        ties = [tie for tie, count in zip(rules, misses, strict=False) if not count]
        surprise += misses[: len(rules) or 1].min()
        schedule = Schedule(
            gaps, after, 0, "shuffled" if self.shuffled else "given", rows * self.shuffled, surprise
        )
        return replace(_fit(p, trace, schedule, reached), ties=ties)

    def by_engine(self, p: Program, trace: Trace, run: Problem) -> Fit | None:
        """A run's own settings, for more steps than the search can take. Compiled code makes them cheap."""
        settings = run.settings.model_copy(update=as_settings(split(trace.values[0], trace.shapes)))
        trainer = Trainer(
            Problem(run.dataset, settings, None, run.test_set).endless(), go_on=self.examples.go_on
        )
        slack, gaps, reached = 2 * (trace.tolerances[1:] + trace.tolerances[0]), list[int](), []
        w, state = trace.values[0], trainer.state
        while state.epoch < MOST_EPOCHS and state.step < min(MOST_STEPS, 20 * trainer.slice_steps):
            self.examples.keep_time()
            trainer.advance_by(1, "epoch")
            before, w, k = w, state.part("weights").copy(), len(gaps)
            if (np.abs(w - trace.values[k + 1]) <= slack[k]).all():
                gaps.append(state.step - sum(gaps))
                reached.append((1.0, slack[k], 0.0, (np.abs(w - before) / slack[k]).max()))
                if len(gaps) == len(slack):
                    return replace(
                        _fit(p, trace, Schedule(gaps, "epoch"), reached), ties=[p.tie] * (not p.smooth)
                    )
            elif (w == before).all():
                break
        return None


def _second_gap(p: Program, trace: Trace, first: int) -> int:
    """A program that prints when the epoch's number divides by 100 may print after the very first."""
    is_clear = p.smooth and (np.abs(trace.values[1] - trace.values[0]) > 60 * trace.tolerances[1]).any()
    return first + 1 if first > 1 or p.slip else MOST_EPOCHS if is_clear else 10


def _misfits(learner: Learner, entry: int, steps: int) -> tuple[Floats, Floats]:
    """How far each copy is from an entry, in units of its slack, and that slack."""
    trace, smooth = learner.trace, learner.program.smooth
    w = learner.w[:, :1] if smooth else learner.w
    spread = (
        np.abs(learner.w - w).max(axis=1, keepdims=True) if smooth else trace.tolerances[entry - 1] + 0 * w
    )
    noise = (trace.tolerances[entry] - trace.rounding[entry]) * 3 * math.sqrt(steps)
    slack = trace.tolerances[entry] + 1.3 * spread + noise
    return (np.abs(w - trace.values[entry]) / slack)[..., trace.printed].max(axis=-1), slack


def _fit(
    p: Program, trace: Trace, schedule: Schedule, reached: list[tuple[float, Floats, float, float]]
) -> Fit:
    """`reached` has each entry's misfit, slack, the way there, and its last step in units of the slack.

    Weights that still move tell which program printed them. Where training ends, many programs end.
    """
    misfits, slack, travels, last_steps = map(np.array, zip(*reached, strict=True))
    changes = np.abs(trace.values[1:] - (trace.values[:-1] if p.smooth else trace.values[0]))
    moved = (changes / slack).max(axis=0) * trace.printed
    is_telling = last_steps.max() > 20 and moved.max() > 1e4
    return Fit(p, trace, schedule, misfits.max(), slack, moved, travels.sum(), is_unrivalled=not is_telling)

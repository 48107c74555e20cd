"""Single steps of Adam. Its moments are sums over all earlier steps, so a trace must begin at the start."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from perceptron_playground.check.examples import NUMBERS
from perceptron_playground.check.fit import FAR, NEAR, ROUND_RATES, USUAL_RATES, Fit, Schedule
from perceptron_playground.check.program import Program
from perceptron_playground.check.rows import rows_of, subsets
from perceptron_playground.check.steps import Lead, Steps, spread
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Flags, Floats, Ints, Rows
from perceptron_playground.learning.optimizers import ADAM

# A penalty as a share of the summed pull, roughly. They serve until the rows are known.
_ROUGH_PENALTIES = np.array([0, 0.01, 0.1, 0.3, 0.04, 0.001, 0.004, 1])
_EMPTY: dict[str, Any] = dict.fromkeys(ADAM.memory, 0)


def adam_traces(trace: Trace) -> Iterator[Trace]:
    """Adam's first step moves all weights equally far, and its next ones about as far.

    If the start is missing, the first entry stands in for it.
    """
    sizes, slack = np.abs(np.diff(trace.values[:4], axis=0)), 4 * trace.tolerances[0].max()
    first, weights = np.sort(sizes[0][sizes[0] > 0]), sizes[:, ~trace.is_bias]
    is_equal = (np.diff(first) <= 1e-3 * first[1:] + slack).sum() >= (len(first) - 1) / 2
    if is_equal and weights.max() <= 1.02 * sizes[0].max() + slack:
        yield replace(trace, start=trace.start or "named")
    moves = weights[weights > 0]
    if trace.start is None and len(sizes) > 2 and len(moves) and np.quantile(moves, 0.6) > 0.4 * moves.max():
        yield trace.starting_from(trace.values[0])


def _step(pull: Floats, memory: dict[str, Any], number: int) -> tuple[Floats, dict[str, Any]]:
    values = {"w": 0, "rate": 1, "step": number + 1, "pull": pull, **memory}
    ADAM.apply(values)
    return values["w"], {name: values[name] for name in memory}


def _directions(pulls: Floats) -> Floats:
    """Adam's steps at rate 1, from the pulls of all steps so far: [anything…][step][number]."""
    found, memory = np.empty_like(pulls), _EMPTY
    for k in range(pulls.shape[-2]):
        found[..., k, :], memory = _step(pulls[..., k, :], memory, k)
    return found


class AdamSteps(Steps):
    def programs(self, rare: bool | None, is_quick: bool = True) -> list[Program]:
        return [replace(p, optimizer="adam") for p in super().programs(rare, is_quick=False)]

    def _sample(self) -> Ints:
        return np.arange(min(5, len(self.trace) - 1))

    @property
    def lacks_start(self) -> bool:
        return not self.changes.values[0].any()

    def _misses(self, pulls: Floats) -> tuple[Floats, Floats]:
        """The rate that suits some pulls, and how much of the changes it leaves.

        A pull near 0 may get the wrong sign, so a few large misses must not count for much.
        """
        steps = slice(int(self.lacks_start), pulls.shape[-2])
        own = _directions(pulls)[..., steps, :].reshape(*pulls.shape[:-2], -1)
        change = self.changes.values[steps, self.mask].ravel()
        weighted = own
        for _ in range(2):
            rates = weighted @ change / ((weighted * own).sum(axis=-1) + 1e-300)
            misses = np.abs(change - rates[..., None] * own) / (np.abs(change).max() + 1e-300)
            weighted = own / (misses + 1e-4)
        return rates, np.fmin(np.sqrt(misses).mean(axis=-1) ** 2, 9)

    def _shrinks(self, is_all: bool, count: int) -> Floats:
        return self.changes.terms["l2_all" if is_all else "l2"][:count]

    def scored(self, pulls: Floats, is_signed: bool) -> tuple[Flags, Floats]:
        penalties = _ROUGH_PENALTIES[:, None, None] * self._shrinks(False, len(self.sample))[:, self.mask]
        rates, misses = self._misses(pulls[..., None, :, :] + penalties)
        scores = (2 * np.where((rates > 0) | (not is_signed), misses, 9).min(axis=-1)) ** 2
        return scores <= self.allowed, scores

    def _beam(self, steps: Iterable[Floats], count: int, penalties: Floats, width: int) -> tuple[Ints, Ints]:
        """A step depends on the rows before it, so the likeliest sequences of rows are kept.

        Each step is [program][choice][number]. Gives the programs and their choices, the likeliest first.
        """
        changes, memory = self.changes.values[:, self.mask], _EMPTY
        shrinks = self._shrinks(False, len(changes))[:, self.mask]
        # No early step is longer than the rate, and the first is hardly shorter.
        rate = float(f"{np.abs(changes[: 1 + 4 * self.lacks_start]).max():.3g}") or 1
        rate = USUAL_RATES[(0.98 * rate <= USUAL_RATES).argmax()] if self.lacks_start else rate
        which, penalty = np.tile(np.arange(count), len(penalties))[:width], penalties.repeat(count)[:width]
        costs, paths = 0 * penalty, np.zeros((len(which), 0), np.intp)
        for k, options in enumerate(steps):
            pulls = options[which] + penalty[:, None, None] * shrinks[k]
            own, memory = _step(pulls, memory, k)
            totals = costs[:, None] + np.abs(own - changes[k] / rate).sum(axis=2) * changes[k].any()
            if not k:  # with all digits, what ε takes from the first step shows the size of each pull
                sizes = changes[0] / np.maximum(rate - np.abs(changes[0]), 1e-15)
                cosines = pulls @ sizes / (np.linalg.norm(pulls, axis=2) * np.linalg.norm(sizes) + 1e-300)
                totals += 0.1 * np.log(1.000001 - cosines)
            kept = min(totals.size, max(24, width // 3 ** min(9, k + (not self.lacks_start))))
            best = np.argpartition(totals.ravel(), kept - 1)[:kept]
            earlier, picks = divmod(best[totals.ravel()[best].argsort()], options.shape[1])
            costs, which, penalty = totals[earlier, picks], which[earlier], penalty[earlier]
            paths = np.column_stack([paths[earlier], picks])
            memory = {name: values[earlier, picks, None] for name, values in memory.items()}
        return which, paths

    def _drawn(self, programs: Sequence[Program], each: Floats, size: int) -> Iterator[Lead]:
        choices = self.count if size == 1 else len(subsets(self.count, size))
        steps = (self.batched(each[:, k], size) for k in self.sample)
        width = min(40 * len(programs), NUMBERS // choices // int(self.mask.sum()))
        which, paths = self._beam(steps, len(each), _ROUGH_PENALTIES[: 7 if size == 1 else 5], max(5, width))
        best = list(dict.fromkeys(zip(which.tolist()[:24], map(tuple, paths), strict=False)))

        options = {k: self.batched(each[k], size) for k in dict(best)}
        pulls = np.array([options[k][self.sample, picks] for k, picks in best])
        for (k, picks), passes, score in zip(best, *self.scored(pulls, bool(programs[0].slip)), strict=True):
            yield Lead(score, passes, self, replace(programs[k], batch_size=size), picks)

    def _rows(self, program: Program, picks: Any) -> Iterator[list[Rows]]:
        size, first = program.batch_size, rows_of(picks, self.count, program.batch_size)
        steps, program = self._tuned(program, first)
        if steps._misses(steps._downhill(program, first)[0][:, self.mask])[1] > 0.03:
            return
        plain = replace(program, loss="squared") if program.is_doubled else program
        options = (own[None] for _, chunk in steps.each_chunk(plain, size) for own in chunk)
        penalties, own = np.append(0, np.outer(ROUND_RATES, list({1, size}))), program.l2 / program.factor
        penalties = np.append(own, penalties[np.abs(penalties - own) < 0.5 * np.maximum(penalties, own)])
        yield rows_of(steps._beam(options, 1, penalties, len(penalties))[1][0], self.count, size)

    def _tuned(self, program: Program, batches: list[Rows]) -> tuple["AdamSteps", Program]:
        """With the start and the penalty, of which each helps to find the other."""
        steps, program = self, self._penalised(program, batches)
        for _ in range(3 * self.lacks_start):
            steps, before = self._from_start(program, batches), program
            if (program := steps._penalised(program, batches)) == before:
                break
        return steps, program

    def _penalised(self, program: Program, batches: list[Rows]) -> Program:
        """The size of the pull shows only beside the penalty and Adam's ε, so the usual ones are tried."""
        plain = replace(program, loss="squared" if program.is_doubled else program.loss, mean=False)
        sums, lengths = self.probed(plain, batches)[0], np.array([[len(rows)] for rows in batches])
        l2 = np.array([0, self.wanted.values.get("l2") or 1e-5, *ROUND_RATES[ROUND_RATES <= 1]])[
            :, None, None
        ]
        choices = list(product((False, True), (True, False), (1, 2) if plain.loss == "squared" else (1,)))
        pulls = [
            sums * n / lengths**mean + l2 * self._shrinks(is_all, len(sums)) for is_all, mean, n in choices
        ]
        misses = self._misses(np.stack(pulls, axis=1)[..., self.mask])[1]
        k, choice = np.argwhere(misses <= misses.min() * (1.5 if self.lacks_start else 1.1))[0]
        is_all, mean, n = choices[choice]
        loss = "sum_of_squares" if n == 2 else plain.loss
        return replace(plain, l2=l2[k].item(), penalises_bias=is_all, mean=mean, loss=loss)

    def _downhill(self, p: Program, batches: list[Rows]) -> Floats:
        return self.probed(p, batches) + p.l2 * self._shrinks(p.penalises_bias, len(batches))

    def _from_start(self, program: Program, batches: list[Rows]) -> "AdamSteps":
        """The first step moves each weight by nearly the rate, and the next steps show which way."""
        printed, pulls = self.trace[1:], self._downhill(program, batches)[0]
        tried, rate = np.repeat(pulls[None], 64, axis=0), self._misses(pulls[:, self.mask])[0]
        tried[:, 0] = np.outer(np.tan(np.linspace(-1.55, 1.55, 64)), np.abs(pulls).mean(axis=0))
        ways, numbers = _directions(tried), np.arange(len(self.mask))
        for _ in range(3):
            best = np.abs(rate * ways - self.changes.values[: len(pulls)])[:, 1:].sum(axis=1).argmin(axis=0)
            pulls[0] = np.where(self.mask, tried[best, 0, numbers], pulls[0])
            rate = self._misses(pulls[:, self.mask])[0]
        steps, before = self.part(self.mask), 0 * pulls[0]
        for _ in range(8):
            first = self._misses(pulls[:, self.mask])[0] * _directions(pulls[:1])[0] * self.trace.printed
            if np.abs(first - before).max() < 1e-9 * abs(rate):
                break
            start = printed.values[0] - first
            trace, before = printed.starting_from(start, 2 * printed.rounding[0] + 1e-7 * abs(rate)), first
            steps = AdamSteps(trace, self.wanted).part(self.mask)
            pulls = steps._downhill(program, batches)[0]
        return steps

    def _fitted(self, program: Program, schedule: Schedule, batches: list[Rows]) -> Iterator[Fit]:
        steps, program = self._tuned(program, batches[:8])
        own, doubt = spread(_directions(steps._downhill(program, batches)))
        doubt = doubt + 2e-7 + 3 * self.trace.noise
        fit = steps.changes.solve(program, schedule, own, doubt, self.mask)
        if fit.misfit <= NEAR and fit.program.rate > 0:
            yield fit

    def refutes(self, fit: Fit) -> bool:
        """Weights may have a penalty of any strength in any layer, so they must miss the best by much."""
        p, batches = fit.program, fit.schedule.steps(self.examples, fit.program.batch_size)
        if not self.trace.is_bias[self.mask].all():
            own = self._downhill(self._penalised(p, batches[:8]), batches[:8])[0]
            if self._misses(own[:, self.mask])[1] < 0.02:
                return False
        probes = (
            _directions(self._downhill(replace(p, penalises_bias=own), batches)) for own in (False, True)
        )
        return all(self.changes.miss(fit, *spread(own), self.mask) > FAR for own in probes)

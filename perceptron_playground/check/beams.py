"""Fit many programs at once to a trace's first few changes, each taken as one step.

A program comes as its pulls P at the student's own weights. Where there is a choice of rows at each step, a
beam search keeps the likeliest sequences of them.
"""

import cmath
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_playground.check.examples import NUMBERS
from perceptron_playground.check.fit import USUAL_RATES
from perceptron_playground.check.program import Program, adams_step
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Flags, Floats, Ints

State = dict[str, Any]  # tables of [sequence][choice of rows][anything]
# Adam's second step is a·cos φ + b·sin φ. These are the length and the angle of (a, b).
_SECOND_STEP = cmath.polar(complex(*adams_step(adams_step({}, 1, np.eye(2)[0])[1], 2, np.eye(2)[1])[0]))


class Beam:
    """Least squares for ΔW = γ·P + μ·(the change before) − λ·W, on the numbers of `mask`."""

    def __init__(self, trace: Trace, mask: Flags, like: Program) -> None:
        self.trace, self.like, w, is_weight = trace, like, trace.values[:500], ~trace.is_bias
        changes, rounding = np.diff(w, axis=0), (trace.tolerances[1:] + trace.tolerances[:-1])[: len(w) - 1]
        self.steps = self._sample(np.flatnonzero((np.abs(changes) > rounding / 2)[:, mask].any(axis=1)))
        before = np.vstack([0 * w[:1], changes[:-1]])
        terms = changes, before, -w[:-1] * is_weight, -w[:-1] * ~is_weight, -np.sign(w[1:]) * is_weight
        self.terms = np.array([*terms, 6 * rounding])[:, self.steps][..., mask]

    def _sample(self, moving: Ints) -> Ints:
        """Without the start, momentum leaves the first change unexplained."""
        is_unexplained = not self.trace.start and len(moving) > 3 and not moving[0]
        return moving[int(is_unexplained) :][:5] if self.like.smooth else moving[:8]

    def search(self, pulls: Floats, batches: Floats | None, sizes: list[int]) -> Iterator[tuple[Any, ...]]:
        """`pulls` are [source][step][row][number], and each source has a batch size.

        Gives each good sequence's source, choices, score from 0 to 1, whether it may fit, and values.
        """
        which, state = self._begin(sizes)
        paths = np.zeros((len(which), 0), np.intp)
        for k in range(len(self.steps)):
            alive, places = np.unique(which, return_inverse=True)
            options = pulls[alive, k] if batches is None else batches @ pulls[alive, k]
            state, costs = self._advance(state, options, places, k)
            width = max(self._width(k, options), len(pulls) // 3 ** (k * (options.shape[1] > 30)), 24)
            most = min(costs.size, width * (4 if self.like.smooth else 100))
            best = np.argpartition(costs.ravel(), most - 1)[:most]
            earlier, picks = divmod(best[costs.ravel()[best].argsort(kind="stable")], options.shape[1])
            # Choices that do the same, as most do under all tie rules, make one sequence.
            keys = which[earlier] + 1j * next(iter(state.values()))[earlier, picks].sum(axis=1)
            earlier, picks = np.array([earlier, picks])[:, np.sort(np.unique(keys, True)[1])[:width]]
            which, paths = which[earlier], np.column_stack([paths[earlier], picks])
            state = {name: table[earlier, picks % table.shape[1], None] for name, table in state.items()}
        return zip(which.tolist(), paths, *self._results(state), strict=True)

    def _width(self, step: int, options: Floats) -> int:
        """While the numbers are fewer than the values to fit, they rule out nothing."""
        numbers = np.count_nonzero(self.terms[0, : step + 1])
        return int(NUMBERS / 20 / options.shape[1] / 4.0 ** np.clip(numbers - 3, 0, 20))

    def _begin(self, sizes: list[int]) -> tuple[Ints, State]:
        self.weights = 1 / (self.terms[0] ** 2).sum(axis=1)  # each change counts the same, however long
        self.grams = np.einsum("akn,bkn,k->kab", self.terms, self.terms, self.weights).cumsum(axis=0)
        return np.arange(len(sizes)), {"dots": np.zeros((len(sizes), 1, 6))}

    def _advance(self, state: State, pulls: Floats, places: Ints, k: int) -> tuple[State, Floats]:
        """Least squares needs only each pull's products with the terms, and with itself."""
        squares = np.einsum("...n,...n->...", pulls, pulls)[..., None]
        dots = np.concatenate([pulls @ self.terms[:5, k].T, squares], axis=-1) * self.weights[k]
        dots = state["dots"] + dots[places]
        shares, _, rates, *_ = zip(*self._solved(dots, k), strict=True)
        if np.count_nonzero(self.terms[0, : k + 1]) > 1 + 2 * bool(k):
            return {"dots": dots}, np.prod(shares, axis=0)
        # So few numbers fit any rows, but only the true ones at a round rate.
        digits = [100 * 10 ** (np.log10(np.abs(own)) % 1) for own in rates[:2]]
        oddness = np.fmin.reduce([np.abs(1 - own.round() / own) for own in digits])
        return {"dots": dots}, np.prod(shares, axis=0) * (np.fmin(oddness, 1) + 1e-9)

    def _solved(self, dots: Floats, k: int) -> Iterator[tuple[Any, ...]]:
        """With no term, the usual ones and all: the share left, whether it fits, γ, and the other values.

        A right program scores well at a negative rate too, since it is then close to one with a slip.
        """
        gram, allowed = self.grams[k], self.grams[k, 5, 5] + 1e-12
        for used in (slice(1, 1), slice(1, 3), slice(1, 5))[: 1 + 2 * self.like.smooth]:
            inverse = np.linalg.pinv(gram[used, used], 1e-12, True)
            base, leaning = inverse @ gram[0, used], dots[..., used] @ inverse
            goal, along = max(0, gram[0, 0] - gram[0, used] @ base), dots[..., 0] - dots[..., used] @ base
            size = dots[..., 5] - np.einsum("...n,...n->...", leaning, dots[..., used])
            rates = along / np.maximum(size, 1e-12 * dots[..., 5] + 1e-300)
            rates = np.maximum(rates, 0) if self.like.slip else rates
            left = np.maximum(goal - rates * along, 0)
            yield (left + allowed / 100) / (goal + allowed), left <= allowed, rates, base, leaning

    def _results(self, state: State) -> tuple[Any, ...]:
        shares, passes, rates, bases, leanings = zip(*self._solved(state["dots"][:, 0], -1), strict=True)
        may_fit, scores = np.any(passes, axis=0), np.prod(shares, axis=0) ** (1 / len(shares))
        table = np.zeros((len(rates), len(scores), 5))
        for own, rate, base, leaning in zip(table, rates, bases, leanings, strict=True):
            own[:, : 1 + len(base)] = np.column_stack([rate, base - rate[:, None] * leaning])
        best = table[np.where(may_fit, np.argmax(passes, axis=0), self.like.smooth), np.arange(len(scores))]
        return (
            scores,
            may_fit,
            ({"rate": r or -1, "momentum": m, "l2": d / (r or 1)} for r, m, d, *_ in best.tolist()),
        )


class AdamBeam(Beam):
    """Its moments are sums over all earlier steps, so a trace must begin at the start or just after it."""

    def _sample(self, moving: Ints) -> Ints:
        return np.arange(min(5, len(self.trace) - 1, len(moving)))

    def _width(self, step: int, options: Floats) -> int:
        return int(NUMBERS / options[0].size / 4 ** (step + 1))

    def _begin(self, sizes: list[int]) -> tuple[Ints, State]:
        """No early step is longer than the rate, and the first is hardly shorter."""
        rate = float(f"{np.abs(self.terms[0, : 1 if self.trace.start else None]).max():.3g}") or 1
        self.rate = rate if self.trace.start else USUAL_RATES[(0.98 * rate <= USUAL_RATES).argmax()]
        # The usual penalties, on a sum or a mean, with or without ½.
        own = {n: sorted({0.0, *np.outer([0.001, 0.01, 0.1], [1, 0.5, n, n / 2]).flat}) for n in {*sizes}}
        which, l2 = np.array([(k, l2) for k, size in enumerate(sizes) for l2 in own[size]]).T[..., None, None]
        return which.astype(int).ravel(), {"l2": l2, "costs": np.sign(l2) - 1}

    def _advance(self, state: State, pulls: Floats, places: Ints, k: int) -> tuple[State, Floats]:
        """A pull near 0 may get the wrong sign, so a few large misses must not count for much."""
        change, pulls = self.terms[0, k] / self.rate, pulls[places] + state["l2"] * self.terms[2, k]
        ways, hint, memory = 1 if self.trace.start else 2, 0, state
        if not k and ways > 1:
            # The step is a cosine of the angle that this pull makes with the unprinted one. Two angles fit.
            turn = np.arccos((change / _SECOND_STEP[0]).clip(-1, 1))
            first = np.tile(pulls, 2) / np.tan(_SECOND_STEP[1] + np.append(turn, -turn)) / 0.999**0.5
            memory = adams_step({}, 1, first)[1]
        elif not k:  # with all digits, what ε takes from the first step shows the size of each pull
            sizes = change / np.maximum(1 - np.abs(change), 1e-15)
            cosines = pulls @ sizes / (np.linalg.norm(pulls, axis=2) * np.linalg.norm(sizes) + 1e-300)
            hint = 0.1 * np.log(1.000001 - cosines)
        steps, memory = adams_step(memory, k + ways, np.tile(pulls, ways))
        costs = state["costs"] + np.log(np.abs(steps - np.tile(change, ways)) + 1e-5)
        return memory | {"l2": state["l2"], "costs": costs}, self._total(costs) + hint

    def _total(self, costs: Floats) -> Any:
        return costs.reshape(*costs.shape[:2], -1, self.terms.shape[2]).min(axis=2).mean(axis=2)

    def _results(self, state: State) -> tuple[Any, ...]:
        scores = np.exp(self._total(state["costs"])[:, 0] / len(self.steps))
        may_fit = scores <= max(2e-5, self.terms[5].max() / self.rate)
        return scores, may_fit, [{"rate": self.rate, "l2": l2} for l2 in state["l2"].ravel().tolist()]


def adam_traces(trace: Trace) -> Iterator[Trace]:
    """Adam's first step moves all weights equally far, and its next ones about as far."""
    sizes, slack = np.abs(np.diff(trace.values[:4], axis=0)), 4 * trace.tolerances[0].max()
    first, moves = np.sort(sizes[0][sizes[0] > 0]), sizes[:, ~trace.is_bias].max(axis=0)
    is_equal = (np.diff(first) <= 1e-3 * first[1:] + slack).sum() >= (len(first) - 1) / 2
    if is_equal and moves.max() <= 1.02 * sizes[0].max() + slack:
        yield replace(trace, start=trace.start or "named")
    if not trace.start and len(trace) > 4 and np.quantile([*moves[moves > 0]] or 0, 0.3) > moves.max() / 2:
        yield trace

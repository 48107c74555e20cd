"""Fit ΔW = γ·P − λ·W + μ·(the change before) to all changes of a trace, within its digits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_playground.check.fit import NEAR, Fit, Schedule
from perceptron_playground.check.program import Program
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Flags, Floats

# What a rule may add to γ·P. "l2_all" penalises the biases too.
ALL_TERMS = ("momentum", "l2", "l2_all", "l1")
_RULES = ("", "l2", "l2_all", "momentum", "momentum l2", "momentum l2_all", "l1", "l1 l2", "momentum l1")


class Changes:
    """From each entry to the next. The tables are [change][number]."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.values = trace, np.diff(trace.values, axis=0)
        self.rounding = trace.tolerances[:-1] + trace.tolerances[1:]
        before, after = trace.values[:-1], trace.values[1:]
        self.terms = {
            "momentum": np.vstack([0 * before[:1], self.values[:-1]]),
            "l2": -before * ~trace.is_bias,
            "l2_all": -before,
            "l1": -np.sign(after) * ~trace.is_bias,
        }
        # L1 may stop a weight at 0, and momentum carries that into the next change.
        is_kink = (before * after <= 0) & ~trace.is_bias
        self.is_kink = is_kink | np.roll(is_kink, 1, axis=0)

    def beside(self, values: Floats, steps: Any) -> Floats:
        """What is left of some changes, given the values of the first terms as [anything…][term]."""
        terms = np.array([self.terms[name][steps] for name in ALL_TERMS])
        return self.values[steps] - np.tensordot(values, terms[: values.shape[-1]], 1)

    def simplest(
        self, p: Program, schedule: Schedule, own: Floats, doubt: Floats, mask: Flags, first: Sequence[str]
    ) -> Iterator[Fit]:
        """The fit with the fewest terms, and before it any that nearly fit."""
        doubt = doubt + 2e-7 * np.abs(own).max(axis=1, keepdims=True)
        for k, terms in enumerate(dict.fromkeys([" ".join(first), *_RULES])):
            if k == 1 and self.solve(p, schedule, own, doubt, mask, ALL_TERMS).misfit > 2 * NEAR:
                return
            fit = self.solve(p, schedule, own, doubt, mask, terms.split())
            if fit.misfit <= NEAR and (found := self._in_range(fit)):
                yield found
                if fit.fits and found.program.slip == p.slip:
                    return

    def solve(
        self, p: Program, schedule: Schedule, own: Floats, doubt: Any, mask: Flags, terms: Sequence[str] = ()
    ) -> Fit:
        """`own` are the pulls, which may be off by `doubt`. Each change must fit, and so must their sums."""
        first, count = int("momentum" in terms and not self.trace.start and len(own) > 1), len(own)
        part, tolerances = slice(first, count), self.trace.tolerances[first : count + 1]
        table = np.array([own[part], *(self.terms[name][part] for name in terms), self.values[part]])
        table = np.concatenate([table, table.cumsum(axis=1)], axis=1)
        slack = ends = np.vstack([self.rounding[part], tolerances[0] + tolerances[1:]])
        used, doubt = np.append(np.arange(count - first), -1), (doubt + 0 * own)[part]
        for _ in range(2):  # the slack depends on the values
            weighted = (table[:, used] / slack[used] * mask).reshape(len(table), -1)
            values, errors = least_squares(weighted[:-1], weighted[-1])
            sizes = dict(zip(("rate", *terms), np.abs(values), strict=True))
            kept = max(0.01, 1 - sizes.get("momentum", 0))  # the step of L1 is not kept in the velocity
            more = sizes["rate"] * doubt + 2 * sizes.get("l1", 0) / kept * self.is_kink[part]
            slack = (1 + sizes.get("momentum", 0)) * ends + np.vstack([more, more.cumsum(axis=0)])
        misfit = (np.abs(table[-1] - np.tensordot(values, table[:-1], 1)) / slack)[:, mask].max()
        rate, names = float(values[0]), [name.removesuffix("_all") for name in sizes]
        units = np.array([{"l1": rate * kept, "l2": rate}.get(name) or 1 for name in names])
        fitted: Any = dict(zip(names, (values / units).tolist(), strict=True))
        return Fit(
            replace(p, penalises_bias=p.penalises_bias or "l2_all" in terms, **fitted),
            self.trace,
            schedule,
            float(np.fmin(misfit, np.inf)),
            np.vstack([np.full((first, len(mask)), np.inf), slack[: count - first]]),
            np.minimum((np.abs(rate * table[0]) / slack).max(axis=0) * mask, 30 * abs(rate) / errors[0]),
            float(np.abs(rate * own).sum()),
            dict(zip(names, np.abs(errors / units).tolist(), strict=True)),
        )

    def _in_range(self, fit: Fit) -> Fit | None:
        """A right rule has γ > 0, λ ≥ 0 and 0 ≤ μ < 1. Two slips are values outside these bounds."""
        p, errors = fit.program, {"momentum": 0, "l1": 0, "l2": 0, **fit.errors}
        slips = ["penalty_sign"] * (p.l2 < -errors["l2"])
        slips += ["stale_gradient"] * (abs(p.momentum - 1) <= errors["momentum"] < 0.01)
        is_outside = p.l1 < -errors["l1"] or abs(p.momentum - 0.5) > 0.5 + errors["momentum"]
        is_outside |= p.rate <= 0 or p.rate * max(abs(p.l1), abs(p.l2)) > 0.25
        # Without the start, momentum excuses the first change. A momentum of 0 must not.
        is_outside |= bool(np.isinf(fit.slack[0]).all()) and p.momentum <= errors["momentum"]
        # The other terms alone can explain weights that drift, and a few numbers.
        is_idle = p.rate < errors["rate"] and (np.abs(self.values[: len(fit.slack)]) > 100 * fit.slack).any()
        if is_outside or is_idle or (len(fit.errors) > 1 and fit.spare < 2) or len(slips) + bool(p.slip) > 1:
            return None
        return replace(fit, program=replace(p, slip=slips[0])) if slips else fit

    def miss(self, fit: Fit, own: Floats, doubt: Floats, mask: Flags) -> float:
        """How many times their slack some numbers are from a fit's steps, under the kindest penalty."""
        p, first = fit.program, int(not self.trace.start)
        slack = 2 * (self.rounding + p.rate * doubt) + fit.errors["rate"] * np.abs(own)
        weights = mask / np.maximum(slack, fit.slack[:, fit.moved > 0].max(axis=1, keepdims=True))
        weights *= ~self.is_kink
        names = ("l2_all", "l1", *["momentum"] * (p.momentum > 0))
        # A right program may clip its gradient.
        longest = np.abs(self.beside(np.array([p.momentum, p.rate * p.l2]), slice(first, None)))[
            :, mask
        ].max()
        steps = np.clip(p.rate * own, -longest, longest) if longest else p.rate * own
        table = np.array([self.values - steps, *(self.terms[name] for name in names)]) * weights
        table = table[:, first:].reshape(len(table), -1)
        values = least_squares(table[1:], table[0])[0]
        # A bias has no penalty, or that of the weights.
        values[0] = np.clip(values[0], 0, 1.01 * p.rate * p.l2 if self.trace.is_bias[mask].all() else 0.25)
        return float(np.abs(table[0] - values @ table[1:]).max())


def least_squares(columns: Floats, target: Floats) -> tuple[Floats, Floats]:
    """For [anything…][column][number]: the values, and how far each may be off if the target is off by 1."""
    norms = np.linalg.norm(columns, axis=-1) + 1e-100
    left, strengths, right = np.linalg.svd(np.nan_to_num(columns / norms[..., None]), full_matrices=False)
    along = (right @ target) / np.where(strengths > 1e-13, strengths, np.inf)
    errors = np.linalg.norm(left / np.maximum(strengths, 1e-15)[..., None, :], axis=-1)
    return (left @ along[..., None])[..., 0] / norms, 2.5 * errors / norms

"""Weigh the programs that fit a trace. True needs evidence, and false a step that no right rule explains."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product

import numpy as np

from perceptron_playground.check.difference import Difference, differences
from perceptron_playground.check.fit import FITS, ROUND_RATES, SHARP, Fit
from perceptron_playground.check.program import Learner, Program, leans, pull, tie_rules
from perceptron_playground.check.requirements import Requirements, unmet_cause
from perceptron_playground.check.schemas import Unmet
from perceptron_playground.check.search import Search
from perceptron_playground.check.slips import SLIPS, cause_of
from perceptron_playground.check.trace import Trace

# How many times its rounding each layer must move. A perceptron has fewer ways to be nearly right.
_SMOOTH_RESOLUTION, _PERCEPTRON_RESOLUTION = 30, 5
# In surprise. A slip as likely as the right program makes doubt, and one far likelier is blamed.
_AS_LIKELY, _FAR_LIKELIER = math.log(20), math.log(1e4)


@dataclass
class Verdict:
    """`fit` is the program that prints the trace, or its beginning. `doubt` says why `right` is None."""

    right: bool | None = None
    cause: str | None = "unexplained"
    doubt: str = ""
    fit: Fit | None = None
    unmet: list[Unmet] = field(default_factory=list)
    also_fits: list[Fit] = field(default_factory=list)
    corrected: Program | None = None  # as it should be
    difference: Difference | None = None


class Judge:
    def __init__(self, traces: Sequence[Trace], wanted: Requirements) -> None:
        self.examples, self.wanted, self.printed = wanted.examples, wanted, traces
        self.traces = [own for trace in traces for own in self._with_starts(trace)]

    def _with_starts(self, trace: Trace) -> list[Trace]:
        """An entry that is not called the start may be it, or follow the usual one, or follow any other."""
        start = None if trace.start else self.wanted.start(trace)
        if start is None:
            return [trace]
        if (np.abs(trace.values[0] - start) <= trace.tolerances[0])[trace.printed].all():
            own = replace(trace, values=np.where(trace.printed, trace.values, start), start="assumed")
            return [own, trace.starting_from(start)]
        return [trace.starting_from(start), trace]

    def verdict(self) -> Verdict:
        """Numbers such as 0.1 are first taken as exact, and then as rounded."""
        first, wide = self.printed[0], [replace(trace, rounding=trace.widest) for trace in self.traces]
        if (
            first.is_short
            and all(len(trace.shapes) > 1 for trace in wide)
            and self.wanted.values.get("model") != "perceptron"
        ):
            verdict = self._weighed(wide, False)
        else:
            verdict = self._weighed(self.traces, first.is_short)
            may_be_rounded = (first.widest > 20 * first.rounding)[len(first) > 1 :].mean() > 0.1
            if may_be_rounded and verdict.fit is None and max(trace.clarity for trace in wide) > 20:
                verdict = self._weighed(wide, not first.is_short)
            elif may_be_rounded and verdict.right is False and verdict.fit and not _is_no_chance(verdict.fit):
                rounded = self._weighed(wide, True)
                verdict = (
                    replace(verdict, right=None, doubt="digits")
                    if rounded.right or rounded.doubt
                    else verdict
                )
        if verdict.fit is None and len(first) > 1 and not first.moves.any():
            is_sure = (
                len(first) >= min(self.examples.count, 8)
                and self.examples.count * len(first.parts) < 1e5
                and not any(map(self._may_stand, self.printed))
            )
            return Verdict(False if is_sure else None, "no_movement", "" if is_sure else "still")
        return verdict if verdict.fit else Verdict()

    def _weighed(self, traces: Sequence[Trace], only_plain: bool) -> Verdict:
        search = Search(traces, self.wanted)
        search.run(only_plain)
        slips = sorted((fit for fit in search.fits if fit.program.slip and fit.fits), key=self._rank)
        rights = [self.wanted.named(fit) for fit in search.fits if not fit.program.slip]
        if slips:
            rights = [(fit, unmet) for fit, unmet in rights if self._excuses(fit, unmet, slips[0])]
        if fitting := [(fit, unmet) for fit, unmet in rights if fit.fits]:
            least = min((fit.surprise for fit, _ in fitting if not self._is_unusual(fit)), default=math.inf)

            def preference(pair: tuple[Fit, list[Unmet]]) -> tuple[float, ...]:
                fit, unmet = pair
                return (
                    fit.surprise > least + _AS_LIKELY,
                    self.examples.is_other_data(fit.program),
                    len(unmet),
                    *self._rank(fit),
                )

            fit, unmet = min(fitting, key=preference)
            verdict = self._credited(self._with_tie(fit), unmet, slips)
            if verdict.doubt == "rival" and self._is_unusual(fit):
                return self._blamed(slips, "unusual")
            may_be_met = any(
                not own and other.surprise <= fit.surprise + _FAR_LIKELIER for other, own in rights
            )
            return replace(verdict, right=None, doubt="short") if verdict.unmet and may_be_met else verdict
        if slips:
            is_sharp = slips[0].sharpness >= (SHARP if slips[0].program.smooth else 100)
            return self._blamed(slips, "digits" * bool(rights or (search.is_cut_short and not is_sharp)))
        if begun := search.beginning:
            difference = next(differences(begun, begun.program, self.examples), None)
            return Verdict(fit=begun, corrected=begun.program, difference=difference)
        return Verdict(doubt="digits" if rights else "")

    def _excuses(self, right: Fit, unmet: list[Unmet], slip: Fit) -> bool:
        """At a huge rate, rounding grows until anything fits. That is no excuse in a free order."""
        is_vague = right.sharpness < slip.sharpness / 10 and right.surprise > slip.surprise + 1
        is_ruled_out = bool(unmet) and self._is_unusual(right)
        is_certain = right.program.smooth and not self._is_unusual(right) and right.resolution >= SHARP
        is_certain &= right.program.rate <= ROUND_RATES.max()
        is_likely = right.surprise <= slip.surprise + _FAR_LIKELIER
        return is_certain or (is_likely and not (is_vague or is_ruled_out))

    def _rank(self, fit: Fit) -> tuple[float, ...]:
        p = fit.program
        extras = sum(
            map(
                bool, (p.l1, p.l2, p.momentum, p.scaling != "none", p.only is not None, p.labels == "swapped")
            )
        )
        # Of slips that print the same, first that which needs no threshold and no steps that cancel.
        simpler = (
            ("threshold" in str(fit.trace.layout), float(f"{fit.travel:.1e}"))
            if p.slip and not p.smooth
            else (0, 0)
        )
        order = SLIPS.index(p.slip) if p.slip else 0
        likely = p.slip == "wrong_update", self._is_unusual(fit), round(fit.surprise)
        return *likely, not self.wanted.allows(p), extras, *simpler, order

    def _is_unusual(self, fit: Fit) -> bool:
        """A right rule that few use, and that some slips print by accident."""
        p, own = fit.program, self.wanted.values
        is_radius = p.bias_gain not in (0, 1) and own.get("bias_update") != "radius"
        is_scaled = not p.smooth and p.scaling != "none" and not own.get("standardize")
        return bool(p.cut_off) or is_radius or is_scaled or (p.loss == "hinge" and own.get("loss") != "hinge")

    def _blamed(self, slips: list[Fit], doubt: str) -> Verdict:
        fit = self._with_tie(self.wanted.named(slips[0])[0])
        p, changes, corrected = fit.program, int(fit.trace.moves.sum()), fit.program.corrected
        found = list(islice(differences(fit, corrected, self.examples), 24))
        is_dense = max(fit.schedule.gaps) == 1 or fit.schedule.after == "update"
        # Adam's first step shows only signs, so it may hide a slip from the layer that has it.
        layers = [own.layer(fit) for own in found]
        likely = [layer for layer in layers if layer == p.only] or layers[: 3 if p.optimizer == "adam" else 1]
        first = next((own for own, layer in zip(found, layers, strict=True) if layer == max(likely)), None)
        if p.slip == "wrong_update" and not (len(found) >= min(24, changes / 2) and fit.spare > 2):
            return Verdict(fit=replace(fit, program=corrected), corrected=corrected, difference=first)
        if p.smooth:
            is_shown = fit.sharpness >= (_SMOOTH_RESOLUTION if is_dense else SHARP / 10)
            is_shown &= _evidence(fit, found) > _FAR_LIKELIER
        else:
            needed = 3 if not is_dense or fit.schedule.order != "given" else 2 if changes < 6 else 1
            is_shown = len(found) >= needed and fit.sharpness >= _PERCEPTRON_RESOLUTION
        # Some books keep a threshold fixed on purpose.
        is_fixed = p.slip == "no_bias_update" and "threshold" in str(self.printed[0].layout) and not p.smooth
        is_fixed &= bool(fit.trace.values[0, -1]) and "bias_update" not in self.wanted.values
        # At few digits, Adam on all rows moves every weight by its rate at every step.
        sizes = np.abs(np.diff(fit.trace.values, axis=0))[:, fit.trace.printed]
        is_ramp = np.ptp(sizes) < 1e-9 < sizes.max() < 0.2 and "optimizer" not in self.wanted.values
        doubt = "digits" if is_ramp else doubt
        doubt = "fixed_threshold" if is_fixed else doubt or ("" if is_shown else "short")
        named = [other for other in slips if other.program.slip != "wrong_update"]
        others = [other for other in named if other.surprise <= fit.surprise + 0.5]
        return Verdict(None if doubt else False, cause_of(p), doubt, fit, [], others, corrected, first)

    def _credited(self, fit: Fit, unmet: list[Unmet], slips: list[Fit]) -> Verdict:
        p = fit.program
        margin = 0.5 if fit.schedule.order == "given" and not p.smooth else _AS_LIKELY
        same = [slip for slip in slips if slip.surprise <= fit.surprise + margin]
        # Steps that are small enough look the same whether they are taken one by one or together.
        needed = SHARP if p.smooth and any(own["setting"] == "batch_size" for own in unmet) else 0
        if (
            fit.resolution < (_SMOOTH_RESOLUTION if p.smooth else _PERCEPTRON_RESOLUTION)
            or fit.sharpness < needed
        ):
            return Verdict(None, "too_few_digits", "digits", fit)
        if self.examples.is_other_data(p):
            return Verdict(None, "other_targets", "other_targets", fit)
        if not unmet and (rivals := [slip for slip in same if self._rivals(slip, fit)]):
            return Verdict(None, cause_of(rivals[0].program), "rival", fit, [], rivals)
        is_enough = (
            p.smooth
            or fit.trace.moves.sum() > 1
            or (len(fit.trace) > 2 and self.is_finished(fit) and not self._is_unusual(fit))
        )
        # Until some row reaches its margin, the hinge loss moves as a perceptron that updates on every row.
        is_blind = p.loss == "hinge" and self._is_unusual(fit) and p.batch_size == 1 and not (p.l2 or p.l1)
        is_blind = is_blind and bool(fit.trace.moves.all()) and fit.schedule.after == "step"
        if is_blind or fit.is_unrivalled or not (is_enough or sum(fit.schedule.gaps) > 100):
            return Verdict(None, "too_few_entries", "short", fit)
        if unmet:
            corrected = (
                self.wanted.updating(p) if unmet[0]["setting"] not in ("model", "multiclass") else None
            )
            difference = next(differences(fit, corrected, self.examples), None) if corrected else None
            return Verdict(False, unmet_cause(unmet[0]), "", fit, unmet, [], corrected, difference)
        if not p.smooth and p.targets == (-1, 1) and self.examples.classes != (-1, 1):
            return Verdict(None, "doubled_step", "doubled_step", fit)
        return Verdict(True, self._habit(fit), "", fit, [], [slip for slip in same if fit.computes_as(slip)])

    def _rivals(self, slip: Fit, right: Fit) -> bool:
        """A slip that changes no number on these data cannot be found, and is no reason for doubt."""
        if self._is_unusual(right) > self._is_unusual(slip) and (
            self.is_finished(slip) or not self.is_finished(right)
        ):
            return True  # unless the trace ends just where the right program would, and the other would not
        if any(own["setting"] in ("learning_rate", "model") for own in self.wanted.named(slip)[1]):
            return False
        if not right.program.smooth and right.sharpness < 100:
            return True  # the digits leave open which rows were mistakes
        margin = (
            _AS_LIKELY if slip.schedule.order != "given" else 1.5 if right.schedule.order == "given" else 0.5
        )
        return slip.surprise + margin < right.surprise or not right.computes_as(slip)

    def _with_tie(self, fit: Fit) -> Fit:
        own = self.wanted.settings.tie or ""
        tie = own if own in fit.ties else next(iter(fit.ties), tie_rules(fit.program)[0])
        return (
            fit
            if fit.program.smooth or fit.program.hidden
            else replace(fit, program=replace(fit.program, tie=tie))
        )

    def _habit(self, fit: Fit) -> str | None:
        """In what a right program differs from the usual rule, or from the run."""
        p, run = fit.program, self.wanted.run
        habits = {"cut_off": bool(p.cut_off), "rounding": not p.smooth and not fit.ties}
        if run:
            habits["tie_rule"] = not p.smooth and run.rule.tie not in fit.ties
            habits["target_values"] = p.smooth and p.targets not in (None, (run.rule.off, run.rule.on))
            habits["start"] = not self.wanted.is_start(fit.trace)
            habits["other_order"] = fit.schedule.order != "given"
            habits["doubled_step"] = not p.smooth and p.targets == (-1, 1)
        return next((name for name, holds in habits.items() if holds), None)

    def is_finished(self, fit: Fit) -> bool:
        """Whether a perceptron's last weights make no mistake. In floats, a tie may go its way by luck."""
        p, trace = fit.program, fit.trace
        x, t = self.examples.of(p, trace)
        w = trace.values[-1] if trace.result is None else trace.result
        tie = (
            trace.tolerances[-1],
            leans([*fit.ties, *["lucky"] * (not trace.is_binary or not fit.ties)], t, p.argmax),
        )
        return not (p.smooth or pull(p, trace, w, x, t, each=True, tie=tie).any(axis=(1, 2)).all())

    def _may_stand(self, trace: Trace) -> bool:
        """Whether a right program prints these weights again after an epoch, if only by rounding."""
        examples, rates = self.examples, np.array(self.wanted.rates or ROUND_RATES)[:, None, None]
        programs = filter(
            self.wanted.allows, [*self.wanted.programs(trace, False), *self.wanted.programs(trace, True)]
        )
        for p, size in product(programs, {1, self.wanted.batch_size or examples.count}):
            x, t = examples.of(p, trace)
            w = np.broadcast_to(trace.values[0], (len(rates), len(tie_rules(p)), len(trace.parts)))
            learner = Learner(replace(p, mean=self.wanted.values.get("reduction") != "sum"), trace, w, rates)
            for step in range(examples.epoch_steps(size)):
                examples.keep_time()
                rows = examples.batch(step, size)
                learner.learn(x[rows], t[rows], 0, (0 * w, leans(tie_rules(p), t[rows], p.argmax)))
            if (np.abs(learner.w - w) < np.maximum(trace.widest[0], trace.tolerances[0])).all(axis=-1).any():
                return True
        return False


def _evidence(slip: Fit, found: Sequence[Difference]) -> float:
    """−ln of the chance that a right program which we did not try prints what this slip does.

    Wherever the slip leaves the right rule, that program would have to land on it within the rounding.
    """
    misses = (
        (np.abs(own.expected - slip.trace.values[own.entry]) / slip.slack[own.entry - 1])[own.wrong]
        for own in found
    )
    chances = sum(np.log(np.fmin(own, 1e16) / FITS).sum() for own in misses)
    return float(chances - slip.schedule.surprise * min(1, 24 / len(slip.slack)))


def _is_no_chance(fit: Fit) -> bool:
    """Whether so many numbers fit exactly that they cannot have been rounded."""
    return bool(np.count_nonzero(np.diff(fit.trace.values, axis=0)) >= (3 if fit.surprise < 1 else 12))

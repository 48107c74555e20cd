"""Weigh the programs that fit a trace. True needs evidence, and false a step that no right rule explains."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from perceptron_playground.check.difference import Difference, differences
from perceptron_playground.check.fit import ROUND_RATES, SHARP, Fit
from perceptron_playground.check.orders import Schedule
from perceptron_playground.check.program import Learner, Program, leans, pull
from perceptron_playground.check.replay import Replay
from perceptron_playground.check.requirements import Requirements, unmet_cause
from perceptron_playground.check.schemas import Unmet
from perceptron_playground.check.search import Search
from perceptron_playground.check.slips import SLIPS, cause_of
from perceptron_playground.check.trace import Trace

# In surprise. A slip as likely as the right program makes doubt, and one far likelier is blamed.
_AS_LIKELY, _FAR_LIKELIER = math.log(20), math.log(1e4)
_KIND = ("model", "multiclass")  # under another of these, there is no step to compare


@dataclass
class Verdict:
    """`fit` is the program that prints the trace, or its beginning. `doubt` says why `right` is None."""

    right: bool | None = None
    cause: str | None = "unexplained"
    doubt: str = ""
    fit: Fit | None = None
    also_fits: Sequence[Fit] = ()
    difference: Difference | None = None

    @property
    def unmet(self) -> Sequence[Unmet]:
        return self.fit.unmet if self.fit and self.right is False and not self.fit.program.slip else ()


class Judge:
    def __init__(self, traces: Sequence[Trace], wanted: Requirements) -> None:
        self.examples, self.wanted, self.printed = wanted.examples, wanted, traces
        self.traces = [own for trace in traces for own in trace.with_starts(wanted.start(trace))]

    def verdict(self) -> Verdict:
        """Numbers such as 0.1 are first taken as exact, and then as rounded."""
        first, wide = self.printed[0], [replace(trace, rounding=trace.widest) for trace in self.traces]
        own = self._weighed(self.traces, first.is_short)
        if len(first) > 1 and not first.moves.any() and not own.fit:
            is_sure = len(first) >= min(self.examples.count, 8) and not any(map(self._stands, self.printed))
            return Verdict(False if is_sure else None, "no_movement", "" if is_sure else "still")
        if (first.widest > 20 * first.rounding)[len(first) > 1 :].mean() <= 0.1:
            return own
        if own.fit is None:
            return self._weighed(wide, not first.is_short) if max(t.clarity for t in wide) > 20 else own
        # So few numbers may fit exactly by chance.
        is_few = np.count_nonzero(np.diff(own.fit.trace.values, axis=0)) < (3 if own.fit.surprise < 1 else 12)
        if own.right is False and is_few and ((rounded := self._weighed(wide, True)).right or rounded.doubt):
            return replace(own, right=None, doubt="digits")
        return own

    def _weighed(self, traces: Sequence[Trace], only_plain: bool) -> Verdict:
        search = Search(traces, self.wanted, only_plain)
        fits = sorted(map(self.wanted.named, search.fits), key=self._rank)
        slips = [fit for fit in fits if fit.program.slip and fit.fits]
        rights = [fit for fit in fits if fit.is_whole and not fit.program.slip and self._excuses(fit, slips)]
        if fitting := [fit for fit in rights if fit.fits]:
            fit = min(fitting, key=lambda f: (f.surprise > fitting[0].surprise + _AS_LIKELY, len(f.unmet)))
            verdict = self._credited(fit, [slip for slip in slips if slip.program.slip != "wrong_update"])
            if verdict.doubt == "rival" and self.wanted.is_unusual(fit.program):
                return self._blamed(slips, "unusual")
            if verdict.doubt == "other_targets" and slips and slips[0].surprise < fit.schedule.surprise:
                return self._blamed(slips, "short")
            may_be_met = any(not own.unmet and own.surprise <= fit.surprise + _FAR_LIKELIER for own in rights)
            return replace(verdict, right=None, doubt="short") if verdict.unmet and may_be_met else verdict
        if slips:
            is_sharp = slips[0].sharpness >= (SHARP if slips[0].program.smooth else 100)
            return self._blamed(slips, "digits" * bool(rights or (search.is_cut_short and not is_sharp)))
        return next((self._placed(Verdict(fit=f), f.program) for f in fits if not f.is_whole), Verdict())

    def _placed(self, verdict: Verdict, p: Program) -> Verdict:
        """With the first place at which the trace leaves a program."""
        assert verdict.fit
        return replace(verdict, difference=next(differences(verdict.fit, p, self.examples), None))

    def _rank(self, fit: Fit) -> tuple[float, ...]:
        p, is_threshold = fit.program, fit.trace.has_thresholds
        extras = p.l1, p.l2, p.l2_all, p.momentum, p.scaling != "none", p.only is not None, p.labels != "own"
        # Of a perceptron's slips that print the same, first that with no threshold and no steps that cancel.
        travel = float(f"{fit.travel * p.rate * p.scale:.1e}")
        way = (is_threshold, travel) if p.slip and not p.smooth else (0, 0)
        likely = p.slip == "wrong_update", round(fit.surprise), not self.wanted.allows(p)
        return *likely, sum(map(bool, extras)), *way, SLIPS.index(p.slip) if p.slip else 0, p.only or 0

    def _excuses(self, right: Fit, slips: list[Fit]) -> bool:
        """At a huge rate, rounding grows until anything fits. That is no excuse in a free order."""
        p, is_unusual = right.program, self.wanted.is_unusual(right.program)
        is_certain = p.smooth and not is_unusual and right.resolution >= SHARP and right.spare > 6
        if not slips or (is_certain and p.rate <= ROUND_RATES.max()):
            return True
        is_vague = right.sharpness < slips[0].sharpness / 10
        margin = -np.inf if is_unusual and right.unmet else 1 if is_vague else _FAR_LIKELIER
        return right.surprise <= slips[0].surprise + margin

    def _blamed(self, slips: list[Fit], doubt: str) -> Verdict:
        fit, required = slips[0], self.wanted.values
        p, plan, changes = fit.program, fit.schedule, fit.trace.moves.sum()
        is_dense = plan.after != "epoch"
        found = list(islice(differences(fit, p.corrected, self.examples), 24))
        # Adam's first step shows only signs, so it may hide a slip from the layer that has it.
        likely = [own for own in found if own.layer == p.only] or found[: 3 if p.optimizer == "adam" else 1]
        first = max(likely, key=lambda own: own.layer, default=None)
        if p.slip == "wrong_update" and len(found) < min(3, changes / 2):
            return Verdict(fit=replace(fit, program=p.corrected), difference=first)
        if p.smooth:
            # Where the slip leaves the right rule, a right program that we did not try would have to as well.
            evidence = sum(np.log(own.misses[own.misses > 0]).sum() for own in found)
            is_shown = evidence - plan.surprise * min(1, 24 / len(plan.gaps)) > _FAR_LIKELIER
            is_shown &= fit.sharpness >= (30 if is_dense else SHARP / 10)
            is_shown &= p.slip == "wrong_update" or fit.moved[~fit.trace.is_bias].any()
        else:
            needed = 3 if plan.order != "given" else 1 if is_dense and changes > 5 else 2
            is_shown = len(found) >= needed and fit.sharpness >= 5
        # At few digits, Adam on all rows moves every weight by its rate at every step.
        sizes = np.abs(np.diff(fit.trace.values, axis=0))[:, fit.trace.printed]
        if np.ptp(sizes) < 1e-9 < sizes.max() < 0.2 and "optimizer" not in required:
            doubt = "digits"
        # Some books keep a threshold fixed on purpose.
        is_fixed = p.slip == "no_bias_update" and self.printed[0].has_thresholds and not p.smooth
        if is_fixed and fit.trace.values[0, -1] and "bias_update" not in required:
            doubt = "fixed_threshold"
        others = [s for s in slips if s.program.slip != "wrong_update" and s.surprise <= fit.surprise + 0.5]
        doubt = doubt or "short" * (not is_shown)
        return Verdict(None if doubt else False, cause_of(p), doubt, fit, others, first)

    def _credited(self, fit: Fit, slips: list[Fit]) -> Verdict:
        p, plan, unmet, is_unusual = fit.program, fit.schedule, fit.unmet, self.wanted.is_unusual(fit.program)
        margin = 0.5 if plan.order == "given" and not p.smooth else _AS_LIKELY
        same = [slip for slip in slips if slip.surprise <= fit.surprise + margin]
        # Steps that are small enough look the same whether they are taken one by one or together.
        needed = SHARP if p.smooth and any(own["setting"] == "batch_size" for own in unmet) else 0
        # Each layer must move so many times its rounding. A perceptron has fewer ways to be nearly right.
        if fit.resolution < (30 if p.smooth else 4.99) or fit.sharpness < needed:
            return Verdict(None, "too_few_digits", "digits", fit)
        if self.examples.is_other_data(p):
            return Verdict(None, "other_targets", "other_targets", fit)
        if plan.skips:
            return Verdict(None, "skipped_rows", "skipped_rows", fit)
        if not unmet and (rivals := [slip for slip in same if self._rivals(slip, fit)]):
            return Verdict(None, cause_of(rivals[0].program), "rival", fit, rivals)
        is_enough = p.smooth or fit.trace.moves.sum() > 1 or sum(plan.gaps) > 100
        is_enough |= len(fit.trace) > 2 and self.is_finished(fit) and not is_unusual
        # Until some row reaches its margin, the hinge loss moves as a perceptron that updates on every row.
        is_blind = p.loss == "hinge" and is_unusual and max(p.batch_size, len(fit.errors), *plan.gaps) == 1
        if (is_blind and fit.trace.moves.all()) or fit.is_unrivalled or not is_enough:
            return Verdict(None, "too_few_entries", "short", fit)
        if unmet:
            verdict = Verdict(False, unmet_cause(unmet[0]), "", fit)
            return verdict if unmet[0]["setting"] in _KIND else self._placed(verdict, self.wanted.updating(p))
        if not p.smooth and p.targets == (-1, 1) and self.examples.classes != (-1, 1):
            return Verdict(None, "doubled_step", "doubled_step", fit)
        return Verdict(True, self.wanted.habit(fit), "", fit, list(filter(fit.computes_as, same)))

    def _rivals(self, slip: Fit, right: Fit) -> bool:
        """A slip that changes no number on these data cannot be found, and is no reason for doubt."""
        is_rarer = self.wanted.is_unusual(right.program) > self.wanted.is_unusual(slip.program)
        if is_rarer and (self.is_finished(slip) or not self.is_finished(right)):
            return True  # unless the trace ends just where the right program would, and the other would not
        if any(own["setting"] in ("learning_rate", "model") for own in slip.unmet):
            return False
        # The digits may leave open which rows were mistakes, or only the slip may read the bias as named.
        is_open = not right.program.smooth and right.sharpness < 100
        is_open |= right.trace.has_thresholds != self.printed[0].has_thresholds == slip.trace.has_thresholds
        margin = 1.5 if right.schedule.order == "given" else 0.5
        is_likelier = slip.surprise + margin < right.surprise - right.oddness
        return is_open or is_likelier or not right.computes_as(slip)

    def is_finished(self, fit: Fit) -> bool:
        """Whether a perceptron's last weights make no mistake. In floats, a tie may go its way by luck."""
        p, trace, (x, t) = fit.program, fit.trace, self.examples.of(fit.program, fit.trace)
        w, ties = trace.values[-1] if trace.result is None else trace.result, [*fit.ties, "lucky"]
        tie = trace.tolerances[-1], leans(ties[: len(fit.ties) + (not trace.is_binary) or 1], t, p.argmax)
        return not (p.smooth or pull(p, trace, w, x, t, each=True, tie=tie).any(axis=(1, 2)).all())

    def _stands(self, trace: Trace) -> bool:
        """Whether a right program prints these weights again after an epoch, if only by rounding."""
        wanted, examples, w = self.wanted, self.examples, trace.values[0]
        if examples.count * len(w) > 100_000:
            return True  # too large to rule out
        programs = filter(wanted.allows, [*wanted.programs(trace, False), *wanted.programs(trace, True)])
        for p, size in product(programs, {1, wanted.batch_size or examples.count}):
            p = replace(p, batch_size=size, mean=wanted.values.get("reduction") != "sum")
            replay, rates = Replay(p, trace, Schedule(), examples), np.array(wanted.rates or ROUND_RATES)
            learner = Learner(p, trace, w, rate=rates[:, None, None, None])
            exact = np.zeros((len(replay.rules), len(w)))
            for step in range(replay.epoch_steps):
                learner = replay.learn(learner, examples.batch(step, size)[None], exact)
            if (np.abs(learner.w - w) < np.maximum(trace.widest[0], trace.tolerances[0])).all(axis=-1).any():
                return True
        return False

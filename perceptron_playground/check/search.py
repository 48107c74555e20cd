"""Look for the programs that print a trace: right ones and ones with a slip, the likeliest ways first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import comb

import numpy as np

from perceptron_playground.check.adam import AdamSteps, adam_traces
from perceptron_playground.check.fit import SHARP, Fit, is_explained
from perceptron_playground.check.perceptrons import PerceptronSteps
from perceptron_playground.check.program import Program
from perceptron_playground.check.requirements import Requirements
from perceptron_playground.check.rows import subset_sizes
from perceptron_playground.check.slips import RATE_SLIPS, SLIPS, slipped
from perceptron_playground.check.sparse import SparseSearch
from perceptron_playground.check.steps import Lead, Steps, Way
from perceptron_playground.check.trace import Trace

Pairs = Sequence[tuple[Steps, Program]]
Stage = Callable[[], object]

_CLOSEST = 48  # so many programs may have a fault in one part
_MOST_FITS = 16  # of one way. More pass the screen only if the digits are too few to say much.
_CLOSE = 0.3  # a score of the screen
_MOST_ROW_NUMBERS, _MOST_SOLVED_ROWS = 300_000, 200


class Search:
    """`traces` are one text, read in each way. `fits` also holds the right programs that nearly fit."""

    def __init__(self, traces: Sequence[Trace], wanted: Requirements) -> None:
        self.examples, self.wanted = wanted.examples, wanted
        self.traces = [trace for trace in traces if len(trace) > 1 and trace.moves.any()]
        self.fits: list[Fit] = []
        self.beginning: Fit | None = None  # a right program that prints only the first entries
        self.is_cut_short = False  # some right programs that may fit were not tried
        self._has_replayed = False

    def run(self, only_plain: bool) -> None:
        """`only_plain` leaves out the rules whose numbers cannot stay short."""
        for stage in self._stages(only_plain) if self.traces else ():
            stage()
            if any(map(self._settles, self.fits)):
                return

    def _stages(self, only_plain: bool) -> Iterator[Stage]:
        count, wanted, tried = self.examples.count, self.wanted, self._single_steps
        sparse, clarity = SparseSearch(self.traces, wanted, self.fits), max(t.clarity for t in self.traces)
        is_small = count * len(self.traces[0].parts) <= _MOST_ROW_NUMBERS
        stepwise = [PerceptronSteps(t, wanted) for t in self.traces if is_small and t.is_stepwise(count)]
        yield partial(tried, stepwise, 1, None)
        descent = [Steps(trace, wanted) for trace in self.traces]
        ways: list[Way] = ["given", 1] if is_small else ["given"]
        yield from (partial(tried, descent, way) for way in ways)
        yield from (partial(sparse.as_required, not is_small), sparse.perceptrons)
        self._has_replayed = True
        if not is_explained(self.fits):
            yield self._first_steps
        later: list[Stage] = [
            partial(self._by_parts, [(s, p) for s in stepwise for p in s.programs(None)], 1)
        ]
        if self.beginning:  # a few rows may begin in their own order by chance
            later = [partial(tried, descent, size) for size in subset_sizes(count) if comb(count, size) < 50]
        elif not only_plain and clarity >= 100:
            adam = [AdamSteps(own, wanted) for trace in self.traces for own in adam_traces(trace)]
            yield from (partial(tried, adam, way) for way in ways)
            yield from (partial(tried, descent, "given", True), sparse.one_epoch)
            later += [partial(tried, adam, "given", True), sparse.many_epochs]
            if is_small and clarity >= SHARP / 10 and self._is_jerky():
                later += self._shuffled(descent, adam if clarity >= 10 * SHARP and not stepwise else [])
        later += [] if self.beginning else [sparse.long_run]
        yield from (stage for stage in later if not is_explained(self.fits))

    def _shuffled(self, descent: list[Steps], adam: list[AdamSteps]) -> Iterator[Stage]:
        """Batches drawn at random, and the rare programs. Without its start, Adam can try few batches."""
        count, started = self.examples.count, [steps for steps in adam if not steps.lacks_start]
        for rare in (False, True):
            yield partial(self._single_steps, descent if count <= _MOST_SOLVED_ROWS else [], "solved", rare)
            for size in [1] * rare + subset_sizes(count):
                is_few = size == 1 or (not rare and comb(count, size) < 100)
                yield partial(self._single_steps, descent, size, rare)
                yield partial(self._single_steps, adam if is_few else started, size, rare)

    def _is_jerky(self) -> bool:
        """Whether the changes differ from each other, as they do if each has other rows."""
        changes = np.diff(self.traces[-1].values[:9], axis=0)
        bends, lengths = np.abs(np.diff(changes, 2, axis=0)).sum(axis=0), np.abs(changes[2:]).sum(axis=0)
        return bool((bends >= 0.03 * lengths).mean() > 0.4)

    def _settles(self, fit: Fit) -> bool:
        p = fit.program
        if not fit.fits or self.examples.is_other_data(p):
            return False
        is_met = not p.slip and not self.wanted.named(fit)[1]
        if p.smooth and p.loss != "hinge":
            # At few digits, one step on all rows looks like an epoch of steps on one.
            is_sharp = fit.sharpness >= (100 if p.batch_size == 1 and fit.spare > 8 else SHARP)
            return is_met or (is_sharp and (self._has_replayed or not fit.trace.is_short))
        # A perceptron's few updates fit many programs, however many digits they have.
        is_long = is_met and not p.smooth and fit.trace.moves.sum() > 8
        return fit.sharpness >= 5 and bool(self._has_replayed or is_long)

    def _single_steps(self, every: Sequence[Steps], way: Way, rare: bool | None = False) -> None:
        """The right programs, then each part on its own, and the slips of those that come closest."""
        pairs = [(steps, p) for steps in every for p in steps.programs(rare, way in ("given", "solved", 1))]
        if not (leads := _screened(pairs, way)):
            return
        smooth, found = every[0].smooth, self._fitted(leads, 6)
        self.fits += found
        self.is_cut_short |= smooth and sum(lead.passes for lead in leads) > _MOST_FITS
        rights = [fit for fit in found if fit.fits and not fit.program.slip]
        sharpness = max((fit.sharpness for fit in rights), default=0)
        if smooth and rights and sharpness < 30:
            return
        for fit in [fit for fit in rights if self.wanted.may_slip(fit.program)][:2]:
            self.fits += self._slips_beside(_of(fit, every), fit)
        leads.sort(key=lambda lead: not self.wanted.requires(lead.program))
        ranked = [(lead.steps, replace(lead.program, batch_size=1, mean=False)) for lead in leads]
        closest = [pair for pair in dict.fromkeys(ranked + pairs) if self.wanted.may_slip(pair[1])]
        closest = closest[: _CLOSEST * (1 if rare else 4)]
        if smooth and (sharpness > 10 * SHARP or (not rights and self._by_parts(closest, way))):
            return
        count = 12 if not smooth else 6 if not rare and way in ("given", 1) else 2
        leads = _screened([(steps, q) for steps, p in closest[:count] for q in slipped(p, steps.trace)], way)
        self.fits += self._fitted(leads, 3)
        if not (rights or is_explained(self.fits)):  # a slip may hide which program is under it
            likely = dict.fromkeys([*(str(lead.program.slip) for lead in leads[:2]), "bias_unused"])
            pairs = [(steps, q) for steps, p in closest for q in slipped(p, steps.trace, likely)]
            self.fits += self._fitted(_screened(pairs, way), 3)

    def _fitted(self, leads: list[Lead], anyway: int = 0) -> list[Fit]:
        """Those that passed the screen, and the best few others, which a kink or a wrong row may fail."""
        smooth, found = any(lead.steps.smooth for lead in leads[:1]), list[Fit]()
        chosen = [
            own for k, own in enumerate(leads) if own.passes or (k < anyway * smooth and own.score < _CLOSE)
        ]
        chosen.sort(key=lambda lead: not (lead.passes and self.wanted.allows(lead.program)))
        for lead in chosen[: _MOST_FITS if smooth else 3 * _MOST_FITS]:
            if smooth * sum(fit.fits for fit in found) < (4 if lead.passes else 2):
                found += lead.steps.fits(lead.program, lead.how)
        return found

    def _slips_beside(self, steps: Steps, fit: Fit) -> list[Fit]:
        """On a fit's own rows and at its rate, which some slips depend on, and in each layer alone."""
        leads: list[Lead] = []
        for k, own in enumerate(self.wanted.equivalents(fit)):
            right = replace(own.program, momentum=0, l1=0, l2=0)
            leads += steps.screen(
                list(slipped(right, fit.trace, RATE_SLIPS if k else SLIPS, by_layer=True)), own
            )
        return self._fitted(sorted(leads, key=lambda lead: lead.score), 3)

    def _by_parts(self, pairs: Pairs, way: Way) -> bool:
        """If the last layer's weights follow a right rule, or all the others do, the fault is in the rest.

        True if it has a name.
        """
        every, found = list(dict.fromkeys(steps for steps, _ in pairs)), list[Fit]()
        for is_last in (True, False):
            masks = [own.mask & ((own.trace.parts == own.trace.parts[-1] - 1) == is_last) for own in every]
            parts = {
                own: own.part(mask) for own, mask in zip(every, masks, strict=True) if own.moves(mask) > 2
            }
            leads = _screened(
                [(parts[s], p) for s, p in pairs if s in parts and self.wanted.may_slip(p) and not found], way
            )
            for fit in self._fitted(leads[:8], 5):
                if fit.fits and not fit.program.slip and fit.sharpness > 100:
                    named = [own for own in self._slips_beside(_of(fit, every), fit) if own.fits]
                    found += named or self._unnamed(_of(fit, every), fit)
        self.fits += found
        return any(fit.program.slip != "wrong_update" for fit in found)

    def _unnamed(self, steps: Steps, fit: Fit) -> list[Fit]:
        """Blame the highest part that misses, if the part that fits cannot do so by chance."""
        p, trace, fitting, is_free = fit.program, fit.trace, fit.moved > 0, fit.schedule.order != "given"
        count = min(100, len(trace) - 1, 1 + _MOST_ROW_NUMBERS // steps.count // len(fitting))
        moves = steps.pulls(p, slice(count)) != 0
        if p.smooth:
            # Momentum and a penalty can follow any smooth path for a few digits, and one number for more.
            rate = self.wanted.named(fit)[0].program.rate
            is_sure = (
                fit.sharpness > SHARP and fit.errors["rate"] < 10 * p.rate / SHARP and not trace.is_short
            )
            is_sure &= fitting.sum() > 1 or float(f"{rate:.3g}") == rate
            # Most steps must show a pull of their own, and a batch must not pass for one row.
            own = steps.probed(p, fit.schedule.steps(self.examples, p.batch_size)[:count])[0][:, fitting]
            shown = np.unique(own[own.any(axis=1)].astype(np.float32), axis=0)
            is_sure &= len(shown) > max(2, min(8, count / 2))
            is_sure &= moves[..., fitting].any(axis=2).sum(axis=1).max() > 1
            is_sure &= not (is_free and trace.is_bias[fitting].all() and moves.mean() < 0.8)
        else:
            sizes = np.unique(np.abs(steps.changes.values[:, fitting] / p.rate).round(3), axis=0)
            is_sure = fit.sharpness > SHARP / 10 and sizes.any(axis=1).sum() > 2
        is_sure &= trace.entries[0] == 0 or p.optimizer == "adam"  # a start that we assumed is not to blame
        for part in np.unique(trace.parts[trace.printed])[::-1].tolist() if is_sure else ():
            # An input of 0 or a silent ReLU hides a row from the part that fits, so other rows may have come.
            is_hidden = (moves[..., trace.parts == part].any(axis=2) > moves[..., fitting].any(axis=2)).any()
            if not (is_free and is_hidden) and steps.part(trace.parts == part).refutes(fit):
                return [replace(fit, program=replace(p, slip="wrong_update", only=part // 2))]
        return []

    def _first_steps(self) -> None:
        """A trace may begin as a right program's, and then lack some lines or lower its rate."""
        whole = {trace[:4]: trace for trace in self.traces if len(trace) > 5 and trace.moves[:3].all()}
        every = [Steps(trace, self.wanted) for trace in whole]
        for fit in self._fitted(_screened([(s, p) for s in every for p in s.programs(False)], "given")):
            if fit.fits and not fit.program.slip and fit.resolution > 100 and fit.spare > 6:
                changes = Steps(whole[fit.trace], self.wanted).changes
                slack = 2 * changes.rounding + 1e-6 * np.abs(changes.values)
                schedule, fit = replace(fit.schedule, gaps=[1] * len(slack)), self.wanted.named(fit)[0]
                self.beginning = replace(fit, trace=changes.trace, schedule=schedule, slack=slack)
                return


def _screened(pairs: Pairs, way: Way) -> list[Lead]:
    groups = {steps: [p for own, p in pairs if own is steps] for steps in dict(pairs)}
    leads = [lead for steps, programs in groups.items() for lead in steps.screen(programs, way)]
    return sorted(leads, key=lambda lead: (not lead.passes, lead.score))


def _of(fit: Fit, every: Sequence[Steps]) -> Steps:
    """The steps of a fit's trace. That is a new one if Adam's start was found."""
    own = next((steps for steps in every if steps.trace is fit.trace), None)
    return own or AdamSteps(fit.trace, every[0].wanted)

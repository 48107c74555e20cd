"""Look for the programs that print a trace: right ones and ones with a slip, the likeliest ways first."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from perceptron_playground.check.beams import adam_traces
from perceptron_playground.check.fit import SHARP, Fit, fitted, is_explained
from perceptron_playground.check.orders import Plan, Schedule, Way
from perceptron_playground.check.parts import blamed_part
from perceptron_playground.check.replay import Replay
from perceptron_playground.check.requirements import Requirements
from perceptron_playground.check.screen import Guess, Lead, Screen
from perceptron_playground.check.slips import SLIPS, slipped
from perceptron_playground.check.sparse import SparseSearch
from perceptron_playground.check.trace import Trace

_MOST_FITS = 16  # at a time. More pass the screen only if the digits are too few to say much.
# No part that fits points to these: the first in any program, and the others in a single layer.
_UNPLACED = ("bias_unused", "missing_input", "swapped_inputs")


class Search:
    """`traces` are one text, read in each way. `fits` has those that nearly fit too, or fit its beginning."""

    def __init__(self, traces: Sequence[Trace], wanted: Requirements, only_plain: bool) -> None:
        """`only_plain` leaves out the rules whose numbers cannot stay short."""
        self.examples, self.wanted, self.fits = wanted.examples, wanted, list[Fit]()
        self.screen = Screen(self.examples, len(traces[0].parts))
        self.is_cut_short = False  # some right programs that may fit were not tried
        self.phase = 0  # 1 once the perceptrons have been replayed, and 2 when any clear fit will do
        traces = [trace for trace in traces if len(trace) > 1 and trace.moves.any()]
        for guesses in self._stages(traces, only_plain) if traces else ():
            self._try(guesses)
            if any(map(self._settles, self.fits)):
                break

    def _stages(self, traces: list[Trace], only_plain: bool) -> Iterator[list[Guess]]:
        """The guesses at single steps. Between them, entries are replayed as if they were further apart."""
        examples, count, guesses = self.examples, self.examples.count, self._guesses
        sparse, clarity = SparseSearch(traces, self.wanted, self.fits), max(t.clarity for t in traces)
        given = Way.given(examples, self.wanted.batch_size, len(traces[0].parts))
        is_small = count * len(traces[0].parts) <= 300_000
        one, *drawn = [[way] * is_small for way in Way.drawn(examples)]
        # The more batches can be drawn, the more digits it takes.
        batches = [way for own in drawn for way in own if way.choices < clarity / 100]
        yield guesses([trace for trace in traces if trace.is_stepwise(1)], one, None, "perceptron")
        yield from (guesses(traces, own) for own in ([given], one))
        sparse.as_required(not is_small)
        yield []
        sparse.perceptrons()
        self.phase, is_begun = 1, not all(fit.is_whole for fit in self.fits)
        # Of a few rows, other batches may move a part of the weights alike, or begin alike.
        is_open = count <= 6 and (is_begun or any(fit.program.slip == "wrong_update" for fit in self.fits))
        yield guesses(traces, batches * is_open)
        adam, jerky = [own for trace in traces for own in adam_traces(trace)], traces * traces[-1].is_jerky
        for rare in () if only_plain or clarity < 300 or is_begun else (False, True):
            if not rare:
                yield guesses(adam, [given, *one], False, "adam")
                yield from (guesses(traces, [given, *one], True), guesses(adam, [given, *one], True, "adam"))
            yield list(self.screen.solved(guesses(jerky, one * (count <= 200 and clarity > SHARP), rare)))
            yield guesses([trace for trace in adam if trace.start], batches, rare, "adam")
            yield guesses(jerky, batches, rare)
            few = [way for way in batches if way.choices < 100 and not rare]
            yield guesses([trace for trace in adam if not trace.start], few, rare, "adam")
            (sparse.many_epochs if rare else sparse.one_epoch)()
            self.phase = 2
            yield []
        if not is_begun:
            sparse.long_run()

    def _settles(self, fit: Fit) -> bool:
        p = fit.program
        if not fit.fits or self.examples.is_other_data(p) or (p.slip == "wrong_update" and not self.phase):
            return False
        is_met = not p.slip and not self.wanted.named(fit).unmet
        if not p.smooth or p.loss == "hinge":  # its few updates fit many programs, whatever their digits
            is_long = not (p.smooth or "always" in str(p.slip)) and fit.trace.moves.sum() > 8
            return fit.sharpness >= 5 and bool(self.phase or (is_long and (is_met or fit.surprise < 1)))
        # At few digits, one step on all rows looks like an epoch of steps on one.
        needed = 30 if self.phase > 1 else 100 if p.batch_size == 1 and fit.spare > 8 else SHARP
        return is_met or (fit.sharpness >= needed and bool(self.phase or not fit.trace.is_short))

    def _guesses(
        self, traces: list[Trace], ways: list[Way], rare: bool | None = False, kind: str = "sgd"
    ) -> list[Guess]:
        """Of the rare programs, a slow search gets only those that standardise.

        It gets no hinge loss, whose batch would pass for an epoch of a perceptron.
        """
        return [
            Guess(way, trace, replace(p, optimizer=kind) if kind == "adam" else p)
            for way, trace in product(ways, traces)
            for p in self.wanted.programs(trace, kind != "perceptron", rare)
            if (kind != "adam" and (way.choices == 1 or (way.size == 1 and not rare)))
            or (p.loss != "hinge" and (not rare or p.scaling in ("standard", "sample")))
        ]

    def _try(self, guesses: list[Guess]) -> None:
        """If only the last layer's weights follow a right rule, or only the others, the fault is in the rest.

        Otherwise it may be a slip of the programs that come closest.
        """
        wanted, known, smooth = self.wanted, len(self.fits), all(own.program.smooth for own in guesses)
        ranks = {own: len(guesses) for own in guesses if wanted.may_slip(own.program)}
        for part in (None, True, False)[: 2 + smooth]:
            leads = self.screen.leads(guesses if part is None else list(ranks), part)
            ranks |= {own.guess: k for k, own in [*enumerate(leads)][::-1] if k < ranks.get(own.guess, 0)}
            found = self._fitted(leads if part is None else leads[:8])
            if part is None:
                self.fits += found
                self.is_cut_short |= smooth and sum(lead.is_likely for lead in leads) > _MOST_FITS
            rights = [fit for fit in found if fit.fits and not fit.program.slip and fit.sharpness > 30]
            rights.sort(key=lambda fit: wanted.is_unusual(fit.program))
            for fit in [fit for fit in rights if wanted.may_slip(fit.program) and (smooth or part)][:2]:
                self.fits += self._beside(fit) if part is None else self._from_part(fit)
            if smooth and (sharpness := [fit.sharpness for fit in self.fits[known:] if fit.fits]):
                if not 30 < max(sharpness) < 10 * SHARP:  # no other program matters, or can fit
                    return
                break
        ranked = sorted(ranks, key=lambda g: (wanted.is_unusual(g[2]), ranks[g] - 4 * wanted.requires(g[2])))
        ranked = [own for k, own in enumerate(ranked) if k < 3 or own.way.is_quick(own.trace)]
        count = 16 if not smooth else 8 if any(own.program.hidden for own in ranked[:1]) else 28
        self.fits += self._fitted(leads := self._slipped(ranked[:count], SLIPS))
        if ranked and not is_explained(self.fits):  # a slip may hide which program is under it
            unplaced = _UNPLACED[:1] if ranked[0].program.hidden else _UNPLACED
            likely = dict.fromkeys([*(str(lead.program.slip) for lead in leads[:2]), *unplaced])
            self.fits += self._fitted(self._slipped(ranked[count:200], likely))

    def _from_part(self, fit: Fit) -> list[Fit]:
        """With its values and rows, the other numbers may fit after all."""
        p, trace = fit.program, fit.trace
        whole = fitted(p, trace, fit.schedule, self.examples, trace.printed) if p.smooth else None
        if whole and whole.fits:
            return [whole, *self._beside(whole)]
        return self._beside(fit) or blamed_part(fit, self.wanted)

    def _slipped(self, guesses: list[Guess], names: Collection[str], by_layer: bool = False) -> list[Lead]:
        rows = self.examples.count
        own = [Guess(way, t, slip) for way, t, p in guesses for slip in slipped(p, t, rows, names, by_layer)]
        return self.screen.leads(own)

    def _beside(self, fit: Fit) -> list[Fit]:
        """The slips on a fit's own rows and at its rate, which some depend on, also in each layer alone."""
        p, examples = self.wanted.rounded(fit.program, fit), self.examples
        plan = Plan(p.batch_size, p.mean and examples.count % p.batch_size > 0, fit.schedule)
        # Numbers that were not fitted may show other rows.
        is_open = not p.smooth or (fit.schedule.rows and (fit.mask != fit.trace.printed).any())
        ways = (way for way in Way.drawn(examples) if is_open and way.plans[0][:2] == plan[:2])
        way = next(ways, Way(examples, [plan]))
        leads = self._slipped([Guess(way, fit.trace, p)], SLIPS, by_layer=True)
        return [own for own in self._fitted(leads) if own.fits]

    def _fitted(self, leads: list[Lead]) -> list[Fit]:
        """Those that passed the screen, and the best few others, which a kink or a wrong row may fail."""
        smooth, found = all(lead.program.smooth for lead in leads), list[Fit]()
        chosen = [own for k, own in enumerate(leads) if own.passes or (k < 4 * smooth and own.score < 0.3)]
        chosen.sort(key=lambda lead: (not lead.is_likely, not self.wanted.allows(lead.program)))
        most = 6 if sum(own.is_likely for own in chosen) > _MOST_FITS else _MOST_FITS
        for lead in [own for own in chosen if own.program.rate > 0][: most if smooth else 3 * _MOST_FITS]:
            fits, is_enough = list[Fit](), smooth * sum(fit.fits for fit in found) >= 2 + 2 * lead.passes
            for plan in () if is_enough else self._schedules(lead):
                p, trace = lead.program, lead.guess.trace
                if fit := fitted(p, trace, plan, self.examples, lead.mask, self.wanted.terms):
                    fits.append(fit)
                    if fit.fits and fit.schedule.surprise <= 1:
                        break
            found += sorted(fits, key=lambda fit: (not fit.fits, fit.surprise))[:1]
        return found

    def _schedules(self, lead: Lead) -> Iterator[Schedule]:
        """A perceptron's likelier ones come first. If it can tell when it updates, it may print only then."""
        p, trace, plan = lead.program, lead.guess.trace, lead.schedule
        yield from (Schedule(first_step=k) for k in range(2 - bool(trace.start)) if not p.smooth)
        if not (p.smooth or str(p.slip).endswith("always")):
            # Without the start, the first change may come from anywhere.
            first = next(Replay(p, trace[int(trace.moves.argmax()) :], plan, self.examples).legs(lead.mask))
            places = np.flatnonzero(first.matches.any(axis=1)[self.examples.order(0)])[:8].tolist()
            yield from (Schedule("update", first_step=k) for k in ([0] if trace.start else places))
            plan = replace(plan, after="update") if trace.moves.all() else plan
        yield plan

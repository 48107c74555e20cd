"""Which programs to replay, and at which rates, where entries may be several steps apart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product, takewhile
from typing import NamedTuple

import numpy as np

from perceptron_playground.check.fit import ROUND_RATES, SHARP, USUAL_RATES, Fit, fitted, is_explained
from perceptron_playground.check.orders import BATCH_SIZES, Schedule
from perceptron_playground.check.program import Program, pull
from perceptron_playground.check.replay import MOST_EPOCHS, Replay
from perceptron_playground.check.requirements import Requirements
from perceptron_playground.check.slips import slipped
from perceptron_playground.check.trace import Trace
from perceptron_playground.learning.layers import as_settings, split
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import Trainer

_WORK, _SHORT_REPLAY, _MOST_STEPS = 3500, 150, 200_000  # in small steps
_EPOCH, _SHUFFLED = Schedule("epoch"), Schedule("epoch", "shuffled")


class Scan(NamedTuple):
    program: Program
    trace: Trace
    distance: float = 1  # of its nearest approach to an entry, relative to the change
    reach: float = 0  # its rate times its epochs there


class SparseSearch:
    """It adds what it finds to `fits`."""

    def __init__(self, traces: Sequence[Trace], wanted: Requirements, fits: list[Fit]) -> None:
        self.traces, self.wanted, self.examples, self.fits = traces, wanted, wanted.examples, fits
        self.closest, self.is_met = list[Scan](), False

    def _every(self, smooth: bool, rare: bool | None = None) -> list[Scan]:
        traces = [trace for trace in self.traces if smooth or trace.is_stepwise(self.examples.count)]
        return [Scan(p, trace) for trace in traces for p in self.wanted.programs(trace, smooth, rare)]

    def _batched(self, scans: Iterable[Scan], sizes: Sequence[int] = ()) -> Iterator[Scan]:
        count, is_mean = self.examples.count, self.wanted.values.get("reduction") != "sum"
        sizes = sizes or [self.wanted.batch_size or 1, 1, count]
        for (p, trace, *_), size in product(scans, dict.fromkeys(sizes)):
            if size <= (1 if p.argmax else count):
                yield Scan(replace(p, batch_size=size, mean=is_mean and count % size > 0), trace)

    def _slipped(self, scans: Iterable[Scan]) -> Iterator[Scan]:
        for p, trace, *_ in (scan for scan in scans if not scan.program.slip):
            own, rows = replace(p, rate=p.rate or 0.1), self.examples.count
            yield from (Scan(slip, trace) for slip in slipped(own, trace, rows))
            yield from (Scan(slip, trace.mirrored()) for slip in slipped(own, trace, rows, ["bias_sign"]))

    def _follow(self, p: Program, trace: Trace, plan: Schedule) -> bool:
        fit = None if self.is_met else fitted(p, trace, plan, self.examples, trace.printed, self.wanted.terms)
        return bool(fit and fit.is_whole and self._add(fit))

    def _add(self, fit: Fit) -> bool:
        """With the slips that print the same, unless those take too long or the digits leave no doubt."""
        p, plan, is_sharp = self.wanted.rounded(fit.program, fit), fit.schedule, fit.sharpness >= SHARP
        steps = max(plan.gaps[:1] if p.smooth else plan.gaps)
        # On many rows, no two perceptrons make the same mistakes for long.
        is_alone = p.slip or (is_sharp if p.smooth else steps > _SHORT_REPLAY and self.examples.count > 8)
        if not is_alone and steps <= _SHORT_REPLAY and fit.resolution >= 5:
            epochs = -(-steps // self.examples.epoch_steps(p.batch_size)) + 3 * (not p.smooth)
            self._scanned(self._slipped([Scan(p, fit.trace)]), epochs, 2, Schedule(plan.after, plan.order))
        self.fits.append(replace(fit, is_unrivalled=not is_alone and steps > _SHORT_REPLAY))
        is_met = not (p.slip or self.wanted.named(fit).unmet) or (p.smooth and is_sharp)
        self.is_met |= fit.fits and is_met and not self.examples.is_other_data(p)
        return fit.fits

    def _scanned(
        self, scans: Iterable[Scan], epochs: int, work: float, plan: Schedule = _EPOCH
    ) -> list[Scan]:
        """Follows those that reach the first entry in so many epochs, and gives all, the closest first."""
        self.examples.work, found, plan = work * _WORK, list[Scan](), replace(plan, epochs=epochs)
        for p, trace, _, reach in takewhile(lambda _: not self.is_met and self.examples.work > 0, scans):
            if plan.after != "epoch" or p.decay or p.l1:
                self._follow(p, trace, plan)
                continue
            # Where a batch is summed here, the program may take its mean.
            own = [p.rate, *self.wanted.rates, *(2 * rate for rate in self.wanted.rates)]
            own += [*(USUAL_RATES if p.smooth and epochs > 12 and not reach else ROUND_RATES)]
            rates = np.array([*dict.fromkeys(np.outer(own, (1, 1 / p.batch_size)).flat)])
            rates = rates[(reach / epochs / 2 < rates) & (rates <= (1.5 * reach or np.inf))]
            rates = rates[:1] if p.slip and plan.order != "given" else rates
            distances, when, near = Replay(p, trace, plan, self.examples).scan(rates)
            for place, k in enumerate(np.argsort(np.maximum(distances, near / 3), kind="stable")[:3]):
                p = replace(p, rate=rates[k].item())
                found += [Scan(p, trace, distances[k], p.rate * when[k])] * (not place)
                if not distances[k] <= near or self._follow(p, trace, replace(plan, epochs=int(when[k]))):
                    break
        found.sort(key=lambda scan: scan.distance)
        for p, trace, distance, reach in found[:3]:  # its rate need not be round, and it may have a penalty
            if p.smooth and distance < 0.2 and epochs <= 12 and not is_explained(self.fits):
                self._follow(p, trace, replace(plan, epochs=round(reach / p.rate)))
        return found

    def _required(self) -> Iterator[Scan]:
        """The programs that do just what is required, from a start that is known."""
        wanted = self.wanted
        for trace, smooth in product(self.traces if wanted.rates else (), (False, True)):
            is_learned = trace.unprinted and wanted.values.get("bias_update") != "fixed"
            for p in wanted.programs(trace, smooth) if trace.start else ():
                own = replace(p, bias_gain=1) if is_learned else p
                if wanted.allows(own) and wanted.may_slip(own):
                    yield Scan(wanted.updating(own), trace)

    def as_required(self, is_large: bool) -> None:
        """What single steps cannot show: a falling rate, an unprinted bias, momentum between entries."""
        own = [s for s in self._required() if s[0].has_memory or s[0].l1 or s.trace.unprinted or is_large]
        for plan in (Schedule("step"), Schedule("update"), _EPOCH):
            scans = [scan for scan in own[:12] if plan.after != "update" or not scan.program.smooth]
            self._scanned(scans, 12, 0.5, plan)
            self._scanned(self._slipped(s for s in scans[:4] if s[0].has_memory or s[0].l1), 1, 0.2, plan)

    def perceptrons(self) -> None:
        every = list(self._batched(self._every(False)))
        suspects = [scan for scan in every if self.wanted.may_slip(scan.program)]
        usual = [scan for scan in suspects if not self.wanted.is_unusual(scan.program)]
        online = [scan for scan in usual if scan.program.batch_size == 1]
        self._scanned(usual, 1, 0.25)
        self._scanned(online * (self.examples.count <= 12), 1, 0.25, _SHUFFLED)
        if not any(fit.fits and not fit.program.smooth and fit.trace.moves.sum() > 8 for fit in self.fits):
            suspects.sort(key=lambda scan: (scan.program.batch_size == 1, scan not in usual))
            self._scanned(self._slipped(suspects), 1, 0.8)
            self._scanned((scan for scan in every if scan not in usual), 1, 0.25)
            self._scanned(online, 12, 0.25)
            self._scanned((scan for scan in online if len(scan.trace) <= 3), 200, 0.25)

    def _heading(self, scan: Scan) -> float:
        """How far the changes are from pointing downhill. It says which programs to replay first."""
        p, trace, *_ = scan
        pulls = pull(p, trace, trace.values[:8], *self.examples.of(p, trace))
        pulls, changes = pulls[:-1] + pulls[1:], np.diff(trace.values[:8], axis=0)
        cosines = (pulls * changes).sum(axis=1) / np.linalg.norm([pulls, changes], axis=2).prod(axis=0)
        return float(np.log(1.0001 - np.nan_to_num(cosines)).mean()) - 2 * self.wanted.requires(p)

    def one_epoch(self) -> None:
        """The programs that point the right way, and then others that differ a little from the closest."""
        own = sorted((s for s in self._every(True) if self.wanted.may_slip(s.program)), key=self._heading)
        best = self.closest = self._scanned(self._batched(own[:40]), 1, 1)
        self._scanned(self._batched(best[:3] * (self.examples.count <= 5), [1]), 1, 1, _SHUFFLED)
        for width in (3, 1):
            variants = list[Scan]()
            for p, trace, *_ in best[:width]:
                others = replace(p, momentum=0.9), replace(p, momentum=0.5), replace(p, optimizer="adam")
                variants += [Scan(other, trace) for other in others if not p.has_memory]
                variants += [*self._batched([Scan(p, trace)], BATCH_SIZES), *self._slipped([Scan(p, trace)])]
            best = self._scanned(variants, 1, 0.5)

    def many_epochs(self) -> None:
        """Each round replays fewer programs further.

        Few steps at a high rate are like many at a low, but only roughly. So the usual programs at the usual
        rates have a round of their own, the quickest first.
        """

        def further(scans: Iterable[Scan], epochs: int, work: float = 1) -> list[Scan]:
            return self._scanned([] if is_explained(self.fits) else scans, epochs, work)

        own = (s for s in self._every(True, False) if s.trace.layout == self.traces[0].layout)
        usual = self._batched(sorted((s for s in own if s.program.loss != "hinge"), key=self._heading))
        near = further(self.closest[:12], 12)
        further(self._slipped(near[:1]), 12, 0.25)
        far = further(sorted(usual, key=lambda scan: -scan.program.batch_size), 110) + further(near[:3], 110)
        further(sorted(far, key=lambda scan: scan.distance)[:2], 1100)

    def long_run(self) -> None:
        """A run's own settings, for more steps than the search can take. Compiled code makes them cheap."""
        if run := self.wanted.run:
            own = [s for s in self._required() if s.trace.shapes == run.shapes and not s.trace.unprinted]
            own = [s for s in own if not s[0].smooth or s[0].targets in (None, (run.rule.off, run.rule.on))]
            for p, trace, *_ in (sorted(own, key=self._heading) if run.model.smooth else own)[:2]:
                if not self.is_met and (fit := self._by_engine(replace(p, tie=run.rule.tie), trace, run)):
                    self._add(fit)

    def _by_engine(self, p: Program, trace: Trace, run: Problem) -> Fit | None:
        """Weights that still move tell which program printed them. Where training ends, many programs end."""
        w, gaps, slack = trace.values[0], list[int](), 2 * (trace.tolerances[1:] + trace.tolerances[0])
        settings, moved = run.settings.model_copy(update=as_settings(split(w, trace.shapes))), 0 * w
        problem = Problem(run.dataset, settings, None, run.test_set).endless()
        trainer = Trainer(problem, go_on=self.examples.go_on)
        state, most = trainer.state, min(_MOST_STEPS, 20 * trainer.slice_steps)
        while state.epoch < MOST_EPOCHS and state.step < most:
            self.examples.keep_time()
            trainer.advance_by(1, "epoch")
            before, w, k = w, state.part("weights").copy(), len(gaps)
            if (np.abs(w - trace.values[k + 1]) <= slack[k]).all():
                gaps.append(state.step - sum(gaps))
                way = (w - before) * state.epoch if p.smooth else w - trace.values[0]
                moved = np.maximum(moved, np.abs(way) / slack[k])
                if len(gaps) == len(slack):
                    plan, ties = replace(_EPOCH, gaps=gaps), [p.tie] * (not p.smooth)
                    return Fit(p, trace, plan, trace.printed, misfit=1, moved=moved, travel=0, ties=ties)
            elif (w == before).all():
                break
        return None

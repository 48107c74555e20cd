"""Which programs to replay, where entries may be several steps apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from perceptron_playground.check.fit import ROUND_RATES, SHARP, USUAL_RATES, Fit, is_explained
from perceptron_playground.check.program import Program, pull
from perceptron_playground.check.replay import MOST_SHUFFLED_ROWS, Replay, Scan
from perceptron_playground.check.requirements import Requirements
from perceptron_playground.check.rows import BATCH_SIZES
from perceptron_playground.check.schemas import After
from perceptron_playground.check.slips import SLIPS, slipped
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Floats

Pairs = Sequence[tuple[Program, Trace]]

_SMOOTH_WORK, _PERCEPTRON_WORK = 3500, 900
_SHORT_REPLAY = 150
_MOMENTS: tuple[After, ...] = ("step", "update", "epoch")


class SparseSearch:
    """It adds what it finds to `fits`."""

    def __init__(self, traces: Sequence[Trace], wanted: Requirements, fits: list[Fit]) -> None:
        self.traces, self.wanted, self.examples, self.fits = traces, wanted, wanted.examples, fits
        self.replay, self.closest = Replay(wanted.examples), list[Scan]()

    def _rates(self, p: Program) -> Floats:
        """The required ones first. Where a batch is summed here, the program may take its mean."""
        own = np.append(np.outer(self.wanted.rates, (1, 2)), p.rate or [])
        rates = np.concatenate([own, own / p.batch_size, ROUND_RATES, ROUND_RATES / p.batch_size])
        return np.array(list(dict.fromkeys(rates.tolist())))

    def _batched(self, p: Program, sizes: Sequence[int] = ()) -> list[Program]:
        count, is_mean = self.examples.count, self.wanted.values.get("reduction") != "sum"
        own = [1] if p.argmax else dict.fromkeys(sizes or [self.wanted.batch_size or 1, 1, count])
        return [
            replace(p, batch_size=size, mean=is_mean and count % size > 0) for size in own if size <= count
        ]

    def _arrives(self, scans: Sequence[Scan], replay: Replay) -> bool:
        fits = (
            replay.follow(scan.program, scan.trace, "epoch", scan.epochs) for scan in scans if scan.arrives
        )
        return self._add(min(filter(None, fits), key=lambda fit: not fit.fits, default=None), replay)

    def _add(self, fit: Fit | None, replay: Replay) -> bool:
        """With the slips that print the same, unless those take too long. True if the search can end."""
        if fit is None:
            return False
        p, schedule = fit.program, fit.schedule
        steps = max(schedule.gaps[:1] if p.smooth else schedule.gaps)
        if not p.slip and (fit.is_unrivalled or not p.smooth) and steps <= _SHORT_REPLAY:
            epochs = -(-steps // self.examples.epoch_steps(p.batch_size)) + 3 * (not p.smooth)
            for trace, names in ((fit.trace, SLIPS), (fit.trace.mirrored(), ["bias_sign"])):
                self._add_slips(p, trace, schedule.after, epochs, replay, names)
        # On many rows, no two perceptrons make the same mistakes for long.
        is_tested = steps <= _SHORT_REPLAY or (not p.smooth and self.examples.count > 8)
        self.fits.append(replace(fit, is_unrivalled=False) if is_tested else fit)
        is_met = not (p.slip or self.wanted.named(fit)[1]) or (p.smooth and fit.sharpness >= SHARP)
        return fit.fits and is_met and not self.examples.is_other_data(p)

    def _add_slips(
        self,
        p: Program,
        trace: Trace,
        after: After,
        epochs: int,
        replay: Replay,
        names: Sequence[str] = SLIPS,
    ) -> None:
        rates = np.array([p.rate]) if replay.shuffled or p.has_memory else self._rates(p)
        slips = list(slipped(replace(p, rate=p.rate or 0.1), trace, names))
        for slip in [own for own in slips if own.slip == "bias_without_rate"]:
            # Without the rate, a mean differs from a sum, and a perceptron's labels matter.
            ways = product({slip.mean, p.batch_size > 1}, {p.targets, p.targets if p.smooth else (-1, 1)})
            slips += [replace(slip, mean=mean, targets=targets) for mean, targets in ways]
        for slip in dict.fromkeys(slips) if replay.work > -_SMOOTH_WORK else ():
            own = rates[rates != 1] if slip.slip == "bias_without_rate" else rates
            if after == "epoch":
                self._arrives(replay.scan(slip, trace, own, epochs), replay)
            else:
                self._add(replay.follow(slip, trace, after, 1), replay)

    def _scanned(self, pairs: Pairs, epochs: int, work: float, replay: Replay | None = None) -> bool:
        """True if one will do. Otherwise `closest` says how near each came."""
        replay = replay or self.replay
        replay.work, self.closest = work, []
        for p, trace in pairs:
            scans = replay.scan(p, trace, self._rates(p), epochs) if replay.work > 0 else []
            if self._arrives(scans, replay):
                return True
            self.closest = sorted(self.closest + scans[:1], key=lambda scan: scan.distance)
        return False

    def _required(self) -> Pairs:
        """The programs that do just what is required, from a start that is known."""
        wanted, found = self.wanted, []
        for trace, smooth in product(self.traces if wanted.rates else (), (False, True)):
            for p in wanted.programs(trace, smooth) if trace.start else ():
                is_learned = trace.unprinted and wanted.values.get("bias_update") != "fixed"
                if wanted.allows(own := replace(p, bias_gain=1) if is_learned else p) and wanted.may_slip(
                    own
                ):
                    found.append((wanted.updating(own), trace))
        return found

    def as_required(self, is_large: bool) -> None:
        """What single steps cannot show: a falling rate, an unprinted bias, momentum between entries."""
        pairs = [
            (p, t) for p, t in self._required() if p.has_memory or p.l1 or p.l2 or t.unprinted or is_large
        ]
        replay, self.replay.work = self.replay, _SMOOTH_WORK
        for (p, trace), after in product(pairs[:12], _MOMENTS):
            if not (p.smooth and after == "update") and self._add(replay.follow(p, trace, after, 12), replay):
                return
        for (p, trace), after in product(pairs[:4], _MOMENTS[::2]):
            if p.decay or p.l1 or (p.has_memory and after == "epoch"):
                self._add_slips(p, trace, after, 1, replay)

    def perceptrons(self) -> None:
        wanted, count, work = self.wanted, self.examples.count, _PERCEPTRON_WORK
        traces = [trace for trace in self.traces if trace.is_stepwise(count)]
        pairs = [(q, t) for t in traces for p in wanted.programs(t, False, None) for q in self._batched(p)]
        usual = [
            (p, t)
            for p, t in pairs
            if wanted.may_slip(p) and (p.scaling == "none" or wanted.values.get("standardize"))
        ]
        online = [(p, t) for p, t in usual if p.batch_size == 1]
        if self._scanned(usual, 1, work):
            return
        if count <= 12:
            self._scanned(online, 1, work, Replay(self.examples, shuffled=True))
        if any(fit.fits and not fit.program.smooth and fit.trace.moves.sum() > 8 for fit in self.fits):
            return
        self.replay.work = 2 * work
        for p, trace in sorted(usual, key=lambda pair: -pair[0].batch_size):
            if self.replay.work > 0:
                self._add_slips(p, trace, "epoch", 1, self.replay)
        rounds = (
            [pair for pair in pairs if pair not in usual],
            online,
            [(p, t) for p, t in online if len(t) <= 3],
        )
        any(self._scanned(own, epochs, work) for own, epochs in zip(rounds, (1, 12, 200), strict=True))

    def _heading(self, p: Program, trace: Trace) -> float:
        """How far the changes are from pointing downhill. It says which programs to replay first."""
        pulls = pull(p, trace, trace.values[:8], *self.examples.of(p, trace))
        pulls, changes = pulls[:-1] + pulls[1:], np.diff(trace.values[:8], axis=0)
        cosines = (
            (pulls * changes).sum(axis=1) / np.linalg.norm(pulls, axis=1) / np.linalg.norm(changes, axis=1)
        )
        return float(np.log(1.0001 - np.nan_to_num(cosines)).mean()) - 2 * self.wanted.requires(p)

    def one_epoch(self) -> None:
        """The programs that point the right way, and then others that differ a little from the closest."""
        wanted, count = self.wanted, self.examples.count
        pairs = [(p, t) for t in self.traces for p in wanted.programs(t, True, None) if wanted.may_slip(p)]
        pairs = sorted(pairs, key=lambda pair: self._heading(*pair))[:40]
        if self._scanned([(q, t) for p, t in pairs for q in self._batched(p)], 1, _SMOOTH_WORK):
            return
        best = plain = self.closest
        for scan in plain[:3]:
            if scan.distance < 0.1 and self._arrives(self.replay.polished(scan), self.replay):
                return
        online = [(s.program, s.trace) for s in plain[:3] if s.program.batch_size == 1]
        if count <= MOST_SHUFFLED_ROWS and self._scanned(
            online, 1, _SMOOTH_WORK, Replay(self.examples, True)
        ):
            return
        for width in (3, 1):
            pairs = [(p, scan.trace) for scan in best[:width] for p in self._variants(scan)]
            if self._scanned(pairs, 1, _SMOOTH_WORK / 2):
                return
            best = self.closest
        self.closest = plain

    def _variants(self, scan: Scan) -> Iterator[Program]:
        p = replace(scan.program, rate=0)
        yield from self._batched(p, BATCH_SIZES)
        if not p.has_memory:
            yield from (replace(p, momentum=0.9), replace(p, momentum=0.5), replace(p, optimizer="adam"))
        if not p.l2:  # of a mean, since the rate then stands for the mean's
            yield from (replace(p, l2=l2 * (1 if p.mean else p.batch_size)) for l2 in (0.001, 0.01, 0.1))
        yield from slipped(scan.program, scan.trace) if not p.slip else ()

    def many_epochs(self) -> None:
        """Each round replays fewer programs further.

        Few steps at a high rate are like many at a low, but only roughly. So the usual programs at the usual
        rates have a round of their own, the quickest first.
        """
        traces = [trace for trace in self.traces if trace.layout == self.traces[0].layout]
        pairs = [(p, t) for t in traces for p in self.wanted.programs(t, True) if p.loss != "hinge"]
        usual = [
            Scan(1, q, t)
            for p, t in sorted(pairs, key=lambda pair: self._heading(*pair))
            for q in self._batched(p)
        ]
        near = self._further(self.closest[:12], 1, 12)
        self.replay.work = _SMOOTH_WORK / 4
        for scan in near[:1]:
            self._add_slips(scan.program, scan.trace, "epoch", 12, self.replay)
        far = self._further(sorted(usual, key=lambda scan: -scan.program.batch_size), 1, 110)
        far += self._further(near[:3], 12, 110)
        self._further(sorted(far, key=lambda scan: scan.distance)[:2], 110, 1100)

    def _further(self, scans: Sequence[Scan], before: int, epochs: int) -> list[Scan]:
        """Scans that had `before` epochs, again with more. The closest come first."""
        self.replay.work, found = _SMOOTH_WORK, []
        for _, p, trace, when, _ in scans:
            rates, guess = self._rates(p), p.rate * when / before
            usual = np.outer((1, 1 / p.batch_size), USUAL_RATES)
            is_near = (guess / 40 < rates) & (rates <= 1.5 * guess) if guess else np.isin(rates, usual)
            rates = rates[is_near | np.isin(rates, self.wanted.rates)]
            if self.replay.work > 0 and len(rates) and not is_explained(self.fits):
                own = self.replay.scan(p, trace, rates, epochs)
                self._arrives(own, self.replay)
                found.append(own[0])
        return sorted(found, key=lambda scan: scan.distance)

    def long_run(self) -> None:
        if (run := self.wanted.run) is None:
            return
        pairs = [(p, t) for p, t in self._required() if t.shapes == run.shapes and not t.unprinted]
        pairs = [(p, t) for p, t in pairs if not p.smooth or p.targets in (None, (run.rule.off, run.rule.on))]
        for p, trace in sorted(pairs, key=lambda pair: self._heading(*pair) if run.model.smooth else 0)[:2]:
            if self._add(self.replay.by_engine(replace(p, tie=run.rule.tie), trace, run), self.replay):
                return

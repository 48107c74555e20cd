"""Rule out most guesses at a program whose entries are one step apart, before any is replayed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from perceptron_playground.check.beams import AdamBeam, Beam
from perceptron_playground.check.examples import NUMBERS, Examples
from perceptron_playground.check.fit import least_squares
from perceptron_playground.check.orders import Plan, Schedule, Way
from perceptron_playground.check.program import Program, leans, pull, tie_rules
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Flags, Floats


class Guess(NamedTuple):
    way: Way
    trace: Trace
    program: Program


class Lead(NamedTuple):
    guess: Guess
    score: float  # the lower the better
    passes: bool
    mask: Flags  # the numbers that were fitted
    program: Program
    schedule: Schedule

    @property
    def is_likely(self) -> bool:
        """Momentum and a penalty out of their ranges can follow any smooth path."""
        p = self.program
        return self.passes and p.rate > 0 and -0.1 < p.momentum < 1 and p.rate * p.l2 > -0.001


class Screen:
    def __init__(self, examples: Examples, numbers: int) -> None:
        self.examples = examples
        self.pulls = lru_cache(4 * NUMBERS // (examples.count * numbers))(self._pulls)

    def leads(self, guesses: Sequence[Guess], part: bool | None = None) -> list[Lead]:
        """The best first. With `part`, only the last layer's weights must fit, or else only the others."""
        found, groups = list[Lead](), dict[tuple[Way, Trace], list[Guess]]()
        for guess in sorted(guesses, key=lambda own: own.way.size):
            groups.setdefault(guess[:2], []).append(guess)
        for (way, trace), own in groups.items():
            # Larger batches need not be tried after a program that fits to all digits.
            if found and way.size > found[-1].guess.way.size and any(lead.score < 1e-9 for lead in found):
                break
            is_part = part is None or (trace.parts == trace.parts[-1] - 1) == part
            found += self._leads(own, trace.printed & is_part)
        return sorted(found, key=lambda lead: (not lead.passes, lead.score))

    def _leads(self, guesses: list[Guess], mask: Flags) -> Iterator[Lead]:
        """These have one way and one trace."""
        (way, trace, like), numbers = guesses[0], int(mask.sum())
        beam, batches = (AdamBeam if like.optimizer == "adam" else Beam)(trace, mask, like), way.batches
        # Among very many choices of rows, one fits a few numbers by chance.
        chance, sizes = way.choices ** (2 / max(1, numbers)), [plan.size for plan in way.plans]
        least = 3 if like.smooth and numbers < trace.printed.sum() else 1  # changes that must show
        count = len(guesses) * (len(beam.steps) >= least and (chance < 6000 or way.size == 1))
        for part in self.examples.chunks(count, way.choices * len(sizes) * (8 + numbers)):
            own, seen, known = guesses[part], set[object](), way if way.choices == 1 else None
            pulls = np.concatenate([self.pulls(p, trace, known, tuple(beam.steps.tolist())) for *_, p in own])
            results = beam.search(
                np.where(np.isfinite(pulls), pulls, 0)[..., mask], batches, sizes * len(own)
            )
            for source, picks, score, passes, values in islice(results, 400):
                guess, (size, mean, schedule) = own[source // len(sizes)], way.plans[source % len(sizes)]
                key = source, np.log(values["rate"]) // 0.2  # at a tie, an update may be a half
                is_late = trace.start and schedule.first_step and not schedule.gaps
                if key not in seen and (passes or guess not in seen) and not is_late:
                    seen |= {guess, key}
                    if like.optimizer == "adam" and not known:  # its first steps say too little on their own
                        rows = [np.array([k]) if batches is None else batches[k].nonzero()[0] for k in picks]
                        schedule = replace(schedule, gaps=[1] * len(rows), rows=rows)
                    if like.optimizer == "adam" and not trace.start:
                        schedule = replace(schedule, first_step=1)
                    p = replace(guess.program, batch_size=size, mean=mean or guess.program.mean, **values)
                    yield Lead(guess, score * chance, passes, mask, p, schedule)

    def _pulls(self, p: Program, trace: Trace, way: Way | None, steps: tuple[int, ...]) -> Floats:
        """As [plan][step][choice][number]. Without a way, each row is a choice, under each lean at a tie."""
        self.examples.keep_time()
        (x, t), w, after = self.examples.of(p, trace), trace.values[[*steps]], trace.values[1:][[*steps]]
        if way:
            shares = way.shares(steps) / (p.batch_size if p.mean > way.plans[0].mean else 1)
            return pull(p, trace, w, x, t, shares, after=after)[:, :, None]
        rules = [] if p.smooth else [*tie_rules(p), "lucky", *["last"] * 2 * p.argmax]
        tie = (trace.tolerances[[*steps]], leans(rules, t, p.argmax)[:, None]) if rules else None
        each = pull(p, trace, w, x, t, each=True, after=after, tie=tie)
        return np.moveaxis(each, -3, 0).reshape(1, len(w), -1, w.shape[1])

    def solved(self, guesses: Iterable[Guess]) -> Iterator[Guess]:
        """With more weights than rows, each row's share in a change is a linear problem."""

        def shares(step: int) -> Floats:
            w, each = trace.values[max(0, step - 1) : step + 2], self.pulls(p, trace, None, (step,))[0, 0]
            columns = np.vstack([each, w[-2] - w[0], w[-2], w[-2] * trace.is_bias]) * trace.printed
            own = least_squares(columns, w[-1] - w[-2])[0][:count]
            return own / own[np.abs(own).argmax()]

        count = self.examples.count
        for _, trace, p in (own for own in guesses if own.trace.printed.sum() > count + 4):
            if np.abs((own := shares(int(len(trace) > 2))) - (own > 0.5)).max() < 0.01:
                rows = [np.flatnonzero(~(shares(k) <= 0.5)).astype(np.uint32) for k in range(len(trace) - 1)]
                size, plan = max(map(len, rows)), Schedule(order="shuffled", gaps=[1] * len(rows), rows=rows)
                if all(len(own) in (size, count % size or size) for own in rows):
                    yield Guess(Way(self.examples, Plan.both(size, count, plan)), trace, p)

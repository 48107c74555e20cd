"""Step records: the arithmetic that leads from one state to the next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NotRequired

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.common.arrays import Flags, Floats, Rows
from perceptron_playground.learning.descent import descend
from perceptron_playground.learning.geometry import lifted, tidy, turn
from perceptron_playground.learning.layers import split
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import Score, scores
from perceptron_playground.learning.state import State, States, Status
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.arithmetic import Taken, arithmetic
from perceptron_playground.reports.listing import BOUNDED, Listing, Summary
from perceptron_playground.reports.report import StateReport, report_states

LISTED_ROWS = 32
NUMBERS_PER_REPLY = 400_000
# To list a number takes as long as this many multiplications.
LISTING_WORK = 40

Table = list[list[float | None]]


class Frame(TypedDict):
    """What it takes to draw one state."""

    state: StateReport
    misclassified_rows: list[int]
    confusion: list[list[int]] | None


class LayerRecord(TypedDict):
    """One layer's part in a step.

    An optimiser adds its own values, each as [unit][inputs…, bias]: what it keeps, before and after the step,
    and what it works out on the way. With momentum these are `velocity_before` and `velocity`. Adam keeps
    `first_moment` and `second_moment`, and works out `pull`, `first_corrected` and `second_corrected`.
    """

    activations: Table
    outputs: Table
    deltas: Table
    weights_before: list[list[float]]
    bias_before: list[float]
    weights: list[list[float]]
    bias: list[float]
    velocity_before: NotRequired[list[list[float]]]
    velocity: NotRequired[list[list[float]]]
    summary: NotRequired[Summary]


class HiddenRecord(LayerRecord):
    """One hidden layer's part in a step."""

    slopes: Table


class StepRecord(LayerRecord):
    """A step, with the output layer's part in it. A large batch lists 32 rows.

    Tables are [row shown][unit], but `features` is [row shown][feature].
    `batch_loss` is the mean or sum over the whole batch, as `reduction` says, without any penalty.
    It is null for the perceptron.
    """

    step: int
    epoch: int
    rows: list[int]
    batch_rows: int
    features: Table
    targets: Table
    slopes: Table | None
    learning_rate: float
    batch_loss_before: float | None
    batch_loss: float | None
    updated: bool
    hidden: list[HiddenRecord]
    turn: list[float | None]
    status: Status
    state: NotRequired[StateReport]
    misclassified_rows: NotRequired[list[int]]
    confusion: NotRequired[list[list[int]] | None]


@dataclass(frozen=True, eq=False)
class Detail:
    """Asks for a frame with each record. A client that draws only some rows flags those in `drawn`."""

    drawn: Flags | None = None

    @classmethod
    def thinned(cls, problem: Problem, max_rows: int | None) -> "Detail":
        if max_rows is None or problem.dataset.rows <= max_rows:
            return cls()
        drawn = np.zeros(problem.dataset.rows, np.bool_)
        drawn[problem.dataset.thinned(max_rows)] = True
        return cls(drawn)

    def wrong_rows(self, training: list[Score]) -> list[list[int]]:
        problem, rows = training[0].problem, training[0].rows
        is_wrong = np.array([own.judged for own in training]) != problem.labels.take(rows)
        which, places = (is_wrong if self.drawn is None else is_wrong & self.drawn[rows]).nonzero()
        wrong, ends = rows[places].tolist(), which.searchsorted(np.arange(len(training) + 1)).tolist()
        return [wrong[first:end] for first, end in pairwise(ends)]

    def frames(self, states: States, listing: Listing, brief: bool = False) -> list[Frame]:
        training = scores(states.problem, states.layers, states.rates, quick=brief)
        reports = report_states(states, training, listing, brief)
        return [
            {"state": state, "misclassified_rows": wrong, "confusion": counts}
            for state, wrong, counts in zip(
                reports, self.wrong_rows(training), _confusions(training), strict=True
            )
        ]

    def work(self, problem: Problem) -> int:
        """Multiplications for one frame."""
        return (len(problem.x) + LISTING_WORK) * problem.pattern_work


def _confusions(training: list[Score]) -> list[Any]:
    """For each score, the counts by [true class][predicted class]."""
    problem, count = training[0].problem, len(training)
    if not (classes := len(problem.dataset.classes)):
        return [None] * count
    true = np.arange(count)[:, None] * classes + problem.labels.take(training[0].rows)
    cells = (true * classes + [own.judged for own in training]).astype(np.intp).ravel()
    counts: list[Any] = np.bincount(cells, minlength=count * classes**2).reshape(count, classes, -1).tolist()
    return counts


def take_step(trainer: Trainer, detail: Detail | None = None, listing: Listing = BOUNDED) -> StepRecord:
    """Advance a running trainer by one step and describe it."""
    return next(records(trainer, [trainer.state.step + 1], detail, listing))


def records(
    trainer: Trainer,
    steps: Sequence[int],
    detail: Detail | None = None,
    listing: Listing = BOUNDED,
    note: Callable[[States], None] = lambda _: None,
) -> Iterator[StepRecord]:
    """The records of some steps (from 1), for as long as the run and the time last.

    The plain engine gives the values on the way. The weights come from the loop that trains without a
    record, so looking changes nothing. `note` sees the states after the steps.
    """
    problem = trainer.problem
    work = LISTING_WORK * problem.rule.batch_size * problem.pattern_work
    for pairs in trainer.visit(steps, work + (detail.work(problem) if detail else 0), pairs=True):
        before, after = (States(problem, pairs.vectors[first::2]) for first in (0, 1))
        note(after)
        found = _between(before, after, [trainer.rows_after(state.step) for state in before.each], listing)
        for record, frame in zip(found, detail.frames(after, listing) if detail else [], strict=False):
            record |= frame
        yield from found


def _between(before: States, after: States, batches: list[Rows], listing: Listing) -> list[Any]:
    problem = before.problem
    old, new = (
        [tidy(problem, w, states.rates, n) for n, w in enumerate(states.layers)] for states in (before, after)
    )
    named = _optimizers_values(before, after, batches)
    layers = []
    for n in range(len(problem.shapes)):
        units = listing.units(problem, n)
        columns = {
            "weights_before": listing.tables(old[n][..., :-1], units),
            "bias_before": old[n][..., -1].tolist(),
        }
        columns |= {
            name: listing.tables(split(part, problem.shapes)[n], units) for name, part in named.items()
        }
        rows = zip(listing.weights(new[n], units), *columns.values(), strict=True)
        layers.append([dict(zip(columns, values, strict=True), **weights) for weights, *values in rows])
    listed = int(min(LISTED_ROWS, max(1, listing.most / (problem.units + sum(problem.hidden)))))
    taken = Taken(old, before.layers[-1] + 0.0, new, before.rates, batches, listed)
    vectors = lifted(problem, old[-1]), lifted(problem, new[-1])
    found = []
    for n, fields in enumerate(arithmetic(problem, taken)):
        *hidden, output = (layer[n] | own for layer, own in zip(layers, fields, strict=True))
        start, end = before.each[n], after.each[n]
        found.append(
            {
                "step": end.step,
                "epoch": start.epoch + 1,
                "rows": batches[n][:listed].tolist(),
                "batch_rows": len(batches[n]),
                "learning_rate": start.rate,
                "updated": end.updates > start.updates,
                **output,
                "hidden": hidden,
                "turn": list(map(turn, vectors[0][n], vectors[1][n])),
                "status": end.status,
            }
        )
    return found


@np.errstate(all="ignore")
def _optimizers_values(before: States, after: States, batches: list[Rows]) -> dict[str, Floats]:
    optimizer, named = before.problem.optimizer, {}
    for name in optimizer.memory:
        named[f"{name}_before"], named[name] = before.part(name), after.part(name)
    if optimizer.intermediates:
        values, size = list(map(descend, before.each, batches)), before.problem.weight_count
        for name in optimizer.intermediates:
            named[name] = np.array([np.broadcast_to(own[name], size) for own in values])
    return named


def affordable_records(problem: Problem, detail: Detail | None = None) -> int:
    """How many records one reply may hold, so that its size is bounded however large the model is."""
    listed = min(problem.rule.batch_size, LISTED_ROWS)
    numbers = (
        20 + 2 * State.size(problem) + listed * (problem.width + 5 * (problem.units + sum(problem.hidden)))
    )
    numbers += len(problem.optimizer.intermediates) * problem.weight_count
    if detail:
        drawn = problem.dataset.rows if detail.drawn is None else int(detail.drawn.sum())
        numbers += 3 * problem.weight_count + problem.units**2 + drawn // 4
    return max(1, NUMBERS_PER_REPLY // numbers)

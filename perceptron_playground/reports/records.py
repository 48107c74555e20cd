"""Step records: the arithmetic that leads from one state to the next."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.arrays import Flags, Floats
from perceptron_playground.learning import rules
from perceptron_playground.learning.geometry import lifted, tidy, turn
from perceptron_playground.learning.layers import split
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.response import Response, respond
from perceptron_playground.learning.scoring import Score, score
from perceptron_playground.learning.state import State, Status
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.report import StateReport, report_state

LISTED_ROWS = 32
NUMBERS_PER_REPLY = 400_000

Table = list[list[float | None]]


class Frame(TypedDict):
    """What it takes to draw one state."""

    state: StateReport
    misclassified_rows: list[int]
    confusion: list[list[int]] | None


class Velocities(TypedDict, total=False):
    """Only with momentum: v before and after the step, as [unit][inputs…, bias]."""

    velocity_before: list[list[float]]
    velocity: list[list[float]]


class HiddenRecord(Velocities):
    """One hidden layer's part in a step."""

    activations: Table
    outputs: Table
    slopes: Table
    deltas: Table
    weights_before: list[list[float]]
    bias_before: list[float]
    weights: list[list[float]]
    bias: list[float]


class StepRecord(Velocities):
    """Tables are [row shown][unit], but `features` is [row shown][feature]. A large batch lists 32 rows."""

    step: int
    epoch: int
    rows: list[int]
    batch_rows: int
    features: Table
    targets: Table
    activations: Table
    outputs: Table
    slopes: Table | None
    deltas: Table
    learning_rate: float
    updated: bool
    weights_before: list[list[float]]
    bias_before: list[float]
    weights: list[list[float]]
    bias: list[float]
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

    def wrong_rows(self, training: Score) -> list[int]:
        wrong = training.wrong_rows()
        rows: list[int] = (wrong if self.drawn is None else wrong[self.drawn[wrong]]).tolist()
        return rows

    def frame(self, state: State, brief: bool = False) -> Frame:
        training = score(state.problem, state.layers, state.rate)
        return {
            "state": report_state(state, training, brief),
            "misclassified_rows": self.wrong_rows(training),
            "confusion": training.confusion(),
        }


@np.errstate(all="ignore")
def take_step(trainer: Trainer, detail: Detail | None = None) -> StepRecord:
    """Advance a running trainer by one step and describe it.

    The weights come from the same loop that trains without a record, so looking changes nothing.
    """
    problem, state = trainer.problem, trainer.state
    batch = trainer.next_rows()
    rows = batch[:LISTED_ROWS]
    rate, epoch, updates = state.rate, state.epoch, state.updates
    r = respond(problem, [w + 0.0 for w in state.layers], rate, rows)
    deltas = r.deltas()
    before = tidy(problem, state.w, rate)
    velocity = state.part("velocity").copy()
    trainer.advance(state.step + 1)
    after = tidy(problem, state.w, state.rate)
    record: StepRecord = {
        "step": state.step,
        "epoch": epoch + 1,
        "rows": rows.tolist(),
        "batch_rows": len(batch),
        "features": r.inputs[0].tolist(),
        "targets": r.t.tolist(),
        "activations": r.a.tolist(),
        "outputs": r.y.tolist(),
        "slopes": None if problem.is_perceptron else problem.model.output.slope(r.y).tolist(),
        "deltas": deltas[-1].tolist(),
        "learning_rate": rate,
        "updated": state.updates > updates,
        "weights_before": before[:, :-1].tolist(),
        "bias_before": before[:, -1].tolist(),
        "weights": after[:, :-1].tolist(),
        "bias": after[:, -1].tolist(),
        "hidden": [_hidden_record(r, n, deltas[n], w + 0.0) for n, w in enumerate(state.layers[:-1])],
        "turn": list(map(turn, lifted(problem, before), lifted(problem, after))),
        "status": state.status,
    }
    if len(velocity):
        parts: list[Velocities] = [*record["hidden"], record]
        old, new = (split(v, problem.shapes) for v in (velocity, state.part("velocity")))
        for n, part in enumerate(parts):
            part["velocity_before"], part["velocity"] = old[n].tolist(), new[n].tolist()
    return {**record, **detail.frame(state)} if detail else record


def _hidden_record(r: Response, layer: int, deltas: Floats, after: Floats) -> HiddenRecord:
    before, y = r.layers[layer], r.inputs[layer + 1]
    return {
        "activations": rules.activation(before, r.inputs[layer]).tolist(),
        "outputs": y.tolist(),
        "slopes": r.problem.hidden_output.slope(y).tolist(),
        "deltas": deltas.tolist(),
        "weights_before": before[:, :-1].tolist(),
        "bias_before": before[:, -1].tolist(),
        "weights": after[:, :-1].tolist(),
        "bias": after[:, -1].tolist(),
    }


def records(trainer: Trainer, steps: range, detail: Detail | None = None) -> Iterator[StepRecord]:
    """The records of some steps (from 1), for as long as the run and the time last."""
    for step in steps:
        if not trainer.seek(step - 1) or trainer.state.status != "running":
            return
        yield take_step(trainer, detail)
        if not trainer.go_on():
            return


def affordable_records(problem: Problem, detail: Detail | None = None) -> int:
    """How many records one reply may hold, so that its size is bounded however large the model is."""
    listed = min(problem.rule.batch_size, LISTED_ROWS)
    numbers = (
        20 + 2 * State.size(problem) + listed * (problem.width + 5 * (problem.units + sum(problem.hidden)))
    )
    if detail:
        drawn = problem.dataset.rows if detail.drawn is None else int(detail.drawn.sum())
        numbers += 3 * problem.weight_count + problem.units**2 + drawn // 4
    return max(1, NUMBERS_PER_REPLY // numbers)

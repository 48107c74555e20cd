"""The curves of a run. Their figures are computed from checkpoints when read, so training pays nothing."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from perceptron_playground.learning.geometry import lifted, tidy, turn
from perceptron_playground.learning.scoring import score
from perceptron_playground.learning.state import State
from perceptron_playground.learning.trainer import Trainer

MAX_ENTRIES = 1001
MIN_ENTRIES = 8
# Each entry costs a pass over the data, so large data get fewer: this many multiplications in all.
WORK = 1_500_000_000


class History(TypedDict):
    """Parallel lists, from the start to the step asked for. `turn` is the angle since the entry before."""

    epoch: list[int]
    step: list[int]
    updates: list[int]
    loss: list[float | None]
    objective: list[float | None]
    misclassified: list[int | None]
    test_loss: list[float | None]
    test_accuracy: list[float | None]
    learning_rate: list[float]
    weight_norm: list[list[float | None]]
    turn: list[list[float | None]]
    complete: bool


class _Counts(NamedTuple):
    epoch: int
    step: int
    updates: int
    rate: float


def history(trainer: Trainer, by: Literal["epoch", "step"], max_entries: int = MAX_ENTRIES) -> History:
    """Up to where the trainer stands. `complete` is false if time ran out on the way."""
    problem, end = trainer.problem, trainer.state.copy()
    states, training, test, vectors = [], [], [], []
    for state in _states(trainer, end, by, max_entries):
        states.append(_Counts(state.epoch, state.step, state.updates, state.rate))
        layers, rate, tested = state.layers, state.rate, len(problem.test_rows) > 0
        training.append(score(problem, layers, rate).figures())
        test.append(score(problem, layers, rate, problem.test_rows).figures() if tested else None)
        vectors.append(lifted(problem, tidy(problem, state.w, rate)))
    first_turn: list[float | None] = [None] * problem.units
    return {
        "epoch": [state.epoch for state in states],
        "step": [state.step for state in states],
        "updates": [state.updates for state in states],
        "loss": [figures["loss"] for figures in training],
        "objective": [figures["objective"] for figures in training],
        "misclassified": [figures["misclassified"] for figures in training],
        "test_loss": [figures["loss"] if figures else None for figures in test],
        "test_accuracy": [figures["accuracy"] if figures else None for figures in test],
        "learning_rate": [state.rate for state in states],
        "weight_norm": [[math.hypot(*unit) for unit in vector] for vector in vectors],
        "turn": [first_turn, *(list(map(turn, vectors[n - 1], vectors[n])) for n in range(1, len(states)))],
        "complete": states[-1].step == end.step,
    }


def _states(trainer: Trainer, end: State, by: Literal["epoch", "step"], max_entries: int) -> Iterator[State]:
    problem = trainer.problem
    pass_work = len(problem.x) * problem.pattern_work + 200 * problem.weight_count
    gaps = min(max_entries, max(MIN_ENTRIES, WORK // pass_work)) - 1
    spacing = max(1, -(-end.step // gaps))
    if by == "epoch" or spacing > problem.epoch_steps:
        spacing = _whole_epochs(trainer, end, spacing) * problem.epoch_steps
    for step in range(0, end.step, spacing):
        if step and not trainer.go_on():
            return
        if not trainer.seek(step):
            return
        yield trainer.state
    yield end


def _whole_epochs(trainer: Trainer, end: State, spacing: int) -> int:
    """Epochs between entries. A long run uses a multiple of the checkpoints' stride and replays nothing."""
    problem, stride = trainer.problem, trainer.trail.stride
    epochs = -(-spacing // problem.epoch_steps)
    replay_work = end.step * (problem.rule.batch_size * problem.pattern_work + trainer.engine.layer_overhead)
    return epochs if replay_work < WORK // 20 else -(-epochs // stride) * stride

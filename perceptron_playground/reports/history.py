"""The curves of a run. Their figures are computed from checkpoints when read, so training pays nothing."""

import math
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from perceptron_playground.learning.geometry import lifted, tidy, turn
from perceptron_playground.learning.scoring import Figures, scores
from perceptron_playground.learning.state import States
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
    problem, end, tested = trainer.problem, trainer.state.copy(), trainer.problem.test_rows
    pass_work = len(problem.x) * problem.pattern_work + 200 * problem.weight_count
    gaps = min(max_entries, max(MIN_ENTRIES, WORK // pass_work)) - 1
    spacing = max(1, -(-end.step // gaps))
    if by == "epoch" or spacing > problem.epoch_steps:
        spacing = _whole_epochs(trainer, spacing) * problem.epoch_steps
    states: list[_Counts] = []
    training: list[Figures] = []
    test: list[Figures] = []
    vectors: list[list[list[float]]] = []

    def note(stack: States) -> None:
        layers, rates = stack.layers, stack.rates
        states.extend(_Counts(state.epoch, state.step, state.updates, state.rate) for state in stack.each)
        training.extend(own.figures() for own in scores(problem, layers, rates, quick=True))
        if len(tested):
            test.extend(own.figures() for own in scores(problem, layers, rates, tested, quick=True))
        vectors.extend(lifted(problem, tidy(problem, layers[-1], rates)))

    for stack in trainer.visit(steps := range(0, end.step, spacing), pass_work):
        note(stack)
    if len(states) == len(steps):
        note(States.of(end))
    first_turn: list[float | None] = [None] * problem.units
    return {
        "epoch": [state.epoch for state in states],
        "step": [state.step for state in states],
        "updates": [state.updates for state in states],
        "loss": [figures["loss"] for figures in training],
        "objective": [figures["objective"] for figures in training],
        "misclassified": [figures["misclassified"] for figures in training],
        "test_loss": [figures["loss"] for figures in test] or [None] * len(states),
        "test_accuracy": [figures["accuracy"] for figures in test] or [None] * len(states),
        "learning_rate": [state.rate for state in states],
        "weight_norm": [[math.hypot(*unit) for unit in vector] for vector in vectors],
        "turn": [first_turn, *(list(map(turn, vectors[n - 1], vectors[n])) for n in range(1, len(states)))],
        "complete": states[-1].step == end.step,
    }


def _whole_epochs(trainer: Trainer, spacing: int) -> int:
    """Epochs between entries. A long run uses a multiple of the checkpoints' stride and replays nothing."""
    problem, stride = trainer.problem, trainer.trail.stride
    epochs = -(-spacing // problem.epoch_steps)
    step_work = problem.rule.batch_size * problem.pattern_work + trainer.engine.layer_overhead
    return epochs if trainer.state.step * step_work < WORK // 20 else -(-epochs // stride) * stride

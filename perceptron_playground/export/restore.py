"""From an exported experiment back to a run. The file may have been edited, so nothing in it is trusted."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from perceptron_playground.arrays import Floats
from perceptron_playground.compiled import ENGINE_VERSION, layout
from perceptron_playground.dataset import make_dataset
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.export.experiment import Experiment
from perceptron_playground.learning.geometry import tidy
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State
from perceptron_playground.learning.trainer import GoOn, Trainer
from perceptron_playground.limits import Limits

_OUTCOMES = {"converged": layout.CONVERGED, "diverged": layout.DIVERGED}


def saved_state(experiment: Experiment, limits: Limits) -> State:
    """The state just as it was saved, once it is known to be one that such a run could be in."""
    with _inside("dataset"):
        dataset = make_dataset(**dict(experiment.dataset), limits=limits)
    with _inside("settings"):
        problem = Problem(dataset, experiment.settings, limits)
    _check_counts(experiment, problem)
    progress = experiment.progress
    state = State(problem, np.zeros(State.size(problem)))
    memory = state.memory
    memory.counters[layout.STEP] = experiment.step
    memory.counters[layout.UPDATES] = progress.updates
    memory.counters[layout.OUTCOME] = _OUTCOMES.get(progress.status, layout.RUNNING)
    memory.counters[layout.RATE] = progress.learning_rate
    memory.counters[layout.UPDATES_BEFORE_EPOCH] = progress.updates_before_epoch
    memory.counters[layout.POCKET_MISTAKES] = progress.pocket_mistakes
    memory.counters[layout.POCKET_STEP] = progress.pocket_step
    _fill(memory.weighted_updates[None], [progress.weighted_updates], "weighted_updates")
    _fill(memory.w, progress.exact_weights, "exact_weights")
    _fill(memory.kept, progress.kept_weights, "kept_weights")
    # Whoever edits a file edits the weights that they can see.
    shown = problem.join(experiment.weights, experiment.bias)
    np.copyto(memory.w, shown, where=shown != tidy(problem, state.w, state.rate))
    return state


def replay_notes(saved: State, engine_version: int, go_on: GoOn) -> list[str]:
    """What to tell the user, if training from the start does not lead to the saved state."""
    trainer = Trainer(saved.problem, go_on=go_on)
    if not trainer.advance(saved.step):
        return [
            f"The saved weights are kept, but were not checked: time ran out at step {trainer.state.step:,} "
            f"of the {saved.step:,} that it takes to replay them."
        ]
    replayed = trainer.state
    if np.array_equal(replayed.vector, saved.vector):
        return []
    with np.errstate(over="ignore"):
        gap = np.abs(replayed.w - saved.w).max()
    if replayed.step < saved.step:
        finding = f"stops at step {replayed.step:,}, before the saved step {saved.step:,}"
    elif gap:
        finding = f"reaches weights that differ from the saved ones by up to {gap:.3g}"
    else:
        finding = "reaches the saved weights, but with other counts or another status"
    why = "The file was edited, or comes from a processor that rounds differently."
    if engine_version != ENGINE_VERSION:
        why = f"The file comes from version {engine_version} of the engine, and this is {ENGINE_VERSION}."
    return [
        f"Replayed here, this run {finding}. {why} The saved weights are kept and training goes on from "
        "them; going back to an earlier step returns to the replay."
    ]


@contextmanager
def _inside(part: str) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(f"{part}.{error.field}", error.message) from None


def _check_counts(experiment: Experiment, problem: Problem) -> None:
    step, progress = experiment.step, experiment.progress
    if step > problem.last_step:
        raise InvalidInputError(
            "step", f"These settings end at step {problem.last_step:,}. Raise max_epochs."
        )
    ends_epoch = step > 0 and step % problem.epoch_steps == 0
    can_converge = ends_epoch and problem.settings.stop != "never"
    holds = {
        "updates": progress.updates_before_epoch <= progress.updates <= step,
        "weighted_updates": all(0 <= n <= step * problem.rule.batch_size for n in progress.weighted_updates),
        "learning_rate": progress.learning_rate == problem.first_rate
        or (problem.settings.decay and progress.learning_rate < problem.first_rate),
        "pocket_step": progress.pocket_step <= step,
        "pocket_mistakes": progress.pocket_mistakes <= len(problem.train_rows),
        "status": {"converged": can_converge, "diverged": step > 0}.get(progress.status, True),
    }
    for name, is_possible in holds.items():
        if not is_possible:
            raise InvalidInputError(
                f"progress.{name}", "This does not fit the file's step and settings. Export the run again."
            )


def _fill(room: Floats, rows: list[list[float]], name: str) -> None:
    if len(rows) != len(room) or any(len(row) != room.shape[1] for row in rows):
        raise InvalidInputError(
            f"progress.{name}", "Its size does not fit the file's data and settings. Export the run again."
        )
    if rows:
        room[:] = rows

"""One request's hold on a stored run: reading it at any step, and moving it exactly once."""

import hashlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from fastapi import Response

from app.api.budget import Budget, BusyError
from app.api.schemas import Run, Shape
from app.api.services import Services
from app.api.transport import encode
from app.store.runs import Snapshot
from perceptron_playground import run as library
from perceptron_playground.learning import ENGINE_VERSION
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State
from perceptron_playground.learning.trail import Trail
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.report import report_state

Query = TypeVar("Query")

# Storing checkpoints costs about as much as this share of a slice of training. Less is done again.
WORTH_KEEPING = 0.25
OTHER_ENGINE_NOTE = (
    "Another version of the engine reached the saved weights. They are kept as they were, "
    "but earlier steps are replayed by this version and may differ in the last digits."
)


class Runner:
    def __init__(self, services: Services, run_id: str, budget: Budget) -> None:
        self.services = services
        self.budget = budget
        self._load(run_id)

    def _load(self, run_id: str) -> None:
        self.stored = stored = self.services.store.runs.find(run_id)
        self.problem = self.services.problem(stored.dataset, stored.snapshot.settings, self.budget)
        self.position = State.from_bytes(self.problem, stored.snapshot.position)
        self.trail = Trail(self.problem, stored.trail)
        self._kept_epoch = self.trail.last_epoch

    def trainer(self) -> Trainer:
        """A trainer at the run's position. Moving it does not move the run."""
        return Trainer(self.problem, self.position, self.trail, self.budget.go_on)

    def at(self, step: int | None) -> Trainer:
        """A trainer at a step, or at the position. An answer for any other step would mislead."""
        trainer = self.trainer()
        if step is not None and not trainer.seek(step):
            self.bookmark(trainer.state)
            raise BusyError(
                f"The time budget ran out at step {trainer.state.step:,} on the way to step {step:,}. "
                "Ask again to go on from there.",
                "replay_unfinished",
                reached=trainer.state.step,
                step=step,
            )
        return trainer

    def run(self, step: int | None = None) -> library.Run:
        """The library's run at a step, or at the position, within this request's time budget."""
        return library.Run.of(self.at(step))

    def remembered(self, query: Query, read: Callable[["Runner", Query], Mapping[str, Any]]) -> Response:
        """A run is a pure function, so a class that plays the same one can share each complete reply."""
        dataset, snapshot = self.stored.dataset, self.stored.snapshot
        digest = hashlib.sha256(
            repr((dataset, snapshot.settings, query)).encode() + snapshot.position
        ).digest()
        if (body := self.services.replies.get(digest)) is None:
            content = read(self, query)
            body = encode(content)
            if content["complete"]:
                self.services.replies.put(digest, body)
        return Response(body, media_type="application/json")

    def move(self, action: Callable[[library.Run], library.Run]) -> tuple[State, bool]:
        """Apply an action to the run and store where it leads. Returns that state, and whether it ended.

        If another request moved the run first, the action is done again from the new position.
        """
        while True:
            run = action(self.run())
            snapshot = Snapshot(self.stored.snapshot.settings, run.trainer.state.to_bytes())
            if snapshot.position == self.stored.snapshot.position or self.replace(snapshot):
                self._keep_trail()
                return run.trainer.state, run.complete

    def replace(self, snapshot: Snapshot) -> bool:
        """Store a snapshot. If the run changed since it was read, read it again and return False."""
        if self.services.store.runs.replace(self.stored, snapshot):
            return True
        if time.monotonic() > self.budget.deadline + 1:
            raise BusyError(
                "Other requests keep moving this run, so this one was not applied. Try again.",
                "run_contended",
            )
        self._load(self.stored.id)
        return False

    def bookmark(self, state: State) -> None:
        """Let the next replay start from this state."""
        self.trail.bookmark = state.copy()
        self._kept_epoch = -1
        self._keep_trail()

    def describe(self, state: State) -> Run:
        stored = self.stored
        return describe_run(stored.id, stored.dataset_id, state, stored.notes, stored.snapshot.engine_version)

    def finish(self) -> None:
        """A read that trained for long keeps its checkpoints, so that the next one is quick."""
        steps = (self.trail.last_epoch - self._kept_epoch) * self.problem.epoch_steps
        if steps and steps > WORTH_KEEPING * self.trainer().slice_steps:
            self._keep_trail()

    def _keep_trail(self) -> None:
        if self.trail.last_epoch > self._kept_epoch:
            self.services.store.runs.offer_trail(self.stored, self.trail.to_bytes())
            self._kept_epoch = self.trail.last_epoch


@contextmanager
def open_run(services: Services, run_id: str) -> Iterator[Runner]:
    with services.budget() as budget:
        runner = Runner(services, run_id, budget)
        yield runner
        runner.finish()


def describe_run(
    run_id: str,
    dataset_id: str,
    state: State,
    notes: Sequence[str] = (),
    engine_version: int = ENGINE_VERSION,
) -> Run:
    return {
        "id": run_id,
        "dataset_id": dataset_id,
        "settings": state.problem.settings,
        "shape": _shape(state.problem),
        "state": report_state(state),
        "engine_version": engine_version,
        "notes": [*notes, *([] if engine_version == ENGINE_VERSION else [OTHER_ENGINE_NOTE])],
    }


def _shape(problem: Problem) -> Shape:
    scaling = problem.scaling
    return {
        "units": problem.units,
        "hidden": list(problem.hidden),
        "cut": problem.cut,
        "target_values": None if problem.rule.regression else [problem.rule.off, problem.rule.on],
        "feature_names": problem.feature_names,
        "training_rows": len(problem.train_rows),
        "test_rows": len(problem.test_rows),
        "epoch_steps": problem.epoch_steps,
        "constant_input": problem.constant_input,
        "mean": scaling.mean.tolist() if scaling else None,
        "deviation": scaling.deviation.tolist() if scaling else None,
    }

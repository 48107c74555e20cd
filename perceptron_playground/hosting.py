"""What a server needs beside `Run`: a run that is stored between requests, with bounds on its replies."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import refusal
from perceptron_playground.common.json_pieces import count_values, encode, json_pieces
from perceptron_playground.common.limits import Limits
from perceptron_playground.explain.conventions import ConventionId
from perceptron_playground.explain.formulas import Formulas, formulas
from perceptron_playground.export.experiment import Experiment
from perceptron_playground.export.names import Format, content_disposition, download_name
from perceptron_playground.export.restore import replay_notes, saved_state
from perceptron_playground.learning import ENGINE_VERSION
from perceptron_playground.learning.layers import MAX_PASS_WORK
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.recipes import closest_recipe
from perceptron_playground.learning.set_up import set_up
from perceptron_playground.learning.state import State, States
from perceptron_playground.learning.trail import Trail
from perceptron_playground.learning.trainer import GoOn, Trainer, always
from perceptron_playground.reports.listing import BOUNDED, MAX_LISTED_WEIGHTS, Listing
from perceptron_playground.reports.records import Detail, StepRecord, affordable_records, records
from perceptron_playground.reports.report import StateReport, report_state
from perceptron_playground.reports.working import WorkingOptions, checked_part
from perceptron_playground.run import Run, with_epoch_limit
from perceptron_playground.running.files import file_pieces
from perceptron_playground.running.warm_up import warm_up, warm_up_networks
from perceptron_playground.trials import Trials

__all__ = [
    "ENGINE_VERSION",
    "GoOn",
    "HostedRun",
    "Problem",
    "Trials",
    "content_disposition",
    "count_values",
    "download_name",
    "encode",
    "json_pieces",
    "set_up",
    "warm_up",
    "warm_up_networks",
    "with_epoch_limit",
]

MAX_REPLY_NUMBERS = 10_000_000
# Storing checkpoints costs about as much as this share of a slice of training. Less is done again.
WORTH_KEEPING = 0.25
MAX_SHOWN_NUMBERS = 100_000


class HostedRun(Run):
    """Its work goes on for as long as `go_on` says so, and `complete` tells whether that was enough."""

    _resumed_at: State
    _listing = BOUNDED

    @classmethod
    def resume(
        cls, problem: Problem, position: bytes | None = None, trail: bytes | None = None, go_on: GoOn = always
    ) -> Self:
        """From what `position` and `take_trail` gave. Without them, at step 0."""
        checkpoints = Trail(problem, trail)
        state = checkpoints.before(0) if position is None else State.from_bytes(problem, position)
        run = cls.of(Trainer(problem, state, checkpoints, go_on))
        run._resumed_at = state
        return run

    @classmethod
    def imported(cls, experiment: Experiment, limits: Limits) -> Self:
        state = saved_state(experiment, limits)
        return cls.of(Trainer(state.problem, state))

    def _hold(self, trainer: Trainer) -> None:
        super()._hold(trainer)
        # The states that were described, by step, for `skip_to`.
        self.shown: dict[int, bytes] = {}
        self._taken = trainer.trail.last_epoch, trainer.trail.bookmark

    @property
    def position(self) -> bytes:
        return self.trainer.state.to_bytes()

    @property
    def steps_taken(self) -> int:
        return self.trainer.state.step

    @property
    def epochs_taken(self) -> int:
        return self.trainer.state.epoch

    def report(self) -> StateReport:
        """`state` as a dictionary."""
        return report_state(self.trainer.state)

    def formulas(self, known: str | None = None) -> Formulas:
        return formulas(self.problem, known)

    def closest_recipe(self) -> str:
        return closest_recipe(self.problem.settings, self.problem.dataset.task)

    def obey(self, go_on: GoOn) -> Self:
        self.trainer.go_on = go_on
        return self

    def only(self, layer: int | None, unit: int) -> Self:
        """List the weights of one layer alone, from a unit on."""
        if layer is not None or unit:
            part = checked_part(self.problem, WorkingOptions(layer=layer, unit=unit))
            self._listing = Listing(layer=part.layer, unit=part.unit)
        return self

    def rounding(self, digits: int | None) -> Self:
        """Round the weights that states list of the hidden layers after the first."""
        self._listing = replace(self._listing, digits=digits)
        return self

    def _note(self, states: States) -> None:
        if self.trainer.trail.stride > 1 and states.vectors.shape[1] <= MAX_SHOWN_NUMBERS:
            self.shown |= {state.step: state.vector.tobytes() for state in states.each}

    def skip_to(self, shown: bytes) -> None:
        """Go to a state that was shown before, unless the run would miss a checkpoint that it lacks."""
        state, trail = State(self.problem, np.frombuffer(shown)), self.trainer.trail
        if state.epoch < trail.last_epoch + trail.stride:
            self.trainer.state = state.copy()

    def bookmark(self) -> None:
        """Let the next replay start from here."""
        self.trainer.trail.bookmark = self.trainer.state.copy()

    def take_trail(self, *, if_costly: bool = False) -> bytes | None:
        """The checkpoints, if they hold something new, and with `if_costly` enough to be worth storing."""
        trail, (epoch, bookmark) = self.trainer.trail, self._taken
        steps = (trail.last_epoch - epoch) * self.problem.epoch_steps
        if trail.bookmark is bookmark and steps <= if_costly * WORTH_KEEPING * self.trainer.slice_steps:
            return None
        self._taken = trail.last_epoch, trail.bookmark
        return trail.to_bytes()

    def latest_steps(self, most: int) -> list[StepRecord]:
        """The last of the steps since it was resumed. None if there is no time to replay them."""
        first = max(self._resumed_at.step, self.steps_taken - min(most, self._most_records(None))) + 1
        trainer = Trainer(self.problem, self._resumed_at, self.trainer.trail, self.trainer.go_on)
        wanted = range(first, self.steps_taken + 1)
        found = list(records(trainer, wanted))
        return found if len(found) == len(wanted) else []

    def replay_notes(self, go_on: GoOn, engine_version: int = ENGINE_VERSION) -> list[str]:
        """What to tell the user, if training from the start does not lead here."""
        return replay_notes(self.trainer.state, engine_version, go_on)

    def export_pieces(
        self,
        format: Format,
        last_step: int,
        convention: ConventionId | None,
        leading_one: bool,
        engine_version: int,
    ) -> Iterable[bytes]:
        if format == "python" and self.problem.weight_count > MAX_LISTED_WEIGHTS:
            raise refusal("format", "script_too_large", limit=MAX_LISTED_WEIGHTS)
        return file_pieces(self.trainer, format, last_step, convention, leading_one, engine_version)

    def _most_records(self, detail: Detail | None) -> int:
        return affordable_records(self.problem, detail)

    def check_patterns(self, max_rows: int | None) -> None:
        """Refuse `patterns` for more rows than one reply holds."""
        problem = self.problem
        rows = min(problem.dataset.rows, max_rows or problem.dataset.rows)
        _check_reply_size("max_rows", rows, 2 + problem.width + 4 * problem.units + 2 * sum(problem.hidden))

    def checked_inputs(self, rows: Any, hidden: bool, limits: Limits) -> Floats:
        """New patterns as numbers, unless they are too many for one request to `respond`."""
        problem = self.problem
        inputs = problem.dataset.as_inputs(rows, limits)
        limits.check_shape("inputs", len(inputs), max(problem.width, problem.units))
        _check_reply_size("inputs", len(inputs), 1 + 2 * (problem.units + hidden * sum(problem.hidden)))
        if len(inputs) > (most := MAX_PASS_WORK // problem.pattern_work):
            raise refusal("inputs", "too_many_rows.network", limit=most)
        return inputs


def _check_reply_size(field: str, rows: int, numbers_per_row: int) -> None:
    if rows * numbers_per_row > MAX_REPLY_NUMBERS:
        raise refusal(
            field, "reply_too_large", limit=MAX_REPLY_NUMBERS, rows=MAX_REPLY_NUMBERS // numbers_per_row
        )

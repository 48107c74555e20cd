"""A run: data and settings, and a position that moves forward and back."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, get_args

from perceptron_playground.common.arguments import one_of, plain, refuse_unknown, validated, whole_number
from perceptron_playground.common.dataset import Dataset, Label, Task
from perceptron_playground.common.display import Summarised, listed
from perceptron_playground.common.errors import refusal
from perceptron_playground.common.text import counted
from perceptron_playground.explain.conventions import CONVENTIONS, ConventionId
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.set_up import set_up
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.state import State
from perceptron_playground.learning.trail import Trail
from perceptron_playground.learning.trainer import Interval, Trainer
from perceptron_playground.loading import Data, dataset_of, test_set_of
from perceptron_playground.reports.report import report_state
from perceptron_playground.running.progress import watching
from perceptron_playground.running.reading import RunReader
from perceptron_playground.running.state_model import state_model

if TYPE_CHECKING:
    from perceptron_playground.export.names import Format


class Run(RunReader, Summarised):
    """A network learning from data, one step at a time.

    `inputs` is a table with a row for each pattern, and `targets` has each row's class or value, or names
    a column of a data frame. Or pass only the result of `read_table` or `load_preset`. The `settings` are
    those of the REST API, such as `model`, `learning_rate` and `tie`. A `recipe` is a named set of them.
    With `adapt`, those that you do not give are made to suit the data, and `adapted` lists them.
    `test` is a second set of data, or a pair of inputs and targets, that the run is only tested on.
    """

    adapted: Sequence[str] = ()

    def __init__(
        self,
        inputs: Any,
        targets: Any = None,
        *,
        task: Task | None = None,
        classes: Sequence[Label] | None = None,
        input_names: Sequence[str] | None = None,
        name: str | None = None,
        test: Any = None,
        recipe: str | None = None,
        adapt: bool = False,
        start_in_data_units: bool = False,
        **settings: Any,
    ) -> None:
        dataset = dataset_of(inputs, targets, task, classes, input_names, name)
        given, test_set = _given_settings(settings), test_set_of(dataset, test)
        problem, self.adapted = set_up(
            dataset, given, test_set, recipe=recipe, adapt=adapt, start_in_data_units=start_in_data_units
        )
        self._hold(Trainer(problem))

    def _hold(self, trainer: Trainer) -> None:
        self.trainer, self.problem = trainer, trainer.problem
        self.complete = True
        self._state: Any = None

    @classmethod
    def of(cls, trainer: Trainer) -> Self:
        """The run that a trainer holds, where it stands."""
        run = cls.__new__(cls)
        run._hold(trainer)
        return run

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """A run from a JSON export, at the step where it was saved."""
        from perceptron_playground.running.files import saved_trainer

        return cls.of(saved_trainer(Path(path).expanduser().read_bytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        problem = self.problem
        return _unpickled, (
            problem.dataset,
            problem.test_set,
            problem.settings,
            self.trainer.state.to_bytes(),
        )

    @property
    def data(self) -> Data:
        return Data(self.problem.dataset)

    @property
    def settings(self) -> RunSettings:
        """With the defaults filled in."""
        return self.problem.settings.model_copy(deep=True)

    @property
    def state(self) -> Any:
        """Where the run stands: a pydantic model with the fields of the REST API's `state`."""
        if self._state is None:
            self._state = state_model(report_state(self.trainer.state, self._listing))
        return self._state

    def step(self, count: int = 1, unit: Interval = "step") -> Self:
        """Go on by some steps, or with `unit` by some updates or epochs."""
        one_of("unit", unit, get_args(Interval))
        count = min(whole_number("count", count), self.problem.last_step)
        return self._move(lambda trainer: trainer.advance_by(count, unit))

    def train(self, *, max_epochs: int | None = None, progress: bool = True) -> Self:
        """Go on until the run stops. `max_epochs` raises the limit first. Ctrl+C keeps what was learned."""
        if max_epochs is not None:
            self.extend(max_epochs)
        return self._move(Trainer.advance, progress)

    def seek(self, step: int) -> Self:
        """Go back or forward to a step. A step past the run's stop means the stop."""
        step = whole_number("step", step)
        return self._move(lambda trainer: trainer.seek(step))

    def _move(self, action: Callable[[Trainer], bool], progress: bool = True) -> Self:
        self._state = None
        with watching(self.trainer, progress):
            self.complete = action(self.trainer)
        return self

    def extend(self, max_epochs: int) -> Self:
        """Raise the epoch limit, so that the run can go on."""
        old = self.trainer
        settings = with_epoch_limit(old.problem.settings, max_epochs)
        problem = Problem(old.problem.dataset, settings, None, old.problem.test_set)
        state, trail = State.from_bytes(problem, old.state.to_bytes()), Trail(problem, old.trail.to_bytes())
        self._hold(Trainer(problem, state, trail, old.go_on))
        return self

    def export(
        self,
        format: "Format" = "python",
        path: str | os.PathLike[str] | None = None,
        *,
        convention: ConventionId | None = None,
        leading_one: bool = False,
    ) -> str:
        """The run so far as a `python` script, `json`, a `csv` of steps or its `points`. `path` saves it."""
        from perceptron_playground.running.files import FORMATS, file_pieces

        one_of("format", format, FORMATS)
        if convention is not None:
            one_of("convention", convention, list(CONVENTIONS))
        with self._replaying() as trainer:
            content = b"".join(file_pieces(trainer, format, trainer.state.step, convention, leading_one))
        if path is not None:
            Path(path).expanduser().write_bytes(content)
        return content.decode()

    def plot(self, axes: Sequence[int | str] | None = None, *, frames: int = 100) -> Any:
        """A Plotly figure of the points and the boundary, with a slider over the updates so far.

        Of more than two inputs, `axes` chooses two, by name or by number from 1.
        """
        from perceptron_playground.plot import figure

        with self._replaying() as trainer:
            return figure(trainer, plain(axes), whole_number("frames", frames, 1))

    def show(
        self,
        tab: str = "plane",
        *,
        convention: ConventionId | None = None,
        height: int = 680,
        browser: bool | None = None,
    ) -> str:
        """Open the playground on a copy of this run, in the notebook or the browser. Returns its address."""
        from perceptron_playground.show import show

        if convention is not None:
            one_of("convention", convention, list(CONVENTIONS))
        view = {"tab": tab} | ({"convention": convention} if convention else {})
        return show(self.export("json").encode(), view, height, browser)

    def _summary(self) -> dict[str, str]:
        state, dataset, settings = self.state, self.problem.dataset, self.problem.settings
        kind = f"classes {listed(dataset.classes)}" if dataset.classes else "regression"
        hidden = f", hidden layers {settings.hidden} of {settings.hidden_activation}" if state.hidden else ""
        rows = counted(dataset.rows, "row")
        facts = {
            "Data": f"{dataset.name}: {rows}, inputs {listed(dataset.input_names)}; {kind}",
            "Model": f"{settings.model}{hidden}, learning rate {state.learning_rate:g}",
            "Step": f"{state.step:,} (epochs {state.epoch:,}, updates {state.updates:,})",
            "Output weights" if hidden else "Weights": listed(state.weights),
            "Output bias" if hidden else "Bias": listed(state.bias),
        }
        judged = {"Training": state, "Test": state.test, "Pocket": state.best, "Average": state.average}
        facts |= {name: _standing(figures) for name, figures in judged.items() if figures}
        return facts | {"Status": state.reason}


def _given_settings(given: Mapping[str, Any]) -> RunSettings:
    """Keyword arguments for `apply_recipe`. One that is None still counts as given."""
    settings: dict[str, Any] = plain(given)
    # A single unit's start needs no outer list.
    weights, bias = settings.get("initial_weights"), settings.get("initial_bias")
    if isinstance(weights, list) and weights and not isinstance(weights[0], list):
        settings["initial_weights"] = [weights]
    if isinstance(bias, int | float):
        settings["initial_bias"] = [bias]
    for name in settings:
        refuse_unknown(name, list(RunSettings.model_fields))
    if settings.get("test_dataset_id") is not None:
        raise refusal("test_dataset_id", "needs_server")
    unset = {name: None for name, value in settings.items() if value is None}
    checked = validated(RunSettings, {name: value for name, value in settings.items() if name not in unset})
    return checked.model_copy(update=unset)


def with_epoch_limit(settings: RunSettings, max_epochs: int) -> RunSettings:
    raised = validated(RunSettings, {"max_epochs": max_epochs}).max_epochs
    if raised < settings.max_epochs:
        raise refusal("max_epochs", "limit_lowered", limit=settings.max_epochs)
    return settings.model_copy(update={"max_epochs": raised})


def _standing(figures: Any) -> str:
    loss = "the loss overflowed" if figures.loss is None else f"loss {figures.loss:.6g}"
    return loss if figures.misclassified is None else f"{figures.misclassified:,} misclassified, {loss}"


def _unpickled(dataset: Dataset, test_set: Dataset | None, settings: RunSettings, position: bytes) -> Run:
    problem = Problem(dataset, settings, None, test_set)
    return Run.of(Trainer(problem, State.from_bytes(problem, position)))

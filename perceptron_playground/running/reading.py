"""What a run tells without moving. The replies are those of the REST routes, as lists and dictionaries."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, get_args

from numpy.typing import NDArray

from perceptron_playground.common.arguments import one_of, plain, validated, whole_number
from perceptron_playground.common.errors import refusal
from perceptron_playground.explain.formulas import ForwardPass, Working
from perceptron_playground.export.steps import most_steps
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import States
from perceptron_playground.learning.trainer import ENDLESS, Trainer
from perceptron_playground.loading import inputs_for, label_array
from perceptron_playground.reports import other_weights, readings
from perceptron_playground.reports.history import MAX_ENTRIES, History, history
from perceptron_playground.reports.listing import WHOLE
from perceptron_playground.reports.opening import Opening, report_opening
from perceptron_playground.reports.probes import PatternsReport, report_patterns
from perceptron_playground.reports.records import Detail, Frame, StepRecord, records
from perceptron_playground.reports.report import WeightsReport
from perceptron_playground.reports.surface import Path, Surface, error_surface, weight_path
from perceptron_playground.reports.working import Notation, WorkingOptions, worked_step
from perceptron_playground.running.predictions import Responses, Using, responses_to
from perceptron_playground.running.progress import watching
from perceptron_playground.verdict import Verdict, verdicts

if TYPE_CHECKING:
    from perceptron_playground.check.reply import Report

MAX_PATH_ENTRIES = 2001


class RunReader:
    """Where a method takes `max_rows`, it lists only rows of the fixed sample of that size."""

    trainer: Trainer
    problem: Problem
    # False if the last call was cut short, as by a server's time budget.
    complete: bool
    _listing = WHOLE

    @contextmanager
    def _replaying(self) -> Iterator[Trainer]:
        """A second trainer, which may move while the run stays."""
        own = self.trainer
        trainer = Trainer(self.problem, own.state, own.trail, own.go_on)
        with watching(trainer):
            yield trainer

    def _detail(self, max_rows: int | None) -> Detail:
        return Detail.thinned(self.problem, _sample_size(max_rows))

    def _most_records(self, detail: Detail | None) -> int:
        return ENDLESS

    def _note(self, states: States) -> None:
        """Called with the states that `frames` or `steps` has described."""

    def _wanted(self, start: int, count: int | None, stride: int) -> range:
        last = self.trainer.state.step if count is None else self.problem.last_step
        return range(start, last + 1, whole_number("stride", stride, 1))[
            : count and whole_number("count", count)
        ]

    @property
    def shape(self) -> readings.Shape:
        """What the data and the settings come to: the units, the features and the numbers of rows."""
        return readings.report_shape(self.problem, most_steps(self.problem))

    def weights(self) -> readings.Weights:
        """As trained, so on standardised features if the run standardises."""
        return readings.weights_by_layer(self.trainer.state, self._listing)

    def hyperplanes(self) -> readings.Hyperplanes:
        """Each unit's boundary in the units of the data, or None where w = 0."""
        return readings.hyperplanes_by_layer(self.trainer.state, self._listing)

    def frame(self, *, max_rows: int | None = None) -> Frame:
        """The state with its misclassified rows and its confusion matrix."""
        return self._detail(max_rows).frames(States.of(self.trainer.state), self._listing)[0]

    def frames(
        self, start: int = 0, count: int | None = None, stride: int = 1, *, max_rows: int | None = None
    ) -> list[Frame]:
        """The frame of each step so far, or of `count` steps from `start`, even ahead of the run.

        Hidden layers list no hyperplanes here, and only the first lists its discriminants.
        """
        wanted, detail = self._wanted(whole_number("start", start), count, stride), self._detail(max_rows)
        found: list[Frame] = []
        with self._replaying() as trainer:
            for states in trainer.visit(wanted[: self._most_records(detail)], detail.work(self.problem)):
                found += detail.frames(states, self._listing, brief=True)
                self._note(states)
        self.complete = len(found) == len(wanted) or trainer.state.status != "running"
        return found

    def steps(
        self,
        start: int = 1,
        count: int | None = None,
        stride: int = 1,
        *,
        detail: bool = False,
        max_rows: int | None = None,
    ) -> list[StepRecord]:
        """The arithmetic of each step so far, or of `count` steps from `start`, even ahead of the run.

        `detail` adds the frame after each step.
        """
        wanted = self._wanted(whole_number("start", start, 1), count, stride)
        framed = self._detail(max_rows) if detail else None
        with self._replaying() as trainer:
            affordable = wanted[: self._most_records(framed)]
            found = list(records(trainer, affordable, framed, self._listing, self._note))
        self.complete = len(found) == len(wanted) or trainer.state.status != "running"
        return found

    def working(self, step: int | None = None, **options: Any) -> Working:
        """A step's arithmetic as the page shows it, by default the last step's. Step 0 gives the rule.

        `convention`, `leading_one`, `letters` and `decimals` say how to write it. `layer`, `unit` and
        `weight` choose a part, and count from 0.
        """
        step = self.trainer.state.step if step is None else whole_number("step", step)
        with self._replaying() as trainer:
            return worked_step(trainer, step, validated(WorkingOptions, options))

    def history(self, by: Literal["epoch", "step"] = "epoch", max_entries: int = MAX_ENTRIES) -> History:
        """The learning curves up to now, as lists of equal length. `pandas.DataFrame` takes them."""
        one_of("by", by, ("epoch", "step"))
        with self._replaying() as trainer:
            return history(trainer, by, whole_number("max_entries", max_entries, 2))

    def outlook(self, until: Literal["stop", "update"] = "stop") -> readings.Outlook:
        """The step at which the run will stop, or make its next update."""
        one_of("until", until, ("stop", "update"))
        with self._replaying() as trainer:
            if until == "update":
                complete = trainer.advance_by(1, "update")
            elif not (complete := trainer.seek(ENDLESS)):
                trainer.trail.bookmark = trainer.state
        return readings.report_outlook(trainer.state, complete)

    def opening(self, start: int = 1, count: int = 0, *, max_rows: int | None = None) -> Opening:
        """The frame of step 0, `count` steps from `start`, a brief outlook, and the verdict or best fit."""
        start, count = whole_number("start", start, 1), whole_number("count", count)
        steps = range(start, start + count)
        return report_opening(self.problem, steps, self._detail(max_rows), self._listing, self.trainer.go_on)

    def patterns(self, *, max_rows: int | None = None) -> PatternsReport:
        """Each row's features, whether it is held out for testing, and what the units make of it."""
        state, rows = self.trainer.state, self.problem.dataset.thinned(_sample_size(max_rows))
        return report_patterns(self.problem, state.layers, state.rate, rows)

    def evaluate(
        self, weights: Any, bias: Any = None, hidden: Any = None, *, max_rows: int | None = None
    ) -> other_weights.Evaluation:
        """How weights of your own, as [unit][input] and [unit], do on the training rows."""
        if not isinstance(weights, other_weights.GivenWeights):
            weights = validated(
                other_weights.GivenWeights, {"weights": weights, "bias": bias, "hidden": hidden}
            )
        return other_weights.report_evaluation(
            self.trainer.state, weights, self._detail(max_rows), self._listing
        )

    def least_squares(self) -> WeightsReport:
        """For a regression, the best fit to the training rows. It is the same at every step."""
        return other_weights.report_best_fit(self.problem)

    def surface(self, across: Any, up: Any, *, size: int = 41, unit: int = 0) -> Surface:
        """The error on a grid of two weights, each given as {"weight": 0, "first": -2, "last": 2}."""
        grid = validated(other_weights.WeightGrid, {"across": across, "up": up, "size": size, "unit": unit})
        unit, columns = other_weights.checked_unit(grid.unit, self.problem), grid.columns(self.problem)
        values = grid.across.values(grid.size), grid.up.values(grid.size)
        return error_surface(self.trainer.state, unit, columns, *values, self._pause)

    def _pause(self) -> None:
        """Called between the parts of work that is worth nothing unfinished."""
        self.trainer.go_on()

    def path(self, unit: int = 0, max_entries: int = MAX_PATH_ENTRIES) -> Path:
        """An output unit's weights so far: at every step of a short run, and at some of a long one."""
        unit = other_weights.checked_unit(whole_number("unit", unit), self.problem)
        with self._replaying() as trainer:
            return weight_path(trainer, unit, whole_number("max_entries", max_entries, 2))

    def verdicts(self) -> list[Verdict]:
        """One for each unit, or one for all under argmax and softmax. A network's is about this step."""
        return verdicts(self.problem, self.trainer.go_on, self.trainer.state.layers)

    def verdict(self) -> Verdict:
        """Whether the classes can be separated: a margin and a bound on the updates, or a witness."""
        only, *others = self.verdicts()
        if others:
            raise refusal("verdict", "several_verdicts", units=len(others) + 1)
        return only

    def predict(self, inputs: Any, using: Using = "current") -> NDArray[Any]:
        """Each new pattern's class or value. `using` can choose the pocket (`best`) or the `average`."""
        return label_array(self.respond(inputs, using, hidden=False)["predictions"])

    def respond(self, inputs: Any, using: Using = "current", *, hidden: bool = True) -> Responses:
        """The `predictions` for new patterns, with every unit's `activations` and `outputs`."""
        one_of("using", using, get_args(Using))
        return responses_to(self.trainer.state, inputs_for(self.problem.dataset, inputs), using, hidden)

    def forward(self, pattern: Any, **notation: Any) -> ForwardPass:
        """One new pattern's way through every unit, written out as `working` writes a step."""
        own, inputs = validated(Notation, notation), inputs_for(self.problem.dataset, pattern)
        if len(inputs) != 1:
            raise refusal("inputs", "one_pattern", width=inputs.shape[1])
        responses = responses_to(self.trainer.state, inputs, "current", hidden=True)
        return ForwardPass(self.trainer.state, inputs[0], responses, own.book, own.leading_one, own.decimals)

    def check(self, printed: Any, **options: Any) -> "Report":
        """Judge your own program, which must have this run's settings. Give its output, or its weights."""
        from perceptron_playground.check.reply import Report
        from perceptron_playground.check.request import Checker
        from perceptron_playground.check.schemas import CheckRequest

        if not isinstance(printed, CheckRequest):
            trace = {"text": printed} if isinstance(printed, str) else {"weights": plain(printed)}
            printed = validated(CheckRequest, trace | options)
        problem = self.problem
        return Report(
            Checker(problem.dataset, problem.settings, self.trainer.go_on, run=problem).check(printed)
        )


def _sample_size(max_rows: int | None) -> int | None:
    return None if max_rows is None else whole_number("max_rows", max_rows, 1)

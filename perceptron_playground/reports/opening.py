"""All that it takes to show a new run, as far as it is quick to find."""

from typing_extensions import TypedDict

from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import States
from perceptron_playground.learning.trainer import ENDLESS, GoOn, Trainer
from perceptron_playground.reports.listing import Listing
from perceptron_playground.reports.other_weights import report_best_fit
from perceptron_playground.reports.readings import Outlook, report_outlook
from perceptron_playground.reports.records import Detail, Frame, StepRecord, affordable_records, records
from perceptron_playground.reports.report import WeightsReport
from perceptron_playground.verdict import Verdict, verdicts

# The verdict or the best fit comes along up to this size, at which it takes milliseconds.
SMALL_CELLS, SMALL_WEIGHTS = 20_000, 50


class Separability(TypedDict):
    """Unit j sets class j against the rest. Under argmax and softmax there is one joint verdict."""

    units: list[Verdict]


class Opening(TypedDict):
    """A part that would take long is null or cut short."""

    frame: Frame
    steps: list[StepRecord]
    outlook: Outlook
    test_rows: list[int]
    separability: Separability | None
    least_squares: WeightsReport | None


def report_opening(problem: Problem, steps: range, detail: Detail, listing: Listing, go_on: GoOn) -> Opening:
    # The next click may make all this useless, so the search for the end gets one slice of work and no more.
    trainer = Trainer(problem, go_on=lambda: False)
    frame = detail.frames(States.of(trainer.state), listing)[0]
    complete = trainer.seek(ENDLESS)
    outlook = report_outlook(trainer.state, complete)
    trainer.go_on, learned = go_on, trainer.state.w.copy()
    affordable = affordable_records(problem, detail) if steps.start <= outlook["step"] + 1 else 0
    size = problem.weight_count
    is_small = not problem.hidden and len(problem.x) * size <= SMALL_CELLS and size <= SMALL_WEIGHTS
    is_regression = problem.dataset.task == "regression"
    is_line = is_regression and not problem.model.output.range
    test_rows = problem.test_rows[problem.test_rows < problem.dataset.rows]
    return {
        "frame": frame,
        "steps": list(records(trainer, steps[:affordable], detail, listing)),
        "outlook": outlook,
        "test_rows": (test_rows if detail.drawn is None else test_rows[detail.drawn[test_rows]]).tolist(),
        "separability": {"units": verdicts(problem, go_on, guess=learned)}
        if is_small and not is_regression
        else None,
        "least_squares": report_best_fit(problem) if is_small and is_line else None,
    }

"""All that a client needs to show a new run, in one round trip. The page calls this after every edit."""

from typing import Annotated

from fastapi import Response
from pydantic import Field, Strict
from typing_extensions import TypedDict

from app.api.budget import Budget
from app.api.creation import new_problem, store_run
from app.api.routes.datasets import Rows, dataset_of
from app.api.routes.readings import Outlook
from app.api.routes.verdicts import Separability
from app.api.runner import describe_run
from app.api.schemas import MAX_STEP, Flag, Shape, Text, example
from app.api.services import Services, ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.dataset import Dataset
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import score
from perceptron_playground.learning.settings import RunSettings, StrictModel
from perceptron_playground.learning.state import State
from perceptron_playground.learning.trainer import ENDLESS, GoOn, Trainer, always
from perceptron_playground.reports.probes import least_squares
from perceptron_playground.reports.records import Detail, Frame, StepRecord, affordable_records, records
from perceptron_playground.reports.report import StateReport, WeightsReport, report_weights
from perceptron_playground.verdict import verdicts

router = router_for("Runs")

MAX_STEPS = 100
# The verdict or the best fit comes along up to this size, at which it takes milliseconds.
SMALL_CELLS, SMALL_WEIGHTS = 20_000, 50


class Opening(StrictModel):
    model_config = example(
        dataset={"inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": [0, 0, 0, 1]},
        settings={"learning_rate": 1},
        steps=2,
    )

    dataset: Rows | None = None
    """The points, as for POST /datasets. Give this or `dataset_id`."""
    dataset_id: Text | None = None
    test_dataset: Rows | None = None
    """Points to test on. Give this, `test_dataset_id` or neither."""
    test_dataset_id: Text | None = None
    settings: RunSettings = Field(default_factory=RunSettings)
    start_in_data_units: Flag = False
    """Read the starting weights as acting on features that are not standardised."""
    max_rows: Annotated[int, Strict(), Field(ge=1)] | None = None
    """List only rows of the fixed sample of this size."""
    start: Annotated[int, Strict(), Field(ge=1, le=MAX_STEP)] = 1
    steps: Annotated[int, Strict(), Field(ge=0, le=MAX_STEPS)] = 0
    """How many step records to add, from step `start` on."""
    keep: Flag = False
    """Store the run as a draft, so that the other routes can be asked about it."""


class RunAtStart(TypedDict):
    """As a run, but its ids are null unless it was kept."""

    id: str | None
    dataset_id: str | None
    settings: RunSettings
    shape: Shape
    state: StateReport
    engine_version: int
    notes: list[str]


class OpenedRun(TypedDict):
    """Each part is what the route of that name answers. A part that would take long is null or cut short.

    `delete_key` is that of the dataset, if one was stored.
    """

    run: RunAtStart
    frame: Frame
    steps: list[StepRecord]
    outlook: Outlook
    test_rows: list[int]
    separability: Separability | None
    least_squares: WeightsReport | None
    delete_key: str | None


@router.post("/runs/open", response_model=OpenedRun)
def open_new_run(body: Opening, services: ServicesDep) -> Response:
    """A new run's first state, its verdict and a look ahead. Nothing is stored unless you ask."""
    with services.budget() as budget:
        dataset = _dataset(body, services, budget)
        problem = _problem(body, dataset, services, budget)
        content = opened(problem, range(body.start, body.start + body.steps), body.max_rows, budget.go_on)
        if body.keep:
            dataset_id = body.dataset_id
            if dataset_id is None:
                dataset_id, content["delete_key"] = services.store.datasets.create(dataset, draft=True)
            run = store_run(services, dataset_id, State.first(problem), draft=True)
            content["run"] |= {"id": run["id"], "dataset_id": dataset_id, "settings": run["settings"]}
        return reply(content)


def opened(problem: Problem, steps: range, max_rows: int | None = None, go_on: GoOn = always) -> OpenedRun:
    detail = Detail.thinned(problem, max_rows)
    # The next click may make all this useless, so each search gets one slice of work and no more.
    trainer = Trainer(problem, go_on=lambda: False)
    first = trainer.state.copy()
    complete = trainer.seek(ENDLESS)
    end = trainer.state.copy()
    trainer.go_on = go_on
    reachable = steps[: affordable_records(problem, detail)] if steps.start <= end.step + 1 else range(0)
    size = problem.weight_count
    is_small = not problem.hidden and len(problem.x) * size <= SMALL_CELLS and size <= SMALL_WEIGHTS
    is_regression = problem.dataset.task == "regression"
    test_rows = problem.test_rows[problem.test_rows < problem.dataset.rows]
    return {
        "run": {**describe_run("", "", first), "id": None, "dataset_id": None},
        "frame": detail.frame(first),
        "steps": list(records(trainer, reachable, detail)),
        "outlook": {
            "step": end.step,
            "epoch": end.epoch,
            "updates": end.updates,
            "status": end.status,
            "complete": complete,
        },
        "test_rows": (test_rows if detail.drawn is None else test_rows[detail.drawn[test_rows]]).tolist(),
        "separability": {"units": verdicts(problem, go_on)} if is_small and not is_regression else None,
        "least_squares": _best_fit(problem) if is_small and is_regression else None,
        "delete_key": None,
    }


def _best_fit(problem: Problem) -> WeightsReport:
    w = least_squares(problem)
    return report_weights(problem, w, problem.first_rate, score(problem, w, problem.first_rate))


def _problem(body: Opening, dataset: Dataset, services: Services, budget: Budget) -> Problem:
    test_id = body.test_dataset_id or body.settings.test_dataset_id
    if test_id and body.test_dataset:
        raise InvalidInputError(
            "test_dataset", "Give test_dataset or test_dataset_id, not both.", "two_test_sets"
        )
    test_set = dataset_of(body.test_dataset, services.limits, budget) if body.test_dataset else None
    settings = body.settings.model_copy(update={"test_dataset_id": test_id})
    return new_problem(services, budget, dataset, settings, body.start_in_data_units, test_set)


def _dataset(body: Opening, services: Services, budget: Budget) -> Dataset:
    if body.dataset is not None and body.dataset_id is None:
        return dataset_of(body.dataset, services.limits, budget)
    if body.dataset is None and body.dataset_id is not None:
        return services.dataset(services.store.datasets.find(body.dataset_id), budget)
    raise InvalidInputError("dataset", "Give either dataset or dataset_id.", "one_dataset")

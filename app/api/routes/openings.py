"""All that a client needs to show a new run, in one round trip. The page calls this after every edit."""

from typing import Annotated

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, Strict
from typing_extensions import TypedDict

from app.api.budget import Budget, Gate
from app.api.creation import SetUp, new_run, store_run
from app.api.routes.datasets import Points, dataset_of
from app.api.runner import describe_run
from app.api.schemas import MAX_STEP, Text, example
from app.api.services import Services, ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.common.dataset import Dataset
from perceptron_playground.common.errors import refusal
from perceptron_playground.hosting import HostedRun
from perceptron_playground.schemas import Flag, Formulas, Opening, RunSettings, Shape, StateReport

router = router_for("Runs")

MAX_STEPS = 100
CLICK_CELLS = 1000


class OpeningRequest(SetUp):
    model_config = example(
        dataset={"inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": [0, 0, 0, 1]},
        settings={"learning_rate": 1},
        steps=2,
    )

    dataset: Points | None = None
    """The points, as for POST /datasets. Give this or `dataset_id`."""
    dataset_id: Text | None = None
    test_dataset: Points | None = None
    """Points to test on. Give this, `test_dataset_id` or neither."""
    test_dataset_id: Text | None = None
    settings: RunSettings = Field(default_factory=RunSettings)
    max_rows: Annotated[int, Strict(), Field(ge=1)] | None = None
    """List only rows of the fixed sample of this size."""
    start: Annotated[int, Strict(), Field(ge=1, le=MAX_STEP)] = 1
    steps: Annotated[int, Strict(), Field(ge=0, le=MAX_STEPS)] = 0
    """How many step records to add, from step `start` on."""
    keep: Flag = False
    """Store the run as a draft, so that the other routes can be asked about it."""
    known_formulas: Text | None = None
    """The `key` of formulas that you have. If this run's are the same, they are not sent again."""


class RunAtStart(TypedDict):
    """As a run, but its ids are null unless it was kept."""

    id: str | None
    dataset_id: str | None
    settings: RunSettings
    shape: Shape
    state: StateReport
    engine_version: int
    notes: list[str]
    adapted: list[str]
    closest_recipe: str
    formulas: Formulas


class OpenedRun(Opening):
    """Each part is what the route of that name answers. A part that would take long is null or cut short.

    `delete_key` is that of the dataset, if one was stored.
    """

    run: RunAtStart
    delete_key: str | None


@router.post("/runs/open", response_model=OpenedRun)
async def open_new_run(body: OpeningRequest, services: ServicesDep) -> Response:
    """A new run's first state, its verdict and a look ahead. Nothing is stored unless you ask."""
    await services.engine.wait(services.gate)
    if services.engine.is_complete and _is_a_click(body):
        # A trip to a thread would add a third to it. With a gate of its own, it never waits here.
        return _open(body, services, Budget(Gate(slots=1, queue=0), services.settings.time_budget))
    return await run_in_threadpool(lambda: _open(body, services, services.budget()))


def _is_a_click(body: OpeningRequest) -> bool:
    """Whether it takes only milliseconds: one layer on a few points, with no records and no database."""
    settings, rows = body.settings, body.dataset.inputs if body.dataset else ()
    is_stored = body.keep or body.test_dataset_id or settings.test_dataset_id
    may_be_more = body.test_dataset or body.steps or body.recipe or body.adapt or settings.hidden
    if is_stored or may_be_more or not 0 < len(rows) <= CLICK_CELLS:
        return False
    return sum(map(len, rows)) + len(rows) * len(settings.features or ()) <= CLICK_CELLS


def _open(body: OpeningRequest, services: Services, budget: Budget) -> Response:
    with budget:
        dataset = _dataset(body, services, budget)
        run = _new_run(body, dataset, services, budget)
        content = opened(run, body.start, body.steps, body.max_rows, body.known_formulas)
        if body.keep:
            dataset_id = body.dataset_id
            if dataset_id is None:
                dataset_id, content["delete_key"] = services.store.datasets.create(dataset, draft=True)
            kept = store_run(services, dataset_id, run, draft=True)
            content["run"] |= {"id": kept["id"], "dataset_id": dataset_id, "settings": kept["settings"]}
        return reply(content)


def opened(
    run: HostedRun, start: int, count: int, max_rows: int | None = None, known_formulas: str | None = None
) -> OpenedRun:
    opening = run.opening(start, count, max_rows=max_rows)
    unstored: RunAtStart = {
        **describe_run("", "", run, state=opening["frame"]["state"]),
        "id": None,
        "dataset_id": None,
        "adapted": list(run.adapted),
        "closest_recipe": run.closest_recipe(),
        "formulas": run.formulas(known_formulas),
    }
    return {"run": unstored, **opening, "delete_key": None}


def _new_run(body: OpeningRequest, dataset: Dataset, services: Services, budget: Budget) -> HostedRun:
    test_id = body.test_dataset_id or body.settings.test_dataset_id
    if test_id and body.test_dataset:
        raise refusal("test_dataset", "two_test_sets.request")
    test_set = dataset_of(body.test_dataset, services.limits, budget) if body.test_dataset else None
    settings = body.settings.model_copy(update={"test_dataset_id": test_id} if test_id else {})
    return new_run(services, budget, dataset, settings, body, test_set)


def _dataset(body: OpeningRequest, services: Services, budget: Budget) -> Dataset:
    if body.dataset is not None and body.dataset_id is None:
        return dataset_of(body.dataset, services.limits, budget)
    if body.dataset is None and body.dataset_id is not None:
        return services.dataset(services.store.datasets.find(body.dataset_id), budget)
    raise refusal("dataset", "one_dataset")

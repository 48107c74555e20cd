"""The routes that read a run, at any step, without moving it."""

from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import Field
from typing_extensions import TypedDict

from app.api.runner import open_run
from app.api.schemas import (
    MAX_STEP,
    AtStep,
    AtStepThinned,
    RowsQuery,
    StepNumber,
    StepQuery,
    Text,
    example,
)
from app.api.services import ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.schemas import (
    MAX_ENTRIES,
    Flag,
    Frame,
    History,
    Hyperplanes,
    Matrix,
    Number,
    Outlook,
    Responses,
    Separability,
    StepRecord,
    StrictModel,
    Using,
    Weights,
)

router = router_for("Reading a run")

MAX_RECORDS = 10_000
MAX_FRAMES = 1000
OUTLOOK_SECONDS = 0.3


class LayerQuery(StepQuery):
    layer: int | None = Field(None, ge=0, le=MAX_STEP)
    """List the weights of this layer alone, counted from 0. Every other layer comes as a `summary`."""
    unit: int = Field(0, ge=0, le=MAX_STEP)
    """Begin at this unit of that layer."""


AtLayer = Annotated[LayerQuery, Query()]


class StepsQuery(LayerQuery, RowsQuery):
    start: int = Field(1, ge=0, le=MAX_STEP)
    """The first record. Record n leads from state n − 1 to state n."""
    count: int = Field(100, ge=1, le=MAX_RECORDS)
    stride: int = Field(1, ge=1, le=MAX_STEP)
    detail: bool = False
    """Add the state, the misclassified rows and the confusion matrix after each step."""


class HistoryQuery(StepQuery):
    by: Literal["epoch", "step"] = "epoch"
    max_entries: int = Field(MAX_ENTRIES, ge=2, le=MAX_ENTRIES)


class OutlookQuery(StepQuery):
    until: Literal["stop", "update"] = "stop"


class Inputs(StrictModel):
    model_config = example(inputs=[[1, 1], [0.2, 0.4]])

    inputs: (
        Matrix | Annotated[list[Annotated[list[Number | Text], Field(fail_fast=True)]], Field(fail_fast=True)]
    )
    """Raw inputs, with words where the table had them. The run applies its features and standardising."""
    step: StepNumber | None = None
    using: Using = "current"
    """The run's own weights, those in its pocket, or their average."""
    hidden: Flag = True
    """False leaves the hidden layers' activations and outputs out of a network's reply."""


class Steps(TypedDict):
    """`complete` is false if time or the size of a reply cut the list short: go on after its last record."""

    steps: list[StepRecord]
    complete: bool


class FramesQuery(RowsQuery):
    start: int = Field(0, ge=0, le=MAX_STEP)
    count: int = Field(100, ge=1, le=MAX_FRAMES)
    stride: int = Field(1, ge=1, le=MAX_STEP)
    digits: int | None = Field(None, ge=1, le=15)
    """Round the weights of the hidden layers after the first to this many significant digits."""


class Frames(TypedDict):
    """`complete` is false if time or the size of a reply cut the list short: go on after its last frame."""

    frames: list[Frame]
    complete: bool


@router.get("/runs/{run_id}/steps", response_model=Steps)
def read_steps(run_id: str, query: Annotated[StepsQuery, Query()], services: ServicesDep) -> Response:
    """Step records, also from beyond the run's position. With `step`, none later than that."""
    start, last = max(1, query.start), MAX_STEP if query.step is None else query.step
    count = len(range(start, last + 1, query.stride)[: query.count])

    def read() -> Steps:
        run = runner.run(start - 1, query.stride - 1).only(query.layer, query.unit)
        steps = run.steps(start, count, query.stride, detail=query.detail, max_rows=query.max_rows)
        return {"steps": steps, "complete": run.complete}

    with open_run(services, run_id) as runner:
        return runner.remembered(query, read)


@router.get("/runs/{run_id}/frame", response_model=Frame)
def read_frame(run_id: str, query: AtStepThinned, services: ServicesDep) -> Response:
    """The state with its misclassified rows and its confusion matrix."""
    with open_run(services, run_id) as runner:
        return reply(runner.run(query.step).frame(max_rows=query.max_rows))


@router.get("/runs/{run_id}/frames", response_model=Frames)
def read_frames(run_id: str, query: Annotated[FramesQuery, Query()], services: ServicesDep) -> Response:
    """The frames of evenly spaced steps up to the run's stop.

    Hidden layers list no hyperplanes here, and only the first lists its discriminants.
    """
    with open_run(services, run_id) as runner:
        run = runner.run(query.start, query.stride).rounding(query.digits)
        frames = run.frames(query.start, query.count, query.stride, max_rows=query.max_rows)
        return reply({"frames": frames, "complete": run.complete})


@router.get("/runs/{run_id}/outlook", response_model=Outlook)
def read_outlook(run_id: str, query: Annotated[OutlookQuery, Query()], services: ServicesDep) -> Response:
    """A brief look ahead from `step`, to the run's stop or its next update. Asking again looks further."""
    with open_run(services, run_id) as runner:
        if query.until == "update":
            return reply(runner.run(query.step).outlook("update"))
        runner.budget.shorten(OUTLOOK_SECONDS)
        return reply(runner.run().outlook())


@router.get("/runs/{run_id}/weights", response_model=Weights)
def read_weights(run_id: str, query: AtLayer, services: ServicesDep) -> Response:
    """As trained, so on standardised features if the run standardises."""
    with open_run(services, run_id) as runner:
        return reply(runner.run(query.step).only(query.layer, query.unit).weights())


@router.get("/runs/{run_id}/hyperplanes", response_model=Hyperplanes)
def read_hyperplanes(run_id: str, query: AtLayer, services: ServicesDep) -> Response:
    """Each unit's boundary in the units of the data, or null where w = 0."""
    with open_run(services, run_id) as runner:
        return reply(runner.run(query.step).only(query.layer, query.unit).hyperplanes())


@router.get("/runs/{run_id}/history", response_model=History)
def read_history(run_id: str, query: Annotated[HistoryQuery, Query()], services: ServicesDep) -> Response:
    """The curves from the start, thinned on a long run."""
    with open_run(services, run_id) as runner:
        return runner.remembered(query, lambda: runner.run(query.step).history(query.by, query.max_entries))


@router.get("/runs/{run_id}/separability", response_model=Separability)
def read_separability(run_id: str, query: AtStep, services: ServicesDep) -> Response:
    """Whether a hyperplane separates the training rows, with a checked proof.

    With hidden layers it is about the last hidden layer's outputs at `step`.
    """
    with open_run(services, run_id) as runner:
        problem = runner.problem
        runner.budget.claim(len(problem.x) * problem.weight_count)
        return reply({"units": runner.run(query.step if problem.hidden else None).verdicts()})


@router.post("/runs/{run_id}/predict", response_model=Responses)
def predict_targets(run_id: str, body: Inputs, services: ServicesDep) -> Response:
    """What the run makes of new inputs."""
    with open_run(services, run_id) as runner:
        inputs = runner.run().checked_inputs(body.inputs, body.hidden, services.limits)
        run = runner.run(body.step)
        runner.budget.claim(len(inputs) * run.problem.weight_count)
        return reply(run.respond(inputs, body.using, hidden=body.hidden))

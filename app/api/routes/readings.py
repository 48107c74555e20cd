"""The routes that read a run, at any step, without moving it."""

from typing import Annotated, Any, Literal, NotRequired

from fastapi import Query, Response
from pydantic import Field
from typing_extensions import TypedDict

from app.api.runner import Runner, open_run
from app.api.schemas import (
    MAX_STEP,
    AtStep,
    AtStepThinned,
    Flag,
    StepNumber,
    StepQuery,
    StepRowsQuery,
    Text,
    check_reply_size,
    example,
)
from app.api.services import ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.geometry import Hyperplane, tidy
from perceptron_playground.learning.layers import MAX_PASS_WORK
from perceptron_playground.learning.settings import Matrix, Number, StrictModel
from perceptron_playground.learning.state import State, Status
from perceptron_playground.learning.trainer import ENDLESS
from perceptron_playground.predictions import Responses, Using
from perceptron_playground.reports.history import MAX_ENTRIES, History
from perceptron_playground.reports.records import Detail, Frame, StepRecord, affordable_records
from perceptron_playground.reports.report import report_layer

router = router_for("Reading a run")

MAX_RECORDS = 10_000
OUTLOOK_SECONDS = 0.3


class StepsQuery(StepRowsQuery):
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


class LayerWeights(TypedDict):
    weights: list[list[float]]
    bias: list[float]


class Weights(LayerWeights):
    """The output layer's. Only a network has `hidden`."""

    step: int
    hidden: NotRequired[list[LayerWeights]]


class LayerHyperplanes(TypedDict):
    hyperplanes: list[Hyperplane | None]


class Hyperplanes(LayerHyperplanes):
    """The output layer's. Only a network has `hidden`, and a layer's then lie among the outputs before it."""

    step: int
    hidden: NotRequired[list[LayerHyperplanes]]


class Outlook(TypedDict):
    """`complete` is false if the look ahead ended before what was asked for."""

    step: int
    epoch: int
    updates: int
    status: Status
    complete: bool


def _steps(runner: Runner, query: StepsQuery) -> Steps:
    problem, start = runner.problem, max(1, query.start)
    last = problem.last_step if query.step is None else min(query.step, problem.last_step)
    wanted = range(start, last + 1, query.stride)[: query.count]
    detail = Detail.thinned(problem, query.max_rows) if query.detail else None
    count = min(len(wanted), affordable_records(problem, detail))
    run = runner.run(start - 1)
    steps = run.steps(start, count, query.stride, detail=detail or False)
    has_stopped = len(steps) < count or (bool(steps) and steps[-1]["status"] != "running")
    return {"steps": steps, "complete": run.complete and (has_stopped or count == len(wanted))}


def _history(runner: Runner, query: HistoryQuery) -> History:
    return runner.run(query.step).history(query.by, query.max_entries)


def _by_layer(state: State, layers: list[dict[str, Any]]) -> Response:
    *hidden, output = layers
    return reply({"step": state.step, **output} | ({"hidden": hidden} if hidden else {}))


@router.get("/runs/{run_id}/steps", response_model=Steps)
def read_steps(run_id: str, query: Annotated[StepsQuery, Query()], services: ServicesDep) -> Response:
    """Step records, also from beyond the run's position. With `step`, none later than that."""
    with open_run(services, run_id) as runner:
        return runner.remembered(query, _steps)


@router.get("/runs/{run_id}/frame", response_model=Frame)
def read_frame(run_id: str, query: AtStepThinned, services: ServicesDep) -> Response:
    """The state with its misclassified rows and its confusion matrix."""
    with open_run(services, run_id) as runner:
        return reply(Detail.thinned(runner.problem, query.max_rows).frame(runner.at(query.step).state))


@router.get("/runs/{run_id}/outlook", response_model=Outlook)
def read_outlook(run_id: str, query: Annotated[OutlookQuery, Query()], services: ServicesDep) -> Response:
    """A brief look ahead from `step`, to the run's stop or its next update. Asking again looks further."""
    with open_run(services, run_id) as runner:
        if query.until == "update":
            trainer = runner.at(query.step)
            complete = trainer.advance_by(1, "update")
        else:
            runner.budget.shorten(OUTLOOK_SECONDS)
            trainer = runner.trainer()
            if not (complete := trainer.seek(ENDLESS)):
                runner.bookmark(trainer.state)
        state = trainer.state
        counts = {"step": state.step, "epoch": state.epoch, "updates": state.updates}
        return reply({**counts, "status": state.status, "complete": complete})


@router.get("/runs/{run_id}/weights", response_model=Weights)
def read_weights(run_id: str, query: AtStep, services: ServicesDep) -> Response:
    """As trained, so on standardised features if the run standardises."""
    with open_run(services, run_id) as runner:
        state = runner.at(query.step).state
        layers = [tidy(runner.problem, w, state.rate) for w in state.layers]
        return _by_layer(state, [{"weights": w[:, :-1].tolist(), "bias": w[:, -1].tolist()} for w in layers])


@router.get("/runs/{run_id}/hyperplanes", response_model=Hyperplanes)
def read_hyperplanes(run_id: str, query: AtStep, services: ServicesDep) -> Response:
    """Each unit's boundary in the units of the data, or null where w = 0."""
    with open_run(services, run_id) as runner:
        state = runner.at(query.step).state
        layers = [report_layer(runner.problem, w, state.rate, n) for n, w in enumerate(state.layers)]
        return _by_layer(state, [{"hyperplanes": layer["hyperplanes"]} for layer in layers])


@router.get("/runs/{run_id}/history", response_model=History)
def read_history(run_id: str, query: Annotated[HistoryQuery, Query()], services: ServicesDep) -> Response:
    """The curves from the start, thinned on a long run."""
    with open_run(services, run_id) as runner:
        return runner.remembered(query, _history)


@router.post("/runs/{run_id}/predict", response_model=Responses)
def predict_targets(run_id: str, body: Inputs, services: ServicesDep) -> Response:
    """What the run makes of new inputs."""
    with open_run(services, run_id) as runner:
        problem, inputs = runner.problem, runner.problem.dataset.as_inputs(body.inputs, services.limits)
        services.limits.check_shape("inputs", len(inputs), max(problem.width, problem.units))
        check_reply_size("inputs", len(inputs), 1 + 2 * (problem.units + body.hidden * sum(problem.hidden)))
        if len(inputs) > (most := MAX_PASS_WORK // problem.pattern_work):
            message = f"This network is too large for so many rows at once. Give at most {most:,}."
            raise InvalidInputError("inputs", message, "too_many_rows", limit=most)
        run = runner.run(body.step)
        runner.budget.claim(len(inputs) * problem.weight_count)
        return reply(run.respond(inputs, body.using, hidden=body.hidden))

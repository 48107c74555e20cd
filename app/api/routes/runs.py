"""Creating, reading, extending and deleting runs."""

from dataclasses import replace

from fastapi import Response

from app.api.creation import new_problem, store_run
from app.api.runner import open_run
from app.api.schemas import AtStep, Flag, Run, Text, example
from app.api.services import ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.models import ModelEntry, model_entries
from perceptron_playground.learning.recipes import RECIPES, Recipe
from perceptron_playground.learning.settings import Epochs, RunSettings, StrictModel
from perceptron_playground.learning.state import State

router = router_for("Runs")


class NewRun(RunSettings):
    model_config = example(dataset_id="paste the id of a dataset", model="perceptron", learning_rate=0.1)

    dataset_id: Text
    draft: Flag = False
    """A draft may be pruned once it has gone unused for a while."""
    start_in_data_units: Flag = False
    """Read the starting weights as acting on features that are not standardised."""


class Extension(StrictModel):
    model_config = example(max_epochs=2000)

    max_epochs: Epochs


@router.get("/ready", include_in_schema=False)
def await_engine() -> Response:
    """Answers once the engine is compiled."""
    return reply({"status": "ok"})


@router.get("/recipes", response_model=list[Recipe])
async def list_recipes() -> Response:
    """The rules of the lectures. Post a recipe's `settings` with a `dataset_id` to use it."""
    return reply(RECIPES)


@router.get("/models", response_model=list[ModelEntry])
async def list_models() -> Response:
    """The values of `model`, each with its output function and the settings that it takes."""
    return reply(model_entries(list(RunSettings.model_fields)))


@router.post("/runs", status_code=201, response_model=Run)
def start_run(body: NewRun, services: ServicesDep) -> Response:
    """Create a run at step 0."""
    with services.budget() as budget:
        dataset = services.dataset(services.store.datasets.find(body.dataset_id), budget)
        problem = new_problem(services, budget, dataset, body, body.start_in_data_units)
        return reply(store_run(services, body.dataset_id, State.first(problem), body.draft), 201)


@router.get("/runs/{run_id}", response_model=Run)
def read_run(run_id: str, query: AtStep, services: ServicesDep) -> Response:
    """The run where it stands, or at `step`."""
    with open_run(services, run_id) as runner:
        return reply(runner.describe(runner.at(query.step).state))


@router.patch("/runs/{run_id}", response_model=Run)
def extend_run(run_id: str, body: Extension, services: ServicesDep) -> Response:
    """Raise the epoch limit, so that the run can go on."""
    with open_run(services, run_id) as runner:
        while True:
            stored, settings = runner.stored, runner.problem.settings
            if body.max_epochs < settings.max_epochs:
                raise InvalidInputError(
                    "max_epochs",
                    f"The limit can only be raised. Give at least {settings.max_epochs}.",
                    "limit_lowered",
                    limit=settings.max_epochs,
                )
            raised = settings.model_copy(update={"max_epochs": body.max_epochs}).model_dump_json()
            if runner.replace(replace(stored.snapshot, settings=raised)):
                break
        state = State(services.problem(stored.dataset, raised, runner.budget), runner.position.vector)
        return reply(runner.describe(state))


@router.delete("/runs/{run_id}", status_code=204)
def delete_run(run_id: str, services: ServicesDep) -> None:
    """Its dataset and its shares stay."""
    services.store.runs.delete(run_id)

"""Creating, generating, reading and deleting datasets."""

from typing import Annotated

from fastapi import Response
from pydantic import Field, Strict
from typing_extensions import TypedDict

from app.api.schemas import (
    Content,
    CreatedDataset,
    DeleteKey,
    Flag,
    LabelIn,
    Labels,
    Text,
    Thinned,
    content_and_inputs,
    describe_dataset,
    example,
)
from app.api.services import Services, ServicesDep
from app.api.transport import TABLE, reply, reply_with_table, router_for
from perceptron_playground.data.presets import PRESETS, generate, select_inputs
from perceptron_playground.dataset import Dataset, Task, make_dataset, select_classes
from perceptron_playground.learning.settings import Matrix, Number, Seed, StrictModel

router = router_for("Datasets")


class NewDataset(StrictModel):
    model_config = example(name="AND", inputs=[[0, 0], [0, 1], [1, 0], [1, 1]], targets=[0, 0, 0, 1])

    inputs: Matrix
    targets: Labels
    task: Task = "classification"
    classes: Labels | None = None
    """The distinct targets, sorted, by default. Of two, the second is the positive one."""
    input_names: Annotated[list[Text], Field(fail_fast=True)] | None = None
    target_name: Text | None = None
    name: Text | None = None
    draft: Flag = False
    """A draft may be pruned once it has gone unused for a while."""


class Generation(StrictModel):
    model_config = example(preset="blobs", rows=20, seed=0)

    preset: Text
    rows: Annotated[int, Strict(), Field(ge=2)] | None = None
    noise: Annotated[Number, Field(ge=0, le=1000)] | None = None
    seed: Seed = 0
    input_columns: (
        Annotated[list[Annotated[int, Strict()] | Text], Field(min_length=1, fail_fast=True)] | None
    ) = None
    """The inputs to keep, each by its name or its number from 1."""
    classes: Labels | None = None
    """Keep only these classes, in this order."""
    positive: LabelIn | None = None
    """Set this class against the rest."""
    draft: Flag = False


class PresetEntry(TypedDict):
    """`rows` and `noise` are the defaults, or null where the preset has fixed rows."""

    id: str
    name: str
    group: str
    description: str
    task: Task
    rows: int | None
    noise: float | None
    credit: str | None


class StoredDataset(Content):
    id: str


def preset_entries() -> list[dict[str, object]]:
    return [
        {name: getattr(preset, name) for name in PresetEntry.__annotations__} for preset in PRESETS.values()
    ]


def store_dataset(services: Services, dataset: Dataset, draft: bool) -> CreatedDataset:
    dataset_id, key = services.store.datasets.create(dataset, draft)
    return {"id": dataset_id, **describe_dataset(dataset), "delete_key": key}


@router.post("/datasets", status_code=201, response_model=CreatedDataset)
def create_dataset(body: NewDataset, services: ServicesDep) -> Response:
    """Store points. A dataset never changes: to edit one, create another."""
    with services.budget() as budget:
        budget.claim(len(body.inputs) * len(body.inputs[0]) if len(body.inputs) else 0)
        dataset = make_dataset(
            body.inputs,
            body.targets,
            task=body.task,
            classes=body.classes,
            input_names=body.input_names,
            name=body.name or "Untitled",
            target_name=body.target_name or "target",
            limits=services.limits,
        )
        return reply(store_dataset(services, dataset, body.draft), 201)


@router.get("/presets", response_model=list[PresetEntry])
async def list_presets() -> Response:
    """The datasets that can be generated."""
    return reply(preset_entries())


@router.post("/datasets/generate", status_code=201, response_model=CreatedDataset)
def generate_dataset(body: Generation, services: ServicesDep) -> Response:
    """Store a preset. The same seed gives the same rows."""
    with services.budget() as budget:
        budget.claim(2 * (body.rows or 0))
        dataset = generate(
            body.preset, rows=body.rows, noise=body.noise, seed=body.seed, limits=services.limits
        )
        if body.input_columns:
            dataset = select_inputs(dataset, body.input_columns)
        dataset = select_classes(dataset, body.classes, body.positive)
        return reply(store_dataset(services, dataset, body.draft), 201)


@router.get("/datasets/{dataset_id}", response_model=StoredDataset)
def read_dataset(dataset_id: str, query: Thinned, services: ServicesDep) -> Response:
    """The summary and the rows."""
    with services.budget() as budget:
        dataset = services.dataset(services.store.datasets.find(dataset_id), budget)
        content, inputs = content_and_inputs(dataset, query.max_rows, TABLE)
        return reply_with_table({"id": dataset_id, **content}, inputs)


@router.delete("/datasets/{dataset_id}", status_code=204)
def delete_dataset(dataset_id: str, services: ServicesDep, key: DeleteKey = None) -> None:
    """Its runs go with it. Shares made from it stay."""
    services.store.datasets.delete(dataset_id, key)

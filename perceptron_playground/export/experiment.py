"""The whole experiment as JSON: its format, and writing it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, Strict, model_validator
from pydantic_core import to_json

from perceptron_playground.compiled import layout
from perceptron_playground.dataset import Task
from perceptron_playground.learning.geometry import tidy
from perceptron_playground.learning.settings import Matrix, Number, RunSettings, StrictModel, Vector
from perceptron_playground.learning.state import State, Status

# Raise it when a file gains or changes a field, and go on reading the older versions.
FORMAT_VERSION = 1
_CELLS_PER_PIECE = 50_000

_Count = Annotated[int, Strict(), Field(ge=0, le=2**53)]
_Text = Annotated[str, Field(max_length=10_000)]
_Texts = Annotated[list[_Text], Field(fail_fast=True)]
_Label = Annotated[int, Strict(), Field(ge=-(2**63), le=2**63)] | Number | _Text
_Labels = Annotated[list[_Label], Field(fail_fast=True)]


class SavedDataset(StrictModel):
    name: _Text = "Untitled"
    task: Task = "classification"
    input_names: _Texts | None = None
    target_name: _Text = "target"
    classes: _Labels | None = None
    notes: Annotated[_Texts, Field(max_length=100)] = Field(default_factory=list)
    targets: _Labels
    inputs: Matrix


class Progress(StrictModel):
    """The rest of what a run carries from step to step. Its matrices are [unit][weight], the bias last."""

    status: Status
    updates: _Count
    updates_before_epoch: _Count
    weighted_updates: Vector
    learning_rate: Annotated[Number, Field(ge=0)]
    exact_weights: Matrix
    """With the rounding residues that `weights` and `bias` show as 0."""
    kept_weights: Matrix = Field(default_factory=list)
    """The pocket, or under `weight_change` the weights at the start of the epoch."""
    pocket_mistakes: _Count = 0
    pocket_step: _Count = 0


class Experiment(StrictModel):
    """A file from `export?format=json`."""

    format: Literal["perceptron-playground"]
    format_version: Annotated[int, Strict(), Field(ge=1)]
    engine_version: Annotated[_Count, Field(ge=1)]
    settings: RunSettings
    step: _Count
    weights: Matrix
    bias: Vector
    progress: Progress
    dataset: SavedDataset
    view: dict[str, Any] | None = None
    """The page's display. The server passes over it."""

    @model_validator(mode="before")
    @classmethod
    def _is_readable(cls, content: Any) -> Any:
        """Asked first, since a list of unknown and missing fields would hide the real cause."""
        if isinstance(content, dict):
            version = content.get("format_version")
            if version is None:
                raise ValueError("this is no exported run, as it has no format_version. Export one as JSON")
            if isinstance(version, int) and version > FORMAT_VERSION:
                raise ValueError(
                    f"the file's format_version is newer than {FORMAT_VERSION}, the last that this server "
                    "reads. Upgrade Perceptron Playground to open it"
                )
        return content


def experiment_json(state: State, engine_version: int) -> Iterator[bytes]:
    """The file in pieces, with the data last, so that its top can be read by eye."""
    problem, dataset = state.problem, state.problem.dataset
    shown = tidy(problem, state.w, state.rate)
    head = {
        "format": "perceptron-playground",
        "format_version": FORMAT_VERSION,
        "engine_version": engine_version,
        "settings": problem.settings,
        "step": state.step,
        "weights": shown[:, :-1].tolist(),
        "bias": shown[:, -1].tolist(),
        "progress": _progress(state),
    }
    description = {
        "name": dataset.name,
        "task": dataset.task,
        "input_names": dataset.input_names,
        "target_name": dataset.target_name,
        "classes": dataset.classes,
        "notes": dataset.notes,
        "targets": dataset.labels(),
    }
    yield b"{\n" + _members(head, b"  ") + b'  "dataset": {\n' + _members(description, b"    ")
    count = max(1, _CELLS_PER_PIECE // len(dataset.input_names))
    for start in range(0, dataset.rows, count):
        rows = to_json(dataset.inputs[start : start + count].tolist())[1:-1]
        yield (b"," if start else b'    "inputs": [') + rows
    yield b"]\n  }\n}\n"


def _members(members: dict[str, Any], indent: bytes) -> bytes:
    return b"".join(
        b'%s"%s": %s,\n' % (indent, key.encode(), to_json(value)) for key, value in members.items()
    )


def _progress(state: State) -> Progress:
    counters = state.memory.counters
    return Progress.model_construct(
        status=state.status,
        updates=state.updates,
        updates_before_epoch=int(counters[layout.UPDATES_BEFORE_EPOCH]),
        weighted_updates=state.memory.weighted_updates.tolist(),
        learning_rate=state.rate,
        exact_weights=state.w.tolist(),
        kept_weights=state.memory.kept.tolist(),
        pocket_mistakes=int(counters[layout.POCKET_MISTAKES]),
        pocket_step=int(counters[layout.POCKET_STEP]),
    )

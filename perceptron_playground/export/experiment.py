"""The whole experiment as JSON: its format, and writing it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, Strict, model_validator

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.coding import ColumnCoding
from perceptron_playground.common.dataset import Dataset, Task
from perceptron_playground.common.json_pieces import json_pieces
from perceptron_playground.common.limits import LONGEST_EXPORTED_TEXT
from perceptron_playground.learning.geometry import tidy
from perceptron_playground.learning.layers import split
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import Layer, Matrix, Number, RunSettings, StrictModel, Vector
from perceptron_playground.learning.state import State, Status

# Raise it when a file gains or changes a field, and go on reading the older versions.
# Version 2 adds hidden layers, momentum, the average, a test set and the coding of words.
FORMAT_VERSION = 2

_Count = Annotated[int, Strict(), Field(ge=0, le=2**53)]
_Text = Annotated[str, Field(max_length=LONGEST_EXPORTED_TEXT)]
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
    coding: list[ColumnCoding] = Field(default_factory=list)
    targets: _Labels
    inputs: Matrix


class Progress(StrictModel):
    """What else a run carries from step to step. Its matrices have a row for each unit, the bias last.

    What an optimiser keeps is a further matrix under its own name, as `velocity` is.
    """

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Matrix]

    status: Status
    updates: _Count
    updates_before_epoch: _Count
    weighted_updates: Vector
    learning_rate: Annotated[Number, Field(ge=0)]
    exact_weights: Matrix
    """The output layer, with the rounding residues that `weights` and `bias` show as 0."""
    kept_weights: Matrix = Field(default_factory=list)
    """The pocket, or under `weight_change` all layers' weights at the start of the epoch."""
    pocket_mistakes: _Count = 0
    pocket_step: _Count = 0
    velocity: Matrix = Field(default_factory=list)
    """With momentum: the last step of all layers' weights."""
    weight_sum: list[list[Number | None]] = Field(default_factory=list)
    """With `average`: the sum of the weights after each of the first `summed_steps` steps."""
    summed_steps: _Count = 0


class Experiment(StrictModel):
    """A file from `export?format=json`."""

    format: Literal["perceptron-playground"]
    format_version: Annotated[int, Strict(), Field(ge=1)]
    engine_version: Annotated[_Count, Field(ge=1)]
    settings: RunSettings
    step: _Count
    weights: Matrix
    bias: Vector
    hidden: Annotated[list[Layer], Field(fail_fast=True)] = Field(default_factory=list)
    progress: Progress
    dataset: SavedDataset
    test_dataset: SavedDataset | None = None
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
    problem = state.problem
    shown = tidy(problem, state.w, state.rate)
    head = {
        "format": "perceptron-playground",
        "format_version": FORMAT_VERSION,
        "engine_version": engine_version,
        # The file holds the test set itself. Its id would give every reader the right to use it.
        "settings": problem.settings.model_copy(update={"test_dataset_id": None}),
        "step": state.step,
        "weights": shown[:, :-1],
        "bias": shown[:, -1],
        "hidden": [{"weights": w[:, :-1], "bias": w[:, -1]} for w in state.layers[:-1]],
        "progress": _progress(state),
    }
    yield b"{"
    yield from _members(head, b"  ")
    yield b",\n"
    if problem.test_set:
        yield from _dataset(b"test_dataset", problem.test_set)
        yield b",\n"
    yield from _dataset(b"dataset", problem.dataset)
    yield b"\n}\n"


def _dataset(key: bytes, dataset: Dataset) -> Iterator[bytes]:
    description = {
        "name": dataset.name,
        "task": dataset.task,
        "input_names": dataset.input_names,
        "target_name": dataset.target_name,
        "classes": dataset.classes,
        "notes": dataset.notes,
        **({"coding": dataset.coding} if dataset.coding else {}),
        "targets": dataset.labels(),
        "inputs": dataset.inputs,
    }
    yield b'  "%s": {' % key
    yield from _members(description, b"    ")
    yield b"\n  }"


def _members(members: dict[str, Any], indent: bytes) -> Iterator[bytes]:
    for n, (key, value) in enumerate(members.items()):
        yield b'%s\n%s"%s": ' % (b"," if n else b"", indent, key.encode())
        yield from json_pieces(value)


def like_weights(problem: Problem) -> dict[str, str]:
    """The parts of a state that are shaped like the weights, by their names in a file."""
    same_names = ("velocity", *problem.optimizer.memory, "weight_sum")
    return {"kept_weights": "kept", **{name: name for name in same_names}}


def unit_rows(state: State, part: str) -> list[Floats]:
    """Views of a part that is shaped like the weights, a row for each unit of each layer."""
    flat = state.part(part)
    return [row for layer in split(flat, state.problem.shapes) for row in layer] if len(flat) else []


def _progress(state: State) -> dict[str, Any]:
    """The fields of `Progress`. Its matrices stay arrays, since they may be too large to list at once."""
    return {
        "status": state.status,
        "updates": state.updates,
        "updates_before_epoch": state.updates_before_epoch,
        "weighted_updates": state.part("weighted_updates"),
        "learning_rate": state.rate,
        "exact_weights": state.w,
        "pocket_mistakes": state.pocket_mistakes,
        "pocket_step": state.pocket_step,
        "summed_steps": int(state.part("summed_steps").sum()),
        **{name: unit_rows(state, part) for name, part in like_weights(state.problem).items()},
    }

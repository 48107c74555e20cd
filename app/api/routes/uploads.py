"""Making a dataset from a file, and previewing how the file would be read."""

from dataclasses import fields
from functools import partial
from pathlib import PureWindowsPath
from typing import Annotated, Any

from fastapi import File, Response, UploadFile
from pydantic import ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from app.api.budget import Budget
from app.api.routes.datasets import store_dataset
from app.api.schemas import CreatedDataset, Text
from app.api.services import Services, ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.data.tables import (
    DecimalMark,
    Kind,
    Reading,
    Separator,
    TableOptions,
    is_workbook,
    read_table,
)
from perceptron_playground.dataset import Dataset, Label, Task
from perceptron_playground.learning.settings import StrictModel

router = router_for("Datasets")

_LONGEST_CELL = 200


def _start_blank(schema: dict[str, Any]) -> None:
    """Without an example, /docs fills every field with a placeholder that would be sent."""
    for name, field in schema["properties"].items():
        if name not in ("file", "draft"):
            field["examples"] = [[] if field.get("type") == "array" else ""]


class TableForm(StrictModel):
    """Every field but `file` may be left out or blank, and is then guessed."""

    model_config = ConfigDict(json_schema_extra=_start_blank)

    file: UploadFile
    """Delimited text or a workbook."""
    target_column: Text | None = None
    """A column's number from 1, or its name."""
    input_columns: list[Text] = Field([], fail_fast=True)
    """Each a number, a name, or a range such as 2-10."""
    task: Task | None = None
    classes: list[Text] = Field([], fail_fast=True)
    """Keep only these classes, in this order."""
    positive: Text | None = None
    """Set this class against the rest."""
    name: Text | None = None
    separator: Separator | None = None
    """`space` is any run of spaces and tabs."""
    decimal: DecimalMark | None = None
    header: bool | None = None
    skip_rows: int | None = Field(None, ge=0, le=1_000_000)
    """Lines above the header, or above the data if there is no header."""
    encoding: Text | None = None
    sheet: Text | None = None
    draft: bool = False
    """A draft may be pruned once it has gone unused for a while."""

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, form: dict[str, Any]) -> dict[str, Any]:
        return {
            name: [item for item in value if item != ""] if isinstance(value, list) else value
            for name, value in form.items()
            if value != "" or name not in cls.model_fields
        }

    def options(self) -> TableOptions:
        given = {field.name: getattr(self, field.name) for field in fields(TableOptions)}
        # A Windows path takes either kind of slash.
        stem = PureWindowsPath(self.file.filename or "").stem[:_LONGEST_CELL]
        return TableOptions(**{**given, "name": self.name or stem or "Untitled"})


class Guesses(TypedDict):
    """What is in use, guessed or given. Null where it does not apply or could not be decided."""

    separator: Separator | None
    decimal: DecimalMark
    header: bool
    skip_rows: int
    encoding: str | None
    sheet: str | None
    sheets: list[str]
    target_column: int | None
    input_columns: list[int]
    task: Task | None


class ColumnEntry(TypedDict):
    """`left_out` says why the column is neither an input nor the target."""

    number: int
    name: str
    kind: Kind
    left_out: str | None


class ClassCount(TypedDict):
    label: Label
    count: int


class TableProblem(TypedDict):
    field: str
    message: str


class Preview(TypedDict):
    """`problem` is what the upload would be refused with. While there is one, `rows_used` is null."""

    name: str
    guesses: Guesses
    columns: list[ColumnEntry]
    first_rows: list[list[str]]
    rows: int
    rows_used: int | None
    all_classes: list[ClassCount]
    classes: list[Label]
    notes: list[str]
    problem: TableProblem | None


@router.post("/datasets/upload", status_code=201, response_model=CreatedDataset)
def upload_dataset(form: Annotated[TableForm, File()], services: ServicesDep) -> Response:
    """Store a table. To try it, save these lines as `and.csv`, choose that file and leave the rest blank.

    ```
    x1,x2,label
    0,0,no
    0,1,no
    1,0,no
    1,1,yes
    ```
    """
    with services.budget() as budget:
        dataset = _read(form, services, budget).dataset()
        return reply(store_dataset(services, dataset, form.draft), 201)


@router.post("/datasets/preview", response_model=Preview)
def preview_dataset(form: Annotated[TableForm, File()], services: ServicesDep) -> Response:
    """Show how a table would be read, and store nothing. This file asks for `decimal`:

    ```
    mass;label
    1,250;pear
    2,500;plum
    ```
    """
    with services.budget() as budget:
        return reply(_preview(_read(form, services, budget), form.options().name))


def _read(form: TableForm, services: Services, budget: Budget) -> Reading:
    budget.claim((form.file.size or 0) // 2)  # A cell takes two bytes or more.
    data = form.file.file.read()
    if is_workbook(data):
        budget.claim()  # Its size says little, and its process is not on this thread's clock.
    checkpoint = partial(budget.insist, "file", "Reading the file")
    return read_table(data, form.options(), services.limits, checkpoint)


def _preview(reading: Reading, name: str) -> Preview:
    outcome, left_out = reading.outcome, reading.why_left_out()
    dataset = outcome if isinstance(outcome, Dataset) else None
    return {
        "name": name,
        "guesses": _guesses(reading),
        "columns": [
            {
                "number": column.number,
                "name": column.name,
                "kind": column.kind,
                "left_out": left_out.get(column),
            }
            for column in reading.columns
        ],
        "first_rows": [[cell[:_LONGEST_CELL] for cell in row] for row in reading.grid.first_rows],
        "rows": len(reading.grid.lines),
        "rows_used": dataset.rows if dataset else None,
        "all_classes": [{"label": label, "count": count} for label, count in reading.class_counts.items()],
        "classes": list(dataset.classes) if dataset else [],
        "notes": list(dataset.notes) if dataset else reading.notes,
        "problem": None
        if isinstance(outcome, Dataset)
        else {"field": outcome.field, "message": outcome.message},
    }


def _guesses(reading: Reading) -> Guesses:
    source, layout = reading.source, reading.layout
    is_text = source.sheet is None
    return {
        "separator": layout.separator if is_text else None,
        "decimal": layout.decimal,
        "header": layout.header is not None,
        "skip_rows": layout.skip_rows,
        "encoding": source.encoding if is_text else None,
        "sheet": source.sheet,
        "sheets": list(source.sheets),
        "target_column": reading.target.number if reading.target else None,
        "input_columns": [column.number for column in reading.inputs],
        "task": reading.task,
    }

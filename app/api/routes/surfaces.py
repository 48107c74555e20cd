"""The routes behind the picture of weight space."""

from typing import Annotated, Literal

import numpy as np
from fastapi import Query, Response
from pydantic import Field, Strict

from app.api.runner import open_run
from app.api.schemas import StepNumber, StepQuery, example
from app.api.services import ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.arrays import Floats
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import Number, StrictModel
from perceptron_playground.reports.surface import Path, Surface, error_surface, weight_path

router = router_for("Looking inside")

MAX_SIZE = 101
MAX_PATH_ENTRIES = 2001

Position = Annotated[int, Strict(), Field(ge=0)]


class Sweep(StrictModel):
    weight: Position | Literal["bias"]
    """A feature's position from 0, or "bias"."""
    first: Number
    last: Number

    def column(self, field: str, problem: Problem) -> int:
        if self.weight == "bias":
            return problem.width
        if self.weight >= problem.width:
            raise InvalidInputError(
                field,
                f'Name a weight by its position, from 0 to {problem.width - 1}, or as "bias".',
                "no_such_weight",
                weights=problem.width,
            )
        return self.weight

    def values(self, size: int) -> Floats:
        # Not linspace(first, last), whose last − first can overflow.
        shares = np.linspace(0, 1, size)
        with np.errstate(all="ignore"):
            return (1 - shares) * self.first + shares * self.last


class Slice(StrictModel):
    model_config = example(
        across={"weight": 0, "first": -2, "last": 2}, up={"weight": "bias", "first": -3, "last": 1}, size=5
    )

    across: Sweep
    up: Sweep
    size: Annotated[int, Strict(), Field(ge=2, le=MAX_SIZE)] = 41
    """Grid points each way, both ends included."""
    unit: Position = 0
    step: StepNumber | None = None
    """The other weights are held at their values after this step."""


class PathQuery(StepQuery):
    unit: int = Field(0, ge=0)
    max_entries: int = Field(MAX_PATH_ENTRIES, ge=2, le=MAX_PATH_ENTRIES)


def _check_unit(unit: int, problem: Problem) -> None:
    if unit >= problem.units:
        raise InvalidInputError(
            "unit",
            f"The run has {problem.units} unit(s). Count them from 0.",
            "no_such_unit",
            units=problem.units,
        )


@router.post("/runs/{run_id}/surface", response_model=Surface)
def read_surface(run_id: str, body: Slice, services: ServicesDep) -> Response:
    """The error on a grid of two weights, the others held still. The run does not change."""
    with open_run(services, run_id) as runner:
        problem = runner.problem
        _check_unit(body.unit, problem)
        columns = body.across.column("across", problem), body.up.column("up", problem)
        if columns[0] == columns[1]:
            raise InvalidInputError("up", "This weight already runs across. Choose another.", "same_weight")
        surface = error_surface(
            runner.at(body.step).state,
            body.unit,
            columns,
            body.across.values(body.size),
            body.up.values(body.size),
            lambda: runner.budget.insist("size", "The surface"),
        )
        return reply(surface)


@router.get("/runs/{run_id}/path", response_model=Path)
def read_path(run_id: str, query: Annotated[PathQuery, Query()], services: ServicesDep) -> Response:
    """An output unit's weights from the start to `step`: every step of a short run, some of a long one."""
    with open_run(services, run_id) as runner:
        _check_unit(query.unit, runner.problem)
        return reply(weight_path(runner.at(query.step), query.unit, query.max_entries))

"""The arithmetic of the step that a caller asks for."""

from typing import Annotated, Literal

from pydantic import Field

from perceptron_playground.common.errors import refusal
from perceptron_playground.explain.conventions import CONVENTIONS, Convention, ConventionId, Decimals, Letters
from perceptron_playground.explain.formulas import NetworkPart, Working
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import StrictModel
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.listing import AS_ARRAYS
from perceptron_playground.reports.records import take_step
from perceptron_playground.reports.report import report_state

Position = Annotated[int, Field(ge=0, lt=2**63)]


class Notation(StrictModel):
    convention: ConventionId = "threshold"
    leading_one: bool = False
    """With a `convention` that adds b: write the bias as w₀, the weight of a first input of 1."""
    letters: Letters | None = None
    """A book's name, such as `haykin`, or your own letters, such as `rate:α,activation:net`."""
    decimals: Decimals | None = None
    """By default, each number shows as many digits as it needs."""

    @property
    def book(self) -> Convention:
        return CONVENTIONS[self.convention].with_letters(self.letters)


class WorkingOptions(Notation):
    layer: Position | None = None
    """From 0. By default the output layer."""
    unit: Position = 0
    weight: Position | Literal["bias"] | None = None
    """Give the chain rule for the unit's weight from this input, counted from 0, or for its bias."""


def worked_step(trainer: Trainer, step: int, options: WorkingOptions) -> Working:
    """Moves the trainer. Step 0 gives the rule, and a step past the run's stop means the stop."""
    problem, part, book = trainer.problem, checked_part(trainer.problem, options), options.book
    _reach(trainer, max(0, step - 1))
    if step and trainer.state.status != "running":
        step = trainer.state.step
        _reach(trainer, max(0, step - 1))
    record = take_step(trainer, None, AS_ARRAYS) if step else report_state(trainer.state, AS_ARRAYS)
    return Working(problem, record, part, book, options.leading_one, decimals=options.decimals)


def _reach(trainer: Trainer, step: int) -> None:
    """Any other step's arithmetic would mislead. So a caller with a time budget comes near the step first."""
    while not trainer.seek(step):
        pass


def checked_part(problem: Problem, options: WorkingOptions) -> NetworkPart:
    layer = len(problem.hidden) if options.layer is None else options.layer
    _check_position("layer", layer, len(problem.shapes))
    units, columns = problem.shapes[layer]
    _check_position("unit", options.unit, units)
    if options.weight is not None and problem.is_perceptron:
        raise refusal("weight", "no_chain_rule")
    if isinstance(options.weight, int):
        _check_position("weight", options.weight, columns - 1)
    return NetworkPart(layer, options.unit, options.weight)


def _check_position(field: str, position: int, count: int) -> None:
    if position >= count:
        raise refusal(field, "no_such_part", last=count - 1)

"""What a kind of exercise provides, and what all kinds share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import refusal
from perceptron_playground.common.lazy import cached_property
from perceptron_playground.course.exercises.description import Fault, Figure, Line
from perceptron_playground.course.exercises.drawing import Draw
from perceptron_playground.course.exercises.notation import Notation, written
from perceptron_playground.course.exercises.options import Numbers, Options
from perceptron_playground.course.exercises.quantities import OpenAnswer, Quantity, Values
from perceptron_playground.course.exercises.taking import check_size
from perceptron_playground.explain.conventions import CONVENTIONS
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State
from perceptron_playground.messages import CATALOGUE, say

LARGEST = 1e7


@cache
def _schema(options: type[Options]) -> dict[str, Any]:
    return options.model_json_schema()


def fault(slip: str | None, **values: Any) -> Fault:
    """A slip with several forms has an id for each, such as `tie.below`, and is counted as one."""
    id = slip and slip.partition(".")[0]
    key = f"answer.{id or 'unknown'}"
    return {"slip": id, "feedback": str(say(key, **values)) if values else CATALOGUE[key]}


@dataclass(frozen=True)
class Grid:
    """A table before it is printed. A cell is words with formulas between backticks, a number or a blank."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str | float | Quantity]]


KindOptions = TypeVar("KindOptions", bound=Options)


class Worksheet(ABC, Generic[KindOptions]):
    """One exercise of a kind. Its words have formulas between backticks.

    `generators` has one for each version, from 1. A generator that has been released never changes.
    """

    title: ClassVar[str]
    summary: ClassVar[str]
    options_type: ClassVar[type[Options]]
    generators: ClassVar[Sequence[Callable[[Any, Draw], Numbers]]]
    takes_steps: ClassVar[bool] = False
    max_batch: ClassVar[int] = 1

    quantities: list[Quantity]  # in the order of working
    deciding: Quantity | None = None
    open_answer: OpenAnswer | None = None
    layers_of: Callable[[Values], list[Floats]] | None = None  # where the student finds weights
    unused: Sequence[Quantity] = ()  # blanks that the right answer leaves empty

    def __init__(self, options: KindOptions, numbers: Numbers) -> None:
        self.options, self.numbers = options, numbers
        self.problem = numbers.problem()
        check_size(self.problem)
        self.check(self.problem)
        if self.problem.rule.batch_size > self.max_batch:
            raise refusal("numbers", "numbers_damaged")
        convention = CONVENTIONS[options.convention].with_letters(options.letters)
        self.notation = Notation(convention, options.leading_one, options.decimals or self.usual_decimals())
        self.quantities = []
        self.work_out()
        self.by_name = {quantity.name: quantity for quantity in self.quantities}
        self.key = {quantity.name: quantity.value for quantity in self.quantities}
        if not all(abs(value) < LARGEST for value in self.key.values()):
            raise refusal("numbers", "numbers_overflow")
        self.asked = self._asked()

    @classmethod
    def options_schema(cls) -> dict[str, Any]:
        return _schema(cls.options_type)

    @classmethod
    @abstractmethod
    def check(cls, problem: Problem) -> None:
        """Refuses a run that this kind cannot be about."""

    @classmethod
    @abstractmethod
    def own_numbers(cls, state: State, options: KindOptions) -> Numbers:
        """A run's numbers where it stands."""

    @classmethod
    @abstractmethod
    def pattern(cls, problem: Problem) -> dict[str, Any]:
        """The options that make variants like a run."""

    @abstractmethod
    def usual_decimals(self) -> int | None:
        """None asks for exact answers."""

    @abstractmethod
    def work_out(self) -> None:
        """Adds the `quantities`, and sets what else the kind has."""

    @abstractmethod
    def statement(self) -> list[str]: ...

    @abstractmethod
    def rule(self) -> list[Line]: ...

    @abstractmethod
    def grids(self) -> list[Grid]: ...

    @abstractmethod
    def figure(self, is_solved: bool) -> Figure | None: ...

    @property
    def steps(self) -> int:
        return int(self.takes_steps)

    def add(self, passage: str, *quantities: Quantity) -> None:
        """The next in the order of working, under a heading of the solution."""
        for quantity in quantities:
            quantity.passage = passage
        self.quantities += quantities

    def notes(self) -> list[Line]:
        """What the solution says after the working."""
        return []

    def _asked(self) -> dict[str, Quantity]:
        ask = self.options.ask
        if ask is None:
            return self.by_name
        if self.open_answer:
            raise refusal("ask", "all_are_asked")
        groups = list(dict.fromkeys(quantity.group for quantity in self.quantities))
        if unknown := [name for name in ask if name not in groups and name not in self.by_name]:
            raise refusal(
                "ask", "no_such_blank.group", name=unknown[0], groups=groups, example=[*self.key][-1]
            )
        return {name: one for name, one in self.by_name.items() if name in ask or one.group in ask}

    @cached_property
    def blanks(self) -> dict[str, Quantity]:
        """All that the question shows."""
        return self.asked | {quantity.name: quantity for quantity in self.unused}

    def decimals_of(self, quantity: Quantity) -> int | None:
        return None if quantity.is_whole else self.notation.decimals

    def half_digit(self, quantity: Quantity) -> float:
        """The most that rounding changes it by."""
        decimals = self.decimals_of(quantity)
        return 0.0 if decimals is None else 0.5 / 10**decimals

    def answer_text(self, quantity: Quantity, value: float) -> str:
        chosen = (choice["text"] for choice in quantity.choices if choice["value"] == value)
        return next(chosen, written(value, self.decimals_of(quantity)))

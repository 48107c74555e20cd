"""The shape of a lesson's file. docs/teachers.md describes it for those who write one."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, Strict, StringConstraints, model_validator

from perceptron_playground.dataset import Task
from perceptron_playground.learning.settings import Number, RunSettings, Seed

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Expression = Text
Label = Annotated[int, Strict()] | Number | str
Tab = Literal["plane", "lifted", "weights", "unit", "hand", "steps", "compare", "images"]
Control = Literal[
    "preset", "recipe", "notation", "firing", "learning_rate", "features", "standardize", "test_fraction",
    "init", "seed", "model", "tie", "loss", "bias_update", "pocket", "order", "batch_size", "reduction",
    "stop", "tolerance", "max_epochs", "decay", "every", "factor",
]  # fmt: skip


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Data(Part):
    """A preset with its options, or points."""

    preset: Text | None = None
    rows: Annotated[int, Strict(), Field(ge=2)] | None = None
    noise: Annotated[Number, Field(ge=0, le=1000)] | None = None
    seed: Seed = 0
    input_columns: list[Annotated[int, Strict()] | str] | None = None
    positive: Label | None = None
    classes: list[Label] | None = None
    inputs: list[list[Number]] | None = None
    targets: list[Label] | None = None
    task: Task = "classification"
    input_names: list[Text] | None = None
    name: Text = "The lesson's points"

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        own = {"inputs", "targets", "task", "input_names", "name"}
        options = {"rows", "noise", "seed", "input_columns", "positive"}
        if self.preset is None and (self.inputs is None or self.targets is None):
            raise ValueError("Give a preset, or both inputs and targets.")
        if foreign := self.model_fields_set & (own if self.preset else options):
            source = "a preset" if self.preset else "your own points"
            raise ValueError(f"Leave out {', '.join(sorted(foreign))}: it does not go with {source}.")
        return self


class Rule(Part):
    recipe: Text | None = None
    settings: RunSettings | None = None


class Hand(Part):
    w: list[Number]
    threshold: Number


class Setup(Rule):
    data: Data | None = None
    step: Annotated[int, Strict(), Field(ge=0)] | Literal["end"] = 0
    play: bool = False
    tab: Tab = "plane"
    notation: Literal["01", "pm"] = "01"
    separator: bool = False
    firing: bool = False
    hand: Hand | None = None
    compare: Rule | None = None


class Option(Part):
    text: Text
    right: bool = False
    why: Text | None = None

    @model_validator(mode="after")
    def _explained(self) -> Self:
        if self.right and self.why:
            raise ValueError("The right option takes no why. Put that in the step's explanation.")
        if not (self.right or self.why):
            raise ValueError("Add why, to explain this wrong answer, or mark it with right: true.")
        return self


class Slip(Part):
    answer: Expression
    why: Text


class NumberCheck(Part):
    answer: Expression
    tolerance: Annotated[Number, Field(ge=0)] = 0.001
    hint: Text
    slips: list[Slip] = []


class Condition(Part):
    that: Expression
    hint: Text


class Step(Part):
    title: Text
    setup: Setup | None = None
    text: Text
    controls: list[Control] = []
    question: Text | None = None
    choice: Annotated[list[Option], Field(min_length=2)] | None = None
    number: NumberCheck | None = None
    goal: Annotated[list[Condition], Field(min_length=1)] | None = None
    editable: bool = False
    explanation: Text | None = None
    then: Setup | None = None
    claims: list[Expression] = []

    @model_validator(mode="after")
    def _one_check(self) -> Self:
        checks: list[Any] = [check for check in (self.choice, self.number, self.goal) if check]
        if len(checks) > 1:
            raise ValueError("A step takes only one of choice, number and goal. Split it into several.")
        if checks and not (self.question and self.explanation):
            raise ValueError("A step with a choice, number or goal needs a question and an explanation.")
        if not checks and (self.question or self.explanation or self.then):
            raise ValueError("A question, explanation or then needs a choice, a number or a goal.")
        if self.choice and sum(option.right for option in self.choice) != 1:
            raise ValueError("Mark exactly one option of the choice with right: true.")
        return self


class LessonFile(Part):
    title: Text
    summary: Text
    steps: Annotated[list[Step], Field(min_length=1)]

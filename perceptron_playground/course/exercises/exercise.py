"""The public face of an exercise."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from perceptron_playground.common.arguments import one_of, validated, whole_number
from perceptron_playground.common.errors import InvalidInputError, refusal
from perceptron_playground.common.lazy import cached_property
from perceptron_playground.course.exercises import describing, display, taking
from perceptron_playground.course.exercises.answers import number_in
from perceptron_playground.course.exercises.description import Explanation, Key, Marks, Question, Solution
from perceptron_playground.course.exercises.drawing import MAX_SEED, Draw
from perceptron_playground.course.exercises.kinds import KINDS
from perceptron_playground.course.exercises.marking import Marking
from perceptron_playground.course.exercises.options import start_settings
from perceptron_playground.course.exercises.worksheet import Worksheet
from perceptron_playground.explain.conventions import chosen_letters
from perceptron_playground.learning.trainer import Trainer

if TYPE_CHECKING:
    from perceptron_playground.course.scenario import Scenario
    from perceptron_playground.run import Run

# A run that suits several kinds becomes the first of them.
_LIKELY_KINDS = ("backpropagation", "perceptron_table", "gradient_step", "forward", "design", "separable")


class Exercise:
    """An exercise is a function of its kind, its options and a seed. docs/exercises.md lists them.

    `version` is that of the kind's generator. Store `as_json()`, and the same exercise comes back in
    every later release.
    """

    # Of an exercise with a run's own numbers: the run's settings that its steps do without.
    left_out: tuple[str, ...] = ()

    def __init__(self, /, kind: str, seed: int = 0, *, version: int = 1, **options: Any) -> None:
        self.kind, self._type = kind, _kind(kind)
        self.seed, self.version = whole_number("seed", seed), whole_number("version", version, 1)
        if self.seed > MAX_SEED:
            raise refusal("seed", "out_of_range", least=0, most=MAX_SEED)
        if self.version > len(self._type.generators):
            raise refusal("version", "newer_exercise", version=self.version)
        self._options = checked = validated(self._type.options_type, options)
        numbers = checked.numbers or self._type.generators[self.version - 1](checked, Draw(self.seed))
        self._sheet = self._type(checked, numbers)
        describing.paragraphs_of(checked.text or "")  # a faulty formula is refused now

    @staticmethod
    def kinds(run: "Run | None" = None) -> list[dict[str, Any]]:
        """All, or those that suit a run: `id`, `title`, `summary` and the JSON Schema of the `options`."""
        return [
            {"id": id, "title": kind.title, "summary": kind.summary, "options": kind.options_schema()}
            for id, kind in KINDS.items()
            if run is None or _suits(id, run)
        ]

    @classmethod
    def from_run(
        cls, /, run: "Run", kind: str | None = None, *, step: int | None = None, **options: Any
    ) -> Self:
        """With the run's own numbers, as they are after `step`.

        By default, a kind that takes steps begins at the start, and any other where the run stands.
        """
        kind, own = _kind_for(run, kind), run.trainer
        sheet = KINDS[kind]
        taking.check_size(run.problem)
        trainer = Trainer(run.problem, own.state, own.trail, own.go_on)
        usual = 0 if sheet.takes_steps else own.state.step
        if not trainer.seek(usual if step is None else whole_number("step", step)):
            raise refusal("step", "step_too_far")
        numbers = sheet.own_numbers(trainer.state, validated(sheet.options_type, options))
        options["numbers"] = numbers.model_dump(exclude_defaults=True)
        exercise = cls(kind, **options)
        if sheet.takes_steps:
            exercise.left_out = tuple(taking.left_out(run.problem, exercise._sheet.problem))
        return exercise

    @classmethod
    def like(cls, /, run: "Run", kind: str | None = None, seed: int = 0, **options: Any) -> Self:
        """With drawn numbers, and the run's rule and size as far as they fit on paper."""
        kind = _kind_for(run, kind)
        return cls(kind, seed, **KINDS[kind].pattern(run.problem) | options)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Exercise":
        """From a YAML file. A fault in it raises a ValueError that names the line."""
        path = Path(path).expanduser()
        return cls.from_yaml(path.read_bytes(), path.name)

    @staticmethod
    def from_yaml(content: str | bytes, name: str = "exercise.yaml", **limits: Any) -> "Exercise":
        """From such a file's content. A server passes the `limits` and `go_on` for its setup's run."""
        from perceptron_playground.course.exercises.file import opened

        with opened(content, name, **limits) as (file, run):
            options = file.model_extra or {}
            if run is None:
                return Exercise(file.kind, **options)
            if file.variants:
                return Exercise.like(run, file.kind, **options)
            return Exercise.from_run(run, file.kind, step=run.trainer.state.step, **options)

    def as_json(self) -> dict[str, Any]:
        """The arguments that make this exercise again."""
        return {"kind": self.kind, "seed": self.seed, "version": self.version, **self.options}

    def variant(self, seed: int) -> Self:
        """The same kind and options with another seed. A run's own numbers stay as they are."""
        return type(self)(self.kind, seed, version=self.version, **self.options)

    @property
    def options(self) -> dict[str, Any]:
        """Those that were given."""
        return self._options.model_dump(mode="json", exclude_unset=True)

    @property
    def title(self) -> str:
        return self._options.title or self._sheet.title

    @property
    def blanks(self) -> list[str]:
        """The names of all that the question shows, in the order of reading."""
        return [blank["name"] for blank in describing.blanks_of(self.question)]

    @property
    def key(self) -> dict[str, float]:
        """The right answers, unrounded. Where many are right, these are an example."""
        return {name: quantity.value for name, quantity in self._sheet.asked.items()}

    @cached_property
    def question(self) -> Question:
        """As plain JSON. It holds neither the key nor the seed."""
        return describing.question_of(self._sheet)

    @cached_property
    def solution(self) -> Solution:
        """The worked solution, as plain JSON. A notebook displays it."""
        return display.shown(describing.solution_of(self._sheet))

    @cached_property
    def detailed_key(self) -> Key:
        """With tolerances and the usual slips, for a platform or a marker on paper."""
        return describing.key_of(self._sheet)

    def mark(self, answers: Mapping[str, Any], *, carried: float = 1.0) -> Marks:
        """`answers` are numbers or text, by blank. `carried` is a carried answer's credit, from 0 to 1."""
        if not (isinstance(carried, int | float) and 0 <= carried <= 1):
            raise refusal("carried", "out_of_range", least=0, most=1)
        return self._marking(answers).result(carried)

    def explain(self, answers: Mapping[str, Any], *blanks: str) -> dict[str, Explanation]:
        """The lines with the student's own numbers, for these blanks or else for the wrong ones."""
        marking = self._marking(answers)
        for name in blanks:
            one_of("blanks", name, list(self._sheet.asked))
        names = blanks or [name for name in self._sheet.asked if name in marking.faults]
        return {name: marking.explanation(name) for name in names}

    def _marking(self, answers: Mapping[str, Any]) -> Marking:
        if not hasattr(answers, "items"):
            raise refusal("answers", "answers_by_name", example=self.blanks[0])
        answers = dict(answers.items())
        for name in answers:
            if name not in self._sheet.blanks and name not in self._sheet.by_name:
                raise refusal("answers", "no_such_blank", name=str(name)[:40], example=self.blanks[0])
        return Marking(self._sheet, answers)

    @property
    def steps(self) -> int:
        """How many of its run's steps it asks about."""
        return self._sheet.steps

    @property
    def scenario(self) -> "Scenario":
        """Its run at the start, as the page loads it. That of `design` starts from a right answer."""
        return self._scenario(self._sheet.numbers.settings)

    def scenario_with(self, answers: Mapping[str, Any]) -> "Scenario":
        """Where the student finds weights, the run starts from theirs, with 0 for any that is missing."""
        sheet, settings = self._sheet, self._sheet.numbers.settings
        if sheet.layers_of:
            blanks = (*sheet.quantities, *sheet.unused)
            typed = {one.name: number_in(answers.get(one.name)) or 0.0 for one in blanks}
            settings = settings | start_settings(sheet.layers_of(typed))
        return self._scenario(settings)

    def _scenario(self, settings: dict[str, Any]) -> "Scenario":
        from perceptron_playground.course.scenario import Scenario

        options, data = self._options, self._sheet.numbers.data() | {"name": self._sheet.title}
        view: dict[str, Any] = {"convention": options.convention, "leadingOne": options.leading_one}
        if letters := chosen_letters(options.letters):
            view["letters"] = letters
        return validated(Scenario, {"data": data, "settings": settings, "view": view})

    @cached_property
    def run(self) -> "Run":
        """The run that it asks about, at its start."""
        return self.scenario.run()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.as_json(),)

    def __repr__(self) -> str:
        return display.question_text(self.question)

    def _repr_html_(self) -> str:
        return display.question_html(self.question)


def _unpickled(arguments: dict[str, Any]) -> Exercise:
    return Exercise(**arguments)


def _kind(kind: str) -> type[Worksheet[Any]]:
    one_of("kind", kind, list(KINDS))
    return KINDS[kind]


def _suits(kind: str, run: "Run") -> bool:
    try:
        KINDS[kind].check(run.problem)
    except InvalidInputError:
        return False
    return True


def _kind_for(run: "Run", kind: str | None) -> str:
    kind = kind or next((id for id in _LIKELY_KINDS if _suits(id, run)), "perceptron_table")
    _kind(kind).check(run.problem)
    return kind

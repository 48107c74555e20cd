"""An exercise as the Practice page shows it: its description, and the same as HTML with fields."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from typing_extensions import TypedDict

from perceptron_playground.common.errors import refusal
from perceptron_playground.course.exercises.description import (
    Blank,
    Explanation,
    Marks,
    Question,
    Solution,
    Table,
)
from perceptron_playground.course.exercises.exercise import Exercise
from perceptron_playground.course.exercises.markup import Markup
from perceptron_playground.course.exercises.notation import text_of

LONGEST_FIELD = 40


class ExerciseKind(TypedDict):
    """`options` is the JSON Schema of the options that it takes."""

    id: str
    title: str
    summary: str
    options: dict[str, Any]


class QuestionHtml(TypedDict):
    """`given` is all that is only read. `answers` has the tables with a named field for each blank."""

    given: str
    answers: str


class PosedExercise(TypedDict):
    """Send `exercise` to get the same one in any later release. `blanks` are in the order of working."""

    exercise: dict[str, Any]
    question: Question
    blanks: list[str]
    html: QuestionHtml


class ShownExplanation(Explanation):
    """`html` holds the `lines`."""

    html: str


class MarkedAnswers(Marks):
    """`explanations` has an entry for each wrong blank, and for each that was asked about."""

    explanations: dict[str, ShownExplanation]


class SolvedExercise(TypedDict):
    """`key` is unrounded. Where many answers are right, it is one of them."""

    key: dict[str, float]
    solution: Solution
    html: str


class _Screen(Markup):
    def blank(self, blank: Blank) -> str:
        named = f'name="{escape(blank["name"])}" aria-label="{escape(text_of(blank["label"]))}"'
        if "choices" in blank:
            options = "".join(f"<option>{escape(choice['text'])}</option>" for choice in blank["choices"])
            return f"<select {named}><option></option>{options}</select>"
        size = 3 + (blank["decimals"] or 1)
        return f'<input type="text" {named} maxlength="{LONGEST_FIELD}" style="--characters: {size}">'


def _has_blanks(table: Table) -> bool:
    return any("blank" in cell for row in table["rows"] for cell in row)


def posed(exercise: Exercise) -> PosedExercise:
    question, screen = exercise.question, _Screen()
    given = [table for table in question["tables"] if not _has_blanks(table)]
    answers = "".join(map(screen.table, filter(_has_blanks, question["tables"])))
    # Where the right answer leaves some blanks empty, the key's order would tell which.
    blanks = list(exercise.key) if len(exercise.key) == len(exercise.blanks) else exercise.blanks
    return {
        "exercise": exercise.as_json(),
        "question": question,
        "blanks": blanks,
        "html": {
            "given": screen.question({**question, "tables": given, "instruction": []}),
            "answers": screen.paragraph(question["instruction"]) + answers,
        },
    }


def marked(
    exercise: Exercise, answers: Mapping[str, Any], carried: float, explain: Sequence[str]
) -> MarkedAnswers:
    marks = exercise.mark(answers, carried=carried)
    if unknown := set(explain).difference(exercise.blanks):
        raise refusal("explain", "no_such_blank", name=min(unknown)[:40], example=exercise.blanks[0])
    names = [name for name in marks["blanks"] if name in marks["faults"] or name in explain]
    told = exercise.explain(answers, *names) if names else {}
    shown: dict[str, ShownExplanation] = {
        name: {**one, "html": _Screen().lines(one["lines"])} for name, one in told.items()
    }
    return {**marks, "explanations": shown}


def solved(exercise: Exercise) -> SolvedExercise:
    return {"key": exercise.key, "solution": exercise.solution, "html": _Screen().solution(exercise.solution)}

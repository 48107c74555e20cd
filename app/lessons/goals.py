"""Whether a student's own run meets a step's goal."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from app.lessons.errors import LessonError, within
from app.lessons.expressions import Names, holds, proofread
from app.lessons.facts import OPTIONAL_PARTS, run_facts, weight_facts
from app.lessons.format import Condition
from app.lessons.text import render
from perceptron_playground.conventions import CONVENTIONS
from perceptron_playground.dataset import Dataset
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.trainer import Trainer

_OTHER_POINTS = "<p>These are no longer the points of this step. Press Restore, and try again.</p>"
_OTHER_RUN = "<p>The playground has moved too far from this step to tell. Press Restore, and try again.</p>"


@dataclass(frozen=True, eq=False)
class Goal:
    """`dataset` holds the points that the student must keep, unless the step lets them be edited."""

    conditions: list[Condition]
    dataset: Dataset | None


def try_goal(conditions: list[Condition], names: Names) -> None:
    """On the step's own set-up, so that a teacher hears of a fault before any student meets it."""
    met = []
    for n, condition in enumerate(conditions):
        with within(n, "hint"):
            render(condition.hint, names)
        with within(n, "that"):
            met.append(holds(condition.that, names))
            proofread(condition.that, names, OPTIONAL_PARTS)
    if all(met):
        raise LessonError("The set-up already meets this goal, so the student has nothing to do.")


def view_facts(view: dict[str, Any]) -> dict[str, Any]:
    return view | {"notation": "pm" if CONVENTIONS[view["convention"]].signed else "01"}


def hint_for(
    goal: Goal,
    trainer: Trainer,
    step: int,
    view: dict[str, Any],
    hand: tuple[list[list[float]], list[float]] | None,
    other: Trainer | None,
) -> str | None:
    """HTML on the first condition that fails, or None if the goal is met."""
    problem = trainer.problem
    if goal.dataset and not _same_points(goal.dataset, problem.dataset):
        return _OTHER_POINTS
    names = {**run_facts(trainer, step), "view": view_facts(view)}
    if other:
        names["other"] = run_facts(other, step)
    # As in the view, the rule's weights stand in until the student has some that fit this run.
    names["hand"] = names["now"]
    if hand and not problem.hidden:
        with suppress(InvalidInputError):
            names["hand"] = weight_facts(problem, [problem.join(*hand)])
    try:
        unmet = next((wanted for wanted in goal.conditions if not holds(wanted.that, names)), None)
        return render(unmet.hint, names) if unmet else None
    except LessonError:
        return _OTHER_RUN


def _same_points(first: Dataset, second: Dataset) -> bool:
    return np.array_equal(first.inputs, second.inputs) and np.array_equal(first.targets, second.targets)

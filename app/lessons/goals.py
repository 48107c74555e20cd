"""Whether a student's own run meets a step's goal."""

from contextlib import suppress
from typing import Any

import numpy as np

from app.lessons.errors import LessonError
from app.lessons.expressions import holds
from app.lessons.facts import run_facts, weight_facts
from app.lessons.lesson import Goal
from app.lessons.text import render
from perceptron_playground.dataset import Dataset
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.trainer import Trainer

_OTHER_POINTS = "<p>These are no longer the points of this step. Press Restore, and try again.</p>"
_OTHER_RUN = "<p>The playground has moved too far from this step to tell. Press Restore, and try again.</p>"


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
    names = {**run_facts(trainer, step), "view": view}
    if other:
        names["other"] = run_facts(other, step)
    # As in the view, the rule's weights stand in until the student has some that fit this run.
    names["hand"] = names["now"]
    if hand:
        with suppress(InvalidInputError):
            names["hand"] = weight_facts(problem, problem.join(*hand))
    try:
        unmet = next((wanted for wanted in goal.conditions if not holds(wanted.that, names)), None)
        return render(unmet.hint, names) if unmet else None
    except LessonError:
        return _OTHER_RUN


def _same_points(first: Dataset, second: Dataset) -> bool:
    return np.array_equal(first.inputs, second.inputs) and np.array_equal(first.targets, second.targets)

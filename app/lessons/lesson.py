"""A lesson ready to be shown: its runs made, its claims tested and its numbers filled in."""

import time
from dataclasses import dataclass
from typing import Any

from app.lessons.errors import LessonError, within
from app.lessons.expressions import Names, holds, number
from app.lessons.format import Condition, LessonFile, NumberCheck, Setup, Step
from app.lessons.scenes import Scene, build_scene, carried_over
from app.lessons.text import render, written
from perceptron_playground.dataset import Dataset
from perceptron_playground.limits import Limits

SECONDS_PER_LESSON = 20


@dataclass(frozen=True, eq=False)
class Goal:
    """`dataset` holds the points that the student must keep, unless the step lets them be edited."""

    conditions: list[Condition]
    dataset: Dataset | None


@dataclass(frozen=True, eq=False)
class Lesson:
    """`steps` go to the browser, their texts as HTML. `goals` stay here, under the step's position."""

    slug: str
    title: str
    summary: str
    steps: list[dict[str, Any]]
    goals: dict[int, Goal]


def build_lesson(slug: str, file: LessonFile, limits: Limits) -> Lesson:
    deadline = time.monotonic() + SECONDS_PER_LESSON

    def scene_of(setup: Setup, before: Scene | None, keep_view: bool = False) -> Scene:
        whole = carried_over(setup, before.setup if before else None, keep_view)
        return build_scene(whole, limits, lambda: time.monotonic() < deadline)

    steps, goals, scene = [], {}, None
    for position, step in enumerate(file.steps):
        with within("steps", position):
            with within("setup"):
                if step.setup or scene is None:
                    scene = scene_of(step.setup or Setup(), scene)
            with within("then"):
                after = scene_of(step.then, scene, keep_view=True) if step.then else None
            steps.append(_build_step(step, scene, after))
        if step.goal:
            goals[position] = Goal(step.goal, None if step.editable else scene.dataset)
    return Lesson(slug, file.title, file.summary, steps, goals)


def _build_step(step: Step, scene: Scene, after: Scene | None) -> dict[str, Any]:
    names = {**scene.names, "then": after.names} if after else scene.names
    for n, claim in enumerate(step.claims):
        with within("claims", n):
            if not holds(claim, names):
                raise LessonError(f"“{claim}” is false for this run. Change the claim or the set-up.")
    page: dict[str, Any] = {
        "title": step.title,
        "controls": step.controls,
        "setup": scene.page,
        "then": after and after.page,
    }
    for field in ("text", "question", "explanation"):
        page[field] = _text(step, field, names, inline=field == "question")
    for n, option in enumerate(step.choice or []):
        with within("choice", n):
            texts = {"text": _text(option, "text", names, inline=True), "why": _text(option, "why", names)}
            page.setdefault("choice", []).append({**texts, "right": option.right})
    if step.number:
        with within("number"):
            page["number"] = _build_number(step.number, names)
    if step.goal:
        with within("goal"):
            _try_goal(step.goal, scene.names)
        page["goal"] = True
    return page


def _text(part: object, field: str, names: Names, inline: bool = False) -> str | None:
    text = getattr(part, field)
    with within(field):
        return None if text is None else render(text, names, inline)


def _build_number(check: NumberCheck, names: Names) -> dict[str, Any]:
    with within("answer"):
        answer = number(check.answer, names)
    slips = []
    for n, slip in enumerate(check.slips):
        with within("slips", n):
            slips.append({"answer": (wrong := number(slip.answer, names)), "why": _text(slip, "why", names)})
            if abs(wrong - answer) <= check.tolerance:
                raise LessonError(f"This slip gives the right answer, {written(answer)}. Take it out.")
    hint = _text(check, "hint", names)
    return {"answer": answer, "tolerance": check.tolerance, "hint": hint, "slips": slips}


def _try_goal(conditions: list[Condition], names: Names) -> None:
    met = []
    for n, condition in enumerate(conditions):
        with within(n):
            _text(condition, "hint", names)
            with within("that"):
                met.append(holds(condition.that, names))
    if all(met):
        raise LessonError("The set-up already meets this goal, so the student has nothing to do.")

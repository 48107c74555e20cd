"""A lesson ready to be shown: its runs made, its claims tested and its numbers filled in."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from app.lessons.errors import LessonError, within
from app.lessons.expressions import Names, holds, number
from app.lessons.format import LessonFile, NumberCheck, Setup, Step
from app.lessons.goals import Goal, try_goal
from app.lessons.pictures import Pictures
from app.lessons.scenes import Scene, build_scene, carried_over, dataset_of
from app.lessons.text import render, written
from perceptron_playground.limits import Limits

SECONDS_PER_LESSON = 20


@dataclass(frozen=True, eq=False)
class Lesson:
    """`steps` go to the browser, their texts as HTML. A goal's conditions stay here."""

    slug: str
    title: str
    summary: str
    steps: list[dict[str, Any]]

    @property
    def step_ids(self) -> list[str]:
        return [step["id"] for step in self.steps]


def goal_at(file: LessonFile, position: int, limits: Limits) -> Goal | None:
    """It takes no training, unlike building the lesson."""
    if position >= len(file.steps) or not (step := file.steps[position]).goal:
        return None
    given = [earlier.setup.data for earlier in file.steps[: position + 1] if earlier.setup]
    data = next(filter(None, reversed(given)), None)
    return Goal(step.goal, None if step.editable else dataset_of(data, limits))


def build_lesson(slug: str, file: LessonFile, pictures: Pictures, limits: Limits) -> Lesson:
    deadline = time.monotonic() + SECONDS_PER_LESSON

    def scene_of(setup: Setup, before: Scene | None, keep_view: bool = False) -> Scene:
        whole = carried_over(setup, before.setup if before else None, keep_view)
        return build_scene(whole, file.convention, limits, lambda: time.monotonic() < deadline)

    steps, scene = [], None
    for position, (id, step) in enumerate(zip(file.step_ids(), file.steps, strict=True)):
        with within("steps", position):
            with within("setup"):
                if step.setup or scene is None:
                    scene = scene_of(step.setup or Setup(), scene)
            with within("then"):
                after = scene_of(step.then, scene, keep_view=True) if step.then else None
            steps.append({"id": id, **_build_step(step, scene, after, pictures)})
    return Lesson(slug, file.title, file.summary, steps)


def _build_step(step: Step, scene: Scene, after: Scene | None, pictures: Pictures) -> dict[str, Any]:
    names = {**scene.names, "then": after.names} if after else scene.names

    def text(part: object, field: str, inline: bool = False) -> str | None:
        words = getattr(part, field)
        with within(field):
            return None if words is None else render(words, names, inline, pictures)

    for n, claim in enumerate(step.claims):
        with within("claims", n):
            if not holds(claim, names):
                raise LessonError(f"“{claim}” is false for this run. Change the claim or the set-up.")
    page: dict[str, Any] = {
        "title": step.title,
        "controls": step.controls,
        "editable": step.editable,
        "cover_verdict": step.cover_verdict,
        "setup": scene.page,
        "then": after and after.page,
    }
    for field in ("text", "question", "explanation"):
        page[field] = text(step, field, inline=field == "question")
    for n, option in enumerate(step.choice or []):
        with within("choice", n):
            texts = {"text": text(option, "text", inline=True), "why": text(option, "why")}
            page.setdefault("choice", []).append({**texts, "right": option.right})
    if step.number:
        with within("number"):
            page["number"] = _build_number(step.number, names, text)
    if step.goal:
        with within("goal"):
            try_goal(step.goal, scene.names)
        page["goal"] = True
    return page


def _build_number(
    check: NumberCheck, names: Names, text: Callable[[object, str], str | None]
) -> dict[str, Any]:
    with within("answer"):
        answer = number(check.answer, names)
    slips = []
    for n, slip in enumerate(check.slips):
        with within("slips", n):
            slips.append({"answer": (wrong := number(slip.answer, names)), "why": text(slip, "why")})
            if abs(wrong - answer) <= check.tolerance:
                raise LessonError(f"This slip gives the right answer, {written(answer)}. Take it out.")
    hint = text(check, "hint")
    return {"answer": answer, "tolerance": check.tolerance, "hint": hint, "slips": slips}

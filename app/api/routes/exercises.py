"""Practice: an exercise, its marks, its solution and its run. Nothing is stored."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from cachetools import LRUCache, cached
from fastapi import Response
from pydantic import ConfigDict, Field, Strict
from typing_extensions import TypedDict

from app.api.budget import Budget
from app.api.schemas import Text, example
from app.api.services import Services, ServicesDep
from app.api.transport import encode, reply, router_for
from perceptron_playground.course import Exercise, practice
from perceptron_playground.schemas import Number, StrictModel

router = router_for("Exercises")

MAX_ANSWERS = 500
# A class asks in turn, so with room for fewer exercises than students, every one would be drawn again.
CACHE_BYTES = 128_000_000
EXERCISE_BYTES = 200_000
EXAMPLE = {"kind": "perceptron_table", "seed": 17, "convention": "plus_b"}

Answers = Annotated[dict[Text, Number | Text | None], Field(max_length=MAX_ANSWERS)]


class ExerciseChoice(StrictModel):
    """Any other field is one of the kind's options, which GET /exercises describes."""

    model_config = ConfigDict(extra="allow")

    kind: Text
    seed: Annotated[int, Strict(), Field(ge=0)] = 0
    version: Annotated[int, Strict(), Field(ge=1)] = 1
    """Of the kind's generator."""


class ExerciseRequest(StrictModel):
    model_config = example(exercise=EXAMPLE)

    exercise: ExerciseChoice


class AnsweredExercise(ExerciseRequest):
    answers: Answers = Field(default_factory=dict)
    """By the blanks' names: numbers, or text as typed, such as 3/8 or 0,375."""


class MarkRequest(AnsweredExercise):
    model_config = example(exercise=EXAMPLE, answers={"1.activation": "3/8", "1.output": 1})

    carried: Annotated[Number, Field(ge=0, le=1)] = 1
    """The credit for an answer that follows from an earlier slip."""
    explain: Annotated[list[Text], Field(max_length=MAX_ANSWERS)] = Field(default_factory=list)
    """Blanks to explain beside the wrong ones."""


class ExerciseScenario(TypedDict):
    """`data` is a body for POST /datasets, `settings` are a run's, and `view` is the page's display."""

    data: dict[str, Any]
    settings: dict[str, Any]
    view: dict[str, Any]


class ExerciseRun(TypedDict):
    """The exercise asks about the first `steps` steps of the `scenario`."""

    scenario: ExerciseScenario
    steps: int


@router.get("/exercises", response_model=list[practice.ExerciseKind])
async def list_exercise_kinds() -> Response:
    """The kinds of exercise, and the options of each."""
    return reply(Exercise.kinds())


@router.post("/exercises/question", response_model=practice.PosedExercise)
def pose_exercise(body: ExerciseRequest, services: ServicesDep) -> Response:
    """The question and its blanks, without the answers."""
    with open_exercise(services, body.exercise) as exercise:
        return reply(practice.posed(exercise))


@router.post("/exercises/mark", response_model=practice.MarkedAnswers)
def mark_answers(body: MarkRequest, services: ServicesDep) -> Response:
    """Mark each blank. An answer that follows from an earlier slip is `carried`."""
    with open_exercise(services, body.exercise) as exercise:
        return reply(practice.marked(exercise, body.answers, body.carried, body.explain))


@router.post("/exercises/solution", response_model=practice.SolvedExercise)
def solve_exercise(body: ExerciseRequest, services: ServicesDep) -> Response:
    """The key and the worked solution."""
    with open_exercise(services, body.exercise) as exercise:
        return reply(practice.solved(exercise))


@router.post("/exercises/run", response_model=ExerciseRun)
def run_of_exercise(body: AnsweredExercise, services: ServicesDep) -> Response:
    """The data and settings of its run. Where it asks for weights, the run starts from the `answers`."""
    with open_exercise(services, body.exercise) as exercise:
        return reply({"scenario": exercise.scenario_with(body.answers).as_json(), "steps": exercise.steps})


@contextmanager
def open_exercise(services: Services, choice: ExerciseChoice) -> Iterator[Exercise]:
    """Drawing one cannot be cut into slices, so that takes a turn among the heavy work."""
    with services.budget() as budget:
        yield _exercise(choice.model_dump_json(), budget)


def _footprint(exercise: Exercise) -> int:
    return EXERCISE_BYTES + len(encode(exercise.as_json()))


@cached(LRUCache(CACHE_BYTES, _footprint), key=lambda text, _budget: text, lock=threading.Lock())
def _exercise(text: str, budget: Budget) -> Exercise:
    """A student has the same one marked after every cell."""
    budget.claim()
    return Exercise(**json.loads(text))

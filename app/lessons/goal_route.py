"""The route through which a lesson's page has a goal judged."""

from typing import Literal

from fastapi import HTTPException, Request, Response

from app.api.runner import open_run
from app.api.schemas import StepNumber, Text
from app.api.services import ServicesDep
from app.api.transport import reply, router_for
from app.lessons.format import NOTATIONS
from app.lessons.goals import hint_for
from app.lessons.library import Library
from perceptron_playground.conventions import ConventionId
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import RunSettings, StrictModel, Vector
from perceptron_playground.learning.trainer import Trainer

goals = router_for("Lessons")


class Shown(StrictModel):
    tab: Text
    convention: ConventionId | None = None
    notation: Literal["01", "pm"] = "01"
    """Stands in for a convention that is not given."""
    leading_one: bool = False
    unit: StepNumber = 0
    separator: bool
    theorem: bool = False
    firing: bool


class HandWeights(StrictModel):
    weights: list[Vector]
    bias: Vector


class Attempt(StrictModel):
    lesson: Text
    position: StepNumber
    """Of the lesson's step, from 0."""
    step: StepNumber
    view: Shown
    hand: HandWeights | None = None
    compare: RunSettings | None = None


@goals.post("/runs/{run_id}/goal")
def judge_goal(request: Request, run_id: str, body: Attempt, services: ServicesDep) -> Response:
    library: Library = request.app.state.lessons
    goal = library.goal(body.lesson, body.position)
    if goal is None:
        raise HTTPException(404, "This lesson has changed, or has no goal at that step. Reload the page.")
    with open_run(services, run_id) as runner:
        hand = (body.hand.weights, body.hand.bias) if body.hand else None
        other = None
        if body.compare:
            runner.budget.claim(runner.problem.x.size)
            second = Problem(runner.problem.dataset, body.compare, services.limits, runner.problem.test_set)
            other = Trainer(second, go_on=runner.budget.go_on)
        view = body.view.model_dump() | {"convention": body.view.convention or NOTATIONS[body.view.notation]}
        hint = hint_for(goal, runner.at(body.step), body.step, view, hand, other)
        return reply({"met": hint is None, "hint": hint})

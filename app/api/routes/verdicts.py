"""The route that tells whether training can end."""

from fastapi import Response
from typing_extensions import TypedDict

from app.api.runner import open_run
from app.api.schemas import AtStep
from app.api.services import ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.verdict import Verdict

router = router_for("Reading a run")


class Separability(TypedDict):
    """Unit j sets class j against the rest. Under argmax and softmax there is one joint verdict."""

    units: list[Verdict]


@router.get("/runs/{run_id}/separability", response_model=Separability)
def read_separability(run_id: str, query: AtStep, services: ServicesDep) -> Response:
    """Whether a hyperplane separates the training rows, with a checked proof.

    With hidden layers it is about the last hidden layer's outputs at `step`.
    """
    with open_run(services, run_id) as runner:
        problem = runner.problem
        runner.budget.claim(len(problem.x) * problem.weight_count)
        return reply({"units": runner.run(query.step if problem.hidden else None).verdicts()})

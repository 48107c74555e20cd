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
    """With several classes, unit j sets class j against the rest."""

    units: list[Verdict]


@router.get("/runs/{run_id}/separability", response_model=Separability)
def read_separability(run_id: str, query: AtStep, services: ServicesDep) -> Response:
    """Whether a hyperplane separates the training rows, with a checked proof. Every `step` has the same."""
    with open_run(services, run_id) as runner:
        problem = runner.problem
        runner.budget.claim(problem.x.size * problem.units)
        return reply({"units": runner.run().verdicts()})

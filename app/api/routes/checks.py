"""Check my code: where a program's printed weights leave a run, and why."""

from functools import cache
from typing import Annotated

from fastapi import Response
from pydantic import Field, Strict

from app.api.budget import BusyError
from app.api.runner import open_run
from app.api.schemas import Flag, StepNumber, example
from app.api.services import ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.check.comparison import Printing
from perceptron_playground.check.parser import MAX_TEXT, Shape, parse_trace, trace_from_lists
from perceptron_playground.check.trace import After, Layout, Trace
from perceptron_playground.check.verdict import Verdict, check_trace
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.settings import Matrix, Number, StrictModel

router = router_for("Check my code")


class Check(StrictModel):
    model_config = example(text="w = [0. 0.] b = -0.1\nw = [0.1 0.1] b = 0.0", after="update")

    weights: Matrix | None = None
    """One entry a list: a unit's weights and its bias. Give this or `text`."""
    text: Annotated[str, Field(max_length=MAX_TEXT)] | None = None
    """The output of a Python, NumPy or MATLAB program, as it was printed."""
    layout: Layout = "bias_last"
    after: After = "update"
    """When the program prints."""
    includes_start: Flag = False
    """Whether the first entry is the weights before any step."""
    unit: Annotated[int, Strict(), Field(ge=0)] = 0
    tolerance: Annotated[Number, Field(ge=0)] | None = None
    """The largest difference that counts as none. By default, half a unit of the last digit printed."""
    step: StepNumber | None = None
    """Taken as on every reading route, but of no effect: the comparison begins at the start."""


@router.post("/runs/{run_id}/check", response_model=Verdict)
def check_code(run_id: str, body: Check, services: ServicesDep) -> Response:
    """Compare a trace with this run from its start, and replay the usual slips to explain a difference."""
    if (body.weights is None) == (body.text is None):
        raise InvalidInputError("text", "Give either text, as your program printed it, or weights.")
    with open_run(services, run_id) as runner:
        problem = runner.problem

        @cache
        def read(layout: Layout) -> Trace:
            runner.budget.claim(10 * len(body.text or "") + 20 * sum(map(len, body.weights or ())))
            shape = Shape(problem.width, layout, problem.units, problem.settings.bias_update == "fixed")
            if body.text is None:
                return trace_from_lists(body.weights or [], shape)
            return parse_trace(body.text, shape)

        printing = Printing(body.after, body.includes_start, body.unit)
        verdict = check_trace(problem, read, body.layout, printing, body.tolerance, runner.budget.go_on)
        if not verdict["complete"] and not verdict["compared"]:
            raise BusyError("The time budget ran out before the first entry was compared. Try again shortly.")
        return reply(verdict)

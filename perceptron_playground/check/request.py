"""The question that a student asks: a trace, and whatever they choose to say about it."""

from typing import Annotated

from pydantic import Field, Strict

from perceptron_playground.check.comparison import Printing
from perceptron_playground.check.parser import MAX_TEXT, Shape, parse_trace, trace_from_lists
from perceptron_playground.check.trace import After, Layout, Trace
from perceptron_playground.check.verdict import Verdict, check_trace
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import Matrix, Number, StrictModel
from perceptron_playground.learning.trainer import GoOn, always


class CheckRequest(StrictModel):
    weights: Matrix | None = None
    """One entry a list: a unit's weights and its bias. Give this or `text`."""
    text: Annotated[str, Field(max_length=MAX_TEXT)] | None = None
    """The output of a program, as it was printed."""
    layout: Layout = "bias_last"
    after: After = "update"
    """When the program prints."""
    includes_start: Annotated[bool, Strict()] = False
    """Whether the first entry is the weights before any step."""
    unit: Annotated[int, Strict(), Field(ge=0)] = 0
    tolerance: Annotated[Number, Field(ge=0)] | None = None
    """The largest difference that counts as none. By default, half a unit of the last digit printed."""


def check_code(problem: Problem, request: CheckRequest, go_on: GoOn = always) -> Verdict:
    """Compare a trace with a run from its start, and replay the usual slips to explain a difference."""
    if (request.weights is None) == (request.text is None):
        raise InvalidInputError(
            "text", "Give either text, as your program printed it, or weights.", "text_or_weights"
        )

    def read(layout: Layout) -> Trace:
        shape = Shape(problem.width, layout, problem.units, problem.settings.bias_update == "fixed")
        if request.weights is not None:
            return trace_from_lists([list(entry) for entry in request.weights], shape)
        return parse_trace(request.text or "", shape)

    printing = Printing(request.after, request.includes_start, request.unit)
    return check_trace(problem, read, request.layout, printing, request.tolerance, go_on)

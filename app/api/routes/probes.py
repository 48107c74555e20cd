"""The routes behind the page's views: patterns as the units see them, and weights other than the run's."""

from typing import Annotated

from fastapi import Response
from pydantic import Field, Strict

from app.api.runner import open_run
from app.api.schemas import AtStep, AtStepThinned, StepNumber, check_reply_size, example
from app.api.services import ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.learning.layers import joined_hidden
from perceptron_playground.learning.scoring import score
from perceptron_playground.learning.settings import Layer, Matrix, StrictModel, Vector
from perceptron_playground.reports.probes import PatternsReport, least_squares, report_patterns
from perceptron_playground.reports.records import Detail
from perceptron_playground.reports.report import WeightsReport, report_weights

router = router_for("Looking inside")


class Trial(StrictModel):
    model_config = example(weights=[[1, 1]], bias=[-1.5])

    weights: Matrix
    """The output layer's, as [unit][input], on what the run's units see."""
    bias: Vector
    hidden: Annotated[list[Layer], Field(fail_fast=True)] | None = None
    """A network's hidden layers, first layer first. By default, the run's own at `step`."""
    max_rows: Annotated[int, Strict(), Field(ge=1)] | None = None
    step: StepNumber | None = None
    """Matters only where the run supplies the hidden layers."""


class TrialReport(WeightsReport):
    misclassified_rows: list[int]


@router.get("/runs/{run_id}/patterns", response_model=PatternsReport)
def read_patterns(run_id: str, query: AtStepThinned, services: ServicesDep) -> Response:
    """Each row's features, whether it is held out for testing, and what the units make of it."""
    with open_run(services, run_id) as runner:
        problem, rows = runner.problem, runner.problem.dataset.thinned(query.max_rows)
        check_reply_size(
            "max_rows", len(rows), 2 + problem.width + 4 * problem.units + 2 * sum(problem.hidden)
        )
        return reply(report_patterns(runner.at(query.step).state, rows))


@router.post("/runs/{run_id}/evaluate", response_model=TrialReport)
def evaluate_weights(run_id: str, body: Trial, services: ServicesDep) -> Response:
    """How weights of your own do on this run's training rows. The run does not change."""
    with open_run(services, run_id) as runner:
        problem = runner.problem
        output = problem.join(body.weights, body.bias)
        if body.hidden is None and problem.hidden:
            w = [*runner.at(body.step).state.layers[:-1], output]
        else:
            w = [*joined_hidden(body.hidden or [], problem.shapes), output]
        training = score(problem, w, problem.first_rate)
        wrong = Detail.thinned(problem, body.max_rows).wrong_rows(training)
        return reply(
            {**report_weights(problem, w, problem.first_rate, training), "misclassified_rows": wrong}
        )


@router.get("/runs/{run_id}/least-squares", response_model=WeightsReport)
def read_least_squares(run_id: str, query: AtStep, services: ServicesDep) -> Response:
    """For a regression, the best fit to the training rows. It is the same at every step."""
    with open_run(services, run_id) as runner:
        problem = runner.problem
        w = least_squares(problem)
        return reply(report_weights(problem, w, problem.first_rate, score(problem, w, problem.first_rate)))

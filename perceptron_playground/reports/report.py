"""A run's state in full, as the API gives it."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from perceptron_playground.common.arrays import Floats
from perceptron_playground.explain.reasons import Diagnosis, diagnose
from perceptron_playground.learning.geometry import Discriminant, Hyperplane, discriminants, hyperplane, tidy
from perceptron_playground.learning.layers import Weights, as_layers
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import Figures, Score, score, scores
from perceptron_playground.learning.state import State, States, Status
from perceptron_playground.reports.listing import BOUNDED, Listing, Summary


class LayerReport(TypedDict):
    """The first layer's hyperplanes are in the units of the data, and a later one's in its own inputs."""

    weights: list[list[float]]
    bias: list[float]
    hyperplanes: list[Hyperplane | None]
    discriminants: list[Discriminant]
    summary: NotRequired[Summary]


class WeightsReport(Figures, LayerReport):
    """The output layer, the layers before it, and how they do on the training rows."""

    hidden: list[LayerReport]


class PocketReport(WeightsReport):
    """The weights with the fewest mistakes so far, and the step that reached them."""

    step: int


class AverageReport(WeightsReport):
    """The mean of the weights after each step so far."""

    test: Figures | None


class StateReport(WeightsReport):
    step: int
    epoch: int
    updates: int
    weighted_updates: list[float] | None
    status: Status
    reason: str
    diagnosis: Diagnosis
    test: Figures | None
    best: PocketReport | None
    average: AverageReport | None
    learning_rate: float


def report_layers(
    problem: Problem, stack: Floats, rates: float | Floats, layer: int, listing: Listing, brief: bool = False
) -> list[LayerReport]:
    """Of one layer at several times. `brief` drops hyperplanes, and discriminants that repeat weights."""
    shown = listing.rounded(problem, tidy(problem, stack, rates, layer), layer)
    units = listing.units(problem, layer)
    reports: list[LayerReport] = listing.weights(shown, units)
    plain = [[] for _ in reports] if brief and layer else discriminants(problem, shown[:, units], layer)
    for report, own in zip(reports, plain, strict=True):
        report["discriminants"] = own
        report["hyperplanes"] = [] if brief else [hyperplane(problem, unit, layer) for unit in own]
    return reports


def _report_stacks(
    stacks: Sequence[Floats], rates: float | Floats, training: list[Score], listing: Listing, brief: bool
) -> list[WeightsReport]:
    problem = training[0].problem
    hidden = [report_layers(problem, w, rates, n, listing, brief) for n, w in enumerate(stacks[:-1])]
    outputs = report_layers(problem, stacks[-1], rates, -1, listing)
    return [
        {**output, "hidden": [layer[n] for layer in hidden], **training[n].figures()}
        for n, output in enumerate(outputs)
    ]


def report_weights(
    problem: Problem, w: Weights, rate: float, listing: Listing = BOUNDED, training: Score | None = None
) -> WeightsReport:
    """A caller that has already scored the training rows passes that in."""
    stacks = [layer[None] for layer in as_layers(w)]
    return _report_stacks(stacks, rate, [training or score(problem, w, rate)], listing, brief=False)[0]


def report_state(state: State, listing: Listing = BOUNDED) -> StateReport:
    return report_states(States.of(state), [score(state.problem, state.layers, state.rate)], listing)[0]


def report_states(
    states: States, training: list[Score], listing: Listing, brief: bool = False
) -> list[StateReport]:
    """`brief` is for playing: it shortens the hidden layers' reports, and scores the test rows quickly."""
    problem, rows = states.problem, states.problem.test_rows
    tests = scores(problem, states.layers, states.rates, rows, brief) if len(rows) else []
    weights = _report_stacks(states.layers, states.rates, training, listing, brief)
    weighted, settings = states.part("weighted_updates").tolist(), problem.settings
    reports: list[StateReport] = []
    for n, state in enumerate(states.each):
        reason, diagnosis = diagnose(state, training[n])
        reports.append(
            {
                "step": state.step,
                "epoch": state.epoch,
                "updates": state.updates,
                "weighted_updates": weighted[n] if problem.is_perceptron else None,
                "status": state.status,
                "reason": reason,
                "diagnosis": diagnosis,
                **weights[n],
                "test": tests[n].figures() if tests else None,
                "best": _pocket(state, listing) if settings.pocket else None,
                "average": _average(state, listing) if settings.average and state.step else None,
                "learning_rate": state.rate,
            }
        )
    return reports


def _pocket(state: State, listing: Listing) -> PocketReport:
    return {"step": state.pocket_step, **report_weights(state.problem, state.pocket, state.rate, listing)}


def _average(state: State, listing: Listing) -> AverageReport:
    problem, mean, rows = state.problem, state.average, state.problem.test_rows
    test = score(problem, mean, state.rate, rows).figures() if len(rows) else None
    return {**report_weights(problem, mean, state.rate, listing), "test": test}

"""A run's state in full, as the API gives it."""

from perceptron_playground.arrays import Floats
from perceptron_playground.compiled.layout import POCKET_STEP
from perceptron_playground.learning.geometry import Discriminant, Hyperplane, discriminants, hyperplane, tidy
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import Figures, Score, score
from perceptron_playground.learning.state import State, Status
from perceptron_playground.reports.reasons import explain


class WeightsReport(Figures):
    """A set of weights, where they lie and how they do on the training rows."""

    weights: list[list[float]]
    bias: list[float]
    hyperplanes: list[Hyperplane | None]
    discriminants: list[Discriminant]


class PocketReport(WeightsReport):
    """The weights with the fewest mistakes so far, and the step that reached them."""

    step: int


class StateReport(WeightsReport):
    step: int
    epoch: int
    updates: int
    weighted_updates: list[float] | None
    status: Status
    reason: str
    test: Figures | None
    best: PocketReport | None
    learning_rate: float


def report_weights(problem: Problem, w: Floats, rate: float, training: Score) -> WeightsReport:
    shown = tidy(problem, w, rate)
    plain = discriminants(problem, shown)
    return {
        "weights": shown[:, :-1].tolist(),
        "bias": shown[:, -1].tolist(),
        "hyperplanes": [hyperplane(problem, discriminant) for discriminant in plain],
        "discriminants": plain,
        **training.figures(),
    }


def report_state(state: State, training: Score | None = None) -> StateReport:
    """A caller that has already scored the training rows passes that in."""
    problem, rate = state.problem, state.rate
    training = training or score(problem, state.w, rate)
    return {
        "step": state.step,
        "epoch": state.epoch,
        "updates": state.updates,
        "weighted_updates": state.memory.weighted_updates.tolist() if problem.is_perceptron else None,
        "status": state.status,
        "reason": explain(state, training),
        **report_weights(problem, state.w, rate, training),
        "test": score(problem, state.w, rate, problem.test_rows).figures()
        if len(problem.test_rows)
        else None,
        "best": _report_pocket(state) if problem.settings.pocket else None,
        "learning_rate": rate,
    }


def _report_pocket(state: State) -> PocketReport:
    problem, kept = state.problem, state.memory.kept
    weights = report_weights(problem, kept, state.rate, score(problem, kept, state.rate))
    return {"step": int(state.vector[POCKET_STEP]), **weights}

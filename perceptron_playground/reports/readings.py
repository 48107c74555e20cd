"""Short readings of a run: its shape, its weights, its boundaries and where it is heading."""

from typing import NotRequired

from typing_extensions import TypedDict

from perceptron_playground.learning.geometry import Hyperplane, tidy
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State, Status
from perceptron_playground.reports.listing import Listing, Summary
from perceptron_playground.reports.report import report_layers


class Shape(TypedDict):
    """What the data and the settings come to. `mean` and `deviation` are those of standardising.

    `target_mean` and `target_deviation` are those of `standardize_target`.
    `cut` is the activation at which a unit changes its prediction. The CSV of steps has room for `csv_steps`.
    """

    units: int
    hidden: list[int]
    cut: float
    target_values: list[float] | None
    feature_names: list[str]
    training_rows: int
    test_rows: int
    epoch_steps: int
    csv_steps: int
    constant_input: float | None
    mean: list[float] | None
    deviation: list[float] | None
    target_mean: float | None
    target_deviation: float | None


def report_shape(problem: Problem, csv_steps: int) -> Shape:
    scaling, target = problem.scaling, problem.target_scaling
    return {
        "units": problem.units,
        "hidden": list(problem.hidden),
        "cut": problem.cut,
        "target_values": None if problem.rule.regression else [problem.rule.off, problem.rule.on],
        "feature_names": problem.feature_names,
        "training_rows": len(problem.train_rows),
        "test_rows": len(problem.test_rows),
        "epoch_steps": problem.epoch_steps,
        "csv_steps": csv_steps,
        "constant_input": problem.constant_input,
        "mean": scaling.mean.tolist() if scaling else None,
        "deviation": scaling.deviation.tolist() if scaling else None,
        "target_mean": target.mean.item() if target else None,
        "target_deviation": target.deviation.item() if target else None,
    }


class LayerWeights(TypedDict):
    weights: list[list[float]]
    bias: list[float]
    summary: NotRequired[Summary]


class Weights(LayerWeights):
    """The output layer's. Only a network has `hidden`."""

    step: int
    hidden: NotRequired[list[LayerWeights]]


def weights_by_layer(state: State, listing: Listing) -> Weights:
    shown = [tidy(state.problem, w[None], state.rate, n) for n, w in enumerate(state.layers)]
    *hidden, output = (listing.weights(w, listing.units(state.problem, n))[0] for n, w in enumerate(shown))
    weights: Weights = {"step": state.step, **output}  # type: ignore[typeddict-item]
    return {**weights, "hidden": hidden} if hidden else weights


class LayerHyperplanes(TypedDict):
    hyperplanes: list[Hyperplane | None]
    summary: NotRequired[Summary]


class Hyperplanes(LayerHyperplanes):
    """The output layer's. Only a network has `hidden`, and a layer's then lie among the outputs before it."""

    step: int
    hidden: NotRequired[list[LayerHyperplanes]]


def hyperplanes_by_layer(state: State, listing: Listing) -> Hyperplanes:
    layers: list[LayerHyperplanes] = []
    for n, w in enumerate(state.layers):
        (layer,) = report_layers(state.problem, w[None], state.rate, n, listing)
        layers.append({"hyperplanes": layer["hyperplanes"]})
        if "summary" in layer:
            layers[-1]["summary"] = layer["summary"]
    *hidden, output = layers
    hyperplanes: Hyperplanes = {"step": state.step, **output}  # type: ignore[typeddict-item]
    return {**hyperplanes, "hidden": hidden} if hidden else hyperplanes


class Outlook(TypedDict):
    """`complete` is false if the look ahead ended before what was asked for."""

    step: int
    epoch: int
    updates: int
    status: Status
    complete: bool


def report_outlook(state: State, complete: bool) -> Outlook:
    return Outlook(
        step=state.step, epoch=state.epoch, updates=state.updates, status=state.status, complete=complete
    )

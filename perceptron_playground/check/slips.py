"""The right programs and the usual slips, each as a program to replay and a sentence for its author.

The sentences use words, not symbols or the API's names, so that they hold in every book's notation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from perceptron_playground.check.program import Program
from perceptron_playground.learning.problem import Problem

Cause = Literal[
    "rounding",
    "tie_rule",
    "cut_off",
    "target_values",
    "layout",
    "after",
    "includes_start",
    "start",
    "learning_rate",
    "other_order",
    "other_targets",
    "no_movement",
    "bias_sign",
    "no_bias_update",
    "bias_step",
    "bias_per_weight",
    "bias_without_rate",
    "bias_unused",
    "doubled_step",
    "missing_step",
    "missing_input",
    "label_mismatch",
    "label_for_error",
    "batch",
    "online",
    "reduction",
    "missing_slope",
    "extra_slope",
    "slope_of_output",
    "gradient_ascent",
    "sigmoid_targets",
    "missing_momentum",
    "missing_penalty",
    "rival_not_lowered",
    "one_vs_rest",
    "updated_weights",
    "missing_hidden_slope",
    "frozen_hidden",
    "unexplained",
]

# What a program does at a tie.
TIES = {
    "half": "counts half a mistake and makes half of the usual update",
    "mistake": "counts a mistake",
    "positive": "gives the positive class",
    "negative": "gives the negative class",
    "first": "gives the first of those classes",
}


@dataclass(frozen=True)
class Slip:
    """`cause` is None for the run's own rule."""

    cause: Cause | None
    program: Program
    advice: str


def tie_slips(problem: Problem, right: Program) -> Iterator[Slip]:
    if problem.model.smooth:
        return
    for tie in ("first", "mistake") if right.has_rival else ("positive", "negative", "mistake", "half"):
        if tie != right.tie:
            yield Slip("tie_rule", replace(right, tie=tie), "")


def variants(problem: Problem, right: Program) -> Iterator[Slip]:
    """Right programs from books that set the unit up in another way."""
    if not problem.model.smooth:
        if not right.has_rival:
            advice = (
                "Your unit fires above 0.5, not above 0. That is a perceptron whose bias starts 0.5 lower."
            )
            yield Slip("cut_off", replace(right, cut_off=0.5), advice)
    elif problem.dataset.classes and problem.settings.loss == "squared":
        lowest = (problem.model.output.range or (-1, 1))[0]
        for off in (0.0, -1.0):
            if lowest <= off and right.target_values != (off, 1):
                advice = f"Your program trains on targets of {'−1' if off else '0'} and 1, as some books do."
                yield Slip("target_values", replace(right, target_values=(off, 1.0)), advice)


def rule_slips(problem: Problem, right: Program) -> Iterator[Slip]:
    """Every slip but the rate, the likeliest first."""
    kind = _smooth_slips if problem.model.smooth else _rival_slips if right.has_rival else _perceptron_slips
    for group in (_network_slips, kind, _bias_slips, _batch_slips, _update_slips):
        for cause, advice, changes in group(problem, right):
            yield Slip(cause, replace(right, **changes), advice)


def rate_slips(right: Program, rates: Sequence[float]) -> Iterator[Slip]:
    for rate in rates:
        advice = (
            f"Your program follows the rule at a learning rate of {rate:g}. This run uses {right.rate:g}."
        )
        if rate == 1:
            advice += " Leaving the rate out of the update has the same effect."
        elif rate == 2 * right.rate:
            advice += " A squared error without the factor ½ has the same effect."
        yield Slip("learning_rate", replace(right, rate=rate), advice)


# A cause, its advice, and what it changes in the right program.
_Slips = Iterator[tuple[Cause, str, dict[str, Any]]]


def _perceptron_slips(problem: Problem, right: Program) -> _Slips:
    advice = (
        "Your steps are twice ours. With labels of ±1, the target minus the output is ±2 on a mistake. Halve "
        f"it, or use the label itself. A rate of {2 * right.rate:g} would print the same."
    )
    yield "doubled_step", advice, {"rate": 2 * right.rate}
    advice = (
        "Your error is the target minus the activation. A perceptron first turns the activation into a "
        "class with the step function. Without that, the rule is Adaline's."
    )
    for signed in (False, True):
        yield "missing_step", advice, {"error": "activation", "signed_targets": signed}
    advice = "Your targets are {}, but your outputs are {}. Use the same two values for both."
    yield "label_mismatch", advice.format("−1 and 1", "0 and 1"), {"signed_targets": True}
    yield "label_mismatch", advice.format("0 and 1", "−1 and 1"), {"signed_outputs": True}
    advice = (
        "Your update uses the label in place of the error, so a label of 0 changes nothing. "
        "Use the target minus the output, or change the labels to −1 and 1."
    )
    yield "label_for_error", advice, {"error": "label_if_wrong"}
    yield "label_for_error", advice, {"error": "label_if_no_margin"}
    advice = (
        "Your update uses the label in place of the error, and also moves on patterns that are already "
        "right. Update only after a mistake."
    )
    for signed in (False, True):
        yield "label_for_error", advice, {"error": "label", "signed_targets": signed}


def _rival_slips(problem: Problem, right: Program) -> _Slips:
    advice = "Your update adds the input to the true class's unit. It must also subtract it from the winner."
    yield "rival_not_lowered", advice, {"error": "label_if_wrong"}
    advice = "Your units each learn their class alone. In this run the largest activation wins."
    for tie in ("positive", "negative", "mistake"):
        yield "one_vs_rest", advice, {"has_rival": False, "tie": tie}


def _smooth_slips(problem: Problem, right: Program) -> _Slips:
    model, has_hidden = problem.model, bool(problem.hidden)
    if right.has_slope:
        advice = "Your δ is only the error. For the squared error, also multiply by the slope of the output."
        yield "missing_slope", advice, {"has_slope": False}
        if has_hidden:
            advice = "No δ in your network has a slope. Multiply each by the slope of its unit's output."
            yield "missing_slope", advice, {"has_slope": False, "backward": "no_slope"}
    elif problem.settings.loss == "cross_entropy":
        advice = (
            "Your δ is the error times the slope of the output. With cross-entropy the slope cancels, "
            "so δ is only the target minus the output."
        )
        yield "extra_slope", advice, {"has_slope": True}
    if right.has_slope or has_hidden:
        advice = (
            "Your slope applies the activation function a second time, to a value that is already an output. "
            "Give your derivative the activation, or write it in terms of the output."
        )
        yield "slope_of_output", advice, {"slope_of_output": True}
    if model.output.range == (0, 1) and not model.joint:
        advice = (
            "Your unit is trained on targets of ±1, but its output cannot go below 0. "
            "Use targets of 0 and 1, or a tanh unit."
        )
        yield "sigmoid_targets", advice, {"signed_targets": True}
    if problem.settings.loss == "hinge":
        advice = "Your labels are 0 and 1. The hinge loss needs labels of −1 and 1."
        yield "label_mismatch", advice, {"target_values": (0.0, 1.0)}
    advice = "Your update uses the label in place of the error. Use the target minus the output."
    yield "label_for_error", advice, {"error": "label"}
    if right.momentum:
        advice = "Your update has no momentum. Keep the last step, and add its share to the next one."
        yield "missing_momentum", advice, {"momentum": 0.0}
    if right.l1 or right.l2:
        advice = "Your update has no penalty. This run also pulls every weight towards 0."
        yield "missing_penalty", advice, {"l1": 0.0, "l2": 0.0}


def _network_slips(problem: Problem, right: Program) -> _Slips:
    if not problem.hidden:
        return
    advice = (
        "Your backward pass uses weights that it has already updated. "
        "Compute the δ of every layer first, and only then change any weight."
    )
    yield "updated_weights", advice, {"backward": "updated"}
    advice = "The δ of a hidden unit lacks its slope. Multiply what comes back from above by that slope."
    yield "missing_hidden_slope", advice, {"backward": "no_slope"}
    advice = "Your hidden weights never move. Pass δ back to each hidden layer, and update that layer too."
    yield "frozen_hidden", advice, {"backward": "none"}


def _bias_slips(problem: Problem, right: Program) -> _Slips:
    gain = right.bias_gain
    advice = (
        "Your activation and your update disagree about the sign of the bias. A bias that is added to the "
        "activation moves with the error. A threshold, which is subtracted, moves against it."
    )
    yield "bias_sign", advice, {"bias_sign": -1}
    if gain:
        yield "bias_sign", advice, {"bias_gain": -gain}
        advice = "Your program never updates a bias. Treat the bias as the weight of a constant input."
        yield "no_bias_update", advice, {"bias_gain": 0.0}
        if problem.start[:, -1].any():
            yield "no_bias_update", advice, {"bias_gain": 0.0, "bias_sign": 0}
        if problem.width > 1 and not problem.hidden:
            advice = (
                f"Your bias moves {problem.width} times as far as it should: once for each weight. "
                "Move its update out of the loop over the weights."
            )
            yield "bias_per_weight", advice, {"bias_gain": gain * problem.width}
        if right.rate != 1:
            advice = "Your bias moves without the learning rate. Multiply its step by the rate too."
            yield "bias_without_rate", advice, {"bias_gain": gain / right.rate}
    advice = "Your activation leaves the bias out, so the bias has no effect on the output."
    yield "bias_unused", advice, {"bias_sign": 0}
    if gain != 1:
        here = f"multiplies that by r² = {gain:g}" if gain else "keeps the bias fixed"
        yield (
            "bias_step",
            f"Your bias moves by the rate times the error. This run {here}.",
            {"bias_gain": 1.0},
        )


def _batch_slips(problem: Problem, right: Program) -> _Slips:
    rows = len(problem.train_rows)
    if right.batch_size < rows:
        for mean, verb in ((False, "sums"), (True, "averages")):
            advice = (
                f"Your program {verb} the changes of a whole epoch and applies them at once (batch). "
                "This run updates as it goes, so later patterns already see the new weights."
            )
            yield "batch", advice, {"batch_size": rows, "mean": mean}
    if right.batch_size > 1:
        advice = "Your program updates after each pattern (online). This run updates once for each batch."
        yield "online", advice, {"batch_size": 1}
        yours, ours = ("sums", "averages") if right.mean else ("averages", "sums")
        advice = f"Your program {yours} the changes in a batch, and this run {ours} them."
        yield "reduction", advice, {"mean": not right.mean}


def _update_slips(problem: Problem, right: Program) -> _Slips:
    advice = (
        "Each of your steps has the wrong sign, so the error grows. "
        "The error is the target minus the output, in that order. If you use the gradient, subtract it."
    )
    yield "gradient_ascent", advice, {"rate": -right.rate}
    advice = "Your update leaves the input out, so all weights move alike. Multiply each change by its input."
    yield "missing_input", advice, {"has_input": False}

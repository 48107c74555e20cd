"""The usual slips, each as a program to replay and a sentence for its author."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from perceptron_playground.check.replay import Program
from perceptron_playground.learning.problem import Problem

Cause = Literal[
    "rounding",
    "tie_rule",
    "bias_sign",
    "no_bias_update",
    "bias_step",
    "doubled_step",
    "learning_rate",
    "batch",
    "online",
    "reduction",
    "missing_slope",
    "gradient_ascent",
    "sigmoid_targets",
    "layout",
    "after",
    "includes_start",
    "unexplained",
]

_TIES = {
    "half": "gives the output ½, as sign(0) = 0 does",
    "mistake": "counts as a mistake for either class, as with y·a <= 0",
    "positive": "gives the positive class, as with a >= 0",
    "negative": "gives the negative class, as with a > 0",
}


@dataclass(frozen=True)
class Slip:
    cause: Cause
    program: Program
    advice: str


def tie_slips(problem: Problem, right: Program) -> Iterator[Slip]:
    for tie, effect in _TIES.items():
        if problem.is_perceptron and tie != right.tie:
            advice = (
                f"In your program an activation of exactly 0 {effect}. In this run it {_TIES[right.tie]}. "
                f"Books differ on this: set tie to {tie} to follow yours."
            )
            yield Slip("tie_rule", replace(right, tie=tie), advice)


def rule_slips(problem: Problem, right: Program) -> Iterator[Slip]:
    """Every slip but the tie rule and the rate, the likeliest first."""
    if problem.is_perceptron:
        yield Slip(
            "doubled_step",
            replace(right, rate=2 * right.rate),
            "Your steps are twice ours. With labels of ±1, the difference y − ŷ is ±2 on a mistake: "
            f"use Δw = ηyx, or halve the difference. A rate of {2 * right.rate:g} would look the same.",
        )
    yield from _bias_slips(problem, right)
    yield from _batch_slips(problem, right)
    yield Slip(
        "gradient_ascent",
        replace(right, rate=-right.rate),
        "Your program climbs the error: each step has the wrong sign. Add γ(t − ŷ)x, with the target "
        "first, or subtract the gradient.",
    )
    if right.has_slope:
        slope = "ŷ(1 − ŷ)" if problem.settings.model == "sigmoid" else "1 − ŷ²"
        yield Slip(
            "missing_slope",
            replace(right, has_slope=False),
            f"Your δ is t − ŷ, without the factor g′ = {slope} that the chain rule gives the squared error.",
        )
    if problem.settings.model == "sigmoid":
        yield Slip(
            "sigmoid_targets",
            replace(right, signed_targets=True),
            "Your sigmoid is trained on targets of ±1, but it cannot go below 0. "
            "Use targets of 0 and 1, or a tanh unit.",
        )


def _bias_slips(problem: Problem, right: Program) -> Iterator[Slip]:
    yield Slip(
        "bias_sign",
        replace(right, bias_sign=-1),
        "Your activation subtracts b, as for a threshold, but your update moves b as for a bias. "
        "With a = w·x − b, subtract γδ from b. With a = w·x + b, add it.",
    )
    if right.bias_gain:
        yield Slip(
            "bias_sign",
            replace(right, bias_gain=-right.bias_gain),
            "Your bias moves the wrong way. With a = w·x + b, add γδ to b. With a = w·x − ϑ, subtract it.",
        )
        yield Slip(
            "no_bias_update",
            replace(right, bias_gain=0.0),
            "Your program never updates the bias. Treat it as the weight of a constant input.",
        )
    if right.bias_gain != 1:
        here = f"by γδr², with r² = {right.bias_gain:g}" if right.bias_gain else "not at all"
        advice = f"Your bias moves by γδ. Under this run's bias_update it moves {here}."
        yield Slip("bias_step", replace(right, bias_gain=1.0), advice)


def _batch_slips(problem: Problem, right: Program) -> Iterator[Slip]:
    rows = len(problem.train_rows)
    if right.batch_size < rows:
        for mean, verb in ((False, "sums"), (True, "averages")):
            yield Slip(
                "batch",
                replace(right, batch_size=rows, mean=mean),
                f"Your program {verb} the changes of a whole epoch and applies them at once (batch). "
                "This run updates as it goes (online), so later patterns already see the new weights.",
            )
    if right.batch_size > 1:
        advice = "Your program updates after each pattern (online). This run updates once for each batch."
        yield Slip("online", replace(right, batch_size=1), advice)
        yours, ours = ("sums", "averages") if right.mean else ("averages", "sums")
        advice = f"Your program {yours} the changes in a batch, and this run {ours} them (reduction)."
        yield Slip("reduction", replace(right, mean=not right.mean), advice)


def rate_slips(right: Program, rates: Sequence[float]) -> Iterator[Slip]:
    for rate in rates:
        advice = (
            f"Your program follows the rule at a learning rate of {rate:g}. This run uses {right.rate:g}."
        )
        yield Slip("learning_rate", replace(right, rate=rate), advice)

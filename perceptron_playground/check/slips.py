"""The known slips, and which programs can have each. `program` has their arithmetic."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from perceptron_playground.check.program import Program
from perceptron_playground.check.trace import Trace

_OF_THE_RATE = ("bias_without_rate", "bias_overwritten")  # their arithmetic depends on the rate
_OF_A_BIAS = ("no_bias_update", "bias_sign", "bias_per_weight", *_OF_THE_RATE)
_OF_A_SLOPE = ("slope_of_output", "slope_of_activation", "wrong_slope")
_OF_A_PERCEPTRON = (
    "signed_targets",
    "signed_outputs",
    "label_if_wrong",
    "signed_label_always",
    "inverted_step",
)
# The output layer's own step is right under these.
HIDDEN_SLIPS = ("updated_weights", "missing_hidden_slope", "raw_error_back", "frozen_hidden", "hidden_sign")
_BY_LAYER = (
    *_OF_A_BIAS,
    "bias_unused",
    "missing_input",
    "swapped_inputs",
    *_OF_A_SLOPE,
    "missing_hidden_slope",
)
_MAY_HIDE = ("bias_unused", "missing_hidden_slope")  # no other part need fit, to point to their layer
# Of slips that print the same, the earlier is named. The last three are found by fitting.
SLIPS = (
    *("gradient_ascent", *_OF_A_BIAS, "bias_unused", "missing_input", *_OF_A_PERCEPTRON, "unsigned_hinge"),
    *("label_always", "rival_not_lowered", "sigmoid_targets", "missing_slope", "missing_top_slope"),
    *(*_OF_A_SLOPE, *HIDDEN_SLIPS, "no_slopes", "swapped_inputs"),
    *("penalty_sign", "stale_gradient", "wrong_update"),
)
_CAUSES = {
    **dict.fromkeys(("signed_targets", "signed_outputs", "unsigned_hinge"), "label_mismatch"),
    **dict.fromkeys(("label_if_wrong", "label_always", "signed_label_always"), "label_for_error"),
    **dict.fromkeys(("missing_top_slope", "no_slopes"), "missing_slope"),
}


def cause_of(p: Program) -> str:
    return _CAUSES.get(str(p.slip), str(p.slip))


def slipped(
    right: Program, trace: Trace, rows: int, names: Collection[str] = SLIPS, by_layer: bool = False
) -> Iterator[Program]:
    """A right program with each slip that it can have, and with `by_layer` also in each layer alone."""
    possible = [_possible(right, trace, layer) for layer in range(len(trace.shapes))]
    for name in names:
        if layers := [layer for layer, own in enumerate(possible) if own.get(name)]:
            is_apart = len(layers) > 1 and name in (_BY_LAYER if by_layer else _MAY_HIDE)
            for p in right.equivalents(rows) if name in _OF_THE_RATE else [right]:
                yield from (replace(p, slip=name, only=layer) for layer in [None, *layers * is_apart])


def _possible(p: Program, trace: Trace, layer: int) -> dict[str, object]:
    """Whether each slip can be in this layer, and is anything but the right rule there."""
    has_slope, has_bias = p.model in ("sigmoid", "tanh") and p.loss != "cross_entropy", p.bias_gain == 1
    is_plain, curve = not (p.smooth or p.argmax), (*p.hidden, None)[layer]
    has_size = has_bias and p.optimizer != "adam"  # Adam's step does not depend on the size of the pull
    return {
        **dict.fromkeys(("gradient_ascent", "missing_input"), True),
        **dict.fromkeys(("no_bias_update", "bias_sign", "bias_unused"), has_bias),
        "swapped_inputs": p.smooth and trace.shapes[layer][1] > 2,
        "bias_per_weight": has_size and trace.shapes[layer][1] > 2,
        "bias_without_rate": has_size and p.rate,
        "bias_overwritten": has_size and p.rate and p.smooth,
        **dict.fromkeys(_OF_A_PERCEPTRON, is_plain),
        "unsigned_hinge": p.loss == "hinge",
        "label_always": is_plain or has_slope,
        "rival_not_lowered": p.argmax,
        "sigmoid_targets": p.model == "sigmoid" and p.targets == (0, 1),
        "missing_slope": p.model == "tanh",
        **dict.fromkeys(_OF_A_SLOPE, curve in ("sigmoid", "tanh") if curve else has_slope),
        **dict.fromkeys(HIDDEN_SLIPS, p.smooth and curve),
        "missing_hidden_slope": p.smooth and curve not in (None, "linear"),
        **dict.fromkeys(("missing_top_slope", "no_slopes", "raw_error_back"), has_slope and curve),
    }

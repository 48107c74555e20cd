"""A program that a student may have written, and its arithmetic, with a switch for each known slip.

The functions, losses and optimisers are the engine's. The engine cannot play this part itself: it is built
never to slip, and to follow one run. Here the weights may be a stack, [anything…][number].
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Floats
from perceptron_playground.learning import rules
from perceptron_playground.learning.layers import split
from perceptron_playground.learning.models import (
    MODELS,
    SIGMOID,
    SQUARED_LOSSES,
    STEP,
    TANH,
    Output,
    hidden_output,
)
from perceptron_playground.learning.optimizers import ADAM, RATE_TIMES_PULL, optimizer_for

# What is fitted to a trace.
TERMS = ("rate", "momentum", "l2", "l2_all", "l1")
# What a perceptron's slip takes for its error, as the factors of t, ŷ and 1.
_ERRORS = {
    "signed_targets": (2, -1, -1),
    "signed_outputs": (1, -2, 1),
    "label_always": (1, 0, 0),
    "signed_label_always": (2, 0, -1),
    "inverted_step": (1, 1, -1),
}


@dataclass(frozen=True)
class Program:
    """A field that is named as a setting means the same. `rate` is 0 until it has been found."""

    model: str = "perceptron"
    loss: str | None = None
    hidden: tuple[str, ...] = ()  # each hidden layer's function
    targets: tuple[float, float] | None = (0, 1)  # None: the numbers in the data
    labels: str = "own"  # and `scaling`: see `Examples`
    scaling: str = "none"
    argmax: bool = False
    tie: str = "half"
    cut_off: float = 0  # the activation above which a perceptron fires
    bias_gain: float = 1
    slip: str | None = None
    only: int | None = None  # the layer with the slip, if not all have it
    rate: float = 0
    batch_size: int = 1
    mean: bool = False
    optimizer: str = "sgd"
    momentum: float = 0
    l1: float = 0
    l2: float = 0
    l2_all: float = 0  # of the biases too
    decay: tuple[int, float] | None = None  # so many epochs, and the factor after them

    @property
    def smooth(self) -> bool:
        return MODELS[self.model].smooth

    @property
    def has_memory(self) -> bool:
        return bool(self.momentum or self.decay) or self.optimizer != "sgd"

    @property
    def is_doubled(self) -> bool:
        return self.loss == "sum_of_squares" or (not self.smooth and self.targets == (-1, 1))

    @property
    def factor(self) -> float:
        """How much of each row's δx a step takes at rate 1."""
        return (1 + self.is_doubled) / (self.batch_size if self.mean else 1)

    @property
    def scale(self) -> float:
        """Adam's step does not depend on the size of the pull."""
        return self.factor if self.optimizer == "sgd" else 1

    @property
    def corrected(self) -> "Program":
        """Without its slip."""
        momentum = 0 if self.slip == "stale_gradient" else self.momentum
        penalties: Any = {"l2": abs(self.l2), "l2_all": abs(self.l2_all)}
        return replace(self, slip=None, only=None, momentum=momentum, **penalties)

    @property
    def for_engine(self) -> "Program":
        """The engine's perceptron has targets of 0 and 1."""
        return self if self.smooth else replace(self, rate=self.rate * (1 + self.is_doubled), targets=(0, 1))

    def equivalents(self, rows: int) -> Iterator["Program"]:
        """A sum, a mean and a factor of 2 only change the rate, and under Adam only the penalty."""
        own = [replace(self, loss=loss) for loss in SQUARED_LOSSES if self.loss in SQUARED_LOSSES] or [self]
        if not (self.smooth or self.argmax or self.slip):
            own = [replace(self, targets=(low, 1)) for low in (0, -1)]
        for mean in (True, False) if self.batch_size > 1 and rows % self.batch_size == 0 else (self.mean,):
            for p in (replace(one, mean=mean) for one in own):
                penalties: Any = {name: getattr(p, name) * p.factor / self.factor for name in TERMS[2:]}
                yield replace(p, rate=p.rate * self.scale / p.scale, **penalties)

    def slip_in(self, layer: int) -> str | None:
        return self.slip if self.only in (None, layer) else None


def tie_rules(p: Program) -> tuple[str, ...]:
    return ("first", "mistake") if p.argmax else ("positive", "negative", "mistake", "half")


def leans(ties: Sequence[str], t: Floats, argmax: bool) -> Floats:
    """What takes the place of an activation at a tie, under each tie rule: [rule][as t]."""
    if argmax:
        first = -np.arange(t.shape[-1]) + 0 * t
        own = {"mistake": first - t.shape[-1] * t, "last": -first, "lucky": first + t.shape[-1] * t}
        return np.stack([own.get(tie, first) for tie in ties])
    by_rule = {"positive": 1 + 0 * t, "negative": 0 * t - 1, "half": 0 * t, "mistake": 1 - 2 * t}
    return np.stack([by_rule.get(tie, 2 * t - 1) for tie in ties])


def pull(
    p: Program,
    trace: Trace,
    w: Floats,
    x: Floats,
    t: Floats,
    shares: Floats | None = None,
    *,
    each: bool = False,
    rate: Any = None,
    after: Floats | None = None,
    tie: tuple[Floats, Floats] | None = None,
) -> Floats:
    """Σ δx for every weight, over the rows of x, which end in a 1. With `each`, a pull for each row.

    A row counts by its share. `after` are the weights after the step, if they are known. `tie` holds how far
    each weight may be off, and the `leans` for activations that this leaves undecided.
    """
    rate = p.rate if rate is None else rate
    layers = split(w * ~_slipped(p, trace) if p.slip == "bias_unused" else w, trace.shapes)
    outputs = [*(hidden_output(name, p.tie) for name in p.hidden), MODELS[p.model].output]
    inputs, activations = [x], [x @ layers[0].swapaxes(-1, -2)]
    for matrix, output in zip(layers[1:], outputs, strict=False):
        h = output.g(activations[-1])
        inputs.append(np.concatenate([h, np.ones((*h.shape[:-1], 1))], axis=-1))
        activations.append(inputs[-1] @ matrix.swapaxes(-1, -2))
    if p.smooth:
        delta, back = _smooth_delta(p, activations[-1], t)
    else:
        assert tie is not None
        margin = np.abs(inputs[-1]) @ split(tie[0], trace.shapes)[-1].swapaxes(-1, -2)
        delta = back = _perceptron_delta(p, activations[-1], t, margin, tie[1])
    pulls: list[Floats] = []
    for k in reversed(range(len(layers))):
        own = delta if shares is None else delta * shares[..., None]
        signal = np.ones_like(inputs[k]) if p.slip_in(k) == "missing_input" else inputs[k]
        if p.slip_in(k) == "swapped_inputs":
            signal = np.roll(signal[..., ::-1], -1, axis=-1)
        sums = own[..., None] * signal[..., None, :] if each else own.swapaxes(-1, -2) @ signal
        pulls.insert(0, sums.reshape(*sums.shape[:-2], -1))
        if k:
            slip, matrix = p.slip_in(k - 1), layers[k]
            if slip == "updated_weights" and after is not None:
                matrix = split(after, trace.shapes)[k]
            elif slip == "updated_weights":
                matrix = matrix + np.expand_dims(rate, -1) * sums
            slope = _slope(outputs[k - 1], activations[k - 1], inputs[k][..., :-1], slip)
            delta = back = slope * (back @ matrix[..., :-1])
    total = np.concatenate(pulls, axis=-1) if p.hidden else pulls[0]
    if p.slip or p.bias_gain != 1:
        total = total * _gains(p, trace, rate)
    if p.slip == "bias_overwritten":
        lost = w * _slipped(p, trace) / rate
        lost = lost * shares.sum(axis=-1, keepdims=True) if p.mean and shares is not None else lost
        total = total - (lost[..., None, :] if each else lost)
    return total


def _slipped(p: Program, trace: Trace) -> Any:
    """Flags the biases that a slip concerns."""
    return trace.is_bias if p.only is None else trace.parts == 2 * p.only + 1


def _gains(p: Program, trace: Trace, rate: Any) -> Any:
    """What each weight's pull is multiplied by."""
    gains = np.where(trace.is_bias, p.bias_gain or trace.printed * bool(trace.unprinted), 1.0)
    if p.slip in ("frozen_hidden", "hidden_sign"):
        is_hidden = trace.parts < 2 * len(p.hidden)
        return np.where(is_hidden, gains * (0 if p.slip == "frozen_hidden" else -1), gains)
    factors = {"no_bias_update": 0, "bias_sign": -1, "bias_without_rate": 1 / np.maximum(rate, 1e-300)}
    if p.slip == "bias_per_weight":
        factors[p.slip] = np.array([columns - 1 for _, columns in trace.shapes])[trace.parts // 2]
    if p.slip in factors:
        return np.where(_slipped(p, trace), gains * factors[p.slip], gains)
    return -gains if p.slip == "gradient_ascent" else gains


def _slope(output: Output, a: Floats, y: Floats, slip: str | None) -> Any:
    if slip in ("slope_of_output", "slope_of_activation"):
        return output.slope(output.g(y) if slip == "slope_of_output" else a)
    output = (TANH if output is SIGMOID else SIGMOID) if slip == "wrong_slope" else output
    return 1.0 if slip in ("missing_hidden_slope", "no_slopes") else output.slope(y)


def _smooth_delta(p: Program, a: Floats, t: Floats) -> tuple[Floats, Floats]:
    """The output layer's δ, and what it passes back."""
    model, slip = MODELS[p.model], p.slip_in(len(p.hidden))
    y, loss = model.output.g(a), model.losses[str(p.loss)]
    t = {"sigmoid_targets": 2 * t - 1, "unsigned_hinge": (t + 1) / 2}.get(slip, t) if slip else t
    error = t + 0 * y if slip == "label_always" else loss.delta(t, y, lambda _: 1.0)  # type: ignore[arg-type,return-value]
    if not loss.has_slope or model.output.slope_formula is None or slip == "missing_slope":
        return error, error
    delta = error * _slope(model.output, a, y, None if slip == "missing_hidden_slope" else slip)
    return error if slip == "missing_top_slope" else delta, error if slip == "raw_error_back" else delta


def _perceptron_delta(p: Program, a: Floats, t: Floats, margin: Floats, lean: Floats) -> Floats:
    if p.argmax:
        is_near = a >= a.max(axis=-1, keepdims=True) - 2 * margin
        y = np.eye(a.shape[-1])[np.where(is_near, lean, -np.inf).argmax(axis=-1)]
    else:
        y = STEP.g(np.where(np.abs(a - p.cut_off) <= margin, lean, a - p.cut_off))
    if p.slip in ("label_if_wrong", "rival_not_lowered"):
        return t * (y != t)
    of_t, of_y, constant = _ERRORS.get(str(p.slip), (1 + p.is_doubled, -1 - p.is_doubled, 0))
    return of_t * t + of_y * y + constant


class Learner:
    """A stack of copies of a program as they train. `terms` give each copy values of its own."""

    def __init__(self, program: Program, trace: Trace, w: Floats, steps: int = 0, **terms: Any) -> None:
        self.program, self.trace, self.w, self.steps = program, trace, w, steps
        self.terms = own = {name: getattr(program, name) for name in TERMS} | terms
        self.optimizer = optimizer_for(program.optimizer, float(np.any(own["momentum"])))
        self.memory = dict.fromkeys(self.optimizer.memory, 0 * w)
        self.l1 = own["l1"] * ~trace.is_bias
        self.l2 = own["l2"] * ~trace.is_bias + own["l2_all"] * trace.printed
        self.has_l1 = self.l1.any()

    def learn(self, x: Floats, t: Floats, epoch: int, tie: tuple[Floats, Floats] | None = None) -> "Learner":
        p, share, after = self.program, 1 / x.shape[-2] if self.program.mean else 1, copy(self)
        rate = self.terms["rate"] * (p.decay[1] ** (epoch // p.decay[0]) if p.decay else 1)
        own = self.terms["rate"] if p.slip == "bias_without_rate" else rate * share
        downhill = share * pull(p, self.trace, self.w, x, t, rate=own, tie=tie) - self.l2 * self.w
        values = {**self.terms, "w": self.w, "rate": rate, "step": self.steps + 1, "pull": downhill}
        self.optimizer.apply(values := values | {RATE_TIMES_PULL: rate * downhill, **self.memory})
        after.steps, after.memory = self.steps + 1, {name: values[name] for name in self.memory}
        after.w = rules.shrink(values["w"], rate * self.l1) if self.has_l1 else values["w"]
        return after

    def kept(self, choice: int, lane: int | slice = slice(None)) -> "Learner":
        """Those of a stack of [choice][lane] that took some rows, or one of them."""
        own, tables = copy(self), [w[choice] if w.ndim > 2 else w for w in (self.w, *self.memory.values())]
        own.w, *memory = ((w[lane] if w.ndim > 1 else w).copy() for w in tables)
        own.memory = dict(zip(self.memory, memory, strict=True))
        return own


def adams_step(memory: dict[str, Any], number: int, pull: Floats) -> tuple[Floats, dict[str, Any]]:
    """At rate 1, with the moments after it. Steps count from 1."""
    ADAM.apply(
        values := {**dict.fromkeys(ADAM.memory, 0), **memory, "w": 0, "rate": 1, "step": number, "pull": pull}
    )
    return values["w"], {name: values[name] for name in ADAM.memory}


def adams_moments(pulls: Floats, steps: Floats) -> dict[str, Any]:
    """After a first step that was not printed. Each weight's pull there is fitted to the next steps."""
    sizes = np.where(pulls.any(axis=0), np.abs(pulls).max(axis=0), 0.01)
    guesses = np.outer([0, -2.5, -1, -0.7, -0.2, 0.2, 0.7, 1, 2.5], sizes > 0)
    for _ in range(15):
        first, misses = sizes * np.sinh([guesses, guesses + 1e-7]), []
        memory = adams_step({}, 1, first)[1]
        for number, (own, step) in enumerate(zip(pulls, steps, strict=True), 2):
            found, memory = adams_step(memory, number, own)
            misses.append(found - step)
        miss, nudged = np.swapaxes(misses, 0, 1)
        slope = (nudged - miss) / 1e-7
        guesses -= ((slope * miss).sum(axis=0) / ((slope**2).sum(axis=0) + 1e-30)).clip(-0.5, 0.5)
    return adams_step({}, 1, first[0, (miss**2).sum(axis=0).argmin(axis=0), range(len(sizes))])[1]

"""The gradient of a smooth model. Vectors hold all layers, one after another."""

import math
from collections.abc import Sequence

import numpy as np

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.learning import rules
from perceptron_playground.learning.layers import Weights, as_layers
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.response import blocks


def total_pull(problem: Problem, layers: Sequence[Floats], rows: Rows, scale: float) -> Floats:
    """`scale` times Σδx over some rows: the way down their summed loss. NaN if an activation overflows."""
    parts = (_pull(problem, layers, rows[block], scale) for block in blocks(problem, len(rows)))
    return sum(parts, next(parts))


def _pull(problem: Problem, layers: Sequence[Floats], rows: Rows, scale: float) -> Floats:
    output, hidden, constant = problem.model.output, problem.hidden_output, problem.rule.bias_gain
    inputs = rules.forward(layers[:-1], problem.x.take(rows, 0), hidden.g)
    a = rules.activation(layers[-1], inputs[-1])
    t = problem.targets(problem.patterns.labels.take(rows))
    delta = problem.loss.delta(t, output.g(a), output.slope) * (scale if is_finite(a) else math.nan)
    deltas = rules.backward(layers, inputs, delta, hidden.slope)
    return np.concatenate([rules.pull(d, x, constant) for d, x in zip(deltas, inputs, strict=True)], None)


def is_finite(values: Floats) -> bool:
    return bool(np.isfinite(values).all())


@np.errstate(all="ignore")
def penalty(problem: Problem, weights: Weights) -> float:
    """½ l2 Σw² + l1 Σ|w|, without the biases."""
    l1, l2 = problem.rule.l1, problem.rule.l2
    if not (l1 or l2):
        return 0.0
    return sum(float((abs(w[:, :-1]) * (l1 + l2 / 2 * abs(w[:, :-1]))).sum()) for w in as_layers(weights))


@np.errstate(all="ignore")
def gradient_size(problem: Problem, weights: Weights) -> float:
    """|∇E| over all that learns. Where |w| has a kink, at 0, the slope nearest to flat counts."""
    layers, rule, rows = as_layers(weights), problem.rule, problem.train_rows
    downhill = total_pull(problem, layers, rows, 1 / len(rows) if rule.mean else 1)
    if rule.l1 or rule.l2:
        w, l1 = np.concatenate(layers, None), rule.l1 * problem.penalised
        downhill -= rule.l2 * problem.penalised * w
        downhill = np.where(w == 0, rules.shrink(downhill, l1), downhill - l1 * np.sign(w))
    return float(np.linalg.norm(downhill))

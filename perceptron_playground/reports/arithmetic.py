"""What the units worked out in some steps, from the weights on either side of each."""

from typing import Any, NamedTuple

import numpy as np

from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.learning import rules
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.response import LayerValues, blocks, respond
from perceptron_playground.learning.ties import EPSILON

# A record's fields for each layer. The output layer's include those of the whole step.
Fields = list[dict[str, Any]]


class Taken(NamedTuple):
    """Some steps, with their weights in stacks, and how many rows of a batch to list.

    `before` and `after` are tidied, but a perceptron's tie test must see the residues in `w`.
    """

    before: list[Floats]
    w: Floats
    after: list[Floats]
    rates: Floats
    batches: list[Rows]
    listed: int


@np.errstate(all="ignore")
def arithmetic(problem: Problem, steps: Taken) -> list[Fields]:
    """A call to NumPy costs more than a small step's sums, so steps of one size share their calls."""
    size = problem.rule.batch_size
    alike = [n for n, batch in enumerate(steps.batches) if len(batch) == size <= steps.listed]
    found: dict[int, Fields | None] = {}
    if len(alike) > 1 and not (problem.hidden or (problem.is_perceptron and problem.joint)):
        found = dict(zip(alike, _stacked(problem, steps, alike), strict=True))
    return [found.get(n) or _single(problem, steps, n) for n in range(len(steps.batches))]


def _single(problem: Problem, steps: Taken, n: int) -> Fields:
    before, after, batch = [w[n] for w in steps.before], [w[n] for w in steps.after], steps.batches[n]
    response = respond(problem, [*before[:-1], steps.w[n]], steps.rates.item(n), batch[: steps.listed])
    layers: Fields = [
        {name: None if table is None else table.tolist() for name, table in values._asdict().items()}
        for values in response.layer_values()
    ]
    layers[-1] |= {
        "features": response.inputs[0].tolist(),
        "targets": response.t.tolist(),
        "batch_loss_before": _batch_loss(problem, before, batch),
        "batch_loss": _batch_loss(problem, after, batch),
    }
    return layers


def _batch_loss(problem: Problem, layers: list[Floats], batch: Rows) -> float | None:
    if problem.is_perceptron:
        return None
    total = sum(respond(problem, layers, None, batch[b]).total_loss() for b in blocks(problem, len(batch)))
    return total / len(batch) if problem.rule.mean else total


def _stacked(problem: Problem, steps: Taken, chosen: list[int]) -> list[Fields | None]:
    """As `_single`, on tables of [step][row][unit]. None for a step that may hold a tie."""
    rows, output = np.array([steps.batches[n] for n in chosen]), problem.model.output
    x, t = problem.x[rows], problem.targets(problem.labels[rows.ravel()]).reshape(*rows.shape, -1)

    def activations(w: Floats) -> Floats:
        a: Floats = x @ w[:, :, :-1].swapaxes(1, 2) + w[:, None, :, -1]
        return a

    def batch_losses(a: Floats) -> Floats:
        totals: Floats = problem.loss.value(a, t, output.g(a)).reshape(len(a), -1).sum(axis=1)
        return totals / rows.shape[1] if problem.rule.mean else totals

    a = activations(w := steps.w[chosen])
    tables: dict[str, Floats | None] = {"features": x, "targets": t}
    if problem.is_perceptron:
        y = rules.step(a, t, problem.rule.tie)
        tables |= LayerValues(a, y, None, t - y)._asdict() | {"batch_loss_before": None, "batch_loss": None}
    else:
        y, after = output.g(a), activations(steps.after[0][chosen])
        tables |= LayerValues(a, y, output.slope(y), problem.loss.delta(t, y, output.slope))._asdict()
        tables |= {"batch_loss_before": batch_losses(a), "batch_loss": batch_losses(after)}
    largest = abs(w).max(axis=(1, 2)) + steps.rates.max() * problem.step_sizes.max()
    is_clear = abs(a).min(axis=(1, 2)) > 10 * EPSILON * largest * (1 + problem.reach.sum())
    columns = ([None] * len(a) if table is None else table.tolist() for table in tables.values())
    return [
        [dict(zip(tables, values, strict=True))] if clear else None
        for clear, *values in zip(is_clear, *columns, strict=True)
    ]

"""Which weights a report lists, so that the size of a reply is bounded however large the network is."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.common.arrays import Floats
from perceptron_playground.learning.layers import UNIT_WORK
from perceptron_playground.learning.problem import Problem

# Each unit counts as UNIT_WORK further weights. Any model without hidden layers is within this.
MAX_LISTED_WEIGHTS = 500_000


class Summary(TypedDict):
    """A layer that lists the weights of only `listed_units` units, from `first_unit` on.

    The figures are those of all its weights, without the biases.
    """

    units: int
    inputs: int
    first_unit: int
    listed_units: int
    lowest: float
    highest: float
    norm: float | None


@dataclass(frozen=True)
class Listing:
    """All layers if they fit. Else one, by default the output layer, from `unit` on as far as it fits."""

    most: float = MAX_LISTED_WEIGHTS
    layer: int | None = None
    unit: int = 0
    # If given, the hidden layers after the first are rounded to this many significant digits.
    digits: int | None = None

    def units(self, problem: Problem, layer: int) -> slice:
        if self.layer is None and problem.pattern_work <= self.most:
            return slice(0, problem.shapes[layer][0])
        units, columns = problem.shapes[layer]
        if layer % len(problem.shapes) != (len(problem.hidden) if self.layer is None else self.layer):
            return slice(0, 0)
        return slice(self.unit, int(min(units, self.unit + self.most // (columns + UNIT_WORK))))

    @np.errstate(all="ignore")
    def rounded(self, problem: Problem, stack: Floats, layer: int) -> Floats:
        if self.digits is None or not 0 < layer < len(problem.hidden):
            return stack
        # Up to 10²², a power of ten is exact, and so the quotient prints as a short decimal.
        scale = 10 ** np.clip(self.digits - np.ceil(np.log10(abs(stack))), 0, 22)
        rounded: Floats = np.rint(stack * scale) / scale + 0.0
        return rounded

    def tables(self, stack: Floats, units: slice) -> Any:
        return stack[:, units].tolist()

    def weights(self, stack: Floats, units: slice) -> list[Any]:
        """For each matrix of a stack, `weights` and `bias`, and a `summary` if some units are left out."""
        parts = zip(self.tables(stack[..., :-1], units), stack[..., -1].tolist(), strict=True)
        layers = [{"weights": weights, "bias": bias} for weights, bias in parts]
        if units.stop - units.start == stack.shape[1]:
            return layers
        return [layer | {"summary": _summary(w, units)} for layer, w in zip(layers, stack, strict=True)]


class _Arrays(Listing):
    def tables(self, stack: Floats, units: slice) -> Any:
        return stack


BOUNDED, WHOLE = Listing(), Listing(math.inf)
# For a reader that picks out a few weights itself: they stay arrays, and no boundary is worked out.
AS_ARRAYS = _Arrays(layer=-1)


@np.errstate(all="ignore")
def _summary(w: Floats, listed: slice) -> Summary:
    weights = w[:, :-1]
    return {
        "units": len(w),
        "inputs": weights.shape[1],
        "first_unit": listed.start,
        "listed_units": listed.stop - listed.start,
        "lowest": float(weights.min()),
        "highest": float(weights.max()),
        "norm": math.sqrt(np.einsum("uk,uk", weights, weights)),
    }

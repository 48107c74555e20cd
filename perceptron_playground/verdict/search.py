"""The search for a direction with z·v ≥ 1 for every z, or for a mix of the z that is zero.

What it finds is only a candidate; `certificates` checks it against the data.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from perceptron_playground.common.arrays import Floats, Ints
from perceptron_playground.verdict.leaps import shortest_by_leaps
from perceptron_playground.verdict.question import MOST_CELLS, SearchSpace, TooLargeError

# A vector this close to the span of others, relative to the terms that cancel, lies in that span.
DEPENDENT = 1e-13
ROUNDING = 8 * float(np.finfo(np.float64).eps)
WORKING_ROWS = 512
MOVES_PER_DIMENSION = 200
# A QR factorisation cannot be interrupted. This many multiplications take about half a second.
FACTORISING_WORK = 4e9


class Mix(NamedTuple):
    """Positive shares of some demands' vectors that add up to the zero vector."""

    places: Ints
    shares: Floats


class _Support:
    """The vectors that hold v in place: z·v = 1 on each, and v = Σ multiplier·z, all multipliers ≥ 0.

    The rows of `axes` are an orthonormal basis of their span, and z = coordinates @ axes. NumPy has no
    triangular solver, so the inverse of `coordinates` is kept too, and each use of it is refined once.
    Only the first `size` rows and columns of each array are in use.
    """

    def __init__(self, dimensions: int, most: int) -> None:
        most = min(most, dimensions)
        self.size = 0
        self.v = np.zeros(dimensions)
        self.places = np.empty(most, np.int64)
        self.multipliers = np.empty(most)
        self.z, self.axes = np.empty((2, most, dimensions))
        self.coordinates, self.inverse = np.empty((2, most, most))

    def admit(self, place: int, z: Floats, check_time: Callable[[], None]) -> Mix | None:
        """Lengthen v as little as possible until z·v = 1 too. If no v can do that, return the reason."""
        multiplier, length_of_z = 0.0, math.sqrt(z @ z)
        while True:
            check_time()
            k = self.size
            multipliers, inverse = self.multipliers[:k], self.inverse[:k, :k]
            along, across = self._split(z)
            mix = along @ inverse
            mix += (along - mix @ self.coordinates[:k, :k]) @ inverse
            height = math.sqrt(across @ across)
            independent = k < len(self.places) and height > DEPENDENT * length_of_z * (1 + np.abs(mix).sum())
            full = float((1 - z @ self.v) / height / height) if independent else math.inf
            limits = np.where(mix > 0, multipliers / mix, np.inf)
            first = int(limits.argmin()) if k else 0
            length = min(full, float(limits[first])) if k else full
            if not length < math.inf:
                used = mix < 0
                return Mix(np.append(self.places[:k][used], place), np.append(-mix[used], 1.0))
            if independent:
                self.v += length * across
            np.maximum(multipliers - length * mix, 0.0, out=multipliers)
            multiplier += length
            if length == full:
                self.places[k], self.multipliers[k], self.z[k] = place, multiplier, z
                self._add_axis(across / height, along, height, mix)
                return None
            self._drop(first)

    def _split(self, z: Floats) -> tuple[Floats, Floats]:
        """The coordinates of z in the support's span, and the rest. Twice, as one pass leaves a residue."""
        axes = self.axes[: self.size]
        along = axes @ z
        across = z - along @ axes
        residue = axes @ across
        return along + residue, across - residue @ axes

    def _add_axis(self, axis: Floats, along: Floats, height: float, mix: Floats) -> None:
        k = self.size
        self.axes[k] = axis
        for matrix, row, corner in (
            (self.coordinates, along, height),
            (self.inverse, mix / -height, 1 / height),
        ):
            matrix[k, :k], matrix[:k, k], matrix[k, k] = row, 0.0, corner
        self.size = k = k + 1
        self.v += self.inverse[:k, :k] @ (1 - self.z[:k] @ self.v) @ self.axes[:k]

    def _drop(self, position: int) -> None:
        """Reflect the basis so that its last axis is the one that only this vector needs, and drop both."""
        k = self.size
        coordinates, inverse, axes = self.coordinates[:k, :k], self.inverse[:k, :k], self.axes[:k]
        miss = coordinates @ inverse[:, position]
        miss[position] -= 1
        normal = inverse[:, position] - inverse @ miss
        normal /= math.sqrt(normal @ normal)
        normal[-1] += math.copysign(1.0, normal[-1])
        twice = (normal / abs(normal[-1]))[:, None]
        for matrix in coordinates.T, inverse, axes:
            matrix -= twice * (normal @ matrix)
        self.size = last = k - 1
        for listed in self.places, self.multipliers, self.z, coordinates, inverse.T:
            listed[position] = listed[last]

    def hold(self, places: Ints, z: Floats, slack: float, space: SearchSpace) -> Floats | Mix | None:
        """Admit the lowest of these vectors until all are high enough. None if it goes round in circles."""
        sizes = np.abs(z)
        for _ in range(MOVES_PER_DIMENSION * len(self.v)):
            heights = z @ self.v
            worst = int(heights.argmin())
            if heights[worst] + ROUNDING * (sizes[worst] @ np.abs(self.v)) >= 1 - slack / 2:
                heights += ROUNDING * (sizes @ np.abs(self.v))
                worst = int(heights.argmin())
                if heights[worst] >= 1 - slack / 2:
                    return self.v
            if mix := self.admit(int(places[worst]), z[worst], space.question.check_time):
                return mix
        return None


def shortest_direction(space: SearchSpace, slack: float) -> Floats | Mix | None:
    """The shortest v with z·v ≥ 1 − slack throughout, by Goldfarb and Idnani's dual active-set method."""
    question = space.question
    count, dimensions = question.places, question.dimensions
    if (v := shortest_by_leaps(space, slack)) is not None:
        return v
    if min(count, dimensions) * dimensions > MOST_CELLS:
        raise TooLargeError
    if dimensions > max(2 * count, WORKING_ROWS) and count * count * dimensions <= FACTORISING_WORK:
        # Few long vectors span a small space. The search runs there, so more columns cost it nothing.
        question.check_time()
        basis, short = np.linalg.qr(space.vectors(np.arange(count)).T)
        found = _Support(count, count).hold(np.arange(count), np.ascontiguousarray(short.T), slack, space)
        return found if found is None or isinstance(found, Mix) else basis @ found
    support = _Support(dimensions, count)
    if count <= WORKING_ROWS and count * dimensions <= MOST_CELLS:
        return support.hold(places := np.arange(count), space.vectors(places), slack, space)
    for _ in range(MOVES_PER_DIMENSION * dimensions):
        places = _worst_places(space, support.v, slack, WORKING_ROWS + 2 * support.size)
        if not len(places):
            return support.v
        before = support.v.copy()
        found = support.hold(places, space.vectors(places), slack, space)
        if found is None or isinstance(found, Mix) or np.array_equal(found, before):
            return found
    return None


def _worst_places(space: SearchSpace, v: Floats, slack: float, most: int) -> Ints:
    """The working set for the next round: the demands lowest along v, or none if all are high enough."""
    question = space.question
    heights = np.empty(question.places)
    for block in question.blocks():
        heights[block] = space.heights(block, v, ROUNDING)
    if not heights.min() < 1 - slack:
        return np.empty(0, np.int64)
    count = min(most, 1 + MOST_CELLS // question.dimensions)
    return np.arange(len(heights)) if len(heights) <= count else np.sort(heights.argpartition(count)[:count])

"""Two ways to look for a direction with z·v ≥ 1 for every z, or for a mix of the z that is zero.

What they find is only a candidate; `certificates` checks it against the data.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import qr_delete, solve_triangular

from perceptron_playground.arrays import Floats, Ints
from perceptron_playground.verdict.question import View

# A vector this close to the span of others, relative to the terms that cancel, lies in that span.
DEPENDENT = 1e-13
ROUNDING = 8 * float(np.finfo(np.float64).eps)
WORKING_ROWS = 512
MOVES_PER_DIMENSION = 200
# The linear program is one call that cannot be interrupted.
PROGRAM_CELLS = 100_000


class Mix(NamedTuple):
    """Positive shares of some patterns' vectors that add up to the zero vector."""

    places: Ints
    shares: Floats


class _Support:
    """The vectors that hold v in place: z·v = 1 on each, and v = Σ multiplier·z, all multipliers ≥ 0."""

    def __init__(self, dimensions: int) -> None:
        self.v = np.zeros(dimensions)
        self.places = np.empty(0, np.int64)
        self.multipliers = np.empty(0)
        self.z = np.empty((0, dimensions))
        self.q: Floats = np.empty((dimensions, 0))  # zᵀ = qr
        self.r: Floats = np.empty((0, 0))

    def admit(self, place: int, z: Floats) -> Mix | None:
        """Lengthen v as little as possible until z·v = 1 too. If no v can do that, return the reason."""
        multiplier = 0.0
        while True:
            along, across = self._split(z)
            mix = solve_triangular(self.r, along, check_finite=False)
            height = float(np.linalg.norm(across))
            independent = height > DEPENDENT * np.linalg.norm(z) * (1 + np.abs(mix).sum())
            full = float((1 - z @ self.v) / height**2) if independent else np.inf
            limits = np.append(np.where(mix > 0, self.multipliers / mix, np.inf), np.inf)
            first = int(limits.argmin())
            length = min(full, float(limits[first]))
            if not length < np.inf:
                used = mix < 0
                return Mix(np.append(self.places[used], place), np.append(-mix[used], 1.0))
            if independent:
                self.v = self.v + length * across
            self.multipliers = np.maximum(self.multipliers - length * mix, 0.0)
            multiplier += length
            if length == full:
                self._append(place, z, multiplier, np.append(along, height), across / height)
                return None
            self._drop(first)

    def _split(self, z: Floats) -> tuple[Floats, Floats]:
        """The coordinates of z in the support's span, and the rest. Twice, as one pass leaves a residue."""
        along = z @ self.q
        across = z - self.q @ along
        residue = across @ self.q
        return along + residue, across - self.q @ residue

    def _append(self, place: int, z: Floats, multiplier: float, column: Floats, axis: Floats) -> None:
        self.places = np.append(self.places, place)
        self.multipliers = np.append(self.multipliers, multiplier)
        self.z = np.vstack([self.z, z])
        self.q = np.column_stack([self.q, axis])
        r = np.zeros((len(column), len(column)))
        r[:-1, :-1], r[:, -1] = self.r, column
        self.r = r
        self.v = self.v + self.q @ solve_triangular(r, 1 - self.z @ self.v, trans="T", check_finite=False)

    def _drop(self, position: int) -> None:
        kept = np.arange(len(self.places)) != position
        self.places, self.multipliers, self.z = self.places[kept], self.multipliers[kept], self.z[kept]
        q, r = qr_delete(self.q, self.r, position, which="col", check_finite=False)
        self.q, self.r = np.asarray(q[:, : len(self.z)], float), np.asarray(r[: len(self.z)], float)


def shortest_direction(view: View, slack: float) -> Floats | Mix | None:
    """The shortest v with z·v ≥ 1 − slack throughout, by Goldfarb and Idnani's dual active-set method.

    `scipy.optimize.nnls` solves the same problem, but in one call that cannot be interrupted or
    resumed with more rows, and its v loses twice as many digits on badly scaled data.
    """
    question = view.question
    support = _Support(question.dimensions)
    moves = MOVES_PER_DIMENSION * question.dimensions
    while len(places := _worst_places(view, support.v, slack)):
        z = view.vectors(places)
        sizes = np.abs(z)
        while True:
            question.check_time()
            moves -= 1
            if moves < 0:
                return None
            heights = z @ support.v + ROUNDING * (sizes @ np.abs(support.v))
            worst = int(heights.argmin())
            if heights[worst] >= 1 - slack / 2:
                break
            if mix := support.admit(int(places[worst]), z[worst]):
                return mix
    return support.v


def _worst_places(view: View, v: Floats, slack: float) -> Ints:
    """The working set for the next round: the patterns lowest along v, or none if all are high enough."""
    question = view.question
    heights = np.empty(question.places)
    for block in question.blocks():
        z = view.vectors(block)
        heights[block] = z @ v + ROUNDING * (np.abs(z) @ np.abs(v))
    if heights.min() >= 1 - slack:
        return np.empty(0, np.int64)
    count = WORKING_ROWS + 2 * question.dimensions
    return np.arange(len(heights)) if len(heights) <= count else np.sort(heights.argpartition(count)[:count])


def linear_program(view: View) -> Floats | Mix | None:
    """The second opinion: maximise t with z·v ≥ t and |v_k| ≤ 1. At t = 0 the dual solution is a mix."""
    question = view.question
    if question.places * question.dimensions > PROGRAM_CELLS:
        return None
    question.check_time()
    from scipy.optimize import linprog  # slow to import, and seldom needed

    z = view.vectors(np.arange(question.places))
    if not np.isfinite(z).all():
        return None
    result = linprog(
        np.append(np.zeros(question.dimensions), -1.0),
        A_ub=np.column_stack([-z, np.ones(len(z))]),
        b_ub=np.zeros(len(z)),
        bounds=[*[(-1.0, 1.0)] * question.dimensions, (0.0, None)],
        method="highs-ds",
    )
    if result.x is None:
        return None
    if result.x[-1] > DEPENDENT:
        return result.x[:-1]
    shares = -result["ineqlin"].marginals
    return Mix(np.flatnonzero(shares > 0), shares[shares > 0])

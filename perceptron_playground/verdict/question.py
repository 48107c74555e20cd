"""One unit's patterns as signed vectors z = y·x, made a block at a time so that the data are never copied."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_playground.arrays import Floats, Ints
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import GoOn

BLOCK_CELLS = 200_000


class OutOfTimeError(Exception):
    """`go_on` said no."""


class Question:
    """Is there a w, and a bias if it learns, that puts each training pattern strictly on its side?

    Patterns are named by their place among the training rows. A fixed bias other than 0 decides only
    on which side the origin lies, since w can be rescaled. So that case is the learned one with the
    origin as one more pattern, in the last place.
    """

    def __init__(self, problem: Problem, unit: int, go_on: GoOn) -> None:
        self.problem = problem
        self.go_on = go_on
        self.positive_class = unit if problem.units > 1 else 1
        self.fixed_bias = float(problem.start[unit, -1]) if problem.settings.bias_update == "fixed" else None
        self.has_constant = self.fixed_bias != 0
        self.rows = len(problem.train_rows)
        self.places = self.rows + bool(self.fixed_bias)
        self.dimensions = problem.width + self.has_constant
        # Standardising moves a value near 0 but keeps the rounding error that it had at this size.
        scaling = problem.scaling
        self.hidden_size = np.abs(scaling.mean / scaling.deviation) if scaling else np.zeros(problem.width)
        self.hidden_size[problem.patterns.reach == 0] = 0

    def check_time(self) -> None:
        if not self.go_on():
            raise OutOfTimeError

    def patterns(self, places: Ints) -> tuple[Floats, Floats]:
        """x as the unit sees it, and y = ±1."""
        rows = self.problem.train_rows.take(places, mode="clip")
        x = self.problem.x.take(rows, axis=0)
        y = np.where(self.problem.dataset.targets.take(rows) == self.positive_class, 1.0, -1.0)
        if self.fixed_bias:
            origin = places == self.rows
            x[origin], y[origin] = 0.0, np.sign(self.fixed_bias)
        return x, y

    def blocks(self) -> Iterator[Ints]:
        """Every place, in pieces, with a look at the clock before each."""
        size = max(1, BLOCK_CELLS // self.dimensions)
        for begin in range(0, self.places, size):
            self.check_time()
            yield np.arange(begin, min(begin + size, self.places))


@dataclass(frozen=True, eq=False)
class View:
    """Coordinates for the search: z = y·((x − centre) / scale, constant), of length 1 if `normalised`.

    No choice of these changes whether the patterns are separable, but only the plain one keeps the margin.
    """

    question: Question
    centre: Floats
    scale: Floats
    constant: float
    normalised: bool

    @classmethod
    def plain(cls, question: Question) -> "View":
        """The space of the convergence theorem, shrunk as a whole so that no square overflows."""
        problem = question.problem
        constant = problem.constant_input if question.has_constant else 0.0
        size = max(float(problem.patterns.reach.max()), constant)
        return cls(question, np.zeros(problem.width), np.full(problem.width, size), constant / size, False)

    @classmethod
    def fitted(cls, question: Question, places: Ints | None = None) -> "View":
        """Each column spread over −1 to 1, for all patterns or for a few that need a closer look."""
        low, high = np.full(question.problem.width, np.inf), np.full(question.problem.width, -np.inf)
        for block in question.blocks() if places is None else [places]:
            columns = np.ascontiguousarray(question.patterns(block)[0].T)
            low, high = np.minimum(low, columns.min(axis=1)), np.maximum(high, columns.max(axis=1))
        size = np.maximum(high, -low)
        centre = low / 2 + high / 2 if question.has_constant else np.zeros_like(low)
        # The floor keeps the rounding of a nearly constant column from being magnified into a gap.
        scale = np.maximum.reduce([high - centre, centre - low, size / 100 + question.hidden_size / 100])
        reach = question.problem.patterns.reach
        return cls(question, centre, np.where(scale > 0, scale, np.where(reach > 0, reach, 1.0)), 1.0, True)

    def vectors(self, places: Ints) -> Floats:
        z, factors = self._unsigned(places)
        z *= factors[:, None]
        return z

    def coefficients(self, places: Ints, shares: Floats) -> Floats:
        """Shares of this view's vectors, as coefficients of the patterns themselves."""
        return shares * np.abs(self._unsigned(places)[1])

    def weights(self, direction: Floats) -> Floats:
        """A direction in this view, as weights on the unit's features with the bias last."""
        direction = direction * min(1.0, float(self.scale.min()) * 1e200)  # or the tiniest inputs overflow w
        w = direction[: len(self.scale)] / self.scale
        bias = direction[-1] * self.constant - w @ self.centre if self.question.has_constant else 0.0
        return np.append(w, bias)

    def _unsigned(self, places: Ints) -> tuple[Floats, Floats]:
        x, y = self.question.patterns(places)
        z = np.full((len(x), self.question.dimensions), self.constant)
        z[:, : x.shape[1]] = (x - self.centre) / self.scale
        if self.normalised:
            lengths = np.sqrt(np.einsum("ik,ik->i", z, z))
            y /= np.where(lengths > 0, lengths, 1.0)
        return z, y

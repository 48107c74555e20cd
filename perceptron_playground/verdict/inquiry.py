"""The questions that a run raises, and the memory that keeps any of them from being worked out twice."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.lazy import cached_property
from perceptron_playground.learning import scoring
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import GoOn, always
from perceptron_playground.verdict import certificates
from perceptron_playground.verdict.certificates import Separator, Widened, Witness
from perceptron_playground.verdict.question import (
    BLOCK_CELLS,
    MOST_CELLS,
    OutOfTimeError,
    Points,
    Question,
    TooLargeError,
)

# Limits on the numbers in all vectors and on units × dimensions², for an answer in some tens of ms.
QUICK_CELLS, QUICK_SQUARES = 100_000, 5_000


@dataclass
class _Answers:
    """By unit. `weights` is a digest of the hidden layers that they hold for."""

    weights: bytes
    decided: dict[int, Separator | Witness | str] = field(default_factory=dict)
    widened: dict[int, Widened] = field(default_factory=dict)


_remembered: WeakKeyDictionary[Problem, _Answers] = WeakKeyDictionary()


class Inquiry:
    """`count` questions, each about `units` units that see `width` features or hidden outputs."""

    def __init__(self, problem: Problem, go_on: GoOn, layers: Sequence[Floats] | None) -> None:
        self.problem = problem
        self.go_on = go_on
        self.layers = list(layers or [])
        self.hidden = len(self.layers) > 1
        self.count, self.units = (1, problem.units) if problem.joint else (problem.units, 1)
        self.width = len(self.layers[-2]) if self.hidden else problem.width
        self.scaling = None if self.hidden else problem.scaling
        self.constant_input = 0.0 if problem.settings.bias_update == "fixed" else problem.constant_input
        self._questions: dict[int, Question] = {}

    def start(self, unit: int) -> Floats:
        """The starting weights of the units that a question is about."""
        return self.problem.start[unit : unit + self.units]

    def question(self, unit: int) -> Question:
        if unit not in self._questions:
            problem = self.problem
            # A unit with target values of its own divides the classes where its activation is `cut`.
            bias = self.start(unit)[:, -1] - (problem.cut if self.units == 1 else 0.0)
            fixed = bias if problem.settings.bias_update == "fixed" else None
            positive = unit if problem.units > 1 else 1
            self._questions[unit] = Question(self._points, self.units, positive, fixed, self.go_on)
        return self._questions[unit]

    def decide(self, unit: int, guess: Floats | None = None) -> Separator | Witness | str:
        """A certificate, or the code of the reason why there is none."""
        decided = self._answers.decided
        try:
            if unit not in decided:
                decided[unit] = self._decide(unit, guess)
            elif not isinstance(decided[unit], str):
                self.question(unit)  # it may take time, and the certificate is worded from it
        except OutOfTimeError:
            return "out_of_time"
        except TooLargeError:
            decided[unit] = "too_large"
        return decided[unit]

    def widen(self, unit: int, known: Separator) -> Widened:
        """If time runs out, the known separator serves, and the next call tries again."""
        widened, question = self._answers.widened, self.question(unit)
        try:
            if unit not in widened:
                widened[unit] = certificates.widen(question, known, self.constant_input)
        except (OutOfTimeError, TooLargeError):
            return Widened(known, False, certificates.max_norm(question, self.constant_input))
        return widened[unit]

    def _decide(self, unit: int, guess: Floats | None) -> Separator | Witness | str:
        if len(self.problem.train_rows) * max(self.width * self.hidden, self.units - 1) > MOST_CELLS:
            raise TooLargeError
        question = self.question(unit)
        if not np.isfinite(question.reach).all():
            return "overflow"
        # Only where `widen` follows, so that the verdict's separator does not depend on the guess.
        if guess is not None and question.learns_bias and np.isfinite(self.constant_input):
            with np.errstate(all="ignore"):
                if found := certificates.check_separator(question, guess[unit : unit + self.units]):
                    return found
        return certificates.decide(question) or "too_close"

    @cached_property
    def _answers(self) -> _Answers:
        digest = hashlib.blake2b()
        for layer in self.layers[:-1]:
            digest.update(layer.tobytes())
        answers = _remembered.get(self.problem)
        if answers is None or answers.weights != digest.digest():
            answers = _remembered[self.problem] = _Answers(digest.digest())
        return answers

    @cached_property
    def _points(self) -> Points:
        problem, scaling = self.problem, self.scaling
        former_size = np.abs(scaling.mean / scaling.deviation) if scaling else np.zeros(self.width)
        x = self._last_hidden() if self.hidden else problem.x
        return Points(x, problem.dataset.targets, problem.train_rows, former_size)

    def _last_hidden(self) -> Floats:
        rows = self.problem.train_rows
        outputs = np.zeros((self.problem.dataset.rows, self.width))
        size = max(1, 100 * BLOCK_CELLS // sum(layer.size + 100 * len(layer) for layer in self.layers))
        for begin in range(0, len(rows), size):
            if not self.go_on():
                raise OutOfTimeError
            block = rows[begin : begin + size]
            outputs[block] = scoring.last_hidden(self.problem, self.layers, block)
        return outputs


def quick_verdict(problem: Problem, layers: Sequence[Floats] | None = None) -> bool | None:
    """Whether every verdict is "separable". None if undecided, or too large to decide at once."""
    if problem.dataset.task == "regression":
        return None
    inquiry = Inquiry(problem, always, layers)
    dimensions = inquiry.units * (inquiry.width + 1)
    size, demands = inquiry.count * dimensions, len(problem.train_rows) * max(1, inquiry.units - 1)
    if size * demands > QUICK_CELLS or size * dimensions > QUICK_SQUARES:
        return None
    found = {type(inquiry.decide(unit)) for unit in range(inquiry.count)}
    return False if Witness in found else (found == {Separator} or None)

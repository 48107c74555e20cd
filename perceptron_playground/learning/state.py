"""Where a run stands: named parts of one vector of float64."""

import math
from functools import lru_cache
from typing import Generic, Literal, TypeVar

import numpy as np

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.lazy import cached_property
from perceptron_playground.learning.layers import split
from perceptron_playground.learning.packing import Parts, pack, unpack
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.response import assess

Status = Literal["running", "converged", "epoch_limit", "diverged"]
RUNNING, CONVERGED, DIVERGED = range(3)
COUNTERS = ("step", "updates", "outcome", "rate", "updates_before_epoch", "pocket_mistakes", "pocket_step")
CACHE_LINE = 8
_NOWHERE = slice(0)

Number = TypeVar("Number", int, float)


class _Counter(Generic[Number]):
    """One of the numbers at the head of the vector, as an attribute."""

    def __init__(self, kind: type[Number]) -> None:
        self.kind: type[Number] = kind

    def __set_name__(self, _owner: type, name: str) -> None:
        self.place = COUNTERS.index(name)

    def __get__(self, state: "State", _owner: type) -> Number:
        return self.kind(state.vector.item(self.place))

    def __set__(self, state: "State", value: Number) -> None:
        state.vector[self.place] = value


def parts_of(problem: Problem) -> Parts:
    s = problem.settings
    keeps = bool(s.pocket) or s.stop == "weight_change"
    return _parts(problem.units, problem.weight_count, keeps, problem.optimizer.memory, bool(s.average))


@lru_cache(maxsize=256)
def _parts(units: int, weights: int, keeps: bool, memory: tuple[str, ...], averages: bool) -> Parts:
    return Parts(
        **dict.fromkeys(COUNTERS, 1),
        weighted_updates=units,
        weights=weights,  # all layers, first layer first
        kept=weights * keeps,  # the pocket, or the weights at the start of the epoch
        **dict.fromkeys(memory, weights),  # the optimiser's
        weight_sum=weights * averages,  # of the weights after each of the first `summed_steps` steps
        summed_steps=int(averages),
    )


class State:
    """All that a run carries from step to step. Every array is a view of `vector`."""

    step = _Counter(int)
    updates = _Counter(int)
    outcome = _Counter(int)
    rate = _Counter(float)
    updates_before_epoch = _Counter(int)
    pocket_mistakes = _Counter(int)
    pocket_step = _Counter(int)

    def __init__(self, problem: Problem, vector: Floats) -> None:
        self.problem, self.vector = problem, vector
        self._places = parts_of(problem).places

    def part(self, name: str) -> Floats:
        """Empty if this run has no use for it."""
        return self.vector[self._places.get(name, _NOWHERE)]

    @cached_property
    def layers(self) -> list[Floats]:
        """First layer first, each [unit][inputs…, bias]."""
        return split(self.part("weights"), self.problem.shapes)

    @property
    def w(self) -> Floats:
        """The output layer."""
        return self.layers[-1]

    @property
    def pocket(self) -> list[Floats]:
        return self._with_output_of(self.part("kept"))

    @property
    @np.errstate(all="ignore")
    def average(self) -> list[Floats]:
        """The mean of the weights after each step so far."""
        unsummed = self.step - self.part("summed_steps")
        return self._with_output_of((self.part("weight_sum") + unsummed * self.part("weights")) / self.step)

    def _with_output_of(self, weights: Floats) -> list[Floats]:
        """As `layers`. A perceptron's hidden layers are the same at every step."""
        return [*self.layers[:-1], split(weights, self.problem.shapes)[-1]]

    @property
    def epoch(self) -> int:
        """Epochs completed."""
        return self.step // self.problem.epoch_steps

    @property
    def status(self) -> Status:
        if self.outcome == RUNNING:
            return "running" if self.step < self.problem.last_step else "epoch_limit"
        return "converged" if self.outcome == CONVERGED else "diverged"

    @staticmethod
    def size(problem: Problem) -> int:
        return parts_of(problem).size

    @classmethod
    def first(cls, problem: Problem) -> "State":
        state = cls(problem, np.zeros(cls.size(problem)))
        state.rate = problem.first_rate
        np.concatenate(problem.start_layers, None, out=state.part("weights"))
        state.keep_weights()
        if problem.settings.pocket:
            state.pocket_mistakes = assess(problem, state.layers, state.rate, problem.train_rows)[1]
        return state

    def keep_weights(self) -> None:
        if len(kept := self.part("kept")):
            kept[:] = self.part("weights")

    def distance_from_kept(self) -> float:
        change = self.part("weights") - self.part("kept")
        return math.sqrt(change @ change)

    @classmethod
    def from_bytes(cls, problem: Problem, data: bytes) -> "State":
        return cls(problem, unpack(data, parts_of(problem))[1][0])

    def to_bytes(self) -> bytes:
        return pack(self.vector[None], parts_of(self.problem))

    def copy(self) -> "State":
        """Its weights begin on a cache line, which makes training on wide data a fifth faster."""
        room = np.empty(len(self.vector) + CACHE_LINE)
        first = (-(room.ctypes.data // room.itemsize) - self._places["weights"].start) % CACHE_LINE
        vector = room[first : first + len(self.vector)]
        vector[:] = self.vector
        return State(self.problem, vector)


class States:
    """Several states of one run. Each array here has one more axis in front than a `State`'s."""

    def __init__(self, problem: Problem, vectors: Floats) -> None:
        self.problem, self.vectors = problem, vectors
        self.rates = vectors[:, COUNTERS.index("rate")]
        self.layers = split(self.part("weights"), problem.shapes)

    def part(self, name: str) -> Floats:
        return self.vectors[:, parts_of(self.problem).places[name]]

    @cached_property
    def each(self) -> list[State]:
        return [State(self.problem, vector) for vector in self.vectors]

    @classmethod
    def of(cls, state: State) -> "States":
        return cls(state.problem, state.vector[None])

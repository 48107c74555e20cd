"""Where a run stands: one vector of float64, which is also how it is stored."""

import math
from typing import Literal

import numpy as np

from perceptron_playground.arrays import Floats
from perceptron_playground.compiled import layout
from perceptron_playground.compiled.epochs import offer_to_pocket
from perceptron_playground.compiled.lanes import LANES
from perceptron_playground.learning.problem import Problem

Status = Literal["running", "converged", "epoch_limit", "diverged"]


class State:
    """The counters, each unit's weighted updates, the weights, and the kept weights if the rule has any.

    Stored runs, shares and exports hold this vector, so its layout is a released format.
    """

    def __init__(self, problem: Problem, vector: Floats) -> None:
        self.problem = problem
        self.vector = vector
        first = layout.COUNTERS + problem.units
        matrices = vector[first:].reshape(-1, problem.width + 1)
        self.w = matrices[: problem.units]
        self.memory = layout.Memory(
            vector,
            vector[: layout.COUNTERS],
            vector[layout.COUNTERS : first],
            self.w,
            matrices[problem.units :],
        )

    @staticmethod
    def size(problem: Problem) -> int:
        keeps_weights = problem.settings.pocket or problem.settings.stop == "weight_change"
        return layout.COUNTERS + problem.units + problem.start.size * (2 if keeps_weights else 1)

    @classmethod
    def first(cls, problem: Problem) -> "State":
        state = cls(problem, np.zeros(cls.size(problem)))
        state.vector[layout.RATE] = problem.first_rate
        state.w[:] = problem.start
        if state.memory.kept.size:
            state.memory.kept[:] = problem.start
        if problem.settings.pocket:
            state.vector[layout.POCKET_MISTAKES] = math.inf
            offer_to_pocket(problem.patterns, problem.rule, state.memory, problem.scratch())
        return state

    @classmethod
    def from_bytes(cls, problem: Problem, data: bytes) -> "State":
        return cls(problem, np.frombuffer(data, "<f8").astype(np.float64))

    def to_bytes(self) -> bytes:
        return self.vector.astype("<f8").tobytes()

    def copy(self) -> "State":
        """Its weights begin on a cache line, which makes training on wide data a fifth faster."""
        room = np.empty(len(self.vector) + LANES)
        first = (-(room.ctypes.data // room.itemsize) - layout.COUNTERS - self.problem.units) % LANES
        vector = room[first : first + len(self.vector)]
        vector[:] = self.vector
        return State(self.problem, vector)

    @property
    def step(self) -> int:
        return int(self.vector[layout.STEP])

    @property
    def epoch(self) -> int:
        """Epochs completed."""
        return self.step // self.problem.epoch_steps

    @property
    def updates(self) -> int:
        return int(self.vector[layout.UPDATES])

    @property
    def rate(self) -> float:
        return float(self.vector[layout.RATE])

    @property
    def status(self) -> Status:
        outcome = self.vector[layout.OUTCOME]
        if outcome == layout.RUNNING:
            return "running" if self.step < self.problem.last_step else "epoch_limit"
        return "converged" if outcome == layout.CONVERGED else "diverged"

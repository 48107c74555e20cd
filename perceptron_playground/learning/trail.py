"""The checkpoints of a run: a bounded cache from which any step is replayed and the curves are drawn."""

import numpy as np

from perceptron_playground.compiled.layout import COUNT, STRIDE, Checkpoints
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State

MAX_CHECKPOINTS = 256
MIN_CHECKPOINTS = 4
MAX_BYTES = 4_000_000


class Trail:
    """The state after every stride-th epoch, and a bookmark: the state at which a slow replay left off."""

    def __init__(self, problem: Problem, data: bytes | None = None) -> None:
        self.problem = problem
        size = State.size(problem)
        room = min(MAX_CHECKPOINTS, max(MIN_CHECKPOINTS, MAX_BYTES // (8 * size) // 2 * 2))
        vectors = np.empty((room, size))
        if data is None:
            self.bookmark = State.first(problem)
            vectors[0], count, stride = self.bookmark.vector, 1, 1
        else:
            numbers = np.frombuffer(data, "<f8")
            stored = numbers[1:].reshape(-1, size)
            count, stride = len(stored) - 1, int(numbers[0])
            vectors[:count] = stored[1:]
            self.bookmark = State(problem, stored[0].astype(np.float64))
        self.checkpoints = Checkpoints(vectors, np.array([count, stride], np.int64))

    def to_bytes(self) -> bytes:
        vectors, marks = self.checkpoints
        parts = [np.array([self.stride], np.float64), self.bookmark.vector, vectors[: marks[COUNT]].ravel()]
        return np.concatenate(parts, dtype="<f8").tobytes()

    @property
    def stride(self) -> int:
        """Epochs between checkpoints."""
        return int(self.checkpoints.marks[STRIDE])

    @property
    def last_epoch(self) -> int:
        return (int(self.checkpoints.marks[COUNT]) - 1) * self.stride

    def before(self, step: int) -> State:
        """A copy of the latest checkpoint at or before a step."""
        epoch = min(step // self.problem.epoch_steps, self.last_epoch)
        return State(self.problem, self.checkpoints.vectors[epoch // self.stride].copy())

"""Sharing the processor: a time budget for each request, and a bounded queue for heavy work.

A request starts at once. One that turns out heavy joins the queue and takes turns with the other
heavy ones, so a short request never waits for a long one.
"""

import threading
import time
from collections import deque
from types import TracebackType
from typing import Self

from app.refusal import RefusalError
from perceptron_playground.common.errors import InvalidInputError
from perceptron_playground.hosting import Problem

FREE_CPU_SECONDS = 0.05
TURN_SECONDS = 0.05
# Work on more numbers than this is known to be heavy before it starts.
HEAVY_CELLS = 500_000
# A matrix product does this many multiplications in the time that other work takes for one number.
WORK_PER_CELL = 10
# Storing a run and describing it cannot be cut short. This share of the budget is kept back for that,
# and a second for so many weights, or for so many multiplications in a pass over the data.
RESERVE, WEIGHTS_PER_SECOND, WORK_PER_SECOND = 0.05, 2_000_000, 2_000_000_000


class BusyError(RefusalError):
    """Nothing was changed, and the same request may succeed later."""

    code = "busy"


class Gate:
    """`slots` requests compute at a time, first come first served, and at most `queue` more wait."""

    def __init__(self, slots: int, queue: int) -> None:
        self.admissions = threading.BoundedSemaphore(slots + queue)
        # Set when the server is told to stop, so that long requests answer with how far they came.
        self.closing = False
        self._free = slots
        self._waiting: deque[threading.Event] = deque()
        self._lock = threading.Lock()

    def take_turn(self, timeout: float) -> bool:
        turn = threading.Event()
        with self._lock:
            if self._free:
                self._free -= 1
                return True
            self._waiting.append(turn)
        turn.wait(timeout)
        with self._lock:
            if not turn.is_set():
                self._waiting.remove(turn)
            return turn.is_set()

    def end_turn(self) -> None:
        with self._lock:
            if self._waiting:
                self._waiting.popleft().set()
            else:
                self._free += 1


class Budget:
    """One request's share. Enter it in the thread that does the work, and pass `go_on` to that work."""

    def __init__(self, gate: Gate, seconds: float) -> None:
        self._gate = gate
        self._seconds = seconds
        self._end = time.monotonic() + seconds
        self.deadline = self._end - RESERVE * seconds
        self._cpu_start = time.thread_time()
        # Reading the processor's clock is a system call. It cannot run out before the wall clock says so.
        self._free_until = time.monotonic() + FREE_CPU_SECONDS
        self._admitted = False
        self._turn_ends: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._end_turn()
        if self._admitted:
            self._gate.admissions.release()

    @property
    def cpu_seconds(self) -> float:
        return time.thread_time() - self._cpu_start

    def shorten(self, seconds: float) -> None:
        """Leave at most this long from now."""
        self.deadline = min(self.deadline, time.monotonic() + seconds)

    def use_reserve(self) -> None:
        """Let work go on for half of the time that was kept back."""
        self.deadline = (max(self.deadline, time.monotonic()) + self._end) / 2

    def go_on(self) -> bool:
        """Ask between slices of work. False once time is up; raises BusyError if the queue is full."""
        if (now := time.monotonic()) >= self.deadline or self._gate.closing:
            return False
        if now >= self._free_until and not self._admitted:
            self._free_until = now + FREE_CPU_SECONDS - self.cpu_seconds
        return self._hold_turn() if self._admitted or now >= self._free_until else True

    def insist(self, field: str, work: str) -> bool:
        """As `go_on`, for work that is worth nothing unfinished."""
        if self.go_on():
            return True
        late = f"{work} took more than the time budget of {self._seconds:g} s (PLAYGROUND_TIME_BUDGET)."
        # If the time went on this work rather than on waiting, a retry would end the same way.
        if self.cpu_seconds > 0.8 * self._seconds:
            raise InvalidInputError(field, f"{late} Use fewer rows.", "too_slow", seconds=self._seconds)
        raise BusyError(f"{late} Try again shortly, or use fewer rows.", "out_of_time", seconds=self._seconds)

    def claim(self, cells: int = HEAVY_CELLS) -> None:
        """Wait for a turn before work on this many numbers that cannot be cut into slices."""
        if cells >= HEAVY_CELLS and self._turn_ends is None and not self._hold_turn():
            raise BusyError("The server is busy with other heavy work. Try again shortly.")

    def claim_pass(self, problem: Problem) -> None:
        """As `claim`, before all the rows go through a network. It also keeps time back for the reply."""
        work = len(problem.x) * problem.pattern_work
        closing = work / WORK_PER_SECOND + problem.weight_count / WEIGHTS_PER_SECOND
        self.deadline = min(
            self.deadline, self._end - min(self._seconds / 2, RESERVE * self._seconds + closing)
        )
        if problem.hidden:
            self.claim(work // WORK_PER_CELL + problem.weight_count)

    def _hold_turn(self) -> bool:
        if not self._admitted:
            self._admitted = self._gate.admissions.acquire(blocking=False)
            if not self._admitted:
                raise BusyError(
                    "The queue for heavy work is full (PLAYGROUND_HEAVY_QUEUE). Try again shortly.",
                    "queue_full",
                )
        if self._turn_ends is not None and time.monotonic() >= self._turn_ends:
            self._end_turn()
        if self._turn_ends is None and self._gate.take_turn(self.deadline - time.monotonic()):
            self._turn_ends = time.monotonic() + TURN_SECONDS
        return self._turn_ends is not None

    def _end_turn(self) -> None:
        if self._turn_ends is not None:
            self._turn_ends = None
            self._gate.end_turn()

"""Weight space: the error over a slice of two weights, and the path that a run takes through it."""

from collections.abc import Callable

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.compiled import judge
from perceptron_playground.learning.geometry import tidy
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State
from perceptron_playground.learning.trainer import Trainer

# Grid points times rows. Beyond it, a fixed sample of the training rows stands for them all.
WORK = 8_000_000
MAX_PATH_NUMBERS = 100_000


class Surface(TypedDict):
    """`objective` is [up][across]: this unit's part of E. `weights` and `bias` are what the rest is held at.

    `rows` is how many training rows it was computed on. If that is not all of them, it is an estimate.
    """

    step: int
    across: list[float]
    up: list[float]
    objective: list[list[float | None]]
    weights: list[float]
    bias: float
    rows: int


class Path(TypedDict):
    """Parallel lists for one unit; `weights` is [entry][feature]. `complete` is false if time ran out."""

    step: list[int]
    weights: list[list[float]]
    bias: list[float]
    complete: bool


def error_surface(
    state: State, unit: int, columns: tuple[int, int], across: Floats, up: Floats, pause: Callable[[], None]
) -> Surface:
    """`columns` count along the weights, the bias last. `pause` is called between lines, and may raise."""
    problem = state.problem
    held = tidy(problem, state.w, state.rate)[unit]
    rows = problem.train_rows
    if len(rows) > (most := WORK // (len(across) * len(up))):
        rows = np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
    reduced = _reduce(problem.x, rows, held, columns)
    labels = problem.dataset.targets[rows]
    patterns = problem.patterns._replace(
        x=reduced,
        labels=labels if problem.units == 1 else 1.0 * (labels == unit),
        reach=np.abs(reduced).max(axis=0),
    )
    every, band, no_verdicts = np.arange(len(rows), dtype=np.uint32), np.empty(1), np.empty(0)
    w = np.array([[0.0, 0.0, 1.0, 0.0]])
    scale = (1 if problem.rule.mean else len(problem.train_rows)) / len(rows)

    def objective(u: float, v: float) -> float:
        w[0, :2] = u, v
        return scale * judge.assess(patterns, problem.rule, w, state.rate, every, band, no_verdicts)[0]

    grid: list[list[float | None]] = []
    for v in up:
        pause()
        grid.append([objective(u, v) for u in across])
    return {
        "step": state.step,
        "across": across.tolist(),
        "up": up.tolist(),
        "objective": grid,
        "weights": held[:-1].tolist(),
        "bias": float(held[-1]),
        "rows": len(rows),
    }


def _reduce(x: Floats, rows: Rows, held: Floats, columns: tuple[int, int]) -> Floats:
    """The inputs of the two weights, and what the held ones add to each activation.

    With that as a third input of weight 1, a grid point costs the same however many features there are.
    """
    others = held.copy()
    others[list(columns)] = 0
    inputs = [x[rows, k] if k < x.shape[1] else np.ones(len(rows)) for k in columns]
    with np.errstate(all="ignore"):
        return np.column_stack([*inputs, (x @ others[:-1])[rows] + others[-1]])


def weight_path(trainer: Trainer, unit: int, max_entries: int) -> Path:
    """From the start to where the trainer stands. It always holds both ends."""
    problem, end = trainer.problem, trainer.state.copy()
    path: Path = {"step": [], "weights": [], "bias": [], "complete": True}

    def note(state: State) -> None:
        *weights, bias = tidy(problem, state.w, state.rate)[unit].tolist()
        path["step"].append(state.step)
        path["weights"].append(weights)
        path["bias"].append(bias)

    for step in _steps_before(problem, end.step, max_entries):
        if (step and not trainer.go_on()) or not trainer.seek(step):
            path["complete"] = False
            break
        note(trainer.state)
    note(end)
    return path


def _steps_before(problem: Problem, end: int, max_entries: int) -> list[int]:
    """Every step if there is room. Else the gaps widen as the run goes on, since it moves most at first."""
    count = min(end, max(2, min(max_entries, MAX_PATH_NUMBERS // (problem.width + 2))) - 1)
    return [n + (end - count) * n**3 // count**3 for n in range(count)]

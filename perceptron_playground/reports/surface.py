"""Weight space: the error over a slice of two weights, and the path that a run takes through it."""

from collections.abc import Callable

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.common.errors import refusal
from perceptron_playground.learning import rules
from perceptron_playground.learning.descent import penalty
from perceptron_playground.learning.geometry import tidy
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State, States
from perceptron_playground.learning.ties import EPSILON
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.records import LISTING_WORK

# Grid points times rows. Beyond it, a fixed sample of the training rows stands for them all.
WORK = 8_000_000
MAX_PATH_NUMBERS = 100_000


class Surface(TypedDict):
    """`objective` is [up][across]: this unit's part of E, or all of E for joint units.

    `weights` and `bias` are what the rest is held at.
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
    if problem.hidden:
        raise refusal("run_id", "needs_one_layer.surface")
    w = tidy(problem, state.w, state.rate)
    held, others = w[unit], w if problem.joint else w[unit : unit + 1]
    rows = problem.train_rows
    if len(rows) > (most := max(1, WORK // (len(across) * len(up) * len(others)))):
        rows = np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
    section = _Section(problem, others, unit, columns, rows)
    grid: list[list[float | None]] = []
    for v in up:
        pause()
        grid.append(section.objectives(across, v).tolist())
    return {
        "step": state.step,
        "across": across.tolist(),
        "up": up.tolist(),
        "objective": grid,
        "weights": held[:-1].tolist(),
        "bias": float(held[-1]),
        "rows": len(rows),
    }


class _Section:
    """The error as two weights of one unit vary. The number of features adds nothing to a grid point."""

    @np.errstate(all="ignore")
    def __init__(self, problem: Problem, w: Floats, unit: int, columns: tuple[int, int], rows: Rows) -> None:
        self.problem, self.unit = problem, unit if problem.joint else 0
        rest = w.copy()
        rest[self.unit, list(columns)] = 0
        self.rest = rules.activation(rest, problem.x)[rows]
        self.inputs = [problem.x[rows, k] if k < problem.width else np.ones(len(rows)) for k in columns]
        t = problem.targets(problem.labels[rows])
        self.t = t if problem.joint else t[:, unit : unit + 1]
        self.scale = (1 if problem.rule.mean else len(problem.train_rows)) / len(rows)
        self.penalty, self.penalised = penalty(problem, rest), [k < problem.width for k in columns]

    @np.errstate(all="ignore")
    def objectives(self, across: Floats, v: float) -> Floats:
        """Along one line of the grid. Arrays are [grid point][row][unit]."""
        problem, rule, t = self.problem, self.problem.rule, self.t
        first, second = across[:, None] * self.inputs[0], v * self.inputs[1]
        a = np.tile(self.rest, (len(across), 1, 1))
        a[..., self.unit] += first + second
        if problem.model.smooth:
            y = problem.model.output.g(a)
        else:
            slack = EPSILON * (abs(first) + abs(second) + abs(self.rest).max(axis=1))[..., None]
            y = (
                _strongest(a, t, slack, rule.tie)
                if problem.joint
                else rules.step(a * (abs(a) > slack), t, rule.tie)
            )
        sizes = abs(across) * self.penalised[0], abs(v) * self.penalised[1]
        penalties = sum(size * (rule.l1 + rule.l2 / 2 * size) for size in sizes) + self.penalty
        objectives: Floats = self.scale * problem.loss.value(a, t, y).sum(axis=(1, 2)) + penalties
        return objectives


def _strongest(a: Floats, t: Floats, slack: Floats, tie: str) -> Floats:
    """The argmax rule's outputs: 1 for the unit that wins."""
    leading = a >= a.max(axis=-1, keepdims=True) - slack
    winners = (leading * (2 - t if tie == "mistake" else 1)).argmax(axis=-1)
    return np.where(winners[..., None] == np.arange(a.shape[-1]), 1.0, 0.0)


def weight_path(trainer: Trainer, unit: int, max_entries: int) -> Path:
    """From the start to where the trainer stands. It always holds both ends."""
    problem, end = trainer.problem, trainer.state.copy()
    path: Path = {"step": [], "weights": [], "bias": [], "complete": True}

    def note(states: States) -> None:
        shown = tidy(problem, states.layers[-1], states.rates)[:, unit]
        path["step"] += states.part("step")[:, 0].astype(np.int64).tolist()
        path["weights"] += shown[:, :-1].tolist()
        path["bias"] += shown[:, -1].tolist()

    steps = _steps_before(problem, end.step, max_entries)
    for states in trainer.visit(steps, LISTING_WORK * len(end.vector)):
        note(states)
    path["complete"] = len(path["step"]) == len(steps)
    note(States.of(end))
    return path


def _steps_before(problem: Problem, end: int, max_entries: int) -> list[int]:
    """Every step if there is room. Else the gaps widen as the run goes on, since it moves most at first."""
    count = min(end, max(2, min(max_entries, MAX_PATH_NUMBERS // (problem.start.shape[1] + 1))) - 1)
    return [n + (end - count) * n**3 // count**3 for n in range(count)]

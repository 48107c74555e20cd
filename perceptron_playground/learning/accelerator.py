"""Hands a problem to a compiled kernel, where Numba exists and a kernel takes its settings.

The choice depends on nothing else, so every route through a run gives the same bits.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import import_module

import numpy as np

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.compiled import layout
from perceptron_playground.learning import response
from perceptron_playground.learning.plain import PlainEngine
from perceptron_playground.learning.problem import Problem, Rule
from perceptron_playground.learning.state import COUNTERS, State
from perceptron_playground.learning.trail import Trail

# With more weights than this, NumPy's matrix products are faster than the network kernel.
MAX_KERNEL_WEIGHTS = 16_000


@cache
def has_numba() -> bool:
    try:
        import_module("numba")
    except ImportError:
        return False
    return True


def _fits_unit_kernel(problem: Problem) -> bool:
    rule = problem.rule
    return (
        rule.model in layout.MODELS
        and rule.loss != "hinge"
        and (rule.off, rule.on) == problem.model.targets
        and not (problem.hidden or problem.joint or problem.settings.average)
        and not (rule.l1 or rule.l2 or rule.momentum)
    )


def _fits_network_kernel(problem: Problem) -> bool:
    rule = problem.rule
    return (
        problem.model.smooth
        and {rule.model, rule.hidden_activation} <= set(layout.MODELS)
        and rule.loss in layout.LOSSES
        and problem.weight_count <= MAX_KERNEL_WEIGHTS
    )


def engine_for(problem: Problem) -> "PlainEngine | KernelEngine":
    if _fits_unit_kernel(problem) and has_numba():
        return UnitEngine(problem)
    if _fits_network_kernel(problem) and has_numba():
        return NetworkEngine(problem)
    return PlainEngine(problem)


def assess(problem: Problem, layers: Sequence[Floats], rate: float, rows: Rows) -> tuple[float, int, Floats]:
    """As `response.assess`."""
    if not (_fits_unit_kernel(problem) and has_numba()):
        return response.assess(problem, layers, rate, rows)
    from perceptron_playground.compiled import judge

    judged, bands = np.empty(len(rows)), np.empty(problem.units)
    patterns, w = layout.Patterns(*problem.patterns), np.ascontiguousarray(layers[0])
    return *judge.assess(patterns, _coded(problem.rule), w, float(rate), rows, bands, judged), judged


@lru_cache(maxsize=256)
def _coded(rule: Rule) -> layout.Rule:
    codes = {name: choices.index(getattr(rule, name)) for name, choices in layout.CHOICES.items()}
    return layout.Rule._make(codes.get(name, getattr(rule, name)) for name in layout.Rule._fields)


class KernelEngine:
    layer_overhead = 0
    _memory: layout.Memory | None = None  # views of the state that was advanced last

    def __init__(self, problem: Problem) -> None:
        self.problem, self.rule = problem, _coded(problem.rule)
        self.patterns = layout.Patterns(*problem.patterns)
        self._stays = problem.rule.order == "fixed" and len(problem.fixed_orders) == 1
        rows = problem.patterns.rows if self._stays else np.empty_like(problem.patterns.rows)
        self.orders = layout.Orders(problem.fixed_orders, rows, np.array([-1], np.int64))

    def order(self, epoch: int) -> Rows:
        if not self._stays:
            from perceptron_playground.compiled.orders import prepare_order

            prepare_order(self.rule, self.orders, epoch)
        return self.orders.rows

    def advance(self, state: State, trail: Trail, until_step: int, until_updates: int) -> None:
        if self._memory is None or self._memory[0] is not state.vector:
            parts = map(state.part, ("weighted_updates", "weights", "kept", "velocity"))
            self._memory = layout.Memory(state.vector, state.vector[: len(COUNTERS)], state.w, *parts)
        self._run(self._memory, layout.Checkpoints(trail.vectors, trail.marks), until_step, until_updates)

    def _run(self, memory: layout.Memory, checkpoints: layout.Checkpoints, step: int, updates: int) -> None:
        raise NotImplementedError


class UnitEngine(KernelEngine):
    """One layer, by the rules of the two first lectures."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.scratch = layout.Scratch(*np.zeros((2, problem.units)), *np.zeros((2, *problem.start.shape)))

    def _run(self, memory: layout.Memory, checkpoints: layout.Checkpoints, step: int, updates: int) -> None:
        from perceptron_playground.compiled.one_layer import advance

        advance(self.patterns, self.rule, self.orders, memory, self.scratch, checkpoints, step, updates)


class NetworkEngine(KernelEngine):
    """Any smooth model of moderate size. It is compiled apart, so a single unit never waits for it."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        sizes = np.array([problem.width, *problem.hidden, problem.units], np.int64)
        outputs, deltas = _aligned(2 * sizes.sum()).reshape(2, -1, layout.CHUNK)
        pull, moved = np.zeros((2, problem.weight_count))
        self.network = layout.Network(sizes, problem.penalised, _aligned(2), outputs, deltas, pull, moved)

    def _run(self, memory: layout.Memory, checkpoints: layout.Checkpoints, step: int, updates: int) -> None:
        from perceptron_playground.compiled.network import advance

        advance(self.patterns, self.rule, self.orders, memory, self.network, checkpoints, step, updates)


def _aligned(rows: int) -> Floats:
    """Rows of one chunk each, beginning on a cache line."""
    room = np.zeros(rows * layout.CHUNK + layout.LANES)
    first = -(room.ctypes.data // room.itemsize) % layout.LANES
    return room[first : first + rows * layout.CHUNK].reshape(rows, layout.CHUNK)

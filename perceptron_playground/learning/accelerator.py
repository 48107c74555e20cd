"""Hands a problem to a compiled kernel, where Numba exists and a kernel takes its settings.

The choice depends on nothing else, so every route through a run gives the same bits. A small problem may
run the kernel's source as Python until it is compiled, which changes no bit either.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from importlib import import_module
from typing import Any, Final

import numpy as np

from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.compiled import layout
from perceptron_playground.learning import response
from perceptron_playground.learning.plain import ENDLESS, Engine, PlainEngine
from perceptron_playground.learning.problem import Hyperparameters, Problem
from perceptron_playground.learning.state import COUNTERS, State
from perceptron_playground.learning.trail import Trail

# With more weights than this, NumPy's matrix products are faster than the network kernel.
MAX_KERNEL_WEIGHTS = 16_000
# The kernel for one layer needs all that step layers pass on at once. This many numbers may be held for it.
MAX_PASSED_ON = 2_000_000
# A problem is small if a pass over its rows takes at most so many multiplications.
SMALL_WORK = 50_000
INTERPRETED_STEPS = 32  # between two looks at the clock

# Each kernel lists the settings that it knows, with the values that it takes. A run that has any other
# setting or value trains in the plain engine.
Known = Mapping[str, tuple[object, ...] | None]
ANY: Final = None
_BOTH_KNOW: Known = {
    # These decide the patterns, their order and the start before any engine runs.
    **dict.fromkeys(("features", "standardize", "test_fraction", "test_dataset_id", "order", "seed"), ANY),
    **dict.fromkeys(("init", "initial_weights", "initial_bias", "unit_per_class", "target_values"), ANY),
    **dict.fromkeys(("learning_rate", "decay", "batch_size", "max_epochs", "tolerance"), ANY),
    "reduction": ("mean", "sum"),
    "bias_update": ("learned", "fixed", "radius"),
    "stop": layout.CHOICES["stop"],
    "standardize_target": ANY,
    **dict.fromkeys(("hidden", "initial_hidden"), ANY),
}
ONE_LAYER_KERNEL_KNOWS: Known = {
    **_BOTH_KNOW,
    "model": ("perceptron", "sigmoid", "tanh", "linear"),
    "loss": ("squared", "cross_entropy"),
    "hidden_activation": ("step",),
    "optimizer": ("sgd",),
    "tie": layout.CHOICES["tie"],
    "pocket": ANY,
    "average": (False,),
    "multiclass": ("one_vs_rest",),
    **dict.fromkeys(("l1", "l2", "momentum"), (0,)),
}
NETWORK_KERNEL_KNOWS: Known = {
    **_BOTH_KNOW,
    "model": ("sigmoid", "tanh", "linear", "softmax"),
    "loss": layout.LOSSES,
    "hidden_activation": ("sigmoid", "tanh", "linear", "relu"),
    "optimizer": ("sgd", "adam"),
    **dict.fromkeys(("l1", "l2", "momentum"), ANY),
}


@cache
def has_numba() -> bool:
    try:
        import_module("numba")
    except ImportError:
        return False
    return True


def _knows(known: Known, problem: Problem) -> bool:
    for name, value in problem.chosen_settings.items():
        values, each = known.get(name, ()), value if isinstance(value, list) else [value]
        if values is not ANY and not all(one in values for one in each):
            return False
    return True


def _fits_one_layer_kernel(problem: Problem) -> bool:
    return (
        _knows(ONE_LAYER_KERNEL_KNOWS, problem)
        and not (problem.rule.regression and problem.model.output.range)
        and (problem.rule.off, problem.rule.on) == problem.model.targets
        and len(problem.x) * sum(problem.hidden[-1:]) <= MAX_PASSED_ON
    )


def _fits_network_kernel(problem: Problem) -> bool:
    return _knows(NETWORK_KERNEL_KNOWS, problem) and problem.weight_count <= MAX_KERNEL_WEIGHTS


def engine_for(problem: Problem) -> Engine:
    if _fits_one_layer_kernel(problem) and has_numba():
        return OneLayerEngine(problem)
    if _fits_network_kernel(problem) and has_numba():
        return NetworkEngine(problem)
    return PlainEngine(problem)


def assess(
    problem: Problem, stacks: Sequence[Floats], rates: Floats, rows: Rows, quick: bool = False
) -> tuple[Floats, Floats]:
    """The summed losses and the judged classes of `response.assess`, for each of several sets of weights.

    Each layer is [set][unit][inputs…, bias]. With `quick`, a network's loss may differ in its last digits.
    """
    losses, judged = np.full(len(rates), np.nan), np.empty((len(rates), len(rows)))
    if not problem.hidden and _fits_one_layer_kernel(problem) and has_numba():
        from perceptron_playground.compiled import judge

        w, bands = np.ascontiguousarray(stacks[0]), np.empty(problem.units)
        kernel = _runnable(judge.assess_each, problem)
        kernel(_patterns(problem), _coded(problem.rule), w, rates.copy(), rows, bands, losses, judged)
        return losses, judged
    if quick and isinstance(engine := engine_for(problem), NetworkEngine):
        from perceptron_playground.compiled import network

        w = np.hstack([stack.reshape(len(stack), -1) for stack in stacks])
        kernel = _runnable(network.assess_each, problem)
        kernel(engine.patterns, engine.rule, engine.room, w, rows, problem.cut, losses, judged)
    for n in np.isnan(losses).nonzero()[0]:
        losses[n], _, judged[n] = response.assess(problem, [w[n] for w in stacks], rates.item(n), rows)
    return losses, judged


def _runnable(kernel: Callable[..., Any], problem: Problem) -> Callable[..., Any]:
    """The kernel itself, or its source as Python if that answers sooner."""
    from perceptron_playground.compiled import interpreter

    if len(problem.x) * problem.pattern_work <= SMALL_WORK and interpreter.is_worth_it(kernel):
        return partial(interpreter.interpret, kernel)
    return kernel


def _patterns(problem: Problem) -> layout.Patterns:
    if problem.is_perceptron and problem.hidden:
        x, reach = problem.passed_on, problem.step_sizes[:-1]
    else:
        x, reach = problem.x, problem.reach
    return layout.Patterns(x, problem.labels, problem.fixed_orders[0], reach)


@lru_cache(maxsize=256)
def _coded(rule: Hyperparameters) -> layout.KernelSettings:
    words = rule._asdict()
    codes = {name: choices.index(words[name]) for name, choices in layout.CHOICES.items()}
    return layout.KernelSettings._make(codes.get(name, words[name]) for name in layout.KernelSettings._fields)


class KernelEngine(Engine):
    room: layout.Scratch | layout.Network
    _views: layout.StateViews | None = None  # views of the state that was advanced last

    def __init__(self, problem: Problem) -> None:
        self.problem, self.rule = problem, _coded(problem.rule)
        self.patterns = _patterns(problem)
        self._stays = problem.rule.order == "fixed" and len(problem.fixed_orders) == 1
        rows = self.patterns.rows if self._stays else np.empty_like(self.patterns.rows)
        self.orders = layout.Orders(problem.fixed_orders, rows, np.array([-1], np.int64))

    def order(self, epoch: int) -> Rows:
        if not self._stays:
            from perceptron_playground.compiled.orders import prepare_order

            _runnable(prepare_order, self.problem)(self.rule, self.orders, epoch)
        return self.orders.rows

    def advance(self, state: State, trail: Trail, until_step: int, until_updates: int) -> None:
        kernel, given, unseen = self.kernel(), self._arguments(state, trail, self.rule), trail.vectors[:0]
        while (source := _runnable(kernel, self.problem)) is not kernel:
            pause = state.step + INTERPRETED_STEPS
            source(*given, [min(pause, until_step)], until_updates, unseen)
            if state.step < pause:
                return
        kernel(*given, np.array([until_step], np.int64), until_updates, unseen)

    def visit(self, state: State, trail: Trail, steps: Sequence[int], seen: Floats) -> None:
        if _runnable(kernel := self.kernel(), self.problem) is not kernel:
            return super().visit(state, trail, steps, seen)
        # A later checkpoint proves that the run goes on, which spares a pass over the data in each epoch.
        goes_on = steps[-1] < trail.last_epoch * self.problem.epoch_steps
        is_spared = goes_on and self.rule.stop in (layout.LOSS, layout.GRADIENT)
        rule = self.rule._replace(stop=layout.NEVER) if is_spared else self.rule
        return kernel(*self._arguments(state, trail, rule), np.array(steps, np.int64), ENDLESS, seen)

    def _arguments(self, state: State, trail: Trail, rule: layout.KernelSettings) -> tuple[object, ...]:
        if self._views is None or self._views[0] is not state.vector:
            parts = map(state.part, layout.StateViews._fields[3:])
            self._views = layout.StateViews(state.vector, state.vector[: len(COUNTERS)], state.w, *parts)
        checkpoints = layout.Checkpoints(trail.vectors, trail.marks)
        return self.patterns, rule, self.orders, self._views, self.room, checkpoints

    def kernel(self) -> Callable[..., None]:
        raise NotImplementedError


class OneLayerEngine(KernelEngine):
    """One layer that learns, by the rules of the two first lectures."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.room = layout.Scratch(*np.zeros((2, problem.units)), *np.zeros((2, *problem.start.shape)))

    def kernel(self) -> Callable[..., None]:
        from perceptron_playground.compiled.one_layer import visit

        return visit


class NetworkEngine(KernelEngine):
    """Any smooth model of moderate size. It is compiled apart, so a single unit never waits for it."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        sizes = np.array([problem.width, *problem.hidden, problem.units], np.int64)
        outputs, deltas = _aligned(2 * sizes.sum()).reshape(2, -1, layout.CHUNK)
        kinds = np.array(list(map(layout.MODELS.index, problem.rule.hidden_activations)), np.int64)
        vectors = np.zeros((3, problem.weight_count))
        self.room = layout.Network(sizes, kinds, problem.penalised, _aligned(2), outputs, deltas, *vectors)

    def kernel(self) -> Callable[..., None]:
        from perceptron_playground.compiled.network import visit

        return visit


def _aligned(rows: int) -> Floats:
    """Rows of one chunk each, beginning on a cache line."""
    room = np.zeros(rows * layout.CHUNK + layout.LANES)
    first = -(room.ctypes.data // room.itemsize) % layout.LANES
    return room[first : first + rows * layout.CHUNK].reshape(rows, layout.CHUNK)

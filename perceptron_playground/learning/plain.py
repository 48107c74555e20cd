"""The training loop in plain NumPy. It takes every setting, and defines what `compiled` must do.

A step is all or nothing: if any number in it would overflow, no weight changes and the run is
marked as diverged, so it keeps its last finite weights.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.learning import rules
from perceptron_playground.learning.descent import descend, gradient_size
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.response import all_right, assess, blocks, is_finite, respond
from perceptron_playground.learning.state import CONVERGED, DIVERGED, RUNNING, State
from perceptron_playground.learning.ties import EPSILON
from perceptron_playground.learning.trail import Trail

# An online perceptron tries this many patterns at once, since it does nothing until the first mistake.
LOOK_AHEAD = 64
ENDLESS = 2**62


class Engine:
    # The calls for one layer's step take as long as this many multiplications.
    layer_overhead = 0
    # The rows that an epoch presents.
    order: Callable[[int], Rows]

    def advance(self, state: State, trail: Trail, until_step: int, until_updates: int) -> None:
        """Train until the run stops or either count is reached. How the steps are cut up changes no bit."""
        raise NotImplementedError

    def visit(self, state: State, trail: Trail, steps: Sequence[int], seen: Floats) -> None:
        """Train to each of these steps in turn, and copy the state that is reached to a row of `seen`."""
        for step, row in zip(steps, seen, strict=True):
            self.advance(state, trail, step, ENDLESS)
            row[:] = state.vector


class PlainEngine(Engine):
    layer_overhead = 100_000

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.order = lru_cache(maxsize=1)(problem.order)

    @np.errstate(all="ignore")
    def advance(self, state: State, trail: Trail, until_step: int, until_updates: int) -> None:
        problem, size = self.problem, self.problem.rule.batch_size
        while state.outcome == RUNNING and state.step < until_step and state.updates < until_updates:
            epoch, place = divmod(state.step, problem.epoch_steps)
            coming = self.order(epoch)[place * size :]
            if not problem.is_perceptron:
                _descend(state, coming[:size])
            elif size == 1:
                _correct_next_mistake(state, coming[: min(LOOK_AHEAD, until_step - state.step)])
            else:
                _correct_batch(state, coming[:size])
            if state.outcome == RUNNING and state.step % problem.epoch_steps == 0:
                _close_epoch(state)
                trail.offer(state)


def _correct_next_mistake(state: State, rows: Rows) -> None:
    r = respond(state.problem, state.layers, state.rate, rows)
    wrong = np.flatnonzero((r.y != r.t) | ~np.isfinite(r.a))
    if not len(wrong):
        state.step += len(rows)
        return
    first = int(wrong[0]) // state.problem.units
    state.step += first
    x, a, t, y = (table[first : first + 1] for table in (r.inputs[-1], r.a, r.t, r.y))
    w = rules.perceptron(state.w, x, t, y, state.rate, state.problem.rule.bias_gain)
    if _take_step(state, w.ravel(), is_finite(a)):
        state.part("weighted_updates")[:] += abs(t - y)[0]


def _correct_batch(state: State, rows: Rows) -> None:
    problem, constant = state.problem, state.problem.rule.bias_gain
    total, sizes, errors, finite = np.zeros_like(state.w), np.zeros_like(state.w), 0.0, True
    for block in blocks(problem, len(rows)):
        r = respond(problem, state.layers, state.rate, rows[block])
        total += rules.pull(r.delta, r.inputs[-1], constant)
        sizes += rules.pull(abs(r.delta), abs(r.inputs[-1]), 0)
        errors += abs(r.delta).sum(axis=0)
        finite &= is_finite(r.a)
    total[abs(total) < EPSILON * sizes] = 0  # terms that cancel in exact arithmetic make no update
    gain = state.rate / len(rows) if problem.rule.mean else state.rate
    if _take_step(state, (state.w + gain * total).ravel(), finite):
        state.part("weighted_updates")[:] += errors


def _descend(state: State, rows: Rows) -> None:
    values, memory = descend(state, rows), state.problem.optimizer.memory
    kept = [values[name].copy() for name in memory]  # one of them may be a view of what another replaces
    if _take_step(state, values["w"], all(map(is_finite, kept))):
        for name, value in zip(memory, kept, strict=True):
            state.part(name)[:] = value


def _take_step(state: State, weights: Floats, finite: bool = True) -> bool:
    """Count a step and adopt the weights of the last layers, which learned. False if it overflowed."""
    state.step += 1
    if not (finite and is_finite(weights)):
        state.outcome = DIVERGED
        return False
    every = state.part("weights")
    before = every[-len(weights) :]
    if weights[-1] != before[-1] or np.count_nonzero(weights != before):  # the bias mostly tells
        if state.problem.settings.average:  # the old weights count once for each step that they lasted
            state.part("weight_sum")[:] += (state.step - 1 - state.part("summed_steps")) * every
            state.part("summed_steps")[:] = state.step - 1
        before[:] = weights
        state.updates += 1
        if state.problem.rule.pocket == "each_update":
            _offer_to_pocket(state)
    return True


def _offer_to_pocket(state: State) -> None:
    """Keep the present weights if they make fewer mistakes than any before them."""
    mistakes = assess(state.problem, state.layers, state.rate, state.problem.train_rows)[1]
    if mistakes < state.pocket_mistakes:
        state.pocket_mistakes, state.pocket_step = mistakes, state.step
        state.keep_weights()


def _close_epoch(state: State) -> None:
    rule = state.problem.rule
    if rule.pocket == "each_epoch":
        _offer_to_pocket(state)
    if state.epoch % rule.round_epochs == 0:
        if _stop_holds(state):
            state.outcome = CONVERGED
        else:
            state.rate *= rule.decay_factor
    state.updates_before_epoch = state.updates
    if rule.stop == "weight_change":
        state.keep_weights()


def _stop_holds(state: State) -> bool:
    problem, rule, rows = state.problem, state.problem.rule, state.problem.train_rows
    match rule.stop:
        case "no_update":  # a random order can miss the very pattern that is wrong
            return state.updates == state.updates_before_epoch and all_right(
                problem, state.layers, state.rate
            )
        case "all_correct":
            return all_right(problem, state.layers, state.rate)
        case "weight_change":
            return state.distance_from_kept() <= rule.tolerance
        case "gradient":
            return gradient_size(problem, state.layers) <= rule.tolerance
        case "loss":
            return assess(problem, state.layers, state.rate, rows)[0] / len(rows) <= rule.tolerance
    return False

"""The training loop for one layer: its stops and its pocket."""

import math

from perceptron_playground.common.arrays import Floats, Ints
from perceptron_playground.compiled.compiler import compiled, inlined, inner
from perceptron_playground.compiled.epochs import close_epoch, distance_from_kept, keep_state, keep_weights
from perceptron_playground.compiled.judge import all_units_right, assess
from perceptron_playground.compiled.layout import (
    ALL_CORRECT,
    GRADIENT,
    LOSS,
    NO_UPDATE,
    OUTCOME,
    POCKET_EACH_EPOCH,
    POCKET_EACH_UPDATE,
    POCKET_MISTAKES,
    POCKET_STEP,
    RATE,
    RUNNING,
    STEP,
    UPDATES,
    UPDATES_BEFORE_EPOCH,
    WEIGHT_CHANGE,
    Checkpoints,
    KernelSettings,
    Orders,
    Patterns,
    Scratch,
    StateViews,
)
from perceptron_playground.compiled.orders import prepare_order
from perceptron_playground.compiled.updates import batch_step, online_steps, sum_signals


@inner
def gradient_norm(p: Patterns, rule: KernelSettings, w: Floats, s: Scratch) -> float:
    """|∇E| over the learned weights, on all training rows. It leaves −∇E, summed, in s.sums."""
    sum_signals(p, rule, w, 0.0, s, p.rows, 0, len(p.rows))
    learned = w.shape[1] if rule.bias_gain > 0.0 else w.shape[1] - 1
    total = 0.0
    for j in range(w.shape[0]):
        for k in range(learned):
            total += s.sums[j, k] * s.sums[j, k]
    return math.sqrt(total) / (len(p.rows) if rule.mean else 1)


@inlined
def _assess_training(p: Patterns, rule: KernelSettings, m: StateViews, s: Scratch) -> tuple[float, int]:
    return assess(p, rule, m.w, m.counters[RATE], p.rows, s.bands, s.deltas[:0])


@inner
def offer_to_pocket(p: Patterns, rule: KernelSettings, m: StateViews, s: Scratch) -> None:
    """Keep the present weights if they make fewer mistakes than any before them."""
    mistakes = _assess_training(p, rule, m, s)[1]
    if mistakes < m.counters[POCKET_MISTAKES]:
        m.counters[POCKET_MISTAKES] = mistakes
        m.counters[POCKET_STEP] = m.counters[STEP]
        keep_weights(m)


@inlined
def _stop_holds(p: Patterns, rule: KernelSettings, m: StateViews, s: Scratch) -> bool:
    quiet = m.counters[UPDATES] == m.counters[UPDATES_BEFORE_EPOCH]
    if rule.stop == ALL_CORRECT or (rule.stop == NO_UPDATE and quiet):
        return all_units_right(p, rule, m.w, m.counters[RATE], s.bands)
    if rule.stop == WEIGHT_CHANGE:
        return distance_from_kept(m) <= rule.tolerance
    if rule.stop == GRADIENT:
        return gradient_norm(p, rule, m.w, s) <= rule.tolerance
    if rule.stop == LOSS:
        return _assess_training(p, rule, m, s)[0] / len(p.rows) <= rule.tolerance
    return False


@inner
def _advance(
    p: Patterns,
    rule: KernelSettings,
    o: Orders,
    m: StateViews,
    s: Scratch,
    c: Checkpoints,
    until_step: int,
    until_updates: int,
) -> None:
    """As `PlainEngine.advance`."""
    rows = len(p.rows)
    epoch_steps = (rows + rule.batch_size - 1) // rule.batch_size
    while m.counters[OUTCOME] == RUNNING:
        step, updates = int(m.counters[STEP]), int(m.counters[UPDATES])
        if step >= until_step or updates >= until_updates:
            return
        epoch, place = divmod(step, epoch_steps)
        prepare_order(rule, o, epoch)
        if rule.batch_size == 1:
            quota = 1 if rule.pocket == POCKET_EACH_UPDATE else until_updates - updates
            online_steps(p, rule, m, s, o.rows, place, min(rows, place + until_step - step), quota)
        else:
            batch_step(
                p, rule, m, s, o.rows, place * rule.batch_size, min(rows, (place + 1) * rule.batch_size)
            )
        if rule.pocket == POCKET_EACH_UPDATE and m.counters[UPDATES] > updates:
            offer_to_pocket(p, rule, m, s)
        if m.counters[OUTCOME] == RUNNING and m.counters[STEP] == (epoch + 1) * epoch_steps:
            if rule.pocket == POCKET_EACH_EPOCH:
                offer_to_pocket(p, rule, m, s)
            stops = (epoch + 1) % rule.round_epochs == 0 and _stop_holds(p, rule, m, s)
            close_epoch(rule, m, c, epoch + 1, stops)


@compiled
def visit(
    p: Patterns,
    rule: KernelSettings,
    o: Orders,
    m: StateViews,
    s: Scratch,
    c: Checkpoints,
    steps: Ints,
    until_updates: int,
    seen: Floats,
) -> None:
    """As `Engine.visit`, but `seen` may be empty."""
    for n in range(len(steps)):
        _advance(p, rule, o, m, s, c, steps[n], until_updates)
        keep_state(m, seen, n)

"""The training loop: orders, stops, the falling rate, the pocket and checkpoints."""

import math

from perceptron_playground.arrays import Floats
from perceptron_playground.compiled.compiler import compiled, inlined
from perceptron_playground.compiled.judge import all_units_right, assess
from perceptron_playground.compiled.layout import (
    ALL_CORRECT,
    CONVERGED,
    COUNT,
    GRADIENT,
    LOSS,
    NO_UPDATE,
    OUTCOME,
    POCKET_EACH_EPOCH,
    POCKET_EACH_UPDATE,
    POCKET_MISTAKES,
    POCKET_STEP,
    RANDOM,
    RATE,
    RUNNING,
    SHUFFLED,
    STEP,
    STRIDE,
    UPDATES,
    UPDATES_BEFORE_EPOCH,
    WEIGHT_CHANGE,
    Checkpoints,
    Memory,
    Patterns,
    Rule,
    Scratch,
)
from perceptron_playground.compiled.shuffle import draw, shuffle
from perceptron_playground.compiled.updates import batch_step, online_steps, sum_signals


@compiled
def prepare_order(p: Patterns, rule: Rule, s: Scratch, epoch: int) -> None:
    """Make s.order hold the patterns of an epoch (from 0). A fixed order is there from the start."""
    if s.order_epoch[0] != epoch:
        s.order_epoch[0] = epoch
        if rule.order == SHUFFLED:
            shuffle(p.rows, rule.seed, epoch, s.order)
        elif rule.order == RANDOM:
            draw(p.rows, rule.seed, epoch, s.order)


@compiled
def gradient_norm(p: Patterns, rule: Rule, w: Floats, s: Scratch) -> float:
    """|∇E| over the learned weights, on all training rows. It leaves −∇E, summed, in s.sums."""
    sum_signals(p, rule, w, 0.0, s, p.rows, 0, len(p.rows))
    learned = w.shape[1] if rule.bias_gain > 0.0 else w.shape[1] - 1
    total = 0.0
    for j in range(w.shape[0]):
        for k in range(learned):
            total += s.sums[j, k] ** 2
    return math.sqrt(total) / (len(p.rows) if rule.mean else 1)


@inlined
def _keep_weights(m: Memory) -> None:
    for j in range(m.w.shape[0]):
        for k in range(m.w.shape[1]):
            m.kept[j, k] = m.w[j, k]


@inlined
def _distance_from_kept(m: Memory) -> float:
    total = 0.0
    for j in range(m.w.shape[0]):
        for k in range(m.w.shape[1]):
            total += (m.w[j, k] - m.kept[j, k]) ** 2
    return math.sqrt(total)


@inlined
def _assess_training(p: Patterns, rule: Rule, m: Memory, s: Scratch) -> tuple[float, int]:
    return assess(p, rule, m.w, m.counters[RATE], p.rows, s.bands, s.deltas[:0])


@compiled
def offer_to_pocket(p: Patterns, rule: Rule, m: Memory, s: Scratch) -> None:
    """Keep the present weights if they make fewer mistakes than any before them."""
    mistakes = _assess_training(p, rule, m, s)[1]
    if mistakes < m.counters[POCKET_MISTAKES]:
        m.counters[POCKET_MISTAKES] = mistakes
        m.counters[POCKET_STEP] = m.counters[STEP]
        _keep_weights(m)


@inlined
def _stop_holds(p: Patterns, rule: Rule, m: Memory, s: Scratch) -> bool:
    quiet = m.counters[UPDATES] == m.counters[UPDATES_BEFORE_EPOCH]
    if rule.stop == ALL_CORRECT or (rule.stop == NO_UPDATE and quiet):
        return all_units_right(p, rule, m.w, m.counters[RATE], s.bands)
    if rule.stop == WEIGHT_CHANGE:
        return _distance_from_kept(m) <= rule.tolerance
    if rule.stop == GRADIENT:
        return gradient_norm(p, rule, m.w, s) <= rule.tolerance
    if rule.stop == LOSS:
        return _assess_training(p, rule, m, s)[0] / len(p.rows) <= rule.tolerance
    return False


@inlined
def _close_epoch(p: Patterns, rule: Rule, m: Memory, s: Scratch, epochs: int) -> None:
    if rule.pocket == POCKET_EACH_EPOCH:
        offer_to_pocket(p, rule, m, s)
    if epochs % rule.round_epochs == 0:
        if _stop_holds(p, rule, m, s):
            m.counters[OUTCOME] = CONVERGED
        else:
            m.counters[RATE] *= rule.decay_factor
    m.counters[UPDATES_BEFORE_EPOCH] = m.counters[UPDATES]
    if rule.stop == WEIGHT_CHANGE:
        _keep_weights(m)


@inlined
def _checkpoint(m: Memory, c: Checkpoints, epochs: int) -> None:
    """Keep every stride-th epoch. When the room is used up, drop every other one and double the stride."""
    if epochs != c.marks[COUNT] * c.marks[STRIDE]:
        return
    if c.marks[COUNT] == len(c.vectors):
        c.marks[COUNT] //= 2
        c.marks[STRIDE] *= 2
        for n in range(c.marks[COUNT]):
            for k in range(len(m.vector)):
                c.vectors[n, k] = c.vectors[2 * n, k]
    for k in range(len(m.vector)):
        c.vectors[c.marks[COUNT], k] = m.vector[k]
    c.marks[COUNT] += 1


@compiled
def advance(
    p: Patterns, rule: Rule, m: Memory, s: Scratch, c: Checkpoints, until_step: int, until_updates: int
) -> None:
    """Train until the run stops or either count is reached. How the steps are cut up changes no bit."""
    rows = len(p.rows)
    epoch_steps = (rows + rule.batch_size - 1) // rule.batch_size
    while m.counters[OUTCOME] == RUNNING:
        step, updates = int(m.counters[STEP]), int(m.counters[UPDATES])
        if step >= until_step or updates >= until_updates:
            return
        epoch, place = divmod(step, epoch_steps)
        prepare_order(p, rule, s, epoch)
        if rule.batch_size == 1:
            quota = 1 if rule.pocket == POCKET_EACH_UPDATE else until_updates - updates
            online_steps(p, rule, m, s, place, min(rows, place + until_step - step), quota)
        else:
            batch_step(p, rule, m, s, place * rule.batch_size, min(rows, (place + 1) * rule.batch_size))
        if rule.pocket == POCKET_EACH_UPDATE and m.counters[UPDATES] > updates:
            offer_to_pocket(p, rule, m, s)
        if m.counters[OUTCOME] == RUNNING and m.counters[STEP] == (epoch + 1) * epoch_steps:
            _close_epoch(p, rule, m, s, epoch + 1)
            _checkpoint(m, c, epoch + 1)

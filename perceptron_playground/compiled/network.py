"""The training loop for a smooth model of any depth, with penalties, momentum and Adam."""

import math

from perceptron_playground.common.arrays import Floats, Ints, Rows
from perceptron_playground.compiled.backpropagation import backward, chunk_loss, forward
from perceptron_playground.compiled.compiler import compiled, inlined, inner
from perceptron_playground.compiled.epochs import close_epoch, distance_from_kept, keep_state
from perceptron_playground.compiled.layout import (
    CHUNK,
    DIVERGED,
    GRADIENT,
    LOSS,
    OUTCOME,
    RATE,
    RUNNING,
    STEP,
    UPDATES,
    WEIGHT_CHANGE,
    Checkpoints,
    KernelSettings,
    Network,
    Orders,
    Patterns,
    StateViews,
)
from perceptron_playground.compiled.orders import prepare_order


@inner
def _sum_pull(p: Patterns, rule: KernelSettings, net: Network, w: Floats, rows: Rows) -> None:
    for k in range(len(w)):
        net.pull[k] = 0.0
    for begin in range(0, len(rows), CHUNK):
        count = min(CHUNK, len(rows) - begin)
        forward(p, net, w, rows, begin, count)
        backward(rule, net, w, count)


@inlined
def _shrink(w: float, amount: float) -> float:
    return 0.0 if abs(w) <= amount else w - math.copysign(amount, w)


@inlined
def _gradient_descent(rule: KernelSettings, m: StateViews, net: Network, divisor: int) -> None:
    """Leaves the new weights in net.moved, and the velocity in net.pull."""
    w, v, rate = m.weights, net.pull, m.counters[RATE]
    gain = rate / divisor
    for k in range(len(w)):
        v[k] = gain * v[k] - rate * rule.l2 * net.penalised[k] * w[k]
    for k in range(len(m.velocity)):
        v[k] += rule.momentum * m.velocity[k]
    for k in range(len(w)):
        net.moved[k] = _shrink(w[k] + v[k], rate * rule.l1 * net.penalised[k])


@inlined
def _adam(rule: KernelSettings, m: StateViews, net: Network, divisor: int) -> None:
    """Leaves the new weights in net.moved, and the two moments in net.pull and net.squares."""
    w, first, second, step = m.weights, net.pull, net.squares, m.counters[STEP] + 1.0
    share, gain = 1.0 / divisor, m.counters[RATE] / (1.0 - math.pow(0.9, step))
    correction = 1.0 / (1.0 - math.pow(0.999, step))
    for k in range(len(w)):
        pull = share * first[k] - rule.l2 * net.penalised[k] * w[k]
        first[k] = 0.9 * m.first_moment[k] + 0.1 * pull
        second[k] = 0.999 * m.second_moment[k] + 0.001 * (pull * pull)
    for k in range(len(w)):
        # The last term is NaN if the second moment overflowed, and else 0.
        net.moved[k] = w[k] + gain * first[k] / (math.sqrt(correction * second[k]) + 1e-8) + 0.0 * second[k]


@inlined
def _copy(source: Floats, target: Floats) -> None:
    for k in range(len(target)):
        target[k] = source[k]


@inner
def _descend(rule: KernelSettings, m: StateViews, net: Network, divisor: int) -> None:
    """Apply net.pull / divisor. Nothing changes unless every new number is finite."""
    if len(m.first_moment):
        _adam(rule, m, net, divisor)
    else:
        _gradient_descent(rule, m, net, divisor)
    w, moved = m.weights, net.moved
    overflows = changes = 0
    for k in range(len(w)):
        overflows += not abs(moved[k]) < math.inf
        changes += moved[k] != w[k]
    m.counters[STEP] += 1
    if overflows:
        m.counters[OUTCOME] = DIVERGED
        return
    m.counters[UPDATES] += changes > 0
    _copy(moved, w)
    _copy(net.pull, m.velocity)
    _copy(net.pull, m.first_moment)
    _copy(net.squares, m.second_moment)


@inner
def _measure_for_stop(p: Patterns, rule: KernelSettings, m: StateViews, net: Network) -> float:
    w, rows, total = m.weights, len(p.rows), 0.0
    if rule.stop == WEIGHT_CHANGE:
        return distance_from_kept(m)
    if rule.stop == GRADIENT:
        _sum_pull(p, rule, net, w, p.rows)
        for k in range(len(w)):
            downhill = net.pull[k] / (rows if rule.mean else 1) - rule.l2 * net.penalised[k] * w[k]
            l1 = rule.l1 * net.penalised[k]
            downhill = _shrink(downhill, l1) if w[k] == 0.0 else downhill - math.copysign(l1, w[k])
            total += downhill * downhill
        return math.sqrt(total)
    if rule.stop == LOSS:
        for begin in range(0, rows, CHUNK):
            count = min(CHUNK, rows - begin)
            forward(p, net, w, p.rows, begin, count)
            total += chunk_loss(rule, net, count)
        return total / rows
    return math.inf


@inner
def _advance(
    p: Patterns,
    rule: KernelSettings,
    o: Orders,
    m: StateViews,
    net: Network,
    c: Checkpoints,
    until_step: int,
    until_updates: int,
) -> None:
    """As `PlainEngine.advance`."""
    size = rule.batch_size
    epoch_steps = (len(p.rows) + size - 1) // size
    while (
        m.counters[OUTCOME] == RUNNING
        and m.counters[STEP] < until_step
        and m.counters[UPDATES] < until_updates
    ):
        epoch, place = divmod(int(m.counters[STEP]), epoch_steps)
        prepare_order(rule, o, epoch)
        batch = o.rows[place * size : (place + 1) * size]
        _sum_pull(p, rule, net, m.weights, batch)
        _descend(rule, m, net, len(batch) if rule.mean else 1)
        if m.counters[OUTCOME] == RUNNING and place + 1 == epoch_steps:
            stops = (epoch + 1) % rule.round_epochs == 0 and _measure_for_stop(
                p, rule, m, net
            ) <= rule.tolerance
            close_epoch(rule, m, c, epoch + 1, stops)


@compiled
def visit(
    p: Patterns,
    rule: KernelSettings,
    o: Orders,
    m: StateViews,
    net: Network,
    c: Checkpoints,
    steps: Ints,
    until_updates: int,
    seen: Floats,
) -> None:
    """As `Engine.visit`, but `seen` may be empty."""
    for n in range(len(steps)):
        _advance(p, rule, o, m, net, c, steps[n], until_updates)
        keep_state(m, seen, n)


@inner
def _assess(
    p: Patterns, rule: KernelSettings, net: Network, w: Floats, rows: Rows, cut: float, judged: Floats
) -> float:
    """The summed loss, or NaN unless all is finite and clear of a tie. It fills in `judged`."""
    y, units = net.outputs, net.sizes[-1]
    first = len(y) - units
    total, closest, reach, size = 0.0, math.inf, 1.0, abs(cut)
    for begin in range(0, len(rows), CHUNK):
        count = min(CHUNK, len(rows) - begin)
        forward(p, net, w, rows, begin, count)
        for n in range(count):
            label = p.labels[rows[begin + n]]
            leader, lead, second = 0, y[first, n], -math.inf
            for j in range(1, units):
                second = max(second, min(lead, y[first + j, n]))
                if y[first + j, n] > lead:
                    leader, lead = j, y[first + j, n]
            closest = min(closest, lead - second if units > 1 else abs(lead - cut))
            verdict = label if rule.regression else 1.0 * (leader if units > 1 else lead > cut)
            judged[begin + n] = verdict
            for node in range(first - net.sizes[-2], first):
                reach = max(reach, abs(y[node, n]))
        total += chunk_loss(rule, net, count)
    for k in range(len(w) - units * (net.sizes[-2] + 1), len(w)):
        size += abs(w[k])
    return total if abs(total) < math.inf and closest > 1e-9 * reach * size else math.nan


@compiled
def assess_each(
    p: Patterns,
    rule: KernelSettings,
    net: Network,
    w: Floats,
    rows: Rows,
    cut: float,
    losses: Floats,
    judged: Floats,
) -> None:
    for n in range(len(w)):
        losses[n] = _assess(p, rule, net, w[n], rows, cut, judged[n])

"""What given weights make of the patterns. Nothing here changes a weight."""

from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.compiled.compiler import compiled, inlined, inner
from perceptron_playground.compiled.layout import PERCEPTRON, KernelSettings, Patterns
from perceptron_playground.compiled.ties import activation, residue_rate, set_bands, settle_lead
from perceptron_playground.compiled.units import coming, loss, output, target


@inlined
def _is_right(rule: KernelSettings, a: float, t: float, y: float) -> bool:
    if rule.model == PERCEPTRON:
        return y == t
    return a > 0.0 if t == 1.0 else a < 0.0


@inner
def assess(
    p: Patterns, rule: KernelSettings, w: Floats, rate: float, rows: Rows, bands: Floats, judged: Floats
) -> tuple[float, int]:
    """The summed loss and the mistakes on `rows`. Unless it is empty, `judged` gets each row's class."""
    rate = residue_rate(rule, rate)
    set_bands(p, rule, w, rate, bands)
    units = w.shape[0]
    total, mistakes = 0.0, 0
    for n in range(len(rows)):
        i = rows[n]
        label = p.labels[i]
        leader, lead, right = 0, 0.0, True
        for j in range(units):
            t = target(rule.model, rule, label, j, units)
            a = activation(p, rule, i, w, j, rate, bands[j], coming(rows, n))
            y = output(rule.model, rule, a, t)
            total += loss(rule, a, t, y)
            if j == 0:
                lead, right = a, _is_right(rule, a, t, y)
                continue
            ahead = a - lead
            if abs(ahead) < bands[j] + bands[leader]:
                ahead = settle_lead(p.x, i, p.reach, w, j, leader, rate, rule.bias_gain)
            if ahead > 0.0:
                leader, lead = j, a
        verdict = 1.0 * leader if units > 1 else (label if right or rule.regression else 1.0 - label)
        mistakes += verdict != label
        if len(judged):
            judged[n] = verdict
    return total, mistakes


@compiled
def assess_each(
    p: Patterns,
    rule: KernelSettings,
    w: Floats,
    rates: Floats,
    rows: Rows,
    bands: Floats,
    losses: Floats,
    judged: Floats,
) -> None:
    for n in range(len(w)):
        losses[n] = assess(p, rule, w[n], rates[n], rows, bands, judged[n])[0]


@inner
def all_units_right(p: Patterns, rule: KernelSettings, w: Floats, rate: float, bands: Floats) -> bool:
    """Whether no training pattern would make any perceptron unit update."""
    set_bands(p, rule, w, rate, bands)
    for n in range(len(p.rows)):
        i = p.rows[n]
        for j in range(w.shape[0]):
            t = target(PERCEPTRON, rule, p.labels[i], j, w.shape[0])
            if output(PERCEPTRON, rule, activation(p, rule, i, w, j, rate, bands[j], i), t) != t:
                return False
    return True

"""A fault that has no name: some numbers follow a right rule, and one layer's weights or biases do not."""

from dataclasses import replace

import numpy as np

from perceptron_playground.check.examples import NUMBERS, Examples
from perceptron_playground.check.fit import SHARP, Fit, fitted
from perceptron_playground.check.program import pull
from perceptron_playground.check.replay import Replay
from perceptron_playground.check.requirements import Requirements
from perceptron_playground.common.arrays import Flags

_FAR = 300  # a miss from which no difference between right programs is to blame


def blamed_part(fit: Fit, wanted: Requirements) -> list[Fit]:
    """The highest part that misses, if the numbers that fit cannot do so by chance."""
    p, trace, examples = wanted.named(fit).program, fit.trace, wanted.examples
    changes, fitting = np.diff(trace.values, axis=0), fit.mask
    if len(changes) < 3:
        return []
    if p.smooth:
        # A step must show its rows. An input of 0 or a silent ReLU hides a row from the numbers that fit.
        w = trace.values[: min(20, len(changes), 1 + NUMBERS // examples.count // len(fitting))]
        pulls = pull(p, trace, w, *examples.of(p, trace), each=True) != 0
        shown = pulls[..., fitting].any(axis=2)
        is_sure = shown.sum(axis=1).max() > 1
        # With a penalty, a constant pull moves a bias as other rules do.
        is_sure &= not (wanted.is_unusual(p) or (p.l2_all and trace.is_bias[fitting].all()))
        is_sure &= fit.schedule.order == "given" or shown.sum() >= 0.7 * pulls.any(axis=2).sum()
        # Momentum and a penalty can follow any smooth path for a few digits, and one number for more.
        is_round = all(float(f"{getattr(p, name):.1e}") == getattr(p, name) for name in fit.errors)
        is_sure &= fit.sharpness > (SHARP / 5 if is_round and fit.spare > 12 else 3 * SHARP)
        is_sure &= (fitting.sum() > 1 or is_round) and not trace.is_short
        # A right program may clip its gradient, so that several steps are as long as the longest.
        steps = changes[1:] - p.momentum * changes[:-1] + p.rate * p.l2 * trace.values[1:-1] * ~trace.is_bias
        longest = np.abs(steps).max(axis=1)
        is_sure &= p.optimizer == "adam" or np.sort(longest)[-2] < longest.max() - 8 * trace.tolerances.max()
    else:
        sizes = np.unique(np.abs(changes[:, fitting] / p.rate).round(3), axis=0)
        is_sure = fit.sharpness > SHARP / 10 and sizes.any(axis=1).sum() > 2
    # A start that we assumed is not to blame, nor are Adam's moments if we had to find them.
    is_sure &= trace.entries[0] == 0 and (p.optimizer != "adam" or bool(trace.start))
    for part in np.unique(trace.parts[trace.printed & ~fitting])[::-1].tolist() if is_sure else ():
        if _refutes(fit, trace.printed & (trace.parts == part), examples):
            return [replace(fit, program=replace(fit.program, slip="wrong_update", only=part // 2))]
    return []


def _refutes(fit: Fit, part: Flags, examples: Examples) -> bool:
    """Whether these numbers are far from the rule that the others follow. Either may have no penalty."""
    p, trace, changes = fit.program, fit.trace[:50], np.diff(fit.trace.values[:50], axis=0)
    if not p.smooth:  # a bias that moves less may be the weight of a constant input such as 0.5
        return bool(np.abs(changes[:, part]).max() > 1.01 * p.rate + 2 * trace.widest[:, part].max())
    own = fitted(p, trace, fit.schedule, examples, part)
    if own and own.fits and not own.program.slip:
        names = {"rate", "momentum"} & {*own.errors, *fit.errors} | {"l2"} & {*own.errors} & {*fit.errors}
        gaps = {name: abs(getattr(p, name) - getattr(own.program, name)) for name in names}
        return any(gaps[name] > _FAR / 10 * sum(f.errors.get(name, 0) for f in (fit, own)) for name in names)
    legs = list(Replay(p, trace, fit.schedule, examples).legs(trace.printed))
    slack = np.array([leg.doubt for leg in legs]) + trace.tolerances[1:] + trace.tolerances[:-1]
    misses = (changes - [leg.move for leg in legs])[not trace.start :, part]
    # A miss that stays the same, whatever the weights, comes from other targets, such as smoothed labels.
    drifts, slack = np.ptp(misses[1:] - p.momentum * misses[:-1], axis=0), slack[not trace.start :, part]
    return bool((np.abs(misses) / slack).max() > _FAR and (drifts > 4 * slack.max(axis=0)).any())

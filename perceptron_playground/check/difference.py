"""Where a trace leaves a right program, and that step's arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_playground.check.examples import Examples
from perceptron_playground.check.fit import Fit
from perceptron_playground.check.orders import Schedule
from perceptron_playground.check.program import Learner, Program
from perceptron_playground.check.replay import NEAR, Replay
from perceptron_playground.check.slips import HIDDEN_SLIPS
from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.learning.plain import PlainEngine
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.records import StepRecord, take_step

_MOST_STEPS = 3000


@dataclass(frozen=True, eq=False)
class Difference:
    """An entry that a program does not reach from the one before."""

    entry: int
    layer: int  # of several that differ, the one nearest the output, since δ flows back from there
    expected: Floats
    slack: Floats
    misses: Floats  # in units of the slack, and 0 for the numbers that match
    before: Learner  # the program's last step there, and its rows
    rows: Rows


def differences(fit: Fit, p: Program, examples: Examples) -> Iterator[Difference]:
    """`p` takes the rows that the fit took. A perceptron differs only if it does under every tie rule."""
    trace, plan, slip, size = fit.trace, fit.schedule, fit.program, fit.program.batch_size
    if p.batch_size != size:
        plan = Schedule(gaps=[-(-gap * size // p.batch_size) for gap in plan.gaps])
    highest = len(p.hidden) - (slip.slip in HIDDEN_SLIPS) if slip.only is None else slip.only
    steps = 0
    for k, leg in enumerate(Replay(p, trace, plan, examples).legs(trace.printed)):
        slack = NEAR / 2 * (trace.tolerances[k : k + 2].sum(axis=0) + leg.doubt)
        expected = trace.values[k] + leg.move
        misses = np.fmin(np.abs(expected - trace.values[k + 1]) / slack, 1e16) * trace.printed
        is_velocity = not k and p.momentum and not trace.start
        if leg.batches and misses.max() > 1 and not (leg.matches.any() or is_velocity):
            layers = np.unique(trace.parts[misses > 1] // 2).tolist()
            layer = max([own for own in layers if own <= highest] or layers)
            yield Difference(k + 1, layer, expected, slack, misses * (misses > 1), leg.before(), leg.rows)
        if (steps := steps + len(leg.batches)) > _MOST_STEPS:
            return


def record_of(difference: Difference, problem: Problem) -> StepRecord:
    """The engine's own record of the step. `problem` has the program's data and settings."""
    trainer, before = Trainer(problem.endless()), difference.before
    state, engine = trainer.state, PlainEngine(trainer.problem)
    state.step = before.steps
    state.rate *= problem.rule.decay_factor ** (state.epoch // problem.rule.round_epochs)
    for name, values in {"weights": before.w, **before.memory}.items():
        state.part(name)[:] = values[: len(state.part(name))]
    place = state.step % problem.epoch_steps * problem.rule.batch_size
    order = np.concatenate([np.zeros(place), difference.rows]).astype(np.uint32)
    engine.order, trainer.engine = lambda _: order, engine
    return take_step(trainer)

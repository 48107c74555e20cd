"""Where a trace leaves a right program, and that step's arithmetic."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_playground.check.examples import Examples
from perceptron_playground.check.fit import NEAR, Fit
from perceptron_playground.check.program import Learner, Program, leans, tie_rules
from perceptron_playground.check.slips import HIDDEN_SLIPS
from perceptron_playground.common.arrays import Flags, Floats, Rows
from perceptron_playground.learning.plain import PlainEngine
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.records import StepRecord, take_step

_MOST_STEPS = 3000


@dataclass(frozen=True, eq=False)
class Difference:
    """An entry that a program does not reach from the one before. The rest is about its last step there."""

    entry: int
    expected: Floats
    wrong: Flags
    step: int  # from 1
    rows: Rows
    before: Floats
    memory: Mapping[str, Floats]

    def layer(self, fit: Fit) -> int:
        """Of several that differ, the one nearest the output is to blame, since δ flows back from there."""
        p, suspects = fit.program, np.unique(fit.trace.parts[self.wrong] // 2).tolist()
        highest = len(p.hidden) - (p.slip in HIDDEN_SLIPS) if p.only is None else p.only
        return int(max([k for k in suspects if k <= highest] or suspects))


def differences(fit: Fit, p: Program, examples: Examples) -> Iterator[Difference]:
    """`p` takes the rows that the fit took. A perceptron differs only if it does under every tie rule."""
    trace, schedule, size = fit.trace, fit.schedule, fit.program.batch_size
    x, t = examples.of(p, trace)
    rules = [p.tie] if p.smooth else [p.tie, *tie_rules(p), "lucky"]
    learner, step = Learner(p, trace, np.tile(trace.values[0], (len(rules), 1))), schedule.first_step
    for k, gap in enumerate(schedule.gaps):
        learner.w = np.where(trace.printed, trace.values[k], learner.w)
        if "velocity" in learner.memory and k and gap == 1 and not p.l1:
            learner.memory["velocity"] = 0 * learner.w + trace.values[k] - trace.values[k - 1]
        batches = list(schedule.rows[step : step + gap]) or [
            examples.batch(s, size) for s in range(step, step + gap)
        ]
        if p.batch_size != size and batches:
            rows = np.concatenate(batches) if gap * size >= p.batch_size else examples.order(0)
            batches = np.split(rows, range(p.batch_size, len(rows), p.batch_size))
        taken, began = 0, learner.w
        for taken, rows in enumerate(batches, 1):
            before, memory = learner.w[0], {name: values[0] for name, values in learner.memory.items()}
            tie = None if p.smooth else (trace.tolerances[k], leans(rules, t[rows], p.argmax))
            learner.learn(x[rows], t[rows], (step + taken - 1) // examples.epoch_steps(size), tie)
            if schedule.after == "update" and (learner.w[0] != began[0]).any():
                break
        step += gap
        wrong = ~(np.abs(learner.w - trace.values[k + 1]) <= NEAR / 2 * fit.slack[k]) & trace.printed
        if taken and wrong.any(axis=1).all():
            number = step - gap + taken if p.batch_size == size else learner.steps
            yield Difference(k + 1, learner.w[0], wrong[0], number, rows, before, memory)
        examples.keep_time()
        if learner.steps > _MOST_STEPS:
            return


def record_of(difference: Difference, problem: Problem) -> StepRecord:
    """The engine's own record of the step. `problem` has the program's data and settings."""
    trainer = Trainer(problem.endless())
    state, engine = trainer.state, PlainEngine(trainer.problem)
    state.step = difference.step - 1
    state.rate *= problem.rule.decay_factor ** (state.epoch // problem.rule.round_epochs)
    parts: dict[str, Any] = {"weights": difference.before, **difference.memory}
    for name, values in parts.items():
        state.part(name)[:] = values
    place = state.step % problem.epoch_steps * problem.rule.batch_size
    order = np.concatenate([np.zeros(place), difference.rows]).astype(np.uint32)
    engine.order, trainer.engine = lambda _: order, engine
    return take_step(trainer)

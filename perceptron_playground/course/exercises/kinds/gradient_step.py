"""One step of gradient descent for a single unit, on one pattern or on a batch."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from perceptron_playground.common.errors import refusal
from perceptron_playground.course.exercises import figures, taking, wording
from perceptron_playground.course.exercises.description import Figure, Line
from perceptron_playground.course.exercises.drawing import Draw, attempts, both_signs, distinct, settled
from perceptron_playground.course.exercises.options import Inputs, Numbers, SmoothOptions, Whole, numbers_of
from perceptron_playground.course.exercises.quantities import Formula, Quantity
from perceptron_playground.course.exercises.steps import WorkedUnit, first_records, worked_out
from perceptron_playground.course.exercises.worksheet import Grid, Worksheet
from perceptron_playground.learning import rules
from perceptron_playground.learning.models import MODELS
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State

MAX_BATCH = 6
CANDIDATES = 16


class GradientOptions(SmoothOptions):
    model: Literal["linear", "sigmoid", "tanh"] = "sigmoid"
    inputs: Inputs = 2
    batch_size: Annotated[Whole, Field(ge=1, le=MAX_BATCH)] = 1
    """How many patterns the step takes."""
    reduction: Literal["mean", "sum"] = "mean"


def _first_generator(options: GradientOptions, draw: Draw) -> Numbers:
    model, count, is_linear = MODELS[options.model], options.batch_size, options.model == "linear"
    loss, inputs = options.loss_of(options.model), [x for x in both_signs(2, 19, 10) if abs(x) != 1]
    for _ in attempts():
        x = draw.among(inputs, count, options.inputs)
        labels = draw.among(both_signs(1, 20, 10) if is_linear else (0, 1), count)
        t = (labels if is_linear else np.take(model.targets, labels.astype(np.intp)))[:, None]
        w = draw.among(both_signs(1, 15, 10), CANDIDATES, options.inputs + 1)
        a = settled(rules.activation(w, x))
        delta = loss.delta(t, model.output.g(a), model.output.slope)
        is_good = (
            ((abs(a) >= 0.2) & (abs(a) <= 2) & (settled(abs(delta)) >= 0.03)).all(axis=0)
            & (settled(abs(rules.pull(delta, x, 1))) >= 0.02 * count).all(axis=1)
            & (len(distinct(x)) == count)
        )
        if is_good.any():
            break
    return numbers_of(
        x,
        labels,
        [w[is_good.argmax(), None]],
        0 if is_linear else 2,
        model=options.model,
        loss=options.loss,
        learning_rate=options.learning_rate,
        batch_size=count,
        reduction=options.reduction,
    )


class GradientStep(Worksheet[GradientOptions]):
    title = "One step of gradient descent"
    summary = "Take one step of a linear or sigmoid unit, on one pattern or on a batch."
    options_type = GradientOptions
    generators = (_first_generator,)
    takes_steps = True
    max_batch = MAX_BATCH

    @classmethod
    def check(cls, problem: Problem) -> None:
        taking.check_one_unit(problem)
        if problem.is_perceptron:
            raise refusal("kind", "kind_needs.smooth")

    @classmethod
    def own_numbers(cls, state: State, options: GradientOptions) -> Numbers:
        problem = state.problem
        left = len(problem.train_rows) - state.step % problem.epoch_steps * problem.rule.batch_size
        count = min(problem.rule.batch_size, left, MAX_BATCH)
        names = ("model", "loss", "target_values", "bias_update", "reduction")
        return taking.numbers_from(state, taking.coming_rows(state, count), *names, batch_size=count)

    @classmethod
    def pattern(cls, problem: Problem) -> dict[str, Any]:
        return SmoothOptions.like(problem) | {
            "inputs": taking.within(problem.width, 2, 4),
            "batch_size": min(problem.rule.batch_size, MAX_BATCH),
            "reduction": problem.settings.reduction,
        }

    def usual_decimals(self) -> int:
        return 4

    def work_out(self) -> None:
        problem, notation = self.problem, self.notation
        self.unit = single = WorkedUnit(problem, first_records(problem)[0], notation)
        count, self.has_function = problem.rule.batch_size, problem.rule.model != "linear"
        if count > 1:
            online = self.numbers.problem(batch_size=1)
            single = WorkedUnit(online, first_records(online)[0], notation)
        self.start = notation.in_book(problem.start[0].tolist())
        self.rows: list[list[Any]] = []
        targets = problem.targets(problem.labels)[:count, 0].tolist()
        for n, (x, t) in enumerate(zip(problem.x.tolist(), targets, strict=False), 1):
            # Letters, since the playground numbers its rows from 0.
            letter = figures.POINT_NAMES[n - 1]
            row, place, inputs = str(n), f"pattern {letter}", single.with_inputs(x)
            way = [single.activation(row, place, **inputs)] if self.has_function else []
            y = single.output(row, place, **({"a": way[0]} if way else inputs))
            way += [y, single.delta(row, place, y=y, t=t)]
            self.add(f"Pattern {letter}", *way)
            self.rows.append([letter, *x, t, *way])
        if count > 1:
            worked_out(self.quantities)
        deltas = [row[-1] for row in self.rows]
        signal = {"batch_deltas": deltas} if count > 1 else {"delta": deltas[0]}
        self.new = self.unit.weights("new", "", self.start, **signal)
        for k, weight in enumerate(self.new if count > 1 else ()):
            weight.lead = self._sum(deltas, k)
        self.add("The new weights", *self.new)
        self.deciding = self.new[0]

    def _sum(self, deltas: list[Quantity], k: int) -> Formula:
        """A batch's pull on one weight, term by term."""
        is_bias, rows = k == self.problem.width, range(len(deltas))
        holes: dict[str, Any] = {f"d{n}": deltas[n] for n in rows}
        holes |= {} if is_bias else {f"x{n}": self.problem.x[n, k].item() for n in rows}
        return Formula(
            notation=self.notation,
            holes=holes,
            source=" + ".join(f"d{n}" if is_bias else f"d{n} * x{n}" for n in rows),
            symbols={"found": "Σ δ" if is_bias else f"Σ δ x_{k + 1}"},
        )

    def statement(self) -> list[str]:
        problem, count = self.problem, len(self.rows)
        taken = "the pattern below." if count == 1 else f"the {count} patterns below, as one batch."
        taken += f" Use the {problem.settings.reduction} over the batch." * (count > 1)
        weights = wording.weights_words(self.notation, problem.start[0].tolist())
        return [
            f"A {problem.model.name} unit has {weights}. Take one step of gradient descent on {taken}",
            f"{wording.loss_words(problem)} The error signal is `δ = −∂E/∂$activation`. "
            + wording.rate_words(problem),
        ]

    def rule(self) -> list[Line]:
        return self.unit.rule()

    def grids(self) -> list[Grid]:
        width, order = self.problem.width, self.notation.in_order
        way = [*["`$activation`"] * self.has_function, "`$output`", "`δ`"]
        weights = [
            ["Before", *order(self.start)],
            ["After", *order([*self.new, *self.start[len(self.new) :]])],
        ]
        return [
            Grid("", ["Pattern", *wording.input_heads(width), "`$target`", *way], self.rows),
            Grid("The weights", ["", *wording.weight_heads(self.notation, width)], weights),
        ]

    def figure(self, is_solved: bool) -> Figure | None:
        return None if is_solved else figures.network(self.notation, self.problem)

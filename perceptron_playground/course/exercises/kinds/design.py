"""Finding weights by hand, for one step unit or for two layers of them."""

from itertools import product
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import refusal
from perceptron_playground.course.exercises import figures, separating, taking, wording
from perceptron_playground.course.exercises.description import Figure, Line
from perceptron_playground.course.exercises.drawing import Draw, above_zero, attempts, both_signs
from perceptron_playground.course.exercises.options import Inputs, Numbers, StepOptions, Whole, numbers_of
from perceptron_playground.course.exercises.steps import WorkedUnit, first_records
from perceptron_playground.course.exercises.worksheet import Grid, Worksheet
from perceptron_playground.learning import rules
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.response import all_right
from perceptron_playground.learning.state import State


class DesignOptions(StepOptions):
    data: Literal["points", "truth_table"] = "points"
    layers: Annotated[Whole, Field(ge=1, le=2)] = 1
    """With 2, no line separates the classes, and there are two hidden units."""
    points: Annotated[Whole, Field(ge=4, le=10)] = 6
    """How many points in the plane."""
    inputs: Inputs = 3
    """How many inputs a truth table has."""


def _first_generator(options: DesignOptions, draw: Draw) -> Numbers:
    """Two hidden units are joined by AND or by NAND."""
    for _ in attempts():
        if options.data == "points":
            first = separating.drawn_lines(draw, options.layers)
            x = separating.clear_of(first, draw)
        else:
            weights = draw.among(both_signs(1, 3), options.layers, options.inputs)
            first = np.column_stack([weights, draw.among(range(-4, 4), options.layers) + 0.5])
            x = np.array(list(product((0.0, 1.0), repeat=options.inputs)))
        layers = [first, np.array([[1, 1, -1.5]]) * draw.among((-1, 1), 1)][: options.layers]
        outputs = x
        for w in layers:
            outputs = above_zero(rules.activation(w, outputs))
        labels = outputs[:, 0]
        if options.data == "truth_table":
            rows = list(range(len(x))) if _is_good_table(labels, options) else []
        else:
            rows = separating.balanced(labels, options.points)
            if rows and options.layers == 2 and separating.verdict_on(x[rows], labels[rows])["separable"]:
                continue
        if rows:
            break
    return numbers_of(x[rows], labels[rows], layers, tie=options.tie_rule)


def _is_good_table(labels: Floats, options: DesignOptions) -> bool:
    """Every input matters. For two layers, one works both ways, which no single unit can do."""
    changes = [np.diff(labels.reshape([2] * options.inputs), axis=k) for k in range(options.inputs)]
    both_ways = any(change.min() < 0 < change.max() for change in changes)
    return all(change.any() for change in changes) and both_ways == (options.layers == 2)


class Design(Worksheet[DesignOptions]):
    title = "Find the weights"
    summary = "Find any weights for some points or a truth table, with one unit or two layers."
    options_type = DesignOptions
    generators = (_first_generator,)

    @classmethod
    def check(cls, problem: Problem) -> None:
        taking.check_two_classes(problem)
        if not problem.is_perceptron:
            raise refusal("kind", "kind_needs.perceptron")
        if problem.units > 1 or len(problem.hidden) > 1:
            raise refusal("kind", "kind_needs.two_layers")

    @classmethod
    def own_numbers(cls, state: State, options: DesignOptions) -> Numbers:
        tie = options.tie or state.problem.rule.tie
        if state.problem.hidden:
            return taking.numbers_from(state, state.problem.train_rows, tie=tie)
        points = separating.own_points(state, tie)
        w = np.array([separating.short_separator(points)])
        return numbers_of(np.array(points.inputs), np.array(points.targets), [w], tie=tie)

    @classmethod
    def pattern(cls, problem: Problem) -> dict[str, Any]:
        size = {"data": "truth_table", "inputs": taking.within(problem.width, 2, 4)}
        if not _is_truth_table(problem):
            size = {"points": taking.within(len(problem.train_rows), 4, 10)}
        return {"layers": len(problem.shapes), "tie": problem.rule.tie, **size}

    def usual_decimals(self) -> None:
        return None

    def work_out(self) -> None:
        problem = self.problem
        if not all_right(problem, problem.start_layers, 0.0):
            raise refusal("kind", "kind_needs.solution")
        self.weights = separating.OpenWeights(problem, self.notation, problem.start_layers, is_strict=False)
        self.layers_of = self.weights.layers_of
        self.quantities, self.open_answer = self.weights.quantities, self.weights.answer

    def statement(self) -> list[str]:
        problem, tie = self.problem, self.problem.rule.tie
        model, hidden = "one step unit", []
        if problem.hidden:
            model = f"a network of {problem.hidden[0]} hidden step units and one output unit"
            at_zero = {"half": "½", "negative": "0"}.get(tie, "1")
            hidden = [
                "A hidden unit's output `h` is 1 if its activation is above 0, 0 if it is below 0, "
                f"and {at_zero} at exactly 0. The output unit's inputs are the hidden units' outputs."
            ]
        return [
            f"Find weights with which {model} gives the target `$target` for every row of the table. "
            "Any weights that work are right.",
            *hidden,
            wording.step_words(self.notation, tie),
        ]

    def rule(self) -> list[Line]:
        record, layers = first_records(self.problem)[0], range(len(self.problem.shapes))
        rules = [WorkedUnit(self.problem, record, self.notation, layer).rule("a")[0] for layer in layers]
        return rules if len(rules) == 1 else [{**rules[0], "name": "Hidden"}, {**rules[1], "name": "Output"}]

    def grids(self) -> list[Grid]:
        return [wording.points_grid(self.notation, self.problem), *self.weights.grids("The weights")]

    def figure(self, is_solved: bool) -> Figure | None:
        first = self.problem.start_layers[0].tolist() if is_solved else []
        lines = {
            f"hidden unit {k + 1}" if self.problem.hidden else "one answer": w for k, w in enumerate(first)
        }
        return figures.plane(self.notation, figures.points_of(self.problem), lines)

    def notes(self) -> list[Line]:
        return self.weights.answer.lines(self.key)


def _is_truth_table(problem: Problem) -> bool:
    return len(problem.x) == 2**problem.width and len(np.unique(problem.x)) == 2

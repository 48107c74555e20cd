"""Whether a line separates some points, with a line or four points as the proof."""

from itertools import combinations
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import refusal
from perceptron_playground.course.exercises import figures, separating, taking, wording
from perceptron_playground.course.exercises.description import Choice, Fault, Figure, Line
from perceptron_playground.course.exercises.drawing import Draw, above_zero, attempts
from perceptron_playground.course.exercises.options import Numbers, Options, Whole
from perceptron_playground.course.exercises.quantities import OpenAnswer, Quantity, Values
from perceptron_playground.course.exercises.steps import WorkedUnit, first_records
from perceptron_playground.course.exercises.worksheet import Grid, Worksheet, fault
from perceptron_playground.learning import rules
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.state import State
from perceptron_playground.verdict import Verdict

YES_OR_NO: list[Choice] = [{"value": 1.0, "text": "yes"}, {"value": 0.0, "text": "no"}]
# If no line separates points in the plane, some four of them show it.
WITNESSES = 4


class SeparableOptions(Options):
    points: Annotated[Whole, Field(ge=6, le=10)] = 6


def _first_generator(options: SeparableOptions, draw: Draw) -> Numbers:
    """Moving each point by less than ½ changes neither answer. The classes' sizes give nothing away."""
    count, is_separable = options.points, draw.among((0, 1), 1)[0]
    for _ in attempts():
        line = separating.drawn_lines(draw, 1)
        x = separating.clear_of(line, draw)
        labels = above_zero(rules.activation(line, x)[:, 0])
        if not is_separable:
            if len(x) < count or (tangled := _tangled(x[:WITNESSES])) is None:
                continue
            labels[:WITNESSES] = tangled
        if rows := separating.balanced(labels, count):
            break
    order = np.take(rows, draw.among(range(1000), count).argsort(kind="stable"))
    proof = (
        {"line": line[0].tolist()}
        if is_separable
        else {"witness": np.flatnonzero(order < WITNESSES).tolist()}
    )
    return separating.points_alone(x[order], labels[order], tie="mistake").model_copy(update=proof)


def _tangled(x: Floats) -> Floats | None:
    """The classes that no line gives to four points, unless three of them are nearly in line."""
    areas = []
    for a, b, c in combinations(x, 3):
        areas.append((b - a)[0] * (c - a)[1] - (b - a)[1] * (c - a)[0])
        if areas[-1] ** 2 < max(side @ side for side in (a - b, b - c, c - a)):
            return None
    return above_zero(np.array(areas[::-1]) * (1, -1, 1, -1))


class Separable(Worksheet[SeparableOptions]):
    title = "Can a line separate them?"
    summary = "Say whether a line separates two classes. Give one, or the points that forbid it."
    options_type = SeparableOptions
    generators = (_first_generator,)

    @classmethod
    def check(cls, problem: Problem) -> None:
        taking.check_two_classes(problem)
        taking.check_plane(problem)
        if len(problem.train_rows) < WITNESSES:
            raise refusal("kind", "kind_needs.four_points")

    @classmethod
    def own_numbers(cls, state: State, options: SeparableOptions) -> Numbers:
        points = separating.own_points(state, "mistake")
        witness = separating.verdict_on(np.array(points.inputs), np.array(points.targets))["witness"]
        if not witness:
            return points.model_copy(update={"line": separating.short_separator(points)})
        rows = dict.fromkeys([*(entry["row"] for entry in witness), *range(WITNESSES)])
        return points.model_copy(update={"witness": sorted([*rows][:WITNESSES])})

    @classmethod
    def pattern(cls, problem: Problem) -> dict[str, Any]:
        return {"points": taking.within(len(problem.train_rows), 6, 10)}

    def usual_decimals(self) -> None:
        return None

    def work_out(self) -> None:
        line, witness, names = (
            self.numbers.line,
            self.numbers.witness,
            figures.POINT_NAMES[: len(self.problem.x)],
        )
        taking.check_one_unit(self.problem)
        is_proof = len(line) == 3 if line else len(witness) == WITNESSES and max(witness) < len(names)
        if not (is_proof and self.problem.is_perceptron):
            raise refusal("numbers", "numbers_damaged")
        self.deciding = self.choice = Quantity(
            name="separable",
            group="separable",
            label="Can a line separate the classes?",
            value=float(bool(line)),
            choices=YES_OR_NO,
            is_whole=True,
        )
        self.weights = separating.OpenWeights(
            self.problem, self.notation, [np.array([line or [0.0] * 3])], True
        )
        choices: list[Choice] = [{"value": n + 1.0, "text": name} for n, name in enumerate(names)]
        self.points = [
            Quantity(name=f"point{n}", group="points", label=f"Point {n}", value=row + 1.0, choices=choices)
            for n, row in enumerate(witness or range(WITNESSES), 1)
        ]
        for point in self.points:
            point.weight, point.is_whole = 3 / WITNESSES, True  # together, as much as a line's three numbers
        self.open_answer = self.weights.answer if line else OpenAnswer(self.points, self._judge, self._why)
        self.layers_of = self.weights.layers_of
        self.quantities = [self.choice, *self.open_answer.quantities]
        self.unused = self.points if line else self.weights.quantities

    def _verdict(self, values: Values) -> tuple[list[int], Verdict | None]:
        rows = sorted({int(values[point.name]) - 1 for point in self.points})
        labels = self.problem.labels[rows]
        return rows, separating.verdict_on(self.problem.x[rows], labels) if len(set(labels)) > 1 else None

    def _judge(self, values: Values) -> Fault | None:
        verdict = self._verdict(values)[1]
        return None if verdict and verdict["separable"] is False else fault("points_separable")

    def _why(self, values: Values) -> list[Line]:
        rows, verdict = self._verdict(values)
        if not (verdict and verdict["witness"] and verdict["crossing"]):
            return []
        used = sorted(rows[entry["row"]] for entry in verdict["witness"])
        low, high = (
            _hull([figures.POINT_NAMES[row] for row in used if self.problem.labels[row] == label])
            for label in (0, 1)
        )
        crossing = wording.vector([round(value, 2) for value in verdict["crossing"]])
        return [
            self.notation.line("The point", crossing, text=f"{low}, and it {high}."),
            self.notation.line("", text="A separating line would have this point on both of its sides."),
        ]

    def statement(self) -> list[str]:
        low, high = self.notation.classes
        return [
            "Can a straight line separate the two classes? No point may lie on the line.",
            f"If yes, give weights for which the activation `$activation` is above 0 for class {high} "
            f"and below 0 for class {low}. If no, name four points that no line can separate. "
            "Leave the other table empty.",
        ]

    def rule(self) -> list[Line]:
        return WorkedUnit(self.problem, first_records(self.problem)[0], self.notation).rule("a")

    def grids(self) -> list[Grid]:
        return [
            wording.points_grid(self.notation, self.problem),
            Grid("", [], [[self.choice.label, self.choice]]),
            *self.weights.grids("If yes"),
            Grid("If no", [], [["Four points", *self.points]]),
        ]

    def figure(self, is_solved: bool) -> Figure | None:
        lines = {"one answer": self.numbers.line} if is_solved and self.numbers.line else {}
        return figures.plane(self.notation, figures.points_of(self.problem), lines)

    def notes(self) -> list[Line]:
        return self.open_answer.lines(self.key) if self.open_answer else []


def _hull(names: list[str]) -> str:
    return ("is #", "lies on the segment #", "lies in the triangle #")[len(names) - 1].replace(
        "#", "".join(names)
    )

"""A unit's quantities in a step: holes of the library's formulas, left open.

A usual slip is the same formula with a wrong value in one hole.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile
from typing import Any

import numpy as np

from perceptron_playground.course.exercises.description import Line
from perceptron_playground.course.exercises.notation import ALL_DIGITS, Notation, math_of
from perceptron_playground.course.exercises.quantities import (
    Derived,
    Formula,
    Quantity,
    Values,
    resolved,
    tidied,
)
from perceptron_playground.explain.formulas import NetworkPart, Working
from perceptron_playground.explain.formulas.case import cases_of
from perceptron_playground.explain.formulas.sections import section_of
from perceptron_playground.explain.formulas.written import WorkedLine
from perceptron_playground.learning.plain import PlainEngine
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.records import StepRecord, records

Known = tuple[tuple[str, Any], ...]


def first_records(problem: Problem, count: int = 1) -> list[StepRecord]:
    """From the plain engine, which has nothing to compile."""
    trainer = Trainer(problem.endless(), engine=PlainEngine)
    return list(records(trainer, range(1, count + 1)))


def printed(line: WorkedLine) -> Line:
    return {"name": line.name, "parts": list(map(math_of, line.parts)), "text": line.text}


class WorkedUnit:
    """Makes one unit's quantities, each from earlier ones. What is not passed in is as in the record."""

    def __init__(
        self,
        problem: Problem,
        record: Mapping[str, Any],
        notation: Notation,
        layer: int = 0,
        unit: int = 0,
        section: str | None = None,
    ) -> None:
        self.problem, self.notation = problem, notation
        self.case = cases_of(problem)[layer].in_book(notation.convention, notation.leading_one)
        part, book = NetworkPart(layer, unit), (notation.convention, notation.leading_one)
        self.working = Working(problem, record, part, *book, ALL_DIGITS, notation.decimals, section)
        # A unit's weights all follow from the same answers, and share their lines.
        self.follow, self.lines = lru_cache(64)(self._follow), lru_cache(8)(self._lines)

    def _follow(self, hole: str, known: Known) -> dict[str, Any]:
        found = self.working.follow(dict(known), hole)
        return {
            name: [*map(tidied, value)] if isinstance(value, list) else tidied(value)
            for name, value in found.items()
        }

    def _lines(self, hole: str, known: Known) -> list[WorkedLine]:
        lines = self.working.lines_with(dict(known), hole, self.follow(hole, known))
        return list(dropwhile(lambda line: not line.finds, lines))  # the first only repeat what is given

    def with_weights(self, weights: list[Any]) -> dict[str, Any]:
        """The holes that a unit's weights fill, given with the bias last."""
        *w, b = weights
        return {"w": [b, *w]} if self.case.is_merged else {"w": w, "b": b}

    def with_inputs(self, x: list[Any]) -> dict[str, Any]:
        return {"x": [1.0, *x] if self.case.is_merged else x}

    def activation(self, row: str, place: str, **holes: Any) -> "StepQuantity":
        return self._made(row, "activation", f"Activation of {place}", "a", holes, _activation_slips)

    def output(self, row: str, place: str, **holes: Any) -> "StepQuantity":
        quantity = self._made(row, "output", f"Output of {place}", "y", holes, _output_slips)
        quantity.is_whole, quantity.inner_roundings = not self.case.is_smooth, int(self.case.is_joint)
        if "all_a" in holes:
            terms = {f"a{k}": a for k, a in enumerate(holes["all_a"])}
            source, symbols = " + ".join(f"exp({name})" for name in terms), {"found": "Σ exp($activation)"}
            quantity.lead = Formula(
                notation=self.notation, holes=terms, source=source, symbols=symbols, title="Sum"
            )
        return quantity

    def delta(self, row: str, place: str, **holes: Any) -> "StepQuantity":
        quantity = self._made(row, "delta", f"`δ` of {place}", "delta", holes, _delta_slips)
        quantity.inner_roundings = int(self.case.has_slope)
        quantity.lead = self._slope(holes["y"])
        return quantity

    def _slope(self, y: Quantity | float) -> Formula | None:
        """An output unit's own lines use its slope without working it out."""
        if self.case.is_hidden or not self.case.has_slope:
            return None
        source = str(self.case.output.slope_code).format(y="y")
        symbols = {"y": "$output", "found": "$function′($activation)"}
        return Formula(notation=self.notation, holes={"y": y}, source=source, symbols=symbols, title="Slope")

    def weights(self, row: str, place: str, before: list[Any], **holes: Any) -> list["StepQuantity"]:
        """The new weights, and then the new bias unless it is fixed. `before` has the bias last."""
        holes |= self.with_weights(before)
        is_merged, made = self.case.is_merged, []
        for k, old in enumerate(before[:-1] if self.case.bias_update == "fixed" else before):
            is_bias = k == len(before) - 1
            name, symbol = ("bias", "$bias") if is_bias else (f"w{k + 1}", f"w_{k + 1}")
            hole, entry = (
                ("w_new", k + is_merged) if not is_bias else ("w_new", 0) if is_merged else ("b_new", None)
            )
            quantity = self._made(
                row, name, f"New `{symbol}` {place}".strip(), hole, holes, _weight_slips, entry
            )
            quantity.group, quantity.before, quantity.often_rests = "weights", old, not self.case.is_smooth
            made.append(quantity)
        return made

    def rule(self, up_to: str = "") -> list[Line]:
        """Its layer's rule in symbols, or only as far as the line for one hole."""
        *lines, _start = section_of(self.case, "unit_rule").lines
        last = next((n for n, line in enumerate(lines) if up_to in dict(line.equations)), len(lines))
        rule = [self.notation.line(line.name, *line.parts, text=line.text) for line in lines[: last + 1]]
        if up_to:
            return rule
        if slope := self._slope(0.0):
            rule.insert(2, slope.rule())
        bias = [line for line in section_of(self.case, "unit").lines if line.light == "bias"]
        rows = str(self.problem.rule.batch_size)
        return rule + [
            self.notation.line("", line.parts[0].replace("{batch_size}", rows)) for line in bias[-1:]
        ]

    def _made(
        self,
        row: str,
        group: str,
        label: str,
        hole: str,
        holes: dict[str, Any],
        slips: "Slips",
        entry: int | None = None,
    ) -> "StepQuantity":
        value = self.working.value(hole)
        return StepQuantity(
            name=f"{row}.{group}",
            group=group,
            label=label,
            value=tidied(value if entry is None else value[entry]),
            holes=holes,
            unit=self,
            hole=hole,
            entry=entry,
            slips_of=slips,
        )


Slips = Callable[["StepQuantity", Values], dict[str, float]]


@dataclass(eq=False, kw_only=True)
class StepQuantity(Derived):
    unit: WorkedUnit
    hole: str
    entry: int | None  # its place in a vector
    slips_of: Slips
    lead: Formula | None = None  # a line to stand before its own

    def _way(self, values: Values, **changed: Any) -> tuple[str, Known]:
        return "w_new" if self.group == "weights" else self.hole, tuple(
            (self.known(values) | changed).items()
        )

    def follow(self, values: Values, **changed: Any) -> float:
        found = self.unit.follow(*self._way(values, **changed))[self.hole]
        return float(found if self.entry is None else found[self.entry])

    @np.errstate(all="ignore")
    def slips(self, values: Values) -> dict[str, float]:
        return self.slips_of(self, values)

    def lines(self, values: Values) -> list[Line]:
        return [
            *(self.lead.lines(values) if self.lead else ()),
            *map(printed, self.unit.lines(*self._way(values))),
        ]


def _value(quantity: StepQuantity, values: Values, hole: str) -> Any:
    source = quantity.holes.get(hole)
    return quantity.unit.working.value(hole) if source is None else resolved(source, values)


def _activation_slips(quantity: StepQuantity, values: Values) -> dict[str, float]:
    case, w = quantity.unit.case, _value(quantity, values, "w")
    added = w[0] if case.is_merged else case.bias_sign * _value(quantity, values, "b")
    a = quantity.follow(values)
    return {"bias_sign": a - 2 * added, "no_bias": a - added}


def _output_slips(quantity: StepQuantity, values: Values) -> dict[str, float]:
    case, a = quantity.unit.case, _value(quantity, values, "a")
    if not case.is_smooth:
        if a == 0:
            return {"tie": quantity.follow(values, a=1.0), "tie.below": quantity.follow(values, a=-1.0)}
        other_labels = {"other_labels": 0.0 if case.is_signed else -1.0} if a < 0 else {}
        return {"other_side": quantity.follow(values, a=-a), **other_labels}
    if case.is_joint:
        total = sum(_value(quantity, values, "all_a"))
        return {"no_exp": float(np.divide(a, total)), "not_normalised": float(np.exp(a))}
    turned = {"exponent_sign": quantity.follow(values, a=-a)} if case.output.range else {}
    return {"no_function": a, **turned}


def _delta_slips(quantity: StepQuantity, values: Values) -> dict[str, float]:
    case, slips = quantity.unit.case, {"delta_sign": -quantity.follow(values)}
    if case.has_slope:
        slips["no_slope"] = quantity.follow(values, slope=1.0)
    if case.has_slope and case.output.range:
        slope = float(case.output.slope(np.asarray(_value(quantity, values, "a"))))
        slips["slope_of_activation"] = quantity.follow(values, slope=slope)
    if case.is_hidden:
        old, deltas = (np.array(_value(quantity, values, hole)) for hole in ("w_above", "delta_above"))
        new = old + quantity.unit.problem.first_rate * deltas * _value(quantity, values, "y")
        slips["new_weights"] = quantity.follow(values, w_above=tuple(new.tolist()))
        slips["no_weights"] = quantity.follow(values, w_above=(1.0,) * len(old))
    return slips


def _weight_slips(quantity: StepQuantity, values: Values) -> dict[str, float]:
    case, old = quantity.unit.case, resolved(quantity.before, values)
    change, rows = quantity.follow(values) - old, case.batches[0]
    if not change and not case.is_smooth:
        was_wrong = quantity.follow(values, y=-_value(quantity, values, "t") + (not case.is_signed))
        return {"needless_update": was_wrong}
    slips = {
        "no_update": old,
        "update_sign": old - change,
        "no_rate": old + change / quantity.unit.problem.first_rate,
    }
    if rows > 1:
        slips |= {"summed": old + change * rows} if case.is_mean else {"averaged": old + change / rows}
    elif not quantity.name.endswith("bias"):
        slips["no_input"] = quantity.follow(values, x=(1.0,) * len(_value(quantity, values, "x")))
    if case.is_signed:
        slips["doubled"] = old + 2 * change
    return slips | ({"change_only": change} if old else {})


def worked_out(quantities: list[Quantity]) -> None:
    """Sets the key of those that no record holds, in the order of working."""
    values: dict[str, float] = {}
    for quantity in quantities:
        if isinstance(quantity, Derived):
            quantity.value = quantity.follow(values)
        values[quantity.name] = quantity.value

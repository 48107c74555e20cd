"""A run's lines as JSON, for every book at once, so that the page can fill them without a request."""

import hashlib
import re
from functools import lru_cache
from typing import Any

from typing_extensions import TypedDict

from perceptron_playground.explain.conventions import CONVENTIONS
from perceptron_playground.explain.formulas.case import Case, cases_of
from perceptron_playground.explain.formulas.expressions import Expression, Operation
from perceptron_playground.explain.formulas.holes import given
from perceptron_playground.explain.formulas.lines import SLOT, Line
from perceptron_playground.explain.formulas.sections import Section, section_of, shown_sections
from perceptron_playground.learning.problem import Problem


class HoleEntry(TypedDict, total=False):
    """`source` and `digits` are trees: a number, a field's name, ["hole", n] or [operator, operands…]."""

    source: Any
    digits: Any
    listed: int
    is_class: bool
    keeps_digits: bool


class LineEntry(TypedDict, total=False):
    """{n} stands for hole n. The line is there if each hole in `when` is as true as it is listed."""

    name: str
    parts: list[str]
    text: str
    kind: str
    when: list[tuple[int, bool]]
    light: str
    lights: list[Any]


class Formulas(TypedDict):
    """What the page writes a step's arithmetic from. Its shape may change in any release.

    `books` gives each notation's position in `layouts`, which hold for each layer the positions in `lines`.
    `key` stands for all but `given`. To a client that has that key already, the rest is sent empty.
    """

    key: str
    given: dict[str, float]
    holes: list[HoleEntry]
    lines: list[LineEntry]
    layouts: list[list[dict[str, list[int]]]]
    books: dict[str, int]


def formulas(problem: Problem, known: str | None = None) -> Formulas:
    bundle: Formulas = {**_bundle(cases_of(problem)), "given": given(problem)}
    return (
        {**bundle, "holes": [], "lines": [], "layouts": [], "books": {}} if bundle["key"] == known else bundle
    )


@lru_cache(maxsize=32)
def _bundle(cases: tuple[Case, ...]) -> Formulas:
    holes, lines, layouts = _Table(), _Table(), _Table()

    @lru_cache
    def layer(case: Case) -> dict[str, list[int]]:
        numbered = {name: _Numbering(section_of(case, name), holes) for name in shown_sections(case)}
        return {name: [lines.position(line) for line in own.lines()] for name, own in numbered.items()}

    books = {
        f"{id} w0" if leading_one else id: layouts.position(
            [layer(case.in_book(book, leading_one)) for case in cases]
        )
        for id, book in CONVENTIONS.items()
        for leading_one in sorted({False, book.has_leading_one(True)})
    }
    key = hashlib.sha256(repr((holes.items, lines.items, layouts.items, books)).encode()).hexdigest()[:16]
    return {
        "key": key,
        "given": {},
        "holes": holes.items,
        "lines": lines.items,
        "layouts": layouts.items,
        "books": books,
    }


class _Table:
    """Holds each item once."""

    def __init__(self) -> None:
        self.items: list[Any] = []
        self._positions: dict[str, int] = {}

    def position(self, item: Any) -> int:
        position = self._positions.setdefault(repr(item), len(self.items))
        if position == len(self.items):
            self.items.append(item)
        return position


class _Numbering:
    """Replaces the names of a section's holes by their positions in a table."""

    def __init__(self, section: Section, table: _Table) -> None:
        self._section, self._table = section, table
        self._positions: dict[str, int] = {}

    def lines(self) -> list[dict[str, Any]]:
        return list(map(self._line, self._section.lines))

    def _line(self, line: Line) -> dict[str, Any]:
        return _without_blanks(
            name=self._template(line.name),
            parts=list(map(self._template, line.parts)),
            text=self._template(line.text),
            kind=line.kind,
            when=[(self._hole(name), wanted) for name, wanted in line.when],
            light=line.light,
            lights=list(line.lights),
        )

    def _template(self, text: str) -> str:
        def numbered(slot: re.Match[str]) -> str:
            return slot[0].replace(slot[2], str(self._hole(slot[2])), 1)

        return SLOT.sub(numbered, text)

    def _hole(self, name: str) -> int:
        if name not in self._positions:
            hole = self._section.holes[name]
            digits = None if hole.digits == "digits" else self._tree(hole.digits)
            rest = _without_blanks(
                digits=digits, listed=hole.listed, is_class=hole.is_class, keeps_digits=hole.keeps_digits
            )
            self._positions[name] = self._table.position({"source": self._tree(hole.source), **rest})
        return self._positions[name]

    def _tree(self, tree: Expression) -> Any:
        match tree:
            case Operation(operator, operands):
                return [operator, *map(self._tree, operands)]
            case str() if tree in self._section.holes:
                return ["hole", self._hole(tree)]
            case str() | float():
                return tree
        raise TypeError("The page can read a hole only through plain operations.")


def _without_blanks(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}

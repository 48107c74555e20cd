"""Questions and solutions as HTML. A writer for one use of it overrides how a part is written."""

from collections.abc import Iterator, Sequence
from html import escape

from perceptron_playground.course.exercises.description import (
    Blank,
    Cell,
    Choice,
    Figure,
    Line,
    Math,
    Question,
    Solution,
    Table,
    Text,
)
from perceptron_playground.course.exercises.strokes import as_svg

_COLUMNS_ON_A_PAGE = 13


def narrowed(tables: Sequence[Table]) -> Iterator[Table]:
    """A table that is too wide for paper becomes two: what is given, and the blanks."""
    for table in tables:
        head, rows = table["head"], table["rows"]
        first = min((k for row in rows for k, cell in enumerate(row) if "blank" in cell), default=0)
        if len(head) <= _COLUMNS_ON_A_PAGE or first < 2:
            yield table
            continue
        yield {**table, "head": head[:first], "rows": [row[:first] for row in rows]}
        yield {
            "caption": [],
            "head": [head[0], *head[first:]],
            "rows": [[row[0], *row[first:]] for row in rows],
        }


def to_tick(blank: Blank) -> list[Choice]:
    """On paper, one of many choices is written into the blank."""
    choices = blank.get("choices", [])
    return choices if len(choices) <= 3 else []


class Markup:
    """For paper: a blank is an empty cell."""

    table_start = "<table>"

    def words(self, words: str) -> str:
        return escape(words)

    def math(self, formula: Math) -> str:
        return formula["mathml"]

    def figure(self, figure: Figure) -> str:
        return f"<figure>{as_svg(figure)}</figure>"

    def blank(self, blank: Blank) -> str:
        return "".join(f"<span>○&#160;{self.words(choice['text'])} </span>" for choice in to_tick(blank))

    def question(self, asked: Question) -> str:
        figure = self.figure(asked["figure"]) if asked["figure"] else ""
        return "\n".join(
            [
                *map(self.paragraph, asked["statement"]),
                self._abreast(self.lines(asked["rule"]), figure),
                self._abreast(*map(self.table, narrowed(asked["tables"]))),
                self.paragraph(asked["instruction"]),
            ]
        )

    def solution(self, solved: Solution) -> str:
        passages = (
            f"<h3>{self.text(passage['title'])}</h3>{self.lines(passage['lines'])}"
            for passage in solved["passages"]
        )
        figure = self.figure(solved["figure"]) if solved["figure"] else ""
        return "\n".join([self._abreast(*map(self.table, narrowed(solved["tables"])), figure), *passages])

    def text(self, text: Text) -> str:
        return "".join(self.words(part) if isinstance(part, str) else self.math(part) for part in text)

    def paragraph(self, text: Text) -> str:
        return f"<p>{self.text(text)}</p>" if text else ""

    def lines(self, lines: Sequence[Line]) -> str:
        rows = "".join(
            f"<tr><th>{self.words(line['name'])}&#160;</th>"
            f"<td>{' '.join([*map(self.math, line['parts']), self.words(line['text'])])}</td></tr>"
            for line in lines
        )
        return f'<table class="lines">{rows}</table>' if rows else ""

    def table(self, table: Table) -> str:
        caption = f"<caption>{self.text(table['caption'])}</caption>" if table["caption"] else ""
        head = "".join(f"<th>{self.text(text)}</th>" for text in table["head"])
        head = head and f"<thead><tr>{head}</tr></thead>"
        rows = "".join(f"<tr>{''.join(map(self._cell, row))}</tr>" for row in table["rows"])
        return f'<div class="grid">{self.table_start}{caption}{head}<tbody>{rows}</tbody></table></div>'

    def _abreast(self, *blocks: str) -> str:
        return f'<div class="abreast">{"".join(blocks)}</div>'

    def _cell(self, cell: Cell) -> str:
        if "blank" not in cell:
            return f"<td>{self.text(cell.get('text', []))}</td>"
        if "text" in cell:
            return f'<td class="answer">{self.text(cell["text"])}</td>'
        return f'<td class="blank">{self.blank(cell["blank"])}</td>'

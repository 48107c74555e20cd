"""Questions and solutions as LaTeX. They need only amsmath and tikz, and define nothing that lasts."""

from collections.abc import Iterable, Sequence

from perceptron_playground.course.exercises.description import (
    Cell,
    Figure,
    Line,
    Question,
    Solution,
    Table,
    Text,
)
from perceptron_playground.course.exercises.latex_text import LETTER_MACRO, latex_words
from perceptron_playground.course.exercises.markup import narrowed, to_tick
from perceptron_playground.course.exercises.strokes import as_tikz

# A table cannot break across pages, so a long one is set in parts.
_ROWS_ON_A_PAGE = 24
_PREAMBLE = rf"""% Compile with pdflatex. For US paper, change a4paper to letterpaper.
\documentclass[11pt,a4paper]{{article}}
\usepackage[margin=18mm]{{geometry}}
\usepackage{{amsmath,tikz}}
{LETTER_MACRO}
\pagestyle{{myheadings}}
\raggedbottom
\begin{{document}}
"""


def document(pages: Iterable[str]) -> str:
    return _PREAMBLE + "\n".join(pages) + "\n\\end{document}\n"


def to_paste(body: str) -> str:
    macro = f"{LETTER_MACRO}\n" if r"\foreignletter" in body else ""
    return f"% The preamble needs \\usepackage{{amsmath,tikz}}.\n{macro}{body}"


def sheet(title: str, owner: str, parts: Iterable[str], asks_name: bool = False) -> str:
    """It starts a new page, and each further page says whose it is."""
    name = r"\hfill Name and id: \rule{70mm}{0.4pt}" if asks_name else ""
    return (
        rf"\clearpage\setcounter{{page}}{{1}}\thispagestyle{{empty}}\markright{{{latex_words(owner)}}}"
        f"\n{{\\raggedright\\noindent{{\\Large\\bfseries {latex_words(title)}\\par}}\\smallskip\n"
        f"\\noindent {latex_words(owner)}{name}\\par}}\n" + "\\filbreak\n".join(parts)
    )


def question(asked: Question, heading: str) -> str:
    return _part(
        heading,
        *map(_text, asked["statement"]),
        _lines(asked["rule"]),
        _abreast(asked["figure"], asked["tables"]),
        _text(asked["instruction"]),
    )


def solution(solved: Solution, heading: str) -> str:
    passages = [
        f"\\textbf{{{_text(passage['title'])}}}\\par\\nobreak\n{_lines(passage['lines'])}"
        for passage in solved["passages"]
    ]
    return _part(heading, _abreast(solved["figure"], solved["tables"]), *passages)


def _part(heading: str, *blocks: str) -> str:
    body = "\\par\\medskip\n".join(filter(None, blocks))
    return f"\\subsection*{{{latex_words(heading)}}}\n{{\\raggedright\\parskip=0pt\n{body}\\par}}\n"


def _text(text: Text) -> str:
    return "".join(latex_words(part) if isinstance(part, str) else rf"\({part['latex']}\)" for part in text)


def _lines(lines: Sequence[Line]) -> str:
    """Paragraphs, so that a long line breaks, and so does a long passage."""
    width = max([6, *(1 + len(line["name"]) // 2 for line in lines)])
    return "\\par\n".join(_line(line, width) for line in lines)


def _line(line: Line, width: int) -> str:
    formula = r" \allowbreak ".join(part["latex"] for part in line["parts"])
    name = rf"\hangindent={width + 1}em\makebox[{width}em][l]{{{latex_words(line['name'])}}}"
    return name + (formula and rf"\({formula}\) ") + latex_words(line["text"])


def _abreast(figure: Figure | None, tables: Sequence[Table]) -> str:
    """As many to a row as fit."""
    boxes = [as_tikz(figure)] if figure else []
    boxes += [box for table in narrowed(tables) for box in _table(table)]
    return "{\\lineskip=3mm\n" + "\\hspace{6mm}\n".join(map(_fitted, boxes)) + "\\par}"


def _table(table: Table) -> list[str]:
    width = max(map(len, table["rows"]), default=1)
    head = [" & ".join(map(_text, table["head"])) + r" \\ \hline"] if table["head"] else []
    rows = [" & ".join(map(_cell, row)) + r" \\ \hline" for row in table["rows"]]
    caption = rf"{_text(table['caption'])}\\" if table["caption"] else ""
    start = (
        rf"\begin{{tabular}}{{@{{}}l@{{}}}}{caption}"
        rf"\renewcommand{{\arraystretch}}{{1.3}}\begin{{tabular}}{{|{'c|' * width}}} \hline"
    )
    return [
        "\n".join([start, *head, *rows[first : first + _ROWS_ON_A_PAGE], r"\end{tabular}\end{tabular}"])
        for first in range(0, len(rows), _ROWS_ON_A_PAGE)
    ]


def _cell(cell: Cell) -> str:
    if "blank" not in cell:
        return _text(cell.get("text", []))
    if "text" in cell:
        return rf"{{\bfseries\boldmath {_text(cell['text'])}}}"
    choices = [rf"$\bigcirc$ {latex_words(choice['text'])}" for choice in to_tick(cell["blank"])]
    return r"\quad ".join(choices) or r"\rule[-2mm]{0pt}{7mm}\hspace{14mm}"


def _fitted(box: str) -> str:
    """Hung from its top, and made smaller if it is wider than the text."""
    return (
        f"{{\\sbox0{{{box}}}%\n"
        r"\raisebox{-\height}{\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi}}"
    )

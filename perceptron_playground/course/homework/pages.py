"""Whole HTML files that need no other: sheets to print, the sheet to fill in, and a student's feedback."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from importlib.resources import files

from perceptron_playground.course.exercises.describing import blanks_of
from perceptron_playground.course.exercises.description import Blank, Marks
from perceptron_playground.course.exercises.exercise import Exercise
from perceptron_playground.course.exercises.markup import Markup
from perceptron_playground.course.exercises.notation import text_of
from perceptron_playground.course.homework.record import column_name

_SIGNS = {"right": "✓", "carried": "(✓)", "wrong": "✗", "empty": "–"}
_LEGEND = (
    "<p>✓ is right. (✓) follows rightly from an earlier answer of yours. ✗ is wrong. – was left empty.</p>"
)


class Form(Markup):
    """A blank is a field, named by the exercise's number and its own name."""

    def __init__(self, number: int) -> None:
        self._number = number

    def blank(self, blank: Blank) -> str:
        name, label = escape(column_name(self._number, blank["name"])), escape(text_of(blank["label"]))
        if choices := blank.get("choices"):
            options = "".join(f"<option>{escape(choice['text'])}</option>" for choice in choices)
            return f'<select name="{name}" aria-label="{label}"><option></option>{options}</select>'
        return f'<input name="{name}" aria-label="{label}" maxlength="40">'


class _Marked(Markup):
    def __init__(self, answers: Mapping[str, str], marks: Marks) -> None:
        self._answers, self._marks = answers, marks["blanks"]

    def blank(self, blank: Blank) -> str:
        mark = self._marks.get(blank["name"])
        answer = escape(self._answers.get(blank["name"], ""))
        return f'<span class="{mark}">{answer}&#160;{_SIGNS[mark]}</span>' if mark else answer


def document(title: str, *bodies: str) -> bytes:
    head = (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>\n{_asset('sheet.css')}</style></head>\n<body>\n"
    )
    return b"".join(map(str.encode, (head, *bodies, "\n</body></html>\n")))


def sheet(title: str, owner: str, parts: Iterable[str], asks_name: bool = False) -> str:
    """It starts a new page. In print, each part says whose it is."""
    name = '<label>Name and id: <input name="name" maxlength="200" required></label>' if asks_name else ""
    owner = f"<bdi>{escape(owner)}</bdi>"
    sections = "".join(f"<section><small>{owner}</small>{part}</section>\n" for part in parts)
    return f"<article><header><h1>{escape(title)}</h1><p>{owner}{name}</p></header>\n{sections}</article>\n"


def part(heading: str, body: str) -> str:
    return f"<h2>{escape(heading)}</h2>\n{body}"


def form(filled_in: str, stamp: Mapping[str, object], file_name: str) -> str:
    """A sheet that saves an answer file. `stamp` is what that file holds besides the answers."""
    return (
        f'<form data-stamp="{escape(json.dumps(stamp))}" data-file="{escape(file_name)}" autocomplete="off" '
        f'autocapitalize="off" spellcheck="false">{filled_in}'
        '<footer><button type="button">Save my answers</button> '
        '<span role="status">This saves a file. Hand in that file, not this page.</span>'
        "<noscript> To save, open this page in a web browser with JavaScript.</noscript></footer></form>"
        f"<script>\n{_asset('sheet.js')}</script>"
    )


def feedback(exercise: Exercise, answers: Mapping[str, str], marks: Marks) -> str:
    """The question with the student's answers, what went wrong, and the solution."""
    marked = _Marked(answers, marks)
    labels = {blank["name"]: blank["label"] for blank in blanks_of(exercise.question)}
    faults = [
        f"<h3>✗ {marked.text(labels[name])}</h3><p>{escape(why['feedback'])}</p>{marked.lines(why['lines'])}"
        for name, why in (exercise.explain(answers) if marks["faults"] else {}).items()
    ]
    solution = f"<h2>Worked solution</h2>{marked.solution(exercise.solution)}"
    return "\n".join([marked.question(exercise.question), _LEGEND, *faults, solution])


@cache
def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")

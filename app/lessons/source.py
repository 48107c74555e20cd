"""Reading a lesson's file, and finding the line that a fault is on."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from app.lessons.errors import LessonError, Place
from app.lessons.format import LessonFile
from app.lessons.lesson import Lesson, build_lesson
from perceptron_playground.limits import Limits

_YAML_ADVICE = "Check the indentation, and put text that has a colon, a backslash or {{ under a | line."
_HASH_IN_TEXT = re.compile(r" +#\w")
_PLAINER = {
    "extra_forbidden": "There is no such field here. Check its spelling and its indentation.",
    "missing": "This field is missing. Add it.",
    "model_type": "This needs fields, each written as name: value.",
}


@dataclass(frozen=True)
class Fault:
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.message}"


def slug_of(path: Path) -> str:
    """A number in front only orders the files, so renumbering them breaks no link."""
    return re.sub(r"\W+", "-", re.sub(r"^\d+[-_. ]+(?=\w)", "", path.stem)).strip("-").lower() or "lesson"


def read_lesson(path: Path, limits: Limits) -> Lesson | Fault:
    try:
        text = path.read_text(encoding="utf-8-sig")
        content, tree = YAML(typ="safe", pure=True).load(text), YAML(typ="safe", pure=True).compose(text)
    except OSError as error:
        return Fault(path.name, 1, f"The file cannot be read: {error.strerror}.")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return Fault(path.name, line, "This is not UTF-8. Save the file with that encoding.")
    except MarkedYAMLError as error:
        return Fault(path.name, error.problem_mark.line + 1, f"Not YAML: {error.problem}. {_YAML_ADVICE}")
    except (YAMLError, RecursionError, TypeError, ValueError) as error:
        return Fault(path.name, 1, f"Not YAML: {str(error).splitlines()[0]}. {_YAML_ADVICE}")
    try:
        file = _validated(content, tree)
        _refuse_misread_text(tree, (), text)
        return build_lesson(slug_of(path), file, limits)
    except LessonError as error:
        field = next((key for key in reversed(error.place) if isinstance(key, str)), None)
        message = f"{field}: {error.message}" if field else error.message
        return Fault(path.name, _line_of(error, tree, text.split("\n")), message)
    except Exception as error:  # whatever one file holds, the other lessons must still be served
        return Fault(path.name, None, f"The lesson cannot be built ({error!r}).")


def _validated(content: Any, tree: Node | None) -> LessonFile:
    try:
        return LessonFile.model_validate(content)
    except ValidationError as error:
        # A misspelt field is also a missing one, and the spelling is the cause.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        place: Place = first["loc"]
        if first["type"] != "missing":  # pydantic adds the names of a union's types
            place = place[: len(_nodes_along(tree, place))]
        message = _PLAINER.get(first["type"], first["msg"].removeprefix("Value error, ").rstrip(".") + ".")
        raise LessonError(message, place) from None


def _children(node: Node | None) -> dict[str | int, tuple[Node, Node]]:
    """Under each key or position, the node at which the entry starts and that of its value."""
    if isinstance(node, MappingNode):
        return {str(key.value): (key, value) for key, value in node.value}
    return {n: (item, item) for n, item in enumerate(node.value)} if isinstance(node, SequenceNode) else {}


def _nodes_along(node: Node | None, place: Place) -> list[tuple[Node, Node]]:
    entry = _children(node).get(place[0]) if place else None
    return [entry, *_nodes_along(entry[1], place[1:])] if entry else []


def _line_of(error: LessonError, tree: Node | None, lines: list[str]) -> int:
    along = _nodes_along(tree, error.place)
    if not along:
        return 1
    key, value = along[-1]
    span = range(key.start_mark.line, min(value.end_mark.line + 1, len(lines)))
    return 1 + next((n for n in span if error.quote in lines[n]), span.start)


def _refuse_misread_text(node: Node, place: Place, source: str) -> None:
    """YAML would make "$\\theta$" a tab and "heta", and cut "see row #3" short, without a word."""
    if isinstance(node, ScalarNode):
        if node.style == '"' and not "".join(node.value.split("$")[1::2]).isprintable():
            raise LessonError("Double quotes swallow a formula's backslashes. Use single quotes.", place)
        if not node.style and _HASH_IN_TEXT.match(source, node.end_mark.index):
            message = "YAML drops what follows #. Quote the text, or put a space after a comment's #."
            raise LessonError(message, place)
    for key, (_, value) in _children(node).items():
        _refuse_misread_text(value, (*place, key), source)

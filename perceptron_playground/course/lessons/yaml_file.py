"""Reading a teacher's YAML file, and finding the line that a fault is on."""

import re
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.tokens import AliasToken

from perceptron_playground.common.validation import refusals
from perceptron_playground.course.lessons.errors import LessonError, Place
from perceptron_playground.course.lessons.yaml_errors import yaml_advice

File = TypeVar("File", bound=BaseModel)

_HASH_IN_TEXT = re.compile(r" +#\w")
_PLAINER = {
    "unknown_field": "There is no such field here. Check its spelling and its indentation.",
    "not_an_object": "This needs fields, each written as name: value.",
    "not_a_list": "This needs a list. Start each entry with a dash, or write it like [1, 2].",
    "not_text": "YAML does not read this as text. Put it in single quotes, or under a | line.",
}


@dataclass(unsafe_hash=True)
class LessonFault(ValueError):
    """Why a file is no lesson, or no exercise."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.message}"


def read_yaml(
    name: str, content: str | bytes, form: type[File], aliases: bool = True
) -> tuple[str, Node, File]:
    """A teacher's file as text, as a tree and in its form. Raises a LessonFault.

    Aliases let a short file stand for a huge one, so a stranger's file is read without them.
    """
    try:
        text = content if isinstance(content, str) else content.decode()
        text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
        for token in () if aliases else YAML(typ="safe", pure=True).scan(text):
            if isinstance(token, AliasToken):
                advice = "YAML takes a * for an alias. Write the value out, or put the text in single quotes."
                raise LessonFault(name, token.start_mark.line + 1, advice)
        tree = YAML(typ="safe", pure=True).compose(text)
        loaded = YAML(typ="safe", pure=True).load(text)
    except LessonFault:
        raise
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LessonFault(name, line, "This is not UTF-8. Save the file with that encoding.") from None
    except (YAMLError, RecursionError, TypeError, ValueError) as error:
        line, advice = yaml_advice(error, text.split("\n"))
        raise LessonFault(name, line, f"Not YAML. {advice}") from None
    try:
        file = _validated(form, loaded)
        _refuse_misread_text(tree, (), text)
    except LessonError as error:
        raise fault_in(name, error, tree, text) from None
    return text, tree, file


def fault_in(name: str, error: LessonError, tree: Node | None, text: str) -> LessonFault:
    field = next((key for key in reversed(error.place) if isinstance(key, str)), None)
    message = f"{field}: {error.message}" if field else error.message
    return LessonFault(name, _line_of(error, tree, text.split("\n")), message)


def _validated(form: type[File], content: Any) -> File:
    try:
        return form.model_validate(content)
    except ValidationError as error:
        # A misspelt field is also a missing one, and the spelling is the cause.
        place, first = min(refusals(error.errors()).items(), key=lambda pair: pair[1].code != "unknown_field")
        raise LessonError(_PLAINER.get(first.code, first.message), place) from None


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

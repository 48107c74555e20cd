"""Pydantic's errors as our own refusals: a plain sentence, a code, and the values that it quotes."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from perceptron_playground.errors import InvalidInputError

Place = tuple[int | str, ...]

# Pydantic's type of error, without its ending, against our code and what is wanted instead.
_KINDS = {
    "int": ("not_an_integer", "a whole number"),
    "float": ("not_a_number", "a number"),
    "bool": ("not_a_flag", "true or false"),
    "string": ("not_text", "text"),
    "list": ("not_a_list", "a list"),
    "tuple": ("not_a_list", "a list"),
    "dict": ("not_an_object", "a JSON object"),
    "model": ("not_an_object", "a JSON object"),
}
_BOUNDS = {
    "gt": ("too_small", "above {}"),
    "ge": ("too_small", "of at least {}"),
    "lt": ("too_large", "below {}"),
    "le": ("too_large", "of at most {}"),
}
_SENTENCES = {
    "extra_forbidden": ("unknown_field", "There is no such field. Remove it, or check its spelling."),
    "missing": ("missing", "This field is required. Add it."),
    "finite_number": ("not_finite", "NaN and infinity cannot be used. Give a finite number."),
}
# The place of an error in a union holds the name of the branch that pydantic tried.
_BRANCH = re.compile(r"(constrained-)?(int|float|str|bool)|(literal|list|dict|function-\w+)\[.*")
LONGEST_NAME = 100


def refusal_of(error: ValidationError) -> InvalidInputError:
    """The first thing that is wrong."""
    return next(iter(refusals(error.errors()).values()))


def refusals(errors: Sequence[Mapping[str, Any]]) -> dict[Place, InvalidInputError]:
    """One for each place. None quotes the input, which may be huge or hold a NaN."""
    by_place: dict[Place, list[Mapping[str, Any]]] = {}
    # Of a list that is too long, the other branches of a union say nothing useful.
    for error in [error for error in errors if error["type"] == "too_long"] or errors:
        by_place.setdefault(place_of(error), []).append(error)
    # A list with one bad entry also fails to be a word, but it is the entry that needs mending.
    outer = {place[:length] for place in by_place for length in range(len(place))}
    return {place: _refusal(place, found) for place, found in by_place.items() if place not in outer}


def place_of(error: Mapping[str, Any]) -> Place:
    place = tuple(part[:LONGEST_NAME] if isinstance(part, str) else part for part in error["loc"])
    if error["type"] == "extra_forbidden":
        return place
    return tuple(part for part in place if not _BRANCH.fullmatch(str(part)))


def _refusal(place: Place, errors: list[Mapping[str, Any]]) -> InvalidInputError:
    field = str(place[0]) if place else "body"
    for error in errors:
        if error["type"] in _SENTENCES:
            code, sentence = _SENTENCES[error["type"]]
            return InvalidInputError(field, sentence, code)
        if isinstance(own := error.get("ctx", {}).get("error"), InvalidInputError):
            return InvalidInputError(field, own.message, own.code, **own.values)
        if error["type"] == "value_error" and isinstance(own, ValueError):
            return InvalidInputError(field, str(own), "invalid")
    codes, wishes, values = zip(*map(_wish, errors), strict=True)
    merged = {name: value for some in values for name, value in some.items()}
    return InvalidInputError(field, f"Give {', or '.join(dict.fromkeys(wishes))}.", codes[0], **merged)


def _wish(error: Mapping[str, Any]) -> tuple[str, str, dict[str, Any]]:
    """The code, what should be given instead, and its values."""
    kind, context = error["type"], error.get("ctx", {})
    if kind == "literal_error":
        choices = [choice.strip("'") for choice in re.split(", | or ", context["expected"])]
        return "not_a_choice", "one of " * (len(choices) > 1) + ", ".join(choices), {"choices": choices}
    for bound, (code, words) in _BOUNDS.items():
        if bound in context:
            limit = int(context[bound]) if context[bound] % 1 == 0 else context[bound]
            return code, "a number " + words.format(f"{limit:,}"), {"limit": limit, "inclusive": "e" in bound}
    for bound, code, words in (("min_length", "too_short", "least"), ("max_length", "too_long", "most")):
        if bound in context:
            limit, noun = context[bound], "character" if kind.startswith("string") else "item"
            return code, f"at {words} {limit:,} {noun}{'s' * (limit != 1)}", {"limit": limit}
    code, wanted = _KINDS.get(kind.partition("_")[0], ("wrong_form", "a value of the documented form"))
    return code, wanted, {}

"""Refusals and notes as data.

Each is a finding about the file and then a remedy. Only the remedy names the API's fields, so a client
with labels of its own keeps `values["finding"]` and words the remedy by `code`.
"""

from typing import Any, Self

from perceptron_playground.errors import InvalidInputError


def refusal(field: str, code: str, finding: str, remedy: str, **values: Any) -> InvalidInputError:
    return InvalidInputError(field, f"{finding} {remedy}", code, finding=finding, **values)


class Note(str):
    """A note that has a remedy. Other notes are plain strings."""

    code: str
    values: dict[str, Any]

    @classmethod
    def of(cls, code: str, finding: str, remedy: str, **values: Any) -> Self:
        note = cls(f"{finding} {remedy}")
        note.code, note.values = code, {"finding": finding, **values}
        return note

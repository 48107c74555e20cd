"""Refusals that a user can act on."""

from typing import Any


class InvalidInputError(ValueError):
    """Input that cannot be used. `message` says what is wrong with `field` and how to mend it.

    `code` names the kind of refusal and `values` holds what the sentence quotes, so that a client can
    word it in its own labels.
    """

    def __init__(self, field: str, message: str, code: str = "invalid", **values: Any) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field
        self.message = message
        self.code = code
        self.values = values

    def __reduce__(self) -> tuple[Any, ...]:
        """A grid search sends errors between processes."""
        return type(self), (self.field, self.message), vars(self)

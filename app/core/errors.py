"""Refusals that a user can act on."""


class InvalidInputError(ValueError):
    """Input that cannot be used. `message` says what is wrong with `field` and how to mend it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field
        self.message = message

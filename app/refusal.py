"""What the server refuses for a reason other than invalid input."""

from typing import Any


class RefusalError(Exception):
    """`code` names the kind of refusal, and `values` holds what the sentence quotes."""

    code = "refused"

    def __init__(self, sentence: str, code: str | None = None, **values: Any) -> None:
        super().__init__(sentence)
        self.code = code or self.code
        self.values = values

"""How large a dataset may be."""

from dataclasses import dataclass

from perceptron_playground.errors import InvalidInputError


@dataclass(frozen=True)
class Limits:
    rows: int = 1_000_000
    features: int = 4096
    cells: int = 50_000_000
    classes: int = 100
    body_bytes: int = 200_000_000

    def check_shape(self, field: str, rows: int, features: int) -> None:
        """Refuse a table past a limit. A reader may call this with the counts that it has so far."""
        _check(field, rows, self.rows, "rows", "PLAYGROUND_MAX_ROWS")
        _check(field, features, self.features, "features", "PLAYGROUND_MAX_FEATURES")
        _check(field, rows * features, self.cells, "cells", "PLAYGROUND_MAX_CELLS")

    def check_classes(self, field: str, classes: int) -> None:
        if classes > self.classes:
            raise InvalidInputError(
                field,
                f"There are {classes:,} distinct targets and the limit is {self.classes:,} classes "
                "(PLAYGROUND_MAX_CLASSES). For real-valued targets, set task to regression.",
            )


def _check(field: str, count: int, limit: int, noun: str, setting: str) -> None:
    if count > limit:
        raise InvalidInputError(
            field, f"The data have more than the limit of {limit:,} {noun} ({setting}). Use fewer {noun}."
        )

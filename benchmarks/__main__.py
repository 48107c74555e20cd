"""Prints the table of docs/performance.md: python -m benchmarks --sonar sonar.csv"""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import growth, hall, page, service, training
from benchmarks.harness import Row, server


class Part(StrEnum):
    TRAINING = "training"
    SONAR = "sonar"
    STEP = "step"
    PAGE = "page"
    GROWTH = "growth"
    HALL = "hall"


def _measure(part: Part, sonar: Path | None) -> Iterator[Row]:
    if part in (Part.TRAINING, Part.GROWTH):
        yield from (training if part is Part.TRAINING else growth).measure()
    elif part in (Part.STEP, Part.PAGE):
        with server() as url:
            yield from (service.measure_step if part is Part.STEP else page.measure)(url)
    elif sonar:
        with server() as url:
            yield from (service.measure_sonar if part is Part.SONAR else hall.measure)(url, sonar)
    else:
        yield Row(f"The part named {part}", "not measured: it needs --sonar", "", False)


def main(
    parts: Annotated[list[Part] | None, typer.Argument(help="All of them by default.")] = None,
    sonar: Annotated[Path | None, typer.Option(exists=True, help="The UCI Sonar data as CSV.")] = None,
) -> None:
    """Run it on an otherwise idle machine."""
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for part in parts or Part:
        for row in _measure(part, sonar):
            print(
                f"| {row.work} | {row.measured} | {row.target} | {'yes' if row.met else 'no'} |", flush=True
            )


typer.run(main)

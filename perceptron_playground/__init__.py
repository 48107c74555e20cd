"""Neural networks that learn one pattern at a time, with the arithmetic of a hand calculation.

    >>> from perceptron_playground import Run
    >>> Run([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]).train().state.status
    'converged'

docs/library.md is the manual.
"""

from typing import TYPE_CHECKING

from perceptron_playground.common.lazy import imported_on_use

if TYPE_CHECKING:
    from perceptron_playground.checking import Recorder, check_gradient, check_program
    from perceptron_playground.common.errors import InvalidInputError
    from perceptron_playground.course import Exercise
    from perceptron_playground.loading import Data, load_preset, read_table
    from perceptron_playground.run import Run
    from perceptron_playground.trials import Trials

__all__ = [
    "Data",
    "Exercise",
    "InvalidInputError",
    "Recorder",
    "Run",
    "Trials",
    "check_gradient",
    "check_program",
    "load_preset",
    "read_table",
]

_HOMES = {"Exercise": "course", "InvalidInputError": "common.errors", "Run": "run", "Trials": "trials"}
_HOMES |= dict.fromkeys(("Recorder", "check_gradient", "check_program"), "checking")
_HOMES |= dict.fromkeys(("Data", "load_preset", "read_table"), "loading")
# So importing one small module of the package does not load the engine.
__getattr__ = imported_on_use(__name__, _HOMES)


def __dir__() -> list[str]:
    return sorted([*globals(), *__all__])

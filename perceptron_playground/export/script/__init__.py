"""A NumPy script that trains as a run did.

`data` writes the patterns and the start, `loop` the training, and `helpers` holds the few functions that
some runs need. `ties` finds out whether rounding could change this run.
"""

from perceptron_playground.export.script.data import data_lines, is_large, start_lines
from perceptron_playground.export.script.helpers import helper_functions
from perceptron_playground.export.script.literals import comment
from perceptron_playground.export.script.loop import Loop
from perceptron_playground.export.script.ties import tie_test
from perceptron_playground.learning.state import State
from perceptron_playground.learning.trainer import GoOn, always

_TITLES = {
    "perceptron": "The perceptron rule",
    "sigmoid": "Gradient descent for a sigmoid unit",
    "tanh": "Gradient descent for a tanh unit",
    "linear": "Gradient descent for a linear unit",
}


def python_script(state: State, go_on: GoOn = always) -> str:
    """The last line that the script prints is JSON with the `weights` and `bias` of this state."""
    problem = state.problem
    ties = tie_test(state, go_on)
    imports = ["import csv"] if is_large(problem.dataset) else []
    opening = [
        f'"""{_TITLES[str(problem.settings.model)]}, exported from Perceptron Playground."""',
        "",
        *imports,
        "import json",
        "",
        "import numpy as np",
    ]
    blocks = [
        [*comment(f"Data: {problem.dataset.name[:80]!r}"), *data_lines(problem)],
        start_lines(problem, ties),
        Loop(state, ties).lines(),
    ]
    program = "\n\n".join("\n".join(block) for block in blocks)
    helpers = helper_functions(problem, ties)
    return ("\n\n\n" if helpers else "\n\n").join(["\n".join(opening), *helpers, program]) + "\n"

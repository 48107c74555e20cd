"""What an expression can know of a run. The same tables serve a lesson's own run and a student's."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal

import numpy as np

from perceptron_playground.common.arrays import Floats
from perceptron_playground.course.lessons.errors import LessonError, WritingError
from perceptron_playground.course.lessons.expressions import Later, Names
from perceptron_playground.learning.geometry import Hyperplane, lifted
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import gradient_size, last_hidden, predict
from perceptron_playground.learning.settings import Decay, RunSettings
from perceptron_playground.learning.trainer import ENDLESS, GoOn, Trainer, always
from perceptron_playground.reports.probes import least_squares
from perceptron_playground.reports.records import HiddenRecord, StepRecord, take_step
from perceptron_playground.reports.report import StateReport, report_state, report_weights
from perceptron_playground.verdict import Verdict, verdicts
from perceptron_playground.verdict.verdict import WitnessRow

# The parts of whatever some runs lack, such as `now.best`, `now.test`, `settings.decay` or a late step.
OPTIONAL_PARTS = frozenset(
    [
        *(
            name
            for kind in (StateReport, Hyperplane, Verdict, WitnessRow, Decay)
            for name in kind.__annotations__
        ),
        *("row", "x", "updated", "turn", "units", "target", "activation", "output", "slope", "delta"),
        *("dw", "db", "dthreshold"),
    ]
)


def run_facts(trainer: Trainer, step: int) -> Names:
    """`step` is the one on screen."""
    problem = trainer.problem
    dataset = problem.dataset

    def seek(step: int) -> None:
        if not isinstance(step, int) or step < 0:
            raise LessonError("A step's number is a whole number, from 1 for step() and from 0 for at().")
        if not trainer.seek(step):
            raise LessonError("The run takes too long. Lower max_epochs, or use fewer rows.")

    @cache
    def at(step: int) -> Names:
        seek(step)
        state = trainer.state
        layers = [w.copy() for w in state.layers]
        return {**weight_facts(problem, layers, trainer.go_on), **report_state(state)}

    @cache
    def taken(step: int) -> Names:
        seek(step - 1)
        if trainer.state.status != "running":
            raise LessonError(f"The run stops at step {trainer.state.step}, so it has no step {step}.")
        return _step_facts(trainer)

    def unit_verdicts() -> Any:
        return at(step if problem.hidden else 0)["verdicts"].compute()

    return {
        "at": at,
        "start": Later(lambda: at(0)),
        "now": Later(lambda: at(step)),
        "end": Later(lambda: at(ENDLESS)),
        "step": taken,
        "next": Later(lambda: taken(step + 1)),
        "verdict": Later(lambda: unit_verdicts()[0]),
        "verdicts": Later(unit_verdicts),
        "best_fit": Later(lambda: weight_facts(problem, [least_squares(problem)])),
        "settings": dict.fromkeys(RunSettings.model_fields) | problem.settings.model_dump(),
        "data": {
            "rows": dataset.rows,
            "width": len(dataset.input_names),
            "classes": list(dataset.classes),
            "units": problem.units,
            "weight_count": problem.weight_count,
            "radius": Later(lambda: math.sqrt(problem.radius_squared)),
            "inputs": Later(dataset.inputs.tolist),
            "targets": Later(dataset.labels),
        },
    }


def weight_facts(problem: Problem, layers: Sequence[Floats], go_on: GoOn = always) -> Names:
    """The API's report on a set of weights, with short names for those of the first output unit."""
    rate, w = problem.first_rate, layers[-1]
    report = report_weights(problem, layers, rate)
    hyperplane = report["hyperplanes"][0]

    def pattern(inputs: Sequence[float]) -> Floats:
        if len(inputs) != len(problem.dataset.input_names):
            raise WritingError(f"Give {len(problem.dataset.input_names)} number(s), one for each input.")
        return np.array([inputs], np.float64)

    def response(part: Literal["activations", "outputs", "predictions"]) -> Callable[..., Any]:
        return lambda *inputs: predict(problem, layers, rate, pattern(inputs))[part][0]

    def hidden_outputs(*inputs: float) -> list[Any]:
        x = problem.features_of(pattern(inputs))
        return [y[0].tolist() for y in problem.forward(layers[:-1], x)[1:]]

    return {
        **report,
        "w": report["weights"][0],
        "b": report["bias"][0],
        "threshold": 0.0 - report["bias"][0],
        "distance": hyperplane and hyperplane["distance"],
        "length": math.hypot(*lifted(problem, w)[0]),
        "gap": Later(lambda: _gap(problem, layers)),
        "gradient": Later(lambda: None if problem.is_perceptron else gradient_size(problem, layers)),
        "verdicts": Later(lambda: verdicts(problem, go_on, layers)),
        "activations": response("activations"),
        "outputs": response("outputs"),
        "prediction": response("predictions"),
        "hidden_outputs": hidden_outputs,
    }


def _gap(problem: Problem, layers: Sequence[Floats]) -> float:
    """The lowest w·x in the first unit's class less the highest outside. Above 0, a threshold exists."""
    rows = problem.train_rows
    sums = last_hidden(problem, layers, rows) @ layers[-1][0, :-1]
    is_own = problem.targets(problem.dataset.targets[rows])[:, 0] == problem.rule.on
    return float(sums[is_own].min() - sums[~is_own].max())


def _step_facts(trainer: Trainer) -> dict[str, Any]:
    """Of the step's first pattern. A name in the singular is that of the first output unit."""
    record = take_step(trainer)
    layers: list[HiddenRecord | StepRecord] = [*record["hidden"], record]
    *hidden, last = ([_unit_facts(layer, j) for j in range(len(layer["bias"]))] for layer in layers)
    units = [unit | {"target": target} for unit, target in zip(last, record["targets"][0], strict=True)]
    return {
        "row": record["rows"][0],
        "x": record["features"][0],
        "updated": record["updated"],
        "turn": record["turn"][0],
        "units": units,
        "hidden": hidden,
        **units[0],
    }


def _unit_facts(layer: HiddenRecord | StepRecord, unit: int) -> dict[str, Any]:
    return {
        "activation": layer["activations"][0][unit],
        "output": layer["outputs"][0][unit],
        "slope": layer["slopes"] and layer["slopes"][0][unit],
        "delta": layer["deltas"][0][unit],
        "dw": np.subtract(layer["weights"][unit], layer["weights_before"][unit]).tolist(),
        "db": layer["bias"][unit] - layer["bias_before"][unit],
        "dthreshold": layer["bias_before"][unit] - layer["bias"][unit],
    }

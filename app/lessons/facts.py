"""What an expression can know of a run. The same tables serve a lesson's own run and a student's."""

import math
from functools import cache
from typing import Any

import numpy as np

from app.lessons.errors import LessonError
from app.lessons.expressions import Later, Names
from perceptron_playground.arrays import Floats
from perceptron_playground.learning.geometry import lifted
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import gradient_size, predict, score
from perceptron_playground.learning.trainer import ENDLESS, Trainer
from perceptron_playground.reports.probes import least_squares
from perceptron_playground.reports.records import take_step
from perceptron_playground.reports.report import report_state, report_weights
from perceptron_playground.verdict import verdicts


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
        return {**weight_facts(problem, state.w.copy()), **report_state(state)}

    @cache
    def taken(step: int) -> Names:
        seek(step - 1)
        if trainer.state.status != "running":
            raise LessonError(f"The run stops at step {trainer.state.step}, so it has no step {step}.")
        return _step_facts(trainer)

    return {
        "at": at,
        "start": Later(lambda: at(0)),
        "now": Later(lambda: at(step)),
        "end": Later(lambda: at(ENDLESS)),
        "step": taken,
        "next": Later(lambda: taken(step + 1)),
        "verdict": Later(cache(lambda: verdicts(problem, trainer.go_on)[0])),
        "best_fit": Later(lambda: weight_facts(problem, least_squares(problem))),
        "settings": problem.settings.model_dump(),
        "data": {
            "rows": dataset.rows,
            "width": len(dataset.input_names),
            "classes": list(dataset.classes),
            "units": problem.units,
            "radius": Later(lambda: math.sqrt(problem.radius_squared)),
            "inputs": Later(dataset.inputs.tolist),
            "targets": Later(dataset.labels),
        },
    }


def weight_facts(problem: Problem, w: Floats) -> Names:
    """The API's report on a set of weights, with short names for those of the first unit."""
    rate = problem.first_rate
    report = report_weights(problem, w, rate, score(problem, w, rate))
    hyperplane = report["hyperplanes"][0]

    def activations(*inputs: float) -> list[float | None]:
        if len(inputs) != len(problem.dataset.input_names):
            raise LessonError(f"Give {len(problem.dataset.input_names)} number(s), one for each input.")
        return predict(problem, w, rate, np.array([inputs], np.float64))["activations"][0]

    return {
        **report,
        "w": report["weights"][0],
        "threshold": 0.0 - report["bias"][0],
        "distance": hyperplane and hyperplane["distance"],
        "length": math.hypot(*lifted(problem, w)[0]),
        "gradient": Later(lambda: None if problem.is_perceptron else gradient_size(problem, w)),
        "activations": activations,
    }


def _step_facts(trainer: Trainer) -> dict[str, Any]:
    """Of the step's first pattern and the first unit."""
    record = take_step(trainer)
    return {
        "row": record["rows"][0],
        "x": record["features"][0],
        "target": record["targets"][0][0],
        "activation": record["activations"][0][0],
        "output": record["outputs"][0][0],
        "slope": record["slopes"] and record["slopes"][0][0],
        "delta": record["deltas"][0][0],
        "updated": record["updated"],
        "turn": record["turn"][0],
        "dw": np.subtract(record["weights"][0], record["weights_before"][0]).tolist(),
        "dthreshold": record["bias_before"][0] - record["bias"][0],
    }

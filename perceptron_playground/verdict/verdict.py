"""Certificates as the API gives them, with the convergence theorem's bound and a sentence for the page."""

import math
from contextlib import suppress
from weakref import WeakKeyDictionary

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.geometry import Discriminant, discriminants
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import GoOn, always
from perceptron_playground.verdict.certificates import Separator, Witness, decide, widen
from perceptron_playground.verdict.question import OutOfTimeError, Question

# Limits on units × rows × dimensions and on units × dimensions², for an answer in some tens of ms.
QUICK_CELLS, QUICK_SQUARES = 100_000, 5_000

_quick_verdicts: WeakKeyDictionary[Problem, bool | None] = WeakKeyDictionary()


class WitnessRow(TypedDict):
    row: int
    coefficient: float


class Verdict(TypedDict):
    """One unit's answer. `separable` is null if undecided, and so is whatever does not apply.

    `margin` (ρ) is that of `separator` and, like `max_norm` (R), lies in the space that the unit sees,
    with its constant input. `update_bound` is (R/ρ)², or `bound_note` says why none is quoted.
    `crossing` is where the witness's two means meet. It and `separator` have standardising undone.
    """

    separable: bool | None
    margin: float | None
    max_norm: float | None
    update_bound: float | None
    bound_note: str | None
    separator: Discriminant | None
    witness: list[WitnessRow] | None
    crossing: list[float] | None
    explanation: str


def verdicts(problem: Problem, go_on: GoOn = always) -> list[Verdict]:
    """One for each unit, on the training rows."""
    if problem.rule.regression:
        raise InvalidInputError("task", "A regression has no classes to separate. Use a classification run.")
    questions = [Question(problem, unit, go_on) for unit in range(problem.units)]
    certificates = []
    # Every unit is decided before any time is spent on a margin.
    with suppress(OutOfTimeError):
        for question in questions:
            certificates.append(decide(question))
    decided = [_verdict(questions[unit], unit, certificate) for unit, certificate in enumerate(certificates)]
    late = "Undecided: time ran out. Try fewer rows or features."
    return decided + [_blank(None, late) for _ in questions[len(decided) :]]


def _is_quick(problem: Problem) -> bool:
    """Whether the data are small enough to be decided at once."""
    size = problem.units * (problem.width + 1)
    return size * len(problem.train_rows) <= QUICK_CELLS and size * (problem.width + 1) <= QUICK_SQUARES


def quick_verdict(problem: Problem) -> bool | None:
    """Whether every unit's classes are separable. None if undecided, or too large to decide at once."""
    if problem.rule.regression or not _is_quick(problem):
        return None
    if problem not in _quick_verdicts:
        found = {type(decide(Question(problem, unit, always))) for unit in range(problem.units)}
        _quick_verdicts[problem] = False if Witness in found else (found == {Separator} or None)
    return _quick_verdicts[problem]


def _verdict(question: Question, unit: int, certificate: Separator | Witness | None) -> Verdict:
    if isinstance(certificate, Separator):
        return _separable(question, unit, certificate)
    if isinstance(certificate, Witness):
        return _not_separable(question, certificate)
    return _blank(None, "Undecided: the classes come so close that rounding hides the answer.")


def _blank(separable: bool | None, explanation: str) -> Verdict:
    return {
        "separable": separable,
        "margin": None,
        "max_norm": None,
        "update_bound": None,
        "bound_note": "The theorem needs data that are known to be separable.",
        "separator": None,
        "witness": None,
        "crossing": None,
        "explanation": explanation,
    }


def _separable(question: Question, unit: int, separator: Separator) -> Verdict:
    problem = question.problem
    note = _bound_note(question, unit)
    if question.fixed_bias:
        with np.errstate(all="ignore"):
            w = separator.w / separator.w[-1] * question.fixed_bias
        verdict = _blank(True, "Separable with this fixed bias, but the rule may step over every solution.")
        return {**verdict, "bound_note": note, "separator": discriminants(problem, w[None])[0]}
    if math.isinf(problem.constant_input):
        note = "The radius overflows. Standardise the inputs."
        line = discriminants(problem, separator.w[None])[0]
        return {**_blank(True, f"Separable. {note}"), "bound_note": note, "separator": line}
    separator = widen(question, separator)
    ratio = (max_norm := _max_norm(question)) / separator.margin if separator.margin > 0 else math.inf
    # Rounded, or a bound that a run meets exactly could come out one bit short.
    bound = float(f"{ratio * ratio:.12g}")
    if note is None and not math.isfinite(bound):
        note = "The bound is too large to write down."
    margin = f"a margin of {'' if separator.widest else 'at least '}{separator.margin:.3g}"
    return {
        **_blank(True, f"Separable, with {margin}{'.' if note else ', so the perceptron will converge.'}"),
        "margin": separator.margin,
        "max_norm": max_norm,
        "update_bound": None if note else bound,
        "bound_note": note,
        "separator": discriminants(problem, separator.w[None])[0],
    }


def _max_norm(question: Question) -> float:
    problem = question.problem
    constant = problem.constant_input if question.has_constant else 0.0
    if 1e-200 < problem.radius_squared < 1e200:
        return math.hypot(math.sqrt(problem.radius_squared), constant)
    with np.errstate(over="ignore"):  # the squares are out of range
        return math.hypot(np.hypot.reduce(problem.training_x, axis=1, initial=0.0).max(), constant)


def _bound_note(question: Question, unit: int) -> str | None:
    problem = question.problem
    if not problem.is_perceptron:
        return "The bound is for the perceptron only."
    if question.fixed_bias:
        return "The bound needs a bias that learns, or one fixed at 0."
    if problem.rule.batch_size > 1:
        return "The bound needs one pattern a step."
    if problem.start[unit].any():
        return "The bound needs a start from zero weights."
    if problem.rule.decay_factor != 1:
        return "The bound needs a constant rate."
    if question.has_constant and problem.rule.bias_gain == 0:
        return "The radius is 0, so the bias cannot move."
    return None


def _not_separable(question: Question, witness: Witness) -> Verdict:
    problem, crossing = question.problem, witness.crossing
    if crossing is not None and problem.scaling:
        crossing = crossing * problem.scaling.deviation + problem.scaling.mean
    pairs = zip(problem.train_rows[witness.places].tolist(), witness.coefficients.tolist(), strict=True)
    return {
        **_blank(False, _why_not(question, witness)),
        "witness": [{"row": row, "coefficient": coefficient} for row, coefficient in pairs],
        "crossing": None if crossing is None else crossing.tolist(),
    }


def _why_not(question: Question, witness: Witness) -> str:
    if question.fixed_bias is not None:
        return (
            "Not separable with this fixed bias: no weights suit all the marked patterns. Let the bias learn."
        )
    if len(witness.places) == 2:
        return "Not separable: two patterns coincide but differ in class. Remove one, or accept a mistake."
    return (
        "Not separable: one spot lies amid the marked patterns of both classes, and it cannot be "
        f"on both sides. Try {remedies_for_overlap(question.problem)}."
    )


def remedies_for_overlap(problem: Problem) -> str:
    """What is left to try on data that are not separable."""
    if not problem.is_perceptron:
        return "a feature"
    return (
        "a feature or a smooth unit" if problem.settings.pocket else "a feature, the pocket or a smooth unit"
    )

"""Certificates as the API gives them, with the convergence theorem's bound."""

import math
from collections.abc import Sequence
from typing import Any, Literal, NotRequired

import numpy as np
from typing_extensions import TypedDict

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import refusal
from perceptron_playground.learning.geometry import Discriminant
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.trainer import GoOn, always
from perceptron_playground.messages import say
from perceptron_playground.verdict import wording
from perceptron_playground.verdict.certificates import Separator, Witness
from perceptron_playground.verdict.inquiry import Inquiry


class WitnessRow(TypedDict):
    """In a joint verdict, `rival` is the position of the class that this row cannot also beat."""

    row: int
    coefficient: float
    rival: NotRequired[int]


class Verdict(TypedDict):
    """One unit's answer, or with `joint` that of all units together. What does not apply is null.

    `space` says what was to be separated: the features, or the last hidden layer's outputs. `margin` (ρ) is
    that of `separator`, or of all `separators` if joint. Like `max_norm` (R), it lies in the space that the
    units see, with their constant input. `update_bound` is (R/ρ)², or `bound_note` says why none is quoted.
    `crossing` is where the witness's two means meet. It and the separators have standardising undone.

    `summary` is the answer in one short sentence, for a client to fill: `{bias}` is its word for the bias,
    and `{classes}` lists the classes of the verdicts that have the same summary.
    """

    code: str
    values: dict[str, Any]
    explanation: str
    summary: str
    separable: bool | None
    joint: bool
    space: Literal["features", "hidden"]
    margin: float | None
    max_norm: float | None
    update_bound: float | None
    bound_code: str | None
    bound_note: str | None
    separator: Discriminant | None
    separators: list[Discriminant] | None
    witness: list[WitnessRow] | None
    crossing: list[float] | None


def verdicts(
    problem: Problem,
    go_on: GoOn = always,
    layers: Sequence[Floats] | None = None,
    guess: Floats | None = None,
) -> list[Verdict]:
    """On the training rows: one for each unit, or one for all under argmax and softmax.

    Given a network's `layers`, they are about its last hidden layer's outputs, and else about the features.
    `guess` is an output layer that may separate the classes. If it passes the check, it spares a search.
    """
    if problem.dataset.task == "regression":
        raise refusal("task", "verdict_needs_classes")
    inquiry = Inquiry(problem, go_on, layers)
    # Every unit is decided before any time is spent on a margin.
    decisions = [inquiry.decide(unit, guess) for unit in range(inquiry.count)]
    found = [_verdict(inquiry, unit, decision) for unit, decision in enumerate(decisions)]
    summaries = wording.summaries(inquiry, [verdict["separable"] for verdict in found])
    for verdict, summary in zip(found, summaries, strict=True):
        verdict["summary"] = summary or verdict["explanation"]
    return found


def _verdict(inquiry: Inquiry, unit: int, decision: Separator | Witness | str) -> Verdict:
    if isinstance(decision, Separator):
        return _separable(inquiry, unit, decision)
    if isinstance(decision, Witness):
        return _not_separable(inquiry, unit, decision)
    return _blank(inquiry, None, "not_separable", decision)


def _blank(
    inquiry: Inquiry, separable: bool | None, bound_code: str | None, code: str, **values: Any
) -> Verdict:
    values["boundary"] = wording.boundary(inquiry)
    return {
        "code": code,
        "values": values,
        "explanation": wording.explanation(inquiry, code, values),
        "summary": "",
        "separable": separable,
        "joint": inquiry.units > 1,
        "space": "hidden" if inquiry.hidden else "features",
        "margin": None,
        "max_norm": None,
        "update_bound": None,
        "bound_code": bound_code,
        "bound_note": bound_code and str(say(f"bound.{bound_code}")),
        "separator": None,
        "separators": None,
        "witness": None,
        "crossing": None,
    }


def _separable(inquiry: Inquiry, unit: int, separator: Separator) -> Verdict:
    question, no_bound = inquiry.question(unit), _why_no_bound(inquiry, unit)
    code = "separable_jointly" if inquiry.units > 1 else "separable"
    w = separator.w.copy()
    if question.has_offset:
        assert question.fixed_bias is not None
        verdict = _blank(inquiry, True, no_bound, "separable_fixed_bias")
        with np.errstate(all="ignore"):
            w = w / np.abs(w[:, -1]).max() * np.abs(question.fixed_bias).max()
    elif math.isinf(inquiry.constant_input):
        verdict = _blank(inquiry, True, "radius_overflow", code, margin=None, widest=False, converges=False)
    else:
        wide = inquiry.widen(unit, separator)
        w, margin = wide.separator.w.copy(), wide.separator.margin(inquiry.constant_input)
        ratio = wide.max_norm / margin if margin > 0 else math.inf
        # Rounded, or a bound that a run meets exactly could come out one bit short.
        bound = float(f"{ratio * ratio:.12g}")
        no_bound = no_bound or (None if math.isfinite(bound) else "too_large")
        verdict = _blank(
            inquiry, True, no_bound, code, margin=margin, widest=wide.widest, converges=not no_bound
        )
        verdict.update(
            {"margin": margin, "max_norm": wide.max_norm, "update_bound": None if no_bound else bound}
        )
    if question.fixed_bias is not None:
        w[:, -1] = question.fixed_bias
    plain = inquiry.scaling.to_data_units(w) if inquiry.scaling else w
    lines: list[Discriminant] = [{"normal": row[:-1], "threshold": 0.0 - row[-1]} for row in plain.tolist()]
    return {**verdict, "separators": lines} if inquiry.units > 1 else {**verdict, "separator": lines[0]}


def _why_no_bound(inquiry: Inquiry, unit: int) -> str | None:
    problem, question = inquiry.problem, inquiry.question(unit)
    settings = problem.settings
    if not problem.is_perceptron:
        return "not_perceptron"
    if problem.hidden and not inquiry.hidden:
        return "hidden_layers"
    if question.has_offset:
        return "fixed_bias"
    if problem.epoch_steps < len(problem.train_rows):
        return "batch"
    if inquiry.start(unit).any():
        return "nonzero_start"
    if settings.decay and settings.decay.factor != 1:
        return "decay"
    if settings.bias_update == "radius" and problem.radius_squared == 0:
        return "zero_radius"
    return None


def _not_separable(inquiry: Inquiry, unit: int, witness: Witness) -> Verdict:
    question, crossing = inquiry.question(unit), witness.crossing
    if crossing is not None and inquiry.scaling:
        crossing = crossing * inquiry.scaling.deviation + inquiry.scaling.mean
    pairs = zip(question.rows_at(witness.places).tolist(), witness.coefficients.tolist(), strict=True)
    rows: list[WitnessRow] = [{"row": row, "coefficient": coefficient} for row, coefficient in pairs]
    code = "same_point" if len(rows) == 2 else "overlap_jointly" if inquiry.units > 1 else "overlap"
    if inquiry.units > 1:
        for entry, rival in zip(rows, question.rivals_at(witness.places).tolist(), strict=True):
            entry["rival"] = rival
    code = code if question.learns_bias else "fixed_bias"
    return {
        **_blank(inquiry, False, "not_separable", code, remedies=wording.remedies(inquiry, unit)),
        "witness": rows,
        "crossing": None if crossing is None else crossing.tolist(),
    }

"""Proofs, each checked on the patterns as the unit sees them, whatever search proposed it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_playground.arrays import Floats, Ints
from perceptron_playground.verdict.question import OutOfTimeError, Question, View
from perceptron_playground.verdict.search import Mix, linear_program, shortest_direction

MACHINE_EPSILON = float(np.finfo(np.float64).eps)
# A witness's two means may differ by this share of its own spread, plus this share of its own size.
SPREAD_TOLERANCE, SIZE_TOLERANCE = 1e-11, 1e-14
NEGLIGIBLE_SHARE = 1e-9
CLOSER_LOOKS = 3


@dataclass(frozen=True, eq=False)
class Separator:
    """Weights, the bias last, with y·a > 0 throughout. `margin` is theirs, in N+1 dimensions."""

    w: Floats
    margin: float
    widest: bool = False


@dataclass(frozen=True, eq=False)
class Witness:
    """Places and coefficients with Σcyx = 0. `crossing` is the mean on which both classes agree."""

    places: Ints
    coefficients: Floats
    crossing: Floats | None


def check_separator(question: Question, w: Floats) -> Separator | None:
    """Every activation must have the right sign by more than its rounding error."""
    lowest = math.inf
    sizes = np.abs(w[:-1])
    for block in question.blocks():
        x, y = question.patterns(block)
        heights = y * (x @ w[:-1] + w[-1])
        terms = np.abs(x) @ sizes + question.hidden_size @ sizes + abs(w[-1])
        if not (heights > len(w) * MACHINE_EPSILON * terms).all():
            return None
        lowest = min(lowest, float(heights.min()))
    length = math.hypot(*w[:-1], w[-1] / question.problem.constant_input)
    return Separator(w, lowest / length if length else math.inf)


def check_witness(question: Question, places: Ints, coefficients: Floats) -> Witness | None:
    """Each column is judged by the witness's own values in it, so that tiny inputs prove nothing."""
    if not 0 < len(places) <= question.dimensions + 1 or not (coefficients > 0).all():
        return None
    order = places.argsort()
    places, c = places[order], coefficients[order]
    x, y = question.patterns(places)
    if question.has_constant:
        if (y == y[0]).all():
            return None
        c = c / np.where(y > 0, c[y > 0].sum(), c[y < 0].sum())
    else:
        c = c / c.sum()
    centre = (c / 2) @ x if question.has_constant else np.zeros(x.shape[1])
    allowed = c @ (
        SPREAD_TOLERANCE * np.abs(x - centre) + SIZE_TOLERANCE * (np.abs(x) + question.hidden_size)
    )
    if not (np.isfinite(allowed) & (np.abs((c * y) @ (x - centre)) <= allowed)).all():
        return None
    if question.fixed_bias is None:
        return Witness(places, c, centre)
    real = places < question.rows
    return Witness(places[real], c[real] / c[real].sum(), None)


def _check(view: View, found: Floats | Mix | None) -> Separator | Witness | None:
    if not isinstance(found, Mix):
        return None if found is None else check_separator(view.question, view.weights(found))
    c = view.coefficients(*found)
    needed = c > NEGLIGIBLE_SHARE * c.sum()
    fewest = check_witness(view.question, found.places[needed], c[needed])
    return fewest or check_witness(view.question, found.places, c)


def decide(question: Question) -> Separator | Witness | None:
    """A checked certificate, or None if every search failed its check."""
    with np.errstate(all="ignore"):
        view = whole = View.fitted(question)
        for _ in range(1 + CLOSER_LOOKS):
            found = shortest_direction(view, slack=0.5)
            if certificate := _check(view, found):
                return certificate
            if not isinstance(found, Mix):
                break
            # Beside a far outlier, distinct patterns look like one.
            view = View.fitted(question, found.places[found.shares > NEGLIGIBLE_SHARE * found.shares.sum()])
        return _check(whole, linear_program(whole))


def widen(question: Question, known: Separator) -> Separator:
    """The separator of the largest margin, or the best at hand if time or precision runs out."""
    with np.errstate(all="ignore"):
        view = View.plain(question)
        try:
            v = shortest_direction(view, slack=1e-10)
            if v is None or isinstance(v, Mix):
                return known
            found = check_separator(question, view.weights(v))
        except OutOfTimeError:
            return known
        # v is the shortest for some of the patterns, so no margin for all of them exceeds 1/|v|.
        ceiling = view.scale[0] / np.linalg.norm(v)
    best = found if found and found.margin >= (1 - 1e-9) * known.margin else known
    return replace(best, widest=bool(best.margin >= (1 - 1e-6) * ceiling))

"""Decide whether a trace is right: what to look for first, and how sure each finding makes us."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from perceptron_playground.check.comparison import LONGEST_LOOK_AHEAD, with_tie
from perceptron_playground.check.diagnosis import Detective, Finding
from perceptron_playground.check.matching import Match
from perceptron_playground.check.slips import Cause
from perceptron_playground.check.trace import flat, unflat
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import score
from perceptron_playground.learning.trainer import Trainer

_BRIEF = 3  # entries

NO_MOVEMENT = (
    "Your entries never leave the start. Check that the update is reached, that its result is stored, and "
    "that the weights are not integers. From weights of 0, an activation of exactly 0 must cause an update."
)
NOT_YET = "Your entries all equal the starting weights, so there is no update to check yet. Paste more."
CANCELLED = (
    "Your entries all equal the starting weights. On these data a right program's updates cancel in each "
    "epoch, so it would print the same. Print after every update."
)
TOO_FEW_ENTRIES = "But a right program can begin with the same entries. Paste more, or try other data."
TOO_FEW_DIGITS = "But if you rounded these numbers, a right program prints them too. Print more digits."
ONLY_A_RESULT = (
    "But these weights do separate the data, and a right program could reach them from another start or in "
    "another order. Print the weights after every update."
)


@dataclass(frozen=True)
class Outcome:
    right: bool | None = None
    finding: Finding | None = None
    also_fits: list[Cause] = field(default_factory=list)
    ties: list[str] = field(default_factory=list)  # every tie rule that fits, or with no finding the closest
    doubt: str = ""


def inquire(detective: Detective, as_asked: Match | None) -> Outcome:
    """`as_asked` is given if the trace agrees with the run, read as the request says."""
    trace, right = detective.trace, detective.right
    own = Finding(None, right, "", as_asked) if as_asked else None
    if (trace.values == trace.values[0]).all() and trace.matches(0, detective.start):
        return _standing_still(detective, own)
    if own:
        return Outcome(True, own)
    if rights := detective.right_programs():
        return _unless_a_slip_fits_better(detective, rights)
    sharp = detective.sharp
    if slips := _slips(sharp):
        return _blamed(sharp, slips)
    if len(trace) > 2 and (rights := detective.seldom_printing()):
        return _accepted(rights)
    for tie in detective.tie_rules:
        if found := detective.other_rate(tie.program):
            return Outcome(None, found)
    if slips := sharp.seldom_printing_slips():
        return _blamed(sharp, slips)
    is_stated = detective.asked.includes_start
    if found := detective.from_other_start(with_slips=is_stated):
        return Outcome((found.cause == "start") if is_stated else None, found)
    if found := sharp.on_other_data():
        return Outcome(None, found)
    return Outcome(ties=[sharp.closest_rule[1].tie])


def reaches_end(as_set: Problem, detective: Detective, found: Finding) -> tuple[bool, bool]:
    """Whether the trace goes as far as the run, and whether only rounding lets it stop where it does."""
    program, result = found.program, found.match.reading.trace.result
    if found.cause in (None, "tie_rule"):
        trainer = Trainer(with_tie(as_set, program.tie), go_on=detective.go_on)
        trainer.advance(found.match.step)
        if trainer.state.status != "running":
            return True, False
        has_ended = result is not None and trainer.advance(LONGEST_LOOK_AHEAD)
        end = flat(trainer.state.layers, program.printing.unit)
        if result and has_ended and result.taken_loosely().matches(0, end):
            return True, False
    if as_set.model.smooth:
        return found.match.step >= as_set.last_step, False
    stopped = detective.stops_after(found)
    return stopped is not None, stopped is not None and stopped.program is not program


def _unless_a_slip_fits_better(detective: Detective, rights: list[Finding]) -> Outcome:
    """Among so many conventions, a wrong program can meet one by chance."""
    best, trace, is_smooth = rights[0], detective.trace, detective.problem.model.smooth
    # Read as a rounded number, 0.1 would pass for a perceptron's 0.05.
    may_hide_a_slip = best.match.reading.is_loose and trace.may_be_exact and not is_smooth
    is_rare = best.cause in ("cut_off", "target_values")
    is_brief = len(trace) <= _BRIEF and not is_smooth
    slips = _slips(detective) if may_hide_a_slip or is_rare or is_brief else []
    if may_hide_a_slip and slips and not slips[0].match.reading.is_loose:
        return Outcome(None, slips[0], _causes(slips)[1:], doubt=TOO_FEW_DIGITS)
    if slips and not detective.stops_after(best):
        rivals = slips if is_rare else [slip for slip in slips if is_brief and detective.stops_after(slip)]
        if rivals:
            return Outcome(None, rivals[0], _causes(rivals)[1:], doubt=TOO_FEW_ENTRIES)
    return replace(_accepted(rights), also_fits=_causes(slips) if is_rare else [])


def _standing_still(detective: Detective, own: Finding | None) -> Outcome:
    """Right if the start needs no update. Otherwise wrong, unless a right program can print the same."""
    trace, rights = detective.trace, [own] if own else detective.right_programs()
    if stopped := [found for found in rights if detective.stops_after(found)]:
        return _accepted(stopped)
    match = Match(detective.readings[0], detective.asked, len(trace), 0)
    is_short = len(trace) < max(2, detective.problem.epoch_steps) and not trace.is_only_result
    cancels = any(found.match.printing.after == "epoch" and found.match.step for found in rights)
    if own or cancels or (rights and is_short):
        return Outcome(
            None, Finding("no_movement", detective.right, CANCELLED if cancels else NOT_YET, match)
        )
    return Outcome(False, Finding("no_movement", detective.right, NO_MOVEMENT, match))


def _slips(detective: Detective) -> list[Finding]:
    slips = [*detective.single_slips(), *detective.other_tie_slips()]
    exact = [slip for slip in slips if not slip.match.reading.is_loose]
    # Of several, the one that takes the text as the request does is the likeliest.
    return sorted(exact or slips, key=lambda slip: detective.readings.index(slip.match.reading))


def _causes(findings: Sequence[Finding]) -> list[Cause]:
    return list(dict.fromkeys(found.cause for found in findings if found.cause))


def _ties(findings: list[Finding]) -> list[str]:
    """The tie rules of those that read the text as the first does."""
    best = findings[0].match
    alike = [f for f in findings if (f.match.reading, f.match.printing) == (best.reading, best.printing)]
    return list(dict.fromkeys(found.program.tie for found in alike))


def _accepted(rights: list[Finding]) -> Outcome:
    return Outcome(True, rights[0], ties=_ties(rights))


def _blamed(detective: Detective, slips: list[Finding]) -> Outcome:
    """Among so many replays, a slip can meet a right program's few entries by chance."""
    problem, trace = detective.problem, slips[0].match.reading.trace
    causes = _causes(slips)
    # The search stops at the likeliest moment of printing. So few different moves may fit a slip at another.
    moves = np.unique(np.diff(trace.values, axis=0).round(5), axis=0)
    if len(moves) <= _BRIEF and not problem.model.smooth:
        causes += _causes(detective.further_slips(causes))
    if len(trace) <= 1 + trace.names_start and not problem.model.smooth:
        w = unflat(problem.start_layers, detective.asked.unit, trace.values[-1])[-1]
        if score(problem, w, problem.first_rate).mistakes == 0:
            return Outcome(None, slips[0], causes[1:], doubt=ONLY_A_RESULT)
    alike = [slip for slip in slips if slip.cause == slips[0].cause]
    if other := detective.on_other_data():
        return Outcome(None, slips[0], causes[1:], _ties(alike), f"But that is not certain. {other.advice}")
    return Outcome(False, slips[0], causes[1:], _ties(alike))

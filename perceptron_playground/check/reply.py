"""The answer, as the API and the library give it."""

from dataclasses import replace
from typing import Any, cast

import numpy as np

from perceptron_playground.check import wording
from perceptron_playground.check.difference import Difference, record_of
from perceptron_playground.check.examples import Examples
from perceptron_playground.check.fit import Fit
from perceptron_playground.check.requirements import Requirements, settings_of
from perceptron_playground.check.schemas import Assumed, CheckResult, FoundProgram, UnitWeights
from perceptron_playground.check.slips import cause_of
from perceptron_playground.check.trace import Trace
from perceptron_playground.check.verdict import Judge, Verdict
from perceptron_playground.common.dataset import Dataset
from perceptron_playground.common.display import Summarised
from perceptron_playground.explain.conventions import CONVENTIONS
from perceptron_playground.explain.formulas import NetworkPart, Working
from perceptron_playground.learning.layers import as_settings, split
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import DEFAULTS, MAX_ORDERS, START, RunSettings
from perceptron_playground.messages import say

_NOT_FOR_PRINTING = ("other_targets", "skipped_rows", "doubled_step", "fixed_threshold")  # doubts
_OF_THE_DATA = ["test_fraction", "seed", "order", "standardize_target"]


class Report(Summarised, dict[str, Any]):
    """A `CheckResult` that shows as a few lines, and is true only if the program is right."""

    def __bool__(self) -> bool:
        return self["right"] is True

    def _summary(self) -> dict[str, str]:
        keys = {
            "Check": "explanation",
            "That line should be like": "likely_line",
            "Add this line": "print_statement",
        }
        return {name: self[key] for name, key in keys.items() if self[key]}


def reply_to(verdict: Verdict, judge: Judge, statement: str, note: str) -> CheckResult:
    """`note` says why not all of the trace was judged."""
    fit, right, doubt, entries = verdict.fit, verdict.right, verdict.doubt, len(judge.printed[0])
    trace, slip = fit.trace if fit else judge.printed[0], fit and right is False and fit.program.slip
    ends = _reaches_end(fit, judge) if fit and right else None
    is_complete = note != "out_of_time"
    advice = wording.advice(verdict, ends) * is_complete
    advice = f"{say(f'check.{note}')} {advice}".strip() if note else advice
    is_known = verdict.cause != "unexplained" and doubt not in ("digits", "short", "unusual")
    program = _program(fit, judge.examples) if fit and is_known else None
    causes = dict.fromkeys(cause_of(other.program) for other in verdict.also_fits)
    may_print = right is None and doubt not in _NOT_FOR_PRINTING
    reply: Any = dict.fromkeys(CheckResult.__annotations__) | {
        "right": right,
        "reaches_end": ends,
        "cause": verdict.cause,
        "also_fits": [cause for cause in causes if cause != verdict.cause],
        "title": str(wording.title(verdict, ends)),
        "diagnosis": {"code": verdict.cause or "agrees", "values": {}, "message": advice},
        "program": program,
        "unmet": list(verdict.unmet),
        "likely_line": str(say(f"check.{slip}.line")) if slip else None,
        "print_statement": statement if may_print else None,
        "assumed": _assumed(fit, trace, program, judge.wanted),
        "working": [],
        "entries": entries,
        "compared": entries * is_complete,
        "tolerance": float(f"{trace.tolerances.max():.3g}"),
        "complete": is_complete,
    }
    where = _add_difference(reply, fit, own, judge.examples) if fit and (own := verdict.difference) else ""
    key = "check.does.otherwise" if slip else "check.does.perhaps" if right is None else "check.does"
    does, again = say(key, words=program["words"]) if program else "", say("check.print_more") * may_print
    sentences = [f"{reply['title']}.", *([advice, where, does] if slip else [does, advice, where]), again]
    return cast(CheckResult, reply | {"explanation": " ".join(filter(None, sentences))})


def _reaches_end(fit: Fit, judge: Judge) -> bool | None:
    """Gradient descent has no end but the one that a run or a requirement gives it."""
    settings, p = judge.wanted.settings, fit.program
    epochs = (fit.schedule.first_step + sum(fit.schedule.gaps)) / judge.examples.epoch_steps(p.batch_size)
    has_limit = judge.wanted.run is not None or "max_epochs" in settings.model_fields_set
    if has_limit and epochs >= settings.max_epochs:
        return True
    if not p.smooth:
        return None if fit.trace.unprinted and p.bias_gain else judge.is_finished(fit)
    last_change = np.linalg.norm(fit.trace.values[-1] - fit.trace.values[-2])
    return bool(last_change <= (settings.tolerance or 0)) if has_limit else None


def _assumed(fit: Fit | None, trace: Trace, program: FoundProgram | None, wanted: Requirements) -> Assumed:
    after, first, every, changes = fit.schedule.after if fit else "update", 1, 1, {}
    if fit and after == "epoch":
        steps = wanted.examples.epoch_steps(fit.program.batch_size)
        first, every, *_ = (gap // steps for gap in [*fit.schedule.gaps, steps])
    if fit and program and (run := wanted.run):
        own = DEFAULTS | {name: value for name, value in wanted.settings.model_dump().items() if value}
        same = [*START] * (trace.shapes == run.shapes and trace.begins_at(wanted.start(trace)))
        same += ["target_values"] * (fit.program.targets == (run.rule.off, run.rule.on))
        changes = {k: v for k, v in program["settings"].items() if v != own[k] and k not in same}
    return {
        "layout": trace.layout,
        "after": after,
        "includes_start": bool(trace.start and trace.entries[0] == 0),
        "first": first,
        "every": every,
        "ties": list(fit.ties) if fit and "tie" in changes else [],
        "settings": changes,
    }


def _add_difference(reply: CheckResult, fit: Fit, difference: Difference, examples: Examples) -> str:
    """Gives its sentence."""
    trace, entry, layer, p = fit.trace, difference.entry, difference.layer, difference.before.program
    misses = split(difference.misses, trace.shapes)[layer]
    unit, column = np.argwhere(misses > misses.max() / 10)[0].tolist()
    tables = [*np.where(trace.printed, trace.values[entry - 1 : entry + 1], np.nan), difference.expected]
    *sides, slack = split(np.array([*tables, difference.slack]), trace.shapes)[layer][:, unit]
    rows = [[value if np.isfinite(value) else None for value in side.tolist()] for side in sides]
    reply["before"], reply["found"], reply["expected"] = (UnitWeights(weights=w, bias=b) for *w, b in rows)
    reply["first_difference"], reply["line"] = int(trace.entries[entry]), trace.line_of(entry)
    reply["step"], reply["compared"] = difference.before.steps + 1, int(trace.entries[entry]) + 1
    reply["layer"], reply["unit"] = layer, int(p.labels[6:]) if p.labels.startswith("class") else unit
    reply["tolerance"] = float(f"{slack.max():.3g}")
    if reply["program"] and reply["program"]["is_exact"] and not reply["unmet"]:
        reply["program"]["step"] = difference.before.steps + 1 - fit.schedule.first_step
    settings = settings_of(p.for_engine, trace, examples.count) | {"standardize": False, "stop": "never"}
    problem = Problem(_own_data(fit, examples), RunSettings(**settings))
    if problem.shapes == trace.shapes and not (p.cut_off or p.l2_all):  # the engine can do it
        record = reply["record"] = record_of(difference, problem)
        view, is_hidden = _view(trace, examples), layer < len(p.hidden)
        weight: Any = ("bias" if column + 1 == len(slack) else column) if is_hidden else None
        part, book = NetworkPart(layer, unit, weight), CONVENTIONS[view["convention"]]
        for section in ("signals", None) if is_hidden else (None,):
            lines = Working(problem, record, part, book, view["leadingOne"], section=section).lines
            reply["working"] += [{"name": own.name, "parts": own.parts, "text": own.text} for own in lines]
        record["rows"] = examples.problem.train_rows[record["rows"]].tolist()
    return wording.place(trace, entry, layer, unit, column, np.array(sides)[:0:-1, column].tolist())


def _program(fit: Fit, examples: Examples) -> FoundProgram:
    p, trace, problem = fit.program, fit.trace, examples.problem
    own = settings_of(p.corrected.for_engine, trace, examples.count)
    start = RunSettings(**as_settings(split(trace.values[0] - p.cut_off * trace.is_bias, trace.shapes)))
    settings = {name: value for name, value in own.items() if value != DEFAULTS[name]}
    settings |= start.model_dump(include=set(START), exclude_none=True)
    data, orders = _own_data(fit, examples), _orders(fit, examples)
    is_given = p.scaling in ("none", "standard") and p.labels == "own" and data.task == problem.dataset.task
    if is_given := is_given and not (len(problem.test_rows) and orders):
        names = ["features"] * (problem.x is not problem.dataset.inputs) + _OF_THE_DATA
        settings |= {name: problem.chosen_settings[name] for name in names if name in problem.chosen_settings}
    else:
        settings.pop("standardize", None)
    if orders != []:
        settings["order"] = orders or fit.schedule.order.replace("given", "cyclic")
    is_exact = orders is not None and not p.l2_all and (bool(trace.start) or not p.has_memory)
    is_exact &= not (trace.unprinted and trace.layout)
    is_exact &= p.smooth or p.argmax or trace.shapes[-1][0] != 2
    words, view = wording.words(fit, examples), _view(trace, examples)
    table = None if is_given else as_table(data)
    return FoundProgram(words=words, settings=settings, view=view, step=0, data=table, is_exact=is_exact)


def _own_data(fit: Fit, examples: Examples) -> Dataset:
    """The training rows as the program sees them."""
    p, given, (x, t) = fit.program, examples.problem.dataset, examples.of(fit.program, fit.trace)
    data = replace(given, inputs=x[:, :-1], input_names=tuple(examples.problem.feature_names), coding=())
    if p.targets is None:
        return replace(data, targets=t[:, 0], task="regression", classes=())
    classes = {"own": given.classes, "swapped": given.classes[::-1]}.get(p.labels, (0, 1))
    return replace(data, targets=examples.labelings[p.labels], classes=classes)


def _view(trace: Trace, examples: Examples) -> dict[str, Any]:
    books = (("plus_b", "plus_b_signed"), ("threshold", "minus_b"))[trace.has_thresholds]
    return {"convention": books[examples.classes == (-1, 1)], "leadingOne": trace.layout == "bias_first"}


def as_table(data: Dataset) -> dict[str, Any]:
    table = {"name": data.name, "task": data.task, "input_names": list(data.input_names)}
    return table | {"classes": list(data.classes), "inputs": data.inputs.tolist(), "targets": data.labels()}


def _orders(fit: Fit, examples: Examples) -> list[list[int]] | None:
    """Each epoch's order from the first entry on. Empty for the given one, and None if no run has it."""
    schedule, count, size = fit.schedule, examples.count, fit.program.batch_size
    if not schedule.rows:
        first = schedule.first_step % examples.epoch_steps(size) * size
        return None if first and count % size else [np.roll(examples.order(0), -first).tolist()] * bool(first)
    rows = np.concatenate(schedule.rows).tolist()
    epochs = [rows[k : k + count] for k in range(0, len(rows), count)][:MAX_ORDERS]
    if any(len(set(epoch)) < len(epoch) for epoch in epochs) or schedule.after == "update":
        return None
    return [epoch + sorted(set(range(count)) - set(epoch)) for epoch in epochs]

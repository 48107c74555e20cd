"""The answer, as the API and the library give it."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_playground.check import wording
from perceptron_playground.check.difference import record_of
from perceptron_playground.check.examples import Examples
from perceptron_playground.check.fit import Fit
from perceptron_playground.check.requirements import Requirements, settings_of
from perceptron_playground.check.schemas import Assumed, CheckResult, FoundProgram, UnitWeights
from perceptron_playground.check.slips import cause_of
from perceptron_playground.check.trace import Trace
from perceptron_playground.check.verdict import Judge, Verdict
from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.dataset import Dataset
from perceptron_playground.common.display import Summarised
from perceptron_playground.explain.conventions import CONVENTIONS
from perceptron_playground.explain.formulas import NetworkPart, Working
from perceptron_playground.learning.layers import as_settings, split
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import DEFAULTS, MAX_ORDERS, START, RunSettings
from perceptron_playground.messages import say


class Report(Summarised, dict[str, Any]):
    """A `CheckResult` that shows as a few lines, and is true only if the program is right."""

    def __bool__(self) -> bool:
        return self["right"] is True

    def _summary(self) -> dict[str, str]:
        facts = {"Check": self["explanation"], "That line should be like": self["likely_line"]}
        return {
            name: text for name, text in (facts | {"Add this line": self["print_statement"]}).items() if text
        }


def reply_to(verdict: Verdict, judge: Judge, statement: str, is_complete: bool) -> CheckResult:
    fit, examples = verdict.fit, judge.examples
    trace, is_known = fit.trace if fit else judge.printed[0], verdict.cause != "unexplained"
    slip = fit and verdict.right is False and fit.program.slip
    ends = _reaches_end(fit, judge) if fit and verdict.right else None
    advice = str(wording.advice(verdict, ends) if is_complete else say("check.out_of_time"))
    program = (
        _program(fit, examples)
        if fit and is_known and verdict.doubt not in ("digits", "short", "unusual")
        else None
    )
    causes = dict.fromkeys(cause_of(other.program) for other in verdict.also_fits)
    entries = len(judge.printed[0])
    reply: CheckResult = {
        "right": verdict.right,
        "reaches_end": ends,
        "cause": verdict.cause,
        "also_fits": [cause for cause in causes if cause != verdict.cause],
        "title": str(wording.title(verdict, ends)),
        "explanation": "",
        "diagnosis": {"code": verdict.cause or "agrees", "values": {}, "message": advice},
        "program": program,
        "unmet": list(verdict.unmet),
        "likely_line": str(say(f"check.{slip}.line")) if slip else None,
        "print_statement": statement
        if verdict.right is None and verdict.doubt not in ("other_targets", "doubled_step", "fixed_threshold")
        else None,
        "assumed": _assumed(fit, trace, program, judge.wanted, examples),
        **dict.fromkeys(("first_difference", "line", "step", "layer", "unit", "record")),  # type: ignore[typeddict-item]
        **dict.fromkeys(("before", "expected", "found")),
        "working": [],
        "entries": entries,
        "compared": entries * is_complete,
        "tolerance": float(f"{trace.tolerances.max():.3g}"),
        "complete": is_complete,
    }
    where = _add_difference(reply, verdict, examples) if verdict.difference else ""
    key = "check.does.otherwise" if slip else "check.does.perhaps" if verdict.right is None else "check.does"
    does, again = (
        program and say(key, words=program["words"]),
        reply["print_statement"] and say("check.print_more"),
    )
    sentences = [f"{reply['title']}.", *([advice, where, does] if slip else [does, advice, where]), again]
    reply["explanation"] = " ".join(filter(None, sentences))
    return reply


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


def _assumed(
    fit: Fit | None, trace: Trace, program: FoundProgram | None, wanted: Requirements, examples: Examples
) -> Assumed:
    after, first, every, changes = fit.schedule.after if fit else "update", 1, 1, {}
    if fit and after == "epoch":
        first, every = (
            gap // examples.epoch_steps(fit.program.batch_size) for gap in [*fit.schedule.gaps, 0][:2]
        )
    if program and wanted.run:
        own, run = DEFAULTS | wanted.settings.model_dump(), wanted.run
        has_own_start = trace.shapes == run.shapes and np.allclose(
            trace.values[0], np.concatenate(run.start_layers, None)
        )
        changes = {
            k: v
            for k, v in program["settings"].items()
            if v != (own[k] or DEFAULTS[k]) and not (has_own_start and k in START)
        }
        changes.pop(
            "target_values" if fit and fit.program.targets == (run.rule.off, run.rule.on) else "", None
        )
    return {
        "layout": trace.layout,
        "after": after,
        "includes_start": bool(trace.start and trace.entries[0] == 0),
        "first": first,
        "every": every or 1,
        "ties": list(fit.ties) if fit and "tie" in changes else [],
        "settings": changes,
    }


def _own_data(fit: Fit, examples: Examples) -> Dataset:
    """The training rows as the program sees them."""
    p, given = fit.program, examples.problem.dataset
    x, t = examples.of(p, fit.trace)
    data = replace(given, inputs=x[:, :-1], input_names=tuple(examples.problem.feature_names), coding=())
    if p.targets is None:
        return replace(data, targets=t[:, 0], task="regression", classes=())
    classes = {"own": given.classes, "swapped": given.classes[::-1]}.get(p.labels, (0, 1))
    return replace(data, targets=examples.labelings[p.labels], classes=classes)


def _view(trace: Trace, examples: Examples) -> dict[str, Any]:
    books = (("plus_b", "plus_b_signed"), ("threshold", "minus_b"))["threshold" in str(trace.layout)]
    return {"convention": books[examples.classes == (-1, 1)], "leadingOne": trace.layout == "bias_first"}


def _program(fit: Fit, examples: Examples) -> FoundProgram:
    p, trace, problem = fit.program, fit.trace, examples.problem
    settings = {
        k: v
        for k, v in settings_of(p.corrected.for_engine, trace, examples.count).items()
        if v != DEFAULTS[k]
    }
    start = trace.values[0] - p.cut_off * trace.is_bias
    settings |= RunSettings(**as_settings(split(start, trace.shapes))).model_dump(
        include=set(START), exclude_none=True
    )
    data, orders = _own_data(fit, examples), _orders(fit, examples)
    is_given = p.scaling in ("none", "standard") and p.labels == "own" and data.task == problem.dataset.task
    if is_given and not (len(problem.test_rows) and orders):
        settings |= {
            name: problem.chosen_settings[name]
            for name in ("features", "test_fraction", "seed", "order", "standardize_target")
            if name in problem.chosen_settings
            and (name != "features" or problem.x is not problem.dataset.inputs)
        }
        table = None
    else:
        settings.pop("standardize", None)
        table = as_table(data)
    if orders is None or orders:
        settings["order"] = orders or fit.schedule.order.replace("given", "cyclic")
    is_exact = orders is not None and not p.l2_all and (bool(trace.start) or not p.has_memory)
    is_exact &= not trace.unprinted or trace.layout is None
    is_exact &= p.smooth or p.argmax or trace.shapes[-1][0] != 2
    return {
        "words": wording.words(fit, examples),
        "settings": settings,
        "view": _view(trace, examples),
        "step": 0,
        "data": table,
        "is_exact": is_exact,
    }


def as_table(data: Dataset) -> dict[str, Any]:
    table = {"name": data.name, "task": data.task, "input_names": list(data.input_names)}
    return table | {"classes": list(data.classes), "inputs": data.inputs.tolist(), "targets": data.labels()}


def _orders(fit: Fit, examples: Examples) -> list[list[int]] | None:
    """Each epoch's order from the first entry on. Empty for the given one, and None if no run has it."""
    schedule, count, size = fit.schedule, examples.count, fit.program.batch_size
    first = schedule.first_step % examples.epoch_steps(size)
    if not schedule.rows:
        return (
            []
            if not first
            else None
            if count % size
            else [np.roll(examples.order(0), -first * size).tolist()]
        )
    rows = np.concatenate(schedule.rows).tolist()
    epochs = [rows[k : k + count] for k in range(0, len(rows), count)][:MAX_ORDERS]
    if any(len(set(epoch)) < len(epoch) for epoch in epochs) or schedule.after == "update":
        return None
    return [epoch + sorted(set(range(count)) - set(epoch)) for epoch in epochs]


def _add_difference(reply: CheckResult, verdict: Verdict, examples: Examples) -> str:
    fit, p, difference = verdict.fit, verdict.corrected, verdict.difference
    assert fit
    assert p
    assert difference
    trace, entry = fit.trace, difference.entry
    if reply["program"] and reply["program"]["is_exact"] and not verdict.unmet:
        reply["program"]["step"] = difference.before.steps + 1 - fit.schedule.first_step
    layers, layer = split(difference.misses, trace.shapes), difference.layer
    unit, column = np.argwhere(layers[layer])[0].tolist()

    def of_unit(w: Floats) -> UnitWeights:
        *weights, bias = (v if np.isfinite(v) else None for v in split(w, trace.shapes)[layer][unit].tolist())
        return {"weights": weights, "bias": bias}

    before, found = (np.where(trace.printed, trace.values[k], np.nan) for k in (entry - 1, entry))
    reply["before"], reply["expected"], reply["found"] = map(of_unit, (before, difference.expected, found))
    reply["first_difference"], reply["line"] = int(trace.entries[entry]), trace.line_of(entry)
    reply["step"], reply["layer"], reply["compared"] = (
        difference.before.steps + 1,
        layer,
        int(trace.entries[entry]) + 1,
    )
    reply["unit"] = int(p.labels[6:]) if p.labels.startswith("class") else unit
    reply["tolerance"] = float(f"{split(difference.slack, trace.shapes)[layer][unit].max():.3g}")

    settings = settings_of(p.for_engine, trace, examples.count) | {"standardize": False, "stop": "never"}
    problem = Problem(_own_data(fit, examples), RunSettings(**settings))
    if problem.shapes == trace.shapes and not (p.cut_off or p.l2_all):  # the engine can do it
        record = reply["record"] = record_of(difference, problem)
        view, is_hidden = _view(trace, examples), layer < len(layers) - 1
        weight = ("bias" if column + 1 == trace.shapes[layer][1] else column) if is_hidden else None
        for section in ("signals", None) if is_hidden else (None,):
            part = NetworkPart(layer, unit, weight)  # type: ignore[arg-type]
            working = Working(
                problem, record, part, CONVENTIONS[view["convention"]], view["leadingOne"], section=section
            )
            reply["working"] += [
                {"name": own.name, "parts": own.parts, "text": own.text} for own in working.lines
            ]
        record["rows"] = examples.problem.train_rows[record["rows"]].tolist()
    values = [float(split(w, trace.shapes)[layer][unit, column]) for w in (difference.expected, found)]
    return wording.place(trace, entry, layer, unit, column, values)

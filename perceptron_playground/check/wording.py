"""A verdict in words: what a program is, what its author should do, and what to print."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from perceptron_playground.check.examples import GATES, Examples
from perceptron_playground.check.fit import Fit
from perceptron_playground.check.program import Program
from perceptron_playground.check.schemas import Unmet
from perceptron_playground.check.trace import Trace
from perceptron_playground.check.verdict import Verdict
from perceptron_playground.learning.settings import SETTINGS
from perceptron_playground.messages import CATALOGUE, say

_LOSSES = {"squared": "squared error", "sum_of_squares": "squared error without ½", "hinge": "hinge loss"}
_SCALINGS = {
    "standard": "standardised inputs",
    "sample": "inputs standardised with n − 1",
    "range": "inputs scaled from 0 to 1",
}


def words(fit: Fit, examples: Examples) -> str:
    """What a program does: "a 2-3-1 sigmoid network, squared error, whole batch, rate 0.7"."""
    p, trace, order, size = fit.program, fit.trace, fit.schedule.order, fit.program.batch_size
    is_usual = p.model == "softmax" or (p.targets == (0, 1) and p.model in ("sigmoid", "perceptron"))
    batches = {examples.count: "whole batch", 1: "one row at a time"}
    bias = "a bias in the first layer only" if trace.unprinted else "a fixed bias"
    facts = [
        _kind(p, trace),
        p.labels.startswith("class") and f"for class {examples.classes[int(p.labels[6:])]}",
        p.labels == "swapped" and f"{examples.classes[0]} as the positive class",
        p.labels in GATES and f"the targets of {p.labels}",
        p.smooth and _LOSSES.get(str(p.loss), "cross-entropy"),
        not is_usual and p.targets and "targets {:g} and {:g}".format(*p.targets).replace("-", "−"),
        p.cut_off and f"firing above {p.cut_off:g}",
        p.bias_gain != 1 and ("bias steps of r²" if p.bias_gain else bias if trace.layout else "no bias"),
        _SCALINGS.get(p.scaling),
        batches.get(size, f"batches of {size}") + " (summed)" * (size > 1 and not p.mean),
        order != "given" and (f"{order} order" if examples.is_cyclic else "another order"),
        p.optimizer == "adam" and "Adam",
        f"rate {p.rate:g}",
        p.decay and "a falling rate",
        p.momentum and p.slip != "stale_gradient" and f"momentum {p.momentum:g}",
        p.l1 and f"L1 penalty {p.l1:g}",
        p.l2 and f"L2 penalty {abs(p.l2):g}",
        p.l2_all and f"L2 penalty {abs(p.l2_all):g} on the biases too",
    ]
    return ", ".join(fact for fact in facts if isinstance(fact, str))


def _kind(p: Program, trace: Trace) -> str:
    sizes = [trace.shapes[0][1] - 1, *(units for units, _ in trace.shapes)]
    shape, hidden = "-".join(map(str, sizes)), " and ".join(dict.fromkeys(p.hidden)).replace("relu", "ReLU")
    if hidden == p.model:
        return f"a {shape} {hidden} network"
    if hidden:
        return f"a {shape} network, {hidden} hidden units, {p.model} output"
    if sizes[-1] == 1:
        return f"a {p.model}" + " unit" * p.smooth
    how = "by argmax" if p.argmax else "separately"
    kind = f"a layer of {sizes[-1]} {p.model} units"
    return kind if p.smooth else f"{sizes[-1]} perceptrons that learn {how}"


def title(verdict: Verdict, reaches_end: bool | None) -> str:
    if verdict.right:
        return say("check.right_so_far" if reaches_end is False else "check.right")
    if verdict.right is None or verdict.unmet:
        return say("check.not_as_required" if verdict.unmet else "check.undecided")
    return say(f"check.{verdict.fit.program.slip if verdict.fit else 'no_movement'}.title")


def advice(verdict: Verdict, reaches_end: bool | None) -> str:
    """What the student should know and do, after the title and the description of the program."""
    if verdict.cause == "unexplained":
        return say("check.unexplained")
    fit, slip = verdict.fit, verdict.fit.program.slip if verdict.fit else "no_movement"
    others = _titles(other.program.slip for other in verdict.also_fits if other.program.slip != slip)
    doubt = verdict.doubt and say(f"check.doubt.{verdict.doubt}", slips=others)
    said: list[Any] = [*map(_unmet, verdict.unmet), doubt, CATALOGUE.get(f"check.hint.{verdict.cause}")]
    if slip:
        guess = fit and doubt and say("check.guess", slips=_titles([slip]))
        said = [guess, doubt or say(f"check.{slip}.advice")]
        said.append(others and say("check.same", slips=others))
    elif verdict.right and fit:
        key = "check.tie.argmax" if fit.program.argmax else "check.tie"
        said.append(len(fit.ties) == 1 and say(key, does=say(f"check.tie.{fit.ties[0]}")))
        said.append(others and say("check.unseen", slips=others))
        said.append(reaches_end is False and say("check.unfinished"))
    return " ".join(filter(None, said))


def _titles(slips: Iterable[str | None]) -> str:
    titles = (say(f"check.{slip}.title") for slip in slips)
    return "; ".join(dict.fromkeys(title[0].lower() + title[1:] for title in titles))


def _unmet(unmet: Unmet) -> str:
    def shown(value: object) -> str:
        if isinstance(value, bool) or not value:
            return "on" if value else "none"
        return f"{value:g}" if isinstance(value, float) else str(value).replace("_", " ")[:60]

    label = SETTINGS[unmet["setting"]].label
    return say("check.unmet", setting=label, required=shown(unmet["required"]), found=shown(unmet["found"]))


def place(trace: Trace, entry: int, layer: int, unit: int, column: int, values: Sequence[float]) -> str:
    """`values` are ours and theirs."""
    name = f"w{column + 1}" if column + 1 < trace.shapes[layer][1] else "the bias"
    if len(trace.parts) > trace.shapes[0][1]:
        own = f"hidden layer {layer + 1}" if layer + 1 < len(trace.shapes) else "the output layer"
        name += f" of unit {unit + 1} in {own}"
    line = trace.line_of(entry)
    where = f"line {line:,}" if line else f"entry {trace.entries[entry]:,} (counting from 0)"
    ours, yours = (f"{value:.6g}" for value in values)
    ours, yours = (repr(value) for value in values) if ours == yours else (ours, yours)
    return say("check.place", where=where, weight=name, ours=ours, yours=yours)


def print_statement(text: str, trace: Trace, names: Sequence[str]) -> str:
    """One line, in the language that the text seems to come from, that prints every digit."""
    layers = range(1, len(trace.shapes) + 1)
    names = names or ([f"{kind}{k}" for k in layers for kind in "Wb"] if layers[1:] else ["w", "b"])
    if re.search(r"tensor\(|Parameter containing", text):
        return "print([p.tolist() for p in model.parameters()])"
    if re.search(r"(?m)^ *(\[1,?\] +[-\d\"]|\[,1\])", text):
        return "cat({}, '\\n')".format(", ".join(f"'{n} =', format({n}, digits = 17)" for n in names))
    if re.search(r"(?m)^\w+ =\n\s*\n|Columns 1 ", text):
        formats, values = " ".join(f"{n} = %s" for n in names), ", ".join(f"mat2str({n}, 17)" for n in names)
        return f"fprintf('{formats}\\n', {values});"
    decimals = {*map(len, re.findall(r"\.(\d+)", text))}
    if "[" not in re.sub(r"\w\[\d+\](\[\d+\])?", "", text) and decimals == {6}:
        return 'printf("%.17g ", weight);  /* for every weight and bias, and then printf("\\n"); */'
    form = "np.array({}).tolist()" if re.search(r"\[ *-?[\d.]+(e[-+]\d+)? +-?\d|array\(", text) else "{}"
    return "print({})".format(", ".join(f'"{n} =", {form.format(n)}' for n in names))

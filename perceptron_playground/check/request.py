"""The question that a student asks: data, a trace, and what is required of the program."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from perceptron_playground.check import wording
from perceptron_playground.check.examples import Examples, OutOfTimeError
from perceptron_playground.check.fields import read_fields
from perceptron_playground.check.labels import NAMED
from perceptron_playground.check.matrices import Block, Sizes, ways_of
from perceptron_playground.check.parser import traces_of
from perceptron_playground.check.precision import Printed, printed_trace
from perceptron_playground.check.reply import reply_to
from perceptron_playground.check.requirements import DESCRIBING, OF_A_RUN, REQUIRABLE, Requirements
from perceptron_playground.check.schemas import CheckRequest, CheckResult, Layout
from perceptron_playground.check.trace import Trace, arranged, check_size, with_mirrors
from perceptron_playground.check.verdict import Judge, Verdict
from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.dataset import Dataset
from perceptron_playground.common.errors import refusal
from perceptron_playground.common.limits import Limits
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.trainer import GoOn, always

_RECORD = "record(...)  # once before the loop, and after every update"


class Checker:
    """Checks programs that learn from these data. The settings that were given are required of them."""

    def __init__(
        self,
        dataset: Dataset,
        settings: RunSettings,
        go_on: GoOn = always,
        limits: Limits | None = None,
        run: Problem | None = None,
    ) -> None:
        given = {name for name in settings.model_fields_set if getattr(settings, name) is not None}
        for name in () if run else sorted(given - {*REQUIRABLE, *DESCRIBING}):
            raise refusal(name, "not_requirable")
        self.settings, self.required, self.run = settings, OF_A_RUN if run else given, run
        own = {name: getattr(settings, name) for name in ("features", "test_fraction", "seed", "order")}
        own["order"] = "cyclic" if isinstance(own["order"], str) else own["order"]  # its own draws, not ours
        plain = settings.model_copy(update={"standardize": False}) if run else RunSettings(**own)
        self.problem, self.go_on = Problem(dataset, plain, limits), go_on
        classes, hidden = len(dataset.classes), tuple(settings.hidden or ())
        # One unit of several classes can learn alone, but not on top of a network, unless they are values.
        outputs = {1, classes or 1}
        tops = [classes] if 2 < classes <= dataset.rows / 2 else outputs
        self.sizes = Sizes(self.problem.width, outputs, tops, hidden, self.problem.units, dataset.inputs)

    def check(self, request: CheckRequest) -> CheckResult:
        if (request.weights is None) == (request.text is None):
            raise refusal("text", "text_or_weights")
        if request.unit >= self.problem.units:
            raise refusal("unit", "no_such_unit.checked", units=self.problem.units)
        text, fields = request.text or "", read_fields(request.text or "")
        traces = traces_of(fields, self.sizes) if request.weights is None else self._listed(request.weights)
        if request.tolerance is not None:
            fixed = [np.full_like(trace.values, request.tolerance) for trace in traces]
            traces = [
                replace(t, rounding=f, widest=f, is_short=False) for t, f in zip(traces, fixed, strict=True)
            ]
        traces = [replace(trace, start="named") if request.includes_start else trace for trace in traces]
        names = [field.label.name.split()[-1] for field in fields if field.label.role in NAMED]
        names = [name for name in dict.fromkeys(names[-16:]) if name.isidentifier() and len(name) < 8]
        layout = request.layout if "layout" in request.model_fields_set else None
        return self.judge(traces, lambda own: wording.print_statement(text, own, names), request.unit, layout)

    def recorded(self, values: Floats, blocks: Sequence[Block]) -> list[Trace]:
        """The traces of entries that were handed over as arrays."""
        if not (ways := ways_of(blocks, self.sizes)):
            shapes = [f"{block.rows}×{block.columns}" for block in blocks]
            raise refusal("weights", "layer_sizes.arrays", shapes=shapes, inputs=self.sizes.inputs)
        return [Trace.exact(arranged(values, way.places), way) for way in ways]

    def judge(
        self,
        traces: Sequence[Trace],
        statement: Callable[[Trace], str] = lambda trace: _RECORD,
        unit: int = 0,
        layout: Layout | None = None,
    ) -> CheckResult:
        traces = with_mirrors(traces, layout)
        # After an overflow there is nothing to check. Before it, the weights must have been growing.
        finite = [int(np.append(np.abs(t.values).max(axis=1) < 1e100, False).argmin()) for t in traces]
        if not finite[0]:
            raise refusal("text", "not_finite.line", line=traces[0].line_of(0) or 1)
        is_cut = finite[0] < len(traces[0]) and np.abs(traces[0].values[finite[0] - 1]).max() < 1e10
        with np.errstate(all="ignore"):
            examples = Examples(self.problem, self.go_on, unit)
            wanted = Requirements(examples, self.settings, self.required, self.run)
            judge = Judge([trace[:count] for trace, count in zip(traces, finite, strict=True)], wanted)
            try:
                verdict, note = judge.verdict(), "overflow" * (finite[0] < len(traces[0]))
            except OutOfTimeError:
                verdict, note = Verdict(), "out_of_time"
            verdict = Verdict() if is_cut and verdict.right else verdict
            line = statement(verdict.fit.trace if verdict.fit else traces[0])
            return reply_to(verdict, judge, line, note)

    def _listed(self, entries: Sequence[Sequence[float]]) -> list[Trace]:
        check_size("weights", len(entries), sum(map(len, entries)))
        sizes = list(map(len, entries))
        number = next((k for k, size in enumerate(sizes) if size != sizes[0]), 0)
        if sizes[0] and not number and (ways := ways_of([Block("plain", 1, sizes[0])], self.sizes)):
            table = np.array([[Printed.read(repr(float(value))) for value in entry] for entry in entries])
            return [printed_trace(arranged(table, way.places), way) for way in ways]
        wanted = sizes[0] if number else self.problem.weight_count
        raise refusal("weights", "entry_size.listed", entry=number, count=sizes[number], wanted=wanted)

"""The sentences of a verdict, apart from the advice that comes with each slip."""

import numpy as np

from perceptron_playground.check.comparison import Comparison, Printing
from perceptron_playground.check.diagnosis import Detective
from perceptron_playground.check.slips import Cause
from perceptron_playground.check.trace import Layout, Trace
from perceptron_playground.learning.problem import Problem

FINAL_RESULT = (
    "Your code is right if this is its final result: these are the weights at which our run ends. "
    "To compare the way there, print after every update."
)
_LAYOUTS = {
    "bias_last": "the bias last",
    "bias_first": "the bias first",
    "threshold_last": "a threshold last, which is the bias with the opposite sign",
}


def agreement(result: Comparison, entries: int, tolerance: float) -> str:
    if result.matched == entries:
        subject = "Your entry matches" if entries == 1 else f"All {entries:,} entries match"
        return f"{subject} this run, to within {tolerance:g}."
    why = "time ran out" if result.ran_out_of_time else f"this run overflows at step {result.step:,}"
    return f"The first {result.matched:,} of {entries:,} entries match. The rest were not compared, as {why}."


def difference(problem: Problem, trace: Trace, result: Comparison, printing: Printing) -> str:
    entry = result.matched
    theirs = trace.values[entry]
    k = int(np.argmin(np.abs(theirs - result.expected[: len(theirs)]) <= trace.tolerances[entry]))
    name = f"w{k + 1}" if k < problem.width else "the bias"
    place = f"line {trace.lines[entry]:,}" if trace.lines else f"entry {entry:,} (counting from 0)"
    epoch = -(-result.step // problem.epoch_steps)
    when = f"after step {result.step:,}, in epoch {epoch:,},"
    if result.has_ended:
        when = "our run has made its last update, and"
    elif result.step == 0:
        when = "at the start"
    elif printing.after == "epoch":
        when = f"after epoch {epoch:,}"
    ours, yours = f"{result.expected[k]:.6g}", f"{theirs[k]:.6g}"
    if ours == yours:
        ours, yours = repr(float(result.expected[k])), repr(float(theirs[k]))
    return f"The first difference is at {place}: {when} {name} is {ours}, where you have {yours}."


def misreading(
    said: Layout, said_printing: Printing, layout: Layout, printing: Printing
) -> tuple[Cause, str]:
    changes: list[tuple[Cause, str, str]] = []
    if layout != said:
        cause: Cause = "layout" if "bias_first" in (said, layout) else "bias_sign"
        changes.append((cause, _LAYOUTS[layout], f"layout to {layout}"))
    if printing.after != said_printing.after:
        changes.append(("after", f"after every {printing.after}", f"after to {printing.after}"))
    if printing.includes_start != said_printing.includes_start:
        habit = "the starting weights first" if printing.includes_start else "no starting weights"
        changes.append(("includes_start", habit, f"includes_start to {str(printing.includes_start).lower()}"))
    causes, habits, remedies = zip(*changes, strict=True)
    return causes[0], (
        f"Your code is right if it prints {', and '.join(habits)}: read that way, every entry matches. "
        f"Set {' and '.join(remedies)}."
    )


def no_replay(detective: Detective, entry: int, is_complete: bool) -> str:
    if not is_complete:
        return "Time ran out before the usual slips were all replayed. Paste fewer entries."
    text = "No replay of the usual slips explains your trace."
    if detective.nearest and detective.nearest[0] > entry + 2:
        matched, slip = detective.nearest
        if slip.cause != "rounding":
            return (
                f"{text} One gives your first {matched:,} entries, so it may be a part of it. {slip.advice}"
            )
    order = detective.problem.settings.order
    if order in ("shuffled", "random"):
        return (
            f"{text} This run's order is {order}, and your program will draw another. "
            "Compare in cyclic order, or take the generator from the Python export."
        )
    if detective.right.printing.after == "epoch":
        return f"{text} Print after every step to find the place more closely."
    return f"{text} Check that the data, their order and the start are the same, then work this step by hand."

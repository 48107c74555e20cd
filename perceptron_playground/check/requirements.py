"""What a lecturer or a run asks of a program, and a program's own settings under the same names."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from perceptron_playground.check.examples import Examples
from perceptron_playground.check.fit import Fit
from perceptron_playground.check.program import TERMS, Program
from perceptron_playground.check.schemas import Unmet
from perceptron_playground.check.trace import Trace
from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.errors import InvalidInputError
from perceptron_playground.learning.layers import starting_layers
from perceptron_playground.learning.models import MODELS, SQUARED_LOSSES
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.settings import DEFAULTS, START, RunSettings

# What a run requires. Its tie rule, targets, order and start are only the first guess.
OF_A_RUN = (
    *("model", "hidden", "hidden_activation", "loss", "multiclass", "standardize", "bias_update"),
    *("optimizer", "batch_size", "momentum", "l1", "l2", "decay", "reduction", "learning_rate"),
)
REQUIRABLE = (*OF_A_RUN, "tie", "target_values", "unit_per_class", "order", "init", *START)
# These say which rows and features the program had, and how long it should train.
DESCRIBING = ("features", "test_fraction", "seed", "max_epochs")
_DRAWN = ("shuffled", "random")


class Requirements:
    """`names` are the settings that must hold. `run` is the problem that they come from, if any."""

    def __init__(
        self, examples: Examples, settings: RunSettings, names: Collection[str], run: Problem | None
    ) -> None:
        self.examples, self.settings, self.run = examples, settings, run
        given = settings.model_dump(include=set(names))
        self.values = {name: given.get(name) or DEFAULTS[name] for name in REQUIRABLE if name in names}
        self.rates = [settings.learning_rate] if settings.learning_rate else []
        self.terms = tuple(name for name in ("momentum", "l1", "l2") if self.values.get(name))
        size = self.values.get("batch_size")
        self.batch_size: int | None = examples.count if size == "all" else size and min(size, examples.count)
        self.named, self.programs = lru_cache(self._named), lru_cache(self._programs)

    def start(self, trace: Trace) -> Floats | None:
        """Where a program begins if it does not say. A network cannot learn from zeros."""
        try:
            start = np.concatenate(starting_layers(self.settings, trace.shapes), None)
        except InvalidInputError:
            start = np.zeros(len(trace.parts))
        return start if len(trace.shapes) == 1 or start.any() else None

    def _programs(self, trace: Trace, smooth: bool, rare: bool | None = False) -> list[Program]:
        """The right programs to try, those that are required first. With `rare` None, all of them."""
        usual, others = self.examples.programs(trace.shapes, not trace.unprinted, smooth)
        if self.values.get("bias_update") == "fixed" and not trace.unprinted:
            usual = usual + [replace(p, bias_gain=0) for p in usual + others if p.bias_gain == 1]
        if self.values.get("standardize") or rare is None:
            usual, others = usual + others, []
        return others if rare else sorted(usual, key=lambda p: not self.allows(p))

    def allows(self, p: Program) -> bool:
        """Whether its units are the ones required. The two squared errors differ only in the rate."""
        found = _unit_settings(p)
        if {found["loss"], self.values.get("loss")} <= SQUARED_LOSSES.keys():
            del found["loss"]
        return all(self._meets(name, found[name]) for name in found.keys() & self.values.keys())

    def requires(self, p: Program) -> bool:
        return bool(self.values) and self.allows(p)

    def may_slip(self, p: Program) -> bool:
        """Slips are not tried on top of other data or of an unusual rule."""
        is_own = p.labels == "own" or p.labels.startswith("class")
        return is_own and not p.cut_off and (p.bias_gain in (0, 1) or self.requires(p))

    def is_unusual(self, p: Program) -> bool:
        """A right rule that few use, and that some slips print by accident."""
        is_radius = p.bias_gain not in (0, 1) and self.values.get("bias_update") != "radius"
        is_scaled = not p.smooth and p.scaling != "none" and not self.values.get("standardize")
        return bool(p.cut_off) or is_radius or is_scaled or p.loss == "hinge" != self.values.get("loss")

    def updating(self, p: Program) -> Program:
        """The program, with its weights moving as required."""
        own, decay, losses = self.values, self.settings.decay, MODELS[p.model].losses.keys() - {"hinge"}
        gains = {"fixed": 0, "learned": 1, "radius": self.examples.radius_squared}
        return replace(
            p,
            loss=own["loss"] if p.smooth and own.get("loss") in losses else p.loss,
            bias_gain=gains.get(own.get("bias_update", ""), p.bias_gain),
            rate=self.settings.learning_rate or p.rate,
            batch_size=self.batch_size or p.batch_size,
            mean=own["reduction"] == "mean" if "reduction" in own else p.mean,
            decay=(decay.every, decay.factor) if decay and decay.factor < 1 else None,
            **{name: own[name] for name in ("optimizer", "momentum", "l1", "l2") if p.smooth and name in own},
        )

    def _meets(self, name: str, found: Any) -> bool:
        required = self.values[name]
        if name == "hidden_activation" and isinstance(required, list) and len(set(required)) == 1:
            required = required[0]
        return bool((found or None) == (required or None))

    def _named(self, fit: Fit) -> Fit:
        """Of the programs that make the same steps, the one that is required, or else the shortest to say."""

        def length(way: Fit) -> tuple[int, ...]:
            p, names = way.program, [own["setting"] for own in way.unmet]
            is_doubled = p.is_doubled != (not p.smooth and self.examples.classes == (-1, 1))
            is_other = p.optimizer == "adam" and p.factor != fit.program.factor  # Adam's ε tells them apart
            misses = len(names), "loss" in names, "learning_rate" in names
            return *misses, is_other, is_doubled, _digits(p.rate)

        p, ties = fit.program, [tie for tie in fit.ties if tie == self.settings.tie] + [*fit.ties]
        p = replace(p, tie=ties[0]) if ties and not p.hidden else p
        ways = [replace(fit, program=self.rounded(own, fit)) for own in p.equivalents(self.examples.count)]
        best = min((replace(way, unmet=list(self._unmet(way))) for way in ways), key=length)
        odd = min(sum(_digits(getattr(way.program, name)) > 3 for name in TERMS) for way in ways)
        odd *= best.program.rate not in self.rates
        return replace(best, oddness=4 * (odd + self.examples.is_other_data(p)) + 3 * self.is_unusual(p))

    def habit(self, fit: Fit) -> str | None:
        """In what a right program differs from the usual rule, or from the run."""
        p, run = fit.program, self.run
        habits = {"cut_off": bool(p.cut_off), "rounding": not p.smooth and not fit.ties}
        if run:
            habits["tie_rule"] = not p.smooth and run.rule.tie not in fit.ties
            habits["target_values"] = p.smooth and p.targets not in (None, (run.rule.off, run.rule.on))
            habits["start"] = not fit.trace.begins_at(self.start(fit.trace))
            habits["other_order"] = fit.schedule.order != "given"
            habits["doubled_step"] = not p.smooth and p.targets == (-1, 1)
        return next((name for name, holds in habits.items() if holds), None)

    def rounded(self, p: Program, fit: Fit) -> Program:
        """Each fitted value becomes the required one, 0 or the shortest decimal that it may be."""
        found = dict[str, Any]()
        for name in TERMS:
            value = getattr(p, name)
            error = abs(value) * (fit.errors.get(name, 0) / abs(getattr(fit.program, name) or 1) + 1e-6)
            usual = self.rates if name == "rate" else [self.values.get(name.removesuffix("_all"), 0.0), 0.0]
            choices = (*usual, *(float(f"{value:.{digits}e}") for digits in range(17)))
            found[name] = next(choice for choice in choices if abs(choice - value) <= error)
        return replace(p, **found)

    def _unmet(self, fit: Fit) -> Iterator[Unmet]:
        p, plan, own, rows = fit.program, fit.schedule, self.values, self.examples.count
        found = DEFAULTS | settings_of(p, fit.trace, rows) | dict.fromkeys(("init", *START), "other weights")
        found |= {"order": plan.order.replace("given", "cyclic"), "tie": next(iter(fit.ties), None)}
        is_start, is_given = fit.trace.begins_at(self.start(fit.trace)), plan.order == "given"
        decay, epochs = own.get("decay"), sum(plan.gaps) / self.examples.epoch_steps(p.batch_size)
        # What a trace can meet, though its program's setting may be another.
        met = dict.fromkeys(START, is_start) | {
            "init": is_start if own.get("init") == "zeros" else fit.trace.values[0].any(),
            "order": not is_given or p.batch_size == rows if own.get("order") in _DRAWN else is_given,
            "batch_size": p.batch_size == self.batch_size,
            "decay": decay and (decay["factor"] == 1 or epochs <= decay["every"]),
            "reduction": p.batch_size == 1,
            "tie": own.get("tie") in fit.ties,
        }
        for name in (name for name in own if not (met.get(name) or self._meets(name, found[name]))):
            yield {"setting": name, "required": own[name], "found": found[name]}


def _digits(value: float) -> int:
    return len(f"{abs(value):.12e}".partition("e")[0].rstrip("0")) - 1 + (value > 1)


def unmet_cause(unmet: Unmet) -> str:
    name, required, found = unmet["setting"], unmet["required"], unmet["found"]
    causes = {
        "model": (required, found) == ("perceptron", "linear") and "missing_step",
        "loss": "missing_slope" * (found == "cross_entropy") or "extra_slope" * (required == "cross_entropy"),
        "multiclass": required == "argmax" and "one_vs_rest",
        "bias_update": "no_bias_update" if found == "fixed" else "bias_step",
        "batch_size": "online" if found == 1 else "batch",
        "momentum": not found and "missing_momentum",
        **dict.fromkeys(("l1", "l2"), not found and "missing_penalty"),
        **{same: same for same in ("reduction", "learning_rate")},
    }
    return str(causes.get(name) or "requirement")


def _unit_settings(p: Program) -> dict[str, Any]:
    return {
        "model": p.model,
        "hidden_activation": (p.hidden[0] if len(set(p.hidden)) == 1 else list(p.hidden)) or None,
        "loss": p.loss,
        "multiclass": "argmax" if p.argmax else "one_vs_rest",
        "standardize": p.scaling in ("standard", "sample"),
        "bias_update": "fixed" if p.bias_gain == 0 else "learned" if p.bias_gain == 1 else "radius",
    }


def settings_of(p: Program, trace: Trace, rows: int) -> dict[str, Any]:
    """Those that apply to the program, but for its order and its start."""
    found = _unit_settings(p) | {
        "hidden": [units for units, _ in trace.shapes[:-1]] or None,
        "learning_rate": p.rate,
        "batch_size": "all" if p.batch_size == rows else p.batch_size,
        "reduction": "mean" if p.mean or p.batch_size == 1 else "sum",
        "decay": p.decay and {"every": p.decay[0], "factor": p.decay[1]},
        "tie": None if p.smooth else p.tie,
    }
    if p.smooth:
        found |= {name: getattr(p, name) for name in ("optimizer", "momentum", "l1")}
        found |= {"multiclass": None, "l2": p.l2 + p.l2_all}
        found["target_values"] = list(p.targets) if p.targets and p.loss in SQUARED_LOSSES else None
        found["unit_per_class"] = (p.model != "softmax" and trace.shapes[-1][0] == 2) or None
    return {name: value for name, value in found.items() if value is not None}

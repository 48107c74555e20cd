"""A dataset and settings, checked against each other and laid out for the kernel."""

import math
from functools import cached_property

import numpy as np

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.compiled import layout
from perceptron_playground.compiled.layout import Patterns, Rule, Scratch
from perceptron_playground.compiled.shuffle import SPLIT_STREAM, START_STREAM, draw, shuffle
from perceptron_playground.dataset import Dataset
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.features import Scaling, expand, parse_terms
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.limits import Limits

POCKET_EACH_UPDATE_ROWS = 1000


class Problem:
    """All that is fixed for the length of a run. Nothing changes it, so threads can share one."""

    def __init__(self, dataset: Dataset, settings: RunSettings, limits: Limits | None = None) -> None:
        self.dataset = dataset
        self.settings = settings = settings.filled(dataset.task, len(dataset.input_names))
        texts = settings.features or []
        if limits:
            limits.check_shape("features", dataset.rows, len(texts))
        self.terms = parse_terms(texts, len(dataset.input_names))
        self.feature_names = [term.label(dataset.input_names) for term in self.terms]
        self.width = len(self.terms)
        self.units = len(dataset.classes) if len(dataset.classes) > 2 else 1
        self.is_perceptron = settings.model == "perceptron"
        self.train_rows, self.test_rows = _split(dataset.rows, settings)
        x = expand(self.terms, dataset.inputs)
        self.scaling = Scaling.of(x, self.train_rows) if settings.standardize else None
        self.x = self.scaling.apply(x) if self.scaling else x
        self.patterns = Patterns(self.x, dataset.targets, self._fixed_order(), self._reach())
        self.rule = self._rule()
        self.epoch_steps = -(-len(self.train_rows) // self.rule.batch_size)
        self.last_step = settings.max_epochs * self.epoch_steps
        self.first_rate = settings.learning_rate or 0.0
        self.start = self._start()

    @property
    def training_x(self) -> Floats:
        """The training rows as the units see them, in ascending order."""
        return self.x[self.train_rows] if len(self.test_rows) else self.x

    @cached_property
    def radius_squared(self) -> float:
        """r² = max |x|² over the training rows."""
        return float(np.einsum("ik,ik->i", self.x, self.x)[self.train_rows].max())

    @property
    def constant_input(self) -> float:
        """The size of the constant input: r under the radius rule, else 1."""
        return math.sqrt(self.rule.bias_gain) or 1.0

    def features_of(self, inputs: Floats) -> Floats:
        """Raw inputs as the units would see them."""
        features = expand(self.terms, inputs)
        return self.scaling.apply(features) if self.scaling else features

    def scratch(self) -> Scratch:
        """Working room for the kernel. Each thread needs its own."""
        rows = self.patterns.rows
        order = rows if self.rule.order == layout.FIXED_ORDER else np.empty_like(rows)
        per_unit, like_w = np.zeros((2, self.units)), np.zeros((2, self.units, self.width + 1))
        return Scratch(order, np.array([-1], np.int64), per_unit[0], per_unit[1], like_w[0], like_w[1])

    def join(self, weights: list[list[float]], bias: list[float], prefix: str = "") -> Floats:
        """Check a user's weights and biases, and put them in one array with the bias last."""
        if len(weights) != self.units or any(len(row) != self.width for row in weights):
            raise InvalidInputError(
                f"{prefix}weights",
                f"Give {self.units} list(s) of {self.width} number(s): a list a unit, a number a feature.",
            )
        if len(bias) != self.units:
            raise InvalidInputError(f"{prefix}bias", f"Give a list of {self.units} number(s), one a unit.")
        return np.column_stack([np.array(weights, np.float64), np.array(bias, np.float64)])

    def _fixed_order(self) -> Rows:
        if isinstance(self.settings.order, str):
            return self.train_rows
        order = np.array(self.settings.order, np.uint32)
        if not np.array_equal(np.sort(order), np.arange(self.dataset.rows)):
            raise InvalidInputError(
                "order", f"List each row number from 0 to {self.dataset.rows - 1} exactly once."
            )
        return order[~np.isin(order, self.test_rows)]

    def _reach(self) -> Floats:
        x = self.training_x
        reach: Floats = np.maximum(x.max(axis=0), -x.min(axis=0))
        return reach

    def _rule(self) -> Rule:
        settings, rows = self.settings, len(self.train_rows)
        order = settings.order if settings.order in ("shuffled", "random") else "fixed_order"
        pocket = layout.POCKET_EACH_UPDATE if rows <= POCKET_EACH_UPDATE_ROWS else layout.POCKET_EACH_EPOCH
        radius_rule = settings.bias_update == "radius"
        return Rule(
            model=_code(settings.model),
            tie=_code(settings.tie or "half"),
            cross_entropy=settings.loss == "cross_entropy",
            regression=self.dataset.task == "regression",
            bias_gain=self.radius_squared if radius_rule else float(settings.bias_update == "learned"),
            batch_size=rows if settings.batch_size == "all" else min(settings.batch_size, rows),
            mean=settings.reduction == "mean",
            order=_code(order),
            seed=settings.seed,
            stop=_code(settings.stop),
            tolerance=float(settings.tolerance or 0),
            round_epochs=settings.decay.every if settings.decay else 1,
            decay_factor=float(settings.decay.factor if settings.decay else 1),
            pocket=pocket if settings.pocket else layout.NO_POCKET,
        )

    def _start(self) -> Floats:
        settings = self.settings
        w = np.zeros((self.units, self.width + 1))
        if settings.init == "random":  # in hundredths, so that a student can follow the run by hand
            drawn = np.empty(w.size, np.uint32)
            draw(np.arange(101, dtype=np.uint32), settings.seed, START_STREAM, drawn)
            w = (drawn.reshape(w.shape) - 50.0) / 100
            if settings.bias_update == "fixed":
                w[:, -1] = 0
        weights = w[:, :-1].tolist() if settings.initial_weights is None else settings.initial_weights
        bias = w[:, -1].tolist() if settings.initial_bias is None else settings.initial_bias
        return self.join(weights, bias, "initial_")


def _code(choice: object) -> int:
    """The kernel's number for a setting's value, which `layout` keeps under the same name."""
    code: int = getattr(layout, str(choice).upper())
    return code


def _split(rows: int, settings: RunSettings) -> tuple[Rows, Rows]:
    """The training rows and the test rows, both ascending."""
    every = np.arange(rows, dtype=np.uint32)
    if settings.test_fraction == 0:
        return every, every[:0]
    held = max(1, round(rows * settings.test_fraction))
    if held >= rows:
        raise InvalidInputError("test_fraction", "No row is left to train on. Lower it, or add rows.")
    shuffled = np.empty_like(every)
    shuffle(every, settings.seed, SPLIT_STREAM, shuffled)
    return np.sort(shuffled[held:]), np.sort(shuffled[:held])

"""What a network needs on its data and with its layers, beyond its recipe.

The recipes suit tanh units, and a few inputs of about the plane's size. A single unit is never adapted, since
its numbers are those that a student gets by hand. Nor are step layers, which do not learn, or a network whose
starting weights were given. `benchmarks/learning.py` measures how well these rules do.
"""

import math
from collections.abc import Set
from typing import Any

import numpy as np

from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.dataset import Dataset
from perceptron_playground.common.limits import Limits
from perceptron_playground.learning.features import expand, parse_terms
from perceptron_playground.learning.models import MODELS
from perceptron_playground.learning.settings import START, RunSettings

# A feature further from 0, or wider, saturates the hidden units. A narrower one hardly moves them.
LARGEST_MEAN = 1.25
NARROWEST, WIDEST = 0.4, 3
# A layer gets a unit for each class, up to this many.
WIDEST_LAYER = 8
# Gradient descent's largest rate, with one hidden layer and with several. A step moves an activation further
# with more layers or features, and further still if the units have no upper bound.
RATES = {"sigmoid": (0.3, 0.2), "tanh": (0.3, 0.05), "relu": (0.05, 0.02), "linear": (0.05, 0.02)}
MANY_FEATURES, RATE_FOR_MANY = 16, 0.05
# At a higher rate, the jitter of single patterns can shrink a tanh layer's weights to 0.
TANH_RATE_TIMES_UNITS = 1.2
# With fewer rows, a large and a small network keep to gradient descent, whose steps a student can follow.
ADAM_ROWS, MANY_ROWS = 80, 1000
ADAM_BATCH, ADAM_RATE = 20, 0.01
SLOW_EPOCHS = 4000


def adaptations(
    dataset: Dataset, settings: RunSettings, given: Set[str], limits: Limits | None
) -> dict[str, Any]:
    """The settings that should have other values, with those values. None of them is among the `given`."""
    has_start = any(getattr(settings, name) is not None for name in START)
    if not settings.hidden or has_start or (dataset.targets == dataset.targets[0]).all():
        return {}
    features = dataset.inputs
    if settings.features:
        if limits:
            limits.check_shape("features", dataset.rows, len(settings.features))
        features = expand(parse_terms(settings.features, features.shape[1]), features)
    before = after = settings.filled(dataset.task, len(dataset.input_names))
    if not MODELS[str(before.model)].smooth:
        return {}
    changes: dict[str, Any] = {}
    for rule in (_scaling, _layers, _optimizer, _steps):  # each builds on those before it
        needs = rule(dataset, features, after, given)
        changes |= {
            name: value
            for name, value in needs.items()
            if name not in given and value and value != getattr(before, name)
        }
        after = before.model_copy(update=changes)
    return changes | ({"momentum": 0.0} if "optimizer" in changes and before.momentum else {})


def _scaling(dataset: Dataset, features: Floats, settings: RunSettings, _: Set[str]) -> dict[str, Any]:
    is_fit = not dataset.classes and settings.model == "linear"
    return {
        # A ReLU starts with its kink at the origin, which must lie among the patterns.
        "standardize": settings.activations[0] == "relu" or is_out_of_scale(features),
        "standardize_target": is_fit and is_out_of_scale(dataset.targets[:, None]),
    }


def _layers(dataset: Dataset, _features: Floats, settings: RunSettings, _: Set[str]) -> dict[str, Any]:
    hidden = [max(size, min(WIDEST_LAYER, len(dataset.classes))) for size in settings.hidden or ()]
    is_glorot_unsuited = settings.init == "glorot" and {"sigmoid", "relu"} & {*settings.activations}
    return {"hidden": hidden, "init": is_glorot_unsuited and "matched"}


def _optimizer(dataset: Dataset, _: Floats, settings: RunSettings, given: Set[str]) -> dict[str, Any]:
    """A given rate or momentum was meant for gradient descent. A recipe's momentum does for tanh units."""
    keeps_momentum = settings.momentum and ("momentum" in given or {*settings.activations} == {"tanh"})
    is_large = len(settings.activations) > 1 or max(settings.hidden or ()) > WIDEST_LAYER
    is_hard = dataset.rows >= (ADAM_ROWS if is_large else MANY_ROWS)
    stays = "learning_rate" in given or keeps_momentum or settings.l1
    return {"optimizer": "adam"} if is_hard and not stays else {}


def _steps(dataset: Dataset, features: Floats, settings: RunSettings, given: Set[str]) -> dict[str, Any]:
    has_many_features = features.shape[1] > MANY_FEATURES
    # The weights of sigmoid units must grow several times as far as those of tanh units.
    is_slow = {*settings.activations} == {"sigmoid"}
    needs: dict[str, Any] = {"max_epochs": max(settings.max_epochs, SLOW_EPOCHS)} if is_slow else {}
    if settings.optimizer != "adam":
        return needs | {"learning_rate": _descents_rate(settings, has_many_features)}
    is_online = settings.batch_size == 1 and "batch_size" not in given
    batch = ADAM_BATCH if is_online and dataset.rows >= ADAM_ROWS else settings.batch_size
    # A larger batch has a steadier gradient, and so bears a larger rate, up to threefold.
    share = (dataset.rows if batch == "all" else min(batch, dataset.rows)) / ADAM_BATCH
    rate = ADAM_RATE * min(math.sqrt(share), 3) * (3 if is_slow else 1) / (2 if has_many_features else 1)
    return needs | {"standardize": is_slow, "batch_size": batch, "learning_rate": float(f"{rate:.1g}")}


def _descents_rate(settings: RunSettings, has_many_features: bool) -> float:
    rates = [RATES[name][len(settings.activations) > 1] for name in settings.activations]
    if settings.hidden and settings.activations[-1] == "tanh":
        rates.append(max(RATE_FOR_MANY, round(TANH_RATE_TIMES_UNITS / settings.hidden[-1], 2)))
    if has_many_features:
        rates.append(RATE_FOR_MANY)
    return min(settings.learning_rate or 0, *rates)


def is_out_of_scale(columns: Floats) -> bool:
    with np.errstate(all="ignore"):
        mean, deviation = columns.mean(axis=0), columns.std(axis=0)
    varies = (columns != columns[0]).any(axis=0)
    suits = (abs(mean) <= LARGEST_MEAN) & (deviation <= WIDEST) & ((deviation >= NARROWEST) | ~varies)
    return not suits.all()

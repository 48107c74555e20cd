"""Features: the terms, such as x1*x2, that a unit sees in place of the raw inputs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from perceptron_playground.common.arrays import Floats, Rows
from perceptron_playground.common.errors import refusal

_INPUT = r"x([1-9][0-9]*)"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


@dataclass(frozen=True)
class FeatureKind:
    """A kind of term: how it is typed, computed, shown, and written in the exported script."""

    pattern: str
    values: Callable[..., Floats]
    label: str
    code: str


def _power(n: int) -> FeatureKind:
    return FeatureKind(rf"{_INPUT}\^{n}", lambda x: x**n, "{}" + _SUPERSCRIPTS[n], f"{{}} ** {n}")


KINDS = {
    "input": FeatureKind(_INPUT, lambda x: x, "{}", "{}"),
    "square": _power(2),
    "product": FeatureKind(rf"{_INPUT}\*{_INPUT}", np.multiply, "{}·{}", "{} * {}"),
    "sine": FeatureKind(rf"sin\({_INPUT}\)", np.sin, "sin({})", "np.sin({})"),
    "cosine": FeatureKind(rf"cos\({_INPUT}\)", np.cos, "cos({})", "np.cos({})"),
    **{f"power {n}": _power(n) for n in range(3, 10)},
}


@dataclass(frozen=True)
class Term:
    kind: str
    columns: tuple[int, ...]  # from 0

    def values(self, inputs: Floats) -> Floats:
        return KINDS[self.kind].values(*(inputs[:, column] for column in self.columns))

    def label(self, names: Sequence[str]) -> str:
        return KINDS[self.kind].label.format(*(names[column] for column in self.columns))


@lru_cache(maxsize=8192)
def _parse(text: str) -> Term:
    for name, kind in KINDS.items():
        if match := re.fullmatch(kind.pattern, text.replace(" ", "")):
            return Term(name, tuple(int(number) - 1 for number in match.groups()))
    raise refusal("features", "unknown_term", term=text)


def parse_terms(texts: Sequence[str], inputs: int) -> tuple[Term, ...]:
    terms = tuple(_parse(text) for text in texts)
    for text, term in zip(texts, terms, strict=True):
        if max(term.columns) >= inputs:
            raise refusal("features", "missing_input", term=text, inputs=inputs)
    if len(set(terms)) != len(terms):
        raise refusal("features", "repeated_term")
    return terms


def are_raw_inputs(terms: Sequence[Term], inputs: int) -> bool:
    return len(terms) == inputs and all(t.kind == "input" and t.columns[0] == k for k, t in enumerate(terms))


def expand(terms: Sequence[Term], inputs: Floats) -> Floats:
    """One column a term. Without real features this is `inputs` itself, not a copy."""
    if are_raw_inputs(terms, inputs.shape[1]):
        return inputs
    features = np.empty((len(inputs), len(terms)))
    with np.errstate(over="ignore"):
        for k, term in enumerate(terms):
            features[:, k] = term.values(inputs)
    if not np.isfinite(features).all():
        raise refusal("features", "overflow.features")
    return features


@dataclass(frozen=True, eq=False)
class Scaling:
    """Standardising: x ↦ (x − mean) / deviation, with a deviation of 1 for a constant feature."""

    mean: Floats
    deviation: Floats

    @classmethod
    def of(cls, features: Floats, rows: Rows) -> "Scaling":
        sample = features[rows]
        low, high = sample.min(axis=0), sample.max(axis=0)
        # Dividing by a power of two is exact, and keeps the squares of 1e200 and 1e-200 in range.
        unit = np.ldexp(0.5, np.frexp(np.maximum(-low, high))[1])
        sample /= unit
        constant = low == high
        return cls(
            np.where(constant, low, sample.mean(axis=0) * unit),
            np.where(constant, 1.0, sample.std(axis=0) * unit),
        )

    def apply(self, features: Floats) -> Floats:
        with np.errstate(all="ignore"):
            scaled = features - self.mean
            scaled /= self.deviation
        if not np.isfinite(scaled).all():
            raise refusal("standardize", "overflow.standardize")
        return scaled

    def to_data_units(self, w: Floats) -> Floats:
        """Weights (the bias last) that give the same activations on unscaled features."""
        with np.errstate(all="ignore"):
            normal = w[..., :-1] / self.deviation
            return np.concatenate([normal, w[..., -1:] - (normal @ self.mean)[..., None]], axis=-1)

    def output_to_data_units(self, w: Floats) -> Floats:
        """Where a target was scaled: the weights of a linear output that gives the unscaled target."""
        with np.errstate(all="ignore"):
            scaled = w * self.deviation
            scaled[..., -1] += self.mean
        return scaled

    def output_from_data_units(self, w: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.column_stack([w[:, :-1], w[:, -1] - self.mean]) / self.deviation

    def from_data_units(self, w: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.column_stack([w[:, :-1] * self.deviation, w[:, -1] + w[:, :-1] @ self.mean])

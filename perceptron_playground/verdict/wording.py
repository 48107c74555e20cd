"""What a verdict says, as a code, its values and a sentence."""

from typing import Any

from typing_extensions import TypedDict

from perceptron_playground.learning.features import are_raw_inputs
from perceptron_playground.learning.problem import Problem


class Message(TypedDict):
    code: str
    values: dict[str, Any]
    explanation: str


_SENTENCES = {
    "separable": "Separable: a {boundary} can divide the classes{end}",
    "separable_jointly": "Separable: some weights give every pattern's own class the largest activation{end}",
    "separable_fixed_bias": "Separable with this fixed bias, but the rule may step over every solution.",
    "overlap": (
        "Not separable: no {boundary} can divide the classes. A weighted mean of the marked patterns of one "
        "class equals one of the other class, and that point cannot be on both sides. Try {advice}."
    ),
    "overlap_jointly": (
        "Not separable: no weights give all the marked patterns' own classes the largest activation. "
        "Try {advice}."
    ),
    "same_point": (
        "Not separable: two patterns have the same features but different classes. "
        "Remove one, or accept a mistake."
    ),
    "fixed_bias": (
        "Not separable with this fixed bias: no weights fit all the marked patterns. Let the bias learn."
    ),
    "out_of_time": "Undecided: time ran out. Try fewer rows or features.",
    "too_large": "Undecided: the question is too large. Try fewer rows, features or classes.",
    "too_close": "Undecided: the classes come so close that rounding hides the answer.",
    "overflow": "Undecided: the hidden layer's outputs have overflowed. Lower the learning rate.",
}
_SAME_OUTPUTS = "Not separable: two patterns of different classes give the same outputs. Try {advice}."

BOUND_NOTES = {
    "not_separable": "The theorem needs data that are known to be separable.",
    "not_perceptron": "The bound is for the perceptron only.",
    "fixed_bias": "The bound needs a bias that learns, or one fixed at 0.",
    "batch": "The bound needs one pattern a step.",
    "nonzero_start": "The bound needs a start from zero weights.",
    "decay": "The bound needs a constant rate.",
    "zero_radius": "The radius is 0, so the bias cannot move.",
    "radius_overflow": "The radius overflows. Standardise the inputs.",
    "too_large": "The bound is too large to write down.",
}

_REMEDIES = {
    "feature": "a feature",
    "hidden_layer": "a hidden layer",
    "pocket": "the pocket",
    "smooth_unit": "a smooth unit",
    "training": "more training",
    "more_units": "more hidden units",
}


def _either(remedies: list[str]) -> str:
    *others, last = [_REMEDIES[remedy] for remedy in remedies]
    return f"{', '.join(others)} or {last}" if others else last


def _remedies(problem: Problem) -> list[str]:
    if not problem.is_perceptron:
        return ["hidden_layer", "feature"]
    return ["hidden_layer", "feature", *([] if problem.settings.pocket else ["pocket"]), "smooth_unit"]


def remedies_for_overlap(problem: Problem) -> str:
    """What is left to try on data that are not separable."""
    return _either(_remedies(problem))


def _boundary(problem: Problem, width: int, hidden: bool) -> str:
    if not hidden and not are_raw_inputs(problem.terms, len(problem.dataset.input_names)):
        return "boundary"
    return {1: "threshold", 2: "line", 3: "plane"}.get(width, "hyperplane")


def message(problem: Problem, width: int, hidden: bool, code: str, **values: Any) -> Message:
    """`width` counts the features that the question was about, which with `hidden` are a layer's outputs."""
    sentence = _SAME_OUTPUTS if hidden and code == "same_point" else _SENTENCES[code]
    values["boundary"] = _boundary(problem, width, hidden)
    advice = end = ""
    if "{advice}" in sentence:
        values["remedies"] = ["training", "more_units"] if hidden else _remedies(problem)
        advice = _either(values["remedies"])
    if margin := values.get("margin"):
        end = f", with a margin of {'' if values['widest'] else 'at least '}{margin:.3g}"
    end += ", so the perceptron will converge." if values.get("converges") else "."
    sentence = sentence.format(boundary=values["boundary"], advice=advice, end=end)
    if hidden and not sentence.startswith("Undecided"):
        sentence = sentence.replace(":", " in the last hidden layer:", 1)
    return {"code": code, "values": values, "explanation": sentence}

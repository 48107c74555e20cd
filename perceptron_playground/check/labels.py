"""What the words before a number say about it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

# "theta" is the weight vector in some courses and the threshold in others. "plain" has no label.
Role = Literal["weights", "bias", "threshold", "theta", "plain", "counter", "other", "unknown"]
NAMED = ("weights", "bias", "threshold", "theta")

COUNTERS = "epoch|step|update|iteration|iter|it|pass|round|sample|pattern|example|row|i|k|n|mu"
_ROLES: dict[Role, str] = {
    "weights": r"w+[ho]?\d*|w(?:ih|ho|out)|weights?\d*|wts?\d*|coefs?|coefficients|params|parameters",
    "bias": r"b[ho]?\d*|bout|bias\d*|biases|intercepts?",
    "threshold": r"threshold|thresh|ϑ",
    "theta": r"theta\d*|θ",
    "counter": COUNTERS,
    "other": r"x\d*|y|t|a|e|inputs?|targets?|labels?|outputs?|out|pred|prediction|activation|net|loss|cost"
    r"|errors?|err|mse|mistakes?|misclassified|acc|accuracy|rate|lr|eta|gamma|alpha|time|updates|epochs"
    r"|predictions|predicted|preds|expected|actual|shape|size|dim|data|score",
}
_PATTERNS = {role: re.compile(words) for role, words in _ROLES.items()}
# These make "w" something else than the weights after a step.
_NOT_THE_WEIGHTS = re.compile(
    r"old|before|prev|previous|delta|δ[wb]?\d*|d[wb]\d*|change|grad|gradient|norm|best"
)
_JOINTS = re.compile("_|(?<=[a-z]{2})(?=[A-Z])")  # of hidden_bias and hiddenBias
_LAYERS = re.compile("input|output|out")
_FIRST = {"initial", "init", "start", "starting"}
_LAST = {"final", "learned", "learnt", "trained", "result", "converged"}


class Label(NamedTuple):
    role: Role = "plain"
    name: str = ""
    is_start: bool = False
    is_summary: bool = False


def read_label(words: Sequence[str]) -> tuple[Label, Label]:
    """The label of the next value and of the one after it, as in "bias after epoch 3: 0.2"."""
    parts = [part.lower() for word in words for part in _JOINTS.split(word) if part]
    if not parts or parts == ["ans"]:  # MATLAB's name for a value that has none
        return Label(), Label()
    roles = [found for part in parts if (found := _role(part))]
    named = [role for role in roles if role in NAMED]
    role: Role = "unknown"
    # As in "weights of the output" and w_out, where the word names a layer.
    is_other = roles[-1:] == ["other"] and not (
        named and (_LAYERS.fullmatch(parts[-1]) or _role(parts[-1]) is None)
    )
    if is_other or any(_NOT_THE_WEIGHTS.fullmatch(part) for part in parts):
        role = "other"
    elif named:
        role = named[0] if len(set(named)) == 1 else "plain"
    label = Label(role, " ".join(words)[-40:], not _FIRST.isdisjoint(parts), not _LAST.isdisjoint(parts))
    if _role(parts[-1]) == "counter":
        return label._replace(role="counter"), label if named else Label()
    return label, Label()


@lru_cache(maxsize=1024)
def _role(word: str) -> Role | None:
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(word)), None)

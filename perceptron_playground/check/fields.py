"""Split printed text into fields: the numbers in a bracket, or a run of bare numbers, with their label."""

import re
from typing import NamedTuple

from perceptron_playground.check.dialects import plain_lines
from perceptron_playground.check.labels import COUNTERS, Label, read_label
from perceptron_playground.check.precision import Printed
from perceptron_playground.common.errors import refusal

Vector = list[Printed]

_MAX_DEPTH = 8
_LONGEST_NUMBER = 400
# What Python, NumPy, PyTorch, notebooks and MATLAB print around the numbers.
_NOISE = re.compile(
    r"\b(?:dtype|requires_grad|device)=[\w.':]{1,30}|\bshape=\([\d, ]{0,40}\)|\bgrad_fn=<\w{1,60}>"
    r"|\b(?:(?i:size|shape) ?[:=] ?)?torch\.Size\(\[[\d, ]{0,40}\]\)"
    r"|\b(?:(?:np|numpy)\.\w{1,20}|array|matrix|tensor)(?=\()"
    r"|^ {0,8}(?:>>>?|Out ?\[\d{1,9}\]:|\d{1,9}[:)](?!\d)|\d{1,9}\. (?=\[|[^\W\d]))"
    r"|\b(?i:layer|unit|neuron|node) ?#?\d{1,9}\b(?![.\d])"
    r"|\b\d{1,9}×\d{1,9}(?: double| single)?\b"
    r"|\bParameter containing:|\b(?:Ordered)?[dD]ict(?=\()|\b[\w.]{1,40}\.(?=weight\b|bias\b)"
    r"|\b(?i:after|in) \d{1,9} ?(?:epoch|step|update|iteration|pass)e?s?\b"
    r"|\b\d{1,9} (?:epochs|steps|updates|iterations|mistakes|errors)\b(?! {0,3}[=:\d])"
)
_OUT_OF = re.compile(rf"(?i)\b((?:{COUNTERS}) ?:? ?)[\[#]?(\d{{1,9}})(?: ?/ ?| of )\d{{1,9}}\]?")
_INDEX = re.compile(
    r"(?i)\b(w|wts?|weights?|theta|b|bias)"
    r"(?: ?\[(\d{1,5})\](?:\[\d{1,5}\]){0,2}| ?\((\d{1,5})\)|(?:_| #?)(\d{1,5}))(?= {0,3}[=:])"
)
# The 3 of "w 3 [0.1 0.2]" numbers the line.
_NUMBERED = re.compile(
    r"(?i)\b(w|wts?|weights?|theta) ?(?: \d{1,9}|[\[(]\d{1,9}[\])])(?= {0,3}[=:]? {0,3}\[)"
)
_TOKEN = re.compile(
    r"(?P<gap>\.\.\.|…)"
    r"|(?P<number>[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?|(?ai:nan|inf)\b))"
    r"(?P<tail>[.\w]|/[0-9]|%)?"
    r"|(?P<word>[^\W\d]\w*)|(?P<open>[\[({])|(?P<close>[\])}])|(?P<mark>[=:;|])"
)
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])\d{1,20},\d{1,20}(?:[ \t;]{1,20})-?\d{1,20}(?![\d.])")
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "\xa0": " ", **{chr(0x2080 + k): str(k) for k in range(10)}})


class Field(NamedTuple):
    label: Label
    line: int  # where it starts, from 1
    vectors: list[Vector]
    is_bare: bool


def read_fields(text: str) -> list[Field]:
    reader = _Reader()
    for number, line in enumerate(plain_lines(text.translate(_TYPOGRAPHY)), 1):
        reader.read_line(number, line)
    if reader.brackets:
        raise refusal("text", "open_bracket", line=reader.brackets[0][0])
    return [field._replace(vectors=_upright(field.vectors)) for field in reader.fields]


class _Reader:
    """A label that ends its line, as MATLAB's `w =` does, holds for the block of numbers below it."""

    def __init__(self) -> None:
        self.fields: list[Field] = []
        self.line = self.block_end = 0  # the line on which bare numbers would join those above
        self.words: list[str] = []
        self.label = self.next_label = self.block_label = Label()
        self.brackets: list[tuple[int, list[Vector]]] = []  # each open one's line, and what it holds
        self.run: Vector | None = None  # the vector that the next number joins

    def read_line(self, number: int, line: str) -> None:
        self.line = number
        line = _NUMBERED.sub(r"\1", _OUT_OF.sub(r"\1 \2", line.strip()))
        line = _NOISE.sub(" ", _INDEX.sub(r"\1\2\3\4", line)).strip()
        if _DECIMAL_COMMA.search(line):
            raise refusal("text", "decimal_commas", line=number)
        tokens = list(_TOKEN.finditer(line))
        if tokens and not self.brackets:
            above, self.run = self.block_label, None
            self.block_label = self.next_label = Label()
            self.label = above if tokens[0]["open"] else Label()
            if all(token["number"] for token in tokens):
                if number != self.block_end:
                    self.fields.append(Field(above, number, [], is_bare=True))
                self.fields[-1].vectors.append([self._number(token) for token in tokens])
                self.block_end = number + 1
                return
        for token in tokens:
            self._take(token)
        if not self.brackets:
            if line.endswith(("=", ":")):
                self.block_label = read_label(self.words)[0] if self.words else self.next_label
            self.words = []

    def _take(self, token: re.Match[str]) -> None:
        if token["word"]:
            # A word inside brackets, such as a dictionary's key, ends the field before it.
            if vectors := [vector for _, own in self.brackets for vector in own]:
                self.fields.append(Field(self.label, self.line, vectors, is_bare=False))
                self.brackets = [(line, []) for line, _ in self.brackets]
            self.words.append(token["word"])
            self.run = None
        elif token["number"]:
            self._take_number(token)
        elif token["open"]:
            self._settle_label()
            if len(self.brackets) == _MAX_DEPTH:
                raise refusal("text", "deep_brackets", line=self.line)
            self.brackets.append((self.line, []))
            self.run, self.next_label = None, Label()
        elif token["close"]:
            self._close()
        elif token["gap"] and (self.brackets or not self.words):
            raise refusal("text", "numbers_left_out", line=self.line)
        elif token[0] != "|" or not self.fields or self.fields[-1].label.role != "plain":
            self.run = None  # but the bars of a table do not split its row

    def _settle_label(self) -> None:
        if self.words:
            self.label, self.next_label = read_label(self.words)
            self.words = []

    def _take_number(self, token: re.Match[str]) -> None:
        self._settle_label()
        role = self.label.role
        if token["tail"] and role in ("other", "unknown", "counter"):
            return
        number = self._number(token)
        if role == "counter" and number.is_integer:
            self.label = self.next_label
            return
        self.next_label = Label()
        if self.run is None:
            self.run = []
            if self.brackets:
                self.brackets[-1][1].append(self.run)
            else:
                self.fields.append(Field(self.label, self.line, [self.run], is_bare=True))
                self.label = Label()
        self.run.append(number)

    def _number(self, token: re.Match[str]) -> Printed:
        if token["tail"] or len(token["number"]) > _LONGEST_NUMBER:
            raise refusal("text", "not_a_number.line", line=self.line, found=token[0][:30])
        return Printed.read(token["number"])

    def _close(self) -> None:
        if not self.brackets:
            raise refusal("text", "stray_bracket", line=self.line)
        line, vectors = self.brackets.pop()
        self.run, self.words = None, []
        if self.brackets:
            self.brackets[-1][1].extend(_upright(vectors))
        else:
            if vectors:
                self.fields.append(Field(self.label, line, vectors, is_bare=False))
            self.label = Label()


def _upright(vectors: list[Vector]) -> list[Vector]:
    """A column, or np.float64(…) for each number, is one vector."""
    return [[vector[0] for vector in vectors]] if {*map(len, vectors)} == {1} else vectors

"""Rewrite what R and MATLAB print, tables, arrows and lines of predictions into forms that `fields` reads.

Every line keeps its number, so that a message can point to it.
"""

import re

from perceptron_playground.check.labels import NAMED, read_label
from perceptron_playground.common.errors import refusal

# R begins each line of a vector with the position of its first element.
_R_VECTOR = re.compile(r" {0,8}\[([0-9]{1,6})\] +(?=[^ =:\[])")
_R_ROW = re.compile(r" {0,8}\[[0-9]{1,6},\]")
_R_HEADING = re.compile(r" *\[,([0-9]{1,6})\](?: +\[,[0-9]{1,6}\])* *")
_R_MEMBER = re.compile(r"(?:\[\[[0-9]{1,6}\]\])?(?:\$([\w.]{1,40}))? *")
_NUMBERS = r"[-+0-9., ]{1,200}"
_PREDICTION = re.compile(
    rf"(?:[\[(]{_NUMBERS}[\])] ?(?:[-=]{{1,2}}>|→|[:=])|{_NUMBERS}(?:[-=]{{1,2}}>|→)"
    r"|-?[01] (?i:n?and|x?n?or) -?[01] ?(?:[-=]{1,2}>|→|[:=]))"
    r" {0,3}\[{0,2}[-+]?[0-9.]{1,30}\]{0,2}(?: {1,3}\(?(?i:expected|target|true|label|actual).{0,40})?"
)
# MATLAB's common factor, the headings of the first and of further columns, a row, and a blank line.
_MATLAB_LINE = re.compile(
    r"(?P<f>1\.0+e[+-][0-9]{1,3}) {0,3}\*|(?P<h>Columns? 1\b.{0,20})|(?P<c>Columns? \d{1,9}\b.{0,20})"
    r"|(?P<r>[-+0-9.eE \tNaInf]+)|(?P<_>)"
)
_LONGEST_ROW = 2000
_CELL = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|[^\s|,;]+")
_ARROW = re.compile(r"[-=]{1,2}>|→")
_NAME = r"((?:[^\W\d]\w{0,30}[ :=]{1,4}){0,3})"
_ARRAY = r"(\[[^\[\]]*\]|\([^()]*\)|[-+]?\d[\d.]{0,30}(?:e[-+]\d+)?)"
_VALUE = re.compile(_NAME + _ARRAY)
_CHANGE = re.compile(rf"{_NAME}{_ARRAY} {{0,3}}(?:{_ARROW.pattern}) {{0,3}}{_ARRAY}")


def plain_lines(text: str) -> list[str]:
    lines = _without_r_positions(text.splitlines())
    lines = ["" if _PREDICTION.fullmatch(line.strip()) else _without_r_headings(line) for line in lines]
    lines = _whole_rows(lines) if re.search(r"Column|\[,|\*", text) else lines
    return _named_cells(_after_arrows(lines) if _ARROW.search(text) else lines)


def _without_r_positions(lines: list[str]) -> list[str]:
    """A vector gets brackets, over as many lines as it takes. Text, which R quotes, is left bare."""
    plain, position = lines.copy(), 1
    for k, match in enumerate(map(_R_VECTOR.match, lines)):
        if match is None:
            continue
        if int(match[1]) not in (1, position):
            return lines  # Python prints a single weight of 1 as [1] too, but its others are no positions.
        rest, goes_on = lines[k][match.end() :], match[1] != "1"
        position = int(match[1]) + len(rest.split())
        plain[k] = rest.replace('"', " ") if '"' in rest else f"{'[' * (not goes_on)}{rest}]"
        if goes_on:
            plain[k - 1] = plain[k - 1].removesuffix("]")
    return plain


def _without_r_headings(line: str) -> str:
    """A matrix and a list's member, as MATLAB would print them."""
    if heading := _R_HEADING.fullmatch(line):
        return f"Column {heading[1]}"
    if row := _R_ROW.match(line):
        return line[row.end() :]
    if line.startswith(("$", "[[")) and (member := _R_MEMBER.fullmatch(line)):
        return f"{member[1]} =" if member[1] else ""
    return line


def _whole_rows(lines: list[str]) -> list[str]:
    """A common factor goes onto each number of its block, and "Columns 8 through 14" back onto their rows."""
    matches = [_MATLAB_LINE.fullmatch(line.strip()) for line in lines]
    kinds, plain = "".join(str(match.lastgroup) if match else "x" for match in matches), lines.copy()
    for block in re.finditer("(?:f_*)?(?:h_*)?r+(?:_*c_*r+)*|[fc]", kinds):
        first, last = block.span()
        parts = [lines[slice(*part.span())] for part in re.compile("r+").finditer(kinds, first, last)]
        if len({*map(len, parts)}) != 1:
            raise refusal("text", "partial_block", line=first + 1)
        rows, top = [" ".join(row) for row in zip(*parts, strict=True)], kinds.index("r", first)
        if kinds[first] == "f":
            power = lines[first].strip("* \t").partition("e")[2]
            rows = [
                re.sub(r"(\.\d+)", rf"\1e{power}", re.sub(r"(?<![\d.])0(?!\S)", "0.0000", row))
                for row in rows
            ]
        plain[first:last] = [""] * (top - first) + rows + [""] * (last - top - len(rows))
    return plain


def _named_cells(lines: list[str]) -> list[str]:
    """A table under a header that names weights, with each cell behind its column's name."""
    header: list[str] = []
    plain = []
    for line in lines:
        cells = _CELL.findall(line) if len(line) < _LONGEST_ROW else []
        if header and len(cells) - len(header) in (0, 1) and sum(map(_is_value, cells)) > len(cells) / 2:
            # A data frame has one cell more, its index. Of two columns with one name, the later is the newer.
            named = dict(zip(header, cells[-len(header) :], strict=True))
            line = " ".join(f"{name} = {cell}" for name, cell in named.items() if _is_weights(name))
        elif not any(map(_is_value, cells)) and not line.rstrip().endswith(("=", ":")):
            names = _column_names(line) if len(cells) > 1 else []
            header = names if any(_is_weights(name, ("weights", "theta")) for name in names) else header
        plain.append(line)
    return plain


def _column_names(line: str) -> list[str]:
    """A name may have a space in it, as "new w1" does, if something else parts the columns."""
    names = [name.strip(' "') for name in re.split(r"[|,;\t]| {2,}", line) if name.strip()]
    is_parted = len(names) > 1 and not any(sum(_is_weights(w) for w in n.split()) > 1 for n in names)
    return [re.sub(r"[\W_]+(?=\d)|\W+$", "", name) for name in (names if is_parted else line.split())]


def _is_value(cell: str) -> bool:
    return bool(re.match(r"[\[(]?\s*[-+]?\.?\d", cell))


def _is_weights(words: str, roles: tuple[str, ...] = NAMED) -> bool:
    return read_label(re.findall(r"[^\W\d]\w*", words)[-3:])[0].role in roles


def _after_arrows(lines: list[str]) -> list[str]:
    """Of "w before -> after", the weights after. Those before the first arrow are the start."""
    start: dict[str, str] = {}
    first, is_open, plain = None, True, []
    for number, line in enumerate(lines):
        sides = _ARROW.split(line) if len(line) < _LONGEST_ROW else []
        named = [pair for pair in _VALUE.findall(sides[0]) if _is_weights(pair[0])] if sides[1:] else []
        before = {}
        if len(sides) == 2 and named and _is_weights(re.split(r"[-+\d\[(]", sides[1])[0]):
            before, line = dict(named), sides[1]  # w = [0 0] b = 0 -> w = [1 1] b = 1
        elif len(sides) > 1:
            for match in list(_CHANGE.finditer(line))[::-1]:
                if _is_weights(match[1]) or (not match[1].strip() and match[3][0] == match[2][0] == "["):
                    before = {match[1]: match[2], **before}
                    line = line[: match.start(2)] + line[match.start(3) :]
        is_open &= start.keys().isdisjoint(before)
        if before and is_open:
            start, first = start | before, number if first is None else first
        plain.append(line)
    if first is not None and not any(read_label(line.split()[:2])[0].is_start for line in lines[:first]):
        names = {name: " ".join(re.findall(r"[^\W\d]\w*", name)[-1:]) or "w" for name in start}
        plain[first] = (
            " ".join(f"initial {names[name]} = {value};" for name, value in start.items()) + plain[first]
        )
    return plain

"""Rewrite what R prints, and a program's lines of predictions, into forms that `fields` reads.

Every line keeps its number, so that a message can point to it.
"""

import re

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


def plain_lines(text: str) -> list[str]:
    lines = text.splitlines()
    if _has_r_vectors(lines):
        lines = _without_r_positions(lines)
    return ["" if _PREDICTION.fullmatch(line.strip()) else _without_r_headings(line) for line in lines]


def _has_r_vectors(lines: list[str]) -> bool:
    """Python prints a single weight of 1 as [1] too, but its other weights are no positions."""
    position, found = 1, False
    for line in lines:
        if match := _R_VECTOR.match(line):
            if int(match[1]) not in (1, position):
                return False
            position, found = int(match[1]) + len(line[match.end() :].split()), True
    return found


def _without_r_positions(lines: list[str]) -> list[str]:
    """A vector gets brackets, over as many lines as it takes. Text, which R quotes, is left bare."""
    matches = [_R_VECTOR.match(line) for line in lines]
    plain = []
    for line, match, following in zip(lines, matches, [*matches[1:], None], strict=True):
        if match is None:
            plain.append(line)
        elif '"' in line:
            plain.append(line[match.end() :].replace('"', " "))
        else:
            goes_on = following is not None and following[1] != "1"
            plain.append(f"{'[' * (match[1] == '1')}{line[match.end() :]}{']' * (not goes_on)}")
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

"""The students of a class, from a table as Moodle, Canvas, Blackboard or Brightspace exports it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_playground.common.errors import InvalidInputError, refusal
from perceptron_playground.common.limits import Limits
from perceptron_playground.common.text import listed, quoted
from perceptron_playground.data.tables.header import name_key
from perceptron_playground.data.tables.records import read_records
from perceptron_playground.data.tables.separator import Row
from perceptron_playground.data.tables.words import SUMMARY
from perceptron_playground.messages import joined, say

MOST_STUDENTS = 5000
TABLE_LIMITS = Limits(rows=4 * MOST_STUDENTS, body_bytes=50_000_000, text=200, has_settings=False)

# Of several, the first is taken: the number that a student knows comes before the platform's own.
ID_NAMES = (
    *("studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "orgdefinedid", "matrikelnummer"),
    *("matrikelnr", "matrnr", "matricola", "matrícula", "matricule", "numérodidentification", "idnummer"),
    *("númerodeid", "candidatenumber", "registrationnumber", "rollnumber", "rollno", "sid", "学号", "id"),
    *("userid", "username", "sisloginid", "loginid", "login", "netid", "emailaddress", "email"),
    *("emailadresse", "identifier"),
)
_FIRST_NAMES = ("firstname", "givenname", "forename", "vorname", "prénom", "nombre", "nome")
_LAST_NAMES = (
    *("lastname", "surname", "familyname", "nachname", "nom", "nomdefamille", "apellidos", "cognome"),
)
_WHOLE_NAMES = ("fullname", "studentname", "name", "student", "vollständigername", "姓名")
# Canvas takes marks back only beside these.
_KEPT = frozenset({*ID_NAMES, *_FIRST_NAMES, *_LAST_NAMES, *_WHOLE_NAMES, "section"})
# Rows of Canvas's grade book that are no students.
_NOT_STUDENTS = frozenset({"pointspossible", "manualposting", "muted", "studenttest", "teststudent"})
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    cells: dict[str, str]  # The roster's columns that say who this is. The marks file repeats them.

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass(frozen=True)
class Roster:
    id_column: str
    students: list[Student]
    notes: list[str]


def read_roster(data: bytes, id_column: str | None = None) -> Roster:
    wanted = [name_key(id_column)] if id_column else list(ID_NAMES)
    try:
        table = read_records(data, lambda name: name_key(name) in {*_KEPT, *wanted}, TABLE_LIMITS)
    except InvalidInputError as error:
        raise InvalidInputError("roster", error.message) from None
    keys = [name_key(name) for name in table.names]
    candidates = [keys.index(key) for key in wanted if key in keys]
    if not candidates:
        found = listed([quoted(name) for name in table.names if name]) or "no column name that is known"
        key = "no_id_column.named" if id_column else "no_id_column"
        fault = say(key, found=found, **({"name": quoted(id_column)} if id_column else {}))
        # A wrong guess at the encoding can be what hides the column's name.
        raise InvalidInputError("id_column", joined([fault, *table.notes], " "), fault.code, **fault.values)
    rows, notes = [], list(table.notes)
    for row in table.rows:
        if _is_student(row, keys):
            rows.append(row)
        else:
            notes.append(say("not_a_student", line=row.line, text=quoted(next(filter(None, row.cells)))))
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise refusal("roster", "student_count", count=len(rows), limit=MOST_STUDENTS)
    column = next((k for k in candidates if any(row.cells[k] for row in rows)), candidates[0])
    _check(rows, table.names, column)
    kept = [k for k, key in enumerate(keys) if (key in _KEPT and keys.index(key) == k) or k == column]
    students = []
    for row in rows:
        cells = {table.names[k]: row.cells[k] for k in kept}
        for cell in cells.values():
            TABLE_LIMITS.check_text("roster", cell)
        students.append(Student(row.cells[column], name_in(cells), cells))
    return Roster(table.names[column], students, notes)


def numbered_variants(count: int) -> Roster:
    if not 0 < count <= MOST_STUDENTS:
        raise refusal("variants", "variant_count", limit=MOST_STUDENTS)
    return Roster("Variant", [Student(str(n), "", {"Variant": str(n)}) for n in range(1, count + 1)], [])


def is_id_column(name: str) -> bool:
    return name_key(name) in ID_NAMES


def loose_id(text: str) -> str:
    """What is left of an id that was typed again, or went through a spreadsheet."""
    return text.casefold().lstrip("#").removesuffix(".0").lstrip("0")


def _is_student(row: Row, keys: Sequence[str]) -> bool:
    filled = [cell for cell in row.cells if cell]
    if "sisloginid" in keys and name_key(filled[0]) in _NOT_STUDENTS:
        return False
    is_sum = SUMMARY.fullmatch(filled[0]) and all(cell[-1].isdigit() for cell in filled[1:])
    if is_sum and filled[0] not in ("Max", "Min"):
        ids = [cell for key, cell in zip(keys, row.cells, strict=False) if key in ID_NAMES and cell]
        return ids[:1] not in ([], filled[:1])
    # A line of text under the table.
    return not (filled == row.cells[:1] and len(keys) > 1 and keys[0] in ID_NAMES and " " in filled[0])


def _check(rows: Sequence[Row], names: Sequence[str], column: int) -> None:
    name, lines = quoted(names[column]), dict[str, int]()
    if missing := [row.line for row in rows if not row.cells[column]]:
        raise refusal("roster", "missing_id", lines=listed(missing), name=name)
    for row in rows:
        text = row.cells[column]
        if len(row.cells) > len(names):
            raise refusal("roster", "long_row", line=row.line, cells=len(row.cells), names=len(names))
        if _ROUNDED.fullmatch(text):
            raise refusal("roster", "rounded_id", line=row.line, id=quoted(text))
        if (first := lines.setdefault(text.casefold(), row.line)) != row.line:
            raise refusal("roster", "double_id", first=first, line=row.line, id=quoted(text), name=name)


def name_in(cells: dict[str, str]) -> str:
    by_key = {name_key(name): cell for name, cell in cells.items()}
    first, last, whole = (
        next((by_key[key] for key in keys if by_key.get(key)), "")
        for keys in (_FIRST_NAMES, _LAST_NAMES, _WHOLE_NAMES)
    )
    # Beside a first name, "Name" is the last name.
    if first and not last and not whole.startswith(first):
        last = whole
    return f"{first} {last}" if first and last else whole or first or last

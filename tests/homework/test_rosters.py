import io

import openpyxl
import pytest

from perceptron_playground import InvalidInputError
from perceptron_playground.course.homework.roster import read_roster
from tests.support.homework import table

ROWS = [("Student ID", "Last name", "First name"), ("00123", "García, Jr.", "José"), ("1e5", "Müller", "Max")]
STUDENTS = [("00123", "José García, Jr."), ("1e5", "Max Müller")]


def students(data, id_column=None):
    return [(student.id, student.name) for student in read_roster(data, id_column).students]


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        table(ROWS),
        table(ROWS, delimiter=";").decode().encode("cp1252"),
        table(ROWS, delimiter="\t").decode().encode("utf-16"),
        b"sep=|\n" + table(ROWS, delimiter="|"),
        table([("Neural networks, winter term",), (), *ROWS, (), ("Exported on 1 October",)]),
        table([*ROWS, ("Total", "", "2")]),
        table([*ROWS[:2], ROWS[0], ROWS[2]]),
        b"```\n" + table(ROWS) + b"```\n",
        workbook([("Neural networks",), (), *ROWS]),
    ],
    ids=["comma", "semicolon", "tab", "pipe", "title", "total", "two_headers", "fenced", "workbook"],
)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    assert students(data) == STUDENTS


@pytest.mark.parametrize(
    ("text", "student"),
    [
        ("First name,Last name,ID number,Email address\nAda,Byron,,ada@x.org", ("ada@x.org", "Ada Byron")),
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n    Points Possible,,,,,10\n"
            '"Byron, Ada",55,00123,ada,A,9\n"Student, Test",56,,c0ffee,A,',
            ("00123", "Byron, Ada"),
        ),
        ("Last Name,First Name,Username,Student ID\nByron,Ada,ab1,00123", ("00123", "Ada Byron")),
        ("OrgDefinedId,Username,End-of-Line Indicator\n#00123,#ab1,#", ("#00123", "")),
        ("Matrikelnummer;Name;Vorname\n00123;Byron;Ada", ("00123", "Ada Byron")),
        ("ID\n00123", ("00123", "")),
    ],
    ids=["moodle", "canvas", "blackboard", "brightspace", "german", "ids_alone"],
)
def test_the_exports_of_platforms(text, student):
    assert students(text.encode()) == [student]


def test_a_guessed_encoding_is_named_when_no_column_of_ids_is_found():
    with pytest.raises(InvalidInputError, match=r"no column of ids.* save the file as CSV UTF-8"):
        read_roster("Élève,Prénom\n1,Hélène\n".encode("cp1252"))


def test_any_column_can_hold_the_ids():
    assert students(b"Seat,Name\n07,Ada", "seat") == [("07", "Ada")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nID,Name\n1,A\n2,B\n1,C", "Rows 4 and 6 of the roster have the same “ID”, “1”"),
        ("ID,Name\n1,A\n,B", "no “ID” in row 3"),
        ("Name,ID\nA,1\nMax,", "no “ID” in row 3"),
        ("ID,Name\n1.23457E+11,A", "row 2 was rounded by a spreadsheet"),
        ("ID,Name\n1,Byron, Ada", "Row 2 has 3 cells"),
        ('ID,Name\n1,"Ada\n2,Bob\n3,Cy', "line 2"),
        ("Name,Mark\nAda,1", "no column of ids. Found: “Name”, “Mark”"),
        ("ID,Name", "has 0 students"),
        ("ID\n" + "\n".join(map(str, range(5001))), "Give 1 to 5,000"),
    ],
    ids=["double", "missing", "max", "rounded", "long", "quote", "no_ids", "nobody", "too_many"],
)
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(InvalidInputError, match=message):
        read_roster(text.encode())

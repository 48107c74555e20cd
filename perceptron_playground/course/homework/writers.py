"""The files of a homework. Each writer takes one student at a time, and keeps only what it has written."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from perceptron_playground.common.text import quoted
from perceptron_playground.course.exercises.describing import blanks_of
from perceptron_playground.course.exercises.latex_text import has_foreign_letters
from perceptron_playground.course.exercises.markup import Markup
from perceptron_playground.course.homework import latex, pages
from perceptron_playground.course.homework.answers import stamp
from perceptron_playground.course.homework.folder import Files, csv_file
from perceptron_playground.course.homework.moodle import moodle_question, moodle_xml
from perceptron_playground.course.homework.qti import qti_item, qti_zip
from perceptron_playground.course.homework.record import (
    Homework,
    column_name,
)
from perceptron_playground.course.homework.roster import (
    Student,
)
from perceptron_playground.course.homework.variants import (
    Variant,
    headings,
)
from perceptron_playground.messages import say


class Writer(ABC):
    def __init__(self, homework: Homework, files: Files) -> None:
        self._homework, self._files = homework, files

    @abstractmethod
    def add(self, student: Student, stem: str, exercises: Sequence[Variant]) -> None: ...

    @abstractmethod
    def finish(self) -> list[str]:
        """Returns notes for the lecturer."""


class _Printed(Writer):
    """Each student's sheet and solution, and the whole class's in one file to print."""

    def __init__(self, homework: Homework, files: Files) -> None:
        super().__init__(homework, files)
        self._html: defaultdict[str, list[str]] = defaultdict(list)
        self._latex: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, student: Student, stem: str, exercises: Sequence[Variant]) -> None:
        homework, paper = self._homework, Markup()
        title, owner, asks_name = homework.title, homework.owner(student), not homework.has_roster
        headed = list(zip(headings(exercises), exercises, strict=True))
        fields = [
            pages.part(heading, pages.Form(number).question(exercise.question))
            for number, (heading, exercise) in enumerate(headed, 1)
        ]
        sheet = pages.sheet(title, owner, fields, asks_name)
        form = pages.form(sheet, stamp(homework, student), f"answers-{stem}.json")
        self._files[f"hand-out/sheet-{stem}.html"] = pages.document(f"{title}: {owner}", form)
        asked = [pages.part(heading, paper.question(exercise.question)) for heading, exercise in headed]
        self._html["hand-out/all-sheets"].append(pages.sheet(title, owner, asked, asks_name))
        asked = [latex.question(exercise.question, heading) for heading, exercise in headed]
        self._latex["hand-out/all-sheets"].append(latex.sheet(title, owner, asked, asks_name))

        title = f"{title}: solution"
        solved = [pages.part(heading, paper.solution(exercise.solution)) for heading, exercise in headed]
        solution = pages.sheet(title, owner, solved)
        self._files[f"keys/solutions/solution-{stem}.html"] = pages.document(f"{title}: {owner}", solution)
        self._html["keys/all-solutions"].append(solution)
        solved = [latex.solution(exercise.solution, heading) for heading, exercise in headed]
        self._latex["keys/all-solutions"].append(latex.sheet(title, owner, solved))

    def finish(self) -> list[str]:
        for name in list(self._html):
            self._files[f"{name}.html"] = pages.document(self._homework.title, *self._html.pop(name))
            self._files[f"{name}.tex"] = latex.document(self._latex.pop(name)).encode()
        foreign = list(filter(has_foreign_letters, map(str, self._homework.students)))
        return [say("foreign_letters", count=len(foreign), first=quoted(foreign[0]))] if foreign else []


class _Tables(Writer):
    """The key, and the same table empty, to type answers into."""

    def __init__(self, homework: Homework, files: Files) -> None:
        super().__init__(homework, files)
        self._columns: list[dict[str, None]] = [{} for _ in homework.exercises]
        self._rows: list[tuple[dict[str, str], dict[str, str]]] = []

    def add(self, student: Student, stem: str, exercises: Sequence[Variant]) -> None:
        key = {}
        for number, (exercise, columns) in enumerate(zip(exercises, self._columns, strict=True), 1):
            columns |= {column_name(number, blank["name"]): None for blank in blanks_of(exercise.question)}
            for name, entry in exercise.detailed_key["blanks"].items():
                key[column_name(number, name)] = entry["text"].replace("−", "-")
        who = {self._homework.id_column: student.id}
        who.setdefault("Name", student.name)
        self._rows.append((who, key))

    def finish(self) -> list[str]:
        head = [*self._rows[0][0], *(name for columns in self._columns for name in columns)]
        self._files["keys/key.csv"] = csv_file(head, (who | key for who, key in self._rows))
        self._files["keys/answer-table.csv"] = csv_file(head, (who for who, _ in self._rows))
        return []


class _Platforms(Writer):
    """The files for Moodle and Canvas, without the exercises that they cannot mark."""

    def __init__(self, homework: Homework, files: Files) -> None:
        super().__init__(homework, files)
        self._moodle: defaultdict[str, list[Element]] = defaultdict(list)
        self._qti: defaultdict[str, list[Element]] = defaultdict(list)
        self._pictures = Files()
        self._limits: dict[str, str] = {}  # By heading, why a platform cannot mark it all.
        self._variant = 0

    def add(self, student: Student, stem: str, exercises: Sequence[Variant]) -> None:
        self._variant += 1
        for number, (heading, exercise) in enumerate(zip(headings(exercises), exercises, strict=True), 1):
            if (question := moodle_question(f"{heading}, variant {self._variant}", exercise)) is not None:
                self._moodle[heading].append(question)
            ident = f"item_{self._homework.code}_{number}_{self._variant}"
            if (item := qti_item(ident, heading, exercise, self._pictures)) is not None:
                self._qti[heading].append(item)
            if exercise.detailed_key["open_blanks"]:
                self._limits[heading] = exercise.detailed_key["note"]

    def finish(self) -> list[str]:
        title, code = self._homework.title, self._homework.code
        if self._moodle:
            self._files["keys/moodle.xml"] = moodle_xml(title, self._moodle)
        if self._qti:
            self._files["keys/qti.zip"] = qti_zip(title, code, self._qti, self._pictures)
        notes: list[str] = [say("no_carrying")] if self._moodle or self._qti else []
        for heading, why in self._limits.items():
            pools = {"moodle.xml": self._moodle, "qti.zip": self._qti}
            lacking = [name for name, pool in pools.items() if heading not in pool]
            sentence = "left_out" if lacking else "left_out.partly"
            notes.append(say(sentence, heading=quoted(heading), files=lacking, why=why))
        return notes


WRITERS: tuple[type[Writer], ...] = (_Printed, _Tables, _Platforms)

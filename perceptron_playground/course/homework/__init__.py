"""Homework for a class, and its marks. docs/homework.md is the manual.

`write_homework` and `mark_homework` go from bytes to named files, which `write_files` puts into a folder and
`zipped` into one download. Each format is one writer of an exercise's description, and knows no kind.
"""

from perceptron_playground.course.homework.exam import exam_question
from perceptron_playground.course.homework.folder import (
    RECORD,
    Progress,
    Written,
    read_files,
    read_record,
    write_files,
    zipped,
)
from perceptron_playground.course.homework.marking import mark_homework
from perceptron_playground.course.homework.other_work import Judged, mark_work
from perceptron_playground.course.homework.variants import Mapper
from perceptron_playground.course.homework.writing import write_homework

__all__ = [
    "RECORD",
    "Judged",
    "Mapper",
    "Progress",
    "Written",
    "exam_question",
    "mark_homework",
    "mark_work",
    "read_files",
    "read_record",
    "write_files",
    "write_homework",
    "zipped",
]

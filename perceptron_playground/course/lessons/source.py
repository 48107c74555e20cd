"""A lesson's file, read and then built."""

import re
from dataclasses import dataclass
from pathlib import Path

from ruamel.yaml.nodes import Node

from perceptron_playground.common.limits import Limits
from perceptron_playground.course.lessons.errors import LessonError
from perceptron_playground.course.lessons.format import LessonFile
from perceptron_playground.course.lessons.lesson import Lesson, build_lesson
from perceptron_playground.course.lessons.pictures import Pictures
from perceptron_playground.course.lessons.yaml_file import LessonFault, fault_in, read_yaml


def slug_of(path: Path) -> str:
    """A number in front only orders the files, so renumbering them breaks no link."""
    return re.sub(r"\W+", "-", re.sub(r"^\d+[-_. ]+(?=\w)", "", path.stem)).strip("-").lower() or "lesson"


@dataclass(frozen=True, eq=False)
class LessonSource:
    """A file that has the form of a lesson. Whether its runs bear it out shows only when it is built."""

    path: Path
    text: str
    tree: Node
    file: LessonFile

    def build(self, pictures: Pictures, limits: Limits) -> Lesson | LessonFault:
        try:
            return build_lesson(slug_of(self.path), self.file, pictures, limits)
        except LessonError as error:
            return fault_in(self.path.name, error, self.tree, self.text)
        except Exception as error:  # whatever one file holds, the other lessons must still be served
            return LessonFault(self.path.name, None, f"The lesson cannot be built ({error!r}).")


def read_source(path: Path) -> LessonSource | LessonFault:
    try:
        return LessonSource(path, *read_yaml(path.name, path.read_bytes(), LessonFile))
    except OSError as error:
        return LessonFault(path.name, 1, f"The file cannot be read: {error.strerror}.")
    except LessonFault as fault:
        return fault.with_traceback(None)

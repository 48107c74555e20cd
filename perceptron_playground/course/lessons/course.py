"""The lessons on offer: the built-in ones, then a teacher's. An edited file is read again."""

import logging
import os
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from perceptron_playground.common.limits import Limits
from perceptron_playground.course.lessons.errors import LessonError
from perceptron_playground.course.lessons.goals import Goal
from perceptron_playground.course.lessons.lesson import Lesson, Outline, goal_at
from perceptron_playground.course.lessons.pictures import Pictures, version_of
from perceptron_playground.course.lessons.source import LessonSource, read_source, slug_of
from perceptron_playground.course.lessons.yaml_file import LessonFault
from perceptron_playground.loading import LIMITS

BUILT_IN = Path(__file__).with_name("built_in")

logger = logging.getLogger("playground.lessons")


@dataclass
class LessonList:
    lessons: list[Lesson] = field(default_factory=list)
    faults: list[LessonFault] = field(default_factory=list)


class _CachedFile:
    """One version of a file. Its lesson is built when first asked for, and again if a picture changes."""

    def __init__(self, path: Path) -> None:
        self.version = version_of(path)
        self.source = read_source(path)
        self._built: tuple[Pictures, Lesson | LessonFault] | None = None
        self._lock = threading.Lock()

    def lesson(self, limits: Limits) -> Lesson | LessonFault:
        if isinstance(self.source, LessonFault):
            return self.source
        with self._lock:
            if self._built is None or self._built[0].have_changed():
                pictures = Pictures(self.source.path.parent)
                self._built = pictures, self.source.build(pictures, limits)
            return self._built[1]


class Course:
    def __init__(self, folder: Path | None = None, limits: Limits = LIMITS, try_now: bool = True) -> None:
        """With `try_now`, the log shows a fault in a teacher's lesson before any student finds it."""
        self.folder, self.limits = folder, limits
        self._read: dict[Path, _CachedFile] = {}
        self._logged: set[LessonFault] = set()
        self._lock = threading.Lock()  # a class that arrives at once shares one reading
        if try_now:
            self.teachers()

    def built_in(self) -> LessonList:
        return self._list(_files(BUILT_IN), {})

    def outlines(self) -> list[Outline]:
        """Of the built-in lessons."""
        sources = [self._cached(path).source for path in _files(BUILT_IN)]
        return [
            Outline(slug_of(s.path), s.file.title, s.file.summary, s.file.step_ids())
            for s in sources
            if isinstance(s, LessonSource)
        ]

    def teachers(self) -> LessonList:
        if self.folder is None:
            return LessonList()
        try:
            files = _files(self.folder)
        except OSError as error:
            message = f"The folder cannot be read: {error.strerror}. Mend this setting."
            return self._noted(LessonList(faults=[LessonFault("PLAYGROUND_LESSONS_DIR", None, message)]))
        return self._list(files, {slug_of(path): "a built-in lesson" for path in _files(BUILT_IN)})

    def find(self, slug: str) -> tuple[Lesson | LessonFault, str | None] | None:
        """A lesson or its fault, and the slug of the one after it. No other file is read."""
        path, following = self._locate(slug)
        return (self._cached(path).lesson(self.limits), following) if path else None

    def goal(self, slug: str, position: int) -> Goal | None:
        path, _ = self._locate(slug)
        source = self._cached(path).source if path else None
        with suppress(LessonError):
            return goal_at(source.file, position, self.limits) if isinstance(source, LessonSource) else None
        return None

    def _locate(self, slug: str) -> tuple[Path | None, str | None]:
        for folder in (BUILT_IN, self.folder):
            files = _files(folder) if folder and folder.is_dir() else []
            slugs = [*map(slug_of, files), None]
            if slug in slugs:
                position = slugs.index(slug)
                return files[position], slugs[position + 1]
        return None, None

    def _list(self, files: list[Path], taken: dict[str, str]) -> LessonList:
        listed = LessonList()
        for path in files:
            slug = slug_of(path)
            if slug in taken:
                message = f"The address /lessons/{slug} belongs to {taken[slug]}. Rename this file."
                listed.faults.append(LessonFault(path.name, 1, message))
            elif isinstance(found := self._cached(path).lesson(self.limits), LessonFault):
                listed.faults.append(found)
            else:
                listed.lessons.append(found)
            taken.setdefault(slug, path.name)
        return self._noted(listed)

    def _cached(self, path: Path) -> _CachedFile:
        with self._lock:
            if path not in self._read or self._read[path].version != version_of(path):
                self._read[path] = _CachedFile(path)
            return self._read[path]

    def _noted(self, listed: LessonList) -> LessonList:
        for fault in listed.faults:
            if fault not in self._logged:
                self._logged.add(fault)
                logger.warning("Lesson left out: %s", fault)
        return listed


def read_lesson(name: str | os.PathLike[str]) -> Lesson:
    """A built-in lesson by its address, such as "sigmoid", or a YAML file. Raises a `LessonFault`."""
    built_in = {slug_of(path): path for path in _files(BUILT_IN)}
    found = _CachedFile(built_in.get(str(name)) or Path(name).expanduser()).lesson(LIMITS)
    if isinstance(found, LessonFault):
        raise found
    return found


def _files(folder: Path) -> list[Path]:
    """In the order of their names, with 2 before 10. Editors' hidden copies are passed over."""
    files = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".") and path.is_file()
    ]
    return sorted(files, key=lambda path: (len(path.name) - len(path.name.lstrip("0123456789")), path.name))

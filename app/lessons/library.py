"""The lessons that a server offers: its own, then a teacher's. An edited file is read again."""

import logging
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from app.lessons.errors import LessonError
from app.lessons.goals import Goal
from app.lessons.lesson import Lesson, goal_at
from app.lessons.pictures import Pictures, version_of
from app.lessons.source import Fault, Source, read_source, slug_of
from app.paths import ASSETS
from perceptron_playground.limits import Limits

BUILT_IN = ASSETS / "templates" / "lessons"

logger = logging.getLogger("playground.lessons")


@dataclass
class Shelf:
    lessons: list[Lesson] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


class _Reading:
    """One version of a file. Its lesson is built when first asked for, and again if a picture changes."""

    def __init__(self, path: Path) -> None:
        self.version = version_of(path)
        self.source = read_source(path)
        self._built: tuple[Pictures, Lesson | Fault] | None = None
        self._lock = threading.Lock()

    def lesson(self, limits: Limits) -> Lesson | Fault:
        if isinstance(self.source, Fault):
            return self.source
        with self._lock:
            if self._built is None or self._built[0].have_changed():
                pictures = Pictures(self.source.path.parent)
                self._built = pictures, self.source.build(pictures, limits)
            return self._built[1]


class Library:
    def __init__(self, folder: Path | None, limits: Limits, try_now: bool = True) -> None:
        """With `try_now`, the log shows a fault in a teacher's lesson before any student finds it."""
        self.folder, self.limits = folder, limits
        self._read: dict[Path, _Reading] = {}
        self._logged: set[Fault] = set()
        self._lock = threading.Lock()  # a class that arrives at once shares one reading
        if try_now:
            self.teachers()

    def built_in(self) -> Shelf:
        return self._shelf(_files(BUILT_IN), {})

    def course(self) -> list[Lesson]:
        """The built-in lessons with only their steps' ids, for a list. It takes no training."""
        sources = [self._reading(path).source for path in _files(BUILT_IN)]
        return [
            Lesson(slug_of(s.path), s.file.title, s.file.summary, [{"id": id} for id in s.file.step_ids()])
            for s in sources
            if isinstance(s, Source)
        ]

    def teachers(self) -> Shelf:
        if self.folder is None:
            return Shelf()
        try:
            files = _files(self.folder)
        except OSError as error:
            message = f"The folder cannot be read: {error.strerror}. Mend this setting."
            return self._noted(Shelf(faults=[Fault("PLAYGROUND_LESSONS_DIR", None, message)]))
        return self._shelf(files, {slug_of(path): "a built-in lesson" for path in _files(BUILT_IN)})

    def find(self, slug: str) -> tuple[Lesson | Fault, str | None] | None:
        """A lesson or its fault, and the slug of the one after it. No other file is read."""
        path, following = self._locate(slug)
        return (self._reading(path).lesson(self.limits), following) if path else None

    def goal(self, slug: str, position: int) -> Goal | None:
        path, _ = self._locate(slug)
        source = self._reading(path).source if path else None
        with suppress(LessonError):
            return goal_at(source.file, position, self.limits) if isinstance(source, Source) else None
        return None

    def _locate(self, slug: str) -> tuple[Path | None, str | None]:
        for folder in (BUILT_IN, self.folder):
            files = _files(folder) if folder and folder.is_dir() else []
            slugs = [*map(slug_of, files), None]
            if slug in slugs:
                position = slugs.index(slug)
                return files[position], slugs[position + 1]
        return None, None

    def _shelf(self, files: list[Path], taken: dict[str, str]) -> Shelf:
        shelf = Shelf()
        for path in files:
            slug = slug_of(path)
            if slug in taken:
                message = f"The address /lessons/{slug} belongs to {taken[slug]}. Rename this file."
                shelf.faults.append(Fault(path.name, 1, message))
            elif isinstance(found := self._reading(path).lesson(self.limits), Fault):
                shelf.faults.append(found)
            else:
                shelf.lessons.append(found)
            taken.setdefault(slug, path.name)
        return self._noted(shelf)

    def _reading(self, path: Path) -> _Reading:
        with self._lock:
            if path not in self._read or self._read[path].version != version_of(path):
                self._read[path] = _Reading(path)
            return self._read[path]

    def _noted(self, shelf: Shelf) -> Shelf:
        for fault in shelf.faults:
            if fault not in self._logged:
                self._logged.add(fault)
                logger.warning("Lesson left out: %s", fault)
        return shelf


def _files(folder: Path) -> list[Path]:
    """In the order of their names, with 2 before 10. Editors' hidden copies are passed over."""
    files = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".") and path.is_file()
    ]
    return sorted(files, key=lambda path: (len(path.name) - len(path.name.lstrip("0123456789")), path.name))

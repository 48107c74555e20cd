"""The lessons that a server offers: its own, then a teacher's. An edited file is read again."""

import logging
import threading
from dataclasses import dataclass, field
from pathlib import Path

from app.lessons.lesson import Lesson
from app.lessons.source import Fault, read_lesson, slug_of
from app.paths import ASSETS
from perceptron_playground.limits import Limits

BUILT_IN = ASSETS / "templates" / "lessons"

logger = logging.getLogger("playground.lessons")


@dataclass
class Shelf:
    lessons: list[Lesson] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


class Library:
    def __init__(self, folder: Path | None, limits: Limits) -> None:
        self.folder, self.limits = folder, limits
        self._read: dict[Path, tuple[tuple[int, int], Lesson | Fault]] = {}
        self._logged: set[Fault] = set()
        self._lock = threading.Lock()  # a class that arrives at once shares one reading
        self.teachers()  # so that the log shows a fault before any student finds it

    def built_in(self) -> Shelf:
        return self._shelf(_files(BUILT_IN), {})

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
        for folder in (BUILT_IN, self.folder):
            files = _files(folder) if folder and folder.is_dir() else []
            slugs = [*map(slug_of, files), None]
            if slug in slugs:
                position = slugs.index(slug)
                return self._lesson(files[position]), slugs[position + 1]
        return None

    def _shelf(self, files: list[Path], taken: dict[str, str]) -> Shelf:
        shelf = Shelf()
        for path in files:
            slug = slug_of(path)
            if slug in taken:
                message = f"The address /lessons/{slug} belongs to {taken[slug]}. Rename this file."
                shelf.faults.append(Fault(path.name, 1, message))
            elif isinstance(found := self._lesson(path), Fault):
                shelf.faults.append(found)
            else:
                shelf.lessons.append(found)
            taken.setdefault(slug, path.name)
        return self._noted(shelf)

    def _lesson(self, path: Path) -> Lesson | Fault:
        with self._lock:
            stat = path.stat()
            version = (stat.st_mtime_ns, stat.st_size)
            if path not in self._read or self._read[path][0] != version:
                self._read[path] = version, read_lesson(path, self.limits)
            return self._read[path][1]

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

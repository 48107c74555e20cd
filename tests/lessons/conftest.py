import re
from pathlib import Path

import pytest

from app.lessons.source import read_lesson
from perceptron_playground.limits import Limits

MANUAL = Path(__file__).parents[2] / "docs" / "teachers.md"


@pytest.fixture(scope="session")
def manual():
    return MANUAL.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def example(manual):
    """The lesson that the manual prints."""
    return re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]


@pytest.fixture
def read(tmp_path):
    def read_text(content):
        path = tmp_path / "1-or-gate.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_lesson(path, Limits())

    return read_text

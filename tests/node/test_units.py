"""Runs the page's unit tests under Node. Their runs come from a real server, so no rule is written twice."""

import os
import subprocess
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_under_node(file, server_url):
    done = subprocess.run(
        ["node", "--test-reporter=spec", file],
        env={**os.environ, "SERVER_URL": server_url},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr

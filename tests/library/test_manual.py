"""docs/library.md, run as it is printed."""

import doctest
import inspect
import pkgutil
import re

import perceptron_playground
from perceptron_playground import Run, estimators
from tests.support.servers import ROOT

PAGE = ROOT / "docs/library.md"


def test_every_example_prints_what_the_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 30) == (0, True)
    assert doctest.testmod(perceptron_playground) == (0, 2)


def test_the_page_lists_the_public_names_and_every_method():
    text = PAGE.read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `([\w.]+)`.*? \| (.*) \|$", text.partition("## Public names")[2], re.M))
    for module in (perceptron_playground, estimators):
        assert sorted(re.findall(r"`(\w+)`", rows[module.__name__])) == sorted(module.__all__)
    assert all(map(pkgutil.resolve_name, re.findall(r"`([\w.]+)`", rows["app"])))
    methods = [name for name, _ in inspect.getmembers(Run) if name[0] != "_" and name != "of"]
    assert [name for name in methods if not re.search(rf"[`.]{name}\b", text)] == []

"""The page's files as the server joins them. The browser tests run the result."""

import json
import re
import subprocess

import pytest

from app import joining


def forget():
    joining.first_modules.cache_clear()
    joining._obstacle.cache_clear()


@pytest.fixture
def sources(tmp_path, monkeypatch):
    def write(**texts):
        for name, text in texts.items():
            (tmp_path / "js" / f"{name}.js").write_text(text)

    (tmp_path / "js").mkdir()
    monkeypatch.setattr(joining, "FOLDER", tmp_path)
    write(main='import { n } from "./a.js";')
    forget()
    yield write
    forget()


@pytest.mark.parametrize(
    "line", ["export let n = 1;", "export default 1;", "await 1;", 'import "./b.js";', "f(import.meta.url);"]
)
def test_what_would_change_its_meaning_is_refused(sources, line):
    sources(a=line)
    with pytest.raises(ValueError, match=r"first screen cannot be joined, since js/a\.js has"):
        joining.script(joining.JOINED)


def test_a_circle_of_imports_is_refused(sources):
    sources(a='import { m } from "./b.js";', b='import { n } from "./a.js";')
    with pytest.raises(ValueError, match="cycle"):
        joining.script(joining.JOINED)


def test_a_later_module_brings_its_imports_along_and_each_runs_once(sources, tmp_path):
    sources(
        a="export const n = [];",
        shared='import { n } from "./a.js";\nexport const place = n.push("shared");',
        waits='import { place } from "./shared.js";\nawait 0;\nexport const late = place;',
        one='import { place } from "./shared.js";\nexport const first = place;',
        two='import { n } from "./a.js";\nimport { late } from "./waits.js";\nexport const all = [late, n];',
    )
    (served := tmp_path / "served").mkdir()
    for name in ("first-screen", "one", "two", "waits"):
        (served / f"{name}.js").write_text(joining.script(f"js/{name}.js"))
    (served / "package.json").write_text('{"type": "module"}')
    code = 'console.log(JSON.stringify([await import("./one.js"), await import("./two.js")]))'
    ran = subprocess.run(["node", "--input-type=module", "-e", code], cwd=served, stdout=subprocess.PIPE)
    assert json.loads(ran.stdout) == [{"first": 1}, {"all": [1, ["shared"]]}]


def test_no_later_module_loads_a_second_copy_of_a_joined_one():
    """It would have a state of its own."""
    for file in (joining.FOLDER / "js").rglob("*.js"):
        name = file.relative_to(joining.FOLDER).as_posix()
        code = re.sub(r"(?s)/\*\*.*?\*/", "", joining.script(name))
        for path in re.findall(r'(?:from |import\()"(\.[^"]+)"', code):
            target = (file.parent / path).resolve().relative_to(joining.FOLDER).as_posix()
            assert target not in joining.first_modules(), name

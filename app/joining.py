"""The first screen's modules as one file, and any other module or style sheet with those that it imports.

The server does this itself, since installing it must not need Node.js and a bundler. It relies on the way
that Biome formats imports and exports: each starts a line.
"""

import posixpath
import re
from base64 import b64encode
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256

from app.paths import ASSETS

FOLDER = (ASSETS / "static").resolve()
MAIN, JOINED = "js/main.js", "js/first-screen.js"

_IMPORT = re.compile(r'^import (?:\* as (?P<whole>\w+)|(?P<names>\{[^}]*\})) from "(?P<path>\.[^"]+)";', re.M)
_DECLARED = re.compile(r"^export (?=(?:async function|function|const|class) (\w+))", re.M)
_LISTED = re.compile(r"^export \{([\w\s,]*)\};", re.M)
_LATE_IMPORT = re.compile(r"""(?<=\bimport\(["`])(?=\.)""")
_COMMENT = re.compile(r"^ */\*\*.*?\*/", re.M | re.S)
_UNJOINABLE = re.compile(r"^(?:export|import|await) .*|import\.meta", re.M)
_SHEET = re.compile(r'^@import "([^"]+)";', re.M)


def _source(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def imported_by(*entries: str) -> list[str]:
    """These modules and all that they import, directly or not. A circle of imports raises an error."""
    imports: dict[str, list[str]] = {}
    found = list(entries)
    for name in found:
        imports[name] = [_beside(name, match["path"]) for match in _IMPORT.finditer(_source(name))]
        found += [other for other in dict.fromkeys(imports[name]) if other not in found]
    return list(TopologicalSorter(imports).static_order())


def imported_sheets(name: str) -> list[str]:
    return [_beside(name, path) for path in _SHEET.findall(_source(name))]


@cache
def first_modules() -> list[str]:
    return [name for name in imported_by(MAIN) if name != MAIN]


def _body(text: str) -> str:
    return _LISTED.sub("", _DECLARED.sub("", _COMMENT.sub("", text)))


def _exports(name: str) -> str:
    return ", ".join(_DECLARED.findall(_source(name)) + _LISTED.findall(_source(name)))


@cache
def _obstacle(name: str) -> str | None:
    """The line, in this module or one that it imports, that would mean something else within a function."""
    text = _source(name)
    if fault := _UNJOINABLE.search(_body(_IMPORT.sub("", text))):
        return f"{name} has: {fault[0]}"
    return next(filter(None, (_obstacle(_beside(name, one["path"])) for one in _IMPORT.finditer(text))), None)


def _linked(name: str) -> str:
    """A module's text, in which each import of a joined module has become a call."""

    def call(match: re.Match[str]) -> str:
        if _obstacle(other := _beside(name, match["path"])):
            return match[0]
        return f'const {match["whole"] or match["names"].replace(" as ", ": ")} = $module("{other}");'

    return _IMPORT.sub(call, _source(name))


def _as_functions(names: list[str], file: str) -> str:
    """An object's text, for use in `file`."""
    functions = []
    for name in names:
        folder = posixpath.relpath(posixpath.dirname(name), posixpath.dirname(file))
        text = _LATE_IMPORT.sub(f"./{folder}/", _body(_linked(name)))
        # The brackets tell a browser to compile the function while the file is still arriving.
        functions.append(f'"{name}": (function () {{\n{text}\nreturn {{ {_exports(name)} }};\n}}),\n')
    return f"{{\n{''.join(functions)}}}"


def script(name: str) -> str:
    """`name` is a path below static/. A joined module runs once, however many files bring it along."""
    if name == JOINED:
        names = first_modules()
        if obstacle := _obstacle(MAIN):
            raise ValueError(f"The first screen cannot be joined, since {obstacle}")
        return (
            f"export const $modules = {_as_functions(names, name)};\nconst $done = {{}};\n"
            "export const $module = (name) => ($done[name] ??= $modules[name]());\n"
        )
    if not (_IMPORT.search(_source(name)) or _exports(name)):
        return _source(name)
    brought = [one for one in imported_by(name) if not (one in first_modules() or _obstacle(one))]
    own = _linked(name) if _obstacle(name) else f'export const {{ {_exports(name)} }} = $module("{name}");\n'
    joined = posixpath.relpath(JOINED, posixpath.dirname(name))
    return (
        f'import {{ $module, $modules }} from "./{joined}";\n'
        f"Object.assign($modules, {_as_functions(brought, name)});\n{own}"
    )


@cache
def early_script() -> str:
    """What must run before the first paint. It is written into the page, which saves a request."""
    return _source("js/base/early-theme.js") + _source("js/base/first-visit.js")


def policy_hash(inline_script: str) -> str:
    """By this, a content security policy lets that one script run."""
    return f"'sha256-{b64encode(sha256(inline_script.encode()).digest()).decode()}'"


@cache
def style_sheet(name: str) -> str:
    return _SHEET.sub(lambda match: style_sheet(_beside(name, match[1])), _source(name))

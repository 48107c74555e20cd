"""The files that the page loads: our own, and the plotly.js that the plotly package ships."""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from importlib import metadata, resources
from pathlib import Path

from cachetools.func import ttl_cache
from fastapi import APIRouter, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.types import Scope

from app.paths import ASSETS

PLOTLY_PATH = f"/vendor/plotly-{metadata.version('plotly')}.min.js"
RECHECK_SECONDS = 3
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)

# Windows takes these from its registry, which may call a module plain text.
mimetypes.add_type("text/javascript", ".js")

router = APIRouter(include_in_schema=False)


class RevalidatedFiles(StaticFiles):
    """Our files carry no version in their names, so the browser must ask whether they changed.

    A class that opens the page asks for thousands of them within seconds. So they are answered
    from memory, without the three trips to a thread that StaticFiles makes for each.
    """

    def __init__(self, directory: Path) -> None:
        super().__init__(directory=directory)
        # Even a look at the disk hands the interpreter's lock to a busy thread, so it is taken only so often.
        self._load = ttl_cache(maxsize=1024, ttl=RECHECK_SECONDS)(self._read)

    async def get_response(self, path: str, scope: Scope) -> Response:
        asked = Headers(scope=scope)
        compressed = "gzip" in asked.get("accept-encoding", "")
        loaded = self._load(path, compressed) if scope["method"] == "GET" else None
        if loaded is None:
            return await super().get_response(path, scope)
        content, tag = loaded
        headers = {"Cache-Control": "no-cache", "ETag": tag}
        if tag in asked.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return _file_response(content, mimetypes.guess_type(path)[0], compressed, headers)

    def _read(self, path: str, compressed: bool) -> tuple[bytes, str] | None:
        """The content and its ETag, or None for whatever StaticFiles is to refuse."""
        try:
            source = Path(self.lookup_path(path)[0]).read_bytes()
        except (OSError, ValueError):
            return None
        content = gzip.compress(source, mtime=0) if compressed else source
        return content, f'"{hashlib.sha256(content).hexdigest()[:32]}"'


def _file_response(content: bytes, kind: str | None, compressed: bool, headers: dict[str, str]) -> Response:
    encoding = {"Content-Encoding": "gzip"} if compressed else {}
    return Response(content, media_type=kind, headers={**headers, **encoding, "Vary": "Accept-Encoding"})


@cache
def first_modules() -> list[str]:
    """main.js and all that it imports. Named in the page, they load together and not level by level."""
    folder = (ASSETS / "static").resolve()
    found = [folder / "js/main.js"]
    for module in found:
        imported = ((module.parent / name).resolve() for name in _IMPORT.findall(module.read_text("utf-8")))
        found += [path for path in imported if path not in found]
    return [path.relative_to(folder).as_posix() for path in found]


@cache
def plotly_js(compressed: bool) -> bytes:
    source = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(source, 6) if compressed else source


@router.get(PLOTLY_PATH)
async def plotly_script(request: Request) -> Response:
    compressed = "gzip" in request.headers.get("accept-encoding", "")
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return _file_response(plotly_js(compressed), "text/javascript", compressed, headers)

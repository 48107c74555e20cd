"""The files that the page loads: our own, and the plotly.js that the plotly package ships."""

import gzip
import mimetypes
from functools import cache
from importlib import metadata, resources

from fastapi import APIRouter, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

PLOTLY_PATH = f"/vendor/plotly-{metadata.version('plotly')}.min.js"

# Windows takes these from its registry, which may call a module plain text.
mimetypes.add_type("text/javascript", ".js")

router = APIRouter(include_in_schema=False)


class RevalidatedFiles(StaticFiles):
    """Our files carry no version in their names, so the browser must ask whether they changed."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


@cache
def plotly_js(compressed: bool) -> bytes:
    source = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(source, 6) if compressed else source


@router.get(PLOTLY_PATH)
def plotly_script(request: Request) -> Response:
    compressed = "gzip" in request.headers.get("accept-encoding", "")
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if compressed:
        headers["Content-Encoding"] = "gzip"
    return Response(plotly_js(compressed), media_type="text/javascript", headers=headers)

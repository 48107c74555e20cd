"""The playground's HTML pages."""

import gzip
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.templating import Jinja2Templates

from app import joining
from app.api.engine import Engine
from app.boot import opening_runs, page_data, thumbnails
from app.paths import ASSETS
from app.static_files import plotly_path, static_path

# A page names the files' version, so a browser must not keep it without asking.
_HEADERS = {"Cache-Control": "no-cache"}

router = APIRouter(include_in_schema=False)
templates = Jinja2Templates(ASSETS / "templates")
templates.env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
templates.env.globals.update(joining=joining, logo=(joining.FOLDER / "logo.svg").read_text("utf-8"))


@dataclass(frozen=True)
class Surroundings:
    """Where a page finds its files and the other pages. `site` is the form of a static site."""

    root: str
    plotly: str
    page: Callable[[str], str]
    engine: Engine
    site: Literal["folder", "file"] | None = None


def _surroundings(request: Request) -> Surroundings:
    state, root = request.app.state, request.scope.get("root_path", "")
    return getattr(state, "surroundings", None) or Surroundings(
        root, root + plotly_path(), lambda path: root + quote(path), state.services.engine
    )


def render(request: Request, template: str, status_code: int = 200, **context: Any) -> Response:
    around = _surroundings(request)
    shared = {
        **vars(around),
        "static": around.root + static_path(),
        "compiling": around.engine.is_compiling,
    }
    return templates.TemplateResponse(request, template, shared | context, status_code, _HEADERS)


def render_playground(request: Request, template: str = "playground.html", **boot: Any) -> Response:
    """`boot` reaches the page's script as JSON, beside the catalogue."""
    around = _surroundings(request)
    is_home = not boot and not request.query_params
    # A link and a lesson bring data of their own, and a static site has recordings.
    has_run = not boot and not around.site and around.engine.is_ready
    boot = page_data() | {"opening_runs": opening_runs() if has_run else []} | boot
    if around.site:
        boot["site"] = around.site
    return render(request, template, boot=boot, thumbnails=thumbnails(), is_home=is_home)


def same_for_all(request: Request, write: Callable[[], Response]) -> Response:
    """A whole class gets this page, so it is put together and compressed once."""
    takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
    if request.query_params or not (takes_gzip and _surroundings(request).engine.is_ready):
        return write()
    state, name = request.app.state, request.scope["route"].name
    if not hasattr(state, name):
        setattr(state, name, gzip.compress(write().body))
    return HTMLResponse(getattr(state, name), headers=_HEADERS | {"Content-Encoding": "gzip"})


@router.get("/")
def home_page(request: Request) -> Response:
    return same_for_all(request, lambda: render_playground(request))


@router.get("/s/{share_id}")
def shared_page(request: Request, share_id: str) -> Response:
    return render_playground(request, share=share_id)

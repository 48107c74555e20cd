"""The playground's HTML pages."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.templating import Jinja2Templates

from app.boot import catalogue, opening_runs, thumbnails
from app.paths import ASSETS
from app.static_files import first_modules, import_map, plotly_path, static_path

router = APIRouter(include_in_schema=False)
templates = Jinja2Templates(ASSETS / "templates")
templates.env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render(request: Request, template: str, status_code: int = 200, **context: Any) -> Response:
    root = request.scope.get("root_path", "")
    shared = {
        "root": root,
        "static": root + static_path(),
        "plotly": root + plotly_path(),
        "plotly_path": plotly_path(),
        "import_map": import_map(root),
        "compiling": request.app.state.services.engine.is_compiling,
    }
    # The page names the files' version, so a browser must not keep it without asking.
    headers = {"Cache-Control": "no-cache"}
    return templates.TemplateResponse(request, template, shared | context, status_code, headers)


def render_playground(request: Request, template: str = "playground.html", **boot: Any) -> Response:
    """`boot` reaches the page's script as JSON, beside the catalogue."""
    # A link and a lesson bring data of their own.
    has_run = not boot and request.app.state.services.engine.is_ready
    boot = catalogue() | {"opening_runs": opening_runs() if has_run else []} | boot
    return render(request, template, boot=boot, thumbnails=thumbnails(), modules=first_modules())


@router.get("/")
def home_page(request: Request) -> Response:
    return render_playground(request)


@router.get("/s/{share_id}")
def shared_page(request: Request, share_id: str) -> Response:
    return render_playground(request, share=share_id)

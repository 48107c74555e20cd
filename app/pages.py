"""The playground's HTML pages."""

from functools import cache
from typing import Any

import numpy as np
from fastapi import APIRouter, Request, Response
from fastapi.templating import Jinja2Templates

from app.api.routes.datasets import preset_entries
from app.api.schemas import dataset_content
from app.glossary import glossary
from app.paths import ASSETS
from app.static_files import first_modules, import_map, plotly_path, static_path
from perceptron_playground.conventions import CONVENTIONS
from perceptron_playground.data.presets import generate
from perceptron_playground.learning.recipes import RECIPES
from perceptron_playground.limits import Limits

OPENING_PRESET = "blobs"
THUMBNAIL_PRESETS = ("blobs", "overlapping", "narrow", "xor", "circles", "moons", "three_blobs", "line")

router = APIRouter(include_in_schema=False)
templates = Jinja2Templates(ASSETS / "templates")


@cache
def _catalogue() -> dict[str, Any]:
    """Sent inside the page, so that it can draw its first points before any request returns."""
    opening = dataset_content(generate(OPENING_PRESET, limits=Limits()), None)
    conventions = [vars(convention) for convention in CONVENTIONS.values()]
    return {
        "presets": preset_entries(),
        "recipes": RECIPES,
        "conventions": conventions,
        "glossary": glossary(),
        "opening": opening,
    }


@cache
def _thumbnails() -> list[dict[str, Any]]:
    """Small pictures of some presets: dots of (x, y, class) in a square of 100, with y downward."""
    thumbnails = []
    for preset in THUMBNAIL_PRESETS:
        data = generate(preset, limits=Limits())
        points = np.column_stack([data.inputs, data.targets])[:36, :2] * [1, -1]
        room = 60 if data.rows < 10 else 96
        places = 50 + room * (points - (points.max(0) + points.min(0)) / 2) / np.ptp(points, axis=0).max()
        classes = data.targets[:36] if data.classes else np.ones(len(points))
        dots = np.column_stack([places, classes]).round().astype(int).tolist()
        thumbnails.append({"id": preset, "name": data.name, "dots": dots})
    return thumbnails


def render(request: Request, template: str, status_code: int = 200, **context: Any) -> Response:
    root = request.scope.get("root_path", "")
    shared = {
        "root": root,
        "static": root + static_path(),
        "plotly": root + plotly_path(),
        "plotly_path": plotly_path(),
        "import_map": import_map(root),
    }
    return templates.TemplateResponse(request, template, shared | context, status_code)


def render_playground(request: Request, template: str = "playground.html", **boot: Any) -> Response:
    """`boot` reaches the page's script as JSON, beside the catalogue."""
    return render(
        request, template, boot=_catalogue() | boot, thumbnails=_thumbnails(), modules=first_modules()
    )


@router.get("/")
def home_page(request: Request) -> Response:
    return render_playground(request)


@router.get("/s/{share_id}")
def shared_page(request: Request, share_id: str) -> Response:
    return render_playground(request, share=share_id)

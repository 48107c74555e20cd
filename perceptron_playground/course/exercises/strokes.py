"""An exercise's figure, laid out once as strokes, dots and labels, and printed as SVG or TikZ.

Lengths are millimetres, with y upward. Classes differ by filling, so that a photocopy keeps them apart.
"""

import json
import math
from functools import lru_cache
from html import escape
from itertools import pairwise, product
from typing import Literal, NamedTuple

from perceptron_playground.course.exercises.description import Figure, Math, NetworkFigure, PlaneFigure
from perceptron_playground.course.exercises.latex_text import latex_words

Place = tuple[float, float]
Pen = Literal["grid", "thin", "thick", "dashed"]

_PLANE_SIZE = 56
_UNIT_RADIUS = 4.2
# As an SVG colour and width, and as TikZ options.
_PENS: dict[Pen, tuple[str, str]] = {
    "grid": ('stroke="#ccc" stroke-width=".15"', "black!20"),
    "thin": ('stroke="#000" stroke-width=".2"', "thin"),
    "thick": ('stroke="#000" stroke-width=".45"', "very thick"),
    "dashed": ('stroke="#000" stroke-width=".3" stroke-dasharray="1.5 1"', "thick,dashed"),
}


class Stroke(NamedTuple):
    start: Place
    end: Place
    pen: Pen


class Dot(NamedTuple):
    at: Place
    radius: float
    fill: Literal["black", "white", "gray"]


class Label(NamedTuple):
    at: Place
    text: str | Math
    anchor: Literal["start", "middle", "end"] = "middle"


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: list[Stroke | Dot | Label]


def as_svg(figure: Figure) -> str:
    return _svg(json.dumps(figure))


@lru_cache(maxsize=64)
def _svg(description: str) -> str:
    """Kept, since a sheet's figure goes into several files."""
    figure: Figure = json.loads(description)
    width, height, shapes = _drawing(figure)
    parts = []
    for shape in shapes:
        x, y = round(shape[0][0], 1), round(height - shape[0][1], 1)
        if isinstance(shape, Stroke):
            end = f"{shape.end[0]:.1f} {height - shape.end[1]:.1f}"
            parts.append(f'<path d="M{x} {y} {end}" {_PENS[shape.pen][0]}/>')
        elif isinstance(shape, Dot):
            parts.append(
                f'<circle cx="{x}" cy="{y}" r="{shape.radius}" fill="{shape.fill}" {_PENS["thin"][0]}/>'
            )
        else:
            text = escape(shape.text if isinstance(shape.text, str) else shape.text["text"])
            parts.append(f'<text x="{x}" y="{y + 1:.1f}" text-anchor="{shape.anchor}">{text}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}mm" height="{height:.0f}mm" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-size="3" font-family="serif" role="img" '
        f'aria-label="{escape(figure["description"])}">{"".join(parts)}</svg>'
    )


def as_tikz(figure: Figure) -> str:
    lines = [r"\begin{tikzpicture}[x=1mm,y=1mm,font=\footnotesize,inner sep=0]"]
    for shape in _drawing(figure).shapes:
        at = "({:.1f},{:.1f})".format(*shape[0])
        if isinstance(shape, Stroke):
            lines.append(rf"\draw[{_PENS[shape.pen][1]}] {at} -- ({shape.end[0]:.1f},{shape.end[1]:.1f});")
        elif isinstance(shape, Dot):
            lines.append(rf"\draw[fill={shape.fill}] {at} circle ({shape.radius});")
        else:
            text = latex_words(shape.text) if isinstance(shape.text, str) else f"${shape.text['latex']}$"
            side = {"start": "right", "middle": "", "end": "left"}[shape.anchor]
            lines.append(rf"\node[{side}] at {at} {{{text}}};")
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _drawing(figure: Figure) -> Drawing:
    return _plane(figure) if figure["type"] == "plane" else _network(figure)


def _plane(figure: PlaneFigure) -> Drawing:
    (left, right), (bottom, top) = figure["across"], figure["up"]
    span = max(right - left, top - bottom)
    scale, margin = _PLANE_SIZE / span, 10

    def place(x: float, y: float) -> Place:
        return margin + (x - left) * scale, margin + (y - bottom) * scale

    power = 10 ** math.floor(math.log10(span / 10))
    step = next(power * k for k in (1, 2, 5, 10) if span / (power * k) <= 10)
    east, north = place(right, top)
    shapes: list[Stroke | Dot | Label] = []
    for x in _ticks(left, right, step):
        shapes.append(Stroke(place(x, bottom), place(x, top), "grid" if x else "thin"))
        shapes.append(Label((place(x, bottom)[0], margin - 2.5), f"{x:g}".replace("-", "−")))
    for y in _ticks(bottom, top, step):
        shapes.append(Stroke(place(left, y), place(right, y), "grid" if y else "thin"))
        shapes.append(Label((margin - 1.2, place(left, y)[1]), f"{y:g}".replace("-", "−"), "end"))
    shapes.append(Label(((margin + east) / 2, margin - 7), figure["axes"][0]))
    shapes.append(Label((margin, north + 3.5), figure["axes"][1]))
    keys: list[tuple[Pen | bool, str]] = []
    if any(point["positive"] is not None for point in figure["points"]):
        keys += zip((False, True), figure["classes"], strict=False)
    for segment in figure["segments"]:
        pen: Pen = "dashed" if segment["dashed"] else "thick"
        start, end = (place(*point) for point in segment["ends"])
        shapes.append(Stroke(start, end, pen))
        if segment["label"]:
            keys.append((pen, segment["label"]))
    taken = [place(*point["at"]) for point in figure["points"]]
    for point in figure["points"]:
        x, y = place(*point["at"])
        shapes.append(_point((x, y), point["positive"]))
        if point["label"]:
            corners = [(x + across, y + up) for across in (2.1, -2.1) for up in (2, -2)]
            free = (at for at in corners if all(math.dist(at, other) > 2.7 for other in taken))
            taken.append(next(free, corners[0]))
            shapes.append(Label(taken[-1], point["label"]))
    for row, (sign, text) in enumerate(dict.fromkeys(keys)):
        y = north - 2 - 5 * row
        if isinstance(sign, str):
            shapes.append(Stroke((east + 4, y), (east + 9, y), sign))
        else:
            shapes.append(_point((east + 6.5, y), sign))
        shapes.append(Label((east + 10.5, y), text, "start"))
    legend = max((12 + 1.8 * len(text) for _, text in keys), default=6)
    return Drawing(math.ceil(east + legend), math.ceil(north + 6), shapes)


def _point(at: Place, positive: bool | None) -> Dot:
    return Dot(at, 1.1, "gray" if positive is None else "black" if positive else "white")


def _ticks(low: float, high: float, step: float) -> list[float]:
    return [k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _network(figure: NetworkFigure) -> Drawing:
    layers = figure["layers"]
    height, gap = 12 * max(map(len, layers)), min(28, 140 // len(layers))
    places = [
        [(6.0 + gap * k, height / 2 + 12 * ((len(layer) - 1) / 2 - n)) for n in range(len(layer))]
        for k, layer in enumerate(layers)
    ]
    shapes: list[Stroke | Dot | Label] = [
        Stroke(start, end, "thin") for pair in pairwise(places) for start, end in product(*pair)
    ]
    for layer, column in zip(layers, places, strict=True):
        for name, at in zip(layer, column, strict=True):
            shapes += [Dot(at, _UNIT_RADIUS, "white"), Label(at, name)]
    return Drawing(12 + gap * (len(layers) - 1), height, shapes)

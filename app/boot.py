"""What a page brings along, so that it can draw its first points and play before any request returns."""

from functools import cache
from typing import Any, get_args

import numpy as np
from pydantic_core import from_json

from app.api.routes.datasets import preset_entries
from app.api.routes.openings import opened
from app.api.schemas import dataset_content
from app.api.transport import encode
from app.glossary import glossary
from app.lessons.format import Tab
from perceptron_playground.conventions import CONVENTIONS
from perceptron_playground.data.presets import generate
from perceptron_playground.export.steps import MAX_CELLS, MAX_STEPS
from perceptron_playground.learning.models import model_entries
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.recipes import RECIPES
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.limits import Limits
from perceptron_playground.reports.history import history
from perceptron_playground.reports.records import LISTED_ROWS

OPENING_PRESET = "blobs"
OPENING_STEPS = 200
THUMBNAIL_PRESETS = ("blobs", "overlapping", "narrow", "xor", "circles", "moons", "three_blobs", "line")


@cache
def catalogue() -> dict[str, Any]:
    return {
        "presets": preset_entries(),
        "recipes": RECIPES,
        "models": model_entries(list(RunSettings.model_fields)),
        "conventions": [vars(convention) for convention in CONVENTIONS.values()],
        "tabs": get_args(Tab),
        "steps_file": {"steps": MAX_STEPS, "cells": MAX_CELLS, "batch_rows": LISTED_ROWS},
        "glossary": glossary(),
        "opening": dataset_content(generate(OPENING_PRESET, limits=Limits()), None),
    }


@cache
def opening_runs() -> list[dict[str, Any]]:
    """The first recipe on the opening data, from start to end. It needs the engine."""
    return [recorded_run(OPENING_PRESET, RECIPES[0]["settings"], OPENING_STEPS)]


def recorded_run(preset: str, settings: dict[str, Any], steps: int) -> dict[str, Any]:
    """What POST /runs/open answers, with the request's settings and the curves of the steps listed."""
    problem = Problem(generate(preset, limits=Limits()), RunSettings(**settings))
    trainer = Trainer(problem)
    trainer.seek(steps)
    extras = {"request": {"settings": settings}, "history": history(trainer, "step", steps)}
    recorded: dict[str, Any] = from_json(encode({**opened(problem, range(1, steps + 1)), **extras}))
    return recorded


@cache
def thumbnails() -> list[dict[str, Any]]:
    """Small pictures of some presets: dots of (x, y, class) in a square of 100, with y downward."""
    pictures = []
    for preset in THUMBNAIL_PRESETS:
        data = generate(preset, limits=Limits())
        points = np.column_stack([data.inputs, data.targets])[:36, :2] * [1, -1]
        room = 60 if data.rows < 10 else 96
        places = 50 + room * (points - (points.max(0) + points.min(0)) / 2) / np.ptp(points, axis=0).max()
        classes = data.targets[:36] if data.classes else np.ones(len(points))
        dots = np.column_stack([places, classes]).round().astype(int).tolist()
        pictures.append({"id": preset, "name": data.name, "dots": dots})
    return pictures

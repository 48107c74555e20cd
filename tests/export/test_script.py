"""The exported script, run for real, against the engine."""

import ast
import contextlib
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_playground.data.presets import generate
from perceptron_playground.dataset import make_dataset
from perceptron_playground.export.names import download_name
from perceptron_playground.export.points import points_csv
from perceptron_playground.export.script import python_script
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.recipes import RECIPES
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.trainer import ENDLESS, Trainer
from perceptron_playground.limits import Limits
from perceptron_playground.reports.report import report_state

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND = make_dataset(SQUARE, [0, 0, 0, 1], name="AND")


def trained(dataset, step=ENDLESS, **options):
    trainer = Trainer(Problem(dataset, RunSettings(**options)))
    trainer.advance(step)
    return trainer.state


def cloud(rows, classes=2, scale=1.0, **naming):
    random = np.random.default_rng(1)
    labels = np.arange(rows) % classes
    return make_dataset((random.normal(size=(rows, 2)) + labels[:, None]) * scale, labels.tolist(), **naming)


def assert_same(printed, state):
    ours = report_state(state)
    pairs = [(printed, ours)] + ([(printed["best"], ours["best"])] if ours["best"] else [])
    for theirs, expected in pairs:
        for key in ("weights", "bias"):
            assert np.shape(theirs[key]) == np.shape(expected[key])
            size = np.abs(state.w).max() + state.problem.first_rate * state.problem.patterns.reach.max()
            np.testing.assert_allclose(theirs[key], expected[key], rtol=1e-7, atol=1e-9 * size)


def assert_reproduces(state):
    script = python_script(state)
    with contextlib.redirect_stdout(io.StringIO()) as out, np.errstate():
        exec(script, {})
    assert_same(json.loads(out.getvalue().splitlines()[-1]), state)
    return script


@pytest.mark.parametrize("step", [0, 7, 43, ENDLESS])
@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe["id"])
def test_every_recipe(recipe, step):
    assert_reproduces(trained(generate(recipe["preset"], limits=Limits()), step, **recipe["settings"]))


@st.composite
def runs(draw):
    def pick(*choices):
        return draw(st.sampled_from(choices))

    rows, model = draw(st.integers(3, 9)), pick("perceptron", "perceptron", "sigmoid", "tanh", "linear")
    tenths = st.lists(st.integers(-12, 12), min_size=2, max_size=2)
    inputs = np.array(draw(st.lists(tenths, min_size=rows, max_size=rows))) / pick(10, 10, 8)
    classes = pick(2, 2, 3)
    labels = draw(st.lists(st.integers(0, classes - 1), min_size=rows, max_size=rows))
    options = {
        "model": model,
        "learning_rate": pick(0.1, 0.25, 0.03),
        "order": pick("cyclic", "shuffled", "random", list(range(rows))[::-1]),
        "batch_size": pick(1, 1, 2, "all"),
        "reduction": pick("mean", "sum"),
        "init": pick("zeros", "random"),
        "decay": pick(None, {"every": 1, "factor": 0.9}, {"every": 3, "factor": 0.5}),
        "features": pick(None, ["x2"], ["x1", "x1^2", "x1*x2", "sin(x2)"]),
        "standardize": pick(False, False, True),
        "test_fraction": pick(0, 0.3),
        "seed": pick(0, 2**32 - 1),
        "max_epochs": 12,
        "bias_update": pick("learned", "fixed", *["radius"] * (model == "perceptron")),
    }
    if model == "perceptron":
        options["tie"] = pick("half", "mistake", "positive", "negative")
        options |= {"stop": pick("no_update", "all_correct"), "pocket": pick(False, True)}
        inputs = inputs * pick(1, 1, 1e-6, 1e6) if options["features"] is None else inputs
    else:
        options["stop"] = pick("weight_change", "gradient", "loss", "never")
        options["tolerance"] = pick(0.0213, 0.113, 0.413)
        options["loss"] = pick("squared", "cross_entropy") if model == "sigmoid" else None
    is_regression = model == "linear" and pick(False, True)
    kind = {"task": "regression"} if is_regression else {"classes": list(range(classes))}
    return trained(make_dataset(inputs, labels, **kind), pick(ENDLESS, 5, 17), **options)


@settings(max_examples=300)
@given(runs())
def test_any_settings(state):
    assert_reproduces(state)


def test_a_plain_perceptron_fits_on_a_slide_and_holds_no_answer():
    script = assert_reproduces(trained(AND, learning_rate=1))
    assert len(script.splitlines()) <= 30
    assert "def " not in script
    assert "w = np.zeros(2)" in script


def test_the_tie_test_is_there_when_it_matters():
    state = trained(AND, tie="positive")
    script = assert_reproduces(state)
    without = script.replace("np.round(x @ w + b, 9)", "x @ w + b")
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(without, {})
    assert not np.allclose(json.loads(out.getvalue())["bias"], state.w[:, -1])
    assert "def " not in assert_reproduces(trained(cloud(20), max_epochs=20))


def test_the_pocket_of_several_units_on_tiny_inputs():
    inputs = np.array([[12, 4], [-6, 12], [-8, -6], [8, -1], [5, -4]]) / 8 * 1e-6
    dataset = make_dataset(inputs, [1, 0, 1, 0, 0], classes=[0, 1, 2])
    assert_reproduces(trained(dataset, 17, tie="mistake", pocket=True))


@pytest.mark.parametrize("batch_size", [1, "all"])
def test_a_diverged_run_ends_at_its_last_finite_weights(batch_size):
    state = trained(cloud(10), model="linear", learning_rate=50, batch_size=batch_size)
    assert state.status == "diverged"
    assert_reproduces(state)


def test_a_saturated_sigmoid_runs_without_warnings():
    assert_reproduces(trained(cloud(10, scale=1000), model="sigmoid", learning_rate=1, max_epochs=3))


@pytest.mark.parametrize("scale", [1e200, 1e-200])
def test_standardising_extreme_inputs(scale):
    assert_reproduces(trained(cloud(10, scale=scale), standardize=True, max_epochs=5))


@pytest.mark.parametrize(
    ("rows", "classes", "step", "options"),
    [
        (1200, 2, 3000, {"pocket": True}),
        (900, 3, ENDLESS, {"model": "tanh", "test_fraction": 0.2, "standardize": True}),
        (4500, 2, ENDLESS, {"model": "sigmoid", "test_fraction": 0.5, "batch_size": 64}),
    ],
)
def test_large_data_load_from_the_points_file(tmp_path, rows, classes, step, options):
    plain = cloud(rows, classes)
    names = ["=1+1", 'a,"b"\né', "#3"][:classes]
    dataset = make_dataset(plain.inputs, [names[int(t)] for t in plain.targets], name="Größe 1.csv")
    state = trained(dataset, step, max_epochs=3, **options)
    points, script = (tmp_path / download_name(dataset.name, kind) for kind in ("points", "python"))
    points.write_bytes("".join(points_csv(dataset)).encode())
    script.write_text(python_script(state), "utf-8")
    assert script.stat().st_size < 4000
    command = [sys.executable, "-W", "error", script.name]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert_same(json.loads(output.splitlines()[-1]), state)


@pytest.mark.parametrize("name", ['"""\nraise SystemExit', "a\rb\x0cc\x00", "coding: rot13 \\", "x " * 200])
def test_names_change_nothing_but_comments(name):
    named = make_dataset(
        SQUARE, ["", "", "", name], classes=["", name], input_names=[name, name], name=name, target_name=name
    )
    trees = [ast.dump(ast.parse(python_script(trained(data)).encode())) for data in (named, AND)]
    assert trees[0] == trees[1]

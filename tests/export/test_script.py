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

from perceptron_playground.conventions import CONVENTIONS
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
from tests.core.any_settings import problems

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
    pairs = [(printed, ours), *zip(printed.get("hidden", []), ours["hidden"], strict=True)]
    pairs += [(printed[kept], ours[kept]) for kept in ("best", "average") if ours[kept]]
    sizes = {"weights": state.problem.patterns.reach.max(), "bias": state.problem.step_sizes.max()}
    for theirs, expected in pairs:
        for key in ("weights", "bias"):
            assert np.shape(theirs[key]) == np.shape(expected[key])
            size = np.abs(state.w).max() + state.problem.first_rate * sizes[key]
            np.testing.assert_allclose(theirs[key], expected[key], rtol=1e-7, atol=1e-9 * size)


def assert_reproduces(state, **notation):
    script = python_script(state, **notation)
    with contextlib.redirect_stdout(io.StringIO()) as out, np.errstate():
        exec(script, {})
    assert_same(json.loads(out.getvalue().splitlines()[-1]), state)
    return script


@pytest.mark.parametrize("step", [0, 7, 43, ENDLESS])
@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe["id"])
def test_every_recipe(recipe, step):
    # A long run of a network amplifies rounding, and the script adds up in another order.
    step = min(step, 1000) if "hidden" in recipe["settings"] else step
    assert_reproduces(trained(generate(recipe["preset"], limits=Limits()), step, **recipe["settings"]))


@settings(max_examples=500)
@given(
    problems(),
    st.sampled_from([ENDLESS, 5, 17]),
    st.sampled_from([None, *CONVENTIONS.values()]),
    st.booleans(),
)
def test_any_settings_in_any_convention(problem, step, convention, leading_one):
    trainer = Trainer(problem)
    trainer.advance(step)
    assert_reproduces(trainer.state, convention=convention, leading_one=leading_one)


@pytest.mark.parametrize(
    ("convention", "lines"),
    [
        ("threshold", ["x @ w - theta", "theta -= rate * delta", "T = np.array([0, 0, 0, 1])"]),
        ("minus_b", ["x @ w - b", "b -= rate * delta", "T = np.array([-1, -1, -1, 1])"]),
        ("plus_b", ["x @ w + b", "b += rate * delta", "T = np.array([0, 0, 0, 1])"]),
    ],
)
def test_the_script_is_written_as_the_book_is(convention, lines):
    script = assert_reproduces(trained(AND, learning_rate=1), convention=CONVENTIONS[convention])
    assert [line for line in lines if line not in script] == []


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

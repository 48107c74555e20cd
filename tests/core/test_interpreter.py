"""A kernel's source, run as Python, against its machine code."""

import os
import subprocess
import sys

import numpy as np
import pytest

pytest.importorskip("numba")

from perceptron_playground.compiled import interpreter
from perceptron_playground.learning.models import MODELS
from perceptron_playground.learning.scoring import score
from perceptron_playground.learning.trainer import Trainer
from tests.core.any_settings import seeded_problem
from tests.core.runs import cloud, problem

SEEDS = int(os.environ.get("INTERPRETER_SEEDS", "25"))


def bits(run, monkeypatch, is_worth_it):
    monkeypatch.setattr(interpreter, "is_worth_it", is_worth_it)
    trainer = Trainer(run)
    trainer.advance()
    _, _, loss, mistakes, judged, _ = score(run, trainer.state.layers, trainer.state.rate)
    rows = trainer.rows_after(trainer.state.step).tolist()
    return trainer.state.to_bytes(), trainer.trail.to_bytes(), repr(loss), mistakes, judged.tolist(), rows


def assert_same_bits(run, monkeypatch):
    assert bits(run, monkeypatch, lambda _: True) == bits(run, monkeypatch, lambda _: False)


@pytest.mark.parametrize("name", MODELS)
def test_the_source_gives_the_bits_of_the_machine_code(name, monkeypatch):
    for seed in range(SEEDS):
        assert_same_bits(seeded_problem(name, seed), monkeypatch)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("scale", [1e-300, 1e3, 1e160])
@pytest.mark.parametrize("hidden", [None, [2]])
def test_so_it_does_where_numbers_saturate_or_overflow(name, scale, hidden, monkeypatch):
    x, y = cloud(1, rows=6)
    run = problem(x * scale, y, model=name, hidden=hidden, init="random", learning_rate=5, max_epochs=3)
    assert_same_bits(run, monkeypatch)


def test_a_run_may_change_to_the_machine_code_at_any_step(monkeypatch):
    run = problem(*cloud(2), model="tanh", hidden=[9], optimizer="adam", order="shuffled", max_epochs=4)
    answers = iter([True])
    assert bits(run, monkeypatch, lambda _: next(answers, False)) == bits(run, monkeypatch, lambda _: False)


FIRST_RUNS = """
from perceptron_playground import Run, load_preset
print(Run(load_preset("and"), tie="mistake", learning_rate=1, order="cyclic").train().state.weights)
print(len(Run(load_preset("xor"), model="tanh", hidden=[2], order="shuffled").step(8).steps()))
"""


def test_the_first_small_runs_compile_no_kernel(tmp_path):
    fresh = {**os.environ, "PLAYGROUND_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", FIRST_RUNS], capture_output=True, text=True, env=fresh)
    assert (done.stdout, done.stderr) == ("[[3.0, 2.0]]\n8\n", "")
    assert not list(tmp_path.iterdir())


def test_a_kernel_is_compiled_once_the_patience_is_used_up(tmp_path, monkeypatch):
    from perceptron_playground.compiled.compiler import compiled

    monkeypatch.setenv("PLAYGROUND_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(interpreter, "PATIENCE_SECONDS", 1e-12)
    kernel = compiled(halved)
    assert interpreter.is_worth_it(kernel)
    assert interpreter.interpret(kernel, np.float64(3)) == 1.5
    assert not interpreter.is_worth_it(kernel)
    assert kernel(3.0) == 1.5
    assert not interpreter.is_worth_it(compiled(halved)), "a later process finds the machine code"


def halved(x):
    return x / 2

"""Properties that hold for every model, on seeded settings."""

import random

import numpy as np
import pytest

from perceptron_playground.learning.models import MODELS as TABLE
from perceptron_playground.learning.state import State
from perceptron_playground.learning.trail import MAX_CHECKPOINTS, Trail
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.records import Detail, records, take_step
from perceptron_playground.reports.report import report_state
from tests.core import any_settings
from tests.core.runs import MODELS, SQUARE, XOR, cloud, problem, trained

every_model = pytest.mark.parametrize("name", MODELS)


def seeded_problem(name, seed):
    choose = random.Random(f"{name} {seed}")
    settings = {
        "order": choose.choice(["cyclic", "shuffled", "random"]),
        "batch_size": choose.choice([1, 1, 4, "all"]),
        "init": choose.choice(["zeros", "random"]),
        "decay": choose.choice([None, {"every": 2, "factor": 0.9}]),
        "standardize": choose.random() < 0.5,
        "test_fraction": choose.choice([0, 0.2]),
        "pocket": choose.random() < 0.5 if name == "perceptron" else None,
    }
    x, y = cloud(seed, rows=13, width=choose.choice([1, 2, 9, 40]), classes=choose.choice([2, 3]), noise=4)
    return problem(x, y, seed=seed, max_epochs=6, **settings, **MODELS[name])


@pytest.mark.parametrize("name", TABLE)
def test_every_route_to_a_step_gives_the_same_bits(either_engine, name):
    for seed in range(10):
        assert_one_run(any_settings.seeded_problem(name, seed, max_epochs=3), seed)


def assert_one_run(run, seed):
    stepper = Trainer(run)
    states = [stepper.state.to_bytes()]
    while stepper.state.status == "running":
        stepper.advance_by(1, "step")
        states.append(stepper.state.to_bytes())

    whole = Trainer(run)
    whole.advance()
    assert whole.state.to_bytes() == states[-1]

    for unit in ("update", "epoch"):
        trainer = Trainer(run)
        while trainer.state.status == "running":
            trainer.advance_by(2, unit)
            assert trainer.state.to_bytes() == states[trainer.state.step]

    recorder = Trainer(run)
    for expected in states[1:]:
        take_step(recorder, Detail())
        assert recorder.state.to_bytes() == expected

    for step in random.Random(seed).choices(range(len(states) + 3), k=12):
        whole = Trainer(
            run, State.from_bytes(run, whole.state.to_bytes()), Trail(run, whole.trail.to_bytes())
        )
        whole.seek(step)
        assert whole.state.to_bytes() == states[min(step, len(states) - 1)]


@every_model
@pytest.mark.parametrize("seed", range(8))
def test_wide_patterns_and_long_runs_do_too(name, seed):
    assert_one_run(seeded_problem(name, seed), seed)


@every_model
def test_a_record_shows_the_arithmetic_of_its_step(name):
    for seed in range(6):
        run = seeded_problem(name, seed)
        shown = list(records(Trainer(run), range(1, 6)))
        assert shown
        for record in shown:
            x, deltas = np.array(record["features"]), np.array(record["deltas"])
            before, gain = np.array(record["weights_before"]), record["learning_rate"] / len(x)
            errors = np.subtract(record["targets"], record["outputs"])
            slopes = 1 if name in ("perceptron", "cross_entropy") else record["slopes"]
            np.testing.assert_allclose(
                record["activations"], x @ before.T + record["bias_before"], atol=1e-12
            )
            np.testing.assert_allclose(deltas, errors * slopes, atol=1e-12)
            np.testing.assert_allclose(record["weights"], before + gain * deltas.T @ x, atol=1e-12)
            np.testing.assert_allclose(
                record["bias"], record["bias_before"] + gain * deltas.sum(0), atol=1e-12
            )


@pytest.mark.parametrize("name", [name for name in MODELS if name != "regression"])
@pytest.mark.parametrize("batch_size", [1, 5])
def test_k_units_equal_k_separate_runs(name, batch_size):
    x, y = cloud(2, rows=40, classes=4, noise=2)
    settings = {"order": "shuffled", "seed": 9, "max_epochs": 7, "batch_size": batch_size, **MODELS[name]}
    together = trained(x, y, **settings).state.w
    apart = [trained(x, (y == unit) * 1, **settings).state.w[0] for unit in range(4)]
    np.testing.assert_allclose(together, apart, rtol=1e-10, atol=1e-13)


@every_model
@pytest.mark.parametrize("batch_size", [1, "all"])
def test_overflow_ends_a_run_with_its_last_finite_weights(either_engine, name, batch_size):
    trainer = trained([[1e160], [-3e160]], [1, 0], learning_rate=1e160, batch_size=batch_size, **MODELS[name])
    assert (trainer.state.status, trainer.state.step) == ("diverged", 1)
    assert not trainer.state.w.any()


@pytest.mark.parametrize("batch_size", [1, "all"])
def test_a_run_that_blows_up_keeps_the_weights_of_the_step_before(either_engine, batch_size):
    trainer = trained(SQUARE * 100, [0, 1, 2, 2], model="linear", batch_size=batch_size)
    last = trainer.state.copy()
    assert last.status == "diverged"
    assert 1e300 < np.abs(last.w).max() < np.inf
    trainer.advance_by(5, "step")
    assert trainer.state.to_bytes() == last.to_bytes()
    trainer.seek(last.step - 1)
    assert trainer.state.status == "running"
    assert np.array_equal(trainer.state.w, last.w)


def test_a_long_run_keeps_a_bounded_trail_that_replays_exactly():
    settings = {"order": "random", "model": "sigmoid", "stop": "never", "max_epochs": 5000}
    long = trained(SQUARE, XOR, **settings)
    assert long.trail.stride > 1
    assert long.trail.last_epoch // long.trail.stride < MAX_CHECKPOINTS
    for step in (19_999, 3, 12_801, 1024):
        fresh = Trainer(long.problem)
        fresh.advance(step)
        long.seek(step)
        assert long.state.to_bytes() == fresh.state.to_bytes()


def test_a_run_cut_short_by_time_goes_on_to_the_same_end():
    run = problem(SQUARE, XOR, max_epochs=250_000)
    hurried, calls = Trainer(run, go_on=lambda: False), 1
    while not hurried.advance():
        calls += 1
    patient = Trainer(run)
    patient.advance()
    assert calls > 1
    assert report_state(hurried.state) == report_state(patient.state)

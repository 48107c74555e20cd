"""The compiled kernels against the plain NumPy engine, which defines the rules."""

import numpy as np
import pytest

from perceptron_playground.learning import accelerator, response
from perceptron_playground.learning.models import MODELS
from perceptron_playground.learning.plain import PlainEngine
from perceptron_playground.learning.scoring import score
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.state import COUNTERS
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.running.warm_up import warm_up, warm_up_networks
from tests.core.any_settings import seeded_problem
from tests.core.runs import cloud, problem

pytestmark = pytest.mark.skipif(not accelerator.has_numba(), reason="Numba is not installed")
TIES = ("half", "mistake", "positive", "negative")


@pytest.fixture(scope="module", autouse=True)
def _machine_code():
    """Or these small problems would begin in the interpreter."""
    warm_up()
    warm_up_networks()


def on_both(run):
    plain, fast = Trainer(run), Trainer(run)
    plain.engine = PlainEngine(run)
    return plain, fast


def assert_same_run(plain, fast, tolerance, counters=COUNTERS):
    run, weights = plain.problem, plain.state.part("weights")
    # A perceptron's weight is as exact as the updates of its own column, which may be huge.
    steps = np.pad(np.tile(run.step_sizes, run.units), (run.weight_count - run.start.size, 0))
    size = abs(weights).max() + (run.first_rate * steps if run.is_perceptron else 0.01)
    for name in counters:
        assert getattr(fast.state, name) == getattr(plain.state, name), name
    for name in ("weights", "kept", *run.optimizer.memory):
        gap = abs(fast.state.part(name) - plain.state.part(name))
        assert not len(gap) or (gap <= tolerance * size).all(), name
    assert (fast.state.part("weighted_updates") == plain.state.part("weighted_updates")).all()


def test_a_perceptron_makes_the_same_updates_at_the_same_steps():
    for seed in range(250):
        plain, fast = on_both(
            seeded_problem("perceptron", seed, average=False, multiclass=None, tie=TIES[seed % 4])
        )
        assert isinstance(fast.engine, accelerator.OneLayerEngine)
        while plain.state.status == "running":
            for trainer in (plain, fast):
                trainer.advance_by(1, "update")
            assert_same_run(plain, fast, 1e-14)
        run, state = plain.problem, plain.state
        expected = response.assess(run, state.layers, state.rate, run.train_rows)
        found = score(run, state.layers, state.rate)
        assert (found.total_loss, found.mistakes) == expected[:2]


@pytest.mark.parametrize("name", [name for name, model in MODELS.items() if model.smooth])
def test_gradient_descent_agrees_to_nine_digits(name):
    for seed in range(120):
        plain, fast = on_both(seeded_problem(name, seed))
        for trainer in (plain, fast):
            trainer.advance()
        # Whether a step of 1e-17 counts as an update is a matter of rounding.
        assert_same_run(plain, fast, 1e-9, ("step", "outcome", "rate"))
        assert (fast.trail.marks == plain.trail.marks).all()


def test_the_seeded_problems_reach_every_engine():
    engines = {type(Trainer(seeded_problem(name, seed)).engine) for name in MODELS for seed in range(20)}
    assert engines == {accelerator.OneLayerEngine, accelerator.NetworkEngine, PlainEngine}


@pytest.mark.parametrize("settings", [{}, {"hidden": [2]}])
@pytest.mark.parametrize(
    "unknown", [{"dropout": 0.5}, {"clip": False}, {"loss": "huber"}, {"optimizer": "new"}]
)
def test_a_setting_or_value_that_no_kernel_lists_goes_to_the_plain_engine(settings, unknown):
    run = problem(*cloud(0), model="tanh", **settings)
    assert not isinstance(accelerator.engine_for(run), PlainEngine)
    run.chosen_settings.update(unknown)
    assert isinstance(accelerator.engine_for(run), PlainEngine)


def test_the_kernels_list_only_settings_that_exist():
    assert {*accelerator.ONE_LAYER_KERNEL_KNOWS, *accelerator.NETWORK_KERNEL_KNOWS} <= set(
        RunSettings.model_fields
    )


def test_the_settings_of_textbooks_are_compiled():
    settings = {"optimizer": "adam", "loss": "sum_of_squares", "hidden_activation": ["relu", "tanh"]}
    run = problem(*cloud(0), model="tanh", hidden=[2, 2], **settings)
    assert isinstance(Trainer(run).engine, accelerator.NetworkEngine)


def test_adam_diverges_when_its_second_moment_overflows():
    for trainer in on_both(problem([[1e200], [1]], [0, 1], model="linear", optimizer="adam")):
        trainer.advance()
        assert (trainer.state.status, trainer.state.step) == ("diverged", 1)
        assert not trainer.state.part("second_moment").any()


def test_a_large_network_takes_matrix_products():
    assert isinstance(Trainer(problem(*cloud(0, width=400), model="tanh", hidden=[64])).engine, PlainEngine)


@pytest.mark.parametrize("activation", ["tanh", "sigmoid"])
@pytest.mark.parametrize("scale", [1e-9, 1, 30, 1e4])
def test_tiny_and_saturated_activations_keep_their_digits(activation, scale):
    x, y = cloud(3)
    settings = {"model": "softmax", "hidden": [3], "hidden_activation": activation, "max_epochs": 1}
    plain, fast = on_both(problem(x * scale, y, batch_size="all", momentum=0.5, **settings))
    for trainer in (plain, fast):
        trainer.advance()
    np.testing.assert_allclose(fast.state.part("velocity"), plain.state.part("velocity"), 1e-9, 1e-18 * scale)


def test_both_thin_out_their_checkpoints_alike():
    plain, fast = on_both(
        problem(*cloud(0, rows=2), classes=[0, 1], model="tanh", stop="never", max_epochs=700)
    )
    for trainer in (plain, fast):
        trainer.advance()
    count, stride = plain.trail.marks
    assert [count, stride] == [176, 4] == fast.trail.marks.tolist()
    np.testing.assert_allclose(fast.trail.vectors[:count], plain.trail.vectors[:count], 1e-9)

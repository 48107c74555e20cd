"""History and predictions."""

import numpy as np
import pytest
from scipy.special import expit

from perceptron_playground.learning.scoring import predict
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.history import history
from perceptron_playground.reports.report import report_state
from tests.core.runs import AND, MODELS, SQUARE, XOR, cloud, problem, trained


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("by", ["epoch", "step"])
def test_history_lists_the_states_that_a_replay_passes(name, by):
    trainer = trained(*cloud(1, rows=10, noise=4), max_epochs=3, test_fraction=0.2, **MODELS[name])
    curves, replay = history(trainer, by), Trainer(trainer.problem)
    assert curves["step"] == list(range(0, 25, 8 if by == "epoch" else 1))
    for entry, step in enumerate(curves["step"]):
        replay.advance(step)
        state = report_state(replay.state)
        for figure in ("epoch", "updates", "loss", "objective", "misclassified", "learning_rate"):
            assert curves[figure][entry] == state[figure]
        assert curves["test_loss"][entry] == state["test"]["loss"]
        assert curves["weight_norm"][entry] == pytest.approx([np.linalg.norm(replay.state.w)])


def test_turns_are_angles_in_one_more_dimension():
    # The weights and bias go (0, 0), (1, 1), (2, 0).
    curves = history(trained([[1], [-1]], [1, 0], learning_rate=1, tie="mistake"), "step")
    assert curves["turn"][:4] == [[None], [None], [pytest.approx(45)], [0]]


def test_a_long_history_is_thinned_and_keeps_both_ends():
    curves = history(trained(SQUARE, XOR, max_epochs=20_001), "step", max_entries=50)
    assert 25 <= len(curves["step"]) <= 50
    assert (curves["step"][0], curves["step"][-1], curves["complete"]) == (0, 80_004, True)


def test_a_history_cut_short_says_so():
    trainer = trained(SQUARE, XOR)
    trainer.go_on = lambda: False
    assert history(trainer, "epoch")["complete"] is False


def test_predictions_apply_features_and_standardising_to_raw_inputs():
    x, y = cloud(5, width=2)
    trainer = trained(x * 50 + 7, y, model="sigmoid", features=["x1*x2", "sin(x1)", "x2^2"], standardize=True)
    new = np.random.default_rng(0).normal(7, 50, size=(20, 2))
    plane = report_state(trainer.state)["hyperplanes"][0]
    a = (
        np.column_stack([new.prod(1), np.sin(new[:, 0]), new[:, 1] ** 2]) @ plane["normal"]
        - plane["threshold"]
    )
    answer = predict(trainer.problem, trainer.state.w, trainer.state.rate, new)
    np.testing.assert_allclose(np.ravel(answer["activations"]), a)
    np.testing.assert_allclose(np.ravel(answer["outputs"]), expit(a))
    assert answer["predictions"] == (a > 0).astype(int).tolist()


@pytest.mark.parametrize(("tie", "label"), [("half", 0), ("mistake", 0), ("negative", 0), ("positive", 1)])
def test_a_prediction_on_the_boundary_follows_the_tie_rule(tie, label):
    run = problem(SQUARE, AND, tie=tie, initial_weights=[[0.1, 0.2]], initial_bias=[-0.3])
    answer = predict(run, run.start, 0.1, np.array([[1.0, 1.0]]))
    assert (answer["activations"], answer["predictions"]) == ([[0]], [label])


def test_of_equal_activations_the_first_class_wins():
    run = problem(SQUARE, list("abcc"), initial_weights=[[0, 0], [0.3, 0], [0.1, 0.2]])
    assert predict(run, run.start, 0.1, SQUARE)["predictions"] == list("acbb")


def test_the_sigmoid_is_accurate_over_its_whole_range():
    a = np.concatenate([np.random.default_rng(0).normal(0, 8, 20_000), np.linspace(-700, 700, 5001)])
    run = problem([[0], [1]], [0, 1], model="sigmoid", initial_weights=[[1]])
    outputs = predict(run, run.start, 1.0, np.append(a, [-1e300, -800, 0, 800, 1e300])[:, None])["outputs"]
    np.testing.assert_allclose(np.ravel(outputs[:-5]), expit(a), rtol=1e-15)
    assert outputs[-5:] == [[0], [0], [0.5], [1], [1]]

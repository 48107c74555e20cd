"""Networks that learn with no setting but their layers. benchmarks/learning.py has the whole table."""

import numpy as np
import pytest

from perceptron_playground import InvalidInputError, Run, load_preset
from perceptron_playground.estimators import Regressor

SPIRAL, XOR = load_preset("spiral"), load_preset("xor")
_random = np.random.default_rng(0)
HOUSES = np.column_stack([_random.integers(60, 320, 40), _random.integers(1, 7, 40)])
PRICES = (HOUSES @ [1700, 4000] + _random.normal(20_000, 25_000, 40)).round(-2)
FIT = {"task": "regression", "recipe": "network_regression"}


def learned(*data, recipe="network", **given):
    return Run(*data, recipe=recipe, adapt=True, **given).train(progress=False)


def test_three_layers_of_eight_learn_the_spiral():
    runs = [learned(SPIRAL, hidden=[8, 8, 8], seed=seed) for seed in range(20)]
    assert sum(run.state.accuracy >= 0.98 for run in runs) >= 19


@pytest.mark.parametrize("activation", ["relu", "sigmoid", ["relu", "sigmoid", "tanh"]])
def test_so_do_other_activations(activation):
    assert learned(SPIRAL, hidden=[8, 8, 8], hidden_activation=activation).state.accuracy >= 0.98


@pytest.mark.parametrize(
    "given",
    [{"learning_rate": 0.2}, {"momentum": 0.5}, {"l1": 0.001}, {"optimizer": "sgd"}, {"recipe": "deep"}],
)
def test_a_choice_that_is_meant_for_gradient_descent_keeps_it(given):
    run = Run(SPIRAL, **{"recipe": "network", "hidden": [8, 8], "adapt": True} | given)
    assert run.settings.optimizer != "adam"
    assert not given.keys() & set(run.adapted)


def test_adams_rate_follows_a_given_batch_and_a_recipes_momentum_gives_way():
    run = Run(SPIRAL, recipe="deep", adapt=True, hidden_activation="relu", batch_size=1)
    settings = run.settings
    assert (settings.optimizer, settings.batch_size, settings.learning_rate) == ("adam", 1, 0.002)
    assert not settings.momentum


def test_the_settings_that_result_give_the_same_run_without_adapting():
    run = Run(SPIRAL, recipe="deep", adapt=True, hidden_activation="sigmoid").seek(50)
    assert Run(SPIRAL, **run.settings.model_dump()).seek(50).state.weights == run.state.weights


def test_step_layers_are_not_adapted():
    assert Run(load_preset("wine"), hidden=[2, 2], adapt=True).adapted == []


@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid"])
def test_two_units_learn_xor_from_the_recipes_seed(activation):
    assert learned(XOR, hidden=[2], hidden_activation=activation).state.misclassified == 0


def test_two_units_can_get_stuck_on_xor_and_the_advice_frees_them():
    runs = [learned(XOR, hidden=[2], seed=seed) for seed in range(10)]
    stuck = [run for run in runs if run.state.misclassified]
    assert 0 < len(stuck) < len(runs)
    for run in stuck:
        assert not learned(XOR, seed=run.settings.seed, **run.state.diagnosis.change).state.misclassified


def test_a_matched_sigmoid_network_starts_as_the_function_of_glorots_tanh_network():
    shape = {"recipe": "network", "hidden": [5, 3]}
    matched = Run(SPIRAL, **shape, hidden_activation="sigmoid", init="matched").respond(HOUSES / 100)
    assert np.allclose(matched["outputs"], Run(SPIRAL, **shape).respond(HOUSES / 100)["outputs"])


def test_matched_relus_start_in_opposite_pairs():
    layer = Run(SPIRAL, recipe="network", hidden=[5], hidden_activation="relu", init="matched").state.hidden[
        0
    ]
    w = np.array(layer.weights)
    assert w.all()
    assert (w[:2] == -w[2:4]).all()


@pytest.mark.parametrize("unit", [1, 1e-9])
def test_a_network_fits_prices_at_least_as_well_as_the_best_line(unit):
    x, prices = np.column_stack([HOUSES, np.ones(40)]), PRICES * unit
    line = np.mean((x @ np.linalg.lstsq(x, prices)[0] - prices) ** 2) / 2
    run = learned(HOUSES, prices, **FIT)
    assert run.state.loss <= line
    assert run.state.loss == pytest.approx(np.mean((run.predict(HOUSES) - prices) ** 2) / 2, rel=1e-9, abs=0)


def test_a_standardised_target_trains_as_if_it_were_standardised_beforehand():
    ours = Run(HOUSES, PRICES, **FIT, standardize_target=True, l2=0.01).seek(30).state
    theirs = Run(HOUSES, (PRICES - PRICES.mean()) / PRICES.std(), **FIT, l2=0.01).seek(30).state
    assert np.allclose(ours.weights, theirs.weights)
    assert ours.objective == pytest.approx(theirs.objective * PRICES.var())


def test_a_loss_tolerance_and_a_carried_start_are_in_the_datas_units():
    run = learned(HOUSES, PRICES, **FIT, stop="loss", tolerance=4e8)
    assert run.state.status == "converged"
    assert 2e8 < run.state.loss <= 4e8
    *hidden, last = (
        {
            "weights": [u.normal for u in layer.discriminants],
            "bias": [-u.threshold for u in layer.discriminants],
        }
        for layer in (*run.state.hidden, run.state)
    )
    start = {"initial_hidden": hidden, "initial_weights": last["weights"], "initial_bias": last["bias"]}
    fewer = Run(HOUSES[:9], PRICES[:9], **FIT, **start, standardize_target=True, start_in_data_units=True)
    assert np.allclose(fewer.predict(HOUSES), run.predict(HOUSES))


def test_the_estimators_weights_give_its_predictions_in_the_datas_units():
    fit = Regressor(hidden=[3], standardize=True, standardize_target=True, stop="never", max_epochs=50)
    (first, last), (bias, constant) = fit.fit(HOUSES, PRICES).coefs_, fit.intercepts_
    assert np.allclose(fit.predict(HOUSES), np.tanh(HOUSES @ first + bias) @ last[:, 0] + constant)
    assert fit.score(HOUSES, PRICES) > 0.9


@pytest.mark.parametrize("given", [{"hidden": None}, {"model": "tanh"}])
def test_only_a_linear_output_over_hidden_layers_standardises_its_target(given):
    with pytest.raises(InvalidInputError, match="standardize_target"):
        Run(HOUSES, PRICES, **FIT, **given, standardize_target=True)

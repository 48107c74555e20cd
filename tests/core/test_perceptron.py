import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from perceptron_playground.reports.report import report_state
from tests.core.exact import ExactPerceptron
from tests.core.runs import AND, SQUARE, XOR, cloud, result, trained

TIES = ["half", "mistake", "positive", "negative"]
SCALES = {
    "plain": ["1", "1", "1"],
    "tiny": ["1e-6"] * 3,
    "huge": ["1e6"] * 3,
    "columns_apart": ["1", "1000", "1"],
}


def short_decimal_run(choose, scale, bias_update):
    """Few distinct tenths, so that ties are common."""
    rows, width, classes = choose.randint(3, 7), choose.randint(1, 3), choose.choice([2, 2, 3])
    units = classes if classes > 2 else 1
    factors = [Fraction(factor) for factor in scale[:width]]
    inputs = [[Fraction(choose.randint(-3, 3), 10) * factor for factor in factors] for _ in range(rows)]
    spread = choose.choice([0, 0, 3])
    sizes = [*factors, factors[0] ** 2 if bias_update == "radius" else 1]  # those of an update
    start = [[Fraction(choose.randint(-spread, spread), 10) * size for size in sizes] for _ in range(units)]
    settings = {
        "classes": list(range(classes)),
        "learning_rate": choose.choice([0.1, 0.3, 1]),
        "order": choose.choice(["cyclic", "shuffled", "random", choose.sample(range(rows), rows)]),
        "batch_size": choose.choice([1, 1, 2, 3, "all"]),
        "reduction": choose.choice(["mean", "sum"]),
        "stop": choose.choice(["no_update", "all_correct"]),
        "decay": choose.choice([None, None, {"every": 4, "factor": 0.5}]),
        "pocket": choose.random() < 0.4,
        "seed": choose.randrange(2**32),
        "max_epochs": 16,
        "initial_weights": [[float(value) for value in unit[:-1]] for unit in start],
        "initial_bias": [float(unit[-1]) for unit in start],
    }
    return inputs, [choose.randrange(classes) for _ in range(rows)], start, settings


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("bias_update", ["learned", "fixed", "radius"])
def test_equals_exact_fractions(either_engine, scale, bias_update):
    for tie, seed in product(TIES, range(12)):
        case = f"{scale} {bias_update} {tie} {seed}"
        inputs, labels, start, settings = short_decimal_run(random.Random(case), SCALES[scale], bias_update)
        trainer = trained(inputs, labels, tie=tie, bias_update=bias_update, **settings)
        state, exact = (
            report_state(trainer.state),
            ExactPerceptron(inputs, labels, start, trainer.problem.settings),
        )
        assert (state["status"], state["step"], state["updates"]) == (
            exact.status,
            exact.step,
            exact.updates,
        ), case
        assert state["weighted_updates"] == exact.weighted_updates, case
        assert state["misclassified"] == exact.mistakes(), case
        # No absolute tolerance: a weight that is exactly zero must be reported as zero.
        reported = np.column_stack([state["weights"], state["bias"]])
        np.testing.assert_allclose(reported, np.array(exact.w, float), rtol=1e-9, err_msg=case)
        if settings["pocket"]:
            assert (state["best"]["misclassified"], state["best"]["step"]) == exact.best, case


@pytest.mark.parametrize("width", [2, 7, 70])
def test_equals_scikit_learn(width):
    x, y = cloud(width, rows=120, width=width, noise=3)
    peer = Perceptron(eta0=0.25, max_iter=8, tol=None, shuffle=False).fit(x, y)
    state = result(x, y, learning_rate=0.25, tie="mistake", max_epochs=8)
    np.testing.assert_allclose(state["weights"], peer.coef_, rtol=1e-9)
    np.testing.assert_allclose(state["bias"], peer.intercept_, atol=1e-12)


@pytest.mark.parametrize("rate", [0.1, 1])
def test_rounding_does_not_break_the_ties_of_and(rate):
    assert result(SQUARE, AND, tie="positive", learning_rate=rate)["updates"] == 11


@pytest.mark.parametrize("tie", TIES)
def test_from_zero_weights_every_rate_gives_the_same_hyperplanes(tie):
    for seed in range(10):
        x, y = cloud(seed, rows=9, width=2)
        run = {"classes": [0, 1], "tie": tie, "max_epochs": 60}
        first = result(x.round(1), y, learning_rate=1, **run)
        for rate in (1e-7, 0.1, 0.3, 7e5):
            other = result(x.round(1), y, learning_rate=rate, **run)
            assert (other["step"], other["updates"]) == (first["step"], first["updates"])
            for name in ("weights", "bias"):
                np.testing.assert_allclose(np.array(other[name]) / rate, first[name], rtol=1e-9)


def test_updates_that_cancel_are_not_convergence():
    state = result(SQUARE, XOR, batch_size="all", max_epochs=5)
    assert (state["status"], state["updates"], state["hyperplanes"]) == ("epoch_limit", 0, [None])


def test_on_many_rows_the_pocket_looks_after_each_epoch():
    x, y = cloud(3, rows=1001, noise=2)
    mistakes = [result(x, y, max_epochs=epochs)["misclassified"] for epochs in range(1, 7)]
    best = result(x, y, max_epochs=6, pocket=True)["best"]
    assert (best["misclassified"], best["step"]) == (min(mistakes), 1001 * (np.argmin(mistakes) + 1))


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("tie", ["first", "mistake"])
def test_argmax_and_its_average_equal_exact_fractions(scale, tie):
    for bias_update, seed in product(["learned", "fixed", "radius"], range(12)):
        case = f"{scale} {bias_update} {tie} {seed}"
        inputs, labels, start, settings = short_decimal_run(random.Random(case), SCALES[scale], bias_update)
        if len(start) == 1:  # two classes get two units
            start = start * 2
            settings |= {name: settings[name] * 2 for name in ("initial_weights", "initial_bias")}
        settings |= {"multiclass": "argmax", "average": True, "batch_size": 1}
        trainer = trained(inputs, labels, tie=tie, bias_update=bias_update, **settings)
        state, exact = (
            report_state(trainer.state),
            ExactPerceptron(inputs, labels, start, trainer.problem.settings),
        )
        found = (state["status"], state["step"], state["updates"], state["misclassified"])
        assert found == (exact.status, exact.step, exact.updates, exact.mistakes()), case
        slack = 1e-12 * (trainer.problem.step_sizes + abs(trainer.problem.start))
        assert (abs(trainer.state.w - np.array(exact.w, float)) <= slack).all(), case
        assert (abs(trainer.state.average - np.array(exact.visited, float).mean(axis=0)) <= slack).all(), case

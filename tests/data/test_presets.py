import numpy as np
import pytest
from scipy.optimize import linprog

from perceptron_playground.data.presets import PRESETS, generate
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.limits import Limits

DRAWN = [id for id, preset in PRESETS.items() if preset.sample]


def make(id, **options):
    return generate(id, limits=Limits(), **options)


def separable(dataset):
    signs = 2 * dataset.targets[:, None] - 1
    z = signs * np.column_stack([dataset.inputs, np.ones(dataset.rows)])
    return linprog(np.zeros(z.shape[1]), -z, -np.ones(dataset.rows), bounds=(None, None)).success


@pytest.mark.parametrize("id", DRAWN)
def test_seed_rows_and_noise_decide_the_points(id):
    def values(**options):
        dataset = make(id, **options)
        return np.column_stack([dataset.inputs, dataset.targets]).tolist()

    assert values(seed=5) == values(seed=5) != values(seed=6)
    assert values(noise=0) != values()
    assert [len(values(rows=rows)) for rows in (2, 3001)] == [2, 3001]


@pytest.mark.parametrize("id", ["blobs", "narrow", "far", "one_input"])
def test_separable_whatever_the_seed(id):
    assert all(separable(make(id, seed=seed)) for seed in range(20))


@pytest.mark.parametrize("id", ["xor", "overlapping", "circles", "moons"])
def test_not_separable(id):
    assert not separable(make(id))


@pytest.mark.parametrize(
    ("id", "rule"),
    [("and", min), ("or", max), ("nand", lambda a, b: 1 - a * b), ("xor", lambda a, b: a != b)],
)
def test_gates(id, rule):
    gate = make(id)
    assert len(np.unique(gate.inputs, axis=0)) == 4
    assert gate.labels() == [rule(*row) for row in gate.inputs.tolist()]


def test_the_opening_blobs_lie_on_opposite_sides_of_the_origin():
    blobs = make("blobs")
    negative, positive = (blobs.inputs[blobs.targets == label].mean(axis=0) for label in (0, 1))
    assert negative @ positive < 0


def test_two_irises_have_fishers_means():
    pair = make("iris_two")
    means = np.array([pair.inputs[pair.targets == label].mean(axis=0) for label in (0, 1)])
    assert (pair.classes, pair.input_names) == (("setosa", "versicolor"), ("petal length", "petal width"))
    assert means == pytest.approx(np.array([[1.462, 0.246], [4.260, 1.326]]))


@pytest.mark.parametrize(
    ("id", "shape"),
    [("iris", (150, 4)), ("wine", (178, 13)), ("wisconsin", (569, 30)), ("digits", (1797, 64))],
)
def test_real_data_are_whole_and_credited(id, shape):
    assert make(id).inputs.shape == shape
    assert PRESETS[id].credit


def test_a_fixed_preset_says_that_it_ignored_rows():
    assert "fixed rows" in make("and", rows=50).notes[0]


def test_rows_are_limited_before_any_is_drawn():
    with pytest.raises(InvalidInputError, match="PLAYGROUND_MAX_ROWS"):
        make("blobs", rows=10**15)

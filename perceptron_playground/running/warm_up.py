"""Compiles the kernels, or loads them from their cache, so that no request has to wait for that."""

import numpy as np

from perceptron_playground.common.dataset import make_dataset
from perceptron_playground.learning.accelerator import SMALL_WORK
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import scores
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.state import States
from perceptron_playground.learning.trainer import Trainer


def warm_up() -> None:
    """All that one layer needs. Without Numba there is nothing to wait for."""
    _train(RunSettings(max_epochs=1))


def warm_up_networks() -> None:
    _train(RunSettings(max_epochs=1, model="sigmoid", hidden=[2]))


def _train(settings: RunSettings) -> None:
    """Passes through every compiled function that Python calls, on a problem too large to interpret."""
    labels = np.arange(SMALL_WORK // 10) % 2
    trainer = Trainer(Problem(make_dataset(labels[:, None] * 1.0, labels.tolist()), settings))
    trainer.advance()
    trainer.rows_after(0)
    end = States.of(trainer.state)
    scores(end.problem, end.layers, end.rates, quick=True)

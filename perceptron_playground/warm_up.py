"""Compiles the kernel, or loads it from its cache, so that no request has to wait for that."""

from perceptron_playground.dataset import make_dataset
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import gradient_size
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.trainer import Trainer
from perceptron_playground.reports.records import Detail, take_step


def warm_up() -> None:
    """One step that passes through every compiled function that Python calls."""
    dataset = make_dataset([[0.0], [1.0], [2.0]], [0, 1, 1])
    problem = Problem(dataset, RunSettings(init="random", test_fraction=0.3, pocket=True))
    trainer = Trainer(problem)
    take_step(trainer, Detail())
    gradient_size(problem, trainer.state.w)
    trainer.advance()
    Detail().frame(trainer.state)

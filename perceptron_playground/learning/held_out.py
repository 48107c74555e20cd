"""The rows that a run is tested on and never learns from."""

import numpy as np

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.dataset import Dataset
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.chance import SPLIT_STREAM, shuffled
from perceptron_playground.learning.settings import RunSettings

FIELD = "test_dataset_id"


def split_rows(rows: int, settings: RunSettings, test_set: Dataset | None) -> tuple[Rows, Rows]:
    """The training rows and the test rows, both ascending. A test set's rows follow the dataset's."""
    every = np.arange(rows + (test_set.rows if test_set else 0), dtype=np.uint32)
    if settings.test_fraction == 0:
        return every[:rows], every[rows:]
    if test_set:
        message = "There is a separate test set already. Set test_fraction to 0."
        raise InvalidInputError("test_fraction", message, "two_test_sets")
    held = max(1, round(rows * settings.test_fraction))
    if held >= rows:
        message = "No row is left to train on. Lower it, or add rows."
        raise InvalidInputError("test_fraction", message, "no_training_rows")
    order = shuffled(every, settings.seed, SPLIT_STREAM)
    return np.sort(order[held:]), np.sort(order[:held])


def with_test_set(dataset: Dataset, test_set: Dataset | None) -> tuple[Floats, Floats]:
    """The inputs and targets of both, with the test set's columns and classes in the dataset's order."""
    if test_set is None:
        return dataset.inputs, dataset.targets
    names, test_names = dataset.input_names, test_set.input_names
    if test_set.task != dataset.task:
        message = f"The test set is for {test_set.task} and the data are for {dataset.task}. Use one task."
        raise InvalidInputError(FIELD, message, "test_set_task", task=dataset.task)
    if len(test_names) != len(names):
        message = f"The test set has {len(test_names)} inputs and the data have {len(names)}. Use the same."
        raise InvalidInputError(FIELD, message, "test_set_inputs", inputs=len(names), found=len(test_names))
    inputs, targets = test_set.inputs, test_set.targets
    if len(set(names)) == len(names) and set(names) == set(test_names):
        column = {name: k for k, name in enumerate(test_names)}
        inputs = inputs[:, [column[name] for name in names]]
    if dataset.classes:
        known = {label: position for position, label in enumerate(dataset.classes)}
        targets = np.array([known.get(label, -1.0) for label in test_set.classes])[targets.astype(np.intp)]
        if targets.min() < 0:
            label = test_set.classes[int(test_set.targets[targets.argmin()])]
            message = f"The test set has the class {label!r}, which the data lack. Use the same classes."
            raise InvalidInputError(FIELD, message, "test_set_class", label=label)
    return np.concatenate([dataset.inputs, inputs]), np.concatenate([dataset.targets, targets])

"""Check a program that you wrote yourself: from its output, its arrays or its gradient. See docs/check.md."""

from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron_playground.check import arrays
from perceptron_playground.check.fields import read_fields
from perceptron_playground.check.gradients import judge_gradient
from perceptron_playground.check.matrices import Block
from perceptron_playground.check.reply import Report, as_table
from perceptron_playground.check.request import Checker
from perceptron_playground.check.schemas import CheckRequest, CheckResult
from perceptron_playground.common.arguments import likely_task, plain, validated
from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.dataset import Dataset, make_dataset
from perceptron_playground.common.errors import InvalidInputError, refusal
from perceptron_playground.common.limits import Limits
from perceptron_playground.data.tables import read_table
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.trainer import GoOn
from perceptron_playground.loading import dataset_of


def _in_rows(inputs: Any, targets: Any) -> tuple[Any, Any]:
    """Programs also hold their data as tensors, with a column for each pattern, or with one-hot targets."""
    inputs, table = plain(inputs), np.array(plain(targets), object)
    rows = np.array(inputs, object)
    is_wide = table.ndim == 2 and table.shape[0] < table.shape[1]
    is_other_count = table.ndim == 1 and rows.shape[:1] != table.shape
    if (is_wide or is_other_count) and rows.shape[1:] == table.shape[-1:]:
        inputs, table = rows.T.tolist(), table.T
    if table.ndim == 2 and table.shape[1] > 1 and (table.sum(axis=1) == 1).all():
        table = table.argmax(axis=1)
    return inputs, (table[:, 0] if table.shape[1:] == (1,) else table).tolist()


def _dataset(inputs: Any, targets: Any, task: Any) -> Dataset:
    if targets is not None and not isinstance(targets, str) and not hasattr(inputs, "columns"):
        inputs, targets = _in_rows(inputs, targets)
    return dataset_of(inputs, targets, task, None, None, None)


def _dataset_from_code(text: str, limits: Limits) -> Dataset:
    """From the lines of a program that define the inputs, and then the targets."""
    fields = [field for field in read_fields(text) if not field.is_bare]
    tables = [[[number.value for number in vector] for vector in field.vectors] for field in fields]
    if len(tables) == 1 and len(tables[0]) > 1:
        tables = [[row[:-1] for row in tables[0]], [row[-1:] for row in tables[0]]]
    if len(tables) != 2:
        raise refusal("data", "no_data")
    inputs, targets = _in_rows(tables[0], tables[1] if tables[1][1:] else tables[1][0])
    return make_dataset(inputs, targets, task=likely_task(targets), limits=limits)


def check_program(
    inputs: Any, targets: Any, printed: Any, *, task: Any = None, **requirements: Any
) -> Report:
    """Judge a program from the weights that it printed, or from a list of them.

    Keywords are named as a run's settings, such as `learning_rate=0.1` or `batch_size=1`, and must hold.
    """
    checker = Checker(_dataset(inputs, targets, task), validated(RunSettings, requirements))
    return Report(
        checker.check(validated(CheckRequest, {"text" if isinstance(printed, str) else "weights": printed}))
    )


def check_request(
    data: Dataset | str, request: CheckRequest, required: RunSettings, limits: Limits, go_on: GoOn
) -> CheckResult:
    """As `check_program`, within a server's limits. Data as text are a table, or a program's two arrays."""
    if not isinstance(data, str):
        return Checker(data, required, go_on, limits).check(request)
    try:
        is_code = "[" in data.partition("\n")[0] or "[[" in data
        dataset = (
            _dataset_from_code(data, limits)
            if is_code
            else read_table(data.encode(errors="replace"), limits=limits).dataset()
        )
    except InvalidInputError as error:
        raise InvalidInputError("data", error.message, error.code, **error.values) from None
    reply = check_request(dataset, request, required, limits, go_on)
    if program := reply["program"]:
        program["data"] = program["data"] or as_table(dataset) | {"name": "Your data"}
    return reply


class Recorder:
    """Call it with your weights before the loop and after every update, and then ask it to `check` them."""

    def __init__(self, inputs: Any, targets: Any = None, *, task: Any = None) -> None:
        self._dataset = _dataset(inputs, targets, task)
        self._entries: list[Floats] = []
        self._blocks: list[Block] = []

    def __call__(self, *weights: Any, **named: Any) -> None:
        """Copies numbers, arrays, lists, tensors, a dictionary of them, or a PyTorch module."""
        numbers, blocks = arrays.flattened(iter([*weights, named]))
        sizes, known = ([block.rows * block.columns for block in own] for own in (blocks, self._blocks))
        if self._entries and sizes != known:
            raise refusal("weights", "entry_size.recorded", entry=len(self._entries))
        self._entries.append(numbers)
        self._blocks = blocks

    def check(self, **requirements: Any) -> Report:
        """As `check_program`."""
        if not self._entries:
            raise refusal("weights", "no_weights.recorded")
        checker = Checker(self._dataset, validated(RunSettings, requirements))
        return Report(checker.judge(checker.recorded(np.array(self._entries), self._blocks)))


def check_gradient(
    inputs: Any,
    targets: Any,
    weights: Any,
    gradient: Any,
    *,
    cost: Callable[[Any], Any] | None = None,
    task: Any = None,
    **requirements: Any,
) -> Report:
    """Judge the gradient of the loss over all rows, against ours and against finite differences.

    `gradient` is its value at `weights`, or a function of them. `cost` is your own loss, as such a function.
    """
    dataset = _dataset(inputs, targets, task)

    def checker_at(rate: float) -> Checker:
        step = {"learning_rate": rate, "batch_size": "all", "momentum": 0.0, "optimizer": "sgd"}
        return Checker(dataset, validated(RunSettings, requirements | step))

    return judge_gradient(checker_at, weights, gradient, cost)

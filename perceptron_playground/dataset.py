"""A labelled table of numbers, and the checks that make one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.coding import ColumnCoding, code_rows, table_columns
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.limits import Limits
from perceptron_playground.text import isolated
from perceptron_playground.values import as_list
from perceptron_playground.values import as_matrix as as_matrix

Label = int | float | str
Task = Literal["classification", "regression"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """`targets` holds each row's position in `classes`, or its value in a regression."""

    inputs: Floats
    targets: Floats
    task: Task
    classes: tuple[Label, ...]
    input_names: tuple[str, ...]
    name: str = "Untitled"
    target_name: str = "target"
    notes: tuple[str, ...] = ()
    coding: tuple[ColumnCoding, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.targets)

    def labels(self, rows: Rows | slice = slice(None)) -> list[Label]:
        """The targets as the user gave them."""
        values: list[Label] = self.targets[rows].tolist()
        return values if self.task == "regression" else [self.classes[int(value)] for value in values]

    def as_inputs(self, rows: Any, limits: Limits) -> Floats:
        """New rows as a matrix. They may have the words and amounts that the dataset's table had."""
        if self.coding:  # coding a cell takes ten times as long as reading one, and cannot be interrupted
            replace(limits, cells=max(1, limits.cells // 10)).check_shape(
                "inputs", len(rows), len(self.input_names)
            )
        return as_matrix(code_rows(rows, self.input_names, self.coding), limits)

    def thinned(self, max_rows: int | None) -> Rows:
        """At most `max_rows` row numbers, ascending. Random, since a stride can miss a whole class."""
        if max_rows is None or self.rows <= max_rows:
            return np.arange(self.rows, dtype=np.uint32)
        chosen = np.random.default_rng(0).choice(self.rows, max_rows, replace=False)
        return np.sort(chosen).astype(np.uint32)


def make_dataset(
    inputs: ArrayLike | Sequence[Sequence[float]],
    targets: ArrayLike | Sequence[Label],
    *,
    task: Task = "classification",
    classes: ArrayLike | Sequence[Label] | None = None,
    input_names: ArrayLike | Sequence[str] | None = None,
    name: str = "Untitled",
    target_name: str = "target",
    notes: Sequence[str] = (),
    coding: Sequence[ColumnCoding] = (),
    limits: Limits = Limits(),  # noqa: B008 - frozen
) -> Dataset:
    """Check raw values and encode the targets. Lists and NumPy arrays may hold NumPy's scalars too."""
    if task not in ("classification", "regression"):
        raise InvalidInputError("task", "Set task to classification or regression.", "unknown_task")
    limits.check_text("name", name)
    limits.check_text("target_name", target_name)
    matrix = as_matrix(inputs, limits)
    rows, width = matrix.shape
    given = as_list(targets, "targets")
    if len(given) != rows:
        message = f"There are {len(given)} targets for {rows} rows. Give one target for each row."
        raise InvalidInputError("targets", message, "target_count", targets=len(given), rows=rows)
    names = _names(input_names, width, limits)
    for column in coding:
        limits.check_text("coding", max([column["column"], column["unit"], *column["words"]], key=len))
    table_columns(names, coding)
    named = None if classes is None else as_list(classes, "classes")
    ordered: list[Label] = []
    if task == "regression":
        if named:
            raise InvalidInputError("classes", "A regression has no classes. Leave them out.", "no_classes")
        encoded = _real_targets(given, limits)
    else:
        ordered, encoded = _class_targets(given, named, limits)
    return Dataset(
        matrix, encoded, task, tuple(ordered), names, name, target_name, tuple(map(str, notes)), tuple(coding)
    )


def as_label(value: Any, field: str, limits: Limits) -> Label:
    """Python's own int, float or str. Whole numbers become ints, and so do False and True."""
    if isinstance(value, str | bytes):
        text = str(value) if isinstance(value, str) else value.decode(errors="replace")
        limits.check_text(field, text)
        return text
    if isinstance(value, Integral | np.bool_):
        return int(value)
    if isinstance(value, Real) and math.isfinite(value):
        number = float(value)
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    shown = isolated(str(value))
    message = f"{shown} cannot be a target. Use finite numbers or text, and drop the rows that have neither."
    raise InvalidInputError(field, message, "bad_label", label=shown)


def select_classes(dataset: Dataset, keep: Sequence[Label] | None, positive: Label | None) -> Dataset:
    """Keep only some classes, in the order given, then set one class against the rest."""
    if dataset.task == "regression" and (keep is not None or positive is not None):
        raise InvalidInputError(
            "classes" if keep is not None else "positive",
            "A regression has no classes. Leave this out, or set task to classification.",
            "no_classes",
        )
    if keep is not None:
        dataset = _keep_classes(dataset, [_find_class(dataset, label, "classes") for label in keep])
    if positive is None:
        return dataset
    chosen = _find_class(dataset, positive, "positive")
    label = dataset.classes[chosen]
    other = dataset.classes[1 - chosen] if len(dataset.classes) == 2 else f"not {label}"
    return replace(dataset, targets=(dataset.targets == chosen).astype(np.float64), classes=(other, label))


def _keep_classes(dataset: Dataset, kept: list[int]) -> Dataset:
    if len(set(kept)) != len(kept) or len(kept) < 2:
        raise InvalidInputError("classes", "Name at least two classes, each of them once.", "too_few_classes")
    positions = np.full(len(dataset.classes), -1.0)
    positions[kept] = np.arange(len(kept))
    targets = positions[dataset.targets.astype(np.intp)]
    rows = targets >= 0
    notes = dataset.notes
    if not rows.all():
        others = _listed([label for k, label in enumerate(dataset.classes) if k not in kept])
        notes += (f"Left out {int((~rows).sum()):,} rows of the classes not chosen: {others}.",)
    classes = tuple(dataset.classes[k] for k in kept)
    return replace(dataset, inputs=dataset.inputs[rows], targets=targets[rows], classes=classes, notes=notes)


def _find_class(dataset: Dataset, wanted: Label, field: str) -> int:
    """A form sends every label as text, so "1" also finds the number 1."""
    if wanted in dataset.classes:
        return dataset.classes.index(wanted)
    for position, label in enumerate(dataset.classes):
        if str(label) == str(wanted) or (isinstance(label, int) and f"{label}.0" == wanted):
            return position
    message = f"There is no class {_shown(wanted)}. Choose from {_listed(dataset.classes)}."
    raise InvalidInputError(field, message, "unknown_class", label=str(wanted), classes=list(dataset.classes))


def _names(given: Any, width: int, limits: Limits) -> tuple[str, ...]:
    if given is None:
        return tuple(f"x{k + 1}" for k in range(width))
    names = tuple(map(str, as_list(given, "input_names")))
    if len(names) != width:
        message = f"There are {len(names)} names for {width} inputs. Give one name for each input."
        raise InvalidInputError("input_names", message, "name_count", names=len(names), inputs=width)
    limits.check_text("input_names", max(names, key=len))
    return names


def _real_targets(targets: Sequence[Any], limits: Limits) -> Floats:
    for number, target in enumerate(targets):
        is_plain = type(target) is float and math.isfinite(target)
        if not is_plain and isinstance(label := as_label(target, "targets", limits), str):
            message = (
                f"Row {number} has the text {_shown(label)}. Give numbers, or set task to classification."
            )
            raise InvalidInputError("targets", message, "text_target", row=number, label=label)
    return np.array(targets, dtype=np.float64)


def _class_targets(
    targets: Sequence[Any], named: Sequence[Any] | None, limits: Limits
) -> tuple[list[Label], Floats]:
    """The classes in their order, and each target's position among them."""
    try:
        distinct = dict.fromkeys(targets)
    except TypeError:
        message = "Give one number or text for each row, not a list."
        raise InvalidInputError("targets", message, "nested_targets") from None
    labels = {raw: as_label(raw, "targets", limits) for raw in islice(distinct, limits.classes + 1)}
    if named is None:
        limits.check_classes("targets", len(distinct))
        classes = sorted(set(labels.values()), key=lambda label: (isinstance(label, str), label))
    else:
        limits.check_classes("classes", len(named))
        classes = [as_label(label, "classes", limits) for label in named]
    positions = {label: position for position, label in enumerate(classes)}
    if len(positions) != len(classes):
        raise InvalidInputError("classes", "A class is named twice. Name each class once.", "repeated_class")
    if len(classes) < 2:
        message = "There is only one class. Add a row of another, or name both in classes (positive last)."
        raise InvalidInputError("classes", message, "one_class")
    for label in labels.values():
        if label not in positions:
            message = f"{_shown(label)} is not among the classes ({_listed(classes)}). Add it to classes."
            raise InvalidInputError("targets", message, "unlisted_class", label=label, classes=classes)
    limits.check_classes("targets", len(distinct))
    places = {raw: positions[label] for raw, label in labels.items()}
    return classes, np.fromiter(map(places.__getitem__, targets), np.float64, len(targets))


def _shown(label: Label) -> str:
    return f"'{isolated(label)}'" if isinstance(label, str) else str(label)


def _listed(labels: Sequence[Label]) -> str:
    return ", ".join(isolated(str(label)) for label in labels[:12]) + (", …" if len(labels) > 12 else "")

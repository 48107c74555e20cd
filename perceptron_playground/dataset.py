"""A labelled table of numbers, and the checks that make one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from perceptron_playground.arrays import Floats, Rows
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.limits import Limits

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

    @property
    def rows(self) -> int:
        return len(self.targets)

    def labels(self, rows: Rows | slice = slice(None)) -> list[Label]:
        """The targets as the user gave them."""
        values: list[Label] = self.targets[rows].tolist()
        return values if self.task == "regression" else [self.classes[int(value)] for value in values]

    def thinned(self, max_rows: int | None) -> Rows:
        """At most `max_rows` row numbers, ascending. Random, since a stride can miss a whole class."""
        if max_rows is None or self.rows <= max_rows:
            return np.arange(self.rows, dtype=np.uint32)
        chosen = np.random.default_rng(0).choice(self.rows, max_rows, replace=False)
        return np.sort(chosen).astype(np.uint32)


def make_dataset(
    inputs: Floats | Sequence[Sequence[float]],
    targets: Sequence[Label],
    *,
    task: Task = "classification",
    classes: Sequence[Label] | None = None,
    input_names: Sequence[str] | None = None,
    name: str = "Untitled",
    target_name: str = "target",
    notes: Sequence[str] = (),
    limits: Limits = Limits(),  # noqa: B008 - frozen
) -> Dataset:
    """Check raw values and encode the targets."""
    matrix = as_matrix(inputs, limits)
    rows, width = matrix.shape
    if len(targets) != rows:
        raise InvalidInputError(
            "targets", f"There are {len(targets)} targets for {rows} rows. Give one target for each row."
        )
    names = tuple(f"x{k + 1}" for k in range(width)) if input_names is None else tuple(input_names)
    if len(names) != width:
        raise InvalidInputError(
            "input_names", f"There are {len(names)} names for {width} inputs. Give one name for each input."
        )
    if task == "regression":
        ordered: list[Label] = []
        encoded = _real_targets(targets, classes)
    else:
        ordered = _classes(targets, classes, limits)
        encoded = _class_positions(targets, ordered)
    return Dataset(matrix, encoded, task, tuple(ordered), names, name, target_name, tuple(notes))


def as_matrix(inputs: Floats | Sequence[Sequence[float]], limits: Limits) -> Floats:
    """Rows of equal length, within the limits, as one finite array."""
    if len(inputs) == 0 or len(inputs[0]) == 0:
        raise InvalidInputError("inputs", "There are no values. Give at least one row with one number.")
    width = len(inputs[0])
    limits.check_shape("inputs", len(inputs), width)
    if not isinstance(inputs, np.ndarray):
        for number, row in enumerate(inputs):
            if len(row) != width:
                raise InvalidInputError(
                    "inputs",
                    f"Row {number} has {len(row)} values and row 0 has {width}. Make all rows equally long.",
                )
    matrix = np.ascontiguousarray(inputs, dtype=np.float64)
    if not np.isfinite(matrix).all():
        number = int(np.isfinite(matrix).all(axis=1).argmin())
        raise InvalidInputError("inputs", f"Row {number} holds a value that is not finite. Use real numbers.")
    return matrix


def select_classes(dataset: Dataset, keep: Sequence[Label] | None, positive: Label | None) -> Dataset:
    """Keep only some classes, in the order given, then set one class against the rest."""
    if dataset.task == "regression" and (keep is not None or positive is not None):
        raise InvalidInputError(
            "classes" if keep is not None else "positive",
            "A regression has no classes. Leave this out, or set task to classification.",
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
        raise InvalidInputError("classes", "Name at least two classes, each of them once.")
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
    raise InvalidInputError(field, f"There is no class {wanted!r}. Choose from {_listed(dataset.classes)}.")


def _real_targets(targets: Sequence[Label], classes: Sequence[Label] | None) -> Floats:
    if classes:
        raise InvalidInputError("classes", "A regression has no classes. Leave them out.")
    for number, target in enumerate(targets):
        if isinstance(target, str):
            raise InvalidInputError(
                "targets",
                f"Row {number} has the text {target!r}. Give numbers, or set task to classification.",
            )
    return np.array(targets, dtype=np.float64)


def _classes(targets: Sequence[Label], named: Sequence[Label] | None, limits: Limits) -> list[Label]:
    if named is None:
        distinct = set(targets)
        limits.check_classes("targets", len(distinct))
        named = sorted(distinct, key=lambda label: (isinstance(label, str), label))
    limits.check_classes("classes", len(named))
    if len(set(named)) != len(named):
        raise InvalidInputError("classes", "A class is named twice. Name each class once.")
    if len(named) < 2:
        raise InvalidInputError(
            "classes",
            "There is only one class. Add a row of another, or name both in classes (positive last).",
        )
    whole = (int(c) if isinstance(c, float) and c.is_integer() and abs(c) < 2**53 else c for c in named)
    return list(whole)


def _class_positions(targets: Sequence[Label], classes: Sequence[Label]) -> Floats:
    positions = {label: position for position, label in enumerate(classes)}
    try:
        return np.fromiter((positions[target] for target in targets), np.float64, len(targets))
    except KeyError as error:
        raise InvalidInputError(
            "targets", f"{error.args[0]!r} is not among the classes ({_listed(classes)}). Add it to classes."
        ) from None


def _listed(labels: Sequence[Label]) -> str:
    return ", ".join(str(label) for label in labels[:12]) + (", …" if len(labels) > 12 else "")

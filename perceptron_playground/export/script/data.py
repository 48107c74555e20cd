"""The part of a script before its loop: the patterns X, the targets T, and the start."""

import numpy as np

from perceptron_playground.dataset import Dataset
from perceptron_playground.export.names import download_name
from perceptron_playground.export.points import class_cells
from perceptron_playground.export.script.literals import array, comment, listing, names, number
from perceptron_playground.export.script.ties import TieTest
from perceptron_playground.learning.chance import SPLIT_STREAM
from perceptron_playground.learning.features import Term, are_raw_inputs, expand
from perceptron_playground.learning.problem import Problem

MAX_LITERAL_CELLS = 2000
_TERMS = {
    "input": "X[:, {}]",
    "square": "X[:, {}] ** 2",
    "product": "X[:, {}] * X[:, {}]",
    "sine": "np.sin(X[:, {}])",
}


def is_large(dataset: Dataset) -> bool:
    return dataset.inputs.size + dataset.rows > MAX_LITERAL_CELLS


def splits_by_generator(problem: Problem) -> bool:
    return len(problem.test_rows) > MAX_LITERAL_CELLS


def data_lines(problem: Problem) -> list[str]:
    dataset = problem.dataset
    return [
        *comment(f"Inputs: {names(dataset.input_names)}"),
        *comment(_about_targets(problem)),
        *(_from_file(problem) if is_large(dataset) else _from_literals(problem)),
        *_features(problem),
        *_split(problem),
        *_standardising(problem),
        *_order(problem),
    ]


def _is_signed(problem: Problem) -> bool:
    return problem.settings.model in ("tanh", "linear") and not problem.rule.regression


def _about_targets(problem: Problem) -> str:
    classes = problem.dataset.classes
    if not classes:
        return f"Target: {names([problem.dataset.target_name])}"
    if problem.units > 1:
        return f"Classes, from 0: {names(classes)}"
    off = -1 if _is_signed(problem) else 0
    return f"Targets: {off} for class {names(classes[:1])}, 1 for class {names(classes[1:])}"


def _from_literals(problem: Problem) -> list[str]:
    dataset = problem.dataset
    lines = array("X", dataset.inputs)
    if problem.rule.regression:
        return lines + array("T", dataset.targets)
    if problem.units > 1:
        labels = listing("labels = np.array([", [number(label) for label in dataset.targets], "])")
        return [*lines, *labels, _targets_from_labels(problem)]
    targets = 2 * dataset.targets - 1 if _is_signed(problem) else dataset.targets
    return lines + listing("T = np.array([", [number(target) for target in targets], "])")


def _from_file(problem: Problem) -> list[str]:
    name = download_name(problem.dataset.name, "points")
    lines = [
        "# Export the points as CSV too, and run this script in the folder that holds them.",
        f'with open({name!r}, encoding="utf-8-sig", newline="") as file:',
        "    rows = list(csv.reader(file))[1:]",
        "X = np.array([row[:-1] for row in rows], dtype=float)",
    ]
    if problem.rule.regression:
        return [*lines, "T = np.array([row[-1] for row in rows], dtype=float)"]
    return [
        *lines,
        *listing("classes = [", [repr(cell) for cell in class_cells(problem.dataset)], "]"),
        "labels = np.array([classes.index(row[-1]) for row in rows])",
        _targets_from_labels(problem),
    ]


def _targets_from_labels(problem: Problem) -> str:
    targets = f"np.eye({problem.units})[labels]" if problem.units > 1 else "labels"
    remark = "  # a column for each class's unit" if problem.units > 1 else ""
    return f"T = 2 * {targets} - 1{remark}" if _is_signed(problem) else f"T = {targets}{remark}"


def _features(problem: Problem) -> list[str]:
    if are_raw_inputs(problem.terms, len(problem.dataset.input_names)):
        return []
    columns = listing("X = np.column_stack([", [_term(term) for term in problem.terms], "])")
    return ["", *comment(f"Features: {names(problem.settings.features or [])}"), *columns]


def _term(term: Term) -> str:
    return _TERMS[term.kind].format(*term.columns)


def _split(problem: Problem) -> list[str]:
    held = problem.test_rows
    if not len(held):
        return []
    if splits_by_generator(problem):
        rows = [f"test_rows = shuffled(len(X), stream={SPLIT_STREAM})[:{len(held)}]"]
    else:
        rows = listing("test_rows = [", [str(row) for row in held.tolist()], "]")
    return ["", *rows, "X, T = np.delete(X, test_rows, axis=0), np.delete(T, test_rows, axis=0)"]


def _standardising(problem: Problem) -> list[str]:
    if not problem.scaling:
        return []
    lines = ["", "# Standardise each feature."]
    raw = expand(problem.terms, problem.dataset.inputs)
    sizes = np.abs(raw[problem.train_rows]).max(axis=0)
    if ((sizes > 1e140) | ((sizes > 0) & (sizes < 1e-140))).any():
        lines.append("X = np.ldexp(X, -np.frexp(abs(X).max(axis=0))[1])  # so that squares stay in range")
    if problem.patterns.reach.all():
        return [*lines, "X = (X - X.mean(axis=0)) / X.std(axis=0)"]
    return [
        *lines,
        "varies = X.min(axis=0) < X.max(axis=0)",
        "X = varies * (X - X.mean(axis=0)) / np.where(varies, X.std(axis=0), 1)",
    ]


def _order(problem: Problem) -> list[str]:
    if isinstance(problem.settings.order, str):
        return []
    places = np.searchsorted(problem.train_rows, problem.patterns.rows)
    return ["", *listing("order = [", [str(n) for n in places.tolist()], "]"), "X, T = X[order], T[order]"]


def start_lines(problem: Problem, ties: TieTest) -> list[str]:
    w, b = problem.start[:, :-1], problem.start[:, -1]
    if problem.units == 1:
        lines = array("w", w[0]) if w.any() else [f"w = np.zeros({problem.width})"]
        lines.append(f"b = {float(b[0])!r}")
    else:
        lines = array("w", w) if w.any() else [f"w = np.zeros({w.shape})  # a row for each unit"]
        lines += array("b", b) if b.any() else [f"b = np.zeros({problem.units})"]
    if problem.settings.bias_update == "fixed":
        lines[-1] += "  # the bias stays fixed"
    lines.append(f"rate = {float(problem.first_rate)!r}")
    if problem.settings.bias_update == "radius":
        lines.append("r2 = (X**2).sum(axis=1).max()  # the square of the data's radius")
    if ties == "scaled":
        lines.append("reach = abs(X).max(axis=0)  # the size of each feature, for the tie test")
    return lines

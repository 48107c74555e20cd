"""Each slip is a program of its own, written without the code under test, whose output is pasted."""

import math

import numpy as np
import pytest

from perceptron_playground import Run, check_program
from perceptron_playground.hosting import HostedRun
from tests.check.asking import ask

X = np.array([[1.3, 0.4], [-0.7, 1.1], [0.2, -1.6], [2.1, 1.7], [-1.2, -0.3], [0.6, 0.9]])
T = np.array([1, 0, 1, 0, 0, 1])
SQUARE, AND = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 0, 0, 1])
SIGMOID = {"model": "sigmoid", "learning_rate": 0.5}


def check(lines, x=X, t=T, request=None, **settings):
    return ask("\n".join(lines), x, t, settings, **request or {})


def patterns(x=X, t=T, epochs=5):
    return list(zip(x, t, strict=True)) * epochs


def perceptron(rate=0.1, step=lambda a: (1 + np.sign(a)) / 2, data=None):
    w, b = np.zeros(2), 0.0
    for x, t in data or patterns():
        y = step(w[0] * x[0] + w[1] * x[1] + b)
        if y != t:
            w = w + rate * (t - y) * x
            b = b + rate * (t - y)
            yield f"w = {w}, b = {b}"


def subtracts_b_but_adds_to_it():
    w, b = np.zeros(2), 0.0
    for x, t in patterns():
        if error := t - np.heaviside(w @ x - b, 0.5):
            w, b = w + 0.1 * error * x, b + 0.1 * error
            yield f"{w} {b}"


def adds_b_but_subtracts_from_it():
    w, b = np.zeros(2), 0.0
    for x, t in patterns():
        if error := t - np.heaviside(w @ x + b, 0.5):
            w, b = w + 0.1 * error * x, b - 0.1 * error
            yield f"{w} {b}"


def forgets_the_bias():
    w, b = np.zeros(2), 0.0
    for x, t in patterns():
        if error := t - np.heaviside(w @ x + b, 0.5):
            w += 0.1 * error * x
            yield f"{w} {b}"


def signed_labels(sign=np.sign):
    w = np.zeros(3)
    for x, y in patterns(np.column_stack([X, np.ones(6)]), 2 * T - 1):
        if sign(w @ x) != y:
            w += 0.1 * (y - sign(w @ x)) * x
            yield repr(w)


def whole_epochs():
    w, b = np.zeros(2), 0.0
    for _ in range(5):
        errors = T - np.heaviside(X @ w + b, 0.5)
        w, b = w + 0.1 * errors @ X, b + 0.1 * errors.sum()
        yield f"{w} {b}"


def sigmoid(delta=lambda t, y: (t - y) * y * (1 - y), rate=0.5, targets=T, every=1):
    w1 = w2 = b = 0.0
    for n, ((x1, x2), t) in enumerate(patterns(t=targets), 1):
        d = delta(t, 1 / (1 + math.exp(-(w1 * x1 + w2 * x2 + b))))
        w1, w2, b = w1 + rate * d * x1, w2 + rate * d * x2, b + rate * d
        if n % every == 0:
            yield f"step {n}: {w1:.4f} {w2:.4f} {b:.4f}"


SLIPS = [
    ("bias_sign", subtracts_b_but_adds_to_it, {}),
    ("bias_sign", adds_b_but_subtracts_from_it, {}),
    ("no_bias_update", forgets_the_bias, {}),
    ("bias_step", perceptron, {"bias_update": "radius"}),
    ("learning_rate", lambda: perceptron(rate=0.37), {}),
    ("learning_rate", lambda: sigmoid(rate=0.037), SIGMOID),
    ("learning_rate", lambda: sigmoid(rate=1.7, every=6), SIGMOID),
    ("batch", whole_epochs, {}),
    ("online", perceptron, {"batch_size": "all"}),
    ("reduction", whole_epochs, {"batch_size": "all"}),
    ("missing_slope", lambda: sigmoid(lambda t, y: t - y), SIGMOID),
    ("gradient_ascent", lambda: sigmoid(lambda t, y: (y - t) * y * (1 - y)), SIGMOID),
    ("gradient_ascent", lambda: perceptron(rate=-0.1), {}),
    ("sigmoid_targets", lambda: sigmoid(targets=2 * T - 1), SIGMOID),
]


@pytest.mark.parametrize(("cause", "program", "options"), SLIPS)
def test_each_slip_and_each_other_setting_is_named(cause, program, options):
    verdict = check(program(), **options)
    assert (verdict["right"], verdict["cause"]) == (False, cause)
    assert verdict["first_difference"] is not None


def test_the_other_rate_is_named():
    verdict = check(sigmoid(rate=0.037), **SIGMOID)
    assert verdict["unmet"] == [{"setting": "learning_rate", "required": 0.5, "found": 0.037}]
    assert "a correct rule, but not the one required" in verdict["explanation"]


def test_doubled_steps_are_right_on_signed_labels_and_in_doubt_on_others():
    assert check(signed_labels(), t=2 * T - 1)["right"]
    verdict = check(signed_labels())
    assert (verdict["right"], verdict["cause"]) == (None, "doubled_step")


@pytest.mark.parametrize(
    ("program", "options", "cause"),
    [
        (perceptron, {}, None),
        (lambda: list(perceptron())[:2], {}, None),
        (lambda: ["Initial weights: [0 0 0]", *perceptron()], {}, None),
        (lambda: perceptron(step=lambda a: int(a > 0)), {}, "tie_rule"),
        (perceptron, {"tie": "mistake"}, "tie_rule"),
        (whole_epochs, {"batch_size": "all", "reduction": "sum"}, None),
        (lambda: (line.rsplit(" ", 1)[0] for line in forgets_the_bias()), {"bias_update": "fixed"}, None),
        (sigmoid, SIGMOID, None),
        (sigmoid, {**SIGMOID, "max_epochs": 1, "request": {"layout": "threshold_first"}}, None),
        (lambda: sigmoid(every=6), SIGMOID, None),
    ],
)
def test_a_right_program_has_no_difference(program, options, cause):
    verdict = check(program(), **options)
    assert (verdict["right"], verdict["first_difference"], verdict["cause"]) == (True, None, cause)
    assert verdict["compared"] == verdict["entries"] > 1


def test_rounding_at_a_tie_is_not_the_students_fault():
    lines = list(perceptron(step=lambda a: int(a >= 0), data=patterns(SQUARE, AND, 20)))
    # In floats it converges three updates early, which is no difference but deserves a word.
    verdict = check(lines, SQUARE, AND, tie="positive")
    assert (verdict["entries"], verdict["first_difference"]) == (8, None)
    assert verdict["reaches_end"]
    assert check(lines[:7], SQUARE, AND, tie="positive")["reaches_end"] is False
    assert check(lines, SQUARE, AND, tie="negative")["cause"] == "tie_rule"


def test_ties_on_random_decimals_may_go_either_way():
    random = np.random.default_rng(0)
    right = []
    for _ in range(5):
        x, t = random.integers(-3, 4, (5, 2)) / 10, np.array([0, 1, 0, 1, 1])
        lines = list(perceptron(step=lambda a: int(a >= 0), data=patterns(x, t, 8)))
        right.append(check(lines, x, t, tie="positive")["right"])
    assert right == [True] * 5


def test_a_typo_has_no_replay_and_a_given_tolerance_can_forgive_it():
    lines = list(sigmoid())
    *rest, bias = lines[7].split()
    lines[7] = f"{' '.join(rest)} {float(bias) + 0.002:.4f}"
    verdict = check(lines, **SIGMOID)
    assert [verdict[key] for key in ("first_difference", "line", "step", "compared")] == [7, 8, 8, 8]
    assert verdict["cause"] == "unexplained"
    assert "none of the usual slips" in verdict["explanation"]
    assert check(lines, request={"tolerance": 0.0015}, **SIGMOID)["first_difference"] is None


def test_an_update_after_convergence_is_not_right():
    lines = list(perceptron(rate=1, data=patterns(SQUARE, AND, 20)))
    verdict = check([*lines, "[9 9 9]"], SQUARE, AND, learning_rate=1)
    assert verdict["right"] is None


@pytest.mark.thorough
def test_a_clipped_gradient_is_no_slip():
    x, w, lines = np.column_stack([5 * X, np.ones(6)]), np.array([0.31, -0.27, 0.0]), []
    for _ in range(10):
        lines.append(str(w.tolist()))
        w = w + 0.01 * np.clip((T - 1 / (1 + np.exp(-x @ w))) @ x / 6, -0.5, 0.5)
    assert check_program(5 * X, T, "\n".join(lines))["right"] is None


@pytest.mark.thorough
def test_a_constant_input_of_a_half_is_no_slip():
    w, lines = np.zeros(3), []
    for x, t in patterns(np.column_stack([X, np.full(6, 0.5)])):
        lines.append(str(w.tolist()))
        w = w + 0.1 * (t - (w @ x > 0)) * x
    assert check_program(X, T, "\n".join(lines))["right"] is None


def test_smoothed_labels_are_no_slip():
    x, w, lines = np.column_stack([X, np.ones(6)]), np.array([0.31, -0.27, 0.1]), []
    for _ in range(10):
        lines.append(str(w.tolist()))
        w = w + 0.1 * (0.9 * T + 0.05 - 1 / (1 + np.exp(-x @ w))) @ x / 6
    assert check_program(X, T, "\n".join(lines))["right"] is None


@pytest.mark.parametrize("rows", [[5] * 10, [0, 1, 2, 3, 4] * 3], ids=["outside the loop", "one row short"])
def test_a_program_that_never_uses_some_rows_is_not_passed(rows):
    x, w, lines = np.column_stack([X, np.ones(6)]), np.zeros(3), ["[0.0, 0.0, 0.0]"]
    for k in rows:
        w = w + 0.1 * (T[k] - 1 / (1 + np.exp(-x[k] @ w))) * x[k]
        lines.append(str(w.tolist()))
    report = check_program(X, T, "\n".join(lines))
    assert (report["right"], report["cause"]) == (None, "skipped_rows")


def test_a_line_whose_weight_is_called_m_and_which_overflows():
    x, y, m, c, lines = X[:, 0], X[:, 1], 0.0, 0.0, []
    for n in range(14):
        m, c = m + 9 * np.mean((y - m * x - c) * x), c + 9 * np.mean(y - m * x - c)
        lines.append(f"iter {n}: m = {m:.6f}, c = {c:.6f}, cost = 2.5")
    report = check_program(X[:, :1], y, "\n".join([*lines, "m = nan, c = nan"]))
    assert report["program"]["words"] == "a linear unit, squared error, whole batch, rate 9"
    assert "Try a lower rate" in report["explanation"]


def test_a_bias_whose_gradient_is_0_by_symmetry_does_not_need_more_digits():
    x, w, lines = np.column_stack([X - X.mean(axis=0), np.ones(6)]), np.zeros(3), []
    for _ in range(8):
        lines.append(str(w.tolist()))
        w = w + 0.1 * (2 * T - 1 - x @ w) @ x / 6
    assert check_program(x[:, :2], T, "\n".join(lines))["right"] is True


def test_one_unit_of_several():
    classes = np.array([0, 1, 2, 1, 0, 2])
    lines = list(perceptron(data=patterns(t=1 * (classes == 2))))
    verdict = check(lines, t=classes, request={"unit": 2})
    assert (verdict["right"], "for class 2" in verdict["program"]["words"]) == (True, True)


def test_weights_that_turn_into_nan_are_not_right():
    assert check([*sigmoid(), "nan nan nan"], **SIGMOID)["right"] is None


def test_running_out_of_time_is_said():
    asked = iter(range(12))
    run = HostedRun.resume(Run(X, T, **SIGMOID).problem, go_on=lambda: next(asked, None) is not None)
    verdict = run.check("\n".join(sigmoid()))
    assert (verdict["right"], verdict["complete"]) == (None, False)
    assert "Time ran out" in verdict["explanation"]

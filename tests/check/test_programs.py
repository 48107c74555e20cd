"""Right programs are accepted and wrong ones named, with nothing said but the paste."""

import json
from pathlib import Path

import numpy as np
import pytest

from perceptron_playground import check_program
from tests.check import counts
from tests.check.asking import ask
from tests.check.generator import Program
from tests.check.students import DATA, SLIPS, SQUARE, Student, outcome, share

TRACES = json.loads(Path(__file__).with_name("traces.json").read_text(encoding="utf-8"))
PROGRAMS = json.loads(Path(__file__).with_name("programs.json").read_text(encoding="utf-8"))
AND = [0, 0, 0, 1]
SIX = DATA["six"][:2]


@pytest.mark.parametrize("case", TRACES, ids=lambda case: case["name"])
def test_traces_from_course_work(case):
    verdict = ask(**case["dataset"], settings=case["settings"], **case["request"])
    assert {name: verdict[name] for name in case["expect"]} == case["expect"]


@pytest.mark.thorough
def test_right_programs_are_accepted():
    def allowed(student):
        return ("accepted",) if student.moment in ("step", "update") else ("accepted", "undecided")

    assert [student for student in share([None], 12) if outcome(student) not in allowed(student)] == []


@pytest.mark.thorough
def test_wrong_programs_are_never_passed():
    assert "passed" not in [outcome(student) for student in share(SLIPS, 4)]


def generated(rows, epochs, every="step", output="sigmoid", **choices):
    x = np.random.default_rng(0).normal(size=(rows, 3)).round(2)
    p = Program(1, x, 1 * (x[:, 0] * x[:, 1] > 0), output, **choices)
    return check_program(p.x, p.labels, p.printed(p.entries(every, epochs)))


@pytest.mark.parametrize(
    ("rows", "choices", "words"),
    [
        (30, {"hidden": (8,), "batch": 10, "momentum": 0.9}, "batches of 10, shuffled order, rate 0.1"),
        (12, {"batch": 4, "l2": 0.01}, "batches of 4, shuffled order, rate 0.1, L2 penalty 0.01"),
        (6, {"hidden": (3,), "adam": True, "rate": 0.01, "l2": 0.1}, "Adam, rate 0.01, L2 penalty 0.1"),
        (6, {"hidden": (3,), "adam": True, "rate": 0.01, "prints_start": False}, "Adam, rate 0.01"),
    ],
)
def test_shuffled_rows_are_found_from_the_steps(rows, choices, words):
    reply = generated(rows, 3, order="shuffled", **choices)
    assert reply["right"] is True
    assert words in reply["program"]["words"]


def test_a_network_with_a_random_start_that_prints_every_100_epochs():
    p = Program(
        4, np.array(SQUARE, float), np.array([0, 1, 1, 0]), "sigmoid", (3,), rate=0.5, batch=4, summed=True
    )
    assert check_program(p.x, p.labels, p.printed(p.entries(100, 500), 8))["right"] is True


@pytest.mark.thorough
def test_adams_penalty_is_fitted():
    reply = generated(6, 12, hidden=(3,), batch=6, adam=True, rate=0.01, l2=0.0037)
    assert (reply["right"], reply["program"]["words"].rpartition(", ")[2]) == (True, "L2 penalty 0.0037")


@pytest.mark.parametrize("case", PROGRAMS, ids=lambda case: case["name"])
def test_programs_from_course_work_with_no_setting_given(case):
    reply = check_program(case["inputs"], case["targets"], case["printed"])
    assert reply["right"] in case["right"]
    assert (reply["first_difference"] is None) if reply["right"] else reply["explanation"]
    assert (reply["print_statement"] is not None) == (reply["right"] is None)


@pytest.mark.parametrize(
    ("seed", "every", "digits"),
    [
        (1011, "step", None),
        (2046, "step", 1),
        (868, "step", 1),
        (60142, "step", 1),
        (11007, "step", 2),
        (2078, 1, None),
        (814, 1, None),
        (3078, 1, 4),
    ],
)
@pytest.mark.thorough
def test_a_right_program_of_which_one_part_fits_other_steps_is_not_blamed(seed, every, digits):
    assert counts.answer(seed, False, every, digits)[1]["right"] is not False


@pytest.mark.parametrize("seed", [411, 412, 492, 710, 721, 10368, 20379, 50023, 52023, 52385, 80117])
@pytest.mark.thorough
def test_a_right_program_that_begins_like_another_is_accepted(seed):
    assert counts.answer(seed, False)[1]["right"] is True


@pytest.mark.parametrize(
    ("seed", "digits"), [(880, 1), (1404, 3), *((seed, None) for seed in (30200, 50060, 51159, 56349))]
)
def test_a_slip_that_prints_like_a_right_program_is_not_passed(seed, digits):
    assert counts.answer(seed, True, "step", digits)[1]["right"] is not True


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(56440, id="a perceptron's bias without its rate, in two updates"),
        pytest.param(54289, id="a silent ReLU hides rows from the last layer"),
        pytest.param(50448, id="single precision and small steps"),
        pytest.param(80783, id="a sum and a mean fit one part alike"),
        pytest.param(51095, id="a standardised perceptron on all rows"),
    ],
)
def test_a_fault_that_shows_little_is_found_in_its_layer(seed):
    assert counts.outcome(*counts.answer(seed, True)) == "false"


def test_a_long_perceptron_that_prints_only_its_updates_is_in_the_order_of_the_data():
    reply = generated(40, 3, "update", output="step")
    assert reply["program"]["words"] == "a perceptron, one row at a time, rate 0.1"


@pytest.mark.parametrize("is_wrong", [False, True])
@pytest.mark.parametrize("seed", [22, 26, 28])
def test_generated_programs(seed, is_wrong):
    program, reply = counts.answer(seed, is_wrong)
    assert counts.outcome(program, reply) == ("false" if is_wrong else "true")
    assert counts.answer(seed, is_wrong, "step", 2)[1]["right"] is not is_wrong


@pytest.mark.parametrize(
    "slip", [slip for slip in SLIPS if slip not in ("doubled_step", "no_movement", "batch")]
)
def test_each_slip_is_found_through_every_other_convention(slip):
    verdict = Student("cloud", "mistake", "step", "threshold_first", True, "c", slip).verdict()
    assert (verdict["right"], verdict["reaches_end"]) == (False, None)
    assert slip in (verdict["cause"], *verdict["also_fits"])


def test_what_was_assumed_is_said_and_makes_the_run_follow():
    student = Student("six", "negative", "epoch", "threshold_first", True, "numpy")
    assumed = student.verdict()["assumed"]
    assert assumed == {
        "layout": "threshold_first",
        "after": "epoch",
        "includes_start": True,
        "first": 1,
        "every": 1,
        "ties": ["negative", "mistake"],
        "settings": {"tie": "negative"},
    }
    said = {name: assumed[name] for name in ("layout", "after", "includes_start")}
    again = ask(student.printed(), *SIX, {"learning_rate": 0.25, **assumed["settings"]}, **said)
    assert (again["right"], again["cause"], again["first_difference"]) == (True, None, None)


def test_a_result_below_a_short_trace_reaches_the_end():
    text = "w = [0 0] b = -1\nw = [1 1] b = 0\nfinal w = [2 1] b = -3"
    assert ask(text, SQUARE, AND, {"learning_rate": 1})["reaches_end"]


def test_weights_printed_without_their_bias_are_not_blamed():
    lines = [str(w) for w, _ in Student("six", "positive", "update", "bias_last", False, "numpy").weights()]
    verdict = ask("\n".join(lines), *SIX, {"learning_rate": 0.25})
    assert (verdict["right"] is not False, verdict["assumed"]["layout"]) == (True, None)


@pytest.mark.parametrize(("data", "right"), [("cloud", True), ("six", None)])
def test_a_bias_that_is_subtracted_is_right_unless_one_that_is_added_prints_the_same(data, right):
    inputs, targets, rate = DATA[data]
    student = Student(data, "positive", "update", "threshold_last", False, "named")
    verdict = ask(student.printed().replace(" b =", " bias ="), inputs, targets, {"learning_rate": rate})
    assert (verdict["right"], verdict["assumed"]["layout"]) == (right, "threshold_last")


def test_another_rate_is_told():
    text = Student("six", "negative", "epoch", "bias_first", True, "r").printed()
    verdict = ask(text, *SIX, {"learning_rate": 0.1})
    assert (verdict["right"], verdict["cause"]) == (False, "learning_rate")
    assert verdict["assumed"]["settings"] == {"tie": "negative", "learning_rate": 0.25}


def test_weights_that_need_no_update_show_nothing():
    settings = {"initial_weights": [[1, 1]], "initial_bias": [-1.5]}
    assert ask("[1 1 -1.5]\n" * 8, SQUARE, AND, settings)["right"] is None
    assert ask("[0 0 0]\n" * 3, SQUARE, AND, {})["right"] is None  # a > 0 has its first update at step 4


@pytest.mark.parametrize(("moves_bias", "right", "cause"), [(1, True, "start"), (0, False, "no_bias_update")])
def test_a_program_with_a_random_start_of_its_own(moves_bias, right, cause):
    w = np.array([0.73519, -0.41277, 0.20941])
    lines = [f"initial weights {w.round(4)}"]
    for x, t in 5 * list(zip(*SIX, strict=True)):
        w = w + 0.1 * (t - (w @ [*x, 1] > 0)) * np.array([*x, moves_bias])
        lines.append(f"weights {w.round(4)}")
    verdict = ask("\n".join(lines), *SIX, {})
    assert (verdict["right"], verdict["cause"]) == (right, cause)
    assert verdict["assumed"]["settings"]["initial_bias"] == [0.2094]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[[0 0]\n [0 1]\n [1 0]\n [1 1]]\n[0 0 0 1]", "[0 0 0 1]\n1.0"),
        ("X shape: (4, 2)", "0 AND 0 = 0\n0 AND 1 = 0\n1 AND 0 = 0\n1 AND 1 = 1"),
        ("Training on 4 patterns", "Input: [0 0], Predicted: 0, Expected: 0\n[0.5 0.5] => 0"),
        ("", "Predictions: [0, 0, 0, 1]\nAccuracy: 1.0"),
    ],
)
def test_what_comes_before_and_after_the_weights_is_passed_over(before, after):
    for style in ("numpy", "named"):
        text = Student("and", "positive", "update", "bias_last", False, style).printed()
        verdict = ask(f"{before}\n{text}\n{after}", SQUARE, AND, {"learning_rate": 1})
        assert (verdict["right"], verdict["reaches_end"], verdict["entries"]) == (True, True, 11)


def test_updates_that_cancel_in_each_epoch_are_not_blamed():
    verdict = ask("[0 0 0]\n" * 6, SQUARE, [0, 1, 1, 0], {"learning_rate": 1})
    assert (verdict["right"], "cancel" in verdict["explanation"]) == (None, True)


def test_one_entry_that_a_slip_ends_on_is_not_passed_as_a_threshold():
    """With a > 0 and the bias moved the wrong way, AND is solved by luck in one update."""
    verdict = ask("w = [0.1 0.1] b = -0.1", SQUARE, AND, {})
    assert verdict["right"] is None


@pytest.mark.parametrize(
    "text",
    [
        "[1] 4 2\n[1] -1  0  0\n[1] 0 1 1\n[1] 0 0 0 1",
        '[1] "w = 0 0 b = -1"\n[1] "w = 1 1 b = 0"',
        "[1] 0 0\n[3] -1\n[1] 1 1\n[3] 0",
        "     [,1]\n[1,]    0\n[2,]    0\n[3,]   -1\n     [,1]\n[1,]    1\n[2,]    1\n[3,]    0",
        "     [,1] [,2] [,3]\n[1,]   -1    0    0\n[2,]    0    1    1",
        "$weights\n[1] 0 0\n\n$bias\n[1] -1\n\n$weights\n[1] 1 1\n\n$bias\n[1] 0\n",
        "ans =\n\n   4   2\n\nH =\n\n   0   0  -1\n   1   1   0\n\npredictions =\n\n  0  0  0  1",
        "weights[0] = 0.0\nweights[1] = 0.0\nbias = -1.0\nweights[0] = 1.0\nweights[1] = 1.0\nbias = 0.0",
        "w0 = -1.0, w = [0.0, 0.0]\nw0 = 0.0, w = [1.0, 1.0]",
    ],
)
def test_what_r_octave_and_c_print(text):
    verdict = ask(text, SQUARE, AND, {"learning_rate": 1})
    assert (verdict["right"], verdict["entries"]) == (True, 2)

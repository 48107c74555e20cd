"""The manual's example loads, and each way of spoiling it is reported at its line."""

import pytest

from perceptron_playground.course.lessons import lesson as building
from perceptron_playground.course.lessons.format import (
    Condition,
    DataSetup,
    Focus,
    Hand,
    LessonFile,
    NumberCheck,
    Option,
    Setup,
    Step,
)
from perceptron_playground.course.lessons.yaml_file import LessonFault


def test_the_manuals_example_has_the_numbers_of_a_run_by_hand(read, example):
    lesson = read(example)
    first, second, _ = lesson.steps
    assert lesson.slug == "or-gate"
    assert "The weights are (0, 0). Next comes the pattern (0, 1)" in first.text
    assert (first.number["answer"], first.number["slips"][0]["answer"]) == (1, -1)
    assert first.explanation == "<p>The weights are now (0, 1).</p>"
    assert second.setup == first.setup
    assert (second.then.recipe, second.then.settings) == ("perceptron", {"learning_rate": 1})
    assert [bool(step.goal) for step in lesson.steps] == [False, False, True]


def test_the_manual_names_every_field(manual):
    for model in (LessonFile, Step, Setup, Hand, Focus, DataSetup, NumberCheck, Option, Condition):
        assert [name for name in model.model_fields if f"`{name}" not in manual] == []


def test_a_file_from_a_windows_editor_reads_the_same(read, example):
    assert read(example.replace("\n", "\r\n").encode("utf-8-sig")).steps == read(example).steps


@pytest.mark.parametrize(
    ("good", "bad", "says"),
    [
        ("{preset: or}", "{preset: nor}", "preset: There is no such preset"),
        ("{preset: or}", "{preset: or, targets: [1]}", "Leave out targets"),
        ("{preset: or}", "{inputs: [[0], [1]], targets: [0]}", "1 target for 2 rows"),
        ("{learning_rate: 1}", "{learning_rate: -1}", "learning_rate: Give a number above 0"),
        ("{learning_rate: 1}", "{learning_rat: 1}", "learning_rat: There is no such field"),
        ("{learning_rate: 1}", "{loss: squared}", "loss: The perceptron model has no such setting"),
        ("{learning_rate: 1}", "{features: [x7]}", "features: "),
        ("{learning_rate: 1}", "{batch_size: many}", "batch_size: "),
        ("      step: 1\n", "      step: 999\n", "The run stops at step"),
        ("      step: 1\n", "      recipe: regression\n", "recipe: For these data, choose one of"),
        ("steps:\n", "practice: [essay]\nsteps:\n", "kind: "),
        ("steps:\n", "practice: [{kind: bound, rows: 3}]\nsteps:\n", "rows: There is no such"),
        ("tab: hand", "tab: hands", "tab: Give one of plane"),
        ("w: [1, 1]", "w: [1, 1, 1]", "Give 2 weights"),
        ("{{ now.w }}", "{{ now.wieghts }}", "There is no wieghts. Choose from accuracy"),
        ("{{ now.w }}", "{{ now.distance }}", "is no number"),
        ("\\gamma = 1$", "\\gama = 1$", "cannot use \\gama"),
        ("$w_2$ be?", "$w_2 be?", "no closing $"),
        ("$w_2$ be?", "$w_$ be?", "cannot be read"),
        ("What will $w_2$ be?", '"What will $\\theta$ be?"', "Use single quotes"),
        ("answer: at(2).w[1]", "answer: at(2).w[5]", "has no value for this run"),
        ("answer: at(2).w[1]", "answer: at(2).w", "is not a finite number"),
        ("answer: at(2).w[1]", "answer: step(500).turn", "so it has no step 500"),
        ("answer: -at(2).w[1]", "answer: 1", "This slip gives the right answer"),
        ('end.status == "converged"', 'end.status == "diverged"', "is false for this run"),
        ("that: hand.misclassified == 0", "that: hand.mistakes == 0", "There is no mistakes"),
        ("that: hand.misclassified == 0", "that: hand.misclassified = 0", "cannot be read"),
        ("that: hand.misclassified == 0", "that: hand.misclassified", "is not true or false"),
        ("    question: Will that", "    qestion: Will that", "qestion: There is no such field"),
        ("text: This unit is an", "text: Unit #1 is an", "drops what follows #"),
        ("text: This unit is an", "text: This unit: an", "This text has a colon"),
        ("    text: This unit is an", "    title: This unit is an", "is a duplicate"),
        ("    text: This unit is an", "\ttext: This unit is an", "Replace it with spaces"),
        ("    text: This unit is an", "     text: This unit is an", "indentation does not fit"),
        ("text: This unit is an", "text:This unit is an", "a space after the colon"),
        ("text: This unit is an", "text: {{ now.w }} is an", "begins with {{"),
        ("text: This unit is an AND gate.", "text: {{ now.w }}", "begins with {{"),
        ("text: This unit is an", "text: **This** is an", "begins with *"),
        ("text: This unit is an", "text: `This` is an", "begins with `"),
        ("text: This unit is an", "text: | This is an", "on the next line"),
        ("text: This unit is an", 'text: "This" is an', 'begins with "'),
        ("text: This unit is an", "text: 'This is an", "quotation mark on this line is not closed"),
        ("What will $w_2$ be?", '"What will $\\gamma$ be?"', "Use single quotes"),
        ("{preset: or}", "{preset: or", "The { on this line is not closed"),
        ("text: Yes", "text: true", "does not read this as text"),
        ("{{ now.w }}", "{{ now.w }", "do not pair up"),
        ("{{ now.w }}", "{ now.w }}", "do not pair up"),
        ("\\gamma = 1$", "\\gamma = {{ now.learning_rate }$", "do not pair up"),
        ("{{ hand.misclassified }}", "{{ hand.misclassified", "do not pair up"),
        ("hand.misclassified == 0", "now.step > 0 and now.mistakes == 0", "There is no mistakes"),
        ("hand.misclassified == 0", "now.step > 0 and other.now.step > 0", "There is no other"),
        ("hand.misclassified == 0", "now.step > 0 and now.w > 0", "has no value"),
        ("hand.misclassified == 0", "now.step > 0 and now.step % 2 == 0", "cannot use now.step % 2"),
        ("hand.misclassified == 0", "settings.pocket and now.best.misclasified == 0", "mean misclassified?"),
        ("tab: hand", "axes: [0, 2]", "two different inputs"),
        ("tab: hand", "tab: network", "needs hidden layers"),
        ("tab: hand", "focus: {layer: 0, unit: 1}", "no such unit"),
        ("threshold: 1.5", "threshold: 1.5, bias: 1", "either threshold or bias"),
    ],
)
def test_a_fault_is_reported_at_its_line(read, example, good, bad, says):
    fault = read(example.replace(good, bad, 1))
    assert isinstance(fault, LessonFault)
    assert says in fault.message
    assert (fault.file, fault.line) == ("1-or-gate.yaml", example[: example.index(good)].count("\n") + 1)


@pytest.mark.parametrize(
    ("good", "bad", "says", "at"),
    [
        ("        why: Can you draw a line that cuts off (0, 0)?\n", "", "Add why", "- text: No"),
        ("        right: true\n", "        why: Hm.\n", "exactly one option", "- title: The end"),
        ("    text: This unit is an AND gate.\n", "", "text: This field is required", "- title: Your turn"),
        ("threshold: 1.5", "threshold: 0.5", "already meets this goal", "goal:"),
        ("      data: {preset: or}\n", "", "needs a setup with data", "setup:"),
    ],
)
def test_a_fault_of_a_whole_part_is_reported_where_that_starts(read, example, good, bad, says, at):
    fault = read(example.replace(good, bad, 1))
    assert says in fault.message
    assert fault.line == example[: example.index(at)].count("\n") + 1


@pytest.mark.parametrize(
    "content",
    [b"", b"words", b"- 1", b"title: caf\xe9", b"\x00", b"title: 2024-13-45", b"a: &a [*a]", b"[" * 600],
)
def test_a_file_that_is_no_lesson_is_a_fault(read, content):
    assert isinstance(read(content), LessonFault)


def test_a_goal_may_speak_of_what_only_the_students_run_will_have(read, example):
    goal = "settings.pocket and now.best.misclassified == 0 and step(999).delta / now.distance > 0"
    assert not isinstance(read(example.replace("hand.misclassified == 0", goal)), LessonFault)


def test_a_set_up_can_overrule_the_lessons_convention_also_by_its_notation(read, example):
    text = example.replace("steps:", "convention: plus_b\nsteps:").replace("threshold: 1.5", "bias: -1.5")
    first, _, last = read(text.replace("      step: 1\n", "      step: 1\n      notation: pm\n")).steps
    setups = [first.setup, first.then, last.setup]
    assert [setup.view["convention"] for setup in setups] == ["minus_b", "minus_b", "plus_b"]
    assert last.setup.view["tabs"] == read(example).steps[2].setup.view["tabs"]


def test_an_endless_run_is_a_fault(read, example, monkeypatch):
    monkeypatch.setattr(building, "SECONDS_PER_LESSON", 0)
    endless = example.replace("preset: or", "preset: xor").replace(
        "rate: 1", "rate: 1, max_epochs: 1000000000"
    )
    assert "Lower max_epochs" in read(endless).message

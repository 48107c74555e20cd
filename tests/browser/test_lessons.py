"""Every lesson, walked to its end with a wrong answer before each right one."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.lessons.student import KeyboardStudent, Student
from tests.support.servers import serve_in_thread

BY_KEYBOARD = "one-unit"
ON_A_PHONE = "supervised-learning"
BY_MOUSE = [
    "classification",
    "constant-input",
    "perceptron-rule",
    "convergence",
    "sigmoid",
    "gradient-descent",
    "classes-and-regression",
    "limits-and-features",
]


@pytest.mark.parametrize("slug", BY_MOUSE)
def test_a_lesson_can_be_walked_to_its_end(visit, slug):
    Student(visit(f"/lessons/{slug}", dark=slug == "sigmoid")).walk()


def test_a_lesson_can_be_done_by_keyboard_alone(visit):
    student = KeyboardStudent(visit(f"/lessons/{BY_KEYBOARD}"))
    student.walk()
    student.press(student.page.locator("#lesson-onward"))
    expect(student.page.locator("#lesson-title")).to_have_text("The constant input")


def test_a_lesson_fits_a_phone_and_its_progress_shows_on_the_list(visit):
    playground = visit(f"/lessons/{ON_A_PHONE}", phone=True, dark=True)
    page = playground.page
    playground.press("Playground ↓")
    expect(page.locator("#play")).to_be_in_viewport()
    playground.press("Lesson ↑")
    expect(page.locator("#lesson-step-title")).to_be_in_viewport()
    Student(playground).walk()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert playground.serious_violations() == []

    playground.press(page.get_by_role("link", name="All lessons"))
    expect(page.locator(f"[data-lesson={ON_A_PHONE}]")).to_contain_text("Finished")
    listed = page.locator("[data-lesson]").evaluate_all("cards => cards.map(card => card.dataset.lesson)")
    assert sorted(listed) == sorted([*BY_MOUSE, BY_KEYBOARD, ON_A_PHONE])
    assert playground.serious_violations() == []
    page.once("dialog", lambda dialog: dialog.accept())
    playground.press("Clear my progress")
    expect(page.locator("main")).not_to_contain_text("Finished")


def test_a_lesson_sits_beside_the_plane_and_resumes_where_it_was_left(visit):
    playground = visit("/lessons/perceptron-rule")
    student, page = Student(playground), playground.page
    student.wait_for_step(1)
    plane = page.locator("#plane").bounding_box()
    assert min(plane["width"], plane["height"]) >= 420
    assert page.evaluate("document.documentElement.scrollHeight") <= 650
    student.submit("unanswered")

    # A prediction is about the step's own run, so that is what is shown afterwards.
    playground.add_points(0, [(3, 3)])
    student.answer(student.lesson["steps"][0], 1)
    playground.until("state.frame?.state.step === 3 && stretch().data.rows === 20")
    assert playground.serious_violations() == []

    page.reload()
    student.wait_for_step(2)
    for tries, typed in enumerate(["7", "8", "9"], 1):
        student.type_number(typed)
        student.submit("wrong")
        assert ("It comes to 0.38" in student.feedback.inner_text()) == (tries == 3)
    student.type_number("0,38")
    student.submit("right")
    playground.press("Restore")
    playground.until("state.frame?.state.step === 15")


def test_a_teachers_text_stays_text(visit, tmp_path):
    markup = "<img src=x onerror=alert(1)></script><script>alert(1)</script>"
    step = {"title": markup, "setup": {"data": {"preset": "and"}}, "text": f"{markup} $\\text{{{markup}}}$"}
    (tmp_path / "own.yaml").write_text(json.dumps({"title": markup, "summary": markup, "steps": [step]}))
    with serve_in_thread(database_url=f"sqlite:///{tmp_path}/own.db", lessons_dir=tmp_path) as origin:
        page = visit("/lessons/own", origin=origin).page
        expect(page.locator("#lesson-step-title")).to_have_text(markup)
        expect(page.locator("#lesson-text")).to_contain_text(re.compile(re.escape(markup)))
        assert page.locator("#lesson :is(img, script)").count() == 0
        expect(page.locator("#lesson")).to_have_attribute("data-ready", "true")
        page.goto("about:blank")

"""Weights set by hand, for one unit and for a network, and the runs that start from them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_working_views import PIXEL, drag


def hand_over(app):
    app.choose_tab("hand")
    app.press("Let the rule go on")
    app.expect_playing()
    app.press("Pause")
    app.settle()


def test_the_rule_goes_on_from_the_hand_each_time_and_keeps_a_new_point(visit):
    hand_over_three_times(visit("/?preset=and"))


def hand_over_three_times(app):
    app.choose_tab("hand")
    app.page.locator("#speed").fill("-2")
    weight = app.page.locator(".hand-sliders [type=text]").first
    weight.fill("-3")
    weight.press("Enter")
    hand_over(app)
    app.go_to(30)
    hand_over(app)
    assert app.step() < 30

    app.go_to(30)
    app.add_points(1, [(0.8, 1.2)])
    app.run_to_end()
    hand_over(app)
    assert app.step() < 30
    expect(app.page.locator("#point-count")).to_have_text("5")
    expect(app.page.locator("#markers span")).to_have_count(0)
    assert app.exported()["settings"]["initial_weights"][0][0] == -3


def test_a_second_click_on_the_same_place_in_weight_space_begins_again(visit):
    app = visit("/?preset=and&tab=weights&initial_weights=[[-3,4]]&initial_bias=2")
    board = app.page.locator(".board.picks")
    starts = []
    for _ in range(2):
        app.press("Step")
        app.expect_step(1)
        app.painting(board.locator("canvas").first)
        board.click()
        app.expect_step(0)
        starts.append(app.exported()["weights"])
    assert starts[0] == starts[1] != [[-3, 4]]


def test_xor_is_built_from_step_units_and_the_rule_trains_the_output(visit):
    build_xor(visit("/?preset=xor"))


def build_xor(app):
    page, panel = app.page, app.page.locator("#panel-hand")

    def set_unit(name, *values):
        app.press(panel.get_by_role("button", name=name, exact=True))
        for field, value in zip(panel.get_by_role("textbox").all(), values, strict=True):
            field.fill(str(value))
            field.press("Enter")

    def expect_rows(*rows):
        expect(page.locator("#truth-table tbody tr")).to_have_text([row.replace(" ", "") for row in rows])

    app.choose_tab("hand")
    app.press("Add hidden units")
    expect_rows("0 0 0 0 0 0 right", "0 1 0 1 0 1 wrong", "1 0 1 0 1 1 right", "1 1 1 1 1 0 wrong")
    set_unit("h₁", 1, 1, "1/2")
    set_unit("h₂", 1, 1, 0.8)
    expect_rows("0 0 0 0 0 0 right", "0 1 1 1 1 1 right", "1 0 1 1 1 1 right", "1 1 1 1 1 0 wrong")
    frame = panel.locator(".plane-frame")
    expect(frame.locator(".main-svg").first).to_be_attached()
    drag(app, [frame.evaluate(PIXEL, point) for point in ([0.6, 0.2], [0.8, 0.4], [0.95, 0.55])])
    set_unit("ŷ", 1, -1, 0.5)
    expect_rows("0 0 0 0 0 0 right", "0 1 1 0 1 1 right", "1 0 1 0 1 1 right", "1 1 1 1 0 0 right")
    expect(page.locator("#hand-score")).to_have_text("0 of 4 misclassified")
    expect(page.locator("#readout")).not_to_contain_text("has not made")
    expect(page.locator("#status")).to_contain_text("about the rule’s weights, not yours")

    set_unit("ŷ", -1, 0, 0.5)
    expect(page.locator("#hand-score")).to_have_text("2 of 4 misclassified")
    app.press("Let the rule train the output")
    app.expect_playing()
    app.run_to_end()
    app.expect_status("converged")
    expect(page.locator("#status")).not_to_contain_text("not yours")
    run = app.exported()
    [hidden] = run["hidden"]
    assert hidden["weights"] == [[1, 1], [1, 1]]
    assert hidden["bias"] == pytest.approx([-0.5, -1.5], abs=0.06)
    (first, second), [bias] = run["weights"][0], run["bias"]
    assert max(bias, first + second + bias) < 0 < first + bias

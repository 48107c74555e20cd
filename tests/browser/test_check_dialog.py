"""Check my code, as a student uses it."""

import pytest
from playwright.sync_api import expect

from tests.check.students import Student
from tests.check.test_other_rules import B1, B2, W1, W2, T, X, backpropagation, sigmoid
from tests.support.client import AND


def open_dialog(user):
    user.unfold("settings")
    user.press("Check my code")


def check(user, text):
    user.page.get_by_label("What your program printed").fill(text)
    user.press("Check")
    return user.page.locator("#check-result")


def printed(tie, slip=None):
    return Student("and", tie, "step", "bias_first", False, "numpy", slip).printed()


def test_a_right_program_needs_only_the_paste_and_the_page_can_follow_it(visit, api):
    user = visit(api.share(api.run(AND, learning_rate=0.1))["url"], tolerate="422")
    open_dialog(user)
    check(user, "[1 2 3]\n[1 2 3 4 5]")
    expect(user.page.locator("#check-dialog .message")).to_contain_text("Line 2 has 5 numbers")
    result = check(user, "final w = [2 1] b = -3")
    expect(result.locator("pre")).to_contain_text('print("w =", np.array(w).tolist()')

    user.page.get_by_label("It must have the data and settings").check()
    check(user, printed("positive"))
    expect(result).to_contain_text("Learning rate: 0.1 is required, and your program has 1.")
    user.page.get_by_label("It must have the data and settings").uncheck()
    user.press("Check")
    expect(result.locator(".cause")).to_have_text("Your code is right")
    expect(result).to_contain_text("a perceptron, one row at a time, rate 1")
    user.press("Put this run on the page")
    expect(user.page.locator("#notation")).to_have_value("plus_b")
    expect(user.page.locator("#rule [name=tie]")).to_have_value("positive")
    user.run_to_end()
    assert (user.exported()["weights"], user.exported()["bias"]) == ([[2, 1]], [-3])


def test_a_slip_is_shown_in_the_students_notation_and_on_the_plane(visit, api):
    user = visit(api.share(api.run(AND), step=5)["url"])
    open_dialog(user)
    result = check(user, printed("half", "no_bias_update"))
    expect(result.locator(".cause")).to_have_text("The bias is never updated")
    expect(result.locator("thead th")).to_have_text(["bias", "w₁", "w₂"])
    expect(result.locator("mark")).to_have_text(["0", "−0.5"])
    expect(result.locator(".working")).to_contain_text("Activation")
    assert user.serious_violations() == []
    user.press("Show this step on the page")
    user.expect_step(2)  # at the tie of step 1, no update is right too


def test_a_networks_slip_is_shown_in_its_layer_on_pasted_data(visit):
    user = visit("/")
    open_dialog(user)
    user.page.get_by_label("Your data", exact=True).fill(f"X = np.{X!r}\ny = {T.tolist()}")
    start = f"initial W1 = {W1}\nb1 = {B1}\nW2 = {W2}\nb2 = {B2}\n"
    result = check(user, start + backpropagation(slip="missing_hidden_slope"))
    expect(result.locator(".cause")).to_have_text("A hidden layer's slope is missing")
    expect(result).to_contain_text("a 2-3-1 sigmoid network, squared error, one row at a time, rate 0.5")
    expect(result).to_contain_text("hidden layer 1, unit 1")
    h = sigmoid(W1 @ X[0] + B1)
    y = sigmoid(W2[0] @ h + B2[0])
    gradient = (y - T[0]) * y * (1 - y) * W2[0, 0] * h[0] * (1 - h[0]) * X[0, 0]
    expect(result.locator(".working > div", has_text="Gradient")).to_contain_text(f"{abs(gradient):.4g}")
    user.press("Show this step on the page")
    user.expect_step(1)
    assert user.exported()["hidden"][0]["weights"][0][0] == pytest.approx(W1[0, 0] - 0.5 * gradient)
    user.page.get_by_role("tab", name="Network").click()
    expect(user.page.get_by_label("Chosen unit", exact=True)).to_have_value("0 0")

"""Nothing set in a view is lost, and no view disagrees with another."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_plane import set_up
from tests.browser.test_working_views import PIXEL, drag, hand_of, numbers, table_of, type_into


def test_a_line_set_by_hand_survives_standardising_and_a_drag_is_one_undo(visit):
    user = visit()
    user.choose_preset("and")
    user.set_view(tab="hand", convention="plus_b")
    frame, score = user.page.locator("#panel-hand .plane-frame"), user.page.locator("#hand-score")
    for name, text in [("w1", "1"), ("w2", "1"), ("Bias", "-1.5")]:
        type_into(user, name, text)
    expect(score).to_have_text("0 of 4 misclassified")
    expect(user.page.locator("#hand-measures")).to_contain_text("−b/|w|=1.06")

    drag(user, [frame.evaluate(PIXEL, point) for point in ([1.25, 0.25], [0.9, 0.1], [0.5, 0])])
    expect(score).to_have_text("2 of 4 misclassified")
    user.call("play/edits.js", "undo")
    assert hand_of(user) == {"weights": [[1, 1]], "bias": [-1.5]}
    assert user.state("stretch().data.origin.preset") == "and"

    # Each input has the mean ½ and the deviation ½.
    user.call("play/edits.js", "changeSettings", {"standardize": True})
    expect(user.page.get_by_role("textbox", name="Bias", exact=True)).to_have_value("-0.5")
    assert hand_of(user) == {"weights": [[0.5, 0.5]], "bias": [-0.5]}
    expect(score).to_have_text("0 of 4 misclassified")


def test_one_unit_is_chosen_everywhere_and_steps_shows_every_input(visit):
    user = visit()
    set_up(user, "iris", "classes", 1, "{max_epochs: 1}")
    user.set_view(tab="unit", convention="plus_b", leadingOne=True)
    user.page.locator("#panel-unit").get_by_label("Unit", exact=True).select_option("class virginica")
    user.choose_tab("steps")
    expect(user.page.locator("#panel-steps").get_by_label("Unit", exact=True)).to_have_value(
        "class virginica"
    )
    expect(user.page.locator("#steps-table [aria-current]")).to_have_attribute("data-step", "1")
    row, record = table_of(user)[1], user.state("state.frame.record")
    assert numbers(row["Pattern"]) == [1, 5.1, 3.5, 1.4, 0.2]
    assert numbers(row["New weights"]) == pytest.approx([record["bias"][2], *record["weights"][2]])


def test_the_right_run_inherits_the_settings_and_shares_the_clock(visit):
    user = visit()
    page = user.page
    left, right = page.locator("#compare-left"), page.locator("#compare-right")
    set_up(user, "and", "perceptron", 0, "{tie: 'mistake', max_epochs: 77}")
    user.choose_tab("compare")
    page.get_by_label("Rule on the right").select_option("perceptron")
    user.run_to_end()
    for side in (left, right):
        expect(side).to_contain_text("18\xa0updates")
        expect(side.locator(".compare-differences")).to_have_text("")

    stop = user.state("state.timeline.step")
    page.get_by_label("Rule on the right").select_option("online")
    expect(right.locator(".compare-differences")).to_contain_text("Stop on: gradient")
    expect(right).to_have_attribute("data-step", str(stop))
    for button, step in [("Step", stop + 1), ("Next epoch", stop + 4), ("Back", stop + 3)]:
        user.press(button)
        expect(right).to_have_attribute("data-step", str(step))
    expect(page.locator(".compare-note")).to_contain_text(f"The left run stopped after {stop // 4} epochs.")
    user.open("/")
    expect(right).to_have_attribute("data-step", str(stop + 3))
    page.keyboard.press("Space")
    expect(right).not_to_have_attribute("data-step", str(stop + 3))
    page.keyboard.press("Space")
    assert user.state("[state.playing, state.timeline.step]") == [False, stop]
    user.press("Run to the end")
    expect(right).to_have_attribute("data-step", str(4 * 77))

    set_up(user, "xor", "pocket", 30)
    page.get_by_label("Rule on the right").select_option("batch")
    expect(left).to_contain_text(f"Pocket: {user.state('state.frame.state.best.misclassified')} mistake")
    expect(right.locator(".compare-status")).to_have_text("Stopped: the weights hardly change")


def test_the_pad_stays_still_and_an_overflow_gives_no_answer(visit):
    user = visit()
    page = user.page
    set_up(user, "digits", "network", 20, "{hidden: [12], batch_size: 32, max_epochs: 1}")
    user.choose_tab("images")
    expect(page.locator("#images-hidden canvas")).to_have_count(12)
    box = page.locator("#images-pad").bounding_box()
    drag(
        user,
        [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in [(0.2, 0.1), (0.2, 0.5)]],
    )
    expect(page.locator("#images-copy")).to_be_visible()
    drawn = numbers(" ".join(page.locator("#images-pad span").all_text_contents()))
    read = user.state("state.view.tabs.images.pixels")
    assert (drawn[8 + 1], max(drawn[40:])) == (16, 0)
    assert (read[8 + 1], max(read[56:]) > 6) == (0, True)

    huge = "{max_epochs: 1, initial_weights: Array(10).fill(Array(64).fill(1e307))}"
    set_up(user, "digits", "adaline", 0, huge)
    expect(page.locator("#images-verdict")).to_have_text("No answer: the activations overflow.")
    expect(page.locator("#images-units .winner")).to_have_count(0)


@pytest.mark.parametrize("book", ["threshold", "plus_b"])
def test_a_message_calls_a_setting_what_its_control_is_called(visit, book):
    user = visit(f"/?preset=and&convention={book}")
    controls = '[...document.querySelectorAll("#rule [data-setting]")]'
    names = user.state(f"""Promise.all({controls}.map(async (control) => [
        (await load("play/refusals.js")).controlName(control.name),
        control.closest("label").querySelector("span").textContent,
    ]))""")
    named = [(said, label) for said, label in names if said]
    assert len(named) > 20
    assert [pair for pair in named if pair[0].lower() not in pair[1].lower()] == []

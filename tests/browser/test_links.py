"""Where the page's work comes from and where it is kept: addresses, links, embeds and tabs."""

import re

from playwright.sync_api import expect

from tests.support.client import AND, ok

SHOWN = "[stretch().data.inputs, stretch().recipe, state.run.info.settings, state.frame.state, state.view]"


def expect_points(page, count):
    expect(page.locator("#point-count")).to_have_text(str(count))


def test_an_address_holds_the_state_and_a_cut_one_leaves_the_visitor_s_work_alone(visit):
    user = visit("/?preset=xor&recipe=pocket&convention=plus_b&step=6")
    page = user.page
    assert user.state("[state.run.info.settings.tie, state.frame.state.step]") == ["positive", 6]
    shown = user.state(SHOWN)
    user.press(page.locator("#open-share"))
    user.press("Copy address")
    expect(page.locator("#share-dialog .message")).to_contain_text("Copied the address")
    address = page.get_by_label("Address", exact=True).input_value()
    embedded = address.replace("#", "?embed&amp;hide=data,rule,tabs,verdict,curves#")
    expect(page.get_by_label("Embed code")).to_have_value(re.compile(re.escape(embedded)))

    user.open("/")
    user.add_points(1, [(4, 4)])
    expect_points(page, 21)
    page.goto(address)  # Only the fragment changes.
    expect_points(page, 4)
    user.settle()
    assert user.state(SHOWN) == shown
    page.goto(address[:-10])
    expect(page.locator("#notice")).to_contain_text("cut off")
    expect_points(page, 21)


def test_each_tab_keeps_its_own_work_and_a_new_one_begins_with_the_latest(visit):
    user = visit(own_profile=True)
    user.add_points(1, [(4, 4)])
    user.call("play/edits.js", "chooseConvention", "plus_b")
    user.until("localStorage.getItem('playground.copy')?.includes('plus_b')")
    second = user.context.new_page()
    second.goto(user.origin)
    expect_points(second, 21)
    second.get_by_role("button", name="Clear").click()
    second.reload()
    expect_points(second, 0)
    user.page.reload()
    expect_points(user.page, 21)
    user.open("/?preset=and")
    assert user.state("[state.view.convention, state.run.info.settings.tie]") == ["plus_b", "positive"]


def test_a_stored_link_has_a_way_back_and_says_each_time_that_it_was_deleted(visit, api):
    notes = ["Skipped a title."]
    view = {"notation": "pm"}
    share = ok(api.post("/shares", json={"run_id": api.run(AND | {"notes": notes})["id"], "view": view}), 201)
    user = visit(share["url"], tolerate="status of 404")
    page, back = user.page, user.page.get_by_role("button", name="Back to the link")
    kept = "[state.view.convention, state.run.info.settings.tie, stretch().data.notes]"
    assert user.state(kept) == ["minus_b", "half", notes]
    expect(back).to_be_hidden()
    user.press("Clear")
    page.reload()
    expect_points(page, 0)
    back.click()
    expect_points(page, 4)
    expect(back).to_be_hidden()

    user.open(f"{share['url']}?embed")
    user.press("Clear")
    page.reload()
    expect_points(page, 4)

    user.leave()
    api.delete(f"/shares/{share['id']}", headers={"X-Delete-Key": share["delete_key"]})
    for _ in range(2):
        user.open(share["url"])
        expect(page.locator("#notice")).to_contain_text("It was deleted")

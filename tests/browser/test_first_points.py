"""The points that a first visit sees before the page's script has arrived."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import link_to

# At the last two sizes, the bar above the plane only just wraps.
SIZES = [(1366, 650), (1920, 1080), (390, 844), (844, 390), (1080, 700), (900, 700)]
MARKS = """(marks) => marks.map((mark) => {
    const {x, y, width, height} = mark.getBoundingClientRect(), {color, fill} = getComputedStyle(mark);
    return [x + width / 2, y + height / 2, mark.matches("path") ? fill : color];
})"""


def open_without_script(page, address):
    """Returns the request for the script, which is held back."""
    held = []
    page.route("**/js/main.js", lambda route: held.append(route), times=1)
    page.goto("about:blank")
    page.goto(address, wait_until="commit")
    page.locator("#boot").wait_for(state="attached")
    expect(page.locator("#thumbnails")).to_be_visible()
    return held[0]


def test_they_lie_where_the_plane_then_draws_them_and_never_stand_for_other_points(visit):
    user = visit("/healthz", own_profile=True, dark=True)
    page = user.page

    def marks(selector, size):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        return page.locator(selector).evaluate_all(MARKS)

    def expect_none_at(path):
        open_without_script(page, user.origin + path)
        expect(page.locator("#first-points")).to_be_hidden()

    expect_none_at("/?preset=xor")
    expect_none_at(link_to("xor"))
    script = open_without_script(page, user.origin)
    expect(page.locator("#first-points")).to_be_visible()
    first = [marks("#first-points .marker", size) for size in SIZES]
    script.continue_()
    user.settle()
    expect(page.locator("#first-points")).to_have_count(0)
    for size, early in zip(SIZES, first, strict=True):
        marks("#plane .point", size)
        user.wait_for("Math.abs(plane.querySelector('.main-svg').clientWidth - plane.clientWidth) < 1")
        drawn = marks("#plane .point", size)
        assert len(early) == len(drawn) == 20
        assert all(pytest.approx(mark, abs=1) in drawn for mark in early), size

    user.choose_preset("xor")
    expect_none_at("/")

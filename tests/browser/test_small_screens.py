"""Phones and embeds: nothing overflows, and nothing covers the plane."""

from playwright.sync_api import expect


def overlap(page, first, second):
    a, b = (page.locator(selector).bounding_box() for selector in (first, second))
    return all(
        a[start] < b[start] + b[size] - 1 and b[start] < a[start] + a[size] - 1
        for start, size in [("x", "width"), ("y", "height")]
    )


def test_the_transport_fits_a_phone_and_neither_it_nor_a_notice_covers_the_plane(visit):
    app = visit()
    page = app.page
    for width, height in [(1366, 650), (390, 844), (320, 640), (844, 390), (667, 375)]:
        page.set_viewport_size({"width": width, "height": height})
        app.call("play/state.js", "notify", "A notice of some length, so that it runs to a second line.")
        card = page.locator("#stage > .card").bounding_box()
        for button in page.locator("#transport button").all():
            box = button.bounding_box()
            assert box["x"] + box["width"] <= card["x"] + card["width"] <= width
            assert button.evaluate("(button) => button.scrollWidth <= button.clientWidth")
        expect(page.locator("#play")).to_be_in_viewport()
        assert not overlap(page, "#transport", "#plane-frame"), width
        assert not overlap(page, "#notice", "#plane-frame"), width


def test_a_small_embed_shows_the_whole_arithmetic(visit):
    app = visit("/?embed")
    app.press("Step")
    expect(app.page.locator("#arithmetic-title")).to_have_text("Step 1")
    for width, height in [(900, 500), (800, 400), (1100, 600)]:
        app.page.set_viewport_size({"width": width, "height": height})
        for part in ("#status", "#arithmetic", "#plane-frame", "#play", "#open-full"):
            expect(app.page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert not overlap(app.page, "#arithmetic-card", "#setup")

"""The point table, and the keys that play."""

from playwright.sync_api import expect

DATA = "stretch().data"


def type_rows(app, rows):
    for row in rows:
        for text in row[:-1]:
            app.page.keyboard.type(text)
            app.page.keyboard.press("Tab")
        app.page.keyboard.type(row[-1])
        app.page.keyboard.press("Enter")


def test_classes_are_typed_as_the_book_writes_them(visit):
    app = visit()
    app.set_view(convention="minus_b")
    app.press("Clear")
    app.unfold("points")
    app.page.get_by_label("x1 of new row").focus()
    type_rows(app, [("1", "1", "1"), ("0", "0", "-1"), ("0", "1", "-1"), ("2", "2", "+1"), ("3", "3", "7")])
    assert app.state(f"{DATA}.targets") == [1, 0, 0, 1, 0]
    expect(app.page.locator("#notice")).to_contain_text("no class “7”")
    expect(app.page.get_by_label("target of row 4")).to_be_focused()
    app.page.keyboard.type("1")
    expect(app.page.locator("#notice")).to_be_hidden()

    app.page.keyboard.press("Enter")
    app.page.keyboard.type("5")
    app.page.keyboard.press("Tab")
    app.set_view(snap=True)
    expect(app.page.get_by_label("x1 of new row")).to_have_value("5")


def test_typing_goes_on_past_a_page_of_the_table(visit):
    app = visit()
    app.call("play/loading.js", "loadPreset", {"preset": "blobs", "rows": 39})
    app.unfold("points")
    app.page.get_by_label("x1 of new row").focus()
    type_rows(app, [("1", "2", "1"), ("3", "4", "0")])
    for key in ["5", "Tab", "6", "Tab", "1", "Tab", "7", "Tab", "8", "Enter"]:  # by Tab alone, past Remove
        app.page.keyboard.press(key)
    assert app.state(f"{DATA}.inputs.slice(39)") == [[1, 2], [3, 4], [5, 6], [7, 8]]
    assert app.state(f"{DATA}.targets.slice(39)") == [1, 0, 1, 0]

    app.page.locator("#point-page").select_option(index=1)
    app.page.locator("#point-page").select_option(index=0)
    app.page.get_by_label("x2 of row 39").press("Enter")
    expect(app.page.get_by_label("x1 of row 40")).to_be_focused()


def test_the_cell_with_the_cursor_follows_its_point(visit):
    app = visit()
    app.unfold("points")
    cell = app.page.get_by_label("x1 of row 1", exact=True)
    cell.click()
    app.page.mouse.move(*app.pixel(*app.state(f"{DATA}.inputs[1]")))
    app.page.mouse.down()
    app.page.mouse.move(*app.pixel(4.5, 4), steps=3)
    app.page.mouse.up()
    moved = app.state(f"{DATA}.inputs[1][0]")
    assert abs(moved - 4.5) < 0.11
    expect(cell).to_have_value(str(moved))


def test_the_playing_keys_work_wherever_a_click_left_the_focus(visit):
    app = visit()
    page = app.page
    app.add_points(1, [(4, 4), (5, 4)])
    app.unfold("points")
    clicked = ["#undo", "#tab-plane", "#snap", "#points-fold > summary", "#speed", "#classes input >> nth=0"]
    for step, selector in enumerate(clicked, 1):
        page.locator(selector).click()
        page.keyboard.press("ArrowRight")
        expect(page.locator("#count-step")).to_have_text(str(step))
    assert app.state("[state.view.tab, state.chosenClass]") == ["plane", 0]

    page.locator("[name=learning_rate]").click()
    app.touch_plane(5, 3)
    page.keyboard.press("ArrowRight")
    app.until("state.timeline.index === 1 && state.timeline.step === 1")

    app.press("Undo")
    page.keyboard.press("Space")
    assert app.state(f"[state.playing, {DATA}.rows]") == [True, 21]
    page.keyboard.press("Space")

    page.get_by_role("button", name="Undo").press("Space")  # reached by keyboard, it keeps its key
    assert app.state(f"[state.playing, {DATA}.rows]") == [False, 20]


def test_a_preset_that_fails_to_load_leaves_the_name_of_the_data_on_screen(visit):
    app = visit(tolerate="status of 500")
    app.page.route(
        "**/presets/wine*", lambda route: route.fulfill(status=500, json={"detail": "No."}), times=1
    )
    app.page.locator("#preset").select_option("wine")
    expect(app.page.locator("#notice")).to_be_visible()
    expect(app.page.locator("#preset")).to_have_value("blobs")

"""Present: large enough for the back row, worked by a clicker, and silent until the lecturer reveals."""

import pytest
from playwright.sync_api import expect

FULL_HD, XGA = {"width": 1920, "height": 1080}, {"width": 1024, "height": 768}
VIEWS = {
    "step=2&theorem": ["plane", "lifted", "weights", "unit", "hand", "steps", "compare"],
    "preset=xor&recipe=network&step=50": ["plane", "network", "hidden", "steps"],
    "preset=digits&step=5": ["images"],
}
# Notes the size on screen of every text that a canvas shows, until that canvas is cleared or resized.
SPY = """() => {
    const {fillText, clearRect} = CanvasRenderingContext2D.prototype;
    globalThis.painted = new Map();
    CanvasRenderingContext2D.prototype.clearRect = function (...box) {
        painted.delete(this.canvas);
        clearRect.call(this, ...box);
    };
    const width = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, "width");
    Object.defineProperty(HTMLCanvasElement.prototype, "width", {...width, set(value) {
        painted.delete(this);
        width.set.call(this, value);
    }});
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        const zoom = this.canvas.isConnected ? this.canvas.clientWidth / this.canvas.width : 1;
        const size = /([\\d.]+)px/.exec(this.font)[1] * this.getTransform().a * zoom;
        if (size) painted.set(this.canvas, [...(painted.get(this.canvas) ?? []), [text, size]]);
        fillText.call(this, text, ...place);
    };
}"""
# Every text on screen with its size in pixels: in HTML, MathML, SVG (which may be scaled) and on canvases.
TEXTS = """() => {
    const found = [...painted].flatMap(([canvas, texts]) => (canvas.checkVisibility() ? texts : []));
    for (const element of document.body.querySelectorAll("*")) {
        const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
        const text = element.matches("select, [type=text]") ? element.value : own.map((n) => n.data).join("");
        if (!text.trim() || !element.checkVisibility({opacityProperty: true})) continue;
        const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
        if (size) found.push([text, size]);
    }
    return found;
}"""
OVERFLOWING = """() => ["html", "#tabs", "#stage > .card", "#transport", "#present-bar", ".present-row",
    "#readout", "#arithmetic-card"].filter((name) => {
        const box = document.querySelector(name);
        return box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
    })"""


def keys(app, *names):
    for name in names:
        app.page.keyboard.press(name)


def redrawn(app):
    app.state("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def presenting(app):
    expect(app.page.locator("#present-bar")).to_be_visible()
    expect(app.page.locator("#readout")).to_be_visible()
    return app


def spoken(app):
    """All that a screen reader can reach."""
    return app.page.locator("body").aria_snapshot()


@pytest.mark.parametrize("address", VIEWS)
def test_every_view_has_type_of_24_px_and_fits_both_projectors(visit, address):
    app = presenting(visit(f"/?present&{address}"))
    app.page.evaluate(SPY)
    keys(app, "v")
    for tab in VIEWS[address]:
        app.page.set_viewport_size(XGA)
        app.choose_tab(tab)
        expect(app.page.locator(f"#panel-{tab} :is(canvas, table):visible").first).to_be_visible()
        redrawn(app)
        assert "theorem" in address or app.page.evaluate(OVERFLOWING) == [], tab
        app.page.set_viewport_size(FULL_HD)
        redrawn(app)
        app.until(
            "[...document.querySelectorAll('.xtick text')]"
            ".every((tick) => !tick.checkVisibility() || tick.style.fontSize === '24px')"
        )
        keys(app, "PageDown")
        redrawn(app)
        texts = app.page.evaluate(TEXTS)
        assert len(texts) > 40
        assert {text: size for text, size in texts if round(size, 1) < 24} == {}, tab
        assert app.page.evaluate(OVERFLOWING) == [], tab


def luminance(colour):
    parts = [int(colour[k : k + 2], 16) / 255 for k in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def washed_out_contrast(*colours):
    """WCAG's ratio allows for stray light of 5% of white. This allows for three times as much."""
    dark, light = sorted(luminance(colour) + 0.15 for colour in colours)
    return light / dark


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_the_marks_grow_and_keep_their_contrast_in_a_lit_room(visit, dark):
    app = visit("/?step=2", dark=dark)
    point = app.page.locator("#plane .point").first
    width = "document.querySelector('#plane .point').getBoundingClientRect().width"
    small = app.state(width)
    app.page.set_viewport_size(FULL_HD)
    keys(app, "f")
    presenting(app)
    app.until(f"{width} > 1.95 * {small}")

    colours = app.call("draw/theme.js", "palette")
    for name in ("ink", "muted", "accent", "wrong", "good"):
        assert washed_out_contrast(colours[name], colours["surface"]) >= 4.5, name
    for colour in (*colours["classes"], colours["line"]):
        assert washed_out_contrast(colour, colours["surface"]) >= 3, colour
    channels = ", ".join(str(int(colours["classes"][0][k : k + 2], 16)) for k in (1, 3, 5))
    expect(point).to_have_css("fill", f"rgb({channels})")
    keys(app, "a", "PageDown")
    expect(app.page.locator("#question")).to_be_visible()
    assert app.serious_violations() == []

    keys(app, "Escape")
    expect(app.page.locator("#present")).to_be_focused()
    expect(app.page.locator("#verdict")).to_be_visible()
    expect(app.page.locator("#arithmetic")).to_be_visible()
    assert app.call("draw/theme.js", "palette")["muted"] != colours["muted"]


def test_present_loads_on_demand_and_every_press_of_the_clicker_counts(visit):
    app = visit()
    loaded = "performance.getEntries().map(({name}) => name.split('/present').at(1)).filter(Boolean).sort()"
    assert app.page.evaluate(loaded) == ["/entry.js"]
    app.press("Present")
    presenting(app)
    app.page.locator("#timeline").focus()  # which has its own use for PageDown
    keys(app, *["PageDown"] * 5, "PageUp", "PageUp")
    expect(app.page.locator("#present-said")).to_have_text("Step 3.")
    expect(app.page.locator("#arithmetic-title")).to_have_text("Step 3")

    app.page.reload()
    presenting(app)
    expect(app.page.locator("#count-step")).to_have_text("3")
    app.press("Exit")
    app.page.reload()
    app.settle()
    expect(app.page.locator("#setup")).to_be_visible()


def test_a_press_while_present_is_loading_counts_too(visit):
    app, held = visit(own_profile=True), []
    app.page.route("**/present/lectern.js", lambda route: held.append(route))
    with app.page.expect_request("**/present/lectern.js"):
        app.page.goto(f"{app.origin}/?present&preset=xor&recipe=network&tab=network", wait_until="commit")
    keys(app, "PageDown", "PageDown")
    app.settle()
    held.pop().continue_()
    expect(app.page.locator("#present-said")).to_contain_text("Step 2.")


def test_nothing_gives_a_covered_verdict_away(visit):
    app = presenting(visit("/?present&preset=xor&max_epochs=3"))
    witness = "(await load('views/plane/marks.js')).marksOnScreen().witness"
    app.run_to_end()
    app.until("state.run.verdicts")
    app.expect_status("epoch_limit")
    assert [line.strip() for line in spoken(app).splitlines() if "separa" in line or "witness" in line] == [
        "- paragraph: Can a line separate these points?"
    ]
    assert app.state(witness) is None

    keys(app, "PageDown")
    expect(app.page.locator("#present-said")).to_have_text("No line can separate these points.")
    expect(app.page.locator("#verdict-text")).to_be_visible()
    assert app.state(witness)
    keys(app, "v")
    expect(app.page.locator("#verdict")).to_be_hidden()


def test_weight_space_marks_no_solutions_under_a_covered_verdict(visit):
    app = presenting(visit("/?present&preset=blobs&tab=weights"))
    app.until("(await load('views/weights/view.js')).picture?.ground.region.length")
    board = app.page.locator(".board.picks")
    covered = green_pixels(board)
    keys(app, "v")
    expect(app.page.locator("#verdict-text")).to_be_visible()
    assert green_pixels(board) > 10 * covered + 1000


def green_pixels(board):
    return board.evaluate("""async (board) => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        let count = 0;
        for (const canvas of board.querySelectorAll("canvas")) {
            const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            for (let n = 0; n < data.length; n += 4)
                count += data[n + 1] > Math.max(data[n], data[n + 2]) + 20;
        }
        return count;
    }""")


def test_asking_first_shows_the_pattern_and_keeps_the_outcome_back(visit):
    # From w = (1, 1) and ϑ = −0.5, the pattern (0, 0) fires though its target is 0, so ϑ rises by γ = 0.25.
    start = "initial_weights=[[1,1]]&initial_bias=0.5&learning_rate=0.25"
    app = presenting(visit(f"/?present&preset=and&{start}"))
    keys(app, "a", "PageDown")
    expect(app.page.locator("#question")).to_contain_text("x=(0,0),t=0")
    expect(app.page.locator("#present-said")).to_contain_text("ϑ=−0.5")
    marks = app.call("views/plane/marks.js", "marksOnScreen")
    assert (marks["shownRows"], marks["wrongRows"]) == ([0], [])
    app.choose_tab("steps")
    expect(app.page.locator("#steps-table tr[data-step='1']")).to_contain_text("0.25")
    expect(app.page.locator("#steps-table tr[data-step='1']")).to_be_hidden()
    assert "−0.25" not in spoken(app)

    keys(app, "PageDown")
    expect(app.page.locator("#arithmetic .result")).to_contain_text("ϑ=−0.25")
    expect(app.page.locator("#question")).to_be_hidden()
    keys(app, "PageDown", "PageUp")
    expect(app.page.locator("#present-said")).to_have_text("Step 1.")
    expect(app.page.locator("#question")).to_be_hidden()

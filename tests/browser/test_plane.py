"""What the plane draws for every kind of model, against the API, and how it behaves when things go wrong."""

import base64
import struct
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.client import ok

SET_UP = """(async () => {{
    const {{fetchPreset, setUp}} = await load("play/loading.js");
    const own = (await load("base/boot.js")).recipeNamed("{recipe}").settings;
    await setUp(await fetchPreset({{preset: "{preset}"}}), "{recipe}", {{...own, ...{settings}}}, {step});
}})()"""

# The colour that the canvas has at each of some places, once the boundary has come to rest.
COLOURS = """(async () => {{
    const {{plane}} = await load("views/plane/view.js");
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const {{canvas, viewport}} = plane.layer, ratio = canvas.width / viewport.width;
    const copy = new OffscreenCanvas(canvas.width, canvas.height)
        .getContext("2d", {{willReadFrequently: true}});
    copy.drawImage(canvas, 0, 0);
    return {points}.map((point) => plane.layer.toPixel(point))
        .map(([x, y]) => [...copy.getImageData(ratio * x, ratio * y, 1, 1).data]);
}})()"""


def set_up(user, preset, recipe, step=0, settings="{}"):
    user.state(SET_UP.format(preset=preset, recipe=recipe, step=step, settings=settings))
    user.until("state.frame")


def colours_at(user, points):
    return np.array(user.state(COLOURS.format(points=np.asarray(points).tolist())))


def theme_colour(user, name):
    written = user.state(f"getComputedStyle(document.body).getPropertyValue('--{name}')")
    return np.array(list(bytes.fromhex(written.strip()[1:])))


def evaluated(user, points):
    """The output units' values as the page computes them for drawing, by point."""
    layers = user.state(f"""(async () => {{
        const {{sheetOf, evaluatePoints}} = await load("draw/network.js");
        const scene = (await load("draw/scene.js")).sceneOf(stretch(), state.view.axes);
        const sheet = sheetOf(scene, state.frame.state);
        return evaluatePoints(sheet, {points.tolist()}).at(-1).map((unit) => [...unit]);
    }})()""")
    return np.transpose(layers)


def test_the_regions_are_those_that_the_api_predicts(visit, api):
    user = visit()
    user.set_view(hard=True, firstLines=False)
    grid = np.array([[u, v] for u in np.linspace(-4.3, 4.3, 9) for v in np.linspace(-4.1, 4.1, 9)])
    curved = "{features: ['x1', 'x2^3', 'cos(x1)', 'x1*x2', 'sin(x2)'], standardize: true}"
    for preset, recipe, settings, cut in [
        ("spiral", "deep", "{hidden: [5, 6], hidden_activation: 'relu', max_epochs: 30}", 0),
        ("moons", "network", "{hidden_activation: 'sigmoid', max_epochs: 30}", 0),
        ("three_blobs", "softmax", "{hidden: [3], max_epochs: 30}", 0),
        ("three_in_a_row", "argmax", "{max_epochs: 30}", 0),
        ("blobs", "adaline", "{target_values: [0, 1], max_epochs: 30}", 0.5),
        ("moons", "tanh", curved.replace("}", ", max_epochs: 30}"), 0),
    ]:
        set_up(user, preset, recipe, 500, settings)
        user.set_view(bounds={"x": [-5, 5], "y": [-5, 5], "square": True})
        body = {"inputs": grid.tolist(), "step": user.state("state.timeline.step")}
        reply = ok(api.post(f"/runs/{user.run_id()}/predict", json=body))
        np.testing.assert_allclose(evaluated(user, grid) + cut, reply["activations"], atol=1e-9)
        colours = colours_at(user, grid)
        classes = np.array([theme_colour(user, f"class-{n}") for n in range(3)])
        nearest = np.abs(colours[:, None, :3] - classes).sum(axis=2).argmin(axis=1)
        is_shading = colours[:, 3] == 46
        assert is_shading.mean() > 0.7
        assert (nearest == reply["predictions"])[is_shading].all(), recipe


def test_a_network_has_its_own_tabs_and_each_layer_s_steps(visit, api):
    user = visit()
    tabs = user.page.get_by_role("tab")
    user.choose_tab("unit")
    set_up(user, "xor", "network", 3, "{hidden: [3, 2], max_epochs: 2}")
    expect(tabs).to_have_text(["Plane", "Network", "Hidden space", "Steps", "Compare", "Images"])
    expect(user.page.locator("#panel-plane")).to_be_visible()
    expect(user.page.locator("#key")).to_contain_text("first layer")
    expect(user.page.locator("#key")).not_to_contain_text("witness")

    user.choose_tab("steps")
    panel = user.page.locator("#panel-steps")
    panel.get_by_label("Layer", exact=True).select_option("hidden 2")
    panel.get_by_label("Hidden unit").select_option("2")
    expect(panel.get_by_role("columnheader", name="Outputs of the layer before")).to_be_visible()
    below, own = ok(api.get(f"/runs/{user.run_id()}/steps", params={"start": 3}))["steps"][0]["hidden"]
    written = ",".join(panel.locator("[aria-current] td").all_text_contents()[1:])
    moved = np.subtract(own["weights"][1], own["weights_before"][1])
    expected = [
        *below["outputs"][0],
        *(own[name][0][1] for name in ("activations", "outputs", "slopes", "deltas")),
        *moved,
        own["bias_before"][1] - own["bias"][1],
        *own["weights"][1],
        -own["bias"][1],
    ]
    shown = [float(cell.strip("() \xa0").replace("−", "-")) for cell in written.split(",")]
    assert shown == pytest.approx(expected, rel=6e-3)


def test_the_plane_works_without_plotly_and_a_failed_part_comes_back(visit):
    user = visit("/healthz", own_profile=True, tolerate="Failed to load")
    page = user.page
    for address in ("**/plotly*", "**/steps/view.js"):
        page.route(address, lambda route: route.abort())
    page.goto(user.origin)
    expect(page.locator("#plane-frame .stand-in")).to_be_visible()
    page.locator("#plane-frame").click(position={"x": 100, "y": 60})
    user.press("Step")
    user.until("stretch().data.rows === 21 && state.frame?.state.step === 1")
    page.unroute("**/plotly*")
    expect(page.locator("#plane .point")).to_have_count(21)
    expect(page.locator("#plane-frame .stand-in")).to_have_count(0)
    clicked = user.pixel(*user.state("stretch().data.inputs[20]"))
    box = page.locator("#plane-frame").bounding_box()
    assert clicked == pytest.approx([box["x"] + 100, box["y"] + 60], abs=3)

    user.choose_tab("steps")
    expect(page.locator("#panel-steps")).to_contain_text("could not be loaded")
    user.press("Try again")
    expect(page.locator("#steps-table [aria-current]")).to_have_attribute("data-step", "1")

    page.route("**/patterns?*", lambda route: route.fulfill(status=500), times=1)
    user.choose_tab("unit")
    expect(page.locator("#panel-unit svg")).to_contain_text("threshold")
    assert user.state("state.notice") == ""


def test_a_point_is_never_hidden_by_another_and_a_drag_keeps_hold_of_its_own(visit):
    user = visit()
    mouse = user.page.mouse
    user.press("Clear")
    user.set_view(snap=True)
    user.add_points(0, [(1, 1), (-2, -2), (3, -1)])
    user.add_points(1, [(1.22, 1.22), (-3, 2)])
    assert user.state("stretch().data.inputs") == [[1, 1], [-2, -2], [3, -1], [-3, 2]]

    # The second stretch lacks the first point, so each of the others has another place there.
    user.settle()
    user.call("play/position.js", "goTo", 0, 2)
    fewer = "(await load('play/points.js')).withoutPoint(stretch().data, 0)"
    user.state(f"(await load('play/edits.js')).editPoints({fewer})")
    user.call("play/position.js", "goTo", 0, 0)
    mouse.move(*user.pixel(-2, -2))
    mouse.down()
    mouse.move(*user.pixel(-1, -3))
    user.call("play/player.js", "setSpeed", 16)
    user.call("play/player.js", "play")
    user.until("state.timeline.step === 2 || state.timeline.index === 1")
    user.page.wait_for_timeout(200)
    mouse.up()
    assert user.state("stretch().data.inputs") == [[1, 1], [-1, -3], [3, -1], [-3, 2]]


def test_pictures_have_a_legend_and_give_no_covered_verdict_away(visit):
    user = visit()
    set_up(user, "xor", "perceptron", 6)
    user.until("state.run.verdicts")

    def words():
        drawing = ElementTree.fromstring(user.state("(await load('exchange/picture.js')).planeSvg().text()"))
        return {text.text for text in drawing.iterfind(".//{*}text")}

    assert {"class 0", "class 1", "boundary", "misclassified", "witness", "x₁", "x₂"} <= words()
    png = base64.b64decode(user.state("(await load('exchange/picture.js')).planeCanvas().toDataURL()")[22:])
    width, height = struct.unpack(">II", png[16:24])
    box = user.page.locator("#plane-frame").bounding_box()
    assert width == pytest.approx(2 * box["width"], abs=2)
    assert height > 2 * box["height"] + 40, "the legend lies under the plane"

    assert colours_at(user, [[0.5, 0.5]])[0, 3] == 255
    user.state("document.body.classList.add('cover-verdict')")
    user.set_view(convention="minus_b")
    assert colours_at(user, [[0.5, 0.5]])[0, 3] < 255
    assert "witness" not in words()
    assert "class −1" in words()


def test_a_highlight_marks_its_part_and_everything_grows_with_the_type(visit):
    user = visit()
    user.call("play/position.js", "goTo", 0, 11)
    (u, _), accent = user.state("state.frame.record.features[0]"), theme_colour(user, "accent")

    def is_lit():
        return np.abs(colours_at(user, [[0.45 * u, 0]])[0, :3] - accent).max() < 45

    assert not is_lit()
    user.call("play/state.js", "setHighlight", {"part": "input", "index": 0})
    expect(user.page.locator("#plane-frame")).to_have_attribute("data-pointed", "input")
    assert is_lit()
    for part in (
        "pattern",
        "weights",
        "weight",
        "term",
        "bias",
        "boundary",
        "activation",
        "output",
        "update",
    ):
        user.call("play/state.js", "setHighlight", {"part": part, "index": 1})
        colours_at(user, [])

    user.page.set_viewport_size({"width": 2200, "height": 1200})
    user.state("document.documentElement.style.fontSize = '32px'")
    expect(user.page.locator("#plane .xtick text").first).to_have_css("font-size", "24px")
    assert user.page.locator("#plane .point").first.bounding_box()["width"] > 25
    user.touch_plane(3, -3)
    assert user.state("stretch().data.inputs.at(-1)") == [3, -3]


def test_tiny_inputs_and_odd_names_are_drawn(visit):
    user = visit()
    points = """{rows: 4, inputs: [[1e-320, 0], [0, 1e-320], [5e-324, 5e-324], [-1e-320, 0]],
        targets: [0, 1, 1, 0], input_names: ["גובה", "a\\u202e<b>" + "c".repeat(80)]}"""
    blank = "(await load('play/points.js')).blank('classification')"
    user.state(f"(await load('play/loading.js')).setUp({{...{blank}, ...{points}}}, 'perceptron', {{}}, 3)")
    expect(user.page.locator("#plane .point")).to_have_count(4)
    expect(user.page.locator("#hint")).to_contain_text("differ by too little")
    across, up = user.page.locator("#plane .annotation-text").all_text_contents()
    assert across == "\u2068גובה\u2069"
    assert up.startswith("a<b>c")
    assert len(up) < 30


def test_a_pan_a_separate_test_set_and_a_surface_are_drawn(visit):
    user = visit()
    user.call("play/position.js", "goTo", 0, 11)
    user.page.get_by_role("radio", name="Pan").check()
    user.until("document.querySelector('#plane').layout.dragmode === 'pan'")
    (x, y), before = user.pixel(0, 0), user.state("state.view.bounds")
    user.page.mouse.move(x, y)
    user.page.mouse.down()
    user.page.mouse.move(x + 80, y + 30, steps=3)
    user.page.mouse.up()
    user.until(f"state.view.bounds.y[0] !== {before['y'][0]}")
    assert user.pixel(0, 0) == pytest.approx([x + 80, y + 30], abs=1.5)
    (w1, w2), bias = user.state("[state.frame.state.weights[0], state.frame.state.bias[0]]")
    assert colours_at(user, [[-4, (4 * w1 - bias) / w2]])[0, :3] == pytest.approx(
        theme_colour(user, "ink"), abs=40
    )

    user.state("(await load('play/edits.js')).setTestData(stretch().data)")
    expect(user.page.locator("#plane .point")).to_have_count(40)
    expect(user.page.locator("#key")).to_contain_text("test")

    set_up(user, "bumps", "network_regression", 0, "{max_epochs: 1}")
    expect(user.page.locator("#surface canvas")).to_be_visible()
    drawing = ElementTree.fromstring(user.state("(await load('exchange/picture.js')).planeSvg().text()"))
    assert {"x₁", "x₂", "y", "fit", "residual"} <= {text.text for text in drawing.iterfind(".//{*}text")}
    assert len(drawing.findall(".//{*}circle")) >= 200


def test_the_faint_line_is_the_boundary_before_the_last_update_after_a_jump_too(visit):
    user = visit("/?preset=and")
    plane = "(await load('views/plane/view.js')).plane"
    updates = user.state("(await state.run.get('/steps', {count: 20})).steps.filter((s) => s.updated)")
    user.call("play/position.js", "goTo", 0, updates[-2]["step"])
    user.until(f"state.frame?.state.step === {updates[-2]['step']}")
    earlier = user.state(f"{plane}.sheet.first")
    for step in 1, 20:
        user.call("play/position.js", "goTo", 0, step)
        user.until(f"state.frame?.state.step === {step}")
    assert user.state(f"{plane}.before.first") == earlier != user.state(f"{plane}.sheet.first")

"""Every rule, the verdict and the drawn geometry, on the page."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron_playground.learning.recipes import RECIPES
from tests.support.client import ok

ON_SCREEN = "state.frame.state"
DRAWN_LINES = """await (async () => {
    const {plane} = await load("views/plane/view.js");
    const {outlinesOf} = await load("draw/plane-paint.js");
    return outlinesOf(plane.layer, plane.still.scene, plane.sheet).map((lines) =>
        lines.flat().map((pixel) => plane.layer.toPoint(pixel)));
})()"""


def activations(api, app, inputs):
    """From the API, for the run and the step on screen."""
    run, step = app.run_id(), app.state("state.timeline.step")
    reply = ok(api.post(f"/runs/{run}/predict", json={"inputs": inputs, "step": step}))
    return np.array(reply["activations"])


def test_each_recipe_ends_on_the_page_where_it_ends_in_the_api(visit, api):
    app = visit()
    for recipe in RECIPES:
        app.choose_preset(recipe["preset"])
        app.choose_recipe(recipe["id"])
        app.press("Step")
        expect(app.page.locator("#arithmetic-title")).to_have_text("Step 1")
        assert "overflow" not in app.page.locator("#readout").inner_text()
        app.run_to_end()
        expected = api.train(api.run(recipe["preset"], **recipe["settings"]))
        assert app.state(ON_SCREEN) == expected, recipe["id"]
        if expected["diagnosis"]["code"] == "not_separable":
            expect(app.page.locator("#verdict")).to_have_attribute("data-separable", "false")
            expect(app.page.locator("#status")).to_contain_text(f"{expected['misclassified']} point")
        else:
            expect(app.page.locator("#status")).to_have_text(expected["reason"])


def test_xor_goes_from_a_witness_to_convergence_once_the_product_is_ticked(visit, api):
    app = visit()
    app.choose_preset("xor")
    expect(app.page.locator("#verdict")).to_have_attribute("data-separable", "false")
    expect(app.page.locator("#key")).to_contain_text("witness")
    assert app.state("state.run.verdicts[0].crossing") == pytest.approx([0.5, 0.5])
    app.run_to_end()
    app.expect_status("epoch_limit")
    app.press("Go on")
    app.until("state.frame?.state.epoch > 1000")

    app.unfold("settings")
    app.page.get_by_label("x1·x2").check()
    expect(app.page.locator("#verdict")).to_have_attribute("data-separable", "true")
    app.play_fast()
    app.expect_status("converged")
    done, bound = app.state(f"[{ON_SCREEN}.weighted_updates[0], state.run.verdicts[0].update_bound]")
    assert app.page.locator("#gauge-bar").evaluate("(meter) => meter.value") == pytest.approx(done / bound)
    (curve,) = app.state(DRAWN_LINES)
    assert len(curve) > 100
    assert activations(api, app, curve) == pytest.approx(0, abs=1e-9)


def test_a_third_class_is_clicked_in_and_gets_a_unit(visit, api):
    app = visit()
    app.press("Clear")
    for position, points in enumerate([[(0, 3), (1, 4)], [(-3, -1), (-4, -2)], [(3, -2), (4, -1)]]):
        app.add_points(position, points)
    app.settle()
    app.run_to_end()
    app.expect_status("converged")
    assert app.page.locator("#confusion td.right").all_inner_texts() == ["2", "2", "2"]
    lines = app.state(DRAWN_LINES)
    assert [len(line) for line in lines] == [2, 2, 2]
    for unit, line in enumerate(lines):
        assert activations(api, app, line)[:, unit] == pytest.approx(0, abs=1e-9)


def test_a_clicked_regression_reaches_the_least_squares_line(visit):
    app = visit()
    app.choose_recipe("regression")
    app.press("Clear")
    for point in [(-3, -2), (-1, 0.5), (1, 0), (3, 3)]:
        app.touch_plane(*point)
    app.settle()
    app.run_to_end()
    data = app.state("stretch().data")
    slope, intercept = np.polyfit(np.ravel(data["inputs"]), data["targets"], 1)
    (line,) = app.state(DRAWN_LINES)
    assert [y for _, y in line] == pytest.approx([slope * x + intercept for x, _ in line], abs=0.01)
    expect(app.page.locator("#key")).to_contain_text("least squares")

    app.choose_preset("plane")
    expect(app.page.locator("#surface canvas").first).to_be_visible()
    expect(app.page.locator("#plane")).to_be_hidden()


def test_iris_converges_and_its_slice_is_drawn_in_centimetres(visit, api):
    app = visit()
    app.choose_preset("iris_two")
    app.play_fast()
    app.expect_status("converged")
    assert app.state("[stretch().data.input_names, stretch().data.classes]") == [
        ["petal length", "petal width"],
        ["setosa", "versicolor"],
    ]

    app.choose_preset("iris")
    app.unfold("settings")
    app.page.get_by_label("Standardise").check()
    app.page.get_by_label("Test fraction").fill("0.2")
    app.page.keyboard.press("Enter")
    app.page.get_by_label("Input across").select_option("2")
    app.page.get_by_label("Input up").select_option("3")
    app.settle()
    app.run_to_end()
    expect(app.page.locator("#hint")).to_contain_text("sepal length = 5.84, sepal width = 3.06")
    expect(app.page.locator("#verdict-text")).to_contain_text("Separable from the rest: setosa.")
    hollow = "document.querySelector('#plane').data.filter((t) => t.marker.symbol.endsWith('-open'))"
    app.until(f"{hollow}.flatMap((trace) => trace.x).length === 30")
    expect(app.page.locator("#loss-curve .trace")).to_have_count(2)
    held = np.mean(app.state("stretch().data.inputs"), axis=0)[:2].tolist()
    setosa = app.state(DRAWN_LINES)[0]
    assert activations(api, app, [[*held, *point] for point in setosa])[:, 0] == pytest.approx(
        [0, 0], abs=1e-9
    )


def test_the_pictures_of_the_digits_weights_change_as_they_learn(visit):
    app = visit()
    app.choose_preset("digits")
    pictures = "[...document.querySelectorAll('#weight-pictures canvas')].map((canvas) => canvas.toDataURL())"
    assert len(set(app.state(pictures))) == 1
    app.press("Next epoch")
    app.until(f"new Set({pictures}).size === 10")


def test_the_symbols_change_the_formulas_and_not_the_run(visit):
    app = visit()
    app.press("Step")
    working = app.page.locator("#arithmetic")
    expect(working).to_contain_text("Δw=γ(t−ŷ)x=0.1·(−0.5)·")
    before = app.state(f"[state.run.key, {ON_SCREEN}]")
    app.set_view(convention="minus_b")
    expect(working).to_contain_text("Δw=½ηyx=½·0.1·(−1)·")
    expect(app.page.get_by_role("radiogroup", name="Class")).to_contain_text("−1")
    assert app.state(f"[state.run.key, {ON_SCREEN}]") == before
    x_axis, y_axis = (np.subtract(app.pixel(*unit), app.pixel(0, 0)) for unit in [(1, 0), (0, 1)])
    assert math.hypot(*x_axis) == pytest.approx(math.hypot(*y_axis), rel=1e-3)

"""N+1 dimensions, weight space and the unit: what they paint, against the API's numbers."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.client import ok

# On the opening data, this step is an update that turns weights which are not 0.
UPDATE = 11


class View:
    """A geometric view of a page, with its module's `board` and `picture` in scope."""

    def __init__(self, playground, name):
        self.playground, self.name = playground, name
        self.panel = playground.page.locator(f"#panel-{name}")
        self.board = self.panel.locator(".board")
        playground.choose_tab(name)

    def read(self, expression):
        return self.playground.state(
            f"await load('views/{self.name}/view.js').then(({{board, picture}}) => {expression})"
        )

    def rest(self):
        """Waits until the frame on screen has been painted and nothing glides."""
        drawn = "picture?.sight.frame === state.frame && board.isAtRest"
        self.read(f"""new Promise((done, fail) => {{
            const deadline = performance.now() + 30000;
            const check = async () => {{
                const {{picture}} = await load('views/{self.name}/view.js');
                if ({drawn}) done();
                else if (performance.now() > deadline) fail(new Error("never came to rest"));
                else requestAnimationFrame(check);
            }};
            requestAnimationFrame(check);
        }})""")

    def has(self, colour, point, canvas=-1):
        """Whether the canvas has a colour of the theme at a point, given in the view's coordinates."""
        return self.read(f"""{{
            const toPixel = (point) => (picture.lens ?? board).toPixel(point);
            const [x, y] = toPixel({[float(part) for part in point]}).map(Math.floor);
            const canvas = [...board.element.querySelectorAll("canvas")].at({canvas});
            const copy = new OffscreenCanvas(1, 1).getContext("2d");
            copy.drawImage(canvas, -x, -y);
            const found = copy.getImageData(0, 0, 1, 1).data;
            const wanted = getComputedStyle(document.body).getPropertyValue("--{colour}").match(/\\w\\w/g);
            const isNear = (hex, k) => Math.abs(Number.parseInt(hex, 16) - found[k]) < 45;
            return found[3] > 0 && wanted.every(isNear);
        }}""")


def go_to(playground, step):
    playground.call("play/position.js", "goTo", 0, step)


def from_api(api, playground, route, **query):
    return ok(api.get(f"/runs/{playground.run_id()}{route}", params=query))


def update_of(api, playground, step):
    """The record of a step, with the weights before and after it, each with the bias last."""
    record = from_api(api, playground, "/steps", start=step, count=1)["steps"][0]
    before, after = (np.append(record[f"weights{end}"][0], record[f"bias{end}"]) for end in ("_before", ""))
    assert before.any()
    assert (before != after).any()
    return record, before, after


def second_update(api, playground):
    records = from_api(api, playground, "/steps")["steps"]
    return [record["step"] for record in records if record["updated"]][1]


def factor_in_caption(view):
    return float(view.panel.locator(".caption").inner_text().split("Arrows are at ")[1].split()[0])


def test_the_lifted_picture_is_the_api_s_in_each_convention_and_under_the_radius_rule(visit, api):
    playground = visit()
    view = View(playground, "lifted")
    inputs = np.array(playground.state("stretch().data.inputs"))
    for recipe, size in (("perceptron", 1), ("radius", np.hypot(*inputs.T).max())):
        playground.choose_recipe(recipe)
        step = UPDATE if recipe == "perceptron" else second_update(api, playground)
        go_to(playground, step)
        record, before, after = update_of(api, playground, step)
        for convention, level in (("threshold", -size), ("minus_b", size), ("plus_b", size)):
            playground.set_view(convention=convention)
            view.rest()
            factor = factor_in_caption(view)
            old, new = (factor * w / [1, 1, level] for w in (before, after))
            assert view.read("picture.before") == pytest.approx(old)
            assert view.read("picture.after") == pytest.approx(new)
            np.testing.assert_allclose(view.read("picture.space.points"), np.insert(inputs, 2, level, axis=1))
            # Δw is parallel to the lifted pattern only if the level and the last weight are both right.
            assert np.cross(new - old, [*record["features"][0], level]) == pytest.approx(0, abs=1e-9)
            sheet = np.array(view.read("picture.space.plane(picture.after).polygon"))
            assert len(sheet) >= 3
            assert sheet @ new == pytest.approx(0, abs=1e-9)

            assert view.has("ink", 0.7 * new)
            assert view.has("good", old + 0.4 * (new - old))
            on_boundary = [-2.5, (2.5 * after[0] - after[2]) / after[1]]
            assert view.has("ink", [*on_boundary, level])
            assert not view.has("ink", [*on_boundary, -level])
    assert playground.serious_violations() == []


def test_one_input_is_flat_and_other_data_get_a_reason(visit, api):
    playground = visit(dark=True)
    playground.choose_preset("one_input")
    step = second_update(api, playground)
    go_to(playground, step)
    _, _, (w, bias) = update_of(api, playground, step)
    view = View(playground, "lifted")
    for convention, level in (("threshold", -1), ("minus_b", 1)):
        playground.set_view(convention=convention)
        view.rest()
        assert view.has("ink", [-bias / w, 0, level])
        assert view.has("accent", [1.5 * bias / w, 0, -1.5 * level])
        assert view.read("picture.after") == pytest.approx(
            factor_in_caption(view) * np.array([w, 0, bias / level])
        )
    expect(view.panel.get_by_role("button", name="From above")).to_be_hidden()

    playground.choose_preset("iris")
    expect(view.panel).to_contain_text("would need 5 dimensions")
    playground.choose_preset("line")
    expect(view.panel).to_contain_text("A regression has no plane")
    playground.press("Load two blobs")
    expect(view.board).to_be_visible()


def test_the_camera_turns_by_hand_and_stays_through_play_and_a_reload(visit):
    playground = visit()
    view = View(playground, "lifted")
    view.rest()
    eyes = [view.read("picture.lens.eye")]
    view.board.press("ArrowRight")
    view.rest()
    eyes.append(view.read("picture.lens.eye"))
    assert playground.state("state.timeline.step") == 0
    view.board.drag_to(view.board, source_position={"x": 200, "y": 200}, target_position={"x": 260, "y": 230})
    view.rest()
    eyes.append(view.read("picture.lens.eye"))
    assert eyes[0] != eyes[1] != eyes[2]
    corner = view.read("picture.lens.toPixel([1, 1, 1])")

    playground.play_fast()
    playground.expect_status("converged")
    view.rest()
    assert view.read("picture.lens.toPixel([1, 1, 1])") == corner
    playground.open("/")
    view.rest()
    assert view.read("picture.lens.eye") == eyes[2]


def test_weight_space_shows_the_solutions_and_the_path_and_sets_the_start(visit, api):
    playground = visit()
    playground.choose_preset("and")
    playground.run_to_end()
    view = View(playground, "weights")
    theta = -playground.state("state.frame.state.bias[0]")
    steps = from_api(api, playground, "/steps")["steps"]
    for convention, held in (
        ("threshold", f"ϑ = {theta:g}"),
        ("plus_b", f"b = −{theta:g}"),
        ("minus_b", f"b = {theta:g}"),
    ):
        playground.set_view(convention=convention)
        view.rest()
        expect(view.panel).to_contain_text(f"The slice {held}, as at this step")
        # AND needs w₁ < ϑ, w₂ < ϑ and w₁ + w₂ > ϑ.
        corners = {tuple(np.round(corner, 9)) for corner in view.read("picture.ground.region")}
        assert corners == {(0, theta), (theta, 0), (theta, theta)}
        assert view.has("good", [0.8 * theta, 0.8 * theta], canvas=0)
        assert not view.has("good", [0.3 * theta, 0.3 * theta], canvas=0)
        assert view.read("picture.past") == [record["weights_before"][0] for record in steps]
        assert view.has("ink", steps[-1]["weights"][0])

    view.panel.get_by_label("Weight up").select_option("b")
    view.rest()
    x, y = view.read("board.toPixel([-0.05, 0.15])")
    view.board.click(position={"x": x, "y": y})
    playground.until("state.frame?.state.step === 0")
    start = from_api(api, playground, "/weights", step=0)
    assert (start["weights"], start["bias"]) == ([[-0.05, steps[-1]["weights"][0][1]]], [-0.15])

    view.rest()
    for key in ("Shift+ArrowRight", "Enter"):
        view.board.press(key)
    playground.until("state.frame?.state.weights[0][0] > -0.05")
    assert playground.state("state.frame.state.bias") == [-0.15]
    assert playground.serious_violations() == []

    playground.choose_preset("xor")
    view.rest()
    assert view.read("picture.ground.region") == []


def test_the_error_surface_is_lowest_at_the_least_squares_fit(visit, api):
    playground = visit()
    playground.choose_preset("line")
    playground.run_to_end()
    view = View(playground, "weights")
    view.rest()
    best = from_api(api, playground, "/least-squares")
    fit = [best["weights"][0][0], -best["bias"][0]]

    us, vs, heights = view.read("[picture.ground.us, picture.ground.vs, picture.ground.heights]")
    j, i = np.unravel_index(np.argmin(heights), np.shape(heights))
    assert [us[i], vs[j]] == pytest.approx(fit, abs=us[1] - us[0])
    assert view.has("ink", fit)
    expect(view.panel).to_contain_text("the whole of weight space")

    view.panel.get_by_label("3D").check()
    view.rest()
    assert view.read(f"picture.inRelief && picture.ground.onRelief({fit})[2]") == pytest.approx(0, abs=0.01)
    assert view.read("picture.ground.onRelief([0, 0])[2]") > 0.1


def test_the_unit_shows_the_step_s_numbers_and_the_patterns_on_its_curve(visit, api):
    playground = visit(phone=True)
    view = View(playground, "unit")

    def written(name):
        return float(view.panel.locator(f"svg {name}").text_content().split("=")[-1].replace("−", "-"))

    for recipe in ("perceptron", "online"):
        playground.choose_recipe(recipe)
        go_to(playground, UPDATE)
        record, before, _ = update_of(api, playground, UPDATE)
        patterns = from_api(api, playground, "/patterns", step=UPDATE - 1)
        for convention, sign in (("threshold", -1), ("plus_b_signed", 1)):
            playground.set_view(convention=convention)
            view.rest()
            gain, shift = (2, -1) if (recipe, sign) == ("perceptron", 1) else (1, 0)
            expected = {
                "[data-input='1'] .value": record["features"][0][1],
                "[data-input='1'] .weight": before[1],
                ".threshold": sign * before[2],
                ".sum": record["activations"][0][0] - before[2],
                ".activation": record["activations"][0][0],
                ".output": gain * record["outputs"][0][0] + shift,
                ".target": gain * record["targets"][0][0] + shift,
                **({".slope": record["slopes"][0][0]} if record["slopes"] else {}),
            }
            assert {name: written(name) for name in expected} == pytest.approx(expected, rel=0.03)
            assert view.read("picture.activations") == pytest.approx(np.ravel(patterns["activations"]))
            # The last pattern is painted last, so no other hides it.
            last = [patterns["activations"][-1][0], gain * patterns["outputs"][-1][0] + shift]
            assert view.has(f"class-{patterns['targets'][-1][0]:.0f}", last)
    assert playground.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert playground.serious_violations() == []


def test_hidden_views_neither_paint_nor_fetch(visit):
    playground = visit()
    views = []
    for name in ("lifted", "weights", "unit"):
        views.append(View(playground, name))
        views[-1].rest()
    playground.choose_tab("plane")
    asked = []
    playground.page.on("request", lambda request: asked.append(request.url.split("?")[0].rsplit("/", 1)[1]))
    for view in views:
        view.read("""{
            board.work = 0;
            const redraw = board.redraw;
            board.redraw = () => { board.work++; redraw.call(board); };
            new MutationObserver(() => board.work++).observe(board.element.closest("[role=tabpanel] > .view"),
                {subtree: true, childList: true, attributes: true, characterData: true});
        }""")

    playground.choose_recipe("batch")
    playground.play_fast()
    playground.expect_status("converged")

    assert [view.read("board.work") for view in views] == [0, 0, 0]
    assert not {"patterns", "path", "surface"} & set(asked)
    playground.choose_tab("weights")
    views[1].rest()
    assert views[1].read("board.work") > 0
    assert {"patterns", "path", "surface"} <= set(asked)

"""A student who does anything in any order. After each move, all that is on screen must agree with the API.

For a longer walk: RANDOM_MOVES=2000 RANDOM_SEED=7 scripts/test tests/browser/test_random_moves.py
"""

import contextlib
import csv
import os
import random
import re
import time

import pytest

from tests.support.client import ok

MOVES = int(os.environ.get("RANDOM_MOVES", "200"))
SEED = int(os.environ.get("RANDOM_SEED", "0"))
PRESETS = ["and", "xor", "blobs", "overlapping", "three_blobs", "line"]
RECIPES = ["perceptron", "radius", "pocket", "argmax", "online", "batch", "softmax", "hinge", "network"]
# The bias's column in the CSV, and its sign against the API's.
BOOKS = {"threshold": ("threshold", -1), "minus_b": ("b", -1), "plus_b": ("b", 1), "plus_b_signed": ("b", 1)}
SETTINGS = [{"order": "shuffled"}, {"standardize": True}, {"init": "random"}, {"max_epochs": 3}, {"seed": 5}]
SCREEN = """(async () => {
    const text = (query) => document.querySelector(query)?.textContent ?? "";
    const all = (query, read) => [...document.querySelectorAll(query)].map(read);
    const values = (row) => [...row.querySelectorAll("input")].map((input) => input.value);
    const {plane} = await load("views/plane/view.js"), {tab} = document.body.dataset;
    const words = (query) => all(`${query} :is(mn, mo, mi, text, tspan)`, (e) => e.textContent).join(" ");
    return {
        tab,
        counters: ["step", "epoch", "updates"].map((name) => text(`#count-${name}`).replaceAll(",", "")),
        table: all("#point-rows tr", values).filter(([first]) => first !== ""),
        points: document.querySelector("#plane").data?.flatMap(({x, y}) => [...x].map((u, n) => [u, y[n]])),
        lines: plane.sheet?.first.map(({u, v, c}) => [u, v, c]),
        arithmetic: words("#arithmetic"),
        panel: document.querySelector(`#panel-${tab}`).innerText,
        drawing: words(`#panel-${tab}`),
        units: all(`#panel-${tab} .menu:not([hidden]) [aria-label=Unit]`, (menu) => menu.selectedIndex),
        row: all("#steps-table [aria-current] .result", (cell) => cell.textContent).join(" "),
        page: document.body.innerText,
    };
})()"""


def numbers(text):
    text = re.sub(r"− ?", "-", text)
    return [float(found) for found in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text)]


def shown(value):
    """Equal to it at the three or more digits that the page shows."""
    return pytest.approx(value, rel=6e-3, abs=1e-9)


class Student:
    def __init__(self, user):
        self.user, self.page, self.random = user, user.page, random.Random(SEED)

    def press(self, *names):
        button = self.page.locator(f"#{self.random.choice(names)}")
        if button.is_visible() and button.is_enabled():
            button.click()

    def choose(self, control, values):
        self.page.locator(control).select_option(value := self.random.choice(values))
        return value

    def edit(self):
        self.user.choose_tab("plane")
        self.user.settle()
        if self.user.state("stretch().data.classes.length"):
            self.user.choose_class(self.random.choice([0, 0, 1, 1, 2]))
        bounds, points = self.user.state("[state.view.bounds, stretch().data.inputs]")
        place = [a + self.random.uniform(0.25, 0.75) * (b - a) for a, b in (bounds["x"], bounds["y"])]
        if not points or len(points[0]) < 2 or self.random.random() < 0.6:
            self.user.touch_plane(*place)
            return
        self.page.mouse.move(*self.user.pixel(*self.random.choice(points)))
        self.page.mouse.down()
        self.page.mouse.move(*self.user.pixel(*place), steps=2)
        self.page.mouse.up()

    def type_rate(self):
        self.page.locator("[name=learning_rate]").fill(self.random.choice(["0.05", "0.2", "0.5"]))
        self.page.keyboard.press("Enter")

    def setting(self):
        self.user.call("play/edits.js", "changeSettings", self.random.choice(SETTINGS))

    def preset(self):
        self.user.choose_preset(self.random.choice(PRESETS))

    def recipe(self):
        self.user.choose_recipe(self.random.choice(RECIPES))

    def step(self):
        self.press("step", "step", "next-update", "next-epoch", "to-end")

    def play(self):
        self.press("play")
        self.user.until("!state.playing || state.timeline.step > 0")

    def rewind(self):
        self.press("back", "back", "reset")

    def scrub(self):
        if (slider := self.page.locator("#timeline")).is_visible() and slider.is_enabled():
            slider.fill(str(self.random.randint(0, int(slider.get_attribute("max")))))

    def undo(self):
        self.page.locator("#readout").press(self.random.choice(["Control+z", "Control+z", "Control+Shift+z"]))

    def clear(self):
        self.press("clear")

    def view(self):
        self.random.choice(self.page.locator("#tabs [role=tab]:visible").all()).click()

    def convention(self):
        self.choose("#notation", list(BOOKS))
        self.user.set_view(leadingOne=self.random.random() < 0.4)

    def unit(self):
        self.user.call("play/state.js", "chooseUnit", self.random.randrange(3))

    def reload(self):
        kept = "[state.timeline.ends, state.timeline.step, stretch().data.inputs, state.view.convention]"
        before = self.user.state(kept)
        self.page.reload()
        self.user.settle()
        self.user.unfold("points")
        assert self.user.state(kept) == before

    def move(self):
        often = 3 * [self.edit, self.step, self.view] + 2 * [self.undo, self.recipe, self.convention]
        rarely = [self.type_rate, self.setting, self.preset, self.play, self.rewind, self.scrub, self.clear]
        return self.random.choice([*often, *rarely, self.unit, self.reload])


def ask_api(api, timeline):
    """Replays the timeline through the released routes. Each stretch starts where the API left the last."""
    counters, before = [0, 0, 0], None
    ends = [*timeline["ends"][: timeline["index"]], timeline["step"]]
    for part, end in zip(timeline["stretches"], ends, strict=False):
        table = {name: part["data"][name] for name in ("task", "inputs", "targets", "classes")}
        dataset = ok(api.post("/datasets", json=table), 201)
        body = {**part["settings"], "dataset_id": dataset["id"]}
        if before:
            layers = [layer["discriminants"] for layer in [*before["hidden"], before]]
            if len(part["carried"]) != len(layers[-1]):  # The API has no rule for a change of classes.
                layers[-1] = part["carried"]
            *hidden, last = [
                {"weights": [u["normal"] for u in units], "bias": [-u["threshold"] for u in units]}
                for units in layers
            ]
            start = {"initial_weights": last["weights"], "initial_bias": last["bias"]}
            body |= start | {"initial_hidden": hidden or None, "start_in_data_units": True}
        run = f"/runs/{ok(api.post('/runs', json=body), 201)['id']}"
        before = ok(api.get(run, params={"step": end}))["state"]
        counters = [n + before[name] for n, name in zip(counters, ("step", "epoch", "updates"), strict=True)]
    [record] = ok(api.get(f"{run}/steps", params={"start": end, "count": 1}))["steps"] if end else [None]
    return {"data": table, "counters": counters, "state": before, "record": record}


def assert_agrees(screen, truth, view):
    data, state, record = truth["data"], truth["state"], truth["record"]
    unit = view["unit"] if view["unit"] < len(state["weights"]) else 0
    weights, bias = state["weights"][unit], BOOKS[view["convention"]][1] * state["bias"][unit]
    assert not re.search(r"NaN|undefined|\bnull\b", screen["page"])
    assert screen["counters"] == [str(count) for count in truth["counters"]]
    rows = [
        row if data["classes"] else [*row, t] for row, t in zip(data["inputs"], data["targets"], strict=True)
    ]
    assert [numbers(" ".join(row)) for row in screen["table"]][:40] == rows[:40]
    assert screen["panel"].strip()
    assert set(screen["units"]) <= {unit}
    if screen["tab"] == "plane":
        assert sorted(screen["points"]) == sorted(rows)
        if data["classes"]:
            first = [*state["hidden"], state][0]["discriminants"]
            assert screen["lines"] == [shown([*line["normal"], -line["threshold"]]) for line in first]
    if state["hidden"] or not record:
        return
    if record["batch_rows"] == 1:
        assert shown(record["activations"][0][unit]) in numbers(screen["arithmetic"])
        if screen["tab"] == "unit":
            assert shown(record["activations"][0][unit]) in numbers(screen["drawing"])
    if record["bias"][unit] != record["bias_before"][unit]:
        assert shown(bias) in numbers(screen["arithmetic"])
    if screen["tab"] == "steps":
        assert numbers(screen["row"]) == shown([bias, *weights] if is_first(view) else [*weights, bias])


def is_first(view):
    return view["leadingOne"] and BOOKS[view["convention"]][1] > 0


def assert_csv_agrees(user, state, view):
    export = f"(await load('saving/files.js')).exported('csv', {state['step']})"
    text = user.state(f"(await {export}).blob.text()")
    rows = list(csv.DictReader(line for line in text.splitlines() if not line.startswith("#")))
    column, sign = BOOKS[view["convention"]]
    column = "w0" if is_first(view) else column
    last = [row for row in rows if row[column]][-len(state["bias"]) :]
    assert [sign * float(row[column]) for row in last] == shown(state["bias"])


def check(user, api):
    user.call("play/player.js", "pause")
    user.until("!(await load('play/position.js')).isMoving()")
    user.settle()
    timeline, view, refusal = user.state("[state.timeline, state.view, state.run && state.run.refusal]")
    assert not refusal
    if refusal is None:
        user.expect_status("empty")
        return
    truth = ask_api(api, timeline)
    # Some panels redraw at most a few times a second, and the boundary glides.
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        with contextlib.suppress(AssertionError, TypeError):
            assert_agrees(user.state(SCREEN), truth, view)
            break
    else:
        assert_agrees(user.state(SCREEN), truth, view)
    if 0 < timeline["step"] <= 100:
        assert_csv_agrees(user, truth["state"], view)


def test_the_screen_agrees_with_the_api_after_any_moves(visit, api):
    user = visit()
    user.unfold("points")
    student = Student(user)
    for n in range(MOVES):
        move = student.move()
        print(n, move.__name__)
        move()
        check(user, api)

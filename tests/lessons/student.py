"""Someone who takes a lesson in the browser, and first gets each step wrong."""

import json

from playwright.sync_api import expect

DOUBLE_TAP_MS = 500
END = ("end",)
# What meets each goal, by lesson and step: a method of Student, and its arguments. A wrong setting comes
# first, up to a `hint`, which presses Check and expects these words.
SOLUTIONS = {
    ("classification", 5): [("add_point", 1, 3, 3), ("hint", "its own side"), ("add_point", 0, 4, 3)],
    ("supervised-learning", 4): [
        *[("weight", "w2", 1), ("weight", "Threshold", 4), ("hint", "arrow points well")],
        ("weight", "Threshold", 0),
    ],
    ("supervised-learning", 6): [("step",), ("hint", "not stopped"), END],
    ("one-unit", 4): [("weight", "Threshold", 5), ("hint", "is at 1."), ("weight", "Threshold", -5)],
    ("one-unit", 5): [("weight", "w2", 1), ("hint", "One input alone"), ("weight", "Threshold", 1.5)],
    ("constant-input", 5): [("stretch", 1.5), ("hint", "1.5 times"), ("stretch", 2.5)],
    ("perceptron-rule", 4): [
        *[("select", "tie", "negative"), ("step",), ("hint", "which output would be wrong")],
        *[("select", "tie", "mistake"), ("step",)],
    ],
    ("convergence", 4): [
        *[("select", "order", "shuffled"), END, ("hint", "from zero weights")],
        *[("select", "init", "random"), ("hint", "let it finish"), END],
    ],
    ("convergence", 7): [END, ("hint", "pocket"), ("tick", "[name=pocket]"), END],
    ("sigmoid", 7): [END, ("hint", "squared error"), ("select", "loss", "cross_entropy"), END],
    ("gradient-descent", 3): [
        *[("tick", "[name=decay]"), ("enter", "factor", 0.01), END, ("hint", "fell too fast")],
        *[("enter", "factor", 0.5), END],
    ],
    ("gradient-descent", 5): [
        *[("select", "stop", "weight_change"), END, ("hint", "can deceive")],
        *[("select", "stop", "gradient"), END],
    ],
    ("classes-and-regression", 2): [("tick", "#firing")],
    ("classes-and-regression", 7): [
        *[("enter", "learning_rate", 1), END, ("hint", "above 2")],
        *[("enter", "learning_rate", 2.1), END],
    ],
    ("limits-and-features", 2): [("weight", "w3", -1), ("hint", "is 0.5"), ("weight", "w3", -2)],
    ("limits-and-features", 3): [
        *[("tick", "[value='x1^2']"), ("hint", "no weights can")],
        *[("tick", "[value='x2^2']"), END],
    ],
    ("limits-and-features", 5): [
        *[("tick", "[value='sin(x1)']"), ("hint", "large at both ends")],
        *[("tick", "[value='x1^2']"), END],
    ],
    ("hidden-layer", 3): [("link", 1, -3), ("hint", "pull it below 0"), ("link", 1, -10)],
    ("hidden-layer", 4): [("link", -1, -25), ("hint", "above −20"), ("link", -1, -15)],
    ("hidden-layer", 6): [END],
    ("hidden-space", 2): [("step",), ("hint", "At step 1 "), END],
    ("hidden-space", 4): [("enter", "hidden", 5), END, ("hint", "fewer units"), ("enter", "hidden", 3), END],
    ("hidden-space", 6): [END],
    ("softmax", 3): [END, ("hint", "by argmax"), ("select", "multiclass", "argmax"), END],
    ("overfitting", 2): [("rewind", 0), ("hint", "hardly begun"), ("rewind", 100)],
    ("overfitting", 4): [("enter", "l2", 0.5), END, ("hint", "too strong"), ("enter", "l2", 0.05), END],
}


class Student:
    def __init__(self, playground):
        self.playground, self.page = playground, playground.page
        self.lesson = json.loads(self.page.locator("#boot").text_content())["lesson"]
        self.feedback = self.page.locator("#lesson-feedback")
        self.controls = self.page.locator("#lesson-controls")

    def walk(self):
        steps = self.lesson["steps"]
        for number, step in enumerate(steps, 1):
            self.wait_for_step(number)
            self.expect_scene(step["setup"])
            expect(self.controls.locator("> *")).to_have_count(len(step["controls"]))
            if step["question"]:
                self.answer(step, number)
            if step["then"]:
                self.wait_for_step(number)
                self.expect_scene(step["then"])
            if number < len(steps):
                self.press(self.page.locator("#lesson-next"))
        expect(self.page.locator("#lesson-steps .done")).to_have_count(len(steps))
        expect(self.page.locator("#lesson-onward")).to_be_visible()

    def wait_for_step(self, number):
        self.page.locator(f"#lesson[data-step='{number}'][data-ready=true]").wait_for()

    def expect_scene(self, scene):
        """The run on screen is the one of which the server stated its numbers."""
        tab = scene["view"]["tab"]
        self.playground.until(f"document.querySelector('#panel-{tab}:not([hidden]) *')")
        step, settings, notice = self.playground.state(
            "[state.frame.state.step, state.run.info.settings, state.notice]"
        )
        assert scene["play"] or step == scene["step"]
        assert settings | scene["settings"] == settings
        assert notice == ""
        if compare := scene["view"]["tabs"].get("compare"):
            right = self.playground.state("(await load('views/compare/settings.js')).rightStretch().settings")
            assert right == compare["settings"]

    def answer(self, step, number):
        if "choice" in step:
            for n, option in sorted(enumerate(step["choice"]), key=lambda pair: pair[1]["right"])[-2:]:
                self.choose(n)
                self.submit("right" if option["right"] else "wrong", option["why"] or step["explanation"])
        elif "number" in step:
            slip = step["number"]["slips"][0]
            self.type_number(f"{slip['answer']:.3f}")
            self.submit("wrong", slip["why"])
            self.type_number(f"{step['number']['answer']:.3f}")
            self.submit("right", step["explanation"])
        else:
            self.submit("wrong")
            expect(self.feedback).not_to_contain_text("too far")
            for action, *arguments in SOLUTIONS[self.lesson["slug"], number]:
                getattr(self, action)(*arguments)
            self.submit("right", step["explanation"])

    def submit(self, verdict, html=None):
        self.press(self.page.locator("#lesson-check"))
        expect(self.feedback).to_have_attribute("data-verdict", verdict)
        if html:
            assert self.feedback.evaluate(
                """(feedback, html) => feedback.textContent.endsWith(
                    new DOMParser().parseFromString(html, "text/html").body.textContent)""",
                html,
            )

    def hint(self, words):
        self.submit("wrong")
        expect(self.feedback).to_contain_text(words)

    def press(self, target):
        if self.playground.phone:  # Check and Next share a spot, where two quick taps count as one double tap
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self.playground.press(target)

    def write(self, field, text):
        field.fill(str(text))

    def choose(self, position):
        self.press(self.page.locator("#lesson-answer label").nth(position))

    def type_number(self, text):
        self.write(self.page.locator("#lesson-number"), text)

    def weight(self, name, value):
        self.write(self.page.locator("#panel-hand").get_by_role("textbox", name=name, exact=True), value)
        self.page.keyboard.press("Enter")

    def link(self, place, value):
        """A weight of the unit that the Network view has chosen. The bias is last."""
        self.write(self.page.locator("#panel-network .weight-fields input").nth(place), value)
        self.page.keyboard.press("Enter")

    def rewind(self, step):
        self.playground.call("play/position.js", "goTo", 0, step)

    def stretch(self, factor):
        self.page.get_by_role("slider", name="Stretch").fill(str(factor))

    def add_point(self, position, x, y):
        self.playground.add_points(position, [(x, y)])

    def step(self):
        self.press("Step")
        self.playground.until("state.frame?.state.step === 1")

    def select(self, name, value):
        self.controls.locator(f"[name={name}]").select_option(value)

    def tick(self, selector):
        self.controls.locator(selector).check()

    def enter(self, name, value):
        self.write(self.controls.locator(f"[name={name}]"), value)
        self.page.keyboard.press("Enter")

    def end(self):
        self.playground.run_to_end()


class KeyboardStudent(Student):
    """Reaches everything with Tab, and never moves the focus by script."""

    def reach(self, target):
        target.wait_for()
        for _ in range(80):
            way = target.evaluate(
                """(target) => target === document.activeElement ? "" :
                    document.activeElement.compareDocumentPosition(target) & 4 ? "Tab" : "Shift+Tab" """
            )
            if not way:
                return
            self.page.keyboard.press(way)
        raise AssertionError(f"Tab does not reach {target}")

    def press(self, target):
        self.reach(target)
        self.page.keyboard.press("Enter")

    def write(self, field, text):
        self.reach(field)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(str(text))

    def choose(self, position):
        radios = self.page.locator("#lesson-answer input")
        checked = self.page.locator("#lesson-answer input:checked")
        self.reach(checked if checked.count() else radios.first)
        self.page.keyboard.press("Space")
        for _ in range(radios.count()):
            if not radios.nth(position).is_checked():
                self.page.keyboard.press("ArrowDown")

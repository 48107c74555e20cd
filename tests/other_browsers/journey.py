"""The main journey in Firefox and WebKit. `scripts/other-browsers` runs it; the usual tests do not."""

import json
import os
from pathlib import Path

import pytest

from tests.browser.test_check_dialog import printed
from tests.other_browsers import drivers, watched
from tests.other_browsers.visitor import Visitor

TABLE = "height\tweight\tkind\n1,5\t2\tcat\n2\t1\tcat\n4\t5,5\tdog\n5\t4\tdog\n"
SHOWN = "JSON.stringify([$('#plane').data.map(({x, y}) => [x, y]), step, $('#arithmetic').textContent])"
# What shows that a tab has been drawn, if it is not a canvas.
DRAWN = {"steps": "tbody tr"}
HAS_INK = """(e) => !e.getContext
    || (e.width && e.height && e.getContext("2d").getImageData(0, 0, e.width, e.height).data.some(Boolean))"""


@pytest.fixture(scope="module", params=["server", "site"])
def address(request, tmp_path_factory):
    with getattr(watched, request.param)(tmp_path_factory.mktemp(request.param)) as address:
        yield address


@pytest.fixture(params=["firefox", "webkit"])
def user(request, tmp_path):
    with getattr(drivers, request.param)(tmp_path) as send:
        yield Visitor(send)


def expect_status(user, status):
    user.until(f"$('#status').dataset.status === '{status}'")


def first_screen(user, address):
    user.open(address("/"))
    user.until("$('#plane .main-svg') && $('#point-count').textContent === '20'")


def add_points(user, _):
    user.click("#clear")
    for position, across in enumerate((0.3, 0.7)):
        user.click(f"#classes label:nth-child({position + 1})")
        for down in (0.3, 0.6):
            user.click_plane(across, down)
    user.until("$('#point-count').textContent === '4' && $('#verdict').dataset.separable === 'true'")


def train(user, _):
    user.click("#step")
    user.until("step === 1")
    user.press("Right")
    user.until("step === 2")
    user.click("#play")
    user.until("step > 3")
    user.press("End")
    expect_status(user, "converged")


def xor(user, _):
    user.click("#thumbnails label:has([value=xor])")
    user.until("$('#verdict').dataset.separable === 'false'")
    user.click("#step")
    user.until("step === 1")


def every_tab(user, _):
    if user.read("!!$('#more-tabs[aria-expanded=false]:not([hidden])')"):
        user.click("#more-tabs")
    for tab in user.read(
        "[...document.querySelectorAll('[role=tab]:not([hidden])')].map((t) => t.dataset.tab)"
    ):
        user.click(f"#tab-{tab}")
        shown = DRAWN.get(tab, "canvas")
        user.until(f"[...document.querySelectorAll('#panel-{tab}:not([hidden]) {shown}')].some({HAS_INK})")
        step = user.read("step")
        user.click("#step")
        user.until(f"step > {step}")
        yield tab


def hidden_layer(user, _):
    user.click("#add-layer")
    user.until("isReady && !$('#tab-network').hidden")


def learn_xor(user, _):
    user.click("#tab-plane")
    user.click("#to-end")
    expect_status(user, "converged")
    assert user.read("$('#status').classList.contains('with-mistakes')") is False


def paste_table(user, _):
    user.copy(TABLE)
    user.press("Control", "v")
    user.until("$('#open-dialog[open] table')")
    yield "preview"
    user.click("#open-dialog button", "Use these data")
    user.until("isReady && $('#classes').textContent.includes('dog')")
    user.until("String($('#plane').data.flatMap(({x}) => [...x])) === '1.5,2,4,5'")
    assert "Standardise" in user.read("$('#notice').textContent")
    user.click("#dismiss")
    user.click("#step")
    user.until("step === 1")


def share(user, _):
    shown = user.read(SHOWN)
    user.click("#open-share")
    user.click("#share-dialog button", "Copy address")
    user.until("$('#share-dialog').textContent.includes('Copied the address')")
    yield "dialog"
    link = user.clipboard()
    user.press("Escape")
    user.click("#thumbnails label:has([value=xor])")
    user.until("isReady && $('[value=xor][name=thumbnail]').checked")
    user.open(link)
    user.until("step === 1")
    user.until(f"$('#plane').data && {SHOWN} === {json.dumps(shown)}")


def export(user, _):
    """WebDriver cannot see downloads, so each file is read as the page hands it to the browser."""
    user.script("""
        const {createObjectURL} = URL;
        URL.createObjectURL = (blob) => createObjectURL((window.handedOver = blob));""")
    user.click("#open-share")
    for name, begins in (("Points CSV", b"height"), ("PNG", b"\x89PNG"), ("Python", b"import numpy")):
        user.script("window.handedOver = null")
        user.click("#share-dialog button", name)
        user.until("window.handedOver && /Saved|to save/.test($('#share-dialog').textContent)")
        assert begins in bytes(
            user.read("window.handedOver.arrayBuffer().then((all) => [...new Uint8Array(all)])")
        )


def check_code(user, address):
    user.open(address("/") + "?preset=and&learning_rate=1")
    user.copy(printed("half", "no_bias_update"))
    user.click("#open-share")
    user.click("#share-dialog button", "Check my code")
    user.click("#check-dialog textarea[autofocus]")
    user.press("Control", "v")
    user.until("$('#check-dialog textarea[autofocus]').value")
    user.click("#check-dialog button.primary")
    user.until("$('#check-result').dataset.cause === 'no_bias_update'")


def present(user, address):
    user.open(address("/") + "?preset=xor")
    user.click("#present")
    user.until("$('body.presenting')")
    for step in (1, 2):
        user.press("PageDown")
        user.until(f"step === {step}")
    yield "shown"
    user.press("Escape")
    user.until("!$('body.presenting')")


def lesson(user, address):
    user.open(address("/lessons/classification"))
    user.until("$('#lesson').dataset.ready === 'true'")
    steps = user.read("JSON.parse($('#boot').textContent).lesson.steps")
    for number, step in enumerate(steps, 1):
        user.until(f"$('#lesson[data-step=\"{number}\"][data-ready=true]')")
        if step.get("choice"):
            right = [option["right"] for option in step["choice"]].index(True)
            user.click(f"#lesson .options label:nth-of-type({right + 1})")
            user.click("#lesson-check")
            user.until("$('#lesson-feedback').dataset.verdict === 'right'")
            return
        user.click("#lesson-next")
    pytest.fail("The lesson has no choice to make.")


STAGES = [
    *(first_screen, add_points, train, xor, every_tab, hidden_layer, every_tab, learn_xor),
    *(paste_table, share, export, check_code, present, lesson),
]


def test_journey(address, user, request, tmp_path):
    """A stage may yield a name wherever it wants one more screenshot."""
    pictures = Path(os.environ.get("SCREENSHOTS", tmp_path)) / request.node.callspec.id
    pictures.mkdir(parents=True, exist_ok=True)
    for number, stage in enumerate(STAGES, 1):
        try:
            for moment in stage(user, address) or ():
                user.screenshot(pictures / f"{number:02}-{stage.__name__}-{moment}.png")
        finally:
            user.screenshot(pictures / f"{number:02}-{stage.__name__}.png")
        assert (user.faults(), user.read("$('#notice').hidden")) == ([], True), stage.__name__

    # The watch does see an error.
    user.script("document.body.append(Object.assign(new Image(), {src: 'missing.png'}))")
    user.until("window.faults.length === 1")

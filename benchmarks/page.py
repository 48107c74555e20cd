"""The page in Chromium: frames a second while it plays, and a cold load."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page

from app.assets import PLOTLY_PATH
from benchmarks.harness import Row, chromium, laptop

PLAY_SECONDS = 8
LOADS = 11

# Counts the animation frames in which the plane's canvas was painted anew.
COUNT_FRAMES = """async (seconds) => {
    const {plane} = await import("/static/js/views/plane/view.js");
    const {state} = await import("/static/js/play/state.js");
    const clear = plane.layer.clear.bind(plane.layer);
    let painted = false, frames = 0;
    plane.layer.clear = () => { painted = true; clear(); };
    const start = await new Promise(requestAnimationFrame);
    let now = start;
    while (now - start < 1000 * seconds) {
        now = await new Promise(requestAnimationFrame);
        if (!state.playing) throw new Error("the run stopped before the measurement did");
        frames += painted;
        painted = false;
    }
    return (1000 * frames) / (now - start);
}"""

SET_UP = """async (rows) => {
    const {fetchPreset, setUp} = await import("/static/js/play/loading.js");
    const settings = {model: "sigmoid", learning_rate: 0.1, order: "shuffled", stop: "never"};
    await setUp(await fetchPreset({preset: "overlapping", rows}), "online", {...settings, max_epochs: 1e5});
}"""

# Installed before the page's own scripts: the time at which points are drawn and the run, if any, is ready.
NOTE_READY = """window.ready = new Promise((resolve) => {
    const check = () => {
        const status = document.querySelector("#status")?.textContent ?? "Ready";
        if (document.querySelector("#plane .point") && status.startsWith("Ready")) resolve(performance.now());
        else requestAnimationFrame(check);
    };
    check();
});"""

BLANK_PAGE = """<!doctype html><div id="plane"></div><script src="PLOTLY"></script>
<script>Plotly.newPlot("plane", [{x: [1, 2], y: [1, 2], mode: "markers"}]);</script>"""


def _frames_a_second(page: Page, url: str, rows: int) -> float:
    page.goto(url)
    page.locator("#plane .point").first.wait_for()
    page.evaluate(SET_UP, rows)
    page.locator("#speed").fill("2")
    page.get_by_role("button", name="Play", exact=True).click()
    page.locator("#loss-curve .scatterlayer .trace").wait_for(state="attached")
    page.wait_for_timeout(1500)  # past the first steps, which are shown slowly on purpose
    return float(page.evaluate(COUNT_FRAMES, PLAY_SECONDS))


def _load_ms(browser: Browser, address: str) -> float:
    with laptop(browser) as page:
        page.add_init_script(NOTE_READY)
        page.goto(address)
        return float(page.evaluate("window.ready"))


def measure(url: str) -> Iterator[Row]:
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for rows in (200, 2000):
            with laptop(browser) as page:
                rate = _frames_a_second(page, url, rows)
            work = f"Playing with shading and curves, {rows:,} points"
            yield Row(work, f"{rate:.0f} frames a second", "45", rate >= 45)
        blank_page = Path(folder) / "blank.html"
        blank_page.write_text(BLANK_PAGE.replace("PLOTLY", url + PLOTLY_PATH))
        pairs = [[_load_ms(browser, address) for address in (url, blank_page.as_uri())] for _ in range(LOADS)]
    ours, blank = (statistics.median(times) for times in zip(*pairs, strict=True))
    measured = f"{ours / blank:.2f} ({ours:.0f} ms against {blank:.0f} ms)"
    yield Row(
        "Cold load to a usable plane, against one Plotly plot", measured, "within 1.2", ours <= 1.2 * blank
    )

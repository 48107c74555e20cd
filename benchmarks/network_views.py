"""A deep network in Chromium: frames a second while it plays, an epoch a frame, in each view of it."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.harness import Row, chromium, laptop

PLAY_SECONDS = 6
ROWS = 250
# The stop is left out, so that the run outlasts the measurement.
ADDRESS = f"/?preset=spiral&rows={ROWS}&recipe=deep&hidden=[8,8,8,8,8,8]&stop=never&tab="

# Counts the animation frames in which the view was painted anew and showed a later epoch than before.
COUNT_FRAMES = """async ([tab, seconds]) => {
    const main = document.querySelector('script[src$="js/main.js"]').src;
    const {board} = (await import(new URL(`views/${tab}/view.js`, main).href)).view;
    const {state} = await import(new URL("play/state.js", main).href);
    const {painter} = board;
    const first = state.frame.state.epoch;
    let frames = 0, last = first;
    board.painter = () => {
        frames += state.frame.state.epoch > last;
        last = state.frame.state.epoch;
        return painter();
    };
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    const {hidden, training_rows} = state.run.info.shape;
    if (!state.playing) throw new Error("the run stopped before the measurement did");
    if (String(hidden) !== "8,8,8,8,8,8" || training_rows !== ROWS) throw new Error("another network");
    return [frames, last - first].map((count) => (1000 * count) / (performance.now() - start));
}""".replace("ROWS", str(ROWS))


def _rates(page: Page, url: str, tab: str) -> list[float]:
    page.goto(url + ADDRESS + tab)
    page.locator(f"#panel-{tab} .board").first.wait_for()
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_timeout(1500)  # until the first frames have been fetched
    rates: list[float] = page.evaluate(COUNT_FRAMES, [tab, PLAY_SECONDS])
    return rates


def measure(url: str) -> Iterator[Row]:
    with chromium() as browser:
        for tab, name in ("network", "Network"), ("hidden", "Hidden space"):
            with laptop(browser) as page:
                frames, epochs = _rates(page, url, tab)
            work = f"Playing six layers of 8 on {ROWS} points, with {name} open"
            yield Row(work, f"{frames:.0f} frames and {epochs:.0f} epochs a second", "45", frames >= 45)

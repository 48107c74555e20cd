"""The first moments, each beside a peer in the same run: the first points, and the site's engine."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

from app.site.build import build_site
from app.site.packages import PYODIDE, WHEELS, unpack
from benchmarks.harness import Row, chromium, laptop, server
from benchmarks.site import file_server
from perceptron_playground.common.cache_folder import cache_folder

LOADS, STARTS = 25, 3
# For the last profile to close and the new one to start, which would otherwise slow the load by chance.
CALM_MS = 250
# TensorFlow Playground is four files of this size before compression.
PLAIN_BYTES = 420_000
NUMPY = next(name for name in WHEELS if name.startswith("numpy-"))

# Installed before the page's own scripts: when the first frame that has the selector reaches the screen.
# Chromium tells that only of text and images, so a full stop joins that frame. The observer looks after the
# page's own callbacks for a frame, and before its painting.
NOTE_SHOWN = """window.shown = new Promise((resolve) => {
    new PerformanceObserver((list) => resolve(list.getEntries()[0].renderTime)).observe({type: "element"});
    const look = () => requestAnimationFrame(() => observer.observe(document.documentElement));
    const observer = new ResizeObserver(() => {
        observer.disconnect();
        if (!document.querySelector("%s")) return look();
        const stop = Object.assign(document.createElement("div"), {textContent: ".", elementTiming: "stop"});
        stop.style = "position: fixed; top: 0; left: 0";
        document.body.append(stop);
    });
    look();
});"""
POINTS = "#plane .point, #plane-frame .stand-in, [data-first-visit] #first-points .marker"
DRAW = """for (let n = 0; n < 20; n++) plane.insertAdjacentHTML("beforeend",
    `<circle class="point" r="5" cx="${lib[n](n, 3) % 300}" cy="${15 * n}"/>`);"""
BARE_WORKER = f"""import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("{NUMPY}", location).href);
postMessage(pyodide.runPython("import numpy; int(numpy.ones(3).sum())"));"""
BARE_PAGE = """<!doctype html><script>new Worker("bare.js", {type: "module"}).onmessage = () =>
    document.body.append(Object.assign(document.createElement("p"), {id: "ready"}));</script><body>"""


def _write_plain_page(folder: Path) -> None:
    """Controls and text, a style sheet, a library that is mostly unused, and a script that draws."""
    controls = "".join(
        f'<label class="c{n}">Setting {n} <select><option>one<option>two</select></label><p>What it does.</p>'
        for n in range(30)
    )
    files = {
        "index.html": '<!doctype html><link rel="stylesheet" href="style.css"><h1>A plain page</h1>'
        f'<svg id="plane" width="300" height="300"></svg>{controls}'
        '<script src="lib.js"></script><script src="draw.js"></script>',
        "style.css": "".join(f".c{n}{{margin:{n % 9}px;color:#{n:03x};display:block}}" for n in range(500)),
        "draw.js": DRAW,
    }
    function = "function(a,b){for(var c=0,d=0;d<b;d++)c+=a*d+%5d;return c},"
    count = (PLAIN_BYTES - sum(map(len, files.values()))) // len(function % 0)
    files["lib.js"] = f"var lib=[{''.join(function % n for n in range(count))}];"
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)


def _write_bare_pyodide(folder: Path) -> None:
    folder.mkdir()
    unpack(cache_folder() / "site" / PYODIDE, folder)
    shutil.copy(cache_folder() / "site" / NUMPY, folder)
    (folder / "bare.js").write_text(BARE_WORKER)
    (folder / "index.html").write_text(BARE_PAGE)


@contextmanager
def _hosted() -> Iterator[tuple[Browser, str, Path]]:
    """A browser, the address of a host that has the folder and both peers, and the site as one file."""
    with tempfile.TemporaryDirectory() as temporary:
        top = Path(temporary)
        build_site(top / "site", say=lambda _: None)
        build_site(top / "playground.html", say=lambda _: None, as_one_file=True)
        _write_plain_page(top / "plain")
        _write_bare_pyodide(top / "bare")
        with file_server(top) as url, chromium() as browser:
            yield browser, url, top / "playground.html"


@contextmanager
def _watching(browser: Browser, selector: str) -> Iterator[Page]:
    with laptop(browser) as page:
        page.add_init_script(NOTE_SHOWN % selector)
        page.wait_for_timeout(CALM_MS)
        yield page


def _shown_ms(page: Page, address: str) -> float:
    page.goto(address, wait_until="commit")
    return float(page.evaluate("window.shown"))


def _rows(times: dict[str, list[float]], peer: str, target: float) -> Iterator[Row]:
    theirs = statistics.median(times.pop(peer))
    for work, all_ms in times.items():
        ours = statistics.median(all_ms)
        measured = f"{ours / theirs:.2f} ({ours:,.0f} ms against {theirs:,.0f} ms)"
        yield Row(f"{work}, against {peer}", measured, str(target), ours <= target * theirs)


def measure_points() -> Iterator[Row]:
    with _hosted() as (browser, url, file), server() as served:
        addresses = {
            "a plain page": f"{url}plain/",
            "The first points from the server": served,
            "The first points from the folder": f"{url}site/",
            "The first points from the one file": file.as_uri(),
        }
        times: dict[str, list[float]] = {work: [] for work in addresses}
        for _ in range(LOADS):
            for work, address in addresses.items():
                with _watching(browser, POINTS) as page:
                    times[work].append(_shown_ms(page, address))
        yield from _rows(times, "a plain page", 1)


def measure_engine() -> Iterator[Row]:
    """Some of the engine's work waits for the first request, so its first run is timed as well."""
    times: dict[str, list[float]] = {}

    def visit(page: Page, address: str, form: str) -> None:
        trained = _shown_ms(page, f"{address}?preset=iris_two")
        ready = page.evaluate("performance.getEntriesByName('engine ready')[0].startTime")
        times.setdefault(f"The engine is ready {form}", []).append(ready)
        times.setdefault(f"Its first run is on screen {form}", []).append(trained)

    with _hosted() as (browser, url, file):
        yield Row("The site as one file", f"{file.stat().st_size / 1e6:.1f} MB", "", True)
        for _ in range(STARTS):
            with _watching(browser, "#ready") as page:
                times.setdefault("bare Pyodide with NumPy", []).append(_shown_ms(page, f"{url}bare/"))
            with _watching(browser, "#arithmetic > *") as page:
                visit(page, f"{url}site/", "from the folder")
                page.evaluate("navigator.serviceWorker.ready.then(() => {})")
                visit(page, f"{url}site/index.html", "at a second visit")
            with _watching(browser, "#arithmetic > *") as page:
                visit(page, file.as_uri(), "from the one file")
    yield from _rows(times, "bare Pyodide with NumPy", 1.26)

"""Records what the real page sends while a student opens it and plays one rule to its end."""

import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import Page, Request

# Notes when each step came on screen, on the clock that the requests are timed by.
NOTE_FRAMES = """async () => {
    const {on, state} = await import("/static/js/play/state.js");
    window.shown = [];
    on(["frame"], () => window.shown.push([state.timeline.step, Date.now() / 1000]));
}"""


@dataclass
class Exchange:
    """`sent` is in seconds from the start. `slack` is how long playback could have waited for the reply."""

    sent: float
    method: str
    path: str
    body: str
    key: str
    reply: bytes
    starts_play: bool = False
    slack: float | None = None


@dataclass
class Recording:
    exchanges: list[Exchange]
    seconds: float


def record(page: Page, url: str, recipe: str) -> Recording:
    requests: list[Request] = []
    page.on("requestfinished", lambda request: requests.append(request))
    started = time.time()
    page.goto(url)
    page.locator("#verdict[data-separable=true]").wait_for()
    page.wait_for_timeout(1500)
    if recipe != "perceptron":
        page.locator("#recipe").select_option(recipe)
        page.wait_for_timeout(1500)
    page.evaluate(NOTE_FRAMES)
    page.get_by_role("button", name="Play", exact=True).click()
    page.locator("#status[data-status=converged]").wait_for(timeout=60_000)
    seconds = time.time() - started
    shown: list[list[float]] = page.evaluate("window.shown")
    exchanges = [_exchange(request, url, started, shown) for request in requests]
    return Recording(sorted(exchanges, key=lambda exchange: exchange.sent), seconds)


def _exchange(request: Request, url: str, started: float, shown: list[Any]) -> Exchange:
    sent = request.timing["startTime"] / 1000
    path = request.url.removeprefix(url)
    response = request.response()
    has_json = response is not None and path.startswith("/api/") and request.method != "DELETE"
    reply = response.body() if response and has_json else b""
    key = request.headers.get("x-delete-key", "")
    exchange = Exchange(sent - started, request.method, path, request.post_data or "", key, reply)
    if urlsplit(path).path.endswith("/steps"):
        first = int(parse_qs(urlsplit(path).query)["start"][0])
        exchange.starts_play = first == 1
        if first > 1:
            exchange.slack = next(moment for step, moment in shown if step >= first) - sent
    return exchange

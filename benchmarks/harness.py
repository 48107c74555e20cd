"""What the benchmarks share: a row of the table, fair timing, a server and a browser."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import httpx
from playwright.sync_api import Browser, Page, sync_playwright

CHROMIUM_FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
START_SECONDS = 120


class Row(NamedTuple):
    work: str
    measured: str
    target: str
    met: bool


def best_times(*contenders: Callable[[], object], rounds: int = 7) -> list[float]:
    """Each one's quickest time. They take turns, so that a busy moment harms all alike."""
    best = [float("inf")] * len(contenders)
    for _ in range(rounds):
        for n, contender in enumerate(contenders):
            started = time.perf_counter()
            contender()
            best[n] = min(best[n], time.perf_counter() - started)
    return best


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def server(**variables: str) -> Iterator[str]:
    """The real command, on loopback and a database of its own. `variables` join its environment."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.Popen(
            [sys.executable, "-m", "app", "--port", str(port), "--no-browser"],
            env={**os.environ, "PLAYGROUND_DATABASE_URL": f"sqlite:///{folder}/benchmark.db", **variables},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            wait_for(f"{url}/healthz")
            yield url
        finally:
            process.terminate()
            process.wait()


def wait_for(url: str) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            httpx.get(url, trust_env=False).raise_for_status()
            return
        time.sleep(0.2)
    raise TimeoutError("The server did not start. Run perceptron-playground by itself to see why.")


def client(url: str) -> httpx.Client:
    return httpx.Client(base_url=f"{url}/api/v1", timeout=120, trust_env=False)


def post(api: httpx.Client, path: str, **body: Any) -> Any:
    return api.post(path, json=body).raise_for_status().json()


def upload(api: httpx.Client, file: Path) -> str:
    reply = api.post("/datasets/upload", files={"file": (file.name, file.read_bytes())})
    return str(reply.raise_for_status().json()["id"])


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@contextmanager
def laptop(browser: Browser) -> Iterator[Page]:
    """A page in a new profile, so with nothing cached."""
    with browser.new_context(viewport={"width": 1366, "height": 650}) as context:
        yield context.new_page()

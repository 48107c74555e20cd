"""The largest requests that are allowed: how long each takes, and how long it holds up /healthz.

python -m benchmarks.large
"""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx
import typer

from benchmarks.harness import client, post, server

NETWORK = {"model": "sigmoid", "hidden": [840] * 8, "learning_rate": 0.001}
# Rows of the spiral, and settings.
LARGE = 200, NETWORK
LARGEST = 3900, NETWORK | {"batch_size": 390}
REQUESTS: list[tuple[str, dict[str, Any] | None]] = [
    ("/step", {}),
    ("/step", {"count": 10**9}),
    ("/steps?start=1&layer=3&detail=true", None),
    ("/weights?layer=3", None),
    ("/history?by=step", None),
    ("/patterns?max_rows=700", None),
    ("/separability", None),
    ("/working?layer=3&weight=0", None),
    ("/forward", {"pattern": [0, 1]}),
    ("/check", {"weights": [[0.5] * 841]}),
    ("/trials", {"seeds": 2}),
    ("/export?format=json", None),
]


def watched(api: httpx.Client, url: str, path: str, body: Any) -> tuple[int, float, float, int]:
    """The status, the seconds until the reply began, the longest wait for /healthz, and the bytes."""

    def ask() -> tuple[int, float, int]:
        started, plain = time.monotonic(), {"Accept-Encoding": "identity"}
        with api.stream("GET" if body is None else "POST", path, json=body, headers=plain) as reply:
            return reply.status_code, time.monotonic() - started, sum(map(len, reply.iter_raw()))

    with ThreadPoolExecutor(1) as pool, client(url) as other:
        asking, longest = pool.submit(ask), 0.0
        while not asking.done():
            longest = max(longest, other.get(f"{url}/healthz").raise_for_status().elapsed.total_seconds())
            time.sleep(0.05)
    status, seconds, size = asking.result()
    return status, seconds, longest, size


def main(largest: bool = False) -> None:
    """Eight layers of 840 units. With --largest, on the most rows, in the largest batches."""
    rows, settings = LARGEST if largest else LARGE
    with server() as url, client(url) as api:
        dataset = post(api, "/datasets/generate", preset="spiral", rows=rows)["id"]
        run = post(api, "/runs", dataset_id=dataset, **settings)["id"]
        for path, body in REQUESTS:
            status, seconds, held_up, size = watched(api, url, f"/runs/{run}{path}", body)
            measured = f"{status} in {seconds:.1f} s, {size / 1e6:.1f} MB; /healthz within {held_up:.2f} s"
            print(f"{path} {body or ''!s:.30}: {measured}", flush=True)


if __name__ == "__main__":
    typer.run(main)

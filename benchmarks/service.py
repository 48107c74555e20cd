"""Through HTTP: a long run, a seek into it, and a single step."""

import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import httpx
import numpy as np
from sklearn.linear_model import Perceptron

from benchmarks.harness import Row, client, post, upload

SONAR_SETTINGS = {"learning_rate": 1, "tie": "mistake", "max_epochs": 1_000_000}
SINGLE_STEPS = 1000


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def _train(api: httpx.Client, run: str) -> dict[str, Any]:
    while (state := post(api, f"/runs/{run}/train")["state"])["status"] == "running":
        pass
    return dict(state)


def _sonar_round(api: httpx.Client, dataset: str, x: Any, y: Any) -> list[float]:
    verdict_run, run = (post(api, "/runs", dataset_id=dataset, **SONAR_SETTINGS)["id"] for _ in range(2))
    verdict, _ = _timed(lambda: api.get(f"/runs/{verdict_run}/separability").raise_for_status())
    training, state = _timed(lambda: _train(api, run))
    assert state["status"] == "converged"
    seeking, _ = _timed(lambda: post(api, f"/runs/{run}/seek", step=state["step"] // 2))
    peer, _ = _timed(lambda: Perceptron(max_iter=state["epoch"], tol=None, shuffle=False).fit(x, y))
    return [training, peer, seeking, verdict]


def measure_sonar(url: str, file: Path) -> Iterator[Row]:
    with client(url) as api:
        content = api.get(f"/datasets/{upload(api, file)}").json()
        x, y = np.array(content["inputs"]), np.array(content["targets"])
        rounds = []
        for n in range(3):  # a new dataset each round, or the server would remember the verdict
            dataset = post(
                api, "/datasets", inputs=content["inputs"], targets=content["targets"], name=str(n)
            )
            rounds.append(_sonar_round(api, dataset["id"], x, y))
    training, peer, seeking, verdict = np.min(rounds, axis=0).tolist()
    measured = f"{peer / training:.2f} times ({training:.2f} s against {peer:.2f} s)"
    yield Row(
        "Sonar to convergence through HTTP, against scikit-learn", measured, "3 times", peer >= 3 * training
    )
    for work, seconds, most in [("Seek to its middle", seeking, 0.05), ("Its verdict", verdict, 0.1)]:
        ratio = seconds / training
        yield Row(
            f"{work}, against training it", f"{ratio:.3f} ({1000 * seconds:.0f} ms)", f"{most}", ratio <= most
        )


def measure_step(url: str) -> Iterator[Row]:
    with client(url) as api:
        dataset = post(api, "/datasets/generate", preset="overlapping")["id"]
        run = post(api, "/runs", dataset_id=dataset)["id"]
        pairs = [
            (
                _timed(lambda: api.post(f"/runs/{run}/step", json={}).raise_for_status())[0],
                _timed(lambda: api.get(f"{url}/healthz").raise_for_status())[0],
            )
            for _ in range(SINGLE_STEPS)
        ]
    step, health = (statistics.median(times) for times in zip(*pairs, strict=True))
    measured = f"{step / health:.2f} ({1000 * step:.2f} ms against {1000 * health:.2f} ms)"
    yield Row("One step through HTTP, against /healthz", measured, "within 4", step <= 4 * health)

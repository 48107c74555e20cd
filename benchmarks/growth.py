"""How time, memory and stored size grow with the rows and with the epochs.

The app runs in this process, so that tracemalloc sees its peak. Tracing slows Python down, so time and
memory come from separate passes.
"""

import asyncio
import io
import tempfile
import time
import tracemalloc
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager
from typing import Any

import httpx
import numpy as np

from app.main import create_app
from app.settings import Settings
from app.store import Store
from benchmarks.harness import Row

FEW_ROWS = 100_000
FEW_EPOCHS = 100_000
TIMED_PASSES = 5


@asynccontextmanager
async def _fresh_app() -> AsyncIterator[tuple[httpx.AsyncClient, Store]]:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(database_url=f"sqlite:///{folder}/growth.db", time_budget=600))
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://app/api/v1") as api:
            yield api, app.state.services.store
        app.state.services.store.database.close()


async def _cost(request: Awaitable[httpx.Response], traced: bool) -> tuple[float, Any]:
    """Peak bytes if traced, else seconds; and the reply."""
    if traced:
        tracemalloc.start()
    started = time.perf_counter()
    reply = await request
    cost = tracemalloc.get_traced_memory()[1] if traced else time.perf_counter() - started
    tracemalloc.stop()
    return cost, reply.raise_for_status().json()


def _table(rows: int) -> bytes:
    x = np.random.default_rng(0).normal(size=(rows, 2))
    side = x.sum(axis=1) > 0
    file = io.BytesIO()
    table = np.column_stack([x + np.where(side, 0.05, -0.05)[:, None], side])  # separable: the harder verdict
    np.savetxt(file, table, fmt="%.5f,%.5f,%d", header="a,b,label", comments="")
    return file.getvalue()


async def _row_costs(table: bytes, traced: bool) -> list[float]:
    async with _fresh_app() as (api, _):
        upload, dataset = await _cost(api.post("/datasets/upload", files={"file": ("t.csv", table)}), traced)
        run = (await api.post("/runs", json={"dataset_id": dataset["id"]})).json()["id"]
        epoch, _ = await _cost(api.post(f"/runs/{run}/step", json={"unit": "epoch"}), traced)
        verdict, _ = await _cost(api.get(f"/runs/{run}/separability"), traced)
        return [upload, epoch, verdict]


async def _epoch_costs(epochs: int, **settings: Any) -> list[float]:
    async with _fresh_app() as (api, store):
        dataset = (await api.post("/datasets/generate", json={"preset": "overlapping"})).json()["id"]
        run = (
            await api.post("/runs", json={"dataset_id": dataset, "max_epochs": epochs, **settings})
        ).json()["id"]
        memory, trained = await _cost(api.post(f"/runs/{run}/train"), traced=True)
        assert trained["state"]["epoch"] == epochs
        return [store.upkeep.size(), memory]


def measure() -> Iterator[Row]:
    tables = [_table(FEW_ROWS), _table(10 * FEW_ROWS)]
    passes = [[asyncio.run(_row_costs(table, traced=False)) for table in tables] for _ in range(TIMED_PASSES)]
    few, many = np.min(passes, axis=0)
    small, large = np.array([asyncio.run(_row_costs(table, traced=True)) for table in tables])
    for work, slower, larger in zip(
        ("upload", "an epoch", "the verdict"), many / few, large / small, strict=True
    ):
        measured = f"{slower:.1f} times the time, {larger:.1f} the memory"
        yield Row(f"Ten times the rows: {work}", measured, "12 times", max(slower, larger) <= 12)
    network = {"model": "sigmoid", "hidden": [8, 8], "batch_size": 10, "momentum": 0.5, "stop": "never"}
    for work, epochs, settings in (("one unit", FEW_EPOCHS, {}), ("a network", FEW_EPOCHS // 20, network)):
        # Whatever is imported or cached on first use must not count.
        _, short, long = np.array(
            [asyncio.run(_epoch_costs(n, **settings)) for n in (1, epochs, 10 * epochs)]
        )
        stored, memory = long / short
        # The number of checkpoints swings between half its bound and the bound.
        measured = f"{stored:.2f} times the stored size ({long[0] / 1000:.0f} kB), {memory:.2f} the memory"
        yield Row(f"Ten times the epochs of {work}", measured, "flat", max(stored, memory) <= 2)

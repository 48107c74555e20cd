"""A lecture hall: 300 students replay what the real page sent, while two of them train Sonar over and over.

Every reply must equal the recorded one, ids apart, which is how a lost or doubled write would show.
"""

import asyncio
import gzip
import json
import random
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from benchmarks.harness import Row, chromium, client, laptop, upload
from benchmarks.recording import Exchange, Recording, record
from benchmarks.service import SONAR_SETTINGS

STUDENTS = 300
TRAINERS = 2
SECONDS = 60
ARRIVAL_SECONDS = 10
RECIPES = ("perceptron", "online", "batch")
SONAR_EPOCHS = 275_227
TOKEN = re.compile(r"[0-9a-f]{32}")


@dataclass
class Tally:
    requests: int = 0
    errors: int = 0
    differing: int = 0
    starved: int = 0
    plays: int = 0
    sonar_runs: int = 0
    waits_after_play: list[float] = field(default_factory=list)
    delays_to_load: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)


class Connection:
    """Bare HTTP/1.1 on one kept-alive socket. A full client would use more processor than the server does."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, tally: Tally) -> None:
        self.reader, self.writer, self.tally = reader, writer, tally

    async def ask(self, method: str, path: str, body: str = "", key: str = "") -> bytes:
        content = body.encode()
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: hall\r\nAccept-Encoding: gzip\r\nX-Delete-Key: {key}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        self.writer.write(head.encode() + content)
        headers = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = re.search(rb"content-length: (\d+)", headers)
        reply = await self.reader.readexactly(int(length[1]) if length else 0)
        self.tally.requests += 1
        self.tally.errors += not headers.startswith(b"http/1.1 2")
        is_packed = path.startswith("/api/") and b"content-encoding: gzip" in headers
        return gzip.decompress(reply) if is_packed else reply


async def _replay(link: Connection, recording: Recording, with_files: bool) -> None:
    tokens: dict[str, str] = {}
    started = time.monotonic()

    def own(text: str) -> str:
        return TOKEN.sub(lambda found: tokens.get(found[0], found[0]), text)

    for exchange in recording.exchanges:
        is_api = exchange.path.startswith("/api/")
        if not (is_api or with_files):
            continue
        await asyncio.sleep(started + exchange.sent - time.monotonic())
        due, sent = started + exchange.sent, time.monotonic()
        if exchange.starts_play and with_files:
            link.tally.delays_to_load.append(sent - due)
        if exchange.starts_play:  # a student presses Play once the page is ready, however long that took
            started, due = sent - exchange.sent, sent
        reply = await link.ask(exchange.method, own(exchange.path), own(exchange.body), own(exchange.key))
        if is_api:
            link.tally.latencies.append(time.monotonic() - sent)
            _note(link.tally, exchange, time.monotonic() - due)
            if exchange.method == "POST":
                tokens |= zip(
                    TOKEN.findall(exchange.reply.decode()), TOKEN.findall(reply.decode()), strict=False
                )
            expected = own(exchange.reply.decode()).encode() if exchange.method == "POST" else exchange.reply
            link.tally.differing += reply != expected
    await asyncio.sleep(started + recording.seconds - time.monotonic())
    link.tally.plays += 1


def _note(tally: Tally, exchange: Exchange, late: float) -> None:
    if exchange.starts_play:
        tally.waits_after_play.append(late)
    elif exchange.slack is not None:
        tally.starved += late > exchange.slack


async def _train_sonar(link: Connection, dataset: str) -> None:
    created = await link.ask("POST", "/api/v1/runs", json.dumps({"dataset_id": dataset, **SONAR_SETTINGS}))
    run = json.loads(created)
    while run["state"]["status"] == "running":
        run = json.loads(await link.ask("POST", f"/api/v1/runs/{run['id']}/train", "{}"))
    link.tally.differing += run["state"]["epoch"] != SONAR_EPOCHS
    link.tally.sonar_runs += 1


async def _student(number: int, port: int, recordings: list[Recording], sonar: str, tally: Tally) -> None:
    ends = time.monotonic() + SECONDS
    await asyncio.sleep(0 if number < TRAINERS else random.Random(number).uniform(0, ARRIVAL_SECONDS))
    link = Connection(*await asyncio.open_connection("127.0.0.1", port, limit=2**22), tally)
    turn = 0
    while time.monotonic() < ends:
        if number < TRAINERS:
            await _train_sonar(link, sonar)
        else:
            await _replay(link, recordings[(number + turn) % len(recordings)], with_files=turn == 0)
        turn += 1
    link.writer.close()


async def _hall(port: int, recordings: list[Recording], sonar: str) -> Tally:
    tally = Tally()
    students = asyncio.gather(*(_student(n, port, recordings, sonar, tally) for n in range(STUDENTS)))
    await asyncio.wait_for(students, 4 * SECONDS)
    return tally


def measure(url: str, sonar_file: Path) -> Iterator[Row]:
    recordings = []
    with chromium() as browser:
        for recipe in RECIPES:
            with laptop(browser) as page:
                recordings.append(record(page, url, recipe))
    with client(url) as api:
        sonar = upload(api, sonar_file)
    tally = asyncio.run(_hall(int(url.rpartition(":")[2]), recordings, sonar))
    typical, slow = 1000 * np.percentile(tally.latencies, [50, 99])
    measured = (
        f"{tally.errors} errors, {tally.differing} wrong replies and {tally.starved} starved batches in "
        f"{tally.requests:,} requests, {tally.plays:,} plays and {tally.sonar_runs} Sonar runs; "
        f"API replies in {typical:.0f} ms (median) and {slow:.0f} ms (99%); "
        f"page ready at most {max(tally.delays_to_load):.1f} s late; "
        f"longest wait after Play {max(tally.waits_after_play):.1f} s"
    )
    met = not (tally.errors or tally.differing or tally.starved)
    yield Row(
        f"{STUDENTS} students for a minute, {TRAINERS} training Sonar", measured, "none of the three", met
    )

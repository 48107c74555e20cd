"""A class in which everyone clicks. Each student sends what the real page sent, with points of their own.

A student's points are the recorded ones, turned about the origin by an angle that nobody else has. So the
server can share no work between students, yet one unit makes the recorded mistakes, which checks each reply.

    python -m benchmarks.hall --students 150 --postgres postgresql://localhost/empty_database
"""

import asyncio
import gzip
import json
import math
import random
import re
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
import psutil
import typer

from benchmarks.harness import Row, chromium, laptop, server
from benchmarks.recording import SECONDS, Kind, Recording, record

STUDENTS = 150
# The class with networks is this many times smaller.
NETWORK_SHARE = 5
ARRIVAL_SECONDS = 10
CPU_SECONDS, REPLY_SECONDS = 0.25, 0.3
TOKEN = re.compile(r"[0-9a-f]{32}")
MISTAKES = re.compile(rb'"misclassified":\d+')


@dataclass
class Tally:
    files: int = 0
    errors: int = 0
    wrong: int = 0
    latencies: list[float] = field(default_factory=list)
    longest_minute: float = 0
    cpu_seconds: float = 0


class Connection:
    """Bare HTTP/1.1 on one kept-alive socket. A full client would use more processor than the server does."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, tally: Tally) -> None:
        self.reader, self.writer, self.tally = reader, writer, tally

    async def ask(self, method: str, path: str, body: str) -> bytes:
        content = body.encode()
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: hall\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        sent = time.monotonic()
        self.writer.write(head.encode() + content)
        headers = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = re.search(rb"content-length: (\d+)", headers)
        reply = await self.reader.readexactly(int(length[1]) if length else 0)
        self.tally.errors += not headers.startswith(b"http/1.1 2")
        if not path.startswith("/api/"):
            self.tally.files += 1
            return b""
        self.tally.latencies.append(time.monotonic() - sent)
        return gzip.decompress(reply) if b"content-encoding: gzip" in headers else reply


def _turned(body: str, angle: float) -> str:
    """A request's points, and the starting weights that act on them."""
    request = json.loads(body)
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    settings = request["settings"]
    first_layer = (settings["initial_hidden"][0], "weights") if settings.get("initial_hidden") else None
    for holder, name in (request["dataset"], "inputs"), first_layer or (settings, "initial_weights"):
        if holder.get(name):
            holder[name] = (np.array(holder[name]) @ turn).tolist()
    return json.dumps(request)


async def _student(number: int, port: int, recording: Recording, tally: Tally) -> None:
    chance = random.Random(number)
    angle = chance.uniform(0, 2 * math.pi)
    await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
    link = Connection(*await asyncio.open_connection("127.0.0.1", port, limit=2**22), tally)
    ids: dict[str, str] = {}
    started = time.monotonic()
    with closing(link.writer):
        for exchange in recording.exchanges:
            await asyncio.sleep(started + exchange.sent - time.monotonic())
            opens = exchange.path.endswith("/runs/open")
            path = TOKEN.sub(lambda found: ids.get(found[0], found[0]), exchange.path)
            reply = await link.ask(
                exchange.method, path, _turned(exchange.body, angle) if opens else exchange.body
            )
            if opens:
                recorded, own = (TOKEN.findall(text.decode()) for text in (exchange.reply, reply))
                ids.update(zip(recorded, own, strict=False))
            # A network's random start does not turn with its points.
            if exchange.reply and recording.kind != "network":
                tally.wrong += MISTAKES.findall(reply) != MISTAKES.findall(exchange.reply)
    tally.longest_minute = max(tally.longest_minute, SECONDS, time.monotonic() - started)


def _servers_cpu_seconds() -> float:
    """The server and its workers are this process's only children by now."""
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def replay(url: str, recordings: list[Recording], students: int) -> Tally:
    async def together(tally: Tally) -> None:
        port = int(url.rpartition(":")[2])
        await asyncio.gather(
            *(_student(n, port, recordings[n % len(recordings)], tally) for n in range(students))
        )

    while True:  # until every worker has finished starting
        before = _servers_cpu_seconds()
        time.sleep(1)
        if _servers_cpu_seconds() - before < 0.05:
            break
    tally = Tally()
    asyncio.run(together(tally))
    tally.cpu_seconds = _servers_cpu_seconds() - before
    return tally


def record_students(*kinds: Kind) -> list[Recording]:
    recordings = []
    with server() as url, chromium() as browser:
        for kind in kinds:
            with laptop(browser) as page:
                recordings.append(record(page, url, kind))
    return recordings


def _row(work: str, tally: Tally, students: int) -> Row:
    typical, slow = np.percentile(tally.latencies, [50, 95])
    cpu = tally.cpu_seconds / students
    measured = (
        f"{cpu:.2f} s of processor, {len(tally.latencies) / students:.0f} API requests and "
        f"{tally.files / students:.0f} files each; {tally.errors} errors and {tally.wrong} wrong replies; "
        f"API replies in {1000 * typical:.0f} ms (median) and {1000 * slow:.0f} ms (95%); "
        f"the slowest student needed {tally.longest_minute:.0f} s"
    )
    met = cpu <= CPU_SECONDS and slow <= REPLY_SECONDS and not (tally.errors or tally.wrong)
    return Row(f"{students} students for a minute, {work}", measured, "0.25 s, no error, 300 ms", bool(met))


def measure(students: int = STUDENTS, postgres: str | None = None) -> Iterator[Row]:
    *one_unit, network = record_students("separable", "not separable", "network")
    classes: list[tuple[str, list[Recording], int, dict[str, str]]] = [
        ("one worker on SQLite", one_unit, students, {}),
        ("each with a 4 × 8 network", [network], max(1, students // NETWORK_SHARE), {}),
    ]
    if postgres:
        variables = {"PLAYGROUND_DATABASE_URL": postgres, "PLAYGROUND_WORKERS": "2"}
        classes.append(("two workers on PostgreSQL", one_unit, 2 * students, variables))
    for work, recordings, size, variables in classes:
        with server(**variables) as url:
            yield _row(work, replay(url, recordings, size), size)


def main(
    students: Annotated[int, typer.Option(min=1, help="For each worker.")] = STUDENTS,
    postgres: Annotated[str | None, typer.Option(help="The address of a PostgreSQL database.")] = None,
) -> None:
    """Run it on an otherwise idle machine."""
    for row in measure(students, postgres):
        print(f"{row.work}: {row.measured}", flush=True)


if __name__ == "__main__":
    typer.run(main)

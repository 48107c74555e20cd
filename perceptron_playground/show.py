"""The whole playground on a run, from a server on this computer that ends when this program does."""

import atexit
import http.client
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from perceptron_playground.conventions import ConventionId

HOST = "127.0.0.1"
START_SECONDS = 300
# The only client is the owner of the data, who already holds them in memory.
_ROOMY = dict.fromkeys(("ROWS", "FEATURES", "CELLS", "BODY_BYTES"), 2**31)

_server: "_Server | None" = None


class _Server:
    def __init__(self) -> None:
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        # A deployment's settings, such as its database or path prefix, are not meant for this server.
        variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("PLAYGROUND_")
            or name in ("PLAYGROUND_CACHE_DIR", "PLAYGROUND_LESSONS_DIR")
        }
        variables |= {f"PLAYGROUND_MAX_{name}": str(limit) for name, limit in _ROOMY.items()}
        variables |= {"PLAYGROUND_ACCESS_LOG": "false", "PYTHONPATH": _search_path()}
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - open for as long as the server runs
        self.process = subprocess.Popen(
            # -P, or an app.py in the working folder would be taken for the server.
            [sys.executable, "-P", "-m", __name__, "--no-browser", "--host", HOST, "--port", str(self.port)],
            env=variables,
            stdin=subprocess.PIPE,
            stdout=self._log,
            stderr=self._log,
            # Ctrl+C and a notebook's Interrupt go to a whole group of processes.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        atexit.register(self.stop)

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if self._ask("GET", "/healthz")[0] == 200:
                    return
            time.sleep(0.1)
        self._log.seek(0)
        said = self._log.read().decode(errors="replace")[-2000:]
        raise RuntimeError(f"The playground's server did not start. It said:\n{said}")

    def post(self, path: str, body: bytes) -> Any:
        status, reply = self._ask("POST", f"/api/v1{path}", body)
        if status != 201:
            raise RuntimeError(f"The playground's server refused the run: {reply.decode(errors='replace')}")
        return json.loads(reply)

    def stop(self) -> None:
        self.process.communicate()  # closes its input
        self._log.close()

    def _ask(self, method: str, path: str, body: bytes | None = None) -> tuple[int, bytes]:
        with closing(http.client.HTTPConnection(HOST, self.port, timeout=START_SECONDS)) as connection:
            connection.request(method, path, body, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            return reply.status, reply.read()


def _search_path() -> str:
    return os.pathsep.join(filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")]))


def show(
    experiment: bytes, tab: str, convention: ConventionId | None, height: int, browser: bool | None
) -> str:
    """`experiment` is a JSON export. Returns the address of the page."""
    global _server
    if _server is None or _server.process.poll() is not None:
        _server = _Server()
    _server.wait_until_ready()
    run = _server.post("/runs/import", experiment)
    view = {"tab": tab} | ({"convention": convention} if convention else {})
    address: str = _server.post("/shares", json.dumps({"run_id": run["id"], "view": view}).encode())["url"]
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel") and not browser:
        frames = sys.modules["IPython.display"]
        frames.display(frames.IFrame(f"{address}?embed", "100%", height, ['title="Perceptron Playground"']))
    elif browser is not False:
        print(f"The playground is at {address}", file=sys.stderr)
        webbrowser.open(address)
        if shell is None and not hasattr(sys, "ps1") and sys.stdin and sys.stdin.isatty():
            atexit.unregister(_linger)
            atexit.register(_linger)
    return address


def _linger() -> None:
    """A script whose last line is `run.show()` would otherwise end the server before the page has loaded."""
    with suppress(EOFError, KeyboardInterrupt):
        input("The playground stays open until you press Enter here. ")


def _serve_until_the_parent_ends() -> None:
    """However the parent ends, the system closes its end of this process's input."""

    def wait() -> None:
        os.read(0, 1)
        signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="playground-", ignore_cleanup_errors=True) as folder:
        os.environ["PLAYGROUND_DATABASE_URL"] = f"sqlite:///{folder}/shown.db"
        threading.Thread(target=wait, daemon=True).start()
        runpy.run_module("app", run_name="__main__")


if __name__ == "__main__":
    _serve_until_the_parent_ends()

"""Firefox and WebKitGTK, each started with an empty profile and driven by WebDriver's commands.

Playwright drives only its own builds of these two. Both drivers yield `send(command, **parameters)`.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.servers import free_port, status_of, wait_until

PATIENCE_S = 180

# Firefox asks nothing of any other host.
QUIET_FIREFOX = {
    **dict.fromkeys(
        [
            "app.normandy.enabled",
            "app.update.enabled",
            "browser.newtabpage.enabled",
            "browser.region.update.enabled",
            "browser.safebrowsing.blockedURIs.enabled",
            "browser.safebrowsing.downloads.enabled",
            "browser.safebrowsing.malware.enabled",
            "browser.safebrowsing.phishing.enabled",
            "browser.search.update",
            "browser.topsites.contile.enabled",
            "datareporting.healthreport.uploadEnabled",
            "datareporting.policy.dataSubmissionEnabled",
            "datareporting.usage.uploadEnabled",
            "dom.push.connection.enabled",
            "extensions.getAddons.cache.enabled",
            "extensions.systemAddon.update.enabled",
            "extensions.update.enabled",
            "media.gmp-manager.updateEnabled",
            "network.captive-portal-service.enabled",
            "network.connectivity-service.enabled",
            "toolkit.telemetry.unified",
        ],
        False,
    ),
    "browser.region.network.url": "",
    "network.dns.disabled": True,  # the pages are at 127.0.0.1
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class DriverError(Exception):
    pass


@contextmanager
def _running(folder, *command, **variables):
    variables = os.environ | {"HOME": str(folder), "NO_AT_BRIDGE": "1", **variables}
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, env=variables, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def firefox(folder):
    """Through Marionette, which is built in: each message is its length, a colon and JSON."""
    port = free_port()
    preferences = QUIET_FIREFOX | {
        "marionette.port": port,
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "browser.download.alwaysOpenPanel": False,
    }
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items()]
    (folder / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--marionette", "--no-remote", "--profile", folder, "about:blank"]
    # Without the first variable, a released Firefox ignores `services.settings.server`.
    variables = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    with (
        _running(folder, *command, **variables),
        wait_until(lambda: _connect(port), "Firefox listens") as line,
    ):
        stream = line.makefile("rb")

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def send(command, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
            line.sendall(f"{len(message)}:{message}".encode())
            *_, error, reply = receive()
            if error:
                raise DriverError(error["message"])
            return (reply or {}).get("value")

        with stream:
            receive()  # its greeting
            send("NewSession")
            yield send


def _connect(port):
    try:
        return socket.create_connection(("127.0.0.1", port), PATIENCE_S)
    except ConnectionRefusedError:
        return None


ROUTES = {
    "Navigate": "POST url",
    "ExecuteScript": "POST execute/sync",
    "PerformActions": "POST actions",
    "SetWindowRect": "POST window/rect",
    "TakeScreenshot": "GET screenshot",
}


@contextmanager
def webkit(folder):
    """MiniBrowser has no updates or telemetry to switch off."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    options = {
        "binary": str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))),
        "args": ["--automation"],
    }
    with (
        _running(folder, "WebKitWebDriver", f"--port={port}"),
        httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_S) as client,
    ):
        wait_until(lambda: status_of(f"{url}/status"), "WebKit listens")

        def request(method, path, body):
            reply = client.request(method, path, json=body or None)
            if reply.is_error:
                raise DriverError(reply.text)
            return reply.json()["value"]

        capabilities = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        session = request("POST", "/session", {"capabilities": capabilities})["sessionId"]

        def send(command, **parameters):
            method, path = ROUTES[command].split()
            return request(method, f"/session/{session}/{path}", parameters)

        yield send

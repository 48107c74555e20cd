"""show() in a real Jupyter kernel, and in a script beside it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
from jupyter_client.manager import KernelManager

from perceptron_playground.common.cache_folder import cache_folder
from tests.support.servers import status_of, wait_until

SCRIPT = """
from perceptron_playground import Run, load_preset
print(Run(load_preset("xor")).show(browser=False), flush=True)
input()
"""
# The signature is that of google/colab/output/_util.py. Colab's proxy gives the port a host name of its own.
COLAB = """
import sys, types
from IPython.display import HTML, display
def serve_kernel_port_as_iframe(port, path="/", width="100%", height="400", cache_in_notebook=False):
    display(HTML(f"{port} {path} {height}"))
output = types.SimpleNamespace(serve_kernel_port_as_iframe=serve_kernel_port_as_iframe)
sys.modules["google.colab"] = types.SimpleNamespace(output=output)
"""


@contextmanager
def notebook(folder, variables):
    """Gives a function that runs a cell and returns its HTML. The kernel ends as in a crash."""
    kernel = KernelManager(transport="ipc", ip=str(folder / "k"), connection_file=str(folder / "k.json"))
    kernel.start_kernel(cwd=folder, env=variables)
    client = kernel.client()

    def cell(code):
        outputs = []
        reply = client.execute_interactive(code, timeout=300, output_hook=outputs.append)["content"]
        assert reply["status"] == "ok", reply
        return "".join(message["content"].get("data", {}).get("text/html", "") for message in outputs)

    try:
        client.start_channels()
        client.wait_for_ready(300)
        yield cell, kernel.interrupt_kernel
        os.kill(kernel.provisioner.pid, signal.SIGKILL)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)


@contextmanager
def script(variables):
    """Gives the address that it shows."""
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", SCRIPT], env=variables, text=True, **pipes) as process:
        yield process.stdout.readline().strip()
        process.communicate("\n")


def at_home(folder, **more):
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "IPYTHONDIR"), str(folder))
    return os.environ | homes | {"PLAYGROUND_CACHE_DIR": str(cache_folder())} | more


def test_the_server_ends_with_the_last_program_and_its_links_open_on_a_later_day(tmp_path):
    (tmp_path / "app.py").write_text("raise SystemExit('a file of the student')")
    variables = at_home(tmp_path, PLAYGROUND_ROOT_PATH="/elsewhere")

    with notebook(tmp_path, variables) as (cell, interrupt), httpx.Client(trust_env=False) as web:
        cell("from perceptron_playground import *; run = Run(load_preset('and'), tie='mistake').step(4)")
        assert "<table" in cell("run")
        origin, shown = re.search(r'src="(http://127.0.0.1:\d+)/s/(.+)\?embed"', cell("run.show()")).groups()
        page = web.get(f"{origin}/s/{shown}?embed")
        assert "frame-ancestors" not in page.raise_for_status().headers["content-security-policy"]
        copy = web.post(f"{origin}/api/v1/shares/{shown}/runs").json()
        assert (copy["state"]["step"], copy["state"]["weights"]) == (4, [[0.1, 0.1]])
        link = web.post(f"{origin}/api/v1/shares", json={"run_id": copy["id"], "step": 2}).json()

        with script(variables) as address:
            assert address.startswith(f"{origin}/s/")
        interrupt()
        assert origin in cell("run.train().show('steps')")

        cell(COLAB)
        port, path = re.fullmatch(r"(\d+) (/s/.+\?embed) 500", cell("run.show(height=500)")).groups()
        assert origin.endswith(port)
        assert 'data-root=""' in web.get(origin + path).raise_for_status().text
    wait_until(lambda: status_of(f"{origin}/healthz") is None, "the server has ended", 60)

    with script(variables), httpx.Client(trust_env=False) as web:
        assert link["url"] == f"{origin}/s/{link['id']}"
        steps = [web.get(f"{origin}/api/v1/shares/{share}").json()["step"] for share in (shown, link["id"])]
        assert steps == [4, 2]
    wait_until(lambda: status_of(f"{origin}/healthz") is None, "the server has ended again", 60)


def test_on_a_jupyterhub_every_address_of_the_page_leads_through_the_proxy(tmp_path):
    """jupyter-server-proxy, "Accessing Arbitrary Ports or Hosts": it serves <notebook-base>/proxy/<port>."""
    prefix = "/user/j%C3%B6rg@example.org/"
    variables = at_home(tmp_path, JUPYTERHUB_SERVICE_PREFIX=prefix)
    with notebook(tmp_path, variables) as (cell, _), httpx.Client(trust_env=False) as web:
        frame = cell("from perceptron_playground import *; Run(load_preset('and')).show()")
        root, port, path = re.search(rf'src="({prefix}proxy/(\d+))(/s/.+\?embed)"', frame).groups()
        origin = f"http://127.0.0.1:{port}"  # the proxy takes the root off, and asks here
        page = web.get(origin + path).raise_for_status().text
        files = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(/[^"]+)"', page)
        assert files
        for file in files:
            assert file.startswith(f"{root}/")
            web.get(origin + file.removeprefix(root)).raise_for_status()
    wait_until(lambda: status_of(f"{origin}/healthz") is None, "the server has ended", 60)

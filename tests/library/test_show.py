"""show() in a real Jupyter kernel."""

import os
import re
import signal

import httpx
from jupyter_client.manager import KernelManager

from tests.support.servers import ROOT, status_of, wait_until


def test_a_cell_shows_the_run_from_a_server_that_ends_with_the_kernel(tmp_path):
    (tmp_path / "app.py").write_text("raise SystemExit('a file of the student')")
    kernel = KernelManager(transport="ipc", ip=str(tmp_path / "k"), connection_file=str(tmp_path / "k.json"))
    folders = dict.fromkeys(("TMPDIR", "IPYTHONDIR"), str(tmp_path))
    variables = {"PYTHONPATH": str(ROOT), "PLAYGROUND_ROOT_PATH": "/elsewhere", **folders}
    kernel.start_kernel(cwd=tmp_path, env=os.environ | variables)
    client = kernel.client()

    def cell(code):
        outputs = []
        reply = client.execute_interactive(code, timeout=300, output_hook=outputs.append)["content"]
        assert reply["status"] == "ok", reply
        return "".join(message["content"].get("data", {}).get("text/html", "") for message in outputs)

    try:
        client.start_channels()
        client.wait_for_ready(300)
        cell("from perceptron_playground import *; run = Run(load_preset('and'), tie='mistake').step(4)")
        assert "<table" in cell("run")
        origin, share = re.search(r'src="(http://127.0.0.1:\d+)/s/(.+)\?embed"', cell("run.show()")).groups()
        page = httpx.get(f"{origin}/s/{share}?embed", trust_env=False)
        assert "frame-ancestors" not in page.raise_for_status().headers["content-security-policy"]
        shown = httpx.get(f"{origin}/api/v1/shares/{share}", trust_env=False).json()
        assert (shown["step"], shown["state"]["weights"]) == (4, [[0.1, 0.1]])

        kernel.interrupt_kernel()
        assert origin in cell("run.train().show('steps')")
        assert list(tmp_path.glob("playground-*"))
        os.kill(kernel.provisioner.pid, signal.SIGKILL)
        wait_until(lambda: not list(tmp_path.glob("playground-*")), "the server has cleared up", 60)
        assert status_of(f"{origin}/healthz") is None
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)

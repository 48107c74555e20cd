"""Behind a real nginx, under a path prefix, configured as docs/deployment.md says."""

import json
import re
import subprocess

import pytest

from tests.support.client import AND, ENDLESS, XOR, Api, ok
from tests.support.servers import ROOT, ServerProcess, find_program, free_port, status_of, wait_until
from tests.support.site import assert_serves_everything

CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    server {{
        listen 127.0.0.1:{port};
        access_log off;
        location / {{ return 418; }}
        {location}
    }}
}}
"""


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    nginx, folder, port = find_program("nginx", ["/usr/sbin"]), tmp_path_factory.mktemp("nginx"), free_port()
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
    origin = f"http://127.0.0.1:{port}/playground"
    with ServerProcess(folder, root_path="/playground", time_budget=600) as server:
        location = location.replace("http://127.0.0.1:8000", server.url)
        (folder / "nginx.conf").write_text(CONFIG.format(port=port, location=location))
        with subprocess.Popen([nginx, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as proxy:
            try:
                wait_until(lambda: proxy.poll() is not None or status_of(f"{origin}/healthz"), "nginx is up")
                with Api(origin) as api:
                    yield api
            finally:
                proxy.terminate()


def test_the_page_the_docs_and_their_files_stay_under_the_prefix(proxied):
    assert_serves_everything(proxied.origin)
    assert "'/playground/openapi.json'" in proxied.get(f"{proxied.origin}/docs").text
    assert ok(proxied.get(f"{proxied.origin}/openapi.json"))["servers"] == [{"url": "/playground"}]


def test_links_and_redirects_keep_the_prefix(proxied):
    share = proxied.share(proxied.run(AND))
    assert share["url"] == f"{proxied.origin}/s/{share['id']}"
    assert proxied.get(share["url"]).status_code == 200
    assert proxied.get("/presets/").headers["Location"] == f"{proxied.origin}/api/v1/presets"


def test_events_arrive_while_the_run_goes_on(proxied):
    run = proxied.run(XOR, **ENDLESS)
    with proxied.stream("POST", f"/runs/{run['id']}/train/stream") as response:
        first = json.loads(next(response.iter_lines()).removeprefix("data:"))
        assert (first["epoch"], proxied.state(run)["status"]) == (1, "running")


def test_a_body_above_nginxs_own_limit_gets_through(proxied):
    assert proxied.dataset({"inputs": [[0.123456]] * 200_000, "targets": [0, 1] * 100_000})["rows"] == 200_000

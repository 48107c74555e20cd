"""Behind a real nginx, under a path prefix."""

import json

import pytest

from tests.support.client import AND, ENDLESS, XOR, ok
from tests.support.proxy import behind_nginx
from tests.support.working_server import assert_serves_everything


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("nginx")) as api:
        yield api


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

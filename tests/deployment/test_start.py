"""The port as hosts name it, a start that is still compiling, and a start without the optional packages."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.main import create_app
from app.settings import Settings
from tests.support.client import AND, XOR, Api, ok
from tests.support.servers import ServerProcess, serve_app
from tests.support.working_server import assert_serves_everything

SERVICE = "tcp://10.96.0.11:80"
WITHOUT_OPTIONAL = (
    "import sys; sys.modules.update(numba=None, llvmlite=None, scipy=None); from app.cli import main; main()"
)


@pytest.mark.parametrize(
    ("own", "general", "port"),
    [("", "", 8000), ("", "5000", 5000), ("81", "5000", 81), (SERVICE, "", 8000), (SERVICE, "5000", 5000)],
)
def test_the_port(monkeypatch, own, general, port):
    monkeypatch.setenv("PLAYGROUND_PORT", own)
    monkeypatch.setenv("PORT", general)
    assert (Settings().port, Settings(port=9).port) == (port, 9)


@pytest.fixture
def app(tmp_path):
    return create_app(Settings(database_url=f"sqlite:///{tmp_path}/own.db", access_log=False))


def test_while_the_engine_compiles_the_page_says_so_and_training_waits(app):
    compiled = threading.Event()
    app.state.services.engine.compile_in_background(compiled.wait)
    with serve_app(app) as url, Api(url) as api, ThreadPoolExecutor() as pool:
        try:
            waiting = pool.submit(api.post, "/runs/open", json={"dataset": AND})
            assert "is compiling" in api.get(url).text
            assert ok(api.get(f"{url}/healthz"), 503)["code"] == "compiling"
            api.dataset(AND)
            assert not waiting.done()
        finally:
            compiled.set()
        assert ok(waiting.result())["outlook"]["status"] == "converged"
        ok(api.get(f"{url}/healthz"))
        assert "is compiling" not in api.get(url).text


def test_an_engine_that_cannot_be_compiled_is_named(app, caplog):
    app.state.services.engine.compile_in_background(lambda: 1 / 0)
    with serve_app(app) as url, Api(url) as api:
        assert ok(api.post("/runs/open", json={"dataset": AND}), 503)["code"] == "engine_failed"
        ok(api.get(f"{url}/healthz"), 503)
    assert "ZeroDivisionError" in caplog.text


def test_the_server_runs_without_numba_and_scipy(tmp_path):
    command = (sys.executable, "-c", WITHOUT_OPTIONAL)
    with ServerProcess(tmp_path, command=command) as server, Api(server.url) as api:
        assert_serves_everything(server.url)
        opened = ok(api.post("/runs/open", json={"dataset": XOR}))
        assert opened["separability"]["units"][0]["separable"] is False
        api.get(f"{server.url}/lessons").raise_for_status()

import os

import pytest
from hypothesis import HealthCheck, settings

from perceptron_playground.learning import accelerator
from tests.support.client import Api
from tests.support.servers import serve_in_thread

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_settings_only():
    """The variables of whoever runs the tests must not reach the servers under test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name == "PORT" or (name.startswith("PLAYGROUND_") and name != "PLAYGROUND_CACHE_DIR"):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def server_url(tmp_path_factory):
    """One server with default settings, shared by every test that needs no other."""
    with serve_in_thread(database_url=f"sqlite:///{tmp_path_factory.mktemp('store')}/shared.db") as url:
        yield url


@pytest.fixture(scope="session")
def api(server_url):
    with Api(server_url) as client:
        yield client


@pytest.fixture
def start_api(tmp_path):
    """`with start_api(max_rows=10) as api`. Within a test, each start opens the same database."""
    return lambda **options: Api.serving(**{"database_url": f"sqlite:///{tmp_path}/own.db", **options})


@pytest.fixture(params=["compiled", "plain"])
def either_engine(request, monkeypatch):
    """Runs a test twice, the second time as without Numba. That reaches a server in this process too."""
    if request.param == "plain":
        monkeypatch.setattr(accelerator, "has_numba", lambda: False)

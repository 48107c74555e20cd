import pytest

from app.store import Store
from tests.support.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/store.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def open_store(database_url):
    """Each call connects afresh to the same database, as another worker would."""
    opened = []

    def connect(max_bytes=10**9):
        opened.append(Store(database_url, max_bytes=max_bytes, draft_hours=24, cache_bytes=10**8))
        return opened[-1]

    yield connect
    for store in opened:
        store.database.close()


@pytest.fixture
def store(open_store):
    return open_store()

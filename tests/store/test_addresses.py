"""Database addresses as hosts hand them out and people type them."""

from pathlib import PureWindowsPath

import pytest

from app.store.database import sqlite_uri
from tests.support.client import AND, Api, stored_rows


def test_the_scheme_postgres(postgres):
    url = postgres.new_database().replace("postgresql+psycopg:", "postgres:")
    with Api.serving(database_url=url) as api:
        assert api.train(api.run(AND))["status"] == "converged"


def test_two_workers_behind_pgbouncer_in_transaction_mode(postgres):
    """The driver would prepare a statement at its sixth use, and the second worker's name would clash."""
    with (
        postgres.behind_pgbouncer() as url,
        Api.serving(database_url=url) as one,
        Api.serving(database_url=url) as two,
    ):
        run = one.run(AND)
        for api in [one, two] * 8:
            api.step(run)
            api.share(api.run(AND))
        assert one.state(run)["step"] == 16


def test_a_file_in_the_home_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    with Api.serving(database_url="sqlite:///~/my class/a#1.db") as api:
        api.run(AND)
    assert stored_rows(tmp_path / "my class/a#1.db")["runs"] == 1


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\campus\home\a b.db", "file:////campus/home/a%20b.db"), (r"C:\data\a.db", "file:///C:/data/a.db")],
)
def test_a_windows_path_becomes_a_uri_without_a_host(path, uri):
    assert sqlite_uri(PureWindowsPath(path)) == uri

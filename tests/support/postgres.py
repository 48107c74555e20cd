"""A PostgreSQL server of the tests' own, on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.servers import find_program, free_port


class Postgres:
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._pg_ctl = find_program("pg_ctl", debian)
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="playground-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)

    def __enter__(self):
        self._control("initdb", "-o", "--auth=trust --username=playground --encoding=UTF8 --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c fsync=off"
        self._control("start", "--wait", "--log", str(self._folder / "log"), "-o", options)

    def crash(self):
        self._control("stop", "--mode=immediate")

    def new_database(self):
        """The URL of an empty database."""
        name, server = f"test_{secrets.token_hex(4)}", f"playground@127.0.0.1:{self._port}"
        with psycopg.connect(f"postgresql://{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql+psycopg://{server}/{name}"

    def _control(self, *arguments):
        command = [self._pg_ctl, "--silent", "--pgdata", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True)

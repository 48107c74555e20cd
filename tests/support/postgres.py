"""A PostgreSQL server of the tests' own, on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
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

    @contextmanager
    def behind_pgbouncer(self):
        """The URL of an empty database, through a pool of one connection in transaction mode."""
        port, settings = free_port(), self._folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._port} user=playground\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
        )
        command = [find_program("pgbouncer", ["/usr/sbin"]), settings]
        with subprocess.Popen(command, user=self._user, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("process up" in line for line in process.stderr)
                yield self.new_database().replace(f":{self._port}/", f":{port}/")
            finally:
                process.kill()

    def _control(self, *arguments):
        command = [self._pg_ctl, "--silent", "--pgdata", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True)

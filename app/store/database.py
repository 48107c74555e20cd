"""Connections, transactions and migrations, with the driver's faults turned into the store's own."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Table,
    create_engine,
    delete,
    event,
    exc,
    insert,
    make_url,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.pool import ConnectionPoolEntry

from app.store.errors import DiskFullError, StoreError, StoreUnavailableError
from app.store.keys import new_token
from app.store.schema import contents

WAIT_SECONDS = 30
TOUCH_SECONDS = 60
# SQLite's write-ahead log is copied into the database when it is longer than this, and then cut back to it.
LOG_BYTES = 4_000_000
MIGRATION_LOCK = 0x70657263
POSTGRES_DISK_FULL = "53100"


class Database:
    def __init__(self, url: str | URL, create: bool = True) -> None:
        """Without `create`, an SQLite file must exist already."""
        address = make_url(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(address, create) if self.is_sqlite else _postgres_engine(address)
        # SQLite takes one writer at a time and makes the others poll. A lock hands over at once.
        self._writer: AbstractContextManager[Any] = threading.Lock() if self.is_sqlite else nullcontext()
        self._log = Path(f"{_sqlite_file(address).resolve()}-wal") if self.is_sqlite else None
        self._copying_log = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _faults_translated(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Every read sees the database as the first did, whatever others write in between."""
        begin = "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
        with self.engine.connect() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, committed when the block ends."""
        with _faults_translated(), self.engine.connect() as connection:
            with self._writer:
                with connection.begin():
                    yield connection
                # Claimed here, so that the job falls to the write that filled the log, not to the next.
                must_copy = self._log_size() > LOG_BYTES and self._copying_log.acquire(blocking=False)
            if must_copy:
                self._copy_log(connection)

    def _copy_log(self, connection: Connection) -> None:
        """SQLite would do this within the commit, where it doubles the wait of the other writers."""
        try:
            with suppress(exc.DBAPIError):  # the write is safe in the log, and the next one tries again
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")
        finally:
            self._copying_log.release()

    def _log_size(self) -> int:
        with suppress(OSError):
            return self._log.stat().st_size if self._log else 0
        return 0

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can be told what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def ping(self) -> None:
        """Commit a write that leaves nothing behind. A read would pass on a full or read-only disk."""
        digest = new_token()
        with self.writing() as connection:
            connection.execute(insert(contents).values(digest=digest, size=0))
            connection.execute(delete(contents).filter_by(digest=digest))

    def touch(self, table: Table, id: str, used_at: float) -> None:
        """Note that a row is in use, at most once a minute. A read must not fail because this cannot."""
        if used_at < time.time() - TOUCH_SECONDS:
            with suppress(StoreError), self.writing() as connection:
                connection.execute(update(table).where(table.c.id == id).values(used_at=time.time()))

    def migrate(self, revision: str = "head") -> None:
        """Workers that start together take turns, and all but the first find nothing to do."""
        from alembic import command  # not at the top, since a temporary store runs without it
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "app.store:migrations")
        if self.is_sqlite:
            self._use_write_ahead_log()
        with self.engine.begin() as connection:
            lock = "BEGIN IMMEDIATE" if self.is_sqlite else f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
            connection.exec_driver_sql(lock)
            config.attributes["connection"] = connection
            command.upgrade(config, revision)

    def close(self) -> None:
        self.engine.dispose()

    def _use_write_ahead_log(self) -> None:
        """The switch does not wait for a lock as other statements do, so it is retried here."""
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                with self.engine.connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                return
            except exc.OperationalError as error:
                if _sqlite_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)


def sqlite_uri(file: PurePath) -> str:
    """Not Path.as_uri, which makes the server of a Windows network path a host. SQLite refuses a host."""
    path = quote(file.as_posix(), safe="/:")
    return f"file://{path if path.startswith('/') else '/' + path}"


def _sqlite_file(url: URL) -> Path:
    if not url.database or url.database == ":memory:":
        raise StoreError("SQLite needs a file, as in sqlite:///playground.db")
    return Path(url.database).expanduser().absolute()


def _sqlite_engine(url: URL, create: bool) -> Engine:
    """The file is made here and never again: if it goes missing, an empty one must not take its place."""
    file = _sqlite_file(url)
    if create:
        file.parent.mkdir(parents=True, exist_ok=True)
        sqlite3.connect(file).close()
    engine = create_engine(
        url,
        creator=lambda: sqlite3.connect(
            f"{sqlite_uri(file)}?mode=rw", timeout=WAIT_SECONDS, check_same_thread=False, uri=True
        ),
        pool_size=16,
        max_overflow=-1,
        hide_parameters=True,
    )

    def identity() -> int | None:
        with suppress(OSError):
            return file.stat().st_ino
        return None

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, record: ConnectionPoolEntry) -> None:
        record.info["file"] = identity()
        # With a write-ahead log, NORMAL keeps every commit through a killed process without an fsync each.
        connection.executescript(
            "PRAGMA foreign_keys=ON; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=FAST;"
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_BYTES};"
        )

    @event.listens_for(engine, "checkout")
    def check_file(_connection: object, record: ConnectionPoolEntry, _proxy: object) -> None:
        """An open connection would go on accepting writes into a file that has been deleted."""
        if record.info["file"] != identity():
            raise exc.InvalidatePoolError

    return engine


def _postgres_engine(url: URL) -> Engine:
    # Hosts hand out postgres://, which SQLAlchemy does not know.
    url = url.set(drivername="postgresql+psycopg") if url.drivername == "postgres" else url
    return create_engine(
        url,
        # No prepared statements: behind PgBouncer, the next transaction may get another connection.
        connect_args={
            "connect_timeout": 5,
            "tcp_user_timeout": WAIT_SECONDS * 1000,
            "prepare_threshold": None,
        },
        pool_size=10,
        max_overflow=5,
        pool_timeout=WAIT_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
    )


def _sqlite_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for another database's error."""
    code: int = getattr(getattr(error, "orig", None), "sqlite_errorcode", 0)
    return code & 0xFF


@contextmanager
def _faults_translated() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:  # an answer and no fault: the caller knows what it means
        raise
    except (exc.DBAPIError, exc.TimeoutError) as error:
        cause = getattr(error, "orig", error)
        sqlstate = getattr(cause, "sqlstate", None)
        if _sqlite_code(error) == sqlite3.SQLITE_FULL or sqlstate == POSTGRES_DISK_FULL:
            raise DiskFullError from None
        fault = StoreUnavailableError("The database cannot be reached or written. Try again shortly.")
        # For the log. The driver's own message may quote an id.
        fault.add_note(f"({getattr(cause, 'sqlite_errorname', type(cause).__name__)})")
        raise fault from None

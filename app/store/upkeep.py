"""The store's size cap, and the removal of what is deleted or has gone unused."""

import threading
import time

from sqlalchemy import ColumnElement, Table, delete, exists, func, select, true

from app.store.contents import drop_unused
from app.store.database import Database
from app.store.errors import NotFoundError, StoreFullError
from app.store.keys import check_key, checked_id
from app.store.schema import contents, datasets, runs, shares, trails

ROW_OVERHEAD = 300
# Other workers write too, so the running total is counted afresh this often.
RECOUNT_SECONDS = 5


class Upkeep:
    def __init__(self, database: Database, max_bytes: int, draft_seconds: float) -> None:
        self._database = database
        self._max_bytes = max_bytes
        self._draft_seconds = draft_seconds
        self._lock = threading.Lock()
        self._used = 0
        self._recount_at = 0.0

    def size(self) -> int:
        tables = (contents, datasets, runs, trails, shares)
        totals = [select(func.coalesce(func.sum(table.c.size), 0)).scalar_subquery() for table in tables]
        with self._database.reading() as connection:
            return int(sum(connection.execute(select(*totals)).one()))

    def reserve(self, size: int) -> None:
        """Count bytes that are about to be written. At the cap, old drafts go; if that fails, refuse."""
        with self._lock:
            if self._used + size > self._max_bytes or time.monotonic() > self._recount_at:
                self._used, self._recount_at = self.size(), time.monotonic() + RECOUNT_SECONDS
            if self._used + size > self._max_bytes:
                self.prune_drafts()
                self._used = self.size()
            if self._used + size > self._max_bytes:
                raise StoreFullError(
                    f"The store is at its cap of {self._max_bytes:,} bytes (PLAYGROUND_MAX_STORE_BYTES). "
                    "Delete datasets or shares, or ask the operator to prune it or raise the cap.",
                    limit=self._max_bytes,
                )
            self._used += size

    def prune_drafts(self) -> dict[str, int]:
        return self._remove(self._draft_seconds, drafts_only=True)

    def remove_unused(self, seconds: float) -> dict[str, int]:
        """The operator's broom: runs, datasets and shares alike. Returns how many of each went."""
        return self._remove(seconds, drafts_only=False)

    def delete_with_key(self, table: Table, noun: str, id: str, key: str | None) -> None:
        """Delete a dataset or a share, and its rows if nothing else uses them."""
        with self._database.writing() as connection:
            row = connection.execute(select(table).filter_by(id=checked_id(id, noun))).first()
            if row is None:
                raise NotFoundError(noun)
            check_key(key, row.key_digest, noun)
            connection.execute(delete(table).filter_by(id=id))
        drop_unused(self._database, contents.c.digest.in_([row.digest, getattr(row, "test_digest", None)]))

    def _remove(self, seconds: float, drafts_only: bool) -> dict[str, int]:
        def stale(table: Table) -> list[ColumnElement[bool]]:
            return [table.c.used_at < time.time() - seconds, table.c.draft if drafts_only else true()]

        has_run = exists().where(runs.c.dataset_id == datasets.c.id)
        statements = {
            "runs": delete(runs).where(*stale(runs)),
            "datasets": delete(datasets).where(*stale(datasets), ~has_run),
        }
        if not drafts_only:
            statements["shares"] = delete(shares).where(*stale(shares))
        with self._database.writing() as connection:
            removed = {name: connection.execute(statement).rowcount for name, statement in statements.items()}
        drop_unused(self._database)
        return removed

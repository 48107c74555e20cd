"""The rows of datasets, stored once by content however many datasets and shares use them.

A content is the inputs, row by row, and then the targets, all as little-endian float64.
"""

import hashlib
import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, exc, exists, insert, select

from app.store.database import Database
from app.store.errors import NotFoundError, StoreError, StoreFullError
from app.store.schema import chunks, contents, datasets, runs, shares
from perceptron_playground.common.arrays import Floats
from perceptron_playground.common.dataset import Dataset

CHUNK_VALUES = 1_000_000
PAUSE_SECONDS = 0.005

# Built once: to build a statement costs more than to run it.
_HAS = select(exists().where(contents.c.digest == bindparam("digest")))
_NUMBERS = select(chunks.c.number).where(chunks.c.digest == bindparam("digest"))
_CHUNK = _NUMBERS.with_only_columns(chunks.c.data).where(chunks.c.number == bindparam("number"))


@dataclass(frozen=True)
class DatasetRef:
    """A dataset without its rows: the digest of its content, and its names and notes as JSON.

    That of a run or a share also names its `test` set, if it has one.
    """

    digest: str
    description: str
    test: "DatasetRef | None" = None

    @classmethod
    def with_test(cls, row: Row[Any]) -> "DatasetRef":
        return cls(
            row.digest, row.description, row.test_digest and cls(row.test_digest, row.test_description)
        )

    @classmethod
    def of(cls, dataset: Dataset) -> "DatasetRef":
        digest = hashlib.sha256(str(dataset.inputs.shape).encode())
        for piece in _pieces(dataset):
            digest.update(piece.data)
        fields = ("rows", "task", "classes", "input_names", "name", "target_name", "notes")
        description = {name: getattr(dataset, name) for name in fields}
        return cls(
            digest.hexdigest(),
            json.dumps(description | ({"coding": dataset.coding} if dataset.coding else {})),
        )

    @property
    def cells(self) -> int:
        fields = json.loads(self.description)
        return int(fields["rows"] * len(fields["input_names"])) + (self.test.cells if self.test else 0)


def columns_of_test(test: DatasetRef | None) -> dict[str, str]:
    return {"test_digest": test.digest, "test_description": test.description} if test else {}


class Contents:
    def __init__(self, database: Database, cache_bytes: int) -> None:
        self._database = database
        row = database.upsert(contents)
        self._lock_row = row.on_conflict_do_update(
            index_elements=["digest"], set_={"size": row.excluded.size}
        )
        cache: LRUCache[Any, Floats] = LRUCache(cache_bytes, getsizeof=lambda values: values.nbytes + 1000)
        self._values = cached(cache, condition=threading.Condition())(self._read)

    def load(self, ref: DatasetRef) -> Dataset:
        fields = json.loads(ref.description)
        rows, width = fields.pop("rows"), len(fields["input_names"])
        values = self._values(ref.digest, rows * (width + 1))
        fields = {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}
        return Dataset(values[:-rows].reshape(rows, width), values[-rows:], **fields)

    def has(self, digest: str) -> bool:
        with self._database.reading() as connection:
            return bool(connection.scalar(_HAS, {"digest": digest}))

    @contextmanager
    def adding(self, digest: str, dataset: Dataset) -> Iterator[Connection]:
        """A transaction in which the whole content is present, for the caller to refer to it.

        SQLite has one writer at a time, so a large content goes in over several, with room for others
        between them. What a crash leaves of it is unused, and goes with the next pruning.
        """
        pieces, size = dict(enumerate(_pieces(dataset))), content_size(dataset)
        try:
            for number in range(len(pieces) - 2):
                with self._database.writing() as connection:
                    self._add_missing(connection, digest, size, {number: pieces[number]})
                time.sleep(PAUSE_SECONDS)  # or this thread takes the lock again before a waiting one wakes
            with self._database.writing() as connection:
                self._add_missing(connection, digest, size, pieces)
                yield connection
        except StoreFullError:
            with suppress(StoreError):
                drop_unused(self._database, contents.c.digest == digest)
            raise

    def _add_missing(self, connection: Connection, digest: str, size: int, pieces: dict[int, Floats]) -> None:
        # Writing the row locks it, so that no other worker adds to this content or drops it meanwhile.
        connection.execute(self._lock_row, {"digest": digest, "size": size})
        present = connection.scalars(_NUMBERS, {"digest": digest}).all()
        for number in sorted(pieces.keys() - present):
            connection.execute(
                insert(chunks), {"digest": digest, "number": number, "data": pieces[number].tobytes()}
            )

    def _read(self, digest: str, count: int) -> Floats:
        values, filled, number = np.empty(count), 0, 0
        with self._database.reading() as connection:
            while filled < count:  # a query a chunk, so that the driver never holds a second copy of it all
                data = connection.scalar(_CHUNK, {"digest": digest, "number": number})
                if data is None:
                    raise NotFoundError("dataset")
                piece = np.frombuffer(data, "<f8")
                values[filled : filled + len(piece)] = piece
                filled, number = filled + len(piece), number + 1
        return values


def content_size(dataset: Dataset) -> int:
    return dataset.inputs.nbytes + dataset.targets.nbytes


def drop_unused(database: Database, *conditions: ColumnElement[bool]) -> None:
    """Delete contents that nothing refers to. A foreign key stops this if something just began to."""
    users = (datasets.c.digest, shares.c.digest, runs.c.test_digest, shares.c.test_digest)
    unused = [~exists().where(column == contents.c.digest) for column in users]
    with suppress(exc.IntegrityError), database.writing() as connection:
        connection.execute(delete(contents).where(*unused, *conditions))


def _pieces(dataset: Dataset) -> list[Floats]:
    arrays = [np.ascontiguousarray(array, "<f8").ravel() for array in (dataset.inputs, dataset.targets)]
    return [a[start : start + CHUNK_VALUES] for a in arrays for start in range(0, len(a), CHUNK_VALUES)]

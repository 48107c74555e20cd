"""Stored shares: snapshots that outlive the run and the dataset they came from."""

import json
import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import exc, insert, select

from app.store.contents import DatasetRef, columns_of_test
from app.store.database import Database
from app.store.errors import NotFoundError
from app.store.keys import checked_id, key_digest, new_token
from app.store.runs import Snapshot
from app.store.schema import shares
from app.store.upkeep import Upkeep


@dataclass(frozen=True)
class Share:
    dataset: DatasetRef
    snapshot: Snapshot
    view: dict[str, Any]


class Shares:
    def __init__(self, database: Database, upkeep: Upkeep) -> None:
        self._database = database
        self._upkeep = upkeep

    def create(self, share: Share) -> tuple[str, str]:
        """Returns the id and the delete key."""
        id, key, view = new_token(), new_token(), json.dumps(share.view)
        data = share.dataset
        texts = {"digest": data.digest, "description": data.description, "view": view} | columns_of_test(
            data.test
        )
        size = share.snapshot.size + sum(map(len, texts.values()))
        self._upkeep.reserve(size)
        row = {"id": id, "key_digest": key_digest(key), "used_at": time.time(), "size": size}
        try:
            with self._database.writing() as connection:
                connection.execute(insert(shares), row | texts | vars(share.snapshot))
        except exc.IntegrityError:  # the run's dataset was deleted meanwhile
            raise NotFoundError("run") from None
        return id, key

    def find(self, id: str) -> Share:
        with self._database.reading() as connection:
            row = connection.execute(select(shares).filter_by(id=checked_id(id, "share"))).first()
        if row is None:
            raise NotFoundError("share")
        self._database.touch(shares, id, row.used_at)
        snapshot = Snapshot(row.settings, row.position, row.engine_version)
        return Share(DatasetRef.with_test(row), snapshot, json.loads(row.view))

    def delete(self, id: str, key: str | None) -> None:
        self._upkeep.delete_with_key(shares, "share", id, key)

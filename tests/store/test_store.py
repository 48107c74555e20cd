"""What the store keeps, refuses and removes, on both databases."""

import time
from dataclasses import replace

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, func, select, update

from app.store import contents, schema
from app.store.database import LOG_BYTES, Database
from app.store.errors import NotFoundError, StoreFullError, WrongKeyError
from app.store.runs import Snapshot
from app.store.shares import Share
from perceptron_playground.common.dataset import make_dataset

SNAPSHOT = Snapshot("{}", bytes(range(256)))
DAY = 86400


def points(rows=4, seed=0):
    return make_dataset(np.random.default_rng(seed).normal(size=(rows, 3)), [n % 2 for n in range(rows)])


def count(store, table):
    with store.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def ids(store, table):
    with store.database.reading() as connection:
        return set(connection.scalars(select(table.c.id)))


def age(store, days):
    """Makes everything look last used that long ago."""
    with store.database.writing() as connection:
        for table in (schema.datasets, schema.runs, schema.shares):
            connection.execute(update(table).values(used_at=time.time() - days * DAY))


def share_of(store, dataset_id):
    return store.shares.create(Share(store.datasets.find(dataset_id), SNAPSHOT, {}))


def test_the_migrations_give_the_schema(store):
    with store.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_dataset_comes_back_bit_for_bit(store, open_store, monkeypatch):
    monkeypatch.setattr(contents, "CHUNK_VALUES", 7)
    dataset = replace(
        points(25), name="nul \0, '); DROP TABLE runs; -- ϑ 😀", classes=("1", 1.5), notes=("n",)
    )
    dataset.inputs[0] = [-0.0, 5e-324, 1.7976931348623157e308]
    dataset_id, _ = store.datasets.create(dataset, draft=False)
    other = open_store()
    loaded = other.contents.load(other.datasets.find(dataset_id))
    assert loaded.inputs.tobytes() == dataset.inputs.tobytes()
    assert (loaded.name, loaded.labels(), loaded.notes) == (dataset.name, dataset.labels(), dataset.notes)


def test_a_content_left_half_written_is_completed(store, open_store, monkeypatch):
    monkeypatch.setattr(contents, "CHUNK_VALUES", 7)
    store.datasets.create(points(25), draft=False)
    with store.database.writing() as connection:
        connection.execute(delete(schema.datasets))
        connection.execute(delete(schema.chunks).where(schema.chunks.c.number > 3))
    dataset_id, _ = store.datasets.create(points(25), draft=False)
    assert (open_store().contents.load(store.datasets.find(dataset_id)).inputs == points(25).inputs).all()


def test_rows_are_stored_once_and_go_with_their_last_user(store):
    first, second = (store.datasets.create(replace(points(), name=name), False) for name in "ab")
    share = share_of(store, first[0])
    assert count(store, schema.contents) == 1
    store.datasets.delete(*first)
    store.datasets.delete(*second)
    assert count(store, schema.contents) == 1
    store.shares.delete(*share)
    assert (count(store, schema.chunks), store.upkeep.size()) == (0, 0)


def test_deleting_a_dataset_takes_its_key_and_its_runs(store):
    dataset_id, key = store.datasets.create(points(), draft=False)
    run = store.runs.find(store.runs.create(dataset_id, SNAPSHOT, draft=False))
    store.runs.offer_trail(run, b"trail")
    for wrong in (None, "", key[::-1]):
        with pytest.raises(WrongKeyError):
            store.datasets.delete(dataset_id, wrong)
    assert store.runs.find(run.id).trail == b"trail"
    store.datasets.delete(dataset_id, key)
    assert (count(store, schema.runs), count(store, schema.trails)) == (0, 0)
    with pytest.raises(NotFoundError):
        store.runs.create(dataset_id, SNAPSHOT, draft=False)


@pytest.mark.parametrize("id", ["0" * 32, "\0", "' OR 1=1 --"])
def test_unknown_ids(store, id):
    for lookup in (store.datasets.find, store.runs.find, store.shares.find, store.runs.delete):
        with pytest.raises(NotFoundError):
            lookup(id)


def test_a_write_based_on_an_old_reading_is_turned_down(store):
    run = store.runs.find(store.runs.create(store.datasets.create(points(), False)[0], SNAPSHOT, False))
    assert store.runs.replace(run, Snapshot("{}", b"first"))
    assert not store.runs.replace(run, Snapshot("{}", b"second"))
    assert store.runs.find(run.id).snapshot.position == b"first"


def test_old_drafts_are_pruned_and_nothing_else(store):
    kept, unused, in_use, read, shared = (store.datasets.create(points(seed=n), n > 0)[0] for n in range(5))
    kept_run = store.runs.create(in_use, SNAPSHOT, draft=False)
    store.runs.create(unused, SNAPSHOT, draft=True)
    read_run = store.runs.create(read, SNAPSHOT, draft=True)
    share_id, _ = share_of(store, shared)
    age(store, days=0.9)
    assert store.upkeep.prune_drafts() == {"runs": 0, "datasets": 0}
    age(store, days=1.1)
    store.runs.find(read_run)
    assert store.upkeep.prune_drafts() == {"runs": 1, "datasets": 2}
    assert ids(store, schema.datasets) == {kept, in_use, read}
    assert ids(store, schema.runs) == {kept_run, read_run}
    assert (store.contents.load(store.shares.find(share_id).dataset).inputs == points(seed=4).inputs).all()


def test_the_operator_removes_whatever_has_gone_unused(store):
    old, used = (store.datasets.create(points(seed=n), False)[0] for n in range(2))
    store.runs.create(old, SNAPSHOT, draft=False)
    share_of(store, old)
    run_id = store.runs.create(used, SNAPSHOT, draft=False)
    age(store, days=40)
    store.runs.find(run_id)
    store.runs.delete(run_id)  # its dataset was in use until now
    assert store.upkeep.remove_unused(30 * DAY) == {"runs": 1, "datasets": 1, "shares": 1}
    assert (ids(store, schema.datasets), count(store, schema.contents)) == ({used}, 1)


def test_at_the_cap_old_drafts_make_room_and_then_writes_are_refused(open_store):
    store = open_store(max_bytes=80_000)  # each dataset below takes 32,000 bytes
    store.datasets.create(points(1000, seed=0), draft=True)
    kept = store.datasets.create(points(1000, seed=1), draft=False)
    with pytest.raises(StoreFullError, match="80,000 bytes"):
        store.datasets.create(points(1000, seed=2), draft=False)
    store.datasets.create(points(1000, seed=1), draft=True)  # the same rows take no more room
    age(store, days=2)
    third = store.datasets.create(points(1000, seed=2), draft=False)
    assert ids(store, schema.datasets) == {kept[0], third[0]}


def test_sqlites_log_is_cut_back_after_a_large_write(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/a.db")
    database.migrate()
    with database.writing() as connection:
        connection.exec_driver_sql(f"CREATE TABLE large AS SELECT zeroblob({2 * LOG_BYTES})")
    database.ping()
    assert (tmp_path / "a.db-wal").stat().st_size <= LOG_BYTES < (tmp_path / "a.db").stat().st_size
    database.close()

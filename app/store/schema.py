"""The tables as they are now. A change here needs a revision in migrations/versions.

`size` is a row's share of the store's cap, in bytes, and `used_at` is in seconds since 1970.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()

contents = Table(
    "contents",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("size", BigInteger, nullable=False),
)

chunks = Table(
    "chunks",
    metadata,
    Column("digest", ForeignKey("contents.digest", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

datasets = Table(
    "datasets",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("digest", ForeignKey("contents.digest"), nullable=False, index=True),
    Column("key_digest", String(64), nullable=False),
    Column("draft", Boolean, nullable=False),
    Column("used_at", Double, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("description", Text, nullable=False),
)

runs = Table(
    "runs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("dataset_id", ForeignKey("datasets.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("draft", Boolean, nullable=False),
    Column("used_at", Double, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("engine_version", Integer, nullable=False),
    Column("notes", Text, nullable=False),
    Column("settings", Text, nullable=False),
    Column("position", LargeBinary, nullable=False),
    Column("test_digest", ForeignKey("contents.digest"), index=True),
    Column("test_description", Text),
)

trails = Table(
    "trails",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("size", BigInteger, nullable=False),
    Column("engine_version", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

shares = Table(
    "shares",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("digest", ForeignKey("contents.digest"), nullable=False, index=True),
    Column("key_digest", String(64), nullable=False),
    Column("used_at", Double, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("engine_version", Integer, nullable=False),
    Column("description", Text, nullable=False),
    Column("view", Text, nullable=False),
    Column("settings", Text, nullable=False),
    Column("position", LargeBinary, nullable=False),
    Column("test_digest", ForeignKey("contents.digest"), index=True),
    Column("test_description", Text),
)

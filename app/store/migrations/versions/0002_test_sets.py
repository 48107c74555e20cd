"""A run or a share may hold a test set."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Plain SQL, because to add a foreign key in SQLite, Alembic would drop the table and make it again.
    for table in ("runs", "shares"):
        op.execute(f"ALTER TABLE {table} ADD COLUMN test_digest VARCHAR(64) REFERENCES contents (digest)")
        op.execute(f"ALTER TABLE {table} ADD COLUMN test_description TEXT")
        op.create_index(f"ix_{table}_test_digest", table, ["test_digest"])

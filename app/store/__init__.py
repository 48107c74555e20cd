"""All SQL. The same statements run on SQLite and PostgreSQL."""

from app.store.contents import Contents
from app.store.database import Database
from app.store.datasets import Datasets
from app.store.runs import Runs
from app.store.schema import metadata
from app.store.shares import Shares
from app.store.upkeep import Upkeep


class Store:
    def __init__(
        self, url: str, *, max_bytes: int, draft_hours: float, cache_bytes: int, temporary: bool = False
    ) -> None:
        """Connect, and bring the schema up to date. A `temporary` database is new and is never upgraded."""
        self.database = Database(url)
        if temporary:
            metadata.create_all(self.database.engine)
        else:
            self.database.migrate()
        self.upkeep = Upkeep(self.database, max_bytes, draft_hours * 3600)
        self.contents = Contents(self.database, cache_bytes)
        self.datasets = Datasets(self.database, self.contents, self.upkeep)
        self.runs = Runs(self.database, self.upkeep)
        self.shares = Shares(self.database, self.upkeep)

"""The database: a crawl's whole state, and all that was learned from it."""

from typing import TYPE_CHECKING

from ontocrawl.late import late_names

if TYPE_CHECKING:
    from ontocrawl.store.database import DEFAULT_DATABASE, Database

__all__ = ["DEFAULT_DATABASE", "Database"]

# Imported on first use, since a reading process packs its results here and needs no SQLAlchemy.
__getattr__ = late_names(__name__, dict.fromkeys(__all__, "database"))

"""The database: a crawl's whole state, and all that was learned from it."""

from ontocrawl.store.database import DEFAULT_DATABASE, Database

__all__ = ["DEFAULT_DATABASE", "Database"]

"""Keeps the index in the database for the next command, if that can be done without getting in a crawl's way."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, delete, select

from ontocrawl.errors import OntocrawlError
from ontocrawl.store import Database, dialect
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.knowledge import readings
from ontocrawl.store.schema.topics import profiles, topic_index


class IndexWriter:
    """Saves the index in short transactions, without the writer's lock. What it saves names what it was made from."""

    def __init__(self, database: Database, keep: bool = True) -> None:
        self._database = database
        self.has_rival = database.has_writer()
        #: False from the moment that another command writes, or that a write fails.
        self.is_open = keep and not self.has_rival

    def save_profiles(self, rows: Sequence[dict[str, Any]]) -> None:
        def save(connection: Connection) -> None:
            still = select(readings.c.url_id).where(readings.c.url_id.in_([row["url_id"] for row in rows]))
            there = set(connection.scalars(still))
            if there:
                connection.execute(dialect.upsert(connection, profiles), [r for r in rows if r["url_id"] in there])

        if rows:
            self._write(save)

    def save(self, blobs: Mapping[str, bytes], only: Collection[str] | None = None) -> None:
        """Store blobs by name. With `only`, the blobs whose names begin with another word are removed."""

        def save(connection: Connection) -> None:
            rows = [{"name": name, "packed": packed} for name, packed in blobs.items()]
            connection.execute(dialect.upsert(connection, topic_index), rows)
            if only is not None:
                names = connection.scalars(select(topic_index.c.name)).all()
                for batch in batches(name for name in names if name.partition(" ")[0] not in only):
                    connection.execute(delete(topic_index).where(topic_index.c.name.in_(batch)))

        self._write(save)

    def _write(self, save: Callable[[Connection], None]) -> None:
        self.is_open = self.is_open and not self._database.has_writer()
        try:
            if self.is_open:
                with self._database.begin() as connection:
                    save(connection)
        except OntocrawlError:  # read-only, full or locked
            self.is_open = False


def load(connection: Connection, names: Collection[str]) -> dict[str, bytes]:
    queries = (select(topic_index).where(topic_index.c.name.in_(batch)) for batch in batches(names))
    return {name: packed for query in queries for name, packed in connection.execute(query)}

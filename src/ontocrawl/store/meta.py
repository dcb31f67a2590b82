"""The database's own settings and notes, as text under a key."""

from sqlalchemy import Connection, select

from ontocrawl.store import dialect
from ontocrawl.store.schema.crawl import meta


def get_meta(connection: Connection, key: str) -> str | None:
    value: str | None = connection.scalar(select(meta.c.value).where(meta.c.key == key))
    return value


def set_meta(connection: Connection, key: str, value: str) -> None:
    connection.execute(dialect.upsert(connection, meta), {"key": key, "value": value})


def drop_meta(connection: Connection, key: str) -> None:
    connection.execute(meta.delete().where(meta.c.key == key))

"""Copies a whole knowledge base from one database to another, of either system."""

import os
from collections.abc import Callable

from sqlalchemy import Connection, LargeBinary, Table, func, select

from ontocrawl.errors import OntocrawlError
from ontocrawl.store.database import Database
from ontocrawl.store.dialect import is_postgres
from ontocrawl.store.schema import metadata
from ontocrawl.store.schema.crawl import meta
from ontocrawl.store.views import VIEWS_KEY, restore_views

#: The rows that are in memory at once. One that holds a page may take megabytes.
ROWS_AT_ONCE, LARGE_ROWS_AT_ONCE = 1000, 50


def copy_database(
    source: str | os.PathLike[str],
    target: str | os.PathLike[str],
    progress: Callable[[str, int], None] = lambda *_: None,
) -> dict[str, int]:
    """Copy every table into an empty database.

    Return each table's count of rows, which `progress` is told as it grows. It reads one state of the source and writes
    in one transaction, so a copy that fails leaves the target empty.
    """
    counts = dict.fromkeys(metadata.tables, 0)
    with Database(source) as old, Database(target, "create") as new, old.connect() as reading, new.begin() as writing:
        if any(writing.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
            raise OntocrawlError(f"{new} holds data already; name a new file or an empty database")
        for table in metadata.sorted_tables:
            is_large = any(isinstance(column.type, LargeBinary) for column in table.columns)
            query = select(table).order_by(*table.primary_key)
            query = query.execution_options(yield_per=LARGE_ROWS_AT_ONCE if is_large else ROWS_AT_ONCE)
            for rows in reading.execute(query).partitions():
                writing.execute(table.insert(), [row._asdict() for row in rows])
                counts[table.name] += len(rows)
                progress(table.name, counts[table.name])
            _go_on_numbering(writing, table)
        writing.execute(meta.delete().where(meta.c.key == VIEWS_KEY))
        restore_views(writing)
    return counts


def _go_on_numbering(connection: Connection, table: Table) -> None:
    """Advance a table's sequence past the copied rows, which it does not notice by itself."""
    if is_postgres(connection) and (number := table.autoincrement_column) is not None:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, number.name), func.max(number))))

"""Writes many rows in one statement."""

from collections.abc import Iterable, Sequence
from typing import Any

from psycopg import Cursor
from sqlalchemy import BigInteger, Boolean, Connection, Double, Integer, Table, Text

from ontocrawl.store.postgres.adapting import array_of

_ARRAYS: dict[type, str] = {Text: "text", Integer: "int8", BigInteger: "int8", Double: "float8", Boolean: "bool"}


def insert_rows(connection: Connection, table: Table, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    driver = connection.connection.driver_connection
    assert driver
    with driver.cursor() as cursor:
        copy_in(cursor, table, columns, rows)


def copy_in(cursor: Cursor[Any], table: Table, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    listed = ", ".join(f'"{name}"' for name in columns)
    with cursor.copy(f'COPY "{table.name}" ({listed}) FROM STDIN') as copy:
        for row in rows:
            copy.write_row(row)


def update_rows(
    connection: Connection, table: Table, columns: Sequence[str], rows: Iterable[Sequence[Any]], by: str
) -> None:
    """Update many rows in one statement. Of several rows with one key, the last counts."""
    names, latest = [*columns, by], {row[-1]: row for row in rows}
    arrays = ", ".join(f"%s::{_ARRAYS.get(type(table.c[name].type), 'timestamp')}[]" for name in names)
    changes = ", ".join(f'"{name}" = new.c{place}' for place, name in enumerate(columns))
    source = f"unnest({arrays}) AS new({', '.join(f'c{place}' for place in range(len(names)))})"
    connection.exec_driver_sql(
        f'UPDATE "{table.name}" SET {changes} FROM {source} WHERE "{by}" = new.c{len(columns)}',
        tuple(map(array_of, zip(*latest.values(), strict=True))),
    )

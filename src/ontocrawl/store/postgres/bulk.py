"""Writes many rows in one statement."""

from collections.abc import Iterable, Sequence
from typing import Any

from psycopg import Cursor
from sqlalchemy import BigInteger, Boolean, Connection, Double, Integer, Table, Text

from ontocrawl.store.postgres.adapting import array_of

Rows = Iterable[Sequence[Any]]

_ARRAYS: dict[type, str] = {Text: "text", Integer: "int8", BigInteger: "int8", Double: "float8", Boolean: "bool"}


def insert_rows(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    driver = connection.connection.driver_connection
    assert driver
    with driver.cursor() as cursor:
        copy_in(cursor, table, columns, rows)


def copy_in(cursor: Cursor[Any], table: Table, columns: Sequence[str], rows: Rows) -> None:
    with cursor.copy(f'COPY "{table.name}" ({_listed(columns)}) FROM STDIN') as copy:
        for row in rows:
            copy.write_row(row)


def update_rows(connection: Connection, table: Table, columns: Sequence[str], rows: Rows, by: str) -> None:
    """Update many rows in one statement. Of several rows with one key, the last counts."""
    source, arrays = _unnested(table, [*columns, by], {row[-1]: row for row in rows}.values())
    changes = ", ".join(f'"{name}" = new.c{place}' for place, name in enumerate(columns))
    connection.exec_driver_sql(
        f'UPDATE "{table.name}" SET {changes} FROM {source} WHERE "{by}" = new.c{len(columns)}', arrays
    )


def insert_new_rows(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    source, arrays = _unnested(table, columns, rows)
    statement = f'INSERT INTO "{table.name}" ({_listed(columns)}) SELECT * FROM {source} ON CONFLICT DO NOTHING'
    connection.exec_driver_sql(statement, arrays)


def delete_rows(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    source, arrays = _unnested(table, columns, rows)
    is_meant = " AND ".join(f'"{name}" = new.c{place}' for place, name in enumerate(columns))
    connection.exec_driver_sql(f'DELETE FROM "{table.name}" USING {source} WHERE {is_meant}', arrays)


def _unnested(table: Table, columns: Sequence[str], rows: Rows) -> tuple[str, tuple[str, ...]]:
    """Return the SQL of a table `new` of the rows, with the columns `c0`, `c1` and so on, and its parameters."""
    arrays = ", ".join(f"%s::{_ARRAYS.get(type(table.c[name].type), 'timestamp')}[]" for name in columns)
    source = f"unnest({arrays}) AS new({', '.join(f'c{place}' for place in range(len(columns)))})"
    return source, tuple(map(array_of, zip(*rows, strict=True)))


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)

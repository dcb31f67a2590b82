"""Reads and writes many rows in one statement. They travel in binary form, which the driver converts in native code."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from psycopg import Cursor
from psycopg.types.string import StrBinaryDumper
from sqlalchemy import JSON, BigInteger, Boolean, Connection, Dialect, Double, Integer, LargeBinary, Select, Table, Text

from ontocrawl.store.packing import json_of
from ontocrawl.store.postgres.adapting import array_of, escaped, in_all, unescaped
from ontocrawl.store.schema.base import Moment

Rows = Iterable[Sequence[Any]]

#: The server's types. The binary form of JSON is its text.
_TYPES: dict[type, str] = {Text: "text", JSON: "text", LargeBinary: "bytea", Moment: "timestamp", Boolean: "bool"}
_TYPES |= {Integer: "int4", BigInteger: "int8", Double: "float8"}


def select_rows(connection: Connection, query: Select[*tuple[Any, ...]], values: Mapping[str, object]) -> list[Any]:
    """Return the rows of a query that is run often, as tuples. `values` are those of its named parameters."""
    sql, given, binders, kinds = _compiled(query, connection.dialect)
    parameters = {
        name: binders[name](value) if name in binders else value for name, value in {**given, **values}.items()
    }
    # A cursor that repeats its query keeps its adapters, which take longer to set up than a few rows to read.
    cursor = connection.info.get(sql) or connection.info.setdefault(sql, _cursor(connection))
    rows = cursor.execute(sql, parameters, binary=True).fetchall()
    return list(zip(*map(_as_read, kinds, zip(*rows, strict=True)), strict=True))


def insert_rows(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    with _cursor(connection) as cursor:
        copy_in(cursor, table, columns, rows)


def copy_in(cursor: Cursor[Any], table: Table, columns: Sequence[str], rows: Rows) -> None:
    kinds = [type(table.c[name].type) for name in columns]
    cursor.adapters.register_dumper(str, StrBinaryDumper)
    with cursor.copy(f'COPY "{table.name}" ({_listed(columns)}) FROM STDIN (FORMAT BINARY)') as copy:
        copy.set_types([_TYPES[kind] for kind in kinds])
        for row in zip(*map(_as_written, kinds, zip(*rows, strict=True)), strict=True):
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
    """Delete many rows in one statement.

    The last of several columns is given as a range, or the planner may take an index where thousands share its value.
    """
    source, arrays = _unnested(table, columns, rows)
    tests = [f'"{name}" = new.c{place}' for place, name in enumerate(columns)]
    if last := len(columns) - 1:
        tests[last] = f'"{columns[last]}" BETWEEN new.c{last} AND new.c{last}'
    connection.exec_driver_sql(f'DELETE FROM "{table.name}" USING {source} WHERE {" AND ".join(tests)}', arrays)


def _cursor(connection: Connection) -> Cursor[Any]:
    driver = connection.connection.driver_connection
    assert driver
    cursor: Cursor[Any] = driver.cursor()
    return cursor


@lru_cache(maxsize=128)
def _compiled(
    query: Select[*tuple[Any, ...]], dialect: Dialect
) -> tuple[str, dict[str, object], Mapping[str, Callable[[Any], Any]], Sequence[type]]:
    """Return a query's SQL, its parameters' own values, what converts them, and the types of its columns."""
    compiled = query.compile(dialect=dialect)
    binds = {name: bind for bind, name in compiled.bind_names.items()}
    binders = {name: binder for name, bind in binds.items() if (binder := bind.type.bind_processor(dialect))}
    kinds = [type(column.type) for column in query.selected_columns]
    return compiled.string, {name: bind.value for name, bind in binds.items()}, binders, kinds


def _as_read(kind: type, column: Sequence[Any]) -> Sequence[Any]:
    if kind is Moment:
        return [moment and moment.replace(tzinfo=UTC) for moment in column]
    return in_all(unescaped, column) if kind is Text else column


def _as_written(kind: type, column: Sequence[Any]) -> Sequence[Any]:
    """Return a column's values as COPY takes them. SQLAlchemy's types may have converted them already."""
    if kind is Moment:
        return [moment and _without_zone(moment) for moment in column]
    if kind is JSON:
        return [value if isinstance(value, str | None) else json_of(value.obj) for value in column]
    return in_all(escaped, column) if kind is Text else column


def _without_zone(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _unnested(table: Table, columns: Sequence[str], rows: Rows) -> tuple[str, tuple[str, ...]]:
    """Return the SQL of a table `new` of the rows, with the columns `c0`, `c1` and so on, and its parameters."""
    arrays = ", ".join(f"%s::{_TYPES[type(table.c[name].type)]}[]" for name in columns)
    source = f"unnest({arrays}) AS new({', '.join(f'c{place}' for place in range(len(columns)))})"
    return source, tuple(map(array_of, zip(*rows, strict=True)))


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)

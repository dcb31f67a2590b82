"""The statements that differ from one database system to another, and batches of keys that fit in one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Connection,
    Insert,
    Select,
    Table,
    Text,
    TypeDecorator,
    any_,
    bindparam,
    cast,
    func,
    select,
)
from sqlalchemy.dialects import sqlite

_SQLITE = sqlite.dialect()

T = TypeVar("T")

BATCH = 500


def is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def insert_ignore(connection: Connection, table: Table) -> Insert:
    """Return an INSERT that leaves out the rows whose keys are taken."""
    statement: Insert = _insert(connection, table).on_conflict_do_nothing()
    return statement


def upsert(connection: Connection, table: Table, keys: Sequence[str] = (), update: Sequence[str] = ()) -> Insert:
    """Return an INSERT that sets `update` (default: all other columns) where `keys` (default: primary) are taken."""
    keys = keys or [column.name for column in table.primary_key]
    update = update or [column.name for column in table.columns if column.name not in keys]
    plain = _insert(connection, table)
    statement: Insert = plain.on_conflict_do_update(
        index_elements=keys, set_={name: plain.excluded[name] for name in update}
    )
    return statement


class Prepared:
    """A query of numbers and strings that runs once a page. On SQLite it skips SQLAlchemy, which costs more than it."""

    def __init__(self, query: Select[*tuple[Any, ...]]) -> None:
        self._query = query
        self._compiled = query.compile(dialect=sqlite.dialect(paramstyle="named"))
        self._given = {name: bind.value for bind, name in self._compiled.bind_names.items()}

    def rows(self, connection: Connection, **values: object) -> Sequence[Sequence[Any]]:
        """Run the query and return its rows. Call it within a transaction."""
        if is_postgres(connection):
            return connection.execute(self._query, values).all()
        driver: Any = connection.connection.driver_connection
        found: list[tuple[Any, ...]] = driver.execute(self._compiled.string, self._given | values).fetchall()
        return found


class Keyed:
    """Finds rows by a batch of keys, and skips SQLAlchemy on SQLite. The query must end with its FROM clause."""

    def __init__(self, query: Select[*tuple[Any, ...]], key: ColumnElement[Any]) -> None:
        self._query = query.where(key.in_(bindparam("keys", expanding=True)))
        self._sql = f"{query.compile(dialect=_SQLITE)} WHERE {key.compile(dialect=_SQLITE)} IN"
        readers = (
            column.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None) for column in query.selected_columns
        )
        self._readers = [(place, reader) for place, reader in enumerate(readers) if reader]

    def rows(self, connection: Connection, keys: Sequence[object]) -> Sequence[Sequence[Any]]:
        """Return the rows with these keys. Call it within a transaction."""
        if is_postgres(connection):
            return connection.execute(self._query, {"keys": keys}).all()
        driver: Any = connection.connection.driver_connection
        found = list(map(list, driver.execute(f"{self._sql} ({','.join('?' * len(keys))})", keys)))
        for place, reader in self._readers:
            for row in found:
                row[place] = reader(row[place])
        return found


def among(connection: Connection, column: ColumnElement[int], name: str) -> ColumnElement[bool]:
    """Return an `IN` condition for any count of numbers. They are given as a JSON array, in the parameter `name`."""
    listed = bindparam(name, type_=Text)
    if is_postgres(connection):
        return column == any_(cast(func.translate(listed, "[]", "{}"), ARRAY(BigInteger)))
    return column.in_(select(func.json_each(listed).table_valued("value")))


def insert_rows(connection: Connection, table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]]) -> None:
    """Insert rows in bulk, sparing numbers, strings and bytes the way through SQLAlchemy's types."""
    rows = _with_plain_moments(table, columns, rows)
    if rows and is_postgres(connection):
        from ontocrawl.store.postgres import bulk

        bulk.insert_rows(connection, table, columns, rows)
    elif rows:
        names, marks = ", ".join(f'"{name}"' for name in columns), ", ".join("?" * len(columns))
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", rows)


def update_rows(
    connection: Connection, table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]], by: str = "id"
) -> None:
    """Update rows in bulk. Each row holds the values of `columns`, and then the key `by` of the row to change."""
    rows = _with_plain_moments(table, columns, rows)
    if rows and is_postgres(connection):
        from ontocrawl.store.postgres import bulk

        bulk.update_rows(connection, table, columns, rows, by)
    elif rows:
        connection.exec_driver_sql(f"UPDATE {table.name} SET {' = ?, '.join(columns)} = ? WHERE {by} = ?", rows)


def _with_plain_moments(table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Return the rows with their times spelled as SQLite stores them, which PostgreSQL reads too."""
    for place, name in enumerate(columns):
        kind = table.c[name].type
        if isinstance(kind, TypeDecorator) and (spell := kind.dialect_impl(_SQLITE).bind_processor(_SQLITE)):
            rows = [(*row[:place], spell(row[place]), *row[place + 1 :]) for row in rows]
    return rows


def _insert(connection: Connection, table: Table) -> Any:
    if is_postgres(connection):
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)
    return sqlite.insert(table)


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch

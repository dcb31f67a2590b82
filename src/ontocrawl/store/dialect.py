"""The statements that differ from one database system to another, and batches of keys that fit in one."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from importlib import import_module
from itertools import chain, islice
from typing import Any, TypeVar

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    ColumnElement,
    Connection,
    Insert,
    Integer,
    Select,
    Table,
    Text,
    TypeDecorator,
    any_,
    bindparam,
    cast,
    func,
    literal_column,
    select,
)
from sqlalchemy.dialects import sqlite

_SQLITE = sqlite.dialect()

T = TypeVar("T")
Converter = Callable[[Any], Any]

BATCH = 500
#: SQLite takes this many rows in one statement for much less than it takes them singly.
ROWS_AT_ONCE = 32
#: The driver looks for an adapter for each value that is no number or string. SQLite stores NaN as NULL.
_AS_NUMBERS = {None: math.nan, False: 0, True: 1}


def is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def insert_ignore(connection: Connection, table: Table) -> Insert:
    """Return an INSERT that leaves out the rows whose keys are taken."""
    return _on_conflict(is_postgres(connection), table, (), ())


def upsert(connection: Connection, table: Table, keys: Sequence[str] = (), update: Sequence[str] = ()) -> Insert:
    """Return an INSERT that sets `update` (default: all other columns) where `keys` (default: primary) are taken."""
    keys = keys or [column.name for column in table.primary_key]
    update = update or [column.name for column in table.columns if column.name not in keys]
    return _on_conflict(is_postgres(connection), table, tuple(keys), tuple(update))


class Prepared:
    """A query of numbers and strings that runs once a page. It skips SQLAlchemy, which costs more than it."""

    def __init__(self, query: Select[*tuple[Any, ...]]) -> None:
        self._query = query

    @cached_property
    def _for_sqlite(self) -> tuple[str, dict[str, object]]:
        """The SQL, and its parameters' own values."""
        compiled = self._query.compile(dialect=sqlite.dialect(paramstyle="named"))
        return compiled.string, {name: bind.value for bind, name in compiled.bind_names.items()}

    def rows(self, connection: Connection, **values: object) -> Sequence[Sequence[Any]]:
        """Run the query and return its rows. Call it within a transaction."""
        if is_postgres(connection):
            from ontocrawl.store.postgres import bulk

            return bulk.select_rows(connection, self._query, values)
        driver: Any = connection.connection.driver_connection
        sql, given = self._for_sqlite
        found: list[tuple[Any, ...]] = driver.execute(sql, given | values).fetchall()
        return found


class Keyed:
    """Finds rows by any number of keys, and skips SQLAlchemy. The query must have no other parameters."""

    def __init__(self, query: Select[*tuple[Any, ...]], key: ColumnElement[Any]) -> None:
        self._query, self._key = query, key

    def rows(self, connection: Connection, keys: Iterable[object]) -> list[Any]:
        """Return the rows with these keys, as tuples."""
        if not connection.in_transaction():  # the driver's statements don't begin one for SQLAlchemy
            connection.begin()
        if is_postgres(connection):
            from ontocrawl.store.postgres import bulk

            return bulk.select_rows(connection, self._any, {"keys": own}) if (own := list(keys)) else []
        driver: Any = connection.connection.driver_connection
        found = []
        for batch in batches(keys):
            found += driver.execute(self._sql.replace("?", ",".join("?" * len(batch))), batch)
        return _converted(found, self._readers)

    @cached_property
    def _any(self) -> Select[*tuple[Any, ...]]:
        return self._query.where(self._key.in_(bindparam("keys", expanding=True)))

    @cached_property
    def _sql(self) -> str:
        return str(self._query.where(self._key.in_([literal_column("?")])).compile(dialect=_SQLITE))

    @cached_property
    def _readers(self) -> list[Converter | None]:
        kinds = (column.type.dialect_impl(_SQLITE) for column in self._query.selected_columns)
        return [kind.result_processor(_SQLITE, None) for kind in kinds]

    def values(self, connection: Connection, keys: Iterable[object]) -> set[Any]:
        """Return what the first column holds in the rows with these keys."""
        return {row[0] for row in self.rows(connection, keys)}


def among(connection: Connection, column: ColumnElement[int], name: str) -> ColumnElement[bool]:
    """Return an `IN` condition for any count of numbers. They are given as a JSON array, in the parameter `name`."""
    if is_postgres(connection):  # the subquery keeps the planner from weighing each number
        return column == any_(cast(select(_array(name)).scalar_subquery(), ARRAY(BigInteger)))
    return column.in_(select(each_of(name, for_postgres=False)))


def each_of(name: str, for_postgres: bool) -> ColumnElement[int]:
    """Return the column of a table of the numbers that are given as a JSON array, in the parameter `name`."""
    if for_postgres:
        return func.unnest(_array(name), type_=BigInteger).column_valued("value")
    return func.json_each(bindparam(name, type_=Text)).table_valued("value").c.value


def _array(name: str) -> ColumnElement[Any]:
    return cast(func.translate(bindparam(name, type_=Text), "[]", "{}"), ARRAY(BigInteger))


def insert_rows(connection: Connection, table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]]) -> None:
    """Insert rows in bulk, sparing numbers, strings and bytes the way through SQLAlchemy's types."""
    if rows and is_postgres(connection):
        from ontocrawl.store.postgres import bulk

        bulk.insert_rows(connection, table, columns, rows)
    elif rows:
        _insert_into_sqlite(connection, table, columns, _with_plain_moments(table, columns, rows))


def update_rows(
    connection: Connection, table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]], by: str = "id"
) -> None:
    """Update rows in bulk. Each row holds the values of `columns`, and then the key `by` of the row to change."""
    rows = _with_plain_moments(table, [*columns, by], rows)
    if rows and is_postgres(connection):
        from ontocrawl.store.postgres import bulk

        bulk.update_rows(connection, table, columns, rows, by)
    elif rows:
        connection.exec_driver_sql(f"UPDATE {table.name} SET {' = ?, '.join(columns)} = ? WHERE {by} = ?", rows)


def insert_new_rows(connection: Connection, table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]]) -> None:
    """Insert rows of numbers and strings in bulk, but leave out those whose keys are taken."""
    if rows and is_postgres(connection):
        from ontocrawl.store.postgres import bulk

        bulk.insert_new_rows(connection, table, columns, rows)
    elif rows:
        _insert_into_sqlite(connection, table, columns, rows, "ON CONFLICT DO NOTHING")


def delete_rows(connection: Connection, table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]]) -> None:
    """Delete in bulk the rows that have these values in `columns`."""
    if rows and is_postgres(connection):
        from ontocrawl.store.postgres import bulk

        bulk.delete_rows(connection, table, columns, rows)
    elif rows:
        connection.exec_driver_sql(f"DELETE FROM {table.name} WHERE {' = ? AND '.join(columns)} = ?", rows)


def _insert_into_sqlite(
    connection: Connection, table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]], ending: str = ""
) -> None:
    names, marks = ", ".join(f'"{name}"' for name in columns), f"({', '.join('?' * len(columns))})"
    # An error ends the transaction anyway, so OR FAIL spares SQLite a journal by which to undo the one statement.
    head, rest = f"INSERT OR FAIL INTO {table.name} ({names}) VALUES", len(rows) - len(rows) % ROWS_AT_ONCE
    if rest:
        joined = list(map(tuple, batches(_bound(table, columns, rows[:rest]), ROWS_AT_ONCE * len(columns))))
        connection.exec_driver_sql(f"{head} {', '.join([marks] * ROWS_AT_ONCE)} {ending}", joined)
    if rest < len(rows):
        connection.exec_driver_sql(f"{head} {marks} {ending}", rows[rest:])


def _bound(table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]]) -> list[Any]:
    """Return all the rows' values in one list, as SQLite's driver binds them fastest."""
    values = list(chain.from_iterable(rows))
    for place, column in enumerate(table.c[name] for name in columns):
        if isinstance(column.type, Boolean) or (column.nullable and isinstance(column.type, Text | Integer)):
            own = values[place :: len(columns)]
            values[place :: len(columns)] = map(_AS_NUMBERS.get, own, own)
    return values


def _with_plain_moments(table: Table, columns: Sequence[str], rows: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Return the rows with their times spelled as SQLite stores them, which PostgreSQL reads too."""
    kinds = (table.c[name].type for name in columns)
    spellers = (isinstance(k, TypeDecorator) and k.dialect_impl(_SQLITE).bind_processor(_SQLITE) for k in kinds)
    return _converted(rows, [cache(spell) if spell else None for spell in spellers])


def _converted(rows: list[tuple[Any, ...]], converters: Sequence[Converter | None]) -> list[tuple[Any, ...]]:
    """Return the rows with each column's converter applied, where it has one."""
    if not (rows and any(converters)):
        return rows
    columns = zip(converters, zip(*rows, strict=True), strict=True)
    converted = [map(convert, column) if convert else column for convert, column in columns]
    return list(zip(*converted, strict=True))


@cache
def _on_conflict(for_postgres: bool, table: Table, keys: tuple[str, ...], update: tuple[str, ...]) -> Insert:
    """Return an INSERT that sets `update` where `keys` are taken. Building one costs more than running it."""
    plain = import_module("sqlalchemy.dialects.postgresql" if for_postgres else sqlite.__name__).insert(table)
    changes = {name: plain.excluded[name] for name in update}
    statement: Insert = (
        plain.on_conflict_do_update(index_elements=keys, set_=changes) if update else plain.on_conflict_do_nothing()
    )
    return statement


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch

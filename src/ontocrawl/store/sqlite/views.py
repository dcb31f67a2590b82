"""The flat views in SQLite's SQL. They use only its built-in JSON functions, so that any client can read them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection

from ontocrawl.domain.columns import Column, DistinctNames

#: SQLite refuses a view with more.
MOST_COLUMNS = 2000

_FIRST = {"id": "e.id", "class": "e.cls"}
_LAST = {
    "confidence": "e.confidence",
    "changed": "strftime('%Y-%m-%dT%H:%M:%S+00:00', substr(e.changed_at, 1, 19))",
    "pages": "e.pages",
    "sources": "e.sources",
}
# In these, `e` is the entity, `s` one of its slots, `i` one of that slot's values, and `o` the entity that it names.
_VALUES = (
    "json_each(e.slots) s CROSS JOIN json_each(CASE s.type WHEN 'array' THEN s.value "
    "WHEN 'object' THEN '[' || s.value || ']' ELSE json_array(s.value) END) i"
)
_RECORD = "CASE i.type WHEN 'object' THEN i.value END"
_VALUE = "CASE i.type WHEN 'object' THEN json_extract(i.value, '$.value') ELSE i.value END"
_OTHER = (
    f" LEFT JOIN mentions m ON m.key = json_extract({_RECORD}, '$.mention') LEFT JOIN entities o ON o.id = m.entity"
)
_OTHER_NAME = f"coalesce(o.name, json_extract({_RECORD}, '$.name'), {_VALUE})"
#: Two mentions in one list may have turned out to be one entity.
_DISTINCT = "coalesce(o.id, i.key)"


def fitted(name: str) -> str:
    """Return the name unchanged, since SQLite takes one of any length."""
    return name


def class_view(name: str, classes: Sequence[str], columns: Sequence[Column]) -> str:
    """Return the SQL of a view with a row for each entity."""
    names = DistinctNames([*_FIRST, *_LAST])
    headers = [names.take(column.name) for column in columns]
    cells = [cell for header, column in zip(headers, columns, strict=True) for cell in _cells(header, column, names)]
    cells = cells[: MOST_COLUMNS - len(_FIRST) - len(_LAST)]
    return _view(name, [*_FIRST.items(), *cells, *_LAST.items()], f"entities e\nWHERE {_is_one_of(classes)}")


def slot_view(name: str, classes: Sequence[str], column: Column) -> str:
    """Return the SQL of a view with a row for each value of one slot."""
    cells = {"id": "e.id", "name": "e.name"}
    if column.related:
        cells |= {"rank": "min(i.key) + 1", "related_id": "o.id", "related_name": _OTHER_NAME}
    else:
        cells |= {"rank": "i.key + 1", "value": _VALUE}
    names = DistinctNames(cells)
    cells |= {names.take(field.name): _member(_RECORD, field.name) for field in column.fields}
    cells[names.take("probability")] = _probability(column, "i.key")
    source = f"entities e CROSS JOIN {_VALUES}{_OTHER * column.related}\nWHERE {_is_one_of(classes)}"
    source += f" AND s.key = {_text(column.name)}"
    source += f"\nGROUP BY e.id, {_DISTINCT} ORDER BY e.id, min(i.key)" * column.related
    return _view(name, cells.items(), source)


def probability_view(name: str, classes: Sequence[str], columns: Sequence[Column]) -> str:
    """Return the SQL of a view with a row for each entity, and the probability of each of some slots' one value."""
    names = DistinctNames(["id"])
    cells = [(names.take(column.name), _probability(column, "0")) for column in columns[: MOST_COLUMNS - 1]]
    return _view(name, [("id", "e.id"), *cells], f"entities e\nWHERE {_is_one_of(classes)}")


def stored_names(connection: Connection, views: Collection[str]) -> set[str]:
    """Return all names that are taken, except by these views."""
    found = connection.exec_driver_sql("SELECT name, type FROM sqlite_master")
    return {name for name, kind in found if kind != "view" or name not in views}


def replace_views(connection: Connection, ours: Collection[str], wanted: Mapping[str, str]) -> list[str]:
    """Bring our views into line with `wanted`, and return those that are ours now."""
    stored = {name: statement for name, statement in _stored_views(connection).items() if name in ours}
    if stored != wanted:
        _run(connection, [*(f"DROP VIEW {_name(name)}" for name in stored), *wanted.values()])
    return list(wanted)


@contextmanager
def set_aside(connection: Connection, ours: Collection[str]) -> Iterator[None]:
    """Drop all views for the block, and then restore the user's.

    A migration can't rebuild a table while any view rests on it, the user's included.
    """
    views, names = _stored_views(connection), "SELECT name FROM sqlite_master WHERE type = 'view'"
    query = f"SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name COLLATE NOCASE IN ({names})"
    triggers = connection.exec_driver_sql(query).scalars().all()
    _run(connection, (f"DROP VIEW {_name(name)}" for name in views))
    yield
    _run(connection, [*views.values(), *triggers])


def _stored_views(connection: Connection) -> dict[str, str]:
    """Map each view's name to the statement that made it."""
    found = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE type = 'view'")
    return {row.name: row.sql for row in found}


def _run(connection: Connection, statements: Iterable[str]) -> None:
    for statement in statements:
        connection.exec_driver_sql(statement)


def _cells(header: str, column: Column, names: DistinctNames) -> Iterator[tuple[str, str]]:
    source = f"FROM {_VALUES}{_OTHER * column.related} WHERE s.key = {_text(column.name)}"
    if column.many and column.related:
        others = f"SELECT {_OTHER_NAME} AS name {source} GROUP BY {_DISTINCT} ORDER BY min(i.key)"
        yield header, f"(SELECT json_group_array(name) FROM ({others}))"
    elif column.many:
        yield header, f"(SELECT json_group_array({_VALUE}) {source})"
    elif column.related:
        yield header, f"(SELECT {_OTHER_NAME} {source})"
        yield names.take(f"{header}_id"), f"(SELECT o.id {source})"
    else:
        yield header, f"(SELECT {_VALUE} {source})" if column.fields else _member("e.slots", column.name)


def _probability(column: Column, place: str) -> str:
    return f"json_extract({_member('e.probabilities', column.name)}, '$[' || {place} || ']')"


def _member(document: str, key: str) -> str:
    """Return the SQL for a member of a JSON object.

    A JSON path is quicker, but can't spell every key, and SQLite's versions differ on those with escapes.
    """
    if re.fullmatch(r"\w+", key, re.ASCII):
        return f"json_extract({document}, '$.{key}')"
    return f"(SELECT value FROM json_each({document}) WHERE key = {_text(key)})"


def _view(name: str, cells: Iterable[tuple[str, str]], source: str) -> str:
    listed = ",\n  ".join(f"{cell} AS {_name(header)}" for header, cell in cells)
    return f"CREATE VIEW {_name(name)} AS SELECT\n  {listed}\nFROM {source}"


def _is_one_of(classes: Sequence[str]) -> str:
    return f"e.cls IN ({', '.join(map(_text, classes))})"


def _name(name: str) -> str:
    return '"' + name.replace('"', '""').replace("\0", " ") + '"'


def _text(text: str) -> str:
    return "'" + text.replace("'", "''").replace("\0", "' || char(0) || '") + "'"

"""The flat views in PostgreSQL's SQL. Lists are `jsonb`, numbers and years `numeric`, and all else is text."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256

from psycopg.errors import DependentObjectsStillExist
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from ontocrawl.domain.columns import Column, DistinctNames

MOST_COLUMNS = 1600
#: PostgreSQL cuts a name at 63 bytes, which must leave room for the number that tells two apart.
LONGEST_NAME = 58

_FIRST = {"id": "e.id", "class": "e.cls"}
_LAST = {
    "confidence": "e.confidence",
    "changed": """to_char(e.changed_at, 'YYYY-MM-DD"T"HH24:MI:SS"+00:00"')""",
    "pages": "e.pages",
    "sources": "e.sources",
}
# In these, `e` is the entity, `d` has its slots, `i` is one value of one, and `o` the entity that the value names.
#: jsonb refuses a NUL and half a surrogate pair, so they are left out.
_ENTITIES = r"""entities e CROSS JOIN LATERAL (SELECT regexp_replace(e.slots::text,
  '(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\u0000|\\ud[89a-f]..', '\1', 'g')::jsonb AS slots OFFSET 0) d"""
_VALUE = "CASE jsonb_typeof(i.value) WHEN 'object' THEN i.value -> 'value' ELSE i.value END"
_OTHER = " LEFT JOIN mentions m ON m.key = i.value ->> 'mention' LEFT JOIN entities o ON o.id = m.entity"
_OTHER_NAME = f"coalesce(o.name, i.value ->> 'name', {_VALUE} #>> '{{}}')"
#: Two mentions in one list may have turned out to be one entity.
_DISTINCT = "DISTINCT ON (coalesce(o.id, i.place::text))"
_OWN = "relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"


def fitted(name: str) -> str:
    return name.replace("\0", " ").encode()[:LONGEST_NAME].decode(errors="ignore")


def class_view(name: str, classes: Sequence[str], columns: Sequence[Column]) -> str:
    """Return the SQL of a view with a row for each entity."""
    names = DistinctNames([*_FIRST, *_LAST])
    headers = [names.take(fitted(column.name)) for column in columns]
    cells = [cell for header, column in zip(headers, columns, strict=True) for cell in _cells(header, column, names)]
    cells = cells[: MOST_COLUMNS - len(_FIRST) - len(_LAST)]
    return _view(name, [*_FIRST.items(), *cells, *_LAST.items()], f"{_ENTITIES}\nWHERE {_is_one_of(classes)}")


def slot_view(name: str, classes: Sequence[str], column: Column) -> str:
    """Return the SQL of a view with a row for each value of one slot."""
    cells = {"id": "e.id", "name": "e.name", "rank": "i.place"}
    if column.related:
        cells |= {"related_id": "i.id", "related_name": "i.name"}
    else:
        cells |= {"value": _typed(_VALUE, column)}
    names = DistinctNames(cells)
    cells |= {names.take(fitted(f.name)): _typed(f"i.value -> {_text(f.name)}", f) for f in column.fields}
    cells[names.take("probability")] = _probability(column, "i.place::int - 1")
    values = _others(column) if column.related else _values(column)
    return _view(name, cells.items(), f"{_ENTITIES} CROSS JOIN LATERAL {values}\nWHERE {_is_one_of(classes)}")


def probability_view(name: str, classes: Sequence[str], columns: Sequence[Column]) -> str:
    """Return the SQL of a view with a row for each entity, and the probability of each of some slots' one value."""
    names = DistinctNames(["id"])
    cells = [(names.take(fitted(column.name)), _probability(column, "0")) for column in columns[: MOST_COLUMNS - 1]]
    return _view(name, [("id", "e.id"), *cells], f"entities e\nWHERE {_is_one_of(classes)}")


def stored_names(connection: Connection, views: Collection[str]) -> set[str]:
    """Return all names that are taken, except by these views."""
    found = connection.exec_driver_sql(f"SELECT relname, relkind = 'v' FROM pg_class WHERE {_OWN}")
    return {name for name, is_view in found if not is_view or name not in views}


def replace_views(connection: Connection, ours: Collection[str], wanted: Mapping[str, str]) -> list[str]:
    """Bring our views into line with `wanted`, and return those that are ours now.

    One that a user's own view rests on can't be dropped, and stays.
    """
    found = f"SELECT relname, obj_description(oid, 'pg_class') FROM pg_class WHERE relkind = 'v' AND {_OWN}"
    stored = {name: mark for name, mark in connection.exec_driver_sql(found) if name in ours}
    kept = [name for name in stored if stored[name] == _mark(wanted.get(name, "")) or not _drop(connection, name)]
    for name, statement in wanted.items():
        if name not in kept:
            _run(connection, f"{statement}; COMMENT ON VIEW {_name(name)} IS '{_mark(statement)}'")
    return list(dict.fromkeys([*wanted, *kept]))


@contextmanager
def set_aside(connection: Connection, ours: Collection[str]) -> Iterator[None]:
    """Drop our views for a migration. A migration changes a table in place, so the user's views can stay."""
    replace_views(connection, ours, {})
    yield


def _drop(connection: Connection, name: str) -> bool:
    try:
        with connection.begin_nested():
            _run(connection, f"DROP VIEW {_name(name)}")
    except DBAPIError as error:
        if isinstance(error.orig, DependentObjectsStillExist):
            return False
        raise
    return True


def _run(connection: Connection, statements: str) -> None:
    connection.exec_driver_sql(statements, execution_options={"no_parameters": True})


def _mark(statement: str) -> str:
    return f"Made by ontocrawl ({sha256(statement.encode()).hexdigest()[:16]})"


def _cells(header: str, column: Column, names: DistinctNames) -> Iterator[tuple[str, str]]:
    source, value = (_others(column), "i.name") if column.related else (_values(column), _VALUE)
    if column.many:
        yield header, f"(SELECT coalesce(jsonb_agg({value} ORDER BY i.place), '[]') FROM {source})"
    elif column.related:
        yield header, f"(SELECT i.name FROM {source} LIMIT 1)"
        yield names.take(fitted(f"{header}_id")), f"(SELECT i.id FROM {source} LIMIT 1)"
    elif column.fields:
        yield header, f"(SELECT {_typed(_VALUE, column)} FROM {source} LIMIT 1)"
    else:
        yield header, _typed(f"d.slots -> {_text(column.name)}", column)


def _values(column: Column) -> str:
    return f"jsonb_path_query(d.slots -> {_text(column.name)}, 'lax $[*]') WITH ORDINALITY i(value, place)"


def _others(column: Column) -> str:
    cells = f"i.value, i.place, o.id, {_OTHER_NAME} AS name"
    return f"(SELECT {_DISTINCT} {cells} FROM {_values(column)}{_OTHER} ORDER BY coalesce(o.id, i.place::text), 2) i"


def _probability(column: Column, place: str) -> str:
    return f"(e.probabilities -> {_text(column.name)} ->> ({place}))::numeric"


def _typed(value: str, column: Column) -> str:
    text = f"({value}) #>> '{{}}'"
    if column.kind in ("number", "year"):
        return rf"substring({text} FROM '^-?\d+(?:\.\d+)?$')::numeric"
    return text


def _view(name: str, cells: Iterable[tuple[str, str]], source: str) -> str:
    listed = ",\n  ".join(f"{cell} AS {_name(header)}" for header, cell in cells)
    return f"CREATE VIEW {_name(name)} AS SELECT\n  {listed}\nFROM {source}"


def _is_one_of(classes: Sequence[str]) -> str:
    return f"e.cls IN ({', '.join(map(_text, classes))})"


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _text(text: str) -> str:
    return "'" + text.replace("'", "''").replace("\0", "") + "'"

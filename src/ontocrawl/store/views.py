"""Keeps flat views of the domain's classes and relations in the database, for other programs to query."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from sqlalchemy import Connection

from ontocrawl.domain import Domain, DomainSource, compile_domain
from ontocrawl.domain.columns import DistinctNames, slot_columns
from ontocrawl.store.dialect import is_postgres
from ontocrawl.store.meta import get_meta, set_meta

#: No table or index of ours begins so.
PREFIX = "v_"
#: Under this key, `meta` lists the views that are ours.
VIEWS_KEY = "views"


def refresh_views(connection: Connection, domain: Domain) -> None:
    """Bring the views into line with a domain. What the user has made is left alone, and keeps its name."""
    sql, before = _sql_for(connection), _ours(connection)
    wanted = dict(_definitions(sql, domain, DistinctNames(sql.stored_names(connection, before))))
    if (after := sql.replace_views(connection, before, wanted)) != before:
        set_meta(connection, VIEWS_KEY, json.dumps(after))


@contextmanager
def views_set_aside(connection: Connection) -> Iterator[None]:
    """Remove the views for a migration, and then make ours anew to fit its result."""
    with _sql_for(connection).set_aside(connection, _ours(connection)):
        yield
    restore_views(connection)


def restore_views(connection: Connection) -> None:
    """Make the views of the database's own domain."""
    if stored := get_meta(connection, "domain"):
        refresh_views(connection, compile_domain(DomainSource.from_json(stored)))


def _ours(connection: Connection) -> list[str]:
    return list(json.loads(get_meta(connection, VIEWS_KEY) or "[]"))


def _sql_for(connection: Connection) -> ModuleType:
    return import_module(f"ontocrawl.store.{'postgres' if is_postgres(connection) else 'sqlite'}.views")


def _definitions(sql: ModuleType, domain: Domain, names: DistinctNames) -> Iterator[tuple[str, str]]:
    """Yield each view's name and SQL.

    Classes come first, so that it is a slot's view which gives way when two want one name.
    """
    columns = {cls: slot_columns(domain, cls) for cls in domain.classes}
    for cls, own in columns.items():
        name = names.take(sql.fitted(PREFIX + cls))
        yield name, sql.class_view(name, domain.subclasses(cls), own)
    for cls, own in columns.items():
        declared = {slot.name for slot in domain.slots(cls).values() if slot.owner == cls}
        for column in own:
            if column.name in declared and (column.related or column.many or column.fields):
                name = names.take(sql.fitted(f"{PREFIX}{cls}_{column.name}"))
                yield name, sql.slot_view(name, domain.subclasses(cls), column)
    for cls, own in columns.items():
        name = names.take(sql.fitted(f"{PREFIX}{cls}_probability"))
        yield name, sql.probability_view(name, domain.subclasses(cls), [column for column in own if not column.many])

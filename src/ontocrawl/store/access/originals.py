"""The state from before a run that settles while it crawls, against which its net changes are logged at the end."""

from collections.abc import Collection, Iterable

import msgspec
from sqlalchemy import Connection, delete, func, insert, select

from ontocrawl.store.access.entities import StoredEntity, entities_by_id
from ontocrawl.store.dialect import Keyed, insert_rows
from ontocrawl.store.meta import drop_meta, get_meta, set_meta
from ontocrawl.store.schema.crawl import versions
from ontocrawl.store.schema.knowledge import entities, originals

#: It is set while entities are provisional, to the last page version from before the run.
PROVISIONAL_KEY = "provisional_after"

_KEPT = Keyed(select(originals.c.entity), originals.c.entity)
_NEW = Keyed(select(originals.c.entity).where(originals.c.state.is_(None)), originals.c.entity)


def last_version(connection: Connection) -> int:
    """Return the id of the latest page version, or 0."""
    return connection.scalar(select(func.max(versions.c.id))) or 0


def provisional_after(connection: Connection) -> int | None:
    """Return the page version after which all is provisional, or None if nothing is."""
    stored = get_meta(connection, PROVISIONAL_KEY)
    return None if stored is None else int(stored)


def begin_provisional(connection: Connection, version_id: int) -> None:
    """Make all that follows a page version provisional, unless a killed run has done so for an earlier one."""
    if provisional_after(connection) is None:
        set_meta(connection, PROVISIONAL_KEY, str(version_id))


def end_provisional(connection: Connection) -> None:
    drop_meta(connection, PROVISIONAL_KEY)


def keep_originals(connection: Connection, ids: Collection[str]) -> None:
    """Keep the state of some entities, or that they don't exist, before they are first changed."""
    unkept = set(ids) - _KEPT.values(connection, ids)
    found = entities_by_id(connection, unkept)
    insert_rows(connection, originals, ("entity",), [(entity,) for entity in unkept - found.keys()])
    if rows := [{"entity": entity.id, "state": msgspec.to_builtins(entity)} for entity in found.values()]:
        connection.execute(insert(originals), rows)


def provisional_ids(connection: Connection, ids: Iterable[str]) -> set[str]:
    """Return those of the ids that no entity had before the run."""
    return _NEW.values(connection, ids)


def take_originals(
    connection: Connection, limit: int, classes: Collection[str]
) -> dict[str, StoredEntity | None] | None:
    """Remove up to `limit` originals and return them by id, or None if none was left.

    An entity that is new is None. It is left out unless pages present it, or it is of one of `classes`.
    """
    first = select(originals.c.entity).order_by(originals.c.entity).limit(limit).subquery()
    if (last := connection.scalar(select(func.max(first.c.entity)))) is None:
        return None
    is_taken = originals.c.entity <= last
    matters = originals.c.state.is_not(None) | entities.c.presented | entities.c.cls.in_(classes)
    wanted = select(originals).outerjoin(entities, entities.c.id == originals.c.entity).where(is_taken, matters)
    rows = connection.execute(wanted.order_by(originals.c.entity)).all()
    connection.execute(delete(originals).where(is_taken))
    return {entity: state and msgspec.convert(state, StoredEntity) for entity, state in rows}

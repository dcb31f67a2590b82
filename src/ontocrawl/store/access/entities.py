"""Entities, the ids that were merged away, and the history of changes."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from ontocrawl.store import dialect
from ontocrawl.store.access.cells import replace_cells
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.knowledge import changes, entities, mentions, redirects

ID_LENGTH = 12


@dataclass(frozen=True, slots=True)
class StoredEntity:
    """An entity as its row holds it."""

    id: str
    cls: str
    name: str | None
    presented: bool
    confidence: float
    pages: list[str]
    sources: list[str]
    slots: dict[str, Any]
    changed_at: datetime
    gone: bool = False
    #: For each of `slots`, the probability of each of its values.
    probabilities: dict[str, list[float]] = field(default_factory=dict)
    least_probability: float = 1.0


class EntityHeading(NamedTuple):
    """What a relation shows of the entity at its other end."""

    id: str
    cls: str
    name: str | None


class ChangeKind(StrEnum):
    """What happened to an entity."""

    NEW = "new"
    #: A slot's value, with what it was before and after.
    CHANGED = "changed"
    #: A page changed its value for a slot that a user has corrected. The correction stands.
    OVERRULED = "overruled"
    #: No page presents the thing now. `before` is its page, if the web no longer has that.
    GONE = "gone"
    #: A page presents it again; `after` is that page.
    BACK = "back"


@dataclass(frozen=True, slots=True)
class Change:
    """One line of an entity's history. `kind` is a `ChangeKind`."""

    at: datetime
    entity: str
    cls: str
    name: str | None
    kind: str
    slot: str | None = None
    before: Any = None
    after: Any = None


def count_entities(
    connection: Connection, classes: Collection[str] | None = None, presented: bool = True
) -> dict[str, int]:
    """Return how many entities of each exact class some page presents, or else how many are only mentioned."""
    query = select(entities.c.cls, func.count()).where(entities.c.presented == presented).group_by(entities.c.cls)
    return {cls: count for cls, count in connection.execute(query) if classes is None or cls in classes}


def entities_of(connection: Connection, classes: Collection[str]) -> Iterator[StoredEntity]:
    """Iterate over the entities of some classes: those that pages present first, then by name."""
    order = (entities.c.presented.desc(), entities.c.name.is_(None), entities.c.name, entities.c.id)
    query = select(entities).where(entities.c.cls.in_(classes)).order_by(*order)
    return (StoredEntity(*row) for row in connection.execute(query.execution_options(yield_per=500)))


def entities_by_id(connection: Connection, ids: Iterable[str]) -> dict[str, StoredEntity]:
    rows = (
        row for batch in batches(ids) for row in connection.execute(select(entities).where(entities.c.id.in_(batch)))
    )
    return {row.id: StoredEntity(*row) for row in rows}


def existing_ids(connection: Connection, ids: Iterable[str]) -> set[str]:
    """Return those of the ids that entities have."""
    queries = (select(entities.c.id).where(entities.c.id.in_(batch)) for batch in batches(ids))
    return {found for query in queries for found in connection.scalars(query)}


def headings_by_mention(connection: Connection, keys: Iterable[str]) -> dict[str, EntityHeading]:
    """Return the entity of each mention, without its values, which may be thousands."""
    joined = select(mentions.c.key, entities.c.id, entities.c.cls, entities.c.name)
    joined = joined.join_from(mentions, entities, entities.c.id == mentions.c.entity)
    found = (connection.execute(joined.where(mentions.c.key.in_(batch))).all() for batch in batches(keys))
    return {key: EntityHeading(*rest) for rows in found for key, *rest in rows}


def current_id(connection: Connection, entity_id: str) -> str:
    """Return the id that an id redirects to, or the id itself."""
    return connection.scalar(select(redirects.c.entity).where(redirects.c.id == entity_id)) or entity_id


def redirected_ids(connection: Connection, ids: Iterable[str]) -> set[str]:
    """Return those of the ids that were merged away."""
    queries = (select(redirects.c.id).where(redirects.c.id.in_(batch)) for batch in batches(ids))
    return {found for query in queries for found in connection.scalars(query)}


def save_entities(connection: Connection, saved: Sequence[StoredEntity], dropped: Collection[str]) -> None:
    replace_cells(connection, saved, dropped)
    for batch in batches(dropped):
        connection.execute(delete(entities).where(entities.c.id.in_(batch)))
    for batch in batches(entity.id for entity in saved):
        connection.execute(delete(redirects).where(redirects.c.id.in_(batch)))
    if saved:
        connection.execute(dialect.upsert(connection, entities), [_row(entity) for entity in saved])


def save_redirects(connection: Connection, merged: Mapping[str, str]) -> None:
    for old, new in merged.items():
        connection.execute(update(redirects).where(redirects.c.entity == old).values(entity=new))
        connection.execute(dialect.upsert(connection, redirects), {"id": old, "entity": new})


def save_changes(connection: Connection, new: Sequence[Change]) -> None:
    if new:
        connection.execute(insert(changes), [_row(change) for change in new])


def changes_since(connection: Connection, since: datetime | None, slots: Collection[str] = ()) -> list[Change]:
    """Return the changes, oldest first: those of some slots, if any are given."""
    query = select(*(changes.c[name] for name in Change.__slots__)).order_by(changes.c.at, changes.c.id)
    query = query.where(changes.c.slot.in_(slots)) if slots else query
    return [Change(*row) for row in connection.execute(query.where(changes.c.at >= since) if since else query)]


def changes_of_kind(connection: Connection, kind: ChangeKind) -> list[Change]:
    query = select(*(changes.c[name] for name in Change.__slots__)).where(changes.c.kind == kind.value)
    return [Change(*row) for row in connection.execute(query.order_by(changes.c.id))]


def _row(record: StoredEntity | Change) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__slots__}

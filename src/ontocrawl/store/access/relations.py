"""What entities say in their relations, which is found from either end, and the queue of stale entities."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import BindParameter, Connection, Select, bindparam, delete, select

from ontocrawl.store.dialect import batches, insert_ignore, insert_rows
from ontocrawl.store.packing import Packing
from ontocrawl.store.schema.cells import cells
from ontocrawl.store.schema.knowledge import mentions, relations, stale
from ontocrawl.store.structs import Choice


class RelationStatement(Struct, frozen=True, array_like=True, gc=False):
    """A value of a relation that one of an entity's mentions gives, or a user's word on one."""

    #: The entity's class.
    cls: str
    slot: str
    #: The mention's key, whether pages present it, and what it calls its own thing.
    mention: str
    presented: bool
    name: str | None
    choice: Choice


class ResolvedStatement(NamedTuple):
    """A statement, with the entities at its ends."""

    entity: str
    #: Its place among the entity's statements.
    place: int
    #: None where a user has emptied the slot.
    other: str | None
    statement: RelationStatement


_PACKING = Packing[RelationStatement](RelationStatement)
_RESOLVED = select(relations.c.entity, relations.c.place, mentions.c.entity, relations.c.packed)
_IDS: BindParameter[str] = bindparam("ids", expanding=True)
_OWN = _RESOLVED.outerjoin_from(relations, mentions, mentions.c.key == relations.c.target).where(
    relations.c.entity.in_(_IDS), relations.c.target.is_(None) | mentions.c.entity.is_not(None)
)
_OTHERS = _RESOLVED.join_from(mentions, relations, mentions.c.key == relations.c.target).where(
    mentions.c.entity.in_(_IDS)
)


def replace_statements(connection: Connection, stated: Mapping[str, Sequence[RelationStatement]]) -> set[str]:
    """Store all statements of some entities. Return the mentions that are the targets of those that changed."""
    before: dict[str, list[tuple[str | None, bytes]]] = defaultdict(list)
    for batch in batches(stated):
        held = select(relations.c.entity, relations.c.target, relations.c.packed).where(relations.c.entity.in_(batch))
        for entity, target, packed in connection.execute(held.order_by(relations.c.entity, relations.c.place)):
            before[entity].append((target, packed))
    after = {entity: [(one.choice.target, _PACKING.pack(one)) for one in own] for entity, own in stated.items()}
    changed = sorted(entity for entity in after if after[entity] != before.get(entity, []))
    for batch in batches(entity for entity in changed if entity in before):
        connection.execute(delete(relations).where(relations.c.entity.in_(batch)))
    rows = [(entity, place, *row) for entity in changed for place, row in enumerate(after[entity])]
    insert_rows(connection, relations, ("entity", "place", "target", "packed"), rows)
    return {target for entity in changed for target, _ in {*before[entity]} ^ {*after[entity]} if target}


def statements_around(connection: Connection, ids: Iterable[str]) -> list[ResolvedStatement]:
    """Return the statements that have one of some entities at either end, and no unresolved mention at the other."""
    found = (connection.execute(query, {"ids": batch}).all() for batch in batches(ids) for query in (_OWN, _OTHERS))
    rows = {(entity, place): (other, packed) for some in found for entity, place, other, packed in some}
    return [ResolvedStatement(*at, other, _PACKING.unpack(packed)) for at, (other, packed) in sorted(rows.items())]


def entities_stating(connection: Connection, keys: Iterable[str]) -> set[str]:
    """Return the entities that have a statement whose target is one of some mentions."""
    return _ids(connection, (select(relations.c.entity).where(relations.c.target.in_(b)) for b in batches(keys)))


def entities_holding(connection: Connection, keys: Iterable[str]) -> set[str]:
    """Return the entities that have one of some mentions as a value."""
    return _ids(connection, (select(cells.c.entity).where(cells.c.target.in_(batch)) for batch in batches(keys)))


def mark_stale(connection: Connection, ids: Collection[str]) -> None:
    if ids:
        connection.execute(insert_ignore(connection, stale), [{"entity": entity} for entity in sorted(ids)])


def stale_among(connection: Connection, ids: Iterable[str]) -> set[str]:
    return _ids(connection, (select(stale.c.entity).where(stale.c.entity.in_(batch)) for batch in batches(ids)))


def take_stale(connection: Connection, limit: int) -> list[str]:
    """Take some entities out of the queue, and return them."""
    taken = list(connection.scalars(select(stale.c.entity).order_by(stale.c.entity).limit(limit)))
    if taken:
        connection.execute(delete(stale).where(stale.c.entity <= taken[-1]))
    return taken


def _ids(connection: Connection, queries: Iterator[Select[str]]) -> set[str]:
    return {entity for query in queries for entity in connection.scalars(query).all()}

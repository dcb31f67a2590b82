"""What entities say that others' values depend on, which is found from either end, and the queue of stale entities."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, select

from ontocrawl.store.dialect import Keyed, batches, delete_rows, insert_new_rows, insert_rows
from ontocrawl.store.packing import Packing
from ontocrawl.store.schema.knowledge import mentions, relations, stale
from ontocrawl.store.structs import Choice


class RelationStatement(Struct, frozen=True, array_like=True, gc=False):
    """A value that one of an entity's mentions gives, or a user's word on one. It is stored without its evidence."""

    #: The entity's class.
    cls: str
    slot: str
    #: The mention's key, whether pages present it, and what it calls its own thing.
    mention: str
    presented: bool
    name: str | None
    choice: Choice


class ResolvedStatement(Struct, frozen=True, gc=False):
    """A statement, with the entities at its ends."""

    entity: str
    #: Its place among the entity's statements.
    place: int
    #: None where a user has emptied the slot, or it is no relation.
    other: str | None
    statement: RelationStatement


class Restated(NamedTuple):
    """Whom it concerns that some entities' statements have changed."""

    #: The mentions at the other ends of those that changed.
    targets: set[str]
    #: The entities of which one without a target changed. That concerns all that are related to them.
    entities: set[str]


#: A statement's slot, target and packed data.
StatementRow = tuple[str, str | None, bytes]
#: A `ResolvedStatement` that has not been unpacked: its entity, place, slot, other entity and packed data.
StoredStatement = tuple[str, int, str, str | None, bytes]

_PACKING = Packing[RelationStatement](RelationStatement)
_HELD = Keyed(select(*relations.c["entity", "place", "slot", "target", "packed"]), relations.c.entity)
_RESOLVED = select(relations.c.entity, relations.c.place, relations.c.slot, mentions.c.entity, relations.c.packed)
_IS_TARGET = mentions.c.key == relations.c.target
_OWN = _RESOLVED.outerjoin_from(relations, mentions, _IS_TARGET).where(
    relations.c.target.is_(None) | mentions.c.entity.is_not(None)
)
_OTHERS = _RESOLVED.join_from(mentions, relations, _IS_TARGET)
_ALL_OWN, _ALL_OTHERS = Keyed(_OWN, relations.c.entity), Keyed(_OTHERS, mentions.c.entity)
_STATING = Keyed(select(relations.c.entity), relations.c.target)
_STALE = Keyed(select(stale.c.entity), stale.c.entity)


def statement_row(statement: RelationStatement) -> StatementRow:
    return statement.slot, statement.choice.target, _PACKING.pack(statement)


def unpacked_statements(stored: Iterable[StoredStatement]) -> list[ResolvedStatement]:
    """Return each of some statements once, in the order of their entities and places."""
    unpack = _PACKING.unpack
    return [
        ResolvedStatement(entity, place, other, unpack(data)) for entity, place, _, other, data in sorted({*stored})
    ]


def replace_statements(connection: Connection, stated: Mapping[str, list[StatementRow]]) -> Restated:
    """Store all statements of some entities."""
    before: dict[str, list[StatementRow]] = defaultdict(list)
    for entity, _, slot, target, packed in sorted(_HELD.rows(connection, stated)):
        before[entity].append((slot, target, packed))
    changed = sorted(entity for entity, own in stated.items() if own != before.get(entity, []))
    delete_rows(connection, relations, ("entity",), [(entity,) for entity in changed if entity in before])
    rows = [(entity, place, *row) for entity in changed for place, row in enumerate(stated[entity])]
    insert_rows(connection, relations, ("entity", "place", "slot", "target", "packed"), rows)
    restated = Restated(set(), set())
    for entity in changed:
        differing = _differing(before[entity], stated[entity]) if entity in before else stated[entity]
        if None in (targets := [target for _, target, _ in differing]):
            restated.entities.add(entity)
            targets += [target for _, target, _ in stated[entity]]
        restated.targets.update(filter(None, targets))
    return restated


def statements_by(connection: Connection, ids: Iterable[str], slots: Collection[str] = ()) -> list[StoredStatement]:
    """Return some entities' statements, or those in some slots, unless an unresolved mention is at the other end."""
    if not slots:
        return _ALL_OWN.rows(connection, ids)
    queries = (_OWN.where(relations.c.slot.in_(slots), relations.c.entity.in_(batch)) for batch in batches(ids))
    return [tuple(row) for query in queries for row in connection.execute(query).all()]


def statements_about(connection: Connection, ids: Iterable[str], slots: Collection[str] = ()) -> list[StoredStatement]:
    """Return the statements that have one of some entities at the other end, or those of them in some slots."""
    if not slots:
        return _ALL_OTHERS.rows(connection, ids)
    queries = (_OTHERS.where(relations.c.slot.in_(slots), mentions.c.entity.in_(batch)) for batch in batches(ids))
    return [tuple(row) for query in queries for row in connection.execute(query).all()]


def entities_stating(connection: Connection, keys: Iterable[str]) -> set[str]:
    """Return the entities that have a statement whose target is one of some mentions."""
    return _STATING.values(connection, keys)


def mark_stale(connection: Connection, ids: Collection[str]) -> None:
    insert_new_rows(connection, stale, ("entity",), [(entity,) for entity in sorted(ids)])


def stale_among(connection: Connection, ids: Iterable[str]) -> set[str]:
    return _STALE.values(connection, ids)


def next_stale(connection: Connection, limit: int) -> list[str]:
    return list(connection.scalars(select(stale.c.entity).order_by(stale.c.entity).limit(limit)).all())


def unmark_stale(connection: Connection, ids: Iterable[str]) -> None:
    delete_rows(connection, stale, ("entity",), [(entity,) for entity in ids])


def _differing(old: Sequence[StatementRow], new: Sequence[StatementRow]) -> list[StatementRow]:
    """Return the statements that came or went, or all of them if the rest have changed their order."""
    kept = {*old} & {*new}
    is_in_order = [row for row in old if row in kept] == [row for row in new if row in kept]
    return [row for row in (*old, *new) if not (is_in_order and row in kept)]

"""Entities, the ids that were merged away, and the history of changes."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import JSON, Connection, Text, cast, func, insert, select

from ontocrawl.store.access.cells import Cell, cells_of, replace_cells
from ontocrawl.store.dialect import Keyed, delete_rows, insert_rows
from ontocrawl.store.packing import json_of
from ontocrawl.store.schema.knowledge import changes, entities, mentions, redirects

ID_LENGTH = 12

#: An entity's row, with its JSON as text.
EntityRow = tuple[Any, ...]

_COLUMNS = entities.c.keys()
_VALUES_OF = attrgetter(*_COLUMNS)
_JSON_PLACES = [place for place, column in enumerate(entities.c) if isinstance(column.type, JSON)]
_PACKED = Keyed(select(*(cast(c, Text) if isinstance(c.type, JSON) else c for c in entities.c)), entities.c.id)
_EXISTING = Keyed(select(entities.c.id), entities.c.id)
_HEADING = select(mentions.c.key, entities.c.id, entities.c.cls, entities.c.name)
_HEADINGS = Keyed(_HEADING.join_from(mentions, entities, entities.c.id == mentions.c.entity), mentions.c.key)
_REDIRECTED = Keyed(select(redirects.c.id), redirects.c.id)
_LEADING_TO = Keyed(select(redirects), redirects.c.entity)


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


class EntityRows(NamedTuple):
    """Some entities, ready to be stored."""

    entities: list[EntityRow]
    cells: list[Cell]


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
    return {row[0]: unpacked_entity(row) for row in packed_entities(connection, ids)}


def packed_entities(connection: Connection, ids: Iterable[str]) -> list[EntityRow]:
    return _PACKED.rows(connection, ids)


def unpacked_entity(row: EntityRow) -> StoredEntity:
    values = list(row)
    for place in _JSON_PLACES:
        values[place] = json.loads(values[place])
    return StoredEntity(*values)


def existing_ids(connection: Connection, ids: Iterable[str]) -> set[str]:
    """Return those of the ids that entities have."""
    return _EXISTING.values(connection, ids)


def headings_by_mention(connection: Connection, keys: Iterable[str]) -> dict[str, EntityHeading]:
    """Return the entity of each mention, without its values, which may be thousands."""
    return {key: EntityHeading(*rest) for key, *rest in _HEADINGS.rows(connection, keys)}


def current_id(connection: Connection, entity_id: str) -> str:
    """Return the id that an id redirects to, or the id itself."""
    return connection.scalar(select(redirects.c.entity).where(redirects.c.id == entity_id)) or entity_id


def redirected_ids(connection: Connection, ids: Iterable[str]) -> set[str]:
    """Return those of the ids that were merged away."""
    return _REDIRECTED.values(connection, ids)


def save_entities(connection: Connection, saved: Iterable[StoredEntity], dropped: Collection[str]) -> None:
    save_entity_rows(connection, entity_rows(saved), dropped)


def entity_rows(saved: Iterable[StoredEntity]) -> EntityRows:
    """Return the rows that hold some entities, in the order of their ids, in which they are written fastest."""
    rows = EntityRows([], [])
    for entity in sorted(saved, key=attrgetter("id")):
        values = list(_VALUES_OF(entity))
        for place in _JSON_PLACES:
            values[place] = json_of(values[place])
        rows.entities.append(tuple(values))
        rows.cells.extend(cells_of(entity))
    return rows


def save_entity_rows(connection: Connection, rows: EntityRows, dropped: Collection[str]) -> None:
    """Store some entities in the place of any with their ids, and delete those with the ids `dropped`."""
    ids = [row[0] for row in rows.entities]
    former = sorted(existing_ids(connection, [*ids, *dropped]))
    replace_cells(connection, former, rows.cells)
    delete_rows(connection, entities, ("id",), [(entity,) for entity in former])
    delete_rows(connection, redirects, ("id",), [(entity,) for entity in redirected_ids(connection, ids)])
    insert_rows(connection, entities, _COLUMNS, rows.entities)


def save_redirects(connection: Connection, merged: Mapping[str, str]) -> None:
    """Lead each id that was merged away, and all that led to it, to the id that it was merged into."""
    earlier = [(old, merged[entity]) for old, entity in _LEADING_TO.rows(connection, merged) if old not in merged]
    rows = [*earlier, *merged.items()]
    delete_rows(connection, redirects, ("id",), [row[:1] for row in rows])
    insert_rows(connection, redirects, ("id", "entity"), rows)


def save_changes(connection: Connection, new: Sequence[Change]) -> None:
    if new:
        connection.execute(insert(changes), [{name: getattr(one, name) for name in Change.__slots__} for one in new])


def changes_since(connection: Connection, since: datetime | None, slots: Collection[str] = ()) -> list[Change]:
    """Return the changes, oldest first: those of some slots, if any are given."""
    query = select(*(changes.c[name] for name in Change.__slots__)).order_by(changes.c.at, changes.c.id)
    query = query.where(changes.c.slot.in_(slots)) if slots else query
    return [Change(*row) for row in connection.execute(query.where(changes.c.at >= since) if since else query)]


def changes_of_kind(connection: Connection, kind: ChangeKind) -> list[Change]:
    query = select(*(changes.c[name] for name in Change.__slots__)).where(changes.c.kind == kind.value)
    return [Change(*row) for row in connection.execute(query.order_by(changes.c.id))]

"""With whom an entity has made things, and what tells those others apart at a glance."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, select

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.schema import Community
from ontocrawl.mediator.row_values import listed, plain
from ontocrawl.mediator.rows import rows_of
from ontocrawl.store.access.entities import StoredEntity, entities_by_id
from ontocrawl.store.access.mentions import entity_ids
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.cells import cells
from ontocrawl.store.schema.knowledge import mentions


@dataclass(frozen=True, slots=True)
class ProfileValue:
    """A value that stands beside a member's name."""

    text: str
    #: The id of the related thing, if it is one.
    entity: str | None
    #: For a relation that has ended, the choice that says so.
    past: str | None


@dataclass(frozen=True, slots=True)
class Profile:
    """A member's name, and its values in the slots that its communities `show`."""

    id: str
    name: str | None
    values: dict[str, list[ProfileValue]]


@dataclass(frozen=True, slots=True)
class Associate:
    """One with whom an entity has made some things. `years` are those of the things that have one, in order."""

    profile: Profile
    works: int
    years: list[int]


@dataclass(frozen=True, slots=True)
class Associates:
    """Those who stand with an entity in one slot of a class's things, the most frequent first."""

    cls: str
    slot: str
    others: list[Associate]


def relations_joining(domain: Domain, cls: str) -> dict[str, Community]:
    """Return the relations that make communities of a class's things, by the class that has each."""
    declared = ((name, entry.community) for name, entry in domain.classes.items() if entry.community)
    return {name: own for name, own in declared if domain.is_a(cls, domain.slots(name)[own.of].target or "")}


def associates_of(connection: Connection, domain: Domain, entity: StoredEntity) -> Iterator[Associates]:
    """Yield an entity's associates in each relation that makes communities, where it has any."""
    own = select(mentions.c.key).where(mentions.c.entity == entity.id)
    for cls, relation in relations_joining(domain, entity.cls).items():
        holders = connection.execute(select(cells.c.entity, cells.c.cls, cells.c.slot).where(cells.c.target.in_(own)))
        ids = {work for work, kind, slot in holders if slot == relation.of and domain.is_a(kind, cls)}
        works = entities_by_id(connection, ids).values()
        makers = {work.id: [value["mention"] for value in listed(work.slots.get(relation.of))] for work in works}
        entity_of = entity_ids(connection, {key for keys in makers.values() for key in keys})
        shared: dict[str, list[int | None]] = defaultdict(list)
        for work in works:
            for other in {entity_of[key] for key in makers[work.id] if key in entity_of} - {entity.id}:
                shared[other].append(year_of(work.slots.get(relation.when or "")))
        found = profiles_of(connection, domain, shared).values()
        others = [Associate(one, len(shared[one.id]), sorted(filter(None, shared[one.id]))) for one in found]
        others.sort(key=lambda one: (-one.works, -max(one.years, default=0), one.profile.name or "", one.profile.id))
        if others:
            yield Associates(cls, relation.of, others)


def profiles_of(connection: Connection, domain: Domain, ids: Iterable[str]) -> dict[str, Profile]:
    """Return the profiles of some members of communities."""
    slots, profiles = {cls: _profile_slots(domain, cls) for cls in domain.classes}, {}
    for batch in batches(ids):
        stored = entities_by_id(connection, batch).values()
        brief = [replace(e, slots={slot.name: e.slots.get(slot.name) for slot in slots[e.cls]}) for e in stored]
        for entity, row in zip(brief, rows_of(connection, domain, brief), strict=True):
            values = {
                s.name: [_profile_value(domain, s, one) for one in listed(row[s.name])] for s in slots[entity.cls]
            }
            profiles[entity.id] = Profile(entity.id, entity.name, values)
    return profiles


def year_of(held: Any) -> int | None:
    """Return the year of a slot's value, which is a year or a date."""
    year = plain(held)[:4]
    return int(year) if year.isdecimal() else None


def _profile_slots(domain: Domain, cls: str) -> list[Slot]:
    slots, relations = domain.shown_slots(cls), relations_joining(domain, cls).values()
    heirs = [name for slot in slots.values() for relation, _ in slot.inherits for name in (relation, slot.name)]
    names = [name for relation in relations for name in relation.show] or heirs
    return [slots[name] for name in dict.fromkeys(names) if name in slots]


def _profile_value(domain: Domain, slot: Slot, value: Any) -> ProfileValue:
    if not slot.target:
        return ProfileValue(plain(value), None, None)
    return ProfileValue(plain(value), value["id"], domain.past_choice(slot, value))

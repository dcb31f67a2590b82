"""Fetches all that some entities' values depend on. It is left packed, so that another process can do the rest."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection

from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.entities.merging import in_order_of_authority
from ontocrawl.settle.entities.statements import inheriting_slots
from ontocrawl.store.access.mentions import StoredMention, bare_mentions_of, stored_of
from ontocrawl.store.access.relations import StoredStatement, statements_about, statements_by


@dataclass(frozen=True, slots=True)
class Surroundings:
    """Some entities' mentions, and what they need to know of the entities that they are related to."""

    mentions: list[StoredMention]
    statements: list[StoredStatement]
    #: The class of each entity at the other end of a relation that has several inverses.
    classes: dict[str, str]


class _Need(NamedTuple):
    """The slots in which a related entity's statements, and those about it, bear on an entity."""

    by: frozenset[str] = frozenset()
    about: frozenset[str] = frozenset()


class _Needs(NamedTuple):
    """What a statement makes it necessary to know, by the name of its slot."""

    #: Of the entity at its other end, and of the entity that makes it.
    of_other: dict[str, set[_Need]]
    of_maker: dict[str, set[_Need]]
    #: The slots with several inverses, between which the other end's class decides.
    shared: set[str]


def surroundings_of(connection: Connection, domain: Domain, ids: Collection[str]) -> Surroundings:
    needs, by, about = _needs(domain), statements_by(connection, ids), statements_about(connection, ids)
    ends = [(needs.of_other[slot], other) for _, _, slot, other, _ in by if other and slot in needs.of_other]
    ends += [(needs.of_maker[slot], maker) for maker, _, slot, _, _ in about if slot in needs.of_maker]
    further: dict[_Need, set[str]] = defaultdict(set)
    for own, entity in ends:
        for need in own:
            further[need].add(entity)
    statements = by + about
    for need, related in further.items():
        related.difference_update(ids)
        statements += statements_by(connection, related, need.by)
        statements += statements_about(connection, related, need.about) if need.about else []
    unclassed = {other for _, _, slot, other, _ in statements if slot in needs.shared and other}.difference(ids)
    foremost_last = reversed(in_order_of_authority(bare_mentions_of(connection, unclassed)))
    return Surroundings(stored_of(connection, ids), statements, {m.entity or "": m.cls for m in foremost_last})


@lru_cache(maxsize=8)
def _needs(domain: Domain) -> _Needs:
    needs = _Needs({}, {}, set())
    for cls in domain.classes:
        for relation, need in _needs_of_class(domain, cls):
            needs.of_other.setdefault(relation.name, set()).add(need)
            for inverse in domain.inverses(relation):
                needs.of_maker.setdefault(inverse.name, set()).add(need)
        needs.shared.update(name for name, slot in domain.slots(cls).items() if len(slot.inverses) > 1)
    return needs


def _needs_of_class(domain: Domain, cls: str) -> Iterator[tuple[Slot, _Need]]:
    """Yield a class's relations, each with something that must be known of the things that it holds."""
    slots = domain.slots(cls)
    for relation, name in (path for slot in inheriting_slots(domain, cls) for path in slot.inherits):
        yield slots[relation], _Need(by=frozenset([name]))
    # Where the other end takes one value, its other statements decide whether that is this entity.
    for slot in slots.values():
        if single := [end for end in domain.inverses(slot) if not end.rules.many]:
            facing = _inverses(domain, single)
            yield slot, _Need(_names(_inverses(domain, facing)), _names(facing))


def _inverses(domain: Domain, slots: Iterable[Slot]) -> list[Slot]:
    return [inverse for slot in slots for inverse in domain.inverses(slot)]


def _names(slots: Iterable[Slot]) -> frozenset[str]:
    return frozenset(slot.name for slot in slots)

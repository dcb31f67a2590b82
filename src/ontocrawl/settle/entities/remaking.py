"""Makes the values of stale entities anew, once their mentions are resolved, and records what has changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, select

from ontocrawl.domain import Domain, DomainSource, compile_domain
from ontocrawl.settle.entities.changes import changes_between
from ontocrawl.settle.entities.choices import choices_in, grouped_mentions
from ontocrawl.settle.entities.inverses import paired_slots
from ontocrawl.settle.entities.merging import entity_of
from ontocrawl.settle.entities.revising import revised_entries
from ontocrawl.settle.entities.statements import statements_of
from ontocrawl.settle.entities.surroundings import Surroundings, surroundings_of
from ontocrawl.settle.entities.tasks import TRANSACTION_MENTIONS, tasks_of_a_transaction
from ontocrawl.settle.executor import Executor
from ontocrawl.settle.mentions.judged import lay_corrections_anew
from ontocrawl.store.access import entities, originals, relations
from ontocrawl.store.access.entities import Change, EntityRow, EntityRows, StoredEntity
from ontocrawl.store.access.mentions import entity_ids
from ontocrawl.store.access.revisions import Revision, revisions_of, save_revisions
from ontocrawl.store.dialect import batches
from ontocrawl.store.meta import get_meta
from ontocrawl.store.schema import knowledge
from ontocrawl.store.structs import Presence


@dataclass(frozen=True, slots=True)
class StaleEntities:
    """All that it takes to make some entities anew."""

    ids: list[str]
    surroundings: Surroundings
    #: The entities as they are stored, the revisions of their calendar entries, and the ids that were merged away.
    before: list[EntityRow]
    revisions: dict[str, dict[str, Revision]]
    merged: set[str]
    now: datetime

    @property
    def size(self) -> int:
        return len(self.surroundings.mentions)


@dataclass(frozen=True, slots=True)
class RemadeEntities:
    """What has changed in some entities, ready to be stored."""

    ids: list[str]
    rows: EntityRows
    dropped: set[str]
    changes: list[Change]
    revisions: dict[tuple[str, str], Revision]
    #: The mentions that have come to be values of relations with an inverse, or have ceased to.
    ends: set[str]


def remake_some(connection: Connection, domain: Domain, executor: Executor) -> bool:
    """Make some stale entities anew. Return False if none was left."""
    waiting = relations.next_stale(connection, TRANSACTION_MENTIONS)
    is_final = originals.provisional_after(connection) is None
    tasks = tasks_of_a_transaction(waiting, partial(_take_stale, connection, domain))
    for made in executor.map(remake_entities, tasks):
        if is_final:
            save_revisions(connection, made.revisions)
            entities.save_changes(connection, made.changes)
        else:
            originals.keep_originals(connection, made.ids)
        entities.save_entity_rows(connection, made.rows, made.dropped)
        # The other end of a value that came or went may have no new statement, as when its rival was taken away.
        relations.mark_stale(connection, set(entity_ids(connection, made.ends).values()).difference(made.ids))
    return bool(waiting)


def remake_entities(domain: Domain, stale: StaleEntities) -> RemadeEntities:
    """Make some entities of their mentions and statements, and compare them with what is stored."""
    now, found = stale.now, choices_in(domain, stale.surroundings)
    before = {entity.id: entity for entity in map(entities.unpacked_entity, stale.before)}
    after = {entity: entity_of(own.mentions, domain, now, own.related) for entity, own in found.items()}
    past = {entity for entity, own in found.items() if own.mentions[0].presence is Presence.PAST}
    saved, changes = changes_between(before, after, stale.merged, past, now)
    revisions = revised_entries(domain, stale.revisions, before, after, now)
    ends = {key for old in before.values() for _, key in _ends(old, domain) ^ _ends(after.get(old.id), domain)}
    return RemadeEntities(
        stale.ids, entities.entity_rows(saved), before.keys() - after.keys(), changes, revisions, ends
    )


def rebuild_entities(connection: Connection) -> None:
    """Make every entity of a migrated database anew. That is no news, so no change is recorded."""
    if not (stored := get_meta(connection, "domain")):
        return
    domain = compile_domain(DomainSource.from_json(stored))
    lay_corrections_anew(connection, domain)
    ids = connection.scalars(select(knowledge.entities.c.id)).all()
    for batch in batches(ids):
        groups = grouped_mentions(connection, batch)
        relations.replace_statements(connection, {entity: statements_of(own, domain) for entity, own in groups.items()})
    for batch in batches(ids):
        entities.save_entities(connection, list(_rebuild(connection, domain, batch)), ())


def _take_stale(connection: Connection, domain: Domain, ids: list[str]) -> StaleEntities:
    """Take some entities out of the queue, and fetch what they are made of."""
    relations.unmark_stale(connection, ids)
    around, before = surroundings_of(connection, domain, ids), entities.packed_entities(connection, ids)
    merged = entities.redirected_ids(connection, [row[0] for row in before])
    return StaleEntities(ids, around, before, revisions_of(connection, ids), merged, datetime.now(UTC))


def _rebuild(connection: Connection, domain: Domain, ids: list[str]) -> Iterator[StoredEntity]:
    before = entities.entities_by_id(connection, ids)
    for entity, own in choices_in(domain, surroundings_of(connection, domain, ids)).items():
        old = before[entity]
        if (new := entity_of(own.mentions, domain, old.changed_at, own.related)) != old:
            yield new


def _ends(entity: StoredEntity | None, domain: Domain) -> set[tuple[str, str]]:
    """Return each slot with each mention that it holds, of an entity's relations that have an inverse."""
    held = {slot.name: entity.slots.get(slot.name, []) for slot in paired_slots(domain, entity.cls)} if entity else {}
    values = ((name, value) for name, own in held.items() for value in (own if isinstance(own, list) else [own]))
    return {(name, value["mention"]) for name, value in values if isinstance(value, dict) and "mention" in value}

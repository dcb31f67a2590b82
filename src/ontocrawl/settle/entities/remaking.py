"""Makes the values of stale entities anew, once their mentions are resolved, and records what has changed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection, select

from ontocrawl.domain import Domain, DomainSource, compile_domain
from ontocrawl.settle.entities.changes import changes_between
from ontocrawl.settle.entities.choices import choices_of, grouped_mentions, is_inherited_from
from ontocrawl.settle.entities.inverses import paired_slots, statements_of
from ontocrawl.settle.entities.merging import entity_of
from ontocrawl.settle.entities.revising import revise_entries
from ontocrawl.settle.mentions.judged import lay_corrections_anew
from ontocrawl.store.access import entities, originals, relations
from ontocrawl.store.access.entities import StoredEntity
from ontocrawl.store.access.mentions import entity_ids
from ontocrawl.store.dialect import batches
from ontocrawl.store.meta import get_meta
from ontocrawl.store.schema import knowledge
from ontocrawl.store.structs import Mention, Presence


def mark_changed(
    connection: Connection, domain: Domain, groups: Mapping[str, Sequence[Mention]], moved: Iterable[Mention]
) -> None:
    """Store what changed entities say in their relations, and mark them and the others that this concerns as stale.

    `groups` has their mentions in order of authority, which are none for an entity that is no more. `moved` are the
    mentions that were of another entity before, or of none.
    """
    stated = {entity: list(statements_of(group, domain)) if group else [] for entity, group in groups.items()}
    concerned = set(entity_ids(connection, relations.replace_statements(connection, stated)).values())
    new = groups.keys() - entities.existing_ids(connection, groups)  # their mentions may have come with their ids
    moved = {*moved, *(mention for entity in new for mention in groups[entity])}
    concerned |= relations.entities_stating(connection, (m.key for m in moved if paired_slots(domain, m.cls)))
    sources = (m.key for group in groups.values() for m in group if is_inherited_from(domain, m.cls))
    relations.mark_stale(connection, {*groups, *concerned, *relations.entities_holding(connection, sources)})


def remake_some(connection: Connection, domain: Domain, limit: int) -> int | None:
    """Make up to `limit` stale entities anew. Return how many mentions that took, or None if none was left."""
    if not (ids := relations.take_stale(connection, limit)):
        return None
    now, found = datetime.now(UTC), choices_of(connection, domain, ids)
    before = entities.entities_by_id(connection, ids)
    after = {entity: entity_of(own.mentions, domain, now, own.related) for entity, own in found.items()}
    dropped = before.keys() - after.keys()
    past = {entity for entity, own in found.items() if own.mentions[0].presence is Presence.PAST}
    saved, changes = changes_between(before, after, entities.redirected_ids(connection, dropped), past, now)
    if originals.provisional_after(connection) is None:
        revise_entries(connection, domain, before, after, now)
        entities.save_changes(connection, changes)
    else:
        originals.keep_originals(connection, ids)
    entities.save_entities(connection, saved, dropped)
    # The other end of a value that came or went may have no new statement, as when its rival was taken away.
    ends = {key for old in before.values() for _, key in _ends(old, domain) ^ _ends(after.get(old.id), domain)}
    relations.mark_stale(connection, set(entity_ids(connection, ends).values()) - after.keys())
    return sum(len(own.mentions) for own in found.values())


def rebuild_entities(connection: Connection) -> None:
    """Make every entity of a migrated database anew. That is no news, so no change is recorded."""
    if not (stored := get_meta(connection, "domain")):
        return
    domain = compile_domain(DomainSource.from_json(stored))
    lay_corrections_anew(connection, domain)
    ids = connection.scalars(select(knowledge.entities.c.id)).all()
    for batch in batches(ids):
        groups = grouped_mentions(connection, batch)
        relations.replace_statements(connection, {e: list(statements_of(own, domain)) for e, own in groups.items()})
    for batch in batches(ids):
        entities.save_entities(connection, list(_rebuilt(connection, domain, batch)), ())


def _rebuilt(connection: Connection, domain: Domain, ids: list[str]) -> Iterator[StoredEntity]:
    before = entities.entities_by_id(connection, ids)
    for entity, own in choices_of(connection, domain, ids).items():
        old = before[entity]
        if (new := entity_of(own.mentions, domain, old.changed_at, own.related)) != old:
            yield new


def _ends(entity: StoredEntity | None, domain: Domain) -> set[tuple[str, str]]:
    """Return each slot with each mention that it holds, of an entity's relations that have an inverse."""
    held = {slot.name: entity.slots.get(slot.name, []) for slot in paired_slots(domain, entity.cls)} if entity else {}
    values = ((name, value) for name, own in held.items() for value in (own if isinstance(own, list) else [own]))
    return {(name, value["mention"]) for name, value in values if isinstance(value, dict) and "mention" in value}

"""Logs the net changes of a run that settled while it crawled, so that no half-way state enters the history."""

from datetime import UTC, datetime

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.domain.calendar_entries import calendar_of
from ontocrawl.settle.entities.changes import changes_between
from ontocrawl.settle.entities.choices import grouped_mentions
from ontocrawl.settle.entities.revising import revised_entries
from ontocrawl.store.access import entities, originals
from ontocrawl.store.access.revisions import revisions_of, save_revisions
from ontocrawl.store.structs import Presence

#: So many entities are compared in one transaction.
BATCH_ENTITIES = 5000


def finalize_some(connection: Connection, domain: Domain) -> bool:
    """Compare some provisional entities with their originals, and log the changes and calendar revisions.

    Return False if none was left.
    """
    dated = [cls for cls in domain.classes if calendar_of(domain, cls)]
    if (taken := originals.take_originals(connection, BATCH_ENTITIES, dated)) is None:
        originals.end_provisional(connection)
        return False
    now, after = datetime.now(UTC), entities.entities_by_id(connection, taken)
    before = {entity: original for entity, original in taken.items() if original}
    gone = grouped_mentions(connection, (entity.id for entity in after.values() if entity.gone))
    past = {entity for entity, own in gone.items() if own[0].presence is Presence.PAST}
    merged = entities.redirected_ids(connection, before.keys() - after.keys())
    differing, changes = changes_between(before, after, merged, past, now)
    save_revisions(connection, revised_entries(domain, revisions_of(connection, taken), before, after, now))
    entities.save_changes(connection, changes)
    # One that has changed and changed back gets its former time of change again.
    final = {entity: before[entity] for entity in after.keys() & before.keys()} | {e.id: e for e in differing}
    entities.save_entities(connection, [entity for entity in final.values() if entity != after[entity.id]], ())
    return True

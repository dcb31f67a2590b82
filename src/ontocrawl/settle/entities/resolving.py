"""Groups mentions into entities. Only those that the changed hosts touch are grouped anew, and their ids last."""

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.settle.entities.linking import linked
from ontocrawl.settle.entities.merging import in_order_of_authority
from ontocrawl.settle.entities.remaking import mark_changed
from ontocrawl.settle.site.whole import digest
from ontocrawl.store.access import entities, mentions, originals, relations
from ontocrawl.store.access.entities import ID_LENGTH
from ontocrawl.store.structs import Mention


def resolve_some(connection: Connection, domain: Domain, limit: int) -> int | None:
    """Resolve up to `limit` notes or new mentions, and mark the entities that this changes as stale.

    Returns how many mentions that took, or None if none was left.
    """
    waiting = mentions.next_unresolved(connection, limit)
    start = [] if waiting else mentions.mentions_without_entity(connection, limit)
    if not (waiting or start):
        return None
    touched = _neighbours(connection, start, set(waiting["entity"]), set(waiting["identifier"]))
    had = {mention: mention.entity for mention in touched}
    ids = {*filter(None, had.values()), *waiting["entity"]}
    noted = mentions.take_notes(connection, {*ids, *waiting["identifier"]})
    groups = list(map(in_order_of_authority, linked(touched, domain)))
    groups.sort(key=lambda group: (not group[0].presented, -len(group), group[0].key))
    wanted = {group[0].key[:ID_LENGTH] for group in groups} - ids
    others = entities.existing_ids(connection, wanted) | relations.stale_among(connection, wanted)
    merged = _assign_ids(groups, others, originals.provisional_ids(connection, ids))
    moved = [mention for mention in touched if mention.entity != had[mention]]
    mentions.set_entities(connection, moved)
    entities.save_redirects(connection, merged)

    changed = (noted & ids) | {entity for mention in moved for entity in (mention.entity, had[mention]) if entity}
    by_id = {group[0].entity: group for group in groups}
    mark_changed(connection, domain, {entity: by_id.get(entity, []) for entity in changed}, moved)
    return len(touched)


def _neighbours(connection: Connection, start: list[Mention], ids: set[str], marks: set[str]) -> list[Mention]:
    """Return some mentions, and all that are linked to them or to the given entities and identifiers."""
    reached: dict[str, Mention] = {}
    seen: set[str] = set()
    while start or ids or marks:
        reached |= {mention.key: mention for mention in start}
        ids = (ids | {mention.entity for mention in start if mention.entity}) - seen
        marks = (marks | {mark for mention in start for mark in mention.identifiers}) - seen
        seen |= ids | marks
        start = mentions.mentions_by_key(connection, mentions.keys_linked(connection, ids, marks) - reached.keys())
        ids, marks = set(), set()
    return list(reached.values())


def _assign_ids(groups: list[list[Mention]], others: set[str], provisional: set[str]) -> dict[str, str]:
    """Give each group the id that most of it had, if no other has taken it. Return the ids that were merged away.

    A new id is none of `others`, which entities outside the groups have. A `provisional` id yields to the one that
    the group would have got if it had been resolved only now.
    """
    had = list(map(_former_ids, groups))
    in_use = ({old for counts in had for old in counts} - provisional) | others
    taken: set[str] = set()
    for group, counts in zip(groups, had, strict=True):
        own = group[0].key[:ID_LENGTH]
        wishes = [*(old for old in counts if old not in provisional), *({own} - in_use), *counts]
        if (chosen := next((wish for wish in wishes if wish not in taken), None)) is None:
            chosen = own
            while chosen in taken or chosen in in_use:
                chosen = digest(chosen)[:ID_LENGTH]
        taken.add(chosen)
        for mention in group:
            mention.entity = chosen
    return {old: g[0].entity or "" for g, counts in zip(groups, had, strict=True) for old in counts if old not in taken}


def _former_ids(group: list[Mention]) -> list[str]:
    """Return the ids that a group's mentions had, the commonest first.

    A mention that pages present counts for a hundred.
    """
    counts: dict[str, int] = {}
    for mention in group:
        if mention.entity:
            counts[mention.entity] = counts.get(mention.entity, 0) + (100 if mention.presented else 1)
    return sorted(counts, key=counts.__getitem__, reverse=True)

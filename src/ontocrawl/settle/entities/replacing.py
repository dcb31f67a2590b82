"""Puts some hosts' new mentions in the place of their former ones. Only what differs is queued to be resolved."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.settle.entities.changes import overruled_changes
from ontocrawl.settle.entities.namesakes import name_index
from ontocrawl.settle.extensions import ListSettler, settlers_of
from ontocrawl.settle.mentions.added import added_mentions
from ontocrawl.settle.mentions.identifiers import BLOCK, WEAK
from ontocrawl.settle.mentions.judged import (
    follow_targets,
    may_be_judged,
    move_judgements,
    with_judgements,
    without_judgements,
)
from ontocrawl.settle.mentions.succession import Succession, without_orphans
from ontocrawl.store.access import mentions
from ontocrawl.store.access.entities import save_changes
from ontocrawl.store.access.judgements import has_judgements
from ontocrawl.store.access.mentions import MentionRow, PackedMention, says_the_same
from ontocrawl.store.access.originals import provisional_after
from ontocrawl.store.access.shards import FIRST
from ontocrawl.store.structs import Mention


class Replacement(NamedTuple):
    """What has come of replacing some mentions."""

    #: All the mentions, as users' judgements have left them.
    rows: list[MentionRow]
    #: Each that is new or differs, with what was stored under its key.
    changed: dict[str, tuple[MentionRow, PackedMention | None]]


def rows_of(found: Iterable[Mention], domain: Domain) -> list[MentionRow]:
    made_with, settlers = _fingerprint_and_settlers(domain)
    indexed = ((m, settlers[m.cls].name_index(m) if m.cls in settlers else name_index(m, domain)) for m in found)
    return [MentionRow.of(mention, made_with, index) for mention, index in indexed]


@lru_cache(maxsize=8)
def _fingerprint_and_settlers(domain: Domain) -> tuple[str, dict[str, ListSettler]]:
    by_class = {cls: settler for settler in settlers_of(domain) for cls in domain.subclasses(settler.slot.owner)}
    return domain.source.fingerprint, by_class


def with_added_mentions(connection: Connection, rows: list[MentionRow], domain: Domain) -> list[MentionRow]:
    """Return some hosts' mentions together with those that extensions add."""
    for settler in settlers_of(domain):
        rows = settler.with_added_mentions(connection, rows)
    return rows


def replace_mentions(
    connection: Connection,
    hosts: Sequence[str],
    rows: list[MentionRow],
    domain: Domain,
    versions: Mapping[str, int],
    other_editions: Container[str],
    shard: str = FIRST,
) -> Replacement:
    """Replace the mentions of the hosts' shards of one name. `Succession` explains `versions` and `other_editions`."""
    held, kept = mentions.packed_on(connection, hosts, shard), []
    stored, any_judged = held, has_judgements(connection)
    if any_judged and shard == FIRST:
        rows = [*rows, *rows_of(added_mentions(connection, hosts, domain), domain)]
    is_judged = any_judged and may_be_judged(connection, {*held, *(row.key for row in rows)})
    if stored and not is_judged:  # or what is stored has the judgements laid over it, and can't be compared yet
        same = {r.key for r in rows if (old := held.get(r.key)) and old[1:] == (r.packed, r.presence)}
        kept, rows = [row for row in rows if row.key in same], [row for row in rows if row.key not in same]
        stored = {key: old for key, old in stored.items() if key not in same}

    @cache
    def held_mention(key: str) -> Mention | None:
        return without_judgements(mentions.unpacked(key, *held[key])) if key in held else None

    former = list(filter(None, map(held_mention, stored)))
    if former or is_judged:
        # A host that has had no mentions, or has only gained some, has nothing to go on from.
        continuing = set(hosts) if is_judged else {mention.host for mention in former}
        found = [row.mention() for row in rows if row.host in continuing]
        succession = Succession(
            found, former, held_mention, versions, other_editions, domain, provisional_after(connection)
        )
        if any_judged:
            save_changes(connection, list(overruled_changes(connection, succession, domain)))
            move_judgements(connection, succession.moved, succession.past)
        mentions.delete_mentions(connection, stored)
        found = [*found, *succession.past]
        follow_targets(connection, former, found, succession.moved)
        found = without_orphans(with_judgements(connection, found, succession.renamed, domain))
        rows = [*(row for row in rows if row.host not in continuing), *rows_of(found, domain)]
    mentions.insert_mention_rows(connection, rows, shard)
    same = {row.key for row in rows if row.key in stored and _makes_the_same_entity(row, stored[row.key])}
    stale = [mention for mention in former if mention.key not in same]
    ids = {mention.entity for mention in stale} | {row.entity for row in rows if row.key not in same}
    marks = {("identifier", mark) for m in stale for mark in m.identifiers if mark.startswith((WEAK, BLOCK))}
    mentions.mark_unresolved(connection, marks | {("entity", entity) for entity in ids if entity})
    changed = {row.key: (row, held.get(row.key)) for row in rows if row.key not in same}
    return Replacement([*kept, *rows], changed)


def _makes_the_same_entity(new: MentionRow, old: PackedMention) -> bool:
    return (new.entity, new.presence) == (old.entity, old.presence) and says_the_same(new.packed, old.packed)

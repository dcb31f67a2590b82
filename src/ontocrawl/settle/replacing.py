"""Puts some hosts' new mentions in the place of their former ones. Only what differs is noted to be resolved."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.settle.extensions import ListSettler, settlers_of
from ontocrawl.settle.identifiers import BLOCK, WEAK
from ontocrawl.settle.judged import follow_targets, with_judgements
from ontocrawl.settle.resolving import ID_LENGTH
from ontocrawl.settle.sameness import is_successor
from ontocrawl.settle.whole import digest
from ontocrawl.store import mentions
from ontocrawl.store.judgements import has_rulings
from ontocrawl.store.mentions import Mention, MentionRow


def rows_of(found: Iterable[Mention], domain: Domain) -> list[MentionRow]:
    made_with, settlers = _fingerprint_and_settlers(domain)
    return [MentionRow.of(m, made_with, settlers[m.cls].name_index(m) if m.cls in settlers else None) for m in found]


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
    connection: Connection, hosts: Sequence[str], rows: list[MentionRow], domain: Domain
) -> list[MentionRow]:
    """Returns the hosts' mentions as users' judgements have left them."""
    stored, kept = mentions.packed_on(connection, hosts), []
    is_judged = has_rulings(connection)
    if stored and not is_judged:  # or what is stored has the judgements laid over it, and can't be compared yet
        same = {row.key for row in rows if row.key in stored and stored[row.key].packed == row.packed}
        kept, rows = [row for row in rows if row.key in same], [row for row in rows if row.key not in same]
        stored = {key: old for key, old in stored.items() if key not in same}
    former = [mentions.unpacked(key, *old) for key, old in stored.items()]
    mentions.delete_mentions(connection, stored)
    if former or is_judged:
        found = [row.mention() for row in rows]
        renamed = _inherit_entities(found, former, domain)
        follow_targets(connection, former, found)
        rows = rows_of(with_judgements(connection, found, renamed, domain), domain)
    mentions.insert_mention_rows(connection, rows)
    same = {row.key for row in rows if stored.get(row.key) == (row.entity, row.packed, row.presence)}
    stale = [mention for mention in former if mention.key not in same]
    ids = {mention.entity for mention in stale} | {row.entity for row in rows if row.key not in same}
    marks = {("identifier", mark) for m in stale for mark in m.identifiers if mark.startswith((WEAK, BLOCK))}
    mentions.mark_unresolved(connection, marks | {("entity", entity) for entity in ids if entity})
    return [*kept, *rows]


def _inherit_entities(found: list[Mention], former: list[Mention], domain: Domain) -> dict[str, str]:
    """A mention keeps its entity, also when its whole has got a new head or its namer a new key.

    The next edition at the same URL is a new entity. Returns the former key of each mention that has a new one.
    """
    renamed: dict[str, str] = {}
    by_key = {mention.key: mention for mention in former}
    by_trace = {(trace, domain.lineage(m.cls)[-1]): m for m in former for trace in _traces(m)}
    for mention in found:
        traced = (by_trace.get((trace, domain.lineage(mention.cls)[-1])) for trace in _traces(mention))
        old = by_key.get(mention.key) or next(filter(None, traced), None)
        if old and old.entity and mention.presented and is_successor(mention, old, domain):
            mention.entity = digest(old.entity, mention.key)[:ID_LENGTH]
        elif old:
            mention.entity = old.entity
            renamed |= {mention.key: old.key} if old.key != mention.key else {}
    return renamed


def _traces(mention: Mention) -> list[str]:
    if mention.presented:
        return mention.pages
    return [f"{c.url} {c.value}" for choices in list(mention.choices.values())[:1] for c in choices if c.url]

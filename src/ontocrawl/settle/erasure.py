"""The second half of forgetting: settle, then erase what still tells of the things that are no more.

It takes several transactions. The first half records what is left to do, so any later writer can finish it.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.settle.entities.merging import merged_choices
from ontocrawl.settle.mentions.pointed import erase_pointed
from ontocrawl.settle.settling import settle
from ontocrawl.store import Database
from ontocrawl.store.access.entities import existing_ids
from ontocrawl.store.access.erasing import erase_from_history, erase_history, erase_redirects, last_change
from ontocrawl.store.access.judgements import ERASURE_KEY, all_judgements, drop_judgement, judgements_on, marks_of
from ontocrawl.store.access.mentions import mentions_by_key
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.store.access.pointings import POINT
from ontocrawl.store.meta import drop_meta, set_meta
from ontocrawl.store.structs import Mention
from ontocrawl.values import key

#: The record of an erasure of which only the rewriting of the files is left.
_ONLY_SCRUBBING = "{}"


class _Touched(NamedTuple):
    """A mention as it was before the forgetting."""

    key: str
    entity: str
    cls: str
    presented: bool
    names: list[str]


def begin_erasure(connection: Connection, touched: Iterable[Mention]) -> None:
    """Record the mentions that a forgetting may remove. Call it in the transaction that stores the judgement."""
    mentions = [_Touched(m.key, m.entity or "", m.cls, m.presented, names_of([m])) for m in touched]
    set_meta(connection, ERASURE_KEY, json.dumps({"since": last_change(connection), "mentions": mentions}))


def finish_erasure(database: Database) -> bool:
    """Finish the recorded erasure, and return whether there was one. Each step can be taken again.

    A writer calls it before it changes anything else, since all changes after the forgetting are erased too.
    """
    if (stored := database.meta(ERASURE_KEY)) is None:
        return False
    if stored != _ONLY_SCRUBBING:
        record, domain = json.loads(stored), domain_of(database)
        touched = [_Touched(*mention) for mention in record["mentions"]]
        settle(database, domain)
        with database.begin() as connection:
            lost = _lost(connection, touched)
            gone = _of_gone_entities(connection, lost)
            _drop_idle_judgements(connection, {mention.key for mention in lost})
            drop_judgements_on(connection, {mention.key for mention in gone}, [])
        settle(database, domain)
        with database.begin() as connection:
            _erase_traces(connection, domain, lost, gone, record["since"])
            set_meta(connection, ERASURE_KEY, _ONLY_SCRUBBING)
    database.scrub()
    with database.begin() as connection:
        drop_meta(connection, ERASURE_KEY)
    return True


def drop_judgements_on(connection: Connection, keys: set[str], names: Collection[str]) -> set[str]:
    """Drop the judgements that would go on showing a thing, and return the mentions that they had split from it."""
    about = {judgement.id for found in judgements_on(connection, keys).values() for judgement, _ in found}
    folded, namesakes = set(map(key, names)), set[str]()
    for judgement in all_judgements(connection):
        said = judgement.detail
        is_denied = said.get("right") is False and key(str(said.get("value"))) in folded
        if judgement.kind == POINT:
            erase_pointed(connection, judgement, keys, folded)
        elif judgement.kind != "forget" and (judgement.id in about or said.get("target") in keys or is_denied):
            namesakes |= marks_of(connection, judgement) - keys if judgement.kind == "split" else set()
            drop_judgement(connection, judgement)
    return namesakes


def names_of(mentions: Iterable[Mention]) -> list[str]:
    """Return the names that the pages give, and those that a user has put in their place."""
    choices = (choice for mention in mentions for choice in merged_choices([mention], "name", True))
    return sorted({str(choice.value) for choice in choices if choice.won and choice.value is not None})


def _lost(connection: Connection, touched: Sequence[_Touched]) -> list[_Touched]:
    left = {mention.key for mention in mentions_by_key(connection, (mention.key for mention in touched))}
    return [mention for mention in touched if mention.key not in left]


def _of_gone_entities(connection: Connection, lost: Sequence[_Touched]) -> list[_Touched]:
    left = existing_ids(connection, {mention.entity for mention in lost})
    return [mention for mention in lost if mention.entity not in left]


def _drop_idle_judgements(connection: Connection, lost: set[str]) -> None:
    for judgement in {r.id: r for found in judgements_on(connection, lost).values() for r, _ in found}.values():
        if judgement.kind != "forget" and marks_of(connection, judgement) <= lost:
            drop_judgement(connection, judgement)


def _erase_traces(
    connection: Connection, domain: Domain, lost: Sequence[_Touched], gone: Sequence[_Touched], since: int
) -> None:
    ids = {mention.entity for mention in gone}
    erase_history(connection, ids | {mention.entity for mention in lost if mention.presented}, since)
    erase_redirects(connection, ids)
    for family in {domain.lineage(mention.cls)[-1] for mention in gone}:
        classes = domain.subclasses(family)
        slots = {(c, s.name) for c in domain.classes for s in domain.slots(c).values() if s.target in classes}
        erase_from_history(connection, slots, {name for m in gone if m.cls in classes for name in m.names})

"""What rejecting and forgetting a thing share, and what it takes to bring a rejected one back."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import msgspec
from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.settle.erasure import names_of
from ontocrawl.settle.mentions.judged import forgetting_marks, name_marks, named_only_by, without_judgements
from ontocrawl.settle.mentions.spellings import spelling_marks
from ontocrawl.store.access.judgements import StoredJudgement
from ontocrawl.store.access.mentions import (
    insert_mentions,
    keys_linked,
    mentions_by_key,
    mentions_on,
    packed_on,
    unpacked,
)
from ontocrawl.store.access.shards import shards_of_mentions
from ontocrawl.store.structs import Mention, Presence


def recognising_marks(domain: Domain, own: Sequence[Mention], anywhere: bool) -> set[str]:
    """Return the marks by which a thing's mentions are known again. With `anywhere`, a rare name counts on any host."""
    cls, hosts, names = own[0].cls, sorted({mention.host for mention in own}), names_of(own)
    marks = {mark for mention in own for mark in forgetting_marks(mention, domain)}
    marks |= {mark for name in names for mark in name_marks(domain, cls, name, hosts)}
    return marks if anywhere else marks - {mark for name in names for mark in name_marks(domain, cls, name, [])}


def others_marked(connection: Connection, domain: Domain, own: Sequence[Mention], marks: set[str]) -> list[Mention]:
    """Return the mentions of other entities that have one of a thing's marks."""
    linked = keys_linked(connection, (), {mark for mention in own for mark in mention.identifiers})
    family = domain.subclasses(domain.lineage(own[0].cls)[-1])
    near = chain(mentions_by_key(connection, linked), mentions_on(connection, {m.host for m in own}, family))
    others = (mention for mention in near if mention.entity != own[0].entity)
    return [m for m in others if not marks.isdisjoint([*forgetting_marks(m, domain), *spelling_marks(m)])]


def remnants(connection: Connection, own: Sequence[Mention]) -> list[Any]:
    """Return, as JSON, what the pages can't give again of the mentions that go with a thing.

    That is their entities' ids, and all of a past mention.
    """
    keys = {mention.key for mention in own}
    stored = (packed_on(connection, [host], name) for host, name in sorted(shards_of_mentions(connection, keys)))
    beside = [unpacked(key, *row) for rows in stored for key, row in rows.items()]
    keys |= named_only_by(keys, beside)
    lost = (without_judgements(mention) for mention in beside if mention.key in keys)
    kept = (
        m if m.presence is Presence.PAST else Mention(m.key, m.host, m.cls, False, 0.0, entity=m.entity) for m in lost
    )
    return list(map(msgspec.to_builtins, kept))


def reinstate(connection: Connection, rejection: StoredJudgement) -> None:
    """Store a rejection's remnants, so that settling goes on from them and gives the things their former ids."""
    stored = msgspec.convert(rejection.detail["remnants"], list[Mention])
    taken = {mention.key for mention in mentions_by_key(connection, (mention.key for mention in stored))}
    insert_mentions(connection, (mention for mention in stored if mention.key not in taken))

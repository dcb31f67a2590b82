"""Finds the hosts that present things of the same names, and what each is sure of, so that one can teach the other."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, and_, select

from ontocrawl.domain import Domain
from ontocrawl.settle.entities.merging import merged_choices
from ontocrawl.settle.site.examples import LEAST_EXAMPLES, MOST_NAMESAKES, Known, is_taught, name_of, sure_values
from ontocrawl.settle.site.whole import digest
from ontocrawl.settle.values.evidence import USER
from ontocrawl.store.access.mentions import MentionRow, NameIndex, PackedMention, mentions_by_key, unpacked
from ontocrawl.store.access.shards import Shard
from ontocrawl.store.schema.knowledge import mentions
from ontocrawl.store.structs import Mention

#: A host learns from this many things of other hosts.
MOST_KNOWN = 2000

_own, _other, _any = mentions.alias(), mentions.alias(), mentions.alias()
_PAIRS = _own.join(_other, (_other.c.opening == _own.c.opening) & (_other.c.host != _own.c.host))
_IS_COMMON = select(_any.c.key).where(_any.c.opening == _own.c.opening).limit(1).offset(MOST_NAMESAKES).exists()
_ARE_NAMESAKES = and_(
    ~_IS_COMMON, _own.c.presented, _other.c.presented, _own.c.title.is_(None), _other.c.opening.is_not(None)
)


def name_index(mention: Mention, domain: Domain) -> NameIndex | None:
    """Return the columns by which other hosts find a mention, if it can teach them."""
    name = _name(mention, domain) if mention.presented else None
    return NameIndex(int(digest(*name)[1:], 16)) if name else None


def shards_with_namesakes(
    connection: Connection,
    hosts: Sequence[str],
    name: str,
    changed: Mapping[str, tuple[MentionRow, PackedMention | None]],
    domain: Domain,
) -> set[Shard]:
    """Return the hosts' shards of a name that share enough names with others to learn from, and those that they teach.

    Only the `changed` mentions, each given with what it replaced, can teach anything new.
    """
    shared = select(_own.c.host, _own.c.key, _other.c.host, _other.c.shard).select_from(_PAIRS).where(_ARE_NAMESAKES)
    pairs = connection.execute(shared.where(_own.c.host.in_(hosts), _own.c.shard == name)).all()
    counts = Counter(own for own, *_ in pairs)
    teaching = {key for key in changed.keys() & {key for _, key, *_ in pairs} if _teaches_anew(*changed[key], domain)}
    learning = {Shard(own, name) for own, count in counts.items() if count >= LEAST_EXAMPLES}
    return learning | {Shard(host, other) for _, key, host, other in pairs if key in teaching}


def _teaches_anew(row: MentionRow, stored: PackedMention | None, domain: Domain) -> bool:
    """Return whether a mention is sure of other values than it was, in the slots that examples do not decide."""
    if stored is None:
        return True
    new, old = row.mention(), unpacked(row.key, *stored)
    taught = {slot for slot, choices in old.choices.items() if any(map(is_taught, choices))}
    taught -= {slot for m in (new, old) for slot, own in m.choices.items() if any(c.field == USER for c in own)}
    now, before = ({s: own for s, own in _sure(m, domain).items() if s not in taught} for m in (new, old))
    return now != before or _name(new, domain) != _name(old, domain)


def known_to(connection: Connection, shard: Shard, domain: Domain) -> Known:
    """Return what other hosts are sure of about the things that a shard presents."""
    is_own = (_own.c.host == shard.host) & (_own.c.shard == shard.name)
    others = select(_other.c.key).select_from(_PAIRS).where(_ARE_NAMESAKES, is_own).distinct()
    known: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for mention in mentions_by_key(connection, connection.scalars(others.order_by(_other.c.key).limit(MOST_KNOWN))):
        if (name := _name(mention, domain)) is None:
            continue
        for slot, values in _sure(mention, domain).items():
            known[name][slot] += values
    return {name: dict(own) for name, own in known.items()}


def _sure(mention: Mention, domain: Domain) -> dict[str, list[str]]:
    """Return the values that a mention is sure of, as users have corrected them."""
    slots = domain.slots(mention.cls) if mention.cls in domain.classes else {}
    return sure_values({name: merged_choices([mention], name, slot.rules.many) for name, slot in slots.items()})


def _name(mention: Mention, domain: Domain) -> tuple[str, str] | None:
    if mention.cls not in domain.classes:
        return None
    return name_of(domain, mention.cls, {slot: mention.value(slot) for slot in mention.choices})

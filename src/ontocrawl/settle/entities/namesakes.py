"""Finds the hosts that present things of the same names, and what each is sure of, so that one can teach the other."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, and_, func, select

from ontocrawl.domain import Domain
from ontocrawl.settle.entities.merging import merged_choices
from ontocrawl.settle.site.examples import LEAST_EXAMPLES, MOST_NAMESAKES, Known, name_of, sure_values
from ontocrawl.settle.site.whole import digest
from ontocrawl.store.access.mentions import NameIndex, mentions_by_key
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


def shards_with_namesakes(connection: Connection, hosts: Sequence[str], name: str) -> set[Shard]:
    """Return the hosts' shards of a name that share enough names with others to learn from, and those others."""
    ends = _own.c.host, _other.c.host, _other.c.shard
    shared = select(*ends, func.count()).select_from(_PAIRS).where(_ARE_NAMESAKES).group_by(*ends)
    pairs = connection.execute(shared.where(_own.c.host.in_(hosts), _own.c.shard == name)).all()
    counts = defaultdict[str, int](int)
    for own, _, _, count in pairs:
        counts[own] += count
    learning = {Shard(own, name) for own, count in counts.items() if count >= LEAST_EXAMPLES}
    return learning | {Shard(host, other) for _, host, other, _ in pairs}


def known_to(connection: Connection, shard: Shard, domain: Domain) -> Known:
    """Return what other hosts are sure of about the things that a shard presents."""
    is_own = (_own.c.host == shard.host) & (_own.c.shard == shard.name)
    others = select(_other.c.key).select_from(_PAIRS).where(_ARE_NAMESAKES, is_own).distinct()
    known: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for mention in mentions_by_key(connection, connection.scalars(others.order_by(_other.c.key).limit(MOST_KNOWN))):
        if (name := _name(mention, domain)) is None:
            continue
        slots = domain.slots(mention.cls)
        judged = {own: merged_choices([mention], own, slot.rules.many) for own, slot in slots.items()}
        for slot, values in sure_values(judged).items():
            known[name][slot] += values
    return {name: dict(own) for name, own in known.items()}


def _name(mention: Mention, domain: Domain) -> tuple[str, str] | None:
    if mention.cls not in domain.classes:
        return None
    return name_of(domain, mention.cls, {slot: mention.value(slot) for slot in mention.choices})

"""The shards of large hosts, the pages in them, and the queue of shards that wait to be settled."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, delete, func, insert, literal_column, select, update

from ontocrawl.store.access.readings import mark_unsettled
from ontocrawl.store.dialect import batches, delete_rows, insert_new_rows
from ontocrawl.store.schema.knowledge import mentions, readings
from ontocrawl.store.schema.shards import placements, shard_queue, shards

#: The name of a host's first shard, which is its only one unless the host is cut.
FIRST = ""
#: Positions are hexadecimal, so this sorts after any digit of one.
END = "g"

_QUEUED = tuple(shard_queue.c.keys())


class Shard(NamedTuple):
    """Some pages of one host that are settled together. Its name is the first position that it covers."""

    host: str
    name: str = FIRST


class Step(StrEnum):
    """What a queued shard waits for."""

    #: To tell the other shards of its host about its lists and index pages.
    ANNOUNCE = "announce"
    SETTLE = "settle"
    #: To be settled once more, with what other hosts have shown.
    RESETTLE = "resettle"


#: The steps that depend on no other host.
FIRST_PASS = (Step.ANNOUNCE, Step.SETTLE)


class Partition:
    """A host's positions, cut into ranges. `cuts` has the start of each range, with the name of its shard."""

    def __init__(self, cuts: Iterable[tuple[str, str]] = ((FIRST, FIRST),)) -> None:
        self._cuts = sorted(cuts)
        #: By a shard's name, the start and the stop of each of its ranges.
        self.ranges: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for (start, name), (stop, _) in zip(self._cuts, [*self._cuts[1:], (END, FIRST)], strict=True):
            self.ranges[name].append((start, stop))

    @property
    def is_cut(self) -> bool:
        return len(self.ranges) > 1

    def shard_at(self, position: str) -> str:
        """Return the name of the shard that covers a position."""
        return self._cuts[bisect_right(self._cuts, position, key=lambda cut: cut[0]) - 1][1]

    def shards_below(self, position: str) -> list[str]:
        """Return the names of the shards that lie wholly below a position in the tree of URLs."""
        return [name for name in self.ranges if name != position and name.startswith(position)]


def partitions_of(connection: Connection, hosts: Collection[str]) -> dict[str, Partition]:
    """Return the partition of each of some hosts that is cut."""
    cuts: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for batch in batches(hosts):
        stored = select(shards.c.host, shards.c.name, shards.c.starts).where(shards.c.host.in_(batch))
        for host, name, starts in connection.execute(stored):
            cuts[host] += [(start, name) for start in starts]
    return {host: Partition(own) for host, own in cuts.items()}


def replace_shards(
    connection: Connection, host: str, old: Collection[str], new: Mapping[str, Sequence[tuple[str, str]]]
) -> None:
    """Put new shards, each given with its ranges, in the place of old ones, and move the pages into them."""
    for batch in batches(old):
        connection.execute(delete(shards).where(shards.c.host == host, shards.c.name.in_(batch)))
    for step in Step:
        dequeue(connection, step, (Shard(host, name) for name in old))
    for name, ranges in new.items():
        connection.execute(insert(shards), {"host": host, "name": name, "starts": [start for start, _ in ranges]})
        for start, stop in ranges:
            moved = _within(host, start, stop) & (placements.c.shard != name)
            connection.execute(update(placements).where(moved).values(shard=name))


def count_between(connection: Connection, host: str, start: str, stop: str) -> int:
    """Return the number of pages in a range of positions."""
    return connection.scalar(select(func.count()).where(_within(host, start, stop))) or 0


def crowded_prefixes(connection: Connection, host: str, folder: str, length: int, most: int) -> dict[str, int]:
    """Return the positions of a length below `folder` that have over `most` pages below them, with their counts."""
    is_deeper = _within(host, folder, folder + END) & (func.length(placements.c.sort_key) > length)
    prefix = literal_column(f"substr(sort_key, 1, {length:d})", Text)
    counts = select(prefix, func.count()).select_from(placements).where(is_deeper).group_by(prefix)
    return dict(connection.execute(counts.having(func.count() > most)).all())


def _within(host: str, start: str, stop: str) -> ColumnElement[bool]:
    return (placements.c.host == host) & (placements.c.sort_key >= start) & (placements.c.sort_key < stop)


def placed_in(connection: Connection, shard: Shard) -> dict[int, str]:
    """Return the position of each page in a shard of a host that is cut, by the id of its URL."""
    own = select(placements.c.page, placements.c.position).filter_by(host=shard.host, shard=shard.name)
    return dict(connection.execute(own).all())


def shards_at(connection: Connection, host: str, positions: Iterable[str]) -> list[tuple[str, str]]:
    """Return the position and the shard's name of each page at one of some positions."""
    own = select(placements.c.position, placements.c.shard).where(placements.c.host == host)
    queries = (own.where(placements.c.position.in_(batch)) for batch in batches(positions))
    return [(position, name) for query in queries for position, name in connection.execute(query)]


def host_sizes(connection: Connection, hosts: Collection[str]) -> dict[str, int]:
    """Return the number of pages that were read, for each of some hosts that has any."""
    counts = select(readings.c.host, func.count()).where(readings.c.host.in_(hosts)).group_by(readings.c.host)
    return dict(connection.execute(counts).all())


def shards_of_pages(connection: Connection, url_ids: Iterable[int]) -> set[Shard]:
    """Return the shards that hold some pages."""
    is_placed = (placements.c.host == readings.c.host) & (placements.c.page == readings.c.url_id)
    found = select(readings.c.host, placements.c.shard).outerjoin_from(readings, placements, is_placed)
    queries = (found.where(readings.c.url_id.in_(batch)) for batch in batches(url_ids))
    return {Shard(host, name or FIRST) for query in queries for host, name in connection.execute(query)}


def enqueue(connection: Connection, step: Step, waiting: Iterable[Shard]) -> None:
    """Queue some shards for a step, unless they wait for it already."""
    insert_new_rows(connection, shard_queue, _QUEUED, _queue_rows(step, waiting))


def next_shards(connection: Connection, step: Step, limit: int, only: Collection[str] = ()) -> list[Shard]:
    """Return some shards that wait for a step, of `only` some hosts if any are given.

    The shards below a folder come before the one with its index page, and never together with it. Those that another
    transaction holds come last, and only then are they waited for.
    """
    queue = shard_queue.c
    waiting = select(queue.host, queue.shard).where(queue.step == step.value)
    waiting = waiting.where(queue.host.in_(only)) if only else waiting
    waiting = waiting.order_by(queue.height, queue.host, queue.shard)
    free = connection.execute(waiting.limit(limit).with_for_update(skip_locked=True)).all()
    found = free or connection.execute(waiting.limit(1).with_for_update()).all()
    return [Shard(host, name) for host, name in found if len(name) == len(found[0].shard)]


def dequeue(connection: Connection, step: Step, done: Iterable[Shard]) -> None:
    """Take some shards out of the queue for a step."""
    delete_rows(connection, shard_queue, _QUEUED, _queue_rows(step, done))


def _queue_rows(step: Step, found: Iterable[Shard]) -> list[tuple[str, int, str, str]]:
    return [(step.value, -len(name), host, name) for host, name in sorted(set(found))]


def waiting_hosts(connection: Connection, steps: Iterable[Step]) -> set[str]:
    """Return the hosts that have a shard in the queue for one of some steps."""
    hosts = select(shard_queue.c.host).distinct().where(shard_queue.c.step.in_([step.value for step in steps]))
    return set(connection.scalars(hosts))


def shards_of_mentions(connection: Connection, keys: Iterable[str]) -> set[Shard]:
    """Return the shards that hold some mentions."""
    found = select(mentions.c.host, mentions.c.shard).distinct()
    queries = (found.where(mentions.c.key.in_(batch)) for batch in batches(keys))
    return {Shard(*row) for query in queries for row in connection.execute(query)}


def mark_mentions_unsettled(connection: Connection, keys: Iterable[str]) -> None:
    """Have some mentions made anew, with the rest of their shards."""
    mark_shards_unsettled(connection, shards_of_mentions(connection, keys))


def mark_shards_unsettled(connection: Connection, found: Collection[Shard]) -> None:
    """Have some shards settled anew, whose pages have not changed."""
    cut = partitions_of(connection, {shard.host for shard in found})
    enqueue(connection, Step.SETTLE, (shard for shard in found if shard.host in cut))
    # A host that an earlier release settled may be large, and is cut first.
    mark_unsettled(connection, (shard.host for shard in found if shard.host not in cut))

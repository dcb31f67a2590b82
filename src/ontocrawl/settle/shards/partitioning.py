"""Finds the shards of the pages that have changed, and cuts a host anew when a shard has outgrown its bound.

The cuts depend only on which pages the host has. A folder with more pages below it than a shard may hold gets shards
of its own, and all else in a folder is halved by position until it fits. So a smaller folder is never cut.
"""

from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import Connection, delete, exists, func, select

from ontocrawl.settle.shards.exchange import publish
from ontocrawl.settle.shards.moving import rehome_mentions
from ontocrawl.settle.shards.positions import STEP_DIGITS, position_of
from ontocrawl.store.access import shards
from ontocrawl.store.access.messages import replace_messages
from ontocrawl.store.access.notes import NoteKind
from ontocrawl.store.access.readings import ALL_PAGES, mark_all_pages, take_changed_pages, unsettled_hosts
from ontocrawl.store.access.shards import END, FIRST, Partition, Shard, Step
from ontocrawl.store.dialect import BATCH, insert_rows
from ontocrawl.store.schema.knowledge import readings, unsettled, verdicts
from ontocrawl.store.schema.shards import notes, placements

#: The most pages that are settled together.
SHARD_PAGES = 500

_STEP_VALUES = 16**STEP_DIGITS


def queue_changed_shards(connection: Connection, limit: int, only: Collection[str] = ()) -> bool:
    """Queue the shards with changed pages of up to `limit` hosts, among `only` some if any are given.

    Return whether any host had changed.
    """
    hosts = unsettled_hosts(connection, limit, only)
    cut = shards.partitions_of(connection, hosts)
    sizes = shards.host_sizes(connection, [host for host in hosts if host not in cut])
    small = [host for host in hosts if host not in cut and sizes.get(host, 0) <= SHARD_PAGES]
    shards.enqueue(connection, Step.SETTLE, map(Shard, small))
    connection.execute(delete(unsettled).where(unsettled.c.host.in_(small)))
    for host in sorted(set(hosts) - set(small)):
        _LargeHost(connection, host, cut.get(host, Partition())).queue_changes()
    return bool(hosts)


def cut_folders(partition: Partition) -> set[str]:
    """Return the positions of the folders that are cut into several shards, or have shards of their own."""
    return {name[:-STEP_DIGITS] for name in partition.ranges}


def origin_of(shard: Shard) -> str:
    """Return the origin of the messages that a shard gives rise to."""
    return f"host:{shard.host} {shard.name}".rstrip()


class _LargeHost:
    """A host that is cut, or has to be."""

    def __init__(self, connection: Connection, host: str, partition: Partition) -> None:
        self._connection, self._host, self._partition = connection, host, partition
        #: The names of the shards in which a page has changed, and of those that have gained one.
        self._changed: set[str] = set()
        self._grown: set[str] = set()
        self._has_shrunk = False

    def queue_changes(self) -> None:
        """Place the changed pages, cut the host anew if need be, and queue the shards that this concerns."""
        connection, host = self._connection, self._host
        has_all = select(unsettled).filter_by(host=host, page=ALL_PAGES)
        is_all = not self._partition.is_cut or connection.execute(has_all).first() is not None
        if is_all:
            mark_all_pages(connection, host)
        while pages := take_changed_pages(connection, host, BATCH):
            self._place(pages)
        if self._has_shrunk or any(self._size(name) > SHARD_PAGES for name in self._grown):
            self._cut_anew()
        if is_all:  # a mention that was stored by another than settling is in the first shard
            self._changed.update(self._partition.ranges)
            rehome_mentions(connection, Shard(host), self._partition)
        step = Step.ANNOUNCE if self._partition.is_cut else Step.SETTLE
        shards.enqueue(connection, step, (Shard(host, name) for name in self._changed & self._partition.ranges.keys()))

    def _place(self, pages: Sequence[int]) -> None:
        """Bring some pages' placements into line with their readings."""
        connection, host = self._connection, self._host
        is_own = placements.c.host == host
        placed = select(placements.c.page, placements.c.position).where(is_own, placements.c.page.in_(pages))
        read = select(readings.c.url_id, readings.c.url, readings.c.host).where(readings.c.url_id.in_(pages))
        before = set(map(tuple, connection.execute(placed)))
        now = {(page, position_of(url, host)) for page, url, own in connection.execute(read) if own == host}
        if left := [page for page, _ in before - now]:
            self._has_shrunk = True
            publish(connection, host, self._partition, left, list(NoteKind), [])
            connection.execute(delete(placements).where(is_own, placements.c.page.in_(left)))
        is_read = exists().where(readings.c.url_id == verdicts.c.url_id)
        connection.execute(delete(verdicts).where(verdicts.c.url_id.in_(pages), ~is_read))
        new = [(host, page, position, self._partition.shard_at(position)) for page, position in now - before]
        insert_rows(connection, placements, ("host", "page", "position", "shard"), new)
        self._grown.update(name for *_, name in new)
        self._changed.update(self._partition.shard_at(position) for _, position in before | now)

    def _size(self, name: str) -> int:
        own = select(func.count()).select_from(placements).filter_by(host=self._host, shard=name)
        return self._connection.scalar(own) or 0

    def _cut_anew(self) -> None:
        connection, host, before, after = self._connection, self._host, self._partition, Partition(self._cuts(FIRST))
        old = [name for name, ranges in before.ranges.items() if after.ranges.get(name) != ranges]
        new = {name: ranges for name, ranges in after.ranges.items() if before.ranges.get(name) != ranges}
        shards.replace_shards(connection, host, old, new if after.is_cut else {})
        if not after.is_cut:
            for table in (placements, notes):
                connection.execute(delete(table).where(table.c.host == host))
        replace_messages(connection, {origin_of(Shard(host, name)): () for name in old})
        for name in old:
            rehome_mentions(connection, Shard(host, name), after)
        self._partition = after
        self._changed.update(new)

    def _cuts(self, folder: str) -> Iterator[tuple[str, str]]:
        """Yield the start of each range below a folder, with the name of its shard."""
        connection, host = self._connection, self._host
        crowded = shards.crowded_prefixes(connection, host, folder, len(folder) + STEP_DIGITS, SHARD_PAGES)

        def position(step: int) -> str:
            return f"{folder}{step:0{STEP_DIGITS}x}" if step < _STEP_VALUES else folder + END

        def cuts_between(low: int, high: int) -> Iterator[tuple[str, str]]:
            start, stop = position(low) if folder or low else FIRST, position(high)
            inside = [prefix for prefix in crowded if start <= prefix < stop]
            rest = shards.count_between(connection, host, start, stop) - sum(crowded[prefix] for prefix in inside)
            if rest > SHARD_PAGES and high - low > 1:
                yield from cuts_between(low, middle := (low + high) // 2)
                yield from cuts_between(middle, high)
                return
            yield start, start
            for prefix in inside:
                yield from self._cuts(prefix)
                yield prefix + END, start

        return cuts_between(0, _STEP_VALUES)

"""Finds the shards of the pages that have changed, and cuts a host anew when a shard has outgrown its bound.

The cuts depend only on the host's present pages. A folder with more pages below it than a shard may hold gets shards
of its own, and all else in a folder is halved by position until it fits. So a smaller folder is never cut.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, select

from ontocrawl.domain import Domain
from ontocrawl.settle.shards.exchange import publish
from ontocrawl.settle.shards.leaders import leaders_of, neighbours_of
from ontocrawl.settle.shards.moving import rehome_mentions
from ontocrawl.settle.shards.positions import STEP_DIGITS, position_of
from ontocrawl.store.access import shards
from ontocrawl.store.access.messages import replace_messages
from ontocrawl.store.access.notes import NoteKind
from ontocrawl.store.access.readings import ALL_PAGES, mark_all_pages, take_changed_pages, unsettled_hosts
from ontocrawl.store.access.shards import END, FIRST, Partition, Shard, Step
from ontocrawl.store.dialect import BATCH, Keyed, delete_rows, insert_rows
from ontocrawl.store.schema.knowledge import readings, unsettled, verdicts
from ontocrawl.store.schema.shards import notes, placements

#: The most pages that are settled together.
SHARD_PAGES = 500

_STEP_VALUES = 16**STEP_DIGITS


class _Placement(NamedTuple):
    page: int
    position: str
    sort_key: str
    leader: int | None


_PLACEMENTS = Keyed(select(placements.c.host, *placements.c[_Placement._fields]), placements.c.page)
_URLS = Keyed(select(readings.c.url_id, readings.c.url, readings.c.host), readings.c.url_id)


def queue_changed_shards(connection: Connection, domain: Domain, limit: int, only: Collection[str] = ()) -> bool:
    """Queue the shards with changed pages of up to `limit` hosts, among `only` some if any are given.

    Return whether any host had changed.
    """
    hosts = unsettled_hosts(connection, limit, only)
    cut = shards.partitions_of(connection, hosts)
    sizes = shards.host_sizes(connection, [host for host in hosts if host not in cut])
    small = [host for host in hosts if host not in cut and (sizes.get(host, 0) <= SHARD_PAGES or _needs_whole(domain))]
    shards.enqueue(connection, Step.SETTLE, map(Shard, small))
    connection.execute(delete(unsettled).where(unsettled.c.host.in_(small)))
    for host in sorted(set(hosts) - set(small)):
        _LargeHost(connection, domain, host, cut.get(host, Partition())).queue_changes()
    return bool(hosts)


def cut_folders(partition: Partition) -> set[str]:
    """Return the positions of the folders that are cut into several shards, or have shards of their own."""
    return {name[:-STEP_DIGITS] for name in partition.ranges}


def origin_of(shard: Shard) -> str:
    """Return the origin of the messages that a shard gives rise to."""
    return f"host:{shard.host} {shard.name}".rstrip()


def _needs_whole(domain: Domain) -> bool:
    """Return whether a domain has a trained page model, which weighs all of a host's links to each page."""
    return any(model.site or model.anchors for model in domain.models[-1:])


class _LargeHost:
    """A host that is cut, or has to be."""

    def __init__(self, connection: Connection, domain: Domain, host: str, partition: Partition) -> None:
        self._connection, self._domain, self._host, self._partition = connection, domain, host, partition
        #: The names of the shards in which a page has changed, of those that have gained one, and lost one.
        self._changed: set[str] = set()
        self._grown: set[str] = set()
        self._shrunk: set[str] = set()

    def queue_changes(self) -> None:
        """Place the changed pages, cut the host anew if need be, and queue the shards that this concerns."""
        connection, host = self._connection, self._host
        has_all = select(unsettled).filter_by(host=host, page=ALL_PAGES)
        is_all = not self._partition.is_cut or connection.execute(has_all).first() is not None
        if is_all:
            mark_all_pages(connection, host)
        while pages := take_changed_pages(connection, host, BATCH):
            self._place(set(pages))
        self._changed |= self._grown | self._shrunk
        for name in self._shrunk:
            rehome_mentions(connection, Shard(host, name), self._partition)
        if self._shrunk or _needs_whole(self._domain) or any(self._size(name) > SHARD_PAGES for name in self._grown):
            self._cut_anew()
        if is_all:  # a mention that was stored by another than settling is in the first shard
            self._changed.update(self._partition.ranges)
            rehome_mentions(connection, Shard(host), self._partition)
        step = Step.ANNOUNCE if self._partition.is_cut else Step.SETTLE
        shards.enqueue(connection, step, (Shard(host, name) for name in self._changed & self._partition.ranges.keys()))

    def _place(self, changed: Collection[int]) -> None:
        """Update the placements of some changed pages, and of those that may come or cease to follow them."""
        connection, host, shard_at = self._connection, self._host, self._partition.shard_at
        followers = connection.scalars(select(placements.c.page).where(placements.c.leader.in_(changed)))
        pages = {*changed, *followers}.union(*neighbours_of(connection, changed).values())
        before = {_Placement(*row) for own, *row in _PLACEMENTS.rows(connection, pages) if own == host}
        now = set(self._placements(pages))
        if left := [old.page for old in before - now]:
            publish(connection, host, self._partition, left, list(NoteKind), [])
            delete_rows(connection, placements, ("host", "page"), [(host, page) for page in left])
        is_read = exists().where(readings.c.url_id == verdicts.c.url_id)
        connection.execute(delete(verdicts).where(verdicts.c.url_id.in_(changed), ~is_read))
        new = [(host, *one, shard_at(one.sort_key)) for one in now - before]
        insert_rows(connection, placements, ("host", *_Placement._fields, "shard"), new)
        self._grown.update(name for *_, name in new)
        self._shrunk.update(shard_at(old.sort_key) for old in before - now)
        self._changed.update(shard_at(one.sort_key) for one in now if one.page in changed)

    def _placements(self, pages: Collection[int]) -> Iterator[_Placement]:
        host, leaders = self._host, leaders_of(self._connection, pages, self._domain)
        for page, url in ((page, url) for page, url, own in _URLS.rows(self._connection, pages) if own == host):
            position, (leader, leader_url) = position_of(url, host), leaders.get(page, (None, ""))
            sort_key = position_of(leader_url, host) + position[-STEP_DIGITS:] if leader else position
            yield _Placement(page, position, sort_key, leader)

    def _size(self, name: str) -> int:
        own = select(func.count()).select_from(placements).filter_by(host=self._host, shard=name)
        return self._connection.scalar(own) or 0

    def _cut_anew(self) -> None:
        connection, host, before = self._connection, self._host, self._partition
        after = Partition() if _needs_whole(self._domain) else Partition(self._cuts(FIRST))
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

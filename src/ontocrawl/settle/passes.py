"""The steps of settling that a batch of queued shards goes through: fetch its rows, have the work done, store that."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete

from ontocrawl.agents.results import Role
from ontocrawl.domain import Domain
from ontocrawl.settle.entities.namesakes import known_to, shards_with_namesakes
from ontocrawl.settle.entities.replacing import replace_mentions, with_added_mentions
from ontocrawl.settle.executor import Executor
from ontocrawl.settle.extensions import queue_pages
from ontocrawl.settle.hosts import (
    VERDICT_COLUMNS,
    AnnouncingTask,
    SettledShard,
    SettlingTask,
    Summary,
    announce_shard,
    settle_shard,
    summary_of,
)
from ontocrawl.settle.shards import partitioning
from ontocrawl.settle.shards.exchange import hand_over, inbox_of, publish
from ontocrawl.settle.shards.moving import adopt_mentions
from ontocrawl.settle.site.page_labels import labels_on
from ontocrawl.store.access import shards
from ontocrawl.store.access.coverage import Tally, record_coverage, record_shard_coverage
from ontocrawl.store.access.discoveries import discoveries_on
from ontocrawl.store.access.judgements import page_labels
from ontocrawl.store.access.mentions import MentionRow
from ontocrawl.store.access.messages import replace_messages
from ontocrawl.store.access.notes import NoteKind
from ontocrawl.store.access.readings import own_verdicts, pages_by_id, pages_of_hosts
from ontocrawl.store.access.shards import Shard, Step
from ontocrawl.store.dialect import delete_rows, insert_rows
from ontocrawl.store.schema.knowledge import verdicts

#: A batch takes shards until it has this many of them, or about this many of their pages.
BATCH_SHARDS, BATCH_PAGES = 200, 2000
#: Small hosts are written together until they have this many mentions. Meanwhile, other processes go on with the next.
WRITTEN_MENTIONS = 1000

_ANNOUNCED = (NoteKind.OUTLINE, NoteKind.LINK, NoteKind.ROW)


@dataclass(frozen=True, slots=True)
class ShardSettler:
    """Takes the shards of all hosts, or of `only` some, through the steps that they wait for."""

    domain: Domain
    site_learning: bool
    executor: Executor
    only: Collection[str] = ()

    def queue_changes(self, connection: Connection) -> bool:
        """Queue the shards of some hosts' changed pages. Return whether any had changed."""
        return partitioning.queue_changed_shards(connection, self.domain, BATCH_SHARDS, self.only)

    def take_step(self, connection: Connection, steps: Iterable[Step]) -> bool:
        """Take a batch of shards through the first of some steps that any waits for. Return whether any did."""
        for step in steps:
            if waiting := shards.next_shards(connection, step, BATCH_SHARDS, self.only):
                batch = _Batch(self, connection, step, waiting)
                shards.dequeue(connection, step, batch.shards)
                (batch.announce if step is Step.ANNOUNCE else batch.settle)()
                return True
        return False

    def advance(self, connection: Connection, steps: Iterable[Step]) -> bool:
        """Queue the shards of changed pages if there are any, or else take a step. Return whether it did."""
        return self.queue_changes(connection) or self.take_step(connection, steps)


class _Batch:
    """The shards that one transaction takes through a step."""

    def __init__(self, settler: ShardSettler, connection: Connection, step: Step, waiting: Sequence[Shard]) -> None:
        self._settler, self._domain, self._connection, self._step = settler, settler.domain, connection, step
        self._teaches = settler.site_learning and any(rules.fitted for rules in self._domain.spec.slots.values())
        self._labels = page_labels(connection)
        self._partitions = shards.partitions_of(connection, {shard.host for shard in waiting})
        #: For each shard of a host that is cut, the positions of its pages, by their ids.
        self._placed: dict[Shard, dict[int, str]] = {}
        self.shards: list[Shard] = []
        sizes = shards.host_sizes(connection, {shard.host for shard in waiting} - self._partitions.keys())
        pages = 0
        for shard in waiting:
            if shard.host in self._partitions:
                self._placed[shard] = shards.placed_in(connection, shard)
            self.shards.append(shard)
            pages += len(self._placed.get(shard, ())) + sizes.get(shard.host, 0)
            if pages >= BATCH_PAGES:
                break

    def announce(self) -> None:
        """Replace the notes about the shards' lists and index pages, and queue the shards to be settled."""
        results = self._settler.executor.map(announce_shard, map(self._announcing_task, self._placed))
        for (shard, placed), notes in zip(self._placed.items(), results, strict=True):
            publish(self._connection, shard.host, self._partitions[shard.host], placed, _ANNOUNCED, notes)
        shards.enqueue(self._connection, Step.SETTLE, self.shards)

    def _announcing_task(self, shard: Shard) -> AnnouncingTask:
        connection, placed = self._connection, self._placed[shard]
        folders = partitioning.cut_folders(self._partitions[shard.host])
        indexes = {url_id for url_id, position in placed.items() if position in folders}
        lists = (url_id for url_id, own in own_verdicts(connection, placed).items() if own.role is Role.LIST)
        # What an index page presents depends on the pages around it, and a label can make a list of any page.
        pages = pages_by_id(connection, placed if indexes or self._labels else list(lists))
        labels = labels_on(connection, pages, self._labels)
        return AnnouncingTask(shard.host, pages, labels, self._settler.site_learning, indexes, set(placed.values()))

    def settle(self) -> None:
        """Replace the shards' verdicts and mentions. The second time, each hears what other hosts are sure of."""
        group: list[SettledShard] = []
        tallies: dict[str, dict[str, Tally]] = defaultdict(dict)
        for result in self._settler.executor.map(settle_shard, self._settling_tasks()):
            if result.shard in self._placed:
                tallies[result.shard.host][result.shard.name] = self._write_cut(result)
                continue
            group.append(result)
            if sum(len(one.mentions) for one in group) >= WRITTEN_MENTIONS:
                self._write_uncut(group)
                group = []
        if group:
            self._write_uncut(group)
        for host, own in tallies.items():
            record_shard_coverage(self._connection, host, own)

    def _settling_tasks(self) -> Iterator[SettlingTask]:
        connection = self._connection
        whole = pages_of_hosts(connection, [shard.host for shard in self.shards if shard not in self._placed])
        discovered = discoveries_on(connection, list(whole))
        # It is fetched before any result is stored, so that it is the same however far ahead the executor works.
        learners = self.shards if self._teaches and self._step is Step.RESETTLE else ()
        known = {shard: known_to(connection, shard, self._domain) for shard in learners}
        # The largest first, lest one process be left with it at the end.
        for shard in sorted(self.shards, key=lambda shard: -len(whole.get(shard.host) or self._placed.get(shard, ()))):
            if (placed := self._placed.get(shard)) is None:
                pages, found, inbox = whole.pop(shard.host), discovered[shard.host], None
            else:
                pages, inbox = pages_by_id(connection, placed), inbox_of(connection, shard, placed)
                found = discoveries_on(connection, [shard.host], placed)[shard.host]
            labels = labels_on(connection, pages, self._labels)
            yield SettlingTask(shard, pages, labels, found, self._settler.site_learning, known.pop(shard, {}), inbox)

    def _write_uncut(self, results: list[SettledShard]) -> None:
        hosts = [result.shard.host for result in results]
        self._connection.execute(delete(verdicts).where(verdicts.c.host.in_(hosts)))
        record_coverage(self._connection, dict(zip(hosts, self._write(results), strict=True)))

    def _write_cut(self, result: SettledShard) -> Tally:
        connection, shard, partition = self._connection, result.shard, self._partitions[result.shard.host]
        hand_over(connection, shard.host, result.joined, self._step)
        (tally,) = self._write([result])
        kinds = [NoteKind.CONTRIBUTION]
        publish(connection, shard.host, partition, self._placed[shard], kinds, result.contributions, self._step)
        return tally

    def _write(self, results: list[SettledShard]) -> list[Tally]:
        """Store what was made of some hosts' shards of one name, and return their tallies."""
        connection, domain = self._connection, self._domain
        hosts, first = [result.shard.host for result in results], results[0].shard
        judged = [row for result in results for row in result.verdicts]
        delete_rows(connection, verdicts, ("url_id",), [row[:1] for row in judged])
        insert_rows(connection, verdicts, VERDICT_COLUMNS, judged)
        rows = with_added_mentions(connection, [row for result in results for row in result.mentions], domain)
        if first in self._placed:
            adopt_mentions(connection, first, [row.key for row in rows])
        versions = {page: version for result in results for page, version in result.versions.items()}
        other_editions = {page for result in results for page in result.other_editions}
        rows, changed = replace_mentions(connection, hosts, rows, domain, versions, other_editions, first.name)
        summaries = {result.shard: self._summary(result, rows) for result in results}
        replace_messages(connection, {partitioning.origin_of(shard): own.facts for shard, own in summaries.items()})
        if self._step is Step.SETTLE:
            wanted = [(result.shard.host, page) for result in results for page in result.listings]
            queue_pages(connection, [(host, url_id) for url_id, host, *_ in judged], wanted)
            if self._teaches:
                sharing = shards_with_namesakes(connection, hosts, first.name, changed, domain)
                shards.enqueue(connection, Step.RESETTLE, sharing)
        return [own.tally for own in summaries.values()]

    def _summary(self, result: SettledShard, stored: Iterable[MentionRow]) -> Summary:
        """Return a shard's summary. It is made again only if judgements or the past have changed its things."""
        shown = [row for row in stored if row.presented and row.host == result.shard.host]
        if {row.packed for row in shown} == {row.packed for row in result.mentions if row.presented}:
            return result.summary
        return summary_of([row.mention() for row in shown], self._domain)

"""Settles the hosts whose readings have changed, a batch in each transaction."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from sqlalchemy import Connection, Table, delete, func, select

from ontocrawl.domain import Domain
from ontocrawl.settle.entities.namesakes import hosts_with_namesakes, known_to
from ontocrawl.settle.entities.provisional import finalize_some
from ontocrawl.settle.entities.remaking import remake_some
from ontocrawl.settle.entities.replacing import replace_mentions, with_added_mentions
from ontocrawl.settle.entities.resolving import resolve_some
from ontocrawl.settle.executor import Executor, InlineExecutor
from ontocrawl.settle.extensions import QueuedPage, queue_pages, reread_queued
from ontocrawl.settle.hosts import VERDICT_COLUMNS, Host, SettledHost, settled
from ontocrawl.settle.site.examples import Known
from ontocrawl.settle.site.page_labels import labels_on
from ontocrawl.store import Database
from ontocrawl.store.access.coverage import record_coverage
from ontocrawl.store.access.discoveries import discoveries_on
from ontocrawl.store.access.judgements import page_labels
from ontocrawl.store.access.messages import replace_messages
from ontocrawl.store.access.originals import PROVISIONAL_KEY, begin_provisional
from ontocrawl.store.access.readings import pages_of_hosts
from ontocrawl.store.dialect import batches, insert_ignore, insert_rows
from ontocrawl.store.reconnecting import Reconnector
from ontocrawl.store.schema.knowledge import readings, relisted, unsettled, verdicts
from ontocrawl.store.structs import Presence

#: A batch takes hosts until it has this many of them, or of their pages.
BATCH_HOSTS, BATCH_PAGES = 200, 2000
#: Hosts are written together until they have this many mentions. Meanwhile, other processes go on with the next.
WRITTEN_MENTIONS = 1000


def settle(
    database: Database,
    domain: Domain,
    site_learning: bool | None = None,
    reconnector: Reconnector | None = None,
    executor: Executor | None = None,
) -> None:
    """Settle the hosts whose readings have changed, and resolve their entities.

    `site_learning` defaults to what it was the last time. With `reconnector`, it outlasts a loss of the database.
    """
    reconnector, runner = reconnector or Reconnector(database), executor or InlineExecutor(domain)
    learns = reconnector.persist(lambda: _learns(database, site_learning))
    # Each step leaves the next one's work in the database, so a run that was killed goes on to the same end.
    reconnector.persist(lambda: _settle_waiting(database, unsettled, domain, learns, runner))
    reconnector.persist(lambda: reread_queued(database, domain, runner))
    reconnector.persist(lambda: _settle_waiting(database, relisted, domain, learns, runner))
    # Entities come last, so that one which many hosts mention is made once.
    reconnector.persist(lambda: list(_in_batches(database, resolve_some, domain, runner)))
    reconnector.persist(lambda: list(_in_batches(database, remake_some, domain, runner)))
    if reconnector.persist(lambda: database.meta(PROVISIONAL_KEY)):
        reconnector.persist(lambda: list(_in_batches(database, finalize_some, domain)))


def settle_early(
    database: Database, domain: Domain, site_learning: bool | None, executor: Executor, hosts: Sequence[str], after: int
) -> Iterator[None]:
    """Make provisional entities of some hosts during a run, and yield whenever it may write to the database.

    `after` is the last page version from before the run. All that depends on other hosts is left to `settle`, and so
    is the log of changes. The caller may stop at any point.
    """
    learns = _learns(database, site_learning)
    with database.begin() as connection:
        begin_provisional(connection, after)
    for batch in batches(hosts, BATCH_HOSTS):
        _settle_waiting(database, unsettled, domain, learns, executor, batch)
        yield
    yield from _in_batches(database, resolve_some, domain, executor)
    yield from _in_batches(database, remake_some, domain, executor)


def _learns(database: Database, site_learning: bool | None) -> bool:
    """Return whether to learn from sites, and remember a choice for the next time."""
    if site_learning is not None:
        database.set_meta("site_learning", str(site_learning))
    return database.meta("site_learning") != str(False)


def _settle_waiting(
    database: Database, queue: Table, domain: Domain, learns: bool, executor: Executor, only: Collection[str] = ()
) -> None:
    """Settle the hosts in a queue, or `only` some. The second time, each hears what others are sure of."""
    teaches = learns and any(rules.fitted for rules in domain.spec.slots.values())
    while True:
        with database.begin() as connection:
            if not (hosts := list(_next_hosts(connection, queue, only))):
                return
            is_first = queue is unsettled
            known = {host: {} if is_first or not teaches else known_to(connection, host, domain) for host in hosts}
            listings = _settle_hosts(connection, known, domain, learns, executor)
            if is_first:
                queue_pages(connection, hosts, listings if learns else {})
            if is_first and teaches and (sharing := hosts_with_namesakes(connection, hosts)):
                connection.execute(insert_ignore(connection, relisted), [{"host": host} for host in sorted(sharing)])
            connection.execute(delete(queue).where(queue.c.host.in_(hosts)))


def _in_batches(database: Database, step: Callable[..., bool], *arguments: object) -> Iterator[None]:
    """Repeat a step until it has nothing left to do, and yield after each transaction."""
    while True:
        with database.begin() as connection:
            if not step(connection, *arguments):
                return
        yield


def _next_hosts(connection: Connection, queue: Table, only: Collection[str]) -> Iterator[str]:
    """Yield a batch of waiting hosts.

    Those that another transaction holds come last, and only then are they waited for.
    """
    size = select(func.count()).where(readings.c.host == queue.c.host).scalar_subquery()
    waiting, pages = select(queue.c.host, size).order_by(queue.c.host), 0
    waiting = waiting.where(queue.c.host.in_(only)) if only else waiting
    free = connection.execute(waiting.limit(BATCH_HOSTS).with_for_update(skip_locked=True)).all()
    for host, count in free or connection.execute(waiting.limit(1).with_for_update()).all():
        yield host
        if (pages := pages + count) >= BATCH_PAGES:
            return


def _settle_hosts(
    connection: Connection, known: Mapping[str, Known], domain: Domain, learns: bool, executor: Executor
) -> dict[str, list[QueuedPage]]:
    hosts = list(known)
    discovered, labels = discoveries_on(connection, hosts), page_labels(connection)
    # The largest first, lest one process be left with it at the end.
    read = sorted(pages_of_hosts(connection, hosts).items(), key=lambda pair: -len(pair[1]))
    tasks = (
        Host(name, pages, labels_on(connection, pages, labels), discovered[name], learns, known[name])
        for name, pages in read
    )
    connection.execute(delete(verdicts).where(verdicts.c.host.in_(hosts)))
    moved = select(readings.c.url_id).where(readings.c.host.in_(hosts))
    connection.execute(delete(verdicts).where(verdicts.c.url_id.in_(moved)))
    listings: dict[str, list[QueuedPage]] = {}
    for group in _grouped(executor.map(settled, tasks)):
        _write(connection, group, domain)
        listings |= {host.name: host.listings for host in group}
    return listings


def _grouped(hosts: Iterable[SettledHost]) -> Iterator[list[SettledHost]]:
    group, size = [], 0
    for host in hosts:
        group.append(host)
        if (size := size + len(host.mentions)) >= WRITTEN_MENTIONS:
            yield group
            group, size = [], 0
    if group:
        yield group


def _write(connection: Connection, hosts: list[SettledHost], domain: Domain) -> None:
    names = [host.name for host in hosts]
    found = with_added_mentions(connection, [row for host in hosts for row in host.mentions], domain)
    insert_rows(connection, verdicts, VERDICT_COLUMNS, [row for host in hosts for row in host.verdicts])
    versions = {page: version for host in hosts for page, version in host.versions.items()}
    other_editions = {page for host in hosts for page in host.other_editions}
    found = replace_mentions(connection, names, found, domain, versions, other_editions)
    replace_messages(connection, {f"host:{host.name}": host.facts for host in hosts})
    shown = (row.mention() for row in found if row.presented and row.presence != Presence.PAST)
    record_coverage(connection, names, shown, domain)

"""Settles the pages whose readings have changed, a batch in each transaction."""

from collections.abc import Callable, Iterator, Sequence

from ontocrawl.domain import Domain
from ontocrawl.settle.entities.provisional import finalize_some
from ontocrawl.settle.entities.remaking import remake_some
from ontocrawl.settle.entities.resolving import resolve_some
from ontocrawl.settle.executor import Executor, InlineExecutor
from ontocrawl.settle.extensions import reread_queued
from ontocrawl.settle.passes import BATCH_SHARDS, Pass
from ontocrawl.store import Database
from ontocrawl.store.access.originals import PROVISIONAL_KEY, begin_provisional
from ontocrawl.store.access.shards import FIRST_PASS, Step
from ontocrawl.store.dialect import batches
from ontocrawl.store.reconnecting import Reconnector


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
    work = Pass(domain, reconnector.persist(lambda: _learns(database, site_learning)), runner)
    # Each step leaves the next one's work in the database, so a run that was killed goes on to the same end.
    reconnector.persist(lambda: list(_in_batches(database, work.advance, FIRST_PASS)))
    reconnector.persist(lambda: reread_queued(database, domain, runner))
    reconnector.persist(lambda: list(_in_batches(database, work.advance, Step)))
    # Entities come last, so that one which many hosts mention is made once.
    reconnector.persist(lambda: list(_make_entities(database, domain, runner)))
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
    for batch in batches(hosts, BATCH_SHARDS):
        work = Pass(domain, learns, executor, batch)
        with database.begin() as connection:  # only once, since the run goes on changing pages
            work.place_some(connection)
        yield from _in_batches(database, work.take_step, FIRST_PASS)
    yield from _make_entities(database, domain, executor)


def _learns(database: Database, site_learning: bool | None) -> bool:
    """Return whether to learn from sites, and remember a choice for the next time."""
    if site_learning is not None:
        database.set_meta("site_learning", str(site_learning))
    return database.meta("site_learning") != str(False)


def _make_entities(database: Database, domain: Domain, executor: Executor) -> Iterator[None]:
    """Resolve all mentions, then make the stale entities anew, and yield after each transaction."""
    # These tasks are many bytes for little work, so sending them only pays if it spares a cluster's coordinator.
    executor = executor if executor.is_remote else InlineExecutor(domain)
    yield from _in_batches(database, resolve_some, domain, executor)
    yield from _in_batches(database, remake_some, domain, executor)


def _in_batches(database: Database, step: Callable[..., bool], *arguments: object) -> Iterator[None]:
    """Repeat a step until it has nothing left to do, and yield after each transaction."""
    while True:
        with database.begin() as connection:
            if not step(connection, *arguments):
                return
        yield

"""Settles the pages whose readings have changed, a batch in each transaction."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.settle.entities.provisional import finalize_some
from ontocrawl.settle.entities.remaking import remake_some
from ontocrawl.settle.entities.resolving import resolve_some
from ontocrawl.settle.executor import Executor, InlineExecutor
from ontocrawl.settle.extensions import reread_some
from ontocrawl.settle.passes import BATCH_SHARDS, ShardSettler
from ontocrawl.store import Database
from ontocrawl.store.access.originals import PROVISIONAL_KEY, begin_provisional
from ontocrawl.store.access.shards import FIRST_PASS, Step
from ontocrawl.store.dialect import batches
from ontocrawl.store.reconnecting import Reconnector

#: Does one batch of some work, and returns whether there was any.
_Stage = Callable[[Connection], bool]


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
    shards = ShardSettler(domain, reconnector.persist(lambda: _learns(database, site_learning)), runner)
    stages: list[_Stage] = [
        partial(shards.advance, steps=FIRST_PASS),
        partial(reread_some, domain=domain, executor=runner),
        partial(shards.advance, steps=Step),
        *_entity_stages(domain, runner),  # so late that an entity which many hosts mention is made once
        partial(finalize_some, domain=domain),
    ]
    # Each stage leaves the next one's work in the database, so a run that was killed goes on to the same end.
    for stage in stages:
        reconnector.persist(partial(_complete, database, stage))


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
        shards = ShardSettler(domain, learns, executor, batch)
        with database.begin() as connection:  # only once, since the run goes on changing pages
            shards.queue_changes(connection)
        yield from _in_batches(database, partial(shards.take_step, steps=FIRST_PASS))
    for stage in _entity_stages(domain, executor):
        yield from _in_batches(database, stage)


def finish_killed_run(database: Database, domain: Domain) -> None:
    """Settle if a run has left provisional entities, whose ids may yet change and whose history is not logged."""
    if database.meta(PROVISIONAL_KEY):
        settle(database, domain)


def _learns(database: Database, site_learning: bool | None) -> bool:
    """Return whether to learn from sites, and remember a choice for the next time."""
    if site_learning is not None:
        database.set_meta("site_learning", str(site_learning))
    return database.meta("site_learning") != str(False)


def _entity_stages(domain: Domain, executor: Executor) -> list[_Stage]:
    """Return the stages that resolve all mentions, and then make the stale entities anew."""
    # These tasks are many bytes for little work, so sending them only pays if it spares a cluster's coordinator.
    executor = executor if executor.is_remote else InlineExecutor(domain)
    return [partial(stage, domain=domain, executor=executor) for stage in (resolve_some, remake_some)]


def _complete(database: Database, stage: _Stage) -> None:
    for _ in _in_batches(database, stage):
        pass


def _in_batches(database: Database, stage: _Stage) -> Iterator[None]:
    """Repeat a stage until it has nothing left to do, and yield after each transaction."""
    while True:
        with database.begin() as connection:
            if not stage(connection):
                return
        yield

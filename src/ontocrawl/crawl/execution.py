"""Carries a job out, settles what it read, and reports."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Connection, func, select

from ontocrawl.crawl.jobs import Job
from ontocrawl.crawl.recording.revisits import confirm_moves
from ontocrawl.crawl.report import Report, Stop, Watcher
from ontocrawl.crawl.run import Run
from ontocrawl.garbage import rare_collections
from ontocrawl.outcomes import SKIPPED, Outcome
from ontocrawl.store import Database
from ontocrawl.store.access.messages import introduce
from ontocrawl.store.access.register import count_outcomes, paused_hosts
from ontocrawl.store.meta import get_meta, set_meta
from ontocrawl.store.reconnecting import Reconnector
from ontocrawl.store.schema.crawl import State, urls

if TYPE_CHECKING:
    from ontocrawl.domain import Domain

MOST_WARNINGS = 20
MOST_LOST_SEEDS = 100

T = TypeVar("T")
_STORED = select(func.count()).where(urls.c.version_id.is_not(None))


class Warnings:
    """Collects a run's warnings for its report, and passes the first few on to the watcher."""

    def __init__(self, watcher: Watcher | None) -> None:
        self.watcher = watcher or Watcher()
        self.messages: list[str] = []

    def __call__(self, message: str) -> None:
        if len(self.messages) <= MOST_WARNINGS:
            self.messages.append(message if len(self.messages) < MOST_WARNINGS else "further warnings are not shown")
            self.watcher.warn(self.messages[-1])


@rare_collections()
def carry_out(database: Database, job: Job, domain: "Domain | None", warn: Warnings) -> Report:
    """Run a job, settle what it read, and return its report.

    A database that goes away is waited for, and each step is such that it can be taken again. Only a job that fetches
    without reading may have no domain.
    """
    started, reads, reconnector = time.monotonic(), not job.plan.fetch_only, Reconnector(database, warn)
    state = State.DUE if job.command == "refresh" else State.QUEUED

    def transact(work: Callable[[Connection], T]) -> T:
        def once() -> T:
            with database.begin() as connection:
                return work(connection)

        return reconnector.persist(once)

    def begin(connection: Connection) -> Run:
        if domain and (reads or get_meta(connection, "domain") is None):
            from ontocrawl.store.views import refresh_views

            set_meta(connection, "domain", domain.source.to_json())
            refresh_views(connection, domain)
        if domain and reads:
            introduce(connection, domain)
        return Run(connection, job, domain, warn, reconnector)

    run = transact(begin)
    with _in_own_thread(partial(run.go, database, warn.watcher.progress), run.interrupted.set) as stop:
        reconnector.called_off.clear()  # from here on, Ctrl-C is heard by the thread that waits
        counts, lost = transact(count_outcomes), transact(lambda connection: _lost_seeds(connection, job))
        paused, waiting = (transact(paused_hosts), counts.get(state, 0)) if job.fetches else ({}, 0)
        stored = transact(lambda connection: connection.scalar(_STORED)) or 0
        if stop is Stop.FINISHED and waiting:
            stop = Stop.HOSTS_PAUSED
        if job.command == "refresh":
            transact(confirm_moves)
        if domain and reads:
            from ontocrawl.settle import settle

            warn.watcher.progress(run.progress(is_settling=True))
            settle(database, domain, job.plan.site_learning, reconnector, run.executor)
    transact(lambda connection: run.end(connection, stop))
    outcomes = run.recorder.outcomes.copy()
    outcomes[Outcome.UNCHANGED] += max(run.files.held, 0)
    return Report(
        stop=stop,
        seconds=time.monotonic() - started,
        pages=run.budget.pages,
        read_again=run.read_again,
        budget=run.budget.limit,
        outcomes={outcome.value: count for outcome, count in outcomes.most_common() if count},
        examples={outcome.value: example for outcome, example in run.recorder.examples.items()},
        limits=run.recorder.limits,
        waiting=waiting,
        skipped={outcome: count for outcome, count in counts.items() if outcome in SKIPPED and job.fetches},
        lost_seeds=lost,
        paused_hosts=paused,
        stored=stored,
        warnings=tuple(warn.messages),
        relevant=run.relevant if job.focus else None,
    )


@contextmanager
def _in_own_thread(work: Callable[[AsyncExitStack], Awaitable[Stop]], interrupt: Callable[[], None]) -> Iterator[Stop]:
    """Run `work` in a thread of its own, and yield why it stopped.

    The caller's thread may have an event loop already, as a notebook's has. It only waits, and hears Ctrl-C. The work's
    loop, and what it has put on the stack, last until the block ends.
    """
    stopped, left = Future[Stop](), Future[None]()

    async def work_and_stay() -> None:
        async with AsyncExitStack() as lasting:
            stopped.set_result(await work(lasting))
            await asyncio.wrap_future(left)

    with ThreadPoolExecutor(1, "ontocrawl") as thread:
        ended = thread.submit(asyncio.run, work_and_stay())
        either: list[Future[Any]] = [stopped, ended]
        try:
            with suppress(KeyboardInterrupt):
                while not wait(either, 0.2, FIRST_COMPLETED).done:
                    pass
            interrupt()
            wait(either, None, FIRST_COMPLETED)
            if not stopped.done():
                ended.result()
            yield stopped.result()
        finally:
            if not stopped.done():
                interrupt()
            left.set_result(None)


def _lost_seeds(connection: Connection, job: Job) -> dict[str, str]:
    if job.command != "gather" or not job.seeds:
        return {}
    paused, given = paused_hosts(connection), set(job.seeds)
    ends = select(urls).where(urls.c.source == "seed", urls.c.version_id.is_(None), urls.c.redirect_id.is_(None))
    lost = {
        row.url: row.reason or paused.get(row.host)
        for row in connection.execute(ends.order_by(urls.c.id))
        if row.sponsor in given and row.outcome not in (Outcome.SITEMAP, Outcome.MAILBOX)
    }
    return dict([(url, reason) for url, reason in lost.items() if reason][:MOST_LOST_SEEDS])

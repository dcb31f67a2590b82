"""Decides when, and which, hosts are settled while a run goes on, so that entities appear during a long one.

It goes in rounds, whose transactions take turns with the crawl's. A host that the run has done with is settled once, as
it would be at the end. Any other is settled again later, so those get only a small share of the run's time.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection, exists, false, func, select

from ontocrawl.crawl.inputs.backlog import UnreadBacklog
from ontocrawl.crawl.jobs import Job
from ontocrawl.store import Database
from ontocrawl.store.access.originals import last_version
from ontocrawl.store.access.shards import FIRST_PASS, waiting_hosts
from ontocrawl.store.schema.crawl import urls, versions
from ontocrawl.store.schema.knowledge import readings, unsettled, verdicts

if TYPE_CHECKING:
    from ontocrawl.domain import Domain
    from ontocrawl.settle.executor import Executor

#: The seconds between two rounds. The longest wait grows with the run, so that an entity is made anew only a few times.
SHORTEST_WAIT, LONGEST_FIRST_WAIT = 5.0, 30.0
#: A round comes sooner if it is likely to take less than this share of the wait, at so many seconds for a new page.
TIME_SHARE, PAGE_SECONDS = 0.05, 0.005
#: The allowance for pages of busy hosts: so many for each second of the run, and this share of its pages.
REPEATS_A_SECOND, REPEATED_SHARE = 2.0, 0.05
#: A host that the run has done with counts as busy if more than this share of it has been settled before.
MOST_SETTLED_SHARE = 0.5


class _WaitingHost(NamedTuple):
    name: str
    pages: int
    settled_pages: int
    #: It had pages before the run, which the run may replace.
    is_revisited: bool
    #: Only the run's end tells whether its stored pages have all been read, or whether one that redirects has moved.
    must_wait: bool

    @property
    def settled_share(self) -> float:
        return self.settled_pages / max(self.pages, 1)


class EarlySettler:
    """Settles some hosts during one run. It is made in the run's first transaction."""

    def __init__(self, connection: Connection, job: Job, domain: "Domain") -> None:
        self._job, self._domain, self._after = job, domain, last_version(connection)
        self._reads_stored_pages = UnreadBacklog(domain.source.fingerprint, deque()).next(connection) is not None
        self._started = self._last_ended = time.monotonic()
        self._round: Iterator[None] | None = None
        #: How long the latest two rounds took. The shorter counts, since one may have had to load models.
        self._seconds = deque([0.0], maxlen=2)
        #: The run's pages when the latest round began, and the pages that all rounds have taken of the allowance.
        self._pages = self._repeats = 0

    async def step(
        self, database: Database, executor: "Executor", pages: int, busy_hosts: Callable[[], Collection[str] | None]
    ) -> None:
        """Go on with the current round for one step, or begin one if it is due.

        `pages` counts what the run has read. `busy_hosts` returns those that will get more, or None if any may.
        """
        if self._round is None and self._is_due(pages):
            self._round = self._settle_some(database, executor, pages, busy_hosts())
            self._seconds.append(0.0)
            self._pages = pages
        if self._round:
            began = time.monotonic()
            await asyncio.to_thread(self._advance, self._round)
            self._last_ended = time.monotonic()
            self._seconds[-1] += self._last_ended - began

    def settle_all(self, database: Database, executor: "Executor") -> None:
        """Settle every host that waits, so that the entities can be counted."""
        with database.begin() as connection:
            begun = waiting_hosts(connection, FIRST_PASS)
            hosts = sorted(begun.union(connection.scalars(select(unsettled.c.host).distinct())))
        self._round = None
        for _ in self._steps(database, executor, hosts):
            pass

    def _is_due(self, pages: int) -> bool:
        expected = min(self._seconds) + PAGE_SECONDS * (pages - self._pages)
        wait = min(expected / TIME_SHARE, max(LONGEST_FIRST_WAIT, self._last_ended - self._started))
        return time.monotonic() - self._last_ended >= max(wait, SHORTEST_WAIT)

    def _advance(self, steps: Iterator[None]) -> None:
        self._round = None
        for _ in steps:
            self._round = steps
            return

    def _settle_some(
        self, database: Database, executor: "Executor", pages: int, busy: Collection[str] | None
    ) -> Iterator[None]:
        with database.begin() as connection:
            waiting = self._waiting_hosts(connection)
        if hosts := list(self._choose(waiting, pages, busy)):
            yield from self._steps(database, executor, hosts)

    def _steps(self, database: Database, executor: "Executor", hosts: list[str]) -> Iterator[None]:
        from ontocrawl.settle.settling import settle_early  # late, so that the first request need not wait for it

        return settle_early(database, self._domain, self._job.plan.site_learning, executor, hosts, self._after)

    def _choose(self, waiting: list[_WaitingHost], pages: int, busy: Collection[str] | None) -> Iterator[str]:
        """Yield the hosts to settle now. The last may overdraw the allowance, which then takes longer to come back."""
        allowance = REPEATS_A_SECOND * (time.monotonic() - self._started) + REPEATED_SHARE * pages
        for host in sorted(waiting, key=lambda host: (host.settled_share, host.pages)):
            is_busy = busy is None or host.name in busy
            # Half of its pages in their new state could make a thing look replaced, which would be kept as its past.
            if host.must_wait or (is_busy and host.is_revisited):
                continue
            if not is_busy and (host.is_revisited or host.settled_share <= MOST_SETTLED_SHARE):
                yield host.name
            elif self._repeats < allowance:
                self._repeats += host.pages
                yield host.name

    def _waiting_hosts(self, connection: Connection) -> list[_WaitingHost]:
        host = select(unsettled.c.host).distinct().subquery().c.host
        counts = (select(func.count()).where(table.c.host == host).scalar_subquery() for table in (readings, verdicts))
        has_page = exists().where(readings.c.host == host)
        had_page = has_page.where(versions.c.url_id == readings.c.url_id, versions.c.id <= self._after)
        has_redirect = has_page.where(urls.c.id == readings.c.url_id, urls.c.redirect_id.is_not(None))
        is_revisited = had_page if self._job.command != "gather" or self._job.paths else false()
        may_have_moved = has_redirect if self._job.command == "refresh" else false()
        must_wait = had_page if self._reads_stored_pages else may_have_moved
        return list(map(_WaitingHost._make, connection.execute(select(host, *counts, is_revisited, must_wait))))

"""The cycle: lease, fetch, read, record. Only this coroutine uses the database; its tasks hand it their results."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from sqlalchemy import Connection

from ontocrawl.crawl.budget import Budget, SiteBudgets
from ontocrawl.crawl.frontier.entries import UrlEntry
from ontocrawl.crawl.frontier.leads import Lead, LeadSource
from ontocrawl.crawl.frontier.queue import Frontier
from ontocrawl.crawl.inputs.backlog import Document, FileBacklog, UnreadBacklog, without_held_messages
from ontocrawl.crawl.recording.recorder import BATCH_LEADS, Recorder
from ontocrawl.crawl.recording.revisits import held_messages, held_version
from ontocrawl.crawl.report import Stop
from ontocrawl.crawl.workers.results import Attempt, Origin
from ontocrawl.crawl.workers.visitor import HeldVersions, Visitor
from ontocrawl.fetch import Miss, Visit, canonical
from ontocrawl.fetch.revalidation import HeldVersion
from ontocrawl.outcomes import Outcome

#: The length of a transaction: the most work that a kill makes the next run repeat.
STINT_SECONDS = 0.5
#: Results are written when there are this many, or when the first has waited this long, or when nothing else is to do.
BATCH = 64
BATCH_SECONDS = 0.25
DOCUMENTS_AT_ONCE = 2 * BATCH
#: Between two looks at whether the readers keep up.
LEASES_AT_ONCE = 8


@dataclass(slots=True, eq=False)
class _PendingVisit:
    number: int
    url: str
    entry: UrlEntry | None = None
    #: Its turn at the host, until the frontier has been told.
    visit: Visit | None = None
    attempts: list[Attempt] = field(default_factory=list)


@dataclass(slots=True)
class Loop:
    """Leases URLs, has them fetched and read, and records the attempts.

    With `in_step`, URLs go in rounds of `width`, so that the order of a crawl does not depend on timing.
    """

    files: FileBacklog
    unread: UnreadBacklog
    frontier: Frontier | None
    visitor: Visitor
    recorder: Recorder
    budget: Budget
    site_budgets: SiteBudgets
    width: int
    in_step: bool
    read_again: int = 0
    #: Those that robots.txt has named. It is not asked again after a lost transaction, so the next loop inherits them.
    sitemaps: list[Lead] = field(default_factory=list)
    _sitemaps_admitted: int = 0
    _started: int = 0
    _tasks: dict[asyncio.Task[None], _PendingVisit] = field(default_factory=dict)
    _left_hosts: list[_PendingVisit] = field(default_factory=list)
    _finished: list[_PendingVisit] = field(default_factory=list)
    _finished_leads: int = 0
    _record_at: float = 0.0
    _failure: BaseException | None = None
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    async def stint(self, connection: Connection) -> Stop | None:
        """Work for the length of one transaction. Return why the run should stop, or None to go on."""
        ends = time.monotonic() + STINT_SECONDS
        while time.monotonic() < ends and not self.budget.wants_count:
            self._news.clear()
            self._free_hosts(connection)
            if not (self.in_step and self._under_way and self._backlog_is_done):
                self._start_jobs(connection, ends)
            if not self._under_way and (stop := self._reason_to_stop()):
                return stop
            if self._finished and self._is_time_to_record():
                self.record(connection)
            else:
                await self._wait(ends)
        if not self._is_within_round:
            self.record(connection)
        return None

    def record(self, connection: Connection) -> None:
        """Write down the finished attempts and end their leases. Raise the error of a task that failed."""
        if self._failure:
            raise self._failure
        self._free_hosts(connection)
        jobs, self._finished = sorted(self._finished, key=lambda job: job.number), []
        for job in jobs:
            if len(job.attempts) > 1:
                job.attempts = without_held_messages(connection, job.attempts)
        paid = {job: self.budget.pay(job.attempts) for job in jobs}
        self.recorder.record(connection, [attempt for attempts in paid.values() for attempt in attempts])
        for job, attempts in paid.items():
            self.read_again += sum(attempt.origin is Origin.STORE for attempt in attempts)
            if job.entry and self.frontier:
                if job.visit:
                    self.frontier.rest(connection, job.entry.host, job.visit.pause, job.visit.parking)
                if attempts and attempts[-1].is_page:
                    self.site_budgets.pay(attempts[-1].url)
                self.frontier.end_lease(job.entry, not attempts or len(attempts) < len(job.attempts))

    async def let_finish(self, is_called_off: Callable[[], bool]) -> None:
        """Wait for the requests that are under way.

        A host would go on serving a request that was cut off, and its answer may ask for a pause.
        """
        while self._tasks and not is_called_off():
            await asyncio.wait(self._tasks, timeout=STINT_SECONDS)

    async def abandon(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def _under_way(self) -> int:
        return len(self._tasks) + len(self._finished)

    @property
    def _is_within_round(self) -> bool:
        """Whether part of a round is still under way. To record the rest would let timing change the order."""
        return self.in_step and self._backlog_is_done and bool(self._tasks)

    @property
    def _has_room(self) -> bool:
        return self._under_way < min(self.width, self.budget.room(Origin.WEB)) and not self.visitor.pool.is_behind

    @property
    def _backlog_is_done(self) -> bool:
        return self.unread.exhausted and (self.files.exhausted or self.budget.room(Origin.FILE) <= 0)

    def _start_jobs(self, connection: Connection, ends: float) -> None:
        while not self._backlog_is_done and self._under_way < DOCUMENTS_AT_ONCE and time.monotonic() < ends:
            if self.unread.exhausted and self._under_way >= self.budget.room(Origin.FILE):
                return
            if document := (self.files if self.unread.exhausted else self.unread).next(connection):
                job = _PendingVisit(self._started, document[0])
                self._launch(job, self._examine(job, document, self._held_for_file(connection, document)))
        if self.frontier is None or not self._backlog_is_done or (self.in_step and self._under_way):
            return
        for _ in range(LEASES_AT_ONCE):
            if not (self._has_room and (entry := self.frontier.lease(connection))):
                return
            job = _PendingVisit(self._started, entry.lead.url, entry)
            if self.in_step and not self.site_budgets.applies(entry.host):
                self.frontier.rest(connection, entry.host, 0.0)
            self._launch(job, self._visit(job, _held_for(connection, entry), self._objection(connection, entry)))

    def _held_for_file(self, connection: Connection, document: Document) -> HeldVersion | None:
        """Return the version that a file's document may repeat, unless another capture is about to replace that."""
        url, origin, _ = document
        if origin is Origin.STORE or not self.files.may_be_held:
            return None
        is_open = any(job.url == url for job in chain(self._tasks.values(), self._finished))
        return None if is_open else held_version(connection, url)

    def _objection(self, connection: Connection, entry: UrlEntry) -> Miss | None:
        url = entry.lead.url
        if entry.version_id:
            return None
        if reason := self.recorder.traps.objection(entry.lead):
            return Miss(url, Outcome.TRAP, reason)
        if self.site_budgets.applies(entry.host) and (reason := self.site_budgets.objection(connection, url)):
            return Miss(url, Outcome.SITE_BUDGET, reason)
        return None

    async def _examine(self, job: _PendingVisit, document: Document, held: HeldVersion | None) -> None:
        job.attempts = [await self.visitor.examine(*document, held)]

    async def _visit(self, job: _PendingVisit, held: HeldVersions, objection: Miss | None) -> None:
        if objection:
            self._left_host(job, Visit(objection))
            job.attempts = [Attempt(job.url, Origin.WEB, objection)]
        else:
            job.attempts = await self.visitor.visit(job.url, held, partial(self._left_host, job))

    def _left_host(self, job: _PendingVisit, visit: Visit) -> None:
        assert job.entry
        lead, job.visit = job.entry.lead, visit
        if visit.sitemaps and (lead.source == LeadSource.SEED or self.recorder.scope.seed_of(lead.url)):
            self.sitemaps += (Lead(url, LeadSource.SITEMAP) for url in map(canonical, visit.sitemaps) if url)
        self._left_hosts.append(job)
        self._news.set()

    def _free_hosts(self, connection: Connection) -> None:
        if sitemaps := self.sitemaps[self._sitemaps_admitted :]:
            self._sitemaps_admitted = len(self.sitemaps)
            self.recorder.intake.admit(connection, sitemaps)
        jobs, self._left_hosts = self._left_hosts, []
        for job in jobs:
            assert job.entry and job.visit and self.frontier
            # A host with a budget waits until its page is counted, and any host until a URL to retry is back.
            if self.site_budgets.applies(job.entry.host) or job.visit.answer is None:
                continue
            if not self.in_step:
                self.frontier.rest(connection, job.entry.host, job.visit.pause, job.visit.parking)
            job.visit = None

    def _launch(self, job: _PendingVisit, work: Coroutine[None, None, None]) -> None:
        self._started += 1
        self._tasks[task := asyncio.create_task(work)] = job
        task.add_done_callback(self._finish)

    def _finish(self, task: asyncio.Task[None]) -> None:
        job = self._tasks.pop(task)
        if not task.cancelled():
            self._failure = self._failure or task.exception()
            if not self._finished:
                self._record_at = time.monotonic() + BATCH_SECONDS
                self._finished_leads = 0
            self._finished_leads += sum(attempt.lead_count for attempt in job.attempts)
            self._finished.append(job)
            self._news.set()

    def _is_time_to_record(self) -> bool:
        if not self._tasks or (self.in_step and self._backlog_is_done):
            return not self._tasks
        return (
            len(self._finished) >= BATCH or self._finished_leads >= BATCH_LEADS or time.monotonic() >= self._record_at
        )

    async def _wait(self, ends: float) -> None:
        seconds = (min(ends, self._record_at) if self._finished and not self.in_step else ends) - time.monotonic()
        if self.frontier and self._has_room and self._backlog_is_done and not self.in_step:
            seconds = min(seconds, self.frontier.pause())
        alarm = asyncio.get_running_loop().call_later(seconds, self._news.set)
        await self._news.wait()
        alarm.cancel()

    def _reason_to_stop(self) -> Stop | None:
        if not self._backlog_is_done:
            return None
        if not self.files.exhausted:
            return Stop.PAGES
        if self.frontier is None or not self.frontier.has_prospects():
            return Stop.FINISHED
        return Stop.PAGES if self.budget.room(Origin.WEB) <= 0 else None


def _held_for(connection: Connection, entry: UrlEntry) -> HeldVersions:
    if entry.outcome == Outcome.MAILBOX:
        return held_messages(connection, entry.lead.url)
    version = held_version(connection, entry.lead.url) if entry.version_id else None
    return {entry.lead.url: version} if version else {}

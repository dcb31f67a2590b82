"""One run, from its first transaction to its last."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection, select

from ontocrawl.crawl import jobs
from ontocrawl.crawl.backend import backend_for
from ontocrawl.crawl.budget import Budget, SiteBudgets
from ontocrawl.crawl.frontier.entries import recent_pages
from ontocrawl.crawl.frontier.intake import Intake
from ontocrawl.crawl.frontier.leads import MOST_PAGES, BreadthFirstOrder, Lead, LeadSource
from ontocrawl.crawl.frontier.queue import Frontier
from ontocrawl.crawl.frontier.traps import TrapDetector
from ontocrawl.crawl.inputs.backlog import FileBacklog, UnreadBacklog
from ontocrawl.crawl.loop import Loop
from ontocrawl.crawl.plan import DEFAULT_PAGES
from ontocrawl.crawl.recording import revisits
from ontocrawl.crawl.recording.recorder import Recorder
from ontocrawl.crawl.report import Progress, Stop
from ontocrawl.crawl.workers.results import Origin
from ontocrawl.crawl.workers.settling_pool import PoolExecutor
from ontocrawl.crawl.workers.visitor import Visitor
from ontocrawl.outcomes import FAILED, Outcome
from ontocrawl.store import Database
from ontocrawl.store.access.entities import count_entities
from ontocrawl.store.access.judgements import Forgotten
from ontocrawl.store.reconnecting import Reconnector
from ontocrawl.store.schema.crawl import State, versions
from ontocrawl.store.system import DatabaseUnavailable

if TYPE_CHECKING:  # only some runs need topics or a search engine
    from ontocrawl.crawl.focus import Topicality
    from ontocrawl.crawl.frontier.topical_priority import TopicalOrder
    from ontocrawl.crawl.searching import QueryRunner
    from ontocrawl.domain import Domain

#: The URLs of an archive that are read before their links can change the queue.
READ_AHEAD = 4
#: A budget is spent in at least this many rounds of fetching and reading.
FEWEST_ROUNDS = 6


class _Counts(NamedTuple):
    relevant: int
    outcomes: Counter[Outcome]


class Run:
    """One run of a job.

    Making one prepares the queue, in the caller's transaction.
    """

    def __init__(
        self,
        connection: Connection,
        job: jobs.Job,
        domain: "Domain | None",
        warn: Callable[[str], None],
        reconnector: Reconnector,
    ) -> None:
        self.job, self._domain, self._warn, self._reconnector = job, domain, warn, reconnector
        self.interrupted = reconnector.called_off
        self.read_again = self.relevant = 0
        self.executor: PoolExecutor | None = None
        self._settler = None
        if domain and not job.plan.fetch_only:
            from ontocrawl.crawl.early_settling import EarlySettler

            self._settler = EarlySettler(connection, job, domain)
        self._check_cluster: Callable[[], None] = lambda: None
        self._take_up(connection)
        self._query_runner, self._has_sought = self._query_runner_for(job), False
        if job.command == "gather":
            if job.fetches and not jobs.resumes(connection, job):
                self.recorder.intake.review(connection)
            seeds = [Lead(seed, LeadSource.SEED, 1.0, sponsor=seed) for seed in job.seeds]
            self.recorder.intake.admit(connection, seeds)
            self.budget = Budget(job.plan, DEFAULT_PAGES if job.fetches else None, jobs.pages_spent(connection, job))
        else:
            self.budget = Budget(job.plan, revisits.count_due(connection) + DEFAULT_PAGES if job.fetches else None, 0)
        self._load_queue(connection)
        self._spent_before = self.budget.spent
        self._id = jobs.begin_run(connection, job)
        self._committed = self._counts()

    async def go(self, database: Database, watch: Callable[[Progress], None], lasting: AsyncExitStack) -> Stop:
        """Crawl until something stops the run, and return what did.

        The visitor outlasts a loss of the database, and with it the hosts' pauses and what robots.txt said. The reading
        processes end with `lasting`, so that they can still help to settle.
        """
        async with AsyncExitStack() as opened:
            backend = await backend_for(self.job, self._domain, opened, lasting, self._warn, self._is_called_off)
            loop, self._check_cluster = self._loop(backend.visitor), backend.check
            self.executor = PoolExecutor(backend.runner, self._domain) if self._domain else None
            while True:
                opened.push_async_callback(loop.abandon)
                try:
                    return await self._work(loop, database, watch)
                except DatabaseUnavailable as loss:
                    await asyncio.to_thread(self._reconnector.wait, loss)
                    await loop.let_finish(self._is_called_off)
                    await asyncio.to_thread(self._reconnector.persist, lambda: self._resume(database))
                loop = replace(self._loop(loop.visitor), read_again=self.read_again, sitemaps=loop.sitemaps)

    def end(self, connection: Connection, stop: Stop) -> None:
        if self.job.command == "refresh" and stop is not Stop.INTERRUPTED:
            revisits.clear_due(connection)
        jobs.note_run(connection, self._id, self.budget.pages, self.budget.spent - self._spent_before, stop)

    def progress(self, is_settling: bool = False) -> Progress:
        failed = sum(count for outcome, count in self.recorder.outcomes.items() if outcome in FAILED)
        room = self.budget.room(Origin.WEB)
        return Progress(
            self.budget.pages, self.read_again, failed, int(room) if self.budget.limit else None, is_settling
        )

    def _take_up(self, connection: Connection) -> None:
        """Make all that mirrors the database in memory."""
        job, domain = self.job, self._domain
        self._frontier = Frontier(State.DUE if job.command == "refresh" else State.QUEUED)
        reader = domain.source.fingerprint if domain and not job.plan.fetch_only else ""
        self._topical_order = _topical_order_for(job, domain) if domain else None
        scope, ranking = job.scope(), self._topical_order or ranking_for(domain, job.want)
        scope.forgotten = Forgotten.in_database(connection)
        if job.fetches and reader:
            for url_id, lead, reading in recent_pages(connection, MOST_PAGES):
                ranking.observe(url_id, lead, reading.verdict, reading.hints)
                if self._topical_order:
                    self._topical_order.recall(url_id, lead, reading.title)
        intake = Intake(connection, scope, ranking, self._frontier)
        self.recorder = Recorder(scope, intake, ranking, TrapDetector(connection, job.settings), job.settings, reader)
        self.recorder.on_topicality = self._observe
        self._unread = UnreadBacklog(reader, intake.promoted)
        has_pages = connection.scalar(select(versions.c.id).limit(1)) is not None
        self.files = FileBacklog(job.paths, job.settings, self._warn, has_pages, scope.forgotten)

    def _load_queue(self, connection: Connection) -> None:
        if self.job.fetches:
            self._frontier.load(connection)
            if not self.job.plan.archive:
                self._frontier.restore_pauses(connection, self.job.settings.longest_wait)

    async def _work(self, loop: Loop, database: Database, watch: Callable[[Progress], None]) -> Stop:
        if self._query_runner and not self._has_sought:
            room = self.budget.room(Origin.WEB)
            await self._query_runner.start(database, room, self._is_called_off)
            self._has_sought = True
        stop = None
        while stop is None:
            self._check_cluster()
            if self.budget.wants_count:
                self.budget.counted(await asyncio.to_thread(self._count_entities, database))
            elif self._settler and self.executor and not self._is_called_off():
                await self._settler.step(database, self.executor, self.budget.pages + self.read_again, self._busy_hosts)
            with database.begin() as connection:
                stop = Stop.INTERRUPTED if self.interrupted.is_set() else self.budget.stop()
                if stop:
                    loop.record(connection)
                else:
                    stop = await loop.stint(connection)
                jobs.note_run(connection, self._id, self.budget.pages, self.budget.spent - self._spent_before)
            self.read_again = loop.read_again
            self._committed = self._counts()
            may_seek = stop in (None, Stop.FINISHED) and self.budget.room(Origin.WEB) > 0
            if self._query_runner and may_seek and await self._query_runner.go_on(database, is_idle=stop is not None):
                stop = None
            watch(self.progress())
        return stop

    def _count_entities(self, database: Database) -> int:
        """Settle what has been read, and return the number of wanted entities."""
        if self._domain is None:
            return 0
        if self._settler and self.executor:
            self._settler.settle_all(database, self.executor)
        wanted = [name for cls in self.job.want for name in self._domain.subclasses(cls)]
        with database.begin() as connection:
            return sum(count_entities(connection, wanted or None).values())

    def _busy_hosts(self) -> set[str] | None:
        """Return the hosts that the run has not done with, or None if files or stored pages may be of any."""
        if self.job.paths or not (self.job.fetches and self._unread.exhausted):
            return None
        return {host.removeprefix("www.") for host in self._frontier.busy_hosts()}

    def _counts(self) -> "_Counts":
        return _Counts(self.relevant, self.recorder.outcomes.copy())

    def _resume(self, database: Database) -> None:
        """Go on from what was committed. Only the database knows whether the last commit arrived."""
        counts, examples = self._committed, self.recorder.examples
        with database.begin() as connection:
            self._take_up(connection)
            self._load_queue(connection)
            pages, spent = jobs.pages_of_run(connection, self._id)
        self.budget.go_back(pages, self._spent_before + spent)
        self.relevant, self.recorder.outcomes = counts.relevant, counts.outcomes.copy()
        self.recorder.examples = examples
        self.files.held = -self.budget.pages  # the files are gone through again, and those just read are no old news
        if self._query_runner:
            self._query_runner.intake = self.recorder.intake

    def _loop(self, visitor: Visitor) -> Loop:
        plan, settings = self.job.plan, self.job.settings
        return Loop(
            self.files,
            self._unread,
            self._frontier if self.job.fetches else None,
            visitor,
            self.recorder,
            self.budget,
            SiteBudgets(settings),
            width=self._width(),
            in_step=bool(plan.archive),
        )

    def _width(self) -> int:
        """Return how many URLs may be under way. A small budget must not be spent before its first pages are read."""
        plan = self.job.plan
        most = READ_AHEAD if plan.archive else self.job.settings.connections
        if plan.fetch_only or not self.budget.limit:
            return most
        return min(most, max(self.budget.limit // FEWEST_ROUNDS, len(self.job.seeds), 1))

    def _is_called_off(self) -> bool:
        """Return whether the run is interrupted or out of budget.

        Raise if the cluster has failed, whose pages would be waited for in vain.
        """
        self._check_cluster()
        return self.interrupted.is_set() or bool(self.budget.stop())

    def _query_runner_for(self, job: jobs.Job) -> "QueryRunner | None":
        """Return the runner of the job's queries, if it needs one.

        A crawl of the whole web that is about something uses an engine too, if one is set up.
        """
        roams = job.focus and job.seeds and job.plan.scope == "web" and not job.plan.archive
        if job.command != "gather" or not (job.queries or roams):
            return None
        from ontocrawl.crawl.searching import QueryRunner

        return QueryRunner(job, job.focus.about if job.focus else None, self.recorder.intake, self._warn)

    def _observe(self, url_id: int, lead: Lead, topicality: "Topicality", is_public: bool) -> None:
        self.relevant += topicality.is_relevant
        if self._topical_order:
            self._topical_order.observe_relevance(url_id, lead, topicality.relevance)
        if self._query_runner and is_public:
            self._query_runner.observe(lead, topicality)


def ranking_for(domain: "Domain | None", want: tuple[str, ...]) -> BreadthFirstOrder:
    if domain is None:
        return BreadthFirstOrder()
    from ontocrawl.crawl.frontier.priority import LearnedOrder

    return LearnedOrder(domain, want)


def _topical_order_for(job: jobs.Job, domain: "Domain") -> "TopicalOrder | None":
    if not (job.focus and job.fetches):
        return None
    from ontocrawl.crawl.frontier.topical_priority import TopicalOrder

    return TopicalOrder(domain, job.want, job.focus)

"""One run, from its first transaction to its last."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection, select

from ontocrawl.crawl import jobs, revisits
from ontocrawl.crawl.attempts import Origin
from ontocrawl.crawl.backlog import Files, Unread
from ontocrawl.crawl.budget import Budget, SiteBudgets
from ontocrawl.crawl.entries import recent_pages
from ontocrawl.crawl.frontier import Frontier
from ontocrawl.crawl.intake import Intake
from ontocrawl.crawl.leads import Lead, Source
from ontocrawl.crawl.loop import Loop
from ontocrawl.crawl.plan import DEFAULT_PAGES
from ontocrawl.crawl.pool import Pool, default_workers
from ontocrawl.crawl.priority import MOST_PAGES, ranking_for
from ontocrawl.crawl.recorder import Recorder
from ontocrawl.crawl.report import Progress, Stop
from ontocrawl.crawl.starving import Starver
from ontocrawl.crawl.visitor import Visitor
from ontocrawl.domain import Domain
from ontocrawl.fetch.archive import ArchivedWeb
from ontocrawl.fetch.canonical import hostname_of
from ontocrawl.fetch.warc import read_warc
from ontocrawl.outcomes import FAILED
from ontocrawl.store import Database
from ontocrawl.store.schema.crawl import State, versions

#: The URLs of an archive that are read before their links can change the queue.
READ_AHEAD = 4
#: A query is not sent again sooner than this, since engines have quotas.
SEARCH_LIFETIME = timedelta(days=1)
BEST_SEARCH_SCORE = 0.9


class Run:
    """Making one prepares the queue, in the caller's transaction. `settle` returns the number of wanted entities."""

    def __init__(self, connection: Connection, job: jobs.Job, domain: Domain, warn: Callable[[str], None]) -> None:
        self.job, self._domain, self._warn = job, domain, warn
        self.interrupted = threading.Event()
        self.read_again = 0
        self._frontier = Frontier(State.DUE if job.command == "refresh" else State.QUEUED)
        reader = "" if job.plan.fetch_only else domain.source.fingerprint
        scope, ranking = job.scope(), ranking_for(domain, job.want)
        if job.fetches and reader:
            for url_id, lead, verdict in recent_pages(connection, MOST_PAGES):
                ranking.observe(url_id, lead, verdict)
        intake = Intake(connection, scope, ranking, self._frontier)
        self.recorder = Recorder(scope, intake, ranking, Starver(connection, job.settings), job.settings, reader)
        self._unread = Unread(reader, intake.promoted)
        has_pages = connection.scalar(select(versions.c.id).limit(1)) is not None
        self.files = Files(job.paths, job.settings, warn, check=has_pages)
        if job.command == "gather":
            if job.fetches and not jobs.resumes(connection, job):
                intake.review(connection)
            intake.admit(connection, [Lead(seed, Source.SEED, 1.0, sponsor=seed) for seed in job.seeds])
            self.budget = Budget(job.plan, DEFAULT_PAGES if job.fetches else None, jobs.pages_spent(connection, job))
        else:
            self.budget = Budget(job.plan, revisits.count_due(connection) + DEFAULT_PAGES if job.fetches else None, 0)
        if job.fetches:
            self._frontier.load(connection)
            if not job.plan.archive:
                self._frontier.restore_pauses(connection, job.settings.longest_wait)
        self._spent_before = self.budget.spent
        self._id = jobs.begin_run(connection, job)

    async def go(self, database: Database, settle: Callable[[], int], watch: Callable[[Progress], None]) -> Stop:
        async with AsyncExitStack() as opened:
            loop = self._loop(opened)
            opened.push_async_callback(loop.abandon)
            if self.job.command == "gather" and self.job.queries:
                await self._search(database)
            stop = None
            while stop is None:
                if self.budget.wants_count:
                    self.budget.counted(await asyncio.to_thread(settle))
                with database.begin() as connection:
                    stop = Stop.INTERRUPTED if self.interrupted.is_set() else self.budget.stop()
                    if stop:
                        loop.record(connection)
                    else:
                        stop = await loop.stint(connection)
                    jobs.note_run(connection, self._id, self.budget.spent - self._spent_before)
                self.read_again = loop.read_again
                watch(self.progress())
            return stop

    def end(self, connection: Connection, stop: Stop) -> None:
        if self.job.command == "refresh" and stop is not Stop.INTERRUPTED:
            revisits.clear_due(connection)
        jobs.note_run(connection, self._id, self.budget.spent - self._spent_before, stop)

    def progress(self, is_settling: bool = False) -> Progress:
        failed = sum(count for outcome, count in self.recorder.outcomes.items() if outcome in FAILED)
        room = self.budget.room(Origin.WEB)
        return Progress(
            self.budget.pages, self.read_again, failed, int(room) if self.budget.limit else None, is_settling
        )

    def _loop(self, opened: AsyncExitStack) -> Loop:
        plan, settings = self.job.plan, self.job.settings
        domain_json = None if plan.fetch_only else self._domain.source.to_json()
        pool = Pool(domain_json, settings, plan.workers or default_workers())
        opened.push_async_callback(pool.close)
        return Loop(
            self.files,
            self._unread,
            self._frontier if self.job.fetches else None,
            self._visitor(pool, opened),
            self.recorder,
            self.budget,
            SiteBudgets(settings),
            width=READ_AHEAD if plan.archive else settings.connections,
            in_step=bool(plan.archive),
        )

    def _visitor(self, pool: Pool, opened: AsyncExitStack) -> Visitor:
        plan, settings = self.job.plan, self.job.settings
        if not self.job.fetches:
            return Visitor(pool, None, None)
        if plan.archive:
            archive = ArchivedWeb(read_warc(Path(plan.archive), settings, self._warn))
            opened.callback(archive.close)
            return Visitor(pool, archive, None)
        # Late, since reading files needs no HTTP client.
        from ontocrawl.fetch.browser import Renderer
        from ontocrawl.fetch.client import Client
        from ontocrawl.fetch.live import LiveWeb

        client = Client(settings, set(map(hostname_of, self.job.seeds)), plan.allow_private)
        opened.push_async_callback(client.close)
        web = LiveWeb(client)
        renderer = Renderer(web, settings)
        opened.push_async_callback(renderer.close)
        return Visitor(pool, web, renderer if settings.render else None)

    async def _search(self, database: Database) -> None:
        from ontocrawl.fetch.search import Searcher, configured_engines
        from ontocrawl.store.database import set_meta

        searcher, now = Searcher(configured_engines(), self.job.settings, self._warn), datetime.now(UTC)
        for query in self.job.queries:
            sponsor = jobs.SEARCH + query
            sent = database.meta(sponsor)
            if self.interrupted.is_set() or (sent and now - datetime.fromisoformat(sent) < SEARCH_LIFETIME):
                continue
            results = await searcher.search(query)
            if not results:
                self._warn(f'the search for "{query}" gave no results')
                continue
            scores = (BEST_SEARCH_SCORE * (1 - rank / len(results) / 2) for rank in range(len(results)))
            leads = [
                Lead(url, Source.SEARCH, score, sponsor=sponsor) for url, score in zip(results, scores, strict=True)
            ]
            with database.begin() as connection:
                self.recorder.intake.admit(connection, leads)
                set_meta(connection, sponsor, now.isoformat())

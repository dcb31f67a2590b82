"""Fetch and read the pages that `extract` is given, in order, without a database. No link is followed but "next"."""

import asyncio
import signal
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from ontocrawl.crawl.inputs.sources import Sources
from ontocrawl.crawl.workers.pool import Pool, default_workers, too_slow
from ontocrawl.crawl.workers.process import WorkerTask
from ontocrawl.crawl.workers.process_document import RawDocument, page_of, scripts_in
from ontocrawl.crawl.workers.results import Attempt, Origin, ProcessedDocument, fault
from ontocrawl.crawl.workers.visitor import Visitor, live_visitor
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.extraction.things import PageClaims
from ontocrawl.fetch import Answer, Miss, Response, Settings, canonical
from ontocrawl.fetch.answers import messages_of
from ontocrawl.fetch.canonical import hostname_of, is_web
from ontocrawl.fetch.sitemaps import is_sitemap
from ontocrawl.fetch.sources.archive import ArchivedWeb
from ontocrawl.fetch.sources.files import read_paths
from ontocrawl.fetch.sources.warc import read_warc, require_warc
from ontocrawl.outcomes import Outcome
from ontocrawl.page import is_empty_shell
from ontocrawl.urls import host_of

#: So few pages are read in this process, since starting another takes longer than they do.
FEW_PAGES = 2
#: The sources that are being fetched or read at a time.
AHEAD = 64
#: The labels of the first so many pages are kept, to suggest for a field that stays empty.
LABELLED_PAGES = 20


@dataclass(frozen=True, slots=True)
class ExtractPlan:
    """What to read pages for, and how to get them. Raise OntocrawlError if its options don't go together."""

    domain: Domain
    #: The class that the user vouches for.
    cls: str | None
    sources: Sources
    settings: Settings
    #: Pages that are at hand already.
    given: Sequence[Answer] = ()
    archive: Path | None = None
    allow_private: bool = False
    workers: int | None = None
    #: How many further pages are read after each URL, by their next-page links.
    next_pages: int = 0

    def __post_init__(self) -> None:
        if self.archive:
            require_warc(self.archive)
        if self.archive and not self.sources.seeds:
            raise OntocrawlError("--archive needs a URL to look up; to read all of an archive, give it as a SOURCE")
        if self.next_pages and not self.sources.seeds:
            raise OntocrawlError("--next-pages needs a URL to start from; files are read as they are")
        if self.workers is not None and self.workers < 1:
            raise OntocrawlError("--workers takes a number from 1")


def read_sources(plan: ExtractPlan, warn: Callable[[str], None]) -> Iterator[PageClaims | Miss]:
    """Yield the claims of each page, or why it has none: first the given pages, then files, then URLs."""
    answers = chain(plan.given, read_paths(plan.sources.paths, plan.settings, warn))
    starts: Iterator[Answer | str] = chain(_documents(answers), plan.sources.seeds)
    first = list(islice(starts, FEW_PAGES + 1))
    opened, begun = AsyncExitStack(), deque[asyncio.Task[list[PageClaims | Miss]]]()
    has_pool = len(first) > FEW_PAGES or plan.next_pages > 0
    with asyncio.Runner() as runner:
        try:
            visits = _Visits(plan, runner.run(_visitor(plan, has_pool, opened, warn)), warn)
            for start in chain(first, starts):
                begun.append(runner.get_loop().create_task(visits.pages_from(start)))
                while begun and (len(begun) >= AHEAD or begun[0].done()):
                    yield from _result(runner, begun.popleft())
            while begun:
                yield from _result(runner, begun.popleft())
        finally:
            runner.run(_close(begun, opened))


def _documents(answers: Iterable[Answer]) -> Iterator[Answer]:
    """Yield the answers without an archive's redirects and robots.txt, and each mailbox as its messages."""
    for answer in answers:
        if isinstance(answer, Miss):
            yield answer
        elif answer.is_document and not answer.url.endswith("/robots.txt"):
            yield from messages_of(answer) or [answer]


def _result(runner: asyncio.Runner, task: "asyncio.Task[list[PageClaims | Miss]]") -> list[PageClaims | Miss]:
    """Run the loop until a task is done, and return its result."""

    async def wait() -> None:  # it returns nothing, since `run` takes the repr of what its coroutine returns
        await task

    if not task.done():
        runner.run(wait())
    return task.result()


async def _close(begun: Iterable["asyncio.Task[list[PageClaims | Miss]]"], opened: AsyncExitStack) -> None:
    for task in begun:
        task.cancel()
    await asyncio.gather(*begun, return_exceptions=True)
    await opened.aclose()


async def _visitor(plan: ExtractPlan, has_pool: bool, opened: AsyncExitStack, warn: Callable[[str], None]) -> Visitor:
    pool = Pool(plan.domain.source.to_json(), plan.settings, plan.workers or default_workers()) if has_pool else None
    if pool:
        opened.push_async_callback(pool.close)
    readers, seeds = _ClaimReaders(plan, pool), plan.sources.seeds
    if not seeds:
        return Visitor(readers, None, None)
    if plan.archive:
        archive = ArchivedWeb(read_warc(plan.archive, plan.settings, warn))
        opened.callback(archive.close)
        return Visitor(readers, archive, None)
    settings = plan.sources.with_logins(plan.settings)
    return live_visitor(opened, readers, settings, frozenset(map(hostname_of, seeds)), plan.allow_private)


class _Visits:
    """Takes each source to its pages' claims."""

    def __init__(self, plan: ExtractPlan, visitor: Visitor, warn: Callable[[str], None]) -> None:
        self._plan, self._visitor, self._warn = plan, visitor, warn
        self._asked = set(plan.sources.seeds)
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def pages_from(self, start: Answer | str) -> list[PageClaims | Miss]:
        """Return the result for a document, or those for a URL and its next pages."""
        if not isinstance(start, str):
            return [_outcome(await self._visitor.examine(start.url, Origin.FILE, start))]
        return [page async for page in self._series(start)]

    async def _series(self, url: str) -> AsyncIterator[PageClaims | Miss]:
        yield (page := await self._fetched(url))
        for _ in range(self._plan.next_pages):
            if isinstance(page, Miss) or not (following := self._next_url(page)):
                return
            self._asked.add(following)
            former, page = page, await self._fetched(following)
            if isinstance(page, PageClaims) and _values(page) == _values(former):  # as sites answer past the end
                return
            yield page
        if self._plan.next_pages and isinstance(page, PageClaims) and (following := self._next_url(page)):
            self._warn(f"stopped at --next-pages {self._plan.next_pages}; the pages go on at {following}")

    def _next_url(self, page: PageClaims) -> str | None:
        url = canonical(page.reading.next_url or "")
        return url if url and is_web(url) and url not in self._asked else None

    async def _fetched(self, url: str) -> PageClaims | Miss:
        async with self._turns.setdefault(host_of(url), asyncio.Lock()):
            answer = await self._visitor.fetch(url, self._plan.settings.redirects)
        return _outcome(await self._visitor.examine(url, Origin.WEB, answer))


def _values(page: PageClaims) -> list[object]:
    """Return the values that a page claims, but for those that it takes from its own address."""
    return [claim.value for claim in page.all_claims() if claim.evidence.field != "url"]


def _has_marked_up_values(page: PageClaims) -> bool:
    """Return whether a page's markup gives more than one value, as that of a page without text still can."""
    return len({claim.slot for claim in page.all_claims() if claim.evidence.field not in (None, "url")}) > 1


def _outcome(attempt: Attempt) -> PageClaims | Miss:
    answer, processed = attempt.answer, attempt.processed
    if isinstance(answer, Miss):
        return answer
    if processed is None:
        return Miss(answer.url, Outcome.UNUSABLE, f"HTTP {answer.status}, which is not the page")
    claims = processed.claims
    if claims and (processed.outcome is Outcome.PAGE or _has_marked_up_values(claims)):
        return claims
    return Miss(answer.url, processed.outcome, processed.reason or processed.outcome.value)


class _ClaimReaders:
    """Reads documents for their claims: in a pool's processes, or without one in this process."""

    is_behind = False

    def __init__(self, plan: ExtractPlan, pool: Pool | None) -> None:
        self._plan, self._pool, self._documents = plan, pool, 0

    async def process(self, response: Response) -> ProcessedDocument:
        """Return a document's claims, or why it has none."""
        document = RawDocument(response.url, response.body, response.content_type, response.robots_tag)
        self._documents += 1
        task = _ReadingTask(document, self._plan.cls, self._plan.next_pages > 0, self._documents <= LABELLED_PAGES)
        if self._pool:
            return await self._pool.read(WorkerTask(_read, task), len(response.body))
        seconds = self._plan.settings.reading_timeout
        try:
            with _time_limit(seconds):
                return _read(self._plan.domain, task)
        except _OutOfTime:
            return ProcessedDocument(Outcome.UNREADABLE, too_slow(seconds))
        except Exception as error:
            return ProcessedDocument(Outcome.UNREADABLE, fault(error))


class _ReadingTask(NamedTuple):
    document: RawDocument
    cls: str | None
    finds_next_page: bool
    finds_labels: bool


def _read(domain: Domain, task: _ReadingTask) -> ProcessedDocument:
    from ontocrawl.extraction.pages import labels_on, read_page  # late, since a pool's parent reads no page

    if is_sitemap(task.document.body):
        return ProcessedDocument(Outcome.SITEMAP, "it is a sitemap, not a page; `gather` follows its links")
    if isinstance(page := page_of(task.document), ProcessedDocument):
        return page
    claims = read_page(page, domain, task.cls)
    if task.finds_labels:
        claims = replace(claims, labels=labels_on(page))
    if task.finds_next_page:
        from ontocrawl.lists.pagination import next_link  # late, since it brings in all of list finding

        link = next_link(page)
        claims = replace(claims, reading=replace(claims.reading, next_url=link.url if link else None))
    scripts = scripts_in(task.document, page) if is_empty_shell(page) else None
    return ProcessedDocument(Outcome.EMPTY_SHELL if scripts else Outcome.PAGE, scripts=scripts, claims=claims)


class _OutOfTime(BaseException):
    """No `Exception`, so that no parser takes it for an error of its own."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Raise `_OutOfTime` in the block after some seconds, where the system has alarms."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        raise _OutOfTime

    handler = signal.signal(signal.SIGALRM, interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)

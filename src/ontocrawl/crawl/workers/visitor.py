"""Takes one URL or document as far as it goes without the database."""

from collections.abc import Callable, Collection, Mapping
from contextlib import AsyncExitStack
from http import HTTPStatus
from typing import Protocol

from ontocrawl.crawl.workers.results import Attempt, Origin, ProcessedDocument
from ontocrawl.fetch import Answer, Miss, Response, Settings, Visit, Web, canonical
from ontocrawl.fetch.answers import NOT_MODIFIED, messages_of, redirect_target
from ontocrawl.fetch.browser.renderer import NotRendered, Renderer
from ontocrawl.fetch.http.pace import Pace
from ontocrawl.fetch.revalidation import HeldVersion
from ontocrawl.fetch.waiting import follow_redirects, wait_for_answer
from ontocrawl.outcomes import Outcome

NO_RENDERING = "a script builds it, and it was not rendered"

#: What the database holds of a URL: its page's version, or those of its mailbox's messages, by their URLs.
HeldVersions = Mapping[str, HeldVersion]


class Readers(Protocol):
    """The reading processes of this machine, or those of a cluster."""

    @property
    def is_behind(self) -> bool: ...

    async def process(self, response: Response) -> ProcessedDocument: ...


class Visitor:
    """Fetches a URL, has its document read, and renders it if a script builds it."""

    def __init__(self, pool: Readers, web: Web | None, renderer: Renderer | None) -> None:
        self.pool = pool
        self._web = web
        self._renderer = renderer
        #: The URLs that are asked for once more, with a cookie or in a spelling that the register doesn't keep.
        self._spellings: dict[str, str] = {}
        #: Those that are asked for once more without conditions, since their 304 had new rules for robots.
        self._unconditional: set[str] = set()

    async def visit(self, url: str, held: HeldVersions, left_host: Callable[[Visit], None]) -> list[Attempt]:
        """Fetch and read a URL, and return the attempts.

        No attempt means that the URL is to be tried again. `left_host` is called before the page is read.
        """
        assert self._web, "only a run that has a web leases URLs"
        version = held.get(url)
        if version and version.is_shell and self._renderer and self._renderer.problem is None:
            version = None  # the same shell may get other data, or a browser that it did not have
        conditions = version.conditions if version and url not in self._unconditional else {}
        visit = await self._web.visit(self._spellings.get(url, url), conditions)
        left_host(visit)
        if visit.answer is None:
            return []
        self._unconditional.discard(url)
        if conditions and version and _contradicts(visit.answer, version):
            self._unconditional.add(url)
            return []
        target = redirect_target(visit.answer)
        has_changed = target != url or (isinstance(visit.answer, Response) and visit.answer.sets_cookie)
        if self._spellings.pop(url, None) is None and target and has_changed and canonical(target) == url:
            self._spellings[url] = target
            return []
        messages = messages_of(visit.answer) if isinstance(visit.answer, Response) else None
        if messages is None:
            return [await self.examine(url, Origin.WEB, visit.answer, version)]
        parts = [(canonical(part.url) or part.url, part) for part in messages]
        attempts = [await self.examine(name, Origin.MAILBOX, part, held.get(name)) for name, part in parts]
        return [*attempts, Attempt(url, Origin.WEB, visit.answer, ProcessedDocument(Outcome.MAILBOX))]

    async def fetch(self, url: str, most_redirects: int) -> Answer:
        """Return a URL's last answer. Unlike `visit`, wait for its host and follow its redirects."""
        web = self._web
        assert web, "only a run that has a web fetches URLs"
        return await follow_redirects(url, lambda hop: wait_for_answer(hop, lambda: web.visit(hop, {})), most_redirects)

    async def examine(self, url: str, origin: Origin, answer: Answer, held: HeldVersion | None = None) -> Attempt:
        """Read an answer's document, if it has one that differs from the `held` version, and return the attempt."""
        if isinstance(answer, Miss) or not answer.is_document:
            return Attempt(url, origin, answer)
        if answer.status == HTTPStatus.ACCEPTED:  # as firewalls answer with a challenge
            return Attempt(url, origin, Miss(url, Outcome.UNUSABLE, "HTTP 202 Accepted, which is not the page"))
        processed = await self._process(answer, held)
        if processed.outcome is Outcome.EMPTY_SHELL:
            processed = processed._replace(reason=NO_RENDERING)
        if self._renderer and origin is Origin.WEB and processed.scripts:
            try:
                answer = await self._renderer.render(answer, processed.scripts)
            except NotRendered as error:
                processed = processed._replace(reason=str(error))
            else:
                processed = _as_rendered(await self._process(answer, held))
        return Attempt(url, origin, answer._replace(body=b""), processed)

    async def _process(self, response: Response, held: HeldVersion | None) -> ProcessedDocument:
        if held and held.is_repeated_by(response):
            return ProcessedDocument(Outcome.UNCHANGED, digest=held.digest)
        return await self.pool.process(response)


def _contradicts(answer: Answer, version: HeldVersion) -> bool:
    """Return whether an answer says that a page is not modified, but has other rules for robots."""
    return isinstance(answer, Response) and answer.status == NOT_MODIFIED and not version.has_headers_of(answer)


def _as_rendered(processed: ProcessedDocument) -> ProcessedDocument:
    is_empty = processed.outcome is Outcome.EMPTY_SHELL
    reason = "it is empty even in a browser" if is_empty else processed.reason or "rendered in a browser"
    return processed._replace(reason=reason)


def live_visitor(
    opened: AsyncExitStack,
    pool: Readers,
    settings: Settings,
    trusted: Collection[str],
    allow_private: bool,
    pace: Pace | None = None,
) -> Visitor:
    """Return a visitor of the live web, whose client and browser close with `opened`."""
    # Late, since reading files needs no HTTP client.
    from ontocrawl.fetch.browser.subresources import Subresources
    from ontocrawl.fetch.http.client import Client
    from ontocrawl.fetch.http.live import LiveWeb

    client = Client(settings, trusted, allow_private)
    opened.push_async_callback(client.close)
    web = LiveWeb(client, pace)
    subresources = Subresources(web, settings, allow_private)
    opened.push_async_callback(subresources.close)
    renderer = Renderer(subresources, settings)
    opened.push_async_callback(renderer.close)
    return Visitor(pool, web, renderer if settings.render else None)

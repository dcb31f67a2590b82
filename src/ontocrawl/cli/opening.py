"""Opens the few pages that a command is given, without a database. URLs are fetched as politely as in a crawl."""

import asyncio
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self

from ontocrawl.crawl.inputs.sources import sort_sources
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Answer, Miss, Response, Settings
from ontocrawl.fetch.answers import printable
from ontocrawl.fetch.canonical import hostname_of, is_web
from ontocrawl.fetch.sources.files import read_paths
from ontocrawl.page import Page, parse_untrusted

if TYPE_CHECKING:
    from ontocrawl.fetch.http.client import Client
    from ontocrawl.fetch.http.live import LiveWeb


def tell(message: str) -> None:
    print("ontocrawl:", *map(printable, message.split("\n")), file=sys.stderr)


def refuse(message: str) -> None:
    raise OntocrawlError(message)


class Opener:
    """Opens pages by URL or path.

    Hosts that the user names may be private; hosts that a page or a wrapper file names may not.
    """

    def __init__(self, settings: Settings, allow_private: bool) -> None:
        self._settings, self._allow_private = settings, allow_private
        self._trusted: set[str] = set()
        self._runner = asyncio.Runner()
        self._live: tuple[Client, LiveWeb] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._runner.run(self._live[0].close())
        self._runner.close()

    def trust(self, sources: Iterable[str]) -> None:
        """Call it with all that the user named, before the first page is opened."""
        self._trusted.update(map(hostname_of, sort_sources(sources, lambda _: None).seeds))

    def one(self, source: str) -> Page:
        return _page(self.response(source), source)

    def response(self, source: str) -> Response:
        answers = self._answers([source])
        first = next(answers, None)
        if first is None or next(answers, None):
            raise OntocrawlError(f"{source} holds {'several pages' if first else 'no page'}; name one URL or file")
        if isinstance(first, Miss):
            raise OntocrawlError(f"{source}: {first.reason}")
        return first

    def all(self, sources: Iterable[str]) -> Iterator[Page]:
        """Yield the pages of the sources. A page that can't be had is reported and skipped."""
        for answer in self._answers(sources):
            try:
                if isinstance(answer, Miss) or answer.is_document:
                    yield _page(answer, answer.url)
            except OntocrawlError as error:
                tell(str(error))

    def linked(self, url: str, page: Page) -> Page:
        """Open a URL that a page links to. A web page leads only to web pages, and a file only to files."""
        if is_web(url) != is_web(page.url) or not (is_web(url) or url.startswith("file:")):
            raise OntocrawlError(f"{url} is not followed from {page.url}; give the first page's URL instead")
        return _page(self._runner.run(self._fetch(url)), url) if is_web(url) else self.one(url)

    def _answers(self, sources: Iterable[str]) -> Iterator[Answer]:
        for found in [sort_sources([source], tell) for source in sources]:
            yield from read_paths(found.paths, self._settings, tell)
            for url in found.seeds:
                yield self._runner.run(self._fetch(url))

    async def _fetch(self, url: str) -> Answer:
        if self._live is None:
            # Late, since reading files needs no HTTP client.
            from ontocrawl.fetch.http.client import Client
            from ontocrawl.fetch.http.live import LiveWeb

            client = Client(self._settings, self._trusted, self._allow_private)
            self._live = client, LiveWeb(client)
        return await self._live[1].fetch(url)


def _page(answer: Answer, name: str) -> Page:
    if isinstance(answer, Miss):
        raise OntocrawlError(f"{name}: {answer.reason}")
    try:
        return parse_untrusted(answer.body, answer.url, answer.content_type)
    except OntocrawlError as error:
        raise OntocrawlError(f"{name} can't be read: {error}") from error

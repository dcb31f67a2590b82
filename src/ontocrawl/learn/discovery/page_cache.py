"""The stored pages as the loop needs them: every page's text and captions at hand, and the whole page on demand."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import zstandard
from sqlalchemy import select

from ontocrawl.agents.learned.captions import captions_of
from ontocrawl.agents.learned.token_rules import own_text
from ontocrawl.page import Page, UnreadablePage, UnsupportedFormat
from ontocrawl.store import Database
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.schema.crawl import urls
from ontocrawl.urls import path_of, site_host

PAGES_AT_HAND = 64

_OWN_FOLDER = re.compile(r"/(?:~|view/|site/)[^/]+")


@dataclass(frozen=True, slots=True, eq=False)
class CachedPage:
    """A stored page. Evidence is independent if it comes from different sites."""

    url_id: int
    version_id: int
    url: str
    site: str
    packed: bytes

    @property
    def text(self) -> str:
        """The page's text, without its title, menus and footer."""
        return zstandard.decompress(self.packed).decode()


def site_of(url: str) -> str:
    """Return a page's host, or a user's folder on it. Each local file stands for itself."""
    own = _OWN_FOLDER.match(path_of(url))
    return site_host(url) + (own[0] if own else "") if url.startswith("http") else url


class PageCache:
    """The stored pages' texts and captions, with each whole page parsed on demand."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.leaves: list[CachedPage] = []
        #: The pages that have each word as a caption.
        self.captioned: dict[str, list[CachedPage]] = defaultdict(list)
        self.page: Callable[[CachedPage], Page] = lru_cache(PAGES_AT_HAND)(lambda leaf: self._parsed(leaf.version_id))
        self._seen: set[int] = set()
        self._texts: set[int] = set()

    def __iter__(self) -> Iterator[CachedPage]:
        return iter(self.leaves)

    def stock(self) -> int:
        """Take in the pages that are new to it, except for copies, and say how many."""
        stored = select(urls.c.id, urls.c.version_id).where(urls.c.version_id.is_not(None), ~urls.c.gone)
        with self._database.connect() as connection:
            new = [row for row in connection.execute(stored.order_by(urls.c.url)) if row.id not in self._seen]
        before = len(self.leaves)
        for url_id, version_id in new:
            self._seen.add(url_id)
            try:
                self._add(url_id, version_id, self._parsed(version_id))
            except (UnreadablePage, UnsupportedFormat):  # `status` has these already
                continue
        return len(self.leaves) - before

    def _add(self, url_id: int, version_id: int, page: Page) -> None:
        text = own_text(page)
        if (mark := hash(text.strip())) in self._texts:
            return
        self._texts.add(mark)
        leaf = CachedPage(
            url_id, version_id, page.url, site_of(page.url), zstandard.compress(text.encode(errors="replace"))
        )
        self.leaves.append(leaf)
        for word in {caption.word for caption in captions_of(page)}:
            self.captioned[word].append(leaf)

    def _parsed(self, version_id: int) -> Page:
        with self._database.connect() as connection:
            version = load_version(connection, version_id)
        return version.parsed()

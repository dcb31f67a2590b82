"""The pages that present one thing."""

import hashlib
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ontocrawl.agents import site
from ontocrawl.agents.results import Claim
from ontocrawl.domain import Domain
from ontocrawl.settle.values.choosing import SourcePage, choose, choose_class
from ontocrawl.store.structs import Choice, ReadPage
from ontocrawl.urls import address, path_of

#: What a page's claims gain or lose by its place in its whole.
HEAD, RESTATED, PART, UNLINKED, LEFT_OVER = 1.0, 0.5, 0.0, -0.5, -4.0


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:16]


def edition_marks(path: str) -> set[str]:
    """Return the years that a path may name, as two digits."""
    return set(site.EDITION.findall(path))


def is_folder_index(url: str) -> bool:
    """Return whether a URL is the one index page of its folder, as `index.php?id=4` and `index21.html` are not."""
    return site.is_index(url) and "?" not in url and not site.has_edition(url)


class Contribution(NamedTuple):
    """What a page adds to the whole with a key, which another shard settles."""

    page: ReadPage
    key: str
    #: None for a copy, whose claims don't count.
    standing: float | None
    #: Whether it is one of the whole's pages, or only tells of the thing.
    is_part: bool


@dataclass(eq=False)
class Whole:
    """The pages of one host that present one thing.

    `cls` is the class that the cases gave; `exact_class` and `choices` are for when all pages have joined.
    """

    domain: Domain
    cls: str
    head: ReadPage
    score: float
    #: Whether the head is an inner page that only restates the thing, whose site's front says too little.
    is_inner: bool = False
    #: The pages whose claims count, the head first.
    sources: list[SourcePage] = field(default_factory=list)
    #: Those, and the pages that are only copies.
    pages: list[ReadPage] = field(default_factory=list)
    #: The addresses that its pages link to.
    reach: set[str] = field(default_factory=set)
    #: Pages that are not its own, each with only its claims about the thing.
    told: list[SourcePage] = field(default_factory=list)

    def add(self, page: ReadPage, standing: float) -> None:
        self.sources.append(SourcePage(page, standing))
        self.pages.append(page)
        self.reach |= page.links

    def tell(self, page: ReadPage, claims: list[Claim], standing: float) -> None:
        self.told.append(SourcePage(replace(page, reading=replace(page.reading, claims=tuple(claims))), standing))

    def drop_parts(self, pages: Container[ReadPage]) -> None:
        """Take out some pages, other than the head."""
        self.sources[1:] = [source for source in self.sources[1:] if source.page not in pages]
        self.pages[1:] = [page for page in self.pages[1:] if page not in pages]

    def contributions(self) -> Iterator[Contribution]:
        """Yield what each page adds."""
        standings = {source.page: source.standing for source in self.sources}
        yield from (Contribution(page, self.key, standings.get(page), True) for page in self.pages)
        yield from (Contribution(source.page, self.key, source.standing, False) for source in self.told)

    def receive(self, contribution: Contribution) -> None:
        """Add a page of another shard."""
        page, _, standing, is_part = contribution
        self.pages += [page] * is_part
        if standing is not None:
            (self.sources if is_part else self.told).append(SourcePage(page, standing))

    def __post_init__(self) -> None:
        self.key = digest(self.address, self.cls)

    @cached_property
    def address(self) -> str:
        return address(self.head.url)

    @cached_property
    def folder(self) -> str:
        return site.site_folder(self.head.url) if self.is_inner else site.folder_of(self.head.url)

    @cached_property
    def owns_folder(self) -> bool:
        return is_folder_index(self.head.url) and self.folder == site.folder_of(self.head.url)

    @property
    def is_gone(self) -> bool:
        """Whether the web no longer has its first page, not even as another of its pages."""
        return self.head.gone and all(page.url != self.head.moved_to for page in self.pages)

    def marks_of(self, page: ReadPage) -> set[str]:
        """Return the edition marks in a page's path below the whole's folder."""
        return edition_marks(path_of(page.url).removeprefix(self.folder))

    @cached_property
    def own_values(self) -> dict[str, list[Choice]]:
        """What the head says by itself."""
        return choose(self.domain, self.cls, self.sources[:1], single_only=True)

    @cached_property
    def class_choices(self) -> list[Choice]:
        return choose_class(self.domain, self.cls, self.sources)

    @cached_property
    def exact_class(self) -> str:
        return self.domain.concrete(next((c.value for c in self.class_choices if c.won), self.cls))

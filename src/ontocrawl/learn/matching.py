"""Finds the stored page of each label, and reports the labels that can't be used."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, select

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import canonical
from ontocrawl.fetch.canonical import bare
from ontocrawl.learn.labels import Label, Warn
from ontocrawl.page import Page
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.schema.crawl import urls
from ontocrawl.urls import address, site_host

#: The rows that are named for each kind of fault.
MOST_NAMED = 10
MOST_REDIRECTS = 10


def labelled_pages(connection: Connection, labels: Sequence[Label], warn: Warn, follow: bool) -> dict[int, str | None]:
    """Return the class of each page that has one clear label, by its id. `follow` gives a redirect's to its target."""
    given = PageRegister(connection).by_page(labels, warn, follow)
    clashing = [own for own in given.values() if len({label.cls for label in own}) > 1]
    clashes = (", and ".join(f"{label.cls or 'none'} in {label.place}" for label in own) for own in clashing)
    named = [f"{own[0].url} is {clash}" for own, clash in zip(clashing, clashes, strict=True)]
    report(named, "labels that conflict", warn)
    clear = {page: own[0] for page, own in given.items() if len({label.cls for label in own}) == 1}
    return _learnable(clear, warn)


def _learnable(clear: Mapping[int, Label], warn: Warn) -> dict[int, str | None]:
    examples: dict[str | None, list[Label]] = defaultdict(list)
    for label in clear.values():
        examples[label.cls].append(label)
    lone = {cls: own[0] for cls, own in examples.items() if cls and len(own) == 1}
    report(
        [f'{label.place}: the only example of "{cls}"; label more' for cls, label in lone.items()],
        "labels that are alone",
        warn,
    )
    usable = examples.keys() - lone.keys()
    if not usable - {None}:
        raise OntocrawlError("no class has two labelled pages that could be read; nothing was written")
    if len(usable) == 1:
        raise OntocrawlError("all labels give one class; add some pages that are not of it, with an empty class")
    if None not in usable:
        warn("no label has an empty class, so most pages will get one of the classes; label some that are of none")
    return {page: label.cls for page, label in clear.items() if label.cls in usable}


def report(faults: Sequence[str], what: str, warn: Warn) -> None:
    """Warn of the first few things that were skipped, and count the others, which are `what`."""
    for fault in faults[:MOST_NAMED]:
        warn(f"skipped {fault}")
    if len(faults) > MOST_NAMED:
        warn(f"skipped {len(faults) - MOST_NAMED} more {what}")


class PageRegister:
    """A database's pages, by any spelling of their URLs."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        columns = (urls.c.id, urls.c.url, urls.c.version_id, urls.c.redirect_id, urls.c.reason)
        ended = select(*columns).where(urls.c.outcome.is_not(None)).order_by(urls.c.id)
        self._rows = {row.id: row for row in connection.execute(ended)}
        self._by_url = {row.url: row for row in self._rows.values()}
        self._pages = {address(row.url): row for row in self._rows.values() if row.version_id}

    def by_page(self, labels: Sequence[Label], warn: Warn, follow: bool) -> dict[int, list[Label]]:
        """Return the labels by their page's id, and warn of those that have none."""
        given: dict[int, list[Label]] = defaultdict(list)
        lost = []
        for label in labels:
            if isinstance(found := self._page_of(label.url, follow), int):
                given[found].append(label)
            else:
                lost.append(f"{label.place}: {label.url or 'the row'} {found}")
        report(lost, "labels that have no readable page", warn)
        return given

    def stored(self) -> list[tuple[int, str]]:
        """Return the id and the URL of each page."""
        return [(row.id, row.url) for row in self._pages.values()]

    def page(self, url_id: int) -> Page | None:
        """Return a stored page, or None if it can't be read."""
        try:
            return load_version(self._connection, self._rows[url_id].version_id).parsed()
        except OntocrawlError:
            return None

    def linked_from(self, page: Page, most: int) -> list[Page]:
        """Return the first stored pages on a page's host that it links to."""
        local = (link.url for link in page.links if site_host(link.url) == site_host(page.url))
        found = dict.fromkeys(self._page_of(url, follow=True) for url in dict.fromkeys(local))
        return list(filter(None, map(self.page, [url_id for url_id in found if isinstance(url_id, int)][:most])))

    def _page_of(self, typed: str, follow: bool) -> int | str:
        """Return the page's id, or why there is none."""
        if not (url := canonical(typed)):
            return "is no URL, and no file" if typed else "has no URL"
        row = self._by_url.get(bare(url))
        for _ in range(MOST_REDIRECTS if follow else 0):
            row = self._rows.get(row.redirect_id, row) if row else None
        if row and row.version_id:
            return int(row.id)
        if row and row.redirect_id and address(self._rows.get(row.redirect_id, row).url) != address(url):
            return "is a redirect; label its target"
        if other := self._pages.get(address(url)):
            return int(other.id)
        if row and row.redirect_id:
            return "is a redirect; label its target"
        return f"gave no page: {row.reason}" if row and row.reason else "is not among the pages of the sources"

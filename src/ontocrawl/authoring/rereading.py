"""Reads the pages of some answers with a domain, in a database of its own that is then thrown away."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, select

from ontocrawl import crawl
from ontocrawl.crawl.inputs.backlog import stored_response
from ontocrawl.domain import Domain, load_domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Response
from ontocrawl.fetch.canonical import canonical, is_web
from ontocrawl.fetch.sources.warc_writing import write_records
from ontocrawl.mediator.rows import entity_rows, page_rows
from ontocrawl.page.media_types import POSTSCRIPT, content_type_for
from ontocrawl.store import Database
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.store.access.register import final_target
from ontocrawl.store.schema.crawl import urls
from ontocrawl.urls import address, site_host

Thing = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Sample:
    """An archive of the pages to be scored, and where each URL led."""

    archive: Path
    #: For each URL that gave a page, that page's URL.
    pages: dict[str, str]


def latest_domain(database: Database | None) -> Domain:
    """Return the database's domain as its files are now, or its stored copy if they are gone."""
    stored = domain_of(database) if database else load_domain()
    return load_domain(stored.name) if Path(stored.name).is_absolute() and Path(stored.name).exists() else stored


@contextmanager
def sample_of(
    wanted: Sequence[str], database: Database | None, fetch: Callable[[str], Response], warn: Callable[[str], None]
) -> Iterator[Sample]:
    """Yield the pages, with all that the database has of their sites, since a thing's values may be on any of its
    pages.

    Files are read from the disk, and `fetch` gets what the database lacks.
    """
    with TemporaryDirectory(prefix="ontocrawl-") as folder:
        sample = Sample(Path(folder, "pages.warc"), {})
        with sample.archive.open("wb") as out:
            write_records(out, _responses(wanted, database, fetch, warn, sample.pages), compress=False)
        if not sample.pages:
            raise OntocrawlError("none of the labelled pages could be read")
        yield sample


def things_by_page(sample: Sample, domain: Domain) -> dict[str, Thing | None]:
    """Return, for each URL of the sample, the row of the thing that its page presents or is part of."""
    with TemporaryDirectory(prefix="ontocrawl-") as folder:
        db = Path(folder, "trial.db")
        with Database(db, "create") as database:  # which the run reads with, even if its folder is gone
            database.set_meta("domain", domain.source.to_json())
        # PostScript is run only where it is named, and not from an archive.
        programs = [url for url in sample.pages.values() if not is_web(url) and content_type_for(url) == POSTSCRIPT]
        crawl.gather(crawl.Plan(sources=[sample.archive, *programs]), db)
        with Database(db) as database, database.connect() as connection:
            presented = {_place(row["url"]): row["entity"] for row in page_rows(connection, domain)}
            ids = {url: presented.get(_place(page)) for url, page in sample.pages.items()}
            needed, tops = set(ids.values()), (name for name, cls in domain.classes.items() if not cls.is_a)
            things = {r["id"]: r for cls in tops for r in entity_rows(connection, domain, cls) if r["id"] in needed}
    return {url: things.get(entity) for url, entity in ids.items()}


def _place(url: str) -> str:
    return canonical(url) or url


def _responses(
    wanted: Sequence[str],
    database: Database | None,
    fetch: Callable[[str], Response],
    warn: Callable[[str], None],
    pages: dict[str, str],
) -> Iterator[Response]:
    """Yield the wanted pages, stored or fetched, and note in `pages` where each URL led."""
    if database:
        with database.connect() as connection:
            yield from _stored(connection, list(filter(is_web, wanted)), pages)
    for url in wanted:
        try:
            if url not in pages:
                yield (response := fetch(url))
                pages[url] = response.url
        except OntocrawlError as error:
            warn(f"{error}; it is not scored")


def _stored(connection: Connection, wanted: list[str], pages: dict[str, str]) -> Iterable[Response]:
    targets = {url: _redirected(connection, url) for url in wanted}
    hosts = {site_host(target) for target in targets.values()}
    stored = select(urls.c.final_url, urls.c.version_id).where(urls.c.version_id.is_not(None)).order_by(urls.c.url)
    versions = {url: version for url, version in connection.execute(stored) if site_host(url) in hosts}
    spellings = {address(url): url for url in versions}
    for url, target in targets.items():
        if page := (target if target in versions else spellings.get(address(target))):
            pages[url] = page
    return (stored_response(connection, version) for version in versions.values())


def _redirected(connection: Connection, url: str) -> str:
    url_id = connection.scalar(select(urls.c.id).where(urls.c.url == _place(url)))
    return url if url_id is None else final_target(connection, url_id).final_url or url

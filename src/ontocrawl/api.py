"""The library's calls that fetch and read. Each blocks until it is done, also inside a running event loop."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ontocrawl import crawl
from ontocrawl.domain.fields import domain_to_gather
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Settings
from ontocrawl.store import DEFAULT_DATABASE, Database
from ontocrawl.store.access.entities import count_entities
from ontocrawl.store.location import Location


@dataclass(frozen=True, slots=True)
class Summary:
    """What came of one call."""

    #: Why it ended, in words.
    stop: str
    #: The pages that it fetched or took from files.
    pages: int
    #: Its attempts, counted by outcome.
    outcomes: Mapping[str, int]
    #: The seeds that gave no page, each with the reason.
    lost_seeds: Mapping[str, str]
    #: The things that pages in the database present, counted by exact class.
    found: Mapping[str, int]
    #: For each limit of size that was hit, the URLs of the pages that were read only in part.
    limits: Mapping[str, Sequence[str]]


def gather(
    *sources: Location,
    db: Location = DEFAULT_DATABASE,
    domain: Location | None = None,
    fields: str | Sequence[str] | None = None,
    cls: str | None = None,
    agents: Sequence[str] = (),
    want: str | Sequence[str] = (),
    about: str | None = None,
    search: str | Sequence[str] = (),
    scope: Literal["site", "web"] = "site",
    include: str | Sequence[str] = (),
    exclude: str | Sequence[str] = (),
    max_pages: int | None = None,
    max_seconds: float | None = None,
    max_entities: int | None = None,
    archive: Location | None = None,
    delay: float | None = None,
    allow_private: bool = False,
    settings: Location | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Summary:
    """Do what `ontocrawl gather` does. Arguments are its options; `max_seconds` is --max-time, and `cls` --class."""
    if not all(isinstance(source, str | os.PathLike) for source in sources):
        raise OntocrawlError("give each source as an argument of its own: gather(*urls)")
    if fields is None and cls is not None:
        raise OntocrawlError('cls goes with fields, such as fields="name, price"')
    sought = domain if fields is None else domain_to_gather(fields, cls, domain).compiled()
    plan = crawl.Plan(
        sources=sources,
        want=want,
        about=about,
        search=search,
        scope=scope,
        include=include,
        exclude=exclude,
        max_pages=max_pages,
        max_seconds=max_seconds,
        max_entities=max_entities,
        archive=archive,
        allow_private=allow_private,
        workers=workers,
        cluster=cluster,
    )
    running = [agents] if isinstance(agents, str) else agents
    return _summary(crawl.gather(plan, db, domain=sought, agents=running, settings=_settings(settings, delay)), db)


def refresh(
    db: Location = DEFAULT_DATABASE,
    *,
    max_pages: int | None = None,
    delay: float | None = None,
    settings: Location | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Summary:
    """Ask again for the stored pages, as `ontocrawl refresh` does."""
    plan = crawl.Plan(max_pages=max_pages, workers=workers, cluster=cluster)
    return _summary(crawl.refresh(plan, db, settings=_settings(settings, delay)), db)


def reread(
    db: Location = DEFAULT_DATABASE,
    *,
    domain: Location | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Summary:
    """Read the stored pages again, without a request, as `ontocrawl reread` does."""
    return _summary(crawl.reread(crawl.Plan(workers=workers, cluster=cluster), db, domain=domain), db)


def _settings(file: Location | None, delay: float | None) -> Settings:
    if delay is not None and not 0 <= delay < math.inf:
        raise OntocrawlError("delay is a number of seconds, 0 or more")
    settings = crawl.load_settings(file) if file else Settings()
    return settings if delay is None else replace(settings, delay=delay)


def _summary(report: "crawl.Report", db: Location) -> Summary:
    with Database(db) as database, database.connect() as connection:
        found = count_entities(connection)
    outcomes = {str(outcome): count for outcome, count in report.outcomes.items()}
    return Summary(str(report.stop), report.pages, outcomes, report.lost_seeds, found, report.limits)

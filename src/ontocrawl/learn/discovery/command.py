"""`discover`: runs the loop over a database, saves its rules as a domain, and stores what it found."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ontocrawl import crawl
from ontocrawl.agents.context import QUOTED
from ontocrawl.crawl.writing import open_for_writing
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Settings
from ontocrawl.fetch.search import NO_ENGINE, configured_engines
from ontocrawl.learn.discovery.examples import Start, class_named, start_of
from ontocrawl.learn.discovery.knowledge import Knowledge, Sighting, StoredRejections, Strategy
from ontocrawl.learn.discovery.loop import Cycle, DiscoveryLoop
from ontocrawl.learn.discovery.page_cache import PageCache
from ontocrawl.learn.discovery.saving import WEIGHTS, RulesFile
from ontocrawl.store import DEFAULT_DATABASE, Database
from ontocrawl.store.access.discoveries import (
    Discovery,
    discoveries_of,
    file_name,
    replace_discoveries,
    replace_examples,
)
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.urls import site_host
from ontocrawl.values import key

DEFAULT_CYCLES, MOST_CYCLES = 4, 20
#: The pages that one cycle's searches may fetch.
SEARCHED_PAGES = 30
NO_PLACE = "write them as the pages do, or gather pages that have them"


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """What a user asks of `discover`. Each field is an option of `ontocrawl discover`."""

    cls: str
    examples: Sequence[str] = ()
    reject: Sequence[str] = ()
    cycles: int = DEFAULT_CYCLES
    out: Path | None = None
    search: bool = False
    allow_private: bool = False
    workers: int | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.cycles <= MOST_CYCLES:
            raise OntocrawlError(f"--cycles must be from 1 to {MOST_CYCLES}")


@dataclass(frozen=True, slots=True)
class Result:
    """What a run of `discover` found and saved."""

    cls: str
    #: Whether the domain had no such class.
    is_new: bool
    cycles: list[Cycle]
    #: The examples that no page names, and those that were forgotten.
    missing: list[str]
    forgotten: list[str]
    #: What an earlier run found, and this one does not.
    withdrawn: list[str]
    #: How many names the pages gave, the examples included, and on how many sites.
    names: int
    sites: int
    rules: Path


def discover(
    request: Request,
    db: str | os.PathLike[str] = DEFAULT_DATABASE,
    *,
    settings: Settings | None = None,
    watcher: crawl.Watcher | None = None,
    on_cycle: Callable[[Cycle], None] = lambda _: None,
) -> Result:
    """Run the loop, save its rules and store its finds. Each run starts from the examples alone."""
    plan = crawl.Plan(allow_private=request.allow_private, workers=request.workers)
    if request.search and not configured_engines():
        raise OntocrawlError(NO_ENGINE)
    with open_for_writing(db, create=request.search) as database, database.connect() as connection:
        domain = domain_of(database)
        start = start_of(connection, domain, class_named(request.cls, domain), request.examples, request.reject)
        known = Knowledge(start.examples, start.kind, StoredRejections(connection, domain, start.cls, start.unwanted))
        former = {key(found.name): found.name for found in discoveries_of(connection, start.cls)}
        file = RulesFile(request.out or _folder(database, domain), start.cls, domain)
    agents = domain.source.agents

    def search(queries: Sequence[str]) -> None:
        searching = replace(plan, search=queries, max_pages=SEARCHED_PAGES)
        _unless_interrupted(crawl.gather(searching, db, agents=agents, settings=settings, watcher=watcher))

    with Database(db) as database:  # for reading, since a search must be able to write
        (cache := PageCache(database)).stock()
        loop, cycles = DiscoveryLoop(cache, known, start.cls, search if request.search else None), []
        for cycle in loop.run(request.cycles):
            if not (known.places or former or request.reject):
                raise OntocrawlError(f"no stored page names an example; {NO_PLACE}")
            cycles.append(cycle)
            on_cycle(cycle)
    sightings = loop.sightings()
    found = [_discovery(start, sighting, known) for sighting in sightings]
    with open_for_writing(db) as database, database.begin() as connection:
        file.write(loop, start.unwanted)
        kept = [name for name in start.given if name in known.examples]
        replace_examples(connection, start.cls, kept, start.rejected)
        replace_discoveries(connection, start.cls, found)
    folder = file.folder.resolve()
    _unless_interrupted(crawl.reread(plan, db, domain=folder, agents=agents, settings=settings, watcher=watcher))
    names = {key(discovery.name) for discovery in found}
    return Result(
        cls=start.cls,
        is_new=start.cls not in domain.classes,
        cycles=cycles,
        missing=[name for name in start.given if key(name) not in names and name in known.examples],
        forgotten=[name for name in start.given if name not in known.examples],
        withdrawn=[name for k, name in former.items() if k not in names],
        names=len(names),
        sites=len({sighting.leaf.site for sighting in sightings}),
        rules=file.path,
    )


def _unless_interrupted(report: crawl.Report) -> None:
    if report.stop is crawl.Stop.INTERRUPTED:
        raise OntocrawlError("interrupted; the same command starts again, and keeps the pages that it has fetched")


def _folder(database: Database, domain: Domain) -> Path:
    """Return the database's domain if that has discovered rules already, and else a folder beside the file, or here."""
    own = Path(domain.name)
    if own.is_absolute() and own.is_dir() and any(own.glob(file_name("*"))):
        return own
    path = database.path or Path(database.name)
    return path.with_name(f"{path.stem}-domain")


def _discovery(start: Start, sighting: Sighting, known: Knowledge) -> Discovery:
    (_, first, last, link), leaf = sighting.entry, sighting.leaf
    name, text = sighting.entry.name, leaf.text
    if name in known.examples:
        reason = "given as an example" if start.given else "the database had it"
        sighting = replace(sighting, strategy=Strategy.EXAMPLE, cycle=0, reason=reason)
    before, after = (
        text[max(first - QUOTED, 0) : first].rpartition("\n")[2],
        text[last : last + QUOTED].partition("\n")[0],
    )
    quote = f"{before}{sighting.entry.name}{after}".strip()
    place = leaf.url_id, leaf.version_id, site_host(leaf.url), first, last
    how = sighting.strategy.value, sighting.cycle, sighting.reason, WEIGHTS[sighting.strategy]
    return Discovery(start.cls, name, *place, quote, link, *how)

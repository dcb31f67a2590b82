"""gather, refresh and reread. Each blocks until it is done; Ctrl-C makes it wind down and report."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ontocrawl.crawl import jobs
from ontocrawl.crawl.execution import Warnings, carry_out
from ontocrawl.crawl.inputs.sources import sort_sources
from ontocrawl.crawl.jobs import Job
from ontocrawl.crawl.plan import Plan
from ontocrawl.crawl.recording import revisits
from ontocrawl.crawl.report import Report, Watcher
from ontocrawl.crawl.writing import open_for_writing
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Settings
from ontocrawl.fetch.sources.warc import require_warc
from ontocrawl.store import DEFAULT_DATABASE, Database
from ontocrawl.store.location import Location
from ontocrawl.store.schema.crawl import urls
from ontocrawl.store.system import DatabaseUnavailable

if TYPE_CHECKING:
    from ontocrawl.crawl.aims import GivenDomain

_WOULD_DROP = (
    "the domain {domain} would drop these things from the database: {dropped}. Nothing was changed. To keep them, "
    "gather into another database with --db"
)
_TO_DROP = "; to drop them, first run `ontocrawl reread --domain {domain}`"


def gather(
    plan: Plan,
    db: Location = DEFAULT_DATABASE,
    *,
    domain: "GivenDomain" = None,
    agents: Sequence[str] = (),
    settings: Settings | None = None,
    watcher: Watcher | None = None,
) -> Report:
    """Fetch and read. `domain` defaults to the database's own; stored pages that it has not read are read too.

    Raise OntocrawlError if the domain would drop things that the database holds.
    """
    warn = Warnings(watcher)
    sources = sort_sources(plan.sources, warn)
    if plan.archive:
        require_warc(Path(plan.archive))
        if not (sources.seeds or plan.search):
            raise OntocrawlError("--archive needs a URL to start from; to read all of an archive, give it as a SOURCE")
    job = Job("gather", plan, sources.with_logins(settings or Settings()), sources.seeds, sources.paths)
    loaded, held = None, _held_domain(db)
    has_domain = domain or agents or held
    has_aims = plan.want or plan.about is not None or plan.search or plan.agent_queries
    only_fetches = plan.fetch_only and plan.sources
    if has_domain or has_aims or not only_fetches:
        from ontocrawl.crawl.aims import aims_of, dropped_by, has_files  # late, since plain fetching needs no domain

        loaded, queries, want, focus = aims_of(plan, domain, agents, held, warn)
        if held and not plan.fetch_only:
            with Database(db) as database:
                if dropped := dropped_by(loaded, database):
                    message = _WOULD_DROP + _TO_DROP * has_files(loaded.source)
                    raise OntocrawlError(message.format(domain=shlex.quote(loaded.name), dropped=dropped))
        job = replace(job, queries=queries, want=want, focus=focus)
    with open_for_writing(db, create=True) as database:
        return carry_out(database, job, loaded, warn)


def refresh(
    plan: Plan | None = None,
    db: Location = DEFAULT_DATABASE,
    *,
    older_than: float = 0.0,
    settings: Settings | None = None,
    watcher: Watcher | None = None,
) -> Report:
    """Ask again for the pages last seen over `older_than` seconds ago, and fetch the new ones that they link to.

    The scope and the archive are the last crawl's, around all seeds so far. The plan gives the budgets.
    """
    from ontocrawl.crawl.aims import focus_of
    from ontocrawl.settle.settling import finish_killed_run
    from ontocrawl.store.access.own_domain import domain_of

    with open_for_writing(db) as database:
        job = _continuation(database, "refresh", plan or Plan(), settings)
        loaded = domain_of(database)
        with database.connect() as connection:
            resumes = jobs.resumes(connection, job)
        if not resumes:
            finish_killed_run(database, loaded)  # or what it found would leave no past
            with database.begin() as connection:
                revisits.clear_due(connection)
                revisits.mark_due(connection, older_than)
        return carry_out(database, replace(job, focus=focus_of(job.plan, loaded)), loaded, Warnings(watcher))


def reread(
    plan: Plan | None = None,
    db: Location = DEFAULT_DATABASE,
    *,
    domain: Location | None = None,
    agents: Sequence[str] | None = None,
    settings: Settings | None = None,
    watcher: Watcher | None = None,
) -> Report:
    """Read every stored page again, without a request. The domain and agents default to the database's own."""
    from ontocrawl.crawl.aims import domain_for, dropped_by, focus_of
    from ontocrawl.store.access.own_domain import source_in

    with open_for_writing(db) as database:
        stored = source_in(database)
        loaded = domain_for(
            domain, (stored.agents if stored and not domain else ()) if agents is None else agents, stored
        )
        warn = Warnings(watcher)
        if dropped := dropped_by(loaded, database):
            warn(f"reading with {loaded.name} drops these things: {dropped}. Their pages and judgements stay")
        job = _continuation(database, "reread", plan or Plan(), settings)
        with database.begin() as connection:
            if not jobs.resumes(connection, job):
                connection.execute(urls.update().where(urls.c.read_with.is_not(None)).values(read_with=None))
        return carry_out(database, replace(job, focus=focus_of(job.plan, loaded)), loaded, warn)


def _continuation(
    database: Database, command: Literal["refresh", "reread"], plan: Plan, settings: Settings | None
) -> Job:
    with database.connect() as connection:
        terms, seeds, queries = jobs.last_crawl(connection)
    plan = replace(plan, **{name: terms[name] for name in ("scope", "include", "exclude") if terms})
    plan = replace(plan, allow_private=plan.allow_private or terms.get("allow_private", False))
    if command == "refresh" and not plan.fetch_only:
        plan = replace(plan, about=terms.get("about"))
    if command == "refresh" and (archive := plan.archive or terms.get("archive")):
        require_warc(Path(archive))
        plan = replace(plan, archive=archive)
    return Job(command, plan, settings or Settings(), tuple(seeds), (), tuple(queries), tuple(terms.get("want", ())))


def _held_domain(db: Location) -> str | None:
    """Return the database's stored domain, if any. It only reads, so a mistake in the options leaves no new file."""
    try:
        with Database(db) as database:
            return database.meta("domain")
    except DatabaseUnavailable:
        raise
    except OntocrawlError:  # what is wrong with it, other than that it is new, is said when it is opened again
        return None

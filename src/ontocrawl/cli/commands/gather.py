"""The commands that fetch and read pages: gather, refresh and reread."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli import crawl_options as option
from ontocrawl.cli.options import DEFAULT_DB, Db, DomainName, Fields, FieldsClass, require_both

if TYPE_CHECKING:
    from ontocrawl.domain import Domain


class ScopeChoice(StrEnum):
    SITE = "site"
    WEB = "web"


def gather(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="URLs, WARC files, folders or files of documents, or files of URLs."),
    ] = None,
    db: Db = DEFAULT_DB,
    domain: DomainName = None,
    fields: Fields = None,
    cls: FieldsClass = None,
    agents: option.Agents = None,
    want: Annotated[
        list[str] | None, typer.Option(metavar="CLASS", help="Steer the crawl toward this class; may be repeated.")
    ] = None,
    about: Annotated[
        str | None, typer.Option(metavar="WORDS", help='Steer the crawl toward a subject, such as "soil ecology".')
    ] = None,
    search: Annotated[
        list[str] | None, typer.Option(metavar="QUERY", help="Start from a search engine's results; may be repeated.")
    ] = None,
    agent_queries: Annotated[
        bool, typer.Option("--agent-queries", help="Search for the agents' own queries too.")
    ] = False,
    scope: Annotated[
        ScopeChoice,
        typer.Option(help="site: the seeds' sites, and the things that they list. web: follow links anywhere."),
    ] = ScopeChoice.SITE,
    include: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Also fetch URLs that contain this; * is any text.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Never fetch URLs that contain this; * is any text.")
    ] = None,
    max_pages: Annotated[
        int | None, typer.Option(metavar="N", help="At most N pages. Default: 1000 from the web, all from files.")
    ] = None,
    max_time: option.MaxTime = None,
    max_entities: Annotated[
        int | None, typer.Option(metavar="N", help="Stop once the database has N things of the wanted classes.")
    ] = None,
    archive: option.Archive = None,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
    fetch_only: Annotated[
        bool, typer.Option("--fetch-only", help="Store pages and follow links; read them later with reread.")
    ] = False,
    no_site_learning: option.NoSiteLearning = False,
    workers: option.Workers = None,
    cluster: option.Cluster = None,
) -> None:
    """Fetch and read pages, and find the things on them. The same command resumes."""
    from ontocrawl import crawl
    from ontocrawl.cli.output.progress import ProgressDisplay
    from ontocrawl.cli.output.summary import conclude

    require_both(fields, cls)
    sought = domain if fields is None else _domain_of(fields, cls, domain)
    plan = crawl.Plan(
        sources=sources or (),
        search=search or (),
        agent_queries=agent_queries,
        scope="web" if scope is ScopeChoice.WEB else "site",
        include=include or (),
        exclude=exclude or (),
        want=option.names(*want or ()),
        about=about,
        max_pages=max_pages,
        max_seconds=option.seconds("--max-time", max_time),
        max_entities=max_entities,
        archive=archive,
        allow_private=allow_private,
        fetch_only=fetch_only,
        site_learning=not no_site_learning,
        workers=workers,
        cluster=cluster,
    )
    manners = option.settings(settings, delay, timeout, contact)
    with ProgressDisplay() as display:
        report = crawl.gather(plan, db, domain=sought, agents=option.names(agents), settings=manners, watcher=display)
    conclude(report, db, has_read=not fetch_only)


def _domain_of(fields: list[str], cls: str | None, domain: str | None) -> "Domain":
    from ontocrawl.cli.opening import tell
    from ontocrawl.domain.fields import domain_to_gather

    made = domain_to_gather(fields, cls, domain)
    for note in made.renamings():
        tell(note)
    return made.compiled()


def refresh(
    db: Db = DEFAULT_DB,
    older_than: Annotated[
        str | None, typer.Option(metavar="TIME", help="Only pages last seen longer ago than this, such as 7d.")
    ] = None,
    max_pages: Annotated[int | None, typer.Option(metavar="N", help="At most N pages.")] = None,
    max_time: option.MaxTime = None,
    archive: option.Archive = None,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
    no_site_learning: option.NoSiteLearning = False,
    workers: option.Workers = None,
    cluster: option.Cluster = None,
) -> None:
    """Revisit the stored pages, oldest and most changeable first, and fetch the new ones that they link to."""
    from ontocrawl import crawl
    from ontocrawl.cli.output.progress import ProgressDisplay
    from ontocrawl.cli.output.summary import conclude

    plan = crawl.Plan(
        max_pages=max_pages,
        max_seconds=option.seconds("--max-time", max_time),
        archive=archive,
        allow_private=allow_private,
        site_learning=not no_site_learning,
        workers=workers,
        cluster=cluster,
    )
    age, manners = option.seconds("--older-than", older_than) or 0.0, option.settings(settings, delay, timeout, contact)
    with ProgressDisplay() as display:
        report = crawl.refresh(plan, db, older_than=age, settings=manners, watcher=display)
    conclude(report, db)


def reread(
    db: Db = DEFAULT_DB,
    domain: DomainName = None,
    agents: option.Agents = None,
    settings: Annotated[Path | None, typer.Option(metavar="FILE", help="A YAML file of limits.")] = None,
    no_site_learning: option.NoSiteLearning = False,
    workers: option.Workers = None,
    cluster: option.Cluster = None,
) -> None:
    """Apply an edited domain to the stored pages, without a request."""
    from ontocrawl import crawl
    from ontocrawl.cli.output.progress import ProgressDisplay
    from ontocrawl.cli.output.summary import conclude

    plan = crawl.Plan(site_learning=not no_site_learning, workers=workers, cluster=cluster)
    limits = option.settings(settings)
    with ProgressDisplay() as display:
        report = crawl.reread(
            plan, db, domain=domain, agents=option.names(agents) or None, settings=limits, watcher=display
        )
    conclude(report, db)

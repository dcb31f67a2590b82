"""Chooses who fetches and reads for a run: this machine or a cluster, and the live web or an archive."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.crawl.jobs import Job
from ontocrawl.crawl.workers.pool import Pool, default_workers
from ontocrawl.crawl.workers.settling_pool import LocalRunner, TaskRunner
from ontocrawl.crawl.workers.visitor import Visitor, live_visitor
from ontocrawl.fetch.canonical import hostname_of
from ontocrawl.fetch.sources.archive import ArchivedWeb
from ontocrawl.fetch.sources.warc import read_warc

if TYPE_CHECKING:
    from ontocrawl.domain import Domain


class CrawlBackend(NamedTuple):
    """What fetches and reads for a run, on this machine or on a cluster."""

    visitor: Visitor
    #: The reading processes, for settling.
    runner: TaskRunner
    #: Raises if the cluster has failed.
    check: Callable[[], None] = lambda: None


async def backend_for(
    job: Job,
    domain: "Domain | None",
    opened: AsyncExitStack,
    lasting: AsyncExitStack,
    warn: Callable[[str], None],
    is_called_off: Callable[[], bool],
) -> CrawlBackend:
    """Open the backend that a job asks for. The reading processes end with `lasting`, and all else with `opened`."""
    plan, settings = job.plan, job.settings
    domain_json = domain.source.to_json() if domain and not plan.fetch_only else None
    is_live = job.fetches and not plan.archive
    trusted = frozenset(map(hostname_of, job.seeds) if plan.trust_seeds else ())
    if plan.cluster:
        from ontocrawl.crawl.cluster.messages import SessionSetup
        from ontocrawl.crawl.cluster.remote import join

        told = settings if is_live else settings.without_secrets()
        setup = SessionSetup(domain_json, told, job.focus, plan.workers or 0, is_live, trusted, plan.allow_private)
        remote = await join(opened, lasting, plan.cluster, setup, warn, is_called_off)
        backend = CrawlBackend(remote, remote.readers, remote.check)
    else:
        pool = Pool(domain_json, settings, plan.workers or default_workers(), job.focus)
        lasting.push_async_callback(pool.close)
        live = live_visitor(opened, pool, settings, trusted, plan.allow_private) if is_live else None
        backend = CrawlBackend(live or Visitor(pool, None, None), LocalRunner(pool))
    if job.fetches and plan.archive:
        archive = ArchivedWeb(read_warc(Path(plan.archive), settings, warn))
        opened.callback(archive.close)
        return backend._replace(visitor=Visitor(backend.visitor.pool, archive, None))
    return backend

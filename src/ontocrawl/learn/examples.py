"""The stored pages as a model learns from them: their terms, what the cases say, and their links."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from sys import intern

from publicsuffixlist import PublicSuffixList
from sqlalchemy import Connection, literal, select

from ontocrawl.agents.classify.cases import judge
from ontocrawl.agents.classify.features import Features, list_entries, page_features
from ontocrawl.agents.classify.voting import case_terms, voted
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.links.hubs import hub_of
from ontocrawl.agents.results import ModelScores, Reading, Verdict
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.store.access.readings import local_links, unpack_links
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.crawl import urls
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import site_host

#: The pages without a label that are read too, as neighbours and as suggestions. Those on labelled hosts come first.
MOST_UNLABELLED = 20_000


@dataclass(frozen=True, slots=True, eq=False)
class Example:
    """A stored page as a model sees it."""

    page: ReadPage
    terms: Features
    #: What the domain says without the model that is being trained.
    verdicts: list[Verdict]
    host: str
    #: Figures are honest only between sites, so all hosts of one registered name count as one.
    site: str


def examples_in(connection: Connection, domain: Domain, labelled: Collection[int], others: bool) -> list[Example]:
    """Return the labelled pages and those on their hosts; with `others`, those of further hosts too."""
    stored = connection.execute(select(urls.c.id, urls.c.url, urls.c.version_id).where(urls.c.version_id.is_not(None)))
    rows = sorted(stored, key=lambda row: row.url)
    hosts = {site_host(row.url) for row in rows if row.id in labelled}
    rows.sort(key=lambda row: (row.id not in labelled, site_host(row.url) not in hosts))
    by_host: dict[str, dict[int, int]] = {}
    for row in rows[: len(labelled) + MOST_UNLABELLED]:
        if others or site_host(row.url) in hosts:
            by_host.setdefault(site_host(row.url), {})[row.id] = row.version_id
    return [example for host, pages in by_host.items() for example in _on_host(connection, domain, host, pages)]


def _on_host(connection: Connection, domain: Domain, host: str, versions: dict[int, int]) -> Iterator[Example]:
    for batch in batches(versions):
        linked = local_links(connection, select(urls.c.id, literal(host)).where(urls.c.id.in_(batch)))
        for url_id in batch:
            version = load_version(connection, versions[url_id])
            try:
                page = version.parsed()
            except OntocrawlError:
                continue
            context = PageContext(page, domain)
            verdicts, _ = voted(context, judge(context, Extractor(context)))
            terms = {
                group: list(map(intern, own)) for group, own in (page_features(context) | case_terms(verdicts)).items()
            }
            reading = Reading(title=page.title, hub=hub_of(page), model_scores=ModelScores((), list_entries(page)))
            anchors, redirects = unpack_links(linked.get(url_id, ""))
            read = ReadPage(url_id, version.id, page.url, reading, frozenset(anchors), False, anchors, redirects)
            yield Example(read, terms, verdicts, host, site_of(host))


def site_of(host: str) -> str:
    """Return a host's registered name."""
    return _suffixes().privatesuffix(host.partition(":")[0]) or host


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()

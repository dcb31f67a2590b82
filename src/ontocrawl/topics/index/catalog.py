"""What the database holds for the index: the pages that were read, their incoming links and their text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import zstandard
from sqlalchemy import Connection, bindparam, func, select

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.canonical import is_web
from ontocrawl.fetch.directives import directives
from ontocrawl.page import parse_untrusted
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.crawl import links, runs, urls, versions
from ontocrawl.store.schema.knowledge import changes, readings, unsettled, verdicts
from ontocrawl.store.schema.shards import shard_queue
from ontocrawl.store.schema.topics import profiles
from ontocrawl.topics.mapping.keywords import Anchor, PageText
from ontocrawl.urls import address

#: The different incoming links of a page that describe it.
MOST_ANCHORS = 50
MOST_REDIRECTS = 5

_BODY = select(versions.c.body).where(versions.c.id == bindparam("id"))


class CatalogPage(NamedTuple):
    """A page that was read.

    `role` and `whole` are None until its site is settled, and `made_from` until it has a profile.
    """

    url_id: int
    version_id: int
    url: str
    host: str
    role: str | None
    whole: str | None
    made_from: str | None


def stamp(connection: Connection) -> str:
    """Return a quick fingerprint that changes whenever the pages or their verdicts may have."""
    counts = [select(func.count()).select_from(table) for table in (readings, verdicts, unsettled, shard_queue)]
    latest = [select(func.max(table.c.id)) for table in (versions, changes)]
    run = select(runs.c.id, runs.c.pages, runs.c.stop).order_by(runs.c.id.desc()).limit(1)
    return str([tuple(connection.execute(query).first() or ()) for query in (*counts, *latest, run)])


def listed_pages(connection: Connection) -> list[CatalogPage]:
    query = (
        select(readings.c.url_id, readings.c.version_id, readings.c.url, readings.c.host)
        .add_columns(verdicts.c.role, verdicts.c.whole, profiles.c.made_from)
        .join_from(readings, urls, urls.c.id == readings.c.url_id)
        .outerjoin(verdicts, verdicts.c.url_id == readings.c.url_id)
        .outerjoin(profiles, profiles.c.url_id == readings.c.url_id)
        .where(~urls.c.gone)
        .order_by(readings.c.url_id)
    )
    return list(map(CatalogPage._make, connection.execute(query)))


def aliases_of(connection: Connection, pages: Sequence[CatalogPage]) -> dict[int, list[int]]:
    """Return, for each page, the other URLs that lead to it: redirects, and `x/` for `x/index.html`."""
    by_address, hosts = {address(page.url): page.url_id for page in pages}, {page.host for page in pages}
    leads_to: dict[int, int] = {}
    others = select(urls.c.id, urls.c.url, urls.c.host, urls.c.redirect_id).where(urls.c.version_id.is_(None))
    for url_id, url, host, target in connection.execute(others):
        if target or (host.removeprefix("www.") in hosts and (target := by_address.get(address(url)))):
            leads_to[url_id] = target
    aliases: dict[int, list[int]] = {}
    for url_id, target in leads_to.items():
        for _ in range(MOST_REDIRECTS):
            target = leads_to.get(target, target)
        aliases.setdefault(target, []).append(url_id)
    return aliases


def anchors_of(
    connection: Connection, url_ids: Sequence[int], aliases: dict[int, list[int]]
) -> dict[int, list[Anchor]]:
    page_of = {alias: url_id for url_id in url_ids for alias in (url_id, *aliases.get(url_id, ()))}
    found: dict[int, set[Anchor]] = {url_id: set() for url_id in url_ids}
    for batch in batches(page_of):
        incoming = select(links.c.to_id, links.c.anchor, links.c.context).distinct().where(links.c.to_id.in_(batch))
        for to_id, anchor, context in connection.execute(incoming):
            if not is_web(anchor):
                found[page_of[to_id]].add((anchor, context))
    return {url_id: sorted(held, key=lambda a: (-len(a[0]), a))[:MOST_ANCHORS] for url_id, held in found.items()}


def texts_of(connection: Connection, url_ids: Sequence[int]) -> Iterator[tuple[int, PageText]]:
    """Yield the pages' texts, from their profiles or else from their bodies.

    A page that asks not to be indexed has none.
    """
    query = (
        select(readings.c.url_id, readings.c.version_id, readings.c.url, profiles.c.made_from, profiles.c.text)
        .add_columns(versions.c.content_type, versions.c.robots_tag)
        .outerjoin_from(readings, profiles, profiles.c.url_id == readings.c.url_id)
        .join(versions, versions.c.id == readings.c.version_id)
    )
    for batch in batches(url_ids):
        for row in connection.execute(query.where(readings.c.url_id.in_(batch))):
            if row.made_from and row.made_from.startswith(f"{row.version_id} "):
                yield row.url_id, PageText.from_json(zstandard.decompress(row.text))
            else:
                body = zstandard.decompress(connection.execute(_BODY, {"id": row.version_id}).scalar_one())
                yield row.url_id, _parsed(body, row.url, row.content_type, row.robots_tag)


def _parsed(body: bytes, url: str, content_type: str, robots_tag: str | None) -> PageText:
    try:
        page = parse_untrusted(body, url, content_type)
    except OntocrawlError:  # it was read once, with a program that is missing now
        return PageText()
    return PageText.of(page) if directives(robots_tag, page.meta)[0] else PageText()

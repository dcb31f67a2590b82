"""The stored reading of each page."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, Connection, Row, Select, delete, func, select

from ontocrawl.agents.reasons import Reasons
from ontocrawl.agents.results import Reading, Verdict
from ontocrawl.store import dialect
from ontocrawl.store.access.messages import replace_messages
from ontocrawl.store.access.register import final_target, find_url
from ontocrawl.store.dialect import Keyed, batches
from ontocrawl.store.packed_readings import PackedReading, pack, unpack, unpack_reasons, unpack_verdict
from ontocrawl.store.schema.crawl import links, urls
from ontocrawl.store.schema.knowledge import readings, unsettled, verdicts
from ontocrawl.store.schema.shards import placements
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import address, site_host

#: Stands for every page of a host in the table `unsettled`.
ALL_PAGES = 0

_PACKED = Keyed(select(readings.c.url_id, readings.c.packed), readings.c.url_id)


@dataclass(frozen=True, slots=True)
class StoredReading:
    """A page's packed reading, with the version that it was made from."""

    url_id: int
    version_id: int
    url: str
    content: PackedReading

    @classmethod
    def of(cls, url_id: int, version_id: int, url: str, reading: Reading | PackedReading) -> Self:
        return cls(url_id, version_id, url, pack(reading) if isinstance(reading, Reading) else reading)


class PackedPage(NamedTuple):
    """A ReadPage whose reading and links are still packed."""

    url_id: int
    version_id: int
    url: str
    packed: bytes
    gone: bool
    links: str
    moved_to: str | None = None

    def unpacked(self) -> ReadPage:
        reading, (anchors, redirects) = unpack(self.packed), unpack_links(self.links)
        return ReadPage(*self[:3], reading, frozenset(anchors), self.gone, anchors, redirects, self.moved_to)


def reasons_of(verdict: Row[Any]) -> Reasons:
    """Return the reasons in a row of the table `verdicts`."""
    return unpack_reasons(verdict.reasons)


def save_readings(connection: Connection, rows: Sequence[StoredReading]) -> None:
    """Store readings and their messages, and mark them for settling."""
    if not rows:
        return
    values = [
        {
            "url_id": r.url_id,
            "version_id": r.version_id,
            "url": r.url,
            "host": site_host(r.url),
            "packed": r.content.packed,
        }
        for r in rows
    ]
    connection.execute(dialect.upsert(connection, readings), values)
    replace_messages(connection, {f"url:{row.url_id}": row.content.messages for row in rows})
    mark_changed_pages(connection, {row.url_id: row.url for row in rows})


def drop_readings(connection: Connection, url_ids: Iterable[int]) -> None:
    """Delete pages' readings and messages, and mark them for settling."""
    for batch in batches(url_ids):
        chosen = readings.c.url_id.in_(batch)
        _mark(connection, select(readings.c.host, readings.c.url_id).where(chosen))
        connection.execute(delete(readings).where(chosen))
        replace_messages(connection, {f"url:{url_id}": () for url_id in batch})


def mark_unsettled(connection: Connection, hosts: Iterable[str]) -> None:
    """Have all pages of some hosts settled anew."""
    dialect.insert_new_rows(connection, unsettled, ("host", "page"), [(host, ALL_PAGES) for host in set(hosts)])


def mark_changed_pages(connection: Connection, pages: Mapping[int, str]) -> None:
    """Have some pages settled anew, with the rest of their shards. `pages` has their final URLs, by their ids."""
    dialect.insert_new_rows(
        connection, unsettled, ("host", "page"), [(site_host(url), at) for at, url in pages.items()]
    )


def mark_redirected_links(connection: Connection, redirects: Mapping[int, str]) -> None:
    """Have the pages settled anew whose links will lead elsewhere on their hosts, before the redirects are stored.

    `redirects` has the target of each URL, by its id.
    """
    linking = select(readings.c.host, readings.c.url_id).join(links, links.c.from_id == readings.c.url_id)
    linking = linking.join(urls, urls.c.id == links.c.to_id).where(urls.c.redirect_id.is_(None))
    for host in set(map(site_host, redirects.values())):
        moved = [url_id for url_id, target in redirects.items() if site_host(target) == host]
        # Joining an empty string keeps the database from going through all the host's readings.
        _mark(connection, linking.where(links.c.to_id.in_(moved), readings.c.host + "" == host))


def mark_all_pages(connection: Connection, host: str) -> None:
    """Mark each page that a host has, or had when it was last settled."""
    for page in (readings.c.url_id, verdicts.c.url_id, placements.c.page):
        _mark(connection, select(page.table.c.host, page).where(page.table.c.host == host))


def _mark(connection: Connection, pages: Select[str, int]) -> None:
    connection.execute(dialect.insert_ignore(connection, unsettled).from_select(["host", "page"], pages))


def unsettled_hosts(connection: Connection, limit: int, only: Collection[str] = ()) -> list[str]:
    """Return some hosts with changed pages, among `only` some if any are given."""
    hosts = select(unsettled.c.host).distinct().order_by(unsettled.c.host).limit(limit)
    return list(connection.scalars(hosts.where(unsettled.c.host.in_(only)) if only else hosts))


def take_changed_pages(connection: Connection, host: str, limit: int) -> list[int]:
    """Take up to `limit` of a host's changed pages out of the queue, and return their ids."""
    first = select(unsettled.c.page).filter_by(host=host).order_by(unsettled.c.page).limit(limit)
    pages = list(connection.scalars(first))
    connection.execute(delete(unsettled).filter_by(host=host).where(unsettled.c.page.in_(pages)))
    return pages


def read_page(connection: Connection, url: str) -> Row[int, int, str, str] | None:
    """Return the `url_id`, `version_id`, `url` and `host` of the page that was read at a URL, or None."""
    page = select(readings.c.url_id, readings.c.version_id, readings.c.url, readings.c.host)
    asked_for = connection.execute(page.where(readings.c.url_id == find_url(connection, url))).first()
    return asked_for or connection.execute(page.where(readings.c.host == site_host(url), readings.c.url == url)).first()


def load_reading(connection: Connection, url_id: int) -> Reading | None:
    packed = connection.scalar(select(readings.c.packed).where(readings.c.url_id == url_id))
    return None if packed is None else unpack(packed)


def pages_of_hosts(connection: Connection, hosts: Sequence[str]) -> dict[str, list[PackedPage]]:
    """Return each host's pages, in the order of their URLs."""
    pages: dict[str, list[PackedPage]] = {host: [] for host in hosts}
    for page in _pages(connection, readings.c.host.in_(hosts)):
        pages[site_host(page.url)].append(page)
    return pages


def pages_by_id(connection: Connection, url_ids: Collection[int]) -> list[PackedPage]:
    """Return some pages, in the order of their URLs."""
    return _pages(connection, readings.c.url_id.in_(url_ids))


def pages_of_wholes(connection: Connection, keys: Iterable[str]) -> list[str]:
    """Return the URLs of all pages of the wholes whose mentions have some keys."""
    queries = (select(verdicts.c.url).where(verdicts.c.mention.in_(batch)) for batch in batches(keys))
    return [url for query in queries for url in connection.scalars(query)]


def own_verdicts(connection: Connection, url_ids: Iterable[int]) -> dict[int, Verdict]:
    """Return the verdict that each of some pages has by itself, before its site has a say."""
    rows = (row for batch in batches(url_ids) for row in _PACKED.rows(connection, batch))
    return {url_id: unpack_verdict(packed) for url_id, packed in rows}


def _pages(connection: Connection, chosen: ColumnElement[bool]) -> list[PackedPage]:
    linked = local_links(connection, select(readings.c.url_id, readings.c.host).where(chosen))
    columns = *(readings.c[name] for name in PackedPage._fields[:4]), urls.c.gone, urls.c.redirect_id
    stored = select(*columns).join_from(readings, urls, urls.c.id == readings.c.url_id).where(chosen)
    pages = []
    for url_id, version_id, url, packed, gone, redirect_id in connection.execute(stored).all():
        moved_to = final_target(connection, redirect_id).final_url if gone and redirect_id else None
        pages.append(PackedPage(url_id, version_id, url, packed, gone, linked.get(url_id, ""), moved_to))
    return sorted(pages, key=lambda page: page.url)


def local_links(connection: Connection, pages: Select[int, str]) -> dict[int, str]:
    """Return each page's links within its host, for `unpack_links`. `pages` selects ids, and hosts without `www.`.

    The database joins them into one string a page, which costs the writing process far less than a row a link.
    """
    source, linking, target = pages.subquery(), urls.alias(), urls.alias()
    # A stored page is itself until it is gone, and stays so among the pages that went with it.
    is_redirected = urls.c.version_id.is_(None) | (urls.c.gone & ~linking.c.gone)
    page_id, host = source.c
    spellings = [host, "www." + host]
    link = urls.c.url + "\t" + func.coalesce(target.c.url, "") + "\t" + func.replace(links.c.anchor, "\n", " ")
    local = (
        select(page_id, func.aggregate_strings(link, "\n"))
        .join_from(source, links, links.c.from_id == page_id)
        .join(urls, urls.c.id == links.c.to_id)
        .join(linking, linking.c.id == page_id)
        .outerjoin(target, (target.c.id == urls.c.redirect_id) & is_redirected)
        .where(urls.c.host.in_(spellings) | target.c.host.in_(spellings))
        .group_by(page_id)
    )
    return dict(connection.execute(local).all())


def unpack_links(packed: str) -> tuple[dict[str, str], dict[str, str]]:
    """Return a page's `anchors` and `redirects`."""
    anchors: dict[str, str] = {}
    redirects: dict[str, str] = {}
    for link in packed.split("\n") if packed else ():
        url, redirected, anchor = link.split("\t", 2)
        leads_to = address(redirected or url)
        anchors[leads_to] = max(anchors.get(leads_to, ""), anchor)
        if redirected:
            redirects[address(url)] = leads_to
    return anchors, redirects

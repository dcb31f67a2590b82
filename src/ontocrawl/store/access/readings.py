"""The stored reading of each page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, Row, Select, delete, select

from ontocrawl.agents.reasons import Reasons
from ontocrawl.agents.results import Reading
from ontocrawl.store import dialect
from ontocrawl.store.access.messages import replace_messages
from ontocrawl.store.access.register import final_target
from ontocrawl.store.dialect import batches
from ontocrawl.store.packed_readings import PackedReading, pack, unpack, unpack_reasons
from ontocrawl.store.schema.crawl import links, urls
from ontocrawl.store.schema.knowledge import readings, unsettled
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import address, site_host

ByPage = dict[int, dict[str, str]]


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
    """A ReadPage whose reading is still packed."""

    url_id: int
    version_id: int
    url: str
    packed: bytes
    gone: bool
    anchors: dict[str, str]
    redirects: dict[str, str]
    moved_to: str | None = None

    def unpacked(self) -> ReadPage:
        reading, anchors = unpack(self.packed), self.anchors
        return ReadPage(*self[:3], reading, frozenset(anchors), self.gone, anchors, self.redirects, self.moved_to)


def reasons_of(verdict: Row[Any]) -> Reasons:
    """Return the reasons in a row of the table `verdicts`."""
    return unpack_reasons(verdict.reasons)


def save_readings(connection: Connection, rows: Sequence[StoredReading]) -> None:
    """Store readings and their messages, and mark their hosts for settling."""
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
    mark_unsettled(connection, (site_host(row.url) for row in rows))


def drop_readings(connection: Connection, url_ids: Iterable[int]) -> None:
    """Delete pages' readings and messages, and mark their hosts for settling."""
    for batch in batches(url_ids):
        chosen = readings.c.url_id.in_(batch)
        mark_unsettled(connection, connection.scalars(select(readings.c.host).where(chosen)).all())
        connection.execute(delete(readings).where(chosen))
        replace_messages(connection, {f"url:{url_id}": () for url_id in batch})


def mark_unsettled(connection: Connection, hosts: Iterable[str]) -> None:
    if rows := [{"host": host} for host in set(hosts)]:
        connection.execute(dialect.insert_ignore(connection, unsettled), rows)


def load_reading(connection: Connection, url_id: int) -> Reading | None:
    packed = connection.scalar(select(readings.c.packed).where(readings.c.url_id == url_id))
    return None if packed is None else unpack(packed)


def pages_of_hosts(connection: Connection, hosts: Sequence[str]) -> dict[str, list[PackedPage]]:
    """Return each host's pages, in the order of their URLs."""
    anchors, redirects = local_links(
        connection, select(readings.c.url_id, readings.c.host).where(readings.c.host.in_(hosts))
    )
    pages: dict[str, list[PackedPage]] = {host: [] for host in hosts}
    stored = select(readings, urls.c.gone, urls.c.redirect_id).join(urls, urls.c.id == readings.c.url_id)
    for row in sorted(connection.execute(stored.where(readings.c.host.in_(hosts))), key=lambda row: row.url):
        own, moved = anchors.get(row.url_id, {}), redirects.get(row.url_id, {})
        moved_to = final_target(connection, row.redirect_id).final_url if row.gone and row.redirect_id else None
        page = PackedPage(row.url_id, row.version_id, row.url, row.packed, row.gone, own, moved, moved_to)
        pages[row.host].append(page)
    return pages


def local_links(connection: Connection, pages: Select[int, str]) -> tuple[ByPage, ByPage]:
    """Return each page's `anchors` and `redirects`. `pages` selects ids, and hosts without `www.`."""
    source, linking, target = pages.subquery(), urls.alias(), urls.alias()
    # A stored page is itself until it is gone, and stays so among the pages that went with it.
    is_redirected = urls.c.version_id.is_(None) | (urls.c.gone & ~linking.c.gone)
    page_id, host = source.c
    spellings = [host, "www." + host]
    local = (
        select(links.c.from_id, links.c.anchor, urls.c.url, target.c.url)
        .join_from(source, links, links.c.from_id == page_id)
        .join(urls, urls.c.id == links.c.to_id)
        .join(linking, linking.c.id == page_id)
        .outerjoin(target, (target.c.id == urls.c.redirect_id) & is_redirected)
        .where(urls.c.host.in_(spellings) | target.c.host.in_(spellings))
    )
    anchors: ByPage = {}
    redirects: ByPage = {}
    for from_id, anchor, url, redirected in connection.execute(local):
        own, leads_to = anchors.setdefault(from_id, {}), address(redirected or url)
        own[leads_to] = max(own.get(leads_to, ""), anchor)
        if redirected:
            redirects.setdefault(from_id, {})[address(url)] = leads_to
    return anchors, redirects

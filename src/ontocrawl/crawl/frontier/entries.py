"""Rows of the URL register, as the crawl reads them."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, bindparam, func, literal_column, select

from ontocrawl.agents import Reading
from ontocrawl.crawl.frontier.leads import Lead
from ontocrawl.store.dialect import Keyed, Prepared
from ontocrawl.store.packed_readings import unpack
from ontocrawl.store.schema.crawl import links, urls
from ontocrawl.store.schema.knowledge import readings

#: Rows read at a time, and values in one IN.
CHUNK = 1000


class UrlEntry(NamedTuple):
    """A URL's row in the register, with its best lead."""

    id: int
    host: str
    state: str
    outcome: str | None
    priority: float
    redirect_id: int | None
    version_id: int | None
    lead: Lead


_u = urls.c
#: Joined to the link that each URL was found by, for its anchor.
ENTRIES = (
    select(_u.id, _u.host, _u.state, _u.outcome, _u.priority, _u.redirect_id, _u.version_id)
    .add_columns(_u.url, _u.source, _u.score, _u.agent, _u.cls)
    .add_columns(*(func.coalesce(words, literal_column("''")) for words in (links.c.anchor, links.c.context)))
    .add_columns(_u.from_id, _u.depth, _u.hops, _u.sponsor, _u.doubtful)
    .outerjoin_from(urls, links, and_(links.c.from_id == _u.from_id, links.c.to_id == _u.id))
)
_BY_URL = Keyed(ENTRIES, _u.url)


def entry_of(row: Sequence[Any]) -> UrlEntry:
    return UrlEntry._make((*row[:7], Lead._make(row[7:])))


def look_up(connection: Connection, wanted: Collection[str]) -> dict[str, UrlEntry]:
    return {row[7]: entry_of(row) for row in _BY_URL.rows(connection, wanted)}


def by_id(connection: Connection, url_id: int) -> UrlEntry:
    return entry_of(connection.execute(ENTRIES.where(_u.id == url_id)).one())


class EntryScan:
    """Reads all entries that meet a condition, in little memory.

    With `free`, those that another transaction holds are left out.
    """

    def __init__(self, condition: ColumnElement[bool], free: bool = False) -> None:
        chunk = ENTRIES.where(condition, _u.id > bindparam("last")).order_by(_u.id).limit(CHUNK)
        self._chunk = Prepared(chunk.with_for_update(skip_locked=True, of=urls) if free else chunk)

    def chunks(self, connection: Connection) -> Iterator[list[UrlEntry]]:
        """Yield the entries in the order of their ids. The caller may change them between chunks."""
        last = 0
        while entries := list(map(entry_of, self._chunk.rows(connection, last=last))):
            yield entries
            last = entries[-1].id


def recent_pages(connection: Connection, most: int) -> Iterator[tuple[int, Lead, Reading]]:
    """Return the latest pages that were read, in the order of fetching, each with the lead that it came by."""
    read = ENTRIES.join(readings, readings.c.url_id == _u.id).add_columns(readings.c.packed)
    rows = connection.execute(read.order_by(_u.version_id.desc()).limit(most)).all()
    return ((row.id, entry_of(row[:-1]).lead, unpack(row.packed)) for row in reversed(rows))


def starts_with(prefix: str) -> ColumnElement[bool]:
    """Return the condition that a URL starts with `prefix`.

    It is a range, which the index of URLs serves; a canonical URL is ASCII.
    """
    return and_(_u.url >= prefix, _u.url < prefix + "\x7f")

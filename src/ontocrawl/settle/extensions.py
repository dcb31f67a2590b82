"""The steps that an extension adds to settling the lists of one value type, and the queue of pages that it rereads.

Once all hosts have been settled, a settler may read some pages again with what the others have shown. The shards whose
readings that changes are settled a second time.
"""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import NamedTuple, Protocol

from sqlalchemy import Connection, literal, select

from ontocrawl.agents.results import Verdict
from ontocrawl.agents.slot_selection import extended_listings
from ontocrawl.domain import Domain, Slot
from ontocrawl.plugins import BUNDLED, bundled
from ontocrawl.settle.executor import Executor
from ontocrawl.settle.site.grouping import Site
from ontocrawl.store.access.mentions import MentionRow, NameIndex
from ontocrawl.store.access.shards import Step, enqueue, shards_of_pages
from ontocrawl.store.dialect import delete_rows, insert_rows
from ontocrawl.store.schema.base import metadata
from ontocrawl.store.schema.knowledge import listings
from ontocrawl.store.structs import Choice, Mention, ReadPage

#: So many pages are reread in one transaction.
BATCH_PAGES = 300


class ListSettler(Protocol):
    """Settles one listing slot. It is made with the domain, the slot, and its own place among `settlers_of`."""

    slot: Slot

    def entry_cleaner(self, site: Site) -> Callable[[Choice], Choice]:
        """Return a function that amends each entry of the site's lists before it becomes a mention."""

    def name_index(self, mention: Mention) -> NameIndex:
        """Return the columns by which `reread` can look up a mention of the slot's class."""

    def with_added_mentions(self, connection: Connection, rows: list[MentionRow]) -> list[MentionRow]:
        """Return some hosts' mentions together with those that the extension's own tables give."""

    def wants_to_reread(self, page: ReadPage, verdict: Verdict) -> bool:
        """Return whether to queue a page, given its verdict within its site."""

    def reread(self, connection: Connection, url_ids: list[int], executor: Executor) -> set[int]:
        """Update the stored readings of some queued pages, and return the ids of those that changed."""


class QueuedPage(NamedTuple):
    """A page that waits for a settler to read it again."""

    #: The settler's place among `settlers_of`.
    settler: int
    url_id: int


@lru_cache(maxsize=8)
def settlers_of(domain: Domain) -> list[ListSettler]:
    """Return a settler for each listing slot that has one. A domain without such slots imports no extension."""
    return [bundled("settlers", slot.type)(domain, slot, at) for at, slot in enumerate(extended_listings(domain))]


def pages_to_reread(page: ReadPage, verdict: Verdict, domain: Domain) -> Iterator[QueuedPage]:
    """Yield the page once for each settler that wants it."""
    wanting = (at for at, settler in enumerate(settlers_of(domain)) if settler.wants_to_reread(page, verdict))
    return (QueuedPage(at, page.url_id) for at in wanting)


def queue_pages(connection: Connection, settled: list[tuple[str, int]], pages: list[tuple[str, QueuedPage]]) -> None:
    """Of the pages that were just `settled`, have only `pages` in the queue. Each comes with its host."""
    delete_rows(connection, listings, ("host", "url_id"), settled)
    insert_rows(connection, listings, ("host", "slot", "url_id"), [(host, *page) for host, page in pages])


def reread_some(connection: Connection, domain: Domain, executor: Executor) -> bool:
    """Reread some queued pages, and queue the shards whose readings changed. Return False if none was left."""
    rows = connection.execute(select(listings).order_by(*listings.primary_key).limit(BATCH_PAGES)).all()
    for at, settler in enumerate(settlers_of(domain)):  # a killed run may have had a domain with more
        url_ids = [row.url_id for row in rows if row.slot == at]
        if url_ids and (changed := settler.reread(connection, url_ids, executor)):
            enqueue(connection, Step.RESETTLE, shards_of_pages(connection, changed))
    delete_rows(connection, listings, listings.c.keys(), list(map(tuple, rows)))
    return bool(rows)


def erase_from_extensions(connection: Connection, domain: Domain, cls: str, names: Collection[str]) -> None:
    """Erase a forgotten thing from the extensions' tables, even if the domain no longer uses those extensions."""
    for table in BUNDLED["erasers"]:
        if connection.scalar(select(literal(1)).select_from(metadata.tables[table]).limit(1)):
            bundled("erasers", table)(connection, domain, cls, names)

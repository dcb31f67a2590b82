"""Rereads the lists that hold titles which other pages or libraries know, and which their reading missed.

A page that was not searched for a list, since only its site shows what it is, is searched now.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from sqlalchemy import Connection, select, update

from ontocrawl.domain import Domain
from ontocrawl.scholarly.settling.known_titles import KnownTitles, LastSearch, last_searches, save_searches
from ontocrawl.scholarly.settling.reread_citations import StoredList, extract_title_keys, is_missed, reread_with_titles
from ontocrawl.settle.executor import Executor
from ontocrawl.settle.extensions import QueuedPage
from ontocrawl.settle.site.whole import digest
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.schema.knowledge import readings


class RereadBatch:
    """Some pages that are reread for one slot, in one transaction."""

    def __init__(self, connection: Connection, domain: Domain, slot: int, url_ids: list[int]) -> None:
        self._connection, self._slot, self._fingerprint = connection, slot, domain.source.fingerprint
        self._known = KnownTitles(connection)
        rows = connection.execute(select(readings).where(readings.c.url_id.in_(url_ids)))
        self._pages = {row.url_id: row for row in rows}

    def reread(self, executor: Executor) -> set[int]:
        """Update the pages' stored readings, and return the ids of those that changed."""
        openings, titles, changed, missing_titles = {}, {}, {}, []
        for result in executor.map(extract_title_keys, (self._stored(url_id, ()) for url_id in self._changed_pages())):
            at = result.url_id
            openings[at], titles[at] = result.openings, self._known.opening(result.openings, self._pages[at].url)
            if any(is_missed(title, result.listed) for title in titles[at]):
                missing_titles.append(at)
            if result.packed:
                changed[at] = result.packed
        results = executor.map(reread_with_titles, (self._stored(url_id, titles[url_id]) for url_id in missing_titles))
        changed |= {result.url_id: result.packed for result in results if result.packed}
        for url_id, packed in changed.items():
            self._connection.execute(update(readings).where(readings.c.url_id == url_id).values(packed=packed))
        seen = {at: LastSearch(openings[at], self._digest(at, titles[at], changed.get(at))) for at in openings}
        save_searches(self._connection, self._slot, seen)
        return set(changed)

    def _changed_pages(self) -> list[int]:
        """Return the pages whose reading or known titles differ from those of their last search."""
        same = {
            url_id
            for url_id, seen in last_searches(self._connection, self._slot, self._pages).items()
            if seen.digest == self._digest(url_id, self._known.opening(seen.openings, self._pages[url_id].url))
        }
        return sorted(self._pages.keys() - same)

    def _digest(self, url_id: int, titles: Iterable[str], packed: bytes | None = None) -> str:
        page = self._pages[url_id]
        return digest(self._fingerprint, str(page.version_id), sha256(packed or page.packed).hexdigest(), *titles)

    def _stored(self, url_id: int, titles: Sequence[str]) -> StoredList:
        page = self._pages[url_id]
        version = load_version(self._connection, page.version_id)
        return StoredList(
            QueuedPage(self._slot, url_id), page.url, version.body, version.content_type, page.packed, titles
        )

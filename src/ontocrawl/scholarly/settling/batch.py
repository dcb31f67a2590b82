"""Rereads the lists that hold titles which other pages or libraries know, and which their reading missed.

A page that was not searched for a list, since only its site shows what it is, is searched now.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256

from sqlalchemy import Connection, select, update

from ontocrawl.domain import Domain
from ontocrawl.scholarly.settling.known_titles import KnownTitles, LastSearch, last_searches, save_searches
from ontocrawl.scholarly.settling.reread_citations import (
    RereadResult,
    Search,
    StoredList,
    extract_title_keys,
    is_missed,
    reread_with_titles,
    search_readings,
)
from ontocrawl.settle.executor import Executor
from ontocrawl.settle.extensions import QueuedPage
from ontocrawl.settle.site.whole import digest
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.knowledge import readings

#: So many readings are searched in one task, since each takes only about a millisecond.
TASK_READINGS = 25


class RereadBatch:
    """Some pages that are reread for one slot, in one transaction."""

    def __init__(self, connection: Connection, domain: Domain, slot: int, url_ids: list[int]) -> None:
        self._connection, self._slot, self._fingerprint = connection, slot, domain.source.fingerprint
        rows = connection.execute(select(readings).where(readings.c.url_id.in_(url_ids)))
        self._pages = {row.url_id: row for row in rows}

    def reread(self, executor: Executor) -> set[int]:
        """Update the pages' stored readings, and return the ids of those that changed."""
        openings, titles, changed, missing_titles = {}, {}, {}, []
        searched = list(self._results(executor, extract_title_keys, dict.fromkeys(self._changed_pages(), ())))
        known = KnownTitles(self._connection, (result.openings for result in searched))
        for result in searched:
            at = result.url_id
            openings[at], titles[at] = result.openings, known.opening(result.openings, self._pages[at].url)
            if any(is_missed(title, result.listed) for title in titles[at]):
                missing_titles.append(at)
            if result.packed:
                changed[at] = result.packed
        results = self._results(executor, reread_with_titles, {url_id: titles[url_id] for url_id in missing_titles})
        changed |= {result.url_id: result.packed for result in results if result.packed}
        for url_id, packed in changed.items():
            self._connection.execute(update(readings).where(readings.c.url_id == url_id).values(packed=packed))
        seen = {at: LastSearch(openings[at], self._digest(at, titles[at], changed.get(at))) for at in openings}
        save_searches(self._connection, self._slot, seen)
        return set(changed)

    def _changed_pages(self) -> list[int]:
        """Return the pages whose reading or known titles differ from those of their last search."""
        searches = last_searches(self._connection, self._slot, self._pages)
        known = KnownTitles(self._connection, (seen.openings for seen in searches.values()))
        same = {
            url_id
            for url_id, seen in searches.items()
            if seen.digest == self._digest(url_id, known.opening(seen.openings, self._pages[url_id].url))
        }
        return sorted(self._pages.keys() - same)

    def _digest(self, url_id: int, titles: Iterable[str], packed: bytes | None = None) -> str:
        page = self._pages[url_id]
        return digest(self._fingerprint, str(page.version_id), sha256(packed or page.packed).hexdigest(), *titles)

    def _results(self, executor: Executor, work: Search, titles: Mapping[int, Sequence[str]]) -> Iterator[RereadResult]:
        """Yield the outcome of some work on each page. Only the pages whose readings don't suffice are loaded."""
        lists = (
            StoredList(QueuedPage(self._slot, at), self._pages[at].url, self._pages[at].packed, own)
            for at, own in titles.items()
        )
        groups, left = list(batches(lists, TASK_READINGS)), []
        for group, results in zip(groups, executor.map(partial(search_readings, work), groups), strict=True):
            left += [stored for stored, result in zip(group, results, strict=True) if result is None]
            yield from filter(None, results)
        yield from executor.map(work, map(self._with_document, left))

    def _with_document(self, stored: StoredList) -> StoredList:
        version = load_version(self._connection, self._pages[stored.listing.url_id].version_id)
        return replace(stored, body=version.body, content_type=version.content_type)

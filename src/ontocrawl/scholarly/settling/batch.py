"""Reads a page's list again where it has titles that other pages or libraries know, and that its reading missed.

A page that was not searched for a list, since only its site shows what it is, is searched now.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from sqlalchemy import Connection, select, update

from ontocrawl.domain import Domain
from ontocrawl.scholarly.settling.known_titles import KnownTitles, Seen, save_seen, seen_on
from ontocrawl.scholarly.settling.reread_citations import Stored, first_look, is_missed, second_look
from ontocrawl.settle.extensions import QueuedPage
from ontocrawl.settle.spreading import Spread
from ontocrawl.settle.whole import digest
from ontocrawl.store.schema.knowledge import readings
from ontocrawl.store.versions import load_version


class RereadBatch:
    def __init__(self, connection: Connection, domain: Domain, slot: int, url_ids: list[int]) -> None:
        self._connection, self._slot, self._fingerprint = connection, slot, domain.source.fingerprint
        self._known = KnownTitles(connection)
        rows = connection.execute(select(readings).where(readings.c.url_id.in_(url_ids)))
        self._pages = {row.url_id: row for row in rows}

    def reread(self, spread: Spread) -> set[str]:
        openings, titles, changed, hopeful = {}, {}, {}, []
        for look in spread.map(first_look, (self._stored(url_id, ()) for url_id in self._with_news())):
            at = look.url_id
            openings[at], titles[at] = look.openings, self._known.opening(look.openings, self._pages[at].url)
            if any(is_missed(title, look.listed) for title in titles[at]):
                hopeful.append(at)
            if look.packed:
                changed[at] = look.packed
        looks = spread.map(second_look, (self._stored(url_id, titles[url_id]) for url_id in hopeful))
        changed |= {look.url_id: look.packed for look in looks if look.packed}
        for url_id, packed in changed.items():
            self._connection.execute(update(readings).where(readings.c.url_id == url_id).values(packed=packed))
        seen = {at: Seen(openings[at], self._digest(at, titles[at], changed.get(at))) for at in openings}
        save_seen(self._connection, self._slot, seen)
        return {self._pages[url_id].host for url_id in changed}

    def _with_news(self) -> list[int]:
        """Without the pages that would be seen as they were the last time."""
        same = {
            url_id
            for url_id, seen in seen_on(self._connection, self._slot, self._pages).items()
            if seen.digest == self._digest(url_id, self._known.opening(seen.openings, self._pages[url_id].url))
        }
        return sorted(self._pages.keys() - same)

    def _digest(self, url_id: int, titles: Iterable[str], packed: bytes | None = None) -> str:
        page = self._pages[url_id]
        return digest(self._fingerprint, str(page.version_id), sha256(packed or page.packed).hexdigest(), *titles)

    def _stored(self, url_id: int, titles: Sequence[str]) -> Stored:
        page = self._pages[url_id]
        version = load_version(self._connection, page.version_id)
        return Stored(QueuedPage(self._slot, url_id), page.url, version.body, version.content_type, page.packed, titles)

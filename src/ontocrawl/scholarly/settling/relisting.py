"""Reads a page's list again where it has titles that other pages or libraries know, and that its reading missed.

A page that was not searched for a list, since only its site shows what it is, is searched now.
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from sqlalchemy import Connection, delete, select, tuple_, update

from ontocrawl.agents.listings import citation_listings
from ontocrawl.domain import Domain
from ontocrawl.scholarly.settling.known_titles import KnownTitles
from ontocrawl.scholarly.settling.looks import Seen, save_seen, seen_on
from ontocrawl.scholarly.settling.reread import Listing, Stored, first_look, is_missed, second_look
from ontocrawl.settle.spreading import Spread
from ontocrawl.settle.whole import digest
from ontocrawl.store import Database
from ontocrawl.store.dialect import insert_ignore, insert_rows
from ontocrawl.store.schema.knowledge import listings, readings, relisted
from ontocrawl.store.versions import load_version

#: So many pages are read in one transaction.
BATCH_PAGES = 300


def note_listings(connection: Connection, hosts: list[str], found: Mapping[str, list[Listing]]) -> None:
    """They take the place of those that the hosts had."""
    connection.execute(delete(listings).where(listings.c.host.in_(hosts)))
    rows = [(host, one.url_id, one.slot) for host, listed in found.items() for one in listed]
    insert_rows(connection, listings, ("host", "url_id", "slot"), rows)


def relist(database: Database, domain: Domain, spread: Spread) -> None:
    """Works off the noted listings. The hosts of the pages that now list something else are left in `relisted`."""
    first = select(listings).order_by(*listings.primary_key).limit(BATCH_PAGES)
    while True:
        with database.begin() as connection:
            if not (rows := connection.execute(first).all()):
                return
            for slot in range(len(citation_listings(domain))):  # a killed run may have had a domain with more
                if url_ids := [row.url_id for row in rows if row.slot == slot]:
                    _Batch(connection, domain, slot, url_ids).relist(spread)
            connection.execute(delete(listings).where(tuple_(*listings.primary_key) <= tuple_(*rows[-1])))


class _Batch:
    def __init__(self, connection: Connection, domain: Domain, slot: int, url_ids: list[int]) -> None:
        self._connection, self._slot, self._fingerprint = connection, slot, domain.source.fingerprint
        self._known = KnownTitles(connection)
        rows = connection.execute(select(readings).where(readings.c.url_id.in_(url_ids)))
        self._pages = {row.url_id: row for row in rows}

    def relist(self, spread: Spread) -> None:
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
        if hosts := [{"host": self._pages[url_id].host} for url_id in changed]:
            self._connection.execute(insert_ignore(self._connection, relisted), hosts)
        seen = {at: Seen(openings[at], self._digest(at, titles[at], changed.get(at))) for at in openings}
        save_seen(self._connection, self._slot, seen)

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
        return Stored(Listing(self._slot, url_id), page.url, version.body, version.content_type, page.packed, titles)

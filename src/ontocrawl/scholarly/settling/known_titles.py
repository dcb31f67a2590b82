"""The titles that pages or libraries know, and what the last search of a page for them depended on."""

import struct
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

import msgspec
from sqlalchemy import Connection, func, select

from ontocrawl.scholarly.citations.titles import opening_of
from ontocrawl.scholarly.libraries.records import has_records
from ontocrawl.store import dialect
from ontocrawl.store.access.cells import LONGEST_KEY
from ontocrawl.store.access.mentions import NameIndex
from ontocrawl.store.dialect import among
from ontocrawl.store.schema.knowledge import looks, mentions
from ontocrawl.store.schema.libraries import library_records
from ontocrawl.values import key

#: Stands for the source of a title that has several.
SEVERAL = -1


def title_index(title: str, sources: Collection[str]) -> NameIndex:
    """Return the columns by which `KnownTitles` finds a title that is known from the pages at `sources`."""
    if len(folded := key(title)) > LONGEST_KEY or (opening := opening_of(folded)) is None:
        return NameIndex()
    return NameIndex(opening, folded, _mark(*sources) if len(sources) == 1 else SEVERAL)


class KnownTitles:
    """The titles that some pages may hold, found by the hashes of their first words. Many pages share most of those."""

    def __init__(self, connection: Connection, openings: Iterable[Sequence[int]]) -> None:
        #: By opening, each title's key, and the only page that it is known from or else `SEVERAL`.
        self._titles: dict[int, list[tuple[str, int]]] = defaultdict(list)
        columns, records = mentions.c, library_records.c
        named = select(columns.opening, columns.title, func.min(columns.source), func.max(columns.source))
        named = named.where(among(connection, columns.opening, "openings"), columns.source.is_not(None))
        given = {"openings": msgspec.json.encode(set[int]().union(*openings)).decode()}
        for opening, title, first, last in connection.execute(named.group_by(columns.opening, columns.title), given):
            self._titles[opening].append((title, first if first == last else SEVERAL))
        if has_records(connection):
            works = select(records.opening, records.work).where(among(connection, records.opening, "openings"))
            for opening, work in connection.execute(works, given):
                self._titles[opening].append((key(work["title"]), SEVERAL))

    def opening(self, openings: Sequence[int], url: str) -> list[str]:
        """Return the keys of the titles with a page's openings, but not of those that are known only from `url`."""
        own, found = _mark(url), self._titles.keys() & openings
        return sorted({title for opening in found for title, source in self._titles[opening] if source != own})


def _mark(url: str) -> int:
    return crc32(url.encode(errors="replace"))


class LastSearch(NamedTuple):
    """A page's last search for known titles, which is kept so that it need not be parsed again."""

    #: Of the titles that the page may hold.
    openings: Sequence[int]
    #: Of all that the outcome depended on.
    digest: str


def last_searches(connection: Connection, slot: int, url_ids: Collection[int]) -> dict[int, LastSearch]:
    """Return the last search of each page that has had one."""
    rows = select(looks.c.url_id, looks.c.openings, looks.c.digest).where(looks.c.slot == slot)
    return {
        url_id: LastSearch(struct.unpack(f"<{len(openings) // 4}I", openings), digest)
        for url_id, openings, digest in connection.execute(rows.where(looks.c.url_id.in_(url_ids)))
    }


def save_searches(connection: Connection, slot: int, seen: Mapping[int, LastSearch]) -> None:
    rows = [
        {"url_id": url_id, "slot": slot, "openings": struct.pack(f"<{len(openings)}I", *openings), "digest": digest}
        for url_id, (openings, digest) in seen.items()
    ]
    if rows:
        connection.execute(dialect.upsert(connection, looks), rows)

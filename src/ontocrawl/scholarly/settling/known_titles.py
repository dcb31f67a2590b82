"""The titles that pages or libraries know, and what the last search of a page for them depended on."""

import struct
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

import msgspec
from sqlalchemy import BigInteger, Connection, bindparam, func, select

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
    """Looks titles up by the hashes of their first words."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._has_records = connection, has_records(connection)
        columns, own = mentions.c, bindparam("own", type_=BigInteger)
        named = select(columns.title).where(among(connection, columns.opening, "openings"))
        elsewhere = (func.min(columns.source) != own) | (func.max(columns.source) != own)
        self._named = named.group_by(columns.opening, columns.title).having(elsewhere)
        self._works = select(library_records.c.work).where(among(connection, library_records.c.opening, "openings"))

    def opening(self, openings: Sequence[int], url: str) -> list[str]:
        """Return the keys of the titles with some openings, but not of those that are known only from `url`."""
        given = {"openings": msgspec.json.encode(openings).decode()}
        titles = set(self._connection.scalars(self._named, given | {"own": _mark(url)}))
        if self._has_records:
            titles.update(key(work["title"]) for work in self._connection.scalars(self._works, given))
        return sorted(titles)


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

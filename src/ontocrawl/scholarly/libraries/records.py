"""The records of digital libraries, and which queries need not be sent again."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, delete, select, update

from ontocrawl.scholarly.citations.titles import opening_of
from ontocrawl.store import dialect
from ontocrawl.store.access.cells import cut
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.libraries import library_queries, library_records
from ontocrawl.values import key


@dataclass(frozen=True, slots=True)
class LibraryRecord:
    """What a library says of a work. `work` has the parts of a citation."""

    url: str
    library: str
    work: dict[str, Any]
    fetched_at: datetime


def squeezed(title: str) -> str:
    """Return the key under which a title's records are stored."""
    return cut(key(title).replace(" ", ""))


def save_records(connection: Connection, library: str, works: Iterable[tuple[str, Mapping[str, Any]]]) -> None:
    """Store works, each under the title that comes with it."""
    now = datetime.now(UTC)
    rows = {
        (squeezed(title), work["url"]): {part: value for part, value in work.items() if part != "url"}
        for title, work in works
    }
    values: list[dict[str, Any]] = [
        {"title": t, "url": u, "library": library, "work": w, "fetched_at": now} for (t, u), w in rows.items()
    ]
    if values := [row | {"opening": opening_of(row["work"]["title"])} for row in values]:
        connection.execute(dialect.upsert(connection, library_records), values)


def records_titled(connection: Connection, titles: Iterable[str]) -> dict[str, list[LibraryRecord]]:
    """Return the records of some titles, by `squeezed` title."""
    found: dict[str, list[LibraryRecord]] = defaultdict(list)
    if has_records(connection):
        for batch in batches(set(map(squeezed, titles))):
            titled = select(library_records).where(library_records.c.title.in_(batch))
            for title, *record, _ in connection.execute(titled.order_by(*library_records.primary_key)):
                found[title].append(LibraryRecord(*record))
    return found


def has_records(connection: Connection) -> bool:
    return connection.scalar(select(library_records.c.url).limit(1)) is not None


def erase_works(connection: Connection, titles: Iterable[str]) -> None:
    connection.execute(delete(library_records).where(library_records.c.title.in_(set(map(squeezed, titles)))))


def erase_author(connection: Connection, is_meant: Callable[[str], bool]) -> None:
    """Strike a name from the records, and remove those that have no other author."""
    rows = select(library_records.c.title, library_records.c.url, library_records.c.work)
    rows = rows.execution_options(yield_per=1000)
    for title, url, work in [row for row in connection.execute(rows) if any(map(is_meant, row.work["authors"]))]:
        own = (library_records.c.title == title, library_records.c.url == url)
        if others := [name for name in work["authors"] if not is_meant(name)]:
            connection.execute(update(library_records).where(*own).values(work=work | {"authors": others}))
        else:
            connection.execute(delete(library_records).where(*own))


def was_asked(connection: Connection, query: str, since: datetime) -> bool:
    asked_at = connection.scalar(select(library_queries.c.asked_at).where(library_queries.c.key == query))
    return asked_at is not None and asked_at >= since


def mark_asked(connection: Connection, query: str) -> None:
    connection.execute(dialect.upsert(connection, library_queries), {"key": query, "asked_at": datetime.now(UTC)})

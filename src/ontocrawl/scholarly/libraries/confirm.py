"""Asks digital libraries about the works in a database, and settles what they say.

Authors come first, since one answer confirms many works and names others that a page's reading may have missed. Then
each work that is still unconfirmed is looked up by its title.
"""

import asyncio
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

from rapidfuzz import fuzz
from sqlalchemy import Connection, select

from ontocrawl.crawl.writing import open_for_writing
from ontocrawl.domain import Domain, Slot, compile_domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Settings
from ontocrawl.mediator.row_values import plain
from ontocrawl.scholarly.libraries.client import LibraryClient
from ontocrawl.scholarly.libraries.matching import Citation, agrees, best_records, citation_listings, family_name
from ontocrawl.scholarly.libraries.records import mark_asked, records_titled, save_records, squeezed, was_asked
from ontocrawl.scholarly.libraries.services import LibraryQuery, Work, library_named
from ontocrawl.settle import settle
from ontocrawl.settle.mentions.judged import name_marks
from ontocrawl.settle.site.whole import digest
from ontocrawl.store import Database
from ontocrawl.store.access.entities import entities_of
from ontocrawl.store.access.judgements import all_judgements, judgements_on
from ontocrawl.store.access.own_domain import source_in
from ontocrawl.store.access.readings import mark_unsettled
from ontocrawl.store.schema.knowledge import readings
from ontocrawl.values import key

#: An answer serves this long.
CACHED = timedelta(days=30)
#: The requests to each library in one run, unless the caller says otherwise.
REQUESTS = 500
#: An author is looked up who has so many works in the database.
PROLIFIC = 4
#: How alike a library's title and a page's must be, in percent.
NEAR_TITLE = 94


@dataclass(frozen=True, slots=True)
class LibraryOutcome:
    """What came of asking one library. `waiting` works were not looked up, for the budget or the `problem`."""

    library: str
    requests: int
    confirmed: int
    unknown: int
    waiting: int
    problem: str | None
    advice: str


def confirm_works(
    db: str | os.PathLike[str],
    libraries: Sequence[str],
    settings: Settings | None = None,
    max_requests: int = REQUESTS,
    watch: Callable[[str, int], None] = lambda library, requests: None,
) -> list[LibraryOutcome]:
    """Look the database's works up, settle again, and return each library's outcome.

    Answers are stored as they come, so a run that is cut short resumes. `watch` is called after each answer.
    Raise OntocrawlError if a library is unknown or the domain lists no citations.
    """
    if max_requests < 0:
        raise OntocrawlError("--max-requests takes a number, from 0")
    chosen = dict.fromkeys(map(library_named, libraries))
    clients = [LibraryClient(library, settings or Settings(), max_requests) for library in chosen]
    with open_for_writing(db) as database:
        domain = compile_domain(source) if (source := source_in(database)) else None
        if not (domain and (listings := citation_listings(domain))):
            raise OntocrawlError(f"{database} has no domain that lists citations; gather with the science domain first")
        sessions = [_LibrarySession(database, domain, client, watch) for client in clients]
        try:
            works = list(_works(database, domain, listings[0]))
            asyncio.run(_together(sessions, works))
        finally:
            with database.begin() as connection:
                mark_unsettled(connection, connection.scalars(select(readings.c.host).distinct()).all())
            settle(database, domain)
        works = list(_works(database, domain, listings[0]))
        return [session.outcome(works) for session in sessions]


async def _together(sessions: Sequence["_LibrarySession"], works: Sequence[Citation]) -> None:
    await asyncio.gather(*(session.look_up(works) for session in sessions))


def _works(database: Database, domain: Domain, listing: Slot) -> Iterator[Citation]:
    with database.connect() as connection:
        for entity in entities_of(connection, domain.subclasses(listing.owner)):
            if key(entity.name or ""):
                authors = [plain(author) for author in entity.slots.get("authors", ())]
                parts = {part: entity.slots.get(part) for part in ("year", "doi")}
                yield {"title": entity.name, "authors": authors, **parts}


class _LibrarySession:
    def __init__(
        self, database: Database, domain: Domain, client: LibraryClient, watch: Callable[[str, int], None]
    ) -> None:
        self._database, self._domain, self._client, self._watch = database, domain, client, watch
        self._name = client.library.name

    async def look_up(self, works: Sequence[Citation]) -> None:
        by_author = Counter(name for work in works for name in work["authors"] if _is_spelled_out(name))
        for author, count in by_author.most_common():
            if count < PROLIFIC or self._client.is_done:
                break
            own = [work for work in works if author in work["authors"]]
            if len(self._unconfirmed(own)) >= PROLIFIC:
                await self._ask(LibraryQuery(author), partial(_is_by, author))
        for work in self._unconfirmed(works):
            if self._client.is_done:
                break
            await self._ask(_query_for(work), partial(_is_cited, work))

    def outcome(self, works: Sequence[Citation]) -> LibraryOutcome:
        left = self._unconfirmed(works)
        unknown = sum(self._is_cached(_query_for(work)) for work in left)
        client = self._client
        return LibraryOutcome(
            self._name,
            client.requests,
            len(works) - len(left),
            unknown,
            len(left) - unknown,
            client.problem,
            client.advice,
        )

    async def _ask(self, query: LibraryQuery, is_wanted: Callable[[Work], bool]) -> None:
        if self._is_cached(query):
            return
        found, is_whole = await self._client.works(query, is_wanted)
        with self._database.begin() as connection:
            found = _without_forgotten(connection, self._domain, found)
            save_records(connection, self._name, ((query.title or work["title"], work) for work in found))
            if is_whole:
                mark_asked(connection, self._key(query))
        self._watch(self._name, self._client.requests)

    def _unconfirmed(self, works: Sequence[Citation]) -> list[Citation]:
        with self._database.connect() as connection:
            records = records_titled(connection, (work["title"] for work in works))
        best = (best_records(work, records.get(squeezed(work["title"]), ())) for work in works)
        return [work for work, own in zip(works, best, strict=True) if all(r.library != self._name for r in own)]

    def _is_cached(self, query: LibraryQuery) -> bool:
        with self._database.connect() as connection:
            return was_asked(connection, self._key(query), datetime.now(UTC) - CACHED)

    def _key(self, query: LibraryQuery) -> str:
        return digest(
            self._name,
            self._client.base,
            squeezed(query.title),
            family_name(query.author) if query.title else key(query.author),
        )


def _without_forgotten(connection: Connection, domain: Domain, works: Sequence[Work]) -> list[Work]:
    """Return the works without the authors whom the user has forgotten, as far as their names' hashes tell."""
    authors = domain.slots(citation_listings(domain)[0].owner).get("authors")
    if authors is None or authors.target is None:
        return list(works)
    names = {name for work in works for name in work["authors"]}
    # A common name's hashes are those for the hosts that had it.
    forgettings = (one.detail for one in all_judgements(connection) if one.kind == "forget")
    hosts = sorted({host for detail in forgettings if "class" in detail for host in detail["hosts"]})
    marks = {name: name_marks(domain, authors.target, name, hosts) for name in names}
    ruled = judgements_on(connection, {mark for own in marks.values() for mark in own})
    gone = {name for name, own in marks.items() if not ruled.keys().isdisjoint(own)}
    kept = ((work, [name for name in work["authors"] if name not in gone]) for work in works)
    return [work | {"authors": others} for work, others in kept if others or not work["authors"]]


def _query_for(work: Citation) -> LibraryQuery:
    return LibraryQuery(next(iter(work["authors"]), ""), work["title"])


def _is_spelled_out(name: str) -> bool:
    return len(words := key(name).split()) > 1 and len(words[0]) > 2


def _is_by(author: str, work: Work) -> bool:
    wanted = key(author).split()
    return any((words := key(name).split())[:1] + words[-1:] == [wanted[0], wanted[-1]] for name in work["authors"])


def _is_cited(cited: Citation, work: Work) -> bool:
    return fuzz.ratio(squeezed(cited["title"]), squeezed(work["title"])) >= NEAR_TITLE and agrees(cited, work)

"""One door to everything that a database knows."""

import os
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.mediator.queries import filters, logs
from ontocrawl.mediator.queries.changes import change_rows
from ontocrawl.mediator.queries.conditions import FilterColumns
from ontocrawl.mediator.queries.evidence import probable_rows
from ontocrawl.mediator.queries.explanations import Explanation, explain
from ontocrawl.mediator.rows import entity_rows, page_rows
from ontocrawl.store import DEFAULT_DATABASE, Database
from ontocrawl.store.access.own_domain import domain_of

if TYPE_CHECKING:
    from ontocrawl.topics.index.indexer import Indexer


class KnowledgeBase:
    """A gathered database, open for reading. Close it, or use it in a `with` statement."""

    def __init__(self, db: str | os.PathLike[str] = DEFAULT_DATABASE) -> None:
        self._database = Database(db)
        self._domain = domain_of(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def entities(
        self,
        cls: str,
        *,
        where: str | Sequence[str] = (),
        about: str | None = None,
        upcoming: bool = False,
        changed_since: str | date | None = None,
        min_confidence: float = 0.0,
        min_probability: float = 0.0,
        mentioned: bool = True,
        sort: str | None = None,
    ) -> Iterator[dict[str, Any]]:
        """Return the rows that `export CLASS` writes. `where` takes conditions such as `"country=DE"`."""
        query = filters.Query(
            _several(where), upcoming, changed_since, min_confidence, sort, about, min_probability, mentioned
        )
        return select_entities(self._database, self._domain, self._domain.require_class(cls), query)

    def pages(
        self, *, where: str | Sequence[str] = (), about: str | None = None, sort: str | None = None
    ) -> Iterator[dict[str, Any]]:
        """Return the rows that `export pages` writes."""
        return select_pages(self._database, self._domain, filters.Query(_several(where), sort=sort, about=about))

    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        cls: str | None = None,
        where: str | Sequence[str] = (),
        upcoming: bool = False,
    ) -> list[dict[str, Any]]:
        """Return the rows of `search --format jsonl`: pages, best first."""
        from ontocrawl.mediator.queries.search import search

        wanted, chosen = cls and self._domain.require_class(cls), filters.Query(_several(where), upcoming)
        with self._database.connect() as connection:
            return search(connection, self._indexer.index(connection), self._domain, query, limit, wanted, chosen)

    def topics(self) -> list[dict[str, Any]]:
        """Return the rows of `topics --format jsonl`: each content page with its cluster."""
        from ontocrawl.mediator.queries.clusters import Clusters
        from ontocrawl.topics.index.clustering import Density

        with self._database.connect() as connection:
            return list(Clusters(self._indexer.index(connection), self._domain, Density()).rows(connection))

    def explain(self, subject: str) -> Explanation:
        """Return the evidence for `subject`, which is a URL, or an entity's id, name or acronym."""
        with self._database.connect() as connection:
            return explain(connection, self._domain, subject)

    def changes(self, since: str | date | None = None, slot: str | Sequence[str] = ()) -> list[dict[str, Any]]:
        """Return what is new, changed, gone or back, oldest first. `since` may be `"last-run"`."""
        with self._database.connect() as connection:
            return change_rows(connection, self._domain, since, _several(slot))

    def status(self) -> dict[str, Any]:
        """Return what `status --format json` prints."""
        with self._database.connect() as connection:
            return logs.status(connection, self._domain)

    @cached_property
    def _indexer(self) -> "Indexer":
        from ontocrawl.topics.index.indexer import Indexer

        return Indexer(self._database, self._domain)


def select_entities(database: Database, domain: Domain, cls: str, query: filters.Query) -> Iterator[dict[str, Any]]:
    def rows() -> Iterator[dict[str, Any]]:
        with database.connect() as connection:
            yield from rows_on(database, connection, domain, cls, query)

    query.apply((), FilterColumns(domain, cls))  # so that a fault is raised now
    return rows()


def select_pages(database: Database, domain: Domain, query: filters.Query) -> Iterator[dict[str, Any]]:
    def rows() -> Iterator[dict[str, Any]]:
        with database.connect() as connection:
            yield from _about(database, connection, domain, query.about, page_rows(connection, domain))

    return query.apply(rows(), FilterColumns(domain, None))


def rows_on(
    database: Database, connection: Connection, domain: Domain, cls: str | None, query: filters.Query
) -> Iterator[dict[str, Any]]:
    """Return a class's rows, or with None the pages', on a connection that the caller goes on reading."""
    every = entity_rows(connection, domain, cls) if cls else page_rows(connection, domain)
    chosen = query.apply(_about(database, connection, domain, query.about, every), FilterColumns(domain, cls))
    return iter(probable_rows(connection, domain, chosen, query.min_probability))


def _about(
    database: Database, connection: Connection, domain: Domain, subject: str | None, rows: Iterator[dict[str, Any]]
) -> Iterator[dict[str, Any]]:
    if subject is None:
        return rows
    from ontocrawl.mediator.queries.search import about
    from ontocrawl.topics.index.indexer import Indexer

    return about(connection, Indexer(database, domain).index(connection), subject, rows)


def _several(where: str | Sequence[str]) -> Sequence[str]:
    return [where] if isinstance(where, str) else where

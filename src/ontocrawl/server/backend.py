"""What requests share: the database, what is worked out from it once, and the right to change it."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import Depends, Request
from sqlalchemy import Connection, func, select

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.queries.entity_details import EntityDetails
from ontocrawl.mediator.queries.logs import Harvest
from ontocrawl.server.access import Access
from ontocrawl.server.crawls import Crawls
from ontocrawl.server.mistakes import WaitingMistakes
from ontocrawl.server.refusals import Refusal, blaming
from ontocrawl.store import Database
from ontocrawl.store.access.entities import current_id, entities_by_id
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.store.schema.knowledge import entities

if TYPE_CHECKING:
    from ontocrawl.mediator.queries.communities import History
    from ontocrawl.topics.index.arrays import Index
    from ontocrawl.topics.index.indexer import Indexer

BUSY = "a crawl or another command is writing to the database, so nothing was changed; try again when it has ended"
#: A request may need two connections at once, and the pool must never run dry with all of them waiting for one.
MOST_VISITS = 6


class Backend:
    """What all requests share: the database, its caches and the crawl."""

    def __init__(self, database: Database, access: Access) -> None:
        self.database, self.access = database, access
        self.crawls, self.harvest = Crawls(database.location, access.allow_private), Harvest()
        self.mistakes = WaitingMistakes()
        self.visits = asyncio.Semaphore(MOST_VISITS)
        self._changing, self._thinking = threading.Lock(), threading.Lock()
        self._indexer: tuple[Domain, Indexer] | None = None
        self._history: tuple[Any, History] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a change would have to wait for another command."""
        return self.crawls.is_running or (not self._changing.locked() and self.database.has_writer())

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Hold the right to change the database, or raise a Refusal if it is busy.

        This server's own changes wait for each other. They don't wait for a crawl, which may take hours.
        """
        with self._changing:
            if self.crawls.is_running or self.database.has_writer():
                raise Refusal(409, BUSY)
            yield

    @contextmanager
    def writing(self) -> Iterator[Database]:
        with self.turn():
            try:
                database = Database(self.database.location, "write")
            except OntocrawlError as error:
                raise Refusal(409, str(error)) from error
            with database:
                yield database

    def index(self, connection: Connection, domain: Domain) -> "Index":
        from ontocrawl.topics.index.indexer import Indexer

        with self._thinking:
            if self._indexer is None or self._indexer[0] is not domain:
                self._indexer = domain, Indexer(self.database, domain, keep=not self.access.read_only)
            return self._indexer[1].index(connection)

    def history(self, connection: Connection, domain: Domain, years: int) -> "History":
        from ontocrawl.mediator.queries.communities import history

        state = domain, years, connection.execute(select(func.count(), func.max(entities.c.changed_at))).one()
        with self._thinking:
            if self._history is None or self._history[0] != state:
                self._history = state, history(connection, domain, years)
            return self._history[1]


@dataclass
class ClientVisit:
    """One request, which sees one state of the database."""

    request: Request
    backend: Backend
    connection: Connection

    @cached_property
    def domain(self) -> Domain:
        return domain_of(self.backend.database)

    def class_named(self, name: str, status: int = 404) -> str:
        with blaming("class", status):
            return self.domain.require_class(name)

    def details(self, entity_id: str, parameter: str = "id") -> EntityDetails:
        """Return an entity's details, or raise a Refusal if there is none.

        An id that was merged away leads to its successor.
        """
        entity_id = current_id(self.connection, entity_id)
        if (entity := entities_by_id(self.connection, [entity_id]).get(entity_id)) is None:
            raise Refusal(404, f'no entity has the id "{entity_id[:40]}"', parameter)
        return EntityDetails(self.connection, self.domain, entity)


async def _admitted(request: Request) -> AsyncIterator[Backend]:
    backend: Backend = request.app.state.backend
    async with backend.visits:
        yield backend


def _visit(
    request: Request, backend: Annotated[Backend, Depends(_admitted, scope="function")]
) -> Iterator[ClientVisit]:
    with backend.database.connect() as connection:
        yield ClientVisit(request, backend, connection)


Visiting = Annotated[ClientVisit, Depends(_visit, scope="function")]

"""Opens a database for a command that brings in pages or readings."""

from collections.abc import Iterator
from contextlib import contextmanager

from ontocrawl.store import Database
from ontocrawl.store.access.judgements import ERASURE_KEY, REQUEST_KEY
from ontocrawl.store.location import Location
from ontocrawl.store.meta import drop_meta


@contextmanager
def open_for_writing(db: Location, create: bool = False) -> Iterator[Database]:
    """Take the writer's lock, and finish a `forget` that was interrupted."""
    with Database(db, "create" if create else "write") as database:
        if database.meta(ERASURE_KEY):
            from ontocrawl.settle.erasure import finish_erasure  # late, since plain fetching settles nothing

            finish_erasure(database)
        if database.meta(REQUEST_KEY):  # once pages may have changed, the same words are a new judgement
            with database.begin() as connection:
                drop_meta(connection, REQUEST_KEY)
        yield database

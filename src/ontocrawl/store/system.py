"""What a database system has to offer."""

from contextlib import AbstractContextManager
from typing import Protocol

from sqlalchemy import Connection

from ontocrawl.errors import OntocrawlError

#: How long a write waits for another program's lock.
BUSY_SECONDS = 30
FOREIGN_WRITER = "is being written by another ontocrawl command; wait for it to end, or use another --db"


class DatabaseMissing(OntocrawlError):
    """There is no such file, or no table in it."""


class DatabaseUnavailable(OntocrawlError):
    """The database can't be used now, but may be soon: its server is away, or another command writes."""


class System(Protocol):
    """One database. Its `str` holds no password."""

    name: str

    def connect(self) -> AbstractContextManager[Connection]:
        """Open a connection that reads one state of the database."""

    def begin(self) -> AbstractContextManager[Connection]:
        """Open a transaction for writing. Such transactions take turns."""

    def lock(self) -> None:
        """Become the single writer until `close`. The lock dies with its process."""

    def has_writer(self) -> bool: ...

    def prepare_new(self) -> None: ...

    def scrub(self) -> None: ...

    def plain_error(self, error: BaseException) -> OntocrawlError | None:
        """Return what a user can do about a driver's error; None if it is a fault of ours."""

    def close(self) -> None: ...

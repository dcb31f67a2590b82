"""Opens a database, checks that it is ours, and hands out connections."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Literal, Self

from sqlalchemy import Connection, inspect, select

from ontocrawl.errors import OntocrawlError
from ontocrawl.extras import require_extra
from ontocrawl.store.location import ServerAddress, locate
from ontocrawl.store.meta import get_meta, set_meta
from ontocrawl.store.schema import REVISION, metadata
from ontocrawl.store.schema.base import format_version
from ontocrawl.store.sqlite.file import SqliteFile
from ontocrawl.store.system import DatabaseMissing, System

DEFAULT_DATABASE = "ontocrawl.db"
#: Entities are derived from mentions, so after a migration the layer above, which knows how, makes them anew.
_REBUILD = "ontocrawl.settle.entities.remaking:rebuild_entities"


class Database:
    """A file, or a `sqlite:///` or `postgresql://` URL, to be closed after use or opened in a `with` statement.

    The modes `write` and `create` hold the single-writer lock until then, and `create` makes the file or the tables if
    need be. A reader neither waits for the writer nor holds it up.
    """

    def __init__(
        self, location: str | os.PathLike[str] = DEFAULT_DATABASE, mode: Literal["read", "write", "create"] = "read"
    ) -> None:
        place = locate(location)
        #: None for a database on a server.
        self.path = place if isinstance(place, Path) else None
        #: Opens it again from any folder. It may hold a password, so it is never shown: `str` is for that.
        self.location = str(self.path.absolute()) if self.path else os.fspath(location)
        self._system = _system_at(place, must_exist=mode != "create")
        with ExitStack() as opened, self._plain_errors():
            opened.callback(self.close)
            if mode != "read":
                self._system.lock()
            self._check_format(mode)
            opened.pop_all()

    def __str__(self) -> str:
        return str(self._system)

    @property
    def name(self) -> str:
        """The file's name, or the name that the server knows it by."""
        return self._system.name

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._system.close()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """Yield a connection for reading, which sees one state of the database throughout."""
        with self._plain_errors(), self._system.connect() as connection:
            yield connection

    @contextmanager
    def begin(self) -> Iterator[Connection]:
        """Yield a connection in a transaction, which is committed if the block ends without an error."""
        with self._plain_errors(), self._system.begin() as connection:
            yield connection

    def has_writer(self) -> bool:
        """Return whether some command holds the single-writer lock now."""
        with self._plain_errors():
            return self._system.has_writer()

    def scrub(self) -> None:
        """Leave no trace in the files of what was deleted."""
        with self._plain_errors():
            self._system.scrub()

    def meta(self, key: str) -> str | None:
        with self.connect() as connection:
            return get_meta(connection, key)

    def set_meta(self, key: str, value: str) -> None:
        with self.begin() as connection:
            set_meta(connection, key, value)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, UnicodeEncodeError) and error.encoding == "utf-8":  # such as a command's argument
                raise OntocrawlError(f"{error.object[:100]!a} is not valid UTF-8") from error
            if plain := self._system.plain_error(getattr(error, "orig", error)):
                raise plain from error
            raise

    def _check_format(self, mode: str) -> None:
        with self.connect() as connection:
            tables = inspect(connection).get_table_names()
            found = connection.scalar(select(format_version)) if format_version.name in tables else None
        if mode == "create" and not tables:
            self._create()
        elif not tables:
            raise DatabaseMissing(f"{self} is empty; fill it with `ontocrawl gather`")
        elif found is None:
            other = "another file" if self.path else "an empty one, without other tables,"
            raise OntocrawlError(f"{self}: not an ontocrawl database; name {other} with --db")
        elif found > REVISION:
            raise OntocrawlError(f"{self} was written by a newer ontocrawl (format {found}); upgrade ontocrawl")
        elif found < REVISION:
            from ontocrawl.store.migrations import upgrade
            from ontocrawl.store.views import views_set_aside

            is_read_only = self.path is not None and not os.access(self.path, os.W_OK)
            if mode == "read" and is_read_only and isinstance(self._system, SqliteFile):
                self._system.switch_to_copy()
            with self.begin() as connection, views_set_aside(connection):
                upgrade(connection)
                resolve_name(_REBUILD)(connection)

    def _create(self) -> None:
        self._system.prepare_new()
        with self.begin() as connection:
            metadata.create_all(connection, checkfirst=False)
            format_version.create(connection)
            connection.execute(format_version.insert().values(version_num=REVISION))


def _system_at(place: Path | ServerAddress, must_exist: bool) -> System:
    if isinstance(place, ServerAddress):
        require_extra("postgres", "psycopg", "A PostgreSQL database")
        from ontocrawl.store.postgres.server import PostgresDatabase

        return PostgresDatabase(place)
    if place.is_dir():
        raise OntocrawlError(f"{place} is a folder; --db takes a file, such as {place / DEFAULT_DATABASE}")
    if must_exist and not place.exists():
        raise DatabaseMissing(f"{place}: no such database; make one with `ontocrawl gather`, or name it with --db")
    return SqliteFile(place)

"""A database in a SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, Engine, create_engine, event

from ontocrawl.errors import OntocrawlError
from ontocrawl.store.system import BUSY_SECONDS, FOREIGN_WRITER

CACHE_KIB = 32 * 1024
#: Pages of write-ahead log between checkpoints. Fewer checkpoints write a busy index page fewer times.
CHECKPOINT_PAGES = 8000

_ADVICE = {
    "FULL": "the disk is full; free some space and run the same command again",
    "IOERR": "the disk refused a write and may be full; free some space and run the same command again",
    "NOTADB": "not an ontocrawl database; name another file with --db",
    "CORRUPT": "the database is damaged; restore it from a copy, or gather into a new one",
    "CANTOPEN": "can't be opened; check that its folder exists and that you may write there",
    "READONLY": "can't be written; check the permissions of the file and its folder",
    "BUSY": "another program keeps the database locked; close it and try again",
}


class SqliteFile:
    """The `System` of a database in a SQLite file."""

    def __init__(self, path: Path) -> None:
        self._path, self.name = path, path.name
        self._held = ExitStack()
        self._open(path)

    def _open(self, path: Path) -> None:
        self._engine = open_engine(path)
        # Its transactions take the write lock first, since a later upgrade can fail.
        self._writing_engine = self._engine.execution_options(writing=True)

    def switch_to_copy(self) -> None:
        """Work on a private, temporary copy until `close`, and leave the file as it is."""
        copy = Path(self._held.enter_context(TemporaryDirectory(prefix="ontocrawl-"))) / self.name
        with closing(self._engine.raw_connection()) as raw:
            raw.cursor().execute("VACUUM INTO ?", (str(copy),))
        self._engine.dispose()
        self._open(copy)
        self.prepare_new()

    def __str__(self) -> str:
        return str(self._path)

    def connect(self) -> AbstractContextManager[Connection]:
        return self._engine.connect()

    def begin(self) -> AbstractContextManager[Connection]:
        return self._writing_engine.begin()

    def lock(self) -> None:
        self._held.enter_context(_sole_writer(self._path))

    def has_writer(self) -> bool:
        if not _lock_file(self._path).exists():
            return False
        try:
            with _sole_writer(self._path):  # a writer that was killed leaves its file behind
                return False
        except (OntocrawlError, sqlite3.Error):
            return True

    def prepare_new(self) -> None:
        """Give a new file a write-ahead log, with which readers and the writer never wait for each other."""
        with closing(self._engine.raw_connection()) as raw:
            raw.cursor().execute("PRAGMA journal_mode = WAL")

    def scrub(self) -> None:
        with closing(self._engine.raw_connection()) as raw:
            raw.cursor().execute("VACUUM")
            raw.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def plain_error(self, error: BaseException) -> OntocrawlError | None:
        code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        return OntocrawlError(f"{self}: {_ADVICE[code]}") if code in _ADVICE else None

    def close(self) -> None:
        with self._held:
            self._engine.dispose()


def open_engine(path: Path) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": BUSY_SECONDS})
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", _begin)
    return engine


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    """Hold the single-writer lock for the block. The lock is SQLite's own, on an empty file."""
    lock_file = _lock_file(path)
    with closing(sqlite3.connect(lock_file, timeout=0, isolation_level=None, check_same_thread=False)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise OntocrawlError(f"{path} {FOREIGN_WRITER}") from None
        try:
            yield
        finally:
            with suppress(OSError):
                lock_file.unlink()


def _lock_file(path: Path) -> Path:
    return path.resolve().with_name(path.name + "-lock")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN comes too late for reads and for DDL
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
    connection.execute(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}")


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN")

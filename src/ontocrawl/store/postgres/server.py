"""A database on a PostgreSQL server."""

import re
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, Table, create_engine, event, literal, select
from sqlalchemy.exc import DBAPIError

from ontocrawl.errors import OntocrawlError
from ontocrawl.store.location import ServerAddress
from ontocrawl.store.packing import json_of
from ontocrawl.store.postgres.adapting import adapt_text
from ontocrawl.store.postgres.compiling import DRIVER
from ontocrawl.store.postgres.errors import plain_error
from ontocrawl.store.schema import Moment, metadata
from ontocrawl.store.system import BUSY_SECONDS, FOREIGN_WRITER, DatabaseUnavailable

#: The first halves of the keys of two advisory locks. The second is the schema, so that each may hold a database.
WRITER, TURN = 0x6F6E746F, 0x6F6E7470
#: The server takes a moment to notice that a writer was killed.
LOCK_SECONDS = 1
#: Between two looks at whether a table has outgrown the planner's statistics.
ANALYSIS_SECONDS = 1.0

_SCHEMA = "coalesce((SELECT oid FROM pg_namespace WHERE nspname = current_schema()), 0)"
#: Both ends notice within a minute that the other has vanished. The URL may say otherwise.
_DEFAULTS = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
_DEFAULTS |= {"tcp_user_timeout": 60_000}
_SETTINGS = {
    "tcp_keepalives_idle": 30,
    "tcp_keepalives_interval": 10,
    "tcp_keepalives_count": 3,
    "jit": "off",
    "standard_conforming_strings": "on",
    "extra_float_digits": 1,
    "idle_in_transaction_session_timeout": 0,
}
#: A writer's statements all go by an index. A plan that was made while a table was empty must do so too.
_WRITER_SETTINGS = {"enable_seqscan": "off", "lock_timeout": f"'{BUSY_SECONDS}s'"}
#: A table that grows is analysed at each doubling, by a fifth of the usual sample.
_SMALL_SAMPLE = "SET LOCAL default_statistics_target = 20"
#: Large values are compressed several times faster so, where the server can.
_FAST_COMPRESSION = """SELECT set_config(name, 'lz4', false) FROM pg_settings
WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"""
_OUTGROWN = f"""SELECT relname FROM pg_class WHERE relnamespace = {_SCHEMA} AND relname = ANY(%s)
AND pg_relation_size(oid) / current_setting('block_size')::int > 2 * relpages + 4"""
_HAS_WRITER = f"""SELECT EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND granted AND classid = {WRITER}
AND objid = {_SCHEMA} AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))"""


class PostgresDatabase:
    """The one connection that writes is the one that holds the lock, so a writer that has lost it can't write.

    After such a loss the next transaction connects anew, and takes the lock again.
    """

    def __init__(self, address: ServerAddress) -> None:
        self._address = address
        try:
            self._parameters: dict[str, Any] = _DEFAULTS | conninfo_to_dict(address.url) | address.secrets
        except (psycopg.Error, ValueError):
            raise OntocrawlError(f"{self}: the URL is malformed; write postgresql://USER@HOST:PORT/NAME") from None
        self.name = re.sub(r"[^\w-]", "_", self._parameters.get("dbname") or "ontocrawl")
        self._reading = self._engine(isolation_level="REPEATABLE READ", pool_pre_ping=True)
        self._writing = self._engine(isolation_level="READ COMMITTED", pool_size=1, max_overflow=0, pool_timeout=None)
        event.listen(self._writing, "connect", self._prepare_writing)
        self._holder: psycopg.Connection[Any] | None = None
        self._is_writer = False
        self._analyse_at = 0.0

    def __str__(self) -> str:
        return self._address.url

    def connect(self) -> AbstractContextManager[Connection]:
        return self._reading.connect()

    @contextmanager
    def begin(self) -> Iterator[Connection]:
        with self._writing.begin() as connection:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({TURN}, {_SCHEMA}::int)")
            yield connection
            if self._is_writer and time.monotonic() >= self._analyse_at:
                self._analyse(connection)

    def lock(self) -> None:
        self._is_writer = True
        self._writing.connect().close()

    def has_writer(self) -> bool:
        with self.connect() as connection:
            return bool(connection.exec_driver_sql(_HAS_WRITER).scalar())

    def prepare_new(self) -> None:
        with self.connect() as connection:
            if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                raise OntocrawlError(f"{self} is not in UTF-8; make it with `createdb -E UTF8 -T template0`")

    def scrub(self) -> None:
        """Rewrite the tables, and the statistics, which quote their values. Logs and backups are the server's."""
        with self.begin() as connection:
            for table in metadata.sorted_tables:
                _analyse_anew(connection, table)
        with self._writing.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql(f"VACUUM FULL {', '.join(metadata.tables)}, pg_catalog.pg_statistic")

    def plain_error(self, error: BaseException) -> OntocrawlError | None:
        return plain_error(str(self), error)

    def close(self) -> None:
        if self._holder and not self._holder.closed:
            with suppress(psycopg.Error, DBAPIError), self._writing.begin() as connection:
                self._analyse(connection)
                connection.exec_driver_sql("SELECT pg_advisory_unlock_all()")  # closing frees it only later
        self._holder = None
        self._writing.dispose()
        self._reading.dispose()

    def _engine(self, **options: Any) -> Engine:
        engine = create_engine(f"{DRIVER}://", json_serializer=json_of, use_native_hstore=False, **options)
        event.listen(engine, "do_connect", self._open)
        return engine

    def _open(self, _dialect: object, _record: object, _args: object, own: dict[str, Any]) -> psycopg.Connection[Any]:
        self._parameters |= {"client_encoding": "utf8", "fallback_application_name": "ontocrawl"}
        connection = psycopg.connect(context=own["context"], **self._parameters)
        adapt_text(connection.adapters)
        _set(connection, _SETTINGS)
        return connection

    def _prepare_writing(self, connection: psycopg.Connection[Any], _record: object) -> None:
        if self._is_writer:
            try:
                _set(connection, {"lock_timeout": f"'{LOCK_SECONDS}s'"})
                connection.execute(f"SELECT pg_advisory_lock({WRITER}, {_SCHEMA}::int)")
            except psycopg.errors.LockNotAvailable:
                connection.close()
                raise DatabaseUnavailable(f"{self} {FOREIGN_WRITER}") from None
            self._holder = connection
        connection.execute(_FAST_COMPRESSION)
        _set(connection, _WRITER_SETTINGS)

    def _analyse(self, connection: Connection) -> None:
        """Analyse the tables that have outgrown their statistics.

        The server's own analysis comes a minute late, in which a new database grows a thousandfold.
        """
        if outgrown := connection.exec_driver_sql(_OUTGROWN, (list(metadata.tables),)).scalars().all():
            connection.exec_driver_sql(f"{_SMALL_SAMPLE}; ANALYZE (SKIP_LOCKED) {', '.join(outgrown)}")
        self._analyse_at = time.monotonic() + ANALYSIS_SECONDS


def _analyse_anew(connection: Connection, table: Table) -> None:
    """Replace a table's statistics. An empty table would keep its old statistics, so it is lent a row of zeros."""
    statements = f"ANALYZE {table.name}"
    if not table.foreign_keys and connection.execute(select(literal(1)).select_from(table).limit(1)).first() is None:
        zeros = ", ".join("'epoch'" if isinstance(column.type, Moment) else "'0'" for column in table.columns)
        statements = f"INSERT INTO {table.name} VALUES ({zeros}); {statements}; DELETE FROM {table.name}"
    connection.exec_driver_sql(statements)


def _set(connection: psycopg.Connection[Any], settings: dict[str, Any]) -> None:
    connection.execute("; ".join(f"SET {name} = {value}" for name, value in settings.items()))
    connection.commit()

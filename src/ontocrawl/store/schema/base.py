"""What every table stands on."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import BigInteger, Column, DateTime, Dialect, Integer, MetaData, String, Table, TypeDecorator

# Migrations can only alter constraints that have names.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)

#: A 64-bit row number. SQLite numbers rows by itself only for the type that it calls INTEGER.
Id = BigInteger().with_variant(Integer, "sqlite")


#: Alembic's table, which a new database is given without the cost of importing alembic.
format_version = Table("ontocrawl_format", MetaData(), Column("version_num", String(32), primary_key=True))

#: Options for a table whose rows SQLite keeps in the order of its primary key.
CLUSTERED: dict[str, Any] = {"sqlite_with_rowid": False}


def partial_index(condition: object) -> dict[str, Any]:
    """Return the options for an index of only the rows that meet a condition.

    `postgres.compiling` obeys SQLite's option too, since its own would make every command import its dialect.
    """
    return {"sqlite_where": condition}


class Moment(TypeDecorator[datetime]):
    """A time that is stored in UTC and comes back knowing so."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.replace(tzinfo=UTC)

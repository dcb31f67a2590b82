from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from ontocrawl.store import Database
from ontocrawl.store.location import locate
from ontocrawl.store.migrations import upgrade
from ontocrawl.store.postgres.server import PostgresDatabase
from ontocrawl.store.schema import REVISION, metadata
from ontocrawl.store.schema.base import format_version

CATALOG = """
SELECT concat_ws(' ', table_name, column_name, ordinal_position, data_type, collation_name, is_nullable, column_default)
FROM information_schema.columns WHERE table_schema = 'public' AND table_name <> 'ontocrawl_format'
UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND tablename <> 'ontocrawl_format'
UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint
WHERE connamespace = 'public'::regnamespace AND conrelid <> 'ontocrawl_format'::regclass
"""


def test_the_migrations_arrive_at_the_tables_of_a_new_database():
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        upgrade(connection)
        context = MigrationContext.configure(connection, opts={"version_table": format_version.name})
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == [], "the newest migration lacks these"
    engine.dispose()


def test_they_do_so_in_postgresql_too(postgres):
    migrated, new = postgres.new_database(), postgres.new_database()
    system = PostgresDatabase(locate(migrated))
    with system.begin() as connection:
        upgrade(connection)
    system.close()
    catalogs = []
    for url, mode in ((migrated, "read"), (new, "create")):
        with Database(url, mode) as database, database.connect() as connection:
            catalogs.append(set(connection.exec_driver_sql(CATALOG).scalars()))
    assert catalogs[0] == catalogs[1]
    assert any("ix_urls_queued" in line and "WHERE (state = 'queued'" in line for line in catalogs[0])

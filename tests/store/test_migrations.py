from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from ontocrawl.store.database import format_version
from ontocrawl.store.migrations import upgrade
from ontocrawl.store.schema import REVISION, metadata


def test_the_migrations_arrive_at_the_tables_of_a_new_database():
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        upgrade(connection)
        context = MigrationContext.configure(connection, opts={"version_table": format_version.name})
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == [], "run: python -m ontocrawl.store.migrations"
    engine.dispose()

"""Alembic migrations, which a database of an older format goes through when it is opened.

`python -m ontocrawl.store.migrations` writes the revision that `schema.REVISION` names, as the difference between
the revisions before it and the tables in `schema`. So while that revision is unreleased, run it after each change to
a table; once it is released, raise `REVISION` first.
"""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

FOLDER = Path(__file__).parent


def configuration(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    config.set_main_option("file_template", "r%%(rev)s")
    return config


def upgrade(connection: Connection) -> None:
    command.upgrade(configuration(connection), "head")

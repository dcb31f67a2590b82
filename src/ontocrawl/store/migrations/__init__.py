"""Alembic migrations, which a database of an older format goes through when it is opened.

A released revision is never edited. To start the next, change the tables, raise `schema.REVISION`, and run
`python -m ontocrawl.store.migrations`, which writes the difference. Steps that convert data are added by hand.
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

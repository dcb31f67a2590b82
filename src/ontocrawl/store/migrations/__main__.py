"""Writes the newest revision anew."""

import subprocess
import sys

from alembic import command
from sqlalchemy import create_engine

from ontocrawl.store.migrations import FOLDER, configuration, upgrade
from ontocrawl.store.schema import REVISION

script = FOLDER / "versions" / f"r{REVISION}.py"
script.unlink(missing_ok=True)
with create_engine("sqlite://").begin() as connection:
    upgrade(connection)
    command.revision(configuration(connection), f"Format {REVISION}", autogenerate=True, rev_id=REVISION)
for tidy in (["format"], ["check", "--fix"]):
    subprocess.run([sys.executable, "-m", "ruff", *tidy, "--quiet", script], check=True)

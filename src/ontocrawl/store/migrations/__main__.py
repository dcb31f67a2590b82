"""Writes the revision that `schema.REVISION` names."""

import subprocess
import sys

from alembic import command
from sqlalchemy import create_engine

from ontocrawl.store.migrations import FOLDER, configuration, upgrade
from ontocrawl.store.schema import REVISION

script = FOLDER / "versions" / f"r{REVISION}.py"
if script.exists():
    sys.exit(f"{script} exists; edit it if it is unreleased, or else raise REVISION")
with create_engine("sqlite://").begin() as connection:
    upgrade(connection)
    command.revision(configuration(connection), f"Format {REVISION}", autogenerate=True, rev_id=REVISION)
for tidy in (["format"], ["check", "--fix"]):
    subprocess.run([sys.executable, "-m", "ruff", *tidy, "--quiet", script], check=True)

import compileall
import os
import signal
from contextlib import closing
from pathlib import Path

import pytest

# A shell starts background jobs with Ctrl-C ignored, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """Where PYTHONDONTWRITEBYTECODE is set, as in many containers, each subprocess would compile the package anew."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parent.parent / "src", quiet=2)


@pytest.fixture(scope="session")
def postgres():
    from postgres_server import PostgresServer, programs

    if programs() is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("PostgreSQL is not installed")
    with closing(PostgresServer()) as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgres"])
def any_db(request, tmp_path):
    """The place for a new database, in each system."""
    return str(tmp_path / "any.db") if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo's web, gathered."""
    from gathering import Gathered, demo_pages

    return Gathered(tmp_path_factory.mktemp("demo")).add(demo_pages())

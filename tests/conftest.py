import compileall
import os
import signal
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

# A shell starts background jobs with Ctrl-C ignored, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """Where PYTHONDONTWRITEBYTECODE is set, as in many containers, each subprocess would compile the package anew."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parent.parent / "src", quiet=2)


@pytest.fixture(scope="session", autouse=True)
def reading_in_process():
    from in_process import read_in_process

    with pytest.MonkeyPatch.context() as patch:
        read_in_process(patch)
        yield patch


@pytest.fixture
def reading_processes(reading_in_process):
    """Pages are read in processes of their own, as they are for users."""
    from in_process import read_in_process

    reading_in_process.undo()
    yield
    read_in_process(reading_in_process)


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
def new_db(request, tmp_path):
    """A function that gives the place for a new database, in each system."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database
    numbers = count()
    return lambda: str(tmp_path / f"any{next(numbers) or ''}.db")


@pytest.fixture
def any_db(new_db):
    return new_db()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo's web, gathered."""
    from gathering import Gathered, demo_pages

    return Gathered(tmp_path_factory.mktemp("demo")).add(demo_pages())


@pytest.fixture
def settle_eagerly(monkeypatch):
    """A function after whose call runs settle all that they may between any two of their transactions."""
    from ontocrawl.crawl import early_settling

    def begin():
        monkeypatch.setattr(early_settling, "SHORTEST_WAIT", 0)
        monkeypatch.setattr(early_settling, "TIME_SHARE", 1e9)
        monkeypatch.setattr(early_settling, "REPEATS_A_SECOND", 1e9)

    return begin

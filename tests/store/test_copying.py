import pytest
from robot import Robot, capture, warc
from sqlalchemy import select

from ontocrawl.errors import OntocrawlError
from ontocrawl.store import Database
from ontocrawl.store.access.judgements import add_judgement
from ontocrawl.store.copying import copy_database
from ontocrawl.store.schema import metadata


def fairs(path, *names):
    html = '<title>{0} Fair</title><h1>{0} Fair</h1><p>Held on 2 May 2027<p><a href="/{0}/way">Directions</a>'
    return warc(path, *(capture(f"https://fairs.example/{name}/", html.format(name)) for name in names))


def contents(db):
    with Database(db) as database, database.connect() as connection:
        queries = {name: select(table).order_by(*table.primary_key) for name, table in metadata.tables.items()}
        tables = {name: connection.execute(query).all() for name, query in queries.items()}
        return tables | {"view": sorted(connection.exec_driver_sql("SELECT id, name FROM v_fair"))}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    Robot(db := folder / "original.db").gather(fairs(folder / "a.warc", *(f"Old{letter}" for letter in "abcdefghij")))
    with Database(db, "write") as database, database.begin() as connection:
        add_judgement(connection, "merge", "a\0b", {"mark": "side"}, odd="\ud800")
    return db


def test_a_round_trip_changes_nothing_and_the_copy_can_grow(original, postgres_url, tmp_path):
    counts = copy_database(original, postgres_url)
    copy_database(postgres_url, tmp_path / "back.db")
    assert contents(original) == contents(postgres_url) == contents(tmp_path / "back.db")
    assert (counts["versions"], counts["entities"], counts["judged"]) == (10, 10, 1)
    Robot(postgres_url).gather(fairs(tmp_path / "b.warc", "New"))
    assert len(contents(postgres_url)["view"]) == 11


def test_a_copy_that_fails_leaves_the_target_empty_and_a_full_target_is_refused(original, any_db):
    def interrupt(table, _):
        if table == "versions":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        copy_database(original, any_db, interrupt)
    copy_database(original, any_db)
    for source in (original, any_db):
        with pytest.raises(OntocrawlError, match="holds data already"):
            copy_database(source, any_db)
    assert contents(any_db) == contents(original)

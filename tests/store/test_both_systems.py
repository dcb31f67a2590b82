"""What the rest of the product relies on, in SQLite and in PostgreSQL."""

import random
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from robot import Robot, capture, warc
from sqlalchemy import select
from stocked import said, stocked, thing

from ontocrawl.crawl.frontier.entries import look_up, starts_with
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.knowledge_base import domain_of
from ontocrawl.mediator.queries.selections import Selection
from ontocrawl.store import Database
from ontocrawl.store.access.entities import Change, changes_since, save_changes
from ontocrawl.store.access.judgements import add_judgement
from ontocrawl.store.dialect import Keyed, delete_rows, insert_rows, update_rows, upsert
from ontocrawl.store.schema.crawl import meta, urls

AWKWARD = ["", "a\0b", "a\x01b", "a\x01\x01", "a", "a b", "B", "b", "é", "Z", "\U0010ffff", "\uffff", "NULL"]
AWKWARD += ['"{,}\\', "\\N", "\\.", "tab\tline\n\r", "%s %(x)s ? :x $1", "it's"]


def noise(length, letters="abcdefghijklmnopqrstuvwxyz0123456789"):
    """It can't be compressed."""
    return "".join(random.Random(length).choices(letters, k=length))


@pytest.fixture
def database(any_db):
    with Database(any_db, "create") as opened:
        yield opened


def test_any_text_comes_back_the_same_and_in_the_order_of_its_bytes(database):
    with database.begin() as connection:
        connection.execute(meta.insert(), [{"key": text, "value": "old"} for text in AWKWARD])
        connection.execute(upsert(connection, meta), [{"key": text, "value": text} for text in AWKWARD * 2])
        found = connection.execute(select(meta).where(meta.c.key.in_(AWKWARD)).order_by(meta.c.key)).all()
        assert found == [(text, text) for text in sorted(AWKWARD)]
        assert connection.scalars(select(meta.c.key).where(meta.c.key.contains("a\x01b"))).all() == ["a\x01b"]
        assert connection.execute(select(meta).where(meta.c.key.in_([]))).all() == []


def test_text_that_is_not_unicode_is_refused_in_plain_words(database):
    with pytest.raises(OntocrawlError, match="is not valid UTF-8"):
        database.set_meta("key", "a\udcff")
    assert database.meta("key") is None


def test_bulk_writes_keep_every_value(database):
    rows = [(2**40 + at, text, "host", "queued", "seed", at % 2 == 0, 0.1 + at) for at, text in enumerate(AWKWARD)]
    columns = ("id", "url", "host", "state", "source", "doubtful", "score")
    with database.begin() as connection:
        insert_rows(connection, urls, columns, rows)
        assert connection.execute(select(*(urls.c[name] for name in columns)).order_by(urls.c.id)).all() == rows
        by_url = Keyed(select(*(urls.c[name] for name in columns)), urls.c.url)
        assert sorted(by_url.rows(connection, AWKWARD)) == rows
        changed = [(text or None, -1 / 3, True, url_id) for url_id, text, *_ in rows]
        update_rows(connection, urls, ("reason", "score", "gone"), [("first", 0.0, False, 2**40), *changed])
        found = select(urls.c.reason, urls.c.score, urls.c.gone, urls.c.id).order_by(urls.c.id)
        assert connection.execute(found).all() == changed
        assert connection.execute(found.where(urls.c.depth < 2**40).offset(2**40)).all() == []


def test_many_rows_keep_their_nulls_and_booleans_and_are_found_and_deleted_by_key(database):
    columns = ("id", "url", "host", "state", "source", "doubtful", "reason", "redirect_id")
    rows = [
        (n, f"u{n}", "h", "queued", "seed", n % 2 == 0, ["", None, "0"][n % 3], n % 3 or None) for n in range(1, 80)
    ]
    by_id = Keyed(select(*urls.c[columns]), urls.c.id)
    with database.begin() as connection:
        insert_rows(connection, urls, columns, rows)
        assert repr(sorted(by_id.rows(connection, range(1000)))) == repr(rows)
        delete_rows(connection, urls, ("id", "url"), [(78, "u78"), (79, "another")])
        assert by_id.values(connection, [77, 78, 79]) == {77, 79}


@pytest.mark.parametrize("copies", [1, 10])
def test_any_json_and_time_come_back_the_same(database, copies):
    value = {"z": [*AWKWARD, "\ud800", 2**70, 1.0, 1e300, float("-inf"), "Infinity"], "a": None, "\0": True}
    change = Change(datetime(999, 1, 2, 3, 4, 5, 6, UTC), "id", "cls", None, "changed", "slot", None, value)
    with database.begin() as connection:
        save_changes(connection, [change] * copies)
        assert repr(changes_since(connection, None)) == repr([change] * copies)


def test_a_url_of_any_length_is_registered(any_db, tmp_path):
    long = [f"https://a.example/?{noise(length)}" for length in (3000, 50_000)]
    Robot(any_db).fetch(warc(tmp_path / "a.warc", capture(long[0], f'<a href="{long[1]}">far</a>')))
    with Database(any_db) as database, database.connect() as connection:
        assert set(look_up(connection, long)) == set(long)
        assert connection.scalars(select(urls.c.url).where(starts_with(long[1][:4000]))).all() == long[1:]


def test_long_values_are_filtered_by_their_whole_text(any_db, tmp_path):
    start = noise(5000, [chr(0x20000 + n) for n in range(500)])
    clubs = [thing(end, "club", name=start + end, link=[said(f"https://x.example/{start}")]) for end in ("one", "two")]
    with Database(stocked(tmp_path, clubs, db=any_db)) as database, database.connect() as connection:

        def chosen(narrow, argument):
            narrow(selection := Selection(connection, domain_of(database), "club"), argument)
            return selection.ids

        assert chosen(Selection.where, "name~two") == chosen(Selection.named, "two") == {"two"}
        assert chosen(Selection.where, f"name={start}one") == {"one"}


def test_a_reader_sees_one_state_and_holds_no_writer_up(database):
    database.set_meta("state", "old")
    with database.connect() as connection:
        assert connection.scalar(select(meta.c.value)) == "old"
        database.set_meta("state", "new")
        assert connection.scalar(select(meta.c.value)) == "old"
    assert database.meta("state") == "new"


def test_judgements_are_numbered_without_gaps(database):
    with pytest.raises(KeyboardInterrupt), database.begin() as connection:
        add_judgement(connection, "merge", "given up", {})
        raise KeyboardInterrupt
    with database.begin() as connection:
        assert [add_judgement(connection, "merge", "", {}).id for _ in range(2)] == [1, 2]


def test_there_is_one_writer_and_its_lock_dies_with_it(any_db):
    script = "from ontocrawl.store import Database; d = Database(input(), 'create'); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdin.write(f"{any_db}\n".encode())
        writer.stdin.flush()
        writer.stdout.readline()
        with Database(any_db) as reader:
            assert reader.has_writer()
        with pytest.raises(OntocrawlError, match="being written by another ontocrawl command"):
            Database(any_db, "write")
        writer.kill()
    Database(any_db, "write").close()
    with Database(any_db) as reader:
        assert not reader.has_writer()

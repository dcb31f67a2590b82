"""What users stored with an earlier release opens whole, and goes on working. `make.py` made the fixtures."""

import gzip
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from functools import cache
from pathlib import Path
from statistics import median

import pytest
import vobject
from in_process import run
from postgres_server import programs
from released import results, webs
from sqlalchemy import select

import ontocrawl
from ontocrawl.crawl.recording.revisits import held_version
from ontocrawl.mediator.row_values import listed
from ontocrawl.settle.shards import partitioning
from ontocrawl.settle.values.probability import DOUBTFUL
from ontocrawl.store import Database
from ontocrawl.store.schema.shards import shards

RELEASE = Path(__file__).parent / "0.1.0"
DOMAINS = ("written", "trained", "discovered")
#: Columns that better reading may change, though no value does.
INCIDENTAL = ("changed", "confidence", "sources")
#: The release put this deadline, 22 March at 23:59 AoE, on its day. Now it stands at its instant.
TIMED = {"03ea0a4def66-deadline@ontocrawl": "2027-03-23T11:59:00+00:00"}


@cache
def expected(name):
    stored = json.loads(unpacked(f"{name}.json"))
    return stored | {"calendar": stored["calendar"] | TIMED} if name == "science" else stored


def unpacked(name):
    return gzip.decompress((RELEASE / f"{name}.gz").read_bytes())


def restored(name, folder):
    (db := folder / f"{name}.db").write_bytes(unpacked(db.name))
    return str(db)


def restored_science(request, folder):
    if request.param == "sqlite":
        return restored("science", folder)
    url = request.getfixturevalue("postgres").new_database()
    command = [programs() / "psql", "--quiet", "--set=ON_ERROR_STOP=1", url]
    subprocess.run(command, input=unpacked("science.sql"), stdout=subprocess.DEVNULL, check=True)
    return url


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def opened(request, tmp_path_factory):
    """The science database, for tests that only read it."""
    db = restored_science(request, tmp_path_factory.mktemp("released"))
    ontocrawl.KnowledgeBase(db).close()
    return db


@pytest.fixture(params=["sqlite", "postgres"])
def science(request, tmp_path):
    return restored_science(request, tmp_path)


def like(old, new):
    """Return `new` without the keys that `old` lacks, at any depth, since a later release may add columns."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: like(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list):
        return [*map(like, old, new), *new[len(old) :]]
    return new


def without_wrote(results):
    """Return results without `wrote`, which 0.1.0 filled only in part. A test of its own checks it."""
    if isinstance(results, dict):
        return {key: without_wrote(held) for key, held in results.items() if key not in ("wrote", "v_person_wrote")}
    return list(map(without_wrote, results)) if isinstance(results, list) else results


def assert_same(old, new):
    assert without_wrote(like(old, new)) == without_wrote(old)


def classes_in(rows):
    return [cls for cls in rows if cls != "pages"]


def things(rows):
    """Return the entities by id, each with the columns that have a value."""
    return {
        row["id"]: {column: value for column, value in row.items() if value and column not in INCIDENTAL}
        for cls in classes_in(rows)
        for row in rows[cls]
    }


def things_in(db, name="science"):
    return things(results.rows(db, classes_in(expected(name)["rows"])))


def names(related):
    return [one["name"] for one in related]


def assert_ids_and_judgements_hold(db):
    before, now = things(expected("science")["rows"]), things_in(db)
    assert {key: row["class"] for key, row in before.items()} == {key: now[key]["class"] for key in before}
    assert_same(expected("science")["judgements"], results.judgements(db))
    assert expected("science")["calendar"].keys() <= results.calendar(db).keys()

    def named(name):
        return [row for row in now.values() if row.get("name", "").startswith(name)]

    (priya,), (coming,), (past,) = named("Priya"), named("4th International"), named("Third International")
    assert priya["pages"] == ["http://nair.example/", f"{webs.SOIL}fieldlab/people/priya.html"]
    assert sorted(("pages" in lucy, "reviewed_for" in lucy) for lucy in named("Lucy")) == [(False, True), (True, False)]
    assert coming["notification"] == "2027-04-26" and "page_limit" not in coming
    assert "Worms as sensors" in coming["topics"] and "Radio through wet clay" not in coming["topics"]
    assert names(coming["committee"]) == ["Kenji Morimoto", "Lucy Pemberton"]
    assert names(past["speakers"]) == ["Nneka Okafor"]
    assert named("Counting earthworms")[0]["year"] == 2021
    assert named("Rafael")[0]["email"] == "rafael@campinas.example"
    assert named("Gustav") == [] and [row for row in now.values() if row.get("pages") == ["http://shed.example/"]]
    assert named("Ingrid") == named("WORLDSOIL") == [] and names(coming["speakers"]) == ["Rafael Montenegro"]


def test_rows_are_the_same(opened):
    old = expected("science")["rows"]
    assert_same(old, results.rows(opened, classes_in(old)))


def test_people_wrote_what_they_did_before_and_all_else_that_names_them(opened):
    old, new = expected("science")["rows"], results.rows(opened, ["person"])["person"]
    authorships = {(author["id"], paper["id"]) for paper in old["publication"] for author in paper["authors"]}
    for before, now in zip(old["person"], new, strict=True):
        assert now["wrote"][: len(before["wrote"])] == before["wrote"]
    assert {(person["id"], paper["id"]) for person in new for paper in person["wrote"]} == authorships
    assert {(row["id"], row["related_id"]) for row in results.views(opened)["v_person_wrote"]} == authorships


@pytest.mark.parametrize("part", ["judgements", "changes", "calendar"])
def test_judgements_changes_and_calendar_are_the_same(opened, part):
    assert_same(expected("science")[part], getattr(results, part)(opened))


def test_explanations_are_the_same(opened):
    old = expected("science")["explanations"]
    assert_same(old, results.explanations(opened, old))


def test_every_value_gets_a_probability_and_a_correction_is_certain(opened):
    exported = run("export", "event", "--db", opened, "--evidence", check=True).stdout
    held = (own for line in exported.splitlines() for name, own in json.loads(line).items() if "_evidence" in name)
    evidence = [one for own in held for one in listed(own)]
    assert {one["probability"] for one in evidence if one["kind"] == "user"} == {1}
    estimates = [one["probability"] for one in evidence if one["kind"] != "user"]
    assert 0 < min(estimates) < median(estimates) < 1
    assert median(estimates) > DOUBTFUL


def test_views_are_the_same(opened):
    old = expected("science")["postgres_views" if opened.startswith("postgresql:") else "views"]
    assert_same(old, results.views(opened))


def test_a_read_only_database_opens_and_stays_as_it_is(tmp_path, monkeypatch):
    db, old = restored("science", tmp_path), expected("science")["rows"]
    Path(db).chmod(0o444)
    monkeypatch.setattr("os.access", lambda path, _mode: path != Path(db))  # root may write any file
    assert_same(old, results.rows(db, classes_in(old)))
    assert Path(db).read_bytes() == unpacked("science.db")


def test_ids_and_judgements_hold_after_reread(science):
    ontocrawl.reread(science, workers=1)
    assert_ids_and_judgements_hold(science)
    assert results.calendar(science).items() >= expected("science")["calendar"].items()


def test_ids_and_judgements_hold_when_a_host_is_first_cut_into_shards(science, monkeypatch):
    monkeypatch.setattr(partitioning, "SHARD_PAGES", 4)
    ontocrawl.reread(science, workers=1)
    assert_ids_and_judgements_hold(science)
    with Database(science) as database, database.connect() as connection:
        assert len(connection.execute(select(shards)).all()) > 2


def test_a_page_that_was_an_empty_shell_stays_one(tmp_path):
    db = restored("science", tmp_path)
    with closing(sqlite3.connect(db)) as old, old:
        old.execute("UPDATE urls SET outcome = 'empty shell' WHERE url = ?", [webs.CALL])
    with Database(db, "write") as database, database.begin() as connection:
        assert held_version(connection, webs.CALL).is_shell  # so that `refresh` lets a browser try it
        assert not held_version(connection, "http://nair.example/").is_shell


def test_refresh_reads_with_the_stored_domain(science):
    pages = {url: html + "\n" for url, html in webs.science_later().items()}
    pages[webs.CALL] = pages[webs.CALL].replace("March 22", "March 29")
    with results.served(pages):
        ontocrawl.refresh(science, delay=0, workers=1)
    assert_ids_and_judgements_hold(science)
    assert "deadline moved from 2027-03-22 to 2027-03-29" in [change["summary"] for change in results.changes(science)]


def test_calendar_entries_outrank_those_that_subscribers_have(science):
    def sequences():
        entries = vobject.readOne(results.run("export", "event", "--format", "ics", "--db", science)).vevent_list
        return {entry.uid.value: entry.sequence.value for entry in entries}

    before = sequences()
    results.run("correct", "SoilSense 2027", "deadline", "2027-03-29", "--db", science)
    assert set(before.values()) == {"1"} and sequences() == before | dict.fromkeys(TIMED, "2")


def test_what_was_forgotten_stays_out(tmp_path):
    db = restored("science", tmp_path)
    results.gather(webs.science_later() | {"http://spam.example/more": webs.science_later()[webs.CALL]}, db)
    assert_ids_and_judgements_hold(db)
    assert not [row for row in results.rows(db, ())["pages"] if "spam" in row["url"] or "halvorsen" in row["url"]]


def test_judgements_can_be_taken_back_and_added(science):
    for number in (1, 3, 13):
        results.run("judgements", "--undo", number, "--db", science)
    results.run("correct", "SoilSense 2026", "city", "Odense", "--db", science)
    now = things_in(science).values()
    assert {"Priya Nair", "Priya Raman", "Gustav Lindqvist"} <= {row.get("name") for row in now}
    assert {row["city"]: row["notification"] for row in now if row["class"] == "workshop"} == {
        "Ljubljana": "2027-04-19",
        "Odense": "2026-04-13",
    }


@pytest.mark.parametrize("name", DOMAINS)
def test_a_database_opens_and_is_read_again_without_its_domains_folder(name, tmp_path):
    db, old = restored(name, tmp_path), expected(name)
    assert_same(old["rows"], results.rows(db, classes_in(old["rows"])))
    assert_same(old["explanations"], results.explanations(db, old["explanations"]))
    assert_same(old["views"], results.views(db))
    ontocrawl.reread(db, workers=1)
    assert_same(things(old["rows"]), things_in(db, name))


@pytest.mark.parametrize(
    ("name", "pages", "part"),
    [
        ("written", webs.companies(), "rows"),
        ("trained", webs.shops("z")[0], "rows"),
        ("discovered", webs.further_harbours(), "further"),
    ],
    ids=DOMAINS,
)
def test_a_domain_finds_the_same_things(name, pages, part, tmp_path):
    results.gather(pages, db := tmp_path / "new.db", shutil.copytree(RELEASE / name, tmp_path / name))
    old, new = things(expected(name)[part]), things_in(db, name)
    assert_same(old, new)
    assert old.keys() == new.keys()


def test_a_wrapper_gives_the_same_values():
    wrapper = ontocrawl.load_wrapper(RELEASE / "wrapper.yaml")
    assert [wrapper.extract(webs.book_page(book)) for book in webs.BOOKS] == webs.BOOKS

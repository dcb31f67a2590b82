"""Entities appear while a crawl runs, and it ends as if it had settled only once."""

import json
import sys
import time
from datetime import timedelta
from itertools import chain, islice

import pytest
from gathering import demo_pages, write_archive
from loopback import page, redirect, word
from robot import CAPTURED, FAIRS, Robot, capture, warc
from sqlalchemy import select

import ontocrawl
from ontocrawl import crawl
from ontocrawl.crawl import early_settling, loop
from ontocrawl.crawl.inputs.backlog import FileBacklog
from ontocrawl.domain import load_domain
from ontocrawl.fetch import Settings
from ontocrawl.settle.executor import InlineExecutor
from ontocrawl.settle.settling import settle_early
from ontocrawl.settle.shards import partitioning
from ontocrawl.store import Database
from ontocrawl.store.access.entities import current_id
from ontocrawl.store.access.originals import PROVISIONAL_KEY
from ontocrawl.store.access.readings import mark_unsettled
from ontocrawl.store.copying import copy_database
from ontocrawl.store.schema import metadata

TABLES = ("entities", "mentions", "verdicts", "changes", "revisions", "messages", "coverage", "originals")
#: These depend on when, and in which order, rows were written.
INCIDENTAL = {"at", "changed_at", "modified_at", "changes.id", "messages.id", "messages.origin", "url_id", "packed"}


def state(db):
    def rows(table):
        columns = [column for column in table.c if INCIDENTAL.isdisjoint((column.name, str(column)))]
        return sorted(json.dumps(list(row), sort_keys=True) for row in connection.execute(select(*columns)))

    with Database(db) as database, database.connect() as connection:
        assert database.meta(PROVISIONAL_KEY) is None
        return {name: rows(metadata.tables[name]) for name in TABLES}


class Onlooker(crawl.Watcher):
    """Notes the entities that another program would have seen while the run was fetching."""

    def __init__(self, db, then=lambda seen: None):
        self.seen, self._db, self._then = set(), db, then

    def progress(self, progress):
        entities = metadata.tables["entities"].c
        with Database(self._db) as database, database.connect() as connection:
            now = connection.execute(select(entities.id, entities.name, entities.slots)).all()
        self.seen |= {(id_, name, slots.get("day")) for id_, name, slots in now}
        self._then(self.seen)


@pytest.fixture
def page_by_page(settle_eagerly, monkeypatch):
    """A function after whose call each page that is read is settled before the next is begun."""
    step, next_document = early_settling.EarlySettler.step, FileBacklog.next

    def use_up_the_stint(files, connection):
        time.sleep(loop.STINT_SECONDS)
        return next_document(files, connection)

    async def whole_round(settler, *arguments):
        await step(settler, *arguments)
        while settler._round:
            await step(settler, *arguments)

    def begin():
        settle_eagerly()
        monkeypatch.setattr(early_settling.EarlySettler, "step", whole_round)
        monkeypatch.setattr(loop, "STINT_SECONDS", 0.002)
        monkeypatch.setattr(FileBacklog, "next", use_up_the_stint)
        monkeypatch.setattr(loop, "DOCUMENTS_AT_ONCE", 1)

    return begin


def fair(name, day, *links):
    return page(f"{name} Fair", *links, text=f"Held on {day}")


def gather(db, *sources, watcher=None, delay=0.02, max_pages=None):
    plan = crawl.Plan(sources=sources, workers=1, max_pages=max_pages)
    return crawl.gather(plan, db, domain=FAIRS, settings=Settings(delay=delay), watcher=watcher)


@pytest.fixture
def town(serve):
    fairs = {f"/{number}/": fair(word(number), f"{number + 1} May 2027") for number in range(8)}
    return serve({"/": page("Calendar", *fairs), **fairs})


def test_a_slow_crawl_of_one_site_shows_entities_before_it_ends(robot, town, settle_eagerly, monkeypatch):
    settle_eagerly()
    monkeypatch.setattr(loop, "STINT_SECONDS", 0.01)
    asked_by_then = []
    watcher = Onlooker(robot.db, lambda seen: seen and asked_by_then.append(len(town.paths)))
    gather(robot.db, town.url, watcher=watcher, delay=0.1)
    assert asked_by_then[0] < len(town.routes) - 1
    assert len(robot.names) == 8


def test_without_an_allowance_only_finished_hosts_are_settled(robot, town, serve, page_by_page, monkeypatch):
    page_by_page()
    monkeypatch.setattr(early_settling, "REPEATS_A_SECOND", 0)
    monkeypatch.setattr(early_settling, "REPEATED_SHARE", 0)
    village = serve({"/": fair("Village", "1 June 2027")})
    watcher = Onlooker(robot.db)
    gather(robot.db, town.url, village.url, watcher=watcher, delay=0.1, max_pages=len(town.routes) - 1)
    assert {name for _, name, _ in watcher.seen} == {"Village Fair"}
    assert len(robot.names) > 1


def test_a_round_ends_although_its_host_keeps_getting_pages(tmp_path, robot):
    gather(robot.db, warc(tmp_path / "a.warc", capture("https://a.example/", fair("Apple", "1 May 2027"))))
    domain = load_domain(FAIRS)
    with Database(robot.db, "write") as database:
        steps = settle_early(database, domain, None, InlineExecutor(domain), ["a.example"], 0)
        for _ in chain(["first"], islice(steps, 10)):
            with database.begin() as connection:
                mark_unsettled(connection, ["a.example"])
        assert list(steps) == []


@pytest.mark.parametrize(
    ("new_db", "shard_pages"), [("sqlite", 99), ("sqlite", 3), ("postgres", 3)], indirect=["new_db"]
)
def test_science_ends_with_the_same_tables_and_ids(tmp_path, any_db, page_by_page, monkeypatch, shard_pages):
    monkeypatch.setattr(partitioning, "SHARD_PAGES", shard_pages)
    archive = write_archive(tmp_path, dict(reversed(demo_pages().items())))
    ontocrawl.gather(archive, db=tmp_path / "once.db")
    page_by_page()
    crawl.gather(crawl.Plan(sources=[archive]), any_db, watcher=(watcher := Onlooker(any_db)))
    assert state(any_db) == state(tmp_path / "once.db")
    with Database(any_db) as database, database.connect() as connection:
        lasting = set(connection.scalars(select(metadata.tables["entities"].c.id)))
        assert {current_id(connection, id_) for id_, _, _ in watcher.seen if id_ not in lasting} & lasting


def test_an_earlier_capture_in_the_same_run_leaves_no_past(tmp_path, robot, page_by_page):
    def captures(host, *days):
        versions = (capture(f"https://{host}/", fair("Apple", day)) for day in days)
        return [one._replace(fetched_at=CAPTURED + timedelta(hours=next(hours))) for one in versions]

    hours, once = iter(range(99)), Robot(tmp_path / "once.db")
    first = warc(tmp_path / "first.warc", *captures("held.example", "1 May 2020"))
    later = captures("new.example", "1 June 2025", "1 June 2026", "1 June 2027")
    second = warc(tmp_path / "second.warc", *captures("held.example", "1 May 2021", "1 May 2022"), *later)
    for db in (once.db, robot.db):
        gather(db, first)
        gather(db, second, watcher=(watcher := Onlooker(db)))
        page_by_page()
    assert "2025-06-01" in {day for _, _, day in watcher.seen}
    assert state(robot.db) == state(once.db)


def test_a_refresh_logs_only_net_changes(tmp_path, robot, town, serve, page_by_page):
    village = serve({"/": fair("Village", "1 June 2027")})
    hamlet = serve({"/": page("Calendar", "/a/"), "/a/": fair("Hamlet", "1 July 2027")})
    for db in (once := tmp_path / "once.db", robot.db):
        gather(db, town.url, village.url, hamlet.url, delay=0)
    village.routes["/"] = fair("Village", "2 June 2027")
    hamlet.routes |= {"/a/": redirect("/b/"), "/b/": hamlet.routes["/a/"]}
    town.routes |= {"/0/": fair("Other", "1 May 2028"), "/7/": fair(word(7), "9 May 2027")}
    crawl.refresh(db=once, settings=Settings(delay=0))
    page_by_page()
    crawl.refresh(db=robot.db, settings=Settings(delay=0.1), watcher=(watcher := Onlooker(robot.db)))
    assert "2027-06-02" in {day for _, _, day in watcher.seen}
    assert state(robot.db) == state(once)


def test_a_gather_that_reads_stored_pages_anew_waits_with_their_host(robot, town, page_by_page):
    gather(robot.db, town.url, delay=0)
    town.routes |= {f"/{number}/": fair(word(number), f"{number + 1} May 2028") for number in range(8)}
    crawl.refresh(crawl.Plan(fetch_only=True), robot.db, settings=Settings(delay=0))
    page_by_page()
    gather(robot.db, town.url, watcher=(watcher := Onlooker(robot.db)))
    assert {day[:4] for _, _, day in watcher.seen} == {"2027"}
    assert len(robot.rows("SELECT * FROM entities WHERE slots LIKE '%2028%'")) == 8


@pytest.mark.parametrize("goes_on", ["gather", "judge"])
def test_a_killed_run_is_completed_by_the_next_writer(tmp_path, robot, town, page_by_page, goes_on):
    gather(once := tmp_path / "once.db", town.url, delay=0)
    page_by_page()
    with pytest.raises(SystemExit):
        gather(robot.db, town.url, watcher=Onlooker(robot.db, lambda seen: seen and sys.exit()))
    assert robot.rows("SELECT * FROM changes") == []
    if goes_on == "gather":
        gather(robot.db, town.url, delay=0)
        assert state(robot.db) | {"coverage": []} == state(once) | {"coverage": []}
    else:
        assert robot.run("correct", robot.names[0], "day", "2027-12-24").returncode == 0
        assert robot.rows("SELECT kind FROM changes ORDER BY id DESC LIMIT 2") == [("changed",), ("new",)]


def test_what_a_killed_run_has_shown_is_history_to_a_later_refresh(tmp_path, robot, town, page_by_page):
    page_by_page()
    with pytest.raises(SystemExit):
        gather(robot.db, town.url, watcher=Onlooker(robot.db, lambda seen: seen and sys.exit()))
    name = robot.names[0]
    town.routes |= {f"/{number}/": fair(word(number), "20 May 2027") for number in range(8)}
    copy_database(robot.db, copied := tmp_path / "copy.db")
    for db in (robot.db, copied):
        crawl.refresh(db=db, settings=Settings(delay=0))
        with ontocrawl.KnowledgeBase(db) as base:
            assert [change["kind"] for change in base.changes() if change["name"] == name] == ["new", "changed"]


def test_forgetting_after_a_killed_run_leaves_no_name(robot, town, serve, page_by_page):
    village = serve({"/": fair("Village", "1 June 2027")})
    gather(robot.db, town.url, village.url, delay=0)
    village.routes["/"] = fair("Village", "20 May 2027")
    page_by_page()
    kill = Onlooker(robot.db, lambda seen: any(day == "2027-05-20" for *_, day in seen) and sys.exit())
    with pytest.raises(SystemExit):
        crawl.refresh(db=robot.db, settings=Settings(delay=0.1), watcher=kill)
    assert "Village" in str(robot.rows("SELECT state FROM originals"))
    assert robot.run("forget", "Village Fair").returncode == 0
    assert b"Village" not in robot.db.read_bytes()

"""A crawl outlasts a restart of PostgreSQL, and goes round the rows that others hold."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import psycopg
import pytest
from loopback import Reply, page, plain, word
from robot import FAIRS, Robot, capture, warc
from sqlalchemy import func, select

from ontocrawl import crawl
from ontocrawl.crawl.frontier.queue import Frontier
from ontocrawl.crawl.recording.recorder import Recorder
from ontocrawl.domain import load_domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.settle import passes, settling
from ontocrawl.store import Database, reconnecting
from ontocrawl.store.access.shards import Shard, Step, enqueue
from ontocrawl.store.schema.crawl import State, urls, versions
from ontocrawl.store.schema.knowledge import entities
from ontocrawl.store.schema.shards import shard_queue

FAIRS_A_HOST = 8


def fair(number):
    return page(f"{word(number)} Fair", text=f"Held on {number % 28 + 1} May 2027")


@pytest.fixture
def towns(serve):
    sites = [serve({}) for _ in range(3)]
    for at, site in enumerate(sites):
        fairs = {f"/{number}/": fair(number) for number in range(at * FAIRS_A_HOST, (at + 1) * FAIRS_A_HOST)}
        site.routes |= {"/": page("Town", *fairs), **fairs}
    return sites


def rows(db, query):
    with Database(db) as database, database.connect() as connection:
        return connection.execute(query).all()


def state(db):
    copies = select(func.count()).where(versions.c.url_id == urls.c.id).scalar_subquery()
    things = select(entities.c.cls, entities.c.name, entities.c.pages, entities.c.slots).order_by(entities.c.name)
    return rows(db, select(urls.c.url, urls.c.outcome, copies).order_by(urls.c.url)), rows(db, things)


def after(monkeypatch, owner, name, is_time, action):
    """Once, when a call has done its work and its transaction is still open."""
    original, pending = getattr(owner, name), [action]

    def wrapped(*arguments, **options):
        result = original(*arguments, **options)
        if pending and is_time(*arguments):
            pending.pop()()
        return result

    monkeypatch.setattr(owner, name, wrapped)


def has_recorded(pages):
    return lambda recorder, *_: recorder.outcomes["page"] >= pages


def test_restarts_while_fetching_and_settling_change_nothing(robot, towns, postgres, postgres_url, monkeypatch):
    seeds = [town.url for town in towns]
    calm = robot.gather(*seeds)
    for town in towns:
        town.requests.clear()
    after(monkeypatch, Recorder, "record", has_recorded(10), lambda: postgres.restart("immediate"))
    after(monkeypatch, settling, "resolve_some", lambda *_: True, postgres.restart)
    report = Robot(postgres_url).gather(*seeds, delay=0.1)
    assert state(postgres_url) == state(robot.db)
    assert (report.pages, report.outcomes, report.stop) == (calm.pages, calm.outcomes, crawl.Stop.FINISHED)
    assert ["lost the connection" in warning for warning in report.warnings] == [True, True]
    assert "hunter2" not in str(report.warnings)
    assert all(later.at - earlier.at >= 0.1 for town in towns for earlier, later in pairwise(town.requests))


def test_a_pause_and_a_sitemap_outlast_the_transaction_that_learned_of_them(serve, postgres, postgres_url, monkeypatch):
    site = serve({"/": fair(0), "/unlinked": fair(1)})
    site.routes["/robots.txt"] = plain(f"User-agent: *\nCrawl-delay: 1.5\nSitemap: {site.url}/map.xml")
    sitemap = f"<urlset><url><loc>{site.url}/unlinked</loc></url></urlset>"
    site.routes["/map.xml"] = Reply(sitemap, content_type="text/xml")
    cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'crawler'"
    after(monkeypatch, Frontier, "rest", lambda *_: True, lambda: postgres.administer(cut))
    assert Robot(postgres_url).fetch(site.url).pages == 2
    assert len(site.requests) == 4
    assert all(later.at - earlier.at >= 1.5 for earlier, later in pairwise(site.requests))


def test_the_budget_stays_exact(towns, postgres, postgres_url, monkeypatch):
    after(monkeypatch, Recorder, "record", has_recorded(9), postgres.restart)
    report = Robot(postgres_url).fetch(*(town.url for town in towns), max_pages=14)
    assert (report.pages, report.stored, report.stop, len(report.warnings)) == (14, 14, crawl.Stop.PAGES, 1)
    assert Robot(postgres_url).fetch(*(town.url for town in towns), max_pages=15).pages == 1


def test_an_archive_is_read_to_its_end(tmp_path, postgres, postgres_url, monkeypatch):
    archive = warc(tmp_path / "a.warc", *(capture(f"https://fairs.example/{n}/", fair(n)) for n in range(300)))
    monkeypatch.setattr("ontocrawl.crawl.loop.STINT_SECONDS", 0.01)
    after(monkeypatch, Recorder, "record", has_recorded(150), postgres.restart)
    report = Robot(postgres_url).fetch(archive)
    assert (report.pages, report.outcomes, len(report.warnings)) == (300, {"page": 300}, 1)
    assert rows(postgres_url, select(func.count(versions.c.id))) == [(300,)]


def test_the_wait_has_an_end(towns, postgres, postgres_url, monkeypatch):
    monkeypatch.setattr(reconnecting, "WAIT_SECONDS", 0.2)
    after(monkeypatch, Recorder, "record", has_recorded(3), postgres.stop)
    try:
        with pytest.raises(OntocrawlError, match=r"can't reach the server .* The same command goes on"):
            Robot(postgres_url).fetch(towns[0].url)
    finally:
        postgres.start()
    assert Robot(postgres_url).fetch(towns[0].url).stored == FAIRS_A_HOST + 1


def test_a_writer_that_has_lost_its_lock_writes_nothing(postgres, postgres_url):
    with Database(postgres_url, "create") as first:
        postgres.restart()
        with Database(postgres_url, "write"):
            for complaint in ("can't reach the server", "being written by another"):
                with pytest.raises(OntocrawlError, match=complaint):
                    first.set_meta("who", "first")
        first.set_meta("who", "first again")
        assert (first.meta("who"), first.has_writer()) == ("first again", True)


def test_a_held_url_is_passed_over_and_leased_once_it_is_free(towns, postgres_url):
    Robot(postgres_url).fetch(towns[0].url, max_pages=1)
    frontier, leased = Frontier(State.QUEUED), []

    def lease_all():
        while entry := frontier.lease(connection):
            leased.append(entry.lead.url)
            frontier.rest(connection, entry.host, 0)

    held = [f"{towns[0].url}/{number}/" for number in (0, 1, 5)]
    with psycopg.connect(postgres_url) as other, Database(postgres_url, "write") as database:
        other.execute("SELECT FROM urls WHERE url = ANY(%s) FOR UPDATE", [held])
        with database.begin() as connection:
            frontier.load(connection)
            lease_all()
            assert len(set(leased) - set(held)) == len(leased) == FAIRS_A_HOST - len(held)
            assert frontier.has_prospects()
            other.rollback()
            time.sleep(frontier.pause())
            lease_all()
    assert leased[-len(held) :] == held
    assert len(leased) == FAIRS_A_HOST


def test_a_held_host_is_settled_last(tmp_path, postgres_url, monkeypatch):
    hosts = ["a.example", "b.example", "c.example"]
    Robot(postgres_url).gather(warc(tmp_path / "a.warc", *(capture(f"https://{h}/", fair(1)) for h in hosts)))
    taken, others_are_done = [], threading.Event()
    after(monkeypatch, passes, "pages_of_hosts", lambda _, batch: taken.append(list(batch)), None)
    after(monkeypatch, passes, "pages_of_hosts", lambda *_: True, others_are_done.set)
    with Database(postgres_url, "write") as database, ThreadPoolExecutor() as thread:
        with database.begin() as connection:
            enqueue(connection, Step.SETTLE, map(Shard, hosts))
        with psycopg.connect(postgres_url) as other:
            other.execute("SELECT FROM shard_queue WHERE host = 'a.example' FOR UPDATE")
            settled = thread.submit(settling.settle, database, load_domain(FAIRS))
            assert others_are_done.wait(60)
        settled.result()
    assert taken == [hosts[1:], hosts[:1]]
    assert rows(postgres_url, select(shard_queue)) == []

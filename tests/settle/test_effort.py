"""What settling spares itself, and what it hands to other processes, changes no entity."""

import math
import subprocess
import sys
from contextlib import suppress
from itertools import count

import pytest
from gathering import Gathered, demo_pages, names, write_archive
from scholarly.test_lists import STYLES, WORKS, styled
from sqlalchemy import select

import ontocrawl
from ontocrawl import crawl
from ontocrawl.agents.reasons import note
from ontocrawl.domain import load_domain
from ontocrawl.scholarly.citations.titles import openings_in
from ontocrawl.scholarly.libraries.records import save_records
from ontocrawl.scholarly.settling import reread_citations
from ontocrawl.scholarly.settling.known_titles import KnownTitles
from ontocrawl.settle import extensions, passes, settle
from ontocrawl.settle.entities.replacing import replace_mentions, rows_of
from ontocrawl.store import Database
from ontocrawl.store.access.mentions import insert_mentions, mentions_by_key
from ontocrawl.store.access.readings import mark_unsettled
from ontocrawl.store.schema.knowledge import entities, looks, mentions, verdicts
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.values import key

TITLES = [title for title, *_ in WORKS]
RELISTED = "An Unrecorded Study of Peat Bogs"
FULL = "<h1>Publications</h1>" + styled(STYLES["lines"], WORKS[:3])
#: Only titles that are known from elsewhere show it to list works.
BARE = f"<title>Peat</title><h1>Peat</h1><ul>{styled('<li>{title}', WORKS[:2])}<li>{RELISTED}"
BARE_URL = "https://peat.example/publications.html"

#: It has no `if __name__` guard. It fails unless other processes parse the pages and join them into wholes.
SCRIPT = """
import multiprocessing, sys
import ontocrawl
from ontocrawl.crawl.workers import settling_pool
from ontocrawl.page import Page
from ontocrawl.settle.site.grouping import Site

multiprocessing.set_start_method("spawn")
settling_pool.FEWEST_PAGES = 0
Page.__init__ = Site.__init__ = None
ontocrawl.gather(sys.argv[1], db=sys.argv[2], workers=2)
"""


def work(title, host, *urls):
    said = [Choice(title, 2.0, (note("a rule"),), title, url, 1) for url in urls or [f"https://{host}/"]]
    return Mention(f"{host} {title}", host, "generic_article", False, 2.0, choices={"name": said})


def person(name, host):
    found = Mention(f"{host} {name}", host, "person", False, 2.0, choices={"name": [Choice(name, 2.0, (), "", "", 1)]})
    found.identifiers.add("=one block")
    return found


def store(database, host, found, domain):
    with database.begin() as connection:
        replace_mentions(connection, [host], rows_of(found, domain), domain, {}, ())
    settle(database, domain)


def contents(db):
    columns = [column for column in entities.c if column.name != "changed_at"]
    queries = select(*columns).order_by(entities.c.id), select(verdicts.c.url, verdicts.c.role).order_by("url")
    with Database(db) as database, database.connect() as connection:
        return [connection.execute(query).all() for query in queries]


def test_any_number_of_workers_gives_the_same_entities_also_under_spawn(tmp_path, any_db):
    pages = demo_pages() | {"https://loam.example/publications.html": FULL, BARE_URL: BARE}
    archive, script = write_archive(tmp_path, pages), tmp_path / "script.py"
    script.write_text(SCRIPT)
    subprocess.run([sys.executable, script, archive, any_db], check=True)
    ontocrawl.gather(archive, db=tmp_path / "alone.db", workers=1)
    assert contents(any_db) == contents(tmp_path / "alone.db")
    assert RELISTED in {entity.name for entity in contents(any_db)[0]}


class Killer(crawl.Watcher):
    """Lets a run begin only so many transactions once it is settling."""

    def __init__(self, transactions):
        self.left, self.is_settling = transactions, False

    def progress(self, progress):
        self.is_settling |= progress.is_settling

    def spend(self):
        self.left -= self.is_settling
        if self.left < 0:
            sys.exit()


def test_a_run_that_is_killed_while_settling_goes_on_to_the_same_end(tmp_path, new_db, monkeypatch):
    archive = write_archive(tmp_path, {BARE_URL: BARE, "https://silt.example/publications.html": FULL})
    ontocrawl.gather(archive, db=tmp_path / "unbroken.db", workers=1)
    monkeypatch.setattr(passes, "BATCH_SHARDS", 1)
    monkeypatch.setattr(extensions, "BATCH_PAGES", 1)
    begin, killer = Database.begin, Killer(0)
    monkeypatch.setattr(Database, "begin", lambda database: killer.spend() or begin(database))
    for transactions in count(2, 3):
        db, killer = new_db(), Killer(transactions)
        with suppress(SystemExit):
            crawl.gather(crawl.Plan(sources=[archive], workers=1), db, watcher=killer)
            break
        killer = Killer(0)
        ontocrawl.gather(archive, db=db, workers=1)
        assert contents(db) == contents(tmp_path / "unbroken.db")
    assert transactions > 5
    assert RELISTED in {entity.name for entity in contents(db)[0]}


def test_a_host_that_settles_as_before_makes_no_entity_anew(tmp_path, made):
    gathered = Gathered(tmp_path).add(demo_pages())
    assert made
    made.clear()
    with Database(gathered.db, "write") as database:
        with database.begin() as connection:
            mark_unsettled(connection, connection.scalars(select(mentions.c.host)).all())
        settle(database, load_domain())
    assert made == []


@pytest.fixture
def parsed(monkeypatch):
    """The addresses of the pages that settling parses."""
    urls, parse = [], reread_citations.parse_untrusted
    monkeypatch.setattr(
        reread_citations, "parse_untrusted", lambda body, url, kind: urls.append(url) or parse(body, url, kind)
    )
    return urls


def test_a_list_is_parsed_again_only_for_titles_that_have_become_known(tmp_path, parsed):
    gathered = Gathered(tmp_path).add({BARE_URL: BARE}, workers=1)
    gathered.add({"https://peat.example/news.html": "<h1>It rains</h1>"}, workers=1)
    assert parsed == []
    gathered.add({"https://peat.example/papers.html": FULL}, workers=1)
    assert parsed == [BARE_URL]
    assert RELISTED in names(gathered.rows("publication"))


def test_a_part_of_a_site_that_was_searched_when_it_was_read_is_not_parsed_again(tmp_path, parsed):
    menu = '<nav><a href="/">Home</a> <a href="/research.html">Research</a></nav>'
    home = f"<title>Ines Valdero</title>{menu}<h1>Ines Valdero</h1><p>I am a professor at Lakeside University."
    part = f"<title>Research</title>{menu}<h1>Research</h1><p>My research interests are worms and bogs."
    gathered = Gathered(tmp_path).add(
        {"https://ines.example/": home, "https://ines.example/research.html": part}, workers=1
    )
    with Database(gathered.db) as database, database.connect() as connection:
        assert len(connection.execute(select(looks)).all()) == 1
    assert parsed == []


def test_a_list_whose_reading_was_stored_without_its_text_learns_from_known_titles_too(tmp_path, parsed, monkeypatch):
    monkeypatch.setattr("ontocrawl.agents.reader.extended_listings", lambda _: [])
    gathered = Gathered(tmp_path).add({BARE_URL: BARE, "https://peat.example/papers.html": FULL}, workers=1)
    assert "https://peat.example/papers.html" in parsed
    assert RELISTED in names(gathered.rows("publication"))


def test_namesakes_are_compared_but_only_the_changed_are_made_anew(any_db, made):
    domain, roes = load_domain(), ["Jo Roe", "Jan Roe", "Jim Roe"]
    with Database(any_db, "create") as database:
        store(database, "a.example", [person(name, "a.example") for name in roes[:2]], domain)
        store(database, "b.example", [person(roes[2], "b.example")], domain)
        assert sorted(made) == sorted(roes)
        store(database, "a.example", [person(roes[0], "a.example")], domain)
    assert len(made) == 3
    assert sorted(entity.name for entity in contents(any_db)[0]) == ["Jim Roe", "Jo Roe"]


def test_a_title_is_known_unless_only_from_the_page_itself(any_db):
    domain, here = load_domain(), "https://a.example/"
    openings = openings_in(" / ".join(TITLES[:3]))
    with Database(any_db, "create") as database:
        found = [
            work(TITLES[0], "a.example"),
            work(TITLES[1], "a.example", here, here + "x"),
            work(TITLES[3], "a.example"),
        ]
        store(database, "a.example", found, domain)
        with database.begin() as connection:
            assert KnownTitles(connection, [openings]).opening(openings, here) == [key(TITLES[1])]
            assert KnownTitles(connection, [openings]).opening([], here) == []
            save_records(connection, "dblp", [(TITLES[2], {"title": TITLES[2], "url": "https://dblp.example/1"})])
            assert KnownTitles(connection, [openings]).opening(openings, here + "y") == sorted(map(key, TITLES[:3]))


@pytest.mark.parametrize("value", [10**30, math.inf, "half a pair: \ud800", "\0", {"start": None, "days": [1.5]}])
def test_a_mention_keeps_any_value(tmp_path, value):
    choices = {
        "size": [Choice(value, 1.5, (note("a rule"),), "a quote", "https://a.example/", 1, record={"note": value})]
    }
    with Database(tmp_path / "a.db", "create") as database, database.begin() as connection:
        insert_mentions(connection, [Mention("key", "a.example", "thing", True, 1.0, choices=choices)])
        assert mentions_by_key(connection, ["key"])[0].choices == choices

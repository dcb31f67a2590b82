import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest
from gathering import Gathered, demo_pages
from zoo import PAGES, html, warehouse

import ontocrawl
from ontocrawl.store import Database
from ontocrawl.store.access.readings import drop_readings
from ontocrawl.topics.index import catalog, indexer


def query(gathered, sql):
    with closing(sqlite3.connect(gathered.db)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture
def parsed(monkeypatch):
    urls, parse = [], catalog.parse_untrusted
    monkeypatch.setattr(catalog, "parse_untrusted", lambda body, url, kind: urls.append(url) or parse(body, url, kind))
    return urls


def test_a_domain_of_topics_keeps_the_relevant_pages_in_labelled_clusters(zoo):
    assert zoo.labels() == dict.fromkeys("abc", "cats") | dict.fromkeys("def", "dogs") | {"g": None}
    assert zoo.roles()["https://h.example/"] == ("garbage", None)


def test_a_tree_of_bare_everyday_words_keeps_the_pages_that_dwell_on_one(tmp_path):
    bare = warehouse(tmp_path, {})
    (tmp_path / "tree" / "topics.txt").write_text("cats\ncars")
    aside = html("Parking rules", "Tickets are sold at the gate. " * 60 + "Mind the cat.")
    assert sorted(bare.add(PAGES | {"https://i.example/": aside}).labels()) == ["a", "c"]


def test_a_limit_may_be_beyond_all_pages(zoo):
    assert zoo.found("kitten", limit=10**30) == zoo.found("kitten") != []


def test_feline_finds_the_pages_about_cats(zoo):
    rows = zoo.search("feline")
    assert sorted(row["url"][8] for row in rows) == ["a", "b", "c"]
    assert {row["label"] for row in rows} == {"cats"}
    assert {row["snippet"][start:end].lower() for row in rows for start, end in row["marks"]} >= {"cats", "kitten"}
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)


def test_a_word_finds_its_kinds_where_the_tree_has_only_a_wide_topic(tmp_path):
    birds = {
        "https://z.example/": html("Zoology of birds", "Ornithology, and the animal behavior of mammals and fish.")
    }
    with ontocrawl.KnowledgeBase(Gathered(tmp_path).add(PAGES | birds).db) as base:
        found = [row["url"][8] for row in base.search("feline")]
    assert found[0] in "abc" and set(found) >= set("abcz")


def test_names_rare_words_and_other_scripts_are_found(zoo):
    zoo.add({"https://j.example/": html("東京", "東京大学の猫について")})
    assert zoo.found("okonkwo") == ["e"]
    assert zoo.found("Okonkwo dogs")[0] == "e"
    assert zoo.found("parked") == ["h"]
    assert zoo.found("大学") == ["j"]


@pytest.mark.parametrize("words", ["", "xqzzy", '"', "* OR (", "'; DROP TABLE urls; --", "the", "\0\udcff", "NEAR/3 ^"])
def test_a_query_of_unknown_words_quotes_or_operators_finds_nothing(zoo, words):
    assert zoo.found(words) == []


def test_quotes_and_operators_beside_words_are_ignored_and_a_long_query_is_refused(zoo):
    assert zoo.found('"sourdough" AND (bread*)') == ["g"]
    with pytest.raises(ontocrawl.OntocrawlError, match="1000 characters"):
        zoo.found("cat " * 300)


def test_incoming_links_describe_a_page_up_to_the_edge_of_their_block(zoo):
    hub = '<li>Fresh chowder at <a href="https://m.example/x/">the quay</a> daily</li><li>bulldozer</li>'
    zoo.add({"https://l.example/": f"<ul>{hub}</ul>", "https://m.example/x/index.html": html("Welcome", "Come in.")})
    assert "m" in zoo.found("quay") and "m" in zoo.found("soup")
    assert zoo.found("bulldozer") == ["l"]


def test_a_page_that_asks_not_to_be_indexed_is_not_found(zoo):
    zoo.add({"https://n.example/": html("Cats", "Secret kitten", '<meta name="robots" content="noindex">')})
    assert zoo.found("secret") == [] and "n" not in zoo.found("cats")


def test_only_new_and_changed_pages_are_indexed_again(zoo, parsed):
    with ontocrawl.KnowledgeBase(zoo.db) as base:
        assert len(base.search("bread")) == 1
        parsed.clear()
        more = {
            "https://i.example/": html("Bread", "An oven for baking."),
            "https://a.example/": html("Baking", "Bread"),
        }
        zoo.add(more)
        assert len(base.search("bread")) == 3
    assert set(parsed) == set(more)
    assert zoo.labels() == dict.fromkeys("agi", "baking") | dict.fromkeys("def", "dogs") | dict.fromkeys("bc")


def test_a_page_goes_with_its_reading(zoo):
    assert zoo.found("okonkwo") == ["e"]
    [(url_id,)] = query(zoo, "SELECT id FROM urls WHERE url = 'https://e.example/'")
    with Database(zoo.db, "write") as database, database.begin() as connection:
        drop_readings(connection, [url_id])
    assert query(zoo, f"SELECT * FROM profiles WHERE url_id = {url_id}") == []
    assert zoo.found("okonkwo") == [] and "e" not in zoo.labels()


def test_a_search_neither_writes_nor_waits_while_a_crawl_does(zoo, monkeypatch):
    with Database(zoo.db, "write") as database, database.begin():
        assert zoo.found("okonkwo") == ["e"]
        monkeypatch.setattr(indexer, "MOST_UNSAVED", 2)
        assert zoo.found("okonkwo") == []
    assert query(zoo, "SELECT * FROM topic_index") == []
    assert zoo.found("okonkwo") == ["e"] and query(zoo, "SELECT * FROM topic_index")


def test_an_edited_tree_applies_after_a_reread(zoo):
    assert zoo.labels()["a"] == "cats"
    (zoo.folder / "tree" / "topics.txt").write_text("pets: cat, dog, kitten, puppy")
    ontocrawl.reread(zoo.db, domain=zoo.folder / "tree")
    assert zoo.labels() == dict.fromkeys("abcdef", "pets")


def test_the_commands(zoo):
    zoo.add({"https://k.example/": html("=cats \x1b[31m[bold]", "A kitten \x1b[2J among cats.")})
    outline = zoo.run("topics").stdout
    assert "animals: 7 pages" in outline and "cats: 4 pages (cluster 1)" in outline and "cats 100%" in outline
    rows = [json.loads(line) for line in zoo.run("topics", "Kitten", "--format", "jsonl").stdout.splitlines()]
    assert {(row["cluster"], row["label"], *row["path"]) for row in rows} == {(1, "cats", "animals", "cats")}
    assert "No cluster among 8 pages" in zoo.run("topics", "--min-docs", "9").stderr
    assert 'did you mean "dogs"' in zoo.run("topics", "dgos").stderr
    results = zoo.run("search", "-kitten", "puppy").stdout
    assert {"cats", "dogs"} <= set(results.splitlines()) and "[bold]" in results and "\x1b" not in results + outline
    sheet = zoo.run("search", "cats", "--format", "csv", "--where", "url~k.example").stdout.lstrip("\ufeff")
    assert [row["title"][0] for row in csv.DictReader(io.StringIO(sheet))] == ["'"]
    nothing = zoo.run("search", "xqzzy")
    assert (nothing.returncode, nothing.stdout, nothing.stderr) == (0, "", "Nothing found.\n")
    assert 'did you mean "--limit"' in zoo.run("search", "cats", "--limt", "3").stderr


def test_things_are_chosen_by_class_slots_and_subject(tmp_path):
    call = (
        "<p>Call for papers. June 3-4, 2027, Oslo, Norway. Submission deadline: March 1, 2027.</p>Robots and grasping."
    )
    robots = html("GRIP 2027: 3rd Workshop on Robot Manipulation", call)
    science = Gathered(tmp_path).add(demo_pages() | {"https://grip.example/": robots})
    with ontocrawl.KnowledgeBase(science.db) as base:
        assert {row["class"] for row in base.search("soil", cls="events")} == {"workshop"}
        assert [row["url"] for row in base.search("workshop", cls="event", where="country=NO")] == [
            "https://grip.example/"
        ]
        assert [row["acronym"] for row in base.entities("event", about="robotics")] == ["GRIP"]
        assert {row["acronym"] for row in base.entities("event", about="soil")} == {"SoilSense"}
        assert [row["url"] for row in base.pages(about="artificial intelligence")] == ["https://grip.example/"]
        assert {row["url"] for row in base.topics()} == {row["url"] for row in base.pages(where="role=content")}
    calendar = science.run("export", "event", "--about", "robots", "--format", "ics").stdout
    assert "GRIP" in calendar and "SoilSense" not in calendar
    documents = science.run("export", "documents", "--about", "robots").stdout
    assert "grip.example" in documents and "soil.example" not in documents
    assert "--about needs words" in science.run("show", "event", "--about", "?").stderr

import shutil
import subprocess
from datetime import timedelta
from itertools import pairwise

import pytest
from gathering import COMMAND, Gathered, names
from library_mocks import Crossref, Dblp, work
from loopback import Reply, Site
from sqlalchemy import select

import ontocrawl
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Settings
from ontocrawl.mediator.judgements.forgetting import forget_entity
from ontocrawl.scholarly.libraries import confirm
from ontocrawl.scholarly.libraries.client import LibraryClient
from ontocrawl.scholarly.libraries.confirm import confirm_works
from ontocrawl.scholarly.libraries.services import library_named
from ontocrawl.store import Database
from ontocrawl.store.schema.libraries import library_records

URL = "https://loam.example/publications.html"
QUICK = Settings(delay=0, backoff=0, timeout=5)
WORKS = [
    work("Counting Earthworms with Buried Microphones", ["Ines Valdero", "Tomas Brekke"], 2021, doi="10.5555/worms"),
    work("A Field Guide to Sensor Drift in Wet Clay", ["Ines Valdero"], 2019),
    work("Rootnet: Tracing Roots in Radar Images", ["Priya Nandakar", "Ines Valdero"], 2022),
    work("Why Compost Heaps Overheat at Night", ["Ines Valdero", "Oskar Lindqvist"], 2018),
]


def page(works, initials=False):
    spelled = (lambda name: f"{name[0]}. {name.split()[-1]}") if initials else str
    items = (f"<li>{', '.join(map(spelled, w['authors']))}. “{w['title']}”. In Proc. ICSS, {w['year']}." for w in works)
    return f"<title>Publications</title><h1>Publications</h1><ul>{''.join(items)}</ul>"


@pytest.fixture
def serve(monkeypatch):
    """Both libraries are on loopback in every test, whether it sets them up or not."""
    site = Site({})
    for variable in ("DBLP_URL", "CROSSREF_URL"):
        monkeypatch.setenv(variable, site.url)

    def add(route, path=None):
        site.routes[path or route.path] = route
        return site

    yield add
    site.close()


@pytest.fixture(scope="module")
def gathered(tmp_path_factory):
    return Gathered(tmp_path_factory.mktemp("gathered")).add({URL: page(WORKS, initials=True)})


@pytest.fixture
def base(tmp_path, serve, gathered):
    shutil.copy(gathered.db, (copy := Gathered(tmp_path)).db)
    return copy


def paper(base, start):
    (found,) = [row for row in base.rows("publication") if row["name"].startswith(start)]
    return found


def test_gathering_asks_no_library(tmp_path, serve):
    site = serve(Dblp(WORKS))
    assert len(Gathered(tmp_path).add({URL: page(WORKS)}).rows("publication")) == 4
    assert not site.requests


@pytest.mark.parametrize(("mock", "name"), [(Dblp, "DBLP"), (Crossref, "Crossref")])
def test_a_record_confirms_and_fills_gaps(base, serve, mock, name):
    serve(mock(WORKS))
    before = paper(base, "Counting")
    (outcome,) = confirm_works(base.db, [name], QUICK)
    assert (outcome.confirmed, outcome.unknown, outcome.waiting, outcome.problem) == (4, 0, 0, None)
    after = paper(base, "Counting")
    assert (after["id"], after["doi"], after["confirmed_by"]) == (before["id"], "10.5555/worms", [name])
    assert after["venue"] == before["venue"] == "Proc. ICSS"
    assert names(after["authors"]) == ["Ines Valdero", "Tomas Brekke"]
    assert len(base.rows("publication")) == 4
    with ontocrawl.KnowledgeBase(base.db) as knowledge:
        slots = knowledge.explain(after["id"]).slots
    assert slots["doi"][0].field == f"{name} record"
    assert [(c.value, c.won, c.url == URL) for c in slots["venue"]] == [
        ("Proc. ICSS", True, True),
        ("Soil Conf.", False, False),
    ]


def test_confirmation_survives_rereading_and_goes_with_the_entry(base, serve):
    serve(Dblp(WORKS))
    confirm_works(base.db, ["dblp"], QUICK)
    ontocrawl.reread(db=base.db)
    assert paper(base, "Counting")["confirmed_by"] == ["DBLP"]
    base.add({URL: page(WORKS[1:], initials=True)})
    assert len(base.rows("publication")) == 3


def test_the_same_title_by_others_confirms_nothing(base, serve):
    serve(Dblp([work(WORKS[0]["title"], ["Mara Quillon", "Tomas Other"], doi="10.5555/other")]))
    (outcome,) = confirm_works(base.db, ["dblp"], QUICK)
    assert (outcome.confirmed, outcome.unknown) == (0, 4)
    assert paper(base, "Counting")["doi"] is None


def test_a_near_title_is_confirmed_and_the_published_record_beats_the_preprint(base, serve):
    title = "Counting Earthworms with <i>Buried</i> Microphones &amp;"
    authors = ["Ines Valdero 0002", "Tomas Brekke"]
    serve(Dblp([work(title + " Co", authors, doi="10.5555/worms"), work(title + " Co", authors, venue="CoRR")]))
    confirm_works(base.db, ["dblp"], QUICK)
    found = paper(base, "Counting")
    assert found["doi"] == "10.5555/worms"
    assert not any("0002" in name for name in names(found["authors"]))


def test_answers_are_cached_until_they_are_old(base, serve, monkeypatch):
    site = serve(Dblp(WORKS[:1]))
    assert [confirm_works(base.db, ["dblp"], QUICK)[0].requests for _ in range(2)] == [4, 0]
    monkeypatch.setattr(confirm, "CACHED", timedelta(0))
    confirm_works(base.db, ["dblp"], QUICK)
    assert len(site.requests) == 7


def test_the_budget_holds_and_the_next_run_goes_on(base, serve):
    site = serve(Crossref(WORKS))
    (first,) = confirm_works(base.db, ["crossref"], QUICK, max_requests=3)
    (second,) = confirm_works(base.db, ["crossref"], QUICK)
    assert (first.confirmed, first.waiting, second.confirmed, len(site.requests)) == (3, 1, 4, 4)


@pytest.mark.parametrize(
    ("mock", "others", "key", "steps"), [(Dblp, 1000, "f", ["0", "1000"]), (Crossref, 150, "offset", ["0", "100"])]
)
def test_an_authors_works_are_paged_and_only_listed_ones_kept(tmp_path, serve, mock, others, key, steps):
    base = Gathered(tmp_path).add({URL: page(WORKS)})
    site = serve(mock([*(work(f"Namesake paper number {n}", ["Ines Valdero"]) for n in range(others)), *WORKS]))
    (outcome,) = confirm_works(base.db, [mock.__name__], QUICK)
    assert [request.query[key] for request in site.requests] == steps
    assert outcome.confirmed == len(base.rows("publication")) == 4


def test_a_librarys_titles_teach_a_page_of_bare_titles(tmp_path, serve):
    further = [work(f"Notes on the {thing} of Alpine Meadows", ["Ines Valdero"]) for thing in ("Moles", "Fungi")]
    titles = [*(one["title"] for one in further), "An Unrecorded Study of Peat Bogs"]
    bare = "<title>Peat</title><h1>Peat</h1><ul>" + "".join(f"<li><b>{t}</b>" for t in titles)
    base = Gathered(tmp_path).add({URL: page(WORKS), "https://peat.example/publications.html": bare})
    assert len(base.rows("publication")) == 4
    serve(Dblp(WORKS + further))
    confirm_works(base.db, ["dblp"], QUICK)
    assert set(titles) < set(names(base.rows("publication")))
    assert names(paper(base, "Notes on the Moles")["authors"]) == ["Ines Valdero"]


def test_the_real_services_get_their_pause_whatever_the_settings(monkeypatch):
    for variable in ("DBLP_URL", "CROSSREF_URL"):
        monkeypatch.delenv(variable, raising=False)
    assert [LibraryClient(library_named(name), QUICK, 0).pause for name in ("dblp", "crossref")] == [2, 1]


def test_the_advertised_rate_is_kept_and_the_contact_sent(base, serve):
    site = serve(Crossref(WORKS, limit=10))
    confirm_works(base.db, ["crossref"], Settings(delay=0, contact="ines@loam.example"))
    assert min(b.at - a.at for a, b in pairwise(site.requests)) >= 0.1
    assert {request.query["mailto"] for request in site.requests} == {"ines@loam.example"}


def test_retry_after_is_obeyed(tmp_path, serve):
    base, mock = Gathered(tmp_path).add({URL: page(WORKS[:2], initials=True)}), Dblp(WORKS, pause=0.9)
    site = serve(mock)
    (outcome,) = confirm_works(base.db, ["dblp"], QUICK)
    assert (outcome.confirmed, outcome.problem) == (2, None)
    assert mock.refused == len(site.requests) - 2 <= 1


@pytest.mark.parametrize(
    ("reply", "requests", "problem"),
    [
        (Reply("", 503), 3, "HTTP 503"),
        (Reply("", 403), 1, "HTTP 403"),
        (Reply("", 400), 3, "HTTP 400"),
        (Reply("", 302, {"Location": "/elsewhere"}), 1, "HTTP 302"),
        (Reply("", 429, {"Retry-After": "3600"}), 1, "pause of 3600 seconds"),
        (Reply("<p>Are you a robot?"), 1, "bot check"),
        (Reply("<!doctype html><script id=anubis_challenge>{}</script>", 500), 1, "bot check"),
        (Reply("<p>Welcome"), 1, "not a list of works"),
        (Reply('{"result": []}'), 1, "not a list of works"),
        (Reply("", 0), 3, "can't be reached"),
    ],
)
def test_an_outage_is_reported_and_the_other_library_goes_on(base, serve, reply, requests, problem):
    serve(reply, Dblp.path)
    serve(Crossref(WORKS))
    failed, served = confirm_works(base.db, ["dblp", "crossref"], QUICK)
    assert (failed.requests, failed.confirmed, served.confirmed) == (requests, 0, 4)
    assert problem in failed.problem
    assert ("DBLP_URL" if problem == "bot check" else "later") in failed.advice


@pytest.mark.parametrize(
    ("kind", "containers", "venue"),
    [
        ("book-chapter", ["Lecture Notes in Soil Science", "Worms 2021"], "Worms 2021"),
        ("book-chapter", ["Worms 2021", "Loam Symposium Series"], "Worms 2021"),
        ("book-chapter", ["Advances in Mulch", "Worms 2021"], "Worms 2021"),
        ("book-chapter", ["Lecture Notes in Soil Science"], None),
        ("journal-article", ["Soil Letters, Series B", "Soil Lett. B"], "Soil Letters, Series B"),
    ],
)
def test_a_book_series_is_no_venue(kind, containers, venue):
    item = {"DOI": "10.5555/1", "title": ["Worms"], "type": kind, "container-title": containers}
    assert library_named("crossref").work(item)["venue"] == venue


def test_crossref_keeps_collaborations_and_drops_escaped_tags():
    authors = [{"given": "Ines", "family": "Valdero"}, {"name": "The LOAM Collaboration"}, {"sequence": "additional"}]
    title = "&lt;i&gt;Lumbricus&lt;/i&gt; &amp;amp; <sub>2</sub> when a &lt;b and c&gt; d"
    found = library_named("crossref").work({"DOI": "10.5555/1", "title": [title], "author": authors})
    assert found["title"] == "Lumbricus & 2 when a <b and c> d"
    assert found["authors"] == ["Ines Valdero", "The LOAM Collaboration"]


def test_the_command_ends_well_in_an_outage_and_explain_shows_the_record(base, serve, tmp_path):
    serve(Reply("", 403), Dblp.path)
    serve(Crossref(WORKS))
    (tmp_path / "quick.yaml").write_text("delay: 0\n")
    arguments = ["confirm", "DBLP", "crossref", "--db", base.db, "--settings", tmp_path / "quick.yaml"]
    told = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, check=True).stderr
    assert "DBLP failed: it answers HTTP 403" in told
    assert "Crossref: 4 confirmed, 0 not found" in told
    shown = subprocess.check_output([*COMMAND, "explain", "Counting Earthworms", "--db", base.db], text=True)
    assert "works/10.5555/worms (Crossref record)" in shown


def test_an_unknown_library_is_refused(base):
    with pytest.raises(OntocrawlError, match='no library "dpbl"'):
        confirm_works(base.db, ["dpbl"])


def test_a_forgotten_author_with_a_common_name_does_not_return(tmp_path, serve):
    works = [work("Counting Earthworms with Buried Microphones", ["Ines Valdero", "John Smith"], 2021), *WORKS[1:]]
    base = Gathered(tmp_path).add({URL: page(works)})
    serve(Dblp(works))
    with Database(base.db, "write") as database:
        forget_entity(database, "John Smith")
    confirm_works(base.db, ["dblp"], QUICK)
    with Database(base.db) as database, database.connect() as connection:
        authors = {name for stored in connection.scalars(select(library_records.c.work)) for name in stored["authors"]}
    assert "Ines Valdero" in authors and "John Smith" not in authors


def test_a_forgotten_author_leaves_the_records_and_does_not_return(base, serve, monkeypatch):
    serve(Dblp(WORKS))
    confirm_works(base.db, ["dblp"], QUICK)
    assert b"Tomas Brekke" in base.db.read_bytes()
    with Database(base.db, "write") as database:
        forget_entity(database, "Tomas Brekke")
    assert b"Tomas Brekke" not in base.db.read_bytes()
    assert paper(base, "Counting")["confirmed_by"] == ["DBLP"]
    monkeypatch.setattr(confirm, "CACHED", timedelta(0))
    monkeypatch.setattr(confirm, "best_records", lambda *_: [])
    assert confirm_works(base.db, ["dblp"], QUICK)[0].requests
    assert b"Tomas Brekke" not in base.db.read_bytes()

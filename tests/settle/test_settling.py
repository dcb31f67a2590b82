import random

import pytest
from gathering import Gathered, demo_pages, names
from loopback import Site, redirect

import ontocrawl

ROOT = "https://soil.example/"
HOME, CALL = ROOT + "soilsense2027/", ROOT + "soilsense2027/cfp.html"


def comparable(gathered):
    """Everything but ids and times."""

    def bare(value):
        if isinstance(value, dict):
            return {name: bare(held) for name, held in value.items() if name not in ("id", "changed")}
        return sorted(map(bare, value), key=str) if isinstance(value, list) else value

    return {cls: bare(gathered.rows(cls)) for cls in ("event", "person", "publication", "organization")}


def profile(name, extra=""):
    return f"<title>{name}</title><h1>{name}</h1><p>I am a PhD student at the University of Otago.</p>{extra}"


def test_the_same_pages_give_the_same_entities_in_any_order(tmp_path):
    at_once, piecemeal = Gathered(tmp_path, "a.db").add(demo_pages()), Gathered(tmp_path, "b.db")
    pages = list(demo_pages().items())
    random.Random(4).shuffle(pages)
    for start in range(0, len(pages), 4):
        piecemeal.add(dict(pages[start : start + 4]))
    assert comparable(piecemeal) == comparable(at_once)


def test_an_id_lasts_when_its_whole_gets_a_new_head(tmp_path):
    gathered = Gathered(tmp_path).add({CALL: demo_pages()[CALL]})
    (before,) = gathered.presented("event")
    (after,) = gathered.add({HOME: demo_pages()[HOME]}).presented("event")
    assert (after["id"], after["pages"]) == (before["id"], [HOME, CALL])


def test_an_id_that_is_merged_away_redirects(tmp_path):
    mail = "<p>Email: mnovak@otago.example"
    moved = profile("Martha Novak").replace("Otago", "Bern")
    gathered = Gathered(tmp_path).add(
        {"https://a.example/": profile("Martha Novak", mail), "https://b.example/": moved}
    )
    ids = {row["id"] for row in gathered.rows("person")}
    (merged,) = gathered.add({"https://b.example/": moved + mail}).rows("person")
    assert len(ids) == 2
    with ontocrawl.KnowledgeBase(gathered.db) as base:
        assert {base.explain(old).entity["id"] for old in ids} == {merged["id"]}


def test_a_change_is_recorded_and_leaves_the_rest_alone(tmp_path):
    gathered = Gathered(tmp_path).add(demo_pages())
    people = gathered.rows("person")
    gathered.add({CALL: demo_pages()[CALL].replace("March 15", "March 22")})
    with ontocrawl.KnowledgeBase(gathered.db) as base:
        summaries = [change["summary"] for change in base.changes("1h") if change["kind"] != "new"]
        assert base.changes("2999-01-01") == []
    assert "deadline moved from 2027-03-15 to 2027-03-22" in summaries
    assert gathered.rows("person") == people


def test_editions_in_files_of_one_folder_are_kept_apart(tmp_path):
    pages = demo_pages()
    old = pages[ROOT + "soilsense2026/"]
    gathered = Gathered(tmp_path).add({ROOT: pages[HOME], ROOT + "index2026.html": old})
    assert sorted(row["start_date"] for row in gathered.presented("event")) == ["2026-06-09", "2027-06-14"]


def test_a_page_left_over_from_another_edition_does_not_win(tmp_path):
    stale = "<title>MudSense 2019</title><h1>MudSense 2019</h1><h2>Program Committee</h2><p>Peter Jones<p>Ana Souza"
    gathered = Gathered(tmp_path).add(demo_pages() | {HOME + "pc.html": stale})
    (event,) = gathered.rows("event", where="start_date=2027")
    assert "Peter Jones" not in names(event["committee"])


@pytest.mark.parametrize("mirror", [HOME + "index.php?lang=en", "https://mirror.example/"])
def test_a_copy_counts_once(tmp_path, mirror):
    page = demo_pages()[HOME]
    copy = page.replace("<footer>", "<p>Generated at 12:00:07</p><footer>")
    (event,) = Gathered(tmp_path).add({HOME: page, mirror: copy}).presented("event")
    assert sorted(event["pages"]) == sorted([HOME, mirror])


def test_a_document_of_several_pages_is_one_whole(tmp_path):
    paper, listing = ROOT + "papers/clay.html", ROOT + "publications.html"
    pages = {
        paper: demo_pages()[ROOT + "~nokafor/papers/radio-through-clay.html"] + '<a href="?page=2">Next page</a>',
        paper + "?page=2": "<p>The second winter was wetter than the first, and the radios said so.",
        listing: "<h1>Publications</h1>" + "<p>A. Souza. Mud and more mud. 2020." * 5 + '<a href="?page=2">Next</a>',
        listing + "?page=2": "<p>M. Novak. Sand, and what lies below it. 2019.",
    }
    rows = {row["url"]: (row["role"], row["whole"]) for row in Gathered(tmp_path).add(pages).rows("pages")}
    assert rows[paper + "?page=2"] == ("part", paper)
    assert rows[listing + "?page=2"] == ("list", listing)


def test_a_sites_own_address_is_not_each_members(tmp_path):
    footer = "<footer>wbrandt@lab.example</footer>"
    members = ("Martha Novak", "Ana Souza", "Walter Brandt")
    gathered = Gathered(tmp_path).add({f"{ROOT}members/{name[0]}.html": profile(name, footer) for name in members})
    emails = {row["name"]: row["email"] for row in gathered.rows("person")}
    assert emails == {"Martha Novak": None, "Ana Souza": None, "Walter Brandt": "wbrandt@lab.example"}


def test_a_host_with_and_without_www_is_one_site(tmp_path):
    pages = demo_pages()
    gathered = Gathered(tmp_path).add({"https://www.a.example/": pages[HOME], "https://a.example/": pages[HOME]})
    (event,) = gathered.add({"https://a.example/cfp.html": pages[CALL]}).presented("event")
    assert (event["city"], event["deadline"], len(event["pages"])) == ("Ljubljana", "2027-03-15", 3)


def test_namesakes_on_one_host_stay_two(tmp_path):
    professor = profile("Wei Wang").replace("PhD student", "professor")
    gathered = Gathered(tmp_path).add({ROOT + "~ww1/": profile("Wei Wang"), ROOT + "~ww2/": professor})
    assert sorted(row["position"] for row in gathered.rows("person")) == ["faculty", "phd"]


def test_the_next_edition_at_one_url_is_a_new_entity(tmp_path):
    page = demo_pages()[ROOT + "soilsense2026/"]
    (old,) = Gathered(tmp_path).add({ROOT: page}).presented("event")
    events = Gathered(tmp_path).add({ROOT: page.replace("2026", "2028")}).presented("event")
    assert sorted((row["year"], row["id"] == old["id"]) for row in events) == [(2026, True), (2028, False)]


def test_a_page_that_is_gone_keeps_its_facts_but_yields_to_a_live_one(tmp_path):
    page = demo_pages()[ROOT + "soilsense2026/"]
    site = Site({"/a/": page})
    try:
        ontocrawl.gather(site.url + "/a/", db=tmp_path / "test.db", delay=0)
        site.routes = {"/a/": redirect("/a/new.html"), "/a/new.html": page.replace("2 March", "9 March")}
        ontocrawl.refresh(tmp_path / "test.db", delay=0)
    finally:
        site.close()
    assert [row["deadline"] for row in Gathered(tmp_path).presented("event")] == ["2026-03-09"]

"""Rejecting a thing or its name, adding a thing, and naming the parts of merges and splits."""

import pytest
from authors import PAPERS, Web, cv, paper
from gathering import Gathered, demo_pages, names

import ontocrawl
from ontocrawl.agents import Role
from ontocrawl.errors import OntocrawlError
from ontocrawl.learn.judged import judged_names
from ontocrawl.mediator.judgements.forgetting import forget_entity, forget_site
from ontocrawl.mediator.judgements.judging import correct, label, merge, reject, split, undo
from ontocrawl.store import Database
from ontocrawl.store.access.own_domain import domain_of

CV = "https://x.example/cv"
HARBOUR = """
format: 1
classes: {boat: {}, skipper: {}}
concepts: {called: [called]}
slots:
  boat.name: {type: name, find: [{labelled: called, weight: 3}]}
  skipper.name: {type: person_name, find: [{labelled: called, weight: 3}]}
"""


def state(found):
    rows = (row for cls in ("person", "paper") for row in found.rows(cls))
    return {row["id"]: {name: held for name, held in row.items() if name != "changed"} for row in rows}, found.roles()


def authors_of(found, title):
    return names(found.rows("paper", where=f"name={title}")[0]["authors"])


def test_a_rejected_thing_stays_out_until_that_is_undone(tmp_path):
    found = Web(tmp_path).add(PAPERS).add({CV: cv("Ingrid Solheim")})
    before = state(found)
    assert "is no person" in found.run("reject", "Ingrid Solheim")
    found.add({CV: cv("Ingrid Solheim") + " "})
    ontocrawl.reread(found.db)
    assert not found.people("Solheim") and authors_of(found, "Peat") == ["Wei Wang"]
    assert found.roles()[CV] == ("garbage", None) and "judgement 1" in found.run("explain", CV)
    with Database(found.db) as database, database.connect() as connection:
        assert "Ingrid Solheim" in judged_names(connection, domain_of(database), "person")[1]
    found.run("judgements", "--undo", "1")
    assert state(found) == before


def test_what_only_a_rejected_thing_names_goes_with_it(tmp_path):
    found = Web(tmp_path).add(PAPERS | {"https://e.example/paper": paper("Loam", "Ola Nordvik", "Ada Lindqvist")})
    before, judgement = state(found), found.judge(reject, "Loam")
    assert not found.people("Nordvik") and found.people("Lindqvist")
    found.judge(undo, judgement.id)
    assert state(found) == before


def test_a_rejection_spares_namesakes_and_other_sites_but_holds_on_its_own(tmp_path):
    pages = {f"https://a.example/paper{at}": paper(title, "Ada Lindqvist") for at, title in enumerate(["Loam", "Silt"])}
    found = Web(tmp_path).add(pages)
    found.judge(split, "Ada Lindqvist", ["https://a.example/paper1"])
    found.judge(reject, found.rows("paper", where="name=Loam")[0]["authors"][0]["id"])
    found.add({"https://a.example/paper2": paper("Clay", "Ada Lindqvist"), CV: cv("Ada Lindqvist")})
    assert [authors_of(found, title) for title in ("Loam", "Clay", "Silt")] == [[], [], ["Ada Lindqvist"]]
    assert found.roles()[CV] == ("content", "person")


def test_a_later_label_outranks_a_rejection_and_a_forgotten_site_takes_it_along(tmp_path):
    found = Web(tmp_path).add({CV: cv("Ola Nordvik")})
    found.judge(reject, "Ola Nordvik")
    found.judge(label, CV, Role.CONTENT, "person")
    assert found.people("Nordvik")
    found.judge(forget_site, "x.example")
    assert b"Nordvik" not in b"".join(path.read_bytes() for path in tmp_path.glob("test.db*"))


def test_a_rejected_past_edition_comes_back_whole(tmp_path):
    call = "<title>MOSS {0}</title><h1>MOSS {0}: Workshop on Mosses</h1><p>3 July {0}, Bremen, Germany"
    call += "<h2>Call for Papers</h2><p>Submission deadline: March 15, {0}"
    call += "<h2>Organizers</h2><ul><li>{1}, Lund University"
    found = Gathered(tmp_path)
    for edition in ((2030, "Bo Lund"), (2031, "Ida Brandt")):
        found.add({"https://moss.example/": call.format(*edition)})
    before = [(row["id"], row["deadline"], row["organizers"]) for row in found.rows("event", sort="year")]
    found.run("reject", "MOSS 2030", check=True)
    assert [row["year"] for row in found.rows("event")] == [2031]
    found.run("judgements", "--undo", "1", check=True)
    assert [(row["id"], row["deadline"], row["organizers"]) for row in found.rows("event", sort="year")] == before


def test_a_rejected_name_gives_way_to_no_other_kind_of_value(tmp_path):
    found = Gathered(tmp_path).add(demo_pages())
    (kenji,) = found.rows("person", where="name=Kenji Morimoto")
    found.run("correct", kenji["id"], "name", "Kenji Morimoto", "--remove", check=True)
    members = [member for row in found.rows("event") for member in row["committee"] if member["id"] == kenji["id"]]
    assert kenji["affiliation"] and names(members) == [None]
    assert kenji["id"] in found.run("explain", kenji["id"], check=True).stdout


def test_a_related_thing_that_is_not_stored_is_added_and_joins_later_pages(tmp_path):
    found = Web(tmp_path).add(PAPERS)
    before, first = state(found), found.judge(correct, "Peat", "authors", "Ola Nordvik")
    (ola,) = found.people("Nordvik")
    second = found.judge(correct, "Moss", "authors", "Ola Nordvik")
    email = found.judge(correct, "Ola Nordvik", "email", "ola@x.example")
    found.judge(undo, first.id)
    ontocrawl.reread(found.db)
    assert "Ola Nordvik" in authors_of(found, "Moss") and "Ola Nordvik" not in authors_of(found, "Peat")
    assert [(row["id"], row["email"]) for row in found.people("Nordvik")] == [(ola["id"], "ola@x.example")]
    for judgement in (second, email):
        found.judge(undo, judgement.id)
    assert state(found) == before
    found.judge(correct, "Peat", "authors", "Ola Nordvik")
    assert [row["pages"] for row in found.add({CV: cv("Ola Nordvik")}).people("Nordvik")] == [[CV]]


def test_an_added_thing_can_be_rejected_or_forgotten(tmp_path):
    found = Web(tmp_path).add(PAPERS)
    before = authors_of(found, "Peat")
    found.judge(correct, "Peat", "authors", "Ola Nordvik")
    judgement = found.judge(reject, "Ola Nordvik")
    assert authors_of(found, "Peat") == before
    found.judge(undo, judgement.id)
    found.judge(forget_entity, "Ola Nordvik")
    assert authors_of(found, "Peat") == before and "Nordvik" not in found.run("judgements")


def test_a_name_like_a_stored_one_is_added_only_if_it_is_said_to_be_new(tmp_path):
    found = Web(tmp_path).add(PAPERS)
    assert "  Ada Lindqvist" in found.run("correct", "Peat", "authors", "Ada Lindquist", status=1)
    for typed in ("0123456789ab", "https://nowhere.example/"):
        assert "no person has" in found.run("correct", "Peat", "authors", typed, status=1)
    found.run("correct", "Peat", "authors", "Ada Lindqvist", "--new")
    assert len(found.people("Lindqvist")) == 2
    with pytest.raises(OntocrawlError, match="only a related thing"):
        found.judge(correct, "Peat", "name", "Turf", True, True)


def test_a_page_is_split_off_without_those_below_it(tmp_path):
    urls = ["https://a.example/paper", "https://a.example/paper/2", "https://b.example/paper"]
    found = Web(tmp_path).add(
        {url: paper(t, "Ada Lindqvist") for url, t in zip(urls, ["Loam", "Silt", "Clay"], strict=True)}
    )
    judgement = found.judge(split, "Ada Lindqvist", urls[:1])
    assert sorted(row["sources"] for row in found.people("Lindqvist")) == [urls[:1], urls[1:]]
    found.judge(undo, judgement.id)
    found.judge(split, "Ada Lindqvist", ["a.example/paper"])
    assert sorted(row["sources"] for row in found.people("Lindqvist")) == [urls[:2], urls[2:]]


def test_a_merge_takes_links(tmp_path):
    found = Web(tmp_path).add(PAPERS | {CV: cv("Ola Nordvik")})
    (ada,) = found.people("Lindqvist")
    found.judge(merge, [f"http://localhost:8765/entities/{ada['id']}/email?value=x", "http://www.x.example/cv/"])
    assert [set(ada["sources"]) < set(row["sources"]) for row in found.presented("person")] == [True]


@pytest.mark.parametrize(
    ("html", "cls", "name"),
    [
        ("<title>Notes</title><h1>Keys and doors</h1><p>Called: Petrel", "boat", "Petrel"),
        ("<title>Notes</title><h1>Keys and doors</h1><p>Ask at the desk.", "boat", "Keys and doors"),
        ("<title>Out to lunch</title><p>Back at two.", "boat", "Out to lunch"),
        ("<title>Ida Brandt | Home</title><h1>Welcome</h1><p>Back at two.", "skipper", "Ida Brandt"),
        ("<img src=a.png>", "boat", "desk.example/note"),
    ],
)
def test_a_relabelled_page_gets_a_name(tmp_path, html, cls, name):
    (domain := tmp_path / "harbour.yaml").write_text(HARBOUR)
    found = Gathered(tmp_path).add({(url := "https://desk.example/note.html"): html}, domain=domain)
    with Database(found.db, "write") as database:
        label(database, url, Role.CONTENT, cls)
    assert names(found.presented(cls)) == [name]

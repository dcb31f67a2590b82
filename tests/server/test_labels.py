"""A label outranks the cases, lasts, and teaches."""

import re

import pytest
from serving import ROOT, YEAR

import ontocrawl
from ontocrawl.agents import Role
from ontocrawl.learn.discovery.examples import start_of
from ontocrawl.mediator.judgements import judging
from ontocrawl.mediator.judgements.forgetting import forget_entity, forget_site
from ontocrawl.mediator.judgements.judging import label
from ontocrawl.store import Database
from ontocrawl.store.access.judgements import page_labels
from ontocrawl.store.access.own_domain import domain_of

NOTE, BEES, SOIL = "https://desk.example/note.html", "https://mlbee.example/", f"{ROOT}soilsense{YEAR}/"


@pytest.mark.parametrize(
    ("url", "role", "cls"),
    [
        (BEES, "garbage", None),
        (BEES, "content", "conference"),
        (BEES, "list", "event"),
        (f"{SOIL}committee.html", "list", "person"),
        (f"{SOIL}venue.html", "garbage", None),
    ],
)
def test_a_label_outranks_the_cases_and_the_site(copy, url, role, cls):
    with Database(copy.db, "write") as database:
        label(database, url, Role(role), cls)
    assert copy.roles()[url] == (role, cls)


def test_confirming_the_pages_of_a_thing_leaves_it_as_it_was(copy):
    before = copy.roles(), [(row["id"], row["deadline"]) for row in copy.rows("event")]
    with Database(copy.db, "write") as database:
        for url in (SOIL, f"{SOIL}cfp.html", f"{SOIL}venue.html"):
            label(database, url, Role(before[0][url][0]), before[0][url][1])
    assert (copy.roles(), [(row["id"], row["deadline"]) for row in copy.rows("event")]) == before


def test_a_label_gives_values_survives_a_reread_and_is_undone(copy):
    with Database(copy.db, "write") as database:
        label(database, NOTE, Role.CONTENT, "person")
    ontocrawl.reread(copy.db)
    assert [row["pages"] for row in copy.rows("person", where="name=Gustav Lindqvist")] == [[NOTE]]
    assert "label" in copy.run("judgements", check=True).stdout
    copy.run("judgements", "--undo", "1", check=True)
    assert copy.roles()[NOTE] == ("garbage", None) and not copy.rows("person", where="name~Gustav")


def test_forgetting_leaves_no_label_and_no_cell(copy):
    with Database(copy.db, "write") as database:
        label(database, NOTE, Role.CONTENT, "person")
        label(database, BEES, Role.CONTENT, "conference")
        label(database, SOIL, Role.CONTENT, "workshop")
        forget_entity(database, "Gustav Lindqvist")
        forget_site(database, BEES)
        with database.connect() as connection:
            assert [one.url for one in page_labels(connection).values()] == [SOIL]
    assert not re.search(rb"(?i)lindqvist|beehives", copy.db.read_bytes())


def test_train_needs_no_file_of_labels(copy):
    with Database(copy.db, "write") as database:
        for url in (BEES, "https://mlhop.example/", "https://mlnut.example/"):
            label(database, url, Role.CONTENT, "workshop")
        for url in (NOTE, "https://desk.example/keys.html", "https://weeds.example/papers.html"):
            label(database, url, Role.GARBAGE, None)
    assert "on 6 labels" in copy.run("train", "--out", copy.folder / "trained", check=True).stdout


def test_discover_starts_from_confirmed_names_and_shuns_rejected_ones(copy):
    with Database(copy.db, "write") as database:
        judging.correct(database, "Lucy Pemberton", "name", "Lucy Pemberton")
        judging.correct(database, "Kenji Morimoto", "name", "Kenji Morimoto", right=False)
        with database.connect() as connection:
            start = start_of(connection, domain_of(database), "person", ["Ida Brandt"], [])
    assert (start.examples, start.unwanted) == (["Ida Brandt", "Lucy Pemberton"], ["Kenji Morimoto"])

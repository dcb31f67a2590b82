"""Conditions on fields and countries, conditions that can't apply, and the files that people open."""

import codecs
import json

import networkx as nx
import pytest
from gathering import Gathered, names
from labs import lab_pages, workshop_pages
from serving import serving
from sqlalchemy import event

from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.queries.selections import Selection
from ontocrawl.sheets import inert
from ontocrawl.store import Database
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.topics.mapping.analysis import words_of


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    return Gathered(tmp_path_factory.mktemp("labs")).add(lab_pages() | workshop_pages(), workers=1)


@pytest.fixture(scope="module")
def client(labs):
    with serving(labs.db, read_only=True) as client:
        yield client


@pytest.mark.parametrize(
    ("cls", "where", "chosen"),
    [
        ("person", ["member_of=Moss Lab", "member_of.position!=alumni"], ["Anneke Verhoef", "Ravi Menon"]),
        ("person", ["Member of.Position=Alumni", "member_of~fern"], ["Anneke Verhoef", "Gustav Lindqvist"]),
        ("person", ["member_of.position=phd", "member_of!=Fern Lab"], ["Ravi Menon"]),
        ("person", ["member_of.position="], []),
        ("organization", ["members=Laura Ricci", "members.position=phd"], ["Fern Lab"]),
        ("event", ["country~switz"], ["WSC 2019: Workshop on Growing Beets"]),
        ("event", ["country=Germany", "city!=Bremen"], ["WSJ 2019: Workshop on Bees"]),
    ],
)
def test_filters_agree_in_python_and_on_the_web(labs, client, cls, where, chosen):
    assert names(labs.rows(cls, where=where)) == names(client.rows(cls, where=where)) == chosen


@pytest.mark.parametrize(
    ("cls", "where", "words"),
    [
        ("person", "position=professor", "position is one of faculty, postdoc"),
        ("person", "member_of.position=doctoral student", 'alumni; did you mean "phd"'),
        ("person", "member_of.position=left", "position is one of faculty, postdoc"),
        ("person", "member_of.postion=phd", 'did you mean "position"'),
        ("person", "name.first=Ana", "it has none"),
        ("person", "wrote>3", "wrote has no order"),
        ("event", "country=XX", "write it as Germany or DE"),
        ("event", "page_limit=few", "is not a number"),
        ("event", "name>", "needs a value"),
        ("event", "class=wrkshop", 'did you mean "workshop"'),
    ],
)
def test_a_filter_that_cannot_apply_says_so(labs, client, cls, where, words):
    with pytest.raises(OntocrawlError, match=words):
        labs.rows(cls, where=where)
    assert words in client.get(f"/api/classes/{cls}/entities", params={"where": where}).json()["error"]


def test_a_related_thing_is_asked_for_by_its_id_and_a_country_is_shown_by_name(labs):
    (fern,) = labs.rows("organization", where="name=Fern Lab")
    assert len(labs.rows("person", where=f"member_of={fern['id']}")) == 4
    assert "Norway (NO)" in labs.run("show", "event", "--columns", "country").stdout


def test_a_csv_file_has_a_byte_order_mark_and_standard_output_has_none(labs, tmp_path):
    export = "export", "person", "--format", "csv", "--columns", "Name, member of", "--where", "name~novak"
    labs.run(*export, "--out", path := tmp_path / "people.csv", check=True)
    assert labs.run(*export).stdout == (text := "name,member_of\nJürgen Novak,Moss Lab\n")
    assert path.read_bytes() == codecs.BOM_UTF8 + text.encode()


def test_export_takes_columns_and_leaves_out_what_is_only_mentioned(labs):
    lines = labs.run("export", "organization", "--columns", "institution,id", "--evidence").stdout.splitlines()
    assert list(json.loads(lines[0])) == ["institution", "id", "institution_evidence"]
    assert labs.run("export", "person").stdout and not labs.run("export", "person", "--no-mentioned").stdout
    assert len(labs.rows("organization", mentioned=False)) == 2
    assert "has no columns" in labs.run("export", "person", "--columns", "name", "--format", "turtle").stderr
    assert "is personal" in labs.run("export", "person", "--columns", "name", "--no-personal").stderr


def test_graphml_nodes_carry_lab_and_institution(labs, tmp_path):
    labs.run("communities", "--years", 5, "--out", path := tmp_path / "people.graphml", check=True)
    (anneke,) = (node for _, node in nx.read_graphml(path).nodes(data=True) if node["label"] == "Anneke Verhoef")
    expected = {"member_of": "Moss Lab", "past_member_of": "Fern Lab", "affiliation": "University of Bergen"}
    assert anneke.items() >= expected.items()


@pytest.mark.parametrize(("text", "cell"), [("+1 503-555-0111", "+1 503-555-0111"), ("+1-503-555", "'+1-503-555")])
def test_a_phone_number_is_no_formula_but_a_sum_is(text, cell):
    assert inert(text) == cell


def test_signs_that_make_another_name_stay_with_their_word():
    words = ["c++", "17", "f#", "c", "pointnet", "pointnet++", "a", "b", "page", "top"]
    assert words_of("C++17, F#, C; PointNet++ a+b page#top") == words


def test_a_filter_finds_cut_texts_by_their_own_index_whichever_was_made_last(labs):
    with Database(labs.db) as database, database.connect() as connection:
        asked = []
        event.listen(connection, "before_cursor_execute", lambda _, __, *statement: asked.append(statement[:2]))
        Selection(connection, domain_of(database), "event").where("city=Oslo")
        sql, values = next(one for one in asked if "uncut IS NOT NULL" in one[0])
        ((*_, plan),) = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values).all()
    assert plan.startswith("SCAN") and "ix_cells_uncut" in plan

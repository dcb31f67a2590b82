import csv
import io
import json
import subprocess
import sys
from datetime import UTC, date, datetime

import openpyxl
import pyarrow.parquet
import pytest
from gathering import COMMAND, demo_pages
from rdflib import PROV, RDF, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic
from stocked import PAGE, club_and_players, exported, said, stocked, thing

from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.exports import parquet, workbooks

# rdflib warns of its own code.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

GENERAL = ["jsonl", "csv", "xlsx", "parquet", "turtle", "jsonld"]
ENTITY, SDO = Namespace("urn:ontocrawl:entity:"), Namespace("https://schema.org/")
HOSTILE = [
    "=1+1",
    "@SUM(A1)",
    "{=A1}",
    "<r><t>a</t></r></is><f>1+1</f><is><r><t>b</t></r>",
    'a "b" \\ <c> & d',
    "http://x.example/",
    "007",
]


@pytest.fixture(scope="module")
def clubs(tmp_path_factory):
    return stocked(tmp_path_factory.mktemp("clubs"), club_and_players())


def read(db, cls, format_name, **options):
    """With a reader that is not the writer. RDF gives a graph, and the others their rows."""
    data = exported(db, cls, format_name, **options)
    if format_name in ("turtle", "jsonld"):
        return Graph().parse(data=data, format=format_name.replace("jsonld", "json-ld"))
    if format_name == "xlsx":
        sheets = [list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data))]
        return [dict(zip(header, row, strict=True)) for header, *rows in sheets for row in rows]
    if format_name == "parquet":
        return pyarrow.parquet.read_table(io.BytesIO(data)).to_pylist()
    text = io.StringIO(data.decode(), newline="")
    return list(csv.DictReader(text) if format_name == "csv" else map(json.loads, text))


@pytest.mark.parametrize("format_name", GENERAL)
def test_each_format_holds_what_was_gathered(demo, format_name):
    events, pages = read(demo.db, "event", format_name, evidence=True), read(demo.db, None, format_name)
    if isinstance(events, Graph):
        names = [str(events.value(ENTITY[row["id"]], SDO.name)) for row in demo.presented("event")]
        urls = map(str, pages.subjects(RDF.type, SDO.WebPage))
    else:
        names, urls = [row["name"] for row in events if row["pages"]], (row["url"] for row in pages)
    assert names == [row["name"] for row in demo.presented("event")] != []
    assert set(urls) == set(demo_pages())


@pytest.mark.parametrize("format_name", GENERAL)
def test_no_rows_make_a_valid_file(tmp_path, format_name):
    assert len(read(stocked(tmp_path, []), "club", format_name, evidence=True)) == 0


def test_evidence_of_each_kind(clubs):
    empty, row = read(clubs, "club", "jsonl", evidence=True)
    kinds = [row[f"{slot}_evidence"]["kind"] for slot in ("name", "founded", "link", "courts")]
    assert kinds == ["page", "metadata", "library", "user"]
    assert (row["courts_evidence"]["url"], row["founded_evidence"]["field"]) == (None, "SportsClub.foundingDate")
    assert [one["quote"] for one in row["players_evidence"]] == ["Tomas Berg", "Ines Okafor, ines@club.example"]
    assert (empty["courts_evidence"], empty["players_evidence"]) == (None, [])
    flat = read(clubs, "club", "csv", evidence=True)[1]
    assert (flat["courts_source"], flat["players_source"]) == ("user", PAGE)
    assert flat["players_quote"] == "Tomas Berg\nInes Okafor, ines@club.example"


def test_every_gathered_value_has_evidence(demo):
    rows = [row for cls in ("event", "person") for row in read(demo.db, cls, "jsonl", evidence=True)]
    pairs = [(row[name.removesuffix("_evidence")], row[name]) for row in rows for name in row if "_evidence" in name]
    assert pairs
    for value, evidence in pairs:
        assert len(value) == len(list(filter(None, evidence))) if isinstance(value, list) else evidence or value is None


@pytest.mark.parametrize("format_name", GENERAL)
@pytest.mark.parametrize("cls", ["club", "player"])
def test_nothing_personal_is_left(clubs, cls, format_name):
    def text(**options):
        return str(list(read(clubs, cls, format_name, evidence=True, **options))).lower()

    personal = ("okafor", "berg", "@club", *["555 0100"] * (cls == "club"))
    assert all(word in text() for word in personal)
    assert [word for word in personal if word in text(personal=False)] == []
    assert all(word in text(personal=False) for word in (("derby", "p1") if cls == "club" else ("7.5",)))


def test_a_persons_pages_are_personal(demo):
    assert "person" in {row["class"] for row in read(demo.db, None, "jsonl") if row["role"] == "content"}
    left = {row["class"] for row in read(demo.db, None, "jsonl", personal=False) if row["role"] == "content"}
    assert "workshop" in left
    assert "person" not in left


def test_parquet_is_typed_and_written_in_groups(clubs, tmp_path, monkeypatch):
    row = read(clubs, "club", "parquet")[1]
    assert (row["founded"], row["changed"]) == (date(1987, 4, 2), datetime(2027, 1, 2, 3, 4, 5, tzinfo=UTC))
    assert (row["courts"], row["players"][1]["role"], row["captain"]["id"]) == (4, "coach", "p1")
    assert row["fixtures"][1] == {"value": date(2027, 6, 1), "label": None, "ring": None}
    monkeypatch.setattr(parquet, "GROUP_BYTES", 1)
    data = exported(stocked(tmp_path, [thing(f"c{n}", "club", name="A") for n in range(501)]), "club", "parquet")
    written = pyarrow.parquet.read_metadata(io.BytesIO(data))
    assert (written.num_row_groups, written.num_rows) == (2, 501)


def test_turtle_and_json_ld_say_the_same_in_schema_org_and_prov(clubs):
    graph = read(clubs, "club", "turtle", evidence=True)
    assert isomorphic(graph, read(clubs, "club", "jsonld", evidence=True))
    assert (ENTITY.c1, RDF.type, SDO.SportsClub) in graph
    assert (ENTITY.p1, SDO.name, Literal("Ines Okafor")) in graph
    assert {Literal(date(1987, 4, 2)), URIRef("https://club.example/a%20b%7Cc")} <= set(graph.objects(ENTITY.c1))

    def source(value):
        return graph.value(graph.value(None, RDF.object, Literal(value)), PROV.wasDerivedFrom)

    assert graph.value(source("Zürich Shuttlers"), PROV.wasQuotedFrom) == URIRef(PAGE)
    assert str(graph.value(source("Zürich Shuttlers"), PROV.value)).endswith("led by Ines Okafor")
    assert graph.value(source(4), PROV.wasAttributedTo) == URIRef("urn:ontocrawl:terms#user")


@pytest.mark.parametrize("format_name", GENERAL)
def test_text_stays_text(tmp_path, format_name):
    slots = {"club.name": {"type": "title"}, "club.größe": {"type": "text"}}
    things = [thing(f"c{n}", "club", name="A", größe=text) for n, text in enumerate(HOSTILE)]
    things.append(thing("z", "club", name=[said("B", "half a pair \ud83d and \x00\x1b")]))
    db = stocked(tmp_path, things, {"club": {"same_as": "not a term"}}, slots)
    rows = read(db, "club", format_name, evidence=True)
    if isinstance(rows, Graph):
        assert set(map(Literal, HOSTILE)) <= set(rows.objects())
    elif format_name == "csv":
        assert [row["größe"] for row in rows[:-1]] == ["'=1+1", "'@SUM(A1)", *HOSTILE[2:]]
    else:
        assert [row["größe"] for row in rows[:-1]] == HOSTILE
    if format_name == "xlsx":
        sheet = openpyxl.load_workbook(io.BytesIO(exported(db, "club", "xlsx"))).active
        assert [cell for row in sheet for cell in row if cell.data_type == "f" or cell.hyperlink] == []


def test_a_workbook_keeps_to_excels_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_ROWS", 3)
    things = [thing(f"c{n}", "club", name="A", founded=f"{1898 + n}-05-06", courts=n) for n in range(4)]
    notes = []
    rows = read(stocked(tmp_path, [*things, thing("z", "club", name="🏸" * 20_000)]), "club", "xlsx", warn=notes.append)
    assert [row["courts"] for row in rows] == [0, 1, 2, 3, None]
    assert [row["founded"] for row in rows[1:3]] == ["1899-05-06", datetime(1900, 5, 6)]
    assert rows[4]["name"] == "🏸" * 16_380 + " [cut]"
    assert "1 cell(s) of name" in notes[0]
    assert "3 sheets" in notes[1]


def test_faults_are_named_before_anything_is_written(clubs, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(OntocrawlError, match=r"pip install 'ontocrawl\[parquet\]'"):
        exported(clubs, "club", "parquet")
    with pytest.raises(OntocrawlError, match="no place for evidence"):
        exported(clubs, "club", "ics", evidence=True)
    with pytest.raises(OntocrawlError, match="pages have no evidence"):
        exported(clubs, None, "csv", evidence=True)


def test_the_command(clubs, tmp_path):
    options = ["--where", "courts>1", "--evidence", "--no-personal", "--out", tmp_path / "clubs.TTL"]
    subprocess.run([*COMMAND, "export", "clubs", "--db", clubs, *options], check=True)
    graph = Graph().parse(tmp_path / "clubs.TTL", format="turtle")
    assert list(graph.objects(None, SDO.name)) == [Literal("Zürich Shuttlers")]
    assert URIRef(PAGE) in graph.objects(None, PROV.wasQuotedFrom)

"""Dates without a day, times, durations and images, on their way out of a database."""

import io
import json
from contextlib import closing
from datetime import date, time

import openpyxl
import pyarrow.parquet
import pytest
import rdflib
from gathering import Gathered, domain_from, write_archive
from serving import serving
from typer.testing import CliRunner

import ontocrawl
from ontocrawl.cli import app
from ontocrawl.mediator.queries.selections import Selection
from ontocrawl.store import Database
from ontocrawl.store.access.own_domain import domain_of

DOMAIN = """
classes:
  tour: {same_as: "schema:Event", calendar: {start: starts}}
slots:
  tour.name: {type: name}
  tour.starts: {type: date}
  tour.time: {type: time}
  tour.duration: {type: duration}
  tour.image: {type: image}
"""
YEAR = date.today().year + 2
TOURS = {
    "Alder": (f"{YEAR}", "2 hours"),
    "Birch": (f"June {YEAR}", "45 min"),
    "Cedar": (f"14 June {YEAR}", "10 hours"),
}


@pytest.fixture(scope="module")
def tours(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tours")
    (folder / "domain").mkdir()
    domain_from(folder / "domain", DOMAIN)
    return Gathered(folder).add(pages(), domain=folder / "domain")


def pages():
    return {
        f"https://{name.lower()}.example/": f"<title>{name} Walk</title>"
        f'<script type="application/ld+json">{json.dumps({"@type": "Event", "name": f"{name} Walk"})}</script>'
        f'<h1>{name} Walk</h1><img src="/a.jpg"><p>Starts: {starts}<p>Time: 7:30 pm<p>Duration: {length}'
        for name, (starts, length) in TOURS.items()
    }


@pytest.fixture(scope="module")
def client(tours):
    with serving(tours.db) as client:
        yield client


def exported(tours, suffix):
    path = tours.folder / f"tours.{suffix}"
    result = CliRunner().invoke(app, ["export", "tour", "--db", str(tours.db), "--sort", "name", "--out", str(path)])
    assert result.exit_code == 0, result.output
    return path.read_bytes()


def initials(rows):
    return "".join(row["name"][0] for row in rows)


@pytest.mark.parametrize(
    ("where", "chosen"),
    [
        (f"starts={YEAR}", "ABC"),
        (f"starts=June {YEAR}", "BC"),
        (f"starts={YEAR}-06-14", "C"),
        (f"starts>={YEAR}-01-01", "ABC"),
        (f"starts>={YEAR}-06-01", "BC"),
        (f"starts<{YEAR}-06-20", "C"),
        (f"starts<={YEAR}-06-30", "BC"),
        (f"starts>{YEAR}-05", "BC"),
        (f"starts!={YEAR}-06", "A"),
        ("duration<3 h", "AB"),
        ("duration=PT120M", "A"),
        ("time>=7pm", "ABC"),
    ],
)
def test_filters_agree_in_python_and_on_the_web(tours, client, where, chosen):
    assert initials(tours.rows("tour", where=where, sort="name")) == chosen
    assert initials(client.rows("tour", where=where, sort="name")) == chosen


@pytest.mark.parametrize(("sort", "order"), [("-starts", "CBA"), ("duration", "BAC")])
def test_sorting(tours, client, sort, order):
    assert initials(tours.rows("tour", sort=sort)) == initials(client.rows("tour", sort=sort)) == order


def test_each_database_system_selects_and_shows_them(tours, any_db):
    ontocrawl.gather(write_archive(tours.folder, pages()), domain=tours.folder / "domain", db=any_db)
    with closing(Database(any_db)) as database, database.connect() as connection:
        shown = connection.exec_driver_sql("SELECT starts, duration FROM v_tour ORDER BY name").all()
        assert shown == [(f"{YEAR}", "PT2H"), (f"{YEAR}-06", "PT45M"), (f"{YEAR}-06-14", "PT10H")]
        selection = Selection(connection, domain_of(database), "tour")
        selection.where(f"starts>={YEAR}-06-01")
        selection.where("duration>=45 min")
        selection.sort("-duration")
        names = dict(connection.exec_driver_sql("SELECT id, name FROM v_tour").all())
        assert [names[entity] for entity in selection.ordered()] == ["Cedar Walk", "Birch Walk"]


def test_the_timeline_has_months_and_years(client):
    page = client.get("/classes/tour/timeline").text
    assert all(f'datetime="{when}"' in page for when in (YEAR, f"{YEAR}-06", f"{YEAR}-06-14"))


def test_a_calendar_entry_spans_its_month(tours):
    assert f"DTSTART;VALUE=DATE:{YEAR}0601\r\nDTEND;VALUE=DATE:{YEAR}0701" in exported(tours, "ics").decode()


def test_parquet_invents_no_day(tours):
    table = pyarrow.parquet.read_table(io.BytesIO(exported(tours, "parquet"))).to_pydict()
    assert table["starts"] == [None, None, date(YEAR, 6, 14)]
    assert table["starts_text"] == [f"{YEAR}", f"{YEAR}-06", f"{YEAR}-06-14"]
    assert (table["time"][0], table["duration"][0]) == (time(19, 30), "PT2H")


def test_a_workbook_invents_no_day(tours):
    header, *rows = openpyxl.load_workbook(io.BytesIO(exported(tours, "xlsx"))).active.values
    year, month, day = (row[header.index("starts")] for row in rows)
    assert (year, month, day.date()) == (f"{YEAR}", f"{YEAR}-06", date(YEAR, 6, 14))


def test_rdf_has_a_datatype_for_each(tours):
    objects = set(rdflib.Graph().parse(data=exported(tours, "ttl"), format="turtle").objects())
    datatypes = {value.datatype.fragment for value in objects if getattr(value, "datatype", None)}
    assert {"gYear", "gYearMonth", "date", "time", "duration"} <= datatypes
    assert rdflib.URIRef("https://alder.example/a.jpg") in objects

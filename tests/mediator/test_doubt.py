"""Where users meet probabilities: as marks, as numbers, in `--min-probability`, and in Review's order."""

import csv
import io
import json
import sqlite3
from contextlib import closing

import openpyxl
import pytest
from gathering import Gathered, demo_pages
from icalendar import Calendar
from in_process import run
from serving import serving
from stocked import CLASSES, SLOTS, exported, said, stocked, thing

from ontocrawl import KnowledgeBase
from ontocrawl.mediator.queries.review_queues import SCREEN, doubtful_values
from ontocrawl.store import Database
from ontocrawl.store.access.own_domain import domain_of

CALENDAR = {"calendar": {"start": "founded", "dates": {"fixtures": "match"}}}


def sure(value, **more):
    return said(value, probability=0.95, **more)


def unsure(value, **more):
    return said(value, probability=0.4, **more)


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    fixtures = [sure("2127-05-01", record={"label": "Derby"}), unsure("2127-06-01", record={"label": "Cup"})]
    players = [unsure("Print Page", target="p2"), sure("Ines Okafor", target="p1")]
    club = {"name": [sure("Shuttlers")], "founded": [sure("1987-04-02")], "courts": [unsure(4)]}
    things = [
        thing("c1", "club", **club, fixtures=fixtures, players=players),
        thing("p1", "player", name=[sure("Ines Okafor")]),
        thing("p2", "player", name=[unsure("Print Page")]),
    ]
    return stocked(tmp_path_factory.mktemp("doubt"), things, CLASSES | {"club": CALENDAR})


def test_show_marks_each_doubtful_value_and_says_what_the_mark_means(db):
    shown = run("show", "club", "--db", db, "--columns", "name,courts,players", check=True)
    assert shown.stdout.split()[-8:] == ["Shuttlers", "4", "(?)", "Print", "Page", "(?);", "Ines", "Okafor"]
    assert "below 0.7" in shown.stderr
    emptied = run("show", "club", "--db", db, "--columns", "name,courts,players", "--min-probability", 0.9)
    assert (emptied.stdout.split()[-3:], emptied.stderr) == (["Shuttlers", "Ines", "Okafor"], "")


def test_min_probability_empties_values_with_their_evidence_and_keeps_the_row(db):
    options = "--min-probability", 0.95, "--evidence", "--where", "courts=4"
    row = json.loads(run("export", "club", "--db", db, *options, check=True).stdout)
    assert (row["name"], row["courts"], row["courts_evidence"]) == ("Shuttlers", None, None)
    assert [player["name"] for player in row["players"]] == ["Ines Okafor"]
    assert [evidence["probability"] for evidence in row["players_evidence"]] == [0.95]
    with KnowledgeBase(db) as base:
        (own,) = base.entities("club", min_probability=0.95)
    assert own == {name: held for name, held in row.items() if not name.endswith("_evidence")}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("show", "club", "--min-probability", 90), "from 0 to 1"),
        (("export", "club", "--min-probability", "nan"), "from 0 to 1"),
        (("export", "pages", "--min-probability", 0.5), "pages have no probabilities"),
    ],
)
def test_a_least_probability_that_cannot_apply_is_refused(db, arguments, words):
    done = run(*arguments, "--db", db)
    assert done.returncode
    assert words in done.stderr


def test_a_workbook_shades_doubtful_cells_and_leaves_their_values_alone(db):
    header, row = openpyxl.load_workbook(io.BytesIO(exported(db, "club", "xlsx"))).active.rows
    shaded = {name.value: cell for name, cell in zip(header, row, strict=True) if cell.fill.fill_type}
    assert list(shaded) == ["courts", "fixtures", "players"]
    assert shaded["courts"].value == 4
    assert "below 0.7" in shaded["courts"].comment.text


def test_a_sheet_with_evidence_has_each_values_probability(db):
    (row,) = csv.DictReader(io.StringIO(exported(db, "club", "csv", evidence=True).decode("utf-8-sig"), newline=""))
    assert (row["courts"], row["courts_probability"], row["players_probability"]) == ("4", "0.4", "0.4\n0.95")


def test_a_calendar_makes_a_doubtful_date_tentative(db):
    entries = Calendar.from_ical(exported(db, "club", "ics")).walk("VEVENT")
    found = {str(entry["summary"]): entry.get("status") for entry in entries}
    assert found == {"Shuttlers": None, "Shuttlers: Derby": None, "Shuttlers: Cup (?)": "TENTATIVE"}


def test_explain_and_the_sql_views_give_the_probability(db):
    assert "probability 0.40" in run("explain", "c1", "--db", db, "--slot", "courts", check=True).stdout
    with closing(sqlite3.connect(db)) as sql:
        assert sql.execute("SELECT id, name, courts, link FROM v_club_probability").fetchall() == [
            ("c1", 0.95, 0.4, None)
        ]
        players = sql.execute("SELECT related_name, probability FROM v_club_players").fetchall()
    assert players == [("Print Page", 0.4), ("Ines Okafor", 0.95)]


def test_the_api_and_the_web_pages(db):
    with serving(db, read_only=True) as client:
        assert client.get("/api/entities/c1/evidence").json()["courts"][0]["probability"] == 0.4
        for path in ("entities/c1", "classes/club/entities", "classes/club/export"):
            plain, emptied = (client.get(f"/api/{path}", params={"min_probability": p}).json() for p in (0, 0.9))
            assert [found.get("rows", [found])[0]["courts"] for found in (plain, emptied)] == [4, None]
            assert client.get(f"/api/{path}?min_probability=2").json()["parameter"] == "min_probability"
        assert client.get("/classes/club?column=courts&column=founded").text.count('class="doubt"') == 1
        assert client.get("/classes/club/timeline").text.count('class="doubt"') == 1
        assert client.get("/entities/c1").text.count('class="doubt"') == 3


def test_review_starts_with_the_least_probable_and_reaches_every_slot(tmp_path):
    def club(number):
        slots = {"courts": [said(number, probability=0.3 + number / 1000)], "name": [said("Mine", probability=1)]}
        return thing(
            f"c{number}", "club", **slots, **{"founded": [said("1987-04-02", probability=0.8)]} if number == 7 else {}
        )

    with Database(stocked(tmp_path, list(map(club, range(30))), CLASSES, SLOTS)) as database, database.connect() as on:
        first, rest = (doubtful_values(on, domain_of(database), *span) for span in ((0, SCREEN), (SCREEN, 100)))
    assert [(one.entity.id, one.slot) for one in (first[0], first[-1])] == [("c0", "courts"), ("c7", "founded")]
    assert [one.option.probability for one in first] == sorted(one.option.probability for one in first)
    assert len({(one.entity.id, one.slot) for one in (*first, *rest)}) == len(first) + len(rest) == 31


def test_review_asks_about_a_relation_at_one_end_only(tmp_path):
    with Database(Gathered(tmp_path).add(demo_pages()).db) as database, database.connect() as on:
        asked = {
            (one.entity.id, one.slot, one.option.handle) for one in doubtful_values(on, domain_of(database), 0, 500)
        }
    organized = {(event, "organizers", person) for person, slot, event in asked if slot == "organized"}
    assert any(slot in ("organized", "organizers") for _, slot, _ in asked) and not organized & asked

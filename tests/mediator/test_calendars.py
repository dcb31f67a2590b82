"""Calendars as a subscriber reads them. vobject shares no code with the library that writes them."""

from datetime import UTC, date, datetime, timedelta

import pytest
import vobject
from gathering import Gathered

import ontocrawl
from ontocrawl.domain import load_domain
from ontocrawl.domain.calendar_entries import calendar_entries
from ontocrawl.settle.entities.remaking import rebuild_entities
from ontocrawl.store import Database
from ontocrawl.text.word_lists import word_set, word_table
from ontocrawl.values.dates.zones import instant_of, time_zone
from ontocrawl.values.locales import WORDS

URL = "https://moss.example/"
CALL = (
    "<title>MOSS 2031</title><h1>MOSS 2031: Workshop on Mosses</h1><p>3 July 2031, Bremen, Germany"
    "<h2>Call for Papers</h2><p>We invite papers on mosses.<h2>Important Dates</h2><ul>"
    "<li>Paper submission deadline: March 15, 2031, 23:59 AoE<li>Poster submission deadline: April 5, 2031"
    "<li>Notification: April 5, 2031</ul>"
)
DUE, POSTERS = "MOSS 2031: Papers due", "MOSS 2031: Poster submission deadline"


@pytest.fixture
def moss(tmp_path):
    return Gathered(tmp_path).add({URL: CALL})


def events(gathered, *options):
    text = gathered.run("export", "event", "--format", "ics", *options, check=True).stdout
    found = vobject.readOne(text, validate=True).vevent_list
    by_title = {event.summary.value.removesuffix(" (?)"): event for event in found}
    assert len(by_title) == len({event.uid.value for event in found}) == len(found)
    return by_title


def starts(gathered):
    return {title: event.dtstart.value for title, event in events(gathered).items()}


def correct(gathered, *said):
    gathered.run("correct", "MOSS", *said, check=True)


def listed(gathered):
    return {(one["value"], one["label"], one["zone"]) for one in gathered.rows("event")[0]["deadlines"]}


def test_each_fact_stands_once_and_a_deadline_at_its_instant(moss):
    assert starts(moss) == {
        "MOSS 2031": date(2031, 7, 3),
        DUE: datetime(2031, 3, 16, 11, 59, tzinfo=UTC),
        POSTERS: date(2031, 4, 5),
        "MOSS 2031: Notification": date(2031, 4, 5),
    }
    assert "2031-03-15 (Paper submission deadline, 23:59, AoE)" in events(moss)[DUE].description.value
    assert "2031-03-15 23:59 AoE" in moss.run("show", "event", "--columns", "deadline").stdout


def test_an_entry_moves_with_a_rising_sequence_by_a_page_a_judgement_and_its_undoing(moss):
    seen = [events(moss)]
    for step in (
        lambda: moss.add({URL: CALL.replace("23:59 AoE", "17:00 CET")}),
        lambda: correct(moss, "deadline", "2031-03-22"),
        lambda: moss.run("judgements", "--undo", "1", check=True),
    ):
        step()
        seen.append(events(moss))
    due = [one[DUE] for one in seen]
    assert [f"{event.dtstart.value:%d %H:%M}" for event in due] == ["16 11:59", "15 16:00", "22 16:00", "15 16:00"]
    assert [event.sequence.value for event in due] == ["0", "1", "2", "3"]
    assert len({event.uid.value for event in due}) == 1
    assert due[0].last_modified.value <= due[-1].last_modified.value
    assert len({one[POSTERS].serialize() for one in seen}) == 1


def test_a_corrected_deadline_leaves_its_old_day_in_every_slot(moss):
    correct(moss, "deadline", "2031-03-22")
    correct(moss, "notification", "2031-04-12")
    ontocrawl.reread(moss.db)
    assert listed(moss) == {
        ("2031-03-22", "Paper submission deadline", "AoE"),
        ("2031-04-05", "Poster submission deadline", None),
    }
    correct(moss, "deadline", "22 March 2031, 17:00 CET")
    assert starts(moss)[DUE] == datetime(2031, 3, 22, 16, tzinfo=UTC) and len(listed(moss)) == 2


def test_a_deadline_that_is_moved_to_another_tracks_day_stays_its_own(moss):
    correct(moss, "deadline", "2031-04-05")
    assert (starts(moss)[DUE], starts(moss)[POSTERS]) == (datetime(2031, 4, 6, 11, 59, tzinfo=UTC), date(2031, 4, 5))
    correct(moss, "deadline", "2031-04-09")
    assert starts(moss)[POSTERS] == date(2031, 4, 5) and len(listed(moss)) == 2


@pytest.mark.parametrize("said", [["deadline"], ["deadline", "2031-03-15"], ["deadlines", "2031-03-15"]])
def test_a_rejected_deadline_leaves_the_calendar_and_comes_back_as_a_later_version(moss, said):
    correct(moss, *said, "--remove")
    assert set(starts(moss)) == {"MOSS 2031", POSTERS, "MOSS 2031: Notification"}
    moss.run("judgements", "--undo", "1", check=True)
    assert events(moss)[DUE].sequence.value == "1"


def test_rejecting_a_correction_brings_back_all_that_had_followed_it(moss):
    before = starts(moss), listed(moss)
    for slot, day in (("deadline", "2031-03-22"), ("start_date", "2032-01-10")):
        correct(moss, slot, day)
        correct(moss, slot, day, "--remove")
    assert (starts(moss), listed(moss)) == before and moss.rows("event")[0]["year"] == 2031


def test_a_migration_moves_the_slots_that_an_earlier_release_left_behind(moss, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("ontocrawl.settle.mentions.same_facts._same_dates", lambda *_: ())
        correct(moss, "deadline", "2031-03-22")
    assert "MOSS 2031: Paper submission deadline" in starts(moss)
    with Database(moss.db, "write") as database, database.begin() as connection:
        rebuild_entities(connection)
    assert starts(moss)[DUE] == datetime(2031, 3, 23, 11, 59, tzinfo=UTC) and len(listed(moss)) == 2


def test_slots_that_are_taken_from_a_corrected_one_follow_unless_they_were_corrected(moss):
    correct(moss, "start_date", "2032-01-10")
    assert moss.rows("event")[0]["year"] == 2032
    correct(moss, "year", "2031")
    correct(moss, "start_date", "2032-01-11")
    correct(moss, "acronym", "MOOS")
    assert [(row["year"], row["series"]) for row in moss.rows("event")] == [(2031, "MOOS")]


@pytest.mark.parametrize(
    ("days", "start", "end"),
    [("3 July", "2031-07-10", "2031-07-10"), ("3 July", "2031-07-01", "2031-07-03"), ("3-5 July", "2031-07-10", None)],
)
def test_no_thing_ends_before_its_corrected_start(tmp_path, days, start, end):
    moss = Gathered(tmp_path).add({URL: CALL.replace("3 July", days)}, workers=1)
    correct(moss, "start_date", start)
    assert moss.rows("event")[0]["end_date"] == end


def test_reminders_are_optional(moss):
    assert "valarm" not in events(moss)[DUE].contents
    alarms = events(moss, "--remind", "7", "--remind", "1")[DUE].valarm_list
    assert [(alarm.action.value, -alarm.trigger.value) for alarm in alarms] == [
        ("DISPLAY", timedelta(days=days)) for days in (1, 7)
    ]
    assert "need the format ics" in moss.run("export", "event", "--remind", "1").stderr


@pytest.mark.parametrize(
    ("singles", "labels", "titles"),
    [
        (["deadline"], ["Submission Deadline", "Deadline for submissions"], ["Papers due"]),
        (["deadline"], ["Papers must be submitted by", "Paper submission"], ["Papers due"]),
        (["deadline"], ["Poster deadline", "Paper deadline"], ["Papers due", "Poster deadline"]),
        (["deadline", "abstract_deadline"], ["Abstract deadline"], ["Papers due, Abstracts due"]),
        (
            ["deadline", "abstract_deadline"],
            ["Abstract submission", "Paper submission"],
            ["Papers due", "Abstracts due"],
        ),
        (["camera_ready"], ["tutorials", "Panels"], ["Camera-ready due", "Tutorials", "Panels"]),
        ([], ["The deadline for talks has been extended to"], ["Deadline"]),
        ([], ["Demos can be submitted until", "Demo deadline"], ["Demo deadline"]),
    ],
)
def test_the_values_of_one_day_are_grouped_by_fact(singles, labels, titles):
    deadlines = [{"value": "2031-03-15", "track": "March 6, 2031", "label": label} for label in labels]
    held = dict.fromkeys(singles, "2031-03-15") | {"deadlines": deadlines}
    assert [entry.title for entry in calendar_entries(load_domain("science"), "workshop", held)] == titles


@pytest.mark.parametrize(
    ("day", "zone", "country", "hours_behind"),
    [
        ("2031-01-15", "AoE", None, 12),
        ("2031-01-15", "PT", None, 8),
        ("2031-07-15", "PT", None, 7),
        ("2031-07-15", "CEST", None, -2),
        ("2031-07-15", "CET", None, -2),
        ("2031-07-15", "CET", "TN", -1),
        ("2031-09-13", "PST", None, 7),
        ("2031-12-13", "PST", None, 8),
        ("2031-07-15", "Europe/London", None, -1),
        ("2031-01-15", "UTC+05:45", None, -5.75),
        ("2031-01-15", "CST", "US", 6),
        ("2031-01-15", "CST", "CN", -8),
    ],
)
def test_a_zone_gives_the_right_instant(day, zone, country, hours_behind):
    noon = datetime.fromisoformat(f"{day}T12:00Z")
    assert instant_of(day, "12:00", zone, country) == noon + timedelta(hours=hours_behind)


def test_every_zone_that_is_read_has_an_offset():
    read = {*word_set(WORDS, "zone_codes"), *word_table(WORDS, "zones").values()} - {"MEZ", "MESZ"}
    assert [zone for zone in read if not time_zone(zone)] == [] and time_zone("Europe/Atlantis") is None

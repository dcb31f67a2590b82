import pytest

from ontocrawl.values.dates import find_dates
from ontocrawl.values.dates.clock import find_times
from ontocrawl.values.dates.durations import find_durations
from ontocrawl.values.locales import Conventions


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("Doors 7pm, show 8:30 P.M.", ["19:00", "20:30"]),
        ("12 noon, 12 am, midnight", ["12:00", "00:00", "00:00"]),
        ("7–9 pm", ["19:00"]),
        ("11:30-1pm", ["11:30"]),
        ("19.30 Uhr, 20 Uhr", ["19:30", "20:00"]),
        ("19.30–21.00 Uhr", ["19:30"]),
        ("à 20h, 20 h 30, 9h05", ["20:00", "20:30", "09:05"]),
        ("kl. 18.00", ["18:00"]),
        ("午後3時30分, 오후 7시", ["15:30", "19:00"]),
        ("2027-07-21T19:00:00+02:00", ["19:00"]),
        ("19:30:00", ["19:30"]),
        ("19.30", ["19:30"]),
        ("June 3 - 7:30pm", ["19:30"]),
        ("€14.30 for 3 apples, won 3:1, UTC+02:00, 14.06.2027, 2 hours, in the afternoon", []),
    ],
)
def test_times(text, times):
    assert [found.value["time"] for found in find_times(text)] == times


def test_a_time_has_its_end_and_zone():
    assert find_times("7–9 pm Eastern Time")[0].value == {"time": "19:00", "until": "21:00", "zone": "ET"}


@pytest.mark.parametrize(
    ("text", "time", "zone"),
    [
        ("1 May 2027, 12:00 noon (UTC+2)", "12:00", "UTC+02:00"),
        ("1 May 2027, 17:00 Central European Time", "17:00", "CET"),
        ("1 May 2027 at 5 p.m. (Pacific Daylight Time)", "17:00", "PDT"),
        ("1 May 2027, 12 midnight GMT", "23:59", "GMT"),
        ("1. Mai 2027, 14.30 Uhr MESZ", "14:30", "CEST"),
        ("5pm EST on Saturday, May 1, 2027", "17:00", "EST"),
        ("2027-05-01T09:30:00-04:00", "09:30", "UTC-04:00"),
        ("20270501T093000Z", "09:30", "UTC"),
    ],
)
def test_the_time_and_zone_of_a_date(text, time, zone):
    assert [found.value for found in find_dates(text)] == [
        {"start": "2027-05-01", "end": "2027-05-01", "time": time, "zone": zone}
    ]


@pytest.mark.parametrize(
    ("text", "language", "durations"),
    [
        ("1 hr 30 mins", "en", [("PT1H30M", 90)]),
        ("90 minutes", "en", [("PT1H30M", 90)]),
        ("1 hour and 5 minutes", "en", [("PT1H5M", 65)]),
        ("1 hour hr 15 minutes mins", "en", [("PT1H15M", 75)]),
        ("1½ hours, 1.5h; 2h15m", "en", [("PT1H30M", 90), ("PT1H30M", 90), ("PT2H15M", 135)]),
        ("an hour and a half", "en", [("PT1H30M", 90)]),
        ("half an hour", "en", [("PT30M", 30)]),
        ("20-25 min", "en", [("PT25M", 25)]),
        ("45 minutes to 1 hour", "en", [("PT1H", 60)]),
        ("Prep 10 mins Cook 1 hr", "en", [("PT10M", 10), ("PT1H", 60)]),
        ("PT1H30M P0DT0H90M PT1.5H", "en", [("PT1H30M", 90)] * 3),
        ("1:32:30", "en", [("PT1H32M30S", 92.5)]),
        ("3:45 min", "en", [("PT3M45S", 3.75)]),
        ("2 weeks; 6 months", "en", [("P14D", 20160), ("P6M", None)]),
        ("1 Std. 20 Min.", "de", [("PT1H20M", 80)]),
        ("1 h 30", "fr", [("PT1H30M", 90)]),
        ("1時間30分", "ja", [("PT1H30M", 90)]),
        ("1 godz. 15 min", "pl", [("PT1H15M", 75)]),
        ("2 hours ago, vor 3 Tagen, 2024年, 5 miles, the 1990s", "ja", []),
    ],
)
def test_durations(text, language, durations):
    found = find_durations(text, Conventions(language_tag=language))
    assert [(duration.value["iso"], duration.value["minutes"]) for duration in found] == durations

from datetime import date, timedelta

import pytest
from gathering import domain_from
from hypothesis import given, settings
from hypothesis import strategies as st
from single_pages import thing_on

from ontocrawl.page import parse
from ontocrawl.values import TYPES, Scan
from ontocrawl.values.dates import complete, find_dates


def spans(text, day_first=None):
    return [(found.value["start"], found.value["end"]) for found in find_dates(text, day_first)]


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("June 3-5, 2025", "2025-06-03", "2025-06-05"),
        ("3, 4 y 5 de junio de 2025", "2025-06-03", "2025-06-05"),
        ("del martes 3 al miércoles 4 de junio de 2025", "2025-06-03", "2025-06-04"),
        ("3 (Tue) - 5 (Thu) June 2025", "2025-06-03", "2025-06-05"),
        ("3 → 5 June 2025", "2025-06-03", "2025-06-05"),
        ("03 a 05/06/2025", "2025-06-03", "2025-06-05"),
        ("2025.06.03-05", "2025-06-03", "2025-06-05"),
        ("2025. 6. 30.(월) ~ 7. 2.(수)", "2025-06-30", "2025-07-02"),
        ("2025/06/03 - 2025/06/05", "2025-06-03", "2025-06-05"),
        ("2025/06/03 - 10:30", "2025-06-03", "2025-06-03"),
        ("30 May – 2 June 2025", "2025-05-30", "2025-06-02"),
        ("from the 26th to the 30th of March, 2012", "2012-03-26", "2012-03-30"),
        ("Dec 30, 2025 - Jan 2, 2026", "2025-12-30", "2026-01-02"),
        ("Thu 6 Dec 2018 9:00am - Fri 7 Dec 2018", "2018-12-06", "2018-12-07"),
        ("2027-06-14T09:00:00+02:00 - 2027-06-15T17:00:00+02:00", "2027-06-14", "2027-06-15"),
        ("Aug 21th, 2019", "2019-08-21", "2019-08-21"),
        ("4.11 - 6.11, 2021", "2021-11-04", "2021-11-06"),
        ("OCTOBER 08 & 09", "--10-08", "--10-09"),
        ("15 March, 12 noon", "--03-15", "--03-15"),
        ("15 March, 23h59", "--03-15", "--03-15"),
        ("15 March, 8 pages", "--03-15", "--03-15"),
        ("Round 2 March 15, 2027", "2027-03-15", "2027-03-15"),
        ("30.12.-02.01.2027", "2026-12-30", "2027-01-02"),
        ("March 20: last day", "--03-20", "--03-20"),
        ("7 févr. 2018", "2018-02-07", "2018-02-07"),
        ("12. März 2024", "2024-03-12", "2024-03-12"),
        ("3 de junio de 2022", "2022-06-03", "2022-06-03"),
        ("30.12.2027-02.01.2028", "2027-12-30", "2028-01-02"),
        ("2027-12-30/2028-01-02", "2027-12-30", "2028-01-02"),
        ("December 30 – January 2, 2027/28", "2027-12-30", "2028-01-02"),
        ("Do., 30. Dezember 2027 bis So., 2. Januar 2028", "2027-12-30", "2028-01-02"),
        ("Sat Mar 02 10:00:00 CET 2024", "2024-03-02", "2024-03-02"),
        ("Apr 28 20232:23 PM", "2023-04-28", "2023-04-28"),
        ("2 марта 2024", "2024-03-02", "2024-03-02"),
        ("2021年4月9日", "2021-04-09", "2021-04-09"),
    ],
)
def test_spellings(text, start, end):
    assert spans(text) == [(start, end)]


@pytest.mark.parametrize("text", ["you may 3 times", "version 1.2.10", "February 30, 2025", "room 12/14"])
def test_what_is_no_date(text):
    assert spans(text) == []


def test_the_order_of_day_and_month_follows_the_page():
    assert spans("03/04/2025", day_first=False) == [("2025-03-04", "2025-03-04")]
    page = parse("<p>Due 03/04/2025<p>Ends 04/28/2025", "https://a.example/")
    assert TYPES["date"].find(Scan(page), page.blocks[0])[0].value["start"] == "2025-03-04"


def test_a_check_settles_the_order_of_day_and_month(tmp_path):
    slots = "{fair.name: {type: name}, fair.opens: {type: date}, fair.deadline: {type: date, check: {before: opens}}}"
    domain = domain_from(tmp_path, f"classes: {{fair: {{}}}}\nslots: {slots}")
    page = "<title>Alder Fair</title><h1>Alder Fair</h1><p>Opens: 2027-03-14<p>Deadline: 1/12/2027"
    assert thing_on(page, domain)["deadline"] == "2027-01-12"


def test_time_and_zone():
    value = find_dates("May 1, 2027, 11:59 pm Anywhere on Earth")[0].value
    assert (value["time"], value["zone"]) == ("23:59", "AoE")


def test_a_struck_day_gives_way():
    page = parse("<p>Due May <s>1</s> 15, 2027", "https://a.example/")
    standing = [found for found in TYPES["date"].find(Scan(page), page.blocks[0]) if "struck" not in found.traits]
    assert [found.value["start"] for found in standing] == ["2027-05-15"]


def test_a_missing_year_keeps_the_date_before_its_reference():
    assert complete(find_dates("November 20")[0].value, "2027-03-01")["start"] == "2026-11-20"
    assert complete(find_dates("November 20")[0].value, None) is None


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.dates(date(1990, 1, 1), date(2060, 1, 1)), st.integers(1, 9))
def test_written_ranges_read_back(first, days):
    last = first + timedelta(days)
    for text in (f"{first:%B %d, %Y} - {last:%B %d, %Y}", f"{first.day} {first:%b %Y} to {last.day} {last:%b %Y}"):
        assert spans(text) == [(first.isoformat(), last.isoformat())]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"@.,-(): /'", "May", "31", "2024", "at", "Dr", "Jane", "DOE", "of", "ü", "İ", "年"])))
def test_every_type_stays_within_its_text(pieces):
    for text in ("".join(pieces), " ".join(pieces)):
        for kind in TYPES.values():
            assert all(0 <= found.start <= found.end <= len(text) for found in kind.in_text(text))

"""Text that no author means. The long inputs would take many minutes if a pattern backtracked over them."""

import pytest

from ontocrawl.values import TYPES

BLANK = " " * 100_000


def found(kind, text):
    return [each.value for each in TYPES[kind].in_text(text)]


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        (f"May 3{BLANK}!", ["--05-03"]),
        (f"3 May{BLANK}!", ["--05-03"]),
        (f"2027-03-04{BLANK}! 2027-03-06", ["2027-03-04", "2027-03-06"]),
    ],
    ids=["day", "month", "range"],
)
def test_a_long_blank_after_a_date(text, starts):
    assert [value["start"] for value in found("date", text)] == starts


@pytest.mark.parametrize(
    ("clock", "time", "zone"),
    [
        ("23:59 UTC - 59 papers", "23:59", "UTC"),
        ("9:00 GMT+2027", "09:00", "GMT"),
        ("9:00 GMT+530", "09:00", "UTC+05:30"),
        ("9:3٠ UTC+5:3٠", "09:30", "UTC+05:30"),
    ],
)
def test_times_and_zones_are_real(clock, time, zone):
    (value,) = found("date", f"3 May 2027, {clock}")
    assert (value["time"], value["zone"]) == (time, zone)


@pytest.mark.parametrize("noise", ["jo@a" + "-" * 100_000, ("dot--" * 19 + "!@a.org ") * 200], ids=["rule", "dots"])
def test_an_address_after_what_only_begins_like_one(noise):
    assert found("email", f"{noise} and ana-dot-berg@a.org") == ["ana.berg@a.org"]


def test_a_lower_case_name_is_never_longer_than_its_text():
    assert found("person_name", "anna berg") == ["Anna Berg"]
    assert found("person_name", "anna ß") == []

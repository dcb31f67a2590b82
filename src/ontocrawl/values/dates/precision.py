"""Dates that are only a month or a year, as 2010-06 and 2010."""

import re
from calendar import monthrange
from typing import Literal

from ontocrawl.late import late_compile
from ontocrawl.values.found import Found, merged
from ontocrawl.values.months import month_names_in
from ontocrawl.values.numbers.numerals import RANGE

Precision = Literal["day", "month", "year"]
#: How far each is trusted, so that a whole date beats it under the same rule.
TRUST = {"month": 0.8, "year": 0.6}
#: The traits of a date without a day.
PARTIAL = frozenset({"month_only", "year_only"})

_YEAR = r"(?:1\d|20)\d\d"
_ANY_YEAR = late_compile(_YEAR)
_PERIOD = late_compile(r"\d{4}(-(?:0[1-9]|1[0-2]))?")
_YEAR_AFTER = late_compile(rf"\.?[ ,/-]{{0,2}}(?:(?:of|de|del|năm) )?({_YEAR})(?!\d)")
_YEAR_BEFORE = late_compile(rf"(?<!\d)({_YEAR})(?:\.| m\.|\. gada)? $")
_NUMERIC = late_compile(
    rf"(?<![\w./:-])(?:(?P<m>0?[1-9]|1[0-2])(?:/|(?<=\d\d)[.-])(?P<y>{_YEAR})|(?P<year>{_YEAR})[-/](?P<month>0[1-9]|1[0-2]))"
    rf"(?![\w/]|[.-]\d)|(?<!\d)(?P<east>{_YEAR}) ?[年년] ?(?P<moon>0?[1-9]|1[0-2]) ?[月월]"
)
_BARE_YEAR = late_compile(
    rf"(?<![A-Za-z\d$€£¥#/+])(?<!\d[.,:])(?<![$€£¥©] ){_YEAR}(?![A-Za-z\d%]|[.,:]\d| ?[$€£]| ?(?:[ckm]?m|kg|g|W)\b)"
)


def find_partial_dates(text: str, days: list[Found], precision: Precision, language: str = "") -> list[Found]:
    """Return the months, and if `precision` allows the years, that are no part of the whole dates `days`."""
    if not _ANY_YEAR.search(text):
        return []
    found = merged(merged(days, _worded_months(text, language)), _numeric_months(text))
    if precision == "year":
        found = merged(found, (_period(*year.span(), year[0], year[0]) for year in _BARE_YEAR.finditer(text)))
    joined: list[Found] = []
    for period in (period for period in found if not PARTIAL.isdisjoint(period.traits)):
        last = joined[-1] if joined else None
        if last and RANGE.fullmatch(text, last.end, period.start) and last.value["end"] < period.value["end"]:
            joined[-1] = _period(last.start, period.end, last.value["start"], period.value["end"])
        else:
            joined.append(period)
    return joined


def precision_of(iso: str) -> Precision:
    """Return how precise an ISO date is."""
    period = _PERIOD.fullmatch(iso)
    return "day" if not period else "month" if period[1] else "year"


def first_day(iso: str) -> str:
    """Return the first day of a year, a month or a day."""
    return iso + {"year": "-01-01", "month": "-01", "day": ""}[precision_of(iso)]


def last_day(iso: str) -> str:
    """Return the last day of a year, a month or a day."""
    if precision_of(iso) == "month":
        return f"{iso}-{monthrange(int(iso[:4]), int(iso[5:]))[1]}"
    return f"{iso}-12-31" if precision_of(iso) == "year" else iso


def _period(start: int, end: int, first: str, last: str) -> Found:
    precision = precision_of(last)
    traits = frozenset([f"{precision}_only", *["range", "long_range"] * (first != last)])
    return Found(start, end, {"start": first, "end": last}, TRUST[precision], traits)


def _worded_months(text: str, language: str) -> list[Found]:
    found, names = [], month_names_in(text, language)
    for earlier, name in zip([None, *names], names, strict=False):
        if text[name.start : name.end] == "may" or re.search(
            r"(?<!\d)\d\d?\W{1,2}$", text[max(name.start - 5, 0) : name.start]
        ):
            continue  # "30 February 2025" is a faulty day, not a month
        if year := _YEAR_AFTER.match(text, name.end):
            first = (
                earlier
                if earlier and earlier.month < name.month and RANGE.fullmatch(text, earlier.end, name.start)
                else name
            )
            found.append(_period(first.start, year.end(), f"{year[1]}-{first.month:02}", f"{year[1]}-{name.month:02}"))
        elif year := _YEAR_BEFORE.search(text, max(name.start - 11, 0), name.start):
            found.append(_period(year.start(), name.end, *[f"{year[1]}-{name.month:02}"] * 2))
    return found


def _numeric_months(text: str) -> list[Found]:
    found = []
    for match in _NUMERIC.finditer(text):
        year, month = match["y"] or match["year"] or match["east"], int(match["m"] or match["month"] or match["moon"])
        is_season = match["year"] and "/" in match[0] and month == (int(year) + 1) % 100  # 2010/11
        found += [] if is_season else [_period(*match.span(), *[f"{year}-{month:02}"] * 2)]
    return found

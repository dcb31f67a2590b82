"""Dates and ranges of dates in running text.

A value is `{"start", "end"}`, with `"time"` and `"zone"` where the text gives them. Its dates are ISO; one whose
year is not stated reads `--MM-DD` until `complete` gives it one. One whose day and month may be swapped is ambiguous.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import zip_longest
from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.text.folding import fold
from ontocrawl.values.dates.clock import clock_after, clock_before
from ontocrawl.values.found import AMBIGUOUS, READINGS, Found, ambiguity
from ontocrawl.values.locales import ascii_digits
from ontocrawl.values.months import MONTHS, WEEKDAY_NAME, month_names_in, weekday_named

MANY_DAYS, LONG_RANGE_DAYS = 4, 14
#: Years of two digits from this one on are of the 1900s.
PIVOT = 70
_LEAP_YEAR = 2000
_BUDDHIST_ERA = 543
#: The year before the first of Japan's eras, and of Taiwan's count, which is often left unnamed.
_ERAS, _MINGUO_EPOCH = {"令和": 2018, "平成": 1988}, 1911

# `\s*+` gives nothing back: several `\s*` in a row would try every way to share a long blank.
_WEEKDAY = rf"(?:\(?(?i:{WEEKDAY_NAME})\b\.?\)?,?\s*+)"
# Besides dashes: what a dash becomes when its encoding is lost.
_TO = (
    r"\s*+(?:[-‐-―−~～〜&+/?>→\ufffd]{1,3}|â[^\w\s]{0,2}|,?\s*+\b(?i:to|and|until|till|through|thru|au|al?|bis|et"
    r"|und|y|e|tot|t/m|till?|do|по|até|bis zum)\b)\s*+"
)
_DAY = r"[0-3]?\d(?:\s?(?i:st|nd|rd|th|er)\b|\.?[ºª°]|(?!\d|[:h]\d|\s?(?i:noon|midnight)|\.\d\d?\b|\s?(?i:[ap]\.?m)\b))"
# What East Asian dates have in brackets: a weekday, or the year in another count.
_ASIDE = r"(?:[（(][^()（）]{1,7}[)）])"
# A weekday in brackets after its day.
_DAY_NAME = rf"(?:\s?[（(](?:(?i:{WEEKDAY_NAME})|[^\W\dA-Za-z]{{1,3}})\.?[)）])?"
# Only a style sheet may keep a year and a time apart: "20232:23 PM".
_YEAR = r"(?:19|20)\d\d(?:(?!\d)|(?=\d\d?:\d\d))"
# "15 March 1200 UTC" and "June 3, 1500 guests" have no year.
_EARLY_YEAR = r"1[0-8]\d\d(?!\d)(?:(?<![03]0)|(?! ?\w))"
_DAYS_BEFORE = late_compile(
    rf"(?<![\d:])(?<!\d\.)(?<!\bDay )(?<!UTC[-+−]|GMT[-+−])"
    rf"(?P<days>{_DAY}\.?(?:{_DAY_NAME}(?:{_TO}|,\s*+(?=\d+\D{{0,3}}[,&aeuy])){_WEEKDAY}?"
    rf"(?:the\s)?{_DAY}\.?){{0,5}}){_DAY_NAME}"
    r"(?:\s*+(?:of|de)\s+|\sd['’]|[\s/-]*|,\s)$"
)
_DAYS_AFTER = late_compile(
    rf"\.?,?\s*+(?:the\s+)?(?P<days>{_DAY}(?:\s*+{_WEEKDAY}?(?:{_TO}|,\s*+"
    rf"(?=\d\d?\D{{0,2}}\s?[,&a])){_WEEKDAY}?{_DAY}){{0,5}})"
)
_YEAR_AFTER = late_compile(
    rf"\.?\s*+(?:\({_WEEKDAY})?[,./-]?\s*+{_WEEKDAY}?(?:(?:of|de|del|năm|ค\.ศ\.|พ\.ศ\.)\s+)?"
    rf"(?:(?P<long>{_YEAR}|(?<= ){_EARLY_YEAR}|(?:(?<=[ก-๙.] ))25\d\d(?!\d))|['’‘](?P<short>\d\d)\b)"
)
_BARE_SHORT_YEAR = late_compile(r"[ /-](?P<short>\d\d)(?=\s*+(?:$|[,;)]|\.(?!\d)))")
_NEXT_YEAR = late_compile(r"/(?:20)?(\d\d)(?!\d)")
_YEAR_AFTER_CLOCK = late_compile(rf" \d\d:\d\d:\d\d (?:[A-Z]{{3,4}} |[-+]\d{{4}} )?({_YEAR})")
_YEAR_BEFORE = late_compile(rf"(?<![\w'])({_YEAR})(?:[,\s/-]+|(?P<marked>\. gada | m\. )|\. )$")
_BETWEEN = late_compile(
    rf"(?:[T ,]+\d\d?:\d\d(?::[\d.]+(?:Z|[+-]\d\d:?\d\d)?)?\s?(?i:[ap]m)?)?\.?\s*+"
    rf"(?:{_WEEKDAY}|{_DAY_NAME}|\s?[（(][^\W\dA-Za-z][)）]\s?\d\d?[:：]\d\d)"
    rf"(?:{_TO}|\s*+(?:[・－∼至到]|から|부터)\s*+)(?:{_WEEKDAY}|[^\W\d]{{2,3}}\.,? )?(?:the\s+)?"
)
_WORD = late_compile(r"[a-z]{3,12}")
_FOOTNOTE_MARK = late_compile("[⁰¹²³⁴-⁹]")
_NUMBER = late_compile(r"\d+")
_NUMERIC = late_compile(
    rf"(?=\d)(?:(?<![A-Za-z\d_./:])(?<!\w-)|(?<=[./]\d{{4}}-)|(?<=-\d\d-\d\d/))"
    rf"(?:(?P<y>{_YEAR})(?P<s>[-/.])\s?(?P<m>[01]?\d)(?P=s)\s?(?P<d>[0-3]?\d)"
    rf"(?:(?<!-\d\d)(?<!-\d)\.?{_DAY_NAME}\s?[-–~～〜]\s?(?:(?P<last_month>[01]?\d)(?P=s)\s?)?(?P<last>[0-3]?\d)(?![:\w]))?"
    rf"|(?:(?P<first>[0-3]?\d)(?:\.\s?(?P<first_month>[01]?\d))?\.?(?:\s?[-–]\s?| (?:al?|au|bis|to) ))??"
    rf"(?P<a>[0-3]?\d)\u200f?(?P<t>[-/.])(?:(?<=\.) (?=\d\d?\. ?\d{{4}}))?(?P<b>[0-3]?\d)\u200f?(?:(?P=t)\s?|,\s)"
    rf"(?P<z>{_YEAR}|(?<=[/.]){_EARLY_YEAR}|(?<=[/.])\d\d|(?<=\d\d-\d\d-)\d\d(?![\w-])))"
    r"(?!\d|/(?!\d{4}-\d)|[.-]\d\d?\.(?!\d\d?\.\d{4}))"
)
_COMPACT = late_compile(r"(?<!\w)((?:19|20)\d\d)([01]\d)([0-3]\d)(?=T\d{4})")
_WEEKDAY_BEFORE, _WEEKDAY_AFTER = (
    late_compile(r"([^\W\d]{2,})\W{1,3}(?:the |den )?$"),
    late_compile(r",? \(?([^\W\d]{2,})"),
)
_EAST_ASIAN = late_compile(
    r"(?:(?:(?P<year>(?:19|20)\d\d)|(?P<era>令和|平成|民[國国]|(?<!\d)(?=1[01]\d))\s*(?P<count>\d{1,3}|元))"
    rf"\s*+{_ASIDE}?[年년]\s*+{_ASIDE}?\s*+)?"
    r"(?P<month>\d\d?)\s*[月월]\s*(?P<first>\d\d?)\s*[日일号]?"
    rf"(?:\s*+{_ASIDE}?\s*+(?:\d\d?[:：]\d\d\s*+)?(?:[-‐-―－~～〜∼・、,至到]|から|부터)\s*(?P<last>\d\d?)\s*[日일号])?"
)
#: Signs that are much quicker to look for than what they are part of.
_TWO_NUMBERS = late_compile(r"[-/.]\s?\d")


@dataclass(slots=True)
class _WrittenDate:
    start: int
    end: int
    first: tuple[int, int]  # month, day
    last: tuple[int, int]
    year: int | None  # of the last day
    #: Whether its day and month might as well be the other way round.
    is_ambiguous: bool = False


def find_dates(text: str, day_first: bool | None = None, language: str = "") -> list[Found]:
    """Return the dates in order. `day_first` settles those such as 03/04/2025, unless a weekday beside them does."""
    if not _NUMBER.search(text):
        return []
    text = text if text.isascii() else _FOOTNOTE_MARK.sub(" ", ascii_digits(text))
    mentions = [*_worded(text, language), *_numeric(text, day_first, language), *_east_asian(text)]
    found: list[Found] = []
    for mention in _joined(sorted(mentions, key=lambda mention: mention.start), text):
        if day := _found(mention, text, found[-1].end if found else 0):
            found.append(day)
    return found


def shown_orders(text: str, language: str = "") -> list[bool]:
    """Return whether the day comes first in each date with slashes or dashes whose numbers or weekday show it."""
    matches = (match for match in _NUMERIC.finditer(ascii_digits(text)) if match["a"] and match["t"] != ".")
    return [order for match in matches if (order := _shown_order(match, language)) is not None]


def swapped(iso: str) -> str:
    """Return a date with its day and month exchanged."""
    return f"{iso[:4]}-{iso[8:]}-{iso[5:7]}"


def date_key(value: dict[str, Any]) -> str:
    return ambiguity(value) or f"{value['start']}/{value['end']}"


def complete(value: dict[str, Any], reference: Any) -> dict[str, Any] | None:
    """Give a yearless value the year `reference`, or the last year that keeps it from passing that ISO date."""
    if not value["start"].startswith("-"):
        return value
    if reference is None:
        return None
    start, end, limit = value["start"][1:], value["end"][1:], str(reference)
    year = int(limit[:4]) - (len(limit) > 4 and start > limit[4:])
    dates = {"start": f"{year}{start}", "end": f"{year + (end < start)}{end}"}
    try:
        return value | {name: date.fromisoformat(text).isoformat() for name, text in dates.items()}
    except ValueError:
        return None


def _worded(text: str, language: str) -> Iterator[_WrittenDate]:
    words, taken = month_names_in(text, language), 0
    for word, following in zip_longest(words, words[1:]):
        start, end = word.start, word.end
        before = _DAYS_BEFORE.search(text, max(taken, start - 45), start)
        after = _DAYS_AFTER.match(text, end) if word.may_lead else None
        is_verb = text[start:end] == "may" and language in ("", "en")
        if is_verb and not _YEAR_AFTER.match(text, after.end() if after else end):
            continue
        if after and before and _counts_after(text, before, after):
            before = None
        if before:
            days, start = before["days"], before.start()
            year = _YEAR_AFTER.match(text, end) or _BARE_SHORT_YEAR.match(text, end)
        elif after:
            days, end = after["days"], after.end()
            if following and 0 <= following.start - end <= 1 and len(numbers := [*_NUMBER.finditer(days)]) > 1:
                days, end = days[: numbers[-2].end()], after.start("days") + numbers[-2].end()  # May 30 - 2 June
            year = _YEAR_AFTER.match(text, end)
        else:
            continue
        number = None
        if year:
            number, end = _full_year(year[year.lastgroup or 0]), year.end()
            if word.month <= 2 and (turn := _NEXT_YEAR.match(text, end)) and int(turn[1]) == (number + 1) % 100:
                number, end = number + 1, turn.end()  # December 30 - January 2, 2027/28
        elif after and not before and (stamp := _YEAR_AFTER_CLOCK.match(text, end)):
            number = int(stamp[1])
        elif earlier := _YEAR_BEFORE.search(text, max(taken, start - 11), start):
            is_year_first = earlier["marked"] or (not before and (language == "hu" or "." not in earlier[0]))
            number = int(earlier[1]) if is_year_first else None
        month, listed = word.month, [int(day) for day in _NUMBER.findall(days)]
        first_month = month if listed[0] <= listed[-1] or not before else (month - 2) % 12 + 1
        yield _WrittenDate(
            start, end, (first_month, listed[0]), (month, max(listed) if not before else listed[-1]), number
        )
        taken = end


def _counts_after(text: str, before: re.Match[str], after: re.Match[str]) -> bool:
    """Return whether, of numbers on both sides of a month, the later is its day: "Round 2 March 15, 2027"."""
    if _YEAR_AFTER.match(text, after.end()):
        return True
    next_word = _WORD.match(fold(text[after.end() : after.end() + 14]).lstrip())
    if after[0].lstrip(".").startswith(",") or (next_word and next_word[0] in MONTHS and "-" not in after["days"]):
        return False
    return not _BARE_SHORT_YEAR.match(text, after.start()) or before.end() - before.end("days") > 1


def _numeric(text: str, day_first: bool | None, language: str) -> Iterator[_WrittenDate]:
    for match in _COMPACT.finditer(text) if "T" in text else ():
        month_day = int(match[2]), int(match[3])
        yield _WrittenDate(*match.span(), month_day, month_day, int(match[1]))
    for match in _NUMERIC.finditer(text) if _TWO_NUMBERS.search(text) else ():
        is_ambiguous = False
        if match["y"]:
            year, month, day = int(match["y"]), int(match["m"]), int(match["d"])
        elif len(match["z"]) == 2 and match["t"] == "." and len(match["b"]) < 2:
            continue  # a version or section number
        elif len(match["z"]) == 2 and language in ("ja", "ko", "zh"):
            year, month, day = _full_year(match["a"]), int(match["b"]), int(match["z"])
        else:
            year, day, month = _full_year(match["z"]), int(match["a"]), int(match["b"])
            order = _shown_order(match, language)
            order = order if order is not None else match["t"] == "." or day_first
            is_ambiguous = order is None and day != month
            day, month = (month, day) if order is False else (day, month)
        first = (int(match["first_month"] or month), int(match["first"] or day))
        first = first if match["first_month"] else min(first, (month, day))
        last = max((month, day), (int(match["last_month"] or month), int(match["last"] or day)))
        yield _WrittenDate(*match.span(), first, last, year, is_ambiguous)


def _shown_order(match: re.Match[str], language: str) -> bool | None:
    """Return whether a numeric date has its day first, going by its own numbers and its weekday."""
    year, first, second = _full_year(match["z"]), int(match["a"]), int(match["b"])
    if max(first, second) > 12 or min(first, second) == 0:
        return None if min(first, second) > 12 or min(first, second) == 0 else first > 12
    if match["first"]:
        return True  # "3-5/06/2027" has a range of days
    before = _WEEKDAY_BEFORE.search(match.string, max(match.start() - 20, 0), match.start())
    words = (word[1] for word in (before, _WEEKDAY_AFTER.match(match.string, match.end())) if word)
    weekday = next((named for word in words if (named := weekday_named(word, language)) is not None), None)
    fits = [date(year, second, first).weekday() == weekday, date(year, first, second).weekday() == weekday]
    return fits[0] if fits[0] != fits[1] else None


def _east_asian(text: str) -> Iterator[_WrittenDate]:
    for match in () if text.isascii() else _EAST_ASIAN.finditer(text):
        month, year = int(match["month"]), int(match["year"]) if match["year"] else None
        if count := match["count"]:
            year = _ERAS.get(match["era"], _MINGUO_EPOCH) + (1 if count == "元" else int(count))
        first, last = int(match["first"]), int(match["last"] or match["first"])
        yield _WrittenDate(*match.span(), (month, first), (month, last), year)


def _joined(mentions: list[_WrittenDate], text: str) -> list[_WrittenDate]:
    """Join each two dates with a dash between them into one range."""
    joined: list[_WrittenDate] = []
    for mention in mentions:
        last = joined[-1] if joined else None
        if last and mention.start < last.end:
            continue
        if last and last.first == last.last and _BETWEEN.fullmatch(text, last.end, mention.start):
            wraps = mention.last < last.first
            year = mention.year or (last.year and last.year + wraps)
            if (not wraps or last.first[0] - mention.last[0] > 8) and last.year in (None, year and year - wraps):
                joined[-1] = replace(last, end=mention.end, last=mention.last, year=year)
                continue
        joined.append(mention)
    return joined


def _found(mention: _WrittenDate, text: str, taken: int) -> Found | None:
    year = mention.year or _LEAP_YEAR
    try:
        first, last = date(year - (mention.last < mention.first), *mention.first), date(year, *mention.last)
    except ValueError:
        return None
    start, end = (day.isoformat() if mention.year else f"-{day.isoformat()[4:]}" for day in (first, last))
    clock, stop = clock_after(text, mention.end)
    if not clock and any(map(str.isdigit, text[max(taken, mention.start - 40) : mention.start])):
        clock = clock_before(text, taken, mention.start)
    traits = {"range": first != last, "long_range": (last - first).days > LONG_RANGE_DAYS, "yearless": not mention.year}
    traits["many_days"] = (last - first).days + 1 >= MANY_DAYS
    value: dict[str, Any] = {"start": start, "end": end, **clock}
    if mention.is_ambiguous:
        value[AMBIGUOUS] = f'"{text[mention.start : mention.end]}" may have its day or its month first'
        value[READINGS] = [{"start": day, "end": day, **clock} for day in (end, swapped(end)) if start == end]
    return Found(mention.start, stop, value, traits=frozenset(filter(traits.get, traits)))


def _full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 4:
        return year - _BUDDHIST_ERA if digits.startswith("25") else year
    return year + (1900 if year >= PIVOT else 2000)

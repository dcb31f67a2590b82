"""Dates and ranges of dates in running text.

A value is `{"start", "end"}`, with `"time"` and `"zone"` where the text gives them. Its dates are ISO; one whose
year is not stated reads `--MM-DD` until `complete` gives it one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from ontocrawl.text.folding import fold
from ontocrawl.values.clock import clock_after
from ontocrawl.values.found import Found
from ontocrawl.values.months import ENGLISH_MONTHS, MONTHS, WEEKDAYS

MANY_DAYS, LONG_RANGE_DAYS = 4, 14
#: How far a reading is trusted when day and month could be swapped.
UNCLEAR_ORDER = 0.7
_LEAP_YEAR = 2000
_REIWA_EPOCH = 2018

# `\s*+` gives nothing back: several `\s*` in a row would try every way to share a long blank.
_WEEKDAY = rf"(?:\(?(?i:{'|'.join(sorted(WEEKDAYS, reverse=True))})\b\.?\)?,?\s*+)"
# Besides dashes: what a dash becomes when its encoding is lost.
_TO = (
    r"\s*+(?:[-‐-―−~～〜&+/?\ufffd]{1,3}|â[^\w\s]{0,2}|,?\s*+\b(?i:to|and|until|till|through|thru|au|al?|bis|et"
    r"|und|y|e)\b)\s*+"
)
_DAY = r"[0-3]?\d(?:\s?(?i:st|nd|rd|th|er)\b|[ºª°]|(?!\d|[:h]\d|\s?(?i:noon|midnight)|\.\d\d?\b|\s?(?i:[ap]\.?m)\b))"
_YEAR = r"(?:19|20)\d\d(?!\d)"
_DAYS_BEFORE = re.compile(
    rf"(?<![\d:])(?<!\d\.)(?<!\bDay )(?P<days>{_DAY}\.?(?:(?:{_TO}|,\s*+(?=\d+\D{{0,3}}[,&a])){_WEEKDAY}?"
    rf"(?:the\s)?{_DAY}\.?){{0,5}})"
    r"(?:\s*+(?:of|de)\s+|[\s/-]*|,\s)$"
)
_DAYS_AFTER = re.compile(
    rf"\.?,?\s*+(?:the\s+)?(?P<days>{_DAY}(?:\s*+{_WEEKDAY}?(?:{_TO}|,\s*+"
    rf"(?=\d\d?\D{{0,2}}\s?[,&a])){_WEEKDAY}?{_DAY}){{0,5}})"
)
_YEAR_AFTER = re.compile(
    rf"\.?\s*+(?:\({_WEEKDAY})?[,./-]?\s*+{_WEEKDAY}?(?:(?:of|de|del)\s+)?(?:(?P<long>{_YEAR})|['’‘](?P<short>\d\d)\b)"
)
_BARE_SHORT_YEAR = re.compile(r"[ /-](?P<short>\d\d)(?=\s*+(?:$|[,;)]|\.(?!\d)))")
_YEAR_BEFORE = re.compile(rf"(?<![\w'])({_YEAR})[,\s/-]+$")
_BETWEEN = re.compile(
    rf"(?:[T ,]+\d\d?:\d\d(?::[\d.]+(?:Z|[+-]\d\d:?\d\d)?)?\s?(?i:[ap]m)?)?\.?\s*+(?:{_WEEKDAY}|[（(].[)）])?"
    rf"(?:{_TO}|\s*+・\s*+){_WEEKDAY}?(?:the\s+)?"
)
_WORD = re.compile(r"[a-z]{3,12}")
_NUMBER = re.compile(r"\d+")
_NUMERIC = re.compile(
    rf"(?<![\w./:-])(?:(?P<y>{_YEAR})(?P<s>[-/.])\s?(?P<m>[01]?\d)(?P=s)\s?(?P<d>[0-3]?\d)"
    rf"|(?:(?P<first>[0-3]?\d)(?:\.(?P<first_month>[01]?\d))?\.?\s?[-–]\s?)??"
    rf"(?P<a>[0-3]?\d)(?P<t>[-/.])(?P<b>[0-3]?\d)(?:(?P=t)\s?|,\s)(?P<z>{_YEAR}|(?<=[/.])\d\d))(?![\d/]|[.-]\d\d?\.)"
)
_EAST_ASIAN = re.compile(
    r"(?:(?:((?:19|20)\d\d)|令和(\d\d?))\s*[年년]\s*)?(\d\d?)\s*[月월]\s*(\d\d?)\s*[日일]?"
    r"(?:\s*(?:[（(].[)）])?\s*[-–~～〜・至]\s*(\d\d?)\s*[日일])?"
)
#: Signs that are much quicker to look for than what they are part of.
_THREE_NUMBERS, _TWO_NUMBERS = re.compile(r"[/-]\d\d?[/-]\d\d"), re.compile(r"[-/.]\s?\d")
_CLEAR_ORDER = re.compile(r"(?<![\d/.-])(?:(1[3-9]|2\d|3[01])[/-][01]?\d|[01]?\d[/-](?:1[3-9]|2\d|3[01]))[/-]\d\d")


@dataclass(frozen=True, slots=True)
class _Mention:
    start: int
    end: int
    first: tuple[int, int]  # month, day
    last: tuple[int, int]
    year: int | None  # of the last day
    confidence: float = 1.0


def find_dates(text: str, day_first: bool | None = None) -> list[Found]:
    """`day_first` settles dates such as 03/04/2025; without it they are read day first, with less confidence."""
    if not may_have_dates(text):
        return []
    mentions = sorted([*_worded(text), *_numeric(text, day_first), *_east_asian(text)], key=lambda m: m.start)
    return [found for mention in _joined(mentions, text) if (found := _found(mention, text))]


def may_have_dates(text: str) -> bool:
    return bool(_NUMBER.search(text))


def states_day_first(text: str) -> bool | None:
    """The order of day and month in a text's numeric dates, if some of them show it."""
    votes = [bool(match[1]) for match in _CLEAR_ORDER.finditer(text)] if _THREE_NUMBERS.search(text) else []
    return 2 * sum(votes) >= len(votes) if votes else None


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


def _worded(text: str) -> Iterator[_Mention]:
    if MONTHS.keys().isdisjoint(_WORD.findall(folded := fold(text))):
        return
    words = [word for word in _WORD.finditer(folded) if word[0] in MONTHS]
    taken = 0
    for word in words:
        start, end = word.span()
        if text[end : end + 1].isalpha() or text[max(start - 1, 0) : start].isalpha():
            continue
        before = _DAYS_BEFORE.search(text, max(taken, start - 45), start)
        after = _DAYS_AFTER.match(text, end) if word[0] in ENGLISH_MONTHS else None
        if word[0] == "may" and text[start] == "m" and not _YEAR_AFTER.match(text, after.end() if after else end):
            continue
        if after and before and _counts_after(text, before, after):
            before = None
        if before:
            days, start = before["days"], before.start()
            year = _YEAR_AFTER.match(text, end) or _BARE_SHORT_YEAR.match(text, end)
        elif after:
            days, end = after["days"], after.end()
            if any(0 <= other.start() - end <= 1 for other in words) and len(numbers := [*_NUMBER.finditer(days)]) > 1:
                days, end = days[: numbers[-2].end()], after.start("days") + numbers[-2].end()  # May 30 - 2 June
            year = _YEAR_AFTER.match(text, end)
        else:
            continue
        number = None
        if year:
            number, end = _full_year(year[year.lastgroup or 0]), year.end()
        elif after and not before and (earlier := _YEAR_BEFORE.search(text, max(taken, start - 7), start)):
            number = int(earlier[1])
        month, listed = MONTHS[word[0]], [int(day) for day in _NUMBER.findall(days)]
        first_month = month if listed[0] <= listed[-1] or not before else (month - 2) % 12 + 1
        yield _Mention(start, end, (first_month, listed[0]), (month, max(listed) if not before else listed[-1]), number)
        taken = end


def _counts_after(text: str, before: re.Match[str], after: re.Match[str]) -> bool:
    """With a number on each side of the month, whether the day is the one after: "Round 2 March 15, 2027"."""
    if _YEAR_AFTER.match(text, after.end()):
        return True
    next_word = _WORD.match(fold(text[after.end() : after.end() + 14]).lstrip())
    if after[0].lstrip(".").startswith(",") or (next_word and next_word[0] in MONTHS and "-" not in after["days"]):
        return False
    return not _BARE_SHORT_YEAR.match(text, after.start()) or before.end() - before.end("days") > 1


def _numeric(text: str, day_first: bool | None) -> Iterator[_Mention]:
    for match in _NUMERIC.finditer(text) if _TWO_NUMBERS.search(text) else ():
        confidence = 1.0
        if match["y"]:
            year, month, day = int(match["y"]), int(match["m"]), int(match["d"])
        else:
            year, day, month = _full_year(match["z"]), int(match["a"]), int(match["b"])
            if month > 12 or (day <= 12 and match["t"] != "." and day_first is False):
                day, month = month, day
            elif day <= 12 and day != month and match["t"] != "." and day_first is None:
                confidence = UNCLEAR_ORDER
            if len(match["z"]) == 2 and match["t"] == "." and len(match["b"]) < 2:
                continue  # a version or section number
        first = (int(match["first_month"] or month), int(match["first"] or day))
        first = first if match["first_month"] else min(first, (month, day))
        yield _Mention(*match.span(), first, (month, day), year, confidence)


def _east_asian(text: str) -> Iterator[_Mention]:
    for match in () if text.isascii() else _EAST_ASIAN.finditer(text):
        year = int(match[1]) if match[1] else _REIWA_EPOCH + int(match[2]) if match[2] else None
        month = int(match[3])
        yield _Mention(*match.span(), (month, int(match[4])), (month, int(match[5] or match[4])), year)


def _joined(mentions: list[_Mention], text: str) -> list[_Mention]:
    """Two dates with a dash between them are one range."""
    joined: list[_Mention] = []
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


def _found(mention: _Mention, text: str) -> Found | None:
    year = mention.year or _LEAP_YEAR
    try:
        first, last = date(year - (mention.last < mention.first), *mention.first), date(year, *mention.last)
    except ValueError:
        return None
    start, end = (day.isoformat() if mention.year else f"-{day.isoformat()[4:]}" for day in (first, last))
    clock, stop = clock_after(text, mention.end)
    traits = {"range": first != last, "long_range": (last - first).days > LONG_RANGE_DAYS, "yearless": not mention.year}
    traits["many_days"] = (last - first).days + 1 >= MANY_DAYS
    value = {"start": start, "end": end, **clock}
    return Found(mention.start, stop, value, mention.confidence, frozenset(filter(traits.get, traits)))


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 70 else 2000)

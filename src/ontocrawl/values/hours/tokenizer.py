"""Cuts a text into runs of tokens that may be opening hours: days, periods, and the words that qualify them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.values.dates import find_dates
from ontocrawl.values.hours.periods import DAY, NOON, OpeningPeriod, find_periods, is_made_of, joins_range
from ontocrawl.values.hours.run import HoursToken, TokenRun
from ontocrawl.values.hours.vocabulary import EVERY_DAY, LANGUAGES, Kind, day_range, words_in

#: Tokens that belong together have at most this many other characters between them.
MAX_GAP = 24
#: More may lead up to a remark: "Please note that we are closed on Tuesdays".
MAX_REMARK_GAP = 60
#: Times are looked for this far around the name of a day, and around an abbreviation.
REACH, SHORT_REACH = 200, 12
MAX_TOKENS = 120
#: A name of a day of up to this many letters is also another word in some language.
SHORT = 3
#: A range of dates that lasts this many days is a season.
SEASON_DAYS = 25
#: A time before this minute that states no half of the day is in the afternoon.
EARLIEST_OPENING = 5 * 60

#: The line that stands for an empty cell. A dash in its place means closed.
EMPTY_CELL = "?"
#: The longest text that is taken for days alone.
MAX_DAYS_LENGTH = 40

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_BLANK_CELL = late_compile(r"^[-–—/?]{1,3}$", re.MULTILINE)
_LABELS = (Kind.SEASON, Kind.SERVICE, Kind.VENUE)
_NEXT_WORD = late_compile(r"[ -][^\W\d]")
_DIGIT = late_compile(r"\d")


def runs_in(text: str) -> Iterator[TokenRun]:
    """Yield each run of tokens that has days and a period."""
    spans = (span for span in words_in(text) if span[1] - span[0] > 1 or not text[span[0]].islower())  # "M-F"
    words = [HoursToken(word.kind or Kind.DAYS, start, end, word=word) for start, end, word in spans]
    for start, end, near in _windows(text, words):
        periods = [
            HoursToken(Kind.PERIOD, start + first, start + last, period=period, is_bare=is_bare, may_be_pm=may_be_pm)
            for first, last, period, is_bare, may_be_pm in find_periods(text[start:end])
        ]
        if not periods and not any(token.kind is Kind.ALWAYS for token in near):
            continue
        blanks = [
            HoursToken(Kind.UNSTATED if cell[0] == EMPTY_CELL else Kind.CLOSED, *cell.span())
            for cell in _BLANK_CELL.finditer(text, start, end)
        ]
        seasons = list(_month_ranges(text, near))
        clear = [token for token in periods if not token.is_bare]
        dates = [_up_to_period(date, clear) for date in _dates(text, start, end, near)]
        tokens = _without_overlaps(seasons, clear, dates, periods, near, blanks)
        for run in _runs(tokens):
            read = list(_meant_periods(text, _with_days(text, run)))
            yield from (TokenRun(text, part) for part in _runs(read) if any(token.days for token in part))


def names_only_days(text: str) -> bool:
    """Return whether a text is nothing but a day, or a range or list of days."""
    words = words_in(text) if len(text) <= MAX_DAYS_LENGTH else []
    edges = [0, *(edge for start, end, word in words if word.days for edge in (start, end)), len(text)]
    gaps = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return len(edges) > 2 and all(is_made_of(gap, Kind.TO, Kind.AND) for gap in gaps)


def _windows(text: str, words: list[HoursToken]) -> Iterator[tuple[int, int, list[HoursToken]]]:
    """Yield the stretches of the text around names of days, each with its words."""
    spans: list[list[int]] = []
    for token in words:
        if token.word and token.word.days and _may_have_times(text, token):
            if spans and token.start - REACH <= spans[-1][1]:
                spans[-1][1] = token.end + REACH
            else:
                spans.append([max(token.start - REACH, 0), token.end + REACH])
    at = 0
    for start, end in spans:
        first = at
        while at < len(words) and words[at].end <= end:
            at += 1
        yield start, min(end, len(text)), [token for token in words[first:at] if token.start >= start]


def _may_have_times(text: str, day: HoursToken) -> bool:
    """Return whether a digit stands near a day. A short word in lower case needs one right by."""
    reach = SHORT_REACH if _is_short(text, day) and text[day.start].islower() else REACH
    return bool(_DIGIT.search(text, max(day.start - reach, 0), day.end + reach))


def _month_ranges(text: str, words: list[HoursToken]) -> Iterator[HoursToken]:
    for first, last in pairwise(words):
        months = [token.word.month for token in (first, last) if token.word and token.word.month]
        if len(months) == 2 and _is_range(text, first, last):
            yield HoursToken(
                Kind.SEASON, first.start, last.end, season="-".join(_MONTHS[month - 1] for month in months)
            )


def _dates(text: str, start: int, end: int, words: list[HoursToken]) -> Iterator[HoursToken]:
    """Yield a long range of dates as a season, and any other date as days that are none of the usual week."""
    weekdays = {token.start for token in words if token.word and token.word.days and token.word.month}
    ranges: list[tuple[int, int, str, str]] = []
    for found in find_dates(text[start:end]):
        span, first, last = (start + found.start, start + found.end), found.value["start"][-5:], found.value["end"][-5:]
        if span[0] in weekdays and first[:2] == last[:2]:
            continue  # in "lun-mar 9-12", "mar" is Tuesday
        if ranges and joins_range(text[ranges[-1][1] : span[0]]):  # a winter's ends are too far apart for a date range
            ranges[-1] = (ranges[-1][0], span[1], ranges[-1][2], last)
        else:
            ranges.append((*span, first, last))
    for first_at, last_at, first, last in ranges:
        (month, day), (last_month, last_day) = (map(int, month_day.split("-")) for month_day in (first, last))
        if (last_month - month) % 12 * 30 + last_day - day < SEASON_DAYS:
            yield HoursToken(Kind.DAYS, first_at, last_at)
        else:
            season = f"{_MONTHS[month - 1]} {day:02}-{_MONTHS[last_month - 1]} {last_day:02}"
            yield HoursToken(Kind.SEASON, first_at, last_at, season=season)


def _up_to_period(date: HoursToken, periods: list[HoursToken]) -> HoursToken:
    """Return a date without the time after it, which the reader of dates takes too."""
    start = next((period.start for period in periods if date.start < period.start < date.end), None)
    return replace(date, end=start - 1) if start and start - date.start > len("1 May") else date


def _without_overlaps(*layers: list[HoursToken]) -> list[HoursToken]:
    """Return the tokens in order, without those that overlap a token of an earlier layer."""
    taken: set[int] = set()
    kept = []
    for token in chain(*layers):
        if taken.isdisjoint(span := range(token.start, token.end)):
            taken.update(span)
            kept.append(token)
    return sorted(kept, key=lambda token: token.start)


def _runs(tokens: list[HoursToken]) -> list[list[HoursToken]]:
    runs: list[list[HoursToken]] = []
    for token in tokens:
        reach = MAX_REMARK_GAP if token.kind in (Kind.CLOSED, Kind.BREAK) else MAX_GAP
        if runs and token.start - runs[-1][-1].end <= reach and len(runs[-1]) < MAX_TOKENS:
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def _with_days(text: str, run: list[HoursToken]) -> list[HoursToken]:
    """Return a run with its names of days read in the run's language, and its ranges of days joined."""
    spellings = {key(text[token.start : token.end]): token.word for token in run if token.word}
    votes = Counter(
        language for word in spellings.values() if word.days or word.kind for language in word.days or word.languages
    )
    language = max(LANGUAGES, key=votes.__getitem__)
    is_evident = votes[language] > 1 or language in LANGUAGES[:2]
    read: list[HoursToken] = []
    for at, token in enumerate(run):
        if token.kind is Kind.SEASON and token.word:
            token = replace(token, season=f'"{text[token.start : token.end]}"')
        elif token.kind is Kind.ALWAYS:
            if token.word and token.word.days:  # "24/7", but not "24/7 support"
                if _NEXT_WORD.match(text, token.end):
                    continue
                read.append(replace(token, kind=Kind.DAYS, days=EVERY_DAY))
            token = replace(token, kind=Kind.PERIOD, period=OpeningPeriod(0, DAY))
        elif token.kind is Kind.DAYS and token.word:
            meanings = token.word.days
            days = meanings.get(language) if is_evident else None
            if not _is_short(text, token):
                days = next(iter(meanings.values()), None) if days is None else days
            elif not _stands_among_tokens(text, run, at):
                continue
            elif days is None and token.end - token.start == SHORT:  # English stands on pages of any language
                days = meanings.get("en")
            if days is None:
                continue
            token = replace(token, days=days)
        _append(text, read, token)
    return read


def _meant_periods(text: str, run: list[HoursToken]) -> Iterator[HoursToken]:
    """Yield a run's tokens without bare numbers that count something else, and with "1-5" in the afternoon."""
    opened = EARLIEST_OPENING
    for at, token in enumerate(run):
        if token.period is None:
            opened = EARLIEST_OPENING if token.kind is Kind.DAYS else opened
            yield token
            continue
        gaps = (text[first.end : second.start] for first, second in pairwise(run[max(at - 1, 0) : at + 2]))
        if token.is_bare and not any(is_made_of(gap, Kind.AND, Kind.FROM, Kind.BETWEEN, Kind.FILLER) for gap in gaps):
            continue
        opens, closes = token.period.span
        if token.may_be_pm and opens < opened:
            token = replace(token, period=OpeningPeriod(opens + NOON, closes + NOON))
        opened = max(opened, opens)
        yield token


def _append(text: str, read: list[HoursToken], token: HoursToken) -> None:
    """Add a token to a run, or join it with the day before it: as a range's end, or as that day's date."""
    last = read[-1] if read else None
    if last and token.kind is Kind.DAYS and len(last.days) == 1:
        if len(token.days) == 1 and _is_range(text, last, token):
            read[-1] = replace(last, end=token.end, days=day_range(min(last.days), min(token.days)))
            return
        gap = text[last.end : token.start]
        if token.word is None and "\n" not in gap and "&" not in gap and is_made_of(gap, Kind.FILLER):
            read.pop()
    if last and last.kind is token.kind is Kind.SEASON and "\n" not in text[last.end : token.start] and last.word:
        read.pop()  # "Summer (April to October)"
    read.append(token)


def _is_short(text: str, token: HoursToken) -> bool:
    name = text[token.start : token.end]
    return len(name) == 1 if name > "\u3000" else len(name) <= SHORT


def _stands_among_tokens(text: str, run: list[HoursToken], at: int) -> bool:
    """Return whether an abbreviation is meant as a day, as "We" is in "We 9-5" and not in "We are open"."""
    token, before = run[at], run[at - 1] if at else None
    if text[token.start - 1 : token.start].isalnum() and not (before and before.end == token.start):
        return False
    ties = (Kind.TO, Kind.AND, Kind.FROM)
    if any(
        is_made_of(text[token.end : after.start], *ties) for after in run[at + 1 : at + 2] if after.kind not in _LABELS
    ):
        return True
    if before is None or text[token.end : token.end + 1].isalpha():
        return False
    ends_phrase = not text[token.end : token.end + 2].strip(" ")[:1].isalpha()
    return (ends_phrase or _is_range(text, before, token)) and is_made_of(
        text[before.end : token.start], *ties, Kind.FILLER
    )


def _is_range(text: str, first: HoursToken, last: HoursToken) -> bool:
    return joins_range(text[first.end : last.start].lstrip("."))

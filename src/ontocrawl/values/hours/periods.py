"""Periods of a day, such as "9 am to 5 pm", "ab 17 Uhr" and "until 21:00"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.values.dates.clock import END_OF_DAY, TIME, time_of
from ontocrawl.values.hours.vocabulary import Kind, connectives

NOON, DAY = 12 * 60, 24 * 60
#: A connective is looked for this far from its time.
REACH = 16

_DASH = late_compile(r"[-‐-―−~～〜→]")
_WORD = late_compile(r"\w+")
_SHORT_HALF = late_compile(r"[ap]\b", re.IGNORECASE)
_NO_TIME_BEFORE = late_compile(r"(?:[/$€£#]|[$€£] |\d[-–])$")
_NO_TIME_AFTER = late_compile(r"[A-Za-z\d/%]|[.,:]\d|[-–]\d+[-–]| ?[$€£%]")
#: Late venues in Japan count on past midnight.
_SMALL_HOURS = late_compile(r"(?<=[-–~～〜])2[5-9](?=:[0-5]\d|時)")
#: Between two periods, as in "12:00-14:00,18:00-22:00", where it would pass for a part of a number.
_JOINT = late_compile(r"(?<=[\dhm])[/,](?=\d\d?(?:[:.h]\d\d|h| ?[ap]m)? ?[-–])")
#: "0900-1700". Only quarter hours count, as years and telephone numbers look alike.
_MILITARY = late_compile(
    r"(?<![\d-])((?:0\d|1[0-8])(?:00|15|30|45)) ?[-–] ?((?:[01]\d|2[0-4])(?:00|15|30|45))(?![\d-])"
)
_NEXT_DAY = late_compile(r"[翌次]日?|익일")


class OpeningPeriod(NamedTuple):
    """Minutes since midnight. `closes` may pass DAY. Either end is None if it is not stated."""

    opens: int | None
    closes: int | None

    @property
    def span(self) -> tuple[int, int]:
        """The minutes that it may cover."""
        return self.opens or 0, self.closes or DAY

    def overlaps(self, other: "OpeningPeriod") -> bool:
        return self.span[0] < other.span[1] and other.span[0] < self.span[1]

    def covers(self, other: "OpeningPeriod") -> bool:
        return self.span[0] <= other.span[0] and other.span[1] <= self.span[1]

    def surrounds(self, other: "OpeningPeriod") -> bool:
        return self.span[0] < other.span[0] and other.span[1] < self.span[1]

    def __str__(self) -> str:
        opens, closes = (f"{m // 60 % 24 if m != DAY else 24:02}:{m % 60:02}" for m in self.span)
        return f"{opens}-{closes}" if self.closes else f"{opens}+"


class _Time(NamedTuple):
    start: int
    end: int
    match: re.Match[str]

    @property
    def is_marked(self) -> bool:
        """Whether more than an hour's number is written."""
        return not self.match[0].strip().isdigit()

    @property
    def is_padded(self) -> bool:
        return self.match[0].strip().startswith("0")

    @property
    def states_half(self) -> bool:
        return any(self.match.group("half", "named", "alone", "eastern"))


class WrittenPeriod(NamedTuple):
    start: int
    end: int
    period: OpeningPeriod
    #: Whether it is two bare numbers, as in "9-5".
    is_bare: bool = False
    #: Whether it is written as on a clock of twelve hours, without its half of the day.
    may_be_pm: bool = False


def find_periods(text: str) -> Iterator[WrittenPeriod]:
    """Yield the periods of a text, and the times that are one end of a period."""
    text = _SMALL_HOURS.sub(lambda hour: f"{int(hour[0]) - 24:02}", _JOINT.sub("&", text))
    for match in _MILITARY.finditer(text):
        opens, closes = (_minutes(f"{digits[:2]}:{digits[2:]}") for digits in match.groups())
        yield WrittenPeriod(
            *match.span(), OpeningPeriod(opens, closes + DAY if closes <= opens else closes), is_bare=True
        )
    times, at = [_time(text, match) for match in TIME.finditer(text)], 0
    while at < len(times):
        first, second = times[at], times[at + 1] if at + 1 < len(times) else None
        at += 1
        if _NO_TIME_BEFORE.search(text, max(first.start - 2, 0), first.start):
            continue
        if second and _is_pair(text, first, second):
            at += 1
            if period := _between(first, second):
                may_be_pm = period.span[1] < NOON and not any(t.states_half or t.is_padded for t in (first, second))
                yield WrittenPeriod(
                    first.start, second.end, period, not (first.is_marked or second.is_marked), may_be_pm
                )
        elif first.is_marked and (half_open := _half_open(text, first)):
            yield WrittenPeriod(*half_open)


def is_made_of(gap: str, *kinds: Kind) -> bool:
    """Return whether a text has no words but connectives of these kinds."""
    words = key(gap)
    return words in connectives(*kinds) or connectives(*kinds).issuperset(words.split())


def joins_range(gap: str) -> bool:
    """Return whether the text between two days or times makes them a range: a dash, "to", "jusqu'à"."""
    if not (words := key(gap)):
        return bool(_DASH.search(gap)) and len(gap.strip()) <= 2 and gap.count("\n") != 1
    has_to = words in connectives(Kind.TO) or not connectives(Kind.TO).isdisjoint(words.split())
    return has_to and gap.count("\n") != 1 and is_made_of(gap, Kind.TO, Kind.FILLER)


def _time(text: str, match: re.Match[str]) -> _Time:
    start, end = match.end() - len(match[0].lstrip()), match.end()
    if _SHORT_HALF.match(text, end) and (completed := TIME.fullmatch(f"{text[start : end + 1]}m")):  # "11a-10p"
        return _Time(start, end + 1, completed)
    return _Time(start, end, match)


def _is_pair(text: str, first: _Time, second: _Time) -> bool:
    gap = text[first.end : second.start]
    if len(gap) > REACH or _NO_TIME_AFTER.match(text, second.end):
        return False
    if gap == "\n":
        return first.is_marked and second.is_marked and _are_row_cells(text, first.start, second.end)
    if key(gap) in connectives(Kind.AND) and _is_led_by(text, first, Kind.BETWEEN):
        return True
    return joins_range(_NEXT_DAY.sub("", gap))


def _are_row_cells(text: str, start: int, end: int) -> bool:
    """Return whether two times that fill a line each are a row's "opens" and "closes", and not two of many."""
    if text[start - 1 : start] != "\n" or text[end : end + 1] not in ("\n", ""):
        return False
    neighbours = (text[max(start - REACH, 0) : start].splitlines()[-1:], text[end + 1 : end + REACH].splitlines()[:1])
    return not any(TIME.fullmatch(line) for lines in neighbours for line in lines)


def _between(first: _Time, second: _Time) -> OpeningPeriod | None:
    opens, closes = _minutes(time_of(first.match, second.match, "00:00")) % DAY, _minutes(time_of(second.match))
    # "9-5" and "9am-5:30" end in the afternoon, but "10:00-02:00" at night.
    may_be_pm = not (second.states_half or second.is_padded) and (opens < NOON + 60 or first.states_half)
    if may_be_pm and 0 < closes <= opens < closes + NOON:
        closes += NOON
    if closes == opens:
        return OpeningPeriod(0, DAY) if opens == 0 and first.states_half else None  # "00:00-00:00" mostly means closed
    return OpeningPeriod(opens, closes + DAY if closes < opens else closes)


def _half_open(text: str, time: _Time) -> tuple[int, int, OpeningPeriod] | None:
    """Return a period of which one end is stated, with its span: "from 5 pm", "5 pm till late", "until 9 pm"."""
    minutes = _minutes(time_of(time.match))
    after = text[time.end : time.end + REACH].partition("\n")[0]
    if after.startswith("+"):
        return time.start, time.end + 1, OpeningPeriod(minutes % DAY, None)
    for word in _WORD.finditer(after):
        if joins_range(after[: word.start()]):  # any end but "late", such as "dusk", can't be written
            return (
                (time.start, time.end + word.end(), OpeningPeriod(minutes % DAY, None))
                if key(word[0]) in connectives(Kind.LATE)
                else None
            )
    if _is_led_by(text, time, Kind.UNTIL):
        return time.start, time.end, OpeningPeriod(None, minutes or DAY)
    return (time.start, time.end, OpeningPeriod(minutes % DAY, None)) if _is_led_by(text, time, Kind.FROM) else None


def _is_led_by(text: str, time: _Time, kind: Kind) -> bool:
    words = key(text[max(time.start - REACH, 0) : time.start].rpartition("\n")[2]).split()
    return any(" ".join(words[-count:]) in connectives(kind) for count in (1, 2, 3))


def _minutes(clock: str) -> int:
    return DAY if clock == END_OF_DAY else int(clock[:2]) * 60 + int(clock[3:])

"""Times of day, as HH:MM, and time zones."""

import re
from collections.abc import Iterator

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_pattern, word_table
from ontocrawl.values.found import Found, merged
from ontocrawl.values.locales import ENGLISH, WORDS, Conventions, ascii_digits, language_words
from ontocrawl.values.months import MONTHS
from ontocrawl.values.numbers.numerals import RANGE

PARTS = ("time", "until", "zone")
#: A deadline at midnight or 24:00 is at the end of its day.
END_OF_DAY = "23:59"
#: A time or zone is within this many characters of its date.
REACH = 45

_HALF = r"(?P<half>[ap])\.? ?m\b\.?"
_NAMED = r"(?P<named>noon|midday|midnight)\b"
#: One time of day. `time_of` reads a match.
TIME = late_compile(
    rf"(?P<eastern>午前|午後|上午|下午|晚上|오전|오후)? ?(?<![\d:])(?<!\d[.,])(?P<hour>2[0-4]|[01]?\d)(?!\d)"
    r"(?:(?:(?P<colon>:| ?h ?|u)|\.)(?P<minute>[0-5]\d)(?::[0-5]\d(?:\.\d+)?)?(?![\d%]|[.:/]\d))?"
    rf"(?: ?(?:{_HALF}|{_NAMED}|(?P<unit>{word_pattern(WORDS, 'after_time')})(?![^\W\d]))"
    r"|(?P<sign>[時时点시])(?![間间간])(?: ?(?P<minutes>[0-5]?\d)[分분]|(?P<thirty>半| ?반))?)?"
    r"|(?<![a-z-])(?P<alone>noon|midday|midnight)\b",
    re.IGNORECASE,
)
_BEFORE_TIME = late_compile(rf"(?<!\w){word_pattern(WORDS, 'before_time')} ?$", re.IGNORECASE)
_ISO_CLOCK = late_compile(
    r"T(2[0-4]|[01]?\d):?([0-5]\d)(?::?[0-5]\d(?:[.,]\d+)?)?(?:(Z)|([-+])(1[0-4]|0?\d)(?::?([0-5]\d))?(?!\d))?"
)
_ZONE = late_compile(
    r"\b(?:(?P<anywhere>(?i:a\.?o\.?e\b|any\s?where\s+(?:on|in)\s+(?:the\s+)?(?:earth|world)))"
    r"|(?:UTC|GMT)\s?(?P<sign>[-+−–])\s?(?P<hours>1[0-4]|0?\d)(?::?(?P<minutes>[0-5]\d))?(?!\d)"
    rf"|(?P<short>{word_pattern(WORDS, 'zone_codes')})\b|(?:US )?(?P<long>(?i:{word_pattern(WORDS, 'zones')}))\b"
    r"|(?P<coast>Pacific|Eastern)\b(?=\s*(?:Standard|Daylight|\)|$))"
    r"|(?P<place>(?:Africa|America|Asia|Australia|Europe|Pacific)/[A-Z][a-z]+(?:_[A-Z][a-z]+)?)(?= ?(?:time|\)|$)))"
)
_FILLER = late_compile(
    rf"(?:[\s,(（\[@\-–|·]|\b(?:by|until|before|end of (?:the )?day|EOD|{word_pattern(WORDS, 'before_time')})(?!\w))*"
)
_BEFORE_DATE = late_compile(r"[\s,)\]]*(?:(?:on|am|le)\s)?(?:the\s)?(?:[^\W\d]{3,10}\.?,?\s)?")
_OFFSET_SIGN = late_compile(r"(?:UTC|GMT) ?[-+−–]$")
_HINT = late_compile(r"\d|(?i:noon|mid[dn])")


def find_times(text: str, conventions: Conventions = ENGLISH) -> list[Found]:
    """Return each time of day: its `time`, the `until` of a range such as "7–9 pm", and its `zone`."""
    text, found = ascii_digits(text), []
    if conventions.language not in ("", "en"):
        text = _with_english_halves(text, conventions.language)
    stamps = [
        Found(stamp.start() + 1, stamp.end(), {"until": None, "zone": None} | _iso_clock(stamp))
        for stamp in (_ISO_CLOCK.finditer(text) if "T" in text else ())
        if stamp.start() == 0 or text[stamp.start() - 1].isdigit()
    ]
    matches, at = [*TIME.finditer(text)] if _HINT.search(text) else [], 0
    while at < len(matches):
        first, second = matches[at], matches[at + 1] if at + 1 < len(matches) else None
        until = second if second and _is_range(text, first, second) else None
        if until or _is_time(first) or (first["minute"] and len(first[0]) == len(text)):
            start, last = first.end() - len(first[0].lstrip()), until or first
            zone, end = zone_after(text, last.end())
            value = {"time": time_of(first, until, "00:00"), "until": until and time_of(until), "zone": zone}
            if not _OFFSET_SIGN.search(text, max(start - 5, 0), start):
                found.append(Found(start, end, value, traits=frozenset(["range"] * bool(until))))
        at += 2 if until else 1
    return merged(stamps, found)


def time_of(match: re.Match[str], until: re.Match[str] | None = None, midnight: str = END_OF_DAY) -> str:
    """Return a match of TIME as HH:MM. The start of a range such as "7–9 pm" takes its half of the day from `until`."""
    named = (match["alone"] or (match["named"] if match["hour"] in ("12", "24", "00") else "") or "").lower()
    if named and match["minute"] in (None, "00"):
        return midnight if named == "midnight" else "12:00"
    hour, half = int(match["hour"]), _half(match)
    if not half and until and _half(until) and until["hour"]:
        is_same_half = hour % 12 <= int(until["hour"]) % 12
        half = _half(until) if is_same_half else "a" if _half(until) == "p" else "p"
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    minute = 30 if match["thirty"] else int(match["minute"] or match["minutes"] or 0)
    return END_OF_DAY if hour == 24 else f"{hour:02}:{minute:02}"


def clock_after(text: str, at: int) -> tuple[dict[str, str], int]:
    """Return the `time` and `zone` that stand at an offset, as far as they do, and where they end."""
    if at >= len(text):
        return {}, at
    if stamp := _ISO_CLOCK.match(text, at):
        return _iso_clock(stamp), stamp.end()
    parts: dict[str, str] = {}
    if (time := TIME.match(text, _skip(text, at))) and _is_time(time):
        parts["time"], at = time_of(time), time.end()
    zone, at = zone_after(text, at)
    return parts | ({"zone": zone} if zone else {}), at


def clock_before(text: str, start: int, end: int) -> dict[str, str]:
    """Return the time and zone with which a span ends, if they lead up to a date: "5pm EST on Friday, "."""
    for time in reversed([*_times(text, max(start, end - REACH), end)]):
        zone, stop = zone_after(text, time.end())
        if zone and _BEFORE_DATE.fullmatch(text, stop, end):
            return {"time": time_of(time), "zone": zone}
    return {}


def clock_in(text: str) -> dict[str, str]:
    """Return the first zone anywhere in a text, and with it the first time. Without a zone, return nothing."""
    if not (zone := _ZONE.search(text)):
        return {}
    time = next(_times(text, 0, zone.start()), None) or next(_times(text, zone.end(), zone.end() + REACH), None)
    return {"zone": _zone(zone)} | ({"time": time_of(time)} if time else {})


def zone_after(text: str, at: int) -> tuple[str | None, int]:
    """Return the zone that follows an offset, if any, and where it ends."""
    zone = _ZONE.match(text, _skip(text, at))
    return (_zone(zone), zone.end()) if zone else (None, at)


def _with_english_halves(text: str, language: str) -> str:
    """Return a text of the same length, in which a language's words for a.m. and p.m. after a time are those."""
    for word, half in language_words(language, "halves").items():
        if word not in ("am", "pm") and f" {word}" in text.lower():
            pattern = rf"(?<=\d[:.]\d\d) {re.escape(word)}(?!\w)"
            text = re.sub(pattern, half.ljust(len(word) + 1), text, flags=re.IGNORECASE)
    return text


def _times(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    return filter(_is_time, TIME.finditer(text, start, end))


def _is_time(match: re.Match[str]) -> bool:
    """Return whether more than digits shows a match to be a time: "14.30" may be a price."""
    if any(match.group("colon", "half", "named", "unit", "sign", "alone")):
        return True
    start = match.start("hour")
    return bool(match["minute"] and _BEFORE_TIME.search(match.string, max(start - 12, 0), start))


def _is_range(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    start = second.end() - len(second[0].lstrip())
    if not RANGE.fullmatch(text, first.end(), start) or (
        not _is_time(first) and first.start() and text[first.start() - 1] in "/-"
    ):
        return False
    if not _is_time(first) and not MONTHS.keys().isdisjoint(
        text[max(first.start() - 12, 0) : first.end()].lower().split()[-2:]
    ):
        return False  # June 3 - 7:30pm
    if _is_time(first) and second["minute"]:
        return True
    return _is_time(second) and (
        _is_time(first) or bool(first["minute"]) or not second["colon"] or bool(second["half"])
    )


def _half(match: re.Match[str]) -> str:
    if match["eastern"]:
        return "a" if match["eastern"] in ("午前", "上午", "오전") else "p"
    return (match["half"] or "").lower()


def _skip(text: str, at: int) -> int:
    filler = _FILLER.match(text, at, at + 20)
    return filler.end() if filler else at


def _iso_clock(stamp: re.Match[str]) -> dict[str, str]:
    hour, minute, utc, sign, hours, minutes = stamp.groups()
    zone = {"zone": "UTC" if utc else _offset(sign, hours, minutes)} if utc or sign else {}
    return {"time": END_OF_DAY if hour == "24" else f"{int(hour):02}:{minute}"} | zone


def _offset(sign: str, hours: str, minutes: str | None) -> str:
    return f"UTC{'+' if sign == '+' else '-'}{int(hours):02}:{int(minutes or 0):02}"


def _zone(match: re.Match[str]) -> str:
    if match["anywhere"]:
        return "AoE"
    if match["sign"]:
        return _offset(match["sign"], match["hours"], match["minutes"])
    if match["long"]:
        return word_table(WORDS, "zones").get(match["long"].lower(), match["long"])
    return (
        {"MEZ": "CET", "MESZ": "CEST"}.get(match["short"])
        or match["short"]
        or match["place"]
        or f"{match['coast'][0]}T"
    )

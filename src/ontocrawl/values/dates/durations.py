"""Lengths of time. A value has its ISO 8601 form, `iso`, and its `minutes`, which months and years lack."""

import re
from decimal import Decimal
from functools import cache
from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import alternation, word_list, word_pattern, word_table
from ontocrawl.values.found import Found, merged
from ontocrawl.values.locales import ENGLISH, WORDS, Conventions, ascii_digits, language_words
from ontocrawl.values.numbers.numerals import RANGE, as_number, numerals

PARTS = ("iso", "minutes")
#: From the longest. Months and years have no fixed length; theirs here only serves to compare.
SECONDS = {
    "year": 31_557_600,
    "month": 2_629_800,
    "week": 604_800,
    "day": 86_400,
    "hour": 3600,
    "minute": 60,
    "second": 1,
}
#: How far a lone letter is trusted as a unit: "30m" may be metres.
LONE_LETTER = 0.6
#: "2024年" and "1990s" are dates.
_YEAR = late_compile(r"1[5-9]\d0|19\d\d|20\d\d")

_AMOUNT = r"(?:(\d{1,9}(?:[.,]\d{1,9})?)%s)?"
_ISO = late_compile(
    r"(?<!\w)P(?=T?\d)"
    + "".join(_AMOUNT % unit for unit in "YMWD")
    + "(?:T"
    + "".join(_AMOUNT % u for u in "HMS")
    + r")?(?!\w)"
)
_STOPWATCH = late_compile(
    r"(?<![\d:.T+-])(\d{1,3}):([0-5]\d)(?::([0-5]\d)(?: ?(?:h|hrs?)\b)?"
    r"| ?(h|hrs?|hours|std|mins?|minutes)\b)(?! ?[:\d]| ?[ap]\.?m)",
    re.I,
)
_BETWEEN = late_compile(rf"[ ,.]{{0,2}}(?:{word_pattern(WORDS, 'and')} )?", re.IGNORECASE)
_BARE_MINUTES = late_compile(r" ?([0-5]\d)(?![\w%]|[.,:/]\d| ?[^\W\d])")
_AND_A_HALF = late_compile(r" and a half\b|半")
_AGO = late_compile(rf" {word_pattern(WORDS, 'after_age')}\b|前| 전", re.IGNORECASE)
_BEFORE_AGO = late_compile(rf"\b{word_pattern(WORDS, 'before_age')} $", re.IGNORECASE)
_WORDED = late_compile(rf"\b{word_pattern(WORDS, 'duration_amounts')}\b", re.IGNORECASE)

#: Where a part starts and ends, its amount and its unit.
_Term = tuple[int, int, Decimal, str]


def find_durations(text: str, conventions: Conventions = ENGLISH) -> list[Found]:
    """Return each duration, as "1 hr 30 mins" or PT1H30M. A range gives its upper end, and "2 days ago" nothing."""
    text = ascii_digits(text)
    coded = [*map(_iso, _ISO.finditer(text))] if "P" in text else []
    exact = merged(coded, map(_stopwatch, _STOPWATCH.finditer(text))) if ":" in text else coded
    found = []
    for terms, start in _runs(text, conventions):
        end = terms[-1][1]
        if _AGO.match(text, end) or _BEFORE_AGO.search(text, max(start - 12, 0), start):
            continue
        is_lone_letter = len(terms) == 1 and re.search(r"\d ?[mdsy]$", text[start:end])
        traits = frozenset(["range"] * (start < terms[0][0]))
        value = _value({unit: amount for _, _, amount, unit in terms})
        found.append(Found(start, end, value, LONE_LETTER if is_lone_letter else 1.0, traits))
    return merged(exact, found)


def seconds_of(iso: str) -> float | None:
    """Return the length of an ISO 8601 duration, with months and years at their mean; None if it is no duration."""
    match = _ISO.fullmatch(iso)
    return float(sum(SECONDS[unit] * amount for unit, amount in _amounts(match).items())) if match else None


def _runs(text: str, conventions: Conventions) -> list[tuple[list[_Term], int]]:
    """Return each run of ever smaller units, and its start, which for a range is that of the lower end."""
    pattern, units = _units(conventions.language)
    worded = word_table(WORDS, "duration_amounts")
    amounts = [(*word.span(), Decimal(worded.get(word[0].lower(), 0))) for word in _WORDED.finditer(text)]
    for number in numerals(text):
        is_decimal = bool(number.unclear_mark and conventions.is_decimal(number.unclear_mark))
        amounts.append((number.start, number.end, number.resolved(is_decimal).value))
    runs: list[tuple[list[_Term], int]] = []
    previous = (0, -1)
    for start, end, amount in sorted(amounts):
        last = runs[-1][0][-1] if runs else None
        word = pattern.match(text, end)
        unit = units.get(word[1].lower()) if word else None
        is_year = unit in ("year", "second") and _YEAR.fullmatch(text, start, end)
        if word and unit and not is_year and start >= (last[1] if last else 0):
            half = _AND_A_HALF.match(text, word.end())
            term = (start, half.end() if half else word.end(), amount + Decimal("0.5") * bool(half), unit)
            if last and SECONDS[unit] < SECONDS[last[3]] and _BETWEEN.fullmatch(text, last[1], start):
                runs[-1][0].append(term)
            elif last and RANGE.fullmatch(text, last[1], start):
                runs[-1] = ([term], runs[-1][1])
            elif previous[1] >= 0 and RANGE.fullmatch(text, previous[1], start):
                runs.append(([term], previous[0]))
            elif not (start and text[start - 1].isascii() and text[start - 1].isupper()):
                runs.append(([term], start))
        elif last and last[3] == "hour" and (minutes := _BARE_MINUTES.match(text, last[1])) and minutes.end() == end:
            runs[-1][0].append((start, end, amount, "minute"))  # 1h30
        previous = (start, end)
    return runs


@cache
def _units(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    listed = {word: unit for unit, words in _listed_units() for word in words.split(", ")}
    units = language_words(language, "durations") | listed
    words = alternation(units)
    # Sites repeat the unit for screen readers: "15 minutes mins".
    return re.compile(rf"[ -]?((?i:{words}))(?:(?<=[\u3000-\ud7ff])|(?![^\W\d])(?: (?:hrs?|mins?)\b)?)"), units


def _listed_units() -> list[tuple[str, str]]:
    return [(unit, words) for unit, _, words in (line.partition(" = ") for line in word_list(WORDS, "duration_units"))]


def _amounts(match: re.Match[str]) -> dict[str, Decimal]:
    return {unit: Decimal(n.replace(",", ".")) for unit, n in zip(SECONDS, match.groups(), strict=True) if n}


def _iso(match: re.Match[str]) -> Found:
    return Found(*match.span(), _value(_amounts(match)))


def _stopwatch(match: re.Match[str]) -> Found:
    units = ("minute", "second") if (match[4] or "").lower().startswith("m") else ("hour", "minute", "second")
    return Found(*match.span(), _value({unit: Decimal(n or 0) for unit, n in zip(units, match.groups(), strict=False)}))


def _value(amounts: dict[str, Decimal]) -> dict[str, Any]:
    """Return a duration's value. Hours stay hours unless days are named: "36 hours" is PT36H."""
    months = round(12 * amounts.get("year", 0) + amounts.get("month", 0))
    seconds = round(sum(SECONDS[unit] * n for unit, n in amounts.items() if unit not in ("year", "month")))
    days, rest = divmod(seconds, SECONDS["day"]) if amounts.get("day") or amounts.get("week") else (0, seconds)
    long = zip((*divmod(months, 12), days), "YMD", strict=True)
    short = zip((rest // 3600, rest // 60 % 60, rest % 60), "HMS", strict=True)
    period, time = ("".join(f"{n}{letter}" for n, letter in parts if n) for parts in (long, short))
    iso = f"P{period}{'T' * bool(time)}{time}" if period or time else "PT0M"
    return {"iso": iso, "minutes": None if months else as_number(round(Decimal(seconds) / 60, 3))}

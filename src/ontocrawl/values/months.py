"""The names of months and weekdays."""

import re
from collections import defaultdict
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.text.folding import fold
from ontocrawl.text.scripts import has_unspaced
from ontocrawl.text.word_lists import alternation, word_list
from ontocrawl.values.locales import WORDS, language_words, languages


def _numbered(name: str, first: int, language: str | None = None) -> dict[str, int]:
    rows = (line.partition(" = ") for line in word_list(WORDS, name, language))
    return {word: int(number) - 1 + first for number, _, words in rows for word in words.split(", ")}


#: Folded names that count on a page of any language: those of the main European ones. January is 1.
MONTHS = _numbered("months", 1)
_WRITTEN_WEEKDAYS = _numbered("weekdays", 0)
#: The same for weekdays. Monday is 0.
WEEKDAY_NUMBERS = {fold(name): number for name, number in _WRITTEN_WEEKDAYS.items()}
WEEKDAYS = frozenset(WEEKDAY_NUMBERS)
#: A pattern for a weekday's name in lower case, with or without its accents.
WEEKDAY_NAME = alternation(_WRITTEN_WEEKDAYS | WEEKDAY_NUMBERS)

_ENGLISH_MONTHS = frozenset(_numbered("months", 1, "en"))
#: Languages that write the month's name before the day.
_MONTH_FIRST = ("fil", "hu", "lt")
_MONTH = late_compile(rf"{alternation(MONTHS)}(?![a-z])")
_YEAR = late_compile(r" \d{4}")
#: A name and its day stand within this many characters before their year.
YEAR_REACH = 20
_BEFORE_YEAR = late_compile(r"(?<![^\s\d.])([^\s\d.,]{4,14})(?=,? \d{4})")
_BETWEEN_NUMBERS = late_compile(r"\d\.? ([^\s\d.,]{4,14}),? \d{4}")


class MonthName(NamedTuple):
    start: int
    end: int
    month: int
    #: Whether the day may follow it, as in "June 3".
    may_lead: bool


def month_names_in(text: str, language: str = "") -> list[MonthName]:
    """Return the names of `MONTHS` and of a language, in order. Another language's count within a whole date."""
    found: dict[int, MonthName] = {}
    for word in _MONTH.finditer(fold(text)):
        start, end = word.span()
        if not (text[end : end + 1].isalpha() or text[max(start - 1, 0) : start].isalpha()):
            found[start] = MonthName(start, end, MONTHS[word[0]], word[0] in _ENGLISH_MONTHS)
    year, in_date = _YEAR.search(text), _BETWEEN_NUMBERS if language else _BEFORE_YEAR
    for word in in_date.finditer(text, max(year.start() - YEAR_REACH, 0)) if year else ():
        if word.start(1) not in found and (month := _foreign_months().get(word[1].lower())):
            found[word.start(1)] = MonthName(*word.span(1), month, False)
    if language not in ("", "en"):
        pattern, months = _own_months(language)
        for word in pattern.finditer(text):
            may_lead = language in _MONTH_FIRST or (word.start() in found and found[word.start()].may_lead)
            if month := months.get(word[0].lower()):
                found[word.start()] = MonthName(*word.span(), month, may_lead)
    return sorted(found.values())


def weekday_named(word: str, language: str = "") -> int | None:
    """Return the weekday that a word names, from 0 for Monday."""
    own = language_words(language, "weekdays") if language not in ("", "en") else {}
    weekday: int | None = own.get(word.lower(), WEEKDAY_NUMBERS.get(fold(word)))
    return weekday


@cache
def weekday_abbreviations(language: str) -> dict[str, set[int]]:
    """Return the weekdays that each folded beginning of a name may stand for, as "t" and "tu" do above a calendar."""
    own = language_words(language, "weekdays") if language else {}
    weekdays: dict[str, set[int]] = {}
    for written, weekday in (*own.items(), *_numbered("weekdays", 0, "en").items()):
        name = fold(written)
        for short in (*accumulate(name), name[-1] if has_unspaced(name) else name):  # Chinese keeps the end
            weekdays.setdefault(short, set()).add(weekday)
    return {name: {weekday} for name, weekday in WEEKDAY_NUMBERS.items()} | weekdays


@cache
def _own_months(language: str) -> tuple[re.Pattern[str], dict[str, int]]:
    months = language_words(language, "months")
    if language == "he":  # "in June" is one word
        months = months | {f"ב{name}": month for name, month in months.items()}
    return re.compile(rf"(?<![^\W\d]){alternation(months)}(?![^\W\d])(?!(?<=\d)\d)", re.IGNORECASE), months


@cache
def _foreign_months() -> dict[str, int]:
    """Return the names on which all languages agree. "listopad" is November in Polish, but October in Croatian."""
    meanings = defaultdict(set)
    for language in languages():
        for name, month in language_words(language, "months").items():
            meanings[name].add(month)
    return {name: min(months) for name, months in meanings.items() if len(months) == 1}

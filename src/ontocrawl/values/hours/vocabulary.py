"""The words of opening hours. Names of days and months are CLDR's, and the rest are in `words/LANGUAGE/hours.txt`.

A line of such a file is `meaning = word, word, ...`, and a meaning is a `Kind`, or days in OpenStreetMap's notation.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from ahocorasick_rs import AhoCorasick

from ontocrawl.text.folding import fold, key
from ontocrawl.text.word_lists import word_list
from ontocrawl.values.locales import language_words

#: The languages that are read. Where an abbreviation could be of several, the earlier counts.
LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt", "pl", "ru", "sv", "da", "nb", "cs", "tr", "ja", "zh", "ko")
WEEK = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
EVERY_DAY = frozenset(range(len(WEEK)))

_UNSPACED = ("ja", "zh", "ko")


class Kind(StrEnum):
    """What a word or a token of opening hours stands for."""

    DAYS = "days"
    PERIOD = "period"
    ALWAYS = "always"
    CLOSED = "closed"
    #: Stands where times would, and gives none: "by appointment".
    UNSTATED = "unstated"
    BREAK = "break"
    EXCEPT = "except"
    #: Labels of the times that follow: a season; a kitchen or a happy hour; the venue itself; and parts of the day.
    SEASON = "season"
    SERVICE = "service"
    VENUE = "venue"
    MORNING = "morning"
    EVENING = "evening"
    #: Words that only tie others together.
    TO = "to"
    AND = "and"
    FROM = "from"
    UNTIL = "until"
    BETWEEN = "between"
    LATE = "late"
    FILLER = "filler"


_CONNECTIVES = (Kind.TO, Kind.AND, Kind.FROM, Kind.UNTIL, Kind.BETWEEN, Kind.LATE, Kind.FILLER)


@dataclass(slots=True)
class HoursWord:
    """All that a spelling means."""

    kind: Kind | None = None
    #: The days that it names in each language. Public holidays are an empty set.
    days: dict[str, frozenset[int]] = field(default_factory=dict)
    month: int | None = None
    languages: set[str] = field(default_factory=set)


def day_range(first: int, last: int) -> frozenset[int]:
    """Return the days from one to another, which may be in the next week. Monday is 0."""
    return frozenset((first + step) % 7 for step in range((last - first) % 7 + 1))


def words_in(text: str) -> list[tuple[int, int, HoursWord]]:
    """Return the words of opening hours in a text, in order and with their spans. Of two that overlap, the longer."""
    matcher, entries = _matcher()
    spans = []
    for index, start, end in matcher.find_matches_as_indexes(f" {fold(text)} ", overlapping=True):
        is_padded, word = entries[index]
        spans.append((start, end - 2, word) if is_padded else (start - 1, end - 1, word))
    found: list[tuple[int, int, HoursWord]] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if (not found or span[0] >= found[-1][1]) and "\n" not in text[span[0] : span[1]]:
            found.append(span)
    return found


@cache
def connectives(*kinds: Kind) -> frozenset[str]:
    """Return the folded words of these kinds, in all languages."""
    return frozenset(key(word) for language in LANGUAGES for meaning, word in _listed(language) if meaning in kinds)


@cache
def _matcher() -> tuple[AhoCorasick, list[tuple[bool, HoursWord]]]:
    words: dict[str, HoursWord] = {}
    for language in LANGUAGES:
        named = [(WEEK[day], name) for name, day in language_words(language, "weekdays").items()]
        named += ((str(month), name) for name, month in language_words(language, "months").items())
        for meaning, spelling in (*named, *_listed(language)):
            if meaning not in _CONNECTIVES:
                pattern = key(spelling) if language in _UNSPACED else f" {key(spelling)} "
                _add_meaning(words.setdefault(pattern, HoursWord()), meaning, language)
    return AhoCorasick(list(words)), [(pattern[0] == " ", word) for pattern, word in words.items()]


def _add_meaning(word: HoursWord, meaning: str, language: str) -> None:
    word.languages.add(language)
    if meaning.isdigit():
        word.month = word.month or int(meaning)
    elif meaning == "PH":
        word.days[language] = frozenset()
    elif meaning[:2] in WEEK:
        word.days[language] = day_range(WEEK.index(meaning[:2]), WEEK.index(meaning[-2:]))
    else:
        word.kind = word.kind or Kind(meaning)


def _listed(language: str) -> Iterator[tuple[str, str]]:
    for line in word_list("ontocrawl.values", "hours", language):
        meaning, _, words = line.partition(" = ")
        yield from ((meaning, word) for word in words.split(", "))

"""How languages and territories write numbers, dates and money, and which of those ways a page follows.

The facts are the Unicode CLDR's, in a table that `training/locales.py` makes.
"""

import gzip
import json
import re
from collections import Counter
from copy import copy
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Literal
from urllib.parse import urlsplit

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_table
from ontocrawl.values.lexicon import is_common_word

WORDS = "ontocrawl.values"
WordKind = Literal["months", "weekdays", "scales", "halves", "durations", "units"]

#: A page's language is guessed from this many characters, and needs this many common words.
LANGUAGE_SAMPLE, LEAST_COMMON_WORDS = 3000, 2
#: A guess overrules a declared "en", which templates leave in, if it has this many times as many words as English.
CLEAR_LEAD = 4
#: Other numbers are looked for in this many characters of a page.
NUMBER_SAMPLE = 100_000

_ALIASES = {"no": "nb", "iw": "he", "in": "id", "tl": "fil"}
_HOST_TERRITORIES = {"uk": "GB", "gov": "US", "edu": "US", "mil": "US"}
#: Country codes that are sold for their letters, and say nothing of a site's country.
_VANITY_DOMAINS = frozenset({"ai", "am", "cc", "co", "fm", "gg", "io", "la", "ly", "me", "sh", "so", "to", "tv", "ws"})
_SHOWS_MARK = late_compile(
    r"\d(?<![\d.,].)(?:\d{0,2}(?:(?P<group>[.,])\d{3})(?:(?P=group)\d{3}|(?!(?P=group))[.,]\d)"
    r"|\d*(?P<decimal>[.,])\d\d?(?![\d:/-]|[.,]\d|\.? ?(?i:uhr|[ap]\.?m|h)\b|\.))"
)
_POINTED, _WORD = late_compile(r"\d+\.\d{3}(?!\d)"), late_compile(r"[^\W\d]{4}|[€£$]")
_SCRIPT_SIGNS = {
    "\u066b": ".",
    "\u066c": ",",
    "\uff0c": ",",
    "\uff0e": ".",
    "\uff1a": ":",
    "\uff0f": "/",
    "\u060c": ",",
}
_OTHER_DIGITS = late_compile(rf"[^\0-\x7f](?<=[\d\xa0\u2009\u202f{''.join(_SCRIPT_SIGNS)}])")


@cache
def _table() -> dict[str, dict[str, Any]]:
    table: dict[str, dict[str, Any]] = json.loads(
        gzip.decompress(files(WORDS).joinpath("data", "locales.json.gz").read_bytes())
    )
    return table


def languages() -> list[str]:
    """Return the ISO 639 codes of the languages that the table knows."""
    return list(_table()["languages"])


def language_names() -> dict[str, str]:
    """Return the English name of every language, in lower case, by its ISO 639 code. Callers must not change it."""
    return _table()["language_names"]


def language_words(language: str, kind: WordKind) -> dict[str, Any]:
    """Return a language's words of one kind, without final dots, and what each means. Callers must not change it.

    Months count from 1 and weekdays from 0, for Monday. A scale is a power of ten, and a half is `am` or `pm`.
    All but units are in lower case.
    """
    words: dict[str, Any] = _table()["languages"].get(language, {}).get(kind, {})
    return words


def territories() -> dict[str, Any]:
    """Return, by ISO 3166 code, each territory's `currency` and the `signs` for it there."""
    return _table()["territories"]


def currencies() -> dict[str, Any]:
    """Return, by ISO 4217 code, each currency's number of decimal `digits` and its usual `decimal` mark."""
    return _table()["currencies"]


def notation(language: str | None, territory: str | None) -> dict[str, str] | None:
    """Return the `decimal` mark and the `order` of dates, such as DMY, of a language, a territory, or both."""
    local = territories().get(territory or "", {}).get("notations", {})
    found: dict[str, str] | None = local.get(language or "") or _table()["languages"].get(language or "")
    return found


def ascii_digits(text: str) -> str:
    """Return a text of the same length, with other scripts' digits, separators and fixed spaces as in ASCII."""
    return text if text.isascii() else _OTHER_DIGITS.sub(_in_ascii, text)


def _in_ascii(match: re.Match[str]) -> str:
    return str(int(match[0])) if match[0].isdecimal() else _SCRIPT_SIGNS.get(match[0], " ")


class Conventions:
    """What a page's declared language, its address and its text say of how it writes values."""

    def __init__(self, text: str = "", language_tag: str = "", url: str = "") -> None:
        self.text = text
        #: Whether values come from markup, where a point is always a decimal mark.
        self.is_markup = False
        self._url = url
        language, *subtags = language_tag.lower().replace("_", "-").split("-")
        self._declared = _ALIASES.get(language, language)
        self._region = next((subtag.upper() for subtag in subtags if len(subtag) == 2), None)

    def for_field(self, text: str) -> "Conventions":
        """Return the conventions of a field of the page's markup, unless it copies a numeral that the page shows."""
        if not (copied := _POINTED.search(text)):
            return self._of_markup
        return self if copied[0] in self.text or _WORD.search(text) else self._as_markup(".")

    @cached_property
    def _of_markup(self) -> "Conventions":
        return self._as_markup("." if self.is_decimal(",") is None else self.shown_mark)

    def _as_markup(self, mark: str | None) -> "Conventions":
        own = copy(self)
        own.is_markup, own.shown_mark = True, mark
        return own

    @cached_property
    def language(self) -> str:
        """The ISO 639 code, or "" if it is neither declared nor evident."""
        if self._declared not in ("", "en"):
            return self._declared
        common = word_table(WORDS, "language_signs")
        counts = Counter(filter(None, map(common.get, self.text[:LANGUAGE_SAMPLE].lower().split())))
        guess, count = counts.most_common(1)[0] if counts else ("", 0)
        least = CLEAR_LEAD * max(counts["en"], 1) if self._declared else LEAST_COMMON_WORDS
        return guess if count >= least or guess == "en" else self._declared

    @cached_property
    def region(self) -> str | None:
        """The territory in the language tag, unless the text is in another language."""
        return self._region if self.language == self._declared else None

    @cached_property
    def host_territory(self) -> str | None:
        """The territory that the host's name ends in."""
        labels = (urlsplit(self._url).hostname or "").split(".")
        if labels[-1] in _VANITY_DOMAINS and labels[-2:-1] != ["com"]:
            return None
        code = _HOST_TERRITORIES.get(labels[-1], labels[-1].upper())
        return code if len(code) == 2 and code in territories() else None

    @cached_property
    def territory(self) -> str | None:
        """Where the page is at home, if it says. "en-US" does not: it is the default of most site builders."""
        return (self.region if self.region != "US" else None) or self.host_territory

    @cached_property
    def likely_territory(self) -> str | None:
        """Where the page is at home, or else where most who write its language live."""
        return self.territory or _table()["languages"].get(self.language, {}).get("territory")

    @cached_property
    def shown_mark(self) -> str | None:
        """The decimal mark of the page's unmistakable numbers, if nearly all agree."""
        votes: Counter[str] = Counter()
        for number in _SHOWS_MARK.finditer(ascii_digits(self.text[:NUMBER_SAMPLE])):
            votes[number["decimal"] or ("." if number["group"] == "," else ",")] += 1
        # Versions, sections and times have a point in every language, so commas count for more.
        if 2 * votes[","] > votes["."]:
            return ","
        return "." if votes["."] > 3 * votes[","] and (votes["."] > 2 or self._language_mark != ",") else None

    def is_decimal(self, mark: str) -> bool | None:
        """Return whether a point or comma before three digits opens a fraction, or None if the page leaves it open."""
        if self.shown_mark:
            return mark == self.shown_mark
        at_host = notation(None, self.host_territory)
        marks = {self._language_mark, at_host and at_host["decimal"]} - {None}
        if self._language_mark not in (None, mark):
            return False
        if not marks and mark == "," and self._has_english_words:
            return False
        return mark in marks if len(marks) == 1 else None

    @cached_property
    def _has_english_words(self) -> bool:
        """Whether most words are English, on a page too terse for its language to be evident."""
        words = re.findall(r"[^\W\d]{4,}", self.text[:LANGUAGE_SAMPLE].lower())
        return 2 * sum(map(is_common_word, words)) > len(words)

    @cached_property
    def _language_mark(self) -> str | None:
        if self.language == "en":  # CLDR has the comma for English in Europe and South Africa, but few pages do
            return "."
        own = self.language and notation(self.language, self.territory)
        return own["decimal"] if own else None


#: For a text that comes from no page.
ENGLISH = Conventions(language_tag="en")

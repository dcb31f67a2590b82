"""The signs, codes and names of currencies, and which currency a shared sign such as "$" or "kr" is on a page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from ontocrawl.text.word_lists import word_set, word_table
from ontocrawl.values.locales import WORDS, Conventions, currencies, territories

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏͰ-ӿ\u0620-\u064a"


@dataclass(frozen=True, slots=True)
class Sign:
    """A currency as a text names it."""

    start: int
    end: int
    text: str
    #: The ISO codes that it may stand for.
    codes: tuple[str, ...]
    #: Whether it is more often something else, as PHP and ALL are.
    is_doubtful: bool

    @property
    def is_code(self) -> bool:
        return self.codes == (self.text,)


def signs_in(text: str, conventions: Conventions) -> Iterator[Sign]:
    """Yield the signs, codes and names of currencies. Signs such as "R" and "Ft" count only where they are at home."""
    territory = conventions.likely_territory
    pattern, meanings = _signs(territory)
    home = territories().get(territory or "", {}).get("currency")
    for match in pattern.finditer(text):
        written = match[1]
        if codes := meanings.get(written) or meanings.get(written.lower()):
            is_doubtful = written != home and written in word_set(WORDS, "doubtful_currency_codes")
            yield Sign(*match.span(), written, codes, is_doubtful)


def currency_of(sign: Sign, conventions: Conventions) -> str:
    """Return the ISO code that a sign has on a page, or the sign itself if the page leaves that open."""
    if len(sign.codes) == 1:
        return sign.codes[0]
    # A language says little about dollars and pesos, which many countries of one language have.
    territory = conventions.territory if "USD" in sign.codes or "MXN" in sign.codes else conventions.likely_territory
    home = territories().get(territory or "", {}).get("currency")
    named = _codes_named(conventions).intersection(sign.codes)
    if len(named) == 1 and (home not in sign.codes or home in named):
        return next(iter(named))
    return str(home) if home in sign.codes else "$" if "USD" in sign.codes else sign.text


@lru_cache(maxsize=4)
def _codes_named(conventions: Conventions) -> frozenset[str]:
    """The codes that a page states for its sums, as in "All prices in CAD"."""
    stated = re.finditer(
        r"(?i:prices?|amounts?|preise|prix|precios?|priser)\b[^.\n]{0,30}\b(?:in|en|i) ([A-Z]{3})\b", conventions.text
    )
    return frozenset(match[1] for match in stated)


@cache
def _signs(territory: str | None) -> tuple[re.Pattern[str], dict[str, tuple[str, ...]]]:
    shared: dict[str, list[str]] = defaultdict(list)
    for code, entry in territories().items():
        for sign in entry["signs"]:
            is_lettered = sign.isascii() and "$" not in sign
            if sign.isprintable() and (code == territory or not is_lettered):
                shared[sign].append(entry["currency"])
    meanings = {sign: tuple(dict.fromkeys(codes)) for sign, codes in shared.items()}
    meanings |= {sign: tuple(codes.split()) for sign, codes in word_table(WORDS, "currencies").items()}
    meanings |= {name: meanings["$"] for name, codes in meanings.items() if codes == ("$",)}
    words = sorted(meanings, key=len, reverse=True)
    either_case = (f"(?i:{re.escape(word)})" if len(word) > 1 and word.islower() else re.escape(word) for word in words)
    meanings |= {code: (code,) for code in currencies()}
    # Signs are told by their first character before the long list is tried.
    firsts = re.escape("".join({letter for word in words for letter in (word[0], word[0].upper()[0])}))
    opening, closing = f"(?:(?<![{_LETTER}])|(?![{_LETTER}]))", f"(?:(?![{_LETTER}])|(?<![{_LETTER}]))"
    dot = rf"(?:(?<=[{_LETTER}])\.(?=[ \u200f]{{0,2}}\d))?"
    return re.compile(rf"(?=[A-Z{firsts}]){opening}({'|'.join(either_case)}|[A-Z]{{3}}){closing}{dot}"), meanings

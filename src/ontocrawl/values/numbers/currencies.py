"""The signs, codes and names of currencies, and which currency a shared sign such as "$" or "kr" is on a page."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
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
    #: The power of ten of a sign such as "T€" or "¢".
    power: int = 0

    @property
    def is_code(self) -> bool:
        return self.codes == (self.text,)

    def narrows(self, other: "Sign") -> bool:
        """Return whether it is the code of one of the currencies that another sign may be."""
        return self.is_code and not other.is_code and self.text in other.codes


def signs_in(text: str, conventions: Conventions) -> list[Sign]:
    """Return the signs, codes and names of currencies. Signs such as "R" and "Ft" count only where they are at home."""
    territory = conventions.likely_territory
    pattern, meanings = _signs(territory)
    home = territories().get(territory or "", {}).get("currency")
    signs: list[Sign] = []
    for match in pattern.finditer(text):
        written, (start, end) = match[1], match.span()
        if meaning := meanings.get(written) or meanings.get(written.lower()):
            codes, power = (meaning, 0) if meaning[-1].isalpha() else (meaning[:-1], int(meaning[-1]))
            is_doubtful = home not in codes and written in word_set(WORDS, "doubtful_currency_codes")
            if start and text[start - 1] + text[end : end + 1] == "()" and codes == (written,):
                start, end = start - 1, end + 1
            sign = Sign(start, end, written, codes, is_doubtful, power)
            signs[-1:] = _joined(text, signs[-1], sign) if signs else [sign]
    return signs


def _joined(text: str, first: Sign, second: Sign) -> list[Sign]:
    """Return two signs, or one if a code says which currency the other is: "CAD $35", "35 kr (SEK)"."""
    if text[first.end : second.start] in ("", " "):
        follows_number = text[max(first.start - 2, 0) : first.start].strip()[-1:].isdigit()
        if second.narrows(first) or (first.narrows(second) and not (follows_number and text[first.end] == " ")):
            return [replace(first if first.is_code else second, start=first.start, end=second.end, is_doubtful=False)]
    return [first, second]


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
    """Return the codes that a page states for its sums, as in "All prices in CAD" or "in Canadian dollars"."""
    stated = re.finditer(
        r"(?i:prices?|amounts?|preise|prix|precios?|priser)\b[^.\n]{0,30}\b(?:in|en|i) "
        r"([A-Z]{3}\b|(?:[A-Z][\w.]+ ){1,2}(?i:dollars|pesos))",
        conventions.text,
    )
    meanings = _signs(conventions.likely_territory)[1]
    named = (meanings.get(match[1]) or meanings.get(match[1].lower(), ()) for match in stated)
    return frozenset(codes[0] for codes in named if len(codes) == 1)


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

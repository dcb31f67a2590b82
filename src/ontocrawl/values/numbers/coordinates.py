"""Latitudes and longitudes: degrees with their minutes and seconds, and the sign that a hemisphere gives them."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import cache

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values.locales import WORDS
from ontocrawl.values.numbers.numerals import Numeral

#: A word such as "Longitude" ends within this many characters before its number.
LABEL_REACH = 30

_MINUTES = late_compile(
    r"[°º] ?([0-5]?\d(?:[.,]\d{1,9})?) ?['′’](?: ?([0-5]?\d(?:[.,]\d{1,9})?) ?(?:[\"″”]|['′’]{2}))?"
)
_DEGREE = late_compile(r" ?[°º]")
_LABEL = late_compile(rf"(?i)\b{word_pattern(WORDS, 'coordinates')}\b")
_LETTER_BEFORE = late_compile(r"(?:^|[:,;(] ?)[SW] ?$")


def as_coordinate(text: str, numeral: Numeral, language: str) -> Numeral:
    """Return a numeral in decimal degrees, negative in the south and west. Return it as it is if it is no angle."""
    degree, end = _DEGREE.match(text, numeral.end), numeral.end
    if not (degree or _LABEL.search(text, max(numeral.start - LABEL_REACH, 0), numeral.start)):
        return numeral
    if numeral.is_plain and (parts := _MINUTES.match(text, end)):
        minutes, seconds = (Decimal(part.replace(",", ".")) for part in parts.groups("0"))
        end = parts.end()
        numeral = Numeral(numeral.start, end, round(numeral.value + minutes / 60 + seconds / 3600, 6))
    elif degree:
        end = degree.end()
    leads = _LETTER_BEFORE.search(text, max(numeral.start - 4, 0), numeral.start)
    if leads or _south_or_west(language).match(text, end):
        return replace(numeral.resolved(True), value=-numeral.resolved(True).value)
    return numeral if degree else numeral.resolved(True)


@cache
def _south_or_west(language: str) -> re.Pattern[str]:
    """Return a pattern for a hemisphere's letter or name. "O" is the west in French, and the east in German."""
    words = (word_pattern(WORDS, "south_or_west", code) for code in ("en", language or "en"))
    return re.compile(rf" ?(?:{'|'.join(words)})(?![\w-])")

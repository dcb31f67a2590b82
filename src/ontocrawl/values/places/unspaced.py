"""Cities in Chinese, Japanese and Korean text, where no capital and no space marks a name."""

import re
from functools import cache

from ahocorasick_rs import AhoCorasick, MatchKind

from ontocrawl.text.scripts import HAN, HANGUL, KATAKANA, simplified
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.values.found import Found
from ontocrawl.values.places import gazetteer

#: The confidence of a city that is called one, as in "金沢市", of a bare name, and of one within a longer name.
CALLED_CITY, BARE_CITY, CITY_IN_NAME = 0.9, 0.7, 0.4
#: Thousands of people from which a bare name is taken for its city, and from which even a family name is.
LARGE_CITY, FAMOUS = 100, 900


class _Patterns:
    """Compiled on first use, since most crawls never meet these scripts."""

    def __init__(self) -> None:
        self.names = AhoCorasick(gazetteer.unspaced_names(), matchkind=MatchKind.LeftmostLongest)
        city, other, institution = (
            simplified(word_pattern(__package__, f"{name}_endings")) for name in ("city", "not_city", "institution")
        )
        self.city_ending, self.other_ending = re.compile(city), re.compile(other)
        self.longer_name = re.compile(rf"[{HAN}{HANGUL}]{{0,5}}?{institution}(?![会회])")
        #: Two characters that belong to one word.
        self.same_word = re.compile(rf"[{KATAKANA}]{{2}}|[{HANGUL}]{{2}}")
        self.katakana = re.compile(rf"[{KATAKANA}]{{2}}")
        self.korean_word = re.compile(rf"[{HANGUL}](?!{word_pattern(__package__, 'particles')})[{HANGUL}]")


_patterns = cache(_Patterns)


def find_unspaced_cities(text: str) -> list[Found]:
    """Return the cities that a text names in Chinese characters, kana or Hangul, in order, as they are written."""
    patterns, plain = _patterns(), simplified(text)
    found = []
    for _, start, end in patterns.names.find_matches_as_indexes(plain):
        is_cut = (start and patterns.same_word.match(plain, start - 1)) or patterns.katakana.match(plain, end - 1)
        cities = gazetteer.cities(plain[start:end])
        if is_cut or patterns.other_ending.match(plain, end) or not cities:
            continue
        if confidence := _confidence(text[start:end], cities[0], plain, end):
            value = {"city": text[start:end], "region": None, "country": cities[0].country}
            found.append(Found(start, end, value, confidence, frozenset({"city"})))
    return found


def _confidence(name: str, city: gazetteer.City, plain: str, end: int) -> float:
    if _patterns().city_ending.match(plain, end):
        return CALLED_CITY
    if city.thousands < LARGE_CITY:
        return 0.0
    is_family_name = city.thousands < FAMOUS and name in word_set("ontocrawl.values.names", "family_names", "ja")
    if is_family_name or _patterns().longer_name.match(plain, end):
        return CITY_IN_NAME
    return 0.0 if _patterns().korean_word.match(plain, end - 1) else BARE_CITY

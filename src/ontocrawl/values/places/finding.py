"""Places in running text. A value has `city`, `region` and the ISO `country`, each None where unknown.

The traits `city` and `country` tell what the text names. `confirmed` marks a city that stands by itself and is listed
in the country or region beside it, and `unlisted` a town that the gazetteer does not have at all.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.scripts import has_unspaced, without_unspaced
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import is_common_word, is_family_name, is_given_name
from ontocrawl.values.months import MONTHS, WEEKDAYS
from ontocrawl.values.places import gazetteer
from ontocrawl.values.places.unspaced import find_unspaced_cities

#: Thousands of people from which a city is known without its country, and from which it outweighs a like word.
WELL_KNOWN, FAMOUS = 60, 500
#: Thousands of people from which a bare name is taken for its city.
LARGE_CITY = 100
#: Thousands of people from which a town that is called like a word or a person counts where a place is expected.
SMALL_CITY = 25
#: What shows that a place is expected stands within this many characters.
SIGN_REACH = 24
MOST_WORDS, LONGEST_FIELD = 4, 60

JOINT = word_pattern(__package__, "town_joints")
_WORD = r"(?:(?:[A-Z]\.){2,}|(?:St|Ft|Mt|[A-Z])\.|[^\W\d_a-zß-ÿ][^\W\d_]*(?:['’-][^\W\d_]+)*)"
_PHRASE = late_compile(rf"(?=[^\W\da-z])(?<![\w@./-]){_WORD}(?: (?:{JOINT} )?{_WORD})*(?![\w@])")
_COMMA = late_compile(r"\s?(?:\d{4,6}\s?)?[,(/|·•–—-]\s?(?:\d{4,6} )?(?:the )?|\)?, ?| in ")
_FIELD_PIECE = late_compile(
    r"\b[A-Z]{2,3}\b(?=-|$)|[^\W\d_](?:[^\W\d_]|[.'’]| (?![A-Z]{2}\b)(?=[^\W\d_])|-(?![A-Z]{2}\b))*"
)
_AREA_SEAM = late_compile(r",| (?=[A-Z]{2}\b)")
_OF = late_compile(r" (?:of|de|di) (?:the )?")
_PREPOSITION = word_pattern(__package__, "before_towns")
# A preposition, or the end of a date.
_IN = late_compile(rf"(?:\b(?i:{_PREPOSITION})|\b20\d\d ?[,|·•–—]) $")
# Not as in a title, such as "Advances in Reading".
_IN_SENTENCE = late_compile(rf"(?<![\w'’-])[a-zß-ÿ\d]+,? {_PREPOSITION} $")
_UNIVERSITY_OF = late_compile(rf"\bUniversi\w+(?: |{_OF.pattern})$")
_BEFORE_SEPARATOR = late_compile(r"([^|·•(]*[^\s,])(?:,| [|·•–—@/-]) $")
_AFTER_SEPARATOR = late_compile(r"(?:,| [|·•–—/-]) ([^|·•(]*)")


class _TownStatus(Enum):
    """What is known of the words before a country or region."""

    CONFIRMED = auto()
    #: Listed, but in another country.
    ELSEWHERE = auto()
    #: Listed in the country, and within a longer name or the country itself.
    IMPLIED = auto()
    UNLISTED = auto()
    ABSENT = auto()


_CONFIDENCE = {
    _TownStatus.CONFIRMED: 1.0,
    _TownStatus.ELSEWHERE: 0.9,
    _TownStatus.IMPLIED: 0.8,
    _TownStatus.UNLISTED: 0.65,
    _TownStatus.ABSENT: 0.5,
}
_TRAITS = {
    _TownStatus.CONFIRMED: frozenset({"city", "country", "confirmed"}),
    _TownStatus.UNLISTED: frozenset({"city", "country", "unlisted"}),
    _TownStatus.ABSENT: frozenset({"country"}),
}
#: The confidence of a city without its country: by itself, only by where it stands, and within a longer name.
LONE_CITY, PLACED_CITY, CITY_IN_NAME = 0.7, 0.6, 0.4


@dataclass(slots=True)
class _Name:
    """Words of the text that could name a place. `whole` tells that no other capitalised word adjoins them."""

    start: int
    end: int
    text: str
    key: str
    whole: bool


@memoised
def find_places(text: str) -> list[Found]:
    """Return the places that a text names, in order."""
    if not has_unspaced(text):
        return _find_capitalised(text)
    return sorted(
        [*_find_capitalised(without_unspaced(text)), *find_unspaced_cities(text)], key=lambda place: place.start
    )


def _find_capitalised(text: str) -> list[Found]:
    found: list[Found] = []
    chain: list[_Name] = []
    phrases = list(_PHRASE.finditer(text))
    if not any(_names_a_place(phrase[0]) for phrase in phrases):
        return []
    for phrase in phrases:
        for name in _names(phrase):
            if (
                chain
                and text[chain[-1].end : name.start] != " "
                and not _COMMA.fullmatch(text, chain[-1].end, name.start)
            ):
                found += _places(chain, text)
                chain = []
            chain.append(name)
    return found + _places(chain, text)


@memoised
def is_place(name: str) -> bool:
    """Return whether a name is nothing but places, as "Leeds" and "Austin, TX" are."""
    parts = [part for piece in _AREA_SEAM.split(name) if (part := key(piece).rstrip("0123456789 "))]
    known = (gazetteer.country(p) or gazetteer.regions(p) or _is_town(p, len(parts) > 1) for p in parts)
    return bool(parts) and all(known)


def _is_town(name: str, with_region: bool) -> bool:
    return any(with_region or city.thousands >= LARGE_CITY for city in gazetteer.cities(name))


def place_in_field(text: str) -> Found | None:
    """Return the town in a field that is labelled as a place, however small and in whatever order: "US-VA-Reston"."""
    pieces = [piece for piece in _FIELD_PIECE.finditer(text) if piece[0].strip()] if len(text) <= LONGEST_FIELD else []
    names = [key(piece[0]) for piece in pieces]
    region = _region_among(names)
    towns = [
        p for p, name in zip(pieces, names, strict=True) if not gazetteer.regions(name) and not gazetteer.country(name)
    ]
    for piece in towns[:1] or pieces[: len(pieces) - 1][-1:]:
        known = [city for city in gazetteer.cities(key(piece[0])) if region is None or city.country == region.country]
        if region or (known and not is_common_word(key(piece[0]))):
            city = piece[0].title() if piece[0].islower() or piece[0].isupper() else piece[0]
            value = {"city": city, "region": region and region.name, "country": (region or known[0]).country}
            return Found(pieces[0].start(), pieces[-1].end(), value, LONE_CITY, frozenset({"city"}))
    return None


def _region_among(names: list[str]) -> gazetteer.Subdivision | None:
    """Return the last region among a field's names. The "ES" of "Madrid, ES" is its city's country instead."""
    cities = [known[0] for name in names if (known := gazetteer.cities(name))]
    codes = {city.country.lower() for city in cities}
    options = next(
        (regions for name in reversed(names) if name not in codes and (regions := gazetteer.regions(name))), []
    )
    fitting = (region for region in options if any(city.country == region.country for city in cities))
    return next(fitting, options[0] if options else None)


def place_key(value: dict[str, Any]) -> str:
    """Return what values of the same place share."""
    return key(value["city"] or value["region"] or value["country"]).removesuffix(" city")


@memoised
def _names_a_place(phrase: str) -> bool:
    keys = list(map(key, phrase.split(" ")))
    return any(gazetteer.known_length(keys[at : at + MOST_WORDS]) for at in range(len(keys)))


def _names(phrase: re.Match[str]) -> list[_Name]:
    """Return a phrase, cut into its longest known names and what lies between them."""
    words = phrase[0].split(" ")
    keys = [key(word) for word in words]
    starts = [phrase.start()]
    for word in words:
        starts.append(starts[-1] + len(word) + 1)
    cuts: list[tuple[int, int, bool]] = []
    at = 0
    while at < len(words):
        length = words[at][0].isupper() and gazetteer.known_length(keys[at : at + MOST_WORDS])
        end = at + length if length else None
        if keys[at] in MONTHS or keys[at] in WEEKDAYS:
            end = end if end and end > at + 1 else None
            if end is None:
                at += 1
                continue
        if end is None and cuts and not cuts[-1][2] and cuts[-1][1] == at:
            cuts[-1] = (cuts[-1][0], at + 1, False)
        else:
            cuts.append((at, end or at + 1, end is not None))
        at = end or at + 1
    areas = [
        cut for cut in cuts[1:] if gazetteer.country(name := " ".join(keys[cut[0] : cut[1]])) or gazetteer.regions(name)
    ]
    whole = len(cuts) - len(areas) == 1
    return [_Name(starts[a], starts[b] - 1, " ".join(words[a:b]), " ".join(keys[a:b]), whole) for a, b, _ in cuts]


def _places(chain: list[_Name], text: str) -> list[Found]:
    """Read a chain such as "Town Hall, Tucson, Arizona, USA" from its end."""
    found: list[Found] = []
    while chain:
        place, used = _ending_place(chain, text)
        if place:
            found.append(place)
        chain = chain[:-used]
    return found[::-1]


def _ending_place(chain: list[_Name], text: str) -> tuple[Found | None, int]:
    last, rest = chain[-1], chain
    country = gazetteer.country(last.key) if last.key != "us" or last.text != "Us" else None
    if country and not (len(chain) > 1 and _city_in_region(chain[-2], last)):
        rest = chain[:-1]
    else:
        country = None
    region = None
    if rest and (options := [r for r in gazetteer.regions(rest[-1].key) if country in (None, r.country)]):
        region = _city_in_region(rest[-2], rest[-1]) if len(rest) > 1 else None
        coded = len(rest[-1].key) <= 3
        if region is None and (country if coded else not _known_city(rest[-1], options[0].country, FAMOUS)):
            region = options[0]
        if region:
            rest, country = rest[:-1], region.country
    if country is None:
        return _lone_city(last, text), 1
    city, town = _city_before(rest[-3:], country)
    if city is None and _known_city(last, country, FAMOUS):
        city, town = last, _TownStatus.IMPLIED  # a city state
    if (
        city
        and town is _TownStatus.UNLISTED
        and text[city.end : city.end + 2] in (" (", f" {chain[len(rest)].text[0]}")
    ):
        # An unknown town needs its comma: "English (United Kingdom)" and "Rafael Montenegro" are none.
        city, town = None, _TownStatus.ABSENT
    if not last.whole and town in (_TownStatus.UNLISTED, _TownStatus.ABSENT):
        return None, len(chain) - len(rest)
    first = city or chain[len(rest)]
    value = {"city": city and _spelled(city.text), "region": region and region.name, "country": country}
    traits = _TRAITS.get(town, frozenset({"city", "country"}))
    return Found(first.start, last.end, value, _CONFIDENCE[town], traits), len(chain) - chain.index(first)


def _city_in_region(city: _Name, name: _Name) -> gazetteer.Subdivision | None:
    if len(name.key) <= 3 and not name.text.isupper():
        return None
    known = gazetteer.cities(city.key)
    regions = gazetteer.regions(name.key)
    return next((r for r in regions if any(c.country == r.country and c.state in ("", r.code) for c in known)), None)


def _known_city(name: _Name, country: str, least: int = 0) -> bool:
    return any(city.country == country and city.thousands >= least for city in gazetteer.cities(name.key))


def _city_before(names: list[_Name], country: str) -> tuple[_Name | None, _TownStatus]:
    """Return the city among the names before a country or region, and what is known of it."""
    known = [
        name
        for name in names
        # Some cities are also listed under the name of their state, with no size.
        if _known_city(name, country, least=1 if gazetteer.regions(name.key) else 0)
        and (name.whole or not is_common_word(name.key) or _known_city(name, country, WELL_KNOWN))
    ]
    if whole := [name for name in known if name.whole]:
        return (whole[0] if _known_city(whole[0], country, WELL_KNOWN) else whole[-1]), _TownStatus.CONFIRMED
    if known:
        return known[-1], _TownStatus.IMPLIED
    is_area = names and (gazetteer.country(names[-1].key) or gazetteer.regions(names[-1].key))
    if names and names[-1].whole and not is_area and not _OF.search(names[-1].text):
        words = names[-1].key.split()
        if len(words) <= 3 and not all(map(is_common_word, words)) and not names[-1].text.isupper():
            return names[-1], _TownStatus.ELSEWHERE if gazetteer.cities(names[-1].key) else _TownStatus.UNLISTED
    return None, _TownStatus.ABSENT


def _lone_city(name: _Name, text: str) -> Found | None:
    known = gazetteer.cities(name.key)
    if not known or len(name.key) < 4 or not (confidence := _lone_confidence(name, known[0], text)):
        return None
    value = {"city": _spelled(name.text), "region": None, "country": known[0].country}
    return Found(name.start, name.end, value, confidence, frozenset({"city"}))


def _lone_confidence(name: _Name, city: gazetteer.City, text: str) -> float:
    """Return how surely a name without a country means the city. A small one, or a like word, needs a sign."""
    is_word, is_large = is_common_word(name.key), city.thousands >= WELL_KNOWN
    is_doubtful = is_word or is_given_name(name.key) or is_family_name(name.key)
    before, after = text[max(name.start - SIGN_REACH, 0) : name.start], text[name.end : name.end + SIGN_REACH]
    if not name.whole:
        return CITY_IN_NAME if is_large and (not is_doubtful or _UNIVERSITY_OF.search(before)) else 0.0
    if is_large and not is_word and (not is_doubtful or city.thousands >= FAMOUS or _IN.search(before)):
        return LONE_CITY
    if is_doubtful and not is_large and city.thousands < SMALL_CITY:
        return 0.0
    if _IN_SENTENCE.search(before) or _is_beside_a_date(before, after):
        return LONE_CITY if city.thousands >= FAMOUS else PLACED_CITY
    return CITY_IN_NAME if is_large and (city.thousands >= FAMOUS or name.text == text) else 0.0


def _is_beside_a_date(before: str, after: str) -> bool:
    """Return whether only a separator parts a name from words with a month and a number, as in "Bath, 3 May"."""
    sides = (side[1] for side in (_BEFORE_SEPARATOR.search(before), _AFTER_SEPARATOR.match(after)) if side)
    return any(any(map(str.isdigit, side)) and not MONTHS.keys().isdisjoint(key(side).split()) for side in sides)


def _spelled(name: str) -> str:
    return name.title() if name.isupper() else name

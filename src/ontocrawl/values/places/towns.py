"""The town of a postal address, with its region, postcode and country."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_pattern, word_table
from ontocrawl.values.lexicon import is_common_word
from ontocrawl.values.places import gazetteer
from ontocrawl.values.places.finding import FAMOUS, JOINT
from ontocrawl.values.places.streets import end_of_street

MOST_WORDS = 4
LONGEST_NAME = 45

_words = partial(word_pattern, __package__)

_WORD = r"(?:(?:[A-Z]\.){2,}|(?:St|Ste|Ft|Mt|Pt|ST|FT|[NSEW])\.|[^\W\d_a-zß-ÿ][^\W\d_]*(?:['’-][^\W\d_]+)*)"
_NAME = rf"{_WORD}(?: (?:(?:{JOINT}|{_words('address_town_joints')}) )?{_WORD}){{0,{MOST_WORDS - 1}}}"
_NAME_AT = late_compile(rf"(?:{_NAME})(?![\w@]|:)")
_NAME_BEFORE = late_compile(rf"(?<![\w@'’-])({_NAME})\.?[ ,\n|•·–-]{{0,4}}$")
_GAP = late_compile(r"[ ,.\n|•·(–-]{1,4}")
_SHORTENED = word_table(__package__, "town_abbreviations")
_BRITISH = r"[A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}"
_CANADIAN = r"[ABCEGHJ-NPRSTVXY]\d[A-Z][ -]?\d[A-Z]\d"
_END = r"(?![\w@]|[-./:]\d)"
_AFTER_REGION = late_compile(rf"(?<=[ ,\n.])(?:\d{{5}}(?: ?[-–] ?\d{{4}})?|\d{{4}}|{_CANADIAN}){_END}")
_BRITISH_CODE = late_compile(rf"(?<![\w/-]){_BRITISH}{_END}")
_CODE = (
    rf"\d{{4}} ?[A-Z]{{2}}(?= {_WORD}|,|\n|$)|\d{{5}}-\d{{3,4}}|\d{{3,4}}-\d{{3,4}}|\d\d-\d{{3}}"
    rf"|\d{{3}} \d{{2,3}}|\d{{4,6}}|{_CANADIAN}|{_BRITISH}|[A-Z]\d\d [A-Z\d]{{4}}"
)
_CODE_FIRST = late_compile(
    rf"(?<![\w/.:+-])(?:[A-Z]{{1,2}} ?[-–] ?)?(?P<code>{_CODE}),?[ \n](?:[-–] )?(?P<city>{_NAME})"
)
_CODE_NEXT = late_compile(rf"[ ,\n–-]{{1,3}}({_CODE}){_END}(?! \d{{3}})")
_AREA = late_compile(rf", ?(?=((?:[A-Z]\.?){{2,3}}(?![\w@'’-])|{_NAME}))")
_CODE_LAST = late_compile(rf"(?<=[a-z]),?[ -](\d{{3}}[ -]\d{{3,4}}|\d{{5,6}}){_END}")
_POSTCODE_LENGTHS = {"US": (5, 9), "AU": (4,), "CA": (3,)}
_COUNTY = late_compile(
    rf"(?i)\w+shire|(?:north|south|east|west|greater) (?:\w+shire|{_words('divided_counties')})|co(?:unty)?\.? \w+"
    rf"|{_words('british_counties')}"
)


@dataclass(frozen=True, slots=True)
class Town:
    start: int
    end: int
    city: str | None
    region: str | None = None
    postcode: str | None = None
    country: str | None = None


def sure_towns(text: str) -> list[Town]:
    """Return the towns that a postcode or a region's code gives away, in order."""
    kept: list[Town] = []
    taken = bytearray(len(text))
    for town in (
        *_with_region_and_code(text),
        *_british(text),
        *_code_first(text),
        *_code_last(text),
        *_with_region(text),
    ):
        if not any(taken[town.start : town.end]):
            taken[town.start : town.end] = b"\1" * (town.end - town.start)
            kept.append(town)
    return sorted((_with_country(text, town) for town in kept), key=lambda town: town.start)


def town_at(text: str, at: int) -> Town | None:
    """Return what could be a town right at an offset, given that a street goes before it."""
    if (coded := _CODE_FIRST.match(text, at)) and text[coded.end() : coded.end() + 1] != ":":
        city = _known_start(coded["city"]) or coded["city"]
        return _with_country(text, Town(at, coded.start("city") + len(city), city, None, coded["code"]))
    if not (name := _NAME_AT.match(text, at)):
        return None
    code = _CODE_NEXT.match(text, name.end())
    city = _known_start(name[0])
    if city is None or (code and not _region_called(name[0][len(city) :])):
        city = name[0]
    town = Town(at, at + len(city), city)
    if (following := _name_after(text, town.end)) and (region := _region_called(following[0])):
        town = replace(town, end=following.end(), region=following[0], country=region.country)
    if code := _CODE_NEXT.match(text, town.end):
        town = replace(town, end=code.end(), postcode=code[1])
    town = _with_country(text, town)
    is_named = _is_city(city) and (city == name[0] or not is_common_word(key(city)))
    return town if is_named or town.postcode or town.country else None


def _with_region_and_code(text: str) -> Iterator[Town]:
    for code in _AFTER_REGION.finditer(text):
        if not (name := _name_before(text, code.start())):
            continue
        digits = sum(map(str.isdigit, code[0]))
        for start in _word_starts(name):
            written = text[start : name.end(1)]
            regions = (r for r in _regions_called(written) if digits in _POSTCODE_LENGTHS.get(r.country, ()))
            if (region := next(regions, None)) and (city := _city_before(text, start)):
                if digits != 4 or written.isupper() or _is_city(city[1], region.country):
                    yield Town(city[0], code.end(), city[1], written, code[0], region.country)
                break


def _with_region(text: str) -> Iterator[Town]:
    """Yield each known city that its region or country follows."""
    for area in _AREA.finditer(text):
        regions, country = _regions_called(area[1]), gazetteer.country(key(area[1]))
        if not ((regions or country) and (city := _city_before(text, area.start()))):
            continue
        written = area[1] if area[1].count(".") > 1 else area[1].rstrip(".")
        town = Town(city[0], area.start(1) + len(written), city[1])
        if region := next((r for r in regions if _is_city(city[1], r.country, r.code)), None):
            town = replace(town, region=written, country=region.country)
        elif country and _is_city(city[1], country) and not _regions_called(city[1]):
            town = replace(town, country=country)
        if town.country:
            last = _CODE_NEXT.match(text, town.end)
            yield replace(town, end=last.end(), postcode=last[1]) if last and len(last[1]) > 4 else town


def _code_last(text: str) -> Iterator[Town]:
    for code in _CODE_LAST.finditer(text):
        if (city := _city_before(text, code.start())) and (country := _country_of(city[1])):
            yield Town(city[0], code.end(), city[1], None, code[1], country)


def _country_of(city: str) -> str | None:
    """Return the country of a city so large that it is hardly another of its name."""
    return next((known.country for known in gazetteer.cities(key(city))[:1] if known.thousands >= FAMOUS), None)


def _british(text: str) -> Iterator[Town]:
    for code in _BRITISH_CODE.finditer(text):
        start, county = code.start(), None
        while name := _name_before(text, start):
            ending = next((at for at in _word_starts(name) if _COUNTY.fullmatch(text, at, name.end(1))), None)
            if ending is None:
                break
            start, county = ending, text[ending : name.end(1)]
        start, city = _city_before(text, start) or (start, None)
        yield Town(start, code.end(), city, county, code[0], "GB")


def _code_first(text: str) -> Iterator[Town]:
    for match in _CODE_FIRST.finditer(text):
        city, is_year = match["city"], re.fullmatch(r"(?:19|20)\d\d", match["code"])
        if not is_year and gazetteer.cities(key(city)) and "\n" not in match[0]:
            country = gazetteer.cities(key(city))[0].country
            if country not in ("US", "GB", "CA", "AU") and (_country_of(city) or not is_common_word(key(city))):
                yield Town(match.start(), match.end(), city, None, match["code"], country)


def _with_country(text: str, town: Town) -> Town:
    name = _name_after(text, town.end)
    if name and (country := gazetteer.country(key(name[0]))) and (town.country == country or not town.region):
        return replace(town, end=name.end(), country=country)
    return town


def _city_before(text: str, end: int) -> tuple[int, str] | None:
    """Return the start and the name of the city that ends before an offset.

    A name that stands by itself is a city, known or not. Of one that other words run into, the known end is.
    """
    if not (name := _name_before(text, end)):
        return None
    start, end = name.span(1)
    stands_alone = not text[max(start - 2, 0) : start].strip(" ")[-1:].isalnum()
    known = next((at for at in _word_starts(name) if _is_city(text[at:end])), None)
    after_street = end_of_street(text, max(start - 12, 0), end)
    if after_street > start and (known is None or known > after_street):
        start = after_street + len(text[after_street:end]) - len(text[after_street:end].lstrip(" .,"))
    elif known is not None and not (stands_alone and text.count(" ", start, end) < 2):
        start = known
    return (start, text[start:end]) if end - start > 2 else None


def _name_before(text: str, end: int) -> re.Match[str] | None:
    return _NAME_BEFORE.search(text, max(end - LONGEST_NAME, 0), end)


def _name_after(text: str, start: int) -> re.Match[str] | None:
    return _NAME_AT.match(text, gap.end()) if (gap := _GAP.match(text, start)) else None


def _word_starts(name: re.Match[str]) -> list[int]:
    return [name.start(1), *(name.start(1) + at + 1 for at, char in enumerate(name[1]) if char == " ")]


def _known_start(name: str) -> str | None:
    words = name.split(" ")
    return next((start for n in range(len(words), 0, -1) if _is_city(start := " ".join(words[:n]))), None)


def _is_city(name: str, country: str | None = None, state: str | None = None) -> bool:
    first, space, rest = key(name).partition(" ")
    known = gazetteer.cities(first + space + rest) or gazetteer.cities(_SHORTENED.get(first, first) + space + rest)
    return any(country in (None, city.country) and (not state or city.state in ("", state)) for city in known)


def _regions_called(name: str) -> list[gazetteer.Subdivision]:
    return gazetteer.regions(key(name)) or gazetteer.regions(key(name).replace(" ", ""))


def _region_called(name: str) -> gazetteer.Subdivision | None:
    return next(iter(_regions_called(name)), None) if len(name.strip()) > 3 or name.isupper() else None

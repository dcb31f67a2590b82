"""Look up countries, their regions and cities by folded name."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache

from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.scripts import has_unspaced
from ontocrawl.text.word_lists import word_table
from ontocrawl.values.lexicon import lines


@dataclass(frozen=True, slots=True)
class City:
    country: str
    state: str
    thousands: int


@dataclass(frozen=True, slots=True)
class Subdivision:
    name: str
    country: str
    code: str


def country(name: str) -> str | None:
    """Return the ISO code of the country of that name."""
    return _countries().get(name)


def country_name(code: str) -> str:
    """Return a country's English name, or the code itself if it is unknown."""
    return _country_names().get(code, code)


def country_codes() -> frozenset[str]:
    """Return the ISO codes of all countries."""
    return frozenset(_countries().values())


def regions(name: str) -> list[Subdivision]:
    """Return the regions of that name or postal code."""
    return _regions().get(name, [])


@memoised
def cities(name: str) -> list[City]:
    """Return the cities of that name, largest first. Callers must not change the list."""
    entries = _listed(name)
    if usual := _usual_names().get(name):
        entries = _listed(usual)[:1] + entries
    return [City(code, state, int(size)) for code, state, size in (entry.split(",") for entry in entries)]


def unspaced_names() -> list[str]:
    """Return the names of cities in simplified Chinese characters, kana and Hangul."""
    return [row.partition("\t")[0] for row in _rows("unspaced_cities")]


def knows(name: str) -> bool:
    """Return whether any country, region or city has that name."""
    return _look_up(name)[0]


def known_length(words: list[str]) -> int:
    """Return how many of some folded words, from the first on, are the longest name of a country, region or city."""
    length, name = 0, ""
    for count, word in enumerate(words, 1):
        is_known, goes_on = _look_up(name := name + word)
        length = count if is_known else length
        if not goes_on:
            break
        name += " "
    return length


@memoised
def _look_up(name: str) -> tuple[bool, bool]:
    """Return whether any place has a name, and whether the name of any begins with its words."""
    rows = [*_next_rows(_city_rows(name), name), *_next_rows(_other_rows(), name)]
    return any(row.startswith(f"{name}\t") for row in rows), any(row.startswith(f"{name} ") for row in rows)


@cache
def _countries() -> dict[str, str]:
    rows = (line.split("\t") for line in lines("countries"))
    others = {key(name): code for name, code in word_table(__package__, "country_names").items()}
    translated = dict(line.split("\t") for line in lines("country_translations"))
    return translated | {key(name): code for name, code, state in rows if not state} | others


@cache
def _country_names() -> dict[str, str]:
    rows = (line.split("\t") for line in lines("countries"))
    return {code: name.removeprefix("The ") for name, code, state in rows if not state}


@cache
def _regions() -> dict[str, list[Subdivision]]:
    known = [Subdivision(*row) for line in lines("countries") if (row := line.split("\t"))[2]]
    known += [Subdivision(name, codes[:2], codes[3:]) for name, codes in word_table(__package__, "regions").items()]
    found: dict[str, list[Subdivision]] = {}
    for region in known:
        for name in filter(None, (region.name, region.code)):
            found.setdefault(key(name), []).append(region)
    found["d c"] = found["dc"]
    return found


def _listed(name: str) -> list[str]:
    """Return the entries of the cities of a name."""
    rows = (row.partition("\t") for row in _next_rows(_city_rows(name), name))
    return next((entries.split() for own, _, entries in rows if own == name), [])


def _next_rows(rows: list[str], name: str) -> list[str]:
    """Return the sorted rows that may be a name's own, and that of the first longer name. This needs no index."""
    at = bisect_left(rows, name)
    return rows[at : at + 2]


def _city_rows(name: str) -> list[str]:
    return _rows("unspaced_cities" if has_unspaced(name) else "cities")


@cache
def _other_rows() -> list[str]:
    return sorted(f"{name}\t" for name in {*_countries(), *_regions(), *_usual_names()})


_rows = cache(lines)


@cache
def _usual_names() -> dict[str, str]:
    return {key(local): key(usual) for local, usual in word_table(__package__, "city_names").items()}

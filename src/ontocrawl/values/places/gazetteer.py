"""Look up countries, their regions and cities by folded name."""

from dataclasses import dataclass
from functools import cache, lru_cache

from ontocrawl.text.folding import key
from ontocrawl.values.lexicon import lines

_OTHER_COUNTRY_NAMES = {
    "AE": "UAE, U.A.E.",
    "AT": "Österreich, Autriche",
    "BE": "België, Belgique",
    "BR": "Brasil",
    "CH": "Schweiz, Suisse, Svizzera",
    "CI": "Côte d'Ivoire",
    "CN": "P.R. China, PR China, P.R.China, PRC, People's Republic of China",
    "CZ": "Czech Republic, The Czech Republic",
    "DE": "Deutschland, Allemagne",
    "DK": "Danmark",
    "ES": "España, Espagne",
    "GB": "UK, U.K., Great Britain, England, Scotland, Wales, Northern Ireland, The United Kingdom",
    "HK": "Hong Kong SAR, Hongkong",
    "IE": "Republic of Ireland",
    "IT": "Italia, Italie",
    "KR": "Korea, Republic of Korea, S. Korea",
    "MK": "Macedonia",
    "MO": "Macau",
    "NL": "Netherlands, Holland, Nederland",
    "NO": "Norge",
    "PH": "The Philippines",
    "PL": "Polska",
    "PS": "Palestine",
    "RU": "Russian Federation",
    "SE": "Sverige",
    "SK": "Slovak Republic",
    "TR": "Türkiye, Turkey",
    "US": "USA, U.S.A., US, U.S., United States of America",
    "VN": "Viet Nam",
}
_OTHER_REGIONS = {
    "CA": "Alberta AB, British Columbia BC, Manitoba MB, New Brunswick NB, Newfoundland NL, Nova Scotia NS, "
    "Ontario ON, Quebec QC, Saskatchewan SK",
    "AU": "New South Wales NSW, Queensland QLD, South Australia SA, Tasmania TAS, Victoria VIC, Western Australia WA",
}


@dataclass(frozen=True, slots=True)
class City:
    country: str
    state: str
    thousands: int


@dataclass(frozen=True, slots=True)
class Region:
    name: str
    country: str
    code: str


def country(name: str) -> str | None:
    return _countries().get(name)


def regions(name: str) -> list[Region]:
    """The regions of that folded name or postal code."""
    return _regions().get(name, [])


def cities(name: str) -> list[City]:
    """The cities of that name, largest first."""
    entries = (entry.split(",") for entry in _cities().get(name, "").split())
    return [City(code, state, int(size)) for code, state, size in entries]


@lru_cache(maxsize=50_000)
def knows(name: str) -> bool:
    return bool(country(name) or regions(name) or cities(name))


@cache
def _countries() -> dict[str, str]:
    rows = (line.split("\t") for line in lines("countries"))
    others = {key(name): code for code, names in _OTHER_COUNTRY_NAMES.items() for name in names.split(", ")}
    return {key(name): code for name, code, state in rows if not state} | others


@cache
def _regions() -> dict[str, list[Region]]:
    known = [Region(*row) for line in lines("countries") if (row := line.split("\t"))[2]]
    for code, entries in _OTHER_REGIONS.items():
        known += [Region(name, code, short) for name, _, short in (e.rpartition(" ") for e in entries.split(", "))]
    found: dict[str, list[Region]] = {}
    for region in known:
        for name in (region.name, region.code):
            found.setdefault(key(name), []).append(region)
    found["d c"] = found["dc"]
    return found


@cache
def _cities() -> dict[str, str]:
    return {name: places for name, _, places in (line.partition("\t") for line in lines("cities"))}

"""The names of cities and regions in an address, and where they begin and end."""

import re

from ontocrawl.text.folding import key
from ontocrawl.values import gazetteer
from ontocrawl.values.postal.streets import end_of_street

MOST_WORDS = 4
LONGEST_NAME = 45

WORD = r"(?:(?:[A-Z]\.){2,}|(?:St|Ste|Ft|Mt|Pt|ST|FT|[NSEW])\.|[^\W\d_a-zß-ÿ][^\W\d_]*(?:['’-][^\W\d_]+)*)"
NAME = rf"{WORD}(?: (?:(?:de|del|do|da|di|la|le|of|am|an der|im|upon|on|sur|en|the) )?{WORD}){{0,{MOST_WORDS - 1}}}"
NAME_AT = re.compile(rf"(?:{NAME})(?![\w@]|:)")
_NAME_BEFORE = re.compile(rf"(?<![\w@'’-])({NAME})\.?[ ,\n|•·–-]{{0,4}}$")
_GAP = re.compile(r"[ ,.\n|•·(–-]{1,4}")
_SHORTENED = {"ft": "fort", "mt": "mount", "n": "north", "s": "south", "e": "east", "w": "west"}


def city_before(text: str, end: int) -> tuple[int, str] | None:
    """A name that stands by itself is a city, known or not. Of one that other words run into, the known end is."""
    if not (name := name_before(text, end)):
        return None
    start, end = name.span(1)
    stands_alone = not text[max(start - 2, 0) : start].strip(" ")[-1:].isalnum()
    known = next((at for at in word_starts(name) if is_city(text[at:end])), None)
    after_street = end_of_street(text, max(start - 12, 0), end)
    if after_street > start and (known is None or known > after_street):
        start = after_street + len(text[after_street:end]) - len(text[after_street:end].lstrip(" .,"))
    elif known is not None and not (stands_alone and text.count(" ", start, end) < 2):
        start = known
    return (start, text[start:end]) if end - start > 2 else None


def name_before(text: str, end: int) -> re.Match[str] | None:
    return _NAME_BEFORE.search(text, max(end - LONGEST_NAME, 0), end)


def name_after(text: str, start: int) -> re.Match[str] | None:
    return NAME_AT.match(text, gap.end()) if (gap := _GAP.match(text, start)) else None


def word_starts(name: re.Match[str]) -> list[int]:
    return [name.start(1), *(name.start(1) + at + 1 for at, char in enumerate(name[1]) if char == " ")]


def known_start(name: str) -> str | None:
    words = name.split(" ")
    return next((start for n in range(len(words), 0, -1) if is_city(start := " ".join(words[:n]))), None)


def is_city(name: str, country: str | None = None, state: str | None = None) -> bool:
    first, space, rest = key(name).partition(" ")
    known = gazetteer.cities(first + space + rest) or gazetteer.cities(_SHORTENED.get(first, first) + space + rest)
    return any(country in (None, city.country) and (not state or city.state in ("", state)) for city in known)


def regions_called(name: str) -> list[gazetteer.Region]:
    return gazetteer.regions(key(name)) or gazetteer.regions(key(name).replace(" ", ""))


def region_called(name: str) -> gazetteer.Region | None:
    return next(iter(regions_called(name)), None) if len(name.strip()) > 3 or name.isupper() else None

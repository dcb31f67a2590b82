"""Whether a page's numeric dates, such as 03/04/2027, have their day or their month first."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ontocrawl.late import late_compile
from ontocrawl.values.dates.days import find_dates, shown_orders, swapped
from ontocrawl.values.found import Found, ambiguity
from ontocrawl.values.locales import Conventions, notation
from ontocrawl.values.places import find_places
from ontocrawl.values.places.finding import PLACED_CITY
from ontocrawl.values.titles import is_prose

#: What each sign weighs. "en-US" is the default of site builders, and "June 3" is common far beyond America.
LOCALE, HOST, PLACE, ZONE, CURRENCY, DEFAULT_LOCALE = 3.0, 3.0, 3.0, 1.5, 1.0, 1.0
WORDED_DAY_FIRST, WORDED_MONTH_FIRST, SEQUENCE = 1.5, 0.75, 2.5
#: A place or a sum in a sentence tells of the page's subject, not of its home, and keeps this share of its weight.
IN_PASSING = 0.2
#: By how much the signs for one order must outweigh the others.
MARGIN = 1.0
#: A sequence counts from this many dates.
LEAST_IN_SEQUENCE = 3
#: Signs are looked for in this many characters, and places in this many lines.
SAMPLE, PLACE_LINES = 50_000, 150
#: A country is the page's if it has this share of the places that the page names.
MOST_PLACES = 0.6

_ZONES = late_compile(
    r"\b(?:(?P<american>[ECMP][SD]T|[ap]\.?m\.? [ECP]T)|[CE]ES?T|BST|WES?T|MES?Z|AE[SD]T|NZ[SD]T|IST)\b"
)
_AMERICAN_CONTACT = late_compile(r"\(\d{3}\) ?\d{3}-\d{4}|, [A-Z]{2} \d{5}\b")
_DIGIT = late_compile(r"\d")


def stated_order(orders: Iterable[bool]) -> bool | None:
    """Return the order on which most dates that show theirs agree."""
    votes = Counter(orders)
    return None if votes[True] == votes[False] else votes[True] > votes[False]


def day_first(conventions: Conventions) -> bool | None:
    """Return whether the day comes first on a page, or None if nothing settles it.

    Dates that show their order decide. Failing those, the page's language, host, places and habits are weighed.
    """
    text, language = conventions.text[:SAMPLE], conventions.language
    if (stated := stated_order(shown_orders(text, language))) is not None:
        return stated
    if hint := re.search(r"(?i)\b(?:(dd|tt|jj)/mm|mm/dd)/(?:yy|jj|aa)", text):
        return bool(hint[1])
    lines = [line for line in text.split("\n") if _DIGIT.search(line)]
    dated = [(line, found) for line in lines for found in find_dates(line, None, language)]
    unclear = [found for _, found in dated if ambiguity(found.value)]
    clear = [(line, found) for line, found in dated if not ambiguity(found.value)]
    if (restated := stated_order(_restated(unclear, [found for _, found in clear]))) is not None:
        return restated
    sentences, fields = ("\n".join(line for line in text.split("\n") if is_prose(line) is own) for own in (True, False))
    by_place, by_habit = (sign(fields) or IN_PASSING * sign(sentences) for sign in (_by_place, _by_habit))
    score = sum(
        (*_by_locale(conventions), by_place, by_habit, _by_zone(text), _by_wording(clear), _by_sequence(unclear))
    )
    return score > 0 if abs(score) >= MARGIN else None


def _restated(unclear: list[Found], clear: list[Found]) -> Iterator[bool]:
    """Yield the order of each unclear date that the page also gives in words."""
    days = {found.value[end] for found in clear for end in ("start", "end")}
    for day in (found.value["end"] for found in unclear):
        if (day in days) != (swapped(day) in days):
            yield day in days


def _sign(language: str | None, territory: str | None) -> int:
    """Return 1 where the day comes first, -1 where the month does, and 0 where dates begin with the year."""
    return {"DMY": 1, "MDY": -1}.get((notation(language, territory) or {}).get("order", ""), 0)


def _by_locale(conventions: Conventions) -> Iterator[float]:
    language, region = conventions.language, conventions.region
    if language == "en" and region:
        yield _sign(language, region) * (DEFAULT_LOCALE if region == "US" else LOCALE)
    elif language not in ("", "en"):
        yield LOCALE * (_sign(language, region) or (language not in ("ja", "ko", "zh", "hu")))
    yield HOST * _sign(None, conventions.host_territory)


def _by_place(text: str) -> float:
    lines = (line[:300] for line in text.split("\n", PLACE_LINES)[:PLACE_LINES])
    places = (place for line in lines for place in find_places(line) if place.confidence > PLACED_CITY)
    signs = [_sign(None, place.value["country"]) for place in places]
    sign, count = Counter(signs).most_common(1)[0] if signs else (0, 0)
    return PLACE * sign if count >= MOST_PLACES * len(signs) else 0


def _by_zone(text: str) -> float:
    zones = {bool(zone["american"]) for zone in _ZONES.finditer(text)}
    return ZONE * ((False in zones) - (True in zones))


def _by_habit(text: str) -> float:
    return CURRENCY * (("£" in text or "€" in text) - bool(_AMERICAN_CONTACT.search(text)))


def _by_wording(clear: list[tuple[str, Found]]) -> float:
    worded = (line[found.start : found.end] for line, found in clear)
    order = stated_order(words[0].isdigit() for words in worded if re.match(r"[^\W\d]|\d\d?\D{0,6}[^\W\d]{3}", words))
    return 0 if order is None else WORDED_DAY_FIRST if order else -WORDED_MONTH_FIRST


def _by_sequence(unclear: list[Found]) -> float:
    """Return a vote for the order of day and month that leaves the dates sorted, as lists tend to be."""
    days = list(dict.fromkeys(found.value["end"] for found in unclear))
    if len(days) < LEAST_IN_SEQUENCE:
        return 0
    as_read, as_swapped = (own in (sorted(own), sorted(own, reverse=True)) for own in (days, list(map(swapped, days))))
    return SEQUENCE * (as_read - as_swapped)

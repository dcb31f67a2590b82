"""Postal addresses, on one line or several. A value has the `full` address and its parts, each None where unknown."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import partial
from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.page import Span
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values.cutting import without
from ontocrawl.values.found import Found
from ontocrawl.values.places.streets import UNIT, likely_streets, street_ending, sure_streets
from ontocrawl.values.places.towns import Town, sure_towns, town_at

PARTS = ("full", "street", "city", "region", "postcode", "country")
#: How sure an address is that lacks its town, its street, or both street and postcode.
STREET_ONLY, TOWN_ONLY, BARE_TOWN = 0.6, 0.6, 0.3
#: Between a street and its town there may be this many pieces, such as a building or a district, of this length.
MOST_BETWEEN, LONGEST_BETWEEN = 3, 60
LONGEST_ADDRESS = 200

_words = partial(word_pattern, __package__)

_SEAM = late_compile(r"(?:[,;\n|•·]|\s[-–—/]\s|[()])[\s,|•·–—()-]*")
_EDGE = " ,.;\n|•·–—-()"
_NO_FILLER = late_compile(rf"\d{{3}}\W{{0,2}}\d{{4}}|@|www\.|https?:|(?i:\b{_words('phone_labels')}\b)")
# The labels of a form that spells an address out, which are read as blanks.
_LABEL = late_compile(rf"(?im)\b{_words('address_labels')}(?:/\w+){{0,2}} ?:\s?|^{_words('address_line_labels')}\n")
_UNIT_ENDING = late_compile(rf"(?:[ ,]+{UNIT})+$")
_BLANK = "\0"


def find_addresses(text: str) -> list[Found]:
    """Return the addresses in a text of one or more lines, in order."""
    text, places = without(text, (label.span() for label in _LABEL.finditer(text)))
    towns = sure_towns(text)
    rest = _blanked(text, [(town.start, town.end) for town in towns])
    sure = set(sure_streets(rest))
    streets = sorted([*sure, *likely_streets(_blanked(rest, sure))])
    found: list[Found] = []
    for at, street in enumerate(streets):
        if found and street[0] < found[-1].end:
            continue
        limit = streets[at + 1][0] if at + 1 < len(streets) else len(text)
        if (town := _town_after(text, street[1], limit, towns)) or street in sure:
            found.append(_address(text, street, town))
    taken = [(address.start, address.end) for address in found]
    rest = _blanked(text, taken)
    found += [_address(text, _street_before(rest, town.start), town) for town in towns if rest[town.start] != _BLANK]
    placed = (Found(places[f.start], places[f.end - 1] + 1, f.value, f.confidence, f.traits) for f in found)
    return sorted(placed, key=lambda address: address.start)


def address_in_field(text: str) -> list[Found]:
    """Return the address of a field that is meant to hold one, in whatever form it is written."""
    if len(text) > LONGEST_ADDRESS or not text.strip(_EDGE):
        return find_addresses(text)
    best = max(find_addresses(text), key=lambda address: address.confidence, default=None)
    whole = {"full": _one_line(text)}
    if best is None:
        is_likely = "," in text or any(map(str.isdigit, text))
        value = dict.fromkeys(PARTS) | whole | {"street": _SEAM.split(text)[0] if is_likely else None}
        return [] if _NO_FILLER.match(text) or "@" in text else [Found(0, len(text), value, STREET_ONLY * is_likely)]
    return [Found(0, len(text), best.value | whole, max(best.confidence, STREET_ONLY), best.traits)]


def address_key(value: dict[str, Any]) -> str:
    """Return what spellings of an address share: "12 High St" is "12 High Street", with or without its town."""
    words = key(value["street"] or value["full"]).split()
    return " ".join(words if len(words) < 3 or not value["street"] else [*words[:2], words[2][0]])


def _blanked(text: str, spans: Iterable[Span]) -> str:
    pieces, at = [], 0
    for start, end in sorted(spans):
        pieces += [text[at:start], _BLANK * (end - max(start, at))]
        at = max(at, end)
    return "".join(pieces) + text[at:]


def _town_after(text: str, end: int, limit: int, towns: list[Town]) -> Town | None:
    first = end + len(text[end : end + 6]) - len(text[end : end + 6].lstrip(_EDGE))
    first += 3 * text.startswith("in ", first)
    starts = [first, *(seam.end() for seam in _SEAM.finditer(text, first, first + LONGEST_ADDRESS))][: MOST_BETWEEN + 1]
    sure = next(iter(towns[(at := bisect_left(towns, end, key=lambda town: town.start)) : at + 1]), None)
    if sure and sure.start <= min(limit, starts[-1] + 20) and _is_filler(text[end : sure.start]):
        coded = town_at(text, first)  # "75005 Paris, France" is more than "Paris, France"
        return coded if coded and coded.postcode and not sure.postcode else sure
    possible = [town for at in starts if at < limit and _is_filler(text[end:at]) and (town := town_at(text, at))]
    # A name without a postcode or country counts only on the street's own line or the next.
    near = (town for town in possible if text.count("\n", end, town.start) <= 1)
    return next((town for town in possible if town.postcode or town.country), None) or next(near, None)


def _is_filler(text: str) -> bool:
    pieces = [piece for piece in _SEAM.split(text) if piece.strip(_EDGE)]
    return len(pieces) <= MOST_BETWEEN and all(len(p) <= LONGEST_BETWEEN and not _NO_FILLER.search(p) for p in pieces)


def _street_before(text: str, end: int) -> Span | None:
    first = max(end - LONGEST_ADDRESS // 2, 0)
    end = first + len(text[first:end].rstrip(_EDGE))
    ends = [end, *reversed([seam.start() for seam in _SEAM.finditer(text, first, end)])][:2]
    for last in ends:
        unit = _UNIT_ENDING.search(text, first, last)
        if _is_filler(text[last:end]) and (street := street_ending(text, first, unit.start() if unit else last)):
            return street
    return None


def _address(text: str, street: Span | None, town: Town | None) -> Found:
    spans = [span for span in (street, town and (town.start, town.end)) if span]
    value = {name: getattr(town, name, None) for name in PARTS}
    value |= {"full": _one_line(text[spans[0][0] : spans[-1][1]]), "street": street and _one_line(text[slice(*street)])}
    confidence = 1.0 if street and town else STREET_ONLY if street else TOWN_ONLY if value["postcode"] else BARE_TOWN
    traits = [name for name in ("street", "city", "postcode") if value[name]]
    traits += ["box"] * bool(re.match(r"(?i)[gpo0. ]*box\b|post ?(?:office|fach|bus)", value["street"] or ""))
    return Found(spans[0][0], spans[-1][1], value, confidence, frozenset(traits))


def _one_line(text: str) -> str:
    return (
        re.sub(r"(?:\s*(?:[,\n|•·]|(?<!\d)\s[-–]\s|\s[-–]\s(?!\d)))+\s*", ", ", text).replace(", (", " (").strip(" ,")
    )

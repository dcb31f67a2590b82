"""The value types that a domain can give its slots."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import unquote

from ontocrawl.late import LateTable
from ontocrawl.page import Block
from ontocrawl.plugins import BUNDLED, bundled, plugins
from ontocrawl.text import folding
from ontocrawl.urls import address
from ontocrawl.values import dates, emails, subjects
from ontocrawl.values.acronyms import find_acronyms
from ontocrawl.values.codes import find_codes
from ontocrawl.values.found import Found
from ontocrawl.values.hours import find_hours
from ontocrawl.values.money import find_money
from ontocrawl.values.names import find_names, name_key
from ontocrawl.values.names.elements import names_in
from ontocrawl.values.organizations import find_organizations
from ontocrawl.values.phones import find_phones
from ontocrawl.values.places import find_places, place_key, postal
from ontocrawl.values.plugged import finder_of
from ontocrawl.values.quantities import find_numbers, find_years
from ontocrawl.values.scan import LONGEST_BLOCK, Scan, recognised
from ontocrawl.values.titles import find_titles
from ontocrawl.values.yes_no import find_answer

#: A compound value may have this key, to name the part that leaves out the owner of the list that it is in.
IMPLIED = "implied"

InText = Callable[[str], list[Found]]
InBlock = Callable[[Scan, Block], list[Found]]


@dataclass(frozen=True, slots=True)
class ValueType:
    #: Finds values in a bare string, such as a metadata field.
    in_text: InText
    #: Finds them in a block, with the page's offsets, for a type that needs more than the block's text.
    in_block: InBlock | None = None
    #: What values that mean the same have in common.
    key: Callable[[Any], str] = lambda value: folding.key(str(value))
    #: The parts of a compound value that a slot can `take`. The first is what the slot holds by default.
    parts: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    #: Fills a value's gaps from another slot's value; gives None while a gap is left.
    complete: Callable[[Any, Any], Any] = lambda value, _: value
    #: Finds all of a page's values at once, for a type whose values run over several lines.
    on_page: Callable[[Scan], list[Found]] | None = None

    def find(self, scan: Scan, block: Block) -> list[Found]:
        if self.in_block:
            return self.in_block(scan, block)
        values = recognised(self.in_text, block.text[:LONGEST_BLOCK])
        return [found.moved(block.start) for found in values] if values else []


def _whole(text: str) -> list[Found]:
    return [Found(0, len(text), text)] if text else []


def _dates(scan: Scan, block: Block) -> list[Found]:
    text = block.text[:LONGEST_BLOCK]
    if not dates.may_have_dates(text):
        return []
    day_first = scan.day_first if "/" in text or "-" in text else None
    found = dates.find_dates(text, day_first)
    if scan.page.struck and (live := scan.unstruck(block)) != text:
        # Read again without what is struck, so that "May <s>1</s> 15" is the 15th.
        standing = dates.find_dates(live, day_first)
        fallen = (old for old in found if not any(new.start < old.end and old.start < new.end for new in standing))
        found = sorted([*standing, *(old.marked("struck") for old in fallen)], key=lambda date: date.start)
    return [date.moved(block.start) for date in found]


def _whole_line(scan: Scan, block: Block) -> list[Found]:
    """Return a line's text. A heading that is broken into lines is one text."""
    node = block.node
    if not (0 < block.level < 7 and node.end - node.start < LONGEST_BLOCK and node.tag[1:].isdigit()):
        return [Found(block.start, min(block.end, block.start + LONGEST_BLOCK), block.text[:LONGEST_BLOCK])]
    lines = scan.page.blocks_in(node.start, node.end)
    return [Found(block.start, lines[-1].end, " ".join(b.text for b in lines))] if lines[:1] == [block] else []


def _phones(scan: Scan, block: Block) -> list[Found]:
    written = [found.moved(block.start) for found in recognised(find_phones, block.text[:LONGEST_BLOCK])]
    links = (link for link in scan.links_in(block.start, block.end) if link.url.startswith("tel:"))
    dialled = ((link, found) for link in links for found in find_phones(unquote(link.url[4:]))[:1])
    for link, found in dialled:
        shown = next((other for other in written if other.start < link.end and link.start < other.end), None)
        own = shown or Found(link.start, link.end, found.value)
        written = [*(other for other in written if other is not shown), replace(own, confidence=1.0)]
    return sorted(written, key=lambda found: found.start)


def _urls(scan: Scan, block: Block) -> list[Found]:
    links = scan.links_in(block.start, block.end)
    found = [(link, bool(find_years(link.text))) for link in links if _leads_away(scan, link.url)]
    traits = (frozenset(["dated"] * dated + ["year"] * (dated and link.text.isdigit())) for link, dated in found)
    return [Found(link.start, link.end, link.url, traits=own) for (link, _), own in zip(found, traits, strict=True)]


def _leads_away(scan: Scan, url: str) -> bool:
    return url.startswith("http") and url.partition("#")[0] != scan.page.url


_BUILT_IN = {
    "acronym": ValueType(find_acronyms, traits=("dated", "bracketed")),
    "code": ValueType(find_codes, key=lambda value: folding.key(value).replace(" ", "")),
    "date": ValueType(
        dates.find_dates,
        _dates,
        key=lambda value: f"{value['start']}/{value['end']}",
        parts=("end", "start", "time", "zone", "year"),
        traits=("range", "many_days", "long_range", "yearless", "struck", "superseded"),
        complete=dates.complete,
    ),
    "email": ValueType(emails.find_emails, emails.emails_in, key=str, complete=emails.complete),
    "money": ValueType(
        find_money,
        key=lambda value: f"{value['amount']}/{value['most']} {value['currency']}",
        parts=("text", "amount", "most", "currency"),
        traits=("range",),
    ),
    "name": ValueType(_whole, lambda scan, block: scan.subjects.in_block(block), traits=tuple(subjects.SIGNS)),
    "number": ValueType(find_numbers),
    "opening_hours": ValueType(find_hours, lambda scan, block: scan.across_lines(find_hours, block)),
    "organization_name": ValueType(find_organizations, traits=("institution", "unit", "proper_name")),
    "person_name": ValueType(find_names, names_in, key=name_key, traits=("set_apart", "titled", "inverted")),
    "phone": ValueType(find_phones, _phones, key=lambda value: "".join(filter(str.isdigit, value))[-9:]),
    "place": ValueType(
        find_places,
        key=place_key,
        parts=("city", "region", "country"),
        traits=("city", "country", "confirmed", "unlisted"),
    ),
    "postal_address": ValueType(
        postal.address_in_field,
        lambda scan, block: scan.across_lines(postal.find_addresses, block),
        key=postal.address_key,
        parts=postal.PARTS,
        traits=("street", "city", "postcode", "box"),
    ),
    "text": ValueType(_whole, _whole_line),
    "title": ValueType(_whole, lambda scan, block: find_titles(scan.page, block), traits=("long", "short")),
    "url": ValueType(_whole, _urls, key=address, traits=("dated", "year")),
    "year": ValueType(find_years),
    "yes_no": ValueType(find_answer),
}
TYPES = LateTable(_BUILT_IN)
TYPES.defer(BUNDLED["value_types"], partial(bundled, "value_types"))
TYPES |= {
    name: ValueType(finder_of(plugin))
    for name, plugin in plugins("value_types").items()
    if name not in (*TYPES, "choice")
}

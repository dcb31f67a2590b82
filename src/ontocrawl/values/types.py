"""The value types that a domain can give its slots."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any
from urllib.parse import unquote

from ontocrawl.late import LateTable
from ontocrawl.page import Block
from ontocrawl.plugins import BUNDLED, bundled, plugins
from ontocrawl.text import folding
from ontocrawl.text.memo import memoised
from ontocrawl.urls import address
from ontocrawl.values import dates, emails, links, subjects
from ontocrawl.values.acronyms import find_acronyms
from ontocrawl.values.codes import find_codes
from ontocrawl.values.dates import clock, durations, on_page, precision
from ontocrawl.values.found import Found
from ontocrawl.values.locales import ENGLISH, Conventions
from ontocrawl.values.names import elements, find_names, name_key
from ontocrawl.values.numbers import money, prices, quantities, sums
from ontocrawl.values.numbers.plain import find_numbers, number_key
from ontocrawl.values.numbers.years import find_years_of_any_age
from ontocrawl.values.organizations import find_organizations
from ontocrawl.values.phones import find_phones
from ontocrawl.values.places import find_places, place_key, postal
from ontocrawl.values.plugged import finder_of
from ontocrawl.values.scan import LONGEST_BLOCK, Scan
from ontocrawl.values.titles import find_titles
from ontocrawl.values.yes_no import find_answer

#: A compound value may have this key, to name the part that leaves out the owner of the list that it is in.
IMPLIED = "implied"
#: A domain's own class or concept of one of these names, or a plugin's type, is meant rather than the built-in type.
COMMON_NAMES = frozenset({"duration", "image", "quantity", "time"})

InText = Callable[[str], list[Found]]
InBlock = Callable[[Scan, Block], list[Found]]
InField = Callable[[Scan, str], list[Found]]


@dataclass(frozen=True, slots=True)
class ValueType:
    """How the values of one type are found, compared and taken apart."""

    #: Finds values in a string that comes from no page. Callers must not change the list.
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
    #: Finds all of a page's values at once, for a type whose values run over several lines. If it is given
    #: some blocks, it may leave out the values of the others.
    on_page: Callable[[Scan, Sequence[Block] | None], list[Found]] | None = None
    #: Finds them in a field of a page's markup, for a type whose reading depends on the page.
    in_field: InField | None = None
    #: Finds them in a span that something else has picked out, for a type that needs more than the span's text.
    in_span: Callable[[Scan, int, int], list[Found]] | None = None
    #: Works out the one further trait that a value has by its surroundings, if any.
    role: Callable[[Scan, Found], str | None] | None = None
    roles: frozenset[str] = frozenset()

    def find_in_field(self, scan: Scan, text: str) -> list[Found]:
        """Return the values in a field of a page's markup."""
        return self.in_field(scan, text) if self.in_field else self.in_text(text)

    def find_in_span(self, scan: Scan, start: int, end: int) -> list[Found]:
        """Return the values in a span of a page, with the page's offsets."""
        if self.in_span:
            return self.in_span(scan, start, end)
        if self.in_field:  # whole lines show what is raised or struck
            values = (found for block in scan.page.blocks_in(start, end) for found in self.find(scan, block))
            if within := [found for found in values if start <= found.start and found.end <= end]:
                return within
        return [found.moved(start) for found in self.find_in_field(scan, scan.page.text[start:end].replace("\n", " "))]

    def has_role(self, scan: Scan, found: Found, traits: tuple[str, ...]) -> bool:
        """Return whether a value's role is one of some traits."""
        return bool(self.role and not self.roles.isdisjoint(traits) and self.role(scan, found) in traits)

    def find(self, scan: Scan, block: Block) -> list[Found]:
        """Return the values in a line, with the page's offsets."""
        if self.in_block:
            return self.in_block(scan, block)
        values = self.in_text(block.text[:LONGEST_BLOCK])
        return [found.moved(block.start) for found in values] if values else []


def _whole(text: str) -> list[Found]:
    return [Found(0, len(text), text)] if text else []


def _localised(find: Callable[[str, Conventions], list[Found]], **options: Any) -> ValueType:
    """Return a type whose values are read by their page's conventions."""

    def in_block(scan: Scan, block: Block) -> list[Found]:
        return [found.moved(block.start) for found in find(scan.plain_text(block), scan.conventions)]

    def in_field(scan: Scan, text: str) -> list[Found]:
        return find(text, scan.conventions.for_field(text))

    return ValueType(lambda text: find(text, ENGLISH), in_block, in_field=in_field, **options)


def _dates(least: precision.Precision) -> ValueType:
    """Return the type of dates that are at least so precise."""

    def with_periods(text: str, days: list[Found], language: str = "") -> list[Found]:
        periods = precision.find_partial_dates(text, days, least, language) if least != "day" else []
        return sorted([*days, *periods], key=lambda found: found.start)

    def in_block(scan: Scan, block: Block) -> list[Found]:
        return scan.in_block(on_page.dates_in, block) if least == "day" else on_page.periods_in(least, scan, block)

    return ValueType(
        lambda text: with_periods(text, dates.find_dates(text)),
        in_block,
        key=dates.date_key,
        parts=("end", "start", "time", "zone", "year"),
        traits=("range", "many_days", "long_range", "yearless", "struck", "superseded", "month_only", "year_only"),
        complete=dates.complete,
        in_field=lambda scan, text: with_periods(text, on_page.dates_in_text(scan, text), scan.conventions.language),
        role=on_page.role_of,
        roles=frozenset(on_page.ROLES),
    )


def _whole_line(scan: Scan, block: Block) -> list[Found]:
    """Return a line's text. A heading that is broken into lines is one text."""
    node = block.node
    if not (0 < block.level < 7 and node.end - node.start < LONGEST_BLOCK and node.tag[1:].isdigit()):
        return [Found(block.start, min(block.end, block.start + LONGEST_BLOCK), block.text[:LONGEST_BLOCK])]
    lines = scan.page.blocks_in(node.start, node.end)
    return [Found(block.start, lines[-1].end, " ".join(b.text for b in lines))] if lines[:1] == [block] else []


def _phones(scan: Scan, block: Block) -> list[Found]:
    written = [found.moved(block.start) for found in find_phones(block.text[:LONGEST_BLOCK])]
    links = (link for link in scan.links_in(block.start, block.end) if link.url.startswith("tel:"))
    dialled = ((link, found) for link in links for found in find_phones(unquote(link.url[4:]))[:1])
    for link, found in dialled:
        shown = next((other for other in written if other.start < link.end and link.start < other.end), None)
        own = shown or Found(link.start, link.end, found.value)
        written = [*(other for other in written if other is not shown), replace(own, confidence=1.0)]
    return sorted(written, key=lambda found: found.start)


def _opening_hours(_: str) -> ValueType:
    from ontocrawl.values.hours import find_hours, hours_in  # slow to import, and few classes have hours

    return ValueType(find_hours, hours_in)


_BUILT_IN = {
    "acronym": ValueType(find_acronyms, traits=("dated", "bracketed")),
    "code": ValueType(find_codes, key=lambda value: folding.key(value).replace(" ", "")),
    "date": _dates("day"),
    "duration": _localised(
        durations.find_durations, key=lambda value: value["iso"], parts=durations.PARTS, traits=("range",)
    ),
    "email": ValueType(
        emails.find_emails, emails.emails_in, key=str, complete=emails.complete, traits=("shared", "placeholder")
    ),
    "image": ValueType(
        links.find_urls,
        links.images_in,
        key=address,
        traits=links.IMAGE_TRAITS,
        on_page=lambda scan, _: scan.once(links.images_on),
        in_field=links.url_in_field,
        in_span=links.images_in_span,
    ),
    "money": replace(
        _localised(money.find_money, key=money.money_key, parts=money.PARTS, traits=("range",)),
        in_block=lambda scan, block: scan.in_block(sums.sums_in, block),
        role=prices.role_of,
        roles=frozenset(prices.ROLES),
    ),
    "name": ValueType(_whole, lambda scan, block: scan.subjects.in_block(block), traits=tuple(subjects.SIGNS)),
    "number": _localised(find_numbers, key=number_key),
    "organization_name": ValueType(find_organizations, traits=("institution", "unit", "proper_name")),
    "person_name": ValueType(
        find_names,
        elements.names_in,
        key=name_key,
        traits=("set_apart", "titled", "inverted"),
        in_field=elements.names_in_field,
        in_span=elements.names_in_span,
        role=elements.name_role,
        roles=elements.ROLES,
    ),
    "phone": ValueType(find_phones, _phones, key=lambda value: "".join(filter(str.isdigit, value))[-9:]),
    "place": ValueType(
        find_places,
        key=place_key,
        parts=("city", "region", "country"),
        traits=("city", "country", "confirmed", "unlisted"),
    ),
    "postal_address": ValueType(
        postal.address_in_field,
        lambda scan, block: scan.across_lines(postal.find_addresses, block, skip_heading=True),
        key=postal.address_key,
        parts=postal.PARTS,
        traits=("street", "city", "postcode", "box"),
    ),
    "quantity": _localised(
        quantities.find_quantities, key=quantities.quantity_key, parts=quantities.PARTS, traits=("range",)
    ),
    "text": ValueType(_whole, _whole_line),
    "time": ValueType(
        clock.find_times, on_page.times_in, key=lambda value: value["time"], parts=clock.PARTS, traits=("range",)
    ),
    "title": ValueType(_whole, lambda scan, block: find_titles(scan.page, block), traits=("long", "short", "numbered")),
    "url": ValueType(
        links.find_urls,
        links.urls_in,
        key=address,
        traits=("dated", "year"),
        in_field=links.url_in_field,
        in_span=links.urls_in_span,
    ),
    "year": ValueType(find_years_of_any_age),
    "yes_no": ValueType(find_answer),
}
TYPES = LateTable(_BUILT_IN)
TYPES.defer(["opening_hours"], _opening_hours)
TYPES.defer(BUNDLED["value_types"], partial(bundled, "value_types"))
TYPES |= {
    name: ValueType(memoised(finder_of(plugin)))
    for name, plugin in plugins("value_types").items()
    if name in COMMON_NAMES or name not in (*TYPES, "choice")
}
#: The variants of `date` that also take a month, or a month or a year. A slot's `precision` selects one.
_PARTIAL_DATES = {"date/month": _dates("month"), "date/year": _dates("year")}


@cache
def value_type(name: str) -> ValueType:
    """Return the type of a name in TYPES, or a variant of `date` such as `date/month`. Any other name gives `text`."""
    return _PARTIAL_DATES.get(name) or TYPES.get(name) or TYPES["text"]


def names_a_type(name: str | None, own_names: Container[str]) -> bool:
    """Return whether a name in a domain means a value type, given the domain's classes or concepts."""
    return name in TYPES and not (name in COMMON_NAMES and name in own_names)

"""Goes between a slot's values and their places on a page, in both directions."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from ontocrawl.agents.candidates.text import MOST_SCANNED, candidates_at, candidates_in
from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.agreement import agrees
from ontocrawl.page import Span
from ontocrawl.text.word_lists import word_set
from ontocrawl.urls import site_host
from ontocrawl.values import Found
from ontocrawl.values.dates.days import find_dates
from ontocrawl.values.found import READINGS, part_of
from ontocrawl.values.links import find_urls

if TYPE_CHECKING:
    from ontocrawl.lists.matching import TextFinder

#: A value of these types is just the words that stand for it.
WORDED = frozenset({"code", "name", "organization_name", "person_name", "text", "title"})


def values_at(
    context: PageContext, slot: Slot, spans: Iterable[Span], day_first: bool | None = None
) -> list[Candidate]:
    """Return the value in each span that a user, or a rule learned from one, has picked out.

    `day_first` says how a date in figures is to be read, if that is known.
    """
    found = (one for span in spans for one in _read(context, slot, span, day_first))
    return [Candidate(one, context.page.block_at(one.start), slot.type) for one in found]


def places_of(context: PageContext, slot: Slot, answer: str) -> list[Span]:
    """Return where the page's text shows a value that a user gave: as it was typed, or in any form of its type."""
    spans = finder_of(context).find(answer)
    if slot.type in WORDED:
        return spans or (finder_of(context).find_reordered(answer) if slot.type == "person_name" else [])
    candidates = chain(_typed_values(context, slot), values_at(context, slot, spans))
    if slot.type == "date":  # the page's own signs of which number is the day may mislead
        days = [(one.found.start, one.found.end) for one in _typed_values(context, slot)]
        candidates = chain(candidates, *(values_at(context, slot, days, order) for order in (True, False)))
    right = (c.found for c in candidates if is_answer(context.domain, slot, answer, c.found.value))
    return sorted({(found.start, found.end) for found in right if found.start < found.end})


def day_orders(context: PageContext, slot: Slot, answer: str, span: Span) -> set[bool]:
    """Return the values of `day_first` under which a span gives a date that a user gave."""
    read = ((order, one) for order in (True, False) for one in values_at(context, slot, [span], order))
    return {order for order, one in read if is_answer(context.domain, slot, answer, one.found.value)}


def is_answer(domain: Domain, slot: Slot, answer: str, value: Any) -> bool:
    """Return whether a value as it is claimed would give the answer. A date may yet lack its year."""
    return any(agrees(domain, slot, answer, held) for held in _as_held(slot, answer, value) if held is not None)


def is_placeholder(text: str) -> bool:
    """Return whether a text only says that there is no value, as "n/a" does."""
    return text.lower() in word_set(__package__, "placeholders")


def _read(context: PageContext, slot: Slot, span: Span, day_first: bool | None) -> list[Found]:
    text = context.page.text[slice(*span)]
    if slot.type in WORDED:
        return [Found(*span, " ".join(text.split()))]
    if slot.type == "date" and day_first is not None and (days := find_dates(text, day_first)):
        return [days[0].moved(span[0])]
    if slot.part == "minutes" and text.isdecimal():  # its label has the unit
        return [Found(*span, one.value) for one in slot.kind.in_text(f"{text} min")]
    if slot.type == "url" and (written := _written_address(context, *span)):
        return [written]
    return [candidate.found for candidate in candidates_at(context, slot, [span])][: None if slot.rules.many else 1]


def _written_address(context: PageContext, start: int, end: int) -> Found | None:
    """Return the address that a span spells out, if its link leads to another host, as one that counts clicks does."""
    written = next(iter(find_urls(context.page.text[start:end])), None)
    link = context.scan.link_over(Found(start, end, None))
    return written.moved(start) if written and link and site_host(link.url) != site_host(written.value) else None


def _as_held(slot: Slot, answer: str, value: Any) -> Iterator[Any]:
    for reading in value.get(READINGS) or [value] if isinstance(value, dict) else [value]:
        whole = slot.kind.complete(reading, answer[:4] if slot.type == "date" and answer[:4].isdecimal() else None)
        yield part_of(whole, slot.part) if slot.part and whole is not None else whole


@once_per_page
def finder_of(context: PageContext) -> "TextFinder":
    """Return the page's finder of typed texts."""
    from ontocrawl.lists.matching import TextFinder  # late, as it brings in all of list finding

    return TextFinder(context.page)


@once_per_page
def _typed_values(context: PageContext, slot: Slot) -> list[Candidate]:
    page = context.page
    if slot.kind.on_page:
        return [Candidate(f, page.block_at(f.start), slot.type) for f in slot.kind.on_page(context.scan, None)]
    return [candidate for block in page.blocks[:MOST_SCANNED] for candidate in candidates_in(context, slot, block)]

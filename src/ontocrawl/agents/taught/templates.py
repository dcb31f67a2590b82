"""Applies the template that was taught for a page's site and design: its values, its rows, and its class."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING
from zlib import crc32

from ontocrawl.agents.conditions.labels import split_entries
from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.agents.reasons import Reason, ReasonKind, adjustment
from ontocrawl.agents.records import record_of
from ontocrawl.agents.results import Claim, ListedThing, Role, Verdict
from ontocrawl.agents.taught.locating import values_at
from ontocrawl.domain import Slot
from ontocrawl.domain.model import parsed_wrapper
from ontocrawl.layout import layout_of
from ontocrawl.models.slot_model import SiteTemplate
from ontocrawl.page import OWN_REGIONS, Page, Span
from ontocrawl.urls import NO_URL, site_host
from ontocrawl.values import Found

if TYPE_CHECKING:
    from ontocrawl.lists import Wrapper

#: The weight of a value in its taught place. It outweighs the templates, and yields to a known kind of document.
TAUGHT = 12.0
#: What other values lose on a page that has nothing in the taught place, if some labelled page had nothing there.
EMPTY_PLACE = -3.0
#: The share of a template's formats that a page of its host must have, and a page whose host can't be compared.
LIKENESS, CLOSE_LIKENESS = 0.5, 0.7
#: What a template adds to its class's verdict, on a page that is close to it and has this many of its values or more.
CASE, CASE_WEIGHT, TELLING_VALUES = "a taught template", 6.0, 2


def formats_of(page: Page) -> frozenset[int]:
    """Return hashes of the formats of a page's own lines. Menus and footers are the same in all of a site's designs."""
    formats = layout_of(page).formats
    elements = {formats.of(block).elements for block in page.blocks if block.region in OWN_REGIONS}
    return frozenset(crc32(" ".join(own).encode(errors="replace")) for own in elements)


def host_of(page: Page) -> str:
    """Return the host by which a page's template is known; empty for a file, and where the URL is unknown."""
    return "" if page.url == NO_URL else site_host(page.url)


def likeness(formats: Collection[int], page_formats: frozenset[int]) -> float:
    """Return the share of a design's formats that a page has."""
    return len(page_formats.intersection(formats)) / max(len(formats), 1)


def with_taught_claims(context: PageContext, slot: Slot, claims: Iterable[Claim]) -> Iterable[Claim]:
    """Return a slot's claims as the page's template, if it has one, adds to them or speaks against them."""
    for template, wrapper, _ in _fitting(context):
        if wrapper.records or slot.name not in wrapper.fields or not context.domain.is_a(template.cls, slot.owner):
            continue
        if values := values_at(context, slot, _spans(context, template)[slot.name], template.day_first):
            return [*(_claim(context, slot, template, value) for value in values), *claims]
        if not wrapper.fields[slot.name].required:
            reason = adjustment(EMPTY_PLACE, "its taught place is empty")
            return [replace(c, weight=c.weight + EMPTY_PLACE, reasons=(*c.reasons, reason)) for c in claims]
    return claims


def with_taught_verdict(context: PageContext, verdicts: list[Verdict]) -> list[Verdict]:
    """Return the verdicts, best first, with what a template that the page fills adds to its class."""
    if (cls := next(_presented(context), None)) is None:
        return verdicts
    own = next((v for v in verdicts if (v.role, v.cls) == (Role.CONTENT, cls)), Verdict(Role.CONTENT, cls, CASE))
    reason = Reason(ReasonKind.CASE, "has its values where the labelled pages have theirs", CASE_WEIGHT, CASE)
    raised = replace(own, score=own.score + CASE_WEIGHT, reasons=(*own.reasons, reason))
    return sorted([raised, *(verdict for verdict in verdicts if verdict is not own)], key=lambda v: -v.score)


def presents_one(context: PageContext, cls: str) -> bool:
    """Return whether a page fills a template for the pages that present one thing of a class."""
    return any(context.domain.is_a(own, cls) for own in _presented(context))


@once_per_page
def taught_rows(context: PageContext, cls: str) -> list[ListedThing]:
    """Return the things of a class that a template of records finds on the page."""
    for template, wrapper, _ in _fitting(context):
        if wrapper.records and context.domain.is_a(template.cls, cls):
            slots, things = context.domain.slots(template.cls), []
            for row in wrapper.rows(context.page):
                cells = [(slots[name], cell) for name, cell in row.items() if name in slots]
                values = [(slot, value) for slot, cell in cells for value in _in_cell(context, template, slot, *cell)]
                link = context.scan.link_over(Found(*row[wrapper.records.head].span, None))
                claims = tuple(_claim(context, slot, template, value) for slot, value in values)
                things += [ListedThing(claims, link.url if link else None)] if claims else []
            if things:
                return things
    return []


def _in_cell(context: PageContext, template: SiteTemplate, slot: Slot, text: str, span: Span) -> list[Candidate]:
    if slot.type == "url" and "://" in text:
        return [Candidate(Found(*span, text), context.page.block_at(span[0]), slot.type)]
    return values_at(context, slot, split_entries(context, [span]) if slot.rules.many else [span], template.day_first)


def _presented(context: PageContext) -> Iterator[str]:
    """Yield the class of each template that finds, in the right form, every value that all its lessons had."""
    for template, wrapper, share in _fitting(context):
        if share >= CLOSE_LIKENESS and not wrapper.records:
            text, spans = context.page.text, _spans(context, template)
            values = {name: [text[start:end] for start, end in own] for name, own in spans.items()}
            is_whole = not any(field.is_amiss(values[name]) for name, field in wrapper.fields.items())
            if is_whole and sum(map(bool, values.values())) >= TELLING_VALUES:
                yield template.cls


@once_per_page
def _fitting(context: PageContext) -> list[tuple[SiteTemplate, "Wrapper", float]]:
    """Return the templates that fit the page, with their wrappers and likeness, the most alike first."""
    domain, host = context.domain, host_of(context.page)
    if not (possible := [one for one in domain.templates if one.host == host or not (one.host and host)]):
        return []
    formats = formats_of(context.page)
    rated = sorted(((likeness(one.formats, formats), one) for one in possible), key=lambda pair: -pair[0])
    return [
        (one, parsed_wrapper(one.wrapper), share)
        for share, one in rated
        if share >= (LIKENESS if one.host and host else CLOSE_LIKENESS)
    ]


@once_per_page
def _spans(context: PageContext, template: SiteTemplate) -> dict[str, list[Span]]:
    return parsed_wrapper(template.wrapper).spans(context.page)


def _claim(context: PageContext, slot: Slot, template: SiteTemplate, value: Candidate) -> Claim:
    pages = "a labelled page" if template.pages == 1 else f"{template.pages} labelled pages"
    reasons = (Reason(ReasonKind.TAUGHT, f"in the place that {pages} of its site taught", TAUGHT),)
    record = record_of(context, slot, value) if slot.rules.record else None
    evidence = context.evidence(value.found, value.block)
    return Claim(slot.owner, slot.name, value.found.value, reasons, TAUGHT, evidence, record)

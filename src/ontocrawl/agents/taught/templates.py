"""Applies the template that was taught for a page's site and design: its values, its rows, and its class."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from msgspec import structs

from ontocrawl.agents.conditions.labels import split_entries
from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.agents.reasons import Reason, ReasonKind, adjustment
from ontocrawl.agents.records import record_of
from ontocrawl.agents.results import Claim, ListedThing, Role, Verdict
from ontocrawl.agents.taught.likeness import (
    CLOSE_LIKENESS,
    LIKENESS,
    differences,
    formats_of,
    host_of,
    is_familiar,
    likeness,
)
from ontocrawl.agents.taught.locating import WORDED, is_placeholder, values_at
from ontocrawl.domain import Slot
from ontocrawl.domain.model import parsed_wrapper
from ontocrawl.models.slot_model import SiteTemplate
from ontocrawl.page import Span
from ontocrawl.values import Found

if TYPE_CHECKING:
    from ontocrawl.lists import Wrapper

#: The weight of a value in its taught place. It outweighs the templates, and yields to a known kind of document.
TAUGHT = 12.0
#: What it loses by a doubt, which makes it doubtful. With more doubts than this, it is no value.
DOUBT, MOST_DOUBTS = -3.0, 1
#: What other values lose on a page that has nothing in the taught place: if some labelled page had nothing there,
#: and if none did, so that the value may just have moved.
EMPTY_PLACE, VACATED_PLACE = -3.0, -1.0
#: What a template adds to its class's verdict, on a page that is close to it and has this many of its values or more.
CASE, CASE_WEIGHT, TELLING_VALUES = "a taught template", 6.0, 2


@dataclass(frozen=True, slots=True, eq=False)
class _Fit:
    """A template that a page has the design of."""

    template: SiteTemplate
    wrapper: "Wrapper"
    #: The share of its formats that the page has.
    share: float
    #: What speaks against all of the page's values.
    doubts: tuple[str, ...]


def with_taught_claims(context: PageContext, slot: Slot, claims: Iterable[Claim]) -> Iterable[Claim]:
    """Return a slot's claims as the page's template, if it has one, adds to them or speaks against them."""
    fits = [
        fit
        for fit in _fitting(context)
        if slot.name in fit.wrapper.fields and not fit.wrapper.records
        if context.domain.is_a(fit.template.cls, slot.owner)
    ]
    for fit in fits:
        if taught := _in_place(context, fit, slot):
            return [*taught, *claims]
        if not (fit.doubts or fit.wrapper.fields[slot.name].required):
            return _lowered(claims, EMPTY_PLACE)
    return _lowered(claims, VACATED_PLACE) if any(fit in _filled(context) for fit in fits) else claims


def with_taught_verdict(context: PageContext, verdicts: list[Verdict]) -> list[Verdict]:
    """Return the verdicts, best first, with what a template that the page fills adds to its class."""
    if (cls := next((fit.template.cls for fit in _presenting(context)), None)) is None:
        return verdicts
    own = next((v for v in verdicts if (v.role, v.cls) == (Role.CONTENT, cls)), Verdict(Role.CONTENT, cls, CASE))
    reason = Reason(ReasonKind.CASE, "has its values where the labelled pages have theirs", CASE_WEIGHT, CASE)
    raised = replace(own, score=own.score + CASE_WEIGHT, reasons=(*own.reasons, reason))
    return sorted([raised, *(verdict for verdict in verdicts if verdict is not own)], key=lambda v: -v.score)


def presents_one(context: PageContext, cls: str) -> bool:
    """Return whether a page fills a template for the pages that present one thing of a class."""
    return any(context.domain.is_a(fit.template.cls, cls) for fit in _presenting(context))


@once_per_page
def taught_rows(context: PageContext, cls: str) -> list[ListedThing]:
    """Return the things of a class that a template of records finds on the page.

    A page that has as much of the design of one thing's page lists nothing: its records are such as "related items".
    """
    as_one = max(map(_shared_formats, _presenting(context)), default=0)
    for fit in _fitting(context):
        is_listing = fit.wrapper.records and context.domain.is_a(fit.template.cls, cls)
        if is_listing and _shared_formats(fit) > as_one and (things := _listed(context, fit)):
            return things
    return []


def _in_place(context: PageContext, fit: _Fit, slot: Slot) -> list[Claim]:
    claims: list[Claim] = []
    for span in _spans(context, fit)[slot.name]:
        unlike = differences(fit.template, slot.name, context.page, span)
        if len(doubts := (*fit.doubts, *unlike)) <= MOST_DOUBTS:
            values = values_at(context, slot, [span], fit.template.day_first)
            claims += (_claim(context, slot, fit.template, value, doubts) for value in values)
    return claims


def _listed(context: PageContext, fit: _Fit) -> list[ListedThing]:
    slots, head = context.domain.slots(fit.template.cls), fit.wrapper.records.head if fit.wrapper.records else ""
    rows = []
    for row in fit.wrapper.rows(context.page):
        cells = [(slots[name], cell) for name, cell in row.items() if name in slots]
        if values := [(slot, value) for slot, cell in cells for value in _in_cell(context, fit.template, slot, *cell)]:
            rows.append((values, context.scan.link_over(Found(*row[head].span, None))))
    filled = {slot for values, _ in rows for slot, _ in values}
    lacking = next((slot for slot in slots.values() if slot not in filled and _is_telling(fit, slot)), None)
    doubts = [f"no row has a {lacking.name}, as all labelled ones did"] if lacking else fit.doubts
    return [
        ListedThing(tuple(_claim(context, s, fit.template, v, doubts) for s, v in values), link.url if link else None)
        for values, link in rows
    ]


def _is_telling(fit: _Fit, slot: Slot) -> bool:
    """Return whether a slot tells a listing from others that are set alike. Any words or link would fill the rest."""
    records = (record for example in fit.wrapper.examples for record in example.records)
    is_typed = slot.type not in (*WORDED, "url")
    return is_typed and slot.name in fit.wrapper.fields and all(record.get(slot.name) for record in records)


def _in_cell(context: PageContext, template: SiteTemplate, slot: Slot, text: str, span: Span) -> list[Candidate]:
    if slot.type == "url" and "://" in text:
        return [Candidate(Found(*span, text), context.page.block_at(span[0]), slot.type)]
    if is_placeholder(text):
        return []
    return values_at(context, slot, split_entries(context, [span]) if slot.rules.many else [span], template.day_first)


def _presenting(context: PageContext) -> Iterator[_Fit]:
    """Yield the filled templates that find, in the right form, every value that all their lessons had."""
    for fit in _filled(context):
        values = {name: [context.page.text[slice(*s)] for s in own] for name, own in _spans(context, fit).items()}
        if not any(field.is_amiss(values[name]) for name, field in fit.wrapper.fields.items()):
            yield fit


@once_per_page
def _filled(context: PageContext) -> list[_Fit]:
    """Return the templates of one thing's page that the page is close to, and has several values of."""
    close = (f for f in _fitting(context) if f.share >= CLOSE_LIKENESS and not (f.wrapper.records or f.doubts))
    return [fit for fit in close if sum(map(bool, _spans(context, fit).values())) >= TELLING_VALUES]


@once_per_page
def _fitting(context: PageContext) -> list[_Fit]:
    """Return the templates that fit the page, the most alike first. Off its own host, one must be beyond doubt."""
    page, host, fits = context.page, host_of(context.page), []
    possible = [one for one in context.domain.templates if one.host == host or not (one.host and host)]
    formats = formats_of(page) if possible else frozenset()
    for one in possible:
        if (share := likeness(one.formats, formats)) >= (LIKENESS if one.host and host else CLOSE_LIKENESS):
            doubts = () if is_familiar(one, page) else ("the page lacks the lines that all labelled pages have",)
            fits += [_Fit(one, parsed_wrapper(one.wrapper), share, doubts)] if one.host == host or not doubts else []
    return sorted(fits, key=lambda fit: -fit.share)


@once_per_page
def _spans(context: PageContext, fit: _Fit) -> dict[str, list[Span]]:
    text, spans = context.page.text, fit.wrapper.spans(context.page)
    return {name: [span for span in own if not is_placeholder(text[slice(*span)])] for name, own in spans.items()}


def _shared_formats(fit: _Fit) -> float:
    return fit.share * len(fit.template.formats)


def _lowered(claims: Iterable[Claim], loss: float) -> list[Claim]:
    reason = adjustment(loss, "its taught place is empty")
    stated = (claim for claim in claims if not is_placeholder(str(claim.value)))
    return [structs.replace(claim, weight=claim.weight + loss, reasons=(*claim.reasons, reason)) for claim in stated]


def _claim(context: PageContext, slot: Slot, template: SiteTemplate, value: Candidate, doubts: Sequence[str]) -> Claim:
    pages = "a labelled page" if template.pages == 1 else f"{template.pages} labelled pages"
    taught = Reason(ReasonKind.TAUGHT, f"in the place that {pages} of its site taught", TAUGHT)
    reasons = (taught, *(adjustment(DOUBT, doubt) for doubt in doubts))
    record = record_of(context, slot, value) if slot.rules.record else None
    evidence = context.evidence(value.found, value.block)
    return Claim(slot.owner, slot.name, value.found.value, reasons, TAUGHT + DOUBT * len(doubts), evidence, record)

"""Puts a user's label in the place of all that the cases said of a page."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

import msgspec
from sqlalchemy import Connection

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CLASS_SLOT, LABELLED, Claim, Evidence, Role, Verdict
from ontocrawl.agents.slot_selection import listings_for, relations_for
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.default_templates import FREE_TEXT
from ontocrawl.domain.vocabulary import naming_slot
from ontocrawl.errors import OntocrawlError
from ontocrawl.page import Region
from ontocrawl.store.access.judgements import PageLabel
from ontocrawl.store.access.readings import PackedPage
from ontocrawl.store.access.versions import Version, load_version
from ontocrawl.store.structs import Choice, Mention, ReadPage
from ontocrawl.urls import address

LABEL_SCORE = 1000.0
#: How far a stand-in name is below the least weight that wins, and how long it may be.
JUST_BELOW, LONGEST_NAME = 0.01, 150

#: By the id of its URL, a page's label and its body.
Labelled = Mapping[int, tuple[PageLabel, Version]]


def labels_on(connection: Connection, pages: Iterable[PackedPage], labels: Mapping[str, PageLabel]) -> Labelled:
    own = ((page, labels.get(address(page.url))) for page in pages) if labels else ()
    return {page.url_id: (label, load_version(connection, page.version_id)) for page, label in own if label}


def with_labels(pages: list[ReadPage], labels: Labelled, domain: Domain) -> list[ReadPage]:
    """Return the pages with users' labels as their verdicts. A label whose class the domain has lost is left aside."""
    usable = {at: own for at, own in labels.items() if own[0].cls is None or own[0].cls in domain.classes}
    return [_labelled(page, *usable[page.url_id], domain) if page.url_id in usable else page for page in pages]


def _labelled(page: ReadPage, label: PageLabel, version: Version, domain: Domain) -> ReadPage:
    role, reading, rule = Role(label.role), page.reading, f"judgement {label.judgement}"
    reasons = (note(f"labelled by {rule}"),)
    verdict = Verdict(role, label.cls and _family(domain, label.cls), LABELLED, LABEL_SCORE, reasons)
    claims = list(reading.claims) if label.cls else []
    if label.cls and verdict.cls and reading.is_read:
        known = {(claim.cls, claim.slot) for claim in claims}
        claims += _claims(version, verdict, known, domain)
        if role is Role.CONTENT and label.cls != verdict.cls:
            evidence = Evidence("", field="user")
            claims.append(Claim(verdict.cls, CLASS_SLOT, label.cls, (note(rule),), LABEL_SCORE, evidence))
    return replace(page, reading=replace(reading, verdict=verdict, rivals=(), claims=tuple(claims), model_scores=None))


def _family(domain: Domain, cls: str) -> str:
    """Return the class that cases give to such pages, so that the page's parts and its entity stay what they were."""
    given = {case.gives.class_ for case in domain.spec.cases.values() if case.gives.role == Role.CONTENT.value}
    return next((name for name in domain.lineage(cls) if name in given), cls)


def _claims(version: Version, verdict: Verdict, known: Container[tuple[str, str]], domain: Domain) -> list[Claim]:
    """Extract a labelled page's claims for the slots that are not `known`, and offer a name for its thing.

    Reading looked only for the classes that it believed in.
    """
    try:
        context = PageContext(version.parsed(), domain)
    except OntocrawlError:
        return []
    own = domain.slots_below([verdict.cls or ""]) if verdict.role in (Role.CONTENT, Role.PART) else []
    slots = dict.fromkeys([*own, *relations_for(domain, [verdict]), *listings_for(domain, [verdict])])
    extractor, naming = Extractor(context), naming_slot(domain, verdict.cls or "")
    claims = [claim for slot in slots for claim in extractor.claims(slot) if (claim.cls, claim.slot) not in known]
    return [*claims, *_stand_in_names(context, naming)] if naming and verdict.role is Role.CONTENT else claims


def _stand_in_names(context: PageContext, slot: Slot) -> Iterator[Claim]:
    """Yield what a page calls itself, if anything, as a claim that is just too weak to win by itself.

    That is a value of the slot's type in its headline or title, or else the first of those whole.
    """
    regions = context.regions
    lines = [*(line for line in regions["headline"] if line.level), *regions[Region.TITLE], *regions["headline"]]
    lines = lines[:1] if slot.type in FREE_TEXT else lines  # any line passes for free text
    typed = ((found.start, found.end) for line in lines for found in context.values(slot.recogniser, line))
    whole = ((line.start, min(line.end, line.start + LONGEST_NAME)) for line in lines if line.text)
    for start, end in islice(chain(typed, whole), 1):
        name, reasons = context.page.text[start:end], (note("is what the page that a user labelled calls itself"),)
        yield Claim(slot.owner, slot.name, name, reasons, slot.rules.least - JUST_BELOW, Evidence(name, start, end))


def name_labelled(mention: Mention, head: ReadPage, domain: Domain) -> None:
    """Name the thing of a page that a user labelled, if no name has won: by the best that lost, or by its address."""
    slot = naming_slot(domain, mention.cls) if head.reading.verdict.case == LABELLED else None
    if slot and mention.value(slot.name) is None:
        reasons = (note("is the address of the page that a user labelled"),)
        unnamed = Choice(
            address(head.url), 0.0, reasons, head.url, head.url, head.version_id, field="url", probability=0
        )
        best, *others = mention.choices.get(slot.name) or [unnamed]
        mention.choices[slot.name] = [msgspec.structs.replace(best, won=True), *others]

"""Puts a user's label in the place of all that the cases said of a page."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sqlalchemy import Connection

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CLASS_SLOT, Claim, Evidence, Role, Verdict
from ontocrawl.agents.slot_selection import listings_for, relations_for
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.store.access.judgements import PageLabel
from ontocrawl.store.access.readings import PackedPage
from ontocrawl.store.access.versions import Version, load_version
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import address

#: Stands for the case in the verdict of a labelled page. No case of a domain has a space in its name.
LABELLED = "a label"
LABEL_SCORE = 1000.0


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
        claims += [c for c in _claims(page, version, verdict, domain) if (c.cls, c.slot) not in known]
        if role is Role.CONTENT and label.cls != verdict.cls:
            evidence = Evidence("", field="user")
            claims.append(Claim(verdict.cls, CLASS_SLOT, label.cls, (note(rule),), LABEL_SCORE, evidence))
    return replace(page, reading=replace(reading, verdict=verdict, rivals=(), claims=tuple(claims), model_scores=None))


def _family(domain: Domain, cls: str) -> str:
    """Return the class that cases give to such pages, so that the page's parts and its entity stay what they were."""
    given = {case.gives.class_ for case in domain.spec.cases.values() if case.gives.role == Role.CONTENT.value}
    return next((name for name in domain.lineage(cls) if name in given), cls)


def _claims(page: ReadPage, version: Version, verdict: Verdict, domain: Domain) -> list[Claim]:
    """Extract a labelled page's claims anew, since reading looked only for the classes that it believed in."""
    try:
        extractor = Extractor(PageContext(version.parsed(), domain))
    except OntocrawlError:
        return []
    own = domain.slots_below([verdict.cls or ""]) if verdict.role in (Role.CONTENT, Role.PART) else []
    slots = dict.fromkeys([*own, *relations_for(domain, [verdict]), *listings_for(domain, [verdict])])
    return [claim for slot in slots for claim in extractor.claims(slot)]

"""Read one page for `extract`: the claims about the thing that it presents, or about each thing that it lists."""

from dataclasses import replace

from ontocrawl.agents.classify.subclasses import class_claims
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.reader import read
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CONVINCING, Claim, Reading, Role, Verdict
from ontocrawl.domain import Domain
from ontocrawl.extraction.things import PageClaims
from ontocrawl.page import Page

VOUCHED = (note("the user says so"),)


def read_page(page: Page, domain: Domain, cls: str | None, finds_next: bool = False) -> PageClaims:
    """Return a page's claims. With `cls`, the page is taken to present or list things of that class.

    With `finds_next`, its reading has the link to the next page.
    """
    claims = _claims(page, domain, cls)
    if not finds_next:
        return claims
    from ontocrawl.lists.pagination import next_link  # late, since it brings in all of list finding

    link = next_link(page)
    return replace(claims, reading=replace(claims.reading, next_url=link.url if link else None))


def _claims(page: Page, domain: Domain, cls: str | None) -> PageClaims:
    if cls is None or len(domain.classes) > 1 or domain.listings:
        reading = replace(read(page, domain), hints=(), hub=None)
        if cls is None or _is_about(reading, domain, cls):
            return PageClaims(page.url, reading)
    context = PageContext(page, domain)
    # The things that the page lists, a list of claims for each. If there are any, it presents none.
    if listed := []:
        return PageClaims(page.url, _reading(context, Role.LIST, cls, []), listed)
    extractor = Extractor(context)
    claims = [claim for slot in domain.slots_below([cls]) for claim in extractor.claims(slot)]
    claims += class_claims(context, extractor, [cls])
    return PageClaims(page.url, _reading(context, Role.CONTENT, cls, claims))


def _is_about(reading: Reading, domain: Domain, cls: str) -> bool:
    """Return whether the domain's own cases find that a page presents a thing of the class, or lists some."""
    if reading.verdict.role is Role.CONTENT and domain.is_a(reading.verdict.cls, cls):
        return True
    listings = {(slot.owner, slot.name) for slot in domain.listings if slot.owner in domain.lineage(cls)}
    return any((claim.cls, claim.slot) in listings for claim in reading.claims)


def _reading(context: PageContext, role: Role, cls: str, claims: list[Claim]) -> Reading:
    page, verdict = context.page, Verdict(role, cls, None, CONVINCING, VOUCHED)
    return Reading(verdict, page.title, tuple(claims), front=context.is_front, limits=tuple(page.limits))

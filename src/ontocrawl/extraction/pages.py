"""Read one page for `extract`: the claims about the thing that it presents, or about each thing that it lists."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from msgspec import structs

from ontocrawl.agents.classify.subclasses import class_claims
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.listings import listed_things
from ontocrawl.agents.reader import read
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CONVINCING, Claim, Evidence, Reading, Role, Verdict
from ontocrawl.domain import Domain
from ontocrawl.extraction.things import PageClaims
from ontocrawl.layout import layout_of
from ontocrawl.page import Page
from ontocrawl.urls import NO_URL

#: The labels of a page that are kept to suggest fields, and the characters of each.
MOST_LABELS, LONGEST_LABEL = 300, 30

VOUCHED = (note("the user says so"),)


def read_page(page: Page, domain: Domain, cls: str | None) -> PageClaims:
    """Return a page's claims. With `cls`, the page is taken to present or list things of that class."""
    found = _claims(page, domain, cls)
    if page.url != NO_URL:
        return found
    reading = replace(found.reading, claims=tuple(_as_written(found.reading.claims, page)))
    return replace(found, reading=reading, listed=[_as_written(claims, page) for claims in found.listed])


def labels_on(page: Page) -> tuple[str, ...]:
    """Return the first of the labels that a page marks as such."""
    texts = (page.text[slice(*pair.label)] for pair in layout_of(page).labels if pair.is_marked)
    short = (" ".join(text.split()) for text in texts if len(text) <= LONGEST_LABEL and not text[:1].isdigit())
    return tuple(dict.fromkeys(islice(short, MOST_LABELS)))


def _claims(page: Page, domain: Domain, cls: str | None) -> PageClaims:
    if cls is None or len(domain.classes) > 1 or domain.listings:
        reading = replace(read(page, domain), hints=(), hub=None)
        if cls is None or _is_about(reading, domain, cls):
            return PageClaims(page.url, reading, [row.claims for row in reading.rows])
    context = PageContext(page, domain)
    extractor = Extractor(context)
    if listed := listed_things(context, extractor, cls):
        return PageClaims(page.url, _reading(context, Role.LIST, cls, []), listed)
    claims = [claim for slot in domain.slots_below([cls]) for claim in extractor.claims(slot)]
    claims += [*class_claims(context, extractor, [cls]), *_own_address(context, cls)]
    reading = replace(_reading(context, Role.CONTENT, cls, claims), also_rans=tuple(extractor.also_rans))
    return PageClaims(page.url, reading)


def _own_address(context: PageContext, cls: str) -> list[Claim]:
    """Return the page's address as a last resort for a slot `url`, which on a listing is each thing's link."""
    slot, url = context.domain.slots(cls).get("url"), context.page.url
    if slot is None or slot.type != "url":
        return []
    reasons = (note("is the address of its page"),)
    return [Claim(slot.owner, slot.name, url, reasons, slot.rules.least, Evidence(url, field="url"))]


def _as_written(claims: Iterable[Claim], page: Page) -> list[Claim]:
    """Return the claims of a page whose URL is unknown, with its relative links left relative."""
    written = {link.url: link.node.attrs.get("href") for link in page.links if link.node}
    return [
        structs.replace(claim, value=written.get(claim.value) or claim.value[len(NO_URL) - 1 :])
        if isinstance(claim.value, str) and claim.value.startswith(NO_URL)
        else claim
        for claim in claims
        if claim.evidence.field != "url"
    ]


def _is_about(reading: Reading, domain: Domain, cls: str) -> bool:
    """Return whether the domain's own cases find that a page presents a thing of the class, or lists some."""
    if (reading.verdict.role is Role.CONTENT or reading.rows) and domain.is_a(reading.verdict.cls, cls):
        return True
    listings = {(slot.owner, slot.name) for slot in domain.listings if slot.owner in domain.lineage(cls)}
    return any((claim.cls, claim.slot) in listings for claim in reading.claims)


def _reading(context: PageContext, role: Role, cls: str, claims: list[Claim]) -> Reading:
    page, verdict = context.page, Verdict(role, cls, None, CONVINCING, VOUCHED)
    return Reading(verdict, page.title, tuple(claims), front=context.is_front, limits=tuple(page.limits))

"""Weighs claims by their formats: as their own page uses them, and as the other pages of the site do."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ontocrawl.agents.reasons import adjustment
from ontocrawl.agents.results import Claim, Role, Support
from ontocrawl.domain import Domain, Slot
from ontocrawl.models.scoped import fit_formats
from ontocrawl.store.structs import ReadPage

#: The weight that a claim gains for each unit of log odds, and at most.
PER_ODDS, MOST_GAIN = 0.5, 1.2
#: A format is learned from at least this many other things.
LEAST_THINGS = 3

_Place = tuple[ReadPage, int]


def with_formats_learned(pages: list[ReadPage], domain: Domain) -> list[ReadPage]:
    """Return a site's pages with their claims reweighed by their formats."""
    supports = dict(_site_supports(pages, domain))
    return [
        with_claims(
            page,
            [supported(c, c.support, supports.get((page, at))) for at, c in enumerate(page.reading.claims)],
        )
        for page in pages
    ]


def with_claims(page: ReadPage, claims: list[Claim]) -> ReadPage:
    """Return the page with other claims."""
    return replace(page, reading=replace(page.reading, claims=tuple(claims)))


def supported(claim: Claim, *supports: Support | None) -> Claim:
    """Return the claim with each support's gain in its weight and among its reasons."""
    for support in filter(None, supports):
        reasons = (*claim.reasons, adjustment(support.gain, support.reason))
        claim = replace(claim, weight=round(claim.weight + support.gain, 3), reasons=reasons, support=None)
    return claim


def _site_supports(pages: list[ReadPage], domain: Domain) -> Iterator[tuple[_Place, Support]]:
    """Yield what claims gain by their places. Pages of one class share a template, with a place for each slot."""
    candidates: dict[Slot, list[tuple[_Place, Claim, float]]] = defaultdict(list)
    for page in pages:
        verdict = page.reading.verdict
        if verdict.role is Role.CONTENT and verdict.cls:
            for slot, at, claim, odds in _contests(page, domain.slots(verdict.cls)):
                candidates[slot].append(((page, at), claim, odds))
    for slot, found in candidates.items():
        # A value that stands on many pages in one place, as in a header, is one piece of evidence.
        distinct = {(claim.format, slot.key(claim.value)): odds for _, claim, odds in found}
        fits = dict(zip(distinct, fit_formats([(odds, form) for (form, _), odds in distinct.items()]), strict=True))
        executor: dict[int, set[ReadPage]] = defaultdict(set)
        for (page, _), claim, _ in found:
            executor[claim.format].add(page)
        for place, claim, _ in found:
            fit = fits[claim.format, slot.key(claim.value)]
            gain = round(max(min(PER_ODDS * fit.gain, MOST_GAIN), -MOST_GAIN), 1)
            if gain and min(fit.others, len(executor[claim.format]) - 1) >= LEAST_THINGS:
                yield place, Support(gain, f"{fit.right} of {fit.others} values in this place on like pages are right")


def _contests(page: ReadPage, slots: dict[str, Slot]) -> Iterator[tuple[Slot, int, Claim, float]]:
    """Yield the claims for slots of one value, each with its lead over its best rival."""
    rivals: dict[Slot, list[tuple[int, Claim]]] = defaultdict(list)
    for at, claim in enumerate(page.reading.claims):
        if (slot := slots.get(claim.slot)) and slot.owner == claim.cls and not slot.rules.many:
            rivals[slot].append((at, claim))
    for slot, claims in rivals.items():
        first, second = sorted([slot.rules.least, *(claim.weight for _, claim in claims)], reverse=True)[:2]
        for at, claim in claims:
            if claim.format:
                yield slot, at, claim, claim.weight - (second if claim.weight == first else first)

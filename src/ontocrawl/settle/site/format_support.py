"""Weighs claims by their formats: as their own page uses them, and as the other pages of the site do."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from ontocrawl.agents.reasons import SITE, adjustment
from ontocrawl.agents.results import Claim, Role, Support
from ontocrawl.agents.taught.locating import is_placeholder
from ontocrawl.domain import Domain, Slot
from ontocrawl.models.scoped import fit_formats
from ontocrawl.store.structs import ReadPage

#: The weight that a claim gains for each unit of log odds, and at most.
PER_ODDS, MOST_GAIN = 0.5, 1.2
#: A format is learned from at least this many other things.
LEAST_THINGS = 3
#: A fitted slot has no written rule that knows the site better, so it gains more.
PER_ODDS_FITTED, MOST_GAIN_FITTED = 1.2, 2.5
#: What a fitted slot's value loses by standing on this share of a site's pages, on a page that has one of its own.
#: Plain text is spared, as a kind or a category may well be the same throughout.
UNVARYING, UNVARYING_SHARE = -2.0, 0.8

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
        reasons = (*claim.reasons, adjustment(support.gain, support.reason, SITE))
        claim = structs.replace(claim, weight=round(claim.weight + support.gain, 3), reasons=reasons, support=None)
    return claim


class _Candidate(NamedTuple):
    """A claim for a slot of one value, with its value's key and its lead over its best rival."""

    place: _Place
    claim: Claim
    key: str
    lead: float


def _site_supports(pages: list[ReadPage], domain: Domain) -> Iterator[tuple[_Place, Support]]:
    """Yield what claims gain by their places. Pages of one class share a template, with a place for each slot."""
    presenting = [(page, v.cls) for page in pages if (v := page.reading.verdict).role is Role.CONTENT and v.cls]
    candidates: dict[Slot, list[_Candidate]] = defaultdict(list)
    for page, cls in presenting if len(presenting) > LEAST_THINGS else ():
        for slot, at, claim, lead in _contests(page, domain.slots(cls)):
            candidates[slot].append(_Candidate((page, at), claim, slot.key(claim.value), lead))
    for slot, found in candidates.items():
        showing: dict[int, set[ReadPage]] = defaultdict(set)
        for (page, _), claim, _, _ in found:
            showing[claim.format].add(page)
        # A value that stands on many pages in one place, as in a header, is one piece of evidence.
        distinct = {(claim.format, key): lead for _, claim, key, lead in found}
        fits = dict(zip(distinct, fit_formats([(lead, form) for (form, _), lead in distinct.items()]), strict=True))
        per_odds, most = (PER_ODDS_FITTED, MOST_GAIN_FITTED) if slot.rules.fitted else (PER_ODDS, MOST_GAIN)
        unvarying = _unvarying(slot, found) if slot.rules.fitted and slot.type != "text" else set()
        for place, claim, key, _ in found:
            fit = fits[claim.format, key]
            if place in unvarying:
                yield place, Support(UNVARYING, "the same on the site's other pages")
            elif min(fit.others, len(showing[claim.format]) - 1) < LEAST_THINGS or is_placeholder(str(claim.value)):
                continue
            elif gain := round(max(min(per_odds * fit.gain, most), -most), 1):
                yield place, Support(gain, f"{fit.right} of {fit.others} values in this place on like pages are right")


def _unvarying(slot: Slot, found: list[_Candidate]) -> set[_Place]:
    """Return the claims whose value nearly all pages have, on the pages where a value of their own comes close."""
    pages: dict[str, set[ReadPage]] = defaultdict(set)
    for (page, _), _, key, _ in found:
        pages[key].add(page)
    least = max(UNVARYING_SHARE * len(set().union(*pages.values())), LEAST_THINGS + 1)
    close = (one for one in found if one.claim.weight > slot.rules.least + UNVARYING)
    contested = {one.place[0] for one in close if len(pages[one.key]) == 1}
    return {one.place for one in found if len(pages[one.key]) >= least and one.place[0] in contested}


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

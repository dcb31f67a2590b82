"""Finds the values that belong to a site rather than to the things on it, such as its name or its owner's address."""

from collections import defaultdict
from collections.abc import Iterator

from ontocrawl.domain import Domain
from ontocrawl.settle.site.whole import Whole
from ontocrawl.values import key

#: A value that this many wholes share is the site's.
SHARED_BY = 3

Mark = tuple[str, str, str]


def boilerplate_of(wholes: list[Whole], domain: Domain) -> set[Mark]:
    """Return the owner, slot and key of each claim that is the site's own, among the slots marked `distinct`."""
    holders: dict[Mark, set[Whole]] = defaultdict(set)
    for whole in wholes:
        for mark in _marks(whole, domain):
            holders[mark].add(whole)
    fronts = [(whole, f" {key(whole.head.reading.title)} ") for whole in wholes if whole.head.reading.front][:SHARED_BY]
    return {
        mark
        for mark, sharing in holders.items()
        if len(sharing) >= SHARED_BY
        or any(f" {mark[2]} " in title and not domain.is_a(front.cls, mark[0]) for front, title in fronts)
    }


def _marks(whole: Whole, domain: Domain) -> Iterator[Mark]:
    slots = domain.slots(whole.cls)
    for source in whole.sources:
        for claim in source.page.reading.claims:
            if (slot := slots.get(claim.slot)) and slot.rules.distinct and slot.owner == claim.cls:
                yield slot.owner, slot.name, slot.key(claim.value)

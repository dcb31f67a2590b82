"""Co-training's second view of a page: the structures, on its site's hubs, that link to it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import TypeVar

from ontocrawl.agents.results import Hub, Role
from ontocrawl.models.bits import places_of
from ontocrawl.store.structs import ReadPage

#: Structures are generalised from this many neighbouring links to pages of one class.
WINDOWS = (2, 3)
#: A page seeds structures for a class from this belief on.
POSITIVE = 0.5
#: Every structure is taken to link to this many further pages that are of no class.
SMOOTHING = 1.5
LEAST_MEMBERS = 3

Class = TypeVar("Class", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Vote:
    """A structure's word on one page: `right` of its `others` further pages are of the class."""

    share: float
    right: int
    others: int
    hub: str


def hub_votes(pages: Iterable[ReadPage], beliefs: Mapping[str, Mapping[Class, float]]) -> dict[str, dict[Class, Vote]]:
    """Return, for each address and class, the vote of the surest structure that links to it.

    No page vouches for itself.
    """
    votes: dict[str, dict[Class, Vote]] = defaultdict(dict)
    for hub, urls in _hubs(pages):
        targets, known = hub.addresses, list(map(beliefs.get, hub.addresses))
        for cls in {cls for found in known if found for cls, belief in found.items() if belief >= POSITIVE}:
            own = [None if found is None else found.get(cls, 0.0) for found in known]
            for structure in sorted(_structures(hub, [at for at, b in enumerate(own) if b and b >= POSITIVE])):
                members = [(targets[at], urls[at], b) for at in places_of(structure) if (b := own[at]) is not None]
                for target, vote in _votes(members):
                    if cls not in votes[target] or vote.share > votes[target][cls].share:
                        votes[target][cls] = vote
    return votes


def _hubs(pages: Iterable[ReadPage]) -> Iterator[tuple[Hub, list[str]]]:
    """Yield each hub with the addresses that its links lead to in the end, and with the URL of each link's page.

    Of a list in another shard only a few links are known, without their structures. So those of a class count as one.
    """
    pooled: dict[str | None, dict[str, tuple[str, str]]] = defaultdict(dict)
    for page in pages:
        hub, verdict = page.reading.hub, page.reading.verdict
        if hub and hub.builders:
            targets = tuple(page.redirects.get(target, target) for target in hub.addresses)
            yield Hub(targets, hub.headings, hub.builders), [page.url] * len(targets)
        elif hub and verdict.role is Role.LIST:
            for target, heading in zip(hub.addresses, hub.headings, strict=True):
                pooled[verdict.cls].setdefault(target, (heading, page.url))
    for links in pooled.values():
        headings, urls = zip(*links.values(), strict=True)
        under: dict[str, int] = defaultdict(int)
        for at, heading in enumerate(headings):
            under[heading] |= 1 << at
        yield Hub(tuple(links), headings, ((sum(under.values()),), tuple(under.values()))), list(urls)


def _structures(hub: Hub, positives: Sequence[int]) -> set[int]:
    """Return what each builder makes of each window, and all of them together, as the links that fit."""
    found: set[int] = set()
    for size in WINDOWS:
        for first in range(len(positives) - size + 1):
            window = sum(1 << at for at in positives[first : first + size])
            met = [[mask for mask in masks if mask & window == window] for masks in hub.builders]
            built = [reduce(and_, masks) for masks in met if masks]
            found.update(built, [reduce(and_, built)] if built else ())
    return found


def _votes(members: list[tuple[str, str, float]]) -> Iterator[tuple[str, Vote]]:
    if len(members) < LEAST_MEMBERS:
        return
    total, right = sum(b for _, _, b in members), sum(b >= POSITIVE for _, _, b in members)
    for target, hub, own in members:
        others = len(members) - 1
        yield target, Vote((total - own) / (others + SMOOTHING), right - (own >= POSITIVE), others, hub)

"""Co-training's second view of a page: the structures, on its site's hubs, that link to it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import TypeVar

from ontocrawl.agents.results import Hub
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
    for page in pages:
        if not (hub := page.reading.hub):
            continue
        targets = [page.redirects.get(target, target) for target in hub.addresses]
        known = [beliefs.get(target) for target in targets]
        for cls in {cls for found in known if found for cls, belief in found.items() if belief >= POSITIVE}:
            own = [None if found is None else found.get(cls, 0.0) for found in known]
            for structure in sorted(_structures(hub, [at for at, b in enumerate(own) if b and b >= POSITIVE])):
                members = [(targets[at], b) for at in places_of(structure) if (b := own[at]) is not None]
                for target, vote in _votes(members, page.url):
                    if cls not in votes[target] or vote.share > votes[target][cls].share:
                        votes[target][cls] = vote
    return votes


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


def _votes(members: list[tuple[str, float]], hub: str) -> Iterator[tuple[str, Vote]]:
    if len(members) < LEAST_MEMBERS:
        return
    total, right = sum(b for _, b in members), sum(b >= POSITIVE for _, b in members)
    for target, own in members:
        others = len(members) - 1
        yield target, Vote((total - own) / (others + SMOOTHING), right - (own >= POSITIVE), others, hub)

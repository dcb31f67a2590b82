"""Lays out communities: each in a disc of its own, and within it by springs.

Lengths are pixels. A drawing is never scaled down, so that its names stay legible.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import networkx as nx

from ontocrawl.mediator.queries.communities import CommunityPeriod, FoundCommunity

#: The room between discs and around a drawing, how far discs may lie from its middle, and how much wider than high
#: they spread.
GAP, HALF_WIDTH, WIDENING = 16, 540, 2.6
#: A name's room: the width of a letter, and the height of a line.
LETTER, LINE = 7.6, 17
SMALLEST_DOT, LARGEST_DOT = 3, 10
#: How far apart the springs hold the members of a disc.
SPRING_LENGTH = 2.2


class Detail(NamedTuple):
    """How much of each community is drawn."""

    members: int
    #: How many of them are named, where there is room.
    named: int
    #: A disc's radius for each root of its members.
    spread: int


OVERVIEW, CLOSE_UP = Detail(30, 3, 19), Detail(60, 60, 42)


class Disc(NamedTuple):
    """A community's place in a drawing."""

    x: float
    y: float
    radius: float
    community: FoundCommunity


class Dot(NamedTuple):
    """A member's place in a drawing. `disc` counts from 0."""

    id: str
    x: float
    y: float
    radius: float
    disc: int


@dataclass(frozen=True, slots=True)
class Drawing:
    """The shapes that show some communities."""

    #: Left, top, width and height.
    box: tuple[int, int, int, int]
    discs: list[Disc]
    dots: list[Dot]
    named: list[Dot]
    lines: list[tuple[Dot, Dot]]


def drawn(
    period: CommunityPeriod,
    communities: Sequence[FoundCommunity],
    names: dict[str, str],
    detail: Detail,
    marked: Collection[str] = (),
) -> Drawing:
    """Lay out some of a period's communities. `marked` members are drawn however few their ties, and named first."""
    discs: list[Disc] = []
    dots: dict[str, Dot] = {}
    for community in communities:
        members = [one for rank, one in enumerate(community.members) if rank < detail.members or one in marked]
        radius = round(detail.spread * math.sqrt(len(members)) + GAP, 1)
        discs.append(Disc(*next(spot for spot in _spiral() if _is_free(spot, radius, discs)), radius, community))
        dots |= {dot.id: dot for dot in _dots(period.graph, members, discs[-1], len(discs) - 1)}
    foremost = (member for community in communities for member in community.members[: detail.named])
    named = _with_room([dots[member] for member in dict.fromkeys([*marked, *foremost]) if member in dots], names)
    lines = [(dots[a], dots[b]) for a, b in period.graph.subgraph(dots).edges]
    return Drawing(_box(discs, named, names), discs, list(dots.values()), named, lines)


def _spiral() -> Iterator[tuple[float, float]]:
    angle = 0.0
    while True:
        yield round(WIDENING * angle * math.cos(angle), 1), round(angle * math.sin(angle), 1)
        angle += 0.2


def _is_free(spot: tuple[float, float], radius: float, discs: list[Disc]) -> bool:
    is_within = not discs or abs(spot[0]) + radius <= HALF_WIDTH
    return is_within and all(math.dist(spot, (disc.x, disc.y)) > radius + disc.radius + GAP for disc in discs)


def _dots(whole: nx.Graph, members: list[str], disc: Disc, number: int) -> Iterator[Dot]:
    graph = nx.Graph()
    graph.add_nodes_from(members)
    graph.add_edges_from(sorted(map(sorted, whole.subgraph(members).edges)))
    places = nx.spring_layout(graph, k=SPRING_LENGTH / math.sqrt(len(members)), seed=0)
    stretch = (disc.radius - GAP) / max(math.hypot(*place) for place in places.values())
    for member, (x, y) in places.items():
        size = min(SMALLEST_DOT + math.sqrt(whole.degree(member, weight="weight")), LARGEST_DOT)
        yield Dot(member, round(disc.x + stretch * x, 1), round(disc.y + stretch * y, 1), round(size, 1), number)


def _with_room(dots: list[Dot], names: dict[str, str]) -> list[Dot]:
    """Return the dots whose names cover no earlier one's."""

    def overlap(a: Dot, b: Dot) -> bool:
        reach = LETTER * (len(names[a.id]) + len(names[b.id])) / 2
        return abs(a.x - b.x) < reach and abs((a.y - a.radius) - (b.y - b.radius)) < LINE

    named: list[Dot] = []
    for dot in dots:
        if not any(overlap(dot, other) for other in named):
            named.append(dot)
    return named


def _box(discs: list[Disc], named: list[Dot], names: dict[str, str]) -> tuple[int, int, int, int]:
    xs = [disc.x + side * disc.radius for disc in discs for side in (-1, 1)]
    xs += [dot.x + side * LETTER * len(names[dot.id]) / 2 for dot in named for side in (-1, 1)]
    ys = [disc.y + side * disc.radius for disc in discs for side in (-1, 1)]
    left, top = min(xs) - GAP, min(ys) - GAP
    return round(left), round(top), round(max(xs) + GAP - left), round(max(ys) + GAP - top)

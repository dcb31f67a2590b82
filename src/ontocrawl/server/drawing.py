"""Lays out a period's communities: each in a disc of its own, and within it by springs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import networkx as nx

from ontocrawl.mediator.queries.communities import CommunityPeriod

#: The communities that are drawn, and the members of each.
MOST_COMMUNITIES, MOST_MEMBERS = 12, 30
#: A disc's radius for each root of its members, the room between discs, and how much wider than high they spread.
SPREAD, GAP, WIDENING = 21, 16, 2.6
#: A name's room: the width of a letter, and the height of a line.
LETTER, LINE = 8.4, 19
MOST_NAMED = 3
SMALLEST_VIEW = 900, 380


@dataclass(frozen=True, slots=True)
class Dot:
    """A member's place in a drawing."""

    id: str
    x: float
    y: float
    radius: float
    community: int
    is_named: bool


@dataclass(frozen=True, slots=True)
class Drawing:
    """The shapes that show a period's communities."""

    box: str
    #: Each community's centre and radius.
    discs: list[tuple[float, float, float]]
    dots: list[Dot]
    lines: list[tuple[Dot, Dot]]


def drawn(period: CommunityPeriod, names: dict[str, str]) -> Drawing:
    """Lay out a period's largest communities."""
    discs: list[tuple[float, float, float]] = []
    dots: dict[str, Dot] = {}
    labels: list[tuple[float, float, float]] = []
    for number, community in enumerate(period.communities[:MOST_COMMUNITIES]):
        members = community.members[:MOST_MEMBERS]
        radius = round(SPREAD * math.sqrt(len(members)) + GAP, 1)
        left, top = next(spot for spot in _spiral() if all(math.dist(spot, d[:2]) > radius + d[2] + GAP for d in discs))
        discs.append((left, top, radius))
        graph = nx.Graph()
        graph.add_nodes_from(members)
        graph.add_edges_from(sorted(map(sorted, period.graph.subgraph(members).edges)))
        places = nx.spring_layout(graph, k=2.2 / math.sqrt(len(members)), seed=0)
        stretch = (radius - GAP) / max(math.hypot(*place) for place in places.values())
        for rank, member in enumerate(members):
            x, y = round(left + stretch * places[member][0], 1), round(top + stretch * places[member][1], 1)
            half = LETTER * len(names[member]) / 2
            is_named = rank < MOST_NAMED and all(abs(x - a) > half + w or abs(y - b) > LINE for a, b, w in labels)
            labels += [(x, y, half)] * is_named
            size = round(min(3 + math.sqrt(period.graph.degree(member, weight="weight")), 10), 1)
            dots[member] = Dot(member, x, y, size, number, is_named)
    lines = [(dots[a], dots[b]) for a, b in period.graph.subgraph(dots).edges]
    return Drawing(_box(discs), discs, list(dots.values()), lines)


def _spiral() -> Iterator[tuple[float, float]]:
    angle = 0.0
    while True:
        yield round(WIDENING * angle * math.cos(angle), 1), round(angle * math.sin(angle), 1)
        angle += 0.2


def _box(discs: list[tuple[float, float, float]]) -> str:
    sides = []
    for axis, least in enumerate(SMALLEST_VIEW):
        low = min((disc[axis] - disc[2] for disc in discs), default=0)
        high = max((disc[axis] + disc[2] for disc in discs), default=0)
        length = max(high - low + (6 if axis == 0 else 2) * GAP, least)
        sides.append(((low + high - length) / 2, length))
    return " ".join(f"{number:.0f}" for pair in zip(*sides, strict=True) for number in pair)

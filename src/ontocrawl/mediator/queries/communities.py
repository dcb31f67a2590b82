"""Communities of practice: those who make things together in each period, and what becomes of them in the next."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

import networkx as nx
from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.domain.schema import Community as Relation
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.queries.associates import year_of
from ontocrawl.mediator.rows import entity_named, entity_rows, unknown_entity
from ontocrawl.values import key

#: A thing with more makers than this says nothing of who works with whom.
MOST_MAKERS = 30
LEAST_MEMBERS = 3
#: A community goes on in a later one if they share this much of the smaller.
LEAST_OVERLAP = 0.2
#: Below 1, Louvain's method keeps a group together rather than cutting it into teams.
RESOLUTION = 0.7


@dataclass(frozen=True, slots=True)
class Work:
    """A thing that several made together, by their ids."""

    makers: tuple[str, ...]
    year: int | None


@dataclass(eq=False)
class FoundCommunity:
    """Those who work together in one period.

    `members` are ids, the best connected first. `events` are of born, continued, merged, split and ended.
    """

    id: str
    members: list[str]
    before: list["FoundCommunity"] = field(default_factory=list)
    after: list["FoundCommunity"] = field(default_factory=list)
    events: list[str] = field(default_factory=list)

    @property
    def period(self) -> str:
        return self.id.partition("/")[0]


@dataclass(frozen=True, slots=True)
class CommunityPeriod:
    """The communities of some years.

    `graph` joins those who made something together. An edge has their `works`, and its `weight`.
    """

    label: str
    graph: nx.Graph
    communities: list[FoundCommunity]


@dataclass(frozen=True, slots=True)
class History:
    """The communities of each period, and their members' names."""

    periods: list[CommunityPeriod]
    names: dict[str, str]

    def named(self, words: str) -> list[str]:
        """Return the ids of those whose names hold all words, whole names first; or the one whose id that is."""
        if words in self.names:
            return [words]
        wanted, keys = key(words).split(), {member: key(name) for member, name in self.names.items()}
        found = (member for member, name in keys.items() if wanted and all(word in name for word in wanted))
        return sorted(found, key=lambda member: (keys[member].split() != wanted, keys[member], member))

    def communities_of(self, member: str) -> list[tuple[int, FoundCommunity]]:
        """Return a member's communities, the latest first, each with its period's place."""
        places = reversed(list(enumerate(self.periods)))
        return [
            (at, community) for at, period in places for community in period.communities if member in community.members
        ]


def relations_of(domain: Domain) -> dict[str, Relation]:
    found = {name: cls.community for name, cls in domain.classes.items() if cls.community}
    if not found:
        raise OntocrawlError("no class of the domain has `community`, which names the relation that joins people")
    return found


def member_named(connection: Connection, domain: Domain, name: str) -> str:
    """Return the id of the entity that a user means, among those that can be members."""
    for cls, relation in relations_of(domain).items():
        if entity := entity_named(connection, domain, name, domain.slots(cls)[relation.of].target):
            return entity.id
    raise unknown_entity(name)


def history(connection: Connection, domain: Domain, years: int, around: str | None = None) -> History:
    """Return the communities in periods of some years, the last of which ends with the latest work.

    `around` keeps one entity's communities.
    """
    names: dict[str, str] = {}
    works = []
    for cls, relation in relations_of(domain).items():
        for row in entity_rows(connection, domain, cls):
            makers = {maker["id"]: maker["name"] or "" for maker in row.get(relation.of) or ()}
            if 1 < len(makers) <= MOST_MAKERS:
                works.append(Work(tuple(sorted(makers)), year_of(row.get(relation.when or ""))))
                names |= makers
    periods = [_period(label, own, names) for label, own in _by_period(works, years)]
    _trace(periods)
    if around:
        periods = [kept for period in periods if (kept := _around(period, around))]
    return History(periods, names)


def _by_period(works: Sequence[Work], years: int) -> Iterator[tuple[str, list[Work]]]:
    """Yield each period's label and works.

    A work without a date joins, in each period, those of its makers who were active then; if none ever were, it counts
    as of the latest.
    """
    last = max((work.year for work in works if work.year), default=None)
    if last is None:
        yield from [("undated", list(works))] * bool(works)
        return
    dated: dict[int, list[Work]] = defaultdict(list)
    for work in works:
        if work.year:
            dated[(last - work.year) // years].append(work)
    known = {maker for work in works if work.year for maker in work.makers}
    for back in sorted(dated, reverse=True):
        active, end = {maker for work in dated[back] for maker in work.makers}, last - back * years
        undated = (
            Work(tuple(m for m in work.makers if m in active or not (back or m in known)), None)
            for work in works
            if not work.year
        )
        yield f"{end - years + 1}-{end}" if years > 1 else str(end), [*dated[back], *undated]


def _period(label: str, works: Sequence[Work], names: dict[str, str]) -> CommunityPeriod:
    counts: Counter[tuple[str, str]] = Counter()
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for work in sorted(works, key=lambda work: work.makers):
        for pair in combinations(work.makers, 2):
            counts[pair] += 1
            weights[pair] += 1 / (len(work.makers) - 1)  # a work gives each of its makers the same strength
    graph = nx.Graph()
    graph.add_edges_from((*pair, {"works": counts[pair], "weight": round(weights[pair], 4)}) for pair in sorted(counts))
    strength = dict(graph.degree(weight="weight"))
    groups = [sorted(group, key=lambda one: (-round(strength[one], 3), names[one], one)) for group in _groups(graph)]
    groups.sort(key=lambda members: (-len(members), names[members[0]], members[0]))
    return CommunityPeriod(
        label, graph, [FoundCommunity(f"{label}/{at}", members) for at, members in enumerate(groups, 1)]
    )


def _groups(graph: nx.Graph) -> Iterator[set[str]]:
    # The method is seeded, and numbers spare it the order of a set of strings, so the result is the same each time.
    ids = list(graph)
    for group in nx.community.louvain_communities(
        nx.convert_node_labels_to_integers(graph), resolution=RESOLUTION, seed=0
    ):
        if len(group) >= LEAST_MEMBERS:
            yield {ids[number] for number in group}


def _trace(periods: Sequence[CommunityPeriod]) -> None:
    for earlier, later in pairwise(periods):
        was_in = {member: community for community in earlier.communities for member in community.members}
        for new in later.communities:
            for old, shared in Counter(was_in[member] for member in new.members if member in was_in).items():
                # Students come and go around one who stays.
                has_same_heart = old.members[0] == new.members[0]
                if has_same_heart or (shared > 1 and shared >= LEAST_OVERLAP * min(len(old.members), len(new.members))):
                    old.after.append(new)
                    new.before.append(old)
    for period in periods:
        for community in period.communities:
            community.events += [{0: "born", 1: "continued"}.get(len(community.before), "merged")]
            community.events += ["split"] * (len(community.after) > 1)
            community.events += ["ended"] * (not community.after and period is not periods[-1])


def _around(period: CommunityPeriod, entity: str) -> CommunityPeriod | None:
    own = [community for community in period.communities if entity in community.members]
    return CommunityPeriod(period.label, period.graph.subgraph(own[0].members), own) if own else None

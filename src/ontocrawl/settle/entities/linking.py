"""Groups mentions into entities. Only those that share a mark are compared, the surest marks first."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import islice

from ontocrawl.domain import Domain
from ontocrawl.domain.schema import ASSOCIATE
from ontocrawl.settle.entities.clusters import MentionCluster
from ontocrawl.settle.mentions.identifiers import BLOCK, WEAK, group_behind
from ontocrawl.settle.mentions.judged import JUDGED, KEPT, MERGED
from ontocrawl.settle.site.sameness import is_dated_by_day
from ontocrawl.store.structs import Mention

Fits = Callable[[MentionCluster, MentionCluster], bool]


def linked(mentions: Sequence[Mention], domain: Domain) -> list[list[Mention]]:
    """Group mentions into entities by the marks that they share."""
    holders: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        for mark in (*mention.identifiers, *mention.ties):
            holders[mark].append(mention)
    links = _Links(domain)
    # A user's later word outranks an earlier one.
    for mark in sorted((mark for mark in holders if mark.startswith(JUDGED)), reverse=True):
        links.obey(mark, holders[mark])
    for mark in sorted(mark for mark, own in holders.items() if len(own) > 1 and mark[0] not in (JUDGED, BLOCK)):
        if len(clusters := links.clusters_of(holders[mark])) == 1:
            continue
        if mark.startswith(WEAK):  # these sort last
            fits = _weakly_fitting(group_behind(mark, domain, holders[mark][0].cls))
            if sum(cluster.presented for cluster in clusters) > 1 and is_dated_by_day(domain, holders[mark][0].cls):
                links.attach([cluster for cluster in clusters if cluster.presented], partial(_is_one_occasion, domain))
                clusters = links.clusters_of(holders[mark])
            links.attach(clusters, fits, presented_stay_apart=True)
        else:
            links.attach(clusters, partial(_surely_fits, domain))
    return links.groups_of(mentions)


def _surely_fits(domain: Domain, a: MentionCluster, b: MentionCluster) -> bool:
    """Return whether two clusters that share a sure mark are one thing.

    Bob and Robert Roe may share an address. So may a Wei and a Jun Wang, if it is their office's.
    """
    if a.is_split_from(b) or a.is_told_apart_from(b, domain):
        return False
    return not (a.is_crowded or b.is_crowded) or a.is_named_like(b)


def _is_one_occasion(domain: Domain, a: MentionCluster, b: MentionCluster) -> bool:
    return a.is_same_occasion_as(b, domain) and _surely_fits(domain, a, b)


@lru_cache(maxsize=256)
def _weakly_fitting(group: tuple[str, ...]) -> Fits:
    def fits(a: MentionCluster, b: MentionCluster) -> bool:
        if a.is_split_from(b) or not a.is_named_like(b):
            return False
        # People move, so a rare name with any further evidence, or a shared associate, outweighs a difference.
        is_vouched_for = ASSOCIATE in group or (len(group) > 1 and bool(a.forms) and not a.is_crowded)
        return is_vouched_for or not a.differs_from(b)

    return fits


class _Links(dict[Mention, MentionCluster]):
    """The cluster of each mention that was compared."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain

    def __missing__(self, mention: Mention) -> MentionCluster:
        self[mention] = cluster = MentionCluster(mention, self._domain)
        return cluster

    def clusters_of(self, mentions: Sequence[Mention]) -> list[MentionCluster]:
        return list(dict.fromkeys(map(self.__getitem__, mentions)))

    def groups_of(self, mentions: Iterable[Mention]) -> list[list[Mention]]:
        alone = [[mention] for mention in mentions if mention not in self]
        return [*(cluster.mentions for cluster in dict.fromkeys(self.values())), *alone]

    def obey(self, mark: str, mentions: Sequence[Mention]) -> None:
        judgement, _, side = mark.rpartition(":")
        if side != KEPT:
            self.attach(self.clusters_of(mentions), lambda a, b: not a.is_split_from(b))
        if side != MERGED:
            for cluster in self.clusters_of(mentions):
                cluster.sides.setdefault(judgement, side)

    def attach(self, clusters: list[MentionCluster], fits: Fits, presented_stay_apart: bool = False) -> None:
        """Join each cluster to the one before it that it fits. Those that fit several join only each other."""
        while len(clusters) > 1:
            heads: list[MentionCluster] = []
            torn: list[MentionCluster] = []
            for cluster in sorted(clusters, key=MentionCluster.precedence):
                # Those that are presented come first, so all the heads before one of them are presented too.
                rivals = () if presented_stay_apart and cluster.presented else enumerate(heads)
                fitting = list(islice((at for at, head in rivals if fits(head, cluster)), 2)) if heads else []
                if len(fitting) == 1:
                    heads[fitting[0]] = self._unite(heads[fitting[0]], cluster)
                else:
                    (torn if fitting else heads).append(cluster)
            clusters = [cluster for cluster in torn if not cluster.is_crowded or cluster.is_spelled_out]

    def _unite(self, a: MentionCluster, b: MentionCluster) -> MentionCluster:
        larger, smaller = (a, b) if len(a.mentions) >= len(b.mentions) else (b, a)
        larger.absorb(smaller)
        for mention in smaller.mentions:
            self[mention] = larger
        return larger

"""Names clusters by their pages' topics, and arranges them as the tree does."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ontocrawl.topics.index.clustering import NOISE
from ontocrawl.topics.mapping.similarity import TopicSets
from ontocrawl.topics.mapping.tree import ROOT, TopicTree, Weights

#: A label has at most so many topics, each on this share of the pages, besides the commonest.
MOST_IN_LABEL, LEAST_SHARE = 6, 0.15
#: A cluster stands under the narrowest topic that leads this share of its pages.
MOST_PAGES = 0.7


@dataclass(frozen=True, slots=True, eq=False)
class Cluster:
    """A cluster of pages.

    `label` has the share of its pages that each topic is on. `name` is that of `topic`, numbered if need be.
    """

    name: str
    topic: int
    label: Weights
    pages: NDArray[np.intp]


@dataclass(slots=True)
class Branch:
    """A topic with the clusters that stand under it, directly or in its own branches, and the number of their pages."""

    topic: int
    pages: int = 0
    clusters: list[Cluster] = field(default_factory=list)
    branches: list["Branch"] = field(default_factory=list)


def labelled(tree: TopicTree, sets: TopicSets, groups: NDArray[np.intp]) -> list[Cluster]:
    """Return the clusters with their labels, the largest first."""
    members = np.flatnonzero(groups != NOISE)
    members = members[groups[members].argsort(kind="stable")]
    parts = np.split(members, np.flatnonzero(np.diff(groups[members])) + 1) if len(members) else []
    clusters, taken = [], Counter[int]()
    for pages in sorted(parts, key=lambda pages: (-len(pages), pages[0])):
        topics = sets.topics[pages]
        shares = np.bincount(topics.ravel(), minlength=len(tree)) / len(pages)
        shares[ROOT] = 0
        common = np.argsort(-shares, kind="stable")[:MOST_IN_LABEL].tolist()
        label = {topic: float(shares[topic]) for topic in common if shares[topic] >= LEAST_SHARE or topic == common[0]}
        leaders, counts = np.unique(topics[:, 0], return_counts=True)
        covering = np.flatnonzero(counts @ tree.within[leaders] >= MOST_PAGES * len(pages))
        taken[topic := int(covering[-1])] += 1
        name = tree.names[topic] + (f" {taken[topic]}" if taken[topic] > 1 else "")
        clusters.append(Cluster(name, topic, label, pages))
    return clusters


def hierarchy(tree: TopicTree, clusters: list[Cluster]) -> Branch:
    """Arrange the clusters under their topics, and return the root.

    Branches and clusters come largest first. A topic that would only lead on to one other is left out.
    """
    branches = {ROOT: Branch(ROOT)}
    for cluster in clusters:
        for topic in (ROOT, *tree.paths[cluster.topic]):
            if topic not in branches:
                branches[tree.parents[topic]].branches.append(branches.setdefault(topic, Branch(topic)))
            branches[topic].pages += len(cluster.pages)
        branches[cluster.topic].clusters.append(cluster)
    for branch in reversed(branches.values()):
        below = (b.branches[0] if len(b.branches) == 1 and not b.clusters else b for b in branch.branches)
        branch.branches = sorted(below, key=lambda one: -one.pages)
    return branches[ROOT]

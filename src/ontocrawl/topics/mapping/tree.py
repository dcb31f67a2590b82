"""A domain's topics, numbered depth first, with the Wu-Palmer similarity of every pair."""

import hashlib
import json
from collections.abc import Mapping
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ontocrawl.domain import Domain
from ontocrawl.domain.schema import Topic
from ontocrawl.topics.mapping.analysis import words_of

#: Topics by number, each with a weight.
Weights = dict[int, float]

#: Stands above the topics that have no parent, and for "no topic" in arrays.
ROOT = 0


class TopicTree:
    """A domain's topics, numbered depth first."""

    def __init__(self, topics: Mapping[str, Topic]) -> None:
        children: dict[str | None, list[str]] = {}
        for name, topic in topics.items():
            children.setdefault(topic.is_a, []).append(name)
        tops = children.get(None, [])
        self.names, self.parents = [""], [ROOT]
        self.synonyms: list[tuple[str, ...]] = [()]
        #: Each topic's ancestors from the top, and itself.
        self.paths: list[tuple[int, ...]] = [()]
        #: The highest topic at or above each that is not broad. A broad one is its own.
        self.fields = [ROOT]
        self.broad = {ROOT}
        pending = [(name, ROOT) for name in reversed(tops)]
        while pending:
            (name, parent), number = pending.pop(), len(self.names)
            self.names.append(name.replace("_", " "))
            self.parents.append(parent)
            self.synonyms.append((self.names[-1], *topics[name].synonyms))
            self.paths.append((*self.paths[parent], number))
            self.fields.append(number if parent in self.broad else self.fields[parent])
            if name in children and (topics[name].broad or tops == [name]):
                self.broad.add(number)
            pending += [(child, number) for child in reversed(children.get(name, []))]

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps([self.synonyms, self.parents, self.fields]).encode()).hexdigest()[:16]

    @cached_property
    def folded_names(self) -> frozenset[str]:
        return frozenset(" ".join(words_of(name)) for name in self.names)

    @cached_property
    def within(self) -> NDArray[np.bool_]:
        """Whether the row's topic is the column's, or lies below it."""
        within = np.zeros((len(self), len(self)), bool)
        for topic, path in enumerate(self.paths):
            within[topic, list(path)] = True
        return within

    @cached_property
    def table(self) -> NDArray[np.float32]:
        """Wu and Palmer's similarity, with the root at depth 1. The root itself is like nothing."""
        depths = np.array([len(path) + 1 for path in self.paths], np.float32)
        common = np.ones((len(self), len(self)), np.float32)
        for topic in range(1, len(self)):
            common[topic] = common[self.parents[topic]] + self.within[:, topic]
        table = 2 * common / (depths[:, None] + depths)
        table[ROOT] = table[:, ROOT] = 0
        return table

    def totals(self, weights: Weights) -> Weights:
        """Return each topic's weight with that of all below it."""
        totals: Weights = {}
        for topic, weight in weights.items():
            for above in self.paths[topic]:
                totals[above] = totals.get(above, 0.0) + weight
        return totals

    def path_names(self, topic: int) -> list[str]:
        return [self.names[step] for step in self.paths[topic]]


@lru_cache(maxsize=8)
def tree_of(domain: Domain) -> TopicTree:
    return TopicTree(domain.spec.topics)

"""The test of whether a text is about a subject. It needs no other page, so a crawl and a filter can share it."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Self

from ontocrawl.errors import OntocrawlError
from ontocrawl.topics.mapping.analysis import code, topic_code
from ontocrawl.topics.mapping.enhancement import Enhancer, Keywords
from ontocrawl.topics.mapping.tree import ROOT, TopicTree, Weights
from ontocrawl.topics.search.queries import meaning_of

#: A text is about a subject from this relevance on.
RELEVANT = 0.5
#: The weight that a text then has on the subject's topics: so much, and so much for each root of its length.
LEAST_WEIGHT, PER_LENGTH = 0.4, 1 / 40
#: And this share of its weight on other topics.
OF_OTHERS = 0.12
#: Or the count that it has of each of the subject's words.
LEAST_COUNT, COUNT_PER_LENGTH = 2.0, 1 / 12
#: A subject has the topics with this share of its best one's weight, if that accounts for this share of its words.
CLEAR_SHARE, CLEAR_ENOUGH = 0.7, 0.3
#: What a topic of the same field counts when a link is judged.
SAME_FIELD = 0.3

_LISTING = re.compile(r"\b(?:and|or)\b|[,;&/，、]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Subject:
    """What a text may be about.

    No topic lies below another. A text that lacks the topics must have all `words`, which are codes.
    """

    topics: tuple[int, ...]
    words: tuple[int, ...] = ()
    #: If its terms narrow each other, as in "AI for health", the topics of each. A text needs some of each.
    facets: tuple[tuple[int, ...], ...] = ()
    is_everything: bool = False

    @classmethod
    def of(cls, about: str, enhancer: Enhancer) -> Self:
        """Return the subject that some words mean. Raise OntocrawlError if they mean nothing."""
        meaning, tree = meaning_of(about, enhancer), enhancer.tree
        if not (meaning.words or meaning.topics):
            raise OntocrawlError('--about needs words, such as --about "soil ecology"')
        words, named = tuple(map(code, meaning.words)), [enhancer.terms.topics[term] for term in meaning.terms]
        if not meaning.is_named:
            clear = (topic for topic, weight in meaning.topics.items() if weight >= CLEAR_SHARE)
            return cls(_highest(clear, tree) if meaning.sureness >= CLEAR_ENOUGH else (), words)
        if len(named) == 1 or _LISTING.search(about):
            return cls(_highest(chain(*named), tree), words)
        facets = [_highest(topics, tree) for topics in named]
        above = {step for topic in chain(*facets) for step in tree.paths[topic][:-1]}
        facets = [facet for facet in facets if above.isdisjoint(facet)] or facets
        return cls(_highest(chain(*facets), tree), words, tuple(facets))

    @classmethod
    def everything(cls, tree: TopicTree) -> Self:
        return cls(tuple(topic for topic in range(1, len(tree)) if tree.parents[topic] == ROOT), is_everything=True)

    @property
    def tokens(self) -> list[int]:
        return [*map(topic_code, chain(self.topics, *self.facets)), *self.words]

    def relevance(self, counts: Mapping[int, float], mass: float, length: float) -> float:
        """Return, from 0 to 1, the relevance of a text with these `tokens` counts, total topic weight and length."""
        weights = [sum(counts.get(topic_code(t), 0.0) for t in topics) for topics in (self.topics, *self.facets)]
        needed = LEAST_WEIGHT + PER_LENGTH * math.sqrt(length) + OF_OTHERS * max(mass - weights[0], 0)
        weight = min(weights)
        rarest = min((counts.get(word, 0.0) for word in self.words), default=0.0)
        return max(weight / (weight + needed), _by_count(rarest, length))

    def relevance_of(self, keywords: Keywords, topics: Weights, tree: TopicTree) -> float:
        counts = {word: keywords.count(word) for word in self.words}
        counts |= {topic_code(topic): weight for topic, weight in tree.totals(topics).items()}
        relevance = self.relevance(counts, sum(topics.values()), keywords.length)
        if not self.is_everything:
            return relevance
        # A whole tree has no words of its own, so each topic's name stands in: it may have no synonyms to back it.
        named = (count for term, count in keywords.terms.items() if term in tree.folded_names)
        return max(relevance, _by_count(max(named, default=0.0), keywords.length))

    def closeness(self, texts: Iterable[tuple[str, float]], enhancer: Enhancer) -> float:
        """Return, from 0 to 1, the relevance of a link's few words, where a part of the subject counts already."""
        keywords, tree = enhancer.keywords(texts), enhancer.tree
        fields = {tree.fields[topic] for topic in self.topics}
        weight = sum(
            worth * (1.0 if set(self.topics) & set(tree.paths[topic]) else SAME_FIELD * (tree.fields[topic] in fields))
            for topic, worth in enhancer.topics(keywords).items()
        )
        weight += len(set(keywords.codes.tolist()) & set(self.words)) / max(len(self.words), 1)
        return weight / (weight + LEAST_WEIGHT)


def _by_count(count: float, length: float) -> float:
    return count / (count + LEAST_COUNT + COUNT_PER_LENGTH * math.sqrt(length))


def _highest(topics: Iterable[int], tree: TopicTree) -> tuple[int, ...]:
    chosen = set(topics)
    return tuple(topic for topic in sorted(chosen) if chosen.isdisjoint(tree.paths[topic][:-1]))

"""From weighted text to weighted keywords, and from those to topics."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ontocrawl.topics.mapping.analysis import STOP_WORDS, Codes, per_word, word_code, words_of
from ontocrawl.topics.mapping.embeddings import Embeddings
from ontocrawl.topics.mapping.senses import Senses
from ontocrawl.topics.mapping.terms import Terms
from ontocrawl.topics.mapping.tree import TopicTree, Weights
from ontocrawl.topics.mapping.wordnet import nouns

#: What a keyword says of its topic beside a phrase: as a word with one sense, one with more, and through a thesaurus.
ONE_WORD, AMBIGUOUS, INFERRED = 0.7, 0.4, 0.2
#: Only so many of a text's other words are looked up, and only those of this weight.
MOST_INFERRED, LEAST_INFERRED = 40, 2.0
#: A word that WordNet counts this often is too common to tell a topic.
EVERYDAY = 12
#: A doubtful keyword keeps this share of its weight when none of its neighbours is of its field.
UNSUPPORTED = 0.3
#: With this much weight from its neighbours, a field has half of the support that it can have.
HALF_SUPPORT = 1.0


@dataclass(frozen=True, slots=True)
class Keywords:
    """Weighted counts of the tree's terms, and of the telling words outside of them.

    `codes` are all words in their order, with a 0 after each text, and `weights` are theirs.
    """

    terms: Mapping[str, float]
    others: Mapping[str, float]
    codes: Codes
    weights: NDArray[np.float64]

    @property
    def length(self) -> float:
        return float(self.weights @ (self.codes > 0))

    def count(self, code: int) -> float:
        return float(self.weights @ (self.codes == code))


class Enhancer:
    """Turns weighted text into keywords, and keywords into topics."""

    def __init__(self, tree: TopicTree, model: str | None = None) -> None:
        self.tree = tree
        self.terms = Terms(tree)
        self.embeddings = Embeddings(tree, model) if model and len(tree) > 1 else None
        self.fingerprint = f"{tree.fingerprint} {model or ''}"

    @cached_property
    def senses(self) -> Senses:
        return Senses(self.tree, self.terms)

    def keywords(self, texts: Iterable[tuple[str, float]]) -> Keywords:
        """Count the terms and the telling words of weighted texts."""
        terms, others = defaultdict[str, float](float), defaultdict[str, float](float)
        codes, weights, lengths = list[int](), list[float](), list[int]()
        for text, weight in texts:
            if written := words_of(text):
                found, outside = self.terms.find(text, written)
                for term in found:
                    terms[term] += weight
                for word in filter(is_telling, outside):
                    others[word] += weight
                codes += [*map(word_code, written), 0]
                weights.append(weight)
                lengths.append(len(written) + 1)
        return Keywords(terms, others, np.array(codes, np.uint32), np.repeat(np.array(weights), lengths))

    def topics(self, keywords: Keywords) -> Weights:
        """Return the weight of each topic.

        Each keyword adds to one topic: of those that it may mean, the one that the other keywords speak for.
        """
        meanings = [
            (
                math.log1p(count) * self._sureness(term),
                dict.fromkeys(self.terms.topics[term], 1.0),
                self._sureness(term),
            )
            for term, count in keywords.terms.items()
        ]
        meanings += [(math.log1p(count) * INFERRED, topics, 0.0) for count, topics in self._inferred(keywords.others)]
        support = defaultdict[int, float](float)
        for weight, topics, _ in meanings:
            for topic, likeness in topics.items():
                support[self.tree.fields[topic]] += weight * likeness / len(topics)
        found = defaultdict[int, float](float)
        for weight, topics, sureness in meanings:
            fits = {}
            for topic, likeness in topics.items():
                others = max(support[self.tree.fields[topic]] - weight * likeness / len(topics), 0)
                fits[topic] = likeness * (UNSUPPORTED + (1 - UNSUPPORTED) * others / (others + HALF_SUPPORT))
            best = max(fits, key=fits.__getitem__)
            found[best] += weight * max(fits[best], sureness)
        return dict(found)

    def _inferred(self, others: Mapping[str, float]) -> list[tuple[float, Weights]]:
        if len(self.tree) == 1:
            return []
        heavy = (w for w, count in others.items() if count >= LEAST_INFERRED)
        words = sorted(heavy, key=others.__getitem__, reverse=True)[:MOST_INFERRED]
        found = {word: self.senses.topics(word) for word in words}
        if self.embeddings:
            lacking = [word for word in words if not found[word] and not nouns().senses(word)]
            found |= zip(lacking, self.embeddings.topics(lacking), strict=True)
        return [(others[word], topics) for word, topics in found.items() if topics]

    @lru_cache(maxsize=20_000)  # noqa: B019 (a process has few trees)
    def _sureness(self, term: str) -> float:
        if " " in term or self.terms.is_acronym(term):
            return 1.0
        return ONE_WORD if len(nouns().senses(term)) <= 1 else AMBIGUOUS


@per_word
def is_telling(word: str) -> bool:
    """Return whether a word is uncommon enough to say what a text is about."""
    return len(word) > 2 and word.isalpha() and word not in STOP_WORDS and nouns().uses(word) < EVERYDAY


@lru_cache(maxsize=8)
def enhancer_for(tree: TopicTree, model: str | None = None) -> Enhancer:
    return Enhancer(tree, model)

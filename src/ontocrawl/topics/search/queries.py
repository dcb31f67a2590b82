"""What a query means: its words, the words that may stand for them, and its topics."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ontocrawl.errors import OntocrawlError
from ontocrawl.topics.mapping.analysis import STOP_WORDS, pair_codes, stems, word_code, words_of
from ontocrawl.topics.mapping.enhancement import Enhancer, is_telling
from ontocrawl.topics.mapping.senses import LATER_SENSE
from ontocrawl.topics.mapping.tree import TopicTree, Weights
from ontocrawl.topics.mapping.wordnet import nouns

LONGEST_QUERY, MOST_WORDS = 1000, 32
#: What a word is worth in place of another: as its synonym, as a kind of it, and as what it is a kind of.
SYNONYM, KIND, GENUS = 0.7, 0.5, 0.4
MOST_SENSES, MOST_KINDS, MOST_RELATED = 3, 30, 12
#: What a word says of a topic when it is only a part of its terms.
PART_OF_TERM = 0.75
#: A topic that is far wider than a word is a poor answer to it, so their similarity is raised to this power.
KEENNESS = 2
#: What a topic gains from another word of the query that is of its field.
SAME_FIELD = 0.4
#: A query keeps so many topics, each with this share of the best one's weight.
MOST_TOPICS, LEAST_SHARE = 4, 0.35


@dataclass(frozen=True, slots=True)
class ExpandedQuery:
    """A query's words, terms and topics.

    `words` has, for the stem of each word, the stems that may stand for it. The best of `topics` weighs 1.
    """

    words: dict[str, dict[str, float]]
    terms: list[str]
    #: The codes of its words that stand side by side, other than within a term.
    pairs: list[int]
    topics: Weights
    #: The share of the query that its topics account for, and the share that is uncommon words which they don't.
    sureness: float
    unexplained: float
    #: Whether it has nothing but terms.
    is_named: bool
    #: Whether it is the very name of its best topic.
    names_topic: bool


def meaning_of(query: str, enhancer: Enhancer) -> ExpandedQuery:
    """Expand a query, ignoring quotes, signs and operators. Raise OntocrawlError if it is too long."""
    if len(query) > LONGEST_QUERY:
        raise OntocrawlError(f"a query may have {LONGEST_QUERY} characters; this one has {len(query):,}")
    words = list(dict.fromkeys(word for word in words_of(query) if word not in STOP_WORDS))[:MOST_WORDS]
    terms, others = enhancer.terms.in_query(query)
    others = [word for word in others if word in words]
    related = {word: _related(word) if word in others or word in terms else {} for word in words}
    votes = {term: _term_votes(term, len(terms) + len(others) > 1, enhancer) for term in terms}
    votes |= {word: _word_votes(word, related[word], enhancer) for word in others}
    of_several = list(filter(None, map(enhancer.senses.topics, map(" ".join, pairwise(others))))) if others else []
    if enhancer.embeddings and (others or len(terms) > 1):
        of_several += enhancer.embeddings.topics([query]) * max(len(votes) - 1, 1)
    totals = _totals([*votes.values(), *of_several], enhancer.tree)
    best = max(totals.values(), default=0.0)
    kept = [t for t in sorted(totals, key=lambda t: -totals[t])[:MOST_TOPICS] if totals[t] > LEAST_SHARE * best]
    explained = {part: max((vote.get(topic, 0.0) for topic in kept), default=0.0) for part, vote in votes.items()}
    within_terms = {pair for term in terms for pair in _pairs(term)}
    parts = max(len(votes), 1)
    return ExpandedQuery(
        dict(zip(stems(words), related.values(), strict=True)),
        terms,
        [pair for pair in _pairs(query) if pair not in within_terms][:MOST_WORDS],
        {topic: totals[topic] / best for topic in kept},
        sureness=min(max(best, sum(explained.values())) / parts, 1.0),
        unexplained=sum(1 - explained[word] for word in others if is_telling(word)) / parts,
        is_named=not others,
        names_topic=bool(kept) and enhancer.terms.in_query(enhancer.tree.names[kept[0]]) == (terms, others),
    )


def _pairs(text: str) -> list[int]:
    return list(filter(None, pair_codes(np.array(list(map(word_code, words_of(text))), np.uint32)).tolist()))


def _term_votes(term: str, has_neighbours: bool, enhancer: Enhancer) -> Weights:
    votes = dict.fromkeys(enhancer.terms.topics[term], 1.0)
    if has_neighbours and " " not in term:
        _raise(votes, _parts_of_terms(enhancer).get(stems([term])[0], {}), PART_OF_TERM)
    return votes


def _word_votes(word: str, related: dict[str, float], enhancer: Enhancer) -> Weights:
    votes = {topic: likeness**KEENNESS for topic, likeness in enhancer.senses.topics(word).items()}
    for stem, worth in (related | {stems([word])[0]: 1.0}).items():
        _raise(votes, _parts_of_terms(enhancer).get(stem, {}), PART_OF_TERM * worth)
    return votes


def _totals(votes: Sequence[Weights], tree: TopicTree) -> Weights:
    """Sum the votes for each topic.

    A topic gains by each vote for it, and less by one for its field, so neighbours choose a word's sense.
    """
    totals = {topic: 0.0 for vote in votes for topic in vote}
    for vote in votes:
        fields = defaultdict[int, float](float)
        for topic, weight in vote.items():
            fields[tree.fields[topic]] = max(fields[tree.fields[topic]], weight)
        for topic in totals:
            above = max((vote.get(step, 0.0) for step in tree.paths[topic][:-1]), default=0.0)
            totals[topic] += max(vote.get(topic, 0.0), SAME_FIELD * max(fields[tree.fields[topic]], above))
    return totals


def _raise(vote: Weights, topics: Weights, worth: float) -> None:
    for topic, weight in topics.items():
        vote[topic] = max(vote.get(topic, 0.0), weight * worth)


@lru_cache(maxsize=8)
def _parts_of_terms(enhancer: Enhancer) -> dict[str, Weights]:
    """Return, for each stem, the topics whose terms have it: at 1 if one topic alone has it, less if many do."""
    counts = defaultdict[str, dict[int, float]](dict)
    for term, topics in enhancer.terms.topics.items():
        for stem in (own := stems(word for word in term.split() if word not in STOP_WORDS)):
            for topic in topics:
                counts[stem][topic] = counts[stem].get(topic, 0.0) + 1 / len(own)
    shares = {stem: (held, sum(held.values())) for stem, held in counts.items()}
    return {stem: {t: math.sqrt(n / total) for t, n in held.items()} for stem, (held, total) in shares.items()}


def _related(word: str) -> dict[str, float]:
    wordnet, found = nouns(), dict[str, float]()
    for rank, sense in enumerate(wordnet.senses(word)[:MOST_SENSES]):
        kinds = wordnet.children(sense)
        relatives = [(sense, SYNONYM), *((kind, KIND) for kind in kinds if len(kinds) <= MOST_KINDS)]
        for relative, worth in [*relatives, *((genus, GENUS) for genus in wordnet.path(sense)[-2:-1])]:
            for stem in stems(other for other in wordnet.words(relative) if " " not in other):
                found[stem] = max(found.get(stem, 0.0), worth * LATER_SENSE**rank)
    found.pop(stems([word])[0], None)
    return dict(sorted(found.items(), key=lambda item: -item[1])[:MOST_RELATED])

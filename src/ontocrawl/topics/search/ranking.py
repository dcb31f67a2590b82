"""Scores pages for a query, by their words (BM25) and by their topics."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from ontocrawl.topics.index.arrays import Index
from ontocrawl.topics.index.clustering import NOISE
from ontocrawl.topics.index.postings import Postings
from ontocrawl.topics.mapping.analysis import code, term_code, topic_code
from ontocrawl.topics.mapping.similarity import TopicSets, similarity
from ontocrawl.topics.search.queries import ExpandedQuery

Scores = NDArray[np.floating[Any]]

#: BM25's saturation, for counts that are weighted, and how far a page's length counts against it.
K1, B = 2.0, 0.5
#: What each sign adds at most: the query's words, its terms as phrases, a page's weight on its topics, the similarity.
WORDS, PHRASES, WEIGHT, SIMILARITY = 1.0, 1.0, 2.5, 0.5
#: What the words add besides, as far as they are uncommon and no topic accounts for them, as with a name.
UNEXPLAINED = 3.0
#: If some page dwells on the query's very words, what is left of the topics' part for a page without them, and for all
#: pages if the query is only a detail of its topic.
UNSAID, DETAIL = 0.3, 0.8
#: A passing mention must not set that off, so the best match of the words is raised to this power.
DWELLING = 4
#: A page's weight on a topic counts half when it is this much, plus this share of its weight on all.
HALF_WEIGHT, HALF_SHARE = 2.5, 0.2
#: Similarities up to this are those of unrelated topics. Clusters whose labels come no nearer are pruned.
UNRELATED = 0.7
#: The share of a score that comes from the page's site as a whole, if the query is all topics.
SITE = 2 / 3
#: What is left of a score for each better page of the same site, and if the page presents nothing, as a list doesn't.
CROWDING, ASIDE = 0.8, 0.5
#: Results have at least this share of the best score.
LEAST_SHARE = 0.1
#: The best pages by the other signs whose sets are compared with the query, and the best that are sorted at first.
MOST_COMPARED, FIRST_PAGES = 5000, 2000


def scores(connection: Connection, index: Index, meaning: ExpandedQuery) -> Scores:
    """Return each page's score, from 0 to 1.

    A topic is sought in its site too, while a name is sought in the page alone.
    """
    total, site_of = _of_documents(connection, index, meaning), index.sites.site_of
    own, best = total[: len(index)] * (index.arrays["length"] > 0), np.full_like(total, np.finfo(np.float32).tiny)
    np.maximum.at(best, site_of, own)
    # A site's best page is drawn to the site's score, and the others follow in proportion, so that asides stay low.
    share = SITE * meaning.sureness
    return np.asarray((1 - share) * own + share * total[site_of] * (own / best[site_of]))


def _of_documents(connection: Connection, index: Index, meaning: ExpandedQuery) -> Scores:
    """Return the scores of the pages, followed by those of the sites."""
    words = {code(stem) for own, related in meaning.words.items() for stem in (own, *related)}
    phrases, sites = [*map(term_code, meaning.terms), *meaning.pairs], index.sites
    of_pages = index.look_up(connection, [*words, *phrases, *map(topic_code, meaning.topics)])
    found = {token: sites.postings(postings) for token, postings in of_pages.items()}
    lengths = index.arrays["length"]
    half = K1 * (1 - B + B * sites.amounts(lengths) / max(float(lengths.mean()), 1.0))
    total = (WORDS + UNEXPLAINED * meaning.unexplained) * _words(found, meaning, half)
    for phrase in phrases:
        total += PHRASES / len(phrases) * _saturated(found[phrase], half)
    if meaning.topics:
        weight, of_mass = np.zeros_like(total), HALF_WEIGHT + HALF_SHARE * sites.amounts(index.arrays["mass"])
        for topic, worth in meaning.topics.items():
            weight += worth * _saturated(found[topic_code(topic)], of_mass) / math.sqrt(sum(meaning.topics.values()))
        by_topics = WEIGHT * np.minimum(weight, 1)
        by_topics += SIMILARITY * _likeness(index, meaning, total, total + meaning.sureness * by_topics)
        total += meaning.sureness * _trust(found, meaning, phrases, half) * by_topics
    total *= np.where(index.arrays["presents"][sites.page_of], 1, ASIDE)
    return np.asarray(total / (WORDS + UNEXPLAINED * meaning.unexplained + PHRASES + WEIGHT + SIMILARITY))


def in_order(index: Index, scored: Scores) -> Iterator[tuple[int, float]]:
    """Yield the pages worth showing, best first, without copies.

    Each further page of a site loses some of its score.
    """
    pages = np.flatnonzero(scored > LEAST_SHARE * scored.max(initial=0))
    # Most searches end within the best few, so the rest is sorted only if it is asked for.
    cut = np.partition(scored[pages], -FIRST_PAGES)[-FIRST_PAGES] if len(pages) > FIRST_PAGES else 0
    seen, ceiling = set(), 1.0
    for part in (pages[scored[pages] >= cut], pages[scored[pages] < cut]):
        part = part[np.lexsort((-scored[part], index.arrays["site"][part]))]
        sites = index.arrays["site"][part]
        crowded = scored[part] * CROWDING ** (np.arange(len(part)) - np.searchsorted(sites, sites))
        for at in np.argsort(-crowded, kind="stable"):
            if (digest := index.arrays["digest"][part[at]]) not in seen:
                seen.add(digest)
                yield int(part[at]), (ceiling := min(ceiling, float(crowded[at])))


def _trust(found: dict[int, Postings], meaning: ExpandedQuery, phrases: Sequence[int], half: Scores) -> Scores:
    """Return how far each page's topics count. The more some page dwells on the very words, the less without them."""
    said = np.min([_saturated(found[code(stem)], half) for stem in meaning.words] or [0 * half], axis=0)
    if phrases:
        said = np.minimum(said, np.max([_saturated(found[phrase], half) for phrase in phrases], axis=0))
    in_use = float(said.max()) ** DWELLING
    of_all = 1 if meaning.names_topic else 1 - in_use * (1 - DETAIL)
    return np.asarray(np.where(said > 0, of_all, of_all * (1 - in_use * (1 - UNSAID))), np.float32)


def _words(found: dict[int, Postings], meaning: ExpandedQuery, half: Scores) -> Scores:
    """Return BM25 as a share of the most that it could be. A word may be met by one that stands for it."""
    total, most = np.zeros(len(half), np.float32), 0.0
    for stem, related in meaning.words.items():
        own = code(stem)
        rarity = _rarity(found[own], len(half))
        best, ceiling = rarity * _saturated(found[own], half), rarity * bool(len(found[own].pages))
        for other, worth in related.items():
            pages, counts = found[code(other)]
            gain = worth * min(rarity, _rarity(found[code(other)], len(half))) * bool(len(pages))
            best[pages] = np.maximum(best[pages], gain * counts / (counts + half[pages]))
            ceiling = max(ceiling, gain)
        total, most = total + best, most + ceiling
    return total / (most or 1)


def _rarity(postings: Postings, pages: int) -> float:
    return math.log(1 + (pages - len(postings.pages) + 0.5) / (len(postings.pages) + 0.5))


def _saturated(postings: Postings, half: Scores) -> Scores:
    saturated = np.zeros(len(half), np.float32)
    saturated[postings.pages] = postings.counts / (postings.counts + half[postings.pages])
    return saturated


def _likeness(index: Index, meaning: ExpandedQuery, by_words: Scores, so_far: Scores) -> Scores:
    """Return the topic similarity of the documents in clusters near the query, and of those found by words."""
    table, asked, page_of = index.enhancer.tree.table, TopicSets.of([meaning.topics]), index.sites.page_of
    near = np.zeros(len(index.clusters) + 1, bool)
    near[:NOISE] = similarity(table, asked, TopicSets.of([cluster.label for cluster in index.clusters]))[0] > UNRELATED
    chosen = np.flatnonzero(near[index.cluster_of[page_of]] | (by_words > 0))
    if len(chosen) > MOST_COMPARED:
        chosen = chosen[np.argpartition(-so_far[chosen], MOST_COMPARED)[:MOST_COMPARED]]
    likeness, alike = np.zeros_like(by_words), similarity(table, asked, index.sets[page_of[chosen]])[0]
    likeness[chosen] = np.maximum(alike - UNRELATED, 0) / (1 - UNRELATED)
    return likeness

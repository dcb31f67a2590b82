"""What the index keeps of one page."""

import struct
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ontocrawl.topics.mapping.analysis import Codes, code, pair_codes, term_code, topic_code
from ontocrawl.topics.mapping.enhancement import Enhancer
from ontocrawl.topics.mapping.keywords import Anchor, PageText
from ontocrawl.topics.mapping.tree import TopicTree, Weights

TOKEN = np.dtype([("code", "<u4"), ("count", "<f2")])
_TOPIC = np.dtype([("topic", "<i2"), ("weight", "<f4")])
_HEAD = struct.Struct("<fIH")

MOST_TOPICS, MOST_COUNTED = 24, 60_000
#: Two words side by side are indexed as a phrase from this weighted count on.
LEAST_PAIR = 2.0
#: A set has so many topics, each with at least this share of the heaviest one's weight, in steps of that share.
WIDTH, STEP = 4, 0.25
#: A field needs this much weight, and this share of all, to be a page's.
LEAST_WEIGHT, LEAST_SHARE = 0.6, 0.1


@dataclass(frozen=True, slots=True)
class Profile:
    """What the index keeps of one page.

    `tokens` count its stems, phrases and terms, and the weight at or below each topic. Copies share a `digest`.
    """

    tokens: NDArray[Any]
    topics: Weights
    length: float
    digest: int

    @classmethod
    def of(cls, text: PageText, anchors: Sequence[Anchor], enhancer: Enhancer) -> Self:
        """Profile a page from its text and the anchors that link to it."""
        keywords = enhancer.keywords(text.weighted(anchors))
        topics = enhancer.topics(keywords)
        named = {term_code(term): min(count, MOST_COUNTED) for term, count in keywords.terms.items()}
        named |= {topic_code(topic): weight for topic, weight in enhancer.tree.totals(topics).items()}
        tokens = [
            _counted(keywords.codes, keywords.weights),
            _counted(pair_codes(keywords.codes), keywords.weights[1:], LEAST_PAIR),
            np.array(list(named.items()), TOKEN),
        ]
        packed = b"".join(part.tobytes() for part in tokens)
        heaviest = sorted(topics.items(), key=lambda item: -item[1])[:MOST_TOPICS]
        return cls(np.frombuffer(packed, TOKEN), dict(heaviest), keywords.length, code(text.title + text.body))

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        length, digest, count = _HEAD.unpack_from(data)
        topics = np.frombuffer(data, _TOPIC, count, _HEAD.size)
        return cls(np.frombuffer(data, TOKEN, offset=_HEAD.size + topics.nbytes), dict(topics.tolist()), length, digest)

    def packed(self) -> bytes:
        topics = np.array(list(self.topics.items()), _TOPIC)
        return _HEAD.pack(self.length, self.digest, len(topics)) + topics.tobytes() + self.tokens.tobytes()


def short_set(weights: Weights, tree: TopicTree) -> Weights:
    """Return the few topics that stand for a page, led by one of its heaviest field. Empty if it has no clear field.

    The similarity sees only ratios of weights, so weak topics must go; and rounding makes many sets the same.
    """
    fields = defaultdict[int, float](float)
    for topic, weight in weights.items():
        if topic not in tree.broad:
            fields[tree.fields[topic]] += weight
    field = max(fields, key=fields.__getitem__, default=None)
    if field is None or fields[field] < max(LEAST_WEIGHT, LEAST_SHARE * sum(fields.values())):
        return {}
    # A topic counts for more if the rest of its field is there too.
    backed = {t: w * fields[tree.fields[t]] / fields[field] for t, w in weights.items() if t not in tree.broad}
    leader = max((topic for topic in backed if tree.fields[topic] == field), key=backed.__getitem__)
    others = sorted(backed.keys() - {leader}, key=lambda topic: (-backed[topic], topic))[: WIDTH - 1]
    ratios = {topic: min(backed[topic] / backed[leader], 1) for topic in sorted(others)}
    return {leader: 1.0} | {topic: round(ratio / STEP) * STEP for topic, ratio in ratios.items() if ratio >= STEP}


def _counted(codes: Codes, weights: NDArray[np.float64], least: float = 0.0) -> NDArray[Any]:
    order = codes.argsort()
    codes = codes[order]
    firsts = (codes[1:] != codes[:-1]).nonzero()[0] + 1  # which passes over the zeros, of which there is always one
    counts = np.add.reduceat(weights[order], firsts)
    kept = counts >= least
    tokens = np.zeros(np.count_nonzero(kept), TOKEN)
    tokens["code"], tokens["count"] = codes[firsts[kept]], np.minimum(counts[kept], MOST_COUNTED)
    return tokens

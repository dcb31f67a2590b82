"""Puts candidate lists in order. `training/list_ranking.py` fits the weights."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import log, sqrt
from operator import mul

from ontocrawl.lists.candidates import Candidate, candidates
from ontocrawl.lists.features import Features, list_features, node_features
from ontocrawl.lists.layout import Cover, Layout, Record
from ontocrawl.lists.matching import words_of

MODEL_VERSION = 1
#: What the logarithm of the content match counts for, beside the fitted score.
CONTENT_WEIGHT = 12.0
#: A list inside the records of a better one is kept if it has one parent and this many records.
LEAST_INNER_RECORDS = 5

#: Candidates and their scores, best first.
Ranked = Sequence[tuple[float, Candidate]]


def scored(layout: Layout, known: Sequence[str] = ()) -> Ranked:
    found = candidates(layout)
    scores = [score(layout, candidate) for candidate in found]
    if known:
        matches = content_matches(layout, found, known)
        scores = [fitted + CONTENT_WEIGHT * log(1 + match) for fitted, match in zip(scores, matches, strict=True)]
    return sorted(zip(scores, found, strict=True), key=lambda pair: -pair[0])


def score(layout: Layout, candidate: Candidate) -> float:
    """The list's own features, and the node classifier's opinion of its middle record."""
    list_weights, node_weights = _model()
    middle = candidate.records[len(candidate.records) // 2]
    of_node = sum([node_weights.get(feature, 0) for feature in node_features(layout, middle)])
    return round(float(sum(map(mul, list_weights, list_features(layout, candidate))) + of_node), 6)


def content_matches(layout: Layout, found: Sequence[Candidate], known: Sequence[str]) -> list[float]:
    """For each candidate, the sum over the known texts of the best TF-IDF cosine with one of its records."""
    page = layout.page
    lines = Counter(word for block in page.blocks for word in set(words_of(block.text)))

    def vector(text: str) -> dict[str, float]:
        weights = {word: log((len(page.blocks) + 2) / (lines[word] + 1)) for word in words_of(text)}
        norm = sqrt(sum(weight * weight for weight in weights.values()))
        return {word: weight / norm for word, weight in weights.items()}

    index: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for number, text in enumerate(known):
        for word, weight in vector(text).items():
            index[word].append((number, weight))

    @cache
    def cosines(start: int, end: int) -> dict[int, float]:
        sums: dict[int, float] = defaultdict(float)
        for word, weight in vector(page.text[start:end]).items():
            for number, other in index.get(word, ()):
                sums[number] += weight * other
        return sums

    def match(candidate: Candidate) -> float:
        best: dict[int, float] = defaultdict(float)
        for start, end, _ in candidate.records:
            for number, cosine in cosines(start, end).items():
                best[number] = max(best[number], cosine)
        return sum(best.values())

    return list(map(match, found))


def distinct(layout: Layout, ranked: Ranked, shown: Sequence[Record] = ()) -> Ranked:
    """The candidates without other views of a better one's text, or of the records that are `shown` already."""
    cover, openings, kept = Cover(layout.end), set[int](), []

    def show(records: Sequence[Record]) -> None:
        for record in records:
            cover.take(record)
            openings.add(record.start)

    show(shown)
    for entry in ranked:
        records = entry[1].records
        is_inner = entry[1].parts == 1 and len(records) >= LEAST_INNER_RECORDS and records[1].start not in openings
        is_inner = is_inner and records[0].node.tag != "td"
        if is_inner or 2 * sum(map(cover.overlap, records)) < sum([end - start for start, end, _ in records]):
            kept.append(entry)
            show(records)
    return kept


@cache
def _model() -> tuple[list[float], dict[str, float]]:
    model = json.loads(files("ontocrawl.lists").joinpath("ranking.json").read_text(encoding="utf-8"))
    return [model["list"][name] for name in Features._fields], model["node"]

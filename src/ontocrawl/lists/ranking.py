"""Raise the lists that resemble texts which are known from elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from math import log, sqrt

from ontocrawl.layout.records.ranking import Ranked
from ontocrawl.layout.records.series import Series
from ontocrawl.lists.matching import words_of
from ontocrawl.page import Page

#: What the logarithm of the content match counts for, beside the fitted score.
CONTENT_WEIGHT = 12.0


def rank_by_content(page: Page, ranked: Ranked, known: Sequence[str]) -> Ranked:
    """Return the series, best first, with their likeness to the known texts added to their scores."""
    matches = content_matches(page, [series for _, series in ranked], known)
    raised = (
        (score + CONTENT_WEIGHT * log(1 + match), series)
        for (score, series), match in zip(ranked, matches, strict=True)
    )
    return sorted(raised, key=lambda pair: -pair[0])


def content_matches(page: Page, found: Sequence[Series], known: Sequence[str]) -> list[float]:
    """Return for each series the sum over the known texts of the best TF-IDF cosine with one of its records."""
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

    def match(series: Series) -> float:
        best: dict[int, float] = defaultdict(float)
        for start, end, _ in series.records:
            for number, cosine in cosines(start, end).items():
                best[number] = max(best[number], cosine)
        return sum(best.values())

    return list(map(match, found))

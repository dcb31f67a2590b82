"""Sees each page in the light of its site: a front page that says little is about what its further pages are about."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontocrawl.agents import Role, site
from ontocrawl.topics.index.arrays import Arrays
from ontocrawl.topics.index.catalog import CatalogPage
from ontocrawl.topics.index.postings import FURTHER, HALF_OF_IT
from ontocrawl.topics.index.profiles import WIDTH, short_set
from ontocrawl.topics.mapping.similarity import TopicSets
from ontocrawl.topics.mapping.tree import TopicTree, Weights


class PageSummary(NamedTuple):
    """What the index's arrays need of one page's profile."""

    topics: Weights
    length: float
    digest: int


def page_arrays(pages: Sequence[CatalogPage], summaries: Sequence[PageSummary], tree: TopicTree) -> Arrays:
    """Return the index's arrays that have a row for each page."""
    rows = {page.url: row for row, page in enumerate(pages)}
    heads = [rows.get(page.whole or "", row) for row, page in enumerate(pages)]
    fronts = _fronts(pages)
    further = defaultdict[int, list[Weights]](list)
    for row, summary in enumerate(summaries):
        for first in {heads[row], fronts[row]} - {row}:
            further[first] += [summary.topics] * bool(summary.topics)
    joined = [_joined(summary.topics, further.get(row, ())) for row, summary in enumerate(summaries)]
    sets = TopicSets.of([short_set(weights, tree) for weights in joined], WIDTH)
    documents = [page.role == Role.CONTENT for page in pages]
    presents = list(map(_presents, pages))
    return {
        "url_id": np.array([page.url_id for page in pages], np.int64),
        "length": np.array([summary.length for summary in summaries], np.float32),
        "digest": np.array([summary.digest for summary in summaries], np.uint32),
        "mass": np.array([sum(summary.topics.values()) for summary in summaries], np.float32),
        "head": np.array(heads, np.int32),
        "site": np.array([fronts[head] for head in heads], np.int32),
        "documents": np.array(documents, bool),
        "presents": np.array(presents, bool),
        "topics": sets.topics,
        "weights": sets.weights,
    }


def _presents(page: CatalogPage) -> bool:
    """Return whether a page presents a thing, or is a part of one.

    The first page of a folder may present a thing that no case knows.
    """
    is_unknown = page.role == Role.GARBAGE and site.is_index(page.url)
    return is_unknown or page.role in (Role.CONTENT, Role.PART, Role.RECOMMENDATION)


def _is_front(page: CatalogPage) -> bool:
    return page.whole == page.url and site.is_index(page.url)


def _fronts(pages: Sequence[CatalogPage]) -> list[int]:
    """Return, for each page, the highest one that presents a thing and stands for a folder around it; or itself."""
    owners = {(page.host, site.folder_of(page.url)): row for row, page in enumerate(pages) if _is_front(page)}
    hosts, fronts = {host for host, _ in owners}, []
    for row, page in enumerate(pages):
        folder = site.folder_of(page.url) if page.host in hosts else ""
        above = ((page.host, folder[: at + 1]) for at, char in enumerate(folder) if char == "/")
        fronts.append(next((owners[place] for place in above if place in owners), row))
    return fronts


def _joined(own: Weights, further: Sequence[Weights]) -> Weights:
    if not further:
        return own
    joined = defaultdict(float, own)
    for weights in further:
        for topic, weight in weights.items():
            joined[topic] += weight * FURTHER / (len(further) + HALF_OF_IT)
    return joined

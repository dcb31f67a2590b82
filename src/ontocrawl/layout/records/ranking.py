"""Rank series by how much they look like a page's main list. `training/list_ranking.py` fits the weights."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from ontocrawl.layout.records.elements import Cover, ElementIndex, Record
from ontocrawl.layout.records.features import list_features, node_features
from ontocrawl.layout.records.series import Series

MODEL_VERSION = 1
#: A list inside the records of a better one is kept if it has one parent and this many records.
LEAST_INNER_RECORDS = 5

#: Series and their scores, best first.
Ranked = Sequence[tuple[float, Series]]


def rank(elements: ElementIndex, found: Sequence[Series]) -> Ranked:
    """Return the series with their fitted scores, best first. A score weighs its features and its middle record's."""
    if not found:
        return []
    (list_weights, node_weights), features = _model(), list_features(elements, found)
    middles = (node_features(elements, series.records[len(series.records) // 2]) for series in found)
    of_nodes = [sum(filter(None, map(node_weights.get, own))) for own in middles]
    scores = np.dot([list_weights[name] for name in features], list(features.values())) + of_nodes
    return sorted(zip(scores.round(6).tolist(), found, strict=True), key=lambda pair: -pair[0])


def distinct(elements: ElementIndex, ranked: Ranked, shown: Sequence[Record] = ()) -> Ranked:
    """Return the series that are no other view of a better one's text, or of the records that are `shown`."""
    cover, openings, kept = Cover(elements.end), set[int](), []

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
def _model() -> tuple[dict[str, float], dict[str, float]]:
    model = json.loads(files("ontocrawl.layout.records").joinpath("ranking.json").read_text(encoding="utf-8"))
    return model["list"], model["node"]

"""The features by which a series is ranked: its own, and those of one of its elements."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ontocrawl.late import late_compile
from ontocrawl.layout.records.elements import ElementIndex, Record
from ontocrawl.layout.records.series import Series
from ontocrawl.page import MARGINS, Node

T = TypeVar("T")

#: A list is judged by this many of its records, so that a long one costs no more than a short one.
SAMPLE = 7
ANCESTORS = 6
_NAME_WORD = late_compile(r"[A-Z]?[a-z]{3,}")
_DIGIT = late_compile(r"\d")


Floats = NDArray[np.float64]


class _RecordGroups:
    """The records of several series in one row. The methods reduce a value of each record to one of each series."""

    def __init__(self, groups: Sequence[Sequence[Record]]) -> None:
        self.starts, self.ends, self.nodes = zip(*chain.from_iterable(groups), strict=True)
        self.lengths = np.subtract(self.ends, self.starts)
        self.counts = np.array([len(group) for group in groups])
        self.firsts = self.counts.cumsum() - self.counts

    def sum(self, values: ArrayLike) -> Floats:
        return np.add.reduceat(np.asarray(values, float), self.firsts)

    def mean(self, values: ArrayLike) -> Floats:
        means: Floats = self.sum(values) / self.counts
        return means

    def log_moments(self, values: ArrayLike) -> tuple[Floats, Floats]:
        """Return the mean and the standard deviation of the values' logarithms."""
        mean = self.mean(logs := np.log(values))
        return mean, np.sqrt(np.maximum(self.mean(logs * logs) - mean * mean, 0))

    def split(self, values: Sequence[T]) -> list[Sequence[T]]:
        return [values[first:last] for first, last in pairwise([*self.firsts.tolist(), None])]

    def distinct(self, values: Sequence[Hashable]) -> Floats:
        return np.array([len(set(own)) for own in self.split(values)], float)


def list_features(elements: ElementIndex, found: Sequence[Series]) -> dict[str, Floats]:
    """Return each feature's values for some series. Shares run from 0 to 1; counts and lengths are logarithms."""
    whole, sample = (_RecordGroups([pick(series.records) for series in found]) for pick in (list, _sample_of))
    count, forms = whole.counts, np.array([series.form for series in found])
    total, page_length = whole.sum(whole.lengths + 1), elements.end - elements.start + 1
    start, end = np.array([(series.records[0].start, series.records[-1].end) for series in found]).T
    length, length_spread = whole.log_moments(whole.lengths)
    peers = [elements.path_counts[elements.path[nodes[1]]] for nodes in sample.split(sample.nodes)]
    return {
        "size": np.log(np.minimum(count, 60)),
        "pair": count == 2,
        "few": count < 5,
        "coverage": total / page_length,
        "log_coverage": np.log(total / page_length),
        "density": total / (end - start + count),
        "position": (start - elements.start) / page_length,
        "parts": np.log([series.parts for series in found]) / np.log(count),
        "runs": forms == "runs",
        "broken_lines": forms == "lines",
        "length": length,
        "shortness": np.maximum(3.5 - length, 0),
        "longness": np.maximum(length - 6, 0),
        "length_spread": length_spread,
        "largest": np.maximum.reduceat(whole.lengths, whole.firsts) / total,
        "one_style": sample.distinct([node.attrs.get("class") for node in sample.nodes]) == 1,
        "completeness": np.minimum(count / peers, 1) * (forms == "elements"),
        **_line_features(elements, sample),
        **_link_features(elements, sample),
        **_text_features(elements, sample),
        **_shape_features(elements, sample),
    }


def _line_features(elements: ElementIndex, sample: _RecordGroups) -> dict[str, Floats]:
    blocks = elements.page.blocks_in(elements.start, elements.end)
    starts = np.array([block.start for block in blocks])
    first, last = starts.searchsorted(sample.starts, "right") - 1, starts.searchsorted(sample.ends)
    totals = np.cumsum([(0, 0, 0), *[(b.region in MARGINS, b.hidden, b.level > 0) for b in blocks]], axis=0)
    lines, (marginal, hidden, headings) = last - first, (totals[last] - totals[first]).T
    line_count, line_spread = sample.log_moments(lines)
    return {
        "lines": line_count,
        "one_line": sample.mean(lines == 1),
        "inline": sample.mean(starts[first] != sample.starts),
        "line_spread": line_spread,
        "with_heading": sample.mean(headings == 1),
        "many_headings": np.log(np.maximum(sample.mean(headings), 1)),
        "marginal": sample.sum(marginal) / sample.sum(lines),
        "hidden": sample.sum(hidden) / sample.sum(lines),
    }


def _link_features(elements: ElementIndex, sample: _RecordGroups) -> dict[str, Floats]:
    links, lengths = elements.links, [link.end - link.start for link in elements.links]
    first, last = np.searchsorted([link.start for link in links], [sample.starts, sample.ends])
    own = map(range, first.tolist(), last.tolist())
    longest = [max(places, key=lengths.__getitem__) if places else None for places in own]
    linked = np.cumsum([0, *lengths])
    targets = sample.distinct([None if at is None else links[at].url for at in longest])
    # An anchor's words are among its record's, so the cosine of the two is about the root of their ratio.
    ratios = np.array([0 if at is None else lengths[at] for at in longest]) / sample.lengths
    return {
        "anchor_likeness": sample.mean(np.sqrt(np.minimum(ratios, 1))),
        "with_link": sample.mean(last > first),
        "link_share": sample.mean(np.minimum((linked[last] - linked[first]) / sample.lengths, 1)),
        "many_links": sample.mean(np.log(np.maximum(last - first, 1))),
        "distinct_links": (targets - (sample.sum(last == first) > 0)) / sample.counts,
    }


def _text_features(elements: ElementIndex, sample: _RecordGroups) -> dict[str, Floats]:
    text, topic = elements.page.text, elements.topic
    spans = list(zip(sample.starts, sample.ends, strict=True))
    openings = [text[start : min(end, start + 300)] for start, end in spans]
    digits = np.searchsorted([digit.start() for digit in _DIGIT.finditer(text, elements.start, elements.end)], spans)
    on_topic = {opening: any(map(opening.lower().__contains__, topic)) for opening in set(openings)}
    return {
        "distinct_texts": sample.distinct([opening[:40] for opening in openings]) / sample.counts,
        "with_digits": sample.mean(digits[:, 1] > digits[:, 0]),
        "on_topic": sample.mean([on_topic[opening] for opening in openings]),
    }


def _shape_features(elements: ElementIndex, sample: _RecordGroups) -> dict[str, Floats]:
    paths = list(map(elements.paths_in, sample.starts, sample.ends))
    shapes = list(map(set, paths))
    sizes, kinds = (np.array(list(map(len, own))) + 1 for own in (paths, shapes))
    # Each record is compared with the next, which the last of a series lacks.
    shared = np.array([len(shape & following) + 1 for shape, following in pairwise([*shapes, set()])])
    overlaps, has_next = shared / (kinds + np.roll(kinds, -1) - shared), np.ones(len(shapes), bool)
    has_next[sample.firsts - 1] = False
    return {
        "variety": sample.mean(np.log(kinds)),
        "inner_repeats": sample.mean(np.log(sizes / kinds)),
        "likeness": sample.sum(np.where(has_next, overlaps, 0)) / (sample.counts - 1),
        "least_likeness": np.minimum.reduceat(np.where(has_next, overlaps, 1), sample.firsts),
    }


def node_features(elements: ElementIndex, record: Record) -> set[str]:
    """Return Cohen and Fan's features of a node, and the words in its class and id and its parents'."""
    node = record.node
    children, lineage = elements.children[node], list(islice(node.lineage(), ANCESTORS + 1))
    parent = node.parent or node
    features = {
        f"tag={node.tag}",
        f"parent={parent.tag}",
        f"length={(record.end - record.start).bit_length()}",
        f"own_length={max(node.end - node.start - sum(c.end - c.start + 1 for c in children), 0).bit_length() // 2}",
        f"children={len(children).bit_length()}",
        f"siblings={len(elements.children[parent]).bit_length()}",
        f"descendants={len(elements.paths_in(record.start, record.end)).bit_length()}",
    }
    features.update([f"ancestor={above.tag}" for above in lineage[2:]])
    features.update([f"child={child.tag}" for child in node.children[:8]])
    features.update([f"grandchild={inner.tag}" for child in node.children[:4] for inner in child.children[:4]])
    features.update(_words("name", _names(node)))
    for above in lineage[1:4]:
        if above.tag not in ("html", "body"):  # their classes describe the site and the browser
            features.update(_words("around", _names(above)))
    return features


def _sample_of(records: list[Record]) -> list[Record]:
    """Return a few records from first to last, evenly spread."""
    if len(records) <= SAMPLE:
        return records
    return [records[step * (len(records) - 1) // (SAMPLE - 1)] for step in range(SAMPLE)]


def _names(node: Node) -> str:
    return f"{node.attrs.get('class') or ''} {node.attrs.get('id') or ''}"[:200]


@lru_cache(maxsize=2048)
def _words(kind: str, names: str) -> tuple[str, ...]:
    return tuple(f"{kind}={word.lower().removesuffix('s')}" for word in _NAME_WORD.findall(names))

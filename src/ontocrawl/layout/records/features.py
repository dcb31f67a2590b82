"""The features by which a series is ranked: its own, and those of one of its elements."""

import re
from functools import lru_cache
from itertools import islice, pairwise
from math import log, sqrt
from typing import NamedTuple

from ontocrawl.layout.records.elements import ElementIndex, Record
from ontocrawl.layout.records.series import Series
from ontocrawl.page import Node

#: A list is judged by this many of its records, so that a long one costs no more than a short one.
SAMPLE = 7
ANCESTORS = 6
_NAME_WORD = re.compile(r"[A-Z]?[a-z]{3,}")
_DIGIT = re.compile(r"\d")


class SeriesFeatures(NamedTuple):
    """Shares run from 0 to 1; counts and lengths are logarithms."""

    size: float
    pair: float
    few: float
    coverage: float
    log_coverage: float
    density: float
    position: float
    parts: float
    runs: float
    broken_lines: float
    length: float
    shortness: float
    longness: float
    length_spread: float
    largest: float
    lines: float
    one_line: float
    inline: float
    line_spread: float
    anchor_likeness: float
    with_link: float
    link_share: float
    many_links: float
    distinct_links: float
    distinct_texts: float
    with_digits: float
    with_heading: float
    many_headings: float
    marginal: float
    hidden: float
    variety: float
    inner_repeats: float
    likeness: float
    least_likeness: float
    one_style: float
    completeness: float
    on_topic: float


def list_features(elements: ElementIndex, series: Series) -> SeriesFeatures:
    records, text = series.records, elements.page.text
    sample = sample_of(records)
    count, taken = len(records), len(sample)
    lengths = [end - start for start, end, _ in records]
    total, page_length = sum(lengths) + count, elements.end - elements.start + 1
    length, length_spread = _log_moments(lengths)

    lines, marginal, hidden, headings = zip(*[elements.lines(start, end) for start, end, _ in sample], strict=True)
    line_count, line_spread = _log_moments(lines)
    anchor_likeness = link_share = many_links = repeats = variety = 0.0
    targets, shapes = [], []
    for start, end, _ in sample:
        if links := elements.links_in(start, end):
            longest = max(links, key=lambda link: link.end - link.start)
            targets.append(longest.url)
            # An anchor's words are among its record's, so the cosine of the two is about the root of their ratio.
            anchor_likeness += sqrt(min((longest.end - longest.start) / (end - start), 1))
            link_share += elements.linked(start, end) / (end - start)
            many_links += log(len(links))
        paths = elements.paths_in(start, end)
        shapes.append(shape := set(paths))
        variety += log(len(shape) + 1)
        repeats += log((len(paths) + 1) / (len(shape) + 1))
    overlaps = [(len(a & b) + 1) / (len(a | b) + 1) for a, b in pairwise(shapes)]

    return SeriesFeatures(
        size=log(min(count, 60)),
        pair=count == 2,
        few=count < 5,
        coverage=total / page_length,
        log_coverage=log(total / page_length),
        density=total / (records[-1].end - records[0].start + count),
        position=(records[0].start - elements.start) / page_length,
        parts=log(series.parts) / log(count),
        runs=series.form == "runs",
        broken_lines=series.form == "lines",
        length=length,
        shortness=max(3.5 - length, 0),
        longness=max(length - 6, 0),
        length_spread=length_spread,
        largest=max(lengths) / total,
        lines=line_count,
        one_line=lines.count(1) / taken,
        inline=sum(start not in elements.line_starts for start, _, _ in sample) / taken,
        line_spread=line_spread,
        anchor_likeness=anchor_likeness / taken,
        with_link=len(targets) / taken,
        link_share=link_share / taken,
        many_links=many_links / taken,
        distinct_links=len(set(targets)) / taken,
        distinct_texts=len({text[start : min(end, start + 40)] for start, end, _ in sample}) / taken,
        with_digits=sum(_DIGIT.search(text, start, end) is not None for start, end, _ in sample) / taken,
        with_heading=headings.count(1) / taken,
        many_headings=log(max(sum(headings) / taken, 1)),
        marginal=sum(marginal) / sum(lines),
        hidden=sum(hidden) / sum(lines),
        variety=variety / taken,
        inner_repeats=repeats / taken,
        likeness=sum(overlaps) / len(overlaps),
        least_likeness=min(overlaps),
        one_style=len({node.attrs.get("class") for _, _, node in sample}) == 1,
        completeness=min(count / elements.path_counts[elements.path[sample[1].node]], 1) * (series.form == "elements"),
        on_topic=sum(_mentions(text[start : min(end, start + 300)], elements.topic) for start, end, _ in sample)
        / taken,
    )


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


def sample_of(records: list[Record]) -> list[Record]:
    """Return a few records from first to last, evenly spread."""
    if len(records) <= SAMPLE:
        return records
    return [records[step * (len(records) - 1) // (SAMPLE - 1)] for step in range(SAMPLE)]


def _mentions(text: str, words: list[str]) -> bool:
    return any(map(text.lower().__contains__, words))


def _names(node: Node) -> str:
    return f"{node.attrs.get('class') or ''} {node.attrs.get('id') or ''}"[:200]


@lru_cache(maxsize=2048)
def _words(kind: str, names: str) -> tuple[str, ...]:
    return tuple(f"{kind}={word.lower().removesuffix('s')}" for word in _NAME_WORD.findall(names))


def _log_moments(values: list[int] | tuple[int, ...]) -> tuple[float, float]:
    logs = list(map(log, values))
    mean = sum(logs) / len(logs)
    return mean, sqrt(max(sum([value * value for value in logs]) / len(logs) - mean * mean, 0))

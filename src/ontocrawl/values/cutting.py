"""Cut a line into the stretches in which a value may stand."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter

from ontocrawl.page import Block, Span

_START = attrgetter("start")


def between(separator: re.Pattern[str], text: str) -> list[Span]:
    """Return the stretches before, between and after the separators, empty ones too."""
    spans, start = [], 0
    for match in separator.finditer(text):
        spans.append((start, match.start()))
        start = match.end()
    spans.append((start, len(text)))
    return spans


def without(text: str, spans: Iterable[Span]) -> tuple[str, Sequence[int]]:
    """Return the text without some spans, which may overlap, and the offset that each remaining character had."""
    kept, at = [], 0
    for start, end in sorted(spans):
        kept.append((at, start))
        at = max(at, end)
    if not kept:
        return text, range(len(text))
    kept.append((at, len(text)))
    return "".join(text[start:end] for start, end in kept), [offset for span in kept for offset in range(*span)]


def at_elements(block: Block) -> set[Span]:
    """Return a line's elements, and the stretches between their edges, as offsets into its own text."""
    start, end, children = block.start, block.end, block.node.children
    inner = children[bisect_left(children, start, key=_START) : bisect_left(children, end, key=_START)]
    for node in inner:  # which grows by each node's children
        inner += node.children
    spans = {(node.start - start, node.end - start) for node in inner if node.start < node.end <= end}
    return spans.union(pairwise(sorted({0, end - start}.union(*spans))))

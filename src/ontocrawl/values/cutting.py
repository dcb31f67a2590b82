"""Cut a line into the stretches in which a value may stand."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ontocrawl.page import Block, Span


def between(separator: re.Pattern[str], text: str) -> list[Span]:
    """Return the stretches before, between and after the separators, empty ones too."""
    cuts = [0, *(edge for match in separator.finditer(text) for edge in match.span()), len(text)]
    return list(zip(cuts[::2], cuts[1::2], strict=True))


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
    inner = (node for child in block.node.children if block.start <= child.start < block.end for node in child.walk())
    spans = {(node.start - block.start, node.end - block.start) for node in inner if node.start < node.end <= block.end}
    edges = sorted({0, len(block.text), *(edge for span in spans for edge in span)})
    return {*spans, *pairwise(edges)}

"""The value type `citation`: works in a line of text, or as a page lists them.

A value has the parts title, authors, year, venue, link and doi. `listing` runs the steps: `candidates` and `announced`
pick the lines, `tagging` labels their words, `entries` groups them, `hints` and `formats` correct the tagger, and
`details` and `surroundings` give the clean parts.
"""

from bisect import bisect_left
from collections.abc import Sequence

from ontocrawl.page import Block
from ontocrawl.scholarly.citations.details import PARTS, details_of
from ontocrawl.scholarly.citations.entries import entries_of, title_strength
from ontocrawl.scholarly.citations.listing import find_citations
from ontocrawl.scholarly.citations.tagging.features import describe
from ontocrawl.scholarly.citations.tagging.tagger import tag
from ontocrawl.scholarly.citations.tagging.tokens import TaggedLine, line_of
from ontocrawl.values import Found, Scan, ValueType, key

__all__ = ["CITATION", "citation_in", "find_citations", "tagged"]

TRAITS = ("authored", "coauthored", "placed", "dated", "in_series", "announced", "among_titles", "in_prose", "known")


def tagged(text: str) -> TaggedLine:
    """Return one reference as a line with a label on each word."""
    line = line_of(text)
    describe([line])
    tag([line])
    return line


def citation_in(text: str) -> list[Found]:
    """Return the citations in one line of text."""
    entries = entries_of([tagged(text)])
    return [Found(0, len(text), details_of(entry, text), title_strength(entry.title)) for entry in entries]


def _found_by_part(_: Scan) -> dict[tuple[Block, ...] | None, list[Found]]:
    return {}


def _on_page(scan: Scan, within: Sequence[Block] | None = None) -> list[Found]:
    found = scan.once(_found_by_part)
    part = None if within is None or None in found else tuple(within)  # the whole page's citations serve any part
    if part not in found:
        found[part] = find_citations(scan.page, scan.known, part)
    return found[part]


def _in_block(scan: Scan, block: Block) -> list[Found]:
    citations = _on_page(scan)
    first, last = (bisect_left(citations, at, key=lambda found: found.start) for at in (block.start, block.end))
    return citations[first:last]


CITATION = ValueType(
    citation_in,
    _in_block,
    key=lambda value: key(value["title"]),
    parts=PARTS,
    traits=TRAITS,
    on_page=_on_page,
)

"""The value type `citation`: works in a line of text, or as a page lists them.

A value has the parts title, authors, year, venue, link and doi. `listing` runs the steps: `candidates` and `announced`
pick the lines, `tagging` labels their words, `entries` groups them, `hints` and `formats` correct the tagger, and
`details` and `surroundings` give the clean parts.
"""

from bisect import bisect_left
from collections.abc import Sequence

from ontocrawl.page import Block
from ontocrawl.values import Found, Scan, ValueType, key

PARTS = ("title", "authors", "year", "venue", "link", "doi")
TRAITS = ("authored", "coauthored", "placed", "dated", "in_series", "announced", "among_titles", "in_prose", "known")


def _in_text(text: str) -> list[Found]:
    from ontocrawl.scholarly.citations.listing import citations_in  # late, since many a process never sees a citation

    return citations_in(text)


def _found_by_part(_: Scan) -> dict[tuple[Block, ...] | None, list[Found]]:
    return {}


def _on_page(scan: Scan, within: Sequence[Block] | None = None) -> list[Found]:
    from ontocrawl.scholarly.citations.listing import find_citations  # late, as above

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
    _in_text,
    _in_block,
    key=lambda value: key(value["title"]),
    parts=PARTS,
    traits=TRAITS,
    on_page=_on_page,
)

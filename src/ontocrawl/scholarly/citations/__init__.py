"""Citations of works, in a line of text or as a page lists them.

A value has the `PARTS` title, authors, year, venue, link and doi.
"""

from ontocrawl.scholarly.citations.details import IMPLIED, PARTS, details_of
from ontocrawl.scholarly.citations.entries import entries_of, title_strength
from ontocrawl.scholarly.citations.features import describe
from ontocrawl.scholarly.citations.listing import find_citations
from ontocrawl.scholarly.citations.tagger import tag
from ontocrawl.scholarly.citations.tokens import Line, line_of
from ontocrawl.values.found import Found

__all__ = ["IMPLIED", "PARTS", "TRAITS", "citation_in", "find_citations", "tagged"]

TRAITS = ("authored", "coauthored", "placed", "dated", "in_series", "announced", "among_titles", "in_prose", "known")


def tagged(text: str) -> Line:
    """One reference, with a label on each word."""
    line = line_of(text)
    describe([line])
    tag([line])
    return line


def citation_in(text: str) -> list[Found]:
    entries = entries_of([tagged(text)])
    return [Found(0, len(text), details_of(entry, text), title_strength(entry.title)) for entry in entries]

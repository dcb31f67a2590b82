"""Citations of works, in a line of text or as a page lists them.

A value has the `PARTS` title, authors, year, venue, link and doi.
"""

from ontocrawl.values.citations.details import IMPLIED, PARTS, details_of
from ontocrawl.values.citations.entries import entries_of, title_strength
from ontocrawl.values.citations.features import describe
from ontocrawl.values.citations.listing import find_citations
from ontocrawl.values.citations.tagger import tag
from ontocrawl.values.citations.tokens import Line, line_of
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

"""Reads what a printed document says about itself: who wrote it, where, and what it cites."""

from ontocrawl.page import Page, Span
from ontocrawl.scholarly.front_matter.affiliations import find_affiliations
from ontocrawl.scholarly.front_matter.authors import find_authors
from ontocrawl.scholarly.front_matter.head import head_of
from ontocrawl.scholarly.front_matter.notes import find_notes
from ontocrawl.scholarly.front_matter.sections import find_abstract, find_references
from ontocrawl.scholarly.front_matter.title import find_title
from ontocrawl.values.emails import find_emails

PARTS = ("title", "authors", "affiliations", "abstract", "email", "note", "references")

__all__ = ["PARTS", "front_matter"]


def front_matter(page: Page) -> dict[str, list[Span]]:
    """The spans of each of PARTS in a PDF or a plain text, in order. A title or an abstract may cover several blocks.

    It does not judge whether the page is such a document: it reads a letter or a set of slides as best it can.
    """
    head = head_of(page)
    title = find_title(head)
    authors = find_authors(head, title)
    affiliations = find_affiliations(page, head, title, authors)
    emails = [found.moved(line.start) for line in head.lines for found in find_emails(line.text)]
    return {
        "title": [(title[0].span[0], title[-1].span[1])] if title else [],
        "authors": authors,
        "affiliations": affiliations,
        "abstract": find_abstract(page, head),
        "email": list(dict.fromkeys((found.start, found.end) for found in emails)),
        "note": find_notes(head, title, [*authors, *affiliations]),
        "references": find_references(page),
    }

"""Reads what a paper says about itself: its title, who wrote it and where, and what it cites."""

from collections.abc import Callable
from functools import cached_property, partial

from ontocrawl.agents.context import PRINTED, PageContext, once_per_page
from ontocrawl.page import Page, Span
from ontocrawl.scholarly.front_matter.affiliations import find_affiliations
from ontocrawl.scholarly.front_matter.authors import find_authors
from ontocrawl.scholarly.front_matter.first_page import FirstPage, PrintedLine, first_page_of
from ontocrawl.scholarly.front_matter.imprint import find_issue, find_venues, find_year
from ontocrawl.scholarly.front_matter.notes import find_notes
from ontocrawl.scholarly.front_matter.sections import find_abstract, find_references
from ontocrawl.scholarly.front_matter.title import find_title
from ontocrawl.scholarly.front_matter.web_byline import WEB_PARTS
from ontocrawl.values.emails import find_emails

PARTS = ("title", "authors", "affiliations", "abstract", "email", "note", "venue", "issue", "year", "references")

__all__ = ["PARTS", "SPAN_FINDERS", "front_matter"]


class _FrontMatter:
    """The spans of each of PARTS, found when they are first asked for."""

    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def _first_page(self) -> FirstPage:
        own = first_page_of(self._page)
        return own.of_cover() if own.cover and not _has_byline(own) and _has_byline(own.of_cover()) else own

    @cached_property
    def _title_lines(self) -> list[PrintedLine]:
        return find_title(self._first_page)

    @cached_property
    def title(self) -> list[Span]:
        return [(lines[0].span[0], lines[-1].span[1])] if (lines := self._title_lines) else []

    @cached_property
    def authors(self) -> list[Span]:
        return find_authors(self._first_page, self._title_lines)

    @cached_property
    def affiliations(self) -> list[Span]:
        return find_affiliations(self._page, self._first_page, self._title_lines, self.authors)

    @cached_property
    def abstract(self) -> list[Span]:
        return find_abstract(self._page, self._first_page)

    @cached_property
    def email(self) -> list[Span]:
        emails = (found.moved(line.start) for line in self._first_page.lines for found in find_emails(line.text))
        return list(dict.fromkeys((found.start, found.end) for found in emails))

    @cached_property
    def note(self) -> list[Span]:
        return find_notes(self._first_page, self._title_lines, [*self.authors, *self.affiliations])

    @cached_property
    def venue(self) -> list[Span]:
        return find_venues(self._page.text, self.note)

    @cached_property
    def issue(self) -> list[Span]:
        return find_issue(self._page.text, self.note)

    @cached_property
    def year(self) -> list[Span]:
        return find_year(self._page.text, self.note)

    @cached_property
    def references(self) -> list[Span]:
        return find_references(self._page)


def _has_byline(first_page: FirstPage) -> bool:
    return bool(find_authors(first_page, find_title(first_page)))


def front_matter(page: Page) -> dict[str, list[Span]]:
    """Return the spans of each of PARTS in a PDF or a plain text, in order. A span may cover several blocks.

    It does not judge whether the page is a paper: it reads a letter or a set of slides as best it can.
    """
    found = _FrontMatter(page)
    return {part: getattr(found, part) for part in PARTS}


@once_per_page
def _front_matter_of(context: PageContext) -> _FrontMatter:
    return _FrontMatter(context.page)


def _spans(part: str, context: PageContext) -> list[Span]:
    if context.page.format not in PRINTED:
        return WEB_PARTS[part](context) if part in WEB_PARTS else []
    spans: list[Span] = getattr(_front_matter_of(context), part)
    return spans


#: What a template's `front_matter: PART` finds.
SPAN_FINDERS: dict[str, Callable[[PageContext], list[Span]]] = {part: partial(_spans, part) for part in PARTS}

"""What stands around an entry and belongs to it: the year that heads its group, and the links that follow it."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.page import IMPLIED_HEADING, Link, Page, Span
from ontocrawl.scholarly.citations.details import YEAR, archived_in
from ontocrawl.scholarly.citations.entries import CitationEntry
from ontocrawl.scholarly.identifiers import find_dois
from ontocrawl.scholarly.words import any_of

#: An entry's links are within this many lines after it.
TRAILING_LINES = 5
#: A heading with a year in it has at most so many characters.
LONGEST_HEADING = 40

_ONLY_YEAR = late_compile(r"\W*(?:(?i:year):? )?(?:19|20)\d\d(?: \(\d+\))?\W*")
_RANGE = late_compile(rf"(?i){any_of('year_ranges')}|\bpre\b|\d ?[-–] ?\d")
_PAPER = late_compile(rf"(?i)\b{any_of('paper_links')}\b")
_PAPER_URL = late_compile(r"(?i)\.(?:pdf|ps|ps\.gz|ps\.z)$|doi\.org/|arxiv\.org/|openreview\.net/|/10\.\d{4}")
_OTHER = late_compile(rf"(?i){any_of('other_links')}")


class EntrySurroundings:
    """The links and year headings of a page, for its entries."""

    def __init__(self, page: Page, entries: Sequence[CitationEntry]) -> None:
        self._page = page
        self._links = [link for link in page.links if link.kind == "anchor" and _leads_away(link, page)]
        self._links.sort(key=lambda link: link.start)
        self._link_starts = [link.start for link in self._links]
        self._starts = [entry.start for entry in entries]
        self._years = self._years_by_line()

    def completed(self, entry: CitationEntry, value: dict[str, Any]) -> dict[str, Any]:
        """Return an entry's parts with the link, and with a missing year or DOI, from what stands around it."""
        start, end = self._extent(entry)
        first, last = bisect_left(self._link_starts, start), bisect_left(self._link_starts, end)
        links = self._links[first:last]
        title = entry.title.start, entry.title.end
        on_title = [link for link in self._links[max(first - 1, 0) : last] if _covers(link, *title)]
        papers = [link for link in links if not _OTHER.search(link.text)]
        papers = [link for link in papers if _PAPER.search(link.text) or _PAPER_URL.search(link.url)]
        dois = (found.value for link in on_title + papers for found in find_dois(link.url.partition("?")[0]))
        link = next((link.url for link in on_title + papers), None)
        is_preprint = "arxiv" in (value["venue"] or "arxiv").lower()
        archived = archived_in(f"{self._page.text[start:end]} {link}") if is_preprint else None
        year = value["year"] or self._years[self._page.block_at(entry.title.start).index] or archived
        return value | {"year": year, "link": link, "doi": value["doi"] or next(dois, None)}

    def _extent(self, entry: CitationEntry) -> Span:
        """Return the span of the entry and of the lines after it, up to the next entry or heading."""
        start, blocks = entry.start, self._page.blocks
        last = self._page.block_at(entry.end - 1)
        limit = next(
            iter(self._starts[(at := bisect_left(self._starts, start + 1)) : at + 1]), len(self._page.text) + 1
        )
        for block in blocks[last.index + 1 : last.index + 1 + TRAILING_LINES]:
            if block.end > limit or 0 < block.level < 4:
                break
            last = block
        return start, min(last.end + 1, limit)

    def _years_by_line(self) -> list[int | None]:
        """Return for each line the year that a heading or a bare year above it gives. A row of years is a menu."""
        blocks = self._page.blocks
        alone = [len(block.text) < 20 and bool(_ONLY_YEAR.fullmatch(block.text)) for block in blocks] + [False]
        years: list[int | None] = []
        year, rank = None, 0
        for at, block in enumerate(blocks):
            is_heading = block.level > 0 and len(block.text) <= LONGEST_HEADING
            named = YEAR.findall(block.text) if is_heading or alone[at] else []
            if (alone[at] and not block.level and (alone[at - 1] or alone[at + 1])) or (
                named and _RANGE.search(block.text)
            ):
                year = None
            elif len(named) == 1 and (alone[at] or block.level < IMPLIED_HEADING):
                year, rank = int(named[0]), block.level if block.is_declared_heading else 2
            elif (
                is_heading
                and block.level <= rank
                and bisect_left(self._starts, block.start) == bisect_left(self._starts, block.end)
            ):
                year = None
            years.append(year)
        return years


def _leads_away(link: Link, page: Page) -> bool:
    return link.url.startswith(("http", "ftp:")) and link.url.partition("#")[0] != page.url


def _covers(link: Link, start: int, end: int) -> bool:
    return 2 * (min(link.end, end) - max(link.start, start)) > end - start

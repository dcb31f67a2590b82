"""Finds the values of each type on one page, block by block, and only where someone asks."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property, lru_cache

from ontocrawl.page import Block, Link, Page, Span
from ontocrawl.values.dates import states_day_first
from ontocrawl.values.found import Found
from ontocrawl.values.subjects import Subjects

#: Values are looked for in this many characters of a block.
LONGEST_BLOCK = 200_000
LONGEST_REMEMBERED = 150
#: Values that run over several lines are looked for in this many characters of a page.
LONGEST_PAGE = 1_000_000


def recognised(find: Callable[[str], list[Found]], text: str) -> list[Found]:
    """`find(text)`, remembered for short lines, which recur on every page of a site. Don't change the list."""
    return _remembered(find, text) if len(text) <= LONGEST_REMEMBERED else find(text)


@lru_cache(maxsize=20_000)
def _remembered(find: Callable[[str], list[Found]], text: str) -> list[Found]:
    return find(text)


class Scan:
    """What the recognisers need to know of a page besides a block's text."""

    def __init__(self, page: Page) -> None:
        self.page = page
        if len(page.text) > LONGEST_BLOCK:
            page.exceeds(max(len(block.text) for block in page.blocks), LONGEST_BLOCK, "characters in a line")
        #: Where the page has names that are known from elsewhere.
        self.known: list[Span] = []
        self._found: dict[Callable[[Scan], list[Found]], list[Found]] = {}
        self._across: dict[Callable[[str], list[Found]], dict[Block, list[Found]]] = {}

    def once(self, find: Callable[["Scan"], list[Found]]) -> list[Found]:
        """Return `find(self)`, which is computed once for the page. Callers must not change the list."""
        if find not in self._found:
            self._found[find] = find(self)
        return self._found[find]

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.page)

    def across_lines(self, find: Callable[[str], list[Found]], block: Block) -> list[Found]:
        """The values that begin in a block, of a type whose values may run on through the following lines."""
        if find not in self._across:
            self.page.exceeds(len(self.page.text), LONGEST_PAGE, "characters searched for addresses and hours")
            text, body = self.page.text[:LONGEST_PAGE], len(self.page.title)
            self._across[find] = {}
            for found in (*find(text[:body]), *(found.moved(body) for found in find(text[body:]))):
                self._across[find].setdefault(self.page.block_at(found.start), []).append(found)
        return self._across[find].get(block, [])

    @cached_property
    def day_first(self) -> bool | None:
        stated, language = states_day_first(self.page.text), self.page.language
        if stated is None and language not in ("", "en"):
            return language != "en-us"
        return stated

    def links_in(self, start: int, end: int) -> list[Link]:
        """The anchors that begin within a span."""
        anchors, starts = self._anchors
        return anchors[bisect_left(starts, start) : bisect_left(starts, end + 1)]

    def link_over(self, found: Found) -> Link | None:
        """The anchor that overlaps a value."""
        anchors, starts = self._anchors
        at = bisect_left(starts, found.end)
        return next((link for link in anchors[max(at - 3, 0) : at] if link.end > found.start), None)

    def unstruck(self, block: Block) -> str:
        """The block's text with blanks for what is struck through."""
        text = block.text[:LONGEST_BLOCK]
        for start, end in self.page.struck:
            if start < block.end and end > block.start:
                start, end = max(start - block.start, 0), min(end - block.start, len(text))
                text = text[:start] + " " * (end - start) + text[end:]
        return text

    @cached_property
    def _anchors(self) -> tuple[list[Link], list[int]]:
        anchors = sorted((link for link in self.page.links if link.kind == "anchor"), key=lambda link: link.start)
        return anchors, [link.start for link in anchors]

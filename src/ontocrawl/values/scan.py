"""Finds the values of each type on one page, block by block, and only where someone asks."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Link, Node, Page, Span
from ontocrawl.page.model import node_at
from ontocrawl.page.tables import Grids
from ontocrawl.values.found import Found
from ontocrawl.values.locales import Conventions
from ontocrawl.values.subjects import Subjects

#: Values are looked for in this many characters of a block.
LONGEST_BLOCK = 200_000
#: Values that run over several lines are looked for in this many characters of a page.
LONGEST_PAGE = 1_000_000

T = TypeVar("T")

_START = attrgetter("start")
_DIGIT, _FOOTNOTE = late_compile(r"\d"), late_compile(r"note|\bfn|\bref")
_JOINED, _NUMERATOR = late_compile(r"(?:\d[.,]? ?|\d ?[$€£]|[^\W\d]|\))$"), late_compile(r"\d\d?[/⁄]\d")
_GLUED_NUMERATOR = late_compile(r"\d(\d)[/⁄]\d\d?(?![\d/])")
_NOTE_TEXT = late_compile(r" ?[^\W\d]{2}")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def raised(text: str, start: int, end: int) -> str:
    """Return a text with the digits of a span as superscripts."""
    return text[:start] + text[start:end].translate(_SUPERSCRIPTS) + text[end:]


class Scan:
    """What the recognisers need to know of a page besides a block's text."""

    def __init__(self, page: Page) -> None:
        self.page = page
        if len(page.text) > LONGEST_BLOCK:
            page.exceeds(max(len(block.text) for block in page.blocks), LONGEST_BLOCK, "characters in a line")
        #: Where the page has names that are known from elsewhere.
        self.known: list[Span] = []
        self.grids = Grids()
        self._found: dict[object, Any] = {}
        self._across: dict[Callable[[str], list[Found]], dict[Block, list[Found]]] = {}

    def once(self, find: Callable[["Scan"], T]) -> T:
        """Return `find(self)`, which is computed once for the page. Callers must not change it."""
        if find not in self._found:
            self._found[find] = find(self)
        result: T = self._found[find]
        return result

    def in_block(self, find: Callable[["Scan", Block], list[Found]], block: Block) -> list[Found]:
        """Return `find(self, block)`, which is computed once. Callers must not change the list."""
        found: list[Found] | None = self._found.get((find, block))
        if found is None:
            found = self._found[find, block] = find(self, block)
        return found

    @cached_property
    def conventions(self) -> Conventions:
        return Conventions(self.page.text, self.page.language, self.page.url)

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.page)

    def across_lines(self, find: Callable[[str], list[Found]], block: Block, skip_heading: bool = False) -> list[Found]:
        """Return the values that begin in a block, of a type whose values may run on through the following lines.

        With `skip_heading`, a heading without digits is no part of a value that the lines below it have too.
        """
        if find not in self._across:
            self.page.exceeds(len(self.page.text), LONGEST_PAGE, "characters searched for addresses and hours")
            text, body = self.page.text[:LONGEST_PAGE], len(self.page.title)
            self._across[find] = {}
            for found in (*find(text[:body]), *(found.moved(body) for found in find(text[body:]))):
                line = self.page.block_at(found.start)
                is_headed = skip_heading and line.is_declared_heading and not _DIGIT.search(line.text)
                below = find(text[line.end + 1 : found.end]) if is_headed else []
                own = below[0].moved(line.end + 1) if below else found
                self._across[find].setdefault(self.page.block_at(own.start), []).append(own)
        return self._across[find].get(block, [])

    def plain_text(self, block: Block) -> str:
        """Return a line's text with raised digits as superscripts, and blanks for those that mark a footnote."""
        text, spans = block.text[:LONGEST_BLOCK], self.page.raised
        for start, end in spans[bisect_left(spans, (block.start,)) : bisect_left(spans, (block.end,))] if spans else ():
            first, last = start - block.start, end - block.start
            if not (_JOINED.search(text, max(first - 4, 0), first) or _NUMERATOR.match(text, first)):
                continue  # a whole number that is merely set high
            is_linked = any("#" in link.url for link in self.links_in(start - 1, end - 1) if link.end > start)
            is_explained = last - first == len("99") and text[first:last] in self._note_marks  # and so no cents
            if is_linked or is_explained or _FOOTNOTE.search(node_at(block, start, end).attrs.get("class") or ""):
                text = text[:first] + _DIGIT.sub(" ", text[first:last]) + text[last:]
            elif not text[first : first + 1].islower():
                text = raised(text, first, last)
        for glued in _GLUED_NUMERATOR.finditer(text) if "/" in text or "⁄" in text else ():  # "2<span>1/2</span>"
            at = block.start + glued.start(1)
            text = raised(text, *glued.span(1)) if node_at(block, at, at + 1).start == at else text
        return text

    def elements_in(self, nodes: list[Node], block: Block) -> list[Node]:
        """Return those of some elements, which are in the page's order, that begin within a line."""
        return nodes[bisect_left(nodes, block.start, key=_START) : bisect_right(nodes, block.end, key=_START)]

    def links_in(self, start: int, end: int) -> list[Link]:
        """Return the anchors that begin within a span."""
        anchors, starts = self._anchors
        return anchors[bisect_left(starts, start) : bisect_left(starts, end + 1)]

    def link_over(self, found: Found) -> Link | None:
        """Return the anchor that overlaps a value."""
        anchors, starts = self._anchors
        at = bisect_left(starts, found.end)
        for link in anchors[max(at - 3, 0) : at]:
            if link.end > found.start:
                return link
        return None

    def unstruck(self, block: Block) -> str:
        """Return a line's text with blanks for what is struck through."""
        text = self.plain_text(block)
        for start, end in self.page.struck:
            if start < block.end and end > block.start:
                start, end = max(start - block.start, 0), min(end - block.start, len(text))
                text = text[:start] + " " * (end - start) + text[end:]
        return text

    @cached_property
    def _note_marks(self) -> set[str]:
        """The raised numbers that open a line of words, as footnotes do."""
        text = self.page.text
        opening = (span for span in self.page.raised if text[span[0] - 1 : span[0]] == "\n")
        return {text[start:end].strip() for start, end in opening if _NOTE_TEXT.match(text, end)}

    @cached_property
    def _anchors(self) -> tuple[list[Link], list[int]]:
        anchors = sorted((link for link in self.page.links if link.kind == "anchor"), key=_START)
        return anchors, [link.start for link in anchors]

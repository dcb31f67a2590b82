"""The places on a page where a value can stand: a text between tags, a line, or a whole element."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from typing import Literal, NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.layout import layout_of
from ontocrawl.layout.records.elements import ElementIndex, gaps_in
from ontocrawl.page import Node, Page, Span
from ontocrawl.page.tables import Grid
from ontocrawl.text.word_lists import word_set

Take = Literal["text", "line", "element"]
TAKES: tuple[Take, ...] = ("text", "line", "element")

_LINE = late_compile(r"[^\n]+")
_LETTER = late_compile(r"[^\W_]")
_JOINS = " \n,;:|·•–—→»›"
_CONJUNCTIONS = word_set(__package__, "conjunctions")


class TextSpan(NamedTuple):
    """A span of a page's text. `node` is the innermost element that holds all of it."""

    start: int
    end: int
    node: Node


def bare(text: str, start: int, end: int) -> Span:
    """Return a span without the punctuation that joins it to its neighbours."""
    while start < end and (text[start] in _JOINS or text[start : start + 2] in ("- ", "> ", "/ ", ". ")):
        start += 1
    while start < end and (text[end - 1] in _JOINS or text[end - 2 : end] in (" -", " (", " [", " /")):
        end -= 1
    return start, end


class SpanIndex:
    """A page's spans in document order, and what stands around each."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._text_spans: dict[Take, list[TextSpan]] = {}
        self._grids = layout_of(page).grids

    @cached_property
    def elements(self) -> ElementIndex:
        return layout_of(self.page).records.elements

    @cached_property
    def texts(self) -> list[TextSpan]:
        return sorted(self._texts(), key=lambda text_span: text_span[0])

    @cached_property
    def _starts(self) -> list[int]:
        return [text_span.start for text_span in self.texts]

    def text_spans(self, take: Take) -> list[TextSpan]:
        if take == "text":
            return self.texts
        if take not in self._text_spans:
            wholes = self.page.blocks if take == "line" else self.elements.nodes[1:]
            spans = dict.fromkeys((whole.start, whole.end) for whole in wholes)
            self._text_spans[take] = [self.at(*span) for span in spans if _LETTER.search(self.page.text, *span)]
        return self._text_spans[take]

    def text_spans_in(self, take: Take, start: int, end: int) -> list[TextSpan]:
        """Return the spans in a part of the page. A text or a line that runs beyond it is cut off."""
        if take == "element":
            spans, first = self.text_spans(take), itemgetter(0)
            inner = spans[bisect_left(spans, start, key=first) : bisect_left(spans, end, key=first)]
            return [span for span in inner if span.end <= end]
        wholes = self.texts_in(start, end) if take == "text" else self.page.blocks_in(start, end)
        return [self.at(max(whole.start, start), min(whole.end, end)) for whole in wholes]

    def at(self, start: int, end: int) -> TextSpan:
        """Return any span, such as a link's, with its element."""
        texts = self.texts_in(start, end)
        node = texts[0].node if texts else self.page.root
        while texts and node.end < texts[-1].end and node.parent:
            node = node.parent
        return TextSpan(start, end, node)

    def text_of(self, text_span: TextSpan) -> str:
        return self.page.text[text_span.start : text_span.end]

    def number(self, offset: int) -> int:
        """Return the place in `texts` of the text at an offset, or else of the next."""
        at = bisect_right(self._starts, offset) - 1
        return at if at >= 0 and offset < self.texts[at].end else at + 1

    def texts_in(self, start: int, end: int) -> list[TextSpan]:
        return self.texts[self.number(start) : bisect_left(self._starts, end)]

    def before(self, offset: int) -> TextSpan | None:
        number = self.number(offset)
        return self.texts[number - 1] if number else None

    def after(self, offset: int) -> TextSpan | None:
        number = bisect_left(self._starts, offset)
        return self.texts[number] if number < len(self.texts) else None

    @cached_property
    def series(self) -> list[int]:
        """For each text, the number of the first in its series: like elements side by side, such as authors."""
        firsts: list[int] = []
        path = self.elements.path
        for number, text_span in enumerate(self.texts):
            back = number - 1
            if back > 0 and self.text_of(self.texts[back]).strip(", ") in _CONJUNCTIONS:
                back -= 1
            other = self.texts[back].node
            alike = (
                back >= 0 and path[other] == path[text_span.node] and not self.text_of(self.texts[back]).endswith(":")
            )
            alike = (
                alike
                and other.attrs.get("class") == text_span.node.attrs.get("class")
                and _are_peers(other, text_span.node)
            )
            firsts.append(firsts[back] if alike else number)
        return firsts

    @cached_property
    def fresh_starts(self) -> frozenset[int]:
        """Where a line opens its element, or follows an empty line or a rule."""
        holders = {line.node for line in self.page.blocks}
        return frozenset(start for holder in holders for start in (holder.start, *gaps_in(holder)))

    def cell(self, text_span: TextSpan) -> tuple[Grid, Node] | None:
        """Return the table cell that holds a span."""
        cell = self.page.block_at(text_span.start).item
        grid = self._grids.around(cell) if cell and cell.end >= text_span.end else None
        return (grid, cell) if grid and cell else None

    def _texts(self) -> Iterator[TextSpan]:
        text = self.page.text
        for node, children in self.elements.children.items():
            start = node.start
            for end, resume in [*[(child.start, child.end) for child in children], (node.end, 0)]:
                if start < end and _LETTER.search(text, start, end):
                    for line in _LINE.finditer(text, start, end):
                        if _LETTER.search(words := line[0]):
                            yield TextSpan(line.start() + (words[0] == " "), line.end() - (words[-1] == " "), node)
                start = resume


def _are_peers(a: Node, b: Node) -> bool:
    if a.parent is b.parent:
        return a.tag not in ("td", "th")
    return a.parent is not None and b.parent is not None and a.parent.parent is b.parent.parent and a.parent.tag != "tr"

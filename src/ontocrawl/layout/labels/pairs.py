"""Finds the labels of a line by its punctuation and markup alone, and the text that each introduces."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby, islice, takewhile
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.layout.formats import selector_of
from ontocrawl.page import Block, Node, Span
from ontocrawl.page.model import inline_nodes, node_at
from ontocrawl.text.scripts import COLONS
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values.yes_no import CROSSES, TICKS

if TYPE_CHECKING:
    from ontocrawl.layout.page_layout import Layout

#: The most characters of a label, and of an element that sets one off within its line.
LONGEST_LABEL, LONGEST_ELEMENT = 80, 40
#: A line with more labels than this is code or data, and only the first are read.
MOST_LABELS = 100
#: An element around a label or a line is among this many.
DEEPEST = 8

_MARKS = TICKS + CROSSES
_CLOSER = late_compile(rf"(?P<colon>：+|:+(?!//)(?!(?<=\d:)\d)|\?(?= |$))|(?P<dash>[-–](?= ))|(?=[{_MARKS}])")
#: Where a closer may begin, which is much quicker to look for.
_CLOSER_SIGN = late_compile(rf"[：:?{_MARKS}–-]")
_SEPARATOR = late_compile(r"[|•·;,] ?| [-–] |(?<=\w\w\w\w[.!]) ")
_DIVIDER = late_compile(r" [|•·]|\||•|·")
_FIRST_WORD = late_compile(r"\w")
_LAST_WORD = late_compile(r"\S+$")
_JOINT = late_compile(r"(?:,| [-–])? ?$")
_CREDIT = late_compile(rf"\b{word_pattern('ontocrawl.layout', 'credit_words')} ", re.IGNORECASE)


class Tie(StrEnum):
    """What joins a label to its value."""

    #: "Price: 5", or "Price:" with the value on the next line. A question mark counts as a colon.
    COLON = "colon"
    #: "Price - 5", or "Parking ✓".
    DASH = "dash"
    #: "<b>Price</b> 5", or "Made by <a>Oak Mill</a>".
    ELEMENT = "element"
    #: A `dt` and its `dd`.
    TERM = "term"
    #: The label is a cell of the value's row, or the header of its column.
    ROW = "row"
    COLUMN = "column"
    #: The label is only the words before or after the value on its line, or the line before or after it.
    BEFORE = "before"
    AFTER = "after"
    LINE_BEFORE = "line before"
    LINE_AFTER = "line after"


_UNMARKED = frozenset({Tie.BEFORE, Tie.AFTER, Tie.LINE_BEFORE, Tie.LINE_AFTER})


class Pair(NamedTuple):
    """A label and one of its values."""

    label: Span
    value: Span
    tie: Tie

    @property
    def is_marked(self) -> bool:
        """Whether punctuation or markup says that this is a label. Otherwise only its words can tell."""
        return self.tie not in _UNMARKED


class _Opening(NamedTuple):
    """A label within a line, and where the text after it begins."""

    start: int
    end: int
    resume: int
    tie: Tie
    #: Whether an element of its own sets it off.
    is_set_off: bool


class PairFinder:
    """Finds the pairs of one page, line by line."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._page, self._text = layout.page, layout.page.text
        self._openings: dict[Block, list[_Opening]] = {}
        self._header_rows: dict[Node, bool] = {}

    def pairs_in(self, block: Block) -> Iterator[Pair]:
        """Yield the pairs whose labels stand in a line. Some of their values may be empty."""
        openings = self._openings_in(block)
        for opening in openings:
            label = (opening.start, opening.end)
            if opening.resume < block.end:
                yield Pair(label, (opening.resume, self._value_end(block, opening)), opening.tie)
            else:
                yield from self._on_other_lines(block, label, opening.tie)
        if len(block.text) <= LONGEST_LABEL and not any(opening.tie is Tie.COLON for opening in openings):
            yield from self._of_bare_line(block)

    def _of_bare_line(self, block: Block) -> Iterator[Pair]:
        start = self._first_word(block.start, block.end)
        label = (start, self._label_end(start, block.end))
        if label[0] >= label[1] or self._is_linked(block, start):
            return
        figure = self._opening_element(block)
        if figure and not _has_letters(self._page.text_of(figure)):  # "<b>4</b> servings"
            rest = (self._first_word(figure.end, block.end), block.end)
            yield from [Pair(rest, (figure.start, figure.end), Tie.AFTER)] if _is_wordy(self._at(rest)) else ()
        elif (above := self._layout.neighbour(block, -1)) and self._is_figure_of(above, block):
            yield Pair(label, (above.start, above.end), Tie.LINE_AFTER)
        elif not ((below := self._layout.neighbour(block, 1)) and self._is_figure_of(block, below)):
            yield from self._on_other_lines(block, label, Tie.LINE_BEFORE)

    def _is_figure_of(self, figure: Block, caption: Block) -> bool:
        """Return whether a number and the words below it are all that their box holds, as in a row of statistics."""
        if not (figure.text[0].isdigit() and _is_wordy(caption.text)) or figure.text.endswith(COLONS):
            return False
        box = next((node for node in islice(figure.node.lineage(), DEEPEST) if node.end >= caption.end), None)
        return box is not None and box.tag not in ("tr", "dl") and (box.start, box.end) == (figure.start, caption.end)

    # Labels within a line

    def _openings_in(self, block: Block) -> list[_Opening]:
        if (found := self._openings.get(block)) is None:
            found = self._openings[block] = list(self._punctuated(block)) if _CLOSER_SIGN.search(block.text) else []
            if block.node.children and (unpunctuated := (*self._set_off(block), *self._credited(block))):
                found += [new for new in unpunctuated if not any(new.start <= old.end <= new.resume for old in found)]
            found.sort()
        return found

    def _punctuated(self, block: Block) -> Iterator[_Opening]:
        floor, after_colon = block.start, False
        for closer in islice(_CLOSER.finditer(self._text, block.start, block.end), MOST_LABELS):
            if not closer[0] and block.text[0] in _MARKS:  # the marks stand before their words
                continue
            end = self._label_end(max(floor, closer.start() - LONGEST_LABEL), closer.start())
            start, is_set_off = self._label_start(block, floor, end, after_colon and closer[0] != "?")
            resume = closer.end() + self._text.startswith(" ", closer.end())
            tie = Tie.COLON if closer["colon"] else Tie.DASH
            if start < end <= start + LONGEST_LABEL and (tie is Tie.COLON or not self._is_linked(block, start)):
                yield _Opening(start, end, resume, tie, is_set_off)
            if tie is Tie.COLON or not closer[0]:
                floor, after_colon = resume, tie is Tie.COLON

    def _label_start(self, block: Block, floor: int, end: int, after_colon: bool) -> tuple[int, bool]:
        """Return where the label that ends at an offset begins, and whether an element sets it off."""
        own = (node for node in _inline_at(block, end - 1) if node.start >= floor)
        if element := next((node for node in own if node.end - node.start <= LONGEST_ELEMENT), None):
            return self._first_word(element.start, end), True
        reach = max(floor, end - 2 * LONGEST_LABEL)
        if separators := [*_SEPARATOR.finditer(self._text, reach, end)]:
            return self._first_word(separators[-1].end(), end), False
        if after_colon and (last := _LAST_WORD.search(self._text, reach, end)):  # "Height: 2 m Weight: 90 kg"
            return last.start(), False
        return self._first_word(reach, end), False

    def _set_off(self, block: Block) -> Iterator[_Opening]:
        """Yield the element that opens a line, and the like ones that follow its value."""
        first = self._opening_element(block)
        if first is None or first.parent is None or not _has_letters(self._page.text_of(first)):
            return
        siblings = first.parent.children
        at = bisect_left(siblings, first.start, key=attrgetter("start"))
        last_end = None
        for node in takewhile(lambda node: node.end < block.end, siblings[at : at + MOST_LABELS]):
            follows_value = last_end is None or node.start > last_end + 1
            if follows_value and selector_of(node) == selector_of(first) and node.start < node.end:
                last_end = node.end
                yield _Opening(node.start, node.end, node.end + self._text.startswith(" ", node.end), Tie.ELEMENT, True)

    def _credited(self, block: Block) -> Iterator[_Opening]:
        """Yield the words that end in "by" or its like before an element: "Made by <a>Oak Mill</a>"."""
        for word in islice(_CREDIT.finditer(self._text, block.start, block.end), MOST_LABELS):
            if self._element_from(block, word.end()):
                start, _ = self._label_start(block, block.start, word.end() - 1, after_colon=False)
                yield _Opening(start, word.end() - 1, word.end(), Tie.ELEMENT, False)

    def _value_end(self, block: Block, label: _Opening) -> int:
        """Return where a value ends: with its element after "by", or else at a divider or the next label."""
        if label.tie is Tie.ELEMENT and not label.is_set_off and (own := self._element_from(block, label.resume)):
            return own.end
        end = block.end
        for other in self._openings_in(block):
            if other.start > label.resume and self._ends_value(other, label):
                joint = _JOINT.search(self._text, max(label.resume, other.start - 3), other.start)
                end = joint.start() if joint else other.start
                break
        divider = _DIVIDER.search(self._text, label.resume + 1, end)
        return divider.start() if divider else end

    def _ends_value(self, other: _Opening, label: _Opening) -> bool:
        """Whether a later label is a sure one. After a label that is set off, a plain colon belongs to the value."""
        if other.tie is Tie.DASH or other.is_set_off != label.is_set_off:
            return other.tie is Tie.COLON and other.is_set_off
        return other.is_set_off or (other.tie is Tie.COLON and self._text[other.start].isupper())

    # Labels whose values stand on other lines

    def _on_other_lines(self, block: Block, label: Span, tie: Tie) -> Iterator[Pair]:
        if below := self._column_under(block):
            yield from (Pair(label, (line.start, line.end), Tie.COLUMN) for line in below)
            return
        line = self._layout.neighbour(block, 1)
        if line and not line.text.strip(": "):  # the colon has a cell of its own
            line, tie = self._layout.neighbour(line, 1), Tie.COLON
        if line is None or _is_next_label(line, block):
            return
        if block.node.tag == "dt" and (term := self._layout.sections.opened_by(block)) and line.node.tag == "dd":
            lines = self._page.blocks_in(term.start, term.end)
            yield from (Pair(label, self._value_in(one), Tie.TERM) for one in lines if one.start == one.node.start)
        else:
            yield Pair(label, self._value_in(line), Tie.ROW if _share_row(block, line) else tie)

    def _value_in(self, line: Block) -> Span:
        start = line.end - len(line.text.lstrip(": "))
        return start, self._value_end(line, _Opening(start, start, start, Tie.COLON, True))

    def _column_under(self, block: Block) -> list[Block]:
        """Return the first line of each cell under a label that stands in a row of labels."""
        grid, cell = self._layout.grid(block), block.item
        if grid is None or cell is None or cell.parent is None:
            return []
        row, column = grid.places[cell]
        if cell.parent not in self._header_rows:
            heads = [self._page.block_at(other.start) for other in grid.rows[row] if other and other.end > other.start]
            self._header_rows[cell.parent] = len(heads) > 1 and all(head.bold for head in heads)
        if not self._header_rows[cell.parent]:
            return []
        rows = (grid.rows[at] for at in range(row + 1, len(grid.rows)))
        cells = (under for under, _ in groupby(cells[column] for cells in rows if column < len(cells)))
        lines = (self._page.block_at(under.start) for under in cells if under and under.end > under.start)
        return list(takewhile(lambda line: not line.bold, lines))

    # Spans and elements

    def _at(self, span: Span) -> str:
        return self._text[span[0] : span[1]]

    def _first_word(self, start: int, end: int) -> int:
        word = _FIRST_WORD.search(self._text, start, end)
        return word.start() if word else end

    def _label_end(self, start: int, end: int) -> int:
        return min(start + len(self._text[start:end].rstrip(" *").removesuffix("(s)")), end)

    def _is_linked(self, block: Block, offset: int) -> bool:
        node = node_at(block, offset, offset + 1)
        for _ in range(DEEPEST):
            if node.tag == "a" and "href" in node.attrs:
                return True
            node = node.parent or node
        return False

    def _element_from(self, block: Block, start: int) -> Node | None:
        """Return the outermost short inline element that begins at an offset."""
        short = (node for node in _inline_at(block, start) if node.end - node.start <= LONGEST_ELEMENT)
        return next((node for node in short if node.start == start), None)

    def _opening_element(self, block: Block) -> Node | None:
        """Return the element, other than a link, that holds the first words of a line but not all of them."""
        for node in _inline_at(block, block.start):
            if node.start == block.start and node.end < block.end and node.end - node.start <= LONGEST_ELEMENT:
                return None if self._is_linked(block, block.start) else node
        return None


def _inline_at(block: Block, offset: int) -> list[Node]:
    """Return the elements within a line that hold an offset, outermost first."""
    return inline_nodes(block, offset, offset + 1)[:DEEPEST][::-1]


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_wordy(text: str) -> bool:
    return len(text) <= LONGEST_ELEMENT and _has_letters(text) and not any(map(str.isdigit, text))


def _is_next_label(line: Block, label: Block) -> bool:
    """Return whether a line is the next label, so that the one before it has no value."""
    return line.text.endswith(COLONS) or line.node.tag == label.node.tag in ("dt", "th")


def _share_row(label: Block, line: Block) -> bool:
    cell, other = label.item, line.item
    return bool(cell and other and cell is not other and cell.tag in ("td", "th") and cell.parent is other.parent)

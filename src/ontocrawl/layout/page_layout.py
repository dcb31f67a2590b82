"""The layout of one page. Each part is worked out when it is first used."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import cast

from ontocrawl.late import late_compile
from ontocrawl.layout.formats import Formats
from ontocrawl.layout.labels import Labels
from ontocrawl.layout.periods import Periods, PeriodState, opens_with_date, state_of
from ontocrawl.layout.records import RecordFinder
from ontocrawl.layout.sections import Sections
from ontocrawl.page import Block, Page, Span
from ontocrawl.page.tables import Grid, Grids
from ontocrawl.text.folding import fold
from ontocrawl.text.scripts import has_unspaced
from ontocrawl.values.names import follows_titles

#: A line of at most this many characters is taken for one sentence, unless its script has no spaces.
SHORT_LINE = 60

_SENTENCE_END = late_compile(
    r"[.!?。！？；](?:(?<=[。！？；])|(?<=[다요]\.)|(?<!\b[A-Z].)(?<!\b[A-Z][a-z].)(?<!\b[A-Z][a-z]{2}.)(?<!Prof.|Sept.)(?<!\.\w.)\s+(?=[A-ZÀ-Þ¿¡]))"
)

# A footnote's number at the end of a label, as in "Weight¹:". A unit such as "m²" has fewer letters.
_RAISED_MARK = late_compile(r"(?<=[^\W\d]{3})\d\d?(?= ?:|$)", re.MULTILINE)
_SUPERSCRIPT_MARK = late_compile(r"[¹²³⁴-⁹](?<=[^\W\d]{3}.)(?= ?:|$)", re.MULTILINE)


class Layout:
    """What all readers of a page share. Get it from `layout_of`, and change nothing that it returns."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.grids = Grids()
        self._sentence_starts: dict[Block, list[int]] = {}

    @cached_property
    def folded(self) -> str:
        """The page's text without case, accents or punctuation, at the same offsets."""
        text = self.page.text
        raised = (span for span in self.page.raised if _RAISED_MARK.match(text, span[0]))
        marks = () if text.isascii() else _SUPERSCRIPT_MARK.finditer(text)
        pieces, at = [], 0
        for start, end in sorted({*raised, *(mark.span() for mark in marks)}):
            if start >= at:
                pieces += [text[at:start], " " * (end - start)]
                at = end
        return fold("".join(pieces) + text[at:])

    @cached_property
    def formats(self) -> Formats:
        return Formats(self.page, self.grids)

    @cached_property
    def sections(self) -> Sections:
        return Sections(self.page, self.formats)

    @cached_property
    def labels(self) -> Labels:
        return Labels(self)

    @cached_property
    def periods(self) -> Periods:
        return Periods(self.page)

    def period_at(self, block: Block, offset: int) -> PeriodState | None:
        """Return the state of the period that dates an offset: that of its entry, or in prose that of its sentence."""
        start, end = self.sentence(block, offset)
        if (start, end) == (block.start, block.end):
            return self.periods.of(block)
        return state_of(self.page.text[start:end]) or (self.periods.of(block) if opens_with_date(block) else None)

    def neighbour(self, block: Block, step: int) -> Block | None:
        """Return the line that is `step` lines further on, or None beyond the page's ends."""
        index = block.index + step
        return self.page.blocks[index] if 0 <= index < len(self.page.blocks) else None

    def sentence(self, block: Block, offset: int) -> Span:
        """Return the sentence of a line that holds an offset."""
        if len(block.text) <= SHORT_LINE and not has_unspaced(block.text):
            return block.start, block.end
        if (starts := self._sentence_starts.get(block)) is None:
            ends = _SENTENCE_END.finditer(block.text)
            breaks = (end.end() for end in ends if not follows_titles(block.text, end.end()))
            starts = [block.start, *(block.start + at for at in breaks), block.end + 1]
            self._sentence_starts[block] = starts
        at = bisect_right(starts, offset, 1, len(starts) - 1)
        return starts[at - 1], starts[at] - 1

    @cached_property
    def records(self) -> RecordFinder:
        return RecordFinder(self)

    def grid(self, block: Block) -> Grid | None:
        """Return the grid of the table in which a line is a cell, if it is one."""
        return self.grids.around(block.item)


def layout_of(page: Page) -> Layout:
    """Return the page's layout, which is made once and kept with the page."""
    if page.layout is None:
        page.layout = Layout(page)
    return cast(Layout, page.layout)

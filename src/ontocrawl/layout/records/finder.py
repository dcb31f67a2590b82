"""Find a page's lists of records, and select among them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ontocrawl.layout.records.bounds import records_around
from ontocrawl.layout.records.elements import ElementIndex
from ontocrawl.layout.records.heads import Cues, RecordHead
from ontocrawl.layout.records.people import PeopleSelector
from ontocrawl.layout.records.plain import acts_as_heading, bare_items, bulleted_items
from ontocrawl.layout.records.ranking import Ranked, distinct, rank
from ontocrawl.layout.records.record_list import RecordList
from ontocrawl.layout.records.series import Series, find_series
from ontocrawl.layout.records.titles import TitleSelector
from ontocrawl.page import Block, Span
from ontocrawl.text.scripts import COLONS

if TYPE_CHECKING:
    from ontocrawl.layout.page_layout import Layout

#: A plain list is looked for in this many lines, and in the rest of the page only if it fills half of them.
FIRST_LINES = 200


class RecordFinder:
    """The records of a page, or of a span of it. Nothing is worked out before it is asked for."""

    def __init__(self, layout: Layout, within: Span | None = None) -> None:
        self._layout, self._page = layout, layout.page
        self._within = within
        self._parts: dict[Span, RecordFinder] = {}

    @cached_property
    def elements(self) -> ElementIndex:
        return ElementIndex(self._layout, self._within)

    @cached_property
    def series(self) -> list[Series]:
        """Every way in which the text repeats itself. Several may be views of one list."""
        return find_series(self.elements)

    @cached_property
    def ranked(self) -> Ranked:
        """The series with their fitted scores, best first."""
        return rank(self.elements, self.series)

    def within(self, span: Span) -> RecordFinder:
        """Return the finder for a part of the page, such as a section."""
        if span not in self._parts:
            self._parts[span] = RecordFinder(self._layout, span)
        return self._parts[span]

    def lists(self, ranked: Ranked | None = None, beside: RecordList | None = None) -> list[RecordList]:
        """Return the distinct lists, best first, by the fitted rank or by `ranked`. Views of `beside` are left out."""
        kept = distinct(self.elements, self.ranked if ranked is None else ranked, beside.records if beside else ())
        return [RecordList(self.elements, series.records, score) for score, series in kept]

    def people(self, lines: Sequence[Block], cues: Cues, known: Collection[int] = ()) -> list[RecordHead]:
        """Return the people's names that head records among some lines. `known` are offsets within sure ones."""
        return PeopleSelector(self._layout, cues).heads(lines, known)

    def titles(self, lines: Sequence[Block], cues: Cues) -> list[RecordHead]:
        """Return the titles that head records among some lines."""
        return TitleSelector(self._layout, cues).heads(lines)

    def items_after(self, lead: Block) -> list[Span]:
        """Return the texts of the plain list that a line introduces, without their bullets."""
        blocks, first = self._page.blocks, lead.index + 1
        items = self._items_among(lead, blocks[first : first + FIRST_LINES])
        may_go_on = items and self._page.block_at(items[-1][0]).index > first + FIRST_LINES / 2
        return self._items_among(lead, blocks[first:]) if may_go_on else items

    def around(self, names: Sequence[Span]) -> RecordList:
        """Return the list that has one record for each name, across series. The names are in order."""
        return RecordList(self.elements, records_around(self._page, names, self.series), names=names)

    def _items_among(self, lead: Block, lines: Sequence[Block]) -> list[Span]:
        items = bulleted_items(self._page, lead, lines)
        if items or not lines or not (acts_as_heading(lead) or lead.text.endswith(COLONS)):
            return items
        ends = (line.start - 1 for line in lines[1:] if 0 < line.level <= lead.level)
        return bare_items(self._page, lead, self.within((lead.end + 1, next(ends, lines[-1].end))).series)

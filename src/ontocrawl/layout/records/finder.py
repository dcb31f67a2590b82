"""Find a page's lists of records, and select among them."""

from collections.abc import Sequence
from functools import cached_property

from ontocrawl.layout.records.bounds import records_around
from ontocrawl.layout.records.elements import ElementIndex
from ontocrawl.layout.records.ranking import Ranked, distinct, rank
from ontocrawl.layout.records.record_list import RecordList
from ontocrawl.layout.records.series import Series, find_series
from ontocrawl.page import Page, Span


class RecordFinder:
    """The records of a page, or of a span of it. Nothing is worked out before it is asked for."""

    def __init__(self, page: Page, within: Span | None = None) -> None:
        self._page = page
        self._within = within
        self._parts: dict[Span, RecordFinder] = {}

    @cached_property
    def elements(self) -> ElementIndex:
        return ElementIndex(self._page, self._within)

    @cached_property
    def series(self) -> list[Series]:
        """Every way in which the text repeats itself. Several may be views of one list."""
        return find_series(self.elements)

    @cached_property
    def ranked(self) -> Ranked:
        """The series with their fitted scores, best first."""
        return rank(self.elements, self.series)

    def within(self, span: Span) -> "RecordFinder":
        """Return the finder for a part of the page, such as a section."""
        if span not in self._parts:
            self._parts[span] = RecordFinder(self._page, span)
        return self._parts[span]

    def lists(self, ranked: Ranked | None = None, beside: RecordList | None = None) -> list[RecordList]:
        """Return the distinct lists, best first, by the fitted rank or by `ranked`. Views of `beside` are left out."""
        kept = distinct(self.elements, self.ranked if ranked is None else ranked, beside.records if beside else ())
        return [RecordList(self.elements, series.records, score) for score, series in kept]

    def around(self, names: Sequence[Span]) -> RecordList:
        """Return the list that has one record for each name, across series. The names are in order."""
        return RecordList(self.elements, records_around(self._page, names, self.series), names=names)

"""Finds a list again on the pages that continue it."""

from collections import Counter
from collections.abc import Hashable, Iterator

from ontocrawl.layout import layout_of, style_of
from ontocrawl.layout.records import RecordList
from ontocrawl.layout.records.elements import Record
from ontocrawl.layout.records.series import is_header_row
from ontocrawl.lists.examples.phrases import Phrase, phrase, phrases_in
from ontocrawl.lists.examples.seeds import CUT, bounded, cut_phrases, cuts_of
from ontocrawl.lists.finding import lists_around
from ontocrawl.lists.items import ItemList
from ontocrawl.lists.matching import words_of
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import Link, Page, next_page
from ontocrawl.urls import host_of

#: This many of the first page's names show where the next pages' are.
STUDIED = 20


def next_link(page: Page) -> Link | None:
    """The link to the next page. A bare "next" will do, since `ListContinuation` checks that the list goes on there."""
    near = (link for link in page.links if host_of(link.url) == host_of(page.url) and "#" not in link.url)
    bare = (link for link in near if "next" in link.rel.split() or words_of(link.text) == ["next"])
    return next_page(page) or next(bare, None)


class ListContinuation:
    """Later pages share the first's column names. `by_example` says that examples chose the list and its names."""

    def __init__(self, page: Page, first: ItemList, by_example: bool) -> None:
        surface = SpanIndex(page)
        self._column_names = first.column_names
        self._frames = {_frame(surface, *item.span) for item in first.items}
        self._openings = {_opening(surface, item.span[0]) for item in first.items}
        names = [(bounded(surface, *item.name_span), item.span[0]) for item in first.items[:STUDIED] if by_example]
        self._places = Counter(_place(surface, name, start) for name, start in names)
        self._cuts = cuts_of(surface, [name._replace(clarity=CUT) for name, _ in names if name.clarity < 0.3])[:1]

    def on(self, page: Page) -> ItemList | None:
        surface = SpanIndex(page)
        records = self._records(surface)
        seeds = [seed for record in records if (seed := self._name(surface, record))]
        if not records or (self._places and not seeds):
            return None
        if seeds and len(records) > 1:
            found = lists_around(surface, list(dict.fromkeys([seeds[0], seeds[len(seeds) // 2]])))[0]
        else:
            found = ItemList(RecordList(surface.elements, records, names=[seed[:2] for seed in seeds]))
        found.column_names = self._column_names
        return found

    def _records(self, surface: SpanIndex) -> list[Record]:
        """The candidate most like the first page's, or else the one record that a last page may have."""

        def is_alike(record: Record) -> bool:
            return _frame(surface, *record[:2]) in self._frames and _opening(surface, record.start) in self._openings

        def fit(records: list[Record]) -> float:
            alike = sum(map(is_alike, records))
            return alike * alike / len(records) if 2 * alike > len(records) else 0.0

        elements = surface.elements
        best = max((series.records for series in layout_of(surface.page).records.series), key=fit, default=[])
        if best and fit(best):
            return best
        nodes = (node for node in elements.nodes if node.tag != "tr" or not is_header_row(elements, node))
        return [record for node in nodes if is_alike(record := Record(node.start, node.end, node))][-1:]

    def _name(self, surface: SpanIndex, record: Record) -> Phrase | None:
        def usual(name: Phrase) -> int:
            return self._places[_place(surface, name, record.start)]

        best = max(self._phrases(surface, record), key=usual, default=None) if self._places else None
        return best if best and usual(best) else None

    def _phrases(self, surface: SpanIndex, record: Record) -> Iterator[Phrase]:
        for line in surface.page.blocks_in(record.start, record.end):
            yield from cut_phrases(surface, line, self._cuts)
            yield from phrases_in(surface, line, cuts_clauses=True)
        yield phrase(surface, record.start, record.end)


def _frame(surface: SpanIndex, start: int, end: int) -> Hashable:
    node = surface.spot(start, end).node
    return node.tag_path, style_of(node, 1)


def _opening(surface: SpanIndex, start: int) -> Hashable:
    return surface.page.block_at(start).node.tag


def _place(surface: SpanIndex, name: Phrase, record_start: int) -> Hashable:
    line = name.line.index - surface.page.block_at(record_start).index
    return style_of(name.node, 1), name.opener, name.closer, line

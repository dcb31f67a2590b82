"""Find a list again on the pages that continue it."""

from collections import Counter
from collections.abc import Hashable, Iterator

from ontocrawl.layout import layout_of, style_of
from ontocrawl.layout.records import RecordList
from ontocrawl.layout.records.elements import Record
from ontocrawl.layout.records.series import is_header_row
from ontocrawl.lists.examples.phrases import Phrase, phrase, phrases_in
from ontocrawl.lists.examples.seeds import bounded, cut_phrases, cuts_of
from ontocrawl.lists.finding import lists_around
from ontocrawl.lists.items import ItemList
from ontocrawl.lists.matching import words_of
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import Link, Page, next_page
from ontocrawl.urls import host_of

#: This many of the first page's names show where the next pages' are.
STUDIED = 20


def next_link(page: Page) -> Link | None:
    """Return the link to the next page.

    A bare "next" will do, since `ListContinuation` checks that the list goes on there.
    """
    near = (link for link in page.links if host_of(link.url) == host_of(page.url) and "#" not in link.url)
    bare = (link for link in near if "next" in link.rel.split() or words_of(link.text) == ["next"])
    return next_page(page) or next(bare, None)


class ListContinuation:
    """Finds a first page's list on later pages, with the same column names. `by_example`: examples chose it."""

    def __init__(self, page: Page, first: ItemList, by_example: bool) -> None:
        span_index = SpanIndex(page)
        self._column_names = first.column_names
        self._frames = {_frame(span_index, *item.span) for item in first.items}
        self._openings = {_opening(span_index, item.span[0]) for item in first.items}
        names = [(bounded(span_index, *item.name_span), item.span[0]) for item in first.items[:STUDIED] if by_example]
        self._places = Counter(_place(span_index, name, start) for name, start in names)
        self._cuts = cuts_of(span_index, [name.as_cut() for name, _ in names if name.clarity < 0.3])[:1]

    def on(self, page: Page) -> ItemList | None:
        """Return the list's part on a later page, or None if it has none."""
        span_index = SpanIndex(page)
        records = self._records(span_index)
        seeds = [seed for record in records if (seed := self._name(span_index, record))]
        if not records or (self._places and not seeds):
            return None
        if seeds and len(records) > 1:
            found = lists_around(span_index, list(dict.fromkeys([seeds[0], seeds[len(seeds) // 2]])))[0]
        else:
            found = ItemList(RecordList(span_index.elements, records, names=[seed[:2] for seed in seeds]))
        found.column_names = self._column_names
        return found

    def _records(self, span_index: SpanIndex) -> list[Record]:
        """Return the candidate most like the first page's, or else the one record that a last page may have."""

        def is_alike(record: Record) -> bool:
            return (
                _frame(span_index, *record[:2]) in self._frames and _opening(span_index, record.start) in self._openings
            )

        def fit(records: list[Record]) -> float:
            alike = sum(map(is_alike, records))
            return alike * alike / len(records) if 2 * alike > len(records) else 0.0

        elements = span_index.elements
        best = max((series.records for series in layout_of(span_index.page).records.series), key=fit, default=[])
        if best and fit(best):
            return best
        nodes = (node for node in elements.nodes if node.tag != "tr" or not is_header_row(elements, node))
        return [record for node in nodes if is_alike(record := Record(node.start, node.end, node))][-1:]

    def _name(self, span_index: SpanIndex, record: Record) -> Phrase | None:
        def usual(name: Phrase) -> int:
            return self._places[_place(span_index, name, record.start)]

        best = max(self._phrases(span_index, record), key=usual, default=None) if self._places else None
        return best if best and usual(best) else None

    def _phrases(self, span_index: SpanIndex, record: Record) -> Iterator[Phrase]:
        for line in span_index.page.blocks_in(record.start, record.end):
            yield from cut_phrases(span_index, line, self._cuts)
            yield from phrases_in(span_index, line, cuts_clauses=True)
        yield phrase(span_index, record.start, record.end)


def _frame(span_index: SpanIndex, start: int, end: int) -> Hashable:
    node = span_index.at(start, end).node
    return node.tag_path, style_of(node, 1)


def _opening(span_index: SpanIndex, start: int) -> Hashable:
    return span_index.page.block_at(start).node.tag


def _place(span_index: SpanIndex, name: Phrase, record_start: int) -> Hashable:
    line = name.line.index - span_index.page.block_at(record_start).index
    return style_of(name.node, 1), name.opener, name.closer, line

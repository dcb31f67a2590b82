"""Apply a wrapper of records: rules find some heads, the list finder their records, and each field is read in one."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from ontocrawl.layout import layout_of
from ontocrawl.layout.records import FieldColumn
from ontocrawl.lists.clues import ClueIndexes
from ontocrawl.lists.examples.seeds import seeds_of
from ontocrawl.lists.finding import entries_around
from ontocrawl.lists.items import address_of, mail_address, record_link
from ontocrawl.lists.matching import TextFinder, squeezed
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.lists.wrappers.fields import PageExample, RecordRules, WrapperField
from ontocrawl.lists.wrappers.rules import RuleEnsemble, field_spans
from ontocrawl.page import Page, Span

#: The list finder starts from this many of the heads that the rules find.
MOST_SEEDS = 3

_Item = TypeVar("_Item")


class RecordCell(NamedTuple):
    """A field of one record. For a link, `text` is its address and `span` is its anchor."""

    text: str
    span: Span


class RecordTable:
    """The records around some heads on a page, from which fields are read."""

    def __init__(self, span_index: SpanIndex, heads: Sequence[Span]) -> None:
        self.span_index, self.heads = span_index, heads
        self.list = layout_of(span_index.page).records.around(heads)
        #: The spans of each record, for rules to choose from.
        self.indexes = [ClueIndexes(span_index, record[:2]) for record in self.list.records]

    @cached_property
    def columns(self) -> dict[str, FieldColumn]:
        """The list's columns, by keys that other pages of the same design share."""
        repeats, columns = Counter[str](), {}
        for column in self.list.columns():
            key = column.header or _spelled(next(iter(column.cells.values())).key) or "line"
            repeats[key] += 1
            columns[key if repeats[key] == 1 else f"{key} ({repeats[key]})"] = column
        return columns

    def cell(self, number: int, field: WrapperField) -> RecordCell | None:
        """Return a field of one record, or None if the record lacks it."""
        links = self.list.links[number]
        if field.link == "email":
            return next(
                (RecordCell(found, (link.start, link.end)) for link in links if (found := mail_address(link))), None
            )
        span = self.heads[number] if field.link == "record" else self._span(number, field)
        if span is None or not field.link:
            return span and self.cell_at(span)
        on_text = [link for link in links if link.start < span[1] and span[0] < link.end]
        link = record_link(links if field.link == "record" else on_text, span)
        return RecordCell(address_of(link), (link.start, link.end)) if link else None

    def cell_at(self, span: Span) -> RecordCell:
        """Return the text of a span as a cell."""
        return RecordCell(self.span_index.page.text[span[0] : span[1]].replace("\n", " "), span)

    def _span(self, number: int, field: WrapperField) -> Span | None:
        if field.column and (column := self.columns.get(field.column)):
            piece = column.cells.get(number)
            return (piece.start, piece.end) if piece else None
        return next(iter(field_spans(field.votes, self.indexes[number])), None)


def record_rows(
    page: Page, fields: Mapping[str, WrapperField], rules: RecordRules, examples: Sequence[PageExample]
) -> list[dict[str, RecordCell]]:
    """Return a row for each record of a page, with the fields that the record has."""
    span_index = SpanIndex(page)
    heads = matched_heads(ClueIndexes(span_index), fields[rules.head].votes)
    if not heads:
        return []
    table = RecordTable(span_index, extended_heads(span_index, heads, rules.head, examples) if rules.extend else heads)
    rows = []
    for number, head in enumerate(table.heads):
        cells = {
            name: table.cell_at(head) if name == rules.head else table.cell(number, fields[name]) for name in fields
        }
        rows.append({name: cell for name, cell in cells.items() if cell})
    return rows


def matched_heads(indexes: ClueIndexes, votes: Sequence[RuleEnsemble]) -> list[Span]:
    """Return the heads that the rules find, in order. A name that stands twice heads two records."""
    heads: list[Span] = []
    for vote in votes:
        if not (heads and vote.otherwise):
            heads = without_overlaps(heads, vote.spans(indexes, repeats=True))
    return heads


def extended_heads(
    span_index: SpanIndex, heads: Sequence[Span], head_field: str, examples: Sequence[PageExample]
) -> list[Span]:
    """Return some heads with all others of their kind.

    On a page that taught the wrapper, the list finder starts from the same entries, and so finds the same list.
    """
    page = span_index.page
    texts = {squeezed(page.text[start:end]) for start, end in heads}
    seeds = {page.text[start:end]: [(start, end)] for start, end in spread(heads, MOST_SEEDS)}
    for example in examples:
        if any(squeezed(record.get(head_field, "")) in texts for record in example.records):
            finder = TextFinder(page)
            taught = {seed: finder.find(seed) or finder.find_reordered(seed) for seed in example.seeds}
            if taught and all(taught.values()):
                seeds = taught
                break
    return without_overlaps([entry[:2] for entry in entries_around(span_index, seeds_of(span_index, seeds))], heads)


def without_overlaps(kept: Sequence[Span], others: Iterable[Span]) -> list[Span]:
    """Return some spans, and those of the others that overlap none, in order."""
    spans = list(kept)
    for start, end in others:
        if not any(start < other_end and other_start < end for other_start, other_end in spans):
            spans.append((start, end))
    return sorted(spans)


def spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """Return at most `most` items, from the middles of equal parts."""
    count = min(most, len(items))
    return [items[(2 * part + 1) * len(items) // (2 * count)] for part in range(count)]


def _spelled(key: Hashable) -> str:
    """Return the key of a record's piece as text."""
    if isinstance(key, tuple):
        return " / ".join(filter(None, map(_spelled, key)))
    return f"part {key + 1}" if isinstance(key, int) else str(key).strip()

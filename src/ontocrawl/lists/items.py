"""Turns records into items: their fields, name, link and headings."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from urllib.parse import unquote

from ontocrawl.lists.columns import PROFILED, Column, ColumnNames, columns_of
from ontocrawl.lists.layout import Layout, Record
from ontocrawl.lists.shapes import kind_of
from ontocrawl.page import MARGINS, Block, Link, Page, Span

#: Stands in for an unknown URL, since links need a base. A link relative to it is given as it was written.
NO_URL = "https://page.invalid/"
_ADORNED = re.compile(r"(?:[•·▪●*–-] )?(?:[\"“]([^\"“”]+?)[,.]?[\"”]|(.+?):?)", re.DOTALL)
_NO_PAGES = ("mailto:", "tel:", "javascript:", "data:")

Headings = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Item:
    """One record of a list."""

    #: The whole record.
    text: str
    #: The part that corresponds to the examples, or else the record's heading.
    name: str
    url: str | None
    #: Every column of the list, in order; None where this record lacks one.
    fields: Mapping[str, str | None]
    #: The headings that the record stands under, outermost first.
    headings: tuple[str, ...]
    span: Span = field(repr=False)
    name_span: Span = field(repr=False)
    #: Only the fields that the record has.
    field_spans: Mapping[str, Span] = field(repr=False)


class ItemList:
    """Records of one kind. They are cut into fields when `items` is first read, since most lists never are."""

    __slots__ = ("_items", "column_names", "score", "spans")

    def __init__(self, spans: tuple[Span, ...], score: float, items: Callable[[ColumnNames], list[Item]]) -> None:
        #: The span of each record.
        self.spans = spans
        #: Orders the lists of one page.
        self.score = score
        #: Lists that share this, before their items are read, give like columns the same name.
        self.column_names: ColumnNames = {}
        self._items: list[Item] | Callable[[ColumnNames], list[Item]] = items

    @property
    def items(self) -> list[Item]:
        if callable(self._items):
            self._items = self._items(self.column_names)
        return self._items

    @property
    def columns(self) -> list[str]:
        return list(self.items[0].fields)

    def __repr__(self) -> str:
        return f"<ItemList of {len(self.spans)} items>"


def item_list(
    layout: Layout, records: Sequence[Record], score: float, names: Sequence[Span] = (), above: Sequence[Headings] = ()
) -> ItemList:
    """`names` has a span for each record; without it, the column that looks most like a heading gives them.

    `above` has each record's headings, for a list that has lost some of its records.
    """
    return ItemList(tuple([record[:2] for record in records]), score, partial(_items, layout, records, names, above))


def _items(
    layout: Layout, records: Sequence[Record], names: Sequence[Span], above: Sequence[Headings], known: ColumnNames
) -> list[Item]:
    page, text = layout.page, layout.page.text
    columns = columns_of(layout, records, known)
    naming = sorted(columns, key=lambda column: -_prominence(layout, column, len(records)))
    addresses = [_address(layout, record) for record in records]
    has_addresses = any(addresses) and all(column.name != "email" for column in columns)
    items = []
    for number, (record, headings) in enumerate(zip(records, above or headings_of(page, records), strict=True)):
        spans = {c.name: (cell.start, cell.end) for c in columns if (cell := c.cells.get(number))}
        fields: dict[str, str | None] = {column.name: None for column in columns}
        fields |= {column: text[start:end].replace("\n", " ") for column, (start, end) in spans.items()}
        if has_addresses:
            fields["email"] = None
            if link := addresses[number]:
                fields["email"], spans["email"] = _mailbox(link), (link.start, link.end)
        heading = next((spans[column.name] for column in naming if column.name in spans), record[:2])
        name = names[number] if names else _unadorned(text, *heading)
        items.append(
            Item(
                text=text[record.start : record.end],
                name=text[name[0] : name[1]].replace("\n", " "),
                url=_url(layout, record, name),
                fields=fields,
                headings=headings,
                span=record[:2],
                name_span=name,
                field_spans=spans,
            )
        )
    return items


def _unadorned(text: str, start: int, end: int) -> Span:
    """A name without its bullet, its colon or the quotation marks around it."""
    match = _ADORNED.fullmatch(text, start, end)
    return match.span(match.lastindex or 0) if match else (start, end)


def _prominence(layout: Layout, column: Column, records: int) -> float:
    page, cells = layout.page, list(islice(column.cells.values(), PROFILED))
    values = [page.text[cell.start : cell.end] for cell in cells]
    marks = 0.0
    for cell, value in zip(cells, values, strict=True):
        line = page.block_at(cell.start)
        if len(value) > 2 and not kind_of(value) and not line.hidden:
            emphasis = 1.5 * (0 < line.level < 7) + 0.4 * (line.bold or cell.node.tag in ("b", "strong"))
            marks += 1 + emphasis + 0.5 * layout.linked(cell.start, cell.end) / len(value) - 0.5 * (len(value) > 200)
    named = 1 + (column.name.rpartition("_")[2] in ("name", "title"))
    return named * marks / len(cells) * len(set(values)) / len(cells) * len(column.cells) / records


def _url(layout: Layout, record: Record, name: Span) -> str | None:
    """The link on the name, or else the first in the record, such as that on a picture."""
    links = [link for link in _links(layout, record) if not link.url.startswith(_NO_PAGES)]
    on_name = (link for link in links if link.start < name[1] and name[0] < link.end)
    link = next(chain(on_name, links), None)
    if link is None:
        return None
    return link.node.attrs.get("href") if link.node and link.url.startswith(NO_URL) else link.url


def _address(layout: Layout, record: Record) -> Link | None:
    return next((link for link in _links(layout, record) if link.url[:7] == "mailto:" and "@" in _mailbox(link)), None)


def _links(layout: Layout, record: Record) -> Iterator[Link]:
    """A link without text, such as an icon, lies between two records' offsets; the tree says whose it is."""
    for link in layout.links_in(record.start - 1, record.end + 2):
        if link.end > link.start or record.start < link.start < record.end:
            if record.start <= link.start < record.end:
                yield link
        elif link.node and record.node.start == record.start and record.node in link.node.lineage():
            yield link


def _mailbox(link: Link) -> str:
    return "".join(filter(str.isprintable, unquote(link.url.removeprefix("mailto:").partition("?")[0]))).strip()


def headings_of(page: Page, records: Sequence[Record]) -> Iterator[Headings]:
    """The outline is made anew without the records' own headings, so that one card is not under the one before."""
    above: list[Block] = []
    lines = (line for line in page.blocks if line.level and line.region not in MARGINS)
    line, reached = next(lines, None), 0
    for record in records:
        while line is not None and line.end <= record.start:
            if line.start >= reached:
                above = [*(higher for higher in above if higher.level < line.level), line]
            line = next(lines, None)
        reached = record.end
        yield tuple([heading.text for heading in above])

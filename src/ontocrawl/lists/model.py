"""A list and its items. Spans are offsets into `Page.text`; they are for other packages, not for users."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field

from ontocrawl.page import Span

ColumnNames = dict[Hashable, str]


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

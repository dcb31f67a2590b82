"""Lists and their items as users get them. Spans are offsets into `Page.text`, for other packages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from urllib.parse import unquote

from ontocrawl.layout.records import ColumnNames, RecordList
from ontocrawl.page import Link, Span
from ontocrawl.urls import NO_URL

_NO_PAGES = ("mailto:", "tel:", "javascript:", "data:")


@dataclass(frozen=True, slots=True)
class ListItem:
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

    def __init__(self, found: RecordList) -> None:
        self._found = found
        #: The span of each record.
        self.spans = tuple([record[:2] for record in found.records])
        #: Orders the lists of one page.
        self.score = found.score
        #: Lists that share this, before their items are read, give like columns the same name.
        self.column_names: ColumnNames = {}

    @cached_property
    def items(self) -> list[ListItem]:
        found, text = self._found, self._found.elements.page.text
        columns = found.columns(self.column_names)
        mailboxes = [next(filter(mail_address, links), None) for links in found.links]
        adds_email = any(mailboxes) and all(column.name != "email" for column in columns)
        items = []
        for at, (record, name) in enumerate(zip(found.records, found.names(columns), strict=True)):
            spans = {column.name: (cell.start, cell.end) for column in columns if (cell := column.cells.get(at))}
            fields: dict[str, str | None] = {column.name: None for column in columns}
            fields |= {column: text[start:end].replace("\n", " ") for column, (start, end) in spans.items()}
            if adds_email:
                fields["email"] = None
                if link := mailboxes[at]:
                    fields["email"], spans["email"] = mail_address(link), (link.start, link.end)
            own = record_link(found.links[at], name)
            items.append(
                ListItem(
                    text=text[record.start : record.end],
                    name=text[name[0] : name[1]].replace("\n", " "),
                    url=address_of(own) if own else None,
                    fields=fields,
                    headings=tuple([heading.text for heading in found.headings[at]]),
                    span=record[:2],
                    name_span=name,
                    field_spans=spans,
                )
            )
        return items

    @property
    def columns(self) -> list[str]:
        return list(self.items[0].fields)

    def __repr__(self) -> str:
        return f"<ItemList of {len(self.spans)} items>"


def record_link(links: Sequence[Link], name: Span) -> Link | None:
    """Return the link on the name, or else the first in the record, such as that on a picture."""
    links = [link for link in links if not link.url.startswith(_NO_PAGES)]
    on_name = (link for link in links if link.start < name[1] and name[0] < link.end)
    return next(chain(on_name, links), None)


def address_of(link: Link) -> str:
    """Return where a link leads: as it is written, if the page has no URL to resolve it by."""
    return (link.node.attrs.get("href") or "") if link.node and link.url.startswith(NO_URL) else link.url


def mail_address(link: Link) -> str | None:
    """Return the address of a `mailto:` link, or None for any other link."""
    scheme, _, rest = link.url.partition(":")
    address = "".join(filter(str.isprintable, unquote(rest.partition("?")[0]))).strip() if scheme == "mailto" else ""
    return address if "@" in address else None

"""The one shape that every format is read into. All positions are offsets into `Page.text`."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct

Span = tuple[int, int]
T = TypeVar("T")

#: The level of a line that only looks like a heading: bold on its own, underlined, or in capitals.
IMPLIED_HEADING = 7

_START = attrgetter("start")


class Region(StrEnum):
    TITLE = "title"
    TOP = "top"
    BODY = "body"
    NAVIGATION = "navigation"
    FOOTER = "footer"


#: Where a page has its own text, and what stands around that.
OWN_REGIONS = (Region.TOP, Region.BODY)
MARGINS = (Region.NAVIGATION, Region.FOOTER, Region.TITLE)


class Node(Struct, eq=False):
    """An element. Its text is `page.text[start:end]`; what its children don't cover is its own."""

    tag: str
    attrs: dict[str, str | None]
    parent: Node | None
    start: int
    end: int
    children: list[Node] = []

    def __repr__(self) -> str:
        return f"<{self.tag} {self.start}:{self.end}>"

    def lineage(self) -> Iterator[Node]:
        """Yield this node, then its ancestors."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    def walk(self) -> Iterator[Node]:
        """Yield this node and all below it, in document order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.children[::-1]

    @property
    def tag_path(self) -> tuple[str, ...]:
        return tuple(node.tag for node in self.lineage())[::-1]


class Block(Struct, eq=False):
    """A line as a browser lays it out: a paragraph, heading, list item or cell, cut at each `<br>`."""

    index: int
    start: int
    end: int
    text: str
    node: Node
    region: Region = Region.BODY
    hidden: bool = False
    bold: bool = False
    #: 1 to 6 for a heading, IMPLIED_HEADING for a line that acts as one, else 0.
    level: int = 0
    #: The list item or table cell that holds the block.
    item: Node | None = None
    #: Font size in points, where the format states it.
    size: float = 0.0

    @property
    def is_declared_heading(self) -> bool:
        """Whether the document calls the line a heading, which then does not merely look like one."""
        return 0 < self.level < IMPLIED_HEADING


@dataclass(slots=True)  # not frozen, for speed
class Link:
    """An absolute link of any scheme. `kind` is `anchor`, `frame`, `refresh`, or `head` for a `<link>`."""

    url: str
    text: str
    start: int
    end: int
    kind: str = "anchor"
    rel: str = ""
    node: Node | None = field(default=None, repr=False, compare=False)


@dataclass(slots=True, eq=False)
class Page:
    """One document. `text` is its blocks, the title first, joined by line feeds."""

    url: str
    format: str
    text: str
    root: Node
    blocks: list[Block]
    title: str = ""
    language: str = ""
    links: list[Link] = field(default_factory=list)
    #: Meta tags and their kin, by lower-case name.
    meta: dict[str, list[str]] = field(default_factory=dict)
    #: The unparsed bodies of JSON-LD scripts.
    json_ld: list[str] = field(default_factory=list)
    #: The bodies of `<style>` elements.
    style_sheets: list[str] = field(default_factory=list, repr=False)
    struck: list[Span] = field(default_factory=list)
    bold: list[Span] = field(default_factory=list)
    #: Short superscripts, such as cents and footnote marks.
    raised: list[Span] = field(default_factory=list)
    #: The `<time>` and `<img>` elements, in order.
    times: list[Node] = field(default_factory=list, repr=False)
    images: list[Node] = field(default_factory=list, repr=False)
    #: What relative addresses start from, if a `<base>` element says.
    base: str = ""
    #: Where the top region ends.
    top_end: int = 0
    #: How many scripts the page would run.
    scripts: int = 0
    #: The elements that open an item of microdata or RDFa.
    item_scopes: list[Node] = field(default_factory=list, repr=False)
    #: The unparsed bodies of the scripts that hold data for other scripts.
    data_scripts: list[str] = field(default_factory=list, repr=False)
    #: Where `ontocrawl.page.markup.markup_of` keeps its result.
    markup: object = field(default=None, init=False, repr=False)
    #: Where `ontocrawl.layout.layout_of` keeps its result.
    layout: object = field(default=None, init=False, repr=False)
    #: The limits of size that parsing and reading have hit so far, in words.
    limits: list[str] = field(default_factory=list)
    _starts: list[int] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        self._starts = [block.start for block in self.blocks]

    def exceeds(self, count: int, most: int, unit: str) -> bool:
        """Return whether `count` is over a limit, and if so add the limit to `limits`, which the user is shown.

        Every limit that leaves out a part of a page goes through here. `unit` is what it counts: "pages of a PDF".
        """
        if count > most and (limit := f"over the limit of {most:,} {unit}") not in self.limits:
            self.limits.append(limit)
        return count > most

    def limited(self, items: Sequence[T], most: int, unit: str) -> list[T]:
        """Return the first `most` items, and note the limit as `exceeds` does."""
        return list(items[:most] if self.exceeds(len(items), most, unit) else items)

    def block_at(self, offset: int) -> Block:
        if not self.blocks:  # a page of pictures still has links, and they have offsets
            return Block(0, 0, 0, "", self.root)
        return self.blocks[bisect_right(self._starts, offset, 1) - 1]

    def blocks_in(self, start: int, end: int) -> list[Block]:
        """Return the blocks that overlap a span."""
        if start >= end:
            return []
        return self.blocks[bisect_right(self._starts, start, 1) - 1 : bisect_right(self._starts, end - 1)]

    def text_of(self, node: Node) -> str:
        return self.text[node.start : node.end]

    def is_struck(self, start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in self.struck)


#: The tags of the empty nodes that stand where a printed line was wrapped, and where it has a wide space.
WRAP = "wbr"
GAP = "spacer"


@dataclass(frozen=True, slots=True)
class Position:
    """The page's number, from 1, and the block's edges as shares of the page, from its top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float

    def as_attributes(self) -> tuple[tuple[str, str], ...]:
        edges = " ".join(f"{edge:.3f}" for edge in (self.left, self.top, self.right, self.bottom))
        return ("data-page", str(self.page)), ("data-box", edges)


def position_of(block: Block) -> Position | None:
    """Return where a block lies, or None in a format without pages."""
    attrs = block.node.attrs
    try:
        left, top, right, bottom = map(float, (attrs.get("data-box") or "").split())
        return Position(int(attrs.get("data-page") or ""), left, top, right, bottom)
    except ValueError:
        return None


def inline_nodes(block: Block, start: int, end: int) -> list[Node]:
    """Return the elements within a line that hold a span, innermost first."""
    found, children = [], block.node.children
    while children and (at := bisect_right(children, start, key=_START)) and (node := children[at - 1]).end >= end:
        found.append(node)
        children = node.children
    return found[::-1]


def node_at(block: Block, start: int, end: int) -> Node:
    """Return the innermost element that holds a span of a line."""
    inner = block.node.children and inline_nodes(block, start, end)
    return inner[0] if inner else block.node

"""Heads, labels and cards, and where each stands in the page's tree."""

from bisect import bisect_right
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import islice, takewhile

from ontocrawl.layout import style_of
from ontocrawl.page import IMPLIED_HEADING, Block, Link, Node, Page, Span

#: The rank of a line that is no heading. Lower ranks are more prominent.
PLAIN = IMPLIED_HEADING + 1
#: How many elements make a format.
FORMAT_DEPTH = 3
#: What may announce a head.
CAPTION = r"(?i:(?:\w+ )?(?:name|title) ?: )"
#: A head's box is among this many elements above it.
DEEPEST_BOX = 30


@dataclass(frozen=True, slots=True, eq=False)
class Head:
    """The name or title that opens an entry. `node` is the innermost element that holds it."""

    start: int
    end: int
    value: str
    line: Block
    node: Node


@dataclass(frozen=True, slots=True)
class Label:
    """Words that say what the entries below them are."""

    span: Span
    rank: int
    format: Hashable = None
    #: Whether it heads a list of another kind, or one of the slot's own; a label may do neither.
    shuts: bool = False
    opens: bool = False
    #: Whether its entries are of the past; None if it doesn't say.
    past: bool | None = None


@dataclass(slots=True, eq=False)
class Card:
    """An entry, which runs from its head to `end`, with the labels above it, outermost first."""

    head: Head
    labels: tuple[Label, ...]
    end: int
    links: list[Link] = field(default_factory=list)
    #: Its lines in the cells below its head, where a table has the names in one row and their roles in the next.
    below: list[Block] = field(default_factory=list)


def rank_of(line: Block) -> int:
    return line.level or (IMPLIED_HEADING if line.text.isupper() else PLAIN)


def node_at(line: Block, start: int, end: int) -> Node:
    node = line.node
    while at := bisect_right(node.children, start, key=lambda child: child.start):
        if node.children[at - 1].end < end:
            break
        node = node.children[at - 1]
    return node


def format_at(page: Page, line: Block, node: Node) -> Hashable:
    """How a stretch is set: its elements, and whether its line is the first of its own."""
    is_first = not line.index or page.blocks[line.index - 1].node is not line.node
    inline = tuple(style_of(above, 1) for above in inline_above(line, node)[:FORMAT_DEPTH])
    return inline, style_of(line.node, FORMAT_DEPTH), is_first


def inline_above(line: Block, node: Node) -> list[Node]:
    """An element of a line and those around it within that line, innermost first."""
    return list(takewhile(lambda above: above is not line.node, node.lineage()))


def fills_cell(line: Block) -> bool:
    return line.item is not None and (line.item.start, line.item.end) == (line.start, line.end)


def box_of(head: Head, after: int, before: int) -> Node | None:
    """The largest element that holds a head and lies between two offsets."""
    box = None
    for node in islice(head.node.lineage(), DEEPEST_BOX):
        if node.start < after or node.end > before or node.tag == "body":
            break
        box = node
    return box


def shared_box(first: Head, offset: int) -> Node:
    """The smallest element that holds a head and a later offset."""
    return next((node for node in first.node.lineage() if node.end > offset), first.node)

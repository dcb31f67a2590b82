"""Which lines and spans of a page are set alike. Two are alike if their `TextFormat`s are equal."""

from functools import cached_property
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Node, Page
from ontocrawl.page.model import inline_nodes
from ontocrawl.page.tables import Grids
from ontocrawl.text.memo import memoised

#: A format names this many elements above a line, and at most this many within it.
DEPTH = 3

_DIGIT = late_compile(r"\d")


class TextFormat(NamedTuple):
    """How text is set. It names no position, so it holds across the pages of a site."""

    #: The selectors of the line's element and of those above it, innermost first.
    elements: tuple[str, ...]
    #: Whether the whole line is bold.
    bold: bool
    #: The font size in points, or 0 if the document states none.
    size: float = 0.0
    #: The selectors of the elements around a span within its line, innermost first. Empty for a whole line.
    inline: tuple[str, ...] = ()


class LinePosition(NamedTuple):
    """Where a line stands in what holds it. It tells apart the fields of records whose lines are all set alike."""

    #: Whether it is the first line of its element, rather than one after a `<br>`.
    is_first: bool
    #: The column of its table cell, or 0.
    column: int


class Formats:
    """The formats of one page's lines and spans."""

    def __init__(self, page: Page, grids: Grids) -> None:
        self._page = page
        self._grids = grids
        self._of_line: dict[Block, TextFormat] = {}

    def of(self, block: Block) -> TextFormat:
        """Return the format of a whole line."""
        if (found := self._of_line.get(block)) is None:
            found = self._of_line[block] = TextFormat(style_of(block.node), block.bold, block.size)
        return found

    def at(self, start: int, end: int) -> TextFormat:
        """Return the format of a span: that of its first line, with the inline elements that hold all of it."""
        block = self._page.block_at(start)
        line, inline = self.of(block), inline_nodes(block, start, end)[:DEPTH]
        return TextFormat(line.elements, line.bold, line.size, tuple(map(selector_of, inline))) if inline else line

    def place(self, block: Block) -> LinePosition:
        """Return where a line stands in its element and its table."""
        is_first = not block.index or self._page.blocks[block.index - 1].node is not block.node
        grid = self._grids.around(block.item)
        return LinePosition(is_first, grid.places[block.item][1] if grid and block.item else 0)

    def alike(self, block: Block) -> list[Block]:
        """Return the lines with a line's `elements`, itself among them, in order. A list may highlight some in bold."""
        return self._lines.get(self.of(block).elements, [block])

    @cached_property
    def _lines(self) -> dict[tuple[str, ...], list[Block]]:
        lines: dict[tuple[str, ...], list[Block]] = {}
        for block in self._page.blocks:
            lines.setdefault(style_of(block.node), []).append(block)
        return lines


def selector_of(node: Node) -> str:
    """Return an element's tag and first class, as in `li.card`. A class with a digit tends to name one record."""
    classes = node.attrs.get("class")
    return node.tag + _shared_class(classes) if classes else node.tag


def style_of(node: Node, depth: int = DEPTH) -> tuple[str, ...]:
    """Return the selectors of an element and of those above it, innermost first."""
    selectors = [selector_of(node)]
    while len(selectors) < depth and node.parent:
        node = node.parent
        selectors.append(selector_of(node))
    return tuple(selectors)


@memoised
def _shared_class(classes: str) -> str:
    for name in classes.split():
        if not _DIGIT.search(name):
            return f".{name}"
    return ""

"""Records, and an index of a page's elements that answers the finder's questions without walking the tree."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.page import Link, Node, Span

if TYPE_CHECKING:
    from ontocrawl.layout.page_layout import Layout

HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_START, _END = attrgetter("start"), attrgetter("end")


class Record(NamedTuple):
    """An entry of a list. `node` is its element, its first element, or the element that holds its lines."""

    start: int
    end: int
    node: Node


def classes_of(node: Node) -> list[str]:
    return (node.attrs.get("class") or "").split()


def gaps_in(holder: Node) -> set[int]:
    """Return the offsets at which an element's text resumes after an empty line or a rule."""
    gaps = {node.start for node in holder.children if node.tag == "hr"}
    return gaps | {a.start for a, b in pairwise(holder.children) if a.tag == b.tag == "br" and a.start == b.start}


class Cover:
    """The parts of a text that records have taken."""

    def __init__(self, length: int) -> None:
        self._taken = bytearray(length + 1)

    def is_free(self, record: Record) -> bool:
        return self._taken.find(1, record.start, record.end) < 0

    def overlap(self, record: Record) -> int:
        return self._taken.count(1, record.start, record.end)

    def take(self, record: Record) -> None:
        self._taken[record.start : record.end] = b"\1" * (record.end - record.start)

    def claim(self, record: Record) -> bool:
        """Take a record's text and return True, unless some of it is taken."""
        if is_free := self.is_free(record):
            self.take(record)
        return is_free


class ElementIndex:
    """The elements that hold text, in document order, and running totals over the page's links."""

    def __init__(self, layout: Layout, within: Span | None = None) -> None:
        self.layout = layout
        self.page = page = layout.page
        self.start, self.end = within or (0, len(page.text))
        self.nodes: list[Node] = []
        #: Each element's children that hold text.
        self.children: dict[Node, list[Node]] = {}
        #: Elements with one tag path share a number.
        self.path: dict[Node, int] = {page.root: 0}
        self._ranks: dict[Node, int] = {}
        self._walk()
        self.line_starts = {block.start for block in page.blocks_in(self.start, self.end)}

    @cached_property
    def path_counts(self) -> Counter[int]:
        """How many elements have each tag path."""
        return Counter(self._node_paths)

    @cached_property
    def topic(self) -> list[str]:
        """The first longer words of the page's title."""
        return [word for word in self.page.title.lower().split() if len(word) > 3][:8]

    @cached_property
    def links(self) -> list[Link]:
        return sorted((link for link in self.page.links if link.kind == "anchor"), key=_START)

    @cached_property
    def _node_starts(self) -> list[int]:
        return [node.start for node in self.nodes]

    @cached_property
    def _node_paths(self) -> list[int]:
        return [self.path[node] for node in self.nodes]

    @cached_property
    def _link_starts(self) -> list[int]:
        return [link.start for link in self.links]

    @cached_property
    def _linked(self) -> list[int]:
        return [0, *accumulate(link.end - link.start for link in self.links)]

    def _walk(self) -> None:
        numbers: dict[tuple[int, str], int] = {}
        path, start, end = self.path, self.start, self.end
        pending = [self.page.root]
        while pending:
            node = pending.pop()
            self.nodes.append(node)
            children = [child for child in node.children if child.start < child.end > start and child.start < end]
            self.children[node] = children
            if children:
                above = path[node]
                for child in children:
                    path[child] = numbers.setdefault((above, child.tag), len(numbers) + 1)
                pending += children[::-1]

    def rank(self, node: Node) -> int:
        """Return an element's number among its siblings of the same tag, from 1."""
        if node not in self._ranks:
            seen: dict[str, int] = {}
            for sibling in node.parent.children if node.parent else [node]:
                self._ranks[sibling] = seen[sibling.tag] = seen.get(sibling.tag, 0) + 1
        return self._ranks[node]

    def paths_in(self, start: int, end: int) -> list[int]:
        """Return the tag paths of the elements that begin in a span, without those that reach beyond it."""
        first, last = bisect_left(self._node_starts, start), bisect_left(self._node_starts, end)
        while first < last and self.nodes[first].end > end:
            first += 1
        return self._node_paths[first:last]

    def children_in(self, node: Node, start: int, end: int) -> list[Node]:
        """Return the children that overlap a span."""
        children = self.children[node]
        return children[bisect_right(children, start, key=_END) : bisect_left(children, end, key=_START)]

    def links_in(self, start: int, end: int) -> list[Link]:
        """Return the anchors that begin in a span."""
        return self.links[bisect_left(self._link_starts, start) : bisect_left(self._link_starts, end)]

    def linked(self, start: int, end: int) -> int:
        """Return how many characters of a span are in links that begin there."""
        starts = self._link_starts
        return min(self._linked[bisect_left(starts, end)] - self._linked[bisect_left(starts, start)], end - start)

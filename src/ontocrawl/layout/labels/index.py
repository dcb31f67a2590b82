"""The index of a page's labels and values, which can be asked from either side."""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

from ontocrawl.layout.labels.pairs import Pair, PairFinder
from ontocrawl.layout.labels.typed import TypedLabels, ValuesIn
from ontocrawl.page import Block, Region
from ontocrawl.text.word_lists import word_set

if TYPE_CHECKING:
    from ontocrawl.layout.page_layout import Layout

#: A column's header is among this many rows at the top of its table.
HEADER_ROWS = 3


class Labels:
    """The pairs of label and value on a page. A line is looked at when it is first asked about. Menus have none."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._finder = PairFinder(layout)
        self._by_label_line: dict[Block, list[Pair]] = {}
        self._by_value_line: dict[Block, list[Pair]] = {}

    def __iter__(self) -> Iterator[Pair]:
        """Yield every pair, in the order of the labels. Any short line may label the next: see `Pair.is_marked`."""
        return (pair for block in self._layout.page.blocks for pair in self.in_line(block))

    def in_line(self, block: Block) -> list[Pair]:
        """Return the pairs whose labels stand in a line."""
        if (pairs := self._by_label_line.get(block)) is None:
            found = () if block.region is Region.NAVIGATION else self._finder.pairs_in(block)
            pairs = self._by_label_line[block] = [pair for pair in found if pair.value[0] < pair.value[1]]
        return pairs

    def mentioning(self, start: int, end: int) -> list[Pair]:
        """Return the pairs in whose labels a span ends: "dogs" finds "Are dogs allowed? Yes"."""
        pairs = self.in_line(self._layout.page.block_at(start))
        return [pair for pair in pairs if pair.label[0] < end and start < pair.label[1] and self._ends_in(pair, end)]

    def named(self, start: int, end: int) -> list[Pair]:
        """Return the pairs whose labels say no more than a span does: "author" finds "Author name: Jo"."""
        return [
            pair
            for pair in self.mentioning(start, end)
            if start <= pair.label[0] and _idle_words().issuperset(self._layout.folded[end : pair.label[1]].split())
        ]

    def of(self, start: int, end: int) -> list[Pair]:
        """Return the pairs whose values overlap a span, the marked ones first."""
        block = self._layout.page.block_at(start)
        if (pairs := self._by_value_line.get(block)) is None:
            pairs = self._by_value_line[block] = [
                pair for line in self._label_lines(block) for pair in self.in_line(line)
            ]
            pairs.sort(key=lambda pair: not pair.is_marked)
        return [pair for pair in pairs if pair.value[0] < end and start < pair.value[1]]

    def among(self, values_in: ValuesIn) -> TypedLabels:
        """Return the labels of one type's values, which `values_in` finds in a line. Keep it: it caches.

        Knowing where the values stand, it also finds labels that nothing marks, as in "Due 3 May, decided 5 June".
        """
        return TypedLabels(self._layout, values_in)

    def _ends_in(self, pair: Pair, end: int) -> bool:
        return not self._layout.folded[pair.label[1] : end].strip()

    def _label_lines(self, block: Block) -> list[Block]:
        """Return where a line's labels may stand: beside it, in its term, and at the head of its column."""
        layout = self._layout
        lines = [*layout.page.blocks[max(block.index - 2, 0) : block.index + 2], layout.sections.at(block).heading]
        if (grid := layout.grid(block)) and block.item:
            column = grid.places[block.item][1]
            heads = (row[column] for row in grid.rows[:HEADER_ROWS] if column < len(row))
            lines += (layout.page.block_at(head.start) for head in heads if head)
        return sorted(set(filter(None, lines)), key=attrgetter("index"))


def _idle_words() -> frozenset[str]:
    return word_set("ontocrawl.layout", "label_endings")

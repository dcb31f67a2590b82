"""Finds the words that label a value of a known type: on its line, in its table's headers, or on a line beside it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import TYPE_CHECKING

from ontocrawl.late import late_compile
from ontocrawl.layout.labels.pairs import Pair, Tie
from ontocrawl.page import Block, Node, Span
from ontocrawl.text.scripts import COLONS
from ontocrawl.text.word_lists import word_set
from ontocrawl.values import Found
from ontocrawl.values.months import WEEKDAYS

if TYPE_CHECKING:
    from ontocrawl.layout.page_layout import Layout

ValuesIn = Callable[[Block], Sequence[Found]]

#: The most characters of a label, and of a line before it that leads in to it.
LONGEST_LABEL, LONGEST_LEAD = 130, 40
#: A line of at most this many characters may be the heading of a run of values and labels, rather than a label.
LONGEST_RUN_HEADING = 15
#: A label is within this many lines of its value, and a run is followed back for this many values.
FURTHEST_LINE, LONGEST_RUN = 4, 60
#: The most cells to its left that label a value.
ROW_LABELS = 2

_WORD = late_compile(r"[^\W\d_]{2,}")
_CLAUSE = late_compile(r"[;|•；]")
_BRACKETS = ("(", "[", "（")

_Label = tuple[Span, Tie]


class TypedLabels:
    """The labels of a page's values of one type. Get it from `Labels.among`."""

    def __init__(self, layout: Layout, values_in: ValuesIn) -> None:
        self._layout = layout
        self._page, self._text = layout.page, layout.page.text
        self._values_in = values_in
        self._pairs: dict[Span, list[Pair]] = {}
        self._groups: dict[tuple[Block, Span], list[Span]] = {}

    def of(self, start: int, end: int) -> list[Pair]:
        """Return the labels of the value at a span, the nearest first."""
        value = (start, end)
        if (pairs := self._pairs.get(value)) is None:
            block = self._page.block_at(start)
            labels = self._on_line(block, value) or self._in_table(block) or self._on_other_line(block)
            pairs = self._pairs[value] = [Pair(label, value, tie) for label, tie in labels]
        return pairs

    def groups(self, block: Block, within: Span) -> list[Span]:
        """Return the runs of values in a part of a line with no label between them, as a date and its successor."""
        if (groups := self._groups.get((block, within))) is None:
            groups = self._groups[block, within] = []
            for value in (value for value in self._values_in(block) if within[0] <= value.start <= within[1]):
                if groups and not self._has_words(groups[-1][1], value.start):
                    groups[-1] = (groups[-1][0], value.end)
                else:
                    groups.append((value.start, value.end))
        return groups

    def _on_line(self, block: Block, value: Span) -> list[_Label]:
        first, last = self._layout.sentence(block, value[0])
        groups = self.groups(block, (first, last)) or [value]
        at = min(bisect_right(groups, value[0], key=itemgetter(1)), len(groups) - 1)
        (start, end), is_last = groups[at], at + 1 == len(groups)
        before = (max(groups[at - 1][1] if at else first, start - LONGEST_LABEL), start)
        after = (end, min(last if is_last else groups[at + 1][0], end + LONGEST_LABEL))
        bracket = self._text.rfind("(", *before)
        if at and bracket >= 0 and ")" not in self._text[bracket:start] and self._has_words(bracket, start):
            return [((bracket, start), Tie.BEFORE)]
        remark = [(after, Tie.AFTER)] if is_last else []
        if self._has_words(first, groups[0][0]):  # on this line, labels come first
            label = self._last_clause(before)
            tie = Tie.COLON if ":" in self._text[label[0] : label[1]] else Tie.BEFORE
            return [(label, tie), *(remark if self._text[end : end + 2].strip()[:1] in ("(", "（") else ())]
        if not self._has_words(*after):
            return []
        if self._opens_remark(*after):
            return [*remark, *(self._in_table(block) or self._on_other_line(block))]
        return [(after, Tie.AFTER), *self._in_table(block)[:1], *self._lead_in(block)]

    def _last_clause(self, span: Span) -> Span:
        clauses = [*_CLAUSE.finditer(self._text, *span)]
        return (clauses[-1].end(), span[1]) if clauses and self._has_words(clauses[-1].end(), span[1]) else span

    def _lead_in(self, block: Block) -> list[_Label]:
        lead = self._layout.neighbour(block, -1)
        is_lead = lead and lead.text.endswith(COLONS) and len(lead.text) < LONGEST_LEAD
        return _whole(lead, Tie.COLON) if is_lead else []

    def _in_table(self, block: Block) -> list[_Label]:
        grid, cell = self._layout.grid(block), block.item
        if grid is None or cell is None or cell.end - cell.start > 2 * LONGEST_LABEL:
            return []

        def is_label(other: Node) -> bool:
            is_short = other is not cell and 0 < other.end - other.start <= 2 * LONGEST_LABEL
            return is_short and self._has_words(other.start, other.end) and not self._is_bare(self._line_of(other))

        row, column = grid.places[cell]
        to_right = filter(is_label, filter(None, grid.rows[row][column:]))
        cells = list(filter(is_label, grid.row_before(cell)))[:ROW_LABELS] or list(to_right)[:1]
        labels = [((other.start, other.end), Tie.ROW) for other in cells]
        header = grid.column_header(cell)
        if header and is_label(header) and not self._values_in(self._line_of(header)):
            labels.append(((header.start, header.end), Tie.COLUMN))
        return labels

    def _on_other_line(self, block: Block) -> list[_Label]:
        before, after = self._worded_line(block, -1), self._worded_line(block, 1)
        if before is None:
            return _whole(after, Tie.LINE_AFTER)
        if len(before.text) > LONGEST_LABEL:
            start, end = self._layout.sentence(before, before.end - 1)
            unfinished = [((max(start, end - LONGEST_LABEL), end), Tie.LINE_BEFORE)]
            return _whole(after, Tie.LINE_AFTER) if before.text[-1] in ".!" else unfinished
        if self._is_term_of(before, block):
            return _whole(before, Tie.TERM)
        if after and len(after.text) <= LONGEST_LABEL and self._labels_follow(block, before, after):
            return _whole(after, Tie.LINE_AFTER)
        if earlier := self._values_in(before):  # a further value for the label of the line above
            return [(pair.label, pair.tie) for pair in self.of(earlier[-1].start, earlier[-1].end)]
        return _whole(before, Tie.COLON if before.text.endswith(COLONS) else Tie.LINE_BEFORE)

    def _is_term_of(self, term: Block, block: Block) -> bool:
        pairs = self._layout.labels.in_line(term) if term.node.tag == "dt" else ()
        return any(pair.tie is Tie.TERM and block.start <= pair.value[0] < block.end for pair in pairs)

    def _labels_follow(self, block: Block, before: Block, after: Block) -> bool:
        """Return whether, where values and labels take turns, each value comes first."""
        if self._is_term_of(block, after):
            return True
        if before.text.endswith(COLONS) != after.text.endswith(COLONS) and len(before.text) < LONGEST_RUN_HEADING:
            return False
        to_before, to_after = _steps_between(block, before), _steps_between(block, after)
        if to_before != to_after:
            return to_after < to_before
        # The run's first value has either a label above it, which is set like the other labels, or a heading.
        opening, format_of = before, self._layout.formats.of
        for _ in range(LONGEST_RUN):
            value = self._layout.neighbour(opening, -1)
            if not (value and self._is_bare(value) and (earlier := self._worded_line(value, -1))):
                break
            if format_of(earlier) != format_of(opening):
                return True
            opening = earlier
        return bool(opening.level) and not after.level and len(opening.text) <= LONGEST_RUN_HEADING

    def _worded_line(self, block: Block, step: int) -> Block | None:
        """Return the nearest line in a direction that has words of its own."""
        for distance in range(1, FURTHEST_LINE + 1):
            other = self._layout.neighbour(block, step * distance)
            if other is None or (self._has_words(other.start, other.end) and not self._is_bare(other)):
                return other
        return None

    def _is_bare(self, block: Block) -> bool:
        """Return whether a line holds values and no label."""
        if len(block.text) > LONGEST_LABEL or not (values := self._values_in(block)):
            return False
        rest = (values[-1].end, block.end)
        is_labelled_after = self._has_words(*rest) and not self._opens_remark(*rest)
        return not (is_labelled_after or self._has_words(block.start, values[0].start))

    def _opens_remark(self, start: int, end: int) -> bool:
        return self._text[start:end].lstrip(" ,.").startswith(_BRACKETS)

    def _has_words(self, start: int, end: int) -> bool:
        """Return whether a span has a word that could be part of a label."""
        return not _fillers().issuperset(_WORD.findall(self._layout.folded, start, min(end, start + LONGEST_LABEL)))

    def _line_of(self, cell: Node) -> Block:
        return self._page.block_at(cell.start)


@cache
def _fillers() -> frozenset[str]:
    """Return the words that stand beside a value, or between it and its successor, without labelling either."""
    return WEEKDAYS | word_set("ontocrawl.layout", "fillers")


def _whole(block: Block | None, tie: Tie) -> list[_Label]:
    return [((block.start, block.end), tie)] if block and len(block.text) <= LONGEST_LABEL else []


def _steps_between(block: Block, other: Block) -> int:
    """Return how many steps up the tree it takes from a line to hold another."""
    lineage = enumerate(block.node.lineage())
    return next((steps for steps, node in lineage if node.start <= other.start < node.end), 0)

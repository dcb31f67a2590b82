"""Deals a page's lines out to the heads, and gives each the labels that are in force above it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import replace

from ontocrawl.agents.cards.links import deal_links
from ontocrawl.agents.cards.model import DEEPEST_BOX, PLAIN, Card, Head, Label, box_of, fills_cell, rank_of
from ontocrawl.agents.cards.wording import Wording
from ontocrawl.layout import style_of
from ontocrawl.page import IMPLIED_HEADING, Block, Node

#: A role stands within this many lines of its name, where no element holds the two.
ROLE_LINES = 2
#: A card that no element bounds runs for at most this many lines.
MOST_LINES = 12
MOST_COLUMNS = 20


def deal(wording: Wording, lines: list[Block], heads: list[Head]) -> list[Card]:
    """The cards that stand under a label of the slot's own."""
    page = wording.context.page
    edges = [0, *(edge for head in heads for edge in (head.start, head.end)), len(page.text)]
    boxes = {head: box_of(head, edges[2 * at], edges[2 * at + 3]) for at, head in enumerate(heads)}
    cards = _Dealer(wording, lines, boxes).cards
    deal_links(wording, cards, boxes)
    return [card for card in cards if next((one.opens for one in card.labels[::-1] if one.opens or one.shuts), False)]


class _Dealer:
    def __init__(self, wording: Wording, lines: list[Block], boxes: dict[Head, Node | None]) -> None:
        self.cards: list[Card] = []
        self._wording, self._boxes = wording, boxes
        self._stack = [wording.opening]
        self._starts = [head.start for head in boxes]
        self._open: Card | None = None
        self._texts = Counter(line.text for line in lines)
        #: The choices that labels have named for entries that are not past.
        self._current: set[str] = set()
        self._columns: list[tuple[Block, Label]] = []
        self._in_cell: dict[Node | None, Card] = {}
        on_line: dict[Block, list[Head]] = defaultdict(list)
        for head in boxes:
            on_line[head.line].append(head)
        for line in lines:
            if heads := on_line.get(line):
                self._begin(line, heads)
            elif above := self._card_above(line):
                above.below.append(line)
            elif (label := wording.label(line)) and self._heads_column(line):
                self._open = None
                self._columns.append((line, label))
            elif label and not self._is_field(line, label):
                self._push(label)
            elif self._is_subheading(line):
                self._push(Label((line.start, line.end), line.level))
            elif self._open and self._continues(line, self._open):
                self._open.end = line.end
            else:
                self._open = None

    def _begin(self, line: Block, heads: list[Head]) -> None:
        self._stack = [label for label in self._stack if not (label.shuts and self._has_lapsed(label, line))]
        before = line.text[: heads[0].start - line.start]
        inline = self._wording.label(line, heads[0].start) if before and not before.endswith(". ") else None
        labels = (*self._stack, *self._above(line), *filter(None, [inline]))
        ends = [*(head.start for head in heads[1:]), max(line.end, heads[-1].end)]
        self.cards += [Card(head, labels, end) for head, end in zip(heads, ends, strict=True)]
        self._open = self.cards[-1]
        if line.item:
            self._in_cell[line.item] = self._open

    def _has_lapsed(self, label: Label, line: Block) -> bool:
        """Whether another list's label holds no more: a greater heading follows, or its list was none of heads."""
        if 0 < line.level < label.rank:
            return True
        if self.cards and self.cards[-1].head.start > label.span[0]:
            return False
        page = self._wording.context.page
        return label.rank >= IMPLIED_HEADING and line.index - page.block_at(label.span[0]).index > ROLE_LINES + 1

    def _card_above(self, line: Block) -> Card | None:
        """The card of a cell above the line's, in a row of several cards."""
        grid = self._wording.context.grid(line)
        if grid is None or line.item is None or line.item in self._in_cell or line.text.endswith(("s", ":")):
            return None
        row, column = grid.places[line.item]
        if self._has_head(line.item.parent) or grid.rows[row].count(line.item) > 1:
            return None
        for cells in reversed(grid.rows[max(row - ROLE_LINES - 1, 0) : row]):
            if (count := sum(cell in self._in_cell for cell in set(cells))) and column < len(cells):
                return self._in_cell.get(cells[column]) if count > 1 else None
        return None

    def _has_head(self, node: Node | None) -> bool:
        return node is not None and bisect_left(self._starts, node.end) > bisect_left(self._starts, node.start)

    def _heads_column(self, line: Block) -> bool:
        """Whether a label stands among other cells in a row that has no entry."""
        row = line.item.parent if line.item and line.item.tag in ("td", "th") and fills_cell(line) else None
        if row is None or (row.start, row.end) == (line.start, line.end):
            return False
        return not self._has_head(row)

    def _above(self, line: Block) -> list[Label]:
        """The header of the line's column. One that speaks of the past, as "Now at" does, holds for its whole table."""
        context = self._wording.context
        grid = context.grid(line) if self._columns else None
        if grid is None or line.item is None:
            return []
        column = grid.places[line.item][1]
        headers = [
            (grid.places[at.item], label) for at, label in self._columns[-MOST_COLUMNS:] if at.item in grid.places
        ]
        own = [label for place, label in headers if place[1] == column][-1:]
        return own or [label for _, label in headers if label.past and not label.opens][:1]

    def _in_box(self, line: Block) -> bool:
        box = self._boxes[self._open.head] if self._open else None
        return box is not None and line.end <= box.end and len(self._boxes) > 1

    def _is_field(self, line: Block, label: Label) -> bool:
        """Whether words that could head a list only give the role of the entry above them."""
        if self._open is None:
            return False
        head, is_plural = self._open.head, line.text.rstrip(": ").lower().endswith("s")
        outranks = 0 < line.level < rank_of(head.line)
        is_link = any(link.end >= line.end for link in self._wording.context.scan.links_in(line.start, line.start))
        if line.node.tag == "dd" or (label.shuts and (is_link or self._texts[line.text] > 1) and not outranks):
            return True
        if self._in_box(line):
            is_next = line.index - head.line.index <= ROLE_LINES
            return not (outranks and label.opens and (is_plural or not is_next))
        box = self._boxes[head]
        if (
            outranks
            or is_plural
            or line.text.endswith(":")
            or label.past
            or (box and box.end - box.start > len(head.line.text))
        ):
            return False
        is_marked = style_of(line.node, 1) != style_of(head.line.node, 1)
        if is_marked and any(label.format == old.format for old in self._stack):
            return False
        is_like_head = rank_of(line) == rank_of(head.line) < PLAIN
        return line.index - head.line.index <= ROLE_LINES and not (is_like_head or (box and box.tag == "li"))

    def _is_subheading(self, line: Block) -> bool:
        """A heading of no known meaning. It ends the labels of its rank, unless it is a year or a line of a card."""
        if not 0 < line.level < IMPLIED_HEADING or self._in_box(line) or line.start == self._stack[-1].span[1] + 1:
            return False
        is_field = self._open is not None and line.level >= rank_of(self._open.head.line)
        return not is_field and not any(map(str.isdigit, line.text))

    def _continues(self, line: Block, card: Card) -> bool:
        box = self._boxes[card.head]
        if self._in_box(line):
            return True
        is_within = box is None or box.parent is None or line.end <= box.parent.end
        return is_within and line.index - card.head.line.index <= MOST_LINES and line.start <= card.end + 1

    def _push(self, label: Label) -> None:
        self._open = None
        ended = [old for old in self._stack[1:] if self._ends(label, old)]
        choices = self._choices(label)
        # Under "Alumni", a heading of the same rank that was used before, or that follows at once, divides them.
        if label.past is None and (above := next((old for old in ended if old.past), None)):
            is_empty = not self.cards or self.cards[-1].head.start < above.span[0]
            if is_empty or (choices & self._current and (not self._choices(above) or not self._is_worded(above))):
                label = replace(label, past=True)
        self._stack = [old for old in self._stack if old not in ended][:DEEPEST_BOX]
        # Only the lines of the slot's lists are dealt, so a label that says nothing against it is within one.
        if not label.shuts and any(old.opens for old in ended):
            label = replace(label, opens=True)
        self._stack.append(label)
        if not any(one.past for one in self._stack):
            self._current |= choices

    def _ends(self, label: Label, old: Label) -> bool:
        """A line that is no heading ends only the labels that are set like it, and those below them."""
        if old.rank != label.rank or label.rank < IMPLIED_HEADING:
            return old.rank >= label.rank
        twin = next((one for one in self._stack if one.format == label.format), None)
        return (twin is not None and old.span >= twin.span) or old.shuts or label.past is not None or not old.past

    def _is_worded(self, label: Label) -> bool:
        return self._wording.context.matches.any_in(self._wording.past, *label.span)

    def _choices(self, label: Label) -> set[str]:
        wording = self._wording
        named = {wording.choice_of[concept] for _, concept in wording.choices_in(label.span)}
        return named - {wording.rules.past}

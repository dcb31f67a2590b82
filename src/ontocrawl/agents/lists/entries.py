"""The entries of a labelled list: the record finder's records, each with the labels that are in force above it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from ontocrawl.agents.lists.labels import LabelMatcher, ListLabel
from ontocrawl.agents.lists.tabs import panes_of, with_panes
from ontocrawl.late import late_compile
from ontocrawl.layout import PLAIN_RANK, rank_of, selector_of
from ontocrawl.layout.records import Record, RecordHead, fills_cell
from ontocrawl.page import IMPLIED_HEADING, Block, Link, Node
from ontocrawl.text.scripts import COLONS
from ontocrawl.values.names import follows_titles

#: A role stands within this many lines of its name, where no element holds the two.
ROLE_LINES = 2
#: The most labels that are in force at once, and the most columns whose headers are remembered.
MOST_LABELS, MOST_COLUMNS = 30, 20

_TIME = late_compile(r"\W?\d\d?[:.h]\d\d\b(?![./]\d)")


@dataclass(slots=True, eq=False)
class ListEntry:
    """A record from its head to `end`, with the labels above it, outermost first."""

    head: RecordHead
    labels: tuple[ListLabel, ...]
    end: int
    links: list[Link] = field(default_factory=list)
    #: Its lines in the cells below its head, where a table has the names in one row and their roles in the next.
    below: list[Block] = field(default_factory=list)
    #: The e-mail addresses in it that are no more its own than another entry's.
    shared: set[str] = field(default_factory=set)

    @property
    def is_wanted(self) -> bool | None:
        """Whether the innermost label that names a list names a wanted one; None if no label does."""
        return next((label.opens for label in reversed(self.labels) if label.opens or label.shuts), None)


def label_entries(matcher: LabelMatcher, lines: list[Block], heads: list[RecordHead]) -> list[ListEntry]:
    """Return an entry for each head. Its record ends early at a label that is none of its own fields."""
    finder = matcher.context.layout.records.within((lines[0].start, lines[-1].end))
    found = finder.around([(head.start, head.end) for head in heads])
    entries = _Outline(matcher, lines, dict(zip(heads, found.records, strict=True))).entries
    for entry, links in zip(entries, found.links, strict=True):
        entry.links = [link for link in links if link.start <= entry.end + 1]
    return entries


class _Outline:
    """Walks the lines with a stack of labels. Their words count too, since plain lines and peers may nest."""

    def __init__(self, matcher: LabelMatcher, lines: list[Block], records: dict[RecordHead, Record]) -> None:
        self.entries: list[ListEntry] = []
        self._matcher, self._layout, self._records = matcher, matcher.context.layout, records
        self._stack = [matcher.page_label]
        self._starts = [head.start for head in records]
        self._line_starts = {head.line.start for head in records}
        self._open: ListEntry | None = None
        self._texts = Counter(line.text for line in lines)
        #: The choices that labels have named for entries that are not past.
        self._current: set[str] = set()
        self._panes = panes_of(matcher, lines) if matcher.slot.rules.cards else []
        self._headers: list[tuple[Block, ListLabel]] = []
        self._in_cell: dict[Node | None, ListEntry] = {}
        on_line: dict[Block, list[RecordHead]] = defaultdict(list)
        for head in records:
            on_line[head.line].append(head)
        for line in lines:
            if _TIME.match(line.text):
                self._end_slot()
            if heads := on_line.get(line):
                self._begin(line, heads)
            elif above := self._entry_above(line):
                above.below.append(line)
            elif (label := matcher.label(line)) and self._heads_column(line):
                self._open = None
                self._headers.append((line, label))
            elif label and not self._is_field(line, label):
                self._push(label)
            elif self._is_subheading(line):
                self._push(ListLabel((line.start, line.end), line.level))
            elif self._open and line.end <= self._records[self._open.head].end:
                self._open.end = line.end

    def _begin(self, line: Block, heads: list[RecordHead]) -> None:
        self._stack = [label for label in self._stack if not (label.shuts and self._has_lapsed(label, line))]
        self._stack = [label for label in self._stack if not self._is_of_other_row(label, line)]
        before = line.text[: heads[0].start - line.start]
        ends_sentence = before.endswith(". ") and not follows_titles(before, len(before))
        inline = self._matcher.label(line, heads[0].start) if before and not ends_sentence else None
        above = with_panes(self._stack, self._panes, line)
        labels = (*above, *self._column_labels(line), *filter(None, [inline]))
        ends = [*(head.start for head in heads[1:]), max(line.end, heads[-1].end)]
        self.entries += [ListEntry(head, labels, end) for head, end in zip(heads, ends, strict=True)]
        self._open = self.entries[-1]
        if line.item:
            self._in_cell[line.item] = self._open

    def _end_slot(self) -> None:
        """End the labels that are no headings and have had entries: in a timetable, they hold until the next time."""
        self._stack = [label for label in self._stack if label.rank < IMPLIED_HEADING or not self._has_entries(label)]
        self._headers = [(line, label) for line, label in self._headers if line.node.tag == "th"]

    def _has_lapsed(self, label: ListLabel, line: Block) -> bool:
        """Return whether another list's label holds no more: a greater heading follows, or it headed no entries."""
        if 0 < line.level < label.rank:
            return True
        if self._has_entries(label) or label.rank < IMPLIED_HEADING:
            return False
        return line.index - self._layout.page.block_at(label.span[0]).index > ROLE_LINES + 1

    def _is_of_other_row(self, label: ListLabel, line: Block) -> bool:
        """Return whether a label stands beside an entry in a table, in a column where the line's row says otherwise."""
        grid, cell = self._layout.grid(line), self._layout.page.block_at(label.span[0]).item
        if not (label.rank and grid and line.item and cell in grid.places and cell and self._has_head(cell.parent)):
            return False
        (row, own), column = grid.places[line.item], grid.places[cell][1]
        beside = grid.rows[row][column] if column < own else cell
        return beside is not None and beside is not cell and beside.start < beside.end

    def _has_entries(self, label: ListLabel) -> bool:
        return bool(self.entries) and self.entries[-1].head.start > label.span[0]

    def _entry_above(self, line: Block) -> ListEntry | None:
        """Return the entry of a cell above the line's, in a row of several entries."""
        grid = self._layout.grid(line)
        if grid is None or line.item is None or line.item in self._in_cell or line.text.endswith(("s", *COLONS)):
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

    def _opens_row(self, line: Block) -> bool:
        """Return whether a line fills the first cell of a row that has an entry."""
        row = line.item.parent if line.item and line.item.tag in ("td", "th") and fills_cell(line) else None
        return row is not None and row.start == line.start and self._has_head(row)

    def _heads_column(self, line: Block) -> bool:
        """Return whether a label stands among other cells in a row that has no entry."""
        row = line.item.parent if line.item and line.item.tag in ("td", "th") and fills_cell(line) else None
        return row is not None and (row.start, row.end) != (line.start, line.end) and not self._has_head(row)

    def _column_labels(self, line: Block) -> list[ListLabel]:
        """Return the header of the line's column. One that speaks of the past, "Now at", holds for its whole table."""
        grid = self._layout.grid(line) if self._headers and not self._stack[-1].shuts else None
        if grid is None or line.item is None:
            return []
        headers = [
            (grid.places[b.item][1], label) for b, label in self._headers[-MOST_COLUMNS:] if b.item in grid.places
        ]
        own = [label for column, label in headers if column == grid.places[line.item][1]][-1:]
        return own or [label for _, label in headers if label.past and not label.opens][:1]

    def _box(self) -> Node | None:
        """Return the element that is the open entry's record, if one is and holds more than the head's line."""
        if self._open is None or len(self._records) < 2:
            return None
        record, line = self._records[self._open.head], self._open.head.line
        is_whole = (record.node.start, record.node.end) == (record.start, record.end)
        return (
            record.node
            if is_whole and (record.end - record.start > len(line.text) or record.node.tag == "li")
            else None
        )

    def _is_field(self, line: Block, label: ListLabel) -> bool:
        """Return whether words that could head a list only give the role of the entry above them."""
        if self._open is None:
            return False
        head, is_plural = self._open.head.line, line.text.rstrip(": ").lower().endswith("s")
        outranks, is_next = 0 < line.level < rank_of(head), line.index - head.index <= ROLE_LINES
        is_link = any(link.end >= line.end for link in self._matcher.context.scan.links_in(line.start, line.start))
        if line.node.tag == "dd" or (label.shuts and (is_link or self._texts[line.text] > 1) and not outranks):
            return True
        if self._opens_row(line):
            return False
        if box := self._box():
            return line.end <= box.end and not (outranks and label.opens and (is_plural or not is_next))
        if outranks or is_plural or line.text.endswith(COLONS) or label.past:
            return False
        precedes_head = line.index > head.index + 1 and line.end + 1 in self._line_starts
        is_set_off = precedes_head or selector_of(line.node) != selector_of(head.node)
        if is_set_off and any(label.format == old.format for old in self._stack):
            return False
        return is_next and not rank_of(line) == rank_of(head) < PLAIN_RANK

    def _is_subheading(self, line: Block) -> bool:
        """Return whether a heading of no known meaning ends the labels of its rank. A year or a card's line doesn't."""
        if not line.is_declared_heading or line.start == self._stack[-1].span[1] + 1:
            return False
        if (box := self._box()) and line.end <= box.end:
            return False
        is_field = self._open is not None and line.level >= rank_of(self._open.head.line)
        return not is_field and not any(map(str.isdigit, line.text))

    def _push(self, label: ListLabel) -> None:
        self._open = None
        ended = [old for old in self._stack[1:] if self._ends(label, old)]
        choices = self._choices(label)
        # Under "Alumni", a heading of the same rank that was used before, or that follows at once, divides them.
        if label.past is None and (above := next((old for old in ended if old.past), None)):
            is_general = not self._choices(above) or not self._matcher.context.matches.any_in(
                self._matcher.past, *above.span
            )
            if not self._has_entries(above) or (choices & self._current and is_general):
                label = replace(label, past=True)
        self._stack = [old for old in self._stack if old not in ended][:MOST_LABELS]
        # Only the lines of wanted lists are walked, so a label that says nothing against it is within one.
        if not label.shuts and any(old.opens for old in ended):
            label = replace(label, opens=True)
        self._stack.append(label)
        if not any(one.past for one in self._stack):
            self._current |= choices

    def _ends(self, label: ListLabel, old: ListLabel) -> bool:
        """Return whether a label ends another. One that is no heading ends those set like it, and those below them."""
        if old.rank != label.rank or label.rank < IMPLIED_HEADING:
            return old.rank >= label.rank
        twin = next((one for one in self._stack if one.format == label.format), None)
        return (twin is not None and old.span >= twin.span) or old.shuts or label.past is not None or not old.past

    def _choices(self, label: ListLabel) -> set[str]:
        matcher = self._matcher
        return {matcher.choice_of[concept] for _, concept in matcher.choices_in(label.span)} - {matcher.rules.past}

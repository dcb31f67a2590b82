"""Opening hours on a page, whose tables and elements say more than its plain text.

The page is written out again as lines that can be read in order: a table of hours has a row for each day and a line
for each cell, and what is struck through is gone.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Node, Page, Region
from ontocrawl.page.tables import grid_of, table_of
from ontocrawl.values.found import Found
from ontocrawl.values.hours.tokenizer import EMPTY_CELL, names_only_days
from ontocrawl.values.hours.week import find_hours
from ontocrawl.values.scan import LONGEST_PAGE, Scan

#: A longer line is no cell or row of a timetable, and a longer table is none.
MAX_LINE, MAX_TABLE = 120, 2000

_DIGIT = late_compile(r"\d")

Rows = list[list[Node | None]]


class _HoursLine(NamedTuple):
    """A text that stands for a span of the page."""

    text: str
    start: int
    end: int


def hours_in(scan: Scan, block: Block) -> list[Found]:
    """Return the timetables that begin in a block."""
    return scan.once(_hours_by_block).get(block, [])


def _hours_by_block(scan: Scan) -> dict[Block, list[Found]]:
    page = scan.page
    page.exceeds(len(page.text), LONGEST_PAGE, "characters searched for addresses and hours")
    blocks = page.blocks_in(0, LONGEST_PAGE)
    has_title = bool(blocks) and blocks[0].region is Region.TITLE
    found: dict[Block, list[Found]] = {}
    for part in (blocks[:has_title], blocks[has_title:]):
        for hours in _find_in(list(_lines(page, part))):
            found.setdefault(page.block_at(hours.start), []).append(hours)
    return found


def _find_in(lines: list[_HoursLine]) -> Iterator[Found]:
    """Yield the timetables in some lines, with the page's offsets."""
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    for found in find_hours("\n".join(line.text for line in lines)):
        spans = []
        for at in range(bisect_right(starts, found.start) - 1, bisect_left(starts, found.end)):
            text, start, end = lines[at]
            if len(text) == end - start:
                start, end = start + max(found.start - starts[at], 0), min(start + found.end - starts[at], end)
            spans += [(start, end)] if start < end else []
        if spans:
            yield replace(found, start=min(start for start, _ in spans), end=max(end for _, end in spans))


def _lines(page: Page, blocks: list[Block]) -> Iterator[_HoursLine]:
    written_to = 0
    tried: set[Node | None] = {None}
    for block in blocks:
        if block.start < written_to:
            continue
        table = table_of(block.item) if block.item and block.item.tag in ("td", "th") else None
        if table and table not in tried and table.end - table.start <= MAX_TABLE:
            tried.add(table)
            if cells := _timetable(page, table):
                written_to = table.end
                yield from cells
                continue
        yield _HoursLine(_as_read(page, block)[:LONGEST_PAGE], block.start, block.end)


def _timetable(page: Page, table: Node) -> list[_HoursLine]:
    """Return a table's cells day by day, with spanning and empty cells in their places. Empty if it has no days."""
    grid = grid_of(table)
    days = {cell for cell in grid.places if names_only_days(page.text_of(cell))}
    if len(days) < 2:
        return []
    width = max(map(len, grid.rows))
    rows: Rows = [[*row, *[None] * (width - len(row))] for row in grid.rows]
    if any(first in days and second in days and first is not second for row in rows for first, second in pairwise(row)):
        rows = [list(column) for column in zip(*rows, strict=True)]
    filled = [at for at in range(len(rows[0])) if any(_has_text(row[at]) for row in rows)]
    lines = [
        _HoursLine(page.text_of(caption), caption.start, caption.end)
        for caption in table.children
        if caption.tag == "caption"
    ]
    for row in rows:
        cells = [row[at] for at in filled]
        for before, cell in zip([None, *cells], cells, strict=False):
            if cell and _has_text(cell):
                if cell is not before or cell not in days:
                    text = ", ".join(_as_read(page, block) for block in page.blocks_in(cell.start, cell.end))
                    lines.append(_HoursLine(text, cell.start, cell.end))
            elif not days.isdisjoint(cells[: cells.index(cell)]):
                lines.append(_HoursLine(EMPTY_CELL, 0, 0))
    return lines


def _has_text(cell: Node | None) -> bool:
    return cell is not None and cell.start < cell.end


def _as_read(page: Page, block: Block) -> str:
    """Return a line without what is struck through, with its elements apart, and with raised minutes as `9:30`."""
    if not block.node.children or len(block.text) > MAX_LINE or not _DIGIT.search(block.text):
        return block.text
    pieces: list[str | None] = [*block.text, ""]
    for node in _elements_of(block):
        first, last = node.start - block.start, node.end - block.start
        if page.is_struck(node.start, node.start + 1) and page.is_struck(node.end - 1, node.end):
            pieces[first:last] = [None] * (last - first)
        elif node.tag == "sup" and last - first == 2 and block.text[first - 1 : last].isdigit():
            pieces[first] = pieces[first] and f":{block.text[first]}"
        else:
            for at in (first, last):
                if at and block.text[at - 1 : at + 1].isalnum() and pieces[at]:
                    # Two times that only their elements keep apart are the opening and the closing.
                    pieces[at] = ("-" if block.text[at - 1 : at + 1].isdigit() else " ") + block.text[at]
    return "".join(filter(None, pieces))


def _elements_of(block: Block) -> Iterator[Node]:
    """Yield the elements with text that lie within a line."""
    children = block.node.children
    for child in children[bisect_left(children, block.start, key=lambda node: node.start) :][:MAX_LINE]:
        if child.end > block.end:
            return
        yield from (node for node in child.walk() if node.start < node.end)

"""Cut the records of a list into cells: the lines of their aligned fields, each with the words that label it."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.layout import Tie, node_at, selector_of
from ontocrawl.layout.records import FieldColumn, RecordList
from ontocrawl.layout.records.pieces import Piece
from ontocrawl.page import Block, Node, Span
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.values import Found
from ontocrawl.values.cues import name_words
from ontocrawl.values.months import WEEKDAYS

#: A longer line is running text.
PROSE = 160
LONGEST_LABEL = 40
#: A larger cell only lays out the page, and has no header.
LONGEST_CELL = 800
#: A cell is named by this many elements around it, and a table's cell has at most this many lines that count.
NAMING_ELEMENTS, MOST_LINES = 4, 12
#: An element names a cell if it holds no more than this many further characters.
SLACK = 25

_EDGE = " \n,;:|·•–—→»›▼►/*@-"


@dataclass(slots=True, eq=False)
class Cell:
    """One line of one field of a record. Its counterparts in the other records have the same `column`."""

    record: int
    column: Hashable
    start: int
    end: int
    line: Block
    #: The header of its table column, and the label that stands before it.
    header: str
    label: str
    #: The words in the class, id and itemprop of each element around it, a line for each.
    element: str


def cells_of(context: PageContext, records: RecordList) -> list[list[Cell]]:
    """Return each record's cells, in the page's order."""
    found: list[list[Cell]] = [[] for _ in records.records]
    for place, column in enumerate(records.columns()):
        for number, piece in column.cells.items():
            header = _header(context, column, piece)
            seen = Counter[str]()
            for line in context.page.blocks_in(piece.start, piece.end)[:MOST_LINES]:
                style = (
                    selector_of(line.node)
                    if piece.end - piece.start > len(line.text) and line.node is not piece.node
                    else ""
                )
                seen[style] += 1
                start, end = max(piece.start, line.start), min(piece.end, line.end)
                label, start = _label(context, line, start, end)
                if start < end:
                    element = _element_words(context, line, start, end)
                    cell = Cell(
                        number, (place, style, seen[style]), start, end, line, header, label or piece.label, element
                    )
                    found[number].append(cell)
    return [sorted(cells, key=lambda cell: cell.start) for cells in found]


def _header(context: PageContext, column: FieldColumn, piece: Piece) -> str:
    if column.header:
        return column.header.replace("_", " ")
    item = context.page.block_at(piece.start).item
    return header_over(context, piece.node) if item is None or item.end - item.start < LONGEST_CELL else ""


@once_per_page
def header_over(context: PageContext, node: Node) -> str:
    """Return the text at the top of the table column that holds an element, if that row looks like a header."""
    cell = next((above for above in islice(node.lineage(), 2 * NAMING_ELEMENTS) if above.tag == "td"), None)
    grid = context.layout.grids.around(cell)
    if cell is None or grid is None:
        return ""
    row, place = grid.places[cell]
    top = next((cells for cells in grid.rows[:row][:NAMING_ELEMENTS] if len(set(cells)) > 1), [])
    texts = [context.page.text_of(head).replace("\n", " ") if head else "" for head in top]
    is_header = all(len(text) <= LONGEST_LABEL and not any(map(str.isdigit, text)) for text in texts)
    return texts[place] if is_header and sum(map(bool, texts)) > 1 and place < len(texts) else ""


def _label(context: PageContext, line: Block, start: int, end: int) -> tuple[str, int]:
    """Return the label that opens a span or heads its table row, if any, and where the value begins."""
    text, item = context.page.text, line.item
    if text.find(":", start, min(end, start + LONGEST_LABEL)) > 0:
        for (first, last), (value, _), tie in context.layout.labels.in_line(line):
            is_title = line.level or context.scan.link_over(Found(start, last, None))
            if first == start and tie is Tie.COLON and value < end and not is_title:
                return text[first:last], value
    if item and item.tag == "td" and item.parent and len(row := item.parent.children) == 2 and row[1] is item:
        head = context.page.text_of(row[0])
        return head if len(head) <= LONGEST_LABEL and not any(map(str.isdigit, head)) else "", start
    return "", start


def _element_words(context: PageContext, line: Block, start: int, end: int) -> str:
    around = islice(node_at(line, start, end).lineage(), NAMING_ELEMENTS)
    close = (node for node in around if node.attrs and node.end - node.start <= end - start + SLACK)
    return "\n".join(" ".join(dict.fromkeys(name_words(node))) for node in close)


def stretches(context: PageContext, start: int, end: int, taken: Sequence[Span]) -> Iterator[Span]:
    """Yield what is left of a span without the `taken` ones, and without the marks and words that join them."""
    text, at, is_cut = context.page.text, start, False
    for first, last in sorted(span for span in taken if span[0] < end and start < span[1]):
        if first > at and (span := _trimmed(text, at, first, is_cut, True)):
            yield span
        at, is_cut = max(at, last), True
    if at < end and (span := _trimmed(text, at, end, is_cut, False)):
        yield span


def _trimmed(text: str, start: int, end: int, cut_before: bool, cut_after: bool) -> Span | None:
    opening, closing = _joints()
    if cut_before and (match := opening.match(text, start, end)):
        start = match.end()
    if cut_after and (match := closing.search(text, max(start, end - LONGEST_LABEL), end)):
        end = match.start()
    words = text[start:end]
    start, end = end - len(words.lstrip(_EDGE)), start + len(words.rstrip(_EDGE))
    if text.startswith("(", start) and text.find(")", start, end) == end - 1:
        start, end = start + 1, end - 1
    return (start, end) if any(map(str.isalnum, text[start:end])) else None


@cache
def _joints() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the patterns of what may follow a value that is cut out, and of what may precede it."""
    words = word_pattern(__package__, "joints")
    weekday = f"(?i:{'|'.join(sorted(WEEKDAYS, key=len, reverse=True))})"
    return (
        re.compile(rf"(?:[\s,;:|·•–—/@)\].-]|\b(?:{words}|{weekday})\b)*"),
        re.compile(rf"(?:[\s,;:|·•–—/@(\[#-]|\b(?:{words}|{weekday}\.?)(?!\w))+$"),
    )


def is_control(folded: str) -> bool:
    """Return whether some folded words are what a button says, such as "Read more"."""
    return " ".join(folded.split()) in word_set(__package__, "controls")

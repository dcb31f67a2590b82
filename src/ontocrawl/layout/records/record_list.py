"""Records of one kind, with their aligned fields, their links and the headings above them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, islice

from ontocrawl.late import late_compile
from ontocrawl.layout.records.columns import ColumnNames, FieldColumn, align_columns
from ontocrawl.layout.records.elements import ElementIndex, Record
from ontocrawl.layout.records.pieces import PROFILED
from ontocrawl.layout.records.shapes import kind_of
from ontocrawl.page import MARGINS, Block, Link, Node, Span
from ontocrawl.page.styles import is_margin

#: What a column's cell gains as its record's name by being a heading, bold or linked, and loses by being prose.
HEADING, BOLD, LINKED, PROSE = 1.5, 0.4, 0.5, 0.5
LONGEST_NAME = 200
#: A link's record is among this many elements above it.
DEEPEST_LINK = 30

_ADORNED = late_compile(r"(?:[•·▪●*–-] )?(?:[\"“]([^\"“”]+?)[,.]?[\"”]|(.+?):?)", re.DOTALL)


class RecordList:
    """Records in the page's order. Every further attribute has one entry for each, and is worked out on first use."""

    def __init__(
        self, elements: ElementIndex, records: Sequence[Record], score: float = 0.0, names: Sequence[Span] = ()
    ) -> None:
        self.elements = elements
        self.records = records
        #: The fitted rank, which orders the lists of one page.
        self.score = score
        self._names = names

    def columns(self, known: ColumnNames | None = None) -> list[FieldColumn]:
        """Return the records' fields, aligned and named. Lists that share `known` give like columns the same name."""
        return align_columns(self.elements, self.records, {} if known is None else known)

    def names(self, columns: Sequence[FieldColumn]) -> Sequence[Span]:
        """Return the span that names each record: the one that it was selected by, or its most prominent field."""
        if self._names:
            return self._names
        ranked, text = sorted(columns, key=self._prominence, reverse=True), self.elements.page.text
        cells = (next((c.cells[at] for c in ranked if at in c.cells), own) for at, own in enumerate(self.records))
        return [_unadorned(text, cell.start, cell.end) for cell in cells]

    def subset(self, kept: Sequence[bool]) -> "RecordList":
        """Return the list of the records that are `kept`, under the headings that they have here."""
        records, names = list(compress(self.records, kept)), list(compress(self._names, kept))
        subset = RecordList(self.elements, records, self.score, names)
        subset.headings = list(compress(self.headings, kept))
        return subset

    @cached_property
    def headings(self) -> list[tuple[Block, ...]]:
        """The headings above each record, outermost first. A record's own headings are above no other."""
        found, above = [], tuple[Block, ...]()
        lines = (line for line in self.elements.page.blocks if line.level and line.region not in MARGINS)
        line, reached = next(lines, None), 0
        for record in self.records:
            while line is not None and line.end <= record.start:
                if line.start >= reached:
                    above = (*(higher for higher in above if higher.level < line.level), line)
                line = next(lines, None)
            reached = record.end
            found.append(above)
        return found

    @cached_property
    def links(self) -> list[list[Link]]:
        """The anchors of each record. An icon or a picture has no text, so the tree says whose it is."""
        records, found = self.records, [list[Link]() for _ in self.records]
        starts = [record.start for record in records]
        boxes = {record.node: at for at, record in enumerate(records) if record.node.start == record.start}
        boxes = {node: at for node, at in boxes.items() if node.end <= records[at].end}
        for link in self.elements.links_in(starts[0] - 1, records[-1].end + 2) if records else ():
            if link.start < link.end:
                at = bisect_right(starts, link.start) - 1
                owner = at if at >= 0 and link.start < records[at].end else None
            else:
                owner = self._owner_of_icon(link, starts, boxes)
            if owner is not None:
                found[owner].append(link)
        return found

    def _owner_of_icon(self, link: Link, starts: Sequence[int], boxes: dict[Node, int]) -> int | None:
        """Return the record whose element holds a link. Else a picture opens a record, and an icon closes one."""
        above = list(islice(link.node.lineage(), DEEPEST_LINK)) if link.node else []
        if (boxed := next((boxes[node] for node in above if node in boxes), None)) is not None:
            return boxed
        opens = is_picture(link) and not link.url.startswith("mailto:")
        at = bisect_right(starts, link.start + 1 if opens else link.start - 1) - 1
        if at < 0 or link.start > self.records[at].end + 1:
            return None
        # The icons of a footer follow the last record's text too.
        around = set(self.records[at].node.lineage())
        return None if any(is_margin(node) for node in above if node not in around) else at

    def _prominence(self, column: FieldColumn) -> float:
        elements, cells = self.elements, list(islice(column.cells.values(), PROFILED))
        values = [elements.page.text[cell.start : cell.end] for cell in cells]
        marks = 0.0
        for cell, value in zip(cells, values, strict=True):
            line = elements.page.block_at(cell.start)
            if len(value) > 2 and not kind_of(value) and not line.hidden:
                marks += 1 + HEADING * (line.is_declared_heading) - PROSE * (len(value) > LONGEST_NAME)
                marks += BOLD * (line.bold or cell.node.tag in ("b", "strong"))
                marks += LINKED * elements.linked(cell.start, cell.end) / len(value)
        is_called_so = column.name.rpartition("_")[2] in ("name", "title")
        distinct, filled = len(set(values)) / len(cells), len(column.cells) / len(self.records)
        return (1 + is_called_so) * marks / len(cells) * distinct * filled


def is_picture(link: Link) -> bool:
    """Return whether a link holds an image."""
    return link.node is not None and any(node.tag == "img" for node in link.node.walk())


def _unadorned(text: str, start: int, end: int) -> Span:
    """Return a name without its bullet, its colon or the quotation marks around it."""
    match = _ADORNED.fullmatch(text, start, end)
    return match.span(match.lastindex or 0) if match else (start, end)

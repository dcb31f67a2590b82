"""Every way in which a page repeats itself, found in one pass over its elements."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ontocrawl.layout.records.elements import HEADING_TAGS, ElementIndex, Record, classes_of, gaps_in
from ontocrawl.page import Block, Node

#: Only the first few kinds of child are tried as the opening of a record that spans siblings.
MOST_LEADERS = 4
MOST_CLASSES = 4
#: In a table of more rows than this, the cells of one row are fields, and no list.
FEW_ROWS = 5
_NEVER_RECORDS = frozenset({"html", "head", "body", "option", "optgroup", "thead", "tfoot", "th"})

Form = Literal["elements", "runs", "lines"]


@dataclass(frozen=True, slots=True)
class Series:
    """Records in document order. `parts` counts the parents that they have: sections, or the rows of a grid."""

    records: list[Record]
    form: Form
    parts: int


def find_series(elements: ElementIndex) -> list[Series]:
    """Each distinct series of two records or more."""
    found: dict[tuple[int, int, int, int], Series] = {}
    for form, series in _SERIES.items():
        for records in series(elements):
            if len(records) < 2:
                continue
            starts, ends, nodes = zip(*records, strict=True)
            key = (len(records), starts[0], sum(starts), sum(ends))
            if key not in found and (records := _tidied(elements, records)):
                parts = len(set(nodes) if form == "lines" else {node.parent for node in nodes})
                found[key] = Series(records, form, parts)
    return list(found.values())


def _tidied(elements: ElementIndex, records: list[Record]) -> list[Record]:
    """In order, within bounds, without header rows, and without records that lie in others."""
    kept, reached = [], elements.start
    for record in sorted(records, key=lambda record: record[0]):
        if record.start >= reached and record.end <= elements.end:
            kept.append(record)
            reached = record.end
    if kept and kept[0].node.tag == "tr":
        kept = [row for row in kept if row.end > row.node.end or not is_header_row(elements, row.node)]
    return kept if len(kept) > 1 else []


def is_header_row(elements: ElementIndex, row: Node) -> bool:
    """A row of header cells, or a first row that is bold all through, above one that is not."""
    cells, section = elements.children[row], row.parent
    if section is None or section.tag == "thead" or all(cell.tag == "th" for cell in cells):
        return True
    rows = elements.children[section]
    if row is not rows[0] or len(rows) < 3 or len(cells) < 2:
        return False
    first, second = (all(line.bold for line in elements.page.blocks_in(row.start, row.end)) for row in rows[:2])
    return first and not second


def _elements(elements: ElementIndex) -> Iterator[list[Record]]:
    """Siblings of one tag or class, alone and together with their like under other parents."""
    everywhere: dict[Hashable, list[Record]] = defaultdict(list)
    repeated: dict[Hashable, None] = {}
    for parent, children in elements.children.items():
        if not children:
            continue
        siblings: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for child in children:
            if child.tag not in _NEVER_RECORDS:
                record = Record(child.start, child.end, child)
                siblings[child.tag, ""].append(record)
                if "class" in child.attrs:
                    for name in dict.fromkeys(classes_of(child)[:MOST_CLASSES]):
                        siblings[child.tag, name].append(record)
        path, style = elements.path[parent], parent.attrs.get("class")
        for kind, records in siblings.items():
            keys = ((path, kind), kind if kind[1] else (parent.tag, style or path, kind))
            for key in keys:
                everywhere[key] += records
            if len(records) > 1:
                repeated |= dict.fromkeys(keys)
                if parent.tag != "tr" or len(elements.children[parent.parent or parent]) <= FEW_ROWS:
                    yield records
    yield from (everywhere[key] for key in repeated)


def _runs(elements: ElementIndex) -> Iterator[list[Record]]:
    """Records that span siblings: each runs from one kind of child to the next of that kind."""
    everywhere: dict[Hashable, list[Record]] = defaultdict(list)
    for parent, children in elements.children.items():
        if len(children) < 2 or parent.tag == "tr":
            continue
        kinds = [_kind(elements, child) for child in children]
        places: dict[Hashable, list[int]] = defaultdict(list)
        for place, kind in enumerate(kinds):
            if children[place].start in elements.line_starts:
                places[kind].append(place)
        for kind, leaders in [entry for entry in places.items() if len(entry[1]) > 1][:MOST_LEADERS]:
            if records := _led_by(elements, parent, leaders, kinds):
                everywhere[elements.path[parent], kind] += records
                yield records
    yield from everywhere.values()


def _kind(elements: ElementIndex, node: Node) -> Hashable:
    """Rows and paragraphs of one record often differ in nothing but what they hold."""
    style = (node.attrs.get("class") or "").partition(" ")[0]
    inner = elements.children[node]
    if node.tag == "tr" and inner:
        return style, len(node.children), inner[0].attrs.get("class"), tuple(n.tag for n in inner[0].children[:1])
    if node.tag in ("p", "div") and not style and inner and inner[0].start == node.start:
        return node.tag, "", inner[0].tag
    return node.tag, style


def _led_by(elements: ElementIndex, parent: Node, leaders: list[int], kinds: list[Hashable]) -> list[Record]:
    children = elements.children[parent]
    followers: dict[Hashable, int] = defaultdict(int)
    for first, following in pairwise(leaders):
        for kind in set(kinds[first + 1 : following]):
            followers[kind] += 1
    records, longer = [], 0
    for first, following in pairwise([*leaders, len(children)]):
        stop = first + 1
        while stop < following and _belongs(children[stop], followers[kinds[stop]], len(leaders)):
            stop += 1
        leader, end = children[first], children[stop].start - 1 if stop < len(children) else parent.end
        longer += end > leader.end
        records.append(Record(leader.start, max(end, leader.end), leader))
    return records if 2 * longer > len(records) else []


def _belongs(follower: Node, seen: int, records: int) -> bool:
    """A section's heading, or what follows the list, is no part of the record before it."""
    return 2 * seen >= records - 1 if follower.tag in HEADING_TAGS else seen > 0


def _lines(elements: ElementIndex) -> Iterator[list[Record]]:
    """Text cut by <br>: its lines, and its stretches between empty lines or rules."""
    held: dict[Node, list[Block]] = defaultdict(list)
    for block in elements.page.blocks_in(elements.start, elements.end):
        held[block.node].append(block)
    everywhere: dict[Hashable, list[Record]] = defaultdict(list)
    for holder, blocks in held.items():
        if len(blocks) < 3:
            continue
        lines = [Record(block.start, block.end, holder) for block in blocks if not block.level]
        for kind, records in enumerate((lines or [Record(b.start, b.end, holder) for b in blocks], _stretches(blocks))):
            everywhere[elements.path[holder], kind] += records
            yield records
    yield from everywhere.values()


def _stretches(blocks: list[Block]) -> list[Record]:
    holder = blocks[0].node
    gaps = gaps_in(holder)
    cuts = [0, *(place for place, block in enumerate(blocks) if place and block.start in gaps), len(blocks)]
    return [Record(blocks[a].start, blocks[b - 1].end, holder) for a, b in pairwise(cuts)] if len(cuts) > 2 else []


_SERIES: dict[Form, Callable[[ElementIndex], Iterator[list[Record]]]] = {
    "elements": _elements,
    "runs": _runs,
    "lines": _lines,
}

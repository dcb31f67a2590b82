"""Find every way in which a page repeats itself, in one pass over its elements."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ontocrawl.layout.formats import selector_of
from ontocrawl.layout.records.elements import HEADING_TAGS, ElementIndex, Record, classes_of, gaps_in
from ontocrawl.page import Block, Node

#: Only the first few kinds of child are tried as the opening of a record that spans siblings.
MOST_LEADERS = 4
#: Siblings are grouped by each of their first few classes.
MOST_CLASSES = 4
#: Siblings that alternate make one record of at most this many, if at least this many records result.
LONGEST_PERIOD, LEAST_PERIODS = 3, 3
#: The share of those records that must be of one length.
REGULAR_SHARE = 0.75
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
    """Return each distinct series of two records or more."""
    found: dict[tuple[int, int, int, int], Series] = {}
    for form, series in _SERIES.items():
        for records in series(elements):
            if len(records) < 2:
                continue
            starts, ends, nodes = zip(*records, strict=True)
            key = (len(records), starts[0], sum(starts), sum(ends))
            if key not in found and (records := _tidied(elements, records)):
                own_form = form
                if form == "elements" and (periods := _periods(elements, records)):
                    records, own_form = periods, "runs"
                parts = len(set(nodes) if form == "lines" else {node.parent for node in nodes})
                found[key] = Series(records, own_form, parts)
    return list(found.values())


def _tidied(elements: ElementIndex, records: list[Record]) -> list[Record]:
    """Return the records in order and within bounds, without header rows and those that lie in others."""
    kept, reached = [], elements.start
    for record in sorted(records, key=lambda record: record[0]):
        if record.start >= reached and record.end <= elements.end:
            kept.append(record)
            reached = record.end
    if kept and kept[0].node.tag == "tr":
        kept = [row for row in kept if row.end > row.node.end or not is_header_row(elements, row.node)]
    return kept if len(kept) > 1 else []


def _periods(elements: ElementIndex, records: list[Record]) -> list[Record]:
    """Return the records joined in twos or threes if they alternate in shape, as a title's row and its byline's do."""
    if len(records) < 2 * LEAST_PERIODS:
        return []
    shape = _shape if _shape(elements, records[0]) != _shape(elements, records[1]) else _style
    first = shape(elements, records[0])
    if first == shape(elements, records[1]):
        return []
    leaders = [at for at, record in enumerate(records) if shape(elements, record) == first]
    groups = [records[at:following] for at, following in pairwise([*leaders, len(records)])]
    size, times = Counter(map(len, groups)).most_common(1)[0]
    is_regular = 1 < size <= LONGEST_PERIOD and times >= max(LEAST_PERIODS, REGULAR_SHARE * len(groups))
    if not is_regular or any(a.end + 1 < b.start for group in groups for a, b in pairwise(group)):
        return []
    if shape is _style and not _differ_in_text(elements.page.text, [group for group in groups if len(group) > 1]):
        return []  # stripes
    return [Record(group[0].start, group[:LONGEST_PERIOD][-1].end, group[0].node) for group in groups]


def _shape(elements: ElementIndex, record: Record) -> Hashable:
    """Return the tag paths within a record, and its number of cells."""
    return frozenset(elements.paths_in(record.start, record.end)), record.node.tag == "tr" and len(record.node.children)


def _style(elements: ElementIndex, record: Record) -> Hashable:
    return tuple(map(selector_of, [record.node, *elements.children[record.node][:1]]))


def _differ_in_text(text: str, groups: list[list[Record]]) -> bool:
    """Return whether each group's second record opens with one word that no first does, or is far longer."""
    firsts, seconds = ({text[group[at].start : group[at].end].partition(" ")[0] for group in groups} for at in (0, 1))
    is_longer = all(second.end - second.start > 2 * (first.end - first.start) for first, second, *_ in groups)
    return is_longer or (len(seconds) == 1 and seconds.isdisjoint(firsts))


def is_header_row(elements: ElementIndex, row: Node) -> bool:
    """Return whether a row is of header cells, or is a first row that is all bold above one that is not."""
    cells, section = elements.children[row], row.parent
    if section is None or section.tag == "thead" or all(cell.tag == "th" for cell in cells):
        return True
    rows = elements.children[section]
    if row is not rows[0] or len(rows) < 3 or len(cells) < 2:
        return False
    first, second = (all(line.bold for line in elements.page.blocks_in(row.start, row.end)) for row in rows[:2])
    return first and not second


def _elements(elements: ElementIndex) -> Iterator[list[Record]]:
    """Yield siblings of one tag or class, alone and together with their like under other parents."""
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
    """Yield records that span siblings: each runs from one kind of child to the next of that kind."""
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
    """Return what like siblings share. Rows and paragraphs often differ in nothing but what they hold."""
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
    """Return whether a sibling continues a record. A section's heading, or what follows the list, doesn't."""
    return 2 * seen >= records - 1 if follower.tag in HEADING_TAGS else seen > 0


def _lines(elements: ElementIndex) -> Iterator[list[Record]]:
    """Yield text that <br> cuts: its lines, and its stretches between empty lines or rules."""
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

"""Find the record that each of some names stands in."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import log

from ontocrawl.layout.records.elements import Cover, Record
from ontocrawl.layout.records.series import Series
from ontocrawl.layout.sections import rank_of
from ontocrawl.page import Page, Span
from ontocrawl.page.model import node_at

#: A series bounds names if at least this share of its records hold exactly one.
LEAST_SHARE = 1 / 3
#: What the number and the share of such records count for, beside their size.
COVERAGE = 4.0
#: A record that no element bounds runs for at most this many lines.
MOST_LINES = 12
#: A name's box is among this many elements above it.
DEEPEST_BOX = 30


def records_around(page: Page, names: Sequence[Span], found: Iterable[Series]) -> list[Record]:
    """Return a record for each name. The names are in order, and neither they nor the records overlap.

    The series whose records hold one name each are used first, and the larger record where two would do.
    """
    starts = [start for start, _ in names]
    fits = []
    for series in found:
        held = {}
        for record in series.records:
            first = bisect_left(starts, record.start)
            is_alone = bisect_left(starts, record.end) == first + 1 and names[first][1] <= record.end
            if is_alone and not (first and names[first - 1][1] > record.start) and not _is_loose_line(page, record):
                held[first] = record
        if len(held) > 1 and len(held) >= LEAST_SHARE * len(series.records) and not _is_shifted(page, names, held):
            size = sum(log(end - start) for start, end, _ in held.values()) / len(held)
            fits.append((COVERAGE * log(len(held) ** 2 / len(series.records)) + size, held))
    records: dict[int, Record] = {}
    cover = Cover(len(page.text))
    for _, held in sorted(fits, key=lambda fit: -fit[0]):
        records |= {at: record for at, record in held.items() if at not in records and cover.claim(record)}
    for at in range(len(names)):
        if at not in records:
            records[at] = _stray(page, names, at, cover)
            cover.take(records[at])
    return [records[at] for at in range(len(names))]


def _is_shifted(page: Page, names: Sequence[Span], held: Mapping[int, Record]) -> bool:
    """Return whether records that no elements bound begin within the entry before them, as a cut of a flat list may.

    The first then follows a name at once, or the last has plain text above a name that is a heading.
    """
    first, last = min(held), max(held)
    if (held[first].node.start, held[first].node.end) == held[first][:2]:
        return False
    if page.block_at(names[last][0]).is_declared_heading and not page.block_at(held[last].start).level:
        return True
    before, opening, own = map(page.block_at, (names[first - 1][0], held[first].start, names[first][0]))
    return opening is not own and opening.index == before.index + 1 and rank_of(opening) >= rank_of(own)


def _is_loose_line(page: Page, record: Record) -> bool:
    """Return whether a record is one line and no list item or row, so that the lines after it may continue it."""
    line = page.block_at(record.start)
    return record[:2] == (line.start, line.end) and record.node.tag not in ("li", "tr", "td")


def _stray(page: Page, names: Sequence[Span], at: int, cover: Cover) -> Record:
    """Return the text from a name's line to the next name or heading, within the element that holds that line."""
    start, end = names[at]
    line, following = page.block_at(start), names[at + 1][0] if at + 1 < len(names) else len(page.text) + 1
    node = node_at(line, start, end)
    start = line.start if cover.is_free(Record(line.start, start, node)) else start
    if following <= line.end:
        return Record(start, max(start + len(page.text[start:following].rstrip(" ,;|")), end), node)
    holder, end = line.node, max(line.end, end)
    for holder in islice(line.node.lineage(), DEEPEST_BOX):
        if holder.end > end or holder.tag in ("li", "tr"):
            break
    for other in page.blocks[line.index + 1 : line.index + MOST_LINES]:
        opens_section = 0 < other.level <= (line.level or other.level)
        if (
            opens_section
            or other.end > min(holder.end, following)
            or not cover.is_free(Record(other.start, other.end, node))
        ):
            break
        end = other.end
    boxes = (box for box in islice(line.node.lineage(), DEEPEST_BOX) if (box.start, box.end) == (start, end))
    return Record(start, end, [line.node, *boxes][-1])

"""Gives each entry the record that it names."""

from bisect import bisect_left
from collections.abc import Sequence
from math import log

from ontocrawl.lists.examples.phrases import Phrase
from ontocrawl.lists.layout import Cover, Record
from ontocrawl.lists.ranking import Ranked
from ontocrawl.page import Page

#: The most lines that an entry outside any list takes for its record.
MOST_LINES = 12


def records_of(page: Page, entries: Sequence[Phrase], lists: Ranked) -> list[Record]:
    """The lists whose records hold one entry each are used first, and the larger record where two would do."""
    starts = [entry.start for entry in entries]
    fits = []
    for score, candidate in lists:
        held = {}
        for record in candidate.records:
            first = bisect_left(starts, record.start)
            if bisect_left(starts, record.end) == first + 1 and entries[first].end <= record.end:
                held[first] = record
        if len(held) > 1 and 3 * len(held) >= len(candidate.records):
            size = sum(log(end - start) for start, end, _ in held.values()) / len(held)
            fits.append((4 * log(len(held) ** 2 / len(candidate.records)) + size + 0.1 * score, held))
    records: dict[int, Record] = {}
    cover = Cover(len(page.text))
    for _, held in sorted(fits, key=lambda fit: -fit[0]):
        records |= {number: record for number, record in held.items() if number not in records and cover.claim(record)}
    return [records.get(number) or _alone(page, entries, number, cover) for number in range(len(entries))]


def _alone(page: Page, entries: Sequence[Phrase], number: int, cover: Cover) -> Record:
    """From the entry's line to the next entry or heading, within the element that holds the line and the next."""
    entry = entries[number]
    before, after = entries[number - 1] if number else None, entries[number + 1] if number + 1 < len(entries) else None
    start = entry.start if before and before.line is entry.line else entry.line.start
    if after and after.line is entry.line:
        return Record(start, max(start + len(page.text[start : after.start].rstrip(" ,;|")), entry.end), entry.node)
    holder, end = entry.line.node, max(entry.line.end, entry.end)
    while holder.end <= end and holder.parent and holder.tag not in ("li", "tr"):
        holder = holder.parent
    for line in page.blocks[entry.line.index + 1 : entry.line.index + MOST_LINES]:
        is_section = 0 < line.level <= (entry.line.level or line.level)
        if (
            line.end > holder.end
            or not cover.is_free(Record(line.start, line.end, line.node))
            or is_section
            or (after and line.end > after.start)
        ):
            break
        end = line.end
    return Record(start, end, holder if holder.start == start and holder.end == end else entry.line.node)

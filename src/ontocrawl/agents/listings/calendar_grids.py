"""Read a month that is set as a table of weeks: its entries, and the day of each."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings.matching import ListingRow, match_rows
from ontocrawl.agents.listings.options import FILLING, SHAPED, Option
from ontocrawl.agents.listings.targets import Targets
from ontocrawl.late import late_compile
from ontocrawl.layout.records import Record, RecordList
from ontocrawl.page import OWN_REGIONS, Block, Node, Page
from ontocrawl.page.model import node_at
from ontocrawl.text.folding import key
from ontocrawl.values import Found
from ontocrawl.values.months import weekday_abbreviations

#: A working week has this many columns, and a weekday's name at most this many characters.
FEWEST_WEEKDAYS, LONGEST_WEEKDAY = 5, 14
#: A month has at most this many rows below its weekdays.
MOST_ROWS = 60
#: The entries of a calendar that is what its page is for have this share of its own text, the days' numbers aside.
LEAST_SHARE = 0.15
#: The line that names the month is at most this many lines above the weekdays.
MONTH_WITHIN = 8
#: A day that is out of order by more than this many days belongs to the month before or after.
HALF_MONTH = 15

_DAY = late_compile(r"(?:[12]\d|3[01]|0?[1-9])\.?(?=\s|$)(?! ?[ap]\.?m\b)", re.IGNORECASE)


class CalendarDay(NamedTuple):
    """A cell of a day. `date` spans the day's number."""

    cell: Node
    date: Found


def calendar_rows(context: PageContext, targets: Targets) -> list[ListingRow]:
    """Return a row for each named entry of the page's calendars, or nothing if they are only an aside."""
    target = next((target for target in targets.all if target.slot.type == "date" and target.is_sole), None)
    days = _days(context) if target else []
    entries = [(record, day) for day in days for record in _entries(context, day)]
    if not (target and entries):
        return []
    own = sum(len(line.text) for line in context.page.blocks if line.region in OWN_REGIONS)
    numbers = sum(end - start for start, end in {(day.date.start, day.date.end) for day in days})
    if sum(record.end - record.start for record, _ in entries) < LEAST_SHARE * (own - numbers):
        return []
    rows = match_rows(context, targets, RecordList(context.layout.records.elements, [record for record, _ in entries]))
    for at, (row, (_, day)) in enumerate(zip(rows, entries, strict=True)):
        row.values[target] = Option(target, at, None, day.date, SHAPED + FILLING, "its day in the calendar")
    return [row for row in rows if targets.name is None or targets.name in row.values]


def _days(context: PageContext) -> list[CalendarDay]:
    abbreviations, days = weekday_abbreviations(context.scan.conventions.language), dict[Node, CalendarDay]()
    for line in context.page.blocks:
        is_monday = len(line.text) <= LONGEST_WEEKDAY and 0 in abbreviations.get(key(line.text), ())
        if is_monday and line.item and (grid := context.layout.grids.around(line.item)):
            header, *weeks = grid.rows[grid.places[line.item][0] :]
            names = (key(context.page.text_of(cell)) if cell else "" for cell in header)
            columns = [abbreviations.get(name, set()) for name in names]
            if sum(map(bool, columns)) >= FEWEST_WEEKDAYS:
                days |= {day.cell: day for day in _month(context, columns, weeks[:MOST_ROWS], line)}
    return sorted(days.values(), key=lambda day: day.cell.start)


def _month(
    context: PageContext, columns: list[set[int]], weeks: list[list[Node | None]], monday: Block
) -> Iterator[CalendarDay]:
    """Yield the cells of a month's days, or nothing unless each day falls on one of its column's weekdays."""
    numbers = {
        (row, column): number
        for row, week in enumerate(weeks)
        for column, (cell, weekdays) in enumerate(zip(week, columns, strict=False))
        if cell and weekdays and (number := _day_number(context.page, cell))
    }
    for first in _months_above(context, monday) if numbers else ():
        dates = dict(zip(numbers, _dated([int(n[0].rstrip(".")) for n in numbers.values()], first), strict=True))
        if all(day and day.weekday() in columns[column] for (_, column), day in dates.items()):
            numbered_rows = {row for row, _ in numbers}
            for (row, column), number in numbers.items():
                found = Found(*number.span(), dict.fromkeys(("start", "end"), str(dates[row, column])))
                # A week's entries may have rows of their own, below its numbers.
                last = min((other for other in numbered_rows if other > row), default=len(weeks))
                cells = (cell for week in weeks[row:last] for cell in week[column : column + 1])
                yield from (CalendarDay(cell, found) for cell in cells if cell)
            return


def _day_number(page: Page, cell: Node) -> re.Match[str] | None:
    """Return the number that opens a cell. In an element of its own, it needs no space after it."""
    element = node_at(page.block_at(cell.start), cell.start, cell.start + 1)
    return _DAY.match(page.text, cell.start, cell.end) or _DAY.match(page.text, cell.start, min(element.end, cell.end))


def _months_above(context: PageContext, line: Block) -> Iterator[date]:
    """Yield the first day of each month that is named with its year above a line, nearest first, or in the title."""
    blocks = context.page.blocks
    for above in [*reversed(blocks[max(line.index - MONTH_WITHIN, 0) : line.index]), blocks[0]]:
        starts = (found.value.get("start", "") for found in context.values("date/month", above))
        yield from (date.fromisoformat(f"{start[:7]}-01") for start in starts if re.match(r"\d{4}-\d\d", start))


def _dated(numbers: Sequence[int], first: date) -> Iterator[date | None]:
    """Yield the date of each day's number. The first and the last week may have days of other months."""
    month = 12 * first.year + first.month - 1 - (numbers[0] > HALF_MONTH and 1 in numbers[:7])
    for before, number in zip([0, *numbers], numbers, strict=False):
        month += before - number > HALF_MONTH
        try:
            yield date(month // 12, month % 12 + 1, number)
        except ValueError:
            yield None


def _entries(context: PageContext, day: CalendarDay) -> list[Record]:
    """Return a day's entries. One begins with each line that is like the first, in having a time or a link."""
    page = context.page
    start = max(day.date.end + page.text.startswith((" ", "\n"), day.date.end), day.cell.start)
    lines = page.blocks_in(start, day.cell.end)

    def marks(line: Block) -> tuple[bool, bool]:
        own = max(line.start, start)
        has_time = any(found.start >= own for found in context.values("time", line))
        return has_time, not has_time and bool(context.scan.links_in(own, line.end))

    records: list[Record] = []
    for line in lines:
        if marks(line) == marks(lines[0]):
            records.append(Record(max(line.start, start), line.end, line.node))
        else:
            records[-1] = Record(records[-1].start, line.end, day.cell)
    return records

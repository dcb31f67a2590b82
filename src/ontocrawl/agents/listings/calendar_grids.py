"""Read a month that is set as a table of weeks: its entries, and the day of each."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings.matching import ListingRow, match_rows
from ontocrawl.agents.listings.options import FILLING, SHAPED, Option
from ontocrawl.agents.listings.targets import Targets
from ontocrawl.layout.records import Record, RecordList
from ontocrawl.page import OWN_REGIONS, Block, Node
from ontocrawl.page.tables import Grid
from ontocrawl.values import Found
from ontocrawl.values.months import weekday_named

#: A working week has this many columns, and a weekday's name at most this many characters.
FEWEST_WEEKDAYS, LONGEST_WEEKDAY = 5, 14
#: The entries of a calendar that is what its page is for have this share of the page's own text.
LEAST_SHARE = 0.15
#: The line that names the month is at most this many lines above the weekdays.
MONTH_WITHIN = 8
#: A day that is out of order by more than this many days belongs to the month before or after.
HALF_MONTH = 15

_DAY = re.compile(r"(?:[12]\d|3[01]|0?[1-9])\.?(?=\s|$)(?! ?[ap]\.?m\b)", re.IGNORECASE)


class CalendarDay(NamedTuple):
    """A day's cell. `date` spans its number."""

    cell: Node
    date: Found


def calendar_rows(context: PageContext, targets: Targets) -> list[ListingRow]:
    """Return a row for each named entry of the page's calendars, or nothing if they are only an aside."""
    target = next((target for target in targets.all if target.slot.type == "date" and target.is_sole), None)
    entries = [(record, day) for day in (_days(context) if target else ()) for record in _entries(context, day)]
    if not (target and entries):
        return []
    lines = (line for line in context.page.blocks if line.region in OWN_REGIONS)
    if sum(record.end - record.start for record, _ in entries) < LEAST_SHARE * sum(len(line.text) for line in lines):
        return []
    rows = match_rows(context, targets, RecordList(context.layout.records.elements, [record for record, _ in entries]))
    for at, (row, (_, day)) in enumerate(zip(rows, entries, strict=True)):
        row.values[target] = Option(target, at, None, day.date, SHAPED + FILLING, "its day in the calendar")
    return [row for row in rows if targets.name is None or targets.name in row.values]


def _days(context: PageContext) -> list[CalendarDay]:
    language, days = context.scan.conventions.language, list[CalendarDay]()
    headers = (line for line in context.page.blocks if len(line.text) <= LONGEST_WEEKDAY and line.item)
    for line in (line for line in headers if weekday_named(line.text.rstrip("."), language) == 0):
        if (grid := context.layout.grids.around(line.item)) and line.item:
            days += _month(context, grid, grid.places[line.item][0], line)
    return sorted(days, key=lambda day: day.cell.start)


def _month(context: PageContext, grid: Grid, header: int, monday: Block) -> list[CalendarDay]:
    """Return the days below a row of weekdays, or nothing unless each falls on its column's weekday."""
    page, language = context.page, context.scan.conventions.language
    weekdays = [weekday_named(page.text_of(cell).rstrip("."), language) if cell else None for cell in grid.rows[header]]
    numbered = [
        (cell, weekday, number)
        for row in grid.rows[header + 1 :]
        for cell, weekday in zip(row, weekdays, strict=False)
        if cell and weekday is not None and (number := _DAY.match(page.text, cell.start, cell.end))
    ]
    if len(set(weekdays) - {None}) < FEWEST_WEEKDAYS or not numbered:
        return []
    for first in _months_above(context, monday):
        dates = list(_dated([int(number[0].rstrip(".")) for _, _, number in numbered], first))
        if all(day and day.weekday() == weekday for day, (_, weekday, _) in zip(dates, numbered, strict=True)):
            return [
                CalendarDay(cell, Found(*number.span(), {"start": str(day), "end": str(day)}))
                for day, (cell, _, number) in zip(dates, numbered, strict=True)
            ]
    return []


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
    page, start = context.page, day.date.end + 1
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

"""Entities with dates as an iCalendar file. An entry's UID lasts, so a calendar that subscribes moves it."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from typing import TextIO

from icalendar import Calendar, Event

from ontocrawl import __version__
from ontocrawl.domain import Domain, schema
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.rows import Row, plain


def write_ics(out: TextIO, rows: Iterable[Row], domain: Domain, cls: str) -> None:
    if not any(domain.inherited(sub, "calendar", None) for sub in domain.subclasses(cls)):
        raise OntocrawlError(f'"{cls}" has no "calendar" in the domain, so it can\'t be exported as ics')
    calendar = Calendar()
    calendar.add("prodid", f"-//ontocrawl//{__version__}//EN")
    calendar.add("version", "2.0")
    opening, end, closing = calendar.to_ical().decode().partition("END:VCALENDAR")
    out.write(opening)
    for row in rows:
        if mapping := domain.inherited(row["class"], "calendar", None):
            out.writelines(entry.to_ical().decode() for entry in _entries(row, mapping))
    out.write(end + closing)


def _entries(row: Row, mapping: schema.Calendar) -> Iterator[Event]:
    name = " ".join(filter(None, (plain(row.get("acronym")), plain(row.get("year"))))) if row.get("acronym") else ""
    name = name or plain(row.get("name")) or row["class"]
    if start := row.get(mapping.start):
        entry = _entry(row, mapping.start, name, start, row.get(mapping.end or "") or start)
        if location := ", ".join(plain(row[slot]) for slot in mapping.location if row.get(slot)):
            entry.add("location", location)
        yield entry
    for slot, words in mapping.dates.items():
        if isinstance(day := row.get(slot), str):
            yield _entry(row, slot, f"{name}: {words}", day, day)


def _entry(row: Row, slot: str, summary: str, first: str, last: str) -> Event:
    entry = Event()
    entry.add("uid", f"{row['id']}-{slot}@ontocrawl")
    entry.add("dtstamp", datetime.fromisoformat(row["changed"]))
    entry.add("dtstart", date.fromisoformat(first))
    entry.add("dtend", date.fromisoformat(last) + timedelta(days=1))
    entry.add("summary", summary)
    same_day = [value for held in row.values() if isinstance(held, list) for value in held if _is_on(value, first)]
    entry.add("description", "\n".join(filter(None, [plain(row.get("name")), *map(plain, same_day)])))
    if url := next(iter(row["pages"] or row["sources"]), None):
        entry.add("url", url)
    return entry


def _is_on(value: object, day: str) -> bool:
    """Whether a record, which may tell the time and zone, is of that day."""
    return isinstance(value, dict) and value.get("value") == day

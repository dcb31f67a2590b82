"""Entities with dates as an iCalendar file. An entry's UID lasts, so a calendar that subscribes moves it."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import TextIO

from icalendar import Alarm, Calendar, Event

from ontocrawl import __version__
from ontocrawl.domain import Domain, schema
from ontocrawl.domain.calendar_entries import CalendarEntry, calendar_entries, calendar_of
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.doubt import LEGEND, MARK, has_doubt, marked_text, rated_values
from ontocrawl.mediator.exports.table import ExportTable
from ontocrawl.mediator.queries.timeline import REVISIONS
from ontocrawl.mediator.row_values import Row, plain
from ontocrawl.settle.values.probability import DOUBTFUL
from ontocrawl.store.access.revisions import UNRECORDED, Revision
from ontocrawl.values.dates.precision import first_day, last_day

#: The choices of a calendar's `status` slot which say that nothing takes place on the dates.
CALLED_OFF = ("cancelled", "postponed")


def write_ics(out: TextIO, table: ExportTable) -> None:
    domain, cls = table.domain, table.cls or ""
    if not any(calendar_of(domain, sub) for sub in domain.subclasses(cls)):
        raise OntocrawlError(f'"{cls}" has no "calendar" in the domain, so it can\'t be exported as ics')
    calendar = Calendar()
    calendar.add("prodid", f"-//ontocrawl//{__version__}//EN")
    calendar.add("version", "2.0")
    opening, end, closing = calendar.to_ical().decode().partition("END:VCALENDAR")
    out.write(opening)
    for row in table.rows:
        out.writelines(event.to_ical().decode() for event in _events(row, domain, table.reminders))
    out.write(end + closing)


def _events(row: Row, domain: Domain, reminders: Sequence[int]) -> Iterator[Event]:
    if not (mapping := calendar_of(domain, row["class"])):
        return
    titled = all(row.get(slot) for slot in mapping.title)
    name = " ".join(plain(row[slot]) for slot in mapping.title if titled) or plain(row.get("name")) or row["class"]
    for entry in calendar_entries(domain, row["class"], row):
        event, is_doubtful = Event(), _is_doubtful(row, entry, mapping)
        _identify(event, row, entry)
        _schedule(event, entry)
        # Few calendars show the status of a doubtful entry, so its summary says so too.
        summary = name + f": {entry.title}" * bool(entry.title) + f" {MARK}" * is_doubtful
        event.add("summary", summary)
        event.add("description", _description(row, entry, is_doubtful))
        if url := next(iter(row["pages"] or row["sources"]), None):
            event.add("url", url)
        places = (marked_text(row, slot) for slot in mapping.location if row.get(slot) and not entry.title)
        if location := ", ".join(places):
            event.add("location", location)
        if not entry.title and row.get(mapping.status or "") in CALLED_OFF:
            event.add("status", "CANCELLED")
        else:
            if is_doubtful:
                event.add("status", "TENTATIVE")
            event.subcomponents += [_alarm(summary, days) for days in sorted(set(reminders))]
        yield event


def _identify(event: Event, row: Row, entry: CalendarEntry) -> None:
    """Give an event its UID, and what tells a subscriber which of two versions is the later."""
    unrecorded = Revision(UNRECORDED if REVISIONS in row else 0, datetime.fromisoformat(row["changed"]))
    revision = row.get(REVISIONS, {}).get(entry.handle, unrecorded)
    event.add("uid", f"{row['id']}-{entry.handle}@ontocrawl")
    event.add("sequence", revision.sequence)
    event.add("dtstamp", revision.modified_at)
    event.add("last-modified", revision.modified_at)


def _schedule(event: Event, entry: CalendarEntry) -> None:
    """Put an event at its instant, at its local time, or over its whole days.

    Only a thing's own start has a local time: it is where the thing takes place, while a deadline may be met anywhere.
    """
    first, last = first_day(entry.first), last_day(entry.last)
    if entry.instant:
        event.add("dtstart", entry.instant)
    elif entry.time and first == last and not entry.title:
        event.add("dtstart", datetime.fromisoformat(f"{first}T{entry.time}"))
    else:
        event.add("dtstart", date.fromisoformat(first))
        event.add("dtend", date.fromisoformat(max(first, last)) + timedelta(days=1))


def _description(row: Row, entry: CalendarEntry, is_doubtful: bool) -> str:
    """Return the thing's name, and the date with its labels, time and zone as pages give them."""
    stated = [plain({"value": value.day, **value.record}) for value in entry.values if value.record]
    stated = stated or [f"{entry.first} {entry.clock}"] * bool(entry.clock)
    lines = [plain(row.get("name")), *stated, *[f"{LEGEND}; check it on the page."] * is_doubtful]
    return "\n".join(filter(None, lines))


def _is_doubtful(row: Row, entry: CalendarEntry, mapping: schema.Calendar) -> bool:
    if not entry.title:
        return has_doubt(row, mapping.start, mapping.end or "", mapping.time or "")
    first = entry.values[0]
    stated = (first.day, {"value": first.day, **first.record})
    return any(value in stated and probability < DOUBTFUL for value, probability in rated_values(row, first.slot.name))


def _alarm(summary: str, days: int) -> Alarm:
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", summary)
    alarm.add("trigger", timedelta(days=-days))
    return alarm

"""Entities with dates as an iCalendar file. An entry's UID lasts, so a calendar that subscribes moves it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from typing import Any, TextIO

from icalendar import Calendar, Event, vText

from ontocrawl import __version__
from ontocrawl.domain import Domain, schema
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.doubt import LEGEND, MARK, has_doubt, marked_text, rated_values
from ontocrawl.mediator.row_values import Row, plain
from ontocrawl.settle.site.whole import digest
from ontocrawl.settle.values.probability import DOUBTFUL
from ontocrawl.values import key
from ontocrawl.values.dates.precision import first_day, last_day

#: The fields of a record that tell when, not what.
CLOCK = ("value", "time", "zone")
#: The choices of a calendar's `status` slot which say that nothing takes place on the dates.
CALLED_OFF = ("cancelled", "postponed")

_TIME_OF_DAY = re.compile(r"(?:[01]\d|2[0-3]):[0-5]\d")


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
    titled = all(row.get(slot) for slot in mapping.title)
    name = " ".join(plain(row[slot]) for slot in mapping.title if titled) or plain(row.get("name")) or row["class"]
    if start := row.get(mapping.start):
        entry = _entry(
            row, mapping.start, name, start, row.get(mapping.end or "") or start, row.get(mapping.time or "")
        )
        if location := ", ".join(marked_text(row, slot) for slot in mapping.location if row.get(slot)):
            entry.add("location", location)
        _mark(entry, has_doubt(row, mapping.start, mapping.end or "", mapping.time or ""))
        if row.get(mapping.status or "") in CALLED_OFF:
            entry["status"] = "CANCELLED"
        yield entry
    single = {slot: _day(row[slot]) for slot in mapping.dates if row.get(slot) and not isinstance(row[slot], list)}
    for slot, words in mapping.dates.items():
        if slot in single:
            yield _mark(_entry(row, slot, f"{name}: {words}", single[slot], single[slot]), has_doubt(row, slot))
            continue
        seen: Counter[str] = Counter()
        for value, probability in rated_values(row, slot):
            fields = value.items() if isinstance(value, dict) else ()
            label = ", ".join(str(held) for field, held in fields if held and field not in CLOCK)
            seen[label] += 1
            if (day := _day(value)) not in single.values():
                own = f"{slot}-{digest(key(label))[:8]}-{seen[label]}"
                yield _mark(_entry(row, own, f"{name}: {label or words}", day, day), probability < DOUBTFUL)


def _mark(entry: Event, is_doubtful: bool) -> Event:
    """Make an entry tentative if its time is doubtful. Few calendars show that status, so its summary says so too."""
    if is_doubtful:
        entry["summary"] = vText(f"{entry['summary']} {MARK}")
        entry["description"] = vText(f"{entry['description']}\n{LEGEND}; check it on the page.".strip())
        entry.add("status", "TENTATIVE")
    return entry


def _day(value: Any) -> str:
    return str(value["value"] if isinstance(value, dict) else value)


def _entry(row: Row, name: str, summary: str, first: str, last: str, clock: object = None) -> Event:
    """Return an entry over whole days, or at a local time of day if it has one `clock` time and one day."""
    entry = Event()
    entry.add("uid", f"{row['id']}-{name}@ontocrawl")
    entry.add("dtstamp", datetime.fromisoformat(row["changed"]))
    if isinstance(clock, str) and _TIME_OF_DAY.fullmatch(clock) and first_day(first) == last_day(last):
        entry.add("dtstart", datetime.fromisoformat(f"{first_day(first)}T{clock}"))
    else:
        entry.add("dtstart", date.fromisoformat(first_day(first)))
        entry.add("dtend", date.fromisoformat(max(first_day(first), last_day(last))) + timedelta(days=1))
    entry.add("summary", summary)
    records = (value for held in row.values() if isinstance(held, list) for value in held if isinstance(value, dict))
    same_day = (plain(record) for record in records if record.get("value") == first)
    entry.add("description", "\n".join(filter(None, [plain(row.get("name")), *same_day])))
    if url := next(iter(row["pages"] or row["sources"]), None):
        entry.add("url", url)
    return entry

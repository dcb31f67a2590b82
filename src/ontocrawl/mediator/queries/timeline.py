"""Entities' dates as a timeline and a calendar show them: those to come, their times, and their revisions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, select

from ontocrawl.domain import Domain
from ontocrawl.domain.calendar_entries import DatedValue, calendar_entries, calendar_of, is_date
from ontocrawl.mediator.queries.entity_details import handle_of
from ontocrawl.mediator.queries.selections import Selection, is_upcoming
from ontocrawl.mediator.row_values import Row, listed
from ontocrawl.store.access.entities import StoredEntity, entities_by_id
from ontocrawl.store.access.revisions import revisions_of
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.cells import cells
from ontocrawl.values.dates.precision import first_day, precision_of

#: The key under which a row has the revision of each of its calendar's entries. No slot can have this name.
REVISIONS = "@revisions"


@dataclass(frozen=True, slots=True)
class UpcomingDate:
    """A date to come, and the entity and slot that hold it."""

    #: ISO, and possibly only a month or a year.
    when: str
    what: str
    entity: StoredEntity
    slot: str
    #: Its time and zone, as far as they are known.
    clock: str = ""

    @property
    def probability(self) -> float:
        """How likely the date is to be right."""
        days = map(handle_of, listed(self.entity.slots[self.slot]))
        return dict(zip(days, self.entity.probabilities.get(self.slot, ()), strict=False)).get(self.when, 1.0)

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.when) if precision_of(self.when) == "day" else None

    @property
    def period(self) -> str:
        """Its month in words, or else its year."""
        return self.when if precision_of(self.when) == "year" else f"{date.fromisoformat(first_day(self.when)):%B %Y}"


def upcoming_dates(selection: Selection, limit: int) -> list[UpcomingDate]:
    """Return the selected entities' next dates, on up to `limit` days of theirs. Each fact stands once."""
    coming = select(cells.c.key, cells.c.entity, cells.c.slot).order_by(cells.c.key, cells.c.entity, cells.c.slot)
    coming = coming.where(cells.c.slot.in_(selection.dates), is_upcoming())
    days: dict[tuple[str, str], list[str]] = {}
    for day, entity, slot in selection.connection.execute(coming):
        if entity in selection.ids and is_date(day):
            if len(days) >= limit and (day, entity) not in days:
                break
            days.setdefault((day, entity), []).append(slot)
    stored = entities_by_id(selection.connection, {entity for _, entity in days})
    entries = {one: _calendar_dates(selection.domain, entity) for one, entity in stored.items()}
    found = []
    for (day, entity), slots in days.items():
        own = [entry for entry in entries[entity] if entry.when == day]
        found += own or [_other_date(selection.domain, stored[entity], day, slots)]
    return found


def with_revisions(connection: Connection, rows: Iterable[Row]) -> Iterator[Row]:
    """Yield entities' rows with the revisions of their calendars' entries."""
    for batch in batches(rows):
        stored = revisions_of(connection, [row["id"] for row in batch])
        yield from (row | {REVISIONS: stored.get(row["id"], {})} for row in batch)


def _calendar_dates(domain: Domain, entity: StoredEntity) -> list[UpcomingDate]:
    return [
        UpcomingDate(entry.first, entry.title or "Begins", entity, entry.values[0].slot.name, entry.clock)
        for entry in calendar_entries(domain, entity.cls, entity.slots)
    ]


def _other_date(domain: Domain, entity: StoredEntity, day: str, slots: list[str]) -> UpcomingDate:
    """Return a date at which no entry of a calendar begins, named for the first of the slots that hold it."""
    slot, calendar = (
        next((s for s in domain.slots(entity.cls) if s in slots), slots[0]),
        calendar_of(domain, entity.cls),
    )
    own = next((value for value in listed(entity.slots.get(slot)) if handle_of(value) == day), None)
    record = {name: text for name, text in own.items() if name != "value"} if isinstance(own, dict) else {}
    value = DatedValue(domain.slots(entity.cls)[slot], day, slot, record)
    what = "Ends" if calendar and slot == calendar.end else value.title or slot.replace("_", " ").capitalize()
    return UpcomingDate(day, what, entity, slot, " ".join(filter(None, map(record.get, ("time", "zone")))))

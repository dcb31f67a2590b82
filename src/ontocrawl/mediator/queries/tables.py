"""A selection as a table shows it: a page of rows, the facets, and the dates to come."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from heapq import nsmallest

from sqlalchemy import case, func, select

from ontocrawl.domain import Domain, Slot
from ontocrawl.mediator.queries.entity_details import handle_of
from ontocrawl.mediator.queries.evidence import with_probabilities
from ontocrawl.mediator.queries.selections import UNINDEXED_SLOT, Selection, is_upcoming
from ontocrawl.mediator.row_values import Row, listed
from ontocrawl.mediator.rows import rows_of, slot_names
from ontocrawl.store.access.cells import TITLE
from ontocrawl.store.access.entities import StoredEntity, entities_by_id
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.cells import cells
from ontocrawl.store.schema.knowledge import entities
from ontocrawl.values.dates.precision import first_day, precision_of

#: Facets are counted exactly for up to this many entities. For more, they are estimated from a sample.
MOST_COUNTED, SAMPLE = 2000, 1000
#: In a database of up to this many entities they are always counted, since their rows lie close together.
SMALL_DATABASE = 8000
MOST_FACETS, FACET_VALUES, DEFAULT_COLUMNS = 5, 8, 5
#: The values of a slot that a cell shows.
MOST_IN_CELL = 4
#: The types, and parts of a type, whose values many things share.
_ISO_DATE = re.compile(r"\d{4}(?:-\d\d){0,2}")
_SHARED = frozenset({"choice", "yes_no", "year", "country", "city", "organization_name"})


@dataclass(frozen=True, slots=True)
class Facet:
    """The commonest values of a column among the selected entities, with their counts."""

    column: str
    counts: dict[str, int]
    estimated: bool


@dataclass(frozen=True, slots=True)
class UpcomingDate:
    """A date to come, and the entity and slot that hold it."""

    #: ISO, and possibly only a month or a year.
    when: str
    what: str
    entity: StoredEntity
    slot: str

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.when) if precision_of(self.when) == "day" else None

    @property
    def probability(self) -> float:
        """How likely the date is to be right."""
        days = map(handle_of, listed(self.entity.slots[self.slot]))
        return dict(zip(days, self.entity.probabilities.get(self.slot, ()), strict=False)).get(self.when, 1.0)

    @property
    def period(self) -> str:
        """Its month in words, or else its year."""
        return self.when if precision_of(self.when) == "year" else f"{date.fromisoformat(first_day(self.when)):%B %Y}"


def slots_of(domain: Domain, cls: str) -> dict[str, Slot]:
    """Return the slots that users see of a class and its subclasses."""
    slots = {name: slot for sub in domain.subclasses(cls) for name, slot in domain.slots(sub).items()}
    return {name: slots[name] for name in slot_names(domain, cls)}


def default_columns(domain: Domain, cls: str) -> list[str]:
    return list(domain.inherited(cls, "show", ()) or slot_names(domain, cls)[:DEFAULT_COLUMNS])


def default_facets(domain: Domain, cls: str) -> list[str]:
    slots = slots_of(domain, cls).values()
    return [s.name for s in slots if not s.target and (s.rules.take or s.type) in _SHARED][:MOST_FACETS]


def selected_rows(selection: Selection, *span: int) -> Iterator[Row]:
    """Yield the rows of a selection: all of them, or those from a start to a stop."""
    for batch in _stored(selection, selection.between(*span) if span else selection.ordered()):
        yield from rows_of(selection.connection, selection.domain, batch)


def brief_rows(selection: Selection, start: int, stop: int, columns: Sequence[str]) -> list[tuple[StoredEntity, Row]]:
    """Return each entity, and a row that has only the first few values of some columns, with their probabilities."""
    stored = [entity for batch in _stored(selection, selection.between(start, stop)) for entity in batch]
    brief = [
        replace(
            e, slots={n: v[:MOST_IN_CELL] if isinstance(v, list) else v for n, v in e.slots.items() if n in columns}
        )
        for e in stored
    ]
    rows = rows_of(selection.connection, selection.domain, brief)
    return list(zip(stored, with_probabilities(selection.connection, selection.domain, rows), strict=True))


def facets_of(selection: Selection, slots: Sequence[str]) -> list[Facet]:
    """Return the facets of a selection: first `shown` and `class`, then the slots."""
    is_small = selection.connection.scalar(select(entities.c.id).offset(SMALL_DATABASE).limit(1)) is None
    sample = sorted(selection.ids) if is_small or selection.count <= MOST_COUNTED else selection.sample(SAMPLE)
    counts: dict[str, Counter[str]] = {column: Counter() for column in ("shown", "class", *slots)}
    labels: dict[str, str] = {}
    groups = cells.c.slot, case((cells.c.slot != TITLE, cells.c.key)), cells.c.cls, cells.c.presented
    tallies = select(*groups, func.min(cells.c.label), func.count()).group_by(*groups).order_by(*groups)
    tallies = tallies.where(cells.c.entity.in_(sample), UNINDEXED_SLOT.in_([TITLE, *slots]))
    for slot, key, cls, presented, label, count in selection.connection.execute(tallies).all():
        if slot == TITLE:
            counts["class"][cls] += count
            counts["shown"]["presented" if presented else "mentioned"] += count
        elif label:
            counts[slot][labels.setdefault(key, label)] += count
    scale = selection.count / len(sample) if sample else 1
    return [Facet(column, _commonest(own, scale), scale > 1) for column, own in counts.items() if own]


def appointments(selection: Selection, limit: int) -> list[UpcomingDate]:
    """Return the next dates of the selected entities. A day of one entity stands once, under its most telling slot."""
    domain, connection = selection.domain, selection.connection
    coming = select(cells.c.key, cells.c.entity, cells.c.slot).order_by(cells.c.key, cells.c.entity, cells.c.slot)
    coming = coming.where(cells.c.slot.in_(selection.dates), is_upcoming())
    days: dict[tuple[str, str], list[str]] = {}
    for day, entity, slot in connection.execute(coming):
        if entity in selection.ids:
            if len(days) >= limit and (day, entity) not in days:
                break
            days.setdefault((day, entity), []).append(slot)
    stored, found = entities_by_id(connection, {entity for _, entity in days}), []
    for (day, entity), slots in days.items():
        thing = stored[entity]
        slot = next((name for name in domain.slots(thing.cls) if name in slots), slots[0])
        if _ISO_DATE.fullmatch(day):  # a subclass may hold something else in a slot of the same name
            found.append(UpcomingDate(day, _called(domain, thing, slot, day), thing, slot))
    return found


def _called(domain: Domain, entity: StoredEntity, slot: str, day: str) -> str:
    held, calendar = entity.slots.get(slot), domain.inherited(entity.cls, "calendar", None)
    records = [value for value in held if isinstance(value, dict)] if isinstance(held, list) else []
    label = next((record.get("label") for record in records if record.get("value") == day), None)
    words: dict[str, str] = {**calendar.dates, calendar.end: "Ends", calendar.start: "Begins"} if calendar else {}
    return str(label or words.get(slot) or slot.replace("_", " ").capitalize())


def _commonest(counts: Counter[str], scale: float) -> dict[str, int]:
    first = nsmallest(FACET_VALUES, counts, key=lambda value: (-counts[value], value))
    return {value: counts[value] if scale == 1 else int(float(f"{counts[value] * scale:.2g}")) for value in first}


def _stored(selection: Selection, ids: Iterable[str]) -> Iterator[list[StoredEntity]]:
    for batch in batches(ids):
        found = entities_by_id(selection.connection, batch)
        yield [found[entity] for entity in batch]

"""A selection as a table shows it: a page of rows, and the facets."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest

from sqlalchemy import case, func, select

from ontocrawl.domain import Domain, Slot
from ontocrawl.mediator.queries.evidence import rated_rows
from ontocrawl.mediator.queries.selections import UNINDEXED_SLOT, Selection
from ontocrawl.mediator.row_values import Row
from ontocrawl.mediator.rows import rows_of, slot_names
from ontocrawl.store.access.cells import TITLE
from ontocrawl.store.access.entities import StoredEntity, entities_by_id
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.cells import cells
from ontocrawl.store.schema.knowledge import entities

#: Facets are counted exactly for up to this many entities. For more, they are estimated from a sample.
MOST_COUNTED, SAMPLE = 2000, 1000
#: In a database of up to this many entities they are always counted, since their rows lie close together.
SMALL_DATABASE = 8000
MOST_FACETS, FACET_VALUES, DEFAULT_COLUMNS = 5, 8, 5
#: The values of a facet that the user has opened.
OPENED_FACET_VALUES = 1000
#: The values of a slot that a cell shows.
MOST_IN_CELL = 4
#: The types, and parts of a type, whose values many things share.
_SHARED = frozenset({"choice", "yes_no", "year", "country", "city", "organization_name"})


@dataclass(frozen=True, slots=True)
class Facet:
    """The commonest values of a column among the selected entities, with their counts."""

    column: str
    counts: dict[str, int]
    estimated: bool
    #: How many further values it has.
    left_out: int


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
    rated = rated_rows(selection.connection, selection.domain, list(zip(brief, rows, strict=True)))
    return list(zip(stored, rated, strict=True))


def facets_of(selection: Selection, slots: Sequence[str], opened: Container[str] = ()) -> list[Facet]:
    """Return the facets of a selection: first `shown` and `class`, then the slots. The `opened` ones are long."""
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
    sizes = {column: OPENED_FACET_VALUES if column in opened else FACET_VALUES for column in counts}
    return [_facet(column, own, sizes[column], scale) for column, own in counts.items() if own]


def _facet(column: str, counts: Counter[str], size: int, scale: float) -> Facet:
    first = nsmallest(size, counts, key=lambda value: (-counts[value], value))
    scaled = {value: counts[value] if scale == 1 else int(float(f"{counts[value] * scale:.2g}")) for value in first}
    return Facet(column, scaled, scale > 1, len(counts) - len(first))


def _stored(selection: Selection, ids: Iterable[str]) -> Iterator[list[StoredEntity]]:
    for batch in batches(ids):
        found = entities_by_id(selection.connection, batch)
        yield [found[entity] for entity in batch]

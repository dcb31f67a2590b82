"""The slots of a class and its subclasses as the typed columns of one table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ontocrawl.domain.model import Domain, Slot

Kind = Literal["text", "url", "date", "year", "number", "time", "flag", "time_of_day", "duration"]

#: By value type, or by the part of one that a slot or a field takes. All else is text.
_KINDS: dict[str, Kind] = {"start": "date", "end": "date", "date": "date", "year": "year", "url": "url", "link": "url"}
_KINDS |= {"number": "number", "amount": "number", "most": "number", "minutes": "number"}
_KINDS |= {"image": "url", "iso": "duration", "duration": "duration"}


@dataclass(frozen=True, slots=True)
class Column:
    """A typed column of a table of entities."""

    name: str
    kind: Kind = "text"
    many: bool = False
    #: Whether its values are other entities.
    related: bool = False
    #: What is recorded around each value.
    fields: tuple["Column", ...] = ()
    #: Whether a date may be only a month or a year.
    is_partial: bool = False


def slot_column(slot: Slot) -> Column:
    part = slot.part or slot.type
    fields = tuple(Column(name, _KINDS.get(source, "text")) for name, source in slot.fields.items())
    kind = "text" if slot.target else _KINDS.get(part, "text")
    if slot.type == "time" and part != "zone":
        kind = "time_of_day"
    is_partial = kind == "date" and slot.precision != "day"
    return Column(slot.name, kind, slot.rules.many, bool(slot.target), fields, is_partial)


def slot_columns(domain: Domain, *classes: str) -> list[Column]:
    """Return the columns of a class and its subclasses.

    Where subclasses give one name to different slots, its column holds them all.
    """
    below = (sub for cls in classes for sub in (cls, *domain.subclasses(cls)))
    slots = (slot for sub in below for slot in domain.shown_slots(sub).values())
    return _merged(slot_column(slot) for slot in dict.fromkeys(slots))


def _merged(columns: Iterable[Column]) -> list[Column]:
    found: dict[str, Column] = {}
    for new in columns:
        old = found.get(new.name, new)
        kind, fields = new.kind if new.kind == old.kind else "text", tuple(_merged((*old.fields, *new.fields)))
        found[new.name] = Column(
            new.name,
            kind,
            old.many or new.many,
            old.related or new.related,
            fields,
            kind == "date" and (old.is_partial or new.is_partial),
        )
    return list(found.values())


class DistinctNames:
    """Hands out names that differ in more than letter case, which SQL and spreadsheets ignore."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.lower() for name in taken}

    def take(self, wanted: str) -> str:
        name, number = wanted, 1
        while name.lower() in self._taken:
            name = f"{wanted}_{(number := number + 1)}"
        self._taken.add(name.lower())
        return name

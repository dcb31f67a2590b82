"""Things as rows: the page's URL, the slots as `export` gives them, and their evidence."""

from typing import Any

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.columns import Column, DistinctNames, slot_columns
from ontocrawl.extraction.things import Thing
from ontocrawl.settle.values.evidence import evidence_of
from ontocrawl.store.structs import Choice


class RowShape:
    """The columns of the things of a class, or with None of every class, and each thing's row.

    The page is in `url`, or in `page_url` if a slot has that name. `class` is there only if things can differ in it.
    """

    def __init__(self, domain: Domain, cls: str | None, evidence: bool = False) -> None:
        self._domain = domain
        roots = [cls] if cls else [name for name, entry in domain.classes.items() if entry.is_a is None]
        slots = slot_columns(domain, *roots)
        names = DistinctNames(column.name for column in slots)
        self._url = names.take("page_url" if any(column.name == "url" for column in slots) else "url")
        self._has_class = len(roots) > 1 or len(domain.subclasses(roots[0])) > 1
        self.columns = (Column(self._url, "url"), *[Column("class")] * self._has_class, *slots)
        #: The key of each slot's evidence; empty if none was asked for.
        self.evidence = {column.name: names.take(f"{column.name}_evidence") for column in slots if evidence}

    def row(self, thing: Thing) -> dict[str, Any]:
        """Return a thing's row. A slot that is unknown holds None, or `[]` if it takes many values."""
        row: dict[str, Any] = {self._url: thing.url} | ({"class": thing.cls} if self._has_class else {})
        slots = self._domain.shown_slots(thing.cls)
        for name, slot in slots.items():
            row[name] = held(slot, [value_of(slot, choice) for choice in thing.choices.get(name, ())])
        for name, slot in slots.items() if self.evidence else ():
            row[self.evidence[name]] = held(slot, list(map(_evidence, thing.choices.get(name, ()))))
        return row


def held(slot: Slot, values: list[Any]) -> Any:
    """Return all the values for a slot of many, and otherwise the first or None."""
    return values if slot.rules.many else next(iter(values), None)


def value_of(slot: Slot, choice: Choice) -> Any:
    """Return a winner's value as it stands in a row."""
    if choice.target:
        return {"id": choice.target, "name": choice.value, **(choice.record or {})}
    return {"value": choice.value, **choice.record} if slot.rules.record and choice.record else choice.value


def _evidence(choice: Choice) -> dict[str, Any]:
    return evidence_of(choice) | {"span": None if choice.field else [choice.start, choice.end]}

"""Things as rows: the page's URL, the slots as `export` gives them, and their evidence."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.columns import Column, DistinctNames, slot_columns
from ontocrawl.extraction.things import Thing
from ontocrawl.settle.values.evidence import evidence_of
from ontocrawl.store.structs import Choice


class RowShape:
    """The columns of the things of a class, or with None of every class, and each thing's row.

    `names` are the columns of the slots that their user calls otherwise. The page is in `url`, or in `page_url` if a
    slot has that name. `class` is there only if things can differ in it.
    """

    def __init__(
        self, domain: Domain, cls: str | None, evidence: bool = False, names: Mapping[str, str] | None = None
    ) -> None:
        self.domain, self.cls = domain, cls
        roots = [cls] if cls else [name for name, entry in domain.classes.items() if entry.is_a is None]
        of_slots = slot_columns(domain, *roots)
        self.names = {column.name: column.name for column in of_slots} | dict(names or {})
        taken = DistinctNames(self.names.values())
        self._url = taken.take("page_url" if "url" in self.names else "url")
        self._has_class = len(roots) > 1 or len(domain.subclasses(roots[0])) > 1
        renamed = (replace(column, name=self.names[column.name]) for column in of_slots)
        self.columns = (Column(self._url, "url"), *[Column("class")] * self._has_class, *renamed)
        #: The key of each column's evidence; empty if none was asked for.
        self.evidence = {name: taken.take(f"{name}_evidence") for name in self.names.values() if evidence}

    def row(self, thing: Thing) -> dict[str, Any]:
        """Return a thing's row. A slot that is unknown holds None, or `[]` if it takes many values."""
        row: dict[str, Any] = {self._url: thing.url} | ({"class": thing.cls} if self._has_class else {})
        slots = self.domain.shown_slots(thing.cls).values()
        found = [(self.names[slot.name], slot, thing.choices.get(slot.name, ())) for slot in slots]
        for name, slot, choices in found:
            row[name] = held(slot, [value_of(slot, choice) for choice in choices])
        for name, slot, choices in found if self.evidence else ():
            row[self.evidence[name]] = held(slot, [_evidence(choice, thing) for choice in choices])
        return row

    def probabilities(self, thing: Thing) -> dict[str, list[float]]:
        """Return, by column, the probability of each of a thing's values."""
        own = ((self.names[name], thing.choices.get(name, ())) for name in self.domain.shown_slots(thing.cls))
        return {column: [choice.probability for choice in choices] for column, choices in own}


def held(slot: Slot, values: list[Any]) -> Any:
    """Return all the values for a slot of many, and otherwise the first or None."""
    return values if slot.rules.many else next(iter(values), None)


def value_of(slot: Slot, choice: Choice) -> Any:
    """Return a winner's value as it stands in a row."""
    if choice.target:
        return {"id": choice.target, "name": choice.value, **(choice.record or {})}
    return {"value": choice.value, **choice.record} if slot.rules.record and choice.record else choice.value


def _evidence(choice: Choice, thing: Thing) -> dict[str, Any]:
    return evidence_of(choice) | {"url": thing.url, "span": None if choice.field else [choice.start, choice.end]}

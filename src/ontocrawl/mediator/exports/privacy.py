"""Leaves out of rows what the domain marks as `personal`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, select

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.columns import Column
from ontocrawl.mediator.row_values import Row
from ontocrawl.store.schema.knowledge import entities


class Privacy:
    """Removes personal values from columns and rows."""

    def __init__(self, connection: Connection, domain: Domain) -> None:
        self._domain = domain
        marked = {cls: [s for s in domain.slots(cls).values() if self._is_personal(s)] for cls in domain.classes}
        self._personal = {cls: {slot.name for slot in slots} for cls, slots in marked.items()}
        self._types = {slot.type for slots in marked.values() for slot in slots if not slot.target}
        #: The classes whose pages' addresses would tell what a personal slot holds.
        self._unlisted = {cls for cls, own in marked.items() if any(s.name == "name" or s.type == "url" for s in own)}
        theirs = select(entities.c.pages).where(entities.c.presented, entities.c.cls.in_(self._unlisted))
        #: Their pages, as hashes, which take less room.
        self._own_pages = {hash(url) for pages in connection.scalars(theirs) for url in pages}
        self._hidden: dict[Slot, set[str]] = {}

    def columns(self, cls: str, columns: Iterable[Column]) -> list[Column]:
        """Return the columns that some subclass may still fill."""
        shown: dict[str, set[str]] = {}
        for sub in self._domain.subclasses(cls):
            for name, slot in self._domain.slots(sub).items():
                if name not in self._personal[sub]:
                    shown.setdefault(name, set()).update(slot.fields.keys() - self._hidden_in(slot))
        kept = (column for column in columns if column.name in shown)
        return [replace(c, fields=tuple(field for field in c.fields if field.name in shown[c.name])) for c in kept]

    def entities(self, rows: Iterable[Row], evidence: Mapping[str, str]) -> Iterator[Row]:
        """Yield the rows without their personal values. `evidence` gives the key of each slot's evidence."""
        for row in rows:
            cls, kept = row["class"], dict(row)
            for name, slot in self._domain.slots(cls).items():
                if name in self._personal[cls]:
                    kept.pop(name, None)
                    kept.pop(evidence.get(name, name), None)
                elif name in row:
                    kept[name] = _without(row[name], self._hidden_in(slot))
                    if name in evidence:
                        kept[evidence[name]] = self._evidence(cls, row[evidence[name]])
            yield kept | {name: [url for url in row[name] if self._may_cite(cls, url)] for name in ("pages", "sources")}

    def pages(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if self._may_cite(row["class"] if row["role"] != "list" else None, row["whole"] or row["url"]):
                yield row

    def _may_cite(self, cls: str | None, url: str | None) -> bool:
        return cls not in self._unlisted and hash(url) not in self._own_pages

    def _evidence(self, cls: str, held: Any) -> Any:
        """Return evidence without its quotes, which may hold anything."""
        if isinstance(held, list):
            return [self._evidence(cls, one) for one in held]
        return held and held | {"quote": None, "url": held["url"] if self._may_cite(cls, held["url"]) else None}

    def _is_personal(self, slot: Slot) -> bool:
        slots = self._domain.slots(slot.owner)
        source = slots.get(slot.rules.from_ or "")
        inherited = (self._domain.slots(slots[relation].target or "")[name] for relation, name in slot.inherits)
        is_derived = any(given.rules.personal for given in inherited) or (source and self._is_personal(source))
        return slot.rules.personal or bool(is_derived)

    def _hidden_in(self, slot: Slot) -> set[str]:
        """Return the personal members of a slot's values: as the related class's slots, or else by their type."""
        if slot not in self._hidden:
            others = self._domain.subclasses(slot.target) if slot.target else []
            theirs = [own for cls in others for own in self._domain.slots(cls).values()]
            hidden = {name for cls in others for name in self._personal[cls]} - {"value"}
            hidden |= {"name"} if slot.rules.named_by in hidden else set()
            plain = {own.name for own in theirs if not own.target}
            hidden |= {name for name, kind in slot.fields.items() if kind in self._types and name not in plain}
            hidden |= self._personal[slot.owner] & (slot.fields.keys() - slot.rules.record.keys())  # an inverse's
            self._hidden[slot] = hidden
        return self._hidden[slot]


def _without(held: Any, hidden: set[str]) -> Any:
    if isinstance(held, list):
        return [_without(value, hidden) for value in held]
    return {name: value for name, value in held.items() if name not in hidden} if isinstance(held, dict) else held

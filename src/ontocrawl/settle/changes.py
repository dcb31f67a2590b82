"""What has changed between the entities as they were and as they are."""

from collections.abc import Container, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from ontocrawl.store.entities import Change, StoredEntity


def changes_between(
    before: Mapping[str, StoredEntity], after: Mapping[str, StoredEntity], merged: Container[str], now: datetime
) -> tuple[list[StoredEntity], list[Change]]:
    """The entities to store, and the changes of those that pages present."""
    saved, changes = [], []
    for entity in after.values():
        old = before.get(entity.id)
        differences = _differences(old, entity) if old else []
        if old and not differences and old.presented == entity.presented:
            entity = replace(entity, changed_at=old.changed_at)
        if entity != old:
            saved.append(entity)
        if entity.presented and not (old and old.presented):
            changes.append(Change(now, entity.id, entity.cls, entity.name, "new"))
        elif entity.presented:
            changes += [Change(now, entity.id, entity.cls, entity.name, "changed", *d) for d in differences]
    for old in before.values():
        if old.presented and old.id not in merged and not (old.id in after and after[old.id].presented):
            changes.append(Change(now, old.id, old.cls, old.name, "gone"))
    return saved, changes


def _differences(old: StoredEntity, new: StoredEntity) -> list[tuple[str, Any, Any]]:
    was, now = ({"class": e.cls} | {name: _plain(value) for name, value in e.slots.items()} for e in (old, new))
    changed = [(name, was.get(name), now.get(name)) for name in now | was if was.get(name) != now.get(name)]
    # A list that only repeats a single slot's change, as all deadlines do the main one's, is not news.
    told = {str(value) for _, *values in changed for value in values if not isinstance(value, list)}
    return [change for change in changed if not _is_told(*change[1:], told)]


def _is_told(before: Any, after: Any, told: set[str]) -> bool:
    both_lists = isinstance(before, list) and isinstance(after, list)
    return both_lists and set(map(str, before)) ^ set(map(str, after)) <= told


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return sorted(map(_plain, value), key=str)
    return value.get("name", value.get("value")) if isinstance(value, dict) else value

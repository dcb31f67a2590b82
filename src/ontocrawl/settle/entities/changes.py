"""What has changed between the entities as they were and as they are."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.settle.mentions.succession import Succession
from ontocrawl.settle.values.evidence import USER
from ontocrawl.store.access.entities import Change, ChangeKind, StoredEntity, entities_by_id
from ontocrawl.store.access.mentions import mentions_of
from ontocrawl.store.structs import Mention


def changes_between(
    before: Mapping[str, StoredEntity],
    after: Mapping[str, StoredEntity],
    merged: Container[str],
    past: Container[str],
    now: datetime,
) -> tuple[list[StoredEntity], list[Change]]:
    """Return the entities to store, and the changes of those that pages present.

    `merged` are the ids that were merged away, and `past` those of things whose pages now show something else.
    """
    saved, changes = [], []
    for entity in after.values():
        old = before.get(entity.id)
        differences = _differences(old, entity) if old else []
        if old and not differences and old.presented == entity.presented:
            entity = replace(entity, changed_at=old.changed_at)
        if entity != old:
            saved.append(entity)
        if entity.presented and not (old and old.presented):
            changes.append(Change(now, entity.id, entity.cls, entity.name, ChangeKind.NEW))
        elif entity.presented and old:
            about = now, entity.id, entity.cls, entity.name
            if old.gone and not entity.gone:
                changes.append(Change(*about, ChangeKind.BACK, after=entity.pages[0]))
            changes += [Change(*about, ChangeKind.CHANGED, *difference) for difference in differences]
            if entity.gone and not old.gone:
                changes.append(Change(*about, ChangeKind.GONE, before=None if entity.id in past else entity.pages[0]))
    for old in before.values():
        is_presented = old.id in after and after[old.id].presented
        if old.presented and not (old.gone or old.id in merged or is_presented):
            changes.append(Change(now, old.id, old.cls, old.name, ChangeKind.GONE))
    return saved, changes


def overruled_changes(connection: Connection, succession: Succession, domain: Domain) -> Iterator[Change]:
    """Yield the values that pages have changed where a user's correction hides it. Call it before storing them."""
    for new, old in succession.continued.items():
        if not (old.entity and succession.has_changed(old)):
            continue
        said = {slot: (_said(old, slot), _said(new, slot)) for slot in domain.shown_slots(new.cls)}
        if not (differing := {slot: pair for slot, pair in said.items() if pair[0] != pair[1]}):
            continue
        judged, entity = mentions_of(connection, [old.entity]), entities_by_id(connection, [old.entity]).get(old.entity)
        for name, (was, now) in differing.items():
            choices = (choice for mention in judged for choice in mention.choices.get(name, ()))
            # A value that was pointed at has a URL, and follows its page.
            words = {str(choice.value) for choice in choices if choice.field == USER and choice.won and not choice.url}
            if domain.slots(new.cls)[name].rules.many:
                values: tuple[Any, Any] = [v for v in was if str(v) in words], [v for v in now if str(v) in words]
            else:
                values = next(iter(was), None), next(iter(now), None)
            if entity and words and values[0] != values[1]:
                yield Change(datetime.now(UTC), entity.id, entity.cls, entity.name, ChangeKind.OVERRULED, name, *values)


def _said(mention: Mention, slot: str) -> list[Any]:
    return sorted((choice.value for choice in mention.choices.get(slot, ()) if choice.won), key=str)


def _differences(old: StoredEntity, new: StoredEntity) -> list[tuple[str, Any, Any]]:
    same = {name for name, value in new.slots.items() if old.slots.get(name) == value}
    was, now = ({"class": e.cls} | {n: _plain(v) for n, v in e.slots.items() if n not in same} for e in (old, new))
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

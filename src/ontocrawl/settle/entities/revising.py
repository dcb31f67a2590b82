"""Counts the changes of calendar entries, by which subscribed calendars know to move them."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from ontocrawl.domain import Domain
from ontocrawl.domain.calendar_entries import calendar_entries, calendar_of
from ontocrawl.store.access.entities import StoredEntity
from ontocrawl.store.access.revisions import UNRECORDED, Revision


def revised_entries(
    domain: Domain,
    stored: Mapping[str, dict[str, Revision]],
    before: Mapping[str, StoredEntity],
    after: Mapping[str, StoredEntity],
    now: datetime,
) -> dict[tuple[str, str], Revision]:
    """Return the next revision of each entry that differs between two states of some entities, by id and handle.

    `stored` are their revisions so far. A revision outlasts its entry and its entity, so that one which comes back
    outranks all its earlier versions.
    """
    dated = {cls for cls in domain.classes if calendar_of(domain, cls)}
    ids = [one for one, entity in {**before, **after}.items() if entity.cls in dated]
    changed: dict[tuple[str, str], Revision] = {}
    for one in ids:
        old, new, own = _contents(domain, before.get(one)), _contents(domain, after.get(one)), stored.get(one, {})
        revised = {handle: Revision(UNRECORDED, before[one].changed_at) for handle in old} | own
        for handle in (handle for handle in new if new[handle] != old.get(handle)):
            revised[handle] = Revision(revised[handle].sequence + 1 if handle in revised else 0, now)
        changed |= {(one, handle): revision for handle, revision in revised.items() if revision != own.get(handle)}
    return changed


def _contents(domain: Domain, entity: StoredEntity | None) -> dict[str, object]:
    """Return what a calendar shows of each of an entity's entries, by their handles."""
    if entity is None or not (calendar := calendar_of(domain, entity.cls)):
        return {}

    def held(names: Iterable[str | None]) -> list[object]:
        return [entity.slots.get(name or "") for name in names]

    heading, place = held(["name", *calendar.title]), held([*calendar.location, calendar.status])
    return {
        entry.handle: (heading, entry.title or place, entry.first, entry.last, entry.clock, entry.instant)
        for entry in calendar_entries(domain, entity.cls, entity.slots)
    }

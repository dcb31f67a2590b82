"""How often each entry of an entity's calendar has changed, and when it last did."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from ontocrawl.store.dialect import Keyed, delete_rows, insert_rows
from ontocrawl.store.schema.knowledge import revisions

#: The sequence of an entry that format 0001 stored. Its calendars gave none, which stands for 0, and had no instants.
UNRECORDED = 1

_STORED = Keyed(select(revisions), revisions.c.entity)


class Revision(NamedTuple):
    """An entry's SEQUENCE and LAST-MODIFIED."""

    sequence: int
    modified_at: datetime


def revisions_of(connection: Connection, entities: Iterable[str]) -> dict[str, dict[str, Revision]]:
    """Return the revisions of some entities' entries, by the entries' handles."""
    found: dict[str, dict[str, Revision]] = {}
    for entity, handle, *revision in _STORED.rows(connection, entities):
        found.setdefault(entity, {})[handle] = Revision(*revision)
    return found


def save_revisions(connection: Connection, changed: Mapping[tuple[str, str], Revision]) -> None:
    """Store revisions, each under its entity's id and its entry's handle."""
    delete_rows(connection, revisions, ("entity", "handle"), list(changed))
    insert_rows(connection, revisions, revisions.c.keys(), [(*at, *own) for at, own in changed.items()])

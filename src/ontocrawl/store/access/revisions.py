"""How often each entry of an entity's calendar has changed, and when it last did."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from ontocrawl.store.dialect import batches, upsert
from ontocrawl.store.schema.knowledge import revisions

#: The sequence of an entry that format 0001 stored. Its calendars gave none, which stands for 0, and had no instants.
UNRECORDED = 1


class Revision(NamedTuple):
    """An entry's SEQUENCE and LAST-MODIFIED."""

    sequence: int
    modified_at: datetime


def revisions_of(connection: Connection, entities: Iterable[str]) -> dict[str, dict[str, Revision]]:
    """Return the revisions of some entities' entries, by the entries' handles."""
    found: dict[str, dict[str, Revision]] = {}
    for batch in batches(entities):
        for entity, handle, *revision in connection.execute(select(revisions).where(revisions.c.entity.in_(batch))):
            found.setdefault(entity, {})[handle] = Revision(*revision)
    return found


def save_revisions(connection: Connection, changed: Mapping[tuple[str, str], Revision]) -> None:
    """Store revisions, each under its entity's id and its entry's handle."""
    if rows := [{"entity": entity, "handle": handle, **own._asdict()} for (entity, handle), own in changed.items()]:
        connection.execute(upsert(connection, revisions), rows)

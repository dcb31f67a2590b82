"""The notes by which the shards of a host tell each other about their pages."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ontocrawl.store.access.shards import Shard
from ontocrawl.store.dialect import batches, delete_rows, insert_rows
from ontocrawl.store.schema.shards import notes, placements

_SENDER = (placements.c.host == notes.c.host) & (placements.c.page == notes.c.page)


class NoteKind(StrEnum):
    """What a note says of its page."""

    #: It is the index of the folder at `target`, and the shards below may hold its parts.
    OUTLINE = "outline"
    #: It is a list or an index that links to the page at `target`.
    LINK = "link"
    #: It has the row whose mention's key is `target`.
    ROW = "row"
    #: It belongs to the whole whose first page is at `target`, or says something of it.
    CONTRIBUTION = "contribution"


class StoredNote(NamedTuple):
    """A note as it is stored."""

    kind: str
    target: str
    #: Orders the notes of one kind and target, the weightiest first, and tells them apart.
    rank: str
    #: The id of its page's URL.
    page: int
    #: A hash of all in it that can change a verdict or a value. Its readers are settled again only if that changes.
    gist: str = ""
    packed: bytes = b""


def notes_from(connection: Connection, host: str, pages: Iterable[int], kinds: Iterable[NoteKind]) -> set[StoredNote]:
    """Return the notes of some kinds that some pages have sent."""
    wanted = [kind.value for kind in kinds]
    sent = select(notes.c.host, *(notes.c[name] for name in StoredNote._fields)).where(notes.c.kind.in_(wanted))
    rows = (row for batch in batches(pages) for row in connection.execute(sent.where(notes.c.page.in_(batch))).all())
    return {StoredNote(*note) for sender, *note in rows if sender == host}


def replace_notes(connection: Connection, host: str, old: Collection[StoredNote], new: Collection[StoredNote]) -> None:
    """Delete some notes, and store others."""
    delete_rows(connection, notes, ("host", "kind", "target", "rank"), [(host, *note[:3]) for note in old])
    insert_rows(connection, notes, ("host", *StoredNote._fields), [(host, *note) for note in new])


def notes_at(connection: Connection, shard: Shard, kind: NoteKind, targets: Iterable[str], most: int) -> list[bytes]:
    """Return the first `most` notes that other shards have sent to each of some targets."""
    place = func.row_number().over(partition_by=notes.c.target, order_by=notes.c.rank).label("place")
    sent = select(notes.c.target, notes.c.rank, place).join(placements, _SENDER)
    sent = sent.where(notes.c.host == shard.host, notes.c.kind == kind.value, placements.c.shard != shard.name)
    found: list[bytes] = []
    for batch in batches(sorted(set(targets))):
        first = sent.where(notes.c.target.in_(batch)).subquery()
        is_first = (notes.c.target == first.c.target) & (notes.c.rank == first.c.rank) & (first.c.place <= most)
        packed = select(notes.c.packed).filter_by(host=shard.host, kind=kind.value).join(first, is_first)
        found += connection.scalars(packed.order_by(first.c.target, first.c.place))
    return found


def row_holders(connection: Connection, host: str, keys: Iterable[str]) -> dict[str, str]:
    """Return the name of the shard whose page comes first among those with a row, by the key of the row's mention."""
    sent = select(notes.c.target, placements.c.shard).join(placements, _SENDER).order_by(notes.c.rank.desc())
    sent = sent.where(notes.c.host == host, notes.c.kind == NoteKind.ROW.value)
    rows = (connection.execute(sent.where(notes.c.target.in_(batch))) for batch in batches(keys))
    return {key: name for found in rows for key, name in found}

"""Stores the notes that a shard sends, queues the shards that they concern, and fetches those that a shard is sent."""

from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Connection, select

from ontocrawl.settle.shards.moving import move_mentions
from ontocrawl.settle.shards.notes import MOST_CONTRIBUTIONS, MOST_SENDERS, Inbox
from ontocrawl.settle.shards.positions import positions_above
from ontocrawl.store.access.mentions import mentions_by_key
from ontocrawl.store.access.notes import (
    NoteKind,
    StoredNote,
    notes_at,
    notes_from,
    replace_notes,
    row_holders,
    shards_at,
)
from ontocrawl.store.access.shards import Partition, Shard, Step, enqueue
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.knowledge import verdicts


def publish(
    connection: Connection,
    host: str,
    partition: Partition,
    pages: Collection[int],
    kinds: Collection[NoteKind],
    notes: Iterable[StoredNote],
    step: Step = Step.SETTLE,
) -> None:
    """Replace some pages' notes of some kinds, and queue for `step` the shards to which that makes a difference."""
    before, after = notes_from(connection, host, pages, kinds), set(notes)
    changed = {note._replace(packed=b"") for note in before} ^ {note._replace(packed=b"") for note in after}
    targets = {kind: sorted({note.target for note in changed if note.kind == kind}) for kind in NoteKind}
    held = row_holders(connection, host, targets[NoteKind.ROW])
    replace_notes(connection, host, before - after, after - before)

    holders = row_holders(connection, host, targets[NoteKind.ROW])
    handed = {key: name for key, name in holders.items() if held.get(key) != name}
    move_mentions(connection, {mention: handed[mention.key] for mention in mentions_by_key(connection, handed)})
    concerned = {name for _, name in held.items() ^ holders.items()}
    concerned.update(name for folder in targets[NoteKind.OUTLINE] for name in partition.shards_below(folder))
    concerned |= shards_at(connection, host, [*targets[NoteKind.LINK], *targets[NoteKind.CONTRIBUTION]])
    enqueue(connection, step, (Shard(host, name) for name in concerned))


def inbox_of(connection: Connection, shard: Shard, placed: Mapping[int, str]) -> Inbox:
    """Return what other shards have sent to one. `placed` has the positions of its pages."""
    rows = {note.target for note in notes_from(connection, shard.host, placed, [NoteKind.ROW])}
    return Inbox(
        notes_at(connection, shard, NoteKind.OUTLINE, positions_above(shard.name), MOST_SENDERS),
        notes_at(connection, shard, NoteKind.LINK, placed.values(), MOST_SENDERS),
        notes_at(connection, shard, NoteKind.CONTRIBUTION, placed.values(), MOST_CONTRIBUTIONS),
        {key for key, name in row_holders(connection, shard.host, rows).items() if name != shard.name},
    )


def hand_over_wholes(connection: Connection, partition: Partition, joined: Mapping[int, tuple[str, str]]) -> None:
    """Move the mentions that some pages presented until now to the new wholes that they have joined in other shards.

    `joined` has each whole's key and position, by the id of the page's URL. Call it before replacing their verdicts.
    """
    heads = select(verdicts.c.url_id, verdicts.c.mention).where(verdicts.c.url == verdicts.c.whole)
    for batch in batches(joined):
        found = connection.execute(heads.where(verdicts.c.url_id.in_(batch)))
        wholes = {key: joined[url_id] for url_id, key in found if key}
        known = {mention.key for mention in mentions_by_key(connection, {key for key, _ in wholes.values()})}
        homes = {old: partition.shard_at(position) for old, (key, position) in wholes.items() if key not in known}
        move_mentions(connection, {mention: homes[mention.key] for mention in mentions_by_key(connection, homes)})

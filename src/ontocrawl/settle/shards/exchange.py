"""Stores the notes that a shard sends, queues the shards that they concern, and fetches those that a shard is sent."""

from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Connection, select

from ontocrawl.settle.shards.moving import move_mentions
from ontocrawl.settle.shards.notes import MOST_CONTRIBUTIONS, MOST_SENDERS, Inbox
from ontocrawl.settle.shards.positions import positions_above
from ontocrawl.store.access.mentions import mentions_by_key, stored_by_key
from ontocrawl.store.access.notes import (
    NoteKind,
    StoredNote,
    notes_at,
    notes_from,
    replace_notes,
    row_holders,
)
from ontocrawl.store.access.shards import Partition, Shard, Step, enqueue, shards_at
from ontocrawl.store.dialect import Keyed
from ontocrawl.store.schema.knowledge import verdicts

_HEADS = Keyed(
    select(verdicts.c.url_id, verdicts.c.mention).where(verdicts.c.url == verdicts.c.whole), verdicts.c.url_id
)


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
    addressed = [*targets[NoteKind.LINK], *targets[NoteKind.CONTRIBUTION]]
    concerned.update(name for _, name in shards_at(connection, host, addressed))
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


def hand_over(connection: Connection, host: str, homes: Mapping[int, tuple[str, str]], step: Step) -> None:
    """Queue the shards of the unknown wholes that some pages have joined, and move there what those pages presented.

    Such a whole is new, and goes on from their mentions, or it is rejected, and has to disown the pages again. `homes`
    has each whole's key and position, by the id of the page's URL. Call it before replacing their verdicts.
    """
    known = {key for key, *_ in stored_by_key(connection, {key for key, _ in homes.values()})}
    shards = dict(shards_at(connection, host, {position for key, position in homes.values() if key not in known}))
    names = {url_id: shards[position] for url_id, (key, position) in homes.items() if key not in known}
    enqueue(connection, step, (Shard(host, name) for name in names.values()))
    moves = {key: names[url_id] for url_id, key in _HEADS.rows(connection, names) if key}
    move_mentions(connection, {mention: moves[mention.key] for mention in mentions_by_key(connection, moves)})

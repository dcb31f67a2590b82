"""Moves stored mentions to the shards that will make them next, so that their ids, judgements and pasts go along."""

from collections.abc import Iterator, Mapping

from sqlalchemy import Connection, select

from ontocrawl.settle.shards.positions import position_of
from ontocrawl.settle.values.evidence import ECHO, USER
from ontocrawl.store.access.mentions import mentions_by_key
from ontocrawl.store.access.shards import Partition, Shard, shards_at
from ontocrawl.store.dialect import BATCH, batches, update_rows
from ontocrawl.store.schema.knowledge import mentions
from ontocrawl.store.structs import Mention
from ontocrawl.urls import site_host


def rehome_mentions(connection: Connection, shard: Shard, partition: Partition) -> None:
    """Move the mentions of a shard to where a partition has their pages."""

    def position(mention: Mention) -> str:
        return next((position_of(u, shard.host) for u in mention.sources if site_host(u) == shard.host), shard.name)

    def homes(batch: list[Mention]) -> dict[Mention, str]:
        positions = {mention: position(mention) for mention in batch}
        placed = dict(shards_at(connection, shard.host, set(positions.values())))
        return {mention: placed.get(at, partition.shard_at(at)) for mention, at in positions.items()}

    for batch in _mentions_in(connection, shard, presented=False):
        _move(connection, {mention.key: name for mention, name in homes(batch).items() if name != shard.name})
    # A whole has the last word on those that it names, whichever of its pages names them.
    for batch in _mentions_in(connection, shard, presented=True):
        move_mentions(connection, homes(batch))


def move_mentions(connection: Connection, shards: Mapping[Mention, str]) -> None:
    """Move each mention to the shard of a name, together with the mentions that only stand for its values."""
    moves = {key: name for mention, name in shards.items() for key in _named(mention)}
    presented = select(mentions.c.key).where(mentions.c.presented)
    for batch in batches(list(moves)):
        for key in connection.scalars(presented.where(mentions.c.key.in_(batch))):
            del moves[key]
    _move(connection, moves | {mention.key: name for mention, name in shards.items()})


def adopt_mentions(connection: Connection, shard: Shard, keys: list[str]) -> None:
    """Move to a shard those of some mentions that are stored with another."""
    for batch in batches(keys):
        strays = mentions.c.key.in_(batch) & (mentions.c.shard != shard.name)
        connection.execute(mentions.update().where(strays).values(shard=shard.name))


def _mentions_in(connection: Connection, shard: Shard, presented: bool) -> Iterator[list[Mention]]:
    own = select(mentions.c.key).filter_by(host=shard.host, shard=shard.name, presented=presented)
    own, last = own.order_by(mentions.c.key).limit(BATCH), ""
    while keys := connection.scalars(own.where(mentions.c.key > last)).all():
        yield mentions_by_key(connection, keys)
        last = keys[-1]


def _named(mention: Mention) -> Iterator[str]:
    """Yield the keys of the related mentions, but for those of corrections, which may be any other thing's."""
    choices = (choice for own in mention.choices.values() for choice in own)
    return (c.target for c in choices if c.target and c.field != ECHO and (c.field != USER or c.url))


def _move(connection: Connection, shards: Mapping[str, str]) -> None:
    update_rows(connection, mentions, ("shard",), [(name, key) for key, name in shards.items()], by="key")

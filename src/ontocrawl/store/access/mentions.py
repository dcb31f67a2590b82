"""Mentions: things as single sites show them, and the identifiers that link them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import starmap
from typing import NamedTuple, Self, TypeVar

import zstandard
from msgspec import Raw
from sqlalchemy import Connection, delete, select, update

from ontocrawl.store.dialect import BATCH, Keyed, batches, delete_rows, insert_new_rows, insert_rows, update_rows
from ontocrawl.store.packing import Packing
from ontocrawl.store.schema.knowledge import identifiers, mentions, unresolved
from ontocrawl.store.structs import Choice, Mention, Presence

#: A mention of this many bytes has many choices, which mostly repeat their evidence. It is compressed.
SHORTEST_COMPRESSED, FAST_LEVEL = 1500, -1


class _SkimmedChoice(Choice, frozen=True):
    """A choice whose reasons and quote, which are most of its bytes, are left packed."""

    reasons: Raw  # type: ignore[assignment]
    quote: Raw  # type: ignore[assignment]


C = TypeVar("C", bound=Choice)
#: First comes the domain's fingerprint, so that the same bytes make the same entity.
_Packed = tuple[str, str, str, bool, float, list[str], dict[str, list[C]], list[str], list[str]]
_Full = _Packed[Choice]
_Skimmed = _Packed[_SkimmedChoice]
_PACKING, _SKIMMING = Packing[_Full](_Full), Packing[_Full](_Full, _Skimmed)
_PRESENCES = {presence.value: presence for presence in Presence}
_STORED = select(mentions.c.key, mentions.c.entity, mentions.c.packed, mentions.c.presence)
_BY_KEY, _BY_ENTITY = Keyed(_STORED, mentions.c.key), Keyed(_STORED, mentions.c.entity)
_BARE = Keyed(select(*mentions.c["key", "host", "cls", "presented", "score", "entity", "presence"]), mentions.c.entity)
# With `entity IS NOT NULL`, PostgreSQL scans all resolved mentions whenever its statistics say that there are few.
_ENTITY_IDS = Keyed(select(mentions.c.key, mentions.c.entity), mentions.c.key)
_IDENTIFIERS = Keyed(select(identifiers.c.identifier), identifiers.c.mention)
_KEYS_BY_ENTITY = Keyed(select(mentions.c.key), mentions.c.entity)
_KEYS_BY_IDENTIFIER = Keyed(select(identifiers.c.mention), identifiers.c.identifier)
_UNRESOLVED = Keyed(select(unresolved.c.key), unresolved.c.key)

#: What `unpacked` takes: a mention's key, entity, packed data and presence.
StoredMention = tuple[str, str | None, bytes, str]


class NameIndex(NamedTuple):
    """The columns by which an extension looks up the names of listed things."""

    #: A hash of the name's first words.
    opening: int | None = None
    title: str | None = None
    #: A hash of the page that the name is known from.
    source: int | None = None


class MentionRow(NamedTuple):
    """A mention as it is stored."""

    key: str
    host: str
    cls: str
    presented: bool
    score: float
    entity: str | None
    packed: bytes
    presence: str
    opening: int | None
    title: str | None
    source: int | None
    identifiers: list[str]

    @classmethod
    def of(cls, m: Mention, made_with: str = "", index: NameIndex | None = None) -> Self:
        """Pack a mention into its row."""
        marks = sorted(m.identifiers)
        packed = _PACKING.pack((made_with, m.host, m.cls, m.presented, m.score, m.pages, m.choices, marks, m.ties))
        packed = zstandard.compress(packed, FAST_LEVEL) if len(packed) >= SHORTEST_COMPRESSED else packed
        return cls(
            m.key,
            m.host,
            m.cls,
            m.presented,
            m.score,
            m.entity,
            packed,
            m.presence.value,
            *(index or NameIndex()),
            marks,
        )

    def mention(self) -> Mention:
        return unpacked(self.key, self.entity, self.packed, self.presence)


class PackedMention(NamedTuple):
    """A stored mention that has not been unpacked."""

    entity: str | None
    packed: bytes
    presence: str


def unpacked(key: str, entity: str | None, packed: bytes, presence: str, skim: bool = False) -> Mention:
    """Return a stored mention. With `skim`, its choices' reasons and quotes can't be read."""
    _, host, cls, presented, score, pages, choices, marks, ties = _unpack(packed, skim)
    return Mention(key, host, cls, presented, score, pages, choices, entity, set(marks), ties, _PRESENCES[presence])


def packed_on(connection: Connection, hosts: Sequence[str], shard: str) -> dict[str, PackedMention]:
    """Return the mentions of some hosts' shards of one name, by their keys."""
    rows = connection.execute(_STORED.where(mentions.c.host.in_(hosts), mentions.c.shard == shard)).all()
    return {key: PackedMention(*rest) for key, *rest in sorted(map(tuple, rows))}


def says_the_same(packed: bytes, other: bytes) -> bool:
    """Return whether two packed mentions differ at most in their evidence, and so make the same entity."""
    return packed == other or _without_evidence(packed) == _without_evidence(other)


def keys_without_entity(connection: Connection, limit: int) -> list[str]:
    first = select(mentions.c.key).where(mentions.c.entity.is_(None)).order_by(mentions.c.entity, mentions.c.key)
    return list(connection.scalars(first.limit(limit)).all())


def mentions_on(connection: Connection, hosts: Collection[str], classes: Collection[str] = ()) -> Iterator[Mention]:
    """Yield the mentions on some hosts, or only those of `classes`. Write nothing until all have been taken."""
    found = _STORED.where(mentions.c.host.in_(hosts)).order_by(mentions.c.host, mentions.c.shard, mentions.c.key)
    found = found.where(mentions.c.cls.in_(classes)) if classes else found
    return starmap(unpacked, connection.execute(found.execution_options(yield_per=BATCH)))


def mentions_of(connection: Connection, entities: Iterable[str]) -> list[Mention]:
    return list(starmap(unpacked, sorted(stored_of(connection, entities))))


def mentions_by_key(connection: Connection, keys: Iterable[str]) -> list[Mention]:
    return list(starmap(unpacked, sorted(stored_by_key(connection, keys))))


def stored_of(connection: Connection, entities: Iterable[str]) -> list[StoredMention]:
    return _BY_ENTITY.rows(connection, entities)


def stored_by_key(connection: Connection, keys: Iterable[str]) -> list[StoredMention]:
    return _BY_KEY.rows(connection, keys)


def bare_mentions_of(connection: Connection, entities: Iterable[str]) -> list[Mention]:
    """Return some entities' mentions without their pages, choices and marks."""
    return [
        Mention(key, host, cls, presented, score, entity=entity, presence=_PRESENCES[presence])
        for key, host, cls, presented, score, entity, presence in _BARE.rows(connection, entities)
    ]


def entity_ids(connection: Connection, keys: Iterable[str]) -> dict[str, str]:
    """Return the id of each mention's entity, for those that have one."""
    return {key: entity for key, entity in _ENTITY_IDS.rows(connection, keys) if entity is not None}


def identifiers_of(connection: Connection, keys: Iterable[str]) -> set[str]:
    return _IDENTIFIERS.values(connection, keys)


def keys_linked(connection: Connection, entities: Iterable[str], marks: Iterable[str]) -> set[str]:
    """Return the keys of the mentions that are of one of some entities, or have one of some identifiers."""
    return _KEYS_BY_ENTITY.values(connection, entities) | _KEYS_BY_IDENTIFIER.values(connection, marks)


def delete_mentions(connection: Connection, keys: Iterable[str]) -> None:
    for batch in batches(keys):
        connection.execute(delete(identifiers).where(identifiers.c.mention.in_(batch)))
        connection.execute(delete(mentions).where(mentions.c.key.in_(batch)))


def insert_mentions(connection: Connection, new: Iterable[Mention]) -> None:
    insert_mention_rows(connection, list(map(MentionRow.of, new)))


def insert_mention_rows(connection: Connection, rows: Collection[MentionRow], shard: str = "") -> None:
    insert_rows(connection, mentions, (*MentionRow._fields[:-1], "shard"), [(*row[:-1], shard) for row in rows])
    marks = [(row.key, mark) for row in rows for mark in row.identifiers]
    insert_rows(connection, identifiers, ("mention", "identifier"), marks)


def set_entities(connection: Connection, moved: Mapping[str, str | None]) -> None:
    """Give each of some mentions, by its key, its entity's id."""
    update_rows(connection, mentions, ("entity",), [(moved[key], key) for key in sorted(moved)], by="key")


def save_choices(connection: Connection, changed: Collection[Mention]) -> None:
    """Store mentions of which only the choices have changed."""
    for mention in changed:
        packed = MentionRow.of(mention).packed
        connection.execute(update(mentions).where(mentions.c.key == mention.key).values(packed=packed))


def mark_unresolved(connection: Connection, marks: Collection[tuple[str, str]]) -> None:
    insert_new_rows(connection, unresolved, ("kind", "key"), list(marks))


def next_unresolved(connection: Connection, limit: int) -> list[tuple[str, str]]:
    """Return some of the entities and identifiers that wait, each as its kind and key."""
    first = select(unresolved.c.kind, unresolved.c.key).order_by(unresolved.c.key).limit(limit)
    return [(kind, key) for kind, key in connection.execute(first).all()]


def take_unresolved(connection: Connection, keys: Iterable[str]) -> set[str]:
    """Take those of the keys that wait to be resolved out of the queue, and return them."""
    taken = _UNRESOLVED.values(connection, keys)
    delete_rows(connection, unresolved, ("key",), [(key,) for key in taken])
    return taken


def _unpack(packed: bytes, skim: bool) -> _Full:
    plain = zstandard.decompress(packed) if packed.startswith(zstandard.FRAME_HEADER) else packed
    return (_SKIMMING if skim else _PACKING).unpack(plain)


def _without_evidence(packed: bytes) -> bytes:
    data = _unpack(packed, skim=True)
    bare = {slot: [choice.without_evidence() for choice in own] for slot, own in data[6].items()}
    return _PACKING.pack((*data[:6], bare, *data[7:]))

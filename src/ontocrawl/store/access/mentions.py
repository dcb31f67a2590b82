"""Mentions: things as single sites show them, and the identifiers that link them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import starmap
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, Connection, delete, select, update

from ontocrawl.store.dialect import batches, insert_ignore, insert_rows, update_rows
from ontocrawl.store.packing import Packing
from ontocrawl.store.schema.knowledge import identifiers, mentions, unresolved
from ontocrawl.store.structs import Choice, Mention, Presence

#: First comes the domain's fingerprint, so that the same bytes make the same entity.
_Packed = tuple[str, str, str, bool, float, list[str], dict[str, list[Choice]], list[str], list[str]]
_PACKING = Packing[_Packed](_Packed)
_STORED = select(mentions.c.key, mentions.c.entity, mentions.c.packed, mentions.c.presence)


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


def unpacked(key: str, entity: str | None, packed: bytes, presence: str) -> Mention:
    _, host, cls, presented, score, pages, choices, marks, ties = _PACKING.unpack(packed)
    return Mention(key, host, cls, presented, score, pages, choices, entity, set(marks), ties, Presence(presence))


def packed_on(connection: Connection, hosts: Sequence[str]) -> dict[str, PackedMention]:
    rows = connection.execute(_STORED.where(mentions.c.host.in_(hosts))).all()
    return {key: PackedMention(*rest) for key, *rest in sorted(map(tuple, rows))}


def mentions_without_entity(connection: Connection, limit: int) -> list[Mention]:
    first = _STORED.where(mentions.c.entity.is_(None)).order_by(mentions.c.entity, mentions.c.key).limit(limit)
    return list(starmap(unpacked, connection.execute(first).all()))


def mentions_on(connection: Connection, hosts: Sequence[str]) -> list[Mention]:
    return _load(connection, mentions.c.host.in_(hosts))


def mentions_of(connection: Connection, entities: Iterable[str]) -> list[Mention]:
    return [found for batch in batches(entities) for found in _load(connection, mentions.c.entity.in_(batch))]


def mentions_by_key(connection: Connection, keys: Iterable[str]) -> list[Mention]:
    return [found for batch in batches(keys) for found in _load(connection, mentions.c.key.in_(batch))]


def entity_ids(connection: Connection, keys: Iterable[str]) -> dict[str, str]:
    """Return the id of each mention's entity, for those that have one."""
    queries = (select(mentions.c.key, mentions.c.entity).where(mentions.c.key.in_(batch)) for batch in batches(keys))
    return {key: entity for query in queries for key, entity in connection.execute(query).all() if entity}


def keys_linked(connection: Connection, entities: Iterable[str], marks: Iterable[str]) -> set[str]:
    """Return the keys of the mentions that are of one of some entities, or have one of some identifiers."""
    queries = [select(mentions.c.key).where(mentions.c.entity.in_(batch)) for batch in batches(entities)]
    queries += [select(identifiers.c.mention).where(identifiers.c.identifier.in_(batch)) for batch in batches(marks)]
    return {key for query in queries for key in connection.scalars(query).all()}


def delete_mentions(connection: Connection, keys: Iterable[str]) -> None:
    for batch in batches(keys):
        connection.execute(delete(identifiers).where(identifiers.c.mention.in_(batch)))
        connection.execute(delete(mentions).where(mentions.c.key.in_(batch)))


def insert_mentions(connection: Connection, new: Iterable[Mention]) -> None:
    insert_mention_rows(connection, list(map(MentionRow.of, new)))


def insert_mention_rows(connection: Connection, rows: Collection[MentionRow]) -> None:
    insert_rows(connection, mentions, MentionRow._fields[:-1], [row[:-1] for row in rows])
    marks = [(row.key, mark) for row in rows for mark in row.identifiers]
    insert_rows(connection, identifiers, ("mention", "identifier"), marks)


def set_entities(connection: Connection, moved: Collection[Mention]) -> None:
    update_rows(connection, mentions, ("entity",), [(mention.entity, mention.key) for mention in moved], by="key")


def save_choices(connection: Connection, changed: Collection[Mention]) -> None:
    """Store mentions of which only the choices have changed."""
    for mention in changed:
        packed = MentionRow.of(mention).packed
        connection.execute(update(mentions).where(mentions.c.key == mention.key).values(packed=packed))


def mark_unresolved(connection: Connection, marks: Collection[tuple[str, str]]) -> None:
    if marks:
        connection.execute(insert_ignore(connection, unresolved), [{"kind": kind, "key": key} for kind, key in marks])


def next_unresolved(connection: Connection, limit: int) -> dict[str, list[str]]:
    """Return some of the keys that wait, by kind."""
    found: dict[str, list[str]] = defaultdict(list)
    for key, kind in connection.execute(select(unresolved).order_by(unresolved.c.key).limit(limit)):
        found[kind].append(key)
    return found


def take_notes(connection: Connection, keys: Iterable[str]) -> set[str]:
    """Take those of the keys that wait to be resolved out of the queue, and return them."""
    taking = (delete(unresolved).where(unresolved.c.key.in_(batch)) for batch in batches(keys))
    return {key for statement in taking for key in connection.scalars(statement.returning(unresolved.c.key))}


def _load(connection: Connection, condition: ColumnElement[bool]) -> list[Mention]:
    return list(starmap(unpacked, sorted(map(tuple, connection.execute(_STORED.where(condition)).all()))))

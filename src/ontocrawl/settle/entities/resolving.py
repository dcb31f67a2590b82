"""Groups mentions into entities. Only those that the changed hosts touch are grouped anew, and their ids last."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import filterfalse, product

from msgspec import Struct
from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.settle.entities.linking import linked
from ontocrawl.settle.entities.merging import in_order_of_authority
from ontocrawl.settle.entities.statements import statements_of
from ontocrawl.settle.entities.tasks import TRANSACTION_MENTIONS, tasks_of_a_transaction
from ontocrawl.settle.executor import Executor
from ontocrawl.settle.site.whole import digest
from ontocrawl.store.access import entities, mentions, originals, relations
from ontocrawl.store.access.entities import ID_LENGTH
from ontocrawl.store.access.mentions import StoredMention
from ontocrawl.store.access.relations import StatementRow
from ontocrawl.store.structs import Mention

#: In choosing which of its former ids an entity keeps, a mention that pages present counts for this many others.
PRESENTED_VOTES = 100
#: What resolving starts from: the two kinds of row in the table `unresolved`, and a mention without an entity.
_ENTITY, _IDENTIFIER, _MENTION = "entity", "identifier", "mention"


@dataclass(frozen=True, slots=True)
class _Neighbourhood:
    """Mentions that no other mention shares an identifier or an entity with."""

    mentions: list[StoredMention]
    #: The ids of the entities that were reached, and those of them whose mentions have changed.
    ids: set[str]
    queued: set[str]

    @property
    def size(self) -> int:
        return len(self.mentions)


class MentionGroup(Struct, gc=False):
    """The mentions of one entity, which has no id yet."""

    #: In order of authority.
    keys: list[str]
    #: The ids that they had, the commonest first.
    former_ids: list[str]
    statements: list[StatementRow]


def resolve_some(connection: Connection, domain: Domain, executor: Executor) -> bool:
    """Resolve some queued entities and identifiers, or new mentions, and mark the entities that this changes as stale.

    Return False if none was left.
    """
    waiting = mentions.next_unresolved(connection, TRANSACTION_MENTIONS)
    waiting = waiting or [(_MENTION, key) for key in mentions.keys_without_entity(connection, TRANSACTION_MENTIONS)]
    seen: set[tuple[str, str]] = set()
    begun = deque[_Neighbourhood]()

    def tasks() -> Iterator[list[StoredMention]]:
        unseen = (start for start in waiting if start not in seen)
        for near in tasks_of_a_transaction(unseen, lambda starts: _neighbourhood(connection, starts, seen)):
            begun.append(near)
            yield near.mentions

    for groups in executor.map(group_mentions, tasks()):
        _store(connection, begun.popleft(), groups, begun)
    return bool(waiting)


def group_mentions(domain: Domain, stored: list[StoredMention]) -> list[MentionGroup]:
    """Group mentions into entities, and return them in the order in which they choose their ids."""
    groups = list(map(in_order_of_authority, linked([mentions.unpacked(*row, skim=True) for row in stored], domain)))
    groups.sort(key=lambda group: (not group[0].presented, -len(group), group[0].key))
    return [MentionGroup([m.key for m in own], _former_ids(own), statements_of(own, domain)) for own in groups]


def _neighbourhood(connection: Connection, starts: list[tuple[str, str]], seen: set[tuple[str, str]]) -> _Neighbourhood:
    """Return all mentions that some starts are linked to, and dequeue what is reached. That joins `seen`."""
    keys, ids, marks = ({key for kind, key in starts if kind == own} for own in (_MENTION, _ENTITY, _IDENTIFIER))
    reached: dict[str, StoredMention] = {}
    all_ids, all_marks = set[str](), set[str]()
    while keys or ids or marks:
        found = mentions.stored_by_key(connection, keys)
        reached |= {row[0]: row for row in found}
        ids = (ids | {entity for _, entity, _, _ in found if entity}) - all_ids
        marks = (marks | mentions.identifiers_of(connection, keys)) - all_marks
        all_ids |= ids
        all_marks |= marks
        keys, ids, marks = mentions.keys_linked(connection, ids, marks) - reached.keys(), set(), set()
    queued = mentions.take_unresolved(connection, all_ids | all_marks)
    seen.update(product([_MENTION], reached), product([_ENTITY, _IDENTIFIER], queued))
    return _Neighbourhood(list(reached.values()), all_ids, queued & all_ids)


def _store(
    connection: Connection, near: _Neighbourhood, groups: list[MentionGroup], later: Iterable[_Neighbourhood]
) -> None:
    """Give the groups their ids, and store what has changed. The `later` neighbourhoods are still being grouped."""
    wanted = {group.keys[0][:ID_LENGTH] for group in groups} - near.ids
    others = entities.existing_ids(connection, wanted) | relations.stale_among(connection, wanted)
    others.update(*(other.ids for other in later))
    by_id = _with_ids(groups, others, originals.provisional_ids(connection, near.ids))
    had = {key: entity for key, entity, _, _ in near.mentions}
    moved = {key: entity for entity, group in by_id.items() for key in group.keys if had[key] != entity}
    mentions.set_entities(connection, moved)
    merged = {old: entity for entity, group in by_id.items() for old in group.former_ids if old not in by_id}
    entities.save_redirects(connection, merged)
    changed = {*near.queued, *moved.values(), *filter(None, map(had.get, moved))}
    _mark_changed(connection, {entity: by_id.get(entity) or MentionGroup([], [], []) for entity in changed}, moved)


def _mark_changed(connection: Connection, groups: Mapping[str, MentionGroup], moved: Iterable[str]) -> None:
    """Store the statements of changed entities, and mark them and the others that this concerns as stale.

    An entity that is no more has an empty group. `moved` are the mentions that were of another before, or of none.
    """
    restated = relations.replace_statements(connection, {entity: own.statements for entity, own in groups.items()})
    kept = {entity for entity, own in groups.items() if entity in own.former_ids}
    new = kept - entities.existing_ids(connection, kept)  # their mentions came with their ids
    keys = {*moved, *(key for entity in new | restated.entities for key in groups[entity].keys)}
    concerned = {
        *mentions.entity_ids(connection, restated.targets).values(),
        *relations.entities_stating(connection, keys),
    }
    relations.mark_stale(connection, {*groups, *concerned})


def _with_ids(groups: list[MentionGroup], others: set[str], provisional: set[str]) -> dict[str, MentionGroup]:
    """Return the groups by their ids. Each gets the one that most of it had, if no other has taken it.

    A new id is none of `others`, which entities outside the groups have. A `provisional` id yields to the one that
    the group would have got if it had been resolved only now.
    """
    in_use = ({old for group in groups for old in group.former_ids} - provisional) | others
    by_id: dict[str, MentionGroup] = {}
    for group in groups:
        own, former = group.keys[0][:ID_LENGTH], group.former_ids
        wishes = [*filterfalse(provisional.__contains__, former), *({own} - in_use), *former]
        if (chosen := next(filterfalse(by_id.__contains__, wishes), None)) is None:
            chosen = own
            while chosen in by_id or chosen in in_use:
                chosen = digest(chosen)[:ID_LENGTH]
        by_id[chosen] = group
    return by_id


def _former_ids(group: list[Mention]) -> list[str]:
    votes: dict[str, int] = {}
    for mention in group:
        if mention.entity:
            votes[mention.entity] = votes.get(mention.entity, 0) + (PRESENTED_VOTES if mention.presented else 1)
    return sorted(votes, key=votes.__getitem__, reverse=True)

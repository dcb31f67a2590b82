"""What a correction of a relation is about: the other thing however pages spell it, and the relation's other end."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from ontocrawl.domain import Domain, Slot
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.mediator.row_values import plain
from ontocrawl.settle.entities.choices import EntityChoices
from ontocrawl.settle.entities.merging import in_order_of_authority
from ontocrawl.settle.mentions.judged import INVERSE
from ontocrawl.store.access.entities import StoredEntity, current_id, entities_by_mention
from ontocrawl.store.access.mentions import mentions_of
from ontocrawl.store.structs import Mention
from ontocrawl.values import key


def held_entity(connection: Connection, choices: EntityChoices, slot: Slot, typed: str) -> StoredEntity:
    """Return the entity in a slot that has this id or name, or that a page calls so.

    Raise OntocrawlError if none does.
    """
    held = [choice for choice in choices.merged(slot) if choice.won and choice.target]
    others = entities_by_mention(connection, {choice.target or "" for choice in held})
    named = [(choice.value, others[choice.target]) for choice in held if choice.target in others]
    entity_id = current_id(connection, typed.lower())
    for value, other in named:
        if other.id == entity_id or key(typed) in (key(plain(value)), key(other.name or "")):
            return other
    known = (other.name or other.id for _, other in named)
    raise OntocrawlError(f'{slot.name} has no value "{typed}"; {suggestion(typed, known)}')


def relation(
    connection: Connection, domain: Domain, slot: Slot, entity: StoredEntity, other: StoredEntity, right: bool
) -> tuple[dict[str, Any], dict[Mention, str]]:
    """Return the detail of the judgement, and the mentions that it is laid over."""
    own, theirs = (in_order_of_authority(mentions_of(connection, [one.id])) for one in (entity, other))
    detail, stating = _end(slot, own, other, theirs)
    sides = dict.fromkeys([*stating, *foremost(own)], "")
    inverses = [end for end in domain.slots(other.cls).values() if end.full_name in slot.inverses]
    if inverses and not right:
        # So the other end goes on denying it if the mentions at this end give way to new ones.
        detail[INVERSE], stating = _end(inverses[0], theirs, entity, own)
        sides = dict.fromkeys(stating, INVERSE) | sides
    return detail, sides


def foremost(mentions: Sequence[Mention]) -> list[Mention]:
    """Return the mentions that a correction attaches to: those that pages present, or else all."""
    return [mention for mention in mentions if mention.presented] or list(mentions)


def _end(
    slot: Slot, own: Sequence[Mention], other: StoredEntity, theirs: Sequence[Mention]
) -> tuple[dict[str, Any], list[Mention]]:
    keys = {mention.key for mention in theirs}
    said = [(mention, c.value) for mention in own for c in mention.choices.get(slot.name, ()) if c.target in keys]
    spellings = list(dict.fromkeys(value for _, value in said))
    detail = {"slot": slot.name, "value": other.name, "target": theirs[0].key, "spellings": spellings}
    return detail, [mention for mention, _ in said]

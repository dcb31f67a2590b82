"""What a correction of a relation is about: the other thing however pages spell it, and the relation's other end."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.typed_values import typed_value
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.mediator.queries.lookup import find_entities
from ontocrawl.mediator.row_values import plain
from ontocrawl.mediator.rows import entity_at, entity_named, unknown_entity
from ontocrawl.settle.entities.choices import EntityChoices
from ontocrawl.settle.entities.merging import entity_of, in_order_of_authority
from ontocrawl.settle.mentions.added import ADDED, added_mention, added_things
from ontocrawl.settle.site.whole import digest
from ontocrawl.store.access.entities import ID_LENGTH, StoredEntity, entities_by_id, headings_by_mention
from ontocrawl.store.access.judgements import last_number
from ontocrawl.store.access.mentions import insert_mentions, mentions_of
from ontocrawl.store.structs import Mention
from ontocrawl.values import key

_ID_OR_LINK = re.compile(rf"[0-9a-fA-F]{{{ID_LENGTH}}}|https?://\S+|/entities/\S+")


def held_entity(connection: Connection, choices: EntityChoices, slot: Slot, typed: str) -> StoredEntity:
    """Return the entity in a slot that has this id or name, or that a page calls so.

    Raise OntocrawlError if none does.
    """
    held = [choice for choice in choices.merged(slot) if choice.won and choice.target]
    others = headings_by_mention(connection, {choice.target or "" for choice in held})
    named = [(choice.value, others[choice.target]) for choice in held if choice.target in others]
    meant = entity_at(connection, typed)
    for value, other in named:
        if (meant and other.id == meant.id) or key(typed) in (key(plain(value)), key(other.name or "")):
            return entities_by_id(connection, [other.id])[other.id]
    known = (other.name or other.id for _, other in named)
    raise OntocrawlError(f'{slot.name} has no value "{typed}"; {suggestion(typed, known)}')


def related_entity(
    connection: Connection, domain: Domain, slot: Slot, host: str, typed: str, new: bool
) -> tuple[StoredEntity, dict[str, Any] | None]:
    """Return the entity that a typed value of a relation means, and its description if it is one that users added.

    It is added, and kept with `host`, if it is said to be `new` or no entity has a name like it. Raise OntocrawlError
    if some have, or if it is an id or a link that leads to none.
    """
    cls, added = slot.target or "", added_things(connection)
    if not new and (stored := entity_named(connection, domain, typed, cls, exactly=True)):
        keys = (mention.key for mention in mentions_of(connection, [stored.id]))
        return stored, next(filter(None, map(added.get, keys)), None)
    if _ID_OR_LINK.fullmatch(typed) or not key(typed):
        raise unknown_entity(typed, cls)
    similar = find_entities(connection, domain, cls, typed)
    if similar and not new:
        reason = f'no {cls} is called just "{typed}"; choose a similar one, or add it as new'
        raise OntocrawlError("\n".join([reason, *(f"  {one.id}  {one.name}" for one in similar), "--new adds it."]))
    naming = domain.slots(cls)[slot.rules.named_by]
    said = {
        "key": digest(ADDED, str(last_number(connection) + 1)),
        "host": host,
        "class": domain.concrete(cls),
        "slot": naming.name,
        "name": typed_value(naming, typed),
        "apart": any(key(other.name or "") == key(typed) for other in similar),
    }
    mention = added_mention(said, domain)
    mention.entity = mention.key[:ID_LENGTH]
    insert_mentions(connection, [mention])
    return entity_of([mention], domain, datetime.now(UTC)), said


def relation(
    connection: Connection, domain: Domain, slot: Slot, entity: StoredEntity, other: StoredEntity
) -> tuple[dict[str, Any], dict[Mention, str]]:
    """Return the detail of a judgement on a relation, and the mentions that it is laid over.

    It is laid at one end, and holds at both. So that it lasts as long as they do, the mentions include those that
    state the relation, and those that the other end's statements name.
    """
    own, theirs = (in_order_of_authority(mentions_of(connection, [one.id])) for one in (entity, other))
    keys, inverses = {mention.key for mention in theirs}, [inverse.name for inverse in domain.inverses(slot)]
    said = [(mention, c.value) for mention in own for c in mention.choices.get(slot.name, ()) if c.target in keys]
    named = {choice.target for mention in theirs for name in inverses for choice in mention.choices.get(name, ())}
    spellings = list(dict.fromkeys(value for _, value in said))
    detail = {"slot": slot.name, "value": other.name, "target": theirs[0].key, "spellings": spellings}
    judged = [*(mention for mention, _ in said), *(mention for mention in own if mention.key in named), *foremost(own)]
    return detail, dict.fromkeys(judged, "")


def foremost(mentions: Sequence[Mention]) -> list[Mention]:
    """Return the mentions that a correction attaches to: those that pages present, or else all."""
    return [mention for mention in mentions if mention.presented] or list(mentions)

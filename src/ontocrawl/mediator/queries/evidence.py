"""The evidence for each value in entities' rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, select

from ontocrawl.domain import Domain, Slot
from ontocrawl.mediator.row_values import Row
from ontocrawl.settle.entities.merging import in_order_of_authority
from ontocrawl.settle.values.evidence import USER, evidence_of
from ontocrawl.store.access.mentions import mentions_of
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.knowledge import mentions
from ontocrawl.store.structs import Choice, Mention


def with_evidence(
    connection: Connection, domain: Domain, rows: Iterable[Row], keys: Mapping[str, str]
) -> Iterator[Row]:
    """Yield the rows with the evidence of the slots in `keys`, under those keys.

    A list's evidence is a list in the same order.
    """
    for batch in batches(rows):
        own: dict[str | None, list[Mention]] = defaultdict(list)
        for mention in in_order_of_authority(mentions_of(connection, [row["id"] for row in batch])):
            own[mention.entity].append(mention)
        entity_of = _entities_named(connection, (mention for some in own.values() for mention in some))
        for row in batch:
            slots = (slot for slot in domain.slots(row["class"]).values() if slot.name in row and slot.name in keys)
            yield row | {keys[slot.name]: _of_slot(slot, row[slot.name], own[row["id"]], entity_of) for slot in slots}


def _entities_named(connection: Connection, naming: Iterable[Mention]) -> dict[str, str]:
    keys = {c.target for mention in naming for choices in mention.choices.values() for c in choices if c.target}
    queries = (select(mentions.c.key, mentions.c.entity).where(mentions.c.key.in_(batch)) for batch in batches(keys))
    return {key: entity for query in queries for key, entity in connection.execute(query)}


def _of_slot(slot: Slot, held: Any, own: Sequence[Mention], entity_of: Mapping[str, str]) -> Any:
    if held is None or held == []:
        return held
    said = [(mention, choice) for mention in own for choice in mention.choices.get(slot.name, ())]
    said.sort(key=lambda pair: (not pair[1].won, pair[1].field != USER, not pair[0].presented, -pair[1].weight))
    best: dict[str, Choice] = {}
    for _, choice in said:
        value = {"value": choice.value, **choice.record} if slot.rules.record and choice.record else choice.value
        best.setdefault(entity_of.get(choice.target, "") if choice.target else repr(value), choice)
    values = held if slot.rules.many else [held]
    found = [_evidence(best.get(value["id"] if slot.target else repr(value))) for value in values]
    return found if slot.rules.many else found[0]


def _evidence(choice: Choice | None) -> Row | None:
    """Return a choice's evidence.

    There is none only while settling runs, when a mention may be newer than its entity.
    """
    return None if choice is None else evidence_of(choice)

"""The evidence for each value, and its probability, in entities' rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection

from ontocrawl.domain import Domain, Slot
from ontocrawl.mediator.doubt import PROBABILITIES, rated_values, without_improbable, without_probabilities
from ontocrawl.mediator.row_values import Row, listed
from ontocrawl.settle.entities.choices import EntityChoices, choices_of
from ontocrawl.settle.values.evidence import USER, evidence_of
from ontocrawl.store.access.entities import StoredEntity, entities_by_id
from ontocrawl.store.access.mentions import entity_ids
from ontocrawl.store.dialect import batches
from ontocrawl.store.structs import Choice


def with_probabilities(connection: Connection, domain: Domain, rows: Iterable[Row]) -> Iterator[Row]:
    """Yield entities' rows with their values' probabilities, as `ontocrawl.mediator.doubt` reads them."""
    for batch in batches(rows):
        stored = entities_by_id(connection, [row["id"] for row in batch])
        yield from rated_rows(connection, domain, [(stored[row["id"]], row) for row in batch])


def rated_rows(connection: Connection, domain: Domain, pairs: Sequence[tuple[StoredEntity, Row]]) -> Iterator[Row]:
    """Do as `with_probabilities` does, for rows whose entities are at hand."""
    values = (value for entity, _ in pairs for held in entity.slots.values() for value in listed(held))
    entity_of = entity_ids(connection, {v["mention"] for v in values if isinstance(v, dict) and "mention" in v})
    for entity, row in pairs:
        slots = domain.slots(entity.cls)
        filled = (slots[name] for name in entity.slots if name in row and name in slots)
        yield row | {PROBABILITIES: {slot.name: _probabilities(slot, row, entity, entity_of) for slot in filled}}


def probable_rows(connection: Connection, domain: Domain, rows: Iterable[Row], least: float) -> Iterable[Row]:
    """Return entities' rows without the values whose probability is below `least`."""
    if not least:
        return rows
    return without_probabilities(without_improbable(with_probabilities(connection, domain, rows), least))


def with_evidence(
    connection: Connection, domain: Domain, rows: Iterable[Row], keys: Mapping[str, str]
) -> Iterator[Row]:
    """Yield the rows with the evidence of the slots in `keys`, under those keys.

    A list's evidence is a list in the same order. The rows must have their probabilities.
    """
    for batch in batches(rows):
        own = choices_of(connection, domain, [row["id"] for row in batch])
        stated = (choice for one in own.values() for slot in keys for choice in one.stated(slot))
        entity_of = entity_ids(connection, {choice.target for choice in stated if choice.target})
        for row in batch:
            slots = (slot for slot in domain.slots(row["class"]).values() if slot.name in row and slot.name in keys)
            choices = own.get(row["id"], EntityChoices([]))
            yield row | {keys[slot.name]: _of_slot(slot, row, choices, entity_of) for slot in slots}


def _probabilities(slot: Slot, row: Row, entity: StoredEntity, entity_of: Mapping[str, str]) -> list[float]:
    """Return the probability of each value that a row has in a slot. It may have fewer than its entity."""
    stored: dict[str | None, float] = {}
    for value, probability in zip(
        listed(entity.slots.get(slot.name)), entity.probabilities.get(slot.name, ()), strict=False
    ):
        stored.setdefault(entity_of.get(value["mention"]) if slot.target else repr(value), probability)
    return [stored.get(_handle(slot, value), 1.0) for value in listed(row[slot.name])]


def _of_slot(slot: Slot, row: Row, own: EntityChoices, entity_of: Mapping[str, str]) -> Any:
    if not (values := rated_values(row, slot.name)):
        return row[slot.name]
    said = [(mention, choice) for mention in own.mentions for choice in mention.choices.get(slot.name, ())]
    said.sort(key=lambda pair: (not pair[1].won, pair[1].field != USER, not pair[0].presented, -pair[1].weight))
    best: dict[str, Choice] = {}
    for choice in own.related.get(slot.name) or [choice for _, choice in said]:
        value = {"value": choice.value, **choice.record} if slot.rules.record and choice.record else choice.value
        best.setdefault(entity_of.get(choice.target, "") if choice.target else repr(value), choice)
    found = [_evidence(best.get(_handle(slot, value)), probability) for value, probability in values]
    return found if slot.rules.many else found[0]


def _handle(slot: Slot, value: Any) -> str:
    return str(value["id"]) if slot.target else repr(value)


def _evidence(choice: Choice | None, probability: float) -> Row | None:
    """Return a choice's evidence, with the probability that all its entity's mentions give the value.

    There is none only while settling runs, when a mention may be newer than its entity.
    """
    return None if choice is None else evidence_of(choice) | {"probability": probability}

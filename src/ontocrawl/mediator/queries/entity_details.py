"""All that is known of one entity: each value with the places that state it, what refers to it, and its history."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, select

from ontocrawl.domain import Domain, Slot
from ontocrawl.mediator.doubt import rated_values
from ontocrawl.mediator.queries.changes import change_row
from ontocrawl.mediator.queries.evidence import rated_rows
from ontocrawl.mediator.row_values import Row, listed
from ontocrawl.mediator.rows import rows_of
from ontocrawl.settle.entities.choices import EntityChoices, entity_choices
from ontocrawl.settle.values.evidence import USER, confidence
from ontocrawl.store.access.entities import Change, StoredEntity, entities_by_id, headings_by_mention
from ontocrawl.store.schema.cells import cells
from ontocrawl.store.schema.knowledge import changes, mentions
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.values import key

MOST_CHANGES, MOST_REFERRERS = 100, 20


@dataclass(frozen=True, slots=True)
class ValueOption:
    """A value that won its slot or lost it. `handle` names it in a request: for a relation, by the other's id."""

    handle: str
    value: Any
    won: bool
    #: The user's latest word on it: right, wrong or none.
    judged: bool | None
    #: Where pages state it, the weightiest first.
    statements: list[Choice]
    #: How likely it is to be right.
    probability: float

    @property
    def confidence(self) -> float:
        return float(self.judged) if self.judged is not None else confidence(self.statements[0].weight)


@dataclass(frozen=True, slots=True)
class Referrers:
    """The entities of one class that have this one in a slot."""

    cls: str
    slot: str
    count: int
    first: list[StoredEntity]


@dataclass(frozen=True, slots=True)
class ValueGroup:
    """Values of one slot, each with its probability. Relations that have ended are a group of their own."""

    slot: Slot
    #: The choice that says that they have ended.
    past: str | None
    values: list[tuple[Any, float]]


def handle_of(value: Any) -> str:
    """Return the text that names a row's value in a request."""
    return str(value.get("id", value.get("value")) if isinstance(value, dict) else value)


class EntityDetails:
    """One entity's row, candidates, referrers and history."""

    def __init__(self, connection: Connection, domain: Domain, entity: StoredEntity) -> None:
        self._connection, self._domain, self.entity = connection, domain, entity
        self.slots = domain.shown_slots(entity.cls)

    @cached_property
    def row(self) -> Row:
        return rows_of(self._connection, self._domain, [self.entity])[0]

    @cached_property
    def rated_row(self) -> Row:
        """The row with its values' probabilities."""
        return next(rated_rows(self._connection, self._domain, [(self.entity, self.row)]))

    @property
    def mentions(self) -> list[Mention]:
        return self.choices.mentions

    @cached_property
    def choices(self) -> EntityChoices:
        return entity_choices(self._connection, self._domain, self.entity.id)

    def groups(self) -> Iterator[ValueGroup]:
        """Yield the row's values: the slots of one value first, and current relations before past ones."""
        for slot in sorted(self.slots.values(), key=lambda slot: slot.rules.many):
            groups: dict[str | None, list[tuple[Any, float]]] = {None: []}
            for value, probability in rated_values(self.rated_row, slot.name):
                past = self._domain.past_choice(slot, value) if slot.target else None
                groups.setdefault(past, []).append((value, probability))
            yield from (ValueGroup(slot, past, values) for past, values in groups.items() if values)

    def table_filters(self, group: ValueGroup, inverse: Slot) -> list[str]:
        """Return the conditions that choose a group's related things by the slot that points back."""
        field = next((name for name, kind in group.slot.fields.items() if kind == "choice"), None)
        ended = {self._domain.past_choice(group.slot, value) for value in listed(self.row[group.slot.name])}
        on_field = [f"{inverse.name}.{field}{'=' if group.past else '!='}{past}" for past in ended if past]
        return [f"{inverse.name}={self.entity.id}", *on_field]

    def options(self, slot: str) -> list[ValueOption]:
        """Return the winners in the row's order, then the losers by weight."""
        choices = [c for c in self.choices.stated(slot) if c.value is not None or c.target]
        others = headings_by_mention(self._connection, {choice.target for choice in choices if choice.target})
        groups: dict[str, list[Choice]] = defaultdict(list)
        for choice in sorted(choices, key=lambda choice: -choice.weight):
            groups[key(other.id if (other := others.get(choice.target or "")) else str(choice.value))].append(choice)
        winners = {key(handle): handle for handle in map(handle_of, listed(self.row.get(slot)))}
        rated = {key(handle_of(value)): probability for value, probability in rated_values(self.rated_row, slot)}
        left = 1.0 if self.slots[slot].rules.many else round(1 - sum(rated.values()), 2)
        options = []
        for name in dict.fromkeys([*(name for name in winners if name in groups), *groups]):
            first = groups[name][0]
            other, judged = others.get(first.target or ""), first.won if first.field == USER else None
            handle = winners.get(name) or (other.id if other else str(first.value))
            stated = [choice for choice in groups[name] if choice.field != USER or (choice.won and choice.url)]
            value, probability = other.name if other else first.value, rated.get(name, min(first.probability, left))
            options.append(ValueOption(handle, value, name in winners, judged, stated, probability))
        return options

    def confirmed(self) -> set[tuple[str, str]]:
        """Return the slots, each with a value's key, that a user has vouched for."""
        said = ((slot, choice) for slot in self.slots for choice in self.choices.stated(slot))
        return {(slot, key(str(choice.value))) for slot, choice in said if choice.field == USER and choice.won}

    def referrers(self) -> list[Referrers]:
        """Return the entities that refer to this one, except those that its own slots show already."""
        own = select(mentions.c.key).where(mentions.c.entity == self.entity.id)
        mirrored = {slot.full_name for slot in self.slots.values()}
        groups: dict[tuple[str, str], set[str]] = defaultdict(set)
        for entity, cls, slot in self._connection.execute(
            select(cells.c.entity, cells.c.cls, cells.c.slot).where(cells.c.target.in_(own))
        ):
            if (held := self._domain.slots(cls).get(slot)) and mirrored.isdisjoint(held.inverses):
                groups[held.owner, slot].add(entity)
        firsts = {name: sorted(ids)[:MOST_REFERRERS] for name, ids in sorted(groups.items())}
        stored = entities_by_id(self._connection, (entity for ids in firsts.values() for entity in ids))
        return [Referrers(*name, len(groups[name]), [stored[one] for one in ids]) for name, ids in firsts.items()]

    def history(self) -> list[Row]:
        """Return the latest changes, newest first."""
        query = select(*(changes.c[name] for name in Change.__slots__)).where(changes.c.entity == self.entity.id)
        rows = self._connection.execute(query.order_by(changes.c.id.desc()).limit(MOST_CHANGES))
        return [change_row(Change(*row)) for row in rows]

"""Makes a relation and its inverse one fact.

Each entity's own mentions make statements, which are stored. Both ends take their values from the same statements by
the same rules, so they agree: a user's latest word holds, whichever end it was said at, and a slot of one value keeps
only its best, which the other ends of the rest lose too. An inverse that several slots share holds what any of
them does.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.entities.merging import in_order_of_authority, ranked_choices
from ontocrawl.settle.mentions.of_wholes import HEARSAY
from ontocrawl.settle.values.evidence import USER
from ontocrawl.store.access.mentions import mentions_of
from ontocrawl.store.access.relations import RelationStatement, ResolvedStatement, statements_around
from ontocrawl.store.structs import Choice, Mention


class _Said(NamedTuple):
    """A statement as one of its ends sees it."""

    #: The entity at the other end, or None where a user has emptied the slot.
    other: str | None
    choice: Choice
    #: The other's slot, if it is stated there.
    stated_in: str | None = None


class _Standing(NamedTuple):
    """A related entity that no user has rejected."""

    other: str | None
    choice: Choice
    #: Its slots that state the relation from its end.
    ends: list[Slot]


@lru_cache(maxsize=1024)
def paired_slots(domain: Domain, cls: str) -> list[Slot]:
    """Return a class's relations that have an inverse."""
    return [slot for slot in domain.slots(cls).values() if slot.inverses]


def statements_of(mentions: Sequence[Mention], domain: Domain) -> Iterator[RelationStatement]:
    """Yield what an entity's mentions, in order of authority, say in the relations that have an inverse."""
    cls, filled = mentions[0].cls, {name for mention in mentions for name in mention.choices}
    for slot in (slot for slot in paired_slots(domain, cls) if slot.name in filled):
        ranked = [(m, c) for m, c in ranked_choices(mentions, slot.name, slot.rules.many) if c.won and c.target]
        # Merging knows values by name, and so keeps only one of the words on two namesakes.
        said = ((m, c) for m in mentions for c in m.choices.get(slot.name, ()) if c.field == USER)
        words = {(c.weight, c.target, c.won): (m, c) for m, c in reversed(list(said))}
        placed = {(c.weight, c.target, c.won) for _, c in ranked}
        naming = domain.inverses(slot)[0].rules.named_by
        for mention, choice in (*ranked, *(pair for word, pair in words.items() if word not in placed)):
            yield RelationStatement(cls, slot.name, mention.key, mention.presented, mention.value(naming), choice)


class RelationGraph:
    """The statements around some entities, which are given by their mentions in order of authority."""

    def __init__(self, connection: Connection, domain: Domain, groups: Mapping[str, Sequence[Mention]]) -> None:
        self._connection, self._domain, self._groups = connection, domain, groups
        self._classes = {entity: group[0].cls for entity, group in groups.items()}
        #: The slots in which one entity names another.
        self._naming: dict[tuple[str, str | None], set[str]] = defaultdict(set)
        self._own: dict[str, list[ResolvedStatement]] = defaultdict(list)
        self._others: dict[str, list[ResolvedStatement]] = defaultdict(list)
        self._best: dict[tuple[str, Slot], str | None] = {}
        ids = {entity for entity, group in groups.items() if paired_slots(domain, group[0].cls)}
        self._load(ids)
        # Where the other end takes one value, its other statements decide whether that is this entity.
        ends = ((id_, slot) for id_ in ids for slot in paired_slots(domain, groups[id_][0].cls))
        rivalled = {said.other for id_, slot in ends if self._single_inverses(slot) for said in self._said(id_, slot)}
        self._load(set(filter(None, rivalled)) - ids)

    def values(self, entity: str, slot: Slot) -> list[Choice]:
        """Return a choice for each related entity, in order. Those that a slot of one value passed over have lost."""
        values = []
        for place, (other, choice, ends) in enumerate(self._standing(entity, slot)):
            returned = (end.rules.many or self._best_of(other, end) == entity for end in ends if other)
            has_won = (not ends or any(returned)) and (slot.rules.many or not place)
            values.append(choice if has_won else replace(choice, won=False))
        return values

    def told(self, entity: str, slot: Slot) -> list[Choice]:
        """Return all that other entities' mentions say of an entity's slot, with users' words that reject a value."""
        return [said.choice for said in self._told(entity, slot)]

    def _load(self, ids: Collection[str]) -> None:
        for resolved in statements_around(self._connection, ids):
            self._classes.setdefault(resolved.entity, resolved.statement.cls)
            if resolved.statement.choice.won:
                self._naming[resolved.entity, resolved.other].add(resolved.statement.slot)
            if resolved.entity in ids:
                self._own[resolved.entity].append(resolved)
            if resolved.other and resolved.other in ids:
                self._others[resolved.other].append(resolved)

    def _single_inverses(self, slot: Slot) -> list[Slot]:
        return [inverse for inverse in self._domain.inverses(slot) if not inverse.rules.many]

    def _best_of(self, entity: str, slot: Slot) -> str | None:
        if (entity, slot) not in self._best:
            self._best[entity, slot] = next((one.other for one in self._standing(entity, slot)), None)
        return self._best[entity, slot]

    def _standing(self, entity: str, slot: Slot) -> list[_Standing]:
        """Return the related entities that no user has rejected, each with its best choice, the best first."""
        by_other: dict[str | None, list[_Said]] = defaultdict(list)
        for said in self._said(entity, slot):
            by_other[said.other].append(said)
        standing = []
        for other, own in by_other.items():
            ends = self._ends(entity, slot, other) if other else []
            about = {end: [said.choice for said in own if said.stated_in in (None, end.name)] for end in ends}
            won = {end: choice for end, choices in about.items() if choices and (choice := _joined(choices)).won}
            if won:
                standing.append(_Standing(other, next(iter(won.values())), list(won)))
            elif not ends and (choice := _joined([said.choice for said in own])).won:
                standing.append(_Standing(other, choice, []))
        if not slot.rules.many:
            standing.sort(key=lambda one: -one.choice.weight if one.choice.field == USER else 0)
        return standing

    def _ends(self, entity: str, slot: Slot, other: str) -> list[Slot]:
        """Return the slots of `other` that stand for it being in an entity's slot.

        Of several that share the inverse, those are the ones in which it names the entity, or else the default.
        """
        if len(slot.inverses) == 1:
            return self._domain.inverses(slot)
        if other not in self._classes:
            self._classes[other] = in_order_of_authority(mentions_of(self._connection, [other]))[0].cls
        sharing = _sharing(self._domain, slot, self._classes[other])
        return [end for end in sharing if end.name in self._naming[other, entity]] or sharing[:1]

    def _said(self, entity: str, slot: Slot) -> list[_Said]:
        own = (resolved for resolved in self._own.get(entity, ()) if resolved.statement.slot == slot.name)
        return [*(_Said(resolved.other, resolved.statement.choice) for resolved in own), *self._told(entity, slot)]

    def _told(self, entity: str, slot: Slot) -> list[_Said]:
        """Return other entities' statements, in an order that no id has a part in. Those with own pages come first."""
        shares = ((one, self._share(one, entity, slot)) for one in self._others.get(entity, ()))
        told = [(one, share) for one, share in shares if share]
        named = self._groups[entity] if slot.rules.many and len(told) > 1 else ()
        places = {mention.key: place for place, mention in enumerate(named)}

        def rank(resolved: ResolvedStatement) -> tuple[bool, int, float, str]:
            statement, choice = resolved.statement, resolved.statement.choice
            return not statement.presented, places.get(choice.target or "", 0), -choice.weight, statement.mention

        told.sort(key=lambda pair: rank(pair[0]))
        return [_Said(one.entity, _turned(one.statement, slot, share), one.statement.slot) for one, share in told]

    def _share(self, resolved: ResolvedStatement, entity: str, slot: Slot) -> float:
        """Return how likely a statement is to be about a slot at its other end. A rejection is about them all."""
        statement, choice = resolved.statement, resolved.statement.choice
        stating = self._domain.slots(statement.cls).get(statement.slot)
        if stating is None or slot.full_name not in stating.inverses:
            return 0
        if len(stating.inverses) == 1 or not choice.won:
            return 1
        if slot not in self._ends(resolved.entity, stating, entity):
            return 0
        is_sure = choice.field == USER or slot.name in (stating.rules.inverse, *self._naming[entity, resolved.entity])
        return 1 if is_sure else 1 / len(_sharing(self._domain, stating, self._classes[entity]))


@lru_cache(maxsize=1024)
def _sharing(domain: Domain, slot: Slot, cls: str) -> list[Slot]:
    """Return a class's inverses of a slot. First is the default: the one that it names, or else one of many values."""
    sharing = (end for end in paired_slots(domain, cls) if end.full_name in slot.inverses)
    return sorted(sharing, key=lambda end: (end.name != slot.rules.inverse, not end.rules.many))


def _turned(statement: RelationStatement, slot: Slot, share: float) -> Choice:
    """Return a statement as a value of the inverse `slot`, with a share of its probability."""
    choice = statement.choice
    if share < 1:
        choice = replace(choice, probability=round(choice.probability * share, 2))
    record = {name: value for name, value in (choice.record or {}).items() if name in slot.fields}
    weight = choice.weight if choice.field == USER else choice.weight - HEARSAY
    return replace(choice, value=statement.name, target=statement.mention, weight=weight, record=record or None)


def _joined(choices: list[Choice]) -> Choice:
    """Return what stands of all that is said of one related entity: a user's latest word, or else the first."""
    if len(choices) == 1:
        return choices[0]
    words = (choice for choice in choices if choice.field == USER)
    # Both ends see the statements in their own order, and must agree on the fields.
    record: dict[str, object] = {}
    for choice in sorted(choices, key=lambda choice: (-choice.probability, choice.url, choice.start)):
        record |= {name: value for name, value in (choice.record or {}).items() if record.get(name) is None}
    return replace(max(words, key=lambda word: (word.weight, word.won), default=choices[0]), record=record or None)

"""Makes a relation and its inverse one fact.

Each entity's own mentions make statements, which are stored. Both ends take their values from the same statements by
the same rules, so they agree: a user's latest word holds, whichever end it was said at, and a slot of one value keeps
only its best, which the other ends of the rest lose too. An inverse that several slots share holds what any of
them does.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.mentions.of_wholes import HEARSAY
from ontocrawl.settle.values.evidence import USER
from ontocrawl.store.access.relations import RelationStatement, ResolvedStatement
from ontocrawl.store.structs import Choice, Mention

#: A statement, and its choice as one of its ends sees it.
_Said = tuple[ResolvedStatement, Choice]
#: A related entity that no user has rejected, its best choice, and its slots that state the relation from its end.
_Standing = tuple[str | None, Choice, list[Slot]]


@lru_cache(maxsize=1024)
def paired_slots(domain: Domain, cls: str) -> list[Slot]:
    """Return a class's relations that have an inverse."""
    return [slot for slot in domain.slots(cls).values() if slot.inverses]


class RelationGraph:
    """The statements around some entities, which are given by their mentions in order of authority.

    `statements` and `classes` are those of their `Surroundings`.
    """

    def __init__(
        self,
        domain: Domain,
        groups: Mapping[str, Sequence[Mention]],
        statements: Sequence[ResolvedStatement],
        classes: Mapping[str, str],
    ) -> None:
        self._domain, self._groups, self._statements, self._given_classes = domain, groups, statements, classes
        #: An entity's own statements by a slot's name, and those of others that may be about it by its full name.
        self._stated: dict[tuple[str, str], list[ResolvedStatement]] = defaultdict(list)
        self._best: dict[tuple[str, Slot], str | None] = {}
        for resolved in statements:
            statement = resolved.statement
            self._stated[resolved.entity, statement.slot].append(resolved)
            if resolved.other:
                for name in _inverse_names(domain, statement.cls, statement.slot):
                    self._stated[resolved.other, name].append(resolved)

    def stated_slots(self) -> Iterator[tuple[str, Slot]]:
        """Yield each of the entities with each of its relations that has an inverse, and statements at either end."""
        for entity, name in self._stated:
            own = self._groups.get(entity)
            slot = _paired_by_name(self._domain, own[0].cls).get(name) if own else None
            if slot and (name == slot.name or (entity, slot.name) not in self._stated):
                yield entity, slot

    def values(self, entity: str, slot: Slot) -> tuple[list[Choice], list[Choice]]:
        """Return a choice for each related entity, in order, and all that other entities say of the slot.

        Of the first, those that a slot of one value passed over have lost. The second has users' rejections too.
        """
        told, values = self._told(entity, slot), list[Choice]()
        many, is_rivalled = slot.rules.many, _has_single_inverse(self._domain, slot)
        for other, choice, ends in self._standing(entity, slot, told):
            has_won = many or not values
            if has_won and is_rivalled and other and ends:
                has_won = any(end.rules.many or self._best_of(other, end) == entity for end in ends)
            values.append(choice if has_won else replace(choice, won=False))
        return values, [choice for _, choice in told]

    def stated(self, entity: str, name: str) -> list[Choice]:
        """Return what an entity's own statements say of a slot."""
        return [resolved.statement.choice for resolved in self._stated.get((entity, name), ())]

    def passed_on(self, mention: str, name: str) -> list[Choice]:
        """Return the values that the entity of a related mention has in a slot that others inherit from."""
        return self.stated(self._entities.get(mention, ""), name)

    @cached_property
    def _entities(self) -> dict[str | None, str]:
        """The entity of each mention at an end of a statement."""
        targets = {one.statement.choice.target: one.other for one in self._statements if one.other}
        return targets | {one.statement.mention: one.entity for one in self._statements}

    @cached_property
    def _classes(self) -> dict[str, str]:
        stating = {one.entity: one.statement.cls for one in self._statements}
        return {**self._given_classes, **stating, **{entity: own[0].cls for entity, own in self._groups.items()}}

    @cached_property
    def _naming(self) -> dict[tuple[str, str | None], set[str]]:
        """The slots in which one entity names another."""
        naming = defaultdict(set)
        for resolved in self._statements:
            if resolved.statement.choice.won:
                naming[resolved.entity, resolved.other].add(resolved.statement.slot)
        return naming

    def _best_of(self, entity: str, slot: Slot) -> str | None:
        if (entity, slot) not in self._best:
            standing = self._standing(entity, slot, self._told(entity, slot))
            self._best[entity, slot] = standing[0][0] if standing else None
        return self._best[entity, slot]

    def _standing(self, entity: str, slot: Slot, told: Iterable[_Said]) -> list[_Standing]:
        """Return the related entities that no user has rejected, the best first."""
        by_other: dict[str | None, list[_Said]] = defaultdict(list)
        for resolved in self._stated.get((entity, slot.name), ()):
            by_other[resolved.other].append((resolved, resolved.statement.choice))
        for said in told:
            by_other[said[0].entity].append(said)
        standing, inverses = [], _inverses(self._domain, slot)
        for other, own in by_other.items():
            if len(inverses) == 1 or not other:
                choice, ends = _joined(own), inverses
            else:
                choice, ends = self._joined_by_end(entity, slot, other, own)
            if choice.won:
                standing.append((other, choice, ends))
        if not slot.rules.many:
            standing.sort(key=lambda one: -one[1].weight if one[1].field == USER else 0)
        return standing

    def _joined_by_end(self, entity: str, slot: Slot, other: str, own: list[_Said]) -> tuple[Choice, list[Slot]]:
        """Return what stands of all that is said in a slot with several inverses, and in which of those."""
        if not (ends := self._ends(entity, slot, other)):
            return _joined(own), []
        about = {end: [said for said in own if _is_about(said, end)] for end in ends}
        won = {end: choice for end, said in about.items() if said and (choice := _joined(said)).won}
        return next(iter(won.values()), replace(own[0][1], won=False)), list(won)

    def _ends(self, entity: str, slot: Slot, other: str) -> list[Slot]:
        """Return those of a slot's several inverses that stand for `other` being in it.

        They are the ones in which it names the entity, or else the default.
        """
        sharing = _sharing(self._domain, slot, self._classes[other])
        return [end for end in sharing if end.name in self._naming[other, entity]] or sharing[:1]

    def _told(self, entity: str, slot: Slot) -> list[_Said]:
        """Return other entities' statements, in an order that no id has a part in. Those with own pages come first."""
        told = self._stated.get((entity, slot.full_name), ())
        if len(told) > 1:
            places = {mention.key: at for at, mention in enumerate(self._groups[entity])} if slot.rules.many else {}

            def rank(resolved: ResolvedStatement) -> tuple[bool, int, float, str]:
                statement, choice = resolved.statement, resolved.statement.choice
                return not statement.presented, places.get(choice.target or "", 0), -choice.weight, statement.mention

            told = sorted(told, key=rank)
        if not _is_shared_inverse(self._domain, slot):
            return [(one, _inverted(one.statement, slot, 1)) for one in told]
        return [
            (one, _inverted(one.statement, slot, share)) for one in told if (share := self._share(one, entity, slot))
        ]

    def _share(self, resolved: ResolvedStatement, entity: str, slot: Slot) -> float:
        """Return how likely a statement is to be about a slot at its other end. A rejection is about them all."""
        statement, choice = resolved.statement, resolved.statement.choice
        stating = self._domain.slots(statement.cls)[statement.slot]
        if len(stating.inverses) == 1 or not choice.won:
            return 1
        if slot not in self._ends(resolved.entity, stating, entity):
            return 0
        is_sure = choice.field == USER or slot.name in (stating.rules.inverse, *self._naming[entity, resolved.entity])
        return 1 if is_sure else 1 / len(_sharing(self._domain, stating, self._classes[entity]))


@lru_cache(maxsize=1024)
def _paired_by_name(domain: Domain, cls: str) -> dict[str, Slot]:
    return {name: slot for slot in paired_slots(domain, cls) for name in (slot.name, slot.full_name)}


@lru_cache(maxsize=4096)
def _inverse_names(domain: Domain, cls: str, name: str) -> tuple[str, ...]:
    """Return the full names of a slot's inverses, or none if the domain no longer has the slot."""
    return slot.inverses if (slot := domain.slots(cls).get(name)) else ()


@lru_cache(maxsize=1024)
def _inverses(domain: Domain, slot: Slot) -> list[Slot]:
    return domain.inverses(slot)


@lru_cache(maxsize=1024)
def _has_single_inverse(domain: Domain, slot: Slot) -> bool:
    return not all(inverse.rules.many for inverse in domain.inverses(slot))


@lru_cache(maxsize=1024)
def _is_shared_inverse(domain: Domain, slot: Slot) -> bool:
    """Return whether a statement that may be about a slot may be about another one too."""
    return any(len(inverse.inverses) > 1 for inverse in domain.inverses(slot))


@lru_cache(maxsize=1024)
def _sharing(domain: Domain, slot: Slot, cls: str) -> list[Slot]:
    """Return a class's inverses of a slot. First is the default: the one that it names, or else one of many values."""
    sharing = (end for end in paired_slots(domain, cls) if end.full_name in slot.inverses)
    return sorted(sharing, key=lambda end: (end.name != slot.rules.inverse, not end.rules.many))


def _inverted(statement: RelationStatement, slot: Slot, share: float) -> Choice:
    """Return a statement as a value of the inverse `slot`, with a share of its probability."""
    choice = statement.choice
    if share < 1:
        choice = replace(choice, probability=round(choice.probability * share, 2))
    record = choice.record and {name: value for name, value in choice.record.items() if name in slot.fields}
    weight = choice.weight if choice.field == USER else choice.weight - HEARSAY
    return replace(choice, value=statement.name, target=statement.mention, weight=weight, record=record or None)


def _is_about(said: _Said, end: Slot) -> bool:
    """Return whether something was said in one of the other end's slots, or at this end, where it is about them all."""
    statement = said[0].statement
    return said[1] is statement.choice or statement.slot == end.name


def _joined(said: list[_Said]) -> Choice:
    """Return what stands of all that is said of one related entity: a user's latest word, or else the first."""
    if len(said) == 1:
        return said[0][1]
    words = (choice for _, choice in said if choice.field == USER)
    # Both ends see the statements in their own order, and must agree on the fields.
    record: dict[str, object] = {}
    for _, choice in sorted(said, key=lambda s: (-s[1].probability, s[1].url, s[0].statement.mention, s[0].place)):
        record |= {name: value for name, value in (choice.record or {}).items() if record.get(name) is None}
    return replace(max(words, key=lambda word: (word.weight, word.won), default=said[0][1]), record=record or None)

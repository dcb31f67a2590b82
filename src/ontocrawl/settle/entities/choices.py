"""An entity's choices: those of its own mentions, the inverses of others' relations, and those that it inherits."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import starmap

from msgspec.structs import replace
from sqlalchemy import Connection

from ontocrawl.agents.reasons import note
from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.entities.inverses import RelationGraph
from ontocrawl.settle.entities.merging import in_order_of_authority, merged_choices
from ontocrawl.settle.entities.statements import inheriting_slots, with_evidence
from ontocrawl.settle.entities.surroundings import Surroundings, surroundings_of
from ontocrawl.settle.mentions.of_wholes import HEARSAY
from ontocrawl.settle.values.evidence import ECHO, USER
from ontocrawl.store.access.mentions import mentions_by_key, mentions_of, unpacked
from ontocrawl.store.access.relations import unpacked_statements
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.values import key


@dataclass(slots=True)
class EntityChoices:
    """All that is said of one entity."""

    #: In order of authority.
    mentions: list[Mention]
    #: The merged choices of the slots that related entities have a say in. A relation has only those that are stated.
    related: dict[str, list[Choice]] = field(default_factory=dict)
    #: What related entities say of those slots.
    told: dict[str, list[Choice]] = field(default_factory=dict)

    def merged(self, slot: Slot) -> list[Choice]:
        """Return a slot's winners, then its losers."""
        if not (slot.inverses or slot.name in self.related):
            return merged_choices(self.mentions, slot.name, slot.rules.many)
        values = self.related.get(slot.name, [])
        if slot.inverses and (lost := [c for c in merged_choices(self.mentions, slot.name, many=True) if not c.won]):
            named = {key(str(choice.value)) for choice in values}
            values = [*values, *(choice for choice in lost if key(str(choice.value)) not in named)]
        return sorted(values, key=lambda choice: not choice.won)

    def stated(self, slot: str) -> list[Choice]:
        """Return every choice for a slot, however many give the same value.

        A rejection that format 0001 stored takes the statement out of the other end, so its echo is then the evidence.
        """
        own = [choice for mention in self.mentions for choice in mention.choices.get(slot, ())]
        rejected = {choice.value for choice in own if choice.field == USER and choice.target and not choice.won}
        rejected -= {choice.value for choice in self.told.get(slot, ())} if rejected else set()
        echoes = (replace(c, field=None, won=False) for c in own if c.field == ECHO and c.value in rejected)
        return [*(choice for choice in own if choice.field != ECHO), *echoes, *self.told.get(slot, ())]


def choices_in(domain: Domain, around: Surroundings) -> dict[str, EntityChoices]:
    """Return the choices of the entities whose surroundings are given, without their evidence."""
    groups = _grouped([unpacked(*row, skim=True) for row in around.mentions])
    graph = RelationGraph(domain, groups, unpacked_statements(around.statements), around.classes)
    return _choices(domain, groups, graph)


def choices_of(connection: Connection, domain: Domain, ids: Collection[str]) -> dict[str, EntityChoices]:
    """Return the choices of those of some entities that have mentions, with all their evidence."""
    around = surroundings_of(connection, domain, ids)
    own, bare = list(starmap(unpacked, around.mentions)), unpacked_statements(around.statements)
    others = mentions_by_key(connection, {one.statement.mention for one in bare} - {mention.key for mention in own})
    groups = _grouped(own)
    return _choices(domain, groups, RelationGraph(domain, groups, with_evidence(bare, own + others), around.classes))


def entity_choices(connection: Connection, domain: Domain, entity: str) -> EntityChoices:
    """Return one entity's choices. While settling runs, it may have none."""
    return choices_of(connection, domain, [entity]).get(entity, EntityChoices([]))


def grouped_mentions(connection: Connection, ids: Iterable[str]) -> dict[str, list[Mention]]:
    """Return each entity's mentions in order of authority."""
    return _grouped(mentions_of(connection, ids))


def _grouped(mentions: Iterable[Mention]) -> dict[str, list[Mention]]:
    groups: dict[str, list[Mention]] = defaultdict(list)
    for mention in in_order_of_authority(mentions):
        groups[mention.entity or ""].append(mention)
    return dict(groups)


def _choices(domain: Domain, groups: Mapping[str, list[Mention]], graph: RelationGraph) -> dict[str, EntityChoices]:
    found = {entity: EntityChoices(own) for entity, own in groups.items()}
    for entity, slot in graph.stated_slots():
        found[entity].related[slot.name], found[entity].told[slot.name] = graph.values(entity, slot)
    for entity, choices in found.items():
        for slot in inheriting_slots(domain, cls := choices.mentions[0].cls):
            for relation, name in slot.inherits:
                for link in _current_links(entity, choices, domain.slots(cls)[relation], graph, domain):
                    if values := graph.passed_on(link.target or "", name):
                        _inherit(choices, slot, [_inherited(value, name, link, relation) for value in values])
    return found


def _current_links(
    entity: str, choices: EntityChoices, relation: Slot, graph: RelationGraph, domain: Domain
) -> list[Choice]:
    """Return the values of an entity's relation, but for those that have ended."""
    if relation.inverses:
        links = choices.related.get(relation.name, [])
    else:
        won = {choice.target for choice in choices.merged(relation) if choice.won}
        links = [link for link in graph.stated(entity, relation.name) if link.target in won]
    return [link for link in links if link.won and link.target and not domain.past_choice(relation, link.record)]


def _inherited(value: Choice, name: str, link: Choice, relation: str) -> Choice:
    """Return a related thing's value with its evidence, or with the relation's if only a user gave the value."""
    evidence = link if value.field == USER else value
    why = f"is the {name} of {link.value or 'a related thing'}, inherited through {relation}".replace("_", " ")
    return replace(
        evidence,
        value=value.value,
        weight=min(value.weight - HEARSAY, link.weight),
        reasons=(*evidence.reasons, note(why)),
        record=None,
        target=None,
        probability=round(value.probability * link.probability, 2),
    )


def _inherit(choices: EntityChoices, slot: Slot, inherited: list[Choice]) -> None:
    """Add inherited values to a slot. They lose to any that it has, and to a user's word against them."""
    held = choices.merged(slot)
    for choice in inherited:
        same = [other for other in held if other.value is not None and slot.key(other.value) == slot.key(choice.value)]
        is_open = slot.rules.many or not any(other.won for other in held)
        if is_open and not any(other.won or other.field == USER for other in same):
            held = [*(other for other in held if other not in same), choice]
        elif not same:
            held = [*held, replace(choice, won=False)]
    choices.related[slot.name] = sorted(held, key=lambda choice: not choice.won)
    choices.told.setdefault(slot.name, []).extend(inherited)

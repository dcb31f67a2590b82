"""An entity's choices: those of its own mentions, the inverses of others' relations, and those that it inherits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec.structs import replace
from sqlalchemy import Connection

from ontocrawl.agents.reasons import note
from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.entities.inverses import RelationGraph, paired_slots
from ontocrawl.settle.entities.merging import in_order_of_authority, merged_choices
from ontocrawl.settle.mentions.of_wholes import HEARSAY
from ontocrawl.settle.values.evidence import ECHO, USER
from ontocrawl.store.access.mentions import entity_ids, mentions_of
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.values import key


@dataclass(slots=True)
class EntityChoices:
    """All that is said of one entity."""

    #: In order of authority.
    mentions: list[Mention]
    #: The merged choices of the slots that related entities have a say in.
    related: dict[str, list[Choice]] = field(default_factory=dict)
    #: What related entities say of those slots.
    told: dict[str, list[Choice]] = field(default_factory=dict)

    def merged(self, slot: Slot) -> list[Choice]:
        """Return a slot's winners, then its losers."""
        if slot.name in self.related:
            return self.related[slot.name]
        return merged_choices(self.mentions, slot.name, slot.rules.many)

    def stated(self, slot: str) -> list[Choice]:
        """Return every choice for a slot, however many give the same value.

        A rejection that format 0001 stored takes the statement out of the other end, so its echo is then the evidence.
        """
        own = [choice for mention in self.mentions for choice in mention.choices.get(slot, ())]
        rejected = {choice.value for choice in own if choice.field == USER and choice.target and not choice.won}
        rejected -= {choice.value for choice in self.told.get(slot, ())} if rejected else set()
        echoes = (replace(c, field=None, won=False) for c in own if c.field == ECHO and c.value in rejected)
        return [*(choice for choice in own if choice.field != ECHO), *echoes, *self.told.get(slot, ())]


def choices_of(connection: Connection, domain: Domain, ids: Iterable[str]) -> dict[str, EntityChoices]:
    """Return the choices of those of some entities that have mentions."""
    groups = grouped_mentions(connection, ids)
    graph, found = RelationGraph(connection, domain, groups), {id_: EntityChoices(own) for id_, own in groups.items()}
    for entity, choices in found.items():
        _add_inverses(entity, choices, graph, domain)
    _add_inherited(connection, domain, found.values())
    return found


def entity_choices(connection: Connection, domain: Domain, entity: str) -> EntityChoices:
    """Return one entity's choices. While settling runs, it may have none."""
    return choices_of(connection, domain, [entity]).get(entity, EntityChoices([]))


def grouped_mentions(connection: Connection, ids: Iterable[str]) -> dict[str, list[Mention]]:
    """Return each entity's mentions in order of authority."""
    groups: dict[str, list[Mention]] = defaultdict(list)
    for mention in in_order_of_authority(mentions_of(connection, ids)):
        groups[mention.entity or ""].append(mention)
    return dict(groups)


@lru_cache(maxsize=1024)
def is_inherited_from(domain: Domain, cls: str) -> bool:
    """Return whether other things may inherit a value from one of a class."""
    heirs = ((heir, slot) for heir in domain.classes for slot in _inheriting_slots(domain, heir))
    targets = {domain.slots(heir)[relation].target for heir, slot in heirs for relation, _ in slot.inherits}
    return not targets.isdisjoint(domain.lineage(cls))


@lru_cache(maxsize=1024)
def _inheriting_slots(domain: Domain, cls: str) -> list[Slot]:
    return [slot for slot in domain.slots(cls).values() if slot.inherits]


def _add_inverses(entity: str, choices: EntityChoices, graph: RelationGraph, domain: Domain) -> None:
    filled = {name for mention in choices.mentions for name in mention.choices}
    for slot in paired_slots(domain, choices.mentions[0].cls):
        if (told := graph.told(entity, slot)) or slot.name in filled:
            values = graph.values(entity, slot)
            named = {key(str(choice.value)) for choice in values}
            own = merged_choices(choices.mentions, slot.name, many=True)
            lost = [choice for choice in own if not choice.won and key(str(choice.value)) not in named]
            choices.related[slot.name] = sorted([*values, *lost], key=lambda choice: not choice.won)
            choices.told[slot.name] = told


def _add_inherited(connection: Connection, domain: Domain, entities: Iterable[EntityChoices]) -> None:
    links = [(choices, *link) for choices in entities for link in _current_links(choices, domain)]
    ids = entity_ids(connection, {link.target or "" for *_, link in links})
    sources = grouped_mentions(connection, set(ids.values()))
    for choices, slot, relation, name, link in links:
        source = sources.get(ids.get(link.target or "", ""), [])
        if source and (given := domain.slots(source[0].cls).get(name)):
            won = (c for c in merged_choices(source, name, given.rules.many) if c.won and c.value is not None)
            _inherit(choices, slot, [_inherited(value, name, link, relation) for value in won])


def _current_links(choices: EntityChoices, domain: Domain) -> Iterator[tuple[Slot, str, str, Choice]]:
    """Yield each slot that inherits, with a relation, the other end's slot, and a value of that relation."""
    slots: Mapping[str, Slot] = domain.slots(choices.mentions[0].cls)
    for slot in _inheriting_slots(domain, choices.mentions[0].cls):
        for relation, name in slot.inherits:
            for link in choices.merged(slots[relation]):
                if link.won and link.target and not domain.past_choice(slots[relation], link.record):
                    yield slot, relation, name, link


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

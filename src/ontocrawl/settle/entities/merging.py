"""Merges the mentions of one entity into its values."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.schema import Class
from ontocrawl.domain.vocabulary import naming_slot
from ontocrawl.settle.values.evidence import ECHO, USER, confidence
from ontocrawl.settle.values.pooling import pooled
from ontocrawl.settle.values.user_words import as_corrected
from ontocrawl.store.access.entities import StoredEntity
from ontocrawl.store.structs import Choice, Mention, Presence
from ontocrawl.values import key
from ontocrawl.values.names import name_form


def in_order_of_authority(mentions: Iterable[Mention]) -> list[Mention]:
    return sorted(mentions, key=lambda m: (not m.presented, m.presence is not Presence.LIVE, -m.score, m.key))


def merged_choices(mentions: Sequence[Mention], name: str, many: bool) -> list[Choice]:
    """Return a slot's winners, then its losers. What a thing's own pages say outranks what others say of it."""
    ranked = enumerate(ranked_choices(mentions, name, many))
    return [c if many or not place or not c.won else replace(c, won=False) for place, (_, c) in ranked]


def ranked_choices(mentions: Sequence[Mention], name: str, many: bool) -> list[tuple[Mention, Choice]]:
    """Return a slot's distinct values, each with its mention. Several may have won, even if the slot takes one."""
    ranked = [(mention, c) for mention in mentions for c in mention.choices.get(name, ()) if c.field != ECHO]
    if len(ranked) < 2:
        return ranked
    if any(mention.presence is not Presence.LIVE for mention in mentions):
        ranked = _live_first(ranked)
    if USER in [choice.field for _, choice in ranked]:
        ranked = as_corrected(ranked)
    if not many:
        ranked.sort(key=lambda pair: (not pair[1].won, pair[1].field != USER, not pair[0].presented, -pair[1].weight))
    distinct: dict[str, list[tuple[Mention, Choice]]] = defaultdict(list)
    for pair in ranked:
        choice = pair[1]
        text = f"{choice.value} {choice.record}" if choice.record and not choice.target else str(choice.value)
        distinct[key(text) if choice.value else choice.target or ""].append(pair)
    return pooled(list(distinct.values()), many)


def _live_first(ranked: list[tuple[Mention, Choice]]) -> list[tuple[Mention, Choice]]:
    """Make the values of a thing's former pages lose, if a live page of it fills the slot."""
    if not any(m.presented and m.presence is Presence.LIVE and c.won and c.field != USER for m, c in ranked):
        return ranked
    is_former = (m.presented and m.presence is not Presence.LIVE and c.field != USER for m, c in ranked)
    return [(m, replace(c, won=False) if former else c) for (m, c), former in zip(ranked, is_former, strict=True)]


def entity_of(
    mentions: Sequence[Mention], domain: Domain, now: datetime, related: Mapping[str, list[Choice]] | None = None
) -> StoredEntity:
    """Merge mentions, which are in order of authority, into an entity.

    `related` has the merged choices of the slots that related entities have a say in. If it is given, a relation
    with an inverse holds nothing else.
    """
    first, slots, probabilities = mentions[0], {}, {}
    filled = frozenset(related or ()).union(*[mention.choices for mention in mentions])
    for slot in _shown_among(domain, first.cls, filled):
        name, many = slot.name, slot.rules.many
        if related is not None and (name in related or slot.inverses):
            choices = related.get(name, [])
        else:
            choices = merged_choices(mentions, name, many)
        if slot.type == "person_name" and not (slot.target or many):
            choices = _fullest_first(choices)
        if won := [choice for choice in choices if choice.won and (choice.value is not None or choice.target)]:
            slots[name] = [_value(slot, choice) for choice in won] if many else _value(slot, won[0])
            probabilities[name] = [choice.probability for choice in won]
    pages: dict[str, None] = {}
    sources = {choice.url for mention in mentions for choices in mention.choices.values() for choice in choices}
    for mention in mentions:
        if mention.pages:
            pages |= dict.fromkeys(mention.pages)
            sources.add(mention.pages[0])
    return StoredEntity(
        first.entity or "",
        first.cls,
        _name(slots, mentions, domain),
        first.presented,
        confidence(first.score),
        list(pages),
        sorted(sources - {""}),
        slots,
        now,
        first.presented and first.presence is not Presence.LIVE,
        probabilities,
        min(map(min, probabilities.values()), default=1.0),
    )


@lru_cache(maxsize=4096)
def _shown_among(domain: Domain, cls: str, names: frozenset[str]) -> list[Slot]:
    return [slot for name, slot in domain.shown_slots(cls).items() if name in names]


def _name(values: Mapping[str, Any], mentions: Sequence[Mention], domain: Domain) -> str | None:
    """Return what an entity is called: its name, or else a value that names it too, such as its acronym.

    In a class without a slot for names, it is the first text, unless a user has rejected that.
    """
    if naming := _naming_slots(domain, mentions[0].cls):
        return next((value for value in map(values.get, naming) if isinstance(value, str)), None)
    judged = {slot for mention in mentions for slot, own in mention.choices.items() for c in own if c.field == USER}
    texts = (s for s in domain.slots(mentions[0].cls) if isinstance(values.get(s), str) or s in judged - values.keys())
    return values.get(next(texts, ""))


@lru_cache(maxsize=1024)
def _naming_slots(domain: Domain, cls: str) -> list[str]:
    """Return the slot for a class's names, then those that relations and commands name its things by."""
    if not (naming := domain.slots(cls).get("name") or naming_slot(domain, cls)):
        return []
    relations = (slot for owner in domain.classes for slot in domain.slots(owner).values() if slot.target)
    others = [slot.rules.named_by for slot in relations if domain.is_a(cls, slot.target or "")]
    others += [group[0] for group in domain.inherited(cls, "also_called", Class().also_called) if len(group) == 1]
    return list(dict.fromkeys([naming.name, *others]))


def _fullest_first(names: list[Choice]) -> list[Choice]:
    """Prefer the full form of the winning name: "Jane Doe" to "J. Doe", whoever said which."""
    if len(names) < 2 or not names[0].won or names[0].field == USER or (form := name_form(names[0].value)).is_full:
        return names
    fuller = (c for c in names if c.field != USER and (other := name_form(c.value)).is_full and other.fits(form))
    return [replace(next(fuller, names[0]), won=True, probability=names[0].probability)]


def _value(slot: Slot, choice: Choice) -> Any:
    if choice.target:
        return {"mention": choice.target, "name": choice.value, **(choice.record or {})}
    return {"value": choice.value, **choice.record} if slot.rules.record and choice.record else choice.value

"""What an entity's own mentions say that other entities' values depend on.

Those are its relations that have an inverse or that it inherits through, and the values that others inherit from it.
They are stored, so that an entity is made without the mentions of those that it is related to.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.entities.merging import ranked_choices
from ontocrawl.settle.values.evidence import USER
from ontocrawl.settle.values.pooling import Said
from ontocrawl.store.access.relations import RelationStatement, ResolvedStatement, StatementRow, statement_row
from ontocrawl.store.structs import Choice, Mention


def statements_of(mentions: Sequence[Mention], domain: Domain) -> list[StatementRow]:
    """Return the statements of an entity's mentions, which are in order of authority."""
    cls, rows = mentions[0].cls, []
    for slot, naming in _stated_among(domain, cls, frozenset[str]().union(*[mention.choices for mention in mentions])):
        for mention, choice in _related(mentions, slot) if slot.target else _passed_on(mentions, slot):
            name, bare = mention.value(naming), choice.without_evidence()
            rows.append(statement_row(RelationStatement(cls, slot.name, mention.key, mention.presented, name, bare)))
    return rows


def with_evidence(statements: Sequence[ResolvedStatement], stating: Iterable[Mention]) -> list[ResolvedStatement]:
    """Return some statements with their evidence, which the mentions that make them have."""
    slots = {resolved.statement.slot for resolved in statements}
    said = ((m.key, slot, choice) for m in stating for slot in slots for choice in reversed(m.choices.get(slot, ())))
    evidence = {_identity(key, slot, choice): choice for key, slot, choice in said}

    def restored(own: RelationStatement) -> RelationStatement:
        full = evidence.get(_identity(own.mention, own.slot, own.choice), own.choice)
        return replace(own, choice=own.choice.with_evidence_of(full))

    return [replace(resolved, statement=restored(resolved.statement)) for resolved in statements]


@lru_cache(maxsize=1024)
def inheriting_slots(domain: Domain, cls: str) -> list[Slot]:
    return [slot for slot in domain.slots(cls).values() if slot.inherits]


@lru_cache(maxsize=4096)
def _stated_among(domain: Domain, cls: str, filled: frozenset[str]) -> list[tuple[Slot, str]]:
    """Return those of a class's filled slots that make statements, each with the slot that its inverse names by."""
    names = {relation for slot in inheriting_slots(domain, cls) for relation, _ in slot.inherits}
    for heir in domain.classes:
        for relation, name in (path for slot in inheriting_slots(domain, heir) for path in slot.inherits):
            if domain.is_a(domain.slots(heir)[relation].target, domain.lineage(cls)[-1]):
                names.add(name)
    stated = (slot for name, slot in domain.slots(cls).items() if name in filled and (slot.inverses or name in names))
    return [(slot, domain.inverses(slot)[0].rules.named_by if slot.inverses else "") for slot in stated]


def _related(mentions: Sequence[Mention], slot: Slot) -> list[Said]:
    """Return the values that have won a relation in some mention, and all of users' words on it."""
    ranked = [(m, c) for m, c in ranked_choices(mentions, slot.name, slot.rules.many) if c.won and c.target]
    if not (said := [(m, c) for m in mentions for c in m.choices.get(slot.name, ()) if c.field == USER]):
        return ranked
    # Merging knows values by name, and so keeps only one of the words on two namesakes.
    words = {(c.weight, c.target, c.won): (m, c) for m, c in reversed(said)}
    placed = {(c.weight, c.target, c.won) for _, c in ranked}
    return [*ranked, *(pair for word, pair in words.items() if word not in placed)]


def _passed_on(mentions: Sequence[Mention], slot: Slot) -> list[Said]:
    ranked = ranked_choices(mentions, slot.name, slot.rules.many)
    return [(m, c) for m, c in (ranked if slot.rules.many else ranked[:1]) if c.won and c.value is not None]


def _identity(mention: str, slot: str, choice: Choice) -> tuple[object, ...]:
    """Return what tells a mention's choices apart, and is left as it is by merging."""
    return mention, slot, choice.target, choice.weight, choice.url, str(choice.value)

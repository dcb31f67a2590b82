"""Checks that the slots which refer to each other have types that fit. Every name is known to be sound."""

from collections.abc import Iterator

from ontocrawl.domain import schema
from ontocrawl.domain.model import Domain, Slot
from ontocrawl.domain.problems import DomainProblem

#: The conditions that make sense for a metadata field or the URL, which has no place on the page.
FIELD_CONDITIONS = frozenset({"metadata", "in_", "pattern", "contains", "weight", "says"})
#: What every related entity and every value with a record has already.
RESERVED_FIELDS = ("id", "name", "value", "mention")


def type_problems(domain: Domain) -> Iterator[DomainProblem]:
    for cls, entry in domain.classes.items():
        slots = domain.slots(cls)
        for slot in slots.values():
            path = ("slots", f"{slot.owner}.{slot.name}")
            yield from (DomainProblem((*path, key), message) for key, message in _of_slot(domain, slot, slots))
        yield from (DomainProblem(("classes", cls, key), message) for key, message in _of_class(entry, slots))


def _shape(slot: Slot) -> str:
    """Return the kind of value that users get."""
    if slot.target:
        return "relation"
    part = slot.part
    return "date" if part in ("start", "end") else "year" if "year" in (part, slot.type) else "text"


def _of_slot(domain: Domain, slot: Slot, slots: dict[str, Slot]) -> Iterator[tuple[str, str]]:
    rules = slot.rules
    if rules.precision and rules.type != "date":
        yield "precision", "only a slot of the type date has a precision"
    if source := slots.get(rules.from_ or ""):
        if source.rules.from_ or source.target or source.rules.many:
            yield "from", f'"{source.name}" must have a value type of its own, and one value'
        elif rules.take and rules.take not in source.kind.parts:
            yield "take", f'"{source.name}" has no part "{rules.take}"'
    other = slots.get(rules.otherwise or "")
    if other and (_shape(other) != _shape(slot) or other.target or other.rules.many != rules.many):
        yield "otherwise", f'"{other.name}" holds another kind of value than "{slot.name}"'
    elif other and not rules.from_ and (other.rules.from_ or other.type != slot.type):
        yield "otherwise", f'"{other.name}" must have the type {slot.type}'
    later = slots.get(rules.postponed_by or "")
    if later and (later.rules.many or any(one.type != "date" or one.rules.from_ for one in (slot, later))):
        yield "postponed_by", f'"{slot.name}" and "{later.name}" must have the type date, and the latter one value'
    for name in rules.completed_by:
        if slot.type == "date" and _shape(slots[name]) not in ("date", "year"):
            yield "completed_by", f'a date is completed by a date or a year, which "{name}" is not'
    if slot.target and slot.kind.parts:
        yield "named_by", f"a {slot.type} can't name a related thing; choose a slot that holds a name"
    if slot.target and rules.inverse and not domain.slots(slot.target)[rules.inverse].target:
        yield "inverse", f'"{rules.inverse}" must be a relation too'
    for relation, name in slot.inherits:
        if not (name and (target := slots[relation].target)):
            yield "inherits", "write RELATION.SLOT, where RELATION is a slot whose type is a class"
        elif slot.target or (given := domain.slots(target)[name]).target:
            yield "inherits", "a relation can't be inherited"
        elif (given.type, given.part) != (slot.type, slot.part):
            yield "inherits", f'"{name}" holds another kind of value than "{slot.name}"'
    if taken := [name for name in rules.record if name in RESERVED_FIELDS]:
        yield "record", f'"{taken[0]}" can\'t name a field; choose another word'
    for template in rules.find:
        if (template.metadata or template.in_ == ("url",)) and (extra := template.model_fields_set - FIELD_CONDITIONS):
            yield "find", f'"{min(extra)}" does not apply to metadata or the URL; only "pattern" and "contains" do'


def _of_class(entry: schema.Class, slots: dict[str, Slot]) -> Iterator[tuple[str, str]]:
    for option in ("told_apart_by", "identified_by", "known_by"):
        if () in getattr(entry, option):
            yield option, "each group needs at least one slot"
    for name in entry.show:
        if slots[name].rules.internal:
            yield "show", f'"{name}" is internal, so it can\'t be shown'
    if calendar := entry.calendar:
        for name in filter(None, (calendar.start, calendar.end, *calendar.dates)):
            slot = slots[name]
            is_plain = name in calendar.dates or not (slot.rules.many or slot.rules.record)
            if _shape(slot) != "date" or slot.rules.internal or not is_plain:
                yield "calendar", f'"{name}" must be a date that is shown; only "dates" may have many, or a record'

"""How precise a date must be for a slot that does not say."""

from ontocrawl.domain import schema
from ontocrawl.domain.terms import local_name, spelled_out
from ontocrawl.values.cues import cue_pattern


def demands_day(name: str, slot: schema.Slot) -> bool:
    """Return whether a date slot is a deadline, or is completed or checked by other dates, which takes a day."""
    words = f"{spelled_out(name)}, {spelled_out(local_name(slot.same_as or ''))}"
    return bool(slot.completed_by or slot.check.model_fields_set or cue_pattern("deadline").search(words))


def is_in_calendar(spec: schema.Spec, owner: str, name: str) -> bool:
    """Return whether a class's calendar shows a slot, or a part of it."""
    calendar = spec.classes[owner].calendar
    shown = [calendar.start, calendar.end, *calendar.dates] if calendar else []
    sources = [slot.from_ for entry in shown if (slot := spec.slots.get(f"{owner}.{entry}"))]
    return name in (*shown, *sources)

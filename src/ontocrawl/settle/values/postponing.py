"""Moves a date that an announcement has put off, however often the site still states the old one."""

from collections.abc import Sequence

from msgspec.structs import replace

from ontocrawl.agents.reasons import note
from ontocrawl.domain import Slot
from ontocrawl.store.structs import Choice

POSTPONED = note("postponed")


def postponed(slot: Slot, choices: list[Choice], announced: Sequence[Choice]) -> list[Choice]:
    """Return a slot's choices after those of the slot that `postponed_by` names are applied.

    A single date gives way to a later one. Of many, those move that the other slot has itself given up.
    """
    if not (announced and (new := announced[0]).won):
        return choices
    if slot.rules.many:
        given_up = {_day(choice) for choice in announced if POSTPONED in choice.reasons}
        return [replace(new, record=one.record) if one.won and _day(one) in given_up else one for one in choices]
    if any(choice.won and _day(choice) >= _day(new) for choice in choices):
        return choices
    others = (choice for choice in choices if choice.won or choice.value != new.value)
    return [new, *(_given_up(choice, new) if choice.won else choice for choice in others)]


def _given_up(old: Choice, new: Choice) -> Choice:
    probability = min(old.probability, round(1 - new.probability, 2))
    return replace(old, won=False, reasons=(*old.reasons, POSTPONED), probability=probability)


def _day(choice: Choice) -> str:
    return str(choice.value["end"])

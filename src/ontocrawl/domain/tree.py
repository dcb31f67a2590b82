"""How classes descend from classes, and slots depend on slots."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from ontocrawl.domain.schema import Slot, Spec


def ancestry(spec: Spec, cls: str) -> tuple[str, ...]:
    """Return the class, then its ancestors. A cycle or an unknown parent ends it."""
    line = {cls: None}
    while (entry := spec.classes.get(cls)) and entry.is_a and entry.is_a not in line:
        line[cls := entry.is_a] = None
    return tuple(line)


def slots_in_a_cycle(slots: Mapping[str, Slot]) -> set[str]:
    """Return the members of one cycle among a class's slots, if there is any."""
    needs = {name: [other for group in slot_needs(slot).values() for other in group] for name, slot in slots.items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def slot_needs(slot: Slot) -> dict[tuple[str, ...], tuple[str, ...]]:
    """Return the slots whose values must be chosen first, by the keys that name them."""
    return {
        ("from",): (slot.from_,) if slot.from_ else (),
        ("otherwise",): (slot.otherwise,) if slot.otherwise else (),
        ("postponed_by",): (slot.postponed_by,) if slot.postponed_by else (),
        ("completed_by",): slot.completed_by,
        ("goes_with",): slot.goes_with,
        ("resembles",): slot.resembles,
        ("abbreviates",): slot.abbreviates,
        **{("check", name): others for name, others in slot.check if isinstance(others, tuple)},
    }

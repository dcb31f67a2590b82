"""Which pages are searched for the things that they list, and what kind of thing an entry is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ontocrawl.agents.classify.regions import TextRegion
from ontocrawl.agents.results import CONVINCING, Role, Verdict
from ontocrawl.domain import Domain, Matches, Slot
from ontocrawl.domain.patterns import compiled
from ontocrawl.domain.schema import Area, Case
from ontocrawl.plugins import BUNDLED

#: The tests that need no page.
_WORD_TESTS = frozenset({"concepts", "any", "none", "pattern"})


class ExactClass(NamedTuple):
    cls: str
    rule: str


def listings_for(domain: Domain, verdicts: Sequence[Verdict]) -> list[Slot]:
    return [
        slot
        for slot in domain.listings
        if domain.is_tended(slot.owner) and any(_is_listed_on(domain, slot, verdict) for verdict in verdicts)
    ]


def _is_listed_on(domain: Domain, slot: Slot, verdict: Verdict) -> bool:
    """`listed_on` holds `any`, `list` for lists of its own class, `CLASS_list` for others, or classes."""
    if "any" in slot.rules.listed_on:
        return True
    if verdict.role is Role.LIST:
        lists = {f"{cls}_list" for cls in domain.lineage(verdict.cls or "")}
        return any((f"{slot.owner}_list" if name == "list" else name) in lists for name in slot.rules.listed_on)
    return verdict.role in (Role.CONTENT, Role.PART) and any(domain.is_a(verdict.cls, c) for c in slot.rules.listed_on)


def extended_listings(domain: Domain) -> list[Slot]:
    """Return the listing slots of gathered classes whose value type has a settler in an extension."""
    slots = without_fallbacks(domain.listings)
    return [slot for slot in slots if slot.type in BUNDLED["settlers"] and domain.is_tended(slot.owner)]


def without_fallbacks(slots: Sequence[Slot]) -> list[Slot]:
    """Return the slots, keeping only a class's first of each type that has a settler. The others are fallbacks."""
    first = {(slot.owner, slot.type): slot for slot in reversed(slots)}
    return [slot for slot in slots if slot.type not in BUNDLED["settlers"] or first[slot.owner, slot.type] is slot]


def class_by_values(domain: Domain, cls: str, values: Mapping[str, Any]) -> ExactClass | None:
    """The subclass for which the cases that test only slots speak most."""
    fired: dict[str, dict[str, float]] = defaultdict(dict)
    for name, case in _cases_on_slots(domain, cls):
        if all(_passes(domain, values.get(slot), area) for slot, area in case.slot.items()):
            fired[case.gives.class_ or cls][name] = case.weight
    best = max(fired, key=lambda exact: sum(fired[exact].values()), default=None)
    if best is None or sum(fired[best].values()) <= 0:
        return None
    return ExactClass(best, "; ".join(f"{name} {weight:+g}" for name, weight in fired[best].items()))


@lru_cache(maxsize=64)
def _cases_on_slots(domain: Domain, cls: str) -> list[tuple[str, Case]]:
    cases = [(name, case) for name, case in domain.spec.cases.items() if case.slot and not case.gives.role]
    cases = [(name, case) for name, case in cases if domain.is_a(case.gives.class_, cls) and not case.areas()]
    return [
        (name, case) for name, case in cases if not case.page.metadata and all(map(_needs_no_page, case.slot.values()))
    ]


def _needs_no_page(area: Area) -> bool:
    return area.model_dump(exclude_defaults=True).keys() <= _WORD_TESTS


def _passes(domain: Domain, value: Any, area: Area) -> bool:
    if not isinstance(value, str) or not TextRegion(value, _matches(domain, value)).allows(area):
        return False
    return area.pattern is None or bool(compiled(area.pattern).search(value))


@lru_cache(maxsize=4096)
def _matches(domain: Domain, words: str) -> Matches:
    return domain.matcher.match(words)


@lru_cache(maxsize=32)
def far_relations(domain: Domain) -> list[Slot]:
    slots = domain.slots_below(domain.classes)
    return [slot for slot in slots if slot.rules.also_on and slot.target and domain.is_tended(slot.owner)]


def relations_for(domain: Domain, verdicts: Sequence[Verdict]) -> list[Slot]:
    return [slot for slot in far_relations(domain) if any(is_read_on(domain, slot, verdict) for verdict in verdicts)]


def is_read_on(domain: Domain, slot: Slot, verdict: Verdict) -> bool:
    """`also_on` holds `list` for the lists of the related class, or classes, for their pages."""
    if verdict.role is Role.LIST:
        is_wanted = "list" in slot.rules.also_on and verdict.score >= CONVINCING
        return is_wanted and domain.is_a(verdict.cls, slot.target or "")
    return verdict.role in (Role.CONTENT, Role.PART) and any(domain.is_a(verdict.cls, c) for c in slot.rules.also_on)

"""Which slots are read on a page: those of the things that it presents, its listings, and others' relations."""

from collections.abc import Sequence
from functools import lru_cache

from ontocrawl.agents.classify.voting import LEAST_SCORE
from ontocrawl.agents.results import CONVINCING, Role, Verdict
from ontocrawl.domain import Domain, Slot
from ontocrawl.plugins import BUNDLED

#: From this score on a verdict is clear, and a rival of this score is always read.
CLEAR = 2 * CONVINCING
#: A verdict that the page is a part is read from this score on, however clear the page's best verdict.
LIKELY_PART = 1.0
#: The formats of the pages that settling reads again.
REREAD_FORMATS = ("html", "text")


def presented_by(domain: Domain, best: Verdict, rivals: Sequence[Verdict]) -> list[Verdict]:
    """Return the verdicts on things that the page may present or be part of, and whose slots are worth filling.

    Settling can still overturn the best verdict, but a page that clearly presents one thing has its weak rivals unread.
    """
    if best.role is Role.GARBAGE and best.case:
        return []
    lists_documents = best.role is Role.LIST and domain.inherited(best.cls or "", "single_page", False)
    may_be_absorbed = best.score < CLEAR or not (lists_documents or best.role in (Role.CONTENT, Role.MESSAGE))
    least = min(best.score / 2, CLEAR) if best.case else LEAST_SCORE

    def has_chance(verdict: Verdict) -> bool:
        is_possible_part = verdict.role is Role.PART and (may_be_absorbed or verdict.score >= LIKELY_PART)
        return is_possible_part or (verdict.role in (Role.CONTENT, Role.PART) and verdict.score >= least)

    return [verdict for verdict in (best, *rivals) if has_chance(verdict) and domain.is_tended(verdict.cls)]


def listings_for(domain: Domain, verdicts: Sequence[Verdict]) -> list[Slot]:
    """Return the slots that list things on a page with any of the verdicts."""
    return [
        slot
        for slot in domain.listings
        if domain.is_tended(slot.owner) and any(_is_listed_on(domain, slot, verdict) for verdict in verdicts)
    ]


def listings_to_read(domain: Domain, best: Verdict, presented: Sequence[Verdict], format: str = "html") -> list[Slot]:
    """Return the listing slots to fill while a page of some format is read.

    If settling overturns a verdict, an extension rereads the page for its slot. So where that is unlikely, such a slot
    is not filled for the sake of a rival.
    """
    slots = listings_for(domain, [best, *presented])
    if best.score < CLEAR or format not in REREAD_FORMATS:
        return slots
    deferred = set(extended_listings(domain)).difference(listings_for(domain, [best]))
    return [slot for slot in slots if slot not in deferred]


def _is_listed_on(domain: Domain, slot: Slot, verdict: Verdict) -> bool:
    """Test `listed_on`: `any`, `list` for lists of the slot's class, `CLASS_list` for other lists, or classes."""
    if "any" in slot.rules.listed_on:
        return True
    if verdict.role is Role.LIST:
        lists = {f"{cls}_list" for cls in domain.lineage(verdict.cls or "")}
        return any((f"{slot.owner}_list" if name == "list" else name) in lists for name in slot.rules.listed_on)
    return verdict.role in (Role.CONTENT, Role.PART) and any(domain.is_a(verdict.cls, c) for c in slot.rules.listed_on)


@lru_cache(maxsize=32)
def extended_listings(domain: Domain) -> list[Slot]:
    """Return the listing slots of gathered classes whose value type has a settler in an extension."""
    slots = without_fallbacks(domain.listings)
    return [slot for slot in slots if slot.type in BUNDLED["settlers"] and domain.is_tended(slot.owner)]


def without_fallbacks(slots: Sequence[Slot]) -> list[Slot]:
    """Return the slots, keeping only a class's first of each type that has a settler. The others are fallbacks."""
    first = {(slot.owner, slot.type): slot for slot in reversed(slots)}
    return [slot for slot in slots if slot.type not in BUNDLED["settlers"] or first[slot.owner, slot.type] is slot]


@lru_cache(maxsize=32)
def far_relations(domain: Domain) -> list[Slot]:
    """Return the relations that can be read on pages other than their owner's, as a firm's staff is on a list."""
    slots = domain.slots_below(domain.classes)
    return [slot for slot in slots if slot.rules.also_on and slot.target and domain.is_tended(slot.owner)]


def relations_for(domain: Domain, verdicts: Sequence[Verdict]) -> list[Slot]:
    """Return the far relations that are read on a page with any of the verdicts."""
    return [slot for slot in far_relations(domain) if any(is_read_on(domain, slot, verdict) for verdict in verdicts)]


def is_read_on(domain: Domain, slot: Slot, verdict: Verdict) -> bool:
    """Test `also_on`: `list` for the lists of the related class, or classes, for their pages."""
    if verdict.role is Role.LIST:
        is_wanted = "list" in slot.rules.also_on and verdict.score >= CONVINCING
        return is_wanted and domain.is_a(verdict.cls, slot.target or "")
    return verdict.role in (Role.CONTENT, Role.PART) and any(domain.is_a(verdict.cls, c) for c in slot.rules.also_on)

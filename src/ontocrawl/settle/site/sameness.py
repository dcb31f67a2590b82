"""Whether two pages of one site present the same thing, or two of a kind, such as two editions."""

from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import product
from typing import Any

from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.site.whole import Whole
from ontocrawl.store.structs import Mention, ReadPage
from ontocrawl.values import key
from ontocrawl.values.acronyms import abbreviates

#: Two names agree if more than this share of the shorter one's words are in the longer.
SHARED_WORDS = 0.75
#: An acronym stands for a name whose words open with this share of its letters.
SPELLED_SHARE = 0.5
#: A thing with another name is the same if it has this many other values, and keeps them all.
FEWEST_UNCHANGED = 2
#: A thing of the same name whose date moves by at most this many days is rescheduled, and is no new edition.
LONGEST_RESCHEDULING = 150
#: The parts of a date that are days.
DAY_PARTS = ("start", "end")


def is_same_thing(whole: Whole, rival: Whole, continues: bool = False) -> bool:
    """Return whether a page presents the same thing as a whole.

    `rival` is a page by itself; `continues` tells that it is the next page of one of the whole's.
    """
    groups = _telling_groups(whole.domain, whole.cls)
    verdicts = [[_wholes_agree(whole, rival, slot) for slot in group] for group in groups]
    if any(all(agrees is False for agrees in group) for group in verdicts):
        return False
    known = [agrees for group in verdicts for agrees in group if agrees is not None]
    if continues:
        return True
    marks, own_marks = whole.marks_of(rival.head), whole.marks_of(whole.head)
    if marks and own_marks and not marks & own_marks:
        return False
    linked = rival.address in whole.reach or whole.address in rival.head.links
    fronts_other_site = rival.head.reading.front and rival.folder != whole.folder
    if marks != own_marks or fronts_other_site or not (linked or whole.owns_folder):
        # The page stands apart, so it takes agreement to join it.
        return all(known) and all(any(group) for group in verdicts)
    return True


def is_other_edition(a: Mention, b: Mention, domain: Domain) -> bool:
    """Return whether a date or year tells two mentions apart, and nothing in its group of `told_apart_by` agrees."""
    for group in _telling_groups(domain, a.cls):
        verdicts = {slot: _agree(a.value(slot), b.value(slot)) for slot in group}
        if not any(verdicts.values()) and any(verdicts[s] is False for s in group if _is_dated(domain, a.cls, s)):
            return True
    return False


def is_dated_by_day(domain: Domain, cls: str) -> bool:
    """Return whether a day is among what tells a class's things apart."""
    return any(slot.part in DAY_PARTS for slot in _telling_slots(domain, cls))


def is_same_occasion(a: Mention, b: Mention, domain: Domain) -> bool:
    """Return whether two mentions have the same day in `told_apart_by`, and differ in nothing else there.

    Two wordings of a name do not differ if the mentions' acronym stands for both.
    """
    telling = _telling_slots(domain, a.cls)
    acronyms = [str(own) for slot in telling if slot.type == "acronym" and (own := a.value(slot.name))]

    def differs(slot: Slot) -> bool:
        values = a.value(slot.name), b.value(slot.name)
        is_reworded = slot.type == "title" and any(all(_stands_for(own, str(v)) for v in values) for own in acronyms)
        return _agree(*values) is False and not is_reworded

    days = (_agree(a.value(slot.name), b.value(slot.name)) for slot in telling if slot.part in DAY_PARTS)
    return any(days) and not any(map(differs, telling))


def _stands_for(acronym: str, name: str) -> bool:
    """Return whether a name is the acronym, with or without a year, or spells it out."""
    return key(name).strip("0123456789 ") == key(acronym) or abbreviates(acronym, name, SPELLED_SHARE)


def is_successor(new: Mention, old: Mention, domain: Domain) -> bool:
    """Return whether a page now presents another thing than it did.

    One that keeps all its other values is only renamed.
    """
    if _is_rescheduled(new, old, domain):
        return False
    if is_other_edition(new, old, domain):
        return True
    for group in _telling_groups(domain, new.cls):
        if all(_agree(new.value(slot), old.value(slot)) is False for slot in group):
            others = [agrees for slot, agrees in _compared(new, old, domain).items() if slot not in group]
            if len(others) < FEWEST_UNCHANGED or not all(others):
                return True
    return False


def agreement(a: Mention, b: Mention, domain: Domain) -> int:
    """Return the number of single values in which two mentions agree."""
    return sum(_compared(a, b, domain).values())


def is_of_other_edition(whole: Whole, page: ReadPage) -> bool:
    """Return whether a page is titled with another year than its whole's, and has no date in the whole's year."""
    domain, telling = whole.domain, [slot for group in _telling_groups(whole.domain, whole.cls) for slot in group]
    for slot in telling:
        if not (_is_dated(domain, whole.cls, slot) and isinstance(year := _value(whole, slot), int)):
            continue
        written = [claim for claim in page.reading.claims if claim.evidence.field != "url"]
        dated = (claim for claim in written if _is_dated(domain, whole.cls, claim.slot))
        if str(year) in page.reading.title or any(str(year) in str(claim.value) for claim in dated):
            continue
        titles = [c.evidence.quote for c in written if c.slot in telling and _agree(c.value, _value(whole, c.slot))]
        if (own := _value(_alone(whole, page), slot)) and str(own) in " ".join([page.reading.title, *titles]):
            return True
    return False


def contradicts(whole: Whole, page: ReadPage) -> bool:
    """Return whether a page names another thing than the whole's head does, as a leftover of another edition will."""
    other, groups = _alone(whole, page), _telling_groups(whole.domain, whole.cls)
    verdicts = [_agree(_value(whole, slot), _value(other, slot)) for group in groups for slot in group]
    return verdicts.count(False) > verdicts.count(True)


def _is_rescheduled(new: Mention, old: Mention, domain: Domain) -> bool:
    """Return whether a date that tells things apart has moved a little, and no name or the like has changed."""
    telling = [slot for group in _telling_groups(domain, new.cls) for slot in group]
    dated = [slot for slot in telling if _is_dated(domain, new.cls, slot)]
    names = {_agree(new.value(slot), old.value(slot)) for slot in telling if slot not in dated} - {None}
    shifts = (_days_between(new.value(slot), old.value(slot)) for slot in dated)
    return names == {True} and any(days and days <= LONGEST_RESCHEDULING for days in shifts)


def _days_between(a: Any, b: Any) -> int | None:
    try:
        return abs((date.fromisoformat(str(a)) - date.fromisoformat(str(b))).days)
    except ValueError:  # a month, a year or no value
        return None


def _wholes_agree(whole: Whole, rival: Whole, slot: str) -> bool | None:
    """Return whether two wholes agree in a slot, or None if that is unknown.

    An inner page that the head links to, such as its call, heads itself in its own way. It does not contradict a name
    or the like that either of the two also has among its lesser candidates.
    """
    own, other = _value(whole, slot), _value(rival, slot)
    agrees = _agree(own, other)
    is_its_page = rival.is_inner and rival.folder == whole.folder and rival.address in whole.head.links
    if agrees is not False or not is_its_page or _is_dated(whole.domain, whole.cls, slot):
        return agrees
    pairs = product(whole.own_values[slot], rival.own_values[slot])
    return None if any(_agree(a.value, b.value) for a, b in pairs if a.won or b.won) else False


def _alone(whole: Whole, page: ReadPage) -> Whole:
    """Return a whole of just the page's own words, without what its URL says."""
    other = Whole(whole.domain, whole.cls, page, 0.0)
    written = tuple(claim for claim in page.reading.claims if claim.evidence.field != "url")
    other.add(replace(page, reading=replace(page.reading, claims=written)), 0.0)
    return other


@lru_cache(maxsize=1024)
def _telling_groups(domain: Domain, cls: str) -> tuple[tuple[str, ...], ...]:
    return domain.inherited(cls, "told_apart_by", (("name",),))


def _telling_slots(domain: Domain, cls: str) -> list[Slot]:
    slots = domain.slots(cls)
    return [slots[name] for group in _telling_groups(domain, cls) for name in group if name in slots]


def _is_dated(domain: Domain, cls: str, name: str) -> bool:
    return (slot := domain.slots(cls).get(name)) is not None and slot.type in ("date", "year")


def _compared(a: Mention, b: Mention, domain: Domain) -> dict[str, bool]:
    """Return whether they agree, for each slot of one value that both have. Addresses are left out, since they stay."""
    slots = [name for name, slot in domain.shown_slots(a.cls).items() if not (slot.rules.many or slot.type == "url")]
    pairs = ((slot, a.value(slot), b.value(slot)) for slot in slots)
    return {slot: one == other for slot, one, other in pairs if one is not None and other is not None}


def _value(whole: Whole, slot: str) -> Any:
    """Return what a whole's head says in a slot. A title that only stands in for a name tells nothing."""
    choices, own = whole.own_values.get(slot, ()), whole.domain.slots(whole.cls).get(slot)
    if own and own.type == "title" and choices is whole.own_values.get(own.rules.otherwise or ""):
        return None
    return next((choice.value for choice in choices if choice.won), None)


def _agree(a: Any, b: Any) -> bool | None:
    if a is None or b is None:
        return None
    shorter, longer = sorted((set(key(str(value)).split()) for value in (a, b)), key=len)
    return a == b or (not str(a)[:4].isdigit() and len(shorter & longer) > SHARED_WORDS * len(shorter))

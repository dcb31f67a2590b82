"""Whether two pages of one site present the same thing, or two of a kind, such as two editions."""

from dataclasses import replace
from typing import Any

from ontocrawl.domain import Domain
from ontocrawl.settle.whole import Whole
from ontocrawl.store.mentions import Mention
from ontocrawl.store.readings import ReadPage
from ontocrawl.values import key

#: Two names agree if more than this share of the shorter one's words are in the longer.
SHARED_WORDS = 0.75


def is_same_thing(whole: Whole, rival: Whole, continues: bool = False) -> bool:
    """`rival` is a page by itself; `continues` tells that it is the next page of one of the whole's."""
    groups: tuple[tuple[str, ...], ...] = whole.domain.inherited(whole.cls, "told_apart_by", (("name",),))
    verdicts = [[_agree(_value(whole, slot), _value(rival, slot)) for slot in group] for group in groups]
    if any(all(agrees is False for agrees in group) for group in verdicts):
        return False
    known = [agrees for group in verdicts for agrees in group if agrees is not None]
    if continues:
        return True
    marks, own_marks = whole.marks_of(rival.head), whole.marks_of(whole.head)
    if marks and own_marks and not marks & own_marks:
        return False
    linked = rival.address in whole.reach or whole.address in rival.head.links
    if (
        marks != own_marks
        or (rival.head.reading.front and rival.folder != whole.folder)
        or not (linked or whole.owns_folder)
    ):
        # The page stands apart, so it takes agreement to join it.
        return all(known) and all(any(group) for group in verdicts)
    return True


def is_successor(new: Mention, old: Mention, domain: Domain) -> bool:
    """Whether a page now presents another thing than it did."""
    groups: tuple[tuple[str, ...], ...] = domain.inherited(new.cls, "told_apart_by", (("name",),))
    return any(all(_agree(new.value(slot), old.value(slot)) is False for slot in group) for group in groups)


def contradicts(whole: Whole, page: ReadPage) -> bool:
    """Whether a page names another thing than the whole's head does, as one left over from another edition will."""
    other = Whole(whole.domain, whole.cls, page, 0.0)
    written = tuple(claim for claim in page.reading.claims if claim.evidence.field != "url")
    other.add(replace(page, reading=replace(page.reading, claims=written)), 0.0)
    groups: tuple[tuple[str, ...], ...] = whole.domain.inherited(whole.cls, "told_apart_by", (("name",),))
    verdicts = [_agree(_value(whole, slot), _value(other, slot)) for group in groups for slot in group]
    return verdicts.count(False) > verdicts.count(True)


def _value(whole: Whole, slot: str) -> Any:
    return next((choice.value for choice in whole.own_values.get(slot, ()) if choice.won), None)


def _agree(a: Any, b: Any) -> bool | None:
    if a is None or b is None:
        return None
    shorter, longer = sorted((set(key(str(value)).split()) for value in (a, b)), key=len)
    return a == b or (not str(a)[:4].isdigit() and len(shorter & longer) > SHARED_WORDS * len(shorter))

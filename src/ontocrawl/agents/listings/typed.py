"""The options of a slot whose type has a recogniser, such as a date or a price."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ontocrawl.agents.candidates.text import candidates_in
from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.listings.cells import PROSE, Cell
from ontocrawl.agents.listings.options import (
    BY_NEIGHBOURS,
    FILLING,
    FOREIGN_LABEL,
    HIDDEN,
    IN_PROSE,
    LATER,
    OTHER_ROLE,
    SHAPED,
    Option,
    cell_cues,
    words_beside,
)
from ontocrawl.agents.listings.targets import Target
from ontocrawl.page import Block
from ontocrawl.text.word_lists import word_set
from ontocrawl.values import Found
from ontocrawl.values.dates.on_page import dates_in_text
from ontocrawl.values.found import ambiguity

#: What a value of a slot's type is worth with no label, if no other slot has that type.
UNLABELLED = {
    "date": 2.0,
    "time": 2.0,
    "money": 2.0,
    "email": 2.0,
    "phone": 1.5,
    "postal_address": 2.0,
    "opening_hours": 1.5,
    "image": 1.5,
    "duration": 1.2,
    "quantity": 1.2,
    "choice": 1.0,
    "place": 0.5,
    "year": 0.5,
    "person_name": 0.2,
}
#: Only this many earlier values count against one.
MOST_LATER = 3
#: A date may be set in this many lines of at most this many characters.
BADGE_LINES, BADGE_LINE = 3, 10

#: The types whose values a label can point out though the recogniser doesn't know them.
_NAMED_TYPES = ("person_name", "organization_name")
_HARMLESS_ROLES = (None, "published")
#: A sum by the month or by the unit yields to a plain one, but may be all that a record has.
_RATE_ROLES = ("instalment", "unit_price")


def typed_options(context: PageContext, target: Target, cells: Sequence[Cell]) -> Iterator[Option]:
    """Yield the values of a slot's type in one record's cells."""
    slot, text, seen = target.slot, context.page.text, 0
    base = UNLABELLED.get(slot.type, 0.0) if target.is_sole else -FILLING
    for cell in cells:
        is_prose = cell.end - cell.start > PROSE
        if is_prose and slot.type in (*_NAMED_TYPES, "place", "number"):
            continue
        values = [value for value in _values_in(context, target, cell) if not ambiguity(value.value)]
        if slot.type in _NAMED_TYPES and not is_prose and not any(map(str.isdigit, text[cell.start : cell.end])):
            values = values or [Found(cell.start, cell.end, text[cell.start : cell.end], 0.0)]
        # A former price is set before the current one in only some records, so each role has columns of its own.
        places = Counter[float]()
        for found in values[:1] if slot.rules.many else values:
            by_role = _by_role(context, target, found)
            at, places[by_role] = places[by_role], places[by_role] + 1
            share = min((found.end - found.start) / (cell.end - cell.start), 1)
            score = base + FILLING * share + LATER * min(max(seen, at), MOST_LATER) + HIDDEN * cell.line.hidden
            score += IN_PROSE * (is_prose and found.start - cell.start > PROSE / 2) - (1 - found.confidence)
            score += by_role
            if slot.type == "number" and not target.counts and _is_tally(text, cell, found):
                continue
            beside = words_beside(context, found, slot.type == "number")
            cues = [*cell_cues(cell), ("neighbouring words", beside, BY_NEIGHBOURS)]
            why = f"a value of type {slot.type}"
            more = values[1:] if slot.rules.many else []
            yield Option(target, cell.record, (cell.column, by_role, at), found, score, why, cues, more=more)
            seen += slot.type in UNLABELLED and slot.type not in _NAMED_TYPES


def _by_role(context: PageContext, target: Target, found: Found) -> float:
    """Return what a value gains by having the role that its slot asks for, or loses by another: a former price."""
    slot = target.slot
    role = slot.kind.role(context.scan, found) if slot.kind.role and slot.type != "person_name" else None
    if role and role == target.role:
        return SHAPED + FILLING
    if role in _RATE_ROLES:
        return FOREIGN_LABEL + LATER
    wants_aside = slot.type == "money" and target.role not in (None, *_RATE_ROLES)
    return OTHER_ROLE * (role not in _HARMLESS_ROLES or "struck" in found.traits or wants_aside)


def _is_tally(text: str, cell: Cell, found: Found) -> bool:
    """Return whether a number counts something beside its element's subject, as "(37)" after a row of stars does."""
    is_bracketed = text[found.start - 1 : found.start] + text[found.end : found.end + 1] == "()"
    return is_bracketed or not word_set(__package__, "tallies").isdisjoint(cell.element.partition("\n")[0].split())


def _values_in(context: PageContext, target: Target, cell: Cell) -> list[Found]:
    """Return the values of a slot's type that begin in a cell."""
    values = (candidate.found for candidate in candidates_in(context, target.slot, cell.line))
    own = [found for found in values if cell.start <= found.start < cell.end]
    return own or (_badge(context, cell.line) if target.slot.type == "date" and cell.start == cell.line.start else [])


@once_per_page
def _badge(context: PageContext, line: Block) -> list[Found]:
    """Return the date that opens in a line and is set in several short ones, as on a calendar's leaf."""
    lines = list(
        takewhile(lambda one: len(one.text) <= BADGE_LINE, context.page.blocks[line.index : line.index + BADGE_LINES])
    )
    has_day = len(lines) > 1 and any(one.text.isdecimal() for one in lines)
    if not has_day or any(context.values("date", one) for one in lines):
        return []
    dates = dates_in_text(context.scan, " ".join(one.text for one in lines))
    return [found.moved(line.start) for found in dates[:1] if found.start < len(line.text) < found.end]

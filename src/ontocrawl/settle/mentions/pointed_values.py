"""Reads a slot's values where a user, or the rule that a user has taught, points on a page."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ontocrawl.agents.candidates.text import candidates_at, candidates_in
from ontocrawl.agents.conditions.labels import split_entries
from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.agents.records import record_of
from ontocrawl.agents.taught.locating import WORDED, is_placeholder, places_of, values_at
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.typed_values import LONGEST_VALUE, typed_value
from ontocrawl.errors import OntocrawlError
from ontocrawl.layout import after_bullet
from ontocrawl.layout.records import Cues
from ontocrawl.lists import Wrapper
from ontocrawl.lists.spans import bare
from ontocrawl.page import Page, Span
from ontocrawl.store.access.pointings import PointedValue
from ontocrawl.store.structs import Mention
from ontocrawl.values import Found, key
from ontocrawl.values.found import ambiguity, part_of


class PickedSpan(NamedTuple):
    """A span of a page's text that is pointed at. `nth` singles out one of several values there, from 0."""

    start: int
    end: int
    nth: int | None = None


class PlaceRule(NamedTuple):
    """Where the pages of one design have a slot's values. The wrapper has one field, which is named like the slot."""

    wrapper: Wrapper
    nth: int | None = None


class SlotReader:
    """Reads one slot of one mention from a page, by the slot's type."""

    def __init__(self, page: Page, domain: Domain, slot: Slot, mention: Mention) -> None:
        self.page, self.slot, self.context = page, slot, PageContext(page, domain)
        self._references = [*_references(domain, slot, mention), None]

    def read(self, pick: PickedSpan) -> list[PointedValue]:
        """Return the values at a place: one at most, unless the slot takes many.

        Raise OntocrawlError, with the reason, if there is none.
        """
        start, end, nth = pick
        if end - start > LONGEST_VALUE and not self.slot.rules.many:
            raise OntocrawlError(f"a value has at most {LONGEST_VALUE:,} characters")
        candidates = self.candidates(start, end)
        if nth is not None or not self.slot.rules.many:
            candidates = candidates[nth or 0 :][:1]
        if values := [value for candidate in candidates if (value := self._value(candidate))]:
            return values
        # What no recogniser finds may still be a value as one would type it, such as a small town or a bare year.
        start, end = bare(self.page.text, start, end)
        if nth or not (text := " ".join(self.page.text[start:end].split())):
            raise OntocrawlError(f"there is no {self.slot.name} at that place")
        return [PointedValue(typed_value(self.slot, text), start, end, self.quote(start, end))]

    def read_all(self, picks: Iterable[PickedSpan]) -> list[PointedValue]:
        """Return the distinct values at those of some places that have any."""
        values: list[PointedValue] = []
        for pick in picks:
            with suppress(OntocrawlError):
                values += self.read(pick)
        return distinct(values)[: None if self.slot.rules.many else 1]

    def read_by(self, rule: PlaceRule) -> list[PointedValue]:
        """Return the values that a rule finds."""
        spans = rule.wrapper.spans(self.page)[self.slot.name]
        return self.read_all(PickedSpan(*s, rule.nth) for s in spans if not is_placeholder(self.page.text[slice(*s)]))

    def find(self, value: Any) -> list[Span]:
        """Return where the page shows a value of the slot."""
        return places_of(self.context, self.slot, str(value))

    def quote(self, start: int, end: int) -> str:
        """Return a span with the words around it."""
        return self.context.evidence(Found(start, end, None), self.page.block_at(start)).quote

    def candidates(self, start: int, end: int) -> list[Candidate]:
        """Return the values of the slot's type in a span. One that the span only touches is taken whole."""
        if self.slot.type in WORDED:
            spans = self._entries(start, end) if self.slot.rules.many else [(start, end)]
            spans = [bare(self.page.text, *span) for span in spans]
            return values_at(self.context, self.slot, [(first, last) for first, last in spans if first < last])
        if self.slot.kind.on_page:  # such as pictures, which stand between texts
            return list(candidates_at(self.context, self.slot, [(start, end)]))
        lines = self.page.blocks_in(start, end)
        found = (candidate for line in lines for candidate in candidates_in(self.context, self.slot, line))
        touched = [candidate for candidate in found if candidate.found.overlaps(Found(start, end, None))]
        return touched or list(candidates_at(self.context, self.slot, [(start, end)]))

    def _entries(self, start: int, end: int) -> list[Span]:
        """Return the entries of a text that may list several."""
        lines = self.page.blocks_in(start, end)
        if self.slot.type != "person_name":
            spans = [(max(start, after_bullet(line)), min(end, line.end)) for line in lines]
            is_row = len(spans) == 1 and self.slot.type in ("text", "code")
            return list(split_entries(self.context, spans)) if is_row else spans
        if len(lines) > 1:
            names = [
                (head.start, head.end) for head in self.context.layout.records.people(lines, Cues(self.context.scan))
            ]
        else:
            names = [(name.start, name.end) for name in self.slot.kind.find_in_span(self.context.scan, start, end)]
        return [(first, last) for first, last in names if start <= first and last <= end] or [(start, end)]

    def _value(self, candidate: Candidate) -> PointedValue | None:
        """Return a candidate as its slot holds it, or None if it is incomplete or ambiguous."""
        slot, found = self.slot, candidate.found
        completed = (slot.kind.complete(found.value, reference) for reference in self._references)
        whole: Any = None if ambiguity(found.value) else next((value for value in completed if value is not None), None)
        if (value := part_of(whole, slot.part) if slot.part and isinstance(whole, dict) else whole) is None:
            return None
        parts = {part: whole[part] for part in slot.kind.parts if part != slot.part and whole.get(part) is not None}
        record = record_of(self.context, slot, candidate) if slot.rules.record else None
        return PointedValue(value, found.start, found.end, self.quote(found.start, found.end), record, parts)


def distinct(values: Iterable[PointedValue]) -> list[PointedValue]:
    """Return the first of each value, in the page's order."""
    firsts: dict[str, PointedValue] = {}
    for value in values:
        firsts.setdefault(value_key(value.value), value)
    return sorted(firsts.values(), key=lambda value: value.start)


def value_key(value: Any) -> str:
    """Return what the spellings of a value have in common."""
    return key(str(value)) or str(value)


def are_same(ones: Sequence[PointedValue], others: Sequence[PointedValue]) -> bool:
    """Return whether two lists have the same values, wherever they stand."""
    return {value_key(one.value) for one in ones} == {value_key(other.value) for other in others}


def _references(domain: Domain, slot: Slot, mention: Mention) -> Iterator[Any]:
    """Yield the values that may complete one of a slot, as a year does a date."""
    source = domain.slots(mention.cls).get(slot.rules.from_ or "", slot)
    for value in filter(None, map(mention.value, source.rules.completed_by)):
        yield value.get("start") if isinstance(value, dict) else value
    if slot.type == "date" and (year := str(mention.value(slot.name))[:4]).isdecimal():
        yield year

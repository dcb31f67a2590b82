"""The values of one entity's slot that a user has marked on one of its stored pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from sqlalchemy import Connection

from ontocrawl.agents.candidates.text import MOST_SCANNED, candidates_in
from ontocrawl.agents.taught.locating import WORDED
from ontocrawl.domain import Domain, Slot
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.lists.examples.phrases import phrases_in
from ontocrawl.lists.examples.seeds import MOST_OCCURRENCES, bounded
from ontocrawl.lists.finding import entries_around
from ontocrawl.lists.matching import TextFinder
from ontocrawl.lists.spans import SpanIndex, bare
from ontocrawl.lists.wrappers.records import MOST_SEEDS, spread
from ontocrawl.mediator.pointing.lists import EntryClicks
from ontocrawl.mediator.queries.entity_details import EntityDetails
from ontocrawl.page import MARGINS, Block, Region, Span
from ontocrawl.settle.mentions.pointed_values import PickedSpan, SlotReader, distinct, value_key
from ontocrawl.store.access.pointings import PointedValue
from ontocrawl.store.access.readings import read_page
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.structs import Choice, Mention

#: A user is offered this many other texts around the one that was marked, and as many other places of it.
MOST_ALTERNATIVES = 4
#: A wider text is among this many elements above the marked one.
WIDEST = 4


@dataclass(frozen=True, slots=True)
class UserMarks:
    """What a user has marked. All but `picks` only counts for a slot of many values."""

    picks: tuple[PickedSpan, ...] = ()
    #: Whether the values that the page gives now stay marked.
    keep: bool = True
    #: Whether the other entries of the marked values' list are marked too.
    similar: bool = False
    #: The values here are not marked.
    drops: tuple[Span, ...] = ()

    def with_pick(self, pick: PickedSpan) -> "UserMarks":
        """Return the marks with a further pick."""
        drops = tuple((start, end) for start, end in self.drops if end < pick.start or pick.end < start)
        return replace(self, picks=(*(other for other in self.picks if other != pick), pick), drops=drops)

    def without(self, value: PointedValue) -> "UserMarks":
        """Return the marks without a value."""
        span = value.start, value.end
        return replace(self, picks=tuple(pick for pick in self.picks if pick[:2] != span), drops=(*self.drops, span))


class SlotPage:
    """One of an entity's stored pages, on which the values of a slot are marked."""

    def __init__(self, connection: Connection, domain: Domain, details: EntityDetails, slot: str, url: str) -> None:
        """Open the page at `url`, or else that of the slot's value. Raise OntocrawlError if it is not stored."""
        entity, self.details = details.entity, details
        if slot not in details.slots:
            raise OntocrawlError(f'{entity.cls} has no slot "{slot}"; {suggestion(slot, details.slots)}')
        self.slot: Slot = details.slots[slot]
        stating = (c.url for mention in details.mentions for c in mention.choices.get(slot, ()) if c.won and c.url)
        #: The URLs of all pages that present or name the entity.
        self.urls = list(dict.fromkeys([*entity.pages, *entity.sources]))
        if url and url not in self.urls:
            raise OntocrawlError(f"{url} says nothing of this {entity.cls}; {suggestion(url, self.urls)}")
        stored = (_stored(connection, one) for one in ([url] if url else [*stating, *self.urls]))
        if (found := next(filter(None, stored), None)) is None:
            raise OntocrawlError(f"{url or f'the page of this {entity.cls}'} is not stored; type the value instead")
        self.url, self.url_id, self.version_id = found
        #: The mention that the page gives, which the marked values are laid over.
        self.mention = next((m for m in details.mentions if _is_from(m, self.url)), details.mentions[0])
        self.page = load_version(connection, self.version_id).parsed()
        self.reader = SlotReader(self.page, domain, self.slot, self.mention)
        self._index, self._finder = SpanIndex(self.page), TextFinder(self.page)

    def values(self, marks: UserMarks) -> list[PointedValue]:
        """Return the marked values. Raise OntocrawlError if a pick has no value of the slot's type."""
        if not self.slot.rules.many:
            return [value for pick in marks.picks[-1:] for value in self.reader.read(pick)]
        picked = [value for pick in marks.picks for value in self.reader.read(pick)]
        kept = [one for one in self.present if marks.keep and not any(_overlap(one, other) for other in picked)]
        values = [value for value in (*picked, *kept) if not _is_dropped(value, marks.drops)]
        similar = self.similar(values) if marks.similar else ()
        return distinct([*values, *(value for value in similar if not _is_dropped(value, marks.drops))])

    @cached_property
    def present(self) -> list[PointedValue]:
        """The slot's values that come from this page now."""
        options = (option for option in self.details.options(self.slot.name) if option.won)
        here = [choice for choice in self.mention.choices.get(self.slot.name, ()) if choice.url == self.url]
        own = (next((said for said in option.statements if said in here), None) for option in options)
        return distinct(self._as_pointed(choice) for choice in own if choice)

    def similar(self, values: Sequence[PointedValue]) -> list[PointedValue]:
        """Return the further entries of the list that some values are in, as far as they share their headings."""
        if not (spans := [(value.start, value.end) for value in values if value.start < value.end]):
            return []
        headings, known = {self._heading(start) for start, _ in spans}, {value_key(value.value) for value in values}
        entries = entries_around(self._index, [bounded(self._index, *span) for span in spread(spans, MOST_SEEDS)])
        free = (e for e in entries if not any(e.start < end and start < e.end for start, end in spans))
        found = self.reader.read_all(PickedSpan(e.start, e.end) for e in free if self._heading(e.start) in headings)
        return [value for value in found if value_key(value.value) not in known]

    def cuts(self) -> list[int]:
        """Return the offsets at which the page's texts are divided, so that each value can be clicked by itself."""
        if self._names_entries:
            return EntryClicks(self.page).cuts()
        lines = self.page.blocks[:MOST_SCANNED] if self.slot.type not in WORDED else []
        found = (candidates_in(self.reader.context, self.slot, line) for line in lines)
        return sorted({candidate.found.start for in_line in found for candidate in in_line[1:]})

    def clicked(self, start: int, end: int) -> PickedSpan:
        """Return what a click on a text means: the value in it or, after a label, the next one in its line."""
        if self._names_entries:
            return PickedSpan(*EntryClicks(self.page).entry_at(start, end))
        if self.slot.type in WORDED:
            return PickedSpan(*self._after_label(*bare(self.page.text, start, end)))
        line = self.page.block_at(start)
        found = self.reader.candidates(start, end) or self.reader.candidates(start, max(end, line.end))
        has_text = found and found[0].found.start < found[0].found.end
        return PickedSpan(found[0].found.start, found[0].found.end) if has_text else PickedSpan(start, end)

    def typed(self, text: str) -> PickedSpan:
        """Return the clearest place of a typed text or value. Raise OntocrawlError if it is not on the page."""
        if pick := next((pick for pick, value in self.textless() if value == text.strip()), None):
            return pick
        if not (spans := self.reader.find(text) or self._finder.find(text)):
            raise OntocrawlError(f'"{text}" is not on the page; {self._finder.missing(text)}')
        return PickedSpan(*min(spans[:MOST_OCCURRENCES], key=self._obscurity))

    def textless(self) -> list[tuple[PickedSpan, str]]:
        """Return the page's values that have no text to click, such as the addresses of its pictures."""
        kind, found = self.slot.kind, list[tuple[PickedSpan, str]]()
        for value in kind.on_page(self.reader.context.scan, None) if kind.on_page else ():
            nth = sum(pick.start == value.start for pick, _ in found)
            found += [(PickedSpan(value.start, value.end, nth), str(value.value))] * (value.start == value.end)
        return found

    def other_bounds(self, pick: PickedSpan) -> list[Span]:
        """Return wider and narrower texts that a pick of mere words may have meant."""
        if self.slot.type not in WORDED or pick.start == pick.end:
            return []
        line, (start, end) = self.page.block_at(pick.start), pick[:2]
        phrases = sorted(phrases_in(self._index, line, cuts_clauses=True), key=lambda phrase: -phrase.clarity)
        near = [phrase[:2] for phrase in phrases if phrase.start < end and start < phrase.end]
        above = (bare(self.page.text, n.start, n.end) for n in self._index.at(start, end).node.lineage() if n.parent)
        wider = [span for span in islice(above, WIDEST) if span[0] < line.start or span[1] > line.end][:1]
        marked = value_key(self.page.text[start:end])
        others = [span for span in dict.fromkeys(near) if value_key(self.page.text[slice(*span)]) != marked]
        return [*others[: MOST_ALTERNATIVES - len(wider)], *wider]

    def other_places(self, pick: PickedSpan) -> list[Span]:
        """Return where else the page has the text of a pick."""
        spans = self._finder.find(self.page.text[pick.start : pick.end]) if self._is_one_line(pick) else []
        return [(start, end) for start, end in spans if end <= pick.start or pick.end <= start][:MOST_ALTERNATIVES]

    @property
    def _names_entries(self) -> bool:
        return self.slot.type == "person_name" or (self.slot.type == "title" and self.slot.rules.many)

    def _obscurity(self, span: Span) -> tuple[bool, bool, bool]:
        """Return whether a place is hidden, outside the page's own text, and in a sentence or a longer text."""
        line, texts = self.page.block_at(span[0]), self._index.texts_in(*span)
        before, after = (
            (self.page.text[texts[0].start : span[0]], self.page.text[span[1] : texts[-1].end]) if texts else ("", "")
        )
        is_embedded = len(f"{before.rpartition(':')[2]} {after.partition('(')[0]}".split()) > 1
        return line.hidden, line.region in MARGINS or line.region is Region.TITLE, is_embedded

    def _is_one_line(self, pick: PickedSpan) -> bool:
        return "\n" not in self.page.text[pick.start : pick.end]

    def _heading(self, offset: int) -> Block | None:
        return self.reader.context.layout.sections.heading_above(self.page.block_at(offset))

    def _after_label(self, start: int, end: int) -> Span:
        """Return a text without a label that opens it and has a word of the slot's name, as "ISBN: " does."""
        label, colon, _ = self.page.text[start:end].partition(": ")
        is_own = colon and not set(value_key(label).split()).isdisjoint(self.slot.name.split("_"))
        return (start + len(label) + len(colon), end) if is_own else (start, end)

    def _as_pointed(self, choice: Choice) -> PointedValue:
        """Return a chosen value with its place. One from the page's markup gets the first place that shows it."""
        is_placed = choice.start < choice.end and choice.version_id == self.version_id
        start, end = (choice.start, choice.end) if is_placed else next(iter(self.reader.find(choice.value)), (0, 0))
        return PointedValue(choice.value, start, end, choice.quote, choice.record)


def _stored(connection: Connection, url: str) -> tuple[str, int, int] | None:
    """Return a page's URL with the ids of that URL and of its current version, or None if it has not been read."""
    row = read_page(connection, url)
    return (url, row.url_id, row.version_id) if row else None


def _is_from(mention: Mention, url: str) -> bool:
    return url in mention.pages or any(choice.url == url for own in mention.choices.values() for choice in own)


def _overlap(one: PointedValue, other: PointedValue) -> bool:
    return one.start < other.end and other.start < one.end


def _is_dropped(value: PointedValue, drops: Sequence[Span]) -> bool:
    return any(
        (start, end) == (value.start, value.end) or (start < value.end and value.start < end) for start, end in drops
    )

"""Finds the values in a page's text that a template could apply to, looking no further than its conditions allow."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from operator import attrgetter
from typing import TypeVar

from ontocrawl.agents.conditions.cues import is_headed, lies_under
from ontocrawl.agents.conditions.labels import SHAPELESS, labelled_spans, split_entries
from ontocrawl.agents.conditions.rules import BESIDE_LINES
from ontocrawl.agents.conditions.surroundings import SUBJECT_LINES, marked_spans, subject_lines
from ontocrawl.agents.conditions.yes_no import answers_to, statements_of
from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.domain import Slot
from ontocrawl.domain.concepts import Concepts
from ontocrawl.domain.schema import Template
from ontocrawl.late import LazyDict
from ontocrawl.page import Block, Region, Span
from ontocrawl.page.tables import table_of
from ontocrawl.plugins import bundled
from ontocrawl.values import Found
from ontocrawl.values.dates.precision import PARTIAL
from ontocrawl.values.places import place_in_field
from ontocrawl.values.titles import tidy

#: A label may stand this many lines below its value, and this many above.
LINES_BELOW, LINES_ABOVE = 2, 4
#: A slot of many values is looked for in this many lines.
MOST_LISTED = 50_000
#: For a slot of one value, a template looks at this many lines at a time until some have a value, and at this many of
#: one section.
MOST_LINES, SECTION_LINES = 300, 40
#: A template that is too light to give a value by itself looks at this many.
WEAK_LINES = 25
#: Dates are looked for in this many lines when nothing else says where.
MOST_DATED = 500
#: The types that are quick to find, and so rare that a template without a place looks for them on every line.
RARE = ("postal_address", "opening_hours", "phone", "money")
MOST_SCANNED = 3000
#: A label points out a date without a day only on a line of at most this many characters.
FIELD_LINE = 80

T = TypeVar("T")

_START = attrgetter("start")


def candidates_for(context: PageContext, slot: Slot, template: Template) -> Iterator[Candidate]:
    """Yield the candidates that may meet a template's conditions. The caller still has to test them."""
    if template.front_matter:
        return candidates_at(context, slot, bundled("span_finders", "front_matter")[template.front_matter](context))
    if template.wrapper:
        wrapper, field = context.domain.wrapper(template.wrapper), template.field or slot.name
        return candidates_at(context, slot, wrapper.spans(context.page).get(field, ()))
    if slot.kind.on_page:
        if template.under and not _scope(context, slot, template):
            return iter(())
        section = [b for b in context.page.blocks if lies_under(context, b, template.under)] if template.under else None
        values = slot.kind.on_page(context.scan, section)
        return (Candidate(found, context.page.block_at(found.start), slot.type) for found in values)
    if slot.type == "yes_no" and (template.labelled or template.contains):
        return (
            iter(answers_to(context, template.labelled))
            if template.labelled
            else statements_of(context, template.contains)
        )
    if template.labelled and slot.type in SHAPELESS:
        spans = labelled_spans(context, template.labelled)
        return candidates_at(
            context, slot, split_entries(context, spans) if slot.rules.many and slot.type != "title" else spans
        )
    if template.labelled and slot.type == "postal_address":
        return _addresses_at(context, slot, labelled_spans(context, template.labelled))
    if template.marked and slot.type in SHAPELESS:
        return candidates_at(context, slot, _searched(context, slot, template, marked_spans(context, template.marked)))
    lines = _scope(context, slot, template)
    candidates = _in_lines(context, slot, template, searched := _searched(context, slot, template, lines))
    if len(searched) == MOST_LINES:
        for start in range(MOST_LINES, len(lines), MOST_LINES):
            candidates = candidates or _in_lines(context, slot, template, lines[start : start + MOST_LINES])
    if template.labelled and slot.type == "place":
        candidates += _towns_at(context, template.labelled)
    return iter(candidates)


def _in_lines(context: PageContext, slot: Slot, template: Template, blocks: list[Block]) -> list[Candidate]:
    """Return the candidates in some lines. A line that fails a condition as a whole is not searched."""
    if places := template.in_:
        blocks = [block for block in blocks if block.region in places or is_headed(context, block, places)]
    if template.under:
        blocks = [block for block in blocks if lies_under(context, block, template.under)]
    if template.beside == ("date",):
        lines = context.page.blocks
        near = _around(lines, blocks, BESIDE_LINES, BESIDE_LINES)
        dated = set(_around(lines, [line for line in near if context.values("date", line)], BESIDE_LINES, BESIDE_LINES))
        blocks = [block for block in blocks if block in dated]
    values, kind = _values_of(context, slot), slot.type
    candidates = [Candidate(found, block, kind) for block in blocks for found in values[block]]
    return candidates if slot.precision == "day" else [*candidates, *_partial_dates(context, slot, template, blocks)]


def _partial_dates(context: PageContext, slot: Slot, template: Template, blocks: list[Block]) -> Iterator[Candidate]:
    """Yield the months and years that the template points out. Pages are too full of years to take any other."""
    is_asked_for = template.after or not PARTIAL.isdisjoint(template.is_)
    for block in blocks if is_asked_for or template.labelled or template.marked else ():
        for found in context.values(slot.recogniser, block) if is_asked_for or len(block.text) <= FIELD_LINE else ():
            if not PARTIAL.isdisjoint(found.traits):
                yield Candidate(found, block, slot.recogniser)


def candidates_in(context: PageContext, slot: Slot, block: Block) -> list[Candidate]:
    """Return a slot's candidates in a line."""
    return [Candidate(found, block, slot.type) for found in _values_of(context, slot)[block]]


def _values_of(context: PageContext, slot: Slot) -> Mapping[Block, list[Found]]:
    """Return a slot's values by line. Each line is searched when it is first asked for."""
    if slot.type == "choice":
        return _choices_by_line(context, slot)
    return _cut_values(context, slot.type, slot.rules.cut_at) if slot.rules.cut_at else context.found[slot.type]


@once_per_page
def _cut_values(context: PageContext, kind: str, concepts: Concepts) -> Mapping[Block, list[Found]]:
    values, cut = context.found[kind], _cut_name if kind == "name" else cut_title
    return LazyDict(lambda block: [piece for found in values[block] if (piece := cut(context, found, concepts))])


@once_per_page
def _choices_by_line(context: PageContext, slot: Slot) -> Mapping[Block, list[Found]]:
    lines = context.blocks_with(tuple(chain.from_iterable(slot.rules.choices.values())))
    return defaultdict(list, {line: _choices(context, slot, line.start, line.end) for line in lines})


def candidates_at(context: PageContext, slot: Slot, spans: Iterable[Span]) -> Iterator[Candidate]:
    """Yield the values in spans that something else has picked out. For a name, the whole span is the value."""
    for start, end in spans:
        text = context.page.text[start:end].replace("\n", " ")
        values = slot.kind.find_in_span(context.scan, start, end)
        if slot.type == "choice":
            values = _choices(context, slot, start, end)
        elif slot.type == "name":
            block = context.page.block_at(start)
            name = context.scan.subjects.named(block, start - block.start, min(end, block.end) - block.start)
            name = name and _cut_name(context, name, slot.rules.cut_at)
            values = [replace(name, confidence=1.0)] if name else []
        elif slot.type in ("postal_address", "opening_hours"):
            values = [found.moved(start) for found in slot.kind.in_text(context.page.text[start:end])]
        elif slot.type == "title" and slot.rules.cut_at:
            candidates = (
                candidate
                for block in context.page.blocks_in(start, end)
                for candidate in candidates_in(context, slot, block)
            )
            values = [title for candidate in candidates if (title := _clipped(context, candidate, start, end))]
        elif slot.type in ("person_name", "organization_name") and [(f.start, f.end) for f in values] != [(start, end)]:
            values = [Found(start, end, text)]
        elif slot.type in ("person_name", "organization_name"):
            values = [replace(values[0], confidence=1.0)]
        yield from (Candidate(found, context.page.block_at(found.start), slot.type) for found in values)


def _clipped(context: PageContext, candidate: Candidate, start: int, end: int) -> Found | None:
    """Return the part of a title that lies in a span. It may run on past a span that ends with its line."""
    found = candidate.found
    first, last = max(found.start, start), found.end if end >= candidate.block.end - 1 else min(found.end, end)
    if (first, last) == (found.start, found.end):
        return found
    return tidy(context.page.text, first, last, found.confidence) if first < last else None


def _addresses_at(context: PageContext, slot: Slot, spans: Iterable[Span]) -> Iterator[Candidate]:
    """Yield what labels call addresses, even in forms that the recogniser doesn't know."""
    for start, end in spans:
        known = [
            candidate
            for candidate in candidates_in(context, slot, context.page.block_at(start))
            if start <= candidate.found.start < end
        ]
        yield from known or candidates_at(context, slot, [(start, end)])


def _towns_at(context: PageContext, labels: Concepts) -> Iterator[Candidate]:
    """Yield the towns that are known as such only by their labels."""
    for start, end in labelled_spans(context, labels):
        block = context.page.block_at(start)
        is_known = any(start <= place.start < end and place.value["city"] for place in context.values("place", block))
        if not is_known and (town := place_in_field(context.page.text[start:end])):
            yield Candidate(town.moved(start), block, "place")


def _choices(context: PageContext, slot: Slot, start: int, end: int) -> list[Found]:
    """Return the choices named in a span. Of two that overlap, the longer stands."""
    named = _named_choices(context, slot)
    found: list[Found] = []
    for choice in named[bisect_left(named, start, key=_START) : bisect_left(named, end, key=_START)]:
        if not found or choice.start >= found[-1].end:
            found.append(choice)
    return found


@once_per_page
def _named_choices(context: PageContext, slot: Slot) -> list[Found]:
    """Return all places where the page names a choice, in order, and the longest first."""
    named = [Found(*span, choice) for choice, own in slot.rules.choices.items() for span in context.matches.of(own)]
    return sorted(named, key=lambda choice: (choice.start, -choice.end))


def cut_title(context: PageContext, found: Found, concepts: Concepts) -> Found | None:
    """Return the longest piece of a title that the concepts leave."""
    cuts = context.matches.within(concepts, found.start, found.end)
    if not cuts:
        return found
    pieces, start = [], found.start
    for first, last in [*cuts, (found.end, found.end)]:
        if first > start and (piece := tidy(context.page.text, start, first, found.confidence)):
            pieces.append(
                piece if "long" in found.traits or "short" in found.traits else replace(piece, traits=found.traits)
            )
        start = max(start, last)
    return max(pieces, key=lambda piece: piece.end - piece.start, default=None)


def _cut_name(context: PageContext, found: Found, concepts: Concepts) -> Found | None:
    """Return the first piece of a name that the concepts leave."""
    if not (cuts := context.matches.within(concepts, found.start, found.end)):
        return found
    block, start = context.page.block_at(found.start), found.start
    for first, last in [*cuts, (found.end, found.end)]:
        if first > start and (name := context.scan.subjects.named(block, start - block.start, first - block.start)):
            return name
        start = max(start, last)
    return None


def _searched(context: PageContext, slot: Slot, template: Template, places: Sequence[T]) -> list[T]:
    """Return the places that a template looks at: all for a slot of many values, else the first few."""
    if template.weight < slot.rules.least:
        return list(places[:WEAK_LINES])
    if slot.rules.many:
        return context.page.limited(places, MOST_LISTED, "lines searched for a slot")
    return list(places[:MOST_LINES])


def _scope(context: PageContext, slot: Slot, template: Template) -> list[Block]:
    """Return the lines in which a template's narrowest condition can hold."""
    blocks = context.page.blocks
    if concepts := template.contains or template.before or template.preceded_by or template.near:
        return context.blocks_with(concepts)
    if template.after:
        return _around(blocks, context.blocks_with(template.after), 0, 1)
    if template.labelled:
        labels = context.blocks_with(template.labelled)
        return list(dict.fromkeys(_around(blocks, labels, LINES_BELOW, LINES_ABOVE) + _tables(context, labels)))
    if template.under:
        headings = [block for block in context.blocks_with(template.under) if block.level]
        if slot.rules.many and headings:
            return blocks[headings[0].index :]
        return _around(blocks, headings, 0, SECTION_LINES)
    if template.beside == ("date",) and "body" in template.in_:
        dated = [block for block in blocks[:MOST_DATED] if context.values("date", block)]
        return _around(blocks, dated, BESIDE_LINES, BESIDE_LINES)
    if template.in_:
        return list(dict.fromkeys(chain.from_iterable(context.regions.get(place, ()) for place in template.in_)))
    if template.near_subject:
        return _around(blocks, subject_lines(context), 0, SUBJECT_LINES)
    if template.marked:
        return list(
            dict.fromkeys(b for span in marked_spans(context, template.marked) for b in context.page.blocks_in(*span))
        )
    if template.is_ == ("echoed",):
        return list(context.scan.subjects.echoes)
    if template.is_ == ("ongoing",):
        periods = context.layout.periods
        return [block for block in blocks if periods.of(block) == "ongoing"] if periods.has_ongoing else []
    if slot.type in RARE:
        scanned = blocks if slot.rules.many else blocks[:MOST_SCANNED]
        return [block for block in scanned if context.values(slot.type, block)]
    return [block for block in blocks if block.region is not Region.NAVIGATION]


def _around(blocks: list[Block], centres: list[Block], before: int, after: int) -> list[Block]:
    near = [blocks[max(centre.index - before, 0) : centre.index + after + 1] for centre in centres]
    return list(dict.fromkeys(chain.from_iterable(near)))


def _tables(context: PageContext, labels: list[Block]) -> list[Block]:
    """Return the lines of the tables in which a label is a header."""
    tables = {table_of(label.item) for label in labels if label.item is not None and label.item.tag == "th"}
    spans = sorted((table.start, table.end) for table in tables if table)
    return [block for span in spans for block in context.page.blocks_in(*span)]

"""Finds the spots that a template could apply to, looking no further than its conditions allow."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from ontocrawl.agents.cues import lies_in, lies_under
from ontocrawl.agents.fields import SHAPELESS, labelled_spans, listed_in
from ontocrawl.agents.surroundings import SUBJECT_LINES, marked_spans, subject_lines
from ontocrawl.agents.view import Spot, View
from ontocrawl.agents.yes_no import answers_to, statements_of
from ontocrawl.domain import Slot
from ontocrawl.domain.schema import Template
from ontocrawl.page import Block, Region, Span
from ontocrawl.page.tables import table_of
from ontocrawl.values import Found
from ontocrawl.values.place_fields import place_in_field
from ontocrawl.values.titles import tidy

#: A label may stand this many lines below its value, and this many above.
LINES_BELOW, LINES_ABOVE = 2, 4
#: A template looks at this many lines of a page, and of one section.
MOST_LINES, SECTION_LINES = 300, 40
#: A template that is too light to give a value by itself looks at this many.
WEAK_LINES = 25
#: Dates are looked for in this many lines when nothing else says where.
MOST_DATED = 500
#: The types that are quick to find, and so rare that a template without a place looks for them on every line.
RARE = ("postal_address", "opening_hours", "phone", "money")
MOST_SCANNED = 3000


def spots_for(view: View, slot: Slot, template: Template) -> Iterator[Spot]:
    if template.front_matter:
        return spots_at(view, slot, view.front_matter.get(template.front_matter, ()))
    if template.wrapper:
        wrapper, field = view.domain.wrapper(template.wrapper), template.field or slot.name
        return spots_at(view, slot, wrapper.spans(view.page).get(field, ()))
    if slot.kind.on_page:
        if template.under and not _scope(view, slot, template):
            return iter(())
        return (Spot(found, view.page.block_at(found.start), slot.type) for found in slot.kind.on_page(view.scan))
    if slot.type == "yes_no" and (template.labelled or template.contains):
        return (
            iter(answers_to(view, template.labelled)) if template.labelled else statements_of(view, template.contains)
        )
    if template.labelled and slot.type in SHAPELESS:
        spans = labelled_spans(view, template.labelled)
        return spots_at(view, slot, listed_in(view, spans) if slot.rules.many and slot.type != "title" else spans)
    if template.labelled and slot.type == "postal_address":
        return _addresses_at(view, slot, labelled_spans(view, template.labelled))
    if template.marked and slot.type in SHAPELESS:
        return spots_at(view, slot, marked_spans(view, template.marked)[:MOST_LINES])
    most = MOST_LINES if template.weight >= slot.rules.least else WEAK_LINES
    blocks = _scope(view, slot, template)[:most]
    if template.in_:
        blocks = [block for block in blocks if lies_in(view, block, template.in_)]
    if template.under:
        blocks = [block for block in blocks if lies_under(view, block, template.under)]
    spots = (spot for block in blocks for spot in spots_in(view, slot, block))
    return chain(spots, _towns_at(view, template.labelled)) if template.labelled and slot.type == "place" else spots


def spots_in(view: View, slot: Slot, block: Block) -> list[Spot]:
    """Remembered, since a slot's templates look at the same lines. Don't change the list."""
    spots = view.spots.get((slot, block))
    if spots is None:
        spots = view.spots[slot, block] = _spots_in(view, slot, block)
    return spots


def _spots_in(view: View, slot: Slot, block: Block) -> list[Spot]:
    if slot.type == "choice":
        return [Spot(found, block, slot.type) for found in _choices(view, slot, block.start, block.end)]
    values = view.values(slot.type, block)
    if not values:
        return []
    if slot.rules.cut_at:
        cut = _cut_name if slot.type == "name" else _cut
        values = [piece for found in values if (piece := cut(view, found, slot.rules.cut_at))]
    return [Spot(found, block, slot.type) for found in values]


def spots_at(view: View, slot: Slot, spans: Iterable[Span]) -> Iterator[Spot]:
    """The values in spans that something else has picked out. A span that is to be a name is taken at its word."""
    for start, end in spans:
        text = view.page.text[start:end].replace("\n", " ")
        values = [found.moved(start) for found in slot.kind.in_text(text)]
        if slot.type == "choice":
            values = _choices(view, slot, start, end)
        elif slot.type == "name":
            block = view.page.block_at(start)
            name = view.scan.subjects.named(block, start - block.start, min(end, block.end) - block.start)
            name = name and _cut_name(view, name, slot.rules.cut_at)
            values = [replace(name, confidence=1.0)] if name else []
        elif slot.type in ("postal_address", "opening_hours"):
            values = [found.moved(start) for found in slot.kind.in_text(view.page.text[start:end])]
        elif slot.type == "title" and slot.rules.cut_at:
            spots = (spot for block in view.page.blocks_in(start, end) for spot in spots_in(view, slot, block))
            values = [spot.found for spot in spots if start <= spot.found.start < end]
        elif slot.type in ("person_name", "organization_name") and [(f.start, f.end) for f in values] != [(start, end)]:
            values = [Found(start, end, text)]
        elif slot.type in ("person_name", "organization_name"):
            values = [replace(values[0], confidence=1.0)]
        yield from (Spot(found, view.page.block_at(found.start), slot.type) for found in values)


def _addresses_at(view: View, slot: Slot, spans: Iterable[Span]) -> Iterator[Spot]:
    """What a label calls an address is one, even in a form that isn't known."""
    for start, end in spans:
        known = [spot for spot in spots_in(view, slot, view.page.block_at(start)) if start <= spot.found.start < end]
        yield from known or spots_at(view, slot, [(start, end)])


def _towns_at(view: View, labels: tuple[str, ...]) -> Iterator[Spot]:
    """The towns that only their label gives away."""
    for start, end in labelled_spans(view, labels):
        block = view.page.block_at(start)
        is_known = any(start <= place.start < end and place.value["city"] for place in view.values("place", block))
        if not is_known and (town := place_in_field(view.page.text[start:end])):
            yield Spot(town.moved(start), block, "place")


def _choices(view: View, slot: Slot, start: int, end: int) -> list[Found]:
    """The choices named in a span. Of two that overlap, the longer stands."""
    named = [
        Found(*span, choice)
        for choice, concepts in slot.rules.choices.items()
        for span in view.matches.within(concepts, start, end)
    ]
    found: list[Found] = []
    for choice in sorted(named, key=lambda choice: (choice.start, -choice.end)):
        if not found or choice.start >= found[-1].end:
            found.append(choice)
    return found


def _cut(view: View, found: Found, concepts: tuple[str, ...]) -> Found | None:
    """The longest piece of a title that the concepts leave."""
    cuts = sorted(view.matches.within(concepts, found.start, found.end))
    if not cuts:
        return found
    pieces, start = [], found.start
    for first, last in [*cuts, (found.end, found.end)]:
        if first > start and (piece := tidy(view.page.text, start, first, found.confidence)):
            pieces.append(
                piece if "long" in found.traits or "short" in found.traits else replace(piece, traits=found.traits)
            )
        start = max(start, last)
    return max(pieces, key=lambda piece: piece.end - piece.start, default=None)


def _cut_name(view: View, found: Found, concepts: tuple[str, ...]) -> Found | None:
    """The first piece of a name that the concepts leave."""
    if not (cuts := sorted(view.matches.within(concepts, found.start, found.end))):
        return found
    block, start = view.page.block_at(found.start), found.start
    for first, last in [*cuts, (found.end, found.end)]:
        if first > start and (name := view.scan.subjects.named(block, start - block.start, first - block.start)):
            return name
        start = max(start, last)
    return None


def _scope(view: View, slot: Slot, template: Template) -> list[Block]:
    blocks = view.page.blocks
    if concepts := template.contains or template.before or template.preceded_by or template.near:
        return view.blocks_with(concepts)
    if template.after:
        return _around(blocks, view.blocks_with(template.after), 0, 1)
    if template.labelled:
        labels = view.blocks_with(template.labelled)
        return list(dict.fromkeys(_around(blocks, labels, LINES_BELOW, LINES_ABOVE) + _tables(view, labels)))
    if template.under:
        return _around(blocks, [block for block in view.blocks_with(template.under) if block.level], 0, SECTION_LINES)
    if template.beside == ("date",) and "body" in template.in_:
        dated = [block for block in blocks[:MOST_DATED] if view.values("date", block)]
        return _around(blocks, dated, 2, 2)
    if template.in_:
        return list(dict.fromkeys(block for place in template.in_ for block in view.regions.get(place, ())))
    if template.near_subject:
        return _around(blocks, subject_lines(view), 0, SUBJECT_LINES)
    if template.marked:
        return list(
            dict.fromkeys(b for span in marked_spans(view, template.marked) for b in view.page.blocks_in(*span))
        )
    if template.is_ == ("echoed",):
        return list(view.scan.subjects.echoes)
    if slot.type in RARE:
        return [block for block in blocks[:MOST_SCANNED] if view.values(slot.type, block)]
    return [block for block in blocks if block.region is not Region.NAVIGATION]


def _around(blocks: list[Block], centres: list[Block], before: int, after: int) -> list[Block]:
    near = (blocks[max(centre.index - before, 0) : centre.index + after + 1] for centre in centres[:MOST_LINES])
    return list(dict.fromkeys(block for run in near for block in run))


def _tables(view: View, labels: list[Block]) -> list[Block]:
    """The cells of the tables in which a label heads a column."""
    tables = {table_of(label.item) for label in labels if label.item is not None and label.item.tag == "th"}
    spans = sorted((table.start, table.end) for table in tables if table)
    return [block for span in spans for block in view.page.blocks_in(*span)]

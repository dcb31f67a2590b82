"""The fields of the record around a value: its label, heading or link, a value beside it, or a part of itself."""

import re
from typing import Any

from ontocrawl.agents.cards import card_record
from ontocrawl.agents.conditions.labels import label_spans
from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.domain import Slot
from ontocrawl.page import Block
from ontocrawl.values import TYPES, Found
from ontocrawl.values.dates.clock import clock_in
from ontocrawl.values.found import ambiguity

#: A record runs on for this many lines after its value's, unless another begins.
FURTHER_LINES = 3
LONGEST_LINE = 160
#: A line that gives the time and zone of all dates is within this many lines of each.
BLANKET_REACH = 20

_EDGES = re.compile(r"^[\W_]+|(?:[^\w)]|\(\W*\))+$|\s*\([^)]*$")
_DOCUMENT = re.compile(r"\.(?:pdf|pptx?|mp4|zip)$|youtu\.?be", re.IGNORECASE)


def record_of(context: PageContext, slot: Slot, candidate: Candidate) -> dict[str, Any]:
    if slot.rules.cards:
        return card_record(context, slot, candidate)
    return {name: _field(context, slot, candidate, source) for name, source in slot.rules.record.items()}


def _field(context: PageContext, slot: Slot, candidate: Candidate, source: str) -> Any:
    if source == "label":
        labels = (_tidied(context.page.text[start:end]) for start, end in label_spans(context, candidate))
        return next(filter(None, labels), None)
    if source == "heading":
        heading = candidate.block.heading
        is_own = (
            heading
            and heading.level > 1
            and not context.matches.any_in(slot.rules.not_fields, heading.start, heading.end)
        )
        return _tidied(heading.text) if heading and is_own else None
    if source == "link":
        link = context.scan.link_over(candidate.found)
        is_page = link and link.url.startswith("http") and "#" not in link.url and not _DOCUMENT.search(link.url)
        return link.url if link and is_page else None
    if source not in TYPES or (source == "time" and slot.type in ("date", "time")):
        if not isinstance(candidate.found.value, dict):
            return None
        return candidate.found.value.get(source) or (
            _blanket(context, candidate).get(source) if candidate.type == "date" else None
        )
    values = [found for found in _following(context, candidate, source) if _is_field(context, slot, found, source)]
    values = [found for found in values if not ambiguity(found.value)]
    if not values:
        return None
    best = next((found for found in values if found.confidence > 0.7), values[0])
    return best.value[TYPES[source].parts[0]] if TYPES[source].parts else best.value


def _tidied(words: str) -> str:
    return _EDGES.sub("", words[:LONGEST_LINE].replace("\n", " "))


def _is_field(context: PageContext, slot: Slot, found: Found, kind: str) -> bool:
    """A bare proper name is an organisation only if nothing else explains it."""
    if kind != "organization_name" or "proper_name" not in found.traits:
        return True
    if (
        found.confidence < 0.5
        or len(found.value) < 3
        or context.matches.any_in(slot.rules.not_fields, found.start, found.end)
    ):
        return False
    block = context.page.block_at(found.start)
    others = (*context.values("person_name", block), *context.values("place", block))
    return not any(other.confidence > 0.65 and other.start < found.end and found.start < other.end for other in others)


def _blanket(context: PageContext, candidate: Candidate) -> dict[str, str]:
    """The time and zone that a line without a date states for those around it: "All deadlines are 23:59 AoE"."""
    at = candidate.block.index
    near = context.page.blocks[max(at - BLANKET_REACH, 0) : at + BLANKET_REACH]
    own = {candidate.block.heading, *candidate.block.headings()}
    for block in sorted(near, key=lambda block: abs(block.index - at)):
        in_section = block in own or (not block.level and block.heading in own)
        if (
            in_section
            and "zone" in (clock := clock_in(block.text[:LONGEST_LINE]))
            and not context.values("date", block)
        ):
            return clock
    return {}


def _following(context: PageContext, candidate: Candidate, kind: str) -> list[Found]:
    """The values of a type between this entry and the next."""
    if kind == "year":  # only the entry's own
        return [
            year
            for year in context.values(kind, candidate.block)
            if candidate.found.start <= year.start <= candidate.found.end + 2
        ]
    later = (other for other in _entries(context, candidate, candidate.block) if other.start >= candidate.found.end)
    end = next((other.start for other in later if other.confidence > 0.75), candidate.block.end)
    values = [value for value in context.values(kind, candidate.block) if candidate.found.end <= value.start < end]
    if values or end < candidate.block.end:
        return values
    item = candidate.block.item
    for block in context.page.blocks[candidate.block.index + 1 : candidate.block.index + 1 + FURTHER_LINES]:
        entries = _entries(context, candidate, block)
        is_next = bool(entries) and entries[0].confidence > 0.75 and entries[0].start - block.start < 8
        leaves_item = item is not None and (block.item is None or _unit(block) is not _unit(candidate.block))
        if is_next or leaves_item or len(block.text) > LONGEST_LINE or 0 < block.level <= candidate.block.level < 7:
            break
        values += context.values(kind, block)
    return values


def _unit(block: Block) -> object:
    """The list item or table row that holds a line."""
    return block.item.parent if block.item and block.item.tag != "li" else block.item


def _entries(context: PageContext, candidate: Candidate, block: Block) -> list[Found]:
    """The values of the spot's own type on a line; a person's name inside an organisation's is none."""
    if candidate.type not in TYPES or candidate.type == "text":
        return []
    others = context.values("organization_name", block) if candidate.type == "person_name" else []
    named = [other for other in others if "proper_name" not in other.traits]
    return [v for v in context.values(candidate.type, block) if not any(o.start <= v.start < o.end for o in named)]

"""The fields of the record around a value: its label, its link, a value beside it, or a part of itself."""

import re
from typing import Any

from ontocrawl.agents.labels import label_spans
from ontocrawl.agents.view import Spot, View
from ontocrawl.domain import Slot
from ontocrawl.page import Block
from ontocrawl.values import TYPES, Found

#: A record runs on for this many lines after its value's, unless another begins.
FURTHER_LINES = 3
LONGEST_LINE = 160

_PUNCTUATION = " \n,;:.()[]|-–—•*"
_BRACKETED = re.compile(r"\s*\(([^()]{2,100})\)")


def record_of(view: View, slot: Slot, spot: Spot) -> dict[str, Any]:
    return {name: _field(view, spot, source) for name, source in slot.rules.record.items()}


def _field(view: View, spot: Spot, source: str) -> Any:
    if source == "label":
        words = (
            view.page.text[start:end].strip(_PUNCTUATION.replace("()", "")) for start, end in label_spans(view, spot)
        )
        return " / ".join(filter(None, words)).replace("\n", " ") or None
    if source == "link":
        link = view.scan.link_over(spot.found)
        return link.url if link and link.url.startswith("http") and "#" not in link.url else None
    if source not in TYPES:
        return spot.found.value.get(source)
    values = _following(view, spot, source)
    if not values:
        return None
    best = max(values, key=lambda found: found.confidence)
    if best.confidence < 0.7 and source == "organization_name":
        bracketed = _BRACKETED.match(view.page.text, spot.found.end, spot.block.end)
        return bracketed[1] if bracketed else values[0].value
    return best.value[TYPES[source].parts[0]] if TYPES[source].parts else best.value


def _following(view: View, spot: Spot, kind: str) -> list[Found]:
    """The values of a type between this entry and the next."""
    later = (other for other in _entries(view, spot, spot.block) if other.start >= spot.found.end)
    end = next((other.start for other in later if other.confidence > 0.75), spot.block.end)
    if kind == "year":  # only the entry's own
        return [year for year in view.values(kind, spot.block) if spot.found.start <= year.start <= spot.found.end + 2]
    values = [value for value in view.values(kind, spot.block) if spot.found.end <= value.start < end]
    if values or end < spot.block.end:
        return values
    for block in view.page.blocks[spot.block.index + 1 : spot.block.index + 1 + FURTHER_LINES]:
        entries = _entries(view, spot, block)
        is_next = bool(entries) and entries[0].confidence > 0.75 and entries[0].start - block.start < 8
        if is_next or len(block.text) > LONGEST_LINE or 0 < block.level <= max(spot.block.level, 3):
            break
        values += view.values(kind, block)
    return values


def _entries(view: View, spot: Spot, block: Block) -> list[Found]:
    """The values of the spot's own type on a line; a person's name inside an organisation's is none."""
    if spot.type not in TYPES or spot.type == "text":
        return []
    others = view.values("organization_name", block) if spot.type == "person_name" else []
    named = [other for other in others if "proper_name" not in other.traits]
    return [v for v in view.values(spot.type, block) if not any(o.start <= v.start < o.end for o in named)]

"""The fields of the record around a value: its label, heading or link, a value beside it, or a part of itself."""

from collections.abc import Iterator
from typing import Any

from ontocrawl.agents.candidates.text import cut_title
from ontocrawl.agents.conditions.labels import label_spans
from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.agents.lists.choices import choice_of
from ontocrawl.agents.lists.entries import ListEntry
from ontocrawl.agents.lists.labels import LabelMatcher, ListLabel
from ontocrawl.agents.lists.links import own_link
from ontocrawl.domain import Slot
from ontocrawl.late import late_compile
from ontocrawl.layout.records import RecordHead, resembles
from ontocrawl.page import Block, Node
from ontocrawl.values import TYPES, Found
from ontocrawl.values.acronyms import abbreviates
from ontocrawl.values.dates.clock import clock_in
from ontocrawl.values.emails import complete, mailto_address, traits_of
from ontocrawl.values.found import ambiguity

#: A record runs on for this many lines after its value's, unless another begins.
FURTHER_LINES = 3
LONGEST_LINE = 160
#: A line that gives the time and zone of all dates is within this many lines of each.
BLANKET_REACH = 20
#: In a sentence, the words that qualify a value stand within this many characters of it.
LABEL_REACH = 40
#: The most characters between an acronym and the title that it stands for, as in "ICSE, the International".
TITLE_GAP = 6
#: A value is another's if it follows a digression within this many characters.
CUE_REACH = 20
#: The confidence of a value that begins a record of its own, and of a name on a line with such a one.
SURE_VALUE, FELLOW_NAME = 0.75, 0.6
#: The confidence of a field that is preferred, of a bare proper name that may be one, and of a reading that rivals it.
LIKELY_FIELD, LEAST_PROPER_NAME, RIVAL = 0.7, 0.5, 0.65

_EDGES = late_compile(r"^[\W_]+|(?:[^\w)]|\(\W*\))+$|\s*\([^)]*$")
_PERIOD = late_compile(r"^\W*(?:19|20)\d\d\b|\b(?:19|20)\d\d\W+(?:19|20)\d\d\b")


def record_of(context: PageContext, slot: Slot, candidate: Candidate) -> dict[str, Any]:
    """Return the fields that the slot's `record` names, with None for those that the page lacks."""
    matcher, entry = context.entries.get((slot, candidate.found.start)) or _lone_entry(context, slot, candidate)
    related = context.domain.slots(slot.target or slot.owner)
    record: dict[str, Any] = {}
    for name, source in slot.rules.record.items():
        if source == "choice":
            record[name] = choice_of(matcher, entry)
        elif source == "link":
            record[name] = own_link(matcher, entry)
        elif source in ("label", "heading"):
            record[name] = _label(matcher, entry, candidate, source)
        elif source in TYPES and not (source == "time" and slot.type in ("date", "time")):
            values = list(dict.fromkeys(_values(matcher, entry, source)))
            takes_all = slot.rules.cards and name in related and related[name].rules.many
            record[name] = (values or None) if takes_all else next(iter(values), None)
        else:
            record[name] = _part(context, candidate, source)
    if slot.target and slot.type == "acronym":
        record["name"] = _spelled_out(context, slot, candidate)
    return record


def _spelled_out(context: PageContext, slot: Slot, acronym: Candidate) -> str | None:
    """Return the title right before or after an acronym that it abbreviates, without the slot's `cut_at`."""
    own = acronym.found
    titles = filter(
        None, (cut_title(context, one, slot.rules.cut_at) for one in context.values("title", acronym.block))
    )
    beside = (one for one in titles if 0 <= max(own.start - one.end, one.start - own.end) <= TITLE_GAP)
    return next((str(one.value) for one in beside if abbreviates(own.value, one.value)), None)


def _lone_entry(context: PageContext, slot: Slot, candidate: Candidate) -> tuple[LabelMatcher, ListEntry]:
    """Return an entry for a value outside any list. The words before it in its sentence are its label."""
    found, line = candidate.found, candidate.block
    start, end = context.layout.sentence(line, found.start)
    end = min(end, found.end + LABEL_REACH) if slot.rules.cards else _lone_end(context, slot, candidate)
    label = ListLabel((max(start, found.start - LABEL_REACH), found.start), 0)
    links = [link] if (link := context.scan.link_over(found)) else []
    return _matcher(context, slot), ListEntry(
        RecordHead(found.start, found.end, str(found.value), line), (label,), end, links
    )


@once_per_page
def _matcher(context: PageContext, slot: Slot) -> LabelMatcher:
    return LabelMatcher(context, slot)


def _lone_end(context: PageContext, slot: Slot, candidate: Candidate) -> int:
    """Return where the record of a value ends: at the next value of its type, or after the short lines below it."""
    line, end = candidate.block, candidate.found.end
    if not any(source in TYPES for source in slot.rules.record.values()):
        return end
    for other in context.page.blocks[line.index : line.index + 1 + FURTHER_LINES]:
        leaves_item = line.item is not None and _unit(other) is not _unit(line)
        if other is not line and (leaves_item or len(other.text) > LONGEST_LINE or 0 < other.level <= line.level):
            break
        if following := next((peer for peer in _peers(context, candidate, other) if peer.start >= end), None):
            return following.start
        end = other.end
    return end


def _unit(line: Block) -> Node | None:
    """Return the list item or table row that holds a line."""
    return line.item.parent if line.item and line.item.tag != "li" else line.item


def _peers(context: PageContext, candidate: Candidate, line: Block) -> list[Found]:
    """Return a line's sure values of the candidate's own type. A person's name inside an organisation's is none."""
    if candidate.type not in TYPES or candidate.type == "text":
        return []
    others = context.values("organization_name", line) if candidate.type == "person_name" else []
    named = [other for other in others if "proper_name" not in other.traits]
    sure = (value for value in context.values(candidate.type, line) if value.confidence > SURE_VALUE)
    return [value for value in sure if not any(other.start <= value.start < other.end for other in named)]


def _label(matcher: LabelMatcher, entry: ListEntry, candidate: Candidate, source: str) -> str | None:
    context, rules = matcher.context, matcher.slot.rules
    if rules.cards:
        spans = [entry.labels[-1].span]
    elif source == "label":
        spans = label_spans(context, candidate)
    else:
        heading = context.layout.sections.heading_above(candidate.block)
        spans = [(heading.start, heading.end)] if heading and heading.level > 1 else []
        spans = [span for span in spans if not context.matches.any_in(rules.not_fields, *span)]
    labels = (_EDGES.sub("", context.page.text[start:end][:LONGEST_LINE].replace("\n", " ")) for start, end in spans)
    return next(filter(None, labels), None)


def _part(context: PageContext, candidate: Candidate, part: str) -> Any:
    value = candidate.found.value
    if not isinstance(value, dict):
        return None
    return value.get(part) or (_blanket(context, candidate.block).get(part) if candidate.type == "date" else None)


@once_per_page
def _blanket(context: PageContext, line: Block) -> dict[str, str]:
    """Return the time and zone that a line without a date states for its section: "All times are 23:59 AoE"."""
    at = line.index
    near = context.page.blocks[max(at - BLANKET_REACH, 0) : at + BLANKET_REACH]
    sections = context.layout.sections
    own = {sections.heading_above(line), *sections.headings_above(line)}
    section = [block for block in near if block in own or (not block.level and sections.heading_above(block) in own)]
    clocks = (_clock_for_all(context, block) for block in sorted(section, key=lambda block: abs(block.index - at)))
    return next(filter(None, clocks), {})


@once_per_page
def _clock_for_all(context: PageContext, line: Block) -> dict[str, str]:
    clock = {} if context.values("date", line) else clock_in(line.text[:LONGEST_LINE])
    return clock if "zone" in clock else {}


def _values(matcher: LabelMatcher, entry: ListEntry, kind: str) -> Iterator[Any]:
    """Yield the entry's values of a type, the likeliest first."""
    context, head = matcher.context, entry.head
    start, end = (
        (head.start, head.end + 3) if kind == "year" and not matcher.slot.rules.cards else (head.end, entry.end)
    )
    lines = [line for line in context.page.blocks_in(start, end) if matcher.slot.rules.cards or _is_near(head, line)]
    found = [value for line in lines for value in context.values(kind, line) if start <= value.start < end]
    found += [value for line in entry.below for value in context.values(kind, line)]
    if kind == "email":
        written = (value.value for value in found if _is_written(context, value) and value.value not in entry.shared)
        linked = (mailto_address(link.url) for link in entry.links if link.url.startswith("mailto:"))
        mails = filter(None, (complete(mail, head.value) for mail in (*written, *linked) if mail))
        own = (mail for mail in mails if matcher.slot.type != "person_name" or _may_be_own(head.value, mail))
        yield from sorted(own, key=lambda mail: not resembles(head.value, mail))
    elif kind == "person_name" and matcher.slot.rules.cards:
        yield from (name.value for name in found if _is_member(matcher, entry, name))
    else:
        parts = TYPES[kind].parts
        fields = sorted(
            (v for v in found if _is_field(matcher, v, kind)),
            key=lambda v: (v.start > head.line.end, v.confidence <= LIKELY_FIELD),
        )
        yield from (value.value[parts[0]] if parts else value.value for value in fields)


def _is_near(head: RecordHead, line: Block) -> bool:
    return line is head.line or (line.index - head.line.index <= FURTHER_LINES and len(line.text) <= LONGEST_LINE)


def _may_be_own(name: str, mail: str) -> bool:
    """Return False for a template's example, and for an office's mailbox on a host that is not named after a person."""
    return not traits_of(mail) or resembles(name, mail.partition("@")[2])


def _is_written(context: PageContext, mail: Found) -> bool:
    """Return whether the text spells an address. One that only a link holds goes with that link's entry."""
    text = context.page.text[mail.start : mail.end]
    return bool(text) and (mail.confidence < 1 or bool(TYPES["email"].in_text(text)))


def _is_field(matcher: LabelMatcher, found: Found, kind: str) -> bool:
    """Return False for a value that is ambiguous or follows a digression, and for a proper name of something else."""
    context, line = matcher.context, matcher.page.block_at(found.start)
    if ambiguity(found.value) or matcher.digressions(max(line.start, found.start - CUE_REACH), found.start):
        return False
    if kind == "phone":
        return not _PERIOD.search(found.value)
    if kind != "organization_name" or "proper_name" not in found.traits:
        return True
    if found.confidence < LEAST_PROPER_NAME or len(found.value) < 3 or matcher.roles(found.start, found.end):
        return False
    rivals = (*context.values("person_name", line), *context.values("place", line))
    return not any(one.confidence > RIVAL and one.start < found.end and found.start < one.end for one in rivals)


def _is_member(matcher: LabelMatcher, entry: ListEntry, name: Found) -> bool:
    """Return whether a name is one of an entry's people: a word for them precedes it, on its line or above."""
    context, cues = matcher.context, matcher.rules.people
    line = context.page.block_at(name.start)
    if name.confidence < FELLOW_NAME or all(one.confidence < SURE_VALUE for one in context.values("person_name", line)):
        return False
    while line.index > entry.head.line.index + 1 and not context.matches.any_in(cues, line.start, line.end):
        if 2 * sum(one.end - one.start for one in context.values("person_name", line)) < len(line.text):
            return False
        line = context.page.blocks[line.index - 1]
    first = max(context.layout.sentence(line, min(name.start, line.end - 1))[0], entry.head.end)
    return context.matches.any_in(cues, first, min(name.start, line.end))

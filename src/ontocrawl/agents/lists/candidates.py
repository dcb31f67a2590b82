"""The candidates of a template that has the key `list_under`."""

from collections.abc import Hashable, Iterator

from ontocrawl.agents.candidates.text import candidates_in
from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.agents.lists.choices import is_excluded, is_past
from ontocrawl.agents.lists.entries import ListEntry, label_entries
from ontocrawl.agents.lists.labels import LabelMatcher
from ontocrawl.agents.lists.links import drop_shared_links, note_shared_addresses
from ontocrawl.agents.lists.texts import text_candidates
from ontocrawl.agents.results import Support
from ontocrawl.domain import Slot
from ontocrawl.domain.concepts import Concepts
from ontocrawl.domain.schema import Template
from ontocrawl.layout.records import RecordHead
from ontocrawl.page import Block
from ontocrawl.values import Found

#: Of two entries with one name, as of a student who came back, the one that is not past stands.
PAST_CONFIDENCE = 0.75
#: The weight that an unfamiliar name lacks by itself, and gets from the lines that are set like it.
DECISIVE = 3.0


def list_candidates(context: PageContext, slot: Slot, template: Template) -> Iterator[Candidate]:
    """Yield a candidate for each entry of the template's lists, and note the entry in `context.entries`."""
    if slot.type == "text" and not slot.rules.cards:
        yield from text_candidates(context, template.list_under)
        return
    named = template.page_named if slot.rules.cards else ()
    matcher, entries = _entries(context, slot, template.list_under, named)
    for entry in entries:
        head = entry.head
        if slot.type != "person_name" and not slot.rules.cards:
            yield from (one for one in candidates_in(context, slot, head.line) if one.found.start >= head.start)
            continue
        context.entries[slot, head.start] = matcher, entry
        found = Found(head.start, head.end, head.value, PAST_CONFIDENCE if is_past(matcher, entry) else 1.0)
        if head.support:
            reason = "{} of {} other lines that are set like it are such entries".format(*head.support)
            yield Candidate(found, head.line, slot.type, DECISIVE, Support(DECISIVE, reason))
        else:
            yield Candidate(found, head.line, slot.type)


def _entries(context: PageContext, slot: Slot, own: Concepts, named: Concepts) -> tuple[LabelMatcher, list[ListEntry]]:
    """Return the entries of a slot's lists. Slots that would read a page's lists alike share the work."""
    matcher = LabelMatcher(context, slot, own, named)
    if not (matcher.page_label.opens or context.matches.of(own)):
        return matcher, []
    known, settings = _read_lists(context), matcher.settings
    if settings not in known:
        known[settings] = _read_list(matcher)
    return matcher, [entry for entry in known[settings] if not is_excluded(matcher, entry)]


@once_per_page
def _read_lists(_: PageContext) -> dict[Hashable, list[ListEntry]]:
    return {}


def _read_list(matcher: LabelMatcher) -> list[ListEntry]:
    lines, is_of_people = matcher.lines(), matcher.slot.type == "person_name"
    if not (heads := _heads(matcher, lines) if lines else []):
        return []
    entries = label_entries(matcher, lines, heads)
    drop_shared_links(entries, is_of_people)
    if is_of_people and matcher.slot.rules.cards:
        note_shared_addresses(matcher, entries)
    return [entry for entry in entries if _is_listed(matcher, entry)]


def _is_listed(matcher: LabelMatcher, entry: ListEntry) -> bool:
    """Return whether an entry is on a wanted list: by its labels, or else by the role that it states."""
    if entry.is_wanted is not None:
        return entry.is_wanted
    return any(map(matcher.is_role, matcher.page.blocks_in(entry.head.line.end + 1, entry.end)))


def _heads(matcher: LabelMatcher, lines: list[Block]) -> list[RecordHead]:
    """Return the heads that suit the slot: names, titles, or each line from its first value of the slot's type."""
    context, slot = matcher.context, matcher.slot
    if slot.type == "person_name":
        return context.layout.records.people(lines, matcher)
    if slot.rules.cards:
        return context.layout.records.titles(lines, matcher)
    heads = []
    for line in (line for line in lines if not matcher.is_label(line) or matcher.inline_label(line)):
        start = matcher.entry_start(line)
        if any(one.found.end > start for one in candidates_in(context, slot, line)):
            heads.append(RecordHead(start, line.end, line.text[start - line.start :], line))
    return heads

"""The candidates of a template that has the key `list_under`."""

from collections.abc import Iterator
from functools import lru_cache

from ontocrawl.agents.candidates.text import candidates_in
from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.agents.lists.choices import is_excluded, is_past
from ontocrawl.agents.lists.entries import ListEntry, label_entries
from ontocrawl.agents.lists.labels import LabelMatcher
from ontocrawl.agents.lists.links import drop_shared_links, note_shared_addresses
from ontocrawl.agents.lists.texts import text_candidates
from ontocrawl.agents.results import Support
from ontocrawl.domain import Domain, Slot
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
    matcher, entries = _entries(context, _first_alike(context.domain, slot), template.list_under, named)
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


@lru_cache(maxsize=256)
def _first_alike(domain: Domain, slot: Slot) -> Slot:
    """Return the first slot of a class that reads lists of people as this one does, so that each is read once."""
    if slot.type != "person_name" or slot.rules.cards:
        return slot

    def settings(one: Slot) -> tuple[object, ...]:
        return one.owner, one.type, one.rules.cards, one.rules.not_fields, one.rules.cut_at

    return next((other for other in domain.slots(slot.owner).values() if settings(other) == settings(slot)), slot)


@once_per_page
def _entries(
    context: PageContext, slot: Slot, own: tuple[str, ...], named: tuple[str, ...]
) -> tuple[LabelMatcher, list[ListEntry]]:
    matcher = LabelMatcher(context, slot, own, named)
    lines = matcher.lines()
    if not (heads := _heads(matcher, lines) if lines else []):
        return matcher, []
    entries = label_entries(matcher, lines, heads)
    drop_shared_links(entries, slot.type == "person_name")
    if slot.type == "person_name" and slot.rules.cards:
        note_shared_addresses(matcher, entries)
    return matcher, [entry for entry in entries if _is_listed(matcher, entry) and not is_excluded(matcher, entry)]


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

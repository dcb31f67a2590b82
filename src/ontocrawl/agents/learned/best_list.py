"""The names in the best list within a stretch of a page."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ontocrawl.agents.learned.entries import SET_OFF, ListedName, entry_at
from ontocrawl.agents.learned.kinds import TOLD_BY_LOOK, could_name
from ontocrawl.late import late_compile
from ontocrawl.layout import after_bullet, layout_of
from ontocrawl.layout.records import RecordList
from ontocrawl.lists import ItemList, ListItem
from ontocrawl.lists.examples.phrases import phrases_in
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import MARGINS, Page, Span
from ontocrawl.values import key

#: Under a caption, this many of the best lists are tried, unless they score this much less than the best.
TRIED, MARGIN = 6, 6.0
#: A list reaches over at least this share of the text that its caption stands for.
FILLING = 0.35
#: The share of a list's entries that must be distinct names.
NAMES = 0.75
#: More words than this, and then a full stop, are a description.
DESCRIBING = 6
#: More words than this, of which the first is in lower case, go on with a sentence.
LOWER_CASE_WORDS = 3

_SMALL_NUMBER = late_compile(r" \d\d?$")
_QUOTED = late_compile(r"[“\"]([^“”\"]{4,})[”\"]")
_LEADS_ON = late_compile(r"\b[a-z]+,? $")


def best_list(page: Page, scope: Span, kind: str) -> tuple[list[ListedName], list[Span]]:
    """Return the names and the records of the best list whose records have names."""
    finder, span_index = layout_of(page).records.within(scope), SpanIndex(page)
    ranked = [pair for pair in finder.ranked if page.block_at(pair[1].records[0].start).region not in MARGINS]
    own_length = sum(len(line.text) for line in page.blocks_in(*scope) if line.region not in MARGINS)
    for score, candidate in ranked[:TRIED]:
        if score < ranked[0][0] - MARGIN:
            break
        if candidate.records[-1].end - candidate.records[0].start < FILLING * own_length:
            continue
        items = ItemList(RecordList(finder.elements, candidate.records)).items
        named = [_quoted(page, item, kind) for item in items]
        if sum(map(bool, named)) < NAMES * len(items):
            named = _named(span_index, items, kind)
        # Entries that differ only by a number, such as "Step 1" and "Step 2", have no names.
        entries = list({unnumbered(entry.name, kind): entry for entry in named if entry}.values())
        if len(entries) >= max(NAMES * len(items), 2):
            return entries, [item.span for item in items]
    return [], []


def _named(span_index: SpanIndex, items: Sequence[ListItem], kind: str) -> list[ListedName | None]:
    """Return each record's name, or nothing as soon as too many have none."""
    named: list[ListedName | None] = []
    possible = len(items)
    for item in items:
        named.append(entry := next(_names_of(span_index, item, kind), None))
        if (possible := possible - (entry is None)) < NAMES * len(items):
            return []
    return named


def _quoted(page: Page, item: ListItem, kind: str) -> ListedName | None:
    """Return what stands in quotation marks on a record's first line."""
    found = _QUOTED.search(page.text, item.span[0], min(item.span[1], page.block_at(item.span[0]).end))
    entry = entry_at(page, found.span(1), item.url) if found else None
    return entry if entry and could_name(kind, entry.name) else None


def unnumbered(name: str, kind: str) -> str:
    return key(name) if kind in TOLD_BY_LOOK else _SMALL_NUMBER.sub("", key(name))


def _names_of(span_index: SpanIndex, item: ListItem, kind: str) -> Iterator[ListedName]:
    """Yield a record's heading; failing that, the shortest phrase that opens it.

    Neither may be a part of a sentence.
    """
    for span in chain([item.name_span], _openings(span_index, item)):
        entry = entry_at(span_index.page, span, item.url)
        if not _is_in_a_sentence(span_index.page, entry) and could_name(kind, entry.name):
            yield entry


def _openings(span_index: SpanIndex, item: ListItem) -> Iterator[Span]:
    line = span_index.page.block_at(item.span[0])
    first = max(after_bullet(line), item.span[0])
    opens = (
        phrase for phrase in phrases_in(span_index, line, True) if phrase.start == first and phrase.end <= item.span[1]
    )
    spans = sorted(
        (not phrase.is_distinct, phrase[:2]) for phrase in opens if phrase.is_distinct or phrase.closer in SET_OFF
    )
    yield from (span for _, span in spans)


def _is_in_a_sentence(page: Page, entry: ListedName) -> bool:
    before = page.text[page.block_at(entry.start).start : entry.start]
    words = len(entry.name.split())
    if entry.name[:1].islower() and entry.name.split()[0].islower() and words > LOWER_CASE_WORDS:
        return True
    return bool(_LEADS_ON.search(before[-20:])) or (page.text.startswith(".", entry.end) and words > DESCRIBING)

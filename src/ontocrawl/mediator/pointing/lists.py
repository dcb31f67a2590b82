"""A stored page's list from entries that a user pointed at, and a wrapper that takes the same from its siblings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from ontocrawl.errors import OntocrawlError
from ontocrawl.layout import after_bullet
from ontocrawl.lists import Wrapper
from ontocrawl.lists.examples.likeness import TITLE_WORDS
from ontocrawl.lists.examples.phrases import SENTENCE, phrases_in
from ontocrawl.lists.finding import lists_like
from ontocrawl.lists.items import ListItem
from ontocrawl.lists.matching import TextFinder
from ontocrawl.lists.spans import SpanIndex, bare
from ontocrawl.lists.wrappers.record_teaching import ListExample, taught_records
from ontocrawl.lists.wrappers.records import without_overlaps
from ontocrawl.page import Block, Page, Span
from ontocrawl.values import TYPES, Scan
from ontocrawl.values.names import LIKELY, POSSIBLE, name_score, skip_titles

LEAST_EXAMPLES = 2
#: An element of one of these tags is one entry, whatever tags lie within it.
_WHOLE_TAGS = frozenset({"a", "b", "cite", "em", "i", "strong"})
_REMARK = re.compile(r" ?[(,|] ?| [-–—] ")


@dataclass(frozen=True, slots=True)
class Pointed:
    """The list that a user's examples point at.

    `items` is empty until there are enough examples. `marks` are the places of the items, or of the examples.
    """

    examples: list[str]
    items: list[ListItem]
    marks: list[Span]

    @property
    def columns(self) -> list[str]:
        """The fields that say more than the name does, the fullest first."""
        names = [name for name in self.items[0].fields if name != "name"] if self.items else []
        filled = {name: sum(i.fields[name] not in (None, i.name, i.url) for i in self.items) for name in names}
        return sorted(filter(filled.__getitem__, names), key=lambda name: -filled[name])

    @property
    def rows(self) -> list[dict[str, str | None]]:
        """The table that is shown and saved: each item's name, link and columns."""
        columns = {name: f"{name}_2" if name == "url" else name for name in self.columns}
        return [
            {"name": item.name, "url": item.url} | {title: item.fields[name] for name, title in columns.items()}
            for item in self.items
        ]


class EntryClicks:
    """Tells which entry a click on a page means: the name or title in the clicked text, as the user would type it."""

    def __init__(self, page: Page) -> None:
        self._page, self._index, self._scan = page, SpanIndex(page), Scan(page)

    def cuts(self) -> list[int]:
        """Return the offsets at which an entry begins within a line."""
        starts = ((start, line) for line in self._page.blocks for start, _ in self._entries(line))
        return sorted(start for start, line in starts if start > skip_titles(self._page.text, after_bullet(line)))

    def entry_at(self, start: int, end: int) -> Span:
        """Return the entry that a clicked text has or is a part of, or else that text."""
        overlapping = (span for span in self._entries(self._page.block_at(start)) if span[0] < end and start < span[1])
        if entry := next(overlapping, None):
            return entry
        text, (start, end) = self._page.text, self._whole_element(start, end) or (start, end)
        # A rare name is only recognised without the words after it.
        remark = _REMARK.search(text, start, end)
        is_name = remark and name_score(text[start : remark.start()]) >= POSSIBLE
        return bare(text, start, remark.start() if remark and is_name else end)

    def _entries(self, line: Block) -> list[Span]:
        """Return a line's names and, where names show it to be a citation, the titles in its plain text."""
        names = list(self._names(line))
        return without_overlaps(names, self._titles(line) if names else ())

    def _names(self, line: Block) -> Iterator[Span]:
        """Yield the people's names that are no part of a longer phrase."""
        text, first = self._page.text, skip_titles(self._page.text, after_bullet(line))
        for name in TYPES["person_name"].find(self._scan, line):
            beside = (*text[first : name.start].split()[-1:], *text[name.end : line.end].split()[:1])
            is_bounded = all(word == "and" or not word.isalpha() for word in beside)
            leads = name.start <= first and not text.startswith(": ", name.end)  # as a title's first words may
            if "set_apart" in name.traits or (is_bounded and (leads or name.confidence >= LIKELY)):
                yield name.start, name.end

    def _titles(self, line: Block) -> Iterator[Span]:
        """Yield the quotations, and then the sentences, that no tag sets apart."""
        phrases = [
            phrase
            for phrase in phrases_in(self._index, line, cuts_clauses=False)
            if self._page.text.count(" ", phrase.start, phrase.end) + 1 >= TITLE_WORDS
            and len(self._index.texts_in(phrase.start, phrase.end)) == 1
            and not self._whole_element(phrase.start, phrase.end)
        ]
        yield from (phrase[:2] for phrase in phrases if phrase.opener == phrase.closer == '"')
        yield from (phrase[:2] for phrase in phrases if phrase.clarity == SENTENCE)

    def _whole_element(self, start: int, end: int) -> Span | None:
        line = self._page.block_at(start)
        inline = takewhile(lambda node: node is not line.node, self._index.at(start, end).node.lineage())
        node = next((node for node in inline if node.tag in _WHOLE_TAGS), None)
        return (max(node.start, line.start), min(node.end, line.end)) if node else None


def pointed_at(page: Page, examples: list[str]) -> Pointed:
    """Return the list that some entries belong to. Raise OntocrawlError if one of them is not on the page."""
    if len(examples) < LEAST_EXAMPLES:
        return Pointed(examples, [], [span for example in examples for span in TextFinder(page).find(example)[:1]])
    items = lists_like(page, examples, on_missing=_refuse)[0].items
    return Pointed(examples, items, [item.name_span for item in items])


def wrapper_for(page: Page, pointed: Pointed) -> Wrapper:
    """Learn a wrapper for a list that was pointed at. A column for which no rule is found is left out."""
    if not pointed.items:
        raise OntocrawlError(f"give at least {LEAST_EXAMPLES} entries of the list")
    return Wrapper(*taught_records([ListExample(page, pointed.rows, seeds=pointed.examples)], _refuse))


def _refuse(message: str) -> None:
    raise OntocrawlError(message)

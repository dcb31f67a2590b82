"""The citations that a page lists."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import Any

from ontocrawl.page import Block, Page, Span
from ontocrawl.scholarly.bibtex import citation_of, entries_in
from ontocrawl.scholarly.citations.announced import (
    Announced,
    among_titles,
    announced_in,
    is_announced,
)
from ontocrawl.scholarly.citations.candidates import candidate_runs
from ontocrawl.scholarly.citations.details import details_of
from ontocrawl.scholarly.citations.entries import CitationEntry, EntryFinder, title_strength
from ontocrawl.scholarly.citations.formats import hint_formats, keys_of
from ontocrawl.scholarly.citations.hints import (
    hint_bare_titles,
    hint_beside_orphans,
    hint_joint_works,
    hint_known_titles,
)
from ontocrawl.scholarly.citations.surroundings import EntrySurroundings
from ontocrawl.scholarly.citations.tagging.table import TaggedLine, TokenTable
from ontocrawl.scholarly.citations.tagging.tagger import tag, tagged
from ontocrawl.scholarly.citations.tagging.tokens import tokens_in
from ontocrawl.text.folding import key
from ontocrawl.values.found import Found

#: How often the page's formats are learned, and the lines tagged again.
ROUNDS = 2
#: An entry is in a series if so many have their titles in one format.
SERIES = 3
#: So many known titles in one format vouch for all titles in it.
EXAMPLES = 2
#: An entry is prose if so many words before its title, on that line, are in no field.
PROSE_WORDS = 4


class _Fullness(IntEnum):
    """How much an entry says besides its title."""

    BARE = auto()
    SOURCED = auto()
    AUTHORED = auto()


def citations_in(text: str) -> list[Found]:
    """Return the citations in one line of text."""
    entries = EntryFinder(tagged(text)).entries()
    return [Found(0, len(text), details_of(entry), title_strength(entry.title)) for entry in entries]


def find_citations(page: Page, known: Iterable[Span] = (), within: Sequence[Block] | None = None) -> list[Found]:
    """Return the citations on a page, or in the blocks `within`, in order.

    `known` are the spans of titles that are known from elsewhere. They are examples for the page's formats.
    """
    offered = {span: citation_of(fields) for span, fields in entries_in(page.text) if "title" in fields}
    known, announced = sorted(known), announced_in(page)
    runs = candidate_runs(page, known, offered, announced, page.blocks if within is None else within)
    found: list[Found] = []
    if runs:
        tokens = tokens_in(page, runs)
        entries = _entries(tokens, known, announced)
        found += (one for one in _citations(page, entries, announced) if len(key(one.value["title"])) > 2)
        for line in tokens.lines:
            line.fields = []  # they refer to the table, whose arrays would otherwise wait for the garbage collector
    return _with_bibtex(found, offered) if offered else found


def _entries(tokens: TokenTable, known: Iterable[Span], announced: Announced) -> list[CitationEntry]:
    """Tag all lines, and then again those whose hints change by what has been found."""
    finder = EntryFinder(tokens)

    def retagged(lines: Iterable[TaggedLine]) -> list[CitationEntry]:
        tag(tokens, lines)
        return finder.entries()

    hint_known_titles(tokens, known)
    entries = retagged(tokens.lines)
    for hint in (hint_joint_works, hint_bare_titles) if announced else ():
        if hinted := hint(tokens, entries, announced):
            entries = retagged(hinted)
    if len(entries) > 1:
        keys = keys_of(tokens)
        for _ in range(ROUNDS):
            before, entries = entries, retagged(hint_formats(tokens, keys, list(filter(_is_example, entries))))
            if [(e.title.first, e.title.stop) for e in before] == [(e.title.first, e.title.stop) for e in entries]:
                break
    return retagged(hinted) if (hinted := hint_beside_orphans(tokens, entries)) else entries


def _is_example(entry: CitationEntry) -> bool:
    title = entry.title
    if title.is_known or title.tokens.is_bare[title.first]:
        return True
    return bool(entry.of("author", "venue", "date", "genre")) and not _is_prose(entry)


def _is_prose(entry: CitationEntry) -> bool:
    title = entry.title
    before = (field for field in entry.fields if field.line is title.line and field.first < title.first)
    return sum(field.word_count for field in before if field.label in ("other", "note", "title")) >= PROSE_WORDS


def _citations(page: Page, entries: list[CitationEntry], announced: Announced) -> Iterator[Found]:
    if not entries:
        return
    around = EntrySurroundings(page, entries)
    values = [details_of(entry) for entry in entries]
    formats = [entry.title.format for entry in entries]
    kinds = list(map(_fullness, values))
    shapes = Counter(zip(formats, kinds, strict=True))
    examples = Counter(format for format, entry in zip(formats, entries, strict=True) if entry.title.is_known)
    plain = among_titles(entries, announced)
    for entry, value, format, kind, is_plain in zip(entries, values, formats, kinds, plain, strict=True):
        traits = {
            "authored": value["authors"],
            "coauthored": len(value["authors"]) > 1,
            "placed": value["venue"],
            "dated": value["year"],
            "in_series": sum(shapes[format, fuller] for fuller in _Fullness if fuller >= kind) >= SERIES,
            "announced": is_announced(page, entry.title.line, announced),
            "among_titles": is_plain,
            "in_prose": _is_prose(entry),
            "known": entry.title.is_known or examples[format] >= EXAMPLES,
        }
        held = frozenset(name for name, holds in traits.items() if holds)
        yield Found(entry.start, entry.end, around.completed(entry, value), round(title_strength(entry.title), 2), held)


def _fullness(value: dict[str, Any]) -> _Fullness:
    if value["authors"]:
        return _Fullness.AUTHORED
    return _Fullness.SOURCED if value["venue"] or value["year"] else _Fullness.BARE


def _with_bibtex(found: list[Found], offered: dict[Span, dict[str, Any]]) -> list[Found]:
    """Fill each citation's gaps from its BibTeX entry. Where a page has little else, add the other entries too."""
    by_title = {key(value["title"]): value for value in offered.values()}
    for citation in found:
        if fuller := by_title.get(key(citation.value["title"])):
            citation.value.update({part: value for part, value in fuller.items() if not citation.value[part]})
            citation.value["authors"] = max(citation.value["authors"], fuller["authors"], key=len)
    if 2 * len(found) >= len(offered):
        return found
    titles = {key(citation.value["title"]) for citation in found}
    traits = frozenset({"authored", "placed", "dated"})
    others = [
        Found(*span, v, traits=traits) for span, v in offered.items() if v["title"] and key(v["title"]) not in titles
    ]
    return sorted(found + others, key=lambda citation: citation.start)

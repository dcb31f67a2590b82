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
from ontocrawl.scholarly.citations.entries import CitationEntry, entries_of, title_strength
from ontocrawl.scholarly.citations.formats import hint_formats, keys_of
from ontocrawl.scholarly.citations.hints import (
    hint_bare_titles,
    hint_beside_orphans,
    hint_joint_works,
    hint_known_titles,
)
from ontocrawl.scholarly.citations.surroundings import EntrySurroundings
from ontocrawl.scholarly.citations.tagging.features import describe
from ontocrawl.scholarly.citations.tagging.tagger import tag
from ontocrawl.scholarly.citations.tagging.tokens import TaggedLine, lines_in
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


def find_citations(page: Page, known: Iterable[Span] = (), within: Sequence[Block] | None = None) -> list[Found]:
    """Return the citations on a page, or in the blocks `within`, in order.

    `known` are the spans of titles that are known from elsewhere. They are examples for the page's formats.
    """
    offered = {span: citation_of(fields) for span, fields in entries_in(page.text) if "title" in fields}
    known, announced = sorted(known), announced_in(page)
    runs = lines_in(page, candidate_runs(page, known, offered, announced, page.blocks if within is None else within))
    for run in runs:
        describe(run)
    untagged = [line for run in runs for line in run]
    hint_known_titles(untagged, known)
    entries = _entries(runs, untagged)
    for hint in (hint_joint_works, hint_bare_titles):
        if untagged := hint(runs, entries, announced):
            entries = _entries(runs, untagged)
    keys = keys_of(runs) if len(entries) > 1 else {}
    for _ in range(ROUNDS if keys else 0):
        untagged = hint_formats(runs, keys, [entry for entry in entries if _is_example(entry)])
        before, entries = entries, _entries(runs, untagged)
        if [(e.title.start, e.title.end) for e in before] == [(e.title.start, e.title.end) for e in entries]:
            break
    if untagged := hint_beside_orphans(runs, entries):
        entries = _entries(runs, untagged)
    found = [citation for citation in _citations(page, entries, announced) if len(key(citation.value["title"])) > 2]
    return _with_bibtex(found, offered)


def _entries(runs: Sequence[Sequence[TaggedLine]], untagged: Iterable[TaggedLine]) -> list[CitationEntry]:
    tag(untagged)
    return [entry for run in runs for entry in entries_of(run)]


def _is_example(entry: CitationEntry) -> bool:
    is_sourced = bool(entry.of("venue", "date", "genre"))
    first = entry.title.tokens[0]
    return first.is_known or first.is_bare or (not _is_prose(entry) and (is_sourced or bool(entry.of("author"))))


def _is_prose(entry: CitationEntry) -> bool:
    before = [token for token in entry.title.line.tokens if entry.start <= token.start < entry.title.start]
    return sum(token.label in ("other", "note", "title") and token.word.case != "-" for token in before) >= PROSE_WORDS


def _citations(page: Page, entries: list[CitationEntry], announced: Announced) -> Iterator[Found]:
    around = EntrySurroundings(page, entries)
    values = [details_of(entry, page.text) for entry in entries]
    formats = [entry.title.format for entry in entries]
    kinds = list(map(_fullness, values))
    shapes = Counter(zip(formats, kinds, strict=True))
    examples = Counter(format for format, entry in zip(formats, entries, strict=True) if entry.title.tokens[0].is_known)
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
            "known": entry.title.tokens[0].is_known or examples[format] >= EXAMPLES,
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
